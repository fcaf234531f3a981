//! A class's decorators as data, from which `TestBed` compiles the class again.

use ngc_definitions::{ClassMetadata, Imports, TemplateSource};
use ngc_output::{Code, Key, Quoted, put};
use ngc_program::*;
use ngc_runtime_shims::Feature;

use crate::reader::{Fields, Reader};
use crate::signals::Api;
use crate::{Analysis, Component, Context};

/// When the data is evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evaluated {
    /// Right after the class, when a class that is declared later does not exist yet.
    AfterClass,
    ByJitCompiler,
}

impl<'p> Analysis<'p> {
    pub fn class_metadata(&self, cx: Context<'p>, imports: &mut Imports) -> ClassMetadata<'p> {
        let reader = Reader::new(cx, self.decl);
        let directive = self.directive();
        let mut decorators = Code::from("[");
        decorators.list(reader.core_decorators(&reader.class.decorators), |code, (name, decorator)| {
            let component = directive.and_then(|it| it.component.as_deref()).filter(|_| name == "Component");
            match component.and_then(|component| reader.with_resources(decorator, component)) {
                Some(argument) => entry(code, &reader.quote(decorator.callee()), &[argument]),
                None => reader.reflect(code, decorator),
            }
        });
        decorators.push("]");
        let constructor = reader.class.constructor.as_ref().map(|parameters| {
            let mut code = Code::from("() => [");
            code.list(parameters, |code, parameter| {
                code.push("{ type: ");
                match reader.token(parameter) {
                    Ok(token) => imports.write(code, &token),
                    Err(_) => code.push("undefined"),
                }
                if !parameter.decorators.is_empty() {
                    code.push(", decorators: ");
                    reader.reflect_all(code, &parameter.decorators);
                }
                code.push(" }");
            });
            code.push("]");
            code
        });
        let reflects_signals = directive.is_some() && cx.options().has(Feature::SignalMembersInClassMetadata);
        let members = reader.reflected_members().filter_map(|member| match &member.decorators[..] {
            [] if reflects_signals => {
                Some((member, reader.reflect_signal(member, imports.core(), Evaluated::AfterClass)?))
            }
            [] => None,
            decorators => {
                let mut code = Code::new();
                reader.reflect_all(&mut code, decorators);
                Some((member, code))
            }
        });
        ClassMetadata {
            class: reader.class_name(),
            decorators,
            constructor,
            properties: by_member(members),
            deferred: None,
        }
    }
}

impl<'p> Reader<'p> {
    pub fn reflected_members(self) -> impl Iterator<Item = &'p Member> {
        self.class.instance_members().filter(|member| member.visibility != Visibility::Hidden)
    }

    /// Those of the decorators that are Angular's, as an array.
    pub fn reflect_all(self, code: &mut Code, decorators: &'p [Decorator]) {
        code.push("[");
        code.list(self.core_decorators(decorators), |code, (_, decorator)| self.reflect(code, decorator));
        code.push("]");
    }

    fn reflect(self, code: &mut Code, decorator: &Decorator) {
        let arguments: Vec<_> = decorator.arguments().iter().map(|argument| self.quote(argument)).collect();
        entry(code, &self.quote(decorator.callee()), &arguments);
    }

    /// The decorators that say the same as a member's call to a signal function, as an array.
    pub fn reflect_signal(self, member: &'p Member, core: &str, evaluated: Evaluated) -> Option<Code> {
        let signal = self.signal_member(member, |_| true).ok()??;
        let mut entries = Vec::new();
        if matches!(signal.api, Api::Input | Api::Model) {
            let alias = Quoted(self.alias(&signal, member).ok()?);
            let has_transform = evaluated == Evaluated::ByJitCompiler
                && signal.api == Api::Input
                && !self.options.has(Feature::JitSignalDebugNames);
            let transform = if has_transform { ", transform: undefined" } else { "" };
            let options = format!("{{ isSignal: true, alias: {alias}, required: {}{transform} }}", signal.is_required);
            entries.push(("Input".to_owned(), vec![options.into()]));
        }
        if matches!(signal.api, Api::Output | Api::OutputFromObservable | Api::Model) {
            entries
                .push(("Output".to_owned(), vec![Quoted(self.output_alias(&signal, member).ok()?).to_string().into()]));
        }
        if let Api::Query(kind) = signal.api {
            let first = signal.arguments.first()?;
            let is_delayed =
                evaluated == Evaluated::AfterClass && first.as_str().is_none() && first.as_call().is_none();
            let mut predicate =
                Code::from(if is_delayed { format!("{core}.forwardRef(() => ") } else { String::new() });
            predicate.append(&self.quote(first));
            predicate.push(if is_delayed { ")" } else { "" });
            let mut options = Code::from("{ ");
            if let Some(given) = signal.arguments.get(1) {
                options.push("...");
                options.append(&self.quote(given));
                options.push(", ");
            }
            options.push("isSignal: true }");
            entries.push((format!("{kind:?}"), vec![predicate, options]));
        }
        let mut code = Code::from("[");
        code.list(entries, |code, (name, arguments)| entry(code, &format!("{core}.{name}").into(), &arguments));
        code.push("]");
        Some(code)
    }

    /// The argument of `@Component` with its template and styles in place, if it has any resource.
    fn with_resources(self, decorator: &'p Decorator, component: &Component) -> Option<Code> {
        let fields = Fields::of(decorator.arguments().first()?.unwrapped())?;
        let is_resource = |name: &str| matches!(name, "templateUrl" | "styleUrl" | "styleUrls" | "styles");
        fields.0.keys().find(|name| is_resource(name))?;
        let kept = fields.0.iter().filter(|(name, _)| !is_resource(name));
        let mut values: ngc_definitions::Named<_> = kept.map(|(&name, value)| (name, self.quote(value))).collect();
        if matches!(component.meta.template_source, TemplateSource::File) {
            values.insert("template", Quoted(component.meta.template.text.as_str()).to_string().into());
        }
        let mut styles = component.meta.styles.texts().into_iter().filter(|style| !style.trim().is_empty()).peekable();
        if styles.peek().is_some() && fields.0.keys().any(|name| name.starts_with("style") && is_resource(name)) {
            let mut list = Code::from("[");
            list.list(styles, |code, style| put!(code, "{}", Quoted(style)));
            list.push("]");
            values.insert("styles", list);
        }
        Some(object(values))
    }
}

fn entry(code: &mut Code, decorator: &Code, arguments: &[Code]) {
    code.push("{ type: ");
    code.append(decorator);
    if !arguments.is_empty() {
        code.push(", args: [");
        code.list(arguments, Code::append);
        code.push("]");
    }
    code.push(" }");
}

pub(crate) fn by_member<'p>(entries: impl Iterator<Item = (&'p Member, Code)>) -> Option<Code> {
    let mut entries = entries.map(|(member, value)| (member.name.name.as_str(), value)).peekable();
    entries.peek().is_some().then(|| object(entries))
}

fn object<'k>(entries: impl IntoIterator<Item = (&'k str, Code)>) -> Code {
    let mut code = Code::from("{ ");
    code.list(entries, |code, (key, value)| {
        put!(code, "{}: ", Key(key));
        code.append(&value);
    });
    code.push(" }");
    code
}
