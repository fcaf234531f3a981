//! The host bindings that can be checked: those whose text stands in the class itself, so that errors have a place.

use std::sync::Arc;

use ngc_decorators::{Directive, core_decorator};
use ngc_diagnostics::{Location, Span};
use ngc_program::{Decorator, Expr, Key, Member, MemberKind, Module, Property};
use ngc_template::TemplateText;

use super::Describer;
use crate::model::{Availability, Handler, Host, HostProperty, Listener, Located};

impl<'p> Describer<'_, 'p> {
    pub(super) fn host(&self, directive: &Arc<Directive<'p>>) -> Option<Host<'_>> {
        let module = directive.decl.module;
        let mut host =
            Host { elements: Vec::new(), directives: Vec::new(), properties: Vec::new(), listeners: Vec::new() };
        for entry in directive.host.and_then(Expr::as_object).into_iter().flatten() {
            self.host_entry(module, entry, &mut host);
        }
        for member in directive.decl.class()?.instance_members() {
            for decorator in &member.decorators {
                match (core_decorator(module, decorator), member.kind) {
                    (Some("HostBinding"), MemberKind::Property) => {
                        host.properties.extend(self.host_binding(module, member, decorator))
                    }
                    (Some("HostListener"), MemberKind::Method) => {
                        host.listeners.extend(self.host_listener(module, member, decorator))
                    }
                    _ => {}
                }
            }
        }
        if host.properties.is_empty() && host.listeners.is_empty() {
            return None;
        }
        host.elements = directive.meta.selectors.iter().filter_map(|selector| selector.element.clone()).collect();
        if host.elements.is_empty() {
            host.elements.push(if directive.is_component { "ng-component" } else { "ng-directive" }.into());
        }
        host.directives = self.applied([(directive, None, Availability::Everywhere)].into_iter());
        Some(host)
    }

    fn get_version(&self) -> ngc_runtime_shims::Version {
        self.resolution.registry.cx.options().release.version
    }

    fn host_entry<'a>(&'a self, module: &'p Module, entry: &'p Property, host: &mut Host<'a>) {
        let (Key::Named(key), Some(text)) = (&entry.key, self.expression_text(module, &entry.value)) else { return };
        let (strings, key_location) = (self.resolution.registry.cx.strings, content(module, key.span));
        if let Some(name) = ngc_template::get_host_property_name(&key.name, self.get_version()) {
            let parsed = ngc_template::HostProperty::parse(name, text, strings, self.get_version());
            let value = Some(self.keep(parsed.text, parsed.value));
            host.properties.push(HostProperty { kind: parsed.kind, name: parsed.name, key: key_location, value });
        } else if let Some(name) = key.name.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            let ngc_template::HostListener { kind, name, target, handler, text, .. } =
                ngc_template::HostListener::parse(name, text, strings, self.get_version());
            let handler = Handler::Expression(self.keep(text, handler));
            host.listeners.push(Listener {
                kind,
                name,
                target,
                key: key_location,
                location: module.at(entry.span),
                handler,
            });
        }
    }

    fn host_binding(
        &self,
        module: &'p Module,
        member: &'p Member,
        decorator: &'p Decorator,
    ) -> Option<HostProperty<'p>> {
        let (name, key) = match decorator.arguments().first() {
            Some(name) => (name.as_str()?, content(module, name.span)),
            None => (member.name.name.as_str(), name_location(module, member)),
        };
        let parsed = ngc_template::HostProperty::parse(
            name,
            TemplateText::standing_for(key, "0"),
            self.resolution.registry.cx.strings,
            self.get_version(),
        );
        Some(HostProperty { kind: parsed.kind, name: parsed.name, key, value: None })
    }

    fn host_listener(&self, module: &'p Module, member: &'p Member, decorator: &'p Decorator) -> Option<Listener<'_>> {
        let strings = self.resolution.registry.cx.strings;
        let event = decorator.arguments().first()?;
        let key = content(module, event.span);
        let ngc_template::HostListener { kind, name, target, .. } = ngc_template::HostListener::parse(
            event.as_str()?,
            TemplateText::standing_for(key, "0"),
            strings,
            self.get_version(),
        );
        let argument = |literal: &'p Expr| {
            let parsed = ngc_template::HostProperty::parse(
                "argument",
                self.expression_text(module, literal).ok_or(module.at(literal.span))?,
                strings,
                self.get_version(),
            );
            Ok(self.keep(parsed.text, parsed.value))
        };
        let arguments =
            decorator.arguments().get(1).and_then(Expr::as_array).into_iter().flatten().map(argument).collect();
        let handler = Handler::Method { name: &member.name.name, location: name_location(module, member), arguments };
        Some(Listener { kind, name, target, key, location: module.at(decorator.span), handler })
    }

    fn expression_text(&self, module: &'p Module, literal: &'p Expr) -> Option<TemplateText<'p>> {
        let (source, strings) = (&self.program.sources()[module.file].text, self.resolution.registry.cx.strings);
        literal.as_str().map(|_| TemplateText::literal(module.at(literal.span), source, strings))
    }

    fn keep(&self, text: TemplateText<'p>, expression: ngc_template::Expr<'p>) -> Located<'_> {
        let (text, expression) = &self.expressions[self.expressions.push((text, expression))];
        let written = self.program.text(text.location(Span::new(0, text.as_str().len() as u32)));
        Located { text, expression, escape: written.find('\\').map(|offset| offset as u32) }
    }
}

/// What is between the quotes of a literal.
fn content(module: &Module, literal: Span) -> Location {
    module.at(Span::new(literal.start + 1, (literal.end - 1).max(literal.start + 1)))
}

fn name_location(module: &Module, member: &Member) -> Location {
    if member.is_name_quoted { content(module, member.name.span) } else { module.at(member.name.span) }
}
