//! Packages that choose their typings by TypeScript's version, through `typesVersions` or `types@RANGE` conditions.
//!
//! The checker matches those ranges against its own version. Where the project's version selects other typings, the
//! checker gets a `package.json` whose ranges select the same ones.

use std::path::{Path, PathBuf};

use ngc_project::{CHECKER_VERSION, Files, Json};
use ngc_runtime_shims::Version;
use nodejs_semver::Range;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

#[derive(Default)]
pub(super) struct ManifestOverlays {
    searched_directories: FxHashSet<PathBuf>,
    pub texts: FxHashMap<PathBuf, String>,
}

impl ManifestOverlays {
    /// Adds the overlays for the packages that contain `loaded_files`.
    pub fn add_packages(&mut self, files: &Files, loaded_files: &[PathBuf], version: Version) {
        for path in loaded_files {
            for directory in path.ancestors().skip(1) {
                if self.searched_directories.contains(directory) {
                    break;
                }
                self.searched_directories.insert(directory.to_owned());
                if is_package_root(directory) {
                    let manifest = directory.join("package.json");
                    let overlay = files.peek(&manifest).ok().and_then(|text| rewrite_manifest(&text, version));
                    self.texts.extend(overlay.map(|text| (manifest, text)));
                }
            }
        }
    }
}

/// Any directory outside `node_modules` can be the target of a symlink in it.
fn is_package_root(directory: &Path) -> bool {
    let Some(parent) = directory.parent() else { return false };
    let is_scope = parent.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"@"));
    is_scope || parent.ends_with("node_modules") || !parent.iter().any(|name| name == "node_modules")
}

/// `None` if the checker already selects the typings that `version` does.
fn rewrite_manifest(text: &str, version: Version) -> Option<String> {
    if !text.contains("\"typesVersions\"") && !text.contains("\"types@") {
        return None;
    }
    let original: Json = serde_json::from_str(text).ok()?;
    let mut manifest = original.clone();
    if let Some(Value::Object(ranges)) = manifest.get_mut("typesVersions") {
        rewrite_ranges(ranges, "", version);
    }
    for field in ["exports", "imports"] {
        if let Some(target) = manifest.get_mut(field) {
            rewrite_conditions(target, version);
        }
    }
    (manifest != original).then(|| Value::Object(manifest).to_string())
}

fn rewrite_conditions(target: &mut Value, version: Version) {
    match target {
        Value::Array(targets) => targets.iter_mut().for_each(|target| rewrite_conditions(target, version)),
        Value::Object(conditions) => {
            rewrite_ranges(conditions, "types@", version);
            conditions.values_mut().for_each(|target| rewrite_conditions(target, version));
        }
        _ => {}
    }
}

/// Makes each key of the form `PREFIX RANGE` match the checker's version exactly if it matches `version`.
fn rewrite_ranges(entries: &mut Json, prefix: &str, version: Version) {
    let [project_version, checker_version] =
        [version, CHECKER_VERSION].map(|Version(major, minor, patch)| (major, minor, patch).into());
    for (key, target) in std::mem::take(entries) {
        let range = key.strip_prefix(prefix).and_then(|range| Range::parse(range).ok());
        match range.map(|range| (range.satisfies(&project_version), range.satisfies(&checker_version))) {
            Some((true, false)) => _ = entries.insert(format!("{key} || {CHECKER_VERSION}"), target),
            Some((false, true)) => {}
            _ => _ = entries.insert(key, target),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_that_both_versions_match_alike_need_no_overlay() {
        let manifest = r#"{ "typesVersions": { "<=5.6": {}, ">=4.2": {} }, "exports": { "types@>=5": "./a.d.ts" } }"#;
        assert_eq!(rewrite_manifest(manifest, Version(5, 8, 3)), None);
    }

    #[test]
    fn ranges_match_the_checker_exactly_if_they_match_the_project() {
        let manifest = r#"{
            "typesVersions": { ">=6": 1, "<=5.8": 2, "*": 3 },
            "exports": { ".": [{ "import": { "types@>=5.9": 4, "types@5": 5, "types": 6 } }] }
        }"#;
        let expected = concat!(
            r#"{"typesVersions":{"<=5.8 || 7.1.2":2,"*":3},"#,
            r#""exports":{".":[{"import":{"types@5 || 7.1.2":5,"types":6}}]}}"#
        );
        assert_eq!(rewrite_manifest(manifest, Version(5, 8, 3)).unwrap(), expected);
    }
}
