//! Entry points: the directories of a package that have a `package.json`, and so can be imported.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use walkdir::WalkDir;

/// The directory of an entry point that gets its converted files. Below it, they lie as the originals do in the package.
pub const MIRROR: &str = "__ivy__";

/// The field in which a converted manifest records what it was made from, and for which Angular.
const RECORD: &str = "viewEngine";
/// Where the ES module build may be named, best first.
const MODULE_FIELDS: [&str; 4] = ["fesm2015", "es2015", "esm2015", "module"];
/// What tools read to find the code. All must lead to the converted build.
const CODE_FIELDS: [&str; 8] = ["main", "module", "browser", "es2015", "esm2015", "fesm2015", "esm5", "fesm5"];

pub struct EntryPoint {
    /// How it is imported.
    pub name: String,
    pub directory: PathBuf,
    /// The directory of the whole package.
    pub root: PathBuf,
    /// The originals, both inside `root`.
    pub script: PathBuf,
    pub typings: PathBuf,
    manifest: Map<String, Value>,
}

pub enum Status {
    Pending(EntryPoint),
    /// With the version of Angular that it was converted for.
    Converted(EntryPoint, String),
    /// A name and a reason.
    Unusable(String, String),
}

/// The View Engine entry points at or below a canonical path. Symbolic links are not followed.
pub fn find_entry_points(path: &Path, skipped: Option<&Path>) -> Result<Vec<Status>, walkdir::Error> {
    let is_searched = |entry: &walkdir::DirEntry| entry.file_name() != MIRROR && Some(entry.path()) != skipped;
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_searched) {
        let entry = entry?;
        if entry.file_type().is_file() && entry.file_name() == "package.json" {
            found.extend(entry.path().parent().and_then(|directory| read(directory, path)));
        }
    }
    Ok(found)
}

fn read_manifest(directory: &Path) -> Option<Map<String, Value>> {
    let text = fs::read_to_string(directory.join("package.json")).ok()?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()
}

/// Nothing if the directory is not a View Engine entry point.
fn read(directory: &Path, searched: &Path) -> Option<Status> {
    let manifest = read_manifest(directory)?;
    let record = manifest.get(RECORD).and_then(Value::as_object);
    let field = |name: &str| record.unwrap_or(&manifest).get(name)?.as_str();
    let typings = field("typings").or_else(|| field("types"))?;
    // View Engine's compiler leaves this beside the typings.
    if !directory.join(format!("{}.metadata.json", typings.trim_end_matches(".d.ts"))).is_file() {
        return None;
    }

    let root = package_root(directory, searched);
    let root_name = read_manifest(root).and_then(|manifest| Some(manifest.get("name")?.as_str()?.to_owned()));
    let parts = directory.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy().into_owned());
    let name = root_name.into_iter().chain(parts).collect::<Vec<_>>().join("/");
    let unusable = |reason: &str| Some(Status::Unusable(name.clone(), reason.to_owned()));
    if manifest.contains_key("exports") {
        return unusable("its manifest has `exports`");
    }
    let is_module = |path: &&str| {
        fs::read_to_string(directory.join(path)).is_ok_and(|text| text.lines().any(|it| it.starts_with("export ")))
    };
    let Some(script) = MODULE_FIELDS.into_iter().find_map(field).or_else(|| field("main").filter(is_module)) else {
        return unusable("its manifest names no ES module build");
    };
    let inside = |relative: &str, ending: &str| {
        let mut candidates =
            [relative.to_owned(), format!("{relative}{ending}")].map(|it| directory.join(it)).into_iter();
        fs::canonicalize(candidates.find(|path| path.is_file())?).ok().filter(|path| path.starts_with(root))
    };
    let (Some(script), Some(typings)) = (inside(script, ".js"), inside(typings, ".d.ts")) else {
        return unusable("the files that its manifest names are not in the package");
    };
    let converted_for = field("angular").filter(|_| record.is_some()).map(str::to_owned);
    let entry = EntryPoint { name, directory: directory.to_owned(), root: root.to_owned(), script, typings, manifest };
    Some(match converted_for {
        Some(version) => Status::Converted(entry, version),
        None => Status::Pending(entry),
    })
}

/// The outermost directory with a manifest, short of `node_modules`. Outside that, the nearest one that has a version.
fn package_root<'p>(directory: &'p Path, searched: &Path) -> &'p Path {
    let within = directory.ancestors().take_while(|ancestor| !ancestor.ends_with("node_modules"));
    let is_installed = directory.iter().any(|part| part == "node_modules");
    let mut candidates = within.filter(|ancestor| is_installed || ancestor.starts_with(searched));
    let has_version =
        |directory: &&Path| read_manifest(directory).is_some_and(|manifest| manifest.contains_key("version"));
    let found = if is_installed {
        candidates.filter(|it| it.join("package.json").is_file()).last()
    } else {
        candidates.find(has_version)
    };
    found.unwrap_or(directory)
}

impl EntryPoint {
    /// Where the converted copy of one of the package's files goes.
    pub fn mirrored(&self, original: &Path) -> PathBuf {
        self.directory.join(MIRROR).join(original.strip_prefix(&self.root).expect("only the package's files are read"))
    }

    /// TypeScript takes `a/b.d.ts` for `a/b` without reading `a/b/package.json`. If there is such a file, it has to
    /// lead to the converted typings too. This gives its path, and the path at which its original text is kept.
    pub fn shortcut(&self) -> Option<(PathBuf, PathBuf)> {
        let path = self.directory.with_added_extension("d.ts");
        (self.directory != self.root && path.is_file()).then(|| (path.clone(), path.with_added_extension("original")))
    }

    /// The manifest, leading to the converted files.
    pub fn converted_manifest(&self, angular: &str) -> String {
        let relative = |path: &Path, directory: &Path| {
            let parts = path.strip_prefix(directory).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            parts.collect::<Vec<_>>().join("/")
        };
        let [script, typings] =
            [&self.script, &self.typings].map(|path| relative(&self.mirrored(path), &self.directory));
        let mut manifest = self.manifest.clone();
        let up = "../".repeat(self.directory.strip_prefix(&self.root).map_or(0, |inner| inner.iter().count()));
        let original = |path| format!("{up}{}", relative(path, &self.root));
        let record =
            json!({ "angular": angular, "module": original(&self.script), "typings": original(&self.typings) });
        manifest.insert(RECORD.into(), record);
        for (fields, path) in [(&CODE_FIELDS[..], &script), (&["typings", "types"], &typings)] {
            for &field in fields {
                if manifest.get(field).is_some_and(Value::is_string) {
                    manifest[field] = path.as_str().into();
                }
            }
        }
        manifest.insert("module".into(), script.into());
        format!("{:#}\n", Value::Object(manifest))
    }
}
