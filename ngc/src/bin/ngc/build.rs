//! The commands that build or check once.

use std::io::Write;
use std::path::PathBuf;

use ngc::{Build, Compiler, Member};
use ngc_project::Files;
use rayon::prelude::*;

use crate::arguments::Arguments;
use crate::output::{Exit, exit, fail, report};
use crate::progress::Progress;
use crate::watch;

pub fn build(arguments: &Arguments) -> ! {
    if arguments.watch {
        watch::watch(arguments);
    }
    let (files, progress) = (Files::new(), Progress::start());
    if arguments.build.is_some() {
        build_with_references(arguments, &files, &progress);
    }
    let mut compiler = open(arguments, &files);
    let finish = |build| {
        progress.clear();
        finish(arguments, &files, build)
    };
    let options = &compiler.project().options;
    let failure = if options.incremental {
        compiler.build_incrementally().map(finish).unwrap_or_else(|failure| failure.to_string())
    } else {
        compiler.build_then(finish).unwrap_or_else(|failure| failure.to_string())
    };
    progress.clear();
    fail(&failure)
}

fn build_with_references(arguments: &Arguments, files: &Files, progress: &Progress) -> ! {
    let stages =
        arguments.members(files).unwrap_or_else(|errors| finish(arguments, files, Build::of_diagnostics(errors)));
    let mut failed = Vec::new();
    for stage in stages {
        let (ready, blocked): (Vec<_>, Vec<_>) =
            stage.into_iter().partition(|it| !it.references.iter().any(|it| failed.contains(it)));
        let build = |member: &Member| {
            let files = Files::new();
            let built = match Compiler::open(&files, &member.tsconfig, &arguments.flags) {
                Ok(mut compiler) => compiler.build_incrementally(),
                Err(errors) => Ok(Build::of_diagnostics(errors)),
            };
            (files, built)
        };
        let results: Vec<_> = ready.par_iter().map(build).collect();
        for (member, (files, built)) in ready.into_iter().zip(results) {
            let build = built.inspect_err(|_| progress.clear()).unwrap_or_else(|failure| fail(&failure));
            if !build.diagnostics.is_empty() {
                progress.clear();
                report(arguments, &files, &build.diagnostics);
            }
            failed.extend(build.has_errors().then_some(member.tsconfig));
        }
        for member in blocked {
            _ = writeln!(
                std::io::stderr(),
                "ngc: Skipped '{}', which needs a project that has errors.",
                member.tsconfig.display()
            );
            failed.push(member.tsconfig);
        }
    }
    progress.clear();
    exit(if failed.is_empty() { Exit::Success } else { Exit::Errors })
}

pub fn check(mut arguments: Arguments, paths: &[PathBuf]) -> ! {
    arguments.flags = arguments.flags.with("noEmit", true).with("noCheck", false);
    if paths.is_empty() {
        // Not even a cache.
        arguments.flags = arguments.flags.with("incremental", false);
        build(&arguments);
    }
    let absolute = |path: &PathBuf| {
        let found = path.metadata().and_then(|_| std::path::absolute(path));
        ngc_project::normalize(
            &found.unwrap_or_else(|error| fail(&format!("Cannot read '{}': {error}", path.display()))),
        )
    };
    let (files, paths) = (Files::new(), paths.iter().map(absolute).collect::<Vec<_>>());
    let diagnostics = open(&arguments, &files).check_files(&paths).unwrap_or_else(|failure| fail(&failure));
    finish(&arguments, &files, Build::of_diagnostics(diagnostics))
}

pub fn open(arguments: &Arguments, files: &Files) -> Compiler {
    Compiler::open(files, &arguments.project, &arguments.flags)
        .unwrap_or_else(|diagnostics| finish(arguments, files, Build::of_diagnostics(diagnostics)))
}

fn finish(arguments: &Arguments, files: &Files, mut build: Build) -> ! {
    let written = build.write();
    report(arguments, files, &build.diagnostics);
    written.unwrap_or_else(|error| fail(&error));
    exit(if build.has_errors() { Exit::Errors } else { Exit::Success })
}
