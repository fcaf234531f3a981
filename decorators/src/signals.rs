//! The functions that make signals: which members they turn into inputs, outputs and queries, where they may be
//! called, and the names that they get for debugging.

use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_program::*;
use ngc_runtime_shims::Feature;

use crate::core_decorator;
use crate::reader::{Fields, Reader};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Api {
    Input,
    Model,
    Output,
    OutputFromObservable,
    Query(QueryKind),
}

/// Each is named like its decorator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QueryKind {
    ViewChild,
    ViewChildren,
    ContentChild,
    ContentChildren,
}

/// A call such as `input.required()`.
pub(crate) struct SignalUse<'p> {
    pub api: Api,
    pub is_required: bool,
    pub arguments: &'p [Expr],
    pub span: Span,
}

impl QueryKind {
    pub fn of_decorator(name: &str) -> Option<Self> {
        Some(match name {
            "ViewChild" => Self::ViewChild,
            "ViewChildren" => Self::ViewChildren,
            "ContentChild" => Self::ContentChild,
            "ContentChildren" => Self::ContentChildren,
            _ => return None,
        })
    }
}

impl<'p> SignalUse<'p> {
    pub fn of(module: &'p Module, expr: &'p Expr) -> Option<Self> {
        let expr = expr.unwrapped();
        let call = expr.as_call()?;
        let required = call.callee.as_member().filter(|(_, name)| *name == "required");
        let api = match module.imported(required.map_or(&call.callee, |(function, _)| function))? {
            (CORE, "input") => Api::Input,
            (CORE, "model") => Api::Model,
            (CORE, "output") => Api::Output,
            (CORE, "viewChild") => Api::Query(QueryKind::ViewChild),
            (CORE, "viewChildren") => Api::Query(QueryKind::ViewChildren),
            (CORE, "contentChild") => Api::Query(QueryKind::ContentChild),
            (CORE, "contentChildren") => Api::Query(QueryKind::ContentChildren),
            ("@angular/core/rxjs-interop", "outputFromObservable") => Api::OutputFromObservable,
            _ => return None,
        };
        Some(Self { api, is_required: required.is_some(), arguments: &call.arguments, span: expr.span })
    }
}

impl<'p> Reader<'p> {
    /// The call that a member is initialized with, if it is to a wanted function.
    pub fn signal_member(self, member: &'p Member, is_wanted: fn(Api) -> bool) -> Result<Option<SignalUse<'p>>> {
        let found = member.value.as_ref().and_then(|value| SignalUse::of(self.module, value));
        let Some(signal) = found.filter(|signal| is_wanted(signal.api)) else { return Ok(None) };
        if signal.is_required && matches!(signal.api, Api::Output | Api::OutputFromObservable) {
            return self.fail(Ng::InitializerApiNoRequiredFunction, signal.span, "An output cannot be required.");
        }
        let (most_hidden, message) = match signal.api {
            Api::Query(_) => (Visibility::Private, "A query cannot have a name that starts with '#'."),
            _ => (Visibility::Protected, "An input or an output must be public or protected."),
        };
        if member.visibility > most_hidden {
            return self.fail(Ng::InitializerApiDisallowedMemberVisibility, signal.span, message);
        }
        Ok(Some(signal))
    }

    pub fn signal_options(self, options: Option<&'p Expr>) -> Result<Fields<'p>> {
        let Some(options) = options else { return Ok(Fields::default()) };
        let message = "These options must be an object literal, written in place.";
        Fields::of(options).map_or_else(|| self.fail(Ng::ValueHasWrongType, options.span, message), Ok)
    }

    /// The name that templates use for an input, a model or an output.
    pub fn alias(self, signal: &SignalUse<'p>, member: &'p Member) -> Result<&'p str> {
        let position = usize::from(!signal.is_required && signal.api != Api::Output);
        let alias = self.signal_options(signal.arguments.get(position))?.read("alias", |alias| {
            alias
                .as_str()
                .map_or_else(|| self.fail(Ng::ValueHasWrongType, alias.span, "An alias must be a string literal."), Ok)
        });
        Ok(alias?.unwrap_or(&member.name.name))
    }

    pub fn output_alias(self, signal: &SignalUse<'p>, member: &'p Member) -> Result<&'p str> {
        let alias = self.alias(signal, member)?;
        Ok(if signal.api == Api::Model { self.cx.strings.keep(format!("{alias}Change")) } else { alias })
    }
}

/// Finds calls outside the members of a directive, and reads of a required signal before it can have a value.
pub(crate) fn check_usage(cx: crate::Context, module: &Module, classes: &[Decl], errors: &mut Vec<Diagnostic>) {
    let ending_at = |end: u32| classes.iter().find(|decl| decl.get().span.end == end).and_then(|decl| decl.class());
    let is_directive = |class: &Class| {
        class.decorators.iter().any(|it| matches!(core_decorator(module, it), Some("Component" | "Directive")))
    };
    for SignalCall { call, holder } in &module.signal_calls {
        let is_allowed = match *holder {
            Holder::Wrapper => true,
            Holder::Property(_, class_end) => ending_at(class_end).is_some_and(is_directive),
            _ => false,
        };
        if !is_allowed && SignalUse::of(module, call).is_some() {
            let message = "This function can only initialize a property of a @Component or a @Directive.";
            errors.push(Diagnostic::error(Ng::UnsupportedInitializerApiUsage, module.at(call.span), message));
        }
    }
    if !cx.options().has(Feature::RequiredInitializerErrors) {
        return;
    }
    for (called, class_end) in &module.early_calls {
        let members = ending_at(*class_end).into_iter().flat_map(|class| &class.members);
        let mut values =
            members.filter(|member| member.name.name == called.name).filter_map(|member| member.value.as_ref());
        if values.any(|value| SignalUse::of(module, value).is_some_and(|signal| signal.is_required)) {
            let message =
                format!("'{}' is required, but has no value yet while the instance is being made.", called.name);
            let error = Diagnostic::error(Ng::ForbiddenRequiredInitializerInvocation, module.at(called.span), message);
            errors.push(error.with_help("Read it in 'ngOnInit', or inside 'computed' or 'effect'."));
        }
    }
}
