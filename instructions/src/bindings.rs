//! Chooses the instruction for a binding or a listener, in a template and on a host alike.

use std::borrow::Cow;

use ngc_runtime_shims::{Feature, Instruction, Version};
use ngc_template::{Expr, ExprKind, Interpolation, OutputKind, schema, split_namespace};

use crate::Target;
use crate::attributes::hyphenate;
use crate::styles::namespaced_variable;
use crate::view::{Argument, Callback, CallbackKind, function_name};

/// A value that an update instruction puts on an element.
pub struct Binding<'t> {
    pub instruction: Instruction,
    pub name: Option<Cow<'t, str>>,
    pub value: &'t Expr<'t>,
    /// A unit or a sanitizer.
    modifier: Argument<'t>,
    namespace: Option<&'t str>,
}

impl<'t> Binding<'t> {
    pub fn new(instruction: Instruction, name: impl Into<Cow<'t, str>>, value: &'t Expr<'t>) -> Self {
        Self { instruction, name: Some(name.into()), value, modifier: Argument::Absent, namespace: None }
    }

    /// Also `[class]`, `[style]` and `[aria-…]`, which have instructions of their own.
    pub fn property(
        name: &'t str,
        value: &'t Expr<'t>,
        sanitizer: Option<Instruction>,
        target: Target,
        runtime: Version,
    ) -> Self {
        let prefix = if runtime.has(Feature::PlainAriaProperties) { "aria-" } else { "aria" };
        let aria_name = name.strip_prefix(prefix).unwrap_or_default();
        let is_aria = !aria_name.is_empty() && runtime.has(Feature::AriaBindings);
        match (name, target) {
            ("class", _) => Self { name: None, ..Self::new(Instruction::ClassMap, name, unwrap_lone(value)) },
            ("style", _) => Self { name: None, ..Self::new(Instruction::StyleMap, name, unwrap_lone(value)) },
            (_, Target::DomOnly) if is_aria && name.starts_with("aria-") => Self::attribute(name, value, sanitizer),
            (_, Target::DomOnly) if is_aria => {
                Self::new(Instruction::Attribute, format!("aria-{}", aria_name.to_lowercase()), unwrap_lone(value))
            }
            (_, Target::Directives) if is_aria => Self::new(Instruction::AriaProperty, name, value),
            (_, Target::DomOnly) => {
                let is_mapped = runtime.has(Feature::MappedDomProperties);
                let name = if is_mapped { schema::property_name(name, runtime) } else { name };
                Self::new(Instruction::DomProperty, name, value).sanitized(sanitizer)
            }
            (_, Target::Directives) => Self::new(Instruction::Property, name, value).sanitized(sanitizer),
        }
    }

    /// The field of a form control, in the releases where `ɵɵcontrol` takes the place of the property instruction.
    pub fn control(name: &'t str, value: &'t Expr<'t>, runtime: Version) -> Self {
        let modifier = if runtime.has(Feature::FormFieldInput) { Argument::string(name) } else { Argument::Absent };
        Self { name: None, modifier, ..Self::new(Instruction::Control, name, value) }
    }

    pub fn two_way(name: &'t str, value: &'t Expr<'t>, sanitizer: Option<Instruction>) -> Self {
        Self::new(Instruction::TwoWayProperty, name, value).sanitized(sanitizer)
    }

    pub fn attribute(name: &'t str, value: &'t Expr<'t>, sanitizer: Option<Instruction>) -> Self {
        let (namespace, name) = split_namespace(name);
        Self { namespace, ..Self::new(Instruction::Attribute, name, unwrap_lone(value)).sanitized(sanitizer) }
    }

    pub fn class(name: &'t str, value: &'t Expr<'t>) -> Self {
        Self::new(Instruction::ClassProp, without_important(name), value)
    }

    pub fn style(name: &'t str, unit: Option<&'t str>, value: &'t Expr<'t>, runtime: Version) -> Self {
        let name = without_important(name);
        let name = if name.starts_with("--") { style_name(name, runtime) } else { hyphenate(name) };
        Self {
            modifier: unit.map(Argument::string).into(),
            ..Self::new(Instruction::StyleProp, name, unwrap_lone(value))
        }
    }

    pub fn legacy_animation(instruction: Instruction, trigger: &str, value: &'t Expr<'t>) -> Self {
        Self::new(instruction, format!("@{trigger}"), value)
    }

    pub fn sanitized(self, sanitizer: Option<Instruction>) -> Self {
        Self { modifier: sanitizer.map(Argument::Runtime).into(), ..self }
    }

    pub fn interpolation(&self) -> Option<&'t Interpolation<'t>> {
        match &self.value.kind {
            ExprKind::Interpolation(interpolation) => Some(interpolation),
            _ => None,
        }
    }

    /// Styling instructions come in this order, so that a single class or style overrides a map of them.
    pub fn styling_rank(&self) -> Option<usize> {
        use Instruction::{ClassMap, ClassProp, StyleMap, StyleProp};
        [StyleMap, ClassMap, StyleProp, ClassProp].iter().position(|&styling| styling == self.instruction)
    }

    /// Of several maps for one element only the last counts.
    pub fn is_overridden_by(&self, next: &Self) -> bool {
        self.name.is_none() && self.instruction == next.instruction
    }

    pub fn vars(&self) -> u32 {
        let own = if self.styling_rank().is_some() || self.instruction == Instruction::Control { 2 } else { 1 };
        own + self.interpolation().map_or(0, |interpolation| interpolation.expressions.len() as u32)
    }

    pub fn into_arguments(self) -> Vec<Argument<'t>> {
        let rest = [Argument::Value(self.value), self.modifier, self.namespace.map(Argument::string).into()];
        self.name.map(Argument::String).into_iter().chain(rest).collect()
    }
}

/// `{{a}}` with no text around it is just `a`, for an instruction that makes a string of its value anyway.
fn unwrap_lone<'t>(value: &'t Expr<'t>) -> &'t Expr<'t> {
    match &value.kind {
        ExprKind::Interpolation(interpolation) if interpolation.strings == ["", ""] => &interpolation.expressions[0],
        _ => value,
    }
}

pub fn without_important(name: &str) -> &str {
    name.split_once("!important").map_or(name, |(name, _)| name)
}

/// The name of a style, with its namespace if it is a custom property.
pub fn style_name(name: &str, runtime: Version) -> Cow<'_, str> {
    let is_namespaced = name.starts_with("--") && runtime.has(Feature::CssVariableNamespaces);
    if is_namespaced { namespaced_variable(name).into() } else { name.into() }
}

/// Whether the static attribute `name` is an animation, such as `animate.enter`.
pub fn is_animation(name: &str, runtime: Version) -> bool {
    name.starts_with("animate.") && runtime.has(Feature::AnimateBindings)
}

/// `ɵɵanimateEnter` or `ɵɵanimateLeave`, for `animate.enter` or `animate.leave`.
pub fn animation_instruction(name: &str) -> Instruction {
    if name == "animate.enter" { Instruction::AnimateEnter } else { Instruction::AnimateLeave }
}

/// The function that gives the classes for `[animate.enter]` or `[animate.leave]`.
pub fn animation_callback<'t>(owner: &str, name: &str, body: &'t Expr<'t>) -> Argument<'t> {
    let function_name = function_name(&[owner, name, "cb"]);
    Argument::Callback(Box::new(Callback { function_name, kind: CallbackKind::Animation, body }))
}

pub struct Listener<'t> {
    pub kind: OutputKind<'t>,
    pub name: &'t str,
    pub target: Option<&'t str>,
    pub handler: &'t Expr<'t>,
}

/// The instructions that differ with the place of a listener.
pub struct ListenerInstructions {
    pub event: Instruction,
    pub legacy_animation: Instruction,
}

impl<'t> Listener<'t> {
    /// The error is a message for the user.
    pub fn into_call(
        self,
        function_name: String,
        instructions: ListenerInstructions,
    ) -> Result<(Instruction, Vec<Argument<'t>>), String> {
        let Self { kind, name, target, handler: body } = self;
        let callback = |kind| Argument::Callback(Box::new(Callback { function_name, kind, body }));
        Ok(match kind {
            OutputKind::Event => {
                let target = target.map(global_target).transpose()?.map(Argument::Runtime);
                (instructions.event, vec![Argument::string(name), callback(CallbackKind::Listener), target.into()])
            }
            OutputKind::TwoWay => {
                (Instruction::TwoWayListener, vec![Argument::string(name), callback(CallbackKind::TwoWayListener)])
            }
            OutputKind::Animation if name.ends_with("enter") => {
                (Instruction::AnimateEnterListener, vec![callback(CallbackKind::Listener)])
            }
            OutputKind::Animation => (Instruction::AnimateLeaveListener, vec![callback(CallbackKind::Listener)]),
            OutputKind::LegacyAnimation { phase } => {
                let name = Argument::String(format!("@{name}.{phase}").into());
                (instructions.legacy_animation, vec![name, callback(CallbackKind::Listener)])
            }
        })
    }
}

fn global_target(name: &str) -> Result<Instruction, String> {
    match name {
        "window" => Ok(Instruction::ResolveWindow),
        "document" => Ok(Instruction::ResolveDocument),
        "body" => Ok(Instruction::ResolveBody),
        _ => Err(format!("A listener's target must be `window`, `document` or `body`, not `{name}`.")),
    }
}
