//! What a file's JavaScript depends on in other files, apart from Angular's metadata.

use std::hash::{Hash, Hasher};

use crate::*;

/// How far into namespaces an enum is looked for.
const MAX_NESTING: u32 = 4;

impl Program {
    /// Hashes whether each name that a file takes from the project's other files is a value, and each enum's constants.
    /// An edit to globals or to an augmentation is not covered, and must recompile every file.
    pub fn hash_imported_facts<'p>(&'p self, module: &'p Module, state: &mut impl Hasher) {
        if !self.project.options.isolated_modules {
            self.get_const_enum_names().hash(state);
        }
        let mut enums = EnumEvaluator::new(self);
        let is_own = |request| self.own_file(module, module.request(request)).is_some();
        for decl in module.declarations() {
            match &decl.get().kind {
                DeclarationKind::Import(binding) if is_own(binding.request) => {
                    self.hash_found(self.resolve_alias(decl), 0, &mut enums, state);
                }
                DeclarationKind::EnumMember(_) => hash_constant(decl, &mut enums, state),
                _ => {}
            }
        }
        for (name, export) in &module.scopes[0].exports {
            if matches!(export.target, ExportTarget::From(request, _) if is_own(request)) {
                self.hash_found(self.export(module.decl(), name), 0, &mut enums, state);
            }
        }
        enums.is_uncertain().hash(state);
    }

    fn hash_found<'p>(
        &'p self,
        found: Option<Found<'p>>,
        depth: u32,
        enums: &mut EnumEvaluator<'p>,
        state: &mut impl Hasher,
    ) {
        found
            .map(|found| {
                (found.is_type_only, found.is_reexported, found.decl.get_instance_state(), found.decl.is_const_enum())
            })
            .hash(state);
        let Some(Found { decl, .. }) = found else { return };
        if let DeclarationKind::EnumMember(_) = decl.get().kind {
            hash_constant(decl, enums, state);
        } else if depth < MAX_NESTING || matches!(decl.get().kind, DeclarationKind::Enum(_)) {
            for name in self.exported_names(decl) {
                name.hash(state);
                self.hash_found(self.export(decl, name), depth + 1, enums, state);
            }
        }
    }
}

fn hash_constant<'p>(member: Decl<'p>, enums: &mut EnumEvaluator<'p>, state: &mut impl Hasher) {
    match enums.evaluate_declaration(member) {
        Some(EnumConstant::Number(number)) => (1, number.to_bits()).hash(state),
        Some(EnumConstant::String(units)) => (2, units).hash(state),
        None => 0.hash(state),
    }
}
