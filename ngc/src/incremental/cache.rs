//! A [`Memory`] on disk, with the hashes of all that it depends on.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ngc_diagnostics::Diagnostic;
use ngc_program::Program;
use ngc_project::{CHECKER_VERSION, Files, Flags, Project};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::stored::StoredWarning;
use super::{Layout, Memory, Stamp, hash};
use crate::update::is_edited_in_place;

const EXTENSION: &str = "ngbuildinfo";

/// For each file, the hash of its text, or none if it could not be read.
type Hashes = FxHashMap<PathBuf, Option<u64>>;

pub(crate) struct Cache {
    path: PathBuf,
    /// A hash of the compiler, the checker and the options.
    key: u64,
    /// A change in one of these makes the whole memory void.
    environment: Hashes,
}

#[derive(Serialize, Deserialize)]
struct Contents<M> {
    environment: Hashes,
    /// The project's sources, templates and styles.
    inputs: Hashes,
    layout: Layout,
    /// None after errors.
    warnings: Option<Vec<StoredWarning>>,
    memory: M,
}

pub(crate) enum Loaded {
    /// Nothing has changed since a build that had these warnings.
    UpToDate(Vec<Diagnostic>),
    Outdated(Memory),
}

impl Cache {
    pub fn new(project: &Project, flags: &Flags) -> Self {
        let named = project.written_options.get("tsBuildInfoFile").and_then(|path| path.as_str()).map(PathBuf::from);
        let name = project.tsconfig.file_name().unwrap_or_default();
        let path = named.unwrap_or_else(|| project.options.out_dir.as_ref().unwrap_or(&project.directory).join(name));
        // Two builds of the compiler can have one version number.
        let compiler = (env!("CARGO_PKG_VERSION"), std::env::current_exe().ok().and_then(Stamp::of));
        let checker = (CHECKER_VERSION, std::env::var_os("NGC_TSC").and_then(Stamp::of));
        let options = format!("{:?}{:?}{:?}", project.tsconfig, project.written_options, project.angular);
        let key = hash((compiler, checker, &project.typescript, options, flags.raw_styles));
        Self { path: path.with_extension(EXTENSION), key, environment: Hashes::default() }
    }

    /// `program` need not have read any file. A cache that is missing, damaged or another's gives an empty memory.
    pub fn load(&mut self, program: &Program) -> Loaded {
        let Some(mut stored) = self.read() else { return Loaded::Outdated(Memory::default()) };
        let is_unchanged =
            |hashes: &Hashes| hashes.par_iter().all(|(path, known)| text_hash(&program.files, path) == *known);
        if !is_unchanged(&stored.environment) {
            stored.memory.clear();
            return Loaded::Outdated(stored.memory);
        }
        self.environment = stored.environment;
        let memory = stored.memory;
        let is_current = stored.warnings.is_some()
            && is_unchanged(&stored.inputs)
            && memory.records.par_iter().all(|(_, record)| record.outputs().all(|output| memory.is_intact(output)))
            && stored.layout.holds_for(program);
        let restore = |all: Vec<StoredWarning>| all.iter().map(|warning| warning.restore(&program.files)).collect();
        stored.warnings.filter(|_| is_current).and_then(restore).map_or(Loaded::Outdated(memory), Loaded::UpToDate)
    }

    pub fn save(self, program: &Program, memory: &Memory, diagnostics: &[Diagnostic]) -> io::Result<()> {
        let (files, sources) = (&program.files, program.sources());
        let own: FxHashSet<_> = program.own_modules().map(|module| module.file).collect();
        let (inputs, others): (Vec<_>, Vec<_>) =
            files.read_so_far().into_iter().partition(|&file| is_edited_in_place(sources, &own, file));
        let hashed = |file| (sources[file].path.clone(), Some(hash(&sources[file].text)));

        let mut environment = self.environment;
        environment.extend(others.into_iter().map(hashed));
        let typings = memory.libraries.iter().chain(environment.keys()).map(PathBuf::as_path);
        let directories: FxHashSet<_> =
            typings.chain(own.iter().map(|&file| sources[file].path.as_path())).flat_map(Path::ancestors).collect();
        let manifests =
            directories.into_iter().map(|directory| directory.join("package.json")).filter(|path| files.is_file(path));
        let unhashed: Vec<_> =
            memory.libraries.iter().cloned().chain(manifests).filter(|it| !environment.contains_key(it)).collect();
        environment.par_extend(
            unhashed.into_par_iter().map(|path| (text_hash(files, &path), path)).map(|(hash, path)| (path, hash)),
        );

        let warnings = diagnostics.iter().map(|it| (!it.is_error()).then(|| StoredWarning::new(sources, it))).collect();
        let inputs = inputs.into_par_iter().map(hashed).collect();
        let contents = Contents { environment, inputs, layout: Layout::of(program), warnings, memory };
        let body = postcard::to_vec(&contents).map_err(io::Error::other)?;

        let directory = self.path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(directory)?;
        let mut file = tempfile::NamedTempFile::new_in(directory)?;
        file.write_all(&[&hash((self.key, &body[..])).to_le_bytes()[..], &body].concat())?;
        file.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn read(&self) -> Option<Contents<Memory>> {
        let bytes = std::fs::read(&self.path).ok()?;
        let (seal, body) = bytes.split_first_chunk()?;
        (u64::from_le_bytes(*seal) == hash((self.key, body))).then(|| postcard::from_bytes(body).ok())?
    }
}

/// It does not count as reading the file, which the build may no longer need.
fn text_hash(files: &Files, path: &Path) -> Option<u64> {
    files.peek(path).ok().map(hash)
}
