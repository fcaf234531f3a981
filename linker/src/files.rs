//! Finds the scripts to link, and writes the results.
//!
//! Linking in place is safe to interrupt and to run twice at once. A file is never changed, but replaced by a
//! rename, which also leaves other hard links to it (pnpm's store) alone. The new source map has a name of its own
//! and is written first, so a script always names the map that fits it. A linked script has no declarations left,
//! so later runs pass it by.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, path};

use indexmap::IndexMap;
use ngc_diagnostics::{Code, Diagnostic, Sources};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::value::Read;
use crate::{Linked, Options, link_script};

const CANNOT_READ: Code = Code::Ts(5012);
const CANNOT_WRITE: Code = Code::Ts(5033);
const NOT_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

#[derive(Debug, Default)]
pub struct Outcome {
    pub files: usize,
    pub declarations: usize,
    /// Symbolic links are not followed, so that nothing is written outside the given paths. These lead to directories
    /// outside them.
    pub skipped_links: Vec<PathBuf>,
    /// A file with an error is left as it is, and the others are linked.
    pub diagnostics: Vec<Diagnostic>,
}

struct Job {
    script: PathBuf,
    destination: PathBuf,
}

/// Each path is a script or a directory. With an output directory, results keep their places relative to that path.
pub fn link_paths(paths: &[PathBuf], sources: &Sources, options: &Options) -> Outcome {
    let mut outcome = Outcome::default();
    let jobs: Vec<_> = paths.iter().flat_map(|path| find_scripts(path, options, &mut outcome)).collect();
    let mut by_destination = IndexMap::<_, Vec<_>>::new();
    jobs.iter().for_each(|job| by_destination.entry(job.destination.as_os_str()).or_default().push(job));
    let rivals: Vec<_> = by_destination.into_values().collect();
    let results: Vec<_> = rivals.par_iter().with_max_len(1).map(|jobs| link_one_of(jobs, sources, options)).collect();
    for result in results {
        match result {
            Ok(0) => {}
            Ok(count) => (outcome.files, outcome.declarations) = (outcome.files + 1, outcome.declarations + count),
            Err(errors) => outcome.diagnostics.extend(errors),
        }
    }
    outcome
}

/// The jobs have one destination, so at most one of their scripts may have declarations. Gives the number of those.
fn link_one_of(jobs: &[&Job], sources: &Sources, options: &Options) -> Read<usize> {
    let mut found: Option<(&Job, Linked)> = None;
    for &job in jobs {
        let Some(linked) = link_file(&job.script, sources, options)? else { continue };
        if let Some((rival, _)) = found.replace((job, linked)).filter(|(rival, _)| rival.script != job.script) {
            let reason = format!("both '{}' and '{}' would go there", rival.script.display(), job.script.display());
            return Err(vec![failure(CANNOT_WRITE, "write", &job.destination, reason)]);
        }
    }
    let Some((job, linked)) = found else { return Ok(0) };
    write(job, linked).map_err(|error| vec![failure(CANNOT_WRITE, "write", &job.destination, error)])
}

fn failure(code: Code, verb: &str, path: &Path, reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(code, None, format!("Cannot {verb} '{}': {reason}.", path.display()))
}

fn find_scripts(path: &Path, options: &Options, outcome: &mut Outcome) -> Vec<Job> {
    let root = match fs::canonicalize(path) {
        Ok(root) => root,
        Err(error) => {
            outcome.diagnostics.push(failure(CANNOT_READ, "read", path, error));
            return Vec::new();
        }
    };
    let base = root.parent().filter(|_| root.is_file()).unwrap_or(&root);
    let out_dir = options.out_dir.map(|directory| {
        fs::canonicalize(directory).or_else(|_| path::absolute(directory)).unwrap_or(directory.into())
    });
    let is_input = |entry: &walkdir::DirEntry| entry.depth() == 0 || Some(entry.path()) != out_dir.as_deref();
    let mut jobs = Vec::new();
    for entry in WalkDir::new(&root)
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()))
        .into_iter()
        .filter_entry(is_input)
    {
        match entry {
            Err(error) => outcome.diagnostics.push(failure(CANNOT_READ, "read", path, error)),
            Ok(entry) if entry.path_is_symlink() => {
                if fs::canonicalize(entry.path()).is_ok_and(|target| target.is_dir() && !target.starts_with(&root)) {
                    outcome.skipped_links.push(entry.into_path());
                }
            }
            Ok(entry) if entry.file_type().is_file() && (entry.depth() == 0 || is_script(entry.path())) => {
                let relative = entry.path().strip_prefix(base).expect("the walk stays below its root");
                let destination = out_dir.as_deref().unwrap_or(base).join(relative);
                jobs.push(Job { script: entry.into_path(), destination });
            }
            Ok(_) => {}
        }
    }
    jobs
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["js", "mjs", "cjs"].iter().any(|known| extension == *known))
}

fn link_file(path: &Path, sources: &Sources, options: &Options) -> Read<Option<Linked>> {
    let _working = ngc_diagnostics::Working::on(path);
    let bytes = fs::read(path).map_err(|error| vec![failure(CANNOT_READ, "read", path, error)])?;
    // Without the `ɵɵ`, which some bundlers write as escapes.
    if memchr::memmem::find(&bytes, b"ngDeclare").is_none() {
        return Ok(None);
    }
    let mut text = String::from_utf8(bytes).map_err(|error| vec![failure(CANNOT_READ, "read", path, error)])?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    link_script(sources.add(path.to_owned(), text), sources, options)
}

/// Returns the number of declarations.
fn write(job: &Job, Linked { mut text, source_map, declarations }: Linked) -> io::Result<usize> {
    let permissions = fs::metadata(&job.script)?.permissions();
    if let Some(map) = source_map {
        let path = job.destination.with_added_extension("linked.map");
        replace_file(&path, map.as_bytes(), permissions.clone())?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        text += &format!("\n//# sourceMappingURL={}\n", utf8_percent_encode(&name, NOT_IN_URL));
    }
    replace_file(&job.destination, text.as_bytes(), permissions)?;
    Ok(declarations)
}

/// Writes a new file and renames it, so that no reader sees a part of it and no other hard link is changed.
pub fn replace_file(path: &Path, content: &[u8], permissions: fs::Permissions) -> io::Result<()> {
    let directory = path.parent().expect("a file is in a directory");
    fs::create_dir_all(directory)?;
    let mut file = tempfile::NamedTempFile::new_in(directory)?;
    file.write_all(content)?;
    file.as_file().set_permissions(permissions)?;
    file.persist(path)?;
    Ok(())
}
