//! The inputs, outputs and animations of an element or a template.

use std::borrow::Cow;

use ngc_output::{Quoted, put};
use ngc_runtime_shims::{Feature, Instruction, Version};
use ngc_template::{Element, ElementKind, ExprKind, Input, InputKind, Output, OutputKind};

use super::Planner;
use crate::attributes::Attributes;
use crate::bindings::{self, Binding, Listener, ListenerInstructions};
use crate::constants::{Constant, Section};
use crate::i18n::{MessageId, MessageKind};
use crate::security::get_binding_sanitizer;
use crate::view::{Argument, StatementKind, function_name};

pub struct Bound<'t> {
    binding: Binding<'t>,
    input: &'t Input<'t>,
    /// Present if the value is a translated interpolation.
    message: Option<MessageId>,
}

impl<'t> Planner<'t, '_, '_> {
    /// Chooses an instruction for each input, and lists the names that directives can match.
    pub(super) fn classify_bindings(&mut self, element: &'t Element<'t>, names: &mut Attributes<'t>) -> Vec<Bound<'t>> {
        let is_template = element.kind == ElementKind::NgTemplate;
        for output in &element.outputs {
            if matches!(output_kind(element, output), OutputKind::Event | OutputKind::TwoWay) {
                names.binding(output.name);
            }
        }
        let mut bound = Vec::with_capacity(element.inputs.len());
        for input in &element.inputs {
            // A template has no DOM node, so all that is bound on it is meant for a directive.
            let kind = match input.kind {
                InputKind::Attribute | InputKind::Class | InputKind::Style if is_template => InputKind::Property,
                kind => kind,
            };
            let Some(one) = self.classify(element.name, input, kind) else { continue };
            match (kind, one.binding.instruction) {
                (InputKind::LegacyAnimation, _) => {}
                (_, Instruction::TwoWayProperty) => names.two_way_binding(input.name),
                (_, Instruction::ClassProp | Instruction::StyleProp) if input.value.is_empty() => {
                    names.binding(self.input_name(input));
                }
                _ if !one.is_property() => {}
                _ if input.i18n.is_some() && !is_template => names.translated_binding(input.name),
                _ => names.binding(self.input_name(input)),
            }
            bound.push(one);
        }
        bound
    }

    pub(super) fn input_name(&self, input: &Input<'t>) -> Cow<'t, str> {
        if input.kind == InputKind::Style {
            bindings::style_name(input.name, self.pool.runtime)
        } else {
            input.name.into()
        }
    }

    /// Nothing for an animation, which belongs to the create block.
    pub(super) fn classify(&mut self, tag: &str, input: &'t Input<'t>, kind: InputKind) -> Option<Bound<'t>> {
        let Input { name, ref value, .. } = *input;
        if matches!(kind, InputKind::Class | InputKind::Animation) && matches!(value.kind, ExprKind::Interpolation(_)) {
            self.error(input.span, "This binding takes no interpolation. Put its name in brackets instead.");
        }
        let runtime = self.pool.runtime;
        let sanitizer = match input.kind {
            InputKind::Property => get_binding_sanitizer(self.pool.security_schema(), tag, name),
            InputKind::Attribute => {
                get_binding_sanitizer(self.pool.security_schema(), tag, name.trim_start_matches(':'))
            }
            InputKind::TwoWay if runtime.has(Feature::SanitizedTwoWayBindings) => {
                get_binding_sanitizer(self.pool.security_schema(), tag, name)
            }
            InputKind::Style => Some(Instruction::SanitizeStyle),
            _ => None,
        };
        let binding = match kind {
            InputKind::Property if input.kind == InputKind::Style => Binding::new(
                self.for_target(Instruction::Property, Instruction::DomProperty),
                self.input_name(input),
                value,
            )
            .sanitized(sanitizer),
            InputKind::Property if is_field_input(name, runtime) && !runtime.has(Feature::ControlFeature) => {
                Binding::control(name, value, runtime)
            }
            InputKind::Property => Binding::property(name, value, sanitizer, self.target, runtime),
            InputKind::TwoWay => Binding::two_way(name, value, sanitizer),
            InputKind::Attribute => Binding::attribute(name, value, sanitizer),
            InputKind::Class => Binding::class(name, value),
            InputKind::Style => Binding::style(name, input.unit, value, runtime),
            InputKind::LegacyAnimation => Binding::legacy_animation(Instruction::Property, name, value),
            InputKind::Animation => return None,
        };
        let message = input.i18n.as_ref().filter(|_| binding.styling_rank().is_none());
        let message = message.map(|message| self.plan.messages.add(message, self.cursor.view, MessageKind::Binding));
        Some(Bound { message: message.filter(|_| binding.interpolation().is_some()), binding, input })
    }

    /// Plans all that follows the instruction which creates the element. Returns how many of its form controls must be
    /// created after its end.
    pub(super) fn bind(&mut self, element: &'t Element<'t>, slot: u32, mut bound: Vec<Bound<'t>>) -> usize {
        let runtime = self.pool.runtime;
        let is_template = element.kind == ElementKind::NgTemplate;
        let templates_have_controls =
            runtime.has(Feature::ControlFeature) && !runtime.has(Feature::EarlyControlCreation);
        let controls =
            if is_template && !templates_have_controls { 0 } else { count_controls(element, &bound, runtime) };
        let is_late = runtime.has(Feature::ControlCreationAfterElement) && !runtime.has(Feature::EarlyControlCreation);
        let late_controls = if is_late && !is_template { controls } else { 0 };
        self.order_and_create_pipes(&mut bound);
        self.animations(element);
        for _ in late_controls..controls {
            self.create(Instruction::ControlCreate, element.start_span, Vec::new());
        }
        element.outputs.iter().for_each(|output| self.listener(element, slot, output));
        self.update_bindings(slot, bound);
        if runtime.has(Feature::ControlFeature) {
            for _ in 0..controls {
                self.update(slot, 0, StatementKind::Call(Instruction::Control, Vec::new()), element.start_span);
            }
        }
        late_controls
    }

    pub(super) fn order_and_create_pipes(&mut self, bound: &mut Vec<Bound<'t>>) {
        bound.retain(|one| !one.binding.value.is_empty());
        bound.sort_by_key(Bound::rank);
        bound.dedup_by(|next, previous| {
            let is_overridden = previous.binding.is_overridden_by(&next.binding);
            if is_overridden {
                std::mem::swap(next, previous);
            }
            is_overridden
        });
        bound.iter().for_each(|one| self.create_pipes(one.binding.value));
    }

    pub(super) fn update_bindings(&mut self, slot: u32, bound: Vec<Bound<'t>>) {
        let messages_slot = self.create_translated_bindings(&bound);
        let mut bound = bound.into_iter().peekable();
        while let Some(Bound { binding, input, message }) = bound.next() {
            let (Some(message), Some(interpolation)) = (message, binding.interpolation()) else {
                let vars = binding.vars();
                self.update(slot, vars, StatementKind::Call(binding.instruction, binding.into_arguments()), input.span);
                continue;
            };
            self.select(slot, input.span);
            self.plan.messages.number_interpolations(message, self.cursor.view);
            let statements = self.translated_expressions(&interpolation.expressions);
            self.view().update.extend(statements);
            if bound.peek().is_none_or(|next| next.message.is_none()) {
                let apply = StatementKind::Call(Instruction::I18nApply, vec![Argument::Number(messages_slot)]);
                self.update(slot, 0, apply, input.span);
            }
        }
    }

    /// Returns the slot of the element's translated bindings, if it has any.
    fn create_translated_bindings(&mut self, bound: &[Bound<'t>]) -> u32 {
        let mut array = Constant::default();
        let mut span = None;
        for (message, input) in bound.iter().filter_map(|one| Some((one.message?, one.input))) {
            array.code.push(if span.replace(input.span).is_none() { "[" } else { ", " });
            put!(array.code, "{}, ", Quoted(ngc_template::split_namespace(input.name).1));
            array.push_message(message);
        }
        let Some(span) = span else { return 0 };
        array.code.push("]");
        let slot = self.take_slots(1);
        let array = self.constant(Section::TranslatedBindings, array);
        self.create(Instruction::I18nAttributes, span, vec![Argument::Number(slot), array]);
        slot
    }

    fn animations(&mut self, element: &'t Element<'t>) {
        for input in element.inputs.iter().rev().filter(|input| input.kind == InputKind::Animation) {
            let callback = bindings::animation_callback(&self.view().function_name, input.name, &input.value);
            self.create(bindings::animation_instruction(input.name), input.span, vec![callback]);
        }
        let runtime = self.pool.runtime;
        for attribute in
            element.attributes.iter().rev().filter(|attribute| bindings::is_animation(attribute.name, runtime))
        {
            let classes = Argument::string(attribute.value);
            self.create(bindings::animation_instruction(attribute.name), attribute.span, vec![classes]);
        }
    }

    fn listener(&mut self, element: &'t Element<'t>, slot: u32, output: &'t Output<'t>) {
        let Output { name, target, ref handler, .. } = *output;
        let owner = &self.view().function_name;
        let function_name = function_name(&[owner, element.local_name(), name, &slot.to_string(), "listener"]);
        let instructions = ListenerInstructions {
            event: self.for_target(Instruction::Listener, Instruction::DomListener),
            legacy_animation: Instruction::Listener,
        };
        let listener = Listener { kind: output_kind(element, output), name, target, handler };
        match listener.into_call(function_name, instructions) {
            Ok((instruction, arguments)) => _ = self.create(instruction, output.span, arguments),
            Err(message) => self.error(output.key_span, message),
        }
    }
}

impl Bound<'_> {
    pub fn is_property(&self) -> bool {
        use Instruction::{AriaProperty, Control, DomProperty, Property};
        matches!(self.binding.instruction, Property | DomProperty | AriaProperty | Control)
    }

    /// Styling comes first, then interpolated attributes and properties, then other properties and attributes, and
    /// last the field of a form control.
    fn rank(&self) -> usize {
        if self.binding.instruction == Instruction::Control {
            return 8;
        }
        let is_attribute = self.binding.instruction == Instruction::Attribute;
        self.binding.styling_rank().unwrap_or(match (self.binding.interpolation(), is_attribute) {
            (Some(_), true) => 4,
            (Some(_), false) => 5,
            (None, false) => 6,
            (None, true) => 7,
        })
    }
}

/// A template can't be animated, so on it `(animate.enter)` is an output like any other.
fn output_kind<'t>(element: &Element, output: &Output<'t>) -> OutputKind<'t> {
    match (element.kind, output.kind) {
        (ElementKind::NgTemplate, OutputKind::Animation) => OutputKind::Event,
        (_, kind) => kind,
    }
}

/// Whether `name` is the input by which signal forms bind a field to a control.
fn is_field_input(name: &str, runtime: Version) -> bool {
    match name {
        "field" => runtime.has(Feature::SignalForms) && !runtime.has(Feature::NoFieldInput),
        "formField" => runtime.has(Feature::FormFieldInput),
        _ => false,
    }
}

/// How many of the element's attributes and bindings may tie it to a form, which the runtime then wires up.
fn count_controls(element: &Element, bound: &[Bound], runtime: Version) -> usize {
    let for_all_forms = runtime.has(Feature::ControlsForAllForms);
    let is_attribute_of_control = |name: &str| for_all_forms && matches!(name, "formControlName" | "ngModel");
    let is_control = |one: &&Bound| match (one.input.kind, one.input.name) {
        (InputKind::Property, name) if is_field_input(name, runtime) => true,
        (InputKind::Property, "formControl") | (InputKind::TwoWay, "ngModel") => for_all_forms,
        (InputKind::Property | InputKind::Attribute, name) => is_attribute_of_control(name),
        _ => false,
    };
    let plain = element.attributes.iter().filter(|attribute| is_attribute_of_control(attribute.name));
    plain.count() + bound.iter().filter(is_control).count()
}
