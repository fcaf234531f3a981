//! The code of one build. An application's bundler asks for every file even if there are errors, so each gets some.

use std::hash::BuildHasher;
use std::path::PathBuf;

use ngc_diagnostics::Diagnostic;
use ngc_lowering::{Changes, Lowered, Lowering};
use ngc_scope::{Resolution, ResolvedFile};
use ngc_typecheck::Failure;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::bundling::Bundling;
use super::hot::{self, HotFile};
use super::protocol::{Emission, Language, Output, Settings};
use crate::work::Results;
use crate::{Compiler, emit};

/// What the tool has been given in earlier builds.
#[derive(Default)]
pub struct Sent {
    /// A hash of each output.
    outputs: FxHashMap<PathBuf, u64>,
    shapes: hot::Shapes,
}

impl Sent {
    /// The part of a build that is news to the tool.
    pub fn news(&mut self, Emitted { mut outputs, hot_files }: Emitted, changed: &[PathBuf]) -> Emission {
        outputs.retain(|Output { path, source, text }| {
            let hash = FxBuildHasher.hash_one(text);
            let is_new = self.outputs.insert(path.clone(), hash) != Some(hash);
            // The tool forgets the code of a file that has changed.
            is_new || source.as_ref().is_some_and(|source| changed.contains(source))
        });
        Emission { outputs, updates: self.shapes.updates(hot_files, changed) }
    }
}

#[derive(Default)]
pub struct Emitted {
    pub outputs: Vec<Output>,
    hot_files: Vec<HotFile>,
}

pub struct Emitter<'e, 'p> {
    pub compiler: &'e Compiler,
    pub settings: &'e Settings,
    pub resolution: &'e Resolution<'p>,
    /// For each file of the resolution.
    pub bundling: &'e [Bundling],
}

struct EmittedSource {
    path: PathBuf,
    code: Lowered,
    hot: Option<HotFile>,
    errors: Vec<Diagnostic>,
}

impl<'p> Emitter<'_, 'p> {
    pub fn emit(&self, diagnostics: &mut Vec<Diagnostic>) -> Result<Emitted, Failure> {
        let cx = self.resolution.registry.cx;
        let lowering = Lowering::new(cx.program);
        // An application bundles the packages that it imports. A library leaves them as imports.
        let is_emitted = |file: &ResolvedFile| {
            self.settings.application.is_some() || !cx.program.is_package_file(file.analysis.module)
        };
        let files = self.resolution.files.par_iter().zip(self.bundling).filter(|(file, _)| is_emitted(file));
        let sources: Vec<_> = files.map(|(file, bundling)| self.source(&lowering, file, bundling)).collect();

        let (mut outputs, mut rewritten, mut hot_files) = (Vec::new(), Vec::new(), Vec::new());
        for EmittedSource { path, code, hot, errors } in sources {
            match code {
                Lowered::Files(files) => outputs.extend(files.into_iter().map(|file| Output::new(file, Some(&path)))),
                Lowered::ForTypeScript(file) => rewritten.push(file),
            }
            hot_files.extend(hot);
            diagnostics.extend(errors);
        }
        if !rewritten.is_empty() {
            let running = self.compiler.typescript.as_ref();
            let started = running.is_none().then(|| self.compiler.start_typescript()).transpose()?;
            let typescript = running.or(started.as_ref()).expect("one of the two has been started");
            let mut results = Results::default();
            emit::lower_with_typescript(cx.program, typescript, rewritten, &mut results)?;
            for (source, files) in results.javascript {
                outputs
                    .extend(files.into_iter().map(|file| Output::new(file, Some(&cx.program.sources()[source].path))));
            }
            diagnostics.extend(results.emit_errors);
        }
        Ok(Emitted { outputs, hot_files })
    }

    fn source(&self, lowering: &Lowering<'p>, file: &ResolvedFile<'p>, bundling: &Bundling) -> EmittedSource {
        let (cx, module) = (self.resolution.registry.cx, file.analysis.module);
        let path = cx.program.path(module).to_owned();
        let has_errors = !module.syntax_errors.is_empty()
            || file.analysis.diagnostics.iter().any(Diagnostic::is_error)
            || file.classes.iter().any(|class| class.has_errors);
        let mut replaceable = Vec::new();
        let changes = match has_errors {
            true => Err(Vec::new()),
            false => emit::changes_with(cx, file, |hot, class| replaceable.push(hot::Component::new(hot, class))),
        };
        let (mut changes, hot, errors) = match changes {
            Ok(changes) => {
                let hot = HotFile::new(cx.program, lowering, file, &changes, replaceable, &self.settings.changed);
                (changes, cx.options().enable_hmr.then_some(hot), Vec::new())
            }
            Err(errors) => (Changes::default(), None, errors),
        };
        let application = self.settings.application.as_ref();
        application.inspect(|application| bundling.change(cx.program, module, application, &mut changes));
        let code = match application.map_or(Language::JavaScript, |it| it.language) {
            Language::JavaScript => lowering.lower(module, changes),
            Language::TypeScript => Lowered::Files(lowering.rewrite(module, changes)),
        };
        EmittedSource { path, code, hot, errors }
    }
}
