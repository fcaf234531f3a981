use ngc_definitions::{Host, HostValue};
use ngc_diagnostics::{Ng, Span};
use ngc_output::is_identifier;
use ngc_program::*;
use ngc_template::{HostListener, HostProperty, ParseError, TemplateText, get_host_property_name};

use crate::reader::{Fields, Reader};

impl<'p> Reader<'p> {
    pub(super) fn host(self, fields: &Fields<'p>) -> Result<Host<'p>> {
        let mut host = Host::default();
        fields.read("host", |object| self.host_object(object, &mut host))?;
        for member in self.class.instance_members() {
            for (name, decorator) in self.core_decorators(&member.decorators) {
                match name {
                    "HostBinding" => self.host_binding(member, decorator, &mut host)?,
                    "HostListener" => self.host_listener(member, decorator, &mut host)?,
                    _ => {}
                }
            }
        }
        Ok(host)
    }

    fn host_object(self, object: &'p Expr, host: &mut Host<'p>) -> Result<()> {
        let value = self.evaluate(object)?;
        let misplaced = |value: &Value, rule| value.misplaced(self.at(object.span), rule);
        let entries = value.as_object().ok_or_else(|| misplaced(&value, "'host' must be an object"))?;
        let written = Fields::of(object).unwrap_or_default();
        for (key, value) in entries {
            let key = self.keep(key);
            let inside = |open, close| key.strip_prefix(open).and_then(|key: &'p str| key.strip_suffix(close));
            let (event, property) = (inside('(', ')'), get_host_property_name(key, self.options.release.version));
            let text = match value.plain() {
                Value::String(text) => self.keep(text),
                Value::Dynamic(_) if event.is_some() || property.is_some() || key == "class" || key == "style" => {
                    let message = format!("The value of '{key}' must be a string that the compiler can read.");
                    return self.fail(Ng::HostBindingParseError, object.span, message);
                }
                Value::Dynamic(it) => {
                    host.attributes.insert(key, HostValue::Expression(self.cx.quote(it.location)));
                    continue;
                }
                other => return Err(misplaced(other, "Each value in 'host' must be a string")),
            };
            let literal = written.get(key).filter(|literal| literal.as_str() == Some(text));
            let source = || match literal {
                Some(it) => TemplateText::literal(
                    self.at(it.span),
                    &self.cx.program.sources()[self.module.file].text,
                    self.cx.strings,
                ),
                None => TemplateText::standing_for(self.at(written.get(key).unwrap_or(object).span), text),
            };
            // An error in the expression is at its literal, and one in the key is at the whole object.
            let blame = |parsed: &ngc_template::Expr| {
                literal.filter(|_| parsed.is_empty() || parsed.has_pipe()).unwrap_or(object).span
            };
            if let Some(event) = event {
                let listener = HostListener::parse(event, source(), self.cx.strings, self.options.release.version);
                self.require_parsed(&listener.errors, blame(&listener.handler))?;
                host.listeners.insert(event, listener);
            } else if let Some(name) = property {
                let property = HostProperty::parse(name, source(), self.cx.strings, self.options.release.version);
                self.require_parsed(&property.errors, blame(&property.value))?;
                host.properties.insert(name, property);
            } else {
                host.attributes.insert(key, HostValue::Text(text));
            }
        }
        Ok(())
    }

    fn host_binding(self, member: &'p Member, decorator: &'p Decorator, host: &mut Host<'p>) -> Result<()> {
        let name = member.name.name.as_str();
        let key = match self.argument(decorator)? {
            Some(key) => self.as_string(&self.evaluate_here(key)?, decorator.span, "The argument of @HostBinding")?,
            None => name,
        };
        let read = if is_identifier(name) {
            format!("this.{name}")
        } else {
            format!("this['{}']", name.replace('\\', "\\\\").replace('\'', "\\'"))
        };
        let property =
            HostProperty::parse(key, self.standing_for(decorator, read), self.cx.strings, self.options.release.version);
        self.require_parsed(&property.errors, decorator.span)?;
        host.properties.insert(key, property);
        Ok(())
    }

    fn host_listener(self, member: &'p Member, decorator: &'p Decorator, host: &mut Host<'p>) -> Result<()> {
        let (name, arguments) = (member.name.name.as_str(), decorator.arguments());
        if let Some(third) = arguments.get(2) {
            return self.fail(Ng::DecoratorArityWrong, third.span, "@HostListener takes at most two arguments.");
        }
        let event = match arguments.first() {
            Some(event) => self.as_string(&self.evaluate_here(event)?, event.span, "The name of an event")?,
            None => name,
        };
        let passed =
            arguments.get(1).map(|list| self.as_strings(&self.evaluate(list)?, list.span, "a listener's arguments"));
        let call = format!("{name}({})", passed.transpose()?.unwrap_or_default().join(","));
        let listener = HostListener::parse(
            event,
            self.standing_for(decorator, call),
            self.cx.strings,
            self.options.release.version,
        );
        self.require_parsed(&listener.errors, decorator.span)?;
        host.listeners.insert(event, listener);
        Ok(())
    }

    fn standing_for(self, decorator: &Decorator, text: String) -> TemplateText<'p> {
        TemplateText::standing_for(self.at(decorator.span), self.cx.strings.keep(text))
    }

    fn require_parsed(self, errors: &[ParseError], blamed: Span) -> Result<()> {
        errors.first().map_or(Ok(()), |error| self.fail(Ng::HostBindingParseError, blamed, &error.message))
    }
}
