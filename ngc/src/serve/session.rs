//! The builds of one project, on a thread of their own.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use ngc_decorators::{Component, Style};
use ngc_diagnostics::Diagnostic;
use ngc_lowering::OutputFile;
use ngc_project::{Files, Flags};
use ngc_scope::{Resolution, ResolvedClass, ResolvedFile};
use ngc_typecheck::{Failure, Lifetime};
use rayon::prelude::*;

use super::bundling::Bundling;
use super::configuration;
use super::outputs::{Emitted, Emitter, Sent};
use super::protocol::{
    Analysis, Diagnosis, Emission, Output, Reply, Settings, Step, StyleRequest, Supplies, WorkerRequest,
};
use crate::compiler::{Lowerer, Rest};
use crate::work::join;
use crate::{Compiler, styles};

pub struct Job {
    pub step: Step,
    pub reply: Reply,
}

struct Session {
    queue: Receiver<Job>,
    /// The request for the next build, if it came before the last one was done.
    next: Option<Job>,
    /// The compiler of the last build, and the overlays that it was opened with.
    kept: Option<(Compiler, Vec<(PathBuf, String)>)>,
    has_built: bool,
    sent: Sent,
}

pub fn run(queue: Receiver<Job>) {
    let mut session = Session { queue, next: None, kept: None, has_built: false, sent: Sent::default() };
    while let Some(Job { step, reply }) = session.next.take().or_else(|| session.queue.recv().ok()) {
        match step {
            Step::Analyze(settings) => session.build(&settings, reply),
            _ => reply.refuse(OUT_OF_ORDER),
        }
    }
}

const OUT_OF_ORDER: &str = "The steps of a build are `analyze`, `emit` and `diagnose`.";

impl Session {
    /// The next request, unless that starts another build or the session is closed.
    fn step(&mut self) -> Option<Job> {
        if self.next.is_some() {
            return None;
        }
        let job = self.queue.recv().ok()?;
        if let Step::Analyze(_) = job.step {
            self.next = Some(job);
            return None;
        }
        Some(job)
    }

    fn await_supplies(&mut self) -> Option<(Supplies, Reply)> {
        loop {
            match self.step()? {
                Job { step: Step::Emit(supplies), reply } => return Some((supplies, reply)),
                Job { reply, .. } => reply.refuse(OUT_OF_ORDER),
            }
        }
    }

    /// Waits to be asked for the diagnostics.
    fn conclude(&mut self, diagnosis: Result<Diagnosis, String>) {
        while let Some(Job { step, reply }) = self.step() {
            match step {
                Step::Diagnose {} => return reply.send(diagnosis),
                _ => reply.refuse(OUT_OF_ORDER),
            }
        }
    }

    fn build(&mut self, settings: &Settings, reply: Reply) {
        let overlays = configuration::overlays(settings);
        let kept = self.kept.take().filter(|(compiler, old)| *old == overlays && !compiler.misses_resource);
        // The tool knows of changes only to the files that it has been told of.
        let kept = kept.and_then(|(mut compiler, _)| compiler.catch_up().ok().map(|_| compiler));
        let files = Files::with_overlays(overlays.clone());
        let open = || {
            let compiler = Compiler::open(&files, &overlays[0].0, &Flags::default())?;
            Ok(if settings.expects_rebuilds || self.has_built { compiler.for_many_builds() } else { compiler })
        };
        let mut compiler = match kept.map_or_else::<Result<_, Vec<_>>, _, _>(open, Ok) {
            Ok(compiler) => compiler,
            Err(errors) => return self.refuse(settings, &files, &errors, reply),
        };
        self.has_built = true;
        let mut reply = Some(reply);
        let built = compiler.conduct(|compiler, resolution, rest| {
            self.converse(compiler, settings, resolution, rest, reply.take().expect("this runs once"))
        });
        let diagnosis = built.map(|all| Diagnosis::new(compiler.files().sources(), &all)).map_err(|it| it.to_string());
        self.kept = (compiler.lifetime == Lifetime::ManyBuilds).then_some((compiler, overlays));
        match reply {
            Some(reply) => reply.send(diagnosis),
            None => self.conclude(diagnosis),
        }
    }

    /// The checker works while the tool makes the styles, and mostly also while it bundles.
    fn converse(
        &mut self,
        compiler: &Compiler,
        settings: &Settings,
        resolution: &Resolution,
        rest: Rest,
        reply: Reply,
    ) -> Result<Vec<Diagnostic>, Failure> {
        let find = |file: &ResolvedFile| match settings.application {
            Some(_) => Bundling::find(resolution.registry.cx.program, file.analysis.module),
            None => Bundling::default(),
        };
        let mut bundling: Vec<_> = resolution.files.par_iter().map(find).collect();
        reply.send(Ok(analysis(resolution, &bundling)));
        thread::scope(|threads| {
            let (handover, declarations) = mpsc::sync_channel(0);
            let lowerer =
                Lowerer::Caller((settings.bundles_meanwhile && settings.application.is_none()).then_some(handover));
            let checking = thread::Builder::new().stack_size(crate::STACK_SIZE);
            let checking = checking.spawn_scoped(threads, || rest(Vec::new(), lowerer));
            let checking = checking.expect("a thread can be started");
            let Some((Supplies { styles, workers }, reply)) = self.await_supplies() else { return Ok(Vec::new()) };
            let mut diagnostics = settle_styles(compiler, resolution, styles);
            let requests = bundling.iter_mut().flat_map(|file| &mut file.workers);
            requests.zip(workers).for_each(|(worker, address)| worker.bundled = address);

            let emitter = Emitter { compiler, settings, resolution, bundling: &bundling };
            let emitted =
                if compiler.project.options.no_emit { Ok(Emitted::default()) } else { emitter.emit(&mut diagnostics) };
            let answer = |declarations: Result<Vec<OutputFile>, Failure>, is_faulty: bool| {
                let emitted = declarations.and_then(|declarations| {
                    let mut emitted = emitted?;
                    emitted.outputs.extend(declarations.into_iter().map(|file| Output::new(file, None)));
                    Ok(if is_faulty && settings.application.is_none() { Emitted::default() } else { emitted })
                });
                reply.send(emitted.map(|it| self.sent.news(it, &settings.changed)).map_err(|it| it.to_string()));
            };
            let early = if settings.application.is_some() { Some(Vec::new()) } else { declarations.recv().ok() };
            if let Some(declarations) = early {
                answer(Ok(declarations), diagnostics.iter().any(Diagnostic::is_error));
                diagnostics.extend(join(checking)?.diagnostics);
            } else {
                let mut checked = join(checking);
                checked.iter_mut().for_each(|build| diagnostics.append(&mut build.diagnostics));
                answer(checked.map(|build| build.outputs), diagnostics.iter().any(Diagnostic::is_error));
            }
            Ok(diagnostics)
        })
    }

    /// A build of a project that cannot be read has no outputs, only errors.
    fn refuse(&mut self, settings: &Settings, files: &Files, errors: &[Diagnostic], reply: Reply) {
        let blamed = errors.iter().filter_map(|error| Some(files.sources()[error.location?.file].path.clone()));
        reply.send(Ok(Analysis { files: blamed.chain([settings.project.clone()]).collect(), ..Analysis::default() }));
        if let Some((_, reply)) = self.await_supplies() {
            reply.send(Ok(Emission::default()));
            self.conclude(Ok(Diagnosis::new(files.sources(), errors)));
        }
    }
}

fn settle_styles(
    compiler: &Compiler,
    resolution: &Resolution,
    supplied: Option<Vec<Option<String>>>,
) -> Vec<Diagnostic> {
    let Some(mut supplied) = supplied.map(Vec::into_iter) else { return compiler.preprocess(resolution) };
    for (_, component) in styles::components(resolution) {
        styles::replace(resolution.registry.cx.program, component, || supplied.next().flatten());
    }
    Vec::new()
}

fn analysis(resolution: &Resolution, bundling: &[Bundling]) -> Analysis {
    let program = resolution.registry.cx.program;
    let path = |file| program.sources()[file].path.clone();
    let mut analysis = Analysis::default();
    let own = program.project.config_files.iter().copied().chain(program.own_modules().map(|module| module.file));
    let generated: Vec<_> = program.files.overlays().collect();
    analysis.files.extend(own.filter(|file| !generated.contains(file)).map(path));
    for (class, component) in styles::components(resolution) {
        analysis.files.extend(styles::resources(component).map(path));
        analysis.styles.extend(style_requests(resolution, class, component));
        analysis.has_undeclared_component |= class.scope.is_none() && !class.has_errors;
    }
    for (file, bundling) in resolution.files.iter().zip(bundling) {
        let request = |address| WorkerRequest { address, containing_file: path(file.analysis.module.file) };
        analysis.workers.extend(bundling.workers.iter().map(|worker| request(worker.address.clone())));
    }
    analysis
}

fn style_requests(resolution: &Resolution, class: &ResolvedClass, component: &Component) -> Vec<StyleRequest> {
    let sources = resolution.registry.cx.program.sources();
    let (decl, template) = (class.analysis.decl, &component.meta.template.text);
    let mut orders = 0..;
    let request = |&style: &Style| {
        let container = if matches!(style, Style::Element(_)) && template.is_in_file() {
            template.file()
        } else {
            decl.module.file
        };
        let file = if let Style::File(file) = style { Some(sources[file].path.clone()) } else { None };
        StyleRequest {
            text: if file.is_none() { style.text(sources).into() } else { String::new() },
            order: if file.is_none() { orders.next() } else { None },
            file,
            containing_file: sources[container].path.clone(),
            class_name: decl.name().into(),
        }
    };
    component.written_styles.iter().map(request).collect()
}
