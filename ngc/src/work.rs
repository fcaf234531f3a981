//! One round of a build: checking and emitting a selection of files. A clean build is one round of everything.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{Scope, ScopedJoinHandle};

use ngc_diagnostics::{Diagnostic, FileId};
use ngc_lowering::OutputFile;
use ngc_project::{Files, Project};
use ngc_scope::Resolution;
use ngc_typecheck::{Blocks, Busy, Checked, Emitted, Failure, TypeScript};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::draft::Draft;
use crate::emit;

#[derive(Clone)]
pub(crate) enum Selection {
    All,
    Only(FxHashSet<FileId>),
}

/// The files for each job.
pub(crate) struct Work {
    pub sources: Selection,
    pub templates: Selection,
    pub declarations: Selection,
    pub javascript: Selection,
}

/// What came of some [`Work`]. A job is whole if nothing kept it from getting to all of its files.
#[derive(Default)]
pub(crate) struct Results {
    pub source_errors: Vec<Diagnostic>,
    pub are_sources_whole: bool,
    pub template_diagnostics: Vec<Diagnostic>,
    pub emit_errors: Vec<Diagnostic>,
    pub declarations: FxHashMap<FileId, Vec<OutputFile>>,
    pub are_declarations_whole: bool,
    pub javascript: FxHashMap<FileId, Vec<OutputFile>>,
    pub is_javascript_whole: bool,
    pub lowered_by_typescript: FxHashSet<FileId>,
    /// The hash of each file's declarations, as TypeScript wrote them.
    pub signatures: FxHashMap<FileId, u64>,
}

/// The checker, on threads that wait for its answers while the front end works.
#[derive(Clone, Copy)]
pub(crate) struct Checker<'s, 'e> {
    pub threads: &'s Scope<'s, 'e>,
    /// None if the build needs no types.
    pub typescript: Option<&'e TypeScript>,
    pub files: &'e Files,
    pub project: &'e Project,
}

/// The jobs that need nothing from the front end, under way.
pub(crate) struct Asked<'s> {
    pub sources: Selection,
    pub declarations: Selection,
    checked: Option<ScopedJoinHandle<'s, Result<Checked, Failure>>>,
    declared: Option<ScopedJoinHandle<'s, Result<Emitted, Failure>>>,
    busy: Busy,
}

/// Where the checker stands when the front end is done.
pub(crate) enum Start<'s> {
    Asked(Asked<'s>),
    /// It has few cores, and waits for the blocks.
    WithBlocks(Option<Handover>),
}

/// For a caller that has other work for the cores until it has the declarations. They may come here in place of the
/// results, and the checks then start once they are taken.
pub(crate) type Handover = SyncSender<Vec<OutputFile>>;

impl Selection {
    pub fn contains(&self, file: FileId) -> bool {
        match self {
            Self::All => true,
            Self::Only(files) => files.contains(&file),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Only(files) if files.is_empty())
    }

    fn listed(&self) -> Option<Vec<FileId>> {
        if let Self::Only(files) = self { Some(files.iter().copied().collect()) } else { None }
    }
}

impl Work {
    pub const EVERYTHING: Self = Self {
        sources: Selection::All,
        templates: Selection::All,
        declarations: Selection::All,
        javascript: Selection::All,
    };

    pub fn is_empty(&self) -> bool {
        [&self.sources, &self.templates, &self.declarations, &self.javascript].into_iter().all(Selection::is_empty)
    }
}

impl Results {
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        // Some mistakes that stop the code generator are found by the checker too, if it runs.
        let start = |it: &Diagnostic| it.location.map(|at| (at.file, at.span.start));
        let checked: FxHashSet<_> = self.template_diagnostics.iter().filter(|it| it.is_error()).map(start).collect();
        let emit_errors = self.emit_errors.iter().filter(move |error| !checked.contains(&start(error)));
        self.source_errors.iter().chain(&self.template_diagnostics).chain(emit_errors)
    }
}

pub(crate) fn writes_declarations(project: &Project) -> bool {
    project.options.declaration && !project.options.no_emit
}

impl<'s> Checker<'s, '_> {
    pub fn ask(self, work: &Work) -> Asked<'s> {
        let (sources, declared) = (work.sources.listed(), work.declarations.listed());
        let check = move |typescript: &TypeScript| {
            let paths =
                sources.map(|all| all.iter().map(|&it| self.files.sources()[it].path.as_path()).collect::<Vec<_>>());
            typescript.check_sources(paths.as_deref())
        };
        let declares = writes_declarations(self.project) && !work.declarations.is_empty();
        let (checked, sources) =
            self.typescript.filter(|_| !work.sources.is_empty()).map(|it| self.start(move || check(it))).unzip();
        let (declared, declarations) = (self.typescript.filter(|_| declares))
            .map(|typescript| self.start(move || typescript.emit_declarations(declared.as_deref())))
            .unzip();
        let busy = Busy { sources, declarations, elsewhere: false };
        Asked { sources: work.sources.clone(), declarations: work.declarations.clone(), checked, declared, busy }
    }

    /// The channel closes when the job ends.
    fn start<T: Send + 's>(self, job: impl FnOnce() -> T + Send + 's) -> (ScopedJoinHandle<'s, T>, Receiver<()>) {
        let (running, ended) = mpsc::channel();
        (self.threads.spawn(move || (job(), running).0), ended)
    }

    /// Does the rest of the work. `can_emit` is false after errors that would trip the code generator, and `spawn`
    /// starts a checker for a build that turns out to need one.
    pub fn finish(
        self,
        start: Start<'s>,
        work: &Work,
        resolution: &Resolution,
        can_emit: bool,
        draft: Option<&mut Draft>,
        spawn: impl FnOnce() -> Result<TypeScript, Failure>,
    ) -> Result<Results, Failure> {
        let (program, options) = (resolution.registry.cx.program, &self.project.options);
        let blocks = self.typescript.filter(|_| !options.no_check && !work.templates.is_empty()).map(|typescript| {
            (Blocks::new(resolution, |class| work.templates.contains(class.analysis.decl.module.file)), typescript)
        });
        let mut results = Results::default();
        let (asked, templates) = match start {
            Start::Asked(asked) => (asked, blocks.map(|(blocks, it)| self.threads.spawn(|| blocks.check(it)))),
            // Blocks import a package's sources by relative paths, for which TypeScript would emit those sources.
            Start::WithBlocks(handover) if program.has_package_files() => {
                let asked = self.ask_for_all(resolution, handover, &mut results)?;
                (asked, blocks.map(|(blocks, it)| self.threads.spawn(|| blocks.check(it))))
            }
            Start::WithBlocks(handover) => {
                blocks.iter().for_each(|(blocks, typescript)| blocks.join_sources(typescript));
                let elsewhere = handover.is_some();
                let mut asked = self.ask_for_all(resolution, handover, &mut results)?;
                let busy = Busy { elsewhere, ..std::mem::take(&mut asked.busy) };
                (asked, blocks.map(|(blocks, it)| self.threads.spawn(|| blocks.check_joined(it, busy))))
            }
        };
        let lowers = can_emit && !options.no_emit;
        let rewritten = if lowers { emit::javascript(resolution, &work.javascript, &mut results) } else { Vec::new() };
        results.is_javascript_whole = can_emit && results.emit_errors.is_empty();

        let error_count = results.emit_errors.len();
        asked.declared.map(join).transpose()?.into_iter().for_each(|it| emit::typings(resolution, it, &mut results));
        results.are_declarations_whole = results.emit_errors.len() == error_count;
        if let Some(draft) = draft.filter(|_| results.emit_errors.is_empty()) {
            let is_checking = || is_running(asked.checked.as_ref()) || is_running(templates.as_ref());
            let outputs = results.javascript.values().chain(results.declarations.values()).flatten();
            // The usual way of writing will meet the same error, and report it.
            _ = draft.add(outputs.take_while(|_| is_checking()));
        }
        let mut checked = asked.checked.map(join).transpose()?;
        if let Some((checked, typescript)) = checked.as_mut().zip(self.typescript) {
            typescript.add_missing_types(checked, program.own_modules().filter(|it| work.sources.contains(it.file)))?;
            typescript.compare_file_lists(checked, program)?;
        }
        results.are_sources_whole = checked.as_ref().is_none_or(|checked| checked.is_complete);
        results.source_errors = checked.map(|checked| checked.diagnostics).unwrap_or_default();
        results.template_diagnostics = templates.map(join).transpose()?.unwrap_or_default();

        if !rewritten.is_empty() {
            if !results.diagnostics().any(Diagnostic::is_error) {
                let started = self.typescript.is_none().then(spawn).transpose()?;
                let typescript = self.typescript.or(started.as_ref()).expect("one of the two has been started");
                emit::lower_with_typescript(program, typescript, rewritten, &mut results)?;
            }
            let is_complete = !results.diagnostics().any(Diagnostic::is_error);
            results.is_javascript_whole = is_complete;
        }
        Ok(results)
    }

    fn ask_for_all(
        self,
        resolution: &Resolution,
        handover: Option<Handover>,
        results: &mut Results,
    ) -> Result<Asked<'s>, Failure> {
        // By name, they are declared one after another, which on few cores is quicker than all at once.
        let declarations = Selection::Only(resolution.files.iter().map(|file| file.analysis.module.file).collect());
        let Some(handover) = handover else { return Ok(self.ask(&Work { declarations, ..Work::EVERYTHING })) };
        let none = || Selection::Only(FxHashSet::default());
        let declared = self.ask(&Work { declarations, sources: none(), ..Work::EVERYTHING }).declared;
        declared.map(join).transpose()?.into_iter().for_each(|it| emit::typings(resolution, it, results));
        if results.emit_errors.is_empty() {
            // A caller that has given up takes nothing.
            _ = handover.send(results.declarations.drain().flat_map(|(_, outputs)| outputs).collect());
        }
        Ok(self.ask(&Work { declarations: none(), ..Work::EVERYTHING }))
    }
}

impl Asked<'_> {
    pub fn is_for_all_sources(&self) -> bool {
        matches!(self.sources, Selection::All)
    }

    /// For a project with a syntax error, which is all that is worth reporting.
    pub fn source_errors(self) -> Result<Vec<Diagnostic>, Failure> {
        Ok(self.checked.map(join).transpose()?.map(|checked| checked.diagnostics).unwrap_or_default())
    }
}

fn is_running<T>(thread: Option<&ScopedJoinHandle<T>>) -> bool {
    thread.is_some_and(|thread| !thread.is_finished())
}

pub(crate) fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
