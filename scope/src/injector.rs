//! What a module's injector imports: its imports and exports, less those that cannot have providers.

use ngc_decorators::{NgModule, Role, expression};
use ngc_definitions::{Expression, Injector};
use ngc_program::{Decl, Reference, Result};
use rustc_hash::FxHashSet;

use crate::{Modules, Registry};

pub(crate) fn injector<'p>(
    registry: &Registry<'p>,
    modules: &Modules<'p>,
    module: &NgModule<'p>,
) -> Result<Injector<'p>> {
    let cx = registry.cx;
    let name = |class: &Reference<'p>, origin| {
        cx.program.name_in(class, module.decl.module, origin).map(|it| expression(cx.program, it))
    };
    let mut imports = Vec::new();
    for group in &module.import_groups {
        let kept: Vec<_> = group.classes.iter().filter(|class| is_needed(registry, class.decl)).collect();
        if kept.len() == group.classes.len() {
            imports.push(Expression::Code(cx.quote(group.location)));
        } else {
            imports.extend(kept.into_iter().map(|class| name(class, group.location)).collect::<Result<Vec<_>>>()?);
        }
    }
    if !cx.is_local() && modules.get(module.decl).is_some_and(|scope| !scope.visible.is_poisoned) {
        for class in
            module.exports.classes.iter().filter(|class| matches!(registry.role(class.decl), Some(Role::NgModule(_))))
        {
            imports.push(name(class, module.decl.location())?);
        }
    }
    Ok(Injector { class: module.meta.class, providers: module.providers.clone(), imports })
}

fn is_needed<'p>(registry: &Registry<'p>, class: Decl<'p>) -> bool {
    matches!(registry.role(class), None | Some(Role::NgModule(_))) || leads_to_providers(registry, class)
}

/// Typings do not say whether there are providers, so a library's module or standalone component may have some.
fn leads_to_providers<'p>(registry: &Registry<'p>, start: Decl<'p>) -> bool {
    let (mut pending, mut seen) = (vec![start], FxHashSet::default());
    while let Some(class) = pending.pop() {
        let role = registry.role(class).filter(|_| seen.insert(class));
        let imports = match &role {
            Some(Role::NgModule(module)) if module.may_have_providers => return true,
            Some(Role::NgModule(module)) => &module.imports,
            Some(Role::Directive(it)) if it.is_component && it.meta.is_standalone => match &it.component {
                Some(component) => &component.imports,
                None => return true,
            },
            _ => continue,
        };
        pending.extend(imports.classes.iter().map(|class| class.decl));
    }
    false
}
