use std::path::{Component, Path, PathBuf};

/// Removes `.` and `..` without asking the disk, as TypeScript does.
pub fn normalize(path: &Path) -> PathBuf {
    join(Path::new(""), path)
}

/// As [`normalize`], for a path that is relative to a normalized directory.
pub(crate) fn join(directory: &Path, path: &Path) -> PathBuf {
    let mut result = PathBuf::with_capacity(directory.as_os_str().len() + path.as_os_str().len() + "/.d.ts".len());
    result.push(directory);
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = result.pop(),
            _ => result.push(component),
        }
    }
    result
}

/// Whether this is a `.d.ts`, `.d.mts`, `.d.cts` or `.d.css.ts` file.
pub fn is_declaration_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(".d.mts") || name.ends_with(".d.cts") || (name.ends_with(".ts") && name.contains(".d."))
}

pub(crate) fn is_in_node_modules(path: &Path) -> bool {
    const NAME: &str = "node_modules";
    path.to_str().is_none_or(|text| text.contains(NAME)) && path.iter().any(|part| part == NAME)
}

pub(crate) fn is_relative_specifier(specifier: &str) -> bool {
    matches!(specifier, "." | "..") || ["./", "../", ".\\", "..\\"].iter().any(|start| specifier.starts_with(start))
}

/// Joins a path that a user wrote, on any platform, to the directory that it is relative to.
pub(crate) fn resolve(directory: &Path, written: &str) -> PathBuf {
    normalize(&directory.join(written.replace('\\', "/")))
}
