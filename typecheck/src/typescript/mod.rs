//! The client of TypeScript 7's native compiler.
//!
//! One process holds several programs, which share their parsed files and are checked in parallel. The first is the
//! project as it is. It answers for the sources and their declarations, and so needs nothing from our front end.
//! Others see generated text in place of some files.

mod added_errors;
mod failure;
mod file_lists;
mod finding;
mod locate;
mod namespace_imports;
mod options;
mod program;
mod programs;
mod rpc;
mod setup;
mod sources;
mod standard_library;
mod versioned_typings;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use itertools::Itertools;
use ngc_diagnostics::{Diagnostic, FileId};
use ngc_project::{Files, Project};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::{Value, json};

pub use self::failure::Failure;
pub(crate) use self::finding::{Finding, Offsets, Translator};
use self::namespace_imports::NamespaceImports;
pub(crate) use self::program::Handle;
use self::program::Program;
use self::programs::Purpose;
use self::rpc::{Call, Connection};
use self::setup::Setup;
pub use self::sources::Checked;
use self::versioned_typings::ManifestOverlays;

/// The value of `emitOnly` that asks for declarations.
const ONLY_DECLARATIONS: u8 = 2;

/// The checker's process, which ends when this is dropped. Each method blocks until its answer is there, and the
/// checker works on calls from several threads at the same time.
pub struct TypeScript {
    files: Files,
    project: Arc<Project>,
    root_dir: Option<PathBuf>,
    pub(crate) cores: usize,
    connection: Connection,
    setup: OnceLock<Result<Setup, Failure>>,
    programs: Mutex<FxHashMap<Purpose, Arc<Mutex<Option<Program>>>>>,
    /// The files that have changed since the start. From then on, the checker gets their text from us.
    edited: FxHashSet<PathBuf>,
    /// The files of blocks that are part of the first program.
    joined_blocks: OnceLock<FxHashMap<PathBuf, String>>,
    /// Every module that blocks have imported.
    block_imports: Mutex<BTreeSet<String>>,
    manifest_overlays: Mutex<ManifestOverlays>,
    namespace_imports: NamespaceImports,
}

/// How long the checker is to run, which decides how it trades memory for time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    OneBuild,
    ManyBuilds,
}

#[derive(Debug, Default)]
pub struct Emitted {
    pub files: Vec<EmittedFile>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Output {
    diagnostics: Vec<Finding>,
    output_files: Vec<EmittedFile>,
}

/// An output, or its source map.
#[derive(Debug, Deserialize)]
pub struct EmittedFile {
    #[serde(rename = "fileName")]
    pub path: PathBuf,
    #[serde(rename = "sourceFileName")]
    pub source: Option<PathBuf>,
    pub text: String,
}

impl TypeScript {
    /// Starts the process, and returns without waiting for it.
    pub fn start(files: &Files, project: &Arc<Project>, lifetime: Lifetime) -> Result<Self, Failure> {
        Self::start_at(locate::locate(&project.directory)?, files, project, lifetime)
    }

    /// The same with a given executable.
    pub fn start_at(
        executable: PathBuf,
        files: &Files,
        project: &Arc<Project>,
        lifetime: Lifetime,
    ) -> Result<Self, Failure> {
        let connection = Connection::open(executable, &project.directory, lifetime)?;
        let (setup, programs, edited, joined_blocks, block_imports) = Default::default();
        Ok(Self {
            files: files.clone(),
            project: project.clone(),
            root_dir: None,
            cores: rayon::current_num_threads(),
            connection,
            setup,
            programs,
            edited,
            joined_blocks,
            block_imports,
            manifest_overlays: Mutex::default(),
            namespace_imports: NamespaceImports::default(),
        })
    }

    /// For a project that [infers](Project::infers_root_dir) its `rootDir`.
    #[must_use]
    pub fn with_root_dir(self, root_dir: Option<PathBuf>) -> Self {
        Self { root_dir, ..self }
    }

    /// Says that these files have a new text in [`Files`]. Each program catches up when it is next used. Files that
    /// are added or removed, and other options, take a new checker.
    pub fn update(&mut self, changed: &[PathBuf]) {
        self.edited.extend(changed.iter().filter(|path| is_script(path)).cloned());
    }

    /// Without `esModuleInterop`, this must precede each build's requests.
    pub fn find_namespace_imports(&mut self, program: &ngc_program::Program) {
        self.namespace_imports = NamespaceImports::find(program);
        self.edited.extend(self.namespace_imports.paths().cloned());
    }

    /// Whether a single build should ask nothing until [`Blocks::join_sources`](crate::Blocks::join_sources). A second
    /// program for the blocks takes a fifth more work and memory, which pays only where it has a core to itself.
    pub fn waits_for_blocks(&self) -> bool {
        // A private member that a block reads would count as used.
        let finds_unused = self.project.written_options.get("noUnusedLocals") == Some(&Value::Bool(true));
        self.cores < 4 && !self.project.options.no_check && !finds_unused
    }

    pub(crate) fn add_to_sources(&self, blocks: FxHashMap<PathBuf, String>) {
        self.joined_blocks.get_or_init(|| blocks);
    }

    fn is_joined(&self, path: Option<&PathBuf>) -> bool {
        self.joined_blocks.get().zip(path).is_some_and(|(blocks, path)| blocks.contains_key(path))
    }

    pub fn is_alive(&self) -> bool {
        self.connection.is_open()
    }

    /// Ends the process. Calls that are under way fail.
    pub fn stop(&self) {
        self.connection.close();
    }

    /// Has the checker read the options, which the other methods would otherwise do first.
    pub fn prepare(&self) -> Result<(), Failure> {
        self.setup().map(drop)
    }

    /// Has the checker read the project, which the other methods would otherwise do first.
    pub fn load_sources(&self) -> Result<(), Failure> {
        self.sources().map(drop)
    }

    /// Every file of the program, TypeScript's own libraries too.
    pub fn loaded_files(&self) -> Result<Vec<PathBuf>, Failure> {
        let mut paths = self.list_source_files()?.to_vec();
        let standard_library = &self.setup()?.standard_library;
        paths.iter_mut().for_each(|path| standard_library.resolve_symlink(path));
        Ok(paths)
    }

    /// The `.d.ts` file of each source or only of these, without Angular's members, and its map if `declarationMap` is on.
    pub fn emit_declarations(&self, only: Option<&[FileId]>) -> Result<Emitted, Failure> {
        let Handle { snapshot, project } = self.sources()?;
        let Some(files) = only else {
            return self.emit(
                "emitToString",
                json!({ "snapshot": snapshot, "project": project, "emitOnly": ONLY_DECLARATIONS }),
            );
        };
        // Files in one request would go to several checkers, each of which infers the same types anew.
        let request = |path| json!({ "snapshot": snapshot, "project": project, "files": [path] });
        let mut paths = self.paths(files.iter().copied());
        paths.retain(|path| path.extension().is_none_or(|it| it != "json"));
        self.retain_loaded(&mut paths)?;
        Ok(self.emitted(self.connection.call_all("getDeclarationEmit", paths.into_iter().map(request))?))
    }

    /// For each source, the declarations that other files see of it, or `None` if they cannot all be written down.
    pub fn signatures(&self, files: &[FileId]) -> Result<Vec<Option<String>>, Failure> {
        let emitted = self.emit_declarations(Some(files))?;
        let declarations = emitted.files.into_iter().filter(|file| ngc_project::is_declaration_file(&file.path));
        let mut by_source: FxHashMap<_, _> = declarations.filter_map(|file| Some((file.source?, file.text))).collect();
        let signature = |&file: &FileId| {
            let source = &self.files.sources()[file];
            let has_error =
                emitted.diagnostics.iter().any(|it| it.location.is_none_or(|location| location.file == file));
            let is_partial = has_error || (self.project.options.strip_internal && source.text.contains("@internal"));
            by_source.remove(&source.path).filter(|_| !is_partial)
        };
        Ok(files.iter().map(signature).collect())
    }

    /// The JavaScript for sources whose text Angular has rewritten, and its maps, which lead to the rewritten text.
    pub fn emit_javascript(&self, rewritten: &[(FileId, &str)]) -> Result<Emitted, Failure> {
        let files = self.paths(rewritten.iter().map(|(file, _)| *file));
        let texts: Vec<_> = files.iter().copied().zip(rewritten.iter().map(|(_, text)| *text)).collect();
        let Handle { snapshot, project } = self.program(Purpose::JavaScript, &texts)?;
        self.emit("getJavaScriptEmit", json!({ "snapshot": snapshot, "project": project, "files": files }))
    }

    pub(crate) fn type_errors(&self, program: Handle, files: &[&Path]) -> Result<Vec<Finding>, Failure> {
        self.findings("getSemanticDiagnostics", program, Some(files))
    }

    pub(crate) fn block_imports(&self) -> MutexGuard<'_, BTreeSet<String>> {
        lock(&self.block_imports)
    }

    fn paths(&self, files: impl Iterator<Item = FileId>) -> Vec<&Path> {
        files.map(|file| self.files.sources()[file].path.as_path()).collect()
    }

    fn setup(&self) -> Result<&Setup, Failure> {
        self.setup
            .get_or_init(|| Setup::new(&self.connection, &self.files, &self.project, self.root_dir.as_deref()))
            .as_ref()
            .map_err(Failure::clone)
    }

    fn findings(
        &self,
        method: &'static str,
        program: Handle,
        files: Option<&[&Path]>,
    ) -> Result<Vec<Finding>, Failure> {
        self.wait_for_findings(self.ask_for(method, program, files)?)
    }

    fn wait_for_findings(&self, call: Call) -> Result<Vec<Finding>, Failure> {
        let mut findings: Vec<Finding> = call.answer::<Option<_>>()?.unwrap_or_default();
        let standard_library = &self.setup()?.standard_library;
        for finding in &mut findings {
            finding.change_paths(&|path| standard_library.resolve_symlink(path));
        }
        Ok(findings)
    }

    fn ask_for(&self, method: &'static str, program: Handle, files: Option<&[&Path]>) -> Result<Call<'_>, Failure> {
        self.connection
            .start(method, json!({ "snapshot": program.snapshot, "project": program.project, "files": files }))
    }

    fn emit(&self, method: &'static str, params: Value) -> Result<Emitted, Failure> {
        Ok(self.emitted(vec![self.connection.call(method, params)?]))
    }

    fn emitted(&self, outputs: Vec<Output>) -> Emitted {
        let (findings, files): (Vec<_>, Vec<_>) =
            outputs.into_iter().map(|it| (it.diagnostics, it.output_files)).unzip();
        let mut files: Vec<_> = files.into_iter().flatten().filter(|it| !self.is_joined(it.source.as_ref())).collect();
        for file in files.iter_mut().filter(|file| ngc_project::is_declaration_file(&file.path)) {
            if let Some(source) = &file.source {
                self.namespace_imports.restore_declarations(source, &mut file.text);
            }
        }
        Emitted { files, diagnostics: Translator::new(self).all(&findings.concat()) }
    }
}

/// Runs `ask` with each share and its number, on threads that do little but wait for the checker.
pub(crate) fn in_parallel<S: Send, T: Send>(
    shares: impl Iterator<Item = S>,
    ask: impl Fn(usize, S) -> Result<Vec<T>, Failure> + Sync,
) -> Result<Vec<T>, Failure> {
    let ask = &ask;
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            shares.enumerate().map(|(number, share)| scope.spawn(move || ask(number, share))).collect();
        let answers = threads.into_iter().map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        answers.flatten_ok().collect()
    })
}

fn is_script(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    matches!(extension, Some("ts" | "tsx" | "mts" | "cts" | "js" | "jsx" | "mjs" | "cjs" | "json"))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
