//! Finds the calls of methods that Angular has removed from a class that still exists.

use ngc_diagnostics::{Code, Diagnostic, Location};
use ngc_program::{Calls, Decl, Module, Program};
use ngc_view_engine::{MethodCall, Script};

/// TypeScript's "Property does not exist on type".
const NO_SUCH_PROPERTY: Code = Code::Ts(2339);
/// What all objects or all functions inherit, and so no typings declare.
const BUILT_IN_METHODS: [&str; 8] =
    ["apply", "bind", "call", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toString", "valueOf"];
/// A longer chain of base classes is taken for a cycle.
const MAX_BASE_CLASSES: usize = 100;

/// `stub` is the TypeScript that stands for `script`, and has the same imports.
pub(super) fn find_removed_methods(program: &Program, script: &Script, stub: &Module) -> Vec<Diagnostic> {
    let check_call = |call: &MethodCall| {
        let method = call.span.text(script.text);
        // Typings leave out internal members, which have these prefixes.
        if !call.specifier.starts_with("@angular/")
            || method.starts_with(['_', 'ɵ'])
            || BUILT_IN_METHODS.contains(&method)
        {
            return None;
        }
        let class = program.resolve_import(stub, stub.request_for(&call.specifier)?, &call.class)?.decl;
        if may_have_member(program, class, method) {
            return None;
        }
        let separator = if call.is_static { "." } else { ".prototype." };
        let message = format!("'{}' no longer has '{}{separator}{method}'.", call.specifier, call.class);
        Some(Diagnostic::error(NO_SUCH_PROPERTY, Location::new(script.file, call.span), message))
    };
    script.method_calls.iter().filter_map(check_call).collect()
}

/// False only if `decl` and all its base classes are known, and none of them declares `name`.
fn may_have_member<'p>(program: &'p Program, mut decl: Decl<'p>, name: &str) -> bool {
    for _ in 0..MAX_BASE_CLASSES {
        let Some(class) = decl.class() else { return true };
        // The members of a merged interface are not summarized.
        if class.members.iter().any(|member| member.name.name == name) || decl.merged().nth(1).is_some() {
            return true;
        }
        let Some(base) = &class.base else { return false };
        let base = program.evaluate(decl.module, base, Calls::Modules).ok();
        let Some(base) = base.as_ref().and_then(|value| value.as_class()) else { return true };
        decl = base.decl;
    }
    true
}
