//! Gives View Engine packages the definitions and typings that today's Angular needs.
//!
//! `ngc_view_engine` turns an entry point's scripts into decorated TypeScript, which goes through the same front end
//! as any source (`scripts`). The definitions go back into the scripts, and their types into the `typings`.
//!
//! The results go into a directory of their own, and then `package.json` is replaced to lead there (as is a `shortcut`).
//! So an entry point never has half of its code converted, and it can be converted again from the originals.

mod removed_methods;
mod scripts;
mod shortcut;
mod typings;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{fs, io};

use ngc_diagnostics::{Code, Diagnostic};
use ngc_linker::replace_file;
use ngc_lowering::OutputFile;
use ngc_project::{AngularRelease, Files, is_declaration_file};
use ngc_view_engine::{EntryPoint, MIRROR, Script, Status, find_entry_points};
use rustc_hash::FxHashMap;
use walkdir::WalkDir;

/// TypeScript's "Cannot read file" and "Could not write file".
const CANNOT_READ: Code = Code::Ts(5012);
const CANNOT_WRITE: Code = Code::Ts(5033);

type Outcome<T> = Result<T, Vec<Diagnostic>>;

/// The names of entry points, by what became of them.
#[derive(Debug, Default)]
pub struct Conversion {
    pub converted: Vec<String>,
    /// Converted before, for the same version of Angular.
    pub current: Vec<String>,
    /// Left as they were. The diagnostics say why.
    pub refused: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

struct Job {
    entry: EntryPoint,
    /// The path that it was found under.
    searched: PathBuf,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Waiting,
    Started,
    Done,
    Refused,
}

/// Each path is a package or a directory of packages. With an output directory, whole packages are copied there, each to its
/// place relative to that path. The diagnostics refer to the sources of `files`.
pub fn convert(files: &Files, paths: &[PathBuf], out_dir: Option<&Path>) -> Conversion {
    let out_dir = out_dir.map(|directory| fs::canonicalize(directory).unwrap_or_else(|_| directory.to_owned()));
    let (jobs, by_name, converted_typings, result) = Default::default();
    let mut converter = Converter { files, out_dir, jobs, by_name, converted_typings, result };
    for path in paths {
        if let Err(error) = converter.find_jobs(path) {
            converter.result.diagnostics.push(failure(CANNOT_READ, "read", path, &error));
        }
    }
    (0..converter.jobs.len()).for_each(|index| converter.run(index));
    converter.result
}

fn failure(code: Code, verb: &str, path: &Path, reason: &dyn Display) -> Diagnostic {
    Diagnostic::error(code, None, format!("Cannot {verb} '{}': {reason}.", path.display()))
}

struct Converter<'f> {
    files: &'f Files,
    out_dir: Option<PathBuf>,
    jobs: Vec<Job>,
    /// Indices of jobs. A package may be installed more than once.
    by_name: FxHashMap<String, Vec<usize>>,
    /// With an output directory, later entry points still have to see the earlier ones as converted.
    converted_typings: Vec<(PathBuf, String)>,
    result: Conversion,
}

impl Converter<'_> {
    fn find_jobs(&mut self, path: &Path) -> io::Result<()> {
        let searched = fs::canonicalize(path)?;
        for status in find_entry_points(&searched, self.out_dir.as_deref())? {
            let is_current = |entry: &EntryPoint, version: &str| {
                AngularRelease::find(self.files, &entry.directory)
                    .is_ok_and(|release| release.version.to_string() == version)
            };
            match status {
                Status::Unusable(name, reason) => {
                    self.result.diagnostics.push(failure(CANNOT_READ, "convert", name.as_ref(), &reason));
                    self.result.refused.push(name);
                }
                Status::Converted(entry, version) if self.out_dir.is_none() && is_current(&entry, &version) => {
                    self.result.current.push(entry.name);
                }
                Status::Pending(entry) | Status::Converted(entry, _) => {
                    self.by_name.entry(entry.name.clone()).or_default().push(self.jobs.len());
                    self.jobs.push(Job { entry, searched: searched.clone(), state: State::Waiting });
                }
            }
        }
        Ok(())
    }

    fn run(&mut self, index: usize) {
        if self.jobs[index].state != State::Waiting {
            return;
        }
        self.jobs[index].state = State::Started;
        let outcome = self.try_run(index);
        let job = &mut self.jobs[index];
        job.state = if outcome.is_ok() { State::Done } else { State::Refused };
        let names = if outcome.is_ok() { &mut self.result.converted } else { &mut self.result.refused };
        names.push(job.entry.name.clone());
        self.result.diagnostics.extend(outcome.err().unwrap_or_default());
    }

    fn try_run(&mut self, index: usize) -> Outcome<()> {
        let scripts = scripts::read(self.files, &self.jobs[index].entry)?;
        let mut errors = self.run_dependencies(&scripts);
        let job = &self.jobs[index];
        // So that the entry points of a package find each other even if it is not installed.
        let siblings =
            self.jobs.iter().filter(|other| other.entry.root == job.entry.root && other.state == State::Done);
        let siblings: Vec<_> = siblings.map(|other| &other.entry).collect();
        let surroundings =
            scripts::Surroundings { files: self.files, overlays: &self.converted_typings, siblings: &siblings };
        let converted = scripts::convert(&job.entry, scripts, &surroundings, &mut errors).ok_or(errors)?;
        self.write(job, &converted).map_err(|(path, error)| vec![failure(CANNOT_WRITE, "write", &path, &error)])?;
        if self.out_dir.is_some() {
            let for_others =
                converted.into_iter().filter(|it| is_declaration_file(&it.path) || it.path.ends_with("package.json"));
            self.converted_typings.extend(for_others.map(|file| (file.path, file.text)));
        }
        Ok(())
    }

    /// Returns an error for each import of an entry point that was refused.
    fn run_dependencies(&mut self, scripts: &[Script]) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for script in scripts {
            for (specifier, span) in &script.requests {
                let candidates = self.by_name.get(specifier).cloned().unwrap_or_default();
                candidates.iter().for_each(|&dependency| self.run(dependency));
                if !candidates.is_empty() && candidates.iter().all(|&it| self.jobs[it].state == State::Refused) {
                    errors.push(scripts::missing(script, *span, format!("'{specifier}' could not be converted.")));
                }
            }
        }
        errors
    }

    /// The manifest is the last of the files.
    fn write(&self, job: &Job, converted: &[OutputFile]) -> Result<(), (PathBuf, io::Error)> {
        let entry = &job.entry;
        let base = if entry.root.starts_with(&job.searched) { &job.searched } else { &entry.root };
        let destination = |path: &Path| match (&self.out_dir, path.strip_prefix(base)) {
            (Some(directory), Ok(relative)) => directory.join(relative),
            _ => path.to_owned(),
        };
        let is_first = !self.jobs.iter().any(|other| other.entry.root == entry.root && other.state == State::Done);
        if self.out_dir.is_some() && is_first {
            copy_package(&entry.root, &destination, self.out_dir.as_deref())
                .map_err(|error| (destination(&entry.root), error))?;
        }
        let permissions = fs::metadata(&entry.script).map_err(|error| (entry.script.clone(), error))?.permissions();
        for OutputFile { path, text } in converted {
            let (path, directory) = (destination(path), destination(&entry.directory));
            if let Some(link) = path
                .ancestors()
                .skip(1)
                .take_while(|it| it.starts_with(&directory) && *it != directory)
                .find(|it| it.is_symlink())
            {
                return Err((path.clone(), io::Error::other(format!("'{}' is a symbolic link", link.display()))));
            }
            replace_file(&path, text.as_bytes(), permissions.clone()).map_err(|error| (path, error))?;
        }
        Ok(())
    }
}

fn copy_package(root: &Path, destination: &dyn Fn(&Path) -> PathBuf, out_dir: Option<&Path>) -> io::Result<()> {
    let is_own = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || (entry.file_name() != "node_modules" && entry.file_name() != MIRROR && Some(entry.path()) != out_dir)
    };
    for entry in WalkDir::new(root).into_iter().filter_entry(is_own) {
        let entry = entry?;
        if entry.file_type().is_file() {
            replace_file(
                &destination(entry.path()),
                &fs::read(entry.path())?,
                fs::metadata(entry.path())?.permissions(),
            )?;
        }
    }
    Ok(())
}
