//! The names that `export *` gives. A barrel is flattened once, so that a name costs one lookup however many files are
//! behind it; and only as far as a name needs, since a library may have hundreds.

use std::sync::MutexGuard;

use indexmap::IndexMap;
use ngc_diagnostics::FileId;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::*;

#[derive(Debug, Default)]
pub(crate) struct Barrel {
    /// For each name so far, the scope whose own export it is, and whether only `export type *` leads there.
    names: IndexMap<Name, (FileId, ScopeId, bool), FxBuildHasher>,
    /// The stars that are still to follow, the next one last. None before the first.
    pending: Option<Vec<(FileId, StarExport)>>,
    seen: FxHashSet<(FileId, u32, bool)>,
}

impl Program {
    /// The module that has the name as its own export, and whether only `export type *` leads there.
    pub(crate) fn behind_stars(&self, module: &Module, id: ScopeId, name: &str) -> Option<(Decl<'_>, bool)> {
        let is_settled = |barrel: &Barrel| barrel.names.get(name).is_some_and(|&(_, _, is_type_only)| !is_type_only);
        let &(file, scope, is_type_only) = self.flatten(module, id, is_settled)?.names.get(name)?;
        let exporter = self.module(file);
        Some((Decl::new(exporter, exporter.scope(scope).container?), is_type_only))
    }

    pub(crate) fn starred_names(&self, module: &Module, id: ScopeId) -> Vec<&str> {
        let Some(barrel) = self.flatten(module, id, |_| false) else { return Vec::new() };
        let own_name = |(name, &(file, scope, _))| self.module(file).scope(scope).exports.get_key_value::<Name>(name);
        barrel.names.iter().filter_map(own_name).map(|(name, _)| name.as_str()).collect()
    }

    fn flatten<'m>(
        &self,
        module: &'m Module,
        id: ScopeId,
        is_enough: impl Fn(&Barrel) -> bool,
    ) -> Option<MutexGuard<'m, Barrel>> {
        let root = Some(module.scope(id)).filter(|root| !root.stars.is_empty())?;
        let mut barrel = root.barrel.lock().expect("no thread panics while it holds the lock");
        while !is_enough(&barrel) {
            let Barrel { names, pending, seen } = &mut *barrel;
            let pending = pending.get_or_insert_with(|| list_stars(module, id, false).collect());
            let Some((from, StarExport { request, is_type_only })) = pending.pop() else { break };
            let from = if from == module.file { module } else { self.module(from) };
            let Some(target) = self.requested(from, request) else { continue };
            if !seen.insert((target.module.file, target.index, is_type_only)) {
                continue;
            }
            for (exporter, id) in self.get_bodies(target) {
                let exported = exporter.scope(id).exports.keys();
                for name in exported.filter(|&it| it != "default" && !root.exports.contains_key(it)) {
                    names.entry(name.clone()).or_insert((exporter.file, id, is_type_only)).2 &= is_type_only;
                }
                pending.extend(list_stars(exporter, id, is_type_only));
            }
        }
        Some(barrel)
    }
}

/// In reverse order. `is_type_only` says that an `export type *` has led to this scope.
fn list_stars(module: &Module, id: ScopeId, is_type_only: bool) -> impl Iterator<Item = (FileId, StarExport)> {
    let stars = module.scope(id).stars.iter().rev();
    stars.map(move |&star| (module.file, StarExport { is_type_only: is_type_only || star.is_type_only, ..star }))
}
