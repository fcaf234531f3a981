//! Signal forms. `[formField]` binds a field to a native control, or to all the inputs of a custom one.

use ngc_diagnostics::{Ng, Span};
use ngc_output::put;
use ngc_runtime_shims::Feature;
use ngc_template::{Directive as _, Element, ElementKind, Expr, Input, InputKind};

use super::Writer;
use super::inputs::{Binding, Site, Value};
use crate::model::{Applied, Directive};

/// The parts of a field's state that reach a control's inputs of the same names.
const STATE: [&str; 16] = [
    "dirty",
    "disabled",
    "disabledReasons",
    "errors",
    "hidden",
    "invalid",
    "max",
    "maxLength",
    "min",
    "minLength",
    "name",
    "pattern",
    "pending",
    "readonly",
    "required",
    "touched",
];
const OPTIONAL_STATE: [&str; 4] = ["max", "maxLength", "min", "minLength"];

/// A text control takes a field of strings or one of numbers, but not one that mixes them.
const TEXT_SIGNAL: &str =
    "{(): string; set: (v: string) => void} | {(): number | null; set: (v: number | null) => void}";

/// A part of the state of the field that an expression gives.
#[derive(Clone, Copy)]
pub(super) struct FieldRead<'a> {
    field: &'a Expr<'a>,
    part: &'static str,
}

impl<'a> Writer<'a, '_> {
    /// The bindings that `[formField]` stands for.
    pub(super) fn field_bindings(&self, site: Site<'a>, directive: &Directive) -> Vec<Binding<'a>> {
        let Site::Element(element) = site else { return Vec::new() };
        let Some(field) = field_input(element).filter(|_| has_form_field(self.directives(site))) else {
            return Vec::new();
        };
        let model = model_name(directive).map(|name| (name, "value"));
        let binding = |(name, part)| Binding {
            name,
            value: Value::Field(FieldRead { field: &field.value, part }),
            is_two_way: part == "value",
            span: field.span,
            key_span: field.key_span,
        };
        model.into_iter().chain(STATE.map(|name| (name, name))).map(binding).collect()
    }

    pub(super) fn field_read(&mut self, read: FieldRead<'a>) {
        self.at(read.field.span, |this| {
            this.out.push("(");
            this.expression(read.field);
            let call = match read.part {
                "value" => "",
                part if OPTIONAL_STATE.contains(&part) => "?.()",
                _ => "()",
            };
            put!(this.out, "()).{}{call}", read.part);
        });
    }

    /// The checks of a control beyond its inputs.
    pub(super) fn form_control(&mut self, element: &'a Element<'a>, directive: &Directive) {
        let directives = self.directives(Site::Element(element));
        if !directives.iter().any(|other| other.is_form_field) {
            return;
        }
        if has_form_field(directives) && model_name(directive).is_some() {
            self.refuse_bindings(element, |name| STATE.contains(&name) || matches!(name, "value" | "checked"));
        }
        let is_native = element.kind == ElementKind::Plain
            && matches!(element.name, "input" | "select" | "textarea")
            && directives.iter().all(|other| model_name(other).is_none() && !other.is_value_accessor);
        if directive.is_form_field && is_native {
            self.native_control(element);
        }
    }

    fn native_control(&mut self, element: &'a Element<'a>) {
        let written_type =
            element.attributes.iter().find(|attribute| attribute.name == "type" && element.name == "input");
        let kind = written_type.map(|attribute| attribute.value).filter(|kind| !kind.is_empty());
        let is_type =
            |input: &Input| input.name == "type" && matches!(input.kind, InputKind::Property | InputKind::Attribute);
        let is_dynamic = kind.is_none() && element.inputs.iter().any(is_type);
        if let Some(field) = field_input(element) {
            let is_lenient = self.options.has(Feature::LenientNativeFields);
            let has_own_range = is_lenient
                && (is_dynamic || matches!(kind, Some("date" | "time" | "month" | "week" | "datetime-local")));
            let numeric_type = if self.options.has(Feature::NullableNumberFields) {
                "string | number | null"
            } else {
                "string | number"
            };
            self.refuse_bindings(element, |name| match name {
                "min" | "max" => !has_own_range,
                "value" => kind != Some("radio"),
                _ => STATE.contains(&name) || matches!(name, "checked" | "maxlength" | "minlength"),
            });
            let (expected, read) = match kind {
                _ if element.name != "input" => ("string", ".value()"),
                Some("checkbox") => ("boolean", ".value()"),
                Some("number" | "range" | "datetime-local") => (numeric_type, ".value()"),
                Some("date" | "month" | "time" | "week") => ("string | number | Date | null", ".value()"),
                None if is_dynamic => ("string | number | boolean | Date | null", ".value()"),
                None | Some("text") if is_lenient => (TEXT_SIGNAL, ".value"),
                _ => ("string", ".value()"),
            };
            self.expect(expected, field.value_span.unwrap_or(field.span), |this| {
                this.ignored(|this| this.expression(&field.value));
                put!(this.out, "(){read}");
            });
        }
        if kind == Some("radio")
            && let Some(value) =
                element.inputs.iter().find(|input| input.kind == InputKind::Property && input.name == "value")
        {
            self.expect("string", value.value.span, |this| this.expression(&value.value));
        }
    }

    fn expect(&mut self, expected: &str, span: Span, value: impl FnOnce(&mut Self)) {
        self.check(|this| {
            this.at(span, |this| {
                put!(this.out, "(_ as {expected}) = ");
                value(this);
            });
        });
    }

    fn refuse_bindings(&mut self, element: &Element, is_refused: impl Fn(&str) -> bool) {
        let checks_two_way = self.options.has(Feature::TwoWayFieldConflicts);
        let inputs = element.inputs.iter().filter(|input| match input.kind {
            InputKind::Property => is_refused(input.name),
            InputKind::TwoWay => is_refused(input.name) && checks_two_way,
            InputKind::Attribute => is_refused(&input.name.to_lowercase()),
            _ => false,
        });
        let attributes = element.attributes.iter().filter(|attribute| is_refused(&attribute.name.to_lowercase()));
        let refused = inputs.map(|input| (input.name, input.span)).chain(attributes.map(|it| (it.name, it.span)));
        for (name, span) in refused {
            let message =
                format!("[formField] sets '{name}' from the field's state, so the template cannot set it too.");
            self.error(Ng::FormFieldUnsupportedBinding, span, message);
        }
    }
}

fn field_input<'a>(element: &'a Element<'a>) -> Option<&'a Input<'a>> {
    element.inputs.iter().find(|input| input.kind == InputKind::Property && input.name == "formField")
}

/// A component with a `formField` input of its own passes the field on, and is no control.
fn has_form_field(directives: &[Applied]) -> bool {
    let mut takers = directives.iter().filter(|directive| directive.has_input("formField")).peekable();
    takers.peek().is_some() && takers.all(|directive| directive.is_form_field)
}

/// The two-way binding through which a custom control has its value.
fn model_name(directive: &Directive) -> Option<&'static str> {
    let is_model = |&(input, output): &(&str, &str)| {
        directive.inputs_named(input).next().is_some() && directive.output_named(output).is_some()
    };
    [("value", "valueChange"), ("checked", "checkedChange")].into_iter().find(is_model).map(|(input, _)| input)
}
