//! Project references: an import of another project's source means the declarations that its build has written.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Files, Flags, Project, is_declaration_file};

/// The `.d.ts` for each source of the projects that one refers to, directly or not. A project that cannot be loaded
/// has none, and the checker reports it.
pub fn referenced_declarations(files: &Files, project: &Project) -> FxHashMap<PathBuf, PathBuf> {
    let (mut declarations, mut seen) = (FxHashMap::default(), FxHashSet::from_iter([project.tsconfig.clone()]));
    let mut pending = project.references.clone();
    while let Some(path) = pending.pop() {
        let Ok(other) = Project::load(files, &path, &Flags::default()) else { continue };
        if seen.insert(other.tsconfig.clone()) {
            declarations
                .extend(other.root_files.iter().filter_map(|it| Some((it.clone(), declaration_path(&other, it)?))));
            pending.extend(other.references);
        }
    }
    declarations
}

fn declaration_path(project: &Project, source: &Path) -> Option<PathBuf> {
    let extension = match source.extension()?.to_str()? {
        _ if is_declaration_file(source) => return None,
        "json" => return None,
        "mts" | "mjs" => "d.mts",
        "cts" | "cjs" => "d.cts",
        _ => "d.ts",
    };
    let options = &project.options;
    let moved = match options.declaration_dir.as_ref().or(options.out_dir.as_ref()) {
        Some(directory) => {
            directory.join(source.strip_prefix(options.root_dir.as_ref().unwrap_or(&project.directory)).ok()?)
        }
        None => source.to_owned(),
    };
    Some(moved.with_extension(extension))
}
