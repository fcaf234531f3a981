//! From resolved classes to output files.
//!
//! `changes` collects what Angular does to one file, and `definitions` what it adds to each class there. `typings`
//! adds the same members to the declarations that TypeScript has written.

mod changes;
mod definitions;
mod hot_replacement;
mod typings;
mod widening;

use ngc_diagnostics::FileId;
use ngc_lowering::{Lowered, Lowering, OutputFile, Rewritten};
use ngc_program::Program;
use ngc_scope::Resolution;
use ngc_typecheck::{EmittedFile, Failure, TypeScript};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(crate) use changes::{changes, changes_with};
pub(crate) use typings::{end_of_imports, members, typings};

use crate::work::{Results, Selection};

/// Each step is taken for a few files in a row, while the processor still has its code at hand.
const FILES_PER_TASK: usize = 8;

/// Adds the JavaScript of the selected sources to the results, and gives those that only TypeScript can lower.
pub(crate) fn javascript(resolution: &Resolution, selection: &Selection, results: &mut Results) -> Vec<Rewritten> {
    let cx = resolution.registry.cx;
    let lowering = Lowering::new(cx.program);
    let lowered = resolution.files.par_chunks(FILES_PER_TASK).with_max_len(1).flat_map_iter(|files| {
        let selected = files.iter().filter(|file| selection.contains(file.analysis.module.file));
        let selected = selected.filter(|file| !cx.program.is_package_file(file.analysis.module));
        let changed: Vec<_> = selected.map(|file| (file.analysis.module, changes::changes(cx, file))).collect();
        changed.into_iter().map(|(module, changes)| (module.file, changes.map(|it| lowering.lower(module, it))))
    });
    let mut rewritten = Vec::new();
    for (source, result) in lowered.collect::<Vec<_>>() {
        match result {
            Ok(Lowered::Files(files)) => _ = results.javascript.insert(source, files),
            Ok(Lowered::ForTypeScript(file)) => rewritten.push(file),
            Err(errors) => results.emit_errors.extend(errors),
        }
    }
    rewritten
}

pub(crate) fn lower_with_typescript(
    program: &Program,
    typescript: &TypeScript,
    rewritten: Vec<Rewritten>,
    results: &mut Results,
) -> Result<(), Failure> {
    let emitted = typescript.emit_javascript(&rewritten.iter().map(|it| (it.file, it.text())).collect::<Vec<_>>())?;
    results.emit_errors.extend(emitted.diagnostics);
    let mut by_source = by_source(program, emitted.files);
    let lowering = Lowering::new(program);
    for file in rewritten {
        let emitted = by_source.remove(&file.file).unwrap_or_default();
        results.lowered_by_typescript.insert(file.file);
        results.javascript.insert(file.file, lowering.finish(file, emitted));
    }
    Ok(())
}

fn by_source(program: &Program, files: Vec<EmittedFile>) -> FxHashMap<FileId, Vec<OutputFile>> {
    let mut groups = FxHashMap::<_, Vec<_>>::default();
    for EmittedFile { path, source, text } in files {
        // The checker may emit a source that our resolver did not find, and its output is due all the same.
        if let Some(source) = source.and_then(|source| program.files.read(&source).ok()) {
            groups.entry(source).or_default().push(OutputFile { path, text });
        }
    }
    groups
}
