//! Adds the `ɵ` members to the declarations that TypeScript has written.

use ngc_decorators::{Analysis, Context, Role, imported, transplant};
use ngc_definitions::{ClassReference, Imports, typings};
use ngc_lowering::OutputFile;
use ngc_output::{Code, Edits, Key, put};
use ngc_program::{Decl, Module, Result, summarize};
use ngc_project::is_declaration_file;
use ngc_scope::{Resolution, ResolvedFile};
use ngc_typecheck::Emitted;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::widening::widen_array_properties;
use super::{by_source, changes};
use crate::incremental::hash;
use crate::work::Results;

pub(crate) fn typings(resolution: &Resolution, emitted: Emitted, results: &mut Results) {
    let cx = resolution.registry.cx;
    results.declarations = by_source(cx.program, emitted.files);
    for (&source, outputs) in results.declarations.iter().filter(|_| emitted.diagnostics.is_empty()) {
        let declarations = outputs.iter().find(|output| is_declaration_file(&output.path));
        results.signatures.extend(declarations.map(|output| (source, hash(&output.text))));
    }
    results.emit_errors.extend(emitted.diagnostics);
    if !cx.program.project.options.strict_null_checks {
        for (&source, outputs) in &mut results.declarations {
            for OutputFile { path, text } in outputs.iter_mut().filter(|output| is_declaration_file(&output.path)) {
                widen_array_properties(source, &cx.program.sources()[source].text, path, text);
            }
        }
    }
    let decorated = resolution.files.iter().filter(|file| !file.classes.is_empty() && !cx.is_local());
    let decorated: FxHashMap<_, _> = decorated.map(|file| (file.analysis.module.file, file)).collect();
    let outputs = results.declarations.par_iter_mut();
    let errors = outputs.filter_map(|(source, outputs)| amend(cx, decorated.get(source)?, outputs).err());
    results.emit_errors.par_extend(errors.map(|error| *error));
}

/// `outputs` are the file's declarations and maybe their map.
fn amend<'p>(cx: Context<'p>, file: &ResolvedFile<'p>, outputs: &mut [OutputFile]) -> Result<()> {
    let _working = ngc_diagnostics::Working::on(cx.program.path(file.analysis.module));
    let Some(index) = outputs.iter().position(|output| is_declaration_file(&output.path)) else { return Ok(()) };
    let (id, text) = (file.analysis.module.file, std::mem::take(&mut outputs[index].text));
    let declared = &summarize(id, &outputs[index].path, &text);
    let is_declared = |name: &str| declared.declares(name);
    let mut imports = Imports::new(&Imports::free_alias(0, &is_declared), &is_declared);

    let mut insertions = Vec::new();
    for class in declared.classes() {
        let mut compiled = file.classes.iter().map(|class| class.analysis).filter(|analysis| analysis.is_compiled());
        if let Some(analysis) = compiled.find(|analysis| analysis.decl.qualified_name() == class.qualified_name()) {
            insertions.push((line_start(&text, class), members(cx, analysis, &mut imports, None)?));
        }
    }
    insertions.insert(0, (end_of_imports(declared, &text), imports.statements(!insertions.is_empty())));
    if !file.reexports.is_empty() {
        let end = text.rfind("//# sourceMappingURL").unwrap_or(text.len());
        insertions.push((end as u32, changes::reexports(&file.reexports)));
    }

    let added_lines: Vec<_> = insertions
        .iter()
        .map(|(at, code)| (text[..*at as usize].matches('\n').count() as u32, code.text().matches('\n').count()))
        .collect();
    for map in outputs.iter_mut().filter(|output| !is_declaration_file(&output.path)) {
        map.text = with_blank_lines(&map.text, &added_lines);
    }
    let mut edits = Edits::default();
    insertions.into_iter().for_each(|(offset, code)| edits.insert(offset, code));
    outputs[index].text = edits.apply(id, &text).into_text();
    Ok(())
}

/// `lists` stand in for an NgModule's declarations, imports and exports, if the typings are not those of its source.
pub(crate) fn members<'p>(
    cx: Context<'p>,
    class: &Analysis<'p>,
    imports: &mut Imports,
    lists: Option<&[Vec<ClassReference>; 3]>,
) -> Result<Code> {
    let mut code = Code::new();
    let mut add = |name: &str, ty: Code| put!(code, "    static {name}: {};\n", ty.text());
    let provider = class.service.as_ref().map(|it| it.class).or(class.injectable.as_ref().map(|it| it.class));
    let provider = provider.map(|name| typings::injectable(imports, name, cx.options().release.version));
    let is_module = matches!(class.role, Some(Role::NgModule(_)));
    provider.iter().filter(|_| is_module).for_each(|ty| add("ɵprov", ty.clone()));
    class.factory.iter().for_each(|factory| add("ɵfac", typings::factory(imports, factory)));
    match &class.role {
        None => {}
        Some(Role::Pipe(pipe)) => add("ɵpipe", typings::pipe(imports, &pipe.meta)),
        Some(Role::Directive(directive)) => {
            let component = directive.component.as_ref().map(|component| &component.meta);
            add(
                if component.is_some() { "ɵcmp" } else { "ɵdir" },
                typings::directive(imports, &directive.meta, component),
            );
            for (name, transform) in
                directive.meta.inputs.keys().filter_map(|name| Some((name, directive.transforms.get(name)?)))
            {
                let mut name_import =
                    |it: ngc_program::Import| imports.to_code(&imported(&it.specifier, it.name)).into_text();
                let written = |ty| {
                    transplant(cx.program, ty, (transform.module, transform.owner), class.decl.module, &mut name_import)
                };
                let ty = transform.accepts.map(written).transpose()?.unwrap_or_else(|| "unknown".to_owned());
                add(&Key(&format!("ngAcceptInputType_{name}")).to_string(), ty.into());
            }
        }
        Some(Role::NgModule(module)) => {
            let meta = &module.meta;
            let [mut declarations, mut imported, exports] = [&meta.declarations, &meta.imports, &meta.exports]
                .map(|list| list.resolved().iter().collect::<Vec<_>>());
            if cx.options().only_publish_public_typings_for_ng_modules {
                let is_exported =
                    |class: &ngc_program::Reference| module.exports.classes.iter().any(|it| it.decl == class.decl);
                let mut exported = module.declarations.classes.iter().map(is_exported);
                declarations.retain(|_| exported.next() == Some(true));
                imported.clear();
            }
            let lists = lists.map_or([declarations, imported, exports], |lists| lists.each_ref().map(Vec::from_iter));
            add("ɵmod", typings::ng_module(imports, meta.class, lists));
            add("ɵinj", typings::injector(imports, meta.class));
        }
    }
    provider.into_iter().filter(|_| !is_module).for_each(|ty| add("ɵprov", ty));
    Ok(code)
}

/// Where the line of the class's closing brace starts.
fn line_start(text: &str, class: Decl) -> u32 {
    text[..class.get().span.end as usize - 1].trim_end_matches(' ').len() as u32
}

pub(crate) fn end_of_imports(module: &Module, text: &str) -> u32 {
    let imports = module.imports.iter().filter(|import| module.bindings(import).all(Decl::is_top_level));
    let end = match imports.map(|import| import.span.end as usize).max() {
        Some(end) => text[end..].find('\n').map_or(text.len(), |rest| end + rest + 1),
        None => {
            let mut lines = text
                .split_inclusive('\n')
                .scan(0, |end, line| Some((line, *end + line.len())).inspect(|it| *end = it.1));
            let directives = lines.by_ref().filter(|(line, _)| line.starts_with("/// <") || line.starts_with("#!"));
            directives.last().map_or(0, |(_, end)| end)
        }
    };
    end as u32
}

/// A source map for the same text with a number of lines inserted before each of the given ones.
fn with_blank_lines(map: &str, added: &[(u32, usize)]) -> String {
    const KEY: &str = "\"mappings\":\"";
    let Some((head, rest)) = map.split_once(KEY) else { return map.to_owned() };
    let mut result = format!("{head}{KEY}");
    let (mappings, tail) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
    for (line, segments) in mappings.split_inclusive(';').enumerate() {
        added
            .iter()
            .filter(|(before, _)| *before as usize == line)
            .for_each(|&(_, count)| result.push_str(&";".repeat(count)));
        result.push_str(segments);
    }
    result + tail
}
