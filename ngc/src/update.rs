//! Tells a [`Compiler`] what has happened on the disk, and says where to listen for that.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ngc_diagnostics::{Code, Diagnostic, FileId, Ng, Sources};
use ngc_program::Program;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::Compiler;
use crate::incremental::{Layout, Memory, hash};

const MODULE_EXTENSIONS: [&str; 9] = ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "json"];

/// With more replaced text than this, all files are read afresh to be rid of it.
const MAX_GARBAGE: usize = 16 << 20;

/// The tsconfig has become invalid, and the compiler is of no further use. [`Compiler::open`] tells why.
#[derive(Debug)]
pub struct Rejected;

/// What a change means for a build, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    None,
    /// A source, a template or a style has a new text.
    Edit,
    /// Something has appeared that the project may take in.
    MaybeLayout,
    Layout,
    /// Options or libraries have changed.
    Environment,
}

impl Compiler {
    /// Takes in that these files and directories may have been changed, made or removed, and says whether that calls for
    /// a build.
    pub fn update(&mut self, changed: &[PathBuf]) -> Result<bool, Rejected> {
        self.apply(changed, Effect::None)
    }

    /// As [`Self::update`], for when it is not known what has changed.
    pub fn catch_up(&mut self) -> Result<bool, Rejected> {
        let read = self.files.read_so_far().into_iter().map(|file| self.files.sources()[file].path.clone());
        self.apply(&read.collect::<Vec<_>>(), Effect::MaybeLayout)
    }

    /// Changes whenever [`Self::directories_to_watch`] may have, and is much quicker to get.
    pub fn watch_version(&self) -> u64 {
        let libraries = self
            .memory
            .as_ref()
            .map(|memory| hash(memory.libraries.iter().map(|it| it.as_os_str()).collect::<Vec<_>>()));
        hash((Arc::as_ptr(&self.project), self.files.path_count(), libraries))
    }

    /// The directories in which a change can matter to the next build.
    pub fn directories_to_watch(&self) -> FxHashSet<PathBuf> {
        let (sources, project) = (self.files.sources(), &self.project.directory);
        let read = self.files.read_so_far().into_iter().map(|file| sources[file].path.as_path());
        let libraries = self.memory.iter().flat_map(|memory| &memory.libraries).map(PathBuf::as_path);
        let listed = self.files.listed_so_far();
        let leaves: FxHashSet<_> =
            read.chain(libraries).filter_map(Path::parent).chain(listed.iter().map(PathBuf::as_path)).collect();
        // The directories in between tell when a whole package or directory is replaced.
        let is_below_fork = |directory: &&Path| !project.starts_with(directory);
        let between = leaves.iter().flat_map(|leaf| leaf.ancestors().take_while(is_below_fork));
        let packages = project
            .ancestors()
            .map(|directory| directory.join("node_modules"))
            .filter(|it| self.files.is_directory(it));
        between
            .chain(leaves.iter().copied())
            .collect::<FxHashSet<_>>()
            .into_iter()
            .map(Path::to_owned)
            .chain(packages)
            .collect()
    }

    fn apply(&mut self, changed: &[PathBuf], least: Effect) -> Result<bool, Rejected> {
        let own: FxHashSet<_> = self.program().own_modules().map(|module| module.file).collect();
        let read = self.files.read_so_far();
        let effects: Vec<_> = changed.par_iter().map(|path| self.effect_of(path, &own, &read)).collect();
        let replaced: Vec<_> = effects.iter().filter_map(|&(_, old)| old).collect();
        self.garbage += replaced.iter().map(|&old| self.files.sources()[old].text.len()).sum::<usize>();
        let least = if self.garbage > MAX_GARBAGE { Effect::Layout } else { least };
        let effect = effects.iter().map(|&(effect, _)| effect).fold(least, Effect::max);

        if effect >= Effect::MaybeLayout {
            let files = self.files.afresh();
            let fresh = Self::open(&files, &self.project.tsconfig, &self.flags);
            // Noted so that a directory which was empty so far is watched.
            files.listed_so_far().iter().for_each(|directory| _ = self.files.files_in(directory));
            let fresh = fresh.map_err(|_| Rejected)?;
            let effect = if fresh.project.typescript == self.project.typescript { effect } else { Effect::Environment };
            if effect > Effect::MaybeLayout
                || !Layout::of(self.program()).holds_for(&Program::unread(files, fresh.project.clone()))
            {
                let mut memory = self.memory.take();
                match &mut memory {
                    // What other options have made is not ours to clear away.
                    Some(memory) if fresh.project.written_options != self.project.written_options => {
                        *memory = Memory::default()
                    }
                    Some(memory) if effect == Effect::Environment => memory.clear(),
                    _ => {}
                }
                *self = Self { memory, lifetime: self.lifetime, ..fresh };
                return Ok(true);
            }
        }
        if !replaced.is_empty() {
            let paths: Vec<_> = replaced.iter().map(|&old| self.files.sources()[old].path.clone()).collect();
            self.typescript.iter_mut().for_each(|typescript| typescript.update(&paths));
            self.edited.extend(paths);
            self.program.get_mut().into_iter().for_each(|program| program.forget(&replaced));
        }
        Ok(!replaced.is_empty())
    }

    /// Also gives the id that the file had, if it has a new text now.
    fn effect_of(&self, path: &Path, own: &FxHashSet<FileId>, read: &FxHashSet<FileId>) -> (Effect, Option<FileId>) {
        let sources = self.files.sources();
        let effect_on =
            |file| if is_edited_in_place(sources, own, file) { Effect::Layout } else { Effect::Environment };
        if let Some(file) = sources.id(path).filter(|file| read.contains(file)) {
            return match self.files.refresh(path) {
                Ok(None) => (Effect::None, None),
                Ok(Some(old)) if effect_on(old) == Effect::Layout => (Effect::Edit, Some(old)),
                _ => (effect_on(file), None),
            };
        }
        let holds = |inner: &Path| {
            inner.as_os_str().as_encoded_bytes().starts_with(path.as_os_str().as_encoded_bytes())
                && inner.starts_with(path)
        };
        let inside = read.iter().filter(|&&file| holds(&sources[file].path)).map(|&file| effect_on(file)).max();
        let effect = match &self.memory {
            Some(memory) if memory.is_output(path) => Effect::None,
            Some(memory) if memory.libraries.iter().any(|library| holds(library)) => Effect::Environment,
            _ if path.ends_with("package.json") => Effect::Environment,
            _ if let Some(effect) = inside => effect,
            _ if self.misses_resource && path.exists() => Effect::Layout,
            _ if has_module_extension(path) || !path.is_file() => Effect::MaybeLayout,
            _ => Effect::None,
        };
        (effect, None)
    }
}

/// Whether a file is the project's own module, template or style, rather than a library or a configuration.
pub(crate) fn is_edited_in_place(sources: &Sources, own: &FxHashSet<FileId>, file: FileId) -> bool {
    own.contains(&file) || !has_module_extension(&sources[file].path)
}

pub(crate) fn is_missing_resource(diagnostic: &Diagnostic) -> bool {
    diagnostic.code == Code::Ng(Ng::ComponentResourceNotFound)
}

fn has_module_extension(path: &Path) -> bool {
    path.extension().and_then(OsStr::to_str).is_some_and(|extension| MODULE_EXTENSIONS.contains(&extension))
}
