use ngc_decorators::Context;
use ngc_definitions::{HotReplacement, Imports, Writer};
use ngc_diagnostics::Diagnostic;
use ngc_lowering::{Changes, ClassChanges, StaticMember};
use ngc_output::{Code, Quoted, put};
use ngc_scope::{Reexport, ResolvedFile};

use super::definitions::{self, Mode};
use super::hot_replacement;

/// What Angular does to one file.
pub(crate) fn changes<'p>(cx: Context<'p>, file: &ResolvedFile<'p>) -> Result<Changes, Vec<Diagnostic>> {
    changes_with(cx, file, |_, _| {})
}

/// `on_replaceable` sees the definitions of each component that can be replaced while it runs.
pub(crate) fn changes_with<'p>(
    cx: Context<'p>,
    file: &ResolvedFile<'p>,
    mut on_replaceable: impl FnMut(&HotReplacement, &ClassChanges),
) -> Result<Changes, Vec<Diagnostic>> {
    let module = file.analysis.module;
    let _working = ngc_diagnostics::Working::on(cx.program.path(module));
    let mut changes = Changes::default();
    for (span, text) in &file.analysis.debug_names {
        changes.edits.replace(*span, text.clone());
    }
    if file.classes.is_empty() {
        return Ok(changes);
    }

    let is_declared = |name: &str| module.declares(name);
    let core = Imports::free_alias(0, &is_declared);
    let mut writer = Writer::new(&core, &is_declared);
    writer.pool.runtime = cx.options().release.version;
    writer.pool.security_rules = cx.options().release.security_rules.clone();
    let mode = Mode::of(cx);
    let styles: Vec<_> =
        file.classes.iter().map(|class| definitions::styles(&mut writer, mode, class)).collect::<Result<_, _>>()?;
    let mut uses_core = false;
    for (class, styles) in file.classes.iter().zip(styles) {
        let analysis = class.analysis;
        let mut added = ClassChanges { span: analysis.decl.get().span, ..ClassChanges::default() };
        if analysis.is_compiled() {
            let before = writer.pool.statements().text().len();
            definitions::define(cx, &mut writer, class, &styles, &mut added)?;
            let hoisted = &writer.pool.statements().text()[before..];
            if let Some(replacement) = hot_replacement::describe(cx, &writer.imports, analysis, &added, hoisted) {
                on_replaceable(&replacement, &added);
                added.after.append(&writer.hot_replacement_listener(&replacement));
            }
            uses_core = true;
        }
        if analysis.is_jit && cx.options().support_jit_mode {
            let jit = analysis.jit_members(cx, &mut writer.imports);
            let members = [("ctorParameters", jit.constructor), ("propDecorators", jit.properties)];
            added
                .members
                .extend(members.into_iter().filter_map(|(name, value)| Some(StaticMember { name, value: value? })));
            uses_core |= jit.uses_core;
        } else if !analysis.is_compiled() {
            continue;
        }
        changes.removed_decorators.extend(analysis.removed_decorators(cx));
        changes.classes.push(added);
    }

    for specifier in &file.extra_imports {
        put!(changes.imports, "import {};\n", Quoted(specifier));
    }
    changes.imports.append(&writer.imports.statements(uses_core));
    changes.kept_imports = writer.imports.into_kept();
    changes.hoisted = writer.pool.into_statements();
    changes.removed_imports.clone_from(&file.removed_imports);
    if !file.reexports.is_empty() {
        changes.edits.insert(module.decl().get().span.end, reexports(&file.reexports));
    }
    Ok(changes)
}

pub(super) fn reexports(reexports: &[Reexport]) -> Code {
    let mut code = Code::from("\n");
    for Reexport { specifier, name, alias } in reexports {
        put!(code, "export {{ {name} as {alias} }} from {};\n", Quoted(specifier));
    }
    code
}
