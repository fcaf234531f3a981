//! The bindings of a directive on its own element.

use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_output::{Code, ConstantPool, Quoted, put};
use ngc_runtime_shims::{Instruction, SecuritySchema, Version};
use ngc_template::{HostListener, HostProperty, InputKind, OutputKind, TemplateText};

use crate::attributes::Attributes;
use crate::bindings::{self, Binding, Listener, ListenerInstructions};
use crate::security::get_host_sanitizer;
use crate::view::{Argument, Statement, StatementKind, View, ViewId, Views, function_name};
use crate::write::Writer;
use crate::{OptionalChaining, Target, unsupported};

#[derive(Clone, Copy, Default)]
pub struct HostOptions<'a> {
    /// Of the directive's class.
    pub name: &'a str,
    pub selector: Option<&'a str>,
    /// These and the listeners must have parsed without errors.
    pub properties: &'a [&'a HostProperty<'a>],
    pub listeners: &'a [&'a HostListener<'a>],
    /// `class` and `style` too.
    pub attributes: &'a [(&'a str, HostAttribute<'a>)],
    pub optional_chaining: OptionalChaining,
}

#[derive(Clone, Copy, Debug)]
pub enum HostAttribute<'a> {
    Text(&'a str),
    /// A value that is not known until the program runs.
    Expression(&'a Code),
}

/// `hostAttrs`, `hostVars` and `hostBindings`.
#[derive(Debug, Default)]
pub struct CompiledHost {
    pub attrs: Option<Code>,
    pub vars: u32,
    pub function: Option<Code>,
}

pub fn compile_host_bindings(host: &HostOptions, pool: &mut ConstantPool) -> Result<CompiledHost, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let mut view = View { function_name: function_name(&[host.name, "HostBindings"]), ..View::default() };
    plan_listeners(host, &mut view, &mut errors);
    plan_properties(host, &mut view, pool.security_schema());
    let mut compiled =
        CompiledHost { attrs: plan_attributes(host, &mut view, pool.runtime, &mut errors), ..CompiledHost::default() };
    if !view.create.is_empty() || !view.update.is_empty() {
        let views = Views { views: vec![view], ..Views::default() };
        let mut writer = Writer::new(&views, &[], host.optional_chaining, pool, &mut errors);
        compiled.function = Some(writer.view_function(ViewId::ROOT));
        compiled.vars = writer.vars(ViewId::ROOT);
    }
    if errors.is_empty() { Ok(compiled) } else { Err(errors) }
}

fn add<'t>(
    statements: &mut Vec<Statement<'t>>,
    text: Option<&'t TemplateText<'t>>,
    instruction: Instruction,
    arguments: Vec<Argument<'t>>,
) {
    let kind = StatementKind::Call(instruction, arguments);
    statements.push(Statement { kind, text, span: Span::at(0), binding: statements.len() as u32 });
}

fn plan_listeners<'t>(host: &HostOptions<'t>, view: &mut View<'t>, errors: &mut Vec<Diagnostic>) {
    let mut listeners: Vec<_> = host.listeners.to_vec();
    listeners.sort_by_key(|listener| !matches!(listener.kind, OutputKind::LegacyAnimation { .. }));
    for &HostListener { kind, name, target, ref handler, ref text, .. } in listeners {
        let instructions =
            ListenerInstructions { event: Instruction::Listener, legacy_animation: Instruction::SyntheticHostListener };
        let function_name = function_name(&[host.name, name, "HostBindingHandler"]);
        match (Listener { kind, name, target, handler }).into_call(function_name, instructions) {
            Ok((instruction, arguments)) => add(&mut view.create, Some(text), instruction, arguments),
            Err(message) => errors.push(unsupported(text, handler.span, message)),
        }
    }
}

fn plan_properties<'t>(host: &HostOptions<'t>, view: &mut View<'t>, schema: SecuritySchema) {
    let runtime = schema.version;
    let mut planned = Vec::new();
    for &HostProperty { kind, name, ref value, ref text, .. } in host.properties.iter().copied() {
        let binding = match kind {
            _ if value.is_empty() => continue,
            InputKind::Property | InputKind::TwoWay => Binding::property(
                name,
                value,
                get_host_sanitizer(schema, host.selector, name),
                Target::DomOnly,
                runtime,
            ),
            InputKind::Attribute => Binding::attribute(name, value, get_host_sanitizer(schema, host.selector, name)),
            InputKind::Class => Binding::class(name, value),
            InputKind::Style => {
                let name = bindings::without_important(name);
                let (name, unit) = name.rsplit_once('.').map_or((name, None), |(name, unit)| (name, Some(unit)));
                Binding::style(name, unit, value, runtime)
            }
            InputKind::LegacyAnimation => Binding::legacy_animation(Instruction::SyntheticHostProperty, name, value),
            InputKind::Animation => {
                let callback = bindings::animation_callback(&view.function_name, name, value);
                add(&mut view.create, Some(text), bindings::animation_instruction(name), vec![callback]);
                continue;
            }
        };
        planned.push((binding, text));
    }
    planned.sort_by_key(|(binding, _)| (binding.styling_rank(), binding.instruction == Instruction::Attribute));
    let mut planned = planned.into_iter().peekable();
    while let Some((binding, text)) = planned.next() {
        if !planned.peek().is_some_and(|(next, _)| binding.is_overridden_by(next)) {
            view.binding_vars += binding.vars();
            add(&mut view.update, Some(text), binding.instruction, binding.into_arguments());
        }
    }
}

fn plan_attributes<'t>(
    host: &HostOptions<'t>,
    view: &mut View<'t>,
    runtime: Version,
    errors: &mut Vec<Diagnostic>,
) -> Option<Code> {
    let mut attributes = Attributes::default();
    for &(name, value) in host.attributes {
        match (name, value) {
            ("class" | "style", HostAttribute::Text("")) => {}
            ("class", HostAttribute::Text(classes)) => attributes.classes = Some(classes),
            ("style", HostAttribute::Text(styles)) => attributes.styles = Some(styles),
            _ if bindings::is_animation(name, runtime) => {
                let classes = match value {
                    HostAttribute::Text(text) => Argument::string(text),
                    HostAttribute::Expression(code) => Argument::Copied(code),
                };
                add(&mut view.create, None, bindings::animation_instruction(name), vec![classes]);
            }
            (_, HostAttribute::Expression(code)) => attributes.plain(name).code.append(code),
            (_, HostAttribute::Text(text)) => {
                put!(attributes.plain(name).code, "{}", Quoted(text));
                if name == "ngProjectAs"
                    && let Err(error) = attributes.project_as(text)
                {
                    let message = format!("In `ngProjectAs` on the host of `{}`: {error}", host.name);
                    errors.push(Diagnostic::error(Ng::HostBindingParseError, None, message));
                }
            }
        }
    }
    attributes.finish().map(|constant| constant.code)
}
