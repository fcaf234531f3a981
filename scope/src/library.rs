//! The options that serve libraries and other build systems: flat modules, deep re-exports, and local mode's imports.

use indexmap::IndexSet;
use ngc_decorators::{Analysis, Context, Role};
use ngc_diagnostics::{Diagnostic, Ng};
use ngc_program::{Decl, Naming, Reference};
use rustc_hash::FxHashSet;

use crate::{Modules, Registry, ResolvedFile};

/// `export { name as alias } from specifier`
#[derive(Debug, Hash)]
pub struct Reexport {
    pub specifier: String,
    pub name: String,
    pub alias: String,
}

/// A library's users get the directives that its public classes expose from its entry point, so they must be there.
pub(crate) fn check_entry_point(registry: &Registry, errors: &mut Vec<Diagnostic>) {
    let program = registry.cx.program;
    let Some(entry) = program.project.flat_module_entry.as_ref().and_then(|path| program.sources().id(path)) else {
        return;
    };
    let entry = program.module(entry).decl();
    let mut pending: Vec<Decl> =
        program.exported_names(entry).filter_map(|name| Some(program.export(entry, name)?.decl)).collect();
    let mut seen: FxHashSet<_> = pending.iter().copied().collect();
    while let Some(public) = pending.pop() {
        let exposed: Vec<_> = match registry.analysis(public).and_then(|analysis| analysis.role.as_ref()) {
            Some(Role::NgModule(module)) => module.exports.classes.iter().map(|class| class.decl).collect(),
            Some(Role::Directive(it)) if !registry.cx.is_local() => {
                it.hosted.iter().map(|hosted| hosted.class.decl).collect()
            }
            _ => continue,
        };
        for class in exposed.into_iter().filter(|&class| !class.module.is_typings() && seen.insert(class)) {
            let message = format!(
                "The library's entry point must export '{}', since '{}' exposes it.",
                class.name(),
                public.name()
            );
            errors.push(Diagnostic::error(Ng::SymbolNotExported, class.name_location(), message));
            pending.push(class);
        }
    }
}

/// Under `generateDeepReexports`, a module's file exports all that the module does.
pub(crate) fn reexport<'p>(
    cx: Context<'p>,
    modules: &Modules<'p>,
    class: &Analysis<'p>,
    reexports: &mut Vec<Reexport>,
    errors: &mut Vec<Diagnostic>,
) {
    let (program, module, file) = (cx.program, class.decl, class.decl.module);
    let is_wanted =
        cx.options().generate_deep_reexports && program.project.flat_module_entry.is_none() && !cx.is_local();
    for item in modules.get(module).filter(|_| is_wanted).into_iter().flat_map(|scope| scope.exports()) {
        let decl = item.decl();
        if decl.module.file == file.file
            || item.reference.owner.is_some()
            || program.export_name(file.decl(), decl).is_some()
        {
            continue;
        }
        let alias = format!("ɵngExportɵ{}ɵ{}", module.name(), decl.name());
        if reexports.iter().any(|known| known.alias == alias) {
            let message = format!(
                "'{}' exports two classes named '{}', which cannot both be re-exported.",
                module.name(),
                decl.name()
            );
            let error = Diagnostic::error(Ng::NgmoduleReexportNameCollision, module.name_location(), message);
            errors.push(error.with_help("Export one of them from this file yourself, under another name."));
            continue;
        }
        match program.import_in(&Reference::new(decl, None), file, module.name_location()) {
            Ok(import) => {
                reexports.push(Reexport { specifier: import.specifier.into(), name: import.name.to_owned(), alias })
            }
            Err(error) => errors.push(*error),
        }
    }
}

/// Under `generateExtraImportsInLocalMode`, a component's file loads all that its template might use.
pub(crate) fn add_extra_imports(cx: Context, files: &mut [ResolvedFile]) {
    if !cx.is_local() || !cx.options().generate_extra_imports_in_local_mode {
        return;
    }
    let mut unseen = IndexSet::new();
    for class in files.iter().flat_map(|file| &file.analysis.classes) {
        let Some(Role::NgModule(module)) = &class.role else { continue };
        let imported =
            module.imports.unresolved.iter().filter_map(|it| cx.program.module(it.location.file).imported(it.expr?));
        unseen.extend(imported.map(|(specifier, _)| specifier.to_owned()));
    }
    for file in files {
        let mut modules = file.classes.iter().filter_map(|class| class.scope.as_ref()?.module);
        if modules.any(|module| module.module.file != file.analysis.module.file) {
            let used =
                file.classes.iter().flat_map(|class| class.usage.eager()).filter_map(|used| match &used.naming {
                    Naming::Imported(import) => Some(import.specifier.to_string()),
                    Naming::Local(_) => None,
                });
            file.extra_imports = unseen.iter().cloned().chain(used).collect::<IndexSet<_>>().into_iter().collect();
        }
    }
}
