//! Names that neither the DOM nor a directive in scope has.

use ngc_diagnostics::{Diagnostic, Location, Ng};
use ngc_template::{Directive as _, Element, ElementKind, InputKind, OutputKind, Selector, schema, split_namespace};

use super::Rules;
use crate::model::{Applied, Host, HostProperty, Schema, View};

impl Rules<'_> {
    pub(super) fn known_element(&mut self, view: &View, element: &Element) {
        let is_named_by = |directive: &Applied| {
            let is_own = |name: &String| name.eq_ignore_ascii_case(element.local_name());
            directive.is_component || selectors(directive).iter().any(|it| it.element.as_ref().is_some_and(is_own))
        };
        let directives = view.matches.of(element.id);
        let is_claimed = if self.options.strictness.unknown_elements {
            directives.iter().any(is_named_by)
        } else {
            !directives.is_empty()
        };
        let name = element.name.strip_prefix(":xhtml:").unwrap_or(element.name);
        if is_claimed || self.allows(name) || schema::has_element(name) {
            return;
        }
        let message = format!(
            "'{}' is not an element of the DOM, and no component in scope has it as its selector.",
            element.local_name()
        );
        let diagnostic =
            Diagnostic::error(Ng::SchemaInvalidElement, view.template.text.location(element.start_span), message);
        self.found.push(Diagnostic { help: self.advice.element(self.subject, element), ..diagnostic });
    }

    pub(super) fn known_properties(&mut self, view: &View, element: &Element) {
        let directives = view.matches.of(element.id);
        for input in &element.inputs {
            let selects = |directive: &Applied| {
                !directive.is_host_directive
                    && selectors(directive).iter().flat_map(|it| &it.attributes).any(|(name, _)| name == input.name)
            };
            let is_template = element.kind == ElementKind::NgTemplate;
            if directives.iter().any(|directive| directive.has_input(input.name) || (is_template && selects(directive)))
            {
                continue;
            }
            if let Some(message) = self.property_problem(element.name, input.kind, input.name) {
                let diagnostic =
                    Diagnostic::error(Ng::SchemaInvalidAttribute, view.template.text.location(input.span), message);
                self.found.push(Diagnostic {
                    help: self.advice.input(self.subject, element, directives, input.name),
                    ..diagnostic
                });
            }
        }
    }

    pub fn host_property(&mut self, host: &Host, property: &HostProperty) {
        let problem =
            host.elements.iter().find_map(|element| self.property_problem(element, property.kind, property.name));
        self.found.extend(problem.map(|message| Diagnostic::error(Ng::SchemaInvalidAttribute, property.key, message)));
    }

    /// With `strictUnclaimedEventNames`, a name in camel case is taken for that of an output.
    pub(super) fn known_events(&mut self, view: &View, element: &Element) {
        let directives = view.matches.of(element.id);
        let is_exempt = match self.subject.schema {
            Schema::Dom => directives.is_empty(),
            Schema::CustomElements => !directives.iter().any(|directive| directive.is_component),
            Schema::Anything => true,
        };
        if is_exempt || !self.options.strictness.unclaimed_event_names {
            return;
        }
        for output in
            element.outputs.iter().filter(|output| output.kind == OutputKind::Event && output.target.is_none())
        {
            let name = output.name;
            let is_camel_case = name.starts_with(|c: char| c.is_ascii_alphabetic())
                && ngc_output::is_identifier(name)
                && name.contains(|c: char| c.is_ascii_uppercase());
            if is_camel_case
                && !schema::is_event(name)
                && !directives.iter().any(|directive| directive.has_output(name))
            {
                let message =
                    format!("'{name}' is not an event of the DOM, or an output of a directive on this element.");
                let diagnostic =
                    Diagnostic::error(Ng::UnclaimedEventBinding, view.template.text.location(output.key_span), message);
                let outputs =
                    directives.iter().flat_map(|directive| &directive.outputs).map(|output| output.name.as_str());
                self.found.push(Diagnostic { help: crate::advice::spelling(name, outputs), ..diagnostic });
            }
        }
    }

    pub fn unknown_pipe(&mut self, name: &str, location: Location) {
        let diagnostic = Diagnostic::error(Ng::MissingPipe, location, format!("No pipe in scope is named '{name}'."));
        self.found.push(Diagnostic { help: self.advice.pipe(self.subject, name), ..diagnostic });
    }

    fn property_problem(&self, element: &str, kind: InputKind, name: &str) -> Option<String> {
        if !matches!(kind, InputKind::Property | InputKind::TwoWay) || matches!(name, "class" | "style") {
            return None;
        }
        let version = self.options.release.version;
        let property = schema::property_name(name, version);
        if let Err(message) = schema::check_binding_name(property, version) {
            Some(message)
        } else if self.allows(element) || schema::has_property(element, property) {
            None
        } else {
            Some(format!(
                "'{name}' is not a property of <{}>, or an input of a directive on it.",
                split_namespace(element).1
            ))
        }
    }

    fn allows(&self, element: &str) -> bool {
        match self.subject.schema {
            Schema::Dom => false,
            Schema::CustomElements => schema::is_custom_element(element),
            Schema::Anything => true,
        }
    }
}

fn selectors(directive: &Applied) -> Vec<Selector> {
    directive.selector.as_deref().and_then(|text| Selector::parse_list(text).ok()).unwrap_or_default()
}
