//! The errors that take more than one class to find.

mod host_directives;
mod injection;

use ngc_decorators::{Analysis, ClassList, Component, NgModule, Role};
use ngc_diagnostics::{Diagnostic, Ng};
use ngc_program::Decl;

use crate::{Item, Modules, Registry};

pub(crate) fn check<'p>(
    registry: &Registry<'p>,
    modules: &Modules<'p>,
    class: &Analysis<'p>,
    errors: &mut Vec<Diagnostic>,
) {
    injection::check(registry, class, errors);
    match &class.role {
        None => {}
        Some(Role::NgModule(module)) => check_module(registry, modules, module, errors),
        Some(role) => errors.extend(declared_twice_error(modules, class.decl, role)),
    }
    if let Some(directive) = class.directive().filter(|directive| !directive.is_poisoned) {
        directive.hosted.iter().for_each(|hosted| host_directives::check(registry, hosted, errors));
        directive.component.iter().for_each(|component| check_imports(registry, modules, component, errors));
    }
}

fn declared_twice_error<'p>(modules: &Modules<'p>, class: Decl<'p>, role: &Role) -> Option<Diagnostic> {
    let declarers @ [_, _, ..] = modules.declarers(class) else { return None };
    let message = format!("The {} '{}' can be declared by only one NgModule.", role.noun(), class.name());
    let error = Diagnostic::error(Ng::NgmoduleDeclarationNotUnique, class.name_location(), message);
    Some(
        declarers
            .iter()
            .fold(error, |error, (module, at)| error.with_related(*at, format!("'{}' declares it.", module.name()))),
    )
}

fn check_module<'p>(
    registry: &Registry<'p>,
    modules: &Modules<'p>,
    module: &NgModule<'p>,
    errors: &mut Vec<Diagnostic>,
) {
    for class in
        module.bootstrap.classes.iter().filter(|it| registry.directive(it.decl).is_some_and(|it| it.meta.is_standalone))
    {
        let message = format!("'{}' is standalone, so an NgModule cannot bootstrap it.", class.name());
        let error = Diagnostic::error(Ng::NgmoduleBootstrapIsStandalone, module.bootstrap.blame(class), message);
        errors.push(error.with_help("Start it with 'bootstrapApplication'."));
    }
    let mut declared = module.declarations.classes.iter().filter_map(|class| registry.directive(class.decl));
    if modules.get(module.decl).is_some_and(|scope| !scope.visible.is_poisoned)
        && let Some(directive) = declared.find(|directive| directive.meta.selector.is_none())
    {
        let message =
            format!("'{}' needs a selector, since '{}' declares it.", directive.decl.name(), module.decl.name());
        errors.push(Diagnostic::error(Ng::DirectiveMissingSelector, directive.decl.location(), message));
    }
}

fn check_imports<'p>(
    registry: &Registry<'p>,
    modules: &Modules<'p>,
    component: &Component<'p>,
    errors: &mut Vec<Diagnostic>,
) {
    let imports = &component.imports;
    for class in &imports.classes {
        match registry.item(class) {
            Some(item) if item.role.is_standalone() || matches!(item.role, Role::NgModule(_)) => {}
            Some(item) => errors.push(modules.not_standalone_error(&item, imports)),
            None => {
                let message = format!("'{}' is not a component, a directive, a pipe or an NgModule.", class.name());
                errors.push(Diagnostic::error(Ng::ComponentUnknownImport, imports.blame(class), message));
            }
        }
    }
    let Some(deferred) = component.deferred_imports.as_ref().map(|explicit| &explicit.all) else { return };
    for class in &deferred.classes {
        match registry.item(class).filter(|item| !matches!(item.role, Role::NgModule(_))) {
            Some(item) if item.role.is_standalone() => {}
            Some(item) => errors.push(modules.not_standalone_error(&item, deferred)),
            None => {
                let message = format!("'{}' is not a standalone component, directive or pipe.", class.name());
                errors.push(Diagnostic::error(Ng::ComponentUnknownDeferredImport, deferred.blame(class), message));
            }
        }
    }
    let mut eager = Vec::new();
    for class in &imports.classes {
        modules.exported(class.decl, |exported| eager.push(exported.decl()));
        eager.push(class.decl);
    }
    if let Some(both) = deferred.classes.iter().find(|class| eager.contains(&class.decl)) {
        let message = format!("'{}' is in both 'imports' and 'deferredImports'.", both.name());
        errors.push(Diagnostic::error(Ng::DeferredDependencyImportedEagerly, deferred.blame(both), message));
    }
}

impl<'p> Modules<'p> {
    pub(crate) fn not_standalone_error(&self, item: &Item<'p>, list: &ClassList<'p>) -> Diagnostic {
        let message = format!(
            "The {} '{}' is not standalone, so it cannot be imported by itself.",
            item.role.noun(),
            item.decl().name()
        );
        let error = Diagnostic::error(Ng::ComponentImportNotStandalone, list.blame(&item.reference), message);
        match self.declarers(item.decl()) {
            [(module, at)] => error
                .with_related(*at, "It is declared here.")
                .with_help(format!("Import '{}', and have that export it.", module.name())),
            _ => error.with_help("Import the NgModule that exports it."),
        }
    }
}
