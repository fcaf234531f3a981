//! How one file can name a declaration of another.

use std::path::{Path, PathBuf};

use ngc_diagnostics::{Diagnostic, Location, Ng};
use rustc_hash::FxHashMap;

use crate::*;

#[derive(Clone, Debug)]
pub enum Naming<'p> {
    /// The file already says it here.
    Local(Location),
    Imported(Import<'p>),
}

#[derive(Clone, Debug)]
pub struct Import<'p> {
    pub specifier: Name,
    pub name: &'p str,
    /// What the specifier leads to.
    pub module: &'p Module,
}

impl Program {
    /// A name that the file already has for the declaration, or else an import. An error is reported at `origin`.
    pub fn name_in<'p>(&'p self, reference: &Reference<'p>, file: &'p Module, origin: Location) -> Result<Naming<'p>> {
        match reference.mention_in(file) {
            Some(mention) => Ok(Naming::Local(mention)),
            None => self.import_in(reference, file, origin).map(Naming::Imported),
        }
    }

    /// As [`Self::name_in`], for typings, where the file's own imports may be gone.
    pub fn type_name_in<'p>(
        &'p self,
        reference: &Reference<'p>,
        file: &'p Module,
        origin: Location,
    ) -> Result<Naming<'p>> {
        if reference.decl.module.file == file.file {
            return Ok(Naming::Local(reference.decl.name_location()));
        }
        self.import_in(reference, file, origin).map(Naming::Imported)
    }

    /// An import from the package that the declaration was reached through, or else from its own file.
    pub fn import_in<'p>(
        &'p self,
        reference: &Reference<'p>,
        file: &'p Module,
        origin: Location,
    ) -> Result<Import<'p>> {
        let decl = reference.decl;
        let failure = |reason: String| {
            let message = format!("Generated code cannot import '{}': {reason}.", decl.name());
            let error = Diagnostic::error(Ng::ImportGenerationFailure, origin, message);
            Box::new(error.with_related(decl.name_location(), "It is declared here."))
        };
        let (container, specifier) = match reference.owner {
            Some(Owner { specifier, importer }) => {
                let request = importer.requests.iter().position(|request| request.specifier == specifier);
                let package = request.and_then(|index| self.requested(importer, RequestId(index as u32)));
                (package.ok_or_else(|| failure(format!("'{specifier}' was not found")))?, specifier.into())
            }
            None => {
                let specifier = self.relative_specifier(file, decl.module);
                (decl.module.decl(), specifier.ok_or_else(|| failure("its file is outside 'rootDirs'".into()))?)
            }
        };
        match self.export_name(container, decl) {
            Some(name) => Ok(Import { specifier, name, module: container.module }),
            None => Err(failure(format!("'{specifier}' does not export it"))),
        }
    }

    /// The name under which a module exports a declaration: its own if possible.
    pub fn export_name<'p>(&'p self, module: Decl<'p>, decl: Decl<'p>) -> Option<&'p str> {
        if self.export(module, decl.name()).is_some_and(|found| found.decl == decl) {
            return Some(decl.name());
        }
        let DeclarationKind::Module(scope) = module.get().kind else { return None };
        let invert = || {
            let exports = self.exported_names(module).filter_map(|name| Some((self.export(module, name)?.decl, name)));
            exports.map(|(decl, name)| ((decl.module.file, decl.index), name.into())).collect::<FxHashMap<_, _>>()
        };
        let names = module.module.scope(scope).export_names.get_or_init(invert);
        names.get(&(decl.module.file, decl.index)).map(Name::as_str)
    }

    /// The directories that paths in generated code are relative to.
    pub fn root_dirs(&self) -> &[PathBuf] {
        let options = &self.project.options;
        match &options.root_dirs[..] {
            [] => std::slice::from_ref(options.root_dir.as_ref().unwrap_or(&self.project.directory)),
            several => several,
        }
    }

    /// A path within the first root directory that holds it, with forward slashes.
    pub fn project_path(&self, path: &Path) -> Option<String> {
        self.root_dirs().iter().find_map(|root| path.strip_prefix(root).ok()).map(with_slashes)
    }

    /// None if `rootDirs` is set and the target is in none of them.
    pub fn relative_specifier(&self, from: &Module, to: &Module) -> Option<Name> {
        let merged = |path: &'_ Path| match &self.project.options.root_dirs[..] {
            [] => Some(path.to_owned()),
            roots => roots
                .iter()
                .filter_map(|root| path.strip_prefix(root).ok())
                .min_by_key(|it| it.as_os_str().len())
                .map(Path::to_owned),
        };
        let (from, to) = (merged(self.path(from))?, merged(self.path(to))?);
        Some(relative_import(&from, &to).into())
    }
}

/// How the file `from` imports the file `to`.
pub fn relative_import(from: &Path, to: &Path) -> String {
    let path = relative_path(from.parent().unwrap_or(from), to);
    let endings = [(".d.ts", ""), (".d.mts", ".mjs"), (".d.cts", ".cjs"), (".mts", ".mjs"), (".cts", ".cjs")];
    let plain = [".ts", ".tsx", ".js", ".jsx"].map(|ending| (ending, ""));
    let split = endings.into_iter().chain(plain).find_map(|(old, new)| Some((path.strip_suffix(old)?, new)));
    let (stem, ending) = split.unwrap_or((&path, ""));
    format!("{}{stem}{ending}", if stem.starts_with("../") { "" } else { "./" })
}

/// With forward slashes.
pub fn relative_path(directory: &Path, to: &Path) -> String {
    with_slashes(pathdiff::diff_paths(to, directory).as_deref().unwrap_or(to))
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
