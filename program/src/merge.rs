//! Declaration merging: the declarations in several blocks and files that TypeScript takes for one symbol.

use ngc_diagnostics::FileId;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::*;

/// The `declare module "a"` blocks of the project's own files, each as a file and the index of a declaration.
#[derive(Default)]
pub(crate) struct ModuleDeclarations {
    /// Those of files that are not modules, which declare the module, by specifier.
    ambient: FxHashMap<Name, Vec<(FileId, u32)>>,
    /// Those of modules, which add to an ambient module, by specifier.
    ambient_augmentations: FxHashMap<Name, Vec<(FileId, u32)>>,
    /// Those of modules, by the file that they add to.
    file_augmentations: FxHashMap<FileId, Vec<(FileId, u32)>>,
}

impl Program {
    /// `decl` and all that are merged with it. A library's declarations are merged into the project's only where
    /// the project augments the library.
    pub fn get_merged_declarations<'p>(&'p self, decl: Decl<'p>) -> SmallVec<Decl<'p>, 2> {
        let mut merged = SmallVec::new();
        if let DeclarationKind::Module(_) = decl.get().kind {
            merged.extend(self.get_module_declarations(decl));
        } else if decl.module.scope(decl.get().scope).kind == ScopeKind::Global {
            merged.extend(self.find_globals_beside(decl).flat_map(Decl::merged));
        } else if decl.get().is_member
            && let Some(container) = decl.get_container()
        {
            merged.extend(self.get_merged_declarations(container).iter().flat_map(|it| it.get_members(decl.name())));
        } else {
            merged.extend(decl.module.find_in_scope(decl.get().scope, decl.name()).into_iter().flat_map(Decl::merged));
        }
        if !merged.contains(&decl) {
            merged = SmallVec::from_iter(decl.merged());
        }
        merged
    }

    pub(crate) fn find_own_ambient_module(&self, specifier: &str) -> Option<Decl<'_>> {
        self.to_declarations(self.get_own_module_declarations().ambient.get(specifier)).next()
    }

    /// All declarations of the file or the ambient module that `module` declares or augments.
    fn get_module_declarations<'p>(&'p self, module: Decl<'p>) -> SmallVec<Decl<'p>, 2> {
        let own = self.get_own_module_declarations();
        let mut merged = SmallVec::new();
        let Some(specifier) = get_ambient_module_specifier(module.name()) else {
            merged.push(module);
            merged.extend(self.to_declarations(own.file_augmentations.get(&module.module.file)));
            return merged;
        };
        let key = (module.module.file, module.index);
        if let Some((&file, _)) = own.file_augmentations.iter().find(|(_, blocks)| blocks.contains(&key)) {
            return self.get_module_declarations(self.module(file).decl());
        }
        merged.extend(self.find_globals_beside(module).flat_map(Decl::merged));
        merged.extend(self.to_declarations(own.ambient_augmentations.get(specifier)));
        merged
    }

    fn to_declarations<'p>(&'p self, keys: Option<&'p Vec<(FileId, u32)>>) -> impl Iterator<Item = Decl<'p>> {
        keys.into_iter().flatten().map(|&(file, index)| Decl::new(self.module(file), index))
    }

    fn get_own_module_declarations(&self) -> &ModuleDeclarations {
        self.globals.module_declarations.get_or_init(|| {
            let mut table = ModuleDeclarations::default();
            let mut augmentations = Vec::new();
            for module in self.own_modules() {
                let bodies = module.scopes[1..].iter().filter(|scope| scope.kind == ScopeKind::Module);
                for decl in bodies.filter_map(|scope| Some(Decl::new(module, scope.container?))) {
                    let Some(specifier) = get_ambient_module_specifier(decl.name()) else { continue };
                    let key = (module.file, decl.index);
                    if module.scope(decl.get().scope).kind == ScopeKind::Global {
                        table.ambient.entry(specifier.into()).or_default().push(key);
                    } else {
                        augmentations.push((module, specifier, key));
                    }
                }
            }
            for (module, specifier, key) in augmentations {
                let target = self.locate(self.path(module), RequestKind::Lazy, specifier);
                match target.and_then(|target| self.read(&target.path)) {
                    Some(file) if !table.ambient.contains_key(specifier) => {
                        table.file_augmentations.entry(file).or_default().push(key);
                    }
                    _ => table.ambient_augmentations.entry(specifier.into()).or_default().push(key),
                }
            }
            table
        })
    }
}
