//! Without `esModuleInterop`, `import * as x` of a module with `export =` names the exported value, which can be called
//! or extended. TypeScript 7 always has the option, and gives that meaning to a default import. So the checker reads
//! `import      x`, which moves no position.

use std::path::{Path, PathBuf};

use ngc_program::{Decl, ImportStatement, Module, Program};
use rustc_hash::FxHashMap;

/// The namespace imports that the checker reads as default imports, by the path of their file.
#[derive(Default)]
pub(super) struct NamespaceImports(FxHashMap<PathBuf, Vec<NamespaceImport>>);

struct NamespaceImport {
    name: String,
    /// Of the `*`.
    offset: usize,
    /// From the `*` to the name.
    prefix: String,
}

impl NamespaceImports {
    pub fn find(program: &Program) -> Self {
        let mut imports = Self::default();
        for module in program.own_modules() {
            for import in module.imports.iter().filter_map(|import| find_namespace_import(program, module, import)) {
                imports.0.entry(program.path(module).to_owned()).or_default().push(import);
            }
        }
        imports
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    /// `None` if `text`, a version of the file at `path`, needs no change.
    pub fn rewrite_source(&self, path: &Path, text: &str) -> Option<String> {
        let imports = self.0.get(path)?;
        let mut rewritten = text.to_owned();
        for NamespaceImport { offset, prefix, .. } in imports {
            let range = *offset..offset + prefix.len();
            // Generated code can have moved an import that follows a class.
            if text.get(range.clone()) == Some(prefix) {
                rewritten.replace_range(range, &prefix.replace(['*', 'a', 's'], " "));
            }
        }
        Some(rewritten)
    }

    /// Puts the namespace imports back into the declarations that the checker has emitted for `source`.
    pub fn restore_declarations(&self, source: &Path, text: &mut String) {
        for NamespaceImport { name, .. } in self.0.get(source).into_iter().flatten() {
            for keywords in ["import", "import type"] {
                *text = text.replacen(&format!("{keywords} {name} from "), &format!("{keywords} * as {name} from "), 1);
            }
        }
    }
}

fn find_namespace_import(program: &Program, module: &Module, import: &ImportStatement) -> Option<NamespaceImport> {
    // With a default import beside it, the first binding is that one.
    let local =
        module.bindings(import).next().filter(|local| local.binding().is_some_and(|it| it.imported.is_none()))?;
    let before_name = &program.sources()[module.file].text[..local.name_location().span.start as usize];
    let offset = before_name.trim_end().strip_suffix("as")?.trim_end().strip_suffix('*')?.len();
    let (name, prefix) = (local.name().to_owned(), before_name[offset..].to_owned());
    has_synthetic_default(program, program.requested(module, import.request)?).then_some(NamespaceImport {
        name,
        offset,
        prefix,
    })
}

/// Whether TypeScript 7 resolves a default import of `module` to its `export =`.
fn has_synthetic_default<'p>(program: &'p Program, module: Decl<'p>) -> bool {
    let Some(exported) = program.export(module, "export=") else { return false };
    let is_es_module = module.module.is_typings() && !program.resolver.is_commonjs_to_node(program.path(module.module));
    !is_es_module && ["default", "__esModule"].iter().all(|name| program.export(exported.decl, name).is_none())
}
