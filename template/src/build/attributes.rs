//! Sorts an element's attributes by their syntax.

use std::sync::Arc;

use ngc_diagnostics::Span;
use ngc_runtime_shims::Feature;

use super::Builder;
use crate::expression::microsyntax::Clause;
use crate::html::{self, Whitespace};
use crate::text::Excerpt;
use crate::*;

pub struct Bindings<'s> {
    pub element: Element<'s>,
    pub structural: Option<Clauses<'s>>,
}

/// What a `*` attribute says.
#[derive(Default)]
pub struct Clauses<'s> {
    pub attributes: Vec<Attribute<'s>>,
    pub inputs: Vec<Input<'s>>,
    pub variables: Vec<Variable<'s>>,
}

/// An attribute, with the punctuation taken off its name.
pub struct Keyed<'s> {
    pub key: Identifier<'s>,
    pub value: Excerpt<'s>,
    pub span: Span,
    pub value_span: Option<Span>,
}

#[derive(Clone, Copy)]
enum Syntax {
    Plain,
    Input,
    Output,
    TwoWay,
    Reference,
    Variable,
    Structural,
}

/// The attribute's syntax, and the lengths of the punctuation before and after its key.
fn classify(name: &str) -> (Syntax, usize, usize) {
    let enclosed = |syntax, close: &str| match name.len() > 2 * close.len() && name.ends_with(close) {
        true => (syntax, close.len(), close.len()),
        false => (Syntax::Plain, 0, 0),
    };
    match name.as_bytes() {
        [b'[', b'(', ..] => enclosed(Syntax::TwoWay, ")]"),
        [b'[', ..] => enclosed(Syntax::Input, "]"),
        [b'(', ..] => enclosed(Syntax::Output, ")"),
        [b'#', ..] => (Syntax::Reference, 1, 0),
        [b'*', ..] => (Syntax::Structural, 1, 0),
        [b'@', ..] => (Syntax::Input, 0, 0),
        _ => match name.split_once('-') {
            Some(("bind", _)) => (Syntax::Input, 5, 0),
            Some(("bindon", _)) => (Syntax::TwoWay, 7, 0),
            Some(("on", _)) => (Syntax::Output, 3, 0),
            Some(("ref", _)) => (Syntax::Reference, 4, 0),
            Some(("let", _)) => (Syntax::Variable, 4, 0),
            _ => (Syntax::Plain, 0, 0),
        },
    }
}

impl Keyed<'_> {
    /// Where a mistake in the value is reported.
    pub fn error_span(&self) -> Span {
        self.value_span.unwrap_or(self.span)
    }
}

impl<'s> Builder<'s> {
    pub(super) fn bindings(&mut self, markup: &html::Element<'s>, kind: ElementKind<'s>) -> Bindings<'s> {
        let mut element = self.bare_element(markup, kind);
        let mut structural: Option<Clauses> = None;
        let messages = self.attribute_messages(markup);
        for attribute in self.own_attributes(markup) {
            let prefix_length = self.get_data_prefix_length(attribute.name);
            let (syntax, before, after) = classify(&attribute.name[prefix_length..]);
            let keyed = self.keyed(attribute, prefix_length + before, after);
            match syntax {
                Syntax::Plain => self.plain_attribute(attribute, keyed, &messages, &mut element),
                Syntax::Input => {
                    if attribute.name.starts_with('@') && !keyed.value.text.is_empty() {
                        self.error(keyed.span, format!("To give the animation a value, write `[{}]`.", attribute.name));
                    }
                    element.inputs.push(self.input(&keyed, InputKind::Property, &messages));
                }
                Syntax::Output => element.outputs.push(self.output(&keyed)),
                Syntax::TwoWay => {
                    element.inputs.push(self.input(&keyed, InputKind::TwoWay, &messages));
                    element.outputs.push(self.two_way_output(&keyed));
                }
                Syntax::Reference => self.reference(keyed, &mut element),
                Syntax::Variable => self.template_variable(keyed, &mut element),
                Syntax::Structural => {
                    if structural.is_some() {
                        self.error(
                            keyed.span,
                            "An element can have one `*` attribute. Put the other on an `<ng-container>`.",
                        );
                    }
                    self.clauses(&keyed, &messages, structural.get_or_insert_default());
                }
            }
        }
        if element.name == "ng-container" && self.version.has(Feature::NgContainerAttributeErrors) {
            for input in element.inputs.iter().filter(|input| input.kind == InputKind::Attribute) {
                self.error(input.span, "`<ng-container>` makes no element, so it has no attributes to bind.");
            }
        }
        if let ElementKind::NgContent { .. } = kind {
            element =
                Element { attributes: self.plain_attributes(markup, &messages), ..self.bare_element(markup, kind) };
        }
        Bindings { element, structural }
    }

    /// The length of a `data-` that is not part of the name, if the attribute is a binding.
    fn get_data_prefix_length(&self, name: &str) -> usize {
        const PREFIX: &str = "data-";
        let has_prefix = name.get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX));
        if has_prefix && !self.version.has(Feature::NoDataPrefix) { PREFIX.len() } else { 0 }
    }

    /// The attributes that are not directions to the compiler.
    fn own_attributes<'h>(
        &self,
        markup: &'h html::Element<'s>,
    ) -> impl Iterator<Item = &'h html::Attribute<'s>> + use<'h, 's> {
        let is_collapsing = self.whitespace == Whitespace::Collapse;
        markup.attributes.iter().filter(move |attribute| match attribute.name {
            Whitespace::OPT_OUT => !is_collapsing,
            name => name != "i18n" && !name.starts_with("i18n-"),
        })
    }

    fn keyed(&self, attribute: &html::Attribute<'s>, before: usize, after: usize) -> Keyed<'s> {
        let span = Span::new(attribute.name_span.start + before as u32, attribute.name_span.end - after as u32);
        Keyed {
            key: Identifier { name: &attribute.name[before..attribute.name.len() - after], span },
            value: self.decoder.attribute(attribute),
            span: attribute.span,
            value_span: attribute.value.as_ref().map(|value| value.span),
        }
    }

    /// Every attribute as it is written.
    pub(super) fn plain_attributes(&self, markup: &html::Element<'s>, messages: &Messages<'s>) -> Vec<Attribute<'s>> {
        self.own_attributes(markup).map(|attribute| as_attribute(&self.keyed(attribute, 0, 0), messages)).collect()
    }

    fn plain_attribute(
        &mut self,
        attribute: &html::Attribute<'s>,
        keyed: Keyed<'s>,
        messages: &Messages<'s>,
        element: &mut Element<'s>,
    ) {
        let marks = attribute.value.as_ref().map_or(&[][..], |value| &value.marks);
        let span = keyed.error_span();
        match self.interpolation(&keyed.value, marks, span) {
            Some(interpolation) => {
                let value = Expr { span, kind: ExprKind::Interpolation(interpolation.into()) };
                element.inputs.push(self.bound(&keyed, value, InputKind::Property, messages));
            }
            None => {
                let key = Identifier { name: attribute.name, span: attribute.name_span };
                element.attributes.push(as_attribute(&Keyed { key, ..keyed }, messages));
            }
        }
    }

    fn reference(&mut self, Keyed { key, value, span, value_span }: Keyed<'s>, element: &mut Element<'s>) {
        if self.is_valid_name(key.name, span) && element.references.iter().any(|earlier| earlier.name == key.name) {
            self.error(span, format!("The element has `#{}` already.", key.name));
        }
        let (name, value) = (key.name, value.text);
        element.references.push(Reference { id: self.next_id(), name, value, span, key_span: key.span, value_span });
    }

    fn template_variable(&mut self, Keyed { key, value, span, value_span }: Keyed<'s>, element: &mut Element<'s>) {
        if element.kind != ElementKind::NgTemplate {
            return self.error(span, "Only `<ng-template>` can declare a variable with `let-`.");
        }
        self.is_valid_name(key.name, span);
        let (name, value) = (key.name, value.text);
        element.variables.push(Variable { id: self.next_id(), name, value, span, key_span: key.span, value_span });
    }

    fn is_valid_name(&mut self, name: &str, span: Span) -> bool {
        let is_valid = !name.is_empty() && !name.contains('-');
        if !is_valid {
            self.error(span, "A reference or a variable needs a name, without `-`.");
        }
        is_valid
    }

    fn clauses(&mut self, keyed: &Keyed<'s>, messages: &Messages<'s>, clauses: &mut Clauses<'s>) {
        let parsed = self.expressions.parse_microsyntax(keyed.key, &keyed.value);
        for clause in self.report(parsed, keyed.span).into_iter().flatten() {
            match clause {
                Clause::Binding { key, value, span } => {
                    let value_span = value.as_ref().map(|value| value.span);
                    let span = if value.is_some() { span } else { key.span };
                    let keyed = Keyed { key, value: Excerpt::verbatim("", span.end), span, value_span };
                    match value {
                        Some(it) => clauses.inputs.push(self.bound(&keyed, it, InputKind::Property, messages)),
                        None => clauses.attributes.push(as_attribute(&keyed, messages)),
                    }
                }
                Clause::Variable { name, value, span } => clauses.variables.push(Variable {
                    id: self.next_id(),
                    name: name.name,
                    value: value.map_or("$implicit", |value| value.name),
                    span,
                    key_span: name.span,
                    value_span: value.map(|value| value.span),
                }),
            }
        }
    }

    /// The messages that `i18n-…` attributes ask for.
    pub(super) fn attribute_messages(&mut self, markup: &html::Element<'s>) -> Messages<'s> {
        let mut messages = Vec::new();
        for marker in &markup.attributes {
            let Some(name) = marker.name.strip_prefix("i18n-") else { continue };
            if schema::is_untranslatable(markup.name, name, self.version) {
                self.error(marker.span, format!("`{name}` cannot be translated, since a translation could run code."));
                continue;
            }
            let value = markup.attributes.iter().rfind(|it| it.name == name).and_then(|it| it.value.as_ref());
            if let Some(value) = value.filter(|value| !value.span.is_empty()) {
                messages.push((name, self.translator.attribute(self.decoder.attribute(marker).text, value)));
            }
        }
        Messages(messages)
    }
}

/// By the name of the attribute.
pub struct Messages<'s>(Vec<(&'s str, Arc<Message<'s>>)>);

impl<'s> Messages<'s> {
    pub fn get(&self, name: &str) -> Option<Arc<Message<'s>>> {
        self.0.iter().rfind(|(translated, _)| *translated == name).map(|(_, message)| message.clone())
    }
}

fn as_attribute<'s>(&Keyed { key, ref value, span, value_span }: &Keyed<'s>, messages: &Messages<'s>) -> Attribute<'s> {
    Attribute { name: key.name, value: value.text, i18n: messages.get(key.name), span, key_span: key.span, value_span }
}
