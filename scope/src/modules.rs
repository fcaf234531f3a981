//! What each NgModule sees, and what it passes on.

use std::sync::Arc;

use indexmap::IndexMap;
use ngc_decorators::{Analysis, ClassList, FileAnalysis, NgModule, Role};
use ngc_diagnostics::{Diagnostic, Location, Ng};
use ngc_program::{Decl, Reference};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Item, Registry, Scope};

/// Each class stays where it was first added, with the reference that was added last.
type Items<'p> = IndexMap<Decl<'p>, Item<'p>, FxBuildHasher>;

#[derive(Default)]
pub struct Modules<'p> {
    /// None while it is being worked out.
    own: FxHashMap<Decl<'p>, Option<ModuleScope<'p>>>,
    /// As in ngc, each is imported from the package through which it was first reached.
    of_libraries: FxHashMap<Decl<'p>, Exports<'p>>,
    /// For each class, the modules that declare it and where.
    declarers: FxHashMap<Decl<'p>, Vec<(Decl<'p>, Location)>>,
}

pub struct ModuleScope<'p> {
    /// What the templates of its components can use.
    pub visible: Arc<Scope<'p>>,
    exports: Exports<'p>,
}

#[derive(Default)]
pub(crate) struct Exports<'p> {
    pub items: Vec<Item<'p>>,
    pub is_poisoned: bool,
}

#[derive(Clone, Copy)]
enum Field {
    Imports,
    Exports,
}

/// Works out one module of the project.
struct Builder<'b, 'p> {
    modules: &'b mut Modules<'p>,
    registry: &'b Registry<'p>,
    errors: &'b mut Vec<Diagnostic>,
    module: &'b NgModule<'p>,
    is_poisoned: bool,
}

impl<'p> Modules<'p> {
    pub(crate) fn new(registry: &Registry<'p>, files: &'p [FileAnalysis<'p>], errors: &mut Vec<Diagnostic>) -> Self {
        let classes = files.iter().flat_map(|file| &file.classes);
        // The rest must go in order, so have the libraries read by then.
        files
            .par_iter()
            .flat_map_iter(|file| &file.classes)
            .flat_map_iter(imports_of)
            .for_each(|class| _ = registry.role(class.decl));

        let mut modules = Self::default();
        for class in classes.clone() {
            let Some(Role::NgModule(module)) = &class.role else { continue };
            for class in &module.declarations.classes {
                let declarers = modules.declarers.entry(class.decl).or_default();
                if declarers.iter().all(|(other, _)| *other != module.decl) {
                    declarers.push((module.decl, module.declarations.blame(class)));
                }
            }
        }
        for class in classes {
            let declarer =
                modules.declarers(class.decl).first().filter(|_| class.directive().is_some_and(|it| it.is_component));
            let own = Reference::new(declarer.map_or(class.decl, |&(module, _)| module), None);
            for item in std::iter::once(&own).chain(imports_of(class)).filter_map(|it| registry.item(it)) {
                modules.prepare(registry, &item, errors);
            }
        }
        modules
    }

    /// None for a library's module.
    pub fn get(&self, module: Decl<'p>) -> Option<&ModuleScope<'p>> {
        self.own.get(&module)?.as_ref()
    }

    /// The modules that declare a class, and where. More than one is an error.
    pub fn declarers(&self, class: Decl<'p>) -> &[(Decl<'p>, Location)] {
        self.declarers.get(&class).map_or(&[], Vec::as_slice)
    }

    /// Calls `add` with each directive and pipe that a module exports, even one that the project does not import.
    pub fn for_each_export(&self, registry: &Registry<'p>, module: &Item<'p>, add: impl FnMut(Item<'p>)) {
        let mut apart = Self::default();
        let is_own = self.own.contains_key(&module.decl());
        if !is_own {
            apart.prepare(registry, module, &mut Vec::new());
        }
        (if is_own { self } else { &apart }).exported(module.decl(), add);
    }

    /// Calls `add` with each directive and pipe that a module exports, and says whether the module has errors.
    pub(crate) fn exported(&self, module: Decl<'p>, mut add: impl FnMut(Item<'p>)) -> bool {
        let Some(exports) = self.get(module).map(|own| &own.exports).or_else(|| self.of_libraries.get(&module)) else {
            return true;
        };
        exports.items.iter().for_each(|item| add(Item { through: Some(module), ..item.clone() }));
        exports.is_poisoned
    }

    /// Works out the item if it is a module, unless that has begun already.
    fn prepare(&mut self, registry: &Registry<'p>, item: &Item<'p>, errors: &mut Vec<Diagnostic>) {
        let Role::NgModule(module) = &item.role else { return };
        if registry.analysis(module.decl).is_some() {
            return self.build(registry, module, errors);
        }
        if self.of_libraries.contains_key(&module.decl) {
            return;
        }
        self.of_libraries.insert(module.decl, Exports::default());
        let mut items = Items::default();
        let mut add = |item: Item<'p>| _ = items.entry(item.decl()).or_insert(item);
        for exported in module.exports.classes.iter().filter_map(|class| registry.item(class)) {
            let exported = exported.within(item.reference.owner);
            self.prepare(registry, &exported, errors);
            match exported.role {
                Role::NgModule(_) => _ = self.exported(exported.decl(), &mut add),
                _ => add(exported),
            }
        }
        let is_poisoned = !module.exports.unresolved.is_empty();
        self.of_libraries.insert(module.decl, Exports { items: items.into_values().collect(), is_poisoned });
    }

    fn build(&mut self, registry: &Registry<'p>, module: &NgModule<'p>, errors: &mut Vec<Diagnostic>) {
        if self.own.contains_key(&module.decl) {
            return;
        }
        self.own.insert(module.decl, None);
        // As in ngc, a duplicate declaration invalidates only the first two modules that have it.
        let is_poisoned = module.declarations.classes.iter().any(|class| match self.declarers(class.decl) {
            [(first, _), (second, _), ..] => *first == module.decl || *second == module.decl,
            _ => false,
        });
        let scope = Builder { modules: self, registry, errors, module, is_poisoned }.build();
        self.own.insert(module.decl, Some(scope));
    }
}

impl<'p> ModuleScope<'p> {
    pub fn exports(&self) -> &[Item<'p>] {
        &self.exports.items
    }
}

impl<'p> Builder<'_, 'p> {
    fn build(mut self) -> ModuleScope<'p> {
        let (mut visible, mut exported) = (Items::default(), Items::default());
        let module = self.module;
        module.imports.classes.iter().for_each(|class| self.import(class, &mut visible));
        module.declarations.classes.iter().for_each(|class| self.declare(class, &mut visible));
        module.exports.classes.iter().for_each(|class| self.export(class, &visible, &mut exported));
        let is_poisoned = self.is_poisoned;
        let mut scope = Scope::new(directives_first(visible), 0, module.schemas);
        (scope.module, scope.is_poisoned) = (Some(module.decl), is_poisoned);
        ModuleScope { visible: Arc::new(scope), exports: Exports { items: directives_first(exported), is_poisoned } }
    }

    fn import(&mut self, class: &Reference<'p>, visible: &mut Items<'p>) {
        let Some(mut item) = self.registry.item(class) else { return self.report_unknown(class, Field::Imports) };
        match &item.role {
            Role::NgModule(_) => self.add_exports(&item, Field::Imports, visible),
            role if role.is_standalone() => {
                // ngc imports a class of the project from its own file, whatever the module calls it.
                if !class.decl.module.is_typings() {
                    item.reference = Reference::new(class.decl, None);
                }
                visible.insert(class.decl, item);
            }
            _ => self.report(self.modules.not_standalone_error(&item, &self.module.imports)),
        }
    }

    fn declare(&mut self, class: &Reference<'p>, visible: &mut Items<'p>) {
        let (name, location) = (class.name(), self.module.declarations.blame(class));
        match self.registry.item(class).filter(|item| !matches!(item.role, Role::NgModule(_))) {
            None => {
                let message = format!("'{name}' is not a component, a directive or a pipe, so it cannot be declared.");
                let error = Diagnostic::error(Ng::NgmoduleInvalidDeclaration, location, message);
                self.report(error.with_related(class.decl.name_location(), "The class is here."));
            }
            Some(item) if item.role.is_standalone() => {
                let message = format!("The {} '{name}' is standalone, so it cannot be declared.", item.role.noun());
                let error = Diagnostic::error(Ng::NgmoduleDeclarationIsStandalone, location, message);
                self.report(error.with_help("Move it to 'imports', or give it 'standalone: false'."));
            }
            Some(item) => {
                self.is_poisoned |= item.role.as_directive().is_some_and(|directive| directive.is_poisoned);
                visible.insert(class.decl, item);
            }
        }
    }

    fn export(&mut self, class: &Reference<'p>, visible: &Items<'p>, exported: &mut Items<'p>) {
        match (self.registry.item(class), visible.get(&class.decl)) {
            (None, _) => self.report_unknown(class, Field::Exports),
            (Some(item @ Item { role: Role::NgModule(_), .. }), _) => self.add_exports(&item, Field::Exports, exported),
            (Some(_), Some(seen)) => _ = exported.insert(class.decl, seen.clone()),
            (Some(item), None) => {
                let message =
                    format!("This module cannot export '{}', which it neither declares nor imports.", class.name());
                let help = if item.role.is_standalone() {
                    "Add it to 'imports'."
                } else {
                    "Import the module that exports it."
                };
                let location = self.module.exports.blame(class);
                self.report(Diagnostic::error(Ng::NgmoduleInvalidReexport, location, message).with_help(help));
            }
        }
    }

    fn add_exports(&mut self, other: &Item<'p>, field: Field, items: &mut Items<'p>) {
        let (code, list, name) = self.field(field);
        let (class, location) = (other.decl(), list.blame(&other.reference));
        self.modules.prepare(self.registry, other, self.errors);
        if matches!(self.modules.own.get(&class), Some(None)) {
            let message = format!("'{}' is among its own {name}, through other modules or directly.", class.name());
            let error = Diagnostic::error(code, class.name_location(), message);
            return self.report(error.with_related(location, "The cycle closes here."));
        }
        if self.modules.exported(class, |item| _ = items.insert(item.decl(), item)) {
            self.report(Diagnostic::error(
                code,
                location,
                format!("'{}' has errors, so what it exports is not known.", class.name()),
            ));
        }
    }

    fn report_unknown(&mut self, class: &Reference<'p>, field: Field) {
        let (code, list, name) = self.field(field);
        let message = format!(
            "'{}' is not an NgModule, a component, a directive or a pipe, so it cannot be in '{name}'.",
            class.name()
        );
        let help = if class.decl.module.is_typings() {
            "If its package was built for View Engine, update the package or run 'ngc convert' on it."
        } else {
            "Give the class its Angular decorator."
        };
        let error = Diagnostic::error(code, list.blame(class), message);
        self.report(error.with_related(class.decl.name_location(), "The class is here.").with_help(help));
    }

    fn field(&self, field: Field) -> (Ng, &ClassList<'p>, &'static str) {
        match field {
            Field::Imports => (Ng::NgmoduleInvalidImport, &self.module.imports, "imports"),
            Field::Exports => (Ng::NgmoduleInvalidExport, &self.module.exports, "exports"),
        }
    }

    fn report(&mut self, error: Diagnostic) {
        self.is_poisoned = true;
        self.errors.push(error);
    }
}

fn imports_of<'p>(class: &'p Analysis<'p>) -> &'p [Reference<'p>] {
    match &class.role {
        Some(Role::NgModule(module)) => &module.imports.classes,
        Some(Role::Directive(it)) => it.component.as_ref().map_or(&[], |component| &component.imports.classes),
        _ => &[],
    }
}

fn directives_first(items: Items) -> Vec<Item> {
    let mut items: Vec<_> = items.into_values().collect();
    items.sort_by_key(|item| matches!(item.role, Role::Pipe(_)));
    items
}
