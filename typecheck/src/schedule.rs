//! Which of the checker's programs takes which file of blocks.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Receiver;

use ngc_diagnostics::Diagnostic;

use crate::blocks::{Blocks, GeneratedFile};
use crate::typescript::{Failure, Handle, Translator, TypeScript, in_parallel};

/// A further program costs a load and repeats work, which pays off only with this many files to check.
const FILES_PER_PROGRAM: usize = 4;

/// The jobs that the checker has under way. Nothing is sent, but each channel closes when its job ends.
#[derive(Default)]
pub struct Busy {
    pub sources: Option<Receiver<()>>,
    pub declarations: Option<Receiver<()>>,
    /// Whether the caller has work for the other cores.
    pub elsewhere: bool,
}

impl Blocks {
    /// All that is wrong with the templates and host bindings, as programs of their own find it.
    pub fn check(mut self, typescript: &TypeScript) -> Result<Vec<Diagnostic>, Failure> {
        self.steady_imports(&mut typescript.block_imports());
        let (checked, texts) = (self.checked_files(), self.texts_of(|_| true));
        // The sources and their declarations keep two cores busy.
        let programs = typescript.cores.saturating_sub(2).min(checked.len() / FILES_PER_PROGRAM).max(1);
        let found = in_parallel(checked.chunks(checked.len().div_ceil(programs).max(1)), |number, share| {
            check_files(typescript, typescript.for_blocks(number, &borrowed(&texts))?, share)
        })?;
        Ok([found, self.diagnostics].concat())
    }

    /// Makes the blocks part of the sources' program. See [`TypeScript::waits_for_blocks`].
    pub fn join_sources(&self, typescript: &TypeScript) {
        let own = self.files.iter().filter(|file| !file.is_source);
        typescript.add_to_sources(own.map(|file| (file.path.clone(), file.complete_text())).collect());
    }

    /// As [`Self::check`], after [`Self::join_sources`]. That program takes one file after another once it has checked
    /// the sources, and so does a fork of it once there is a core for that.
    pub fn check_joined(self, typescript: &TypeScript, busy: Busy) -> Result<Vec<Diagnostic>, Failure> {
        let (checked, next) = (self.checked_files(), AtomicUsize::new(0));
        let work = |program| {
            let taken = std::iter::from_fn(|| checked.get(next.fetch_add(1, Ordering::Relaxed)));
            let found = taken.map(|file| check_files(typescript, program, &[file]));
            Ok(found.collect::<Result<Vec<_>, _>>()?.concat())
        };
        // Only in a fork can sources have more than their own text.
        let sources = self.texts_of(|file| file.is_source);
        let found = if sources.is_empty() {
            let has_fork = typescript.cores > 1 && !busy.elsewhere;
            let declarations = busy.declarations.filter(|_| typescript.cores < 3);
            let turns = [busy.sources].into_iter().chain(has_fork.then_some(declarations));
            in_parallel(turns, |number, job| {
                _ = job.map(|job| job.recv());
                match number {
                    _ if next.load(Ordering::Relaxed) >= checked.len() => Ok(Vec::new()),
                    0 => work(typescript.sources()?),
                    _ => work(typescript.fork(&[])?),
                }
            })?
        } else {
            work(typescript.fork(&borrowed(&sources))?)?
        };
        Ok([found, self.diagnostics].concat())
    }

    fn checked_files(&self) -> Vec<&GeneratedFile> {
        self.files.iter().filter(|file| file.has_blocks()).collect()
    }

    fn texts_of(&self, is_wanted: impl Fn(&GeneratedFile) -> bool) -> Vec<(&Path, String)> {
        self.files.iter().filter(|it| is_wanted(it)).map(|file| (file.path.as_path(), file.complete_text())).collect()
    }

    /// The checker swaps a file quickly only if its imports stay the same. So from the second build on, the first
    /// file, which in a rebuild is usually the only one, imports all that blocks ever have.
    fn steady_imports(&mut self, known: &mut BTreeSet<String>) {
        let is_rebuild = !known.is_empty();
        known.extend(self.files.iter().flat_map(|file| file.imports.0.keys()).cloned());
        if let Some(first) = self.files.first_mut().filter(|first| is_rebuild && !first.is_source) {
            known.iter().for_each(|module| _ = first.imports.0.entry(module.clone()).or_default());
        }
    }
}

fn check_files(typescript: &TypeScript, program: Handle, files: &[&GeneratedFile]) -> Result<Vec<Diagnostic>, Failure> {
    let paths: Vec<_> = files.iter().map(|file| file.path.as_path()).collect();
    let findings = typescript.type_errors(program, &paths)?;
    let mut translator = Translator::new(typescript);
    Ok(files.iter().flat_map(|file| file.translate(&findings, &mut translator)).collect())
}

fn borrowed<'t>(texts: &'t [(&Path, String)]) -> Vec<(&'t Path, &'t str)> {
    texts.iter().map(|(path, text)| (*path, text.as_str())).collect()
}
