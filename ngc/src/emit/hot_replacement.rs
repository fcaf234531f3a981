//! Hot module replacement: a component's new definition runs in a module of its own, and is handed all that it needs
//! from the component's file.

use ngc_decorators::{Analysis, Context};
use ngc_definitions::{HotReplacement, Imports};
use ngc_lowering::ClassChanges;
use ngc_output::Key;
use ngc_program::{Decl, DeclarationKind, EnumEvaluator, names_read};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// What `encodeURIComponent` escapes.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');

/// None unless the class is a component and replacement is on. `added` and `hoisted` are the code that the class has got.
pub(super) fn describe<'p>(
    cx: Context<'p>,
    imports: &Imports,
    class: &Analysis<'p>,
    added: &ClassChanges,
    hoisted: &str,
) -> Option<HotReplacement<'p>> {
    let component = class.directive().filter(|directive| directive.is_component && cx.options().enable_hmr)?;
    let (module, path) = (class.decl.module, cx.program.path(class.decl.module));
    let member =
        |name| added.members.iter().find(|member| member.name == name).map_or("0", |member| member.value.text());
    let code = format!("({}); ({}); {}\n{hoisted}", member("ɵcmp"), member("ɵfac"), added.after.text());

    let aliases = imports.aliases();
    let (mut namespaces, mut locals) = (Vec::new(), Vec::new());
    for name in names_read(&code).filter(|name| name != class.decl.name()) {
        if aliases.iter().any(|(_, alias)| *alias == name) {
            namespaces.push(name.into());
        } else if module.lookup(&name, 0).is_some_and(has_runtime_name) {
            let constants =
                cx.program.resolve(module, &name, 0).map(|found| found.decl).filter(|it| it.is_const_enum());
            locals.push((name.to_string(), constants.map_or_else(|| name.into(), |it| enum_object(cx, it))));
        }
    }
    let file = cx.program.project_path(path).unwrap_or_else(|| path.to_string_lossy().into_owned());
    let id = utf8_percent_encode(&format!("{file}@{}", class.decl.name()), RESERVED).to_string();
    Some(HotReplacement { class: component.meta.class, id, namespaces, locals })
}

fn has_runtime_name(decl: Decl) -> bool {
    match &decl.get().kind {
        DeclarationKind::Import(binding) => !binding.is_type_only,
        DeclarationKind::Alias(_) => true,
        _ => decl.is_value(),
    }
}

/// A const enum has no object at run time, so the new definition gets one.
fn enum_object<'p>(cx: Context<'p>, decl: Decl<'p>) -> String {
    let members = EnumEvaluator::new(cx.program).evaluate_members(decl);
    let members = members.into_iter().map(|(name, value)| format!("{}: {value}", Key(name)));
    format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
}
