//! The tree as an indented outline, for people and for tests.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use crate::*;

impl Display for Template<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Outline { f, depth: 0 }.nodes(&self.nodes)
    }
}

struct Outline<'f, 'a> {
    f: &'f mut Formatter<'a>,
    depth: usize,
}

/// Displays as nothing, or as its value after a space and a label.
fn labelled<T: Display>(label: &str, value: Option<T>) -> String {
    value.map(|value| format!(" {label}{value}")).unwrap_or_default()
}

fn variables<'t>(variables: impl IntoIterator<Item = &'t Variable<'t>>) -> String {
    let written = variables.into_iter().filter(|variable| !variable.span.is_empty());
    written.map(|variable| format!(" let {}={}", variable.name, variable.value)).join("")
}

fn placeholders(names: Option<Placeholders>) -> String {
    labelled("in message as ", names.map(|names| [names.start].into_iter().chain(names.close).join("/")))
}

fn message(message: Option<&Message>) -> String {
    let ids = |message: &Message| [message.id].iter().chain(&message.legacy_ids).join(" ");
    labelled("message ", message.map(|message| format!("{:?} {}", message.localize_text(), ids(message))))
}

impl Outline<'_, '_> {
    fn line(&mut self, text: impl Display) -> fmt::Result {
        writeln!(self.f, "{:1$}{text}", "", 2 * self.depth)
    }

    fn nested(&mut self, heading: impl Display, content: impl FnOnce(&mut Self) -> fmt::Result) -> fmt::Result {
        self.line(heading)?;
        self.depth += 1;
        content(self)?;
        self.depth -= 1;
        Ok(())
    }

    fn nodes(&mut self, nodes: &[Node]) -> fmt::Result {
        nodes.iter().try_for_each(|node| self.node(node))
    }

    fn node(&mut self, node: &Node) -> fmt::Result {
        match node {
            Node::Text(text) => self.line(format!("{:?}", text.value)),
            Node::BoundText(text) => {
                let names = (!text.placeholders.is_empty()).then(|| text.placeholders.join(" "));
                self.line(format!("{}{}", text.value, labelled("in message as ", names)))
            }
            Node::Icu(icu) => {
                let heading = format!("icu{}{}", labelled("", icu.placeholder), message(Some(&icu.message)));
                self.nested(heading, |this| {
                    icu.values.iter().try_for_each(|(name, value)| this.nested(name, |this| this.node(value)))
                })
            }
            Node::Element(element) => self.element(element),
            Node::Structural(template) => self.nested(format!("*{}", variables(&template.variables)), |this| {
                this.attributes(&template.attributes, &template.inputs)?;
                this.element(&template.element)
            }),
            Node::If(node) => node.branches.iter().try_for_each(|branch| {
                let condition = labelled("", branch.condition.as_ref());
                self.block(format!("branch{condition}{}", variables(&branch.alias)), &branch.body)
            }),
            Node::For(node) => {
                let For { item, items, track, .. } = &**node;
                let rest = labelled("track ", track.as_ref()) + &variables(&node.variables);
                self.block(format!("for {} of {items}{rest}", item.name), &node.body)?;
                node.empty.iter().try_for_each(|empty| self.block("empty".into(), empty))
            }
            Node::Switch(node) => self.nested(format!("switch {}", node.subject), |this| this.cases(node)),
            Node::Defer(node) => self.defer(node),
            Node::Boundary(node) => {
                self.block("boundary".into(), &node.body)?;
                node.handlers.iter().try_for_each(|handler| {
                    let condition = labelled("when ", handler.condition.as_ref());
                    self.block(format!("error{condition}{}", variables(&handler.variables)), &handler.body)
                })
            }
            Node::Content(node) => {
                self.block(format!("content {}{}", node.name, variables(&node.variables)), &node.body)
            }
            Node::Let(node) => self.line(format!("@let {} = {}", node.name.name, node.value)),
        }
    }

    fn block(&mut self, heading: String, block: &Block) -> fmt::Result {
        self.nested(format!("@{heading}{}", placeholders(block.i18n)), |this| this.nodes(&block.children))
    }

    fn element(&mut self, element: &Element) -> fmt::Result {
        let i18n = match &element.i18n {
            Some(ElementI18n::Message(content)) => message(Some(content)),
            Some(ElementI18n::Placeholders(names)) => placeholders(Some(*names)),
            None => String::new(),
        };
        self.nested(format!("<{}>{}{i18n}", element.name, variables(&element.variables)), |this| {
            this.attributes(&element.attributes, &element.inputs)?;
            for Output { kind, name, target, handler, .. } in &element.outputs {
                this.line(format!("({name}) {kind:?}{} = {handler}", labelled("on ", *target)))?;
            }
            element.references.iter().try_for_each(|it| this.line(format!("#{} = {:?}", it.name, it.value)))?;
            this.nodes(&element.children)
        })
    }

    fn attributes(&mut self, attributes: &[Attribute], inputs: &[Input]) -> fmt::Result {
        for Attribute { name, value, i18n, .. } in attributes {
            self.line(format!("{name} = {value:?}{}", message(i18n.as_deref())))?;
        }
        inputs.iter().try_for_each(|Input { kind, name, unit, value, i18n, .. }| {
            let details = labelled("in ", *unit);
            self.line(format!("[{name}] {kind:?}{details} = {value}{}", message(i18n.as_deref())))
        })
    }

    fn cases(&mut self, switch: &Switch) -> fmt::Result {
        for group in &switch.groups {
            let values = group.cases.iter().map(|case| case.value.as_ref().map_or("default".into(), Expr::to_string));
            self.block(format!("case {}", values.format(", ")), &group.body)?;
        }
        switch
            .exhaustive
            .iter()
            .try_for_each(|check| self.line(format!("never{}", labelled("", check.subject.as_ref()))))
    }

    fn defer(&mut self, defer: &Defer) -> fmt::Result {
        let triggers = defer.triggers.iter().map(|Trigger { phase, kind, .. }| {
            let reference = labelled("", kind.reference());
            let kind = match kind {
                TriggerKind::When(condition) => format!("when {condition}"),
                TriggerKind::Idle { timeout } => format!("idle{}", labelled("", *timeout)),
                TriggerKind::Immediate => "immediate".into(),
                TriggerKind::Timer { delay } => format!("timer {delay}"),
                TriggerKind::Hover { .. } => format!("hover{reference}"),
                TriggerKind::Interaction { .. } => format!("interaction{reference}"),
                TriggerKind::Viewport { options, .. } => {
                    format!("viewport{reference}{}", labelled("", options.as_ref()))
                }
                TriggerKind::Never => "never".into(),
            };
            format!(" {phase:?}({kind})")
        });
        self.block(format!("defer{}{}", labelled("", defer.name), triggers.format("")), &defer.body)?;
        let loading = labelled("after ", defer.loading_after) + &labelled("minimum ", defer.loading_minimum);
        let secondary = [
            (format!("placeholder{}", labelled("minimum ", defer.placeholder_minimum)), &defer.placeholder),
            (format!("loading{loading}"), &defer.loading),
            ("error".into(), &defer.error),
        ];
        secondary
            .into_iter()
            .try_for_each(|(heading, block)| block.as_ref().map_or(Ok(()), |it| self.block(heading, it)))
    }
}
