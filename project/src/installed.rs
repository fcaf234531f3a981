use std::path::Path;

use ngc_diagnostics::FileId;

use crate::Files;

/// A package's manifest and version.
pub(crate) fn installed<'f>(files: &'f Files, directory: &Path, package: &str) -> Option<(FileId, &'f str)> {
    #[derive(serde::Deserialize)]
    struct Manifest<'a> {
        version: &'a str,
    }
    let mut manifests =
        directory.ancestors().map(|directory| directory.join("node_modules").join(package).join("package.json"));
    let file = manifests.find_map(|path| files.read(&path).ok())?;
    let Manifest { version } = serde_json::from_str(&files.sources()[file].text).ok()?;
    Some((file, version))
}
