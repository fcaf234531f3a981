//! Listeners, on the outputs of directives and on the events of the DOM.

use ngc_output::{Quoted, put};
use ngc_runtime_shims::Feature;
use ngc_template::{Expr, ExprKind, Output, OutputKind};

use super::inputs::Site;
use super::text::Meaning;
use super::{Mode, Writer};
use crate::model::{Handler, Listener};

/// Under more conditions than this, repeating them for each listener would cost more than all else. A handler that
/// needs no `$event` is then checked in place, where they hold already.
const MOST_REPEATED_GUARDS: usize = 8;

const VOID_ELEMENTS: &str = "area base br col embed hr img input link meta param source track wbr";

impl<'a> Writer<'a, '_> {
    pub(super) fn template_listener(&self, output: &'a Output<'a>) -> Listener<'a> {
        Listener {
            kind: output.kind,
            name: output.name,
            target: output.target,
            key: self.location(output.key_span),
            location: self.location(output.span),
            handler: Handler::Output(output),
        }
    }

    /// Subscribes the listener to each directive that has such an output, and says whether any has.
    pub(super) fn subscribe(&mut self, site: Site<'a>, listener: &Listener<'a>) -> bool {
        let mut is_claimed = false;
        for (index, directive) in self.directives(site).iter().enumerate() {
            let Some(output) = directive.output_named(listener.name) else { continue };
            is_claimed = true;
            if matches!(listener.kind, OutputKind::LegacyAnimation { .. }) {
                continue;
            }
            let instance = self.instance(site, index).value();
            let emitter = |this: &mut Self| {
                this.meaning(Meaning::At(listener.key), |this| {
                    put!(this.out, "{instance}[{}]", Quoted(&output.property))
                });
            };
            if self.options.strictness.output_event_types {
                self.listener_call(listener, None, |this| {
                    emitter(this);
                    this.out.push(".subscribe(");
                });
            } else {
                self.check(emitter);
                self.lone_handler(listener, "any");
            }
        }
        is_claimed
    }

    /// A listener on an element with one of these names.
    pub(super) fn dom_listener(&mut self, site: Site<'a>, names: &[&str], listener: &Listener<'a>) {
        let strictness = &self.options.strictness;
        let event_type = match listener.kind {
            // All that finding the event's type could tell is an error in the use of `$event`.
            _ if !listener.handler.reads_event() => "any".into(),
            OutputKind::LegacyAnimation { .. } if strictness.output_event_types => {
                self.unit.import("@angular/animations", "AnimationEvent")
            }
            OutputKind::Animation => self.unit.core("AnimationCallbackEvent"),
            OutputKind::Event | OutputKind::TwoWay if strictness.dom_event_types => {
                return self.add_event_listener(site, names, listener);
            }
            _ => "any".into(),
        };
        self.lone_handler(listener, &event_type);
    }

    fn add_event_listener(&mut self, site: Site<'a>, names: &[&str], listener: &Listener<'a>) {
        let target = match listener.target {
            Some(global @ ("window" | "document")) => global.to_owned(),
            _ => self.dom_element(names),
        };
        // An element without children is the target of all its events.
        let is_void = matches!(site, Site::Element(element)
            if VOID_ELEMENTS.split(' ').any(|void| void.eq_ignore_ascii_case(element.name)));
        let assertion = (is_void && self.options.core_version.has(Feature::VoidElementEventTargets))
            .then(|| format!("{}<typeof {target}>($event.target); ", self.unit.core("ɵassertType")));
        self.listener_call(listener, assertion, |this| {
            this.meaning(Meaning::At(listener.key), |this| put!(this.out, "{target}.addEventListener"));
            put!(this.out, "({}, ", Quoted(listener.name));
        });
    }

    /// A constant whose type is that of the elements with these names.
    pub(super) fn dom_element(&mut self, names: &[&str]) -> String {
        let names: Vec<_> = names.iter().map(|name| Quoted(name).to_string()).collect();
        self.unit.constant(&names[0], format!("document.createElement(null! as {})", names.join(" | ")))
    }

    /// A call whose last argument is the handler. `head` writes all that comes before that.
    fn listener_call(&mut self, listener: &Listener<'a>, assertion: Option<String>, head: impl FnOnce(&mut Self)) {
        self.check(|this| {
            this.meaning(Meaning::At(listener.location), |this| {
                head(this);
                // A function without parameters spares TypeScript a round of inference.
                this.out.push(if listener.handler.reads_event() { "($event)" } else { "()" });
                this.handler(&listener.handler, assertion);
                this.out.push(")");
            });
        });
    }

    fn lone_handler(&mut self, listener: &Listener<'a>, event_type: &str) {
        self.check(|this| {
            put!(this.out, "($event: {event_type})");
            this.handler(&listener.handler, None);
        });
    }

    fn handler(&mut self, handler: &Handler<'a>, assertion: Option<String>) {
        self.out.push(": any => {");
        if self.guards.len() > MOST_REPEATED_GUARDS && !handler.reads_event() {
            // The `throw` keeps what the handler assigns from narrowing what follows.
            let statement = self.capture(|this| {
                this.out.push("if (_) {");
                this.handler_body(handler);
                this.out.push("; throw _}\n");
            });
            self.frames[self.frame].statements.text.append(&statement);
            return self.out.push("}");
        }
        for guard in &self.guards {
            self.out.push("if (");
            self.out.append(guard);
            self.out.push(") ");
        }
        put!(self.out, "{{{}", assertion.unwrap_or_default());
        self.handler_body(handler);
        self.out.push("}}");
    }

    fn handler_body(&mut self, handler: &Handler<'a>) {
        self.mode = Mode::Handler;
        match handler {
            Handler::Output(output) => {
                if self.has_nullability_probes(&output.handler) {
                    // The `throw` keeps what the copy assigns from narrowing the handler itself.
                    self.out.push("if (_) {");
                    self.write_nullability_probes(&output.handler);
                    self.out.push("; throw _} ");
                }
                self.probe_handler_functions(output);
                self.bare(&output.handler);
            }
            Handler::Expression(expression) => self.located(*expression, Self::bare),
            Handler::Method { name, location, arguments } => self.meaning(Meaning::At(*location), |this| {
                // Unlike a property access, an element access may name a private method.
                if this.options.has(Feature::PrivateMemberAccess) || !ngc_output::is_identifier(name) {
                    put!(this.out, "(this)[{}](", Quoted(name));
                } else {
                    put!(this.out, "(this).{name}(");
                }
                for argument in arguments {
                    this.argument(|this| match argument {
                        Ok(argument) => this.located(*argument, Self::expression),
                        Err(unread) => this.meaning(Meaning::At(*unread), |this| this.out.push("_")),
                    });
                }
                this.out.push(")");
            }),
        }
        self.mode = Mode::Binding;
    }
}

impl Handler<'_> {
    fn reads_event(&self) -> bool {
        let reads = |expression: &Expr| {
            let mut found = false;
            expression.walk(&mut |part: &Expr| found |= matches!(part.kind, ExprKind::Name("$event", _)));
            found
        };
        match self {
            Self::Output(output) => reads(&output.handler),
            Self::Expression(located) => reads(located.expression),
            Self::Method { arguments, .. } => arguments.iter().flatten().any(|located| reads(located.expression)),
        }
    }
}
