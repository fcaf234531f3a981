//! Gathers a build's diagnostics from its stages.

use std::path::PathBuf;
use std::thread;

use ngc_diagnostics::{Diagnostic, FileId};
use ngc_program::Program;
use ngc_scope::{Resolution, ResolvedClass};
use ngc_typecheck::{Blocks, Failure, TypeScript, check_foreign_components};
use rustc_hash::FxHashSet;

use crate::work::join;

/// What is found in a file with a syntax error could be anything, so it is not reported.
pub(crate) fn is_parsed(program: &Program) -> bool {
    program.own_modules().all(|module| module.syntax_errors.is_empty())
}

/// The errors that even an unchecked build has, except those of syntax.
pub(crate) fn front_end(resolution: &Resolution) -> Vec<Diagnostic> {
    let program = resolution.registry.cx.program;
    let mut diagnostics = program.read_errors();
    if !is_parsed(program) {
        return diagnostics;
    }
    for file in &resolution.files {
        diagnostics.extend_from_slice(&file.analysis.diagnostics);
        for component in file.analysis.classes.iter().filter_map(|class| class.directive()?.component.as_ref()) {
            let names: Vec<_> = component.meta.foreign_components.iter().map(|(name, _)| *name).collect();
            diagnostics.extend(check_foreign_components(&component.meta.template, &names));
        }
    }
    diagnostics.extend_from_slice(&resolution.diagnostics);
    diagnostics
}

/// TypeScript tells a syntax error best, but we cannot go on from one that it does not see.
pub(crate) fn with_syntax_errors(program: &Program, mut from_typescript: Vec<Diagnostic>) -> Vec<Diagnostic> {
    if !from_typescript.iter().any(Diagnostic::is_error) {
        from_typescript.extend(program.own_modules().flat_map(|module| module.syntax_errors.iter().cloned()));
    }
    from_typescript
}

/// The diagnostics in some files. A component's source stands for its template too.
pub(crate) fn only(
    resolution: &Resolution,
    typescript: &TypeScript,
    paths: &[PathBuf],
) -> Result<Vec<Diagnostic>, Failure> {
    let program = resolution.registry.cx.program;
    let given: FxHashSet<_> = paths.iter().filter_map(|path| program.sources().id(path)).collect();
    let template_of =
        |class: &ResolvedClass| Some(class.analysis.directive()?.component.as_ref()?.meta.template.text.file());
    let is_wanted = |class: &ResolvedClass| {
        given.contains(&class.analysis.decl.module.file) || template_of(class).is_some_and(|file| given.contains(&file))
    };
    let classes = resolution.files.iter().flat_map(|file| &file.classes).filter(|class| is_wanted(class));
    let shown: FxHashSet<FileId> = classes.filter_map(template_of).chain(given.iter().copied()).collect();
    let sources: Vec<_> =
        program.own_modules().filter(|it| given.contains(&it.file)).map(|it| program.path(it)).collect();

    let mut diagnostics = front_end(resolution);
    thread::scope(|threads| {
        let checked = threads.spawn(|| typescript.check_sources(Some(&sources)));
        diagnostics.extend(Blocks::new(resolution, is_wanted).check(typescript)?);
        let mut checked = join(checked)?;
        typescript.add_missing_types(&mut checked, program.own_modules().filter(|it| given.contains(&it.file)))?;
        diagnostics.extend(checked.diagnostics);
        Ok::<_, Failure>(())
    })?;
    diagnostics.retain(|diagnostic| diagnostic.location.is_none_or(|location| shown.contains(&location.file)));
    // A syntax error hides other errors, so it is shown wherever it is.
    Ok(with_syntax_errors(program, diagnostics))
}
