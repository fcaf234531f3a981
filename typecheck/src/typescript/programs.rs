//! The programs that the checker holds, and the texts that each of them sees.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::program::{Layer, Program};
use super::{Failure, Handle, TypeScript, lock};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Sources,
    /// One of the programs that the blocks are shared among.
    Blocks(usize),
    JavaScript,
}

impl TypeScript {
    /// Every file of the first program, by the checker's own paths.
    pub(super) fn list_source_files(&self) -> Result<Arc<[PathBuf]>, Failure> {
        self.with_source_program(|program| program.list_files(&self.connection))?
    }

    fn with_source_program<T>(&self, read: impl FnOnce(&mut Program) -> T) -> Result<T, Failure> {
        self.sources()?;
        let slot = lock(&self.programs)[&Purpose::Sources].clone();
        Ok(read(lock(&slot).as_mut().expect("it has just been made")))
    }

    /// The program with this number, of those that the generated files are shared among.
    pub(crate) fn for_blocks(&self, number: usize, generated: &[(&Path, &str)]) -> Result<Handle, Failure> {
        self.program(Purpose::Blocks(number), generated)
    }

    pub(crate) fn sources(&self) -> Result<Handle, Failure> {
        let blocks = self.joined_blocks.get().into_iter().flatten().map(|(path, text)| (path.as_path(), text.as_str()));
        self.program(Purpose::Sources, &blocks.collect::<Vec<_>>())
    }

    /// A copy of the first program with other texts for some of its files. It has a checker of its own.
    pub(crate) fn fork(&self, texts: &[(&Path, &str)]) -> Result<Handle, Failure> {
        let mut fork = self.with_source_program(|program| program.fork())?;
        let setup = self.setup()?;
        // Without any change, it would share the original's checker.
        let touched = setup.typings.as_ref().map(|(path, text)| (path.as_path(), format!("{text}\n")));
        let rewritten = self.rewrite_imports(texts.iter().map(|(path, text)| (path, text)));
        let changed = touched.iter().chain(&rewritten).map(|(path, text)| (*path, text.as_str()));
        let texts = texts.iter().copied().chain(changed);
        let layer = Layer { texts: texts.collect(), added: Vec::new() };
        fork.update(&self.connection, setup, &self.project.root_files, layer).map(|()| fork.handle())
    }

    /// A program of the project and the generated files, which replace any of the same path.
    pub(super) fn program(&self, purpose: Purpose, generated: &[(&Path, &str)]) -> Result<Handle, Failure> {
        let slot = lock(&self.programs).entry(purpose).or_default().clone();
        let mut slot = lock(&slot);
        loop {
            let previous = slot.as_ref().map(Program::handle);
            let manifests = lock(&self.manifest_overlays).texts.clone();
            let program = self.update_program(purpose, &mut slot, generated, &manifests)?;
            let handle = program.handle();
            let Some(installed) = &self.project.typescript else { return Ok(handle) };
            if previous == Some(handle) {
                return Ok(handle);
            }
            // Only the loaded program tells which packages it uses. Other typings can then lead to further packages.
            let loaded_files = program.list_files(&self.connection)?;
            let mut overlays = lock(&self.manifest_overlays);
            overlays.add_packages(&self.files, &loaded_files, installed.version);
            if overlays.texts.len() == manifests.len() {
                return Ok(handle);
            }
        }
    }

    /// Creates the program in `slot`, or sends it the texts that have changed.
    fn update_program<'p>(
        &self,
        purpose: Purpose,
        slot: &'p mut Option<Program>,
        generated: &[(&Path, &str)],
        manifests: &FxHashMap<PathBuf, String>,
    ) -> Result<&'p mut Program, Failure> {
        let (setup, sources) = (self.setup()?, self.files.sources());
        let edited = self.edited.iter().filter_map(|path| self.files.read(path).ok());
        let own =
            self.files.overlays().chain(edited).map(|file| (sources[file].path.as_path(), sources[file].text.as_str()));
        let typings = setup.typings.iter().map(|(path, text)| (path.as_path(), text.as_str()));
        let manifests = manifests.iter().map(|(path, text)| (path.as_path(), text.as_str()));
        let mut texts: FxHashMap<_, _> = own.chain(typings).chain(manifests).chain(generated.iter().copied()).collect();
        // The JavaScript must keep the imports as they are.
        let rewritten = if purpose == Purpose::JavaScript { Vec::new() } else { self.rewrite_imports(texts.iter()) };
        texts.extend(rewritten.iter().map(|(path, text)| (*path, text.as_str())));
        let layer = Layer {
            texts,
            added: generated
                .iter()
                .filter(|(path, _)| sources.id(path).is_none())
                .map(|&(path, _)| path.to_owned())
                .collect(),
        };
        let (connection, roots) = (&self.connection, &self.project.root_files);
        match slot {
            Some(program) => program.update(connection, setup, roots, layer).map(|()| program),
            empty => Ok(empty.insert(Program::new(connection, setup, roots, layer)?)),
        }
    }

    /// Those of `texts` that have namespace imports to rewrite, with their new text.
    fn rewrite_imports<'t, 'p: 't>(
        &self,
        texts: impl Iterator<Item = (&'t &'p Path, &'t &'p str)>,
    ) -> Vec<(&'p Path, String)> {
        texts.filter_map(|(&path, text)| Some((path, self.namespace_imports.rewrite_source(path, text)?))).collect()
    }
}
