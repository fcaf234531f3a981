//! The names under which a const enum can be a property. TypeScript finds it there by the type of the object, as in
//! `(await import('./a')).Mode.On`, so such an access needs the type checker.

use std::collections::BTreeSet;

use crate::*;

impl Program {
    /// Whether a property `name` of an unresolved object in `module` can be a const enum: one of the project's, or one
    /// of a library that the file loads with `import()`.
    pub fn may_name_const_enum(&self, module: &Module, name: &str) -> bool {
        let exports_const_enum = |&request: &RequestId| {
            self.own_file(module, module.request(request)).is_none()
                && self.requested_file(module, module.request(request)).is_some()
                && self
                    .resolve_import(module, request, name)
                    .is_some_and(|found| found.decl.get_instance_state() == InstanceState::ConstEnumOnly)
        };
        self.is_const_enum_name(name) || module.dynamic_imports.iter().any(exports_const_enum)
    }

    /// Whether one of the project's const enums is declared or renamed as `name`.
    pub fn is_const_enum_name(&self, name: &str) -> bool {
        self.get_const_enum_names().contains(name)
    }

    /// The names of the project's const enums, and all that imports, exports and aliases rename them to.
    pub(crate) fn get_const_enum_names(&self) -> &BTreeSet<Name> {
        self.globals.const_enum_names.get_or_init(|| {
            let containers = self.own_modules().flat_map(|module| {
                module.scopes.iter().filter_map(move |scope| Some(Decl::new(module, scope.container?)))
            });
            let mut names: BTreeSet<Name> =
                containers.filter(|decl| decl.is_const_enum()).map(|decl| decl.name().into()).collect();
            if names.is_empty() {
                return names;
            }
            let renames: Vec<_> = self.own_modules().flat_map(list_renames).filter(|(old, new)| old != new).collect();
            let mut count = 0;
            while count < names.len() {
                count = names.len();
                for &(old, new) in &renames {
                    if names.contains(old) {
                        names.insert(new.clone());
                    }
                }
            }
            names
        })
    }
}

/// The old and the new name of each import, export and alias.
fn list_renames(module: &Module) -> impl Iterator<Item = (&Name, &Name)> {
    let aliases = module.declarations.iter().filter_map(|declaration| match &declaration.kind {
        DeclarationKind::Import(binding) => Some((binding.imported.as_ref()?, &declaration.name.name)),
        DeclarationKind::Alias(path) => Some((&path.last()?.name, &declaration.name.name)),
        _ => None,
    });
    let exports = module.scopes.iter().flat_map(|scope| &scope.exports);
    aliases.chain(exports.filter_map(|(name, export)| match &export.target {
        ExportTarget::Local(old) => Some((old, name)),
        ExportTarget::From(_, old) => Some((old.as_ref()?, name)),
    }))
}
