use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread;

use ngc_decorators::Context;
use ngc_diagnostics::Diagnostic;
use ngc_lowering::OutputFile;
use ngc_program::{Module, ModuleKind, Program};
use ngc_project::{Files, Flags, Project};
use ngc_scope::Resolution;
use ngc_template::Strings;
use ngc_typecheck::{Failure, Lifetime, TypeScript};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::draft::Draft;
use crate::incremental::{Cache, Loaded, Memory, Plan, hash};
use crate::styles::Preprocessor;
use crate::work::{Asked, Checker, Handover, Selection, Start, Work, join, writes_declarations};
use crate::write::write_files;
use crate::{Query, check, flat_module, inspect};

pub struct Compiler {
    pub(crate) flags: Flags,
    pub(crate) files: Files,
    pub(crate) project: Arc<Project>,
    /// Loaded on first use.
    pub(crate) program: OnceLock<Program>,
    pub(crate) typescript: Option<TypeScript>,
    pub(crate) lifetime: Lifetime,
    /// None if each build does everything.
    pub(crate) memory: Option<Memory>,
    /// The files that have had a new text since the last build.
    pub(crate) edited: Vec<PathBuf>,
    /// The bytes of replaced texts that `files` still holds.
    pub(crate) garbage: usize,
    /// Whether the last build failed for want of a template or a style.
    pub(crate) misses_resource: bool,
    pub(crate) preprocessor: Preprocessor,
}

/// The rest of a build, once its styles are settled. It takes the errors in those, and who makes the JavaScript.
pub(crate) type Rest<'r> = Box<dyn FnOnce(Vec<Diagnostic>, Lowerer) -> Result<Build, Failure> + Send + 'r>;

pub(crate) enum Lowerer {
    Build(Option<Draft>),
    Caller(Option<Handover>),
}

#[derive(Debug, Default)]
pub struct Build {
    pub diagnostics: Vec<Diagnostic>,
    /// Empty if there is an error. After an earlier build, only those that may have changed since.
    pub outputs: Vec<OutputFile>,
    /// How many source files were compiled to JavaScript.
    pub compiled: usize,
    /// How many source files had their code or their templates checked.
    pub checked: usize,
    draft: Option<Draft>,
}

impl Build {
    pub fn of_diagnostics(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, ..Self::default() }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Takes the outputs of a single build to the disk.
    pub fn write(&mut self) -> io::Result<()> {
        let published = self.draft.take().map(Draft::publish).unwrap_or_default();
        write_files(self.outputs.iter().filter(|output| !published.contains(&output.path)))
    }
}

impl Compiler {
    /// Reads a tsconfig, or the one in a directory. All diagnostics refer to the sources of `files`.
    pub fn open(files: &Files, path: &Path, flags: &Flags) -> Result<Self, Vec<Diagnostic>> {
        let mut project = Project::load(files, path, flags)?;
        crate::print_release_notice(&project.angular.release);
        let unsupported = project.find_unsupported_options(files);
        if !unsupported.is_empty() {
            return Err(unsupported);
        }
        flat_module::add_index(files, &mut project);
        let (program, typescript, memory, edited, garbage, misses_resource, preprocessor) = Default::default();
        let (flags, files, project, lifetime) = (flags.clone(), files.clone(), Arc::new(project), Lifetime::OneBuild);
        Ok(Self {
            flags,
            files,
            project,
            program,
            typescript,
            lifetime,
            memory,
            edited,
            garbage,
            misses_resource,
            preprocessor,
        })
    }

    /// Keeps the checker and what each build has found, so that a build after [`Self::update`] does little.
    #[must_use]
    pub fn for_many_builds(self) -> Self {
        Self { memory: Some(Memory::default()), lifetime: Lifetime::ManyBuilds, ..self }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// What the diagnostics of the next build refer to. An update can put others in their place.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// It fails if TypeScript is needed and cannot be run. Call it within a [`thread_pool`](crate::thread_pool).
    pub fn build(&mut self) -> Result<Build, Failure> {
        self.conduct(|compiler, resolution, rest| rest(compiler.preprocess(resolution), Lowerer::Build(None)))
    }

    /// As [`Self::build`], for a program that will [write](Build::write) the outputs and exit. `finish` runs before
    /// the build's memory is freed, and so can skip that.
    pub fn build_then<T>(&mut self, finish: impl FnOnce(Build) -> T) -> Result<T, Failure> {
        let lowerer = Lowerer::Build(self.project.options.out_dir.as_deref().and_then(Draft::of));
        self.conduct(|compiler, resolution, rest| rest(compiler.preprocess(resolution), lowerer).map(finish))
    }

    /// Turns the project's Sass and Less into CSS.
    pub(crate) fn preprocess(&self, resolution: &Resolution) -> Vec<Diagnostic> {
        let is_wanted = !self.flags.raw_styles && !self.project.options.no_emit;
        if is_wanted { self.preprocessor.run(resolution) } else { Vec::new() }
    }

    /// Starts a build, and hands over to `proceed` when the front end is done.
    pub(crate) fn conduct<T>(
        &mut self,
        proceed: impl for<'p> FnOnce(&Self, &Resolution<'p>, Rest) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let needs_types = !self.project.options.no_check || writes_declarations(&self.project);
        if needs_types && self.typescript.as_ref().is_none_or(|typescript| !typescript.is_alive()) {
            self.typescript = Some(self.start_typescript()?);
        } else if let (Some(typescript), Some(program)) = (&mut self.typescript, self.program.get())
            && !self.project.options.es_module_interop
        {
            typescript.find_namespace_imports(program);
        }
        let (mut memory, mut misses_resource) = (self.memory.take(), false);
        let edited = self.take_edited();
        let built = thread::scope(|threads| {
            let checker =
                Checker { threads, typescript: self.typescript.as_ref(), files: &self.files, project: &self.project };
            let waits = memory.is_none() && checker.typescript.is_some_and(TypeScript::waits_for_blocks);
            // The checker starts on what is sure to be due, while the front end finds out the rest.
            let is_all_due = memory.as_ref().is_none_or(Memory::is_empty);
            let due = if is_all_due { (!waits).then_some(Work::EVERYTHING) } else { edited };
            let asked = due.map(|work| checker.ask(&work));
            // A failure is kept, and comes again from the calls that need the sources.
            checker.typescript.filter(|_| waits).map(|typescript| threads.spawn(|| typescript.prepare()));
            checker.typescript.filter(|_| !is_all_due).map(|typescript| threads.spawn(|| typescript.load_sources()));
            self.resolve(|resolution| {
                let rest = |errors, lowerer| {
                    let build = self.run(checker, asked, memory.as_mut(), resolution, errors, lowerer)?;
                    misses_resource = build.diagnostics.iter().any(crate::update::is_missing_resource);
                    Ok(build)
                };
                proceed(self, resolution, Box::new(rest))
            })
        });
        // A build that broke off has recorded only half of what it found.
        memory.iter_mut().filter(|_| built.is_err()).for_each(Memory::clear);
        (self.memory, self.misses_resource) = (memory, misses_resource);
        built
    }

    /// The checker's jobs for the sources that were edited, if any were.
    fn take_edited(&mut self) -> Option<Work> {
        let edited: FxHashSet<_> = self.edited.drain(..).filter_map(|path| self.files.sources().id(&path)).collect();
        let sources =
            self.program.get()?.own_modules().filter(|it| it.kind == ModuleKind::Source && edited.contains(&it.file));
        let sources = Some(Selection::Only(sources.map(|module| module.file).collect())).filter(|it| !it.is_empty())?;
        Some(Work { declarations: sources.clone(), sources, ..Work::EVERYTHING })
    }

    /// Builds with the help of the cache on disk, and writes both the outputs and the cache.
    pub fn build_incrementally(&mut self) -> Result<Build, Box<dyn std::error::Error + Send + Sync>> {
        let mut cache = Cache::new(&self.project, &self.flags);
        match cache.load(&Program::unread(self.files.clone(), self.project.clone())) {
            Loaded::UpToDate(warnings) => return Ok(Build::of_diagnostics(warnings)),
            Loaded::Outdated(memory) => self.memory = Some(memory),
        }
        let mut build = self.build()?;
        self.write(&mut build)?;
        let path = cache.path().to_owned();
        let saved = self.memory.as_ref().map(|memory| cache.save(self.program(), memory, &build.diagnostics));
        saved.transpose().map_err(|error| crate::write::about(&path, &error))?;
        Ok(build)
    }

    /// Takes a build's outputs to the disk, and gives the paths that have changed there.
    pub fn write(&mut self, build: &mut Build) -> io::Result<Vec<PathBuf>> {
        let outputs = std::mem::take(&mut build.outputs);
        match &mut self.memory {
            Some(_) if build.has_errors() => Ok(Vec::new()),
            Some(memory) => memory.write(outputs),
            None => write_files(&outputs).map(|()| outputs.into_iter().map(|output| output.path).collect()),
        }
    }

    /// The errors and warnings in these sources and templates alone. It skips files that are not the project's.
    pub fn check_files(&self, paths: &[PathBuf]) -> Result<Vec<Diagnostic>, Failure> {
        let typescript = self.start_typescript()?;
        thread::scope(|threads| {
            threads.spawn(|| typescript.load_sources());
            self.resolve(|resolution| check::only(resolution, &typescript, paths))
        })
    }

    /// Shows a stage of the compiler's work.
    pub fn inspect(&self, query: &Query) -> Result<String, String> {
        self.resolve(|resolution| inspect::inspect(resolution, query))
    }

    pub(crate) fn program(&self) -> &Program {
        self.program.get_or_init(|| Program::load(self.files.clone(), self.project.clone()))
    }

    /// Runs the front end, whose results last for the call of `then`.
    pub(crate) fn resolve<T>(&self, then: impl for<'p> FnOnce(&Resolution<'p>) -> T) -> T {
        let (program, strings) = (self.program(), Strings::default());
        let cx = Context { program, strings: &strings };
        let sources: Vec<&Module> = program.own_modules().filter(|module| !module.is_typings()).collect();
        let analyses: Vec<_> =
            sources.par_iter().with_max_len(4).map(|module| ngc_decorators::analyze(cx, module)).collect();
        let result = then(&Resolution::new(cx, &analyses));
        analyses.into_par_iter().for_each(drop);
        result
    }

    pub(crate) fn start_typescript(&self) -> Result<TypeScript, Failure> {
        let mut typescript = TypeScript::start(&self.files, &self.project, self.lifetime)?;
        if !self.project.options.es_module_interop {
            typescript.find_namespace_imports(self.program());
        }
        Ok(typescript.with_root_dir(self.project.infers_root_dir.then(|| ngc_lowering::root_directory(self.program()))))
    }

    /// All that follows the front end. `asked` is there if the checker has been asked for everything already.
    fn run<'s>(
        &self,
        checker: Checker<'s, '_>,
        mut asked: Option<Asked<'s>>,
        memory: Option<&mut Memory>,
        resolution: &Resolution,
        style_errors: Vec<Diagnostic>,
        lowerer: Lowerer,
    ) -> Result<Build, Failure> {
        let (program, options) = (self.program(), &self.project.options);
        let mut build = Build::of_diagnostics(check::front_end(resolution));
        if !check::is_parsed(program) {
            // The checker sees no fault in such a file, and could take very long over it.
            let from_typescript = if program.own_modules().any(Module::is_nested_too_deeply) {
                checker.typescript.inspect(|typescript| typescript.stop());
                Vec::new()
            } else {
                asked
                    .filter(Asked::is_for_all_sources)
                    .unwrap_or_else(|| checker.ask(&Work::EVERYTHING))
                    .source_errors()?
            };
            build.diagnostics.extend(check::with_syntax_errors(program, from_typescript));
            return Ok(build);
        }
        build.diagnostics.extend(style_errors);
        let (can_emit, mut handover, mut draft) = match lowerer {
            _ if build.has_errors() => (false, None, None),
            Lowerer::Build(draft) => (true, None, draft.filter(|_| memory.is_none())),
            Lowerer::Caller(handover) => (false, handover, None),
        };
        let mut plan = memory.map(|memory| Plan::new(memory, resolution));
        let mut work = plan.as_mut().map_or(Work::EVERYTHING, |plan| plan.next_work(asked.as_ref()));
        let mut checked = FxHashSet::default();
        while !work.is_empty() {
            let unsigned = plan
                .as_ref()
                .filter(|_| !writes_declarations(&self.project))
                .map(Plan::edited)
                .filter(|it| !it.is_empty());
            let signing = checker
                .typescript
                .zip(unsigned)
                .map(|(it, files)| checker.threads.spawn(move || (it.signatures(&files), files)));
            let asked = asked.take().or_else(|| plan.is_some().then(|| checker.ask(&work)));
            let start = asked.map_or_else(|| Start::WithBlocks(handover.take()), Start::Asked);
            let mut results =
                checker.finish(start, &work, resolution, can_emit, draft.as_mut(), || self.start_typescript())?;
            build.compiled += results.javascript.len();
            let sources = resolution.files.iter().map(|file| file.analysis.module.file).filter(|_| !options.no_check);
            checked.extend(sources.filter(|&file| work.sources.contains(file) || work.templates.contains(file)));
            build.diagnostics.extend(results.diagnostics().cloned());

            let Some(plan) = &mut plan else {
                build.outputs =
                    results.javascript.into_values().chain(results.declarations.into_values()).flatten().collect();
                break;
            };
            if let Some((signatures, files)) = signing.map(join) {
                results
                    .signatures
                    .extend(files.into_iter().zip(signatures?).filter_map(|(file, text)| Some((file, hash(text?)))));
            }
            plan.record(&work, &mut results);
            if let Some(typescript) = checker.typescript.filter(|_| std::mem::take(&mut plan.has_new_imports)) {
                plan.record_libraries(typescript.loaded_files()?);
            }
            work = plan.next_work(None);
        }
        build.checked = checked.len();
        if let Some(plan) = plan {
            build.diagnostics.extend(plan.remembered_warnings());
            build.outputs = plan.finish(build.has_errors());
        }
        if build.has_errors() {
            build.outputs.clear();
        } else {
            build.draft = draft;
        }
        Ok(build)
    }
}
