//! The `imports` and `exports` of a project's own `package.json` name its outputs, which stand for their sources.

use std::path::{Path, PathBuf};

use crate::{Files, Project};

/// The extensions of the sources that each kind of declaration file can come from, in TypeScript's order.
const SOURCE_EXTENSIONS: [(&str, &[&str]); 3] =
    [(".d.ts", &[".tsx", ".ts", ".jsx", ".js"]), (".d.mts", &[".mts", ".mjs"]), (".d.cts", &[".cts", ".cjs"])];

#[derive(Clone)]
pub(crate) struct OutputDirectories {
    /// `declarationDir` and `outDir`.
    directories: Vec<PathBuf>,
    root_directory: PathBuf,
}

impl OutputDirectories {
    pub fn new(project: &Project) -> Self {
        let options = &project.options;
        Self {
            directories: options.declaration_dir.iter().chain(&options.out_dir).cloned().collect(),
            root_directory: options.root_dir.as_ref().unwrap_or(&project.directory).clone(),
        }
    }

    /// The source that `declaration_file` is emitted from, whether or not it has been.
    pub fn find_source(&self, files: &Files, declaration_file: &Path) -> Option<PathBuf> {
        let relative_paths = self.directories.iter().filter_map(|output| declaration_file.strip_prefix(output).ok());
        relative_paths.filter_map(Path::to_str).find_map(|relative_path| {
            let (stem, extensions) = SOURCE_EXTENSIONS
                .iter()
                .find_map(|(suffix, extensions)| Some((relative_path.strip_suffix(suffix)?, extensions)))?;
            let mut candidates = extensions.iter().map(|ending| self.root_directory.join(format!("{stem}{ending}")));
            candidates.find(|candidate| files.is_file(candidate))
        })
    }
}
