//! Passes each signal the name of the variable or property that holds it, for Angular DevTools.

use ngc_diagnostics::Span;
use ngc_output::{Code, Quoted, put};
use ngc_program::*;
use ngc_runtime_shims::Feature;

use crate::signals::SignalUse;
use crate::{Analysis, Context};

pub(crate) fn create_edits(cx: Context, module: &Module, classes: &[Analysis]) -> Vec<(Span, Code)> {
    let mut edits = Vec::new();
    let mut previous_end = 0;
    for SignalCall { call: expr, holder } in &module.signal_calls {
        let (Holder::Variable(name) | Holder::Property(name, _) | Holder::Assignment(name)) = *holder else { continue };
        if let Holder::Property(_, class_end) = *holder
            && !cx.options().has(Feature::JitSignalDebugNames)
            && classes.iter().any(|class| class.is_jit && class.decl.get().span.end == class_end)
            && SignalUse::of(module, expr).is_some()
        {
            continue;
        }
        // ngc does not look inside a call that it has considered.
        if let Some(call) = expr.as_call()
            && expr.span.start >= previous_end
            && let Some((function, member)) = get_signal_function(cx, module, &call.callee)
        {
            previous_end = expr.span.end;
            let property = format!("debugName: {}", Quoted(cx.program.text(module.at(name))));
            edits.extend(create_edit(cx, module, expr.span, call, (function, member), &property));
        }
    }
    edits
}

/// The name of the function, and of its member such as `required`, if the installed release names its results.
fn get_signal_function<'e>(cx: Context, module: &Module, callee: &'e Expr) -> Option<(&'e str, Option<&'e str>)> {
    let (root, member) = callee.as_member().map_or((callee, None), |(root, member)| (root, Some(member)));
    let function = root.as_identifier()?;
    let (package, feature) = match function {
        "output" | "outputFromObservable" => return None,
        "afterRenderEffect" => (CORE, Feature::AfterRenderEffectDebugNames),
        "httpResource" => ("@angular/common", Feature::ResourceDebugNames),
        "linkedSignal" => (CORE, Feature::LinkedSignalDebugNames),
        "resource" => (CORE, Feature::ResourceDebugNames),
        _ => (CORE, Feature::SignalDebugNames),
    };
    let (specifier, export) = module.imported(root)?;
    let is_in_package = specifier.strip_prefix(package).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    (export == function && is_in_package && cx.options().has(feature)).then_some((function, member))
}

fn create_edit(
    cx: Context,
    module: &Module,
    call_span: Span,
    call: &Call,
    (function, member): (&str, Option<&str>),
    property: &str,
) -> Option<(Span, Code)> {
    let is_required = member == Some("required")
        && (matches!(function, "input" | "model") || !cx.options().has(Feature::RequiredQueryDebugNames));
    let starts_with_object = call.arguments.first().is_some_and(|first| first.as_object().is_some());
    let takes_only_options = is_required
        || (member.is_none() && (function == "resource" || (function == "linkedSignal" && starts_with_object)));
    match (call.arguments.get(usize::from(!takes_only_options)), call.arguments.last()) {
        (Some(options), _) => lacks_debug_name(options).then(|| extend_options(cx, module, options.span, property)),
        (None, Some(last)) => {
            let code = format!(", {}", format_dev_mode_spread(&format!("[{{ {property} }}]"), "[]"));
            Some((Span::at(last.span.end), code.into()))
        }
        (None, None) => {
            let value = if is_required { "" } else { "undefined, " };
            let code = format_dev_mode_spread(&format!("[{value}{{ {property} }}]"), "[]");
            Some((Span::at(call_span.end - 1), code.into()))
        }
    }
}

/// The edit that adds `property` to the object literal at `options`.
fn extend_options(cx: Context, module: &Module, options: Span, property: &str) -> (Span, Code) {
    // The edit starts before the brace, so that a quote of just the options stays without the name.
    let start = cx.program.sources()[module.file].text.floor_char_boundary(options.start as usize - 1) as u32;
    let mut code = Code::from(cx.program.text(module.at(Span::new(start, options.start))));
    if cx.options().has(Feature::ResourceDebugNames) {
        put!(code, "{{ {},", format_dev_mode_spread(&format!("{{ {property} }}"), "{}"));
        return (Span::new(start, options.start + 1), code);
    }
    let properties = cx.quote(module.at(Span::new(options.start + 1, options.end - 1)));
    put!(code, "...(ngDevMode ? [{{ {property},");
    code.append(&properties);
    code.push("}] : [{");
    code.append(&properties);
    code.push("}])");
    (Span::new(start, options.end), code)
}

fn format_dev_mode_spread(in_development: &str, in_production: &str) -> String {
    format!("...(ngDevMode ? {in_development} : /* istanbul ignore next */ {in_production})")
}

fn lacks_debug_name(options: &Expr) -> bool {
    let is_name = |property: &Property| matches!(&property.key, Key::Named(key) if key.name == "debugName");
    options.as_object().is_some_and(|properties| !properties.iter().any(is_name))
}
