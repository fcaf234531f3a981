//! Finds the files of a build, and keeps their summaries.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use dashmap::DashSet;
use ngc_diagnostics::{Code, Diagnostic, FileId, Location, Sources, Span};
use ngc_project::{Files, Project, Resolved, Resolver, is_declaration_file, referenced_declarations};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::globals::Globals;
use crate::summarize::summarize;
use crate::{Module, Request, RequestKind};

/// TypeScript's "Cannot read file".
const UNREADABLE_FILE: u32 = 5012;
/// TypeScript's "Output file has not been built from source file".
const UNBUILT_REFERENCE: u32 = 6305;

const ROOTS_PER_TASK: usize = 4;

pub struct Program {
    pub files: Files,
    pub project: Arc<Project>,
    pub resolver: Resolver,
    /// For each source of a referenced project, the declarations that stand for it.
    referenced: FxHashMap<PathBuf, PathBuf>,
    /// By file id.
    modules: boxcar::Vec<OnceLock<Module>>,
    own_files: Vec<FileId>,
    /// The own files that the roots reach only through an import from `node_modules`.
    package_files: FxHashSet<FileId>,
    read_errors: Mutex<Vec<Diagnostic>>,
    pub(crate) globals: Globals,
}

type Seen = DashSet<FileId, FxBuildHasher>;

impl Program {
    pub fn load(files: Files, project: Arc<Project>) -> Self {
        let mut program = Self::unread(files, project);
        let seen = Seen::default();
        // Parsing is quicker if no system calls come between the files.
        let roots: Vec<_> = program.project.root_files.par_iter().filter_map(|path| program.read(path)).collect();
        rayon::scope_fifo(|tasks| {
            tasks.spawn_fifo(|_| _ = program.summarize_core());
            for files in roots.chunks(ROOTS_PER_TASK) {
                let (program, seen) = (&program, &seen);
                tasks.spawn_fifo(move |tasks| files.iter().for_each(|&file| program.discover(file, seen, tasks)));
            }
        });
        program.order_own_files();
        program
    }

    /// Every decorator leads into these large files, so that later all threads would wait for the one that parses them.
    fn summarize_core(&self) -> Option<()> {
        let typings = self.resolver.resolve(self.project.root_files.first()?, "@angular/core")?;
        let core = self.module(self.files.read(&typings.path).ok()?);
        let chunks = core.requests.iter().filter(|request| request.specifier.starts_with("./"));
        chunks.filter_map(|request| self.requested_file(core, request)).for_each(|file| _ = self.module(file));
        Some(())
    }

    /// A program without files, which can only say where requests lead.
    pub fn unread(files: Files, project: Arc<Project>) -> Self {
        let (resolver, referenced) = (Resolver::new(&files, &project), referenced_declarations(&files, &project));
        let (modules, own_files, package_files, read_errors, globals) = Default::default();
        Self { files, project, resolver, referenced, modules, own_files, package_files, read_errors, globals }
    }

    /// Takes in that [`Files::refresh`] has replaced these files. All other summaries stay.
    pub fn forget(&mut self, replaced: &[FileId]) {
        for index in 0..self.modules.count() {
            let Some(slot) = self.modules.get_mut(index) else { continue };
            match slot.get_mut() {
                Some(module) if replaced.contains(&module.file) => _ = slot.take(),
                Some(module) => module.forget(replaced),
                None => {}
            }
        }
        self.globals = Globals::default();
        self.order_own_files();
    }

    fn order_own_files(&mut self) {
        let own_types: Vec<_> = self.resolver.own_global_types().iter().filter_map(|path| self.read(path)).collect();
        let listed = || self.project.root_files.iter().filter_map(|path| self.sources().id(path));
        let roots = || listed().chain(own_types.iter().copied());
        let imports_package_source = Cell::new(false);
        let own_files = self.in_load_order(roots(), |module, request| {
            let file = self.own_file(module, request)?;
            imports_package_source.set(imports_package_source.get() || self.resolved(module, request)?.is_external);
            Some(file)
        });
        let mut package_files = FxHashSet::default();
        if imports_package_source.get() {
            package_files.extend(&own_files);
            let follow_internal = |module: &Module, request: &Request| {
                if self.resolved(module, request)?.is_external { None } else { self.own_file(module, request) }
            };
            for file in self.in_load_order(roots(), follow_internal) {
                package_files.remove(&file);
            }
        }
        (self.own_files, self.package_files) = (own_files, package_files);
    }

    /// Whether an own file belongs to a package that exports its TypeScript sources, as in a workspace. TypeScript
    /// checks such a file, but emits nothing for it and does not count it for `rootDir`.
    pub fn is_package_file(&self, module: &Module) -> bool {
        self.package_files.contains(&module.file)
    }

    pub fn has_package_files(&self) -> bool {
        !self.package_files.is_empty()
    }

    pub fn sources(&self) -> &Sources {
        self.files.sources()
    }

    pub fn text(&self, location: Location) -> &str {
        self.sources().text_at(location)
    }

    pub fn path(&self, module: &Module) -> &Path {
        &self.sources()[module.file].path
    }

    /// The project's own files, typings too, each after those that it imports.
    pub fn own_modules(&self) -> impl Iterator<Item = &Module> {
        self.own_files.iter().map(|&file| self.module(file))
    }

    /// The files that could not be read, and the imports from projects that have not been built.
    pub fn read_errors(&self) -> Vec<Diagnostic> {
        let mut errors = self.read_errors.lock().expect("no thread panics while it holds the lock").clone();
        for module in self.own_modules().filter(|_| !self.referenced.is_empty()) {
            let unresolved = module.requests.iter().filter(|request| self.resolved(module, request).is_none());
            errors.extend(unresolved.filter_map(|request| self.unbuilt_error(module, &request.specifier)));
        }
        errors
    }

    fn unbuilt_error(&self, module: &Module, specifier: &str) -> Option<Diagnostic> {
        let missing = self.referenced.get(&self.resolver.resolve(self.path(module), specifier)?.path)?;
        let quote = self.sources()[module.file].text.find(specifier).unwrap_or(0).saturating_sub(1);
        let location = module.at(Span::new(quote as u32, (quote + specifier.len() + 2) as u32));
        let message = format!("This is in another project, whose build has not written '{}'.", missing.display());
        Some(Diagnostic::error(Code::Ts(UNBUILT_REFERENCE), location, message).with_help("Build with 'ngc -b'."))
    }

    /// The summary of a file, which is made on first use.
    pub fn module(&self, file: FileId) -> &Module {
        let slot = loop {
            match self.modules.get(file.index()) {
                Some(slot) => break slot,
                None => _ = self.modules.push(OnceLock::new()),
            }
        };
        slot.get_or_init(|| {
            let mut module = summarize(file, &self.sources()[file].path, &self.sources()[file].text);
            if self.project.options.forces_modules && !module.is_typings() {
                module.scopes[0].kind = crate::ScopeKind::Module;
            }
            module
        })
    }

    /// The file that a request leads to, if TypeScript would read it.
    pub fn requested_file(&self, module: &Module, request: &Request) -> Option<FileId> {
        *request.file.get_or_init(|| self.read(&self.resolved(module, request)?.path))
    }

    pub(crate) fn read(&self, path: &Path) -> Option<FileId> {
        let report = |error: &std::io::Error| {
            let message = format!("Cannot read '{}': {error}.", path.display());
            let mut errors = self.read_errors.lock().expect("no thread panics while it holds the lock");
            errors.push(Diagnostic::error(Code::Ts(UNREADABLE_FILE), None, message));
        };
        self.files.read(path).inspect_err(report).ok()
    }

    /// All that the roots reach, each file after those that it leads to.
    pub(crate) fn in_load_order(
        &self,
        roots: impl Iterator<Item = FileId>,
        follow: impl Fn(&Module, &Request) -> Option<FileId>,
    ) -> Vec<FileId> {
        let (mut order, mut seen, mut stack) = (Vec::new(), FxHashSet::default(), Vec::new());
        let enter = |file| (self.module(file), self.module(file).requests.iter());
        for root in roots {
            stack.extend(seen.insert(root).then(|| enter(root)));
            while let Some((module, requests)) = stack.last_mut() {
                match requests.find_map(|request| follow(module, request).filter(|&file| seen.insert(file))) {
                    Some(file) => stack.push(enter(file)),
                    None => order.extend(stack.pop().map(|(module, _)| module.file)),
                }
            }
        }
        order
    }

    fn discover<'s>(&'s self, file: FileId, seen: &'s Seen, tasks: &rayon::ScopeFifo<'s>) {
        if !seen.insert(file) {
            return;
        }
        let module = self.module(file);
        for next in module.requests.iter().filter_map(|request| self.own_file(module, request)) {
            if !seen.contains(&next) {
                tasks.spawn_fifo(move |tasks| self.discover(next, seen, tasks));
            }
        }
    }

    /// As [`Self::requested_file`], but of a package only the TypeScript sources, so none of its typings is read.
    pub fn own_file(&self, module: &Module, request: &Request) -> Option<FileId> {
        let Resolved { path, is_external } = self.resolved(module, request)?;
        let is_followed = (!is_external || is_typescript_source(path)) && !self.project.options.no_resolve;
        is_followed.then(|| self.requested_file(module, request))?
    }

    /// Where a request of a module leads, without reading that file.
    pub fn resolved<'r>(&self, module: &Module, request: &'r Request) -> Option<&'r Resolved> {
        request.resolved.get_or_init(|| self.locate(self.path(module), request.kind, &request.specifier)).as_ref()
    }

    /// Where a request in the file `from` would lead.
    pub fn locate(&self, from: &Path, kind: RequestKind, specifier: &str) -> Option<Resolved> {
        let resolved = match kind {
            RequestKind::Static | RequestKind::Lazy => self.resolver.resolve(from, specifier)?,
            RequestKind::Types => self.resolver.resolve_types(from, specifier)?,
            RequestKind::Path => self.resolver.resolve_path_reference(from, specifier)?,
        };
        match self.referenced.get(&resolved.path) {
            Some(built) => self.files.is_file(built).then(|| Resolved { path: built.clone(), is_external: false }),
            None => self.is_readable(&resolved).then_some(resolved),
        }
    }

    fn is_readable(&self, resolved: &Resolved) -> bool {
        let options = &self.project.options;
        match resolved.path.extension().and_then(|extension| extension.to_str()) {
            Some("ts" | "tsx" | "mts" | "cts") => true,
            Some("json") => options.resolve_json_module,
            Some("js" | "jsx" | "mjs" | "cjs") => options.allow_js && !resolved.is_external,
            _ => is_declaration_file(&resolved.path),
        }
    }
}

fn is_typescript_source(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    matches!(extension, Some("ts" | "tsx" | "mts" | "cts")) && !is_declaration_file(path)
}
