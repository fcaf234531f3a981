//! Directives that do not fit the element that they are on.

use itertools::Itertools;
use ngc_diagnostics::{Diagnostic, Location, Ng, Span};
use ngc_runtime_shims::Feature;
use ngc_template::{Element, ElementKind, Output, OutputKind};

use super::Rules;
use crate::advice::spelling;
use crate::model::{Applied, Directive, View};

impl Rules<'_> {
    pub fn required_inputs(&mut self, directive: &Directive, location: Location, is_set: impl Fn(&str) -> bool) {
        let missing = directive.inputs.iter().filter(|input| input.is_required && !is_set(&input.name));
        let names = missing.map(|input| format!("'{}'", input.name)).join(", ");
        if !names.is_empty() {
            let message = format!("{} requires a value for {names}.", directive.class.name);
            let diagnostic = Diagnostic::error(Ng::MissingRequiredInputs, location, message);
            self.found.push(diagnostic.with_related(directive.class.location(), "It is declared here."));
        }
    }

    /// For a directive whose type the template needs.
    pub fn importable(&mut self, directive: &Directive) {
        let location = Some(Location::new(self.subject.class.file, Span::at(self.subject.file_start)));
        self.found.extend(directive.import_error.as_deref().map(|error| Diagnostic { location, ..error.clone() }));
    }

    pub fn exposed_once(&mut self, directive: &Applied, location: Location) {
        if !self.options.has(Feature::HostDirectiveDeduplication) {
            return;
        }
        for (property, names) in &directive.conflicts {
            let (class, names) = (&directive.class.name, names.join("' and '"));
            let message =
                format!("The directives here expose {class}.{property} as '{names}', but it can have only one name.");
            self.found.push(Diagnostic::error(Ng::ConflictingHostDirectiveBinding, location, message));
        }
    }

    pub(super) fn one_component(&mut self, view: &View, element: &Element, name: Span) {
        let components = || view.matches.of(element.id).iter().filter(|directive| directive.is_component);
        if self.options.has(Feature::MultipleComponentErrors) && components().count() > 1 {
            let names = components().map(|component| &component.class.name).join(" and ");
            let message =
                format!("An element can have only one component, but {names} match <{}>.", element.local_name());
            self.found.push(Diagnostic::error(
                Ng::MultipleMatchingComponents,
                view.template.text.location(name),
                message,
            ));
        }
    }

    pub(super) fn reference_targets(&mut self, view: &View, element: &Element) {
        for reference in element.references.iter().filter(|it| view.matches.reference_target(element.id, it).is_none())
        {
            let location = view.template.text.location(reference.value_span.unwrap_or(reference.span));
            let message = format!("No directive on this element is exported as '{}'.", reference.value.trim());
            let exported = view.matches.of(element.id).iter().flat_map(|directive| &directive.export_as);
            let help = spelling(reference.value, exported.map(String::as_str))
                .or_else(|| self.advice.export(self.subject, element, reference.value));
            self.found.push(Diagnostic { help, ..Diagnostic::error(Ng::MissingReferenceTarget, location, message) });
        }
    }

    /// Reports a two-way binding whose value goes to a directive, but whose changes come from something else.
    pub fn is_split_two_way(&mut self, view: &View, element: &Element, output: &Output) -> bool {
        if output.kind != OutputKind::TwoWay || !self.options.strictness.output_event_types {
            return false;
        }
        let name = output.name.strip_suffix("Change").unwrap_or(output.name);
        let input = element.inputs.iter().find(|input| input.name == name).filter(|input| input.span == output.span);
        let (Some(input), Some(receiver)) = (input, view.matches.input_consumer(element.id, name)) else {
            return false;
        };
        let sender = match view.matches.output_consumer(element.id, output.name) {
            Some(sender) if sender.class.location() == receiver.class.location() => return false,
            None if element.kind == ElementKind::NgTemplate => return false,
            sender => sender,
        };
        let message = format!(
            "{} has the input '{name}', but not the output '{}' that a two-way binding needs.",
            receiver.class.name, output.name
        );
        let diagnostic =
            Diagnostic::error(Ng::SplitTwoWayBinding, view.template.text.location(input.key_span), message)
                .with_related(receiver.class.location(), "This has the input.");
        self.found.push(match sender {
            Some(sender) => diagnostic.with_related(sender.class.location(), "This has the output."),
            None => diagnostic,
        });
        true
    }
}
