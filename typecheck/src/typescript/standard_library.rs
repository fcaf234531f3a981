//! Makes the checker read the `lib.*.d.ts` of the project's TypeScript instead of its own.
//!
//! It loads them from the directory of its executable, and orders them by their names there, which decides the order
//! of overloads. So each keeps that path in the checker's virtual file system.

use std::path::{Path, PathBuf};

use ngc_project::{Files, InstalledTypeScript};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

/// These are symlinks, and the others are sent as text. Each symlink slows every access to the checker's file system,
/// and one for each library made loading a program a tenth slower.
const LARGE_LIBRARIES: [&str; 3] = ["lib.dom.d.ts", "lib.es5.d.ts", "lib.webworker.d.ts"];

#[derive(Default)]
pub(super) struct StandardLibrary {
    /// The text for each of the checker's paths that is no symlink.
    pub texts: FxHashMap<PathBuf, String>,
    /// The installed file for each of the checker's paths.
    targets: FxHashMap<PathBuf, PathBuf>,
}

impl StandardLibrary {
    pub fn new(files: &Files, executable: &Path, installed: &InstalledTypeScript) -> Self {
        let executable = dunce::canonicalize(executable).unwrap_or_else(|_| executable.to_owned());
        let find_target = |path: &Path| {
            let name = path.file_name()?.to_str()?;
            let (edition, feature) = name.strip_prefix("lib.")?.split_once('.')?;
            let mut names = vec![name.to_owned()];
            // The checker resolves `esnext.array` to `es2026.array`, the edition that has adopted the feature since.
            if edition.starts_with("es20") && feature != "d.ts" && feature != "full.d.ts" {
                names.push(format!("lib.esnext.{feature}"));
            }
            names.into_iter().map(|name| installed.lib_directory.join(name)).find(|target| files.is_file(target))
        };
        let bundled = std::fs::read_dir(executable.with_file_name("")).into_iter().flatten().flatten();
        let targets: FxHashMap<_, _> =
            bundled.filter_map(|entry| Some((entry.path(), find_target(&entry.path())?))).collect();
        let small = targets.iter().filter(|(path, _)| !LARGE_LIBRARIES.iter().any(|name| path.ends_with(name)));
        let texts = small.filter_map(|(path, target)| Some((path.clone(), files.peek(target).ok()?))).collect();
        Self { texts, targets }
    }

    /// The `symlinks` of a snapshot's file system.
    pub fn to_symlinks(&self) -> Value {
        let symlinks = self.targets.iter().filter(|(path, _)| !self.texts.contains_key(*path));
        symlinks.map(|(path, target)| (path.to_string_lossy(), json!({ "target": target, "host": true }))).collect()
    }

    /// Replaces a path that the checker reports with that of the file which it has read.
    pub fn resolve_symlink(&self, path: &mut PathBuf) {
        if let Some(target) = self.targets.get(path) {
            target.clone_into(path);
        }
    }
}
