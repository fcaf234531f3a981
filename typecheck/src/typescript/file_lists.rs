//! The front end and the checker each resolve imports. Where they disagree, the output would lack a file or take a
//! constant from the wrong one, so a checked build compares the files that they have found.

use std::borrow::Cow;
use std::path::Path;

use ngc_diagnostics::{Code, Diagnostic, Location, Span};
use ngc_program::Program;
use ngc_project::is_declaration_file;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::json;

use super::{Checked, Failure, Handle, TypeScript};

/// TypeScript's "File is not listed within the file list of project".
const UNLISTED_FILE: Code = Code::Ts(6307);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SourceFileMetadata {
    is_from_external_library: bool,
}

impl TypeScript {
    /// Adds an error for each of the project's files that only `program` or only the checker has. Other errors, such
    /// as that of an unresolved import, tell the cause better, so nothing is added to those.
    pub fn compare_file_lists(&self, checked: &mut Checked, program: &Program) -> Result<(), Failure> {
        if self.project.options.no_check || !checked.diagnostics.is_empty() {
            return Ok(());
        }
        let loaded_files = self.list_source_files()?;
        let checker_paths: FxHashSet<_> = loaded_files.iter().map(|path| to_key(path)).collect();
        let own_paths: FxHashSet<_> = program.own_modules().map(|module| to_key(program.path(module))).collect();

        for module in program.own_modules() {
            if !program.is_package_file(module) && !checker_paths.contains(&to_key(program.path(module))) {
                let message = "The compiler resolves an import to this file, but TypeScript does not.";
                checked.diagnostics.push(
                    Diagnostic::error(UNLISTED_FILE, module.at(Span::at(0)), message)
                        .with_help("Import the file that you mean by its relative path."),
                );
            }
        }
        let Handle { snapshot, project } = self.sources()?;
        for path in loaded_files.iter().filter(|path| !is_declaration_file(path) && !self.is_joined(Some(path))) {
            if own_paths.contains(&to_key(path)) {
                continue;
            }
            let params = json!({ "snapshot": snapshot, "project": project, "file": path });
            if !self.connection.call::<SourceFileMetadata>("getSourceFileMetadata", params)?.is_from_external_library {
                let location = self.files.read(path).ok().map(|file| Location::new(file, Span::at(0)));
                let message = "TypeScript resolves an import to this file, but the compiler does not.";
                checked.diagnostics.push(
                    Diagnostic::error(UNLISTED_FILE, location, message)
                        .with_help("Import it by its relative path, or map the import to it in 'paths'."),
                );
            }
        }
        checked.is_complete = checked.diagnostics.is_empty();
        Ok(())
    }

    /// Removes the paths that the checker has not loaded, since it refuses a whole request that names one.
    pub(super) fn retain_loaded(&self, paths: &mut Vec<&Path>) -> Result<(), Failure> {
        let loaded_files = self.list_source_files()?;
        let checker_paths: FxHashSet<_> = loaded_files.iter().map(|path| to_key(path)).collect();
        paths.retain(|path| checker_paths.contains(&to_key(path)));
        Ok(())
    }
}

/// The two sides can spell a path differently where the file system ignores case, or has two separators.
fn to_key(path: &Path) -> Cow<'_, str> {
    let text = path.to_string_lossy();
    if cfg!(target_os = "linux") { text } else { text.replace('\\', "/").to_lowercase().into() }
}
