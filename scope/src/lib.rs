//! Global analysis: what each template can use, what it does use, and how its file gets hold of that.
//!
//! [`Resolution::new`] takes the [`FileAnalysis`] of every source file, and goes in these steps:
//!
//! 1. `modules` works out what each NgModule sees and exports. The [`Registry`] reads libraries as it needs them.
//! 2. For each file, in parallel: `scope` gives each component its [`Scope`], `usage` matches the template against it,
//!    `deferral` finds the imports that only `@defer` needs, and `injector` lists what a module's injector imports.
//!    `checks` has the errors that involve more than one class.
//! 3. `cycles` finds the components that would import their own importers, and leaves those to their NgModule.

mod checks;
mod cycles;
mod deferral;
mod injector;
mod library;
mod modules;
mod registry;
mod scope;
mod usage;

use std::sync::Arc;

use ngc_decorators::{Analysis, Context, FileAnalysis, Role};
use ngc_definitions::{DeferLoader, Dependencies, Injector, RemoteScope};
use ngc_diagnostics::{Diagnostic, Span};
use ngc_program::Result;
use rayon::prelude::*;

use deferral::Deferral;
pub use library::Reexport;
pub use modules::{ModuleScope, Modules};
pub use registry::{Item, Registry};
pub use scope::Scope;
use usage::Usage;

pub struct Resolution<'p> {
    pub registry: Registry<'p>,
    pub modules: Modules<'p>,
    /// One for each analysis.
    pub files: Vec<ResolvedFile<'p>>,
    pub diagnostics: Vec<Diagnostic>,
}

pub struct ResolvedFile<'p> {
    pub analysis: &'p FileAnalysis<'p>,
    pub classes: Vec<ResolvedClass<'p>>,
    /// The import statements that `@defer` replaces.
    pub removed_imports: Vec<Span>,
    /// Modules to load for their effect alone, in local mode.
    pub extra_imports: Vec<String>,
    pub reexports: Vec<Reexport>,
    diagnostics: Vec<Diagnostic>,
}

pub struct ResolvedClass<'p> {
    pub analysis: &'p Analysis<'p>,
    /// Whether this step found an error in it.
    pub has_errors: bool,
    /// None for a component that is in no NgModule, and for any other class.
    pub scope: Option<Arc<Scope<'p>>>,
    /// Of a component.
    pub dependencies: Dependencies<'p>,
    /// The names in a component's decorator whose imports are gone, and the function that loads them.
    pub deferred_names: Option<(Vec<&'p str>, DeferLoader)>,
    /// Of an NgModule.
    pub injector: Injector<'p>,
    pub remote_scopes: Vec<RemoteScope>,
    usage: Usage<'p>,
}

impl<'p> Resolution<'p> {
    /// The files must be in the order in which TypeScript loads them, which decides where a cycle is broken.
    pub fn new(cx: Context<'p>, analyses: &'p [FileAnalysis<'p>]) -> Self {
        let registry = Registry::new(cx, analyses);
        let mut diagnostics = Vec::new();
        let modules = Modules::new(&registry, analyses, &mut diagnostics);
        if cx.is_local() {
            diagnostics.clear();
        }
        let mut files: Vec<_> =
            analyses.par_iter().with_max_len(4).map(|file| resolve_file(&registry, &modules, file)).collect();
        cycles::break_cycles(cx, &mut files, &mut diagnostics);
        library::add_extra_imports(cx, &mut files);
        library::check_entry_point(&registry, &mut diagnostics);
        diagnostics.extend(files.iter_mut().flat_map(|file| std::mem::take(&mut file.diagnostics)));
        Self { registry, modules, files, diagnostics }
    }
}

fn resolve_file<'p>(
    registry: &Registry<'p>,
    modules: &Modules<'p>,
    analysis: &'p FileAnalysis<'p>,
) -> ResolvedFile<'p> {
    let _working = ngc_diagnostics::Working::on(registry.cx.program.path(analysis.module));
    let cx = registry.cx;
    let (classes, removed_imports, extra_imports, reexports, diagnostics) = Default::default();
    let mut file = ResolvedFile { analysis, classes, removed_imports, extra_imports, reexports, diagnostics };
    let mut deferral = Deferral::new(cx, analysis);
    for analysis in &analysis.classes {
        let (has_errors, scope, dependencies, deferred_names, injector, remote_scopes, usage) = Default::default();
        let mut class =
            ResolvedClass { analysis, has_errors, scope, dependencies, deferred_names, injector, remote_scopes, usage };
        let mut errors = Vec::new();
        let outcome = resolve_class(registry, modules, &mut class, &mut deferral, &mut errors);
        errors.extend(outcome.err().map(|error| *error));
        if !cx.is_local() {
            checks::check(registry, modules, analysis, &mut errors);
        }
        library::reexport(cx, modules, analysis, &mut file.reexports, &mut errors);
        class.has_errors = !errors.is_empty();
        file.diagnostics.append(&mut errors);
        file.classes.push(class);
    }
    file.classes.iter_mut().for_each(|class| deferral.write_loaders(class));
    file.removed_imports = deferral.removed_imports();
    file
}

fn resolve_class<'p>(
    registry: &Registry<'p>,
    modules: &Modules<'p>,
    class: &mut ResolvedClass<'p>,
    deferral: &mut Deferral<'p>,
    errors: &mut Vec<Diagnostic>,
) -> Result<()> {
    match &class.analysis.role {
        Some(Role::NgModule(module)) => class.injector = injector::injector(registry, modules, module)?,
        Some(Role::Directive(directive)) if let Some(component) = &directive.component => {
            if !deferral.check_explicit(component, errors) || directive.is_poisoned {
                return Ok(());
            }
            class.scope = modules.scope_of(registry, directive);
            class.usage = Usage::new(registry.cx, directive, component, class.scope.as_deref(), errors)?;
            class.dependencies = class.usage.dependencies(registry.cx, directive, component);
            deferral.offer(component, &mut class.usage);
        }
        _ => {}
    }
    Ok(())
}
