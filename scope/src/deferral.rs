//! An import statement becomes an `import()` if all that it brings is used by `@defer` alone.

use indexmap::IndexMap;
use ngc_decorators::{Component, Context, DeferredImports, FileAnalysis, expression, forward_ref_target};
use ngc_definitions::{DeferLoader, Deferred};
use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_program::{Decl, Expr, ImportStatement, Module};
use ngc_runtime_shims::Feature;
use rustc_hash::FxHashSet;

use crate::ResolvedClass;
use crate::usage::{Block, Usage};

pub(crate) struct Deferral<'p> {
    cx: Context<'p>,
    module: &'p Module,
    /// The offsets of the uses that do not need their import at once.
    released: FxHashSet<u32>,
}

impl<'p> Deferral<'p> {
    pub fn new(cx: Context<'p>, file: &FileAnalysis<'p>) -> Self {
        let components = file.classes.iter().filter_map(|class| class.directive()?.component.as_deref());
        let released = components.flat_map(explicit_names).map(|name| name.span.start).collect();
        Self { cx, module: file.module, released }
    }

    /// Whether the imports of everything in `deferredImports` can go.
    pub fn check_explicit(&self, component: &Component<'p>, errors: &mut Vec<Diagnostic>) -> bool {
        let count = errors.len();
        for import in
            explicit_names(component).filter_map(|name| self.statement_of(name)).filter(|it| !self.can_remove(it))
        {
            let message = "This import is needed outside 'deferredImports', so its module cannot be loaded later.";
            let error = Diagnostic::error(Ng::DeferredDependencyImportedEagerly, self.module.at(import.span), message);
            errors.push(error.with_help("Use what it imports nowhere else in this file, except as a type."));
        }
        errors.len() == count
    }

    /// Releases the names in a component's decorator that only its `@defer` blocks use.
    pub fn offer(&mut self, component: &Component<'p>, usage: &mut Usage<'p>) {
        let listed = component.imports.written.and_then(|(list, _)| list.as_array()).unwrap_or_default();
        let listed = listed.iter().map(|item| forward_ref_target(self.module, item).unwrap_or(item));
        for name in listed.chain(explicit_names(component)).filter(|_| !usage.blocks.is_empty()) {
            let Some(found) =
                self.binding(name).and_then(|it| self.cx.program.resolve(self.module, it.name(), name.span.start))
            else {
                continue;
            };
            let mut candidates = usage.used.iter_mut().filter(|used| !used.is_eager && used.item.role.is_standalone());
            if let Some(used) = candidates.find(|used| used.item.decl() == found.decl) {
                used.deferrable = Some(name);
                if !self.cx.options().only_explicit_defer_dependency_imports {
                    self.released.insert(name.span.start);
                }
            }
        }
    }

    /// Call it once every component of the file has made its offer.
    pub fn write_loaders(&self, class: &mut ResolvedClass<'p>) {
        let Some(component) = class.analysis.directive().and_then(|directive| directive.component.as_deref()) else {
            return;
        };
        let mut names = IndexMap::new();
        let mut lazy = |name: &'p Expr| {
            let (specifier, export) = self.module.imported(name)?;
            let export = self.get_loaded_name(name, export);
            let dependency = Deferred::Lazy { specifier: specifier.to_owned(), name: export.to_owned() };
            // As in ngc, the decorator gets each class under its exported name, even if the file renames it.
            names.insert(if export == "default" { name.as_identifier()? } else { export }, dependency.clone());
            Some(dependency)
        };
        let mut dependencies = |block: &Block| -> Vec<_> {
            if self.cx.is_local() {
                let name = block.name.unwrap_or(DeferredImports::ANY_BLOCK);
                let written = component.deferred_imports.as_ref().and_then(|all| all.written.get(name));
                return written.into_iter().flatten().filter_map(|name| lazy(name)).collect();
            }
            let is_removed =
                |name: &&Expr| self.is_enabled() && self.statement_of(name).is_some_and(|it| self.can_remove(it));
            let used = block.used.iter().map(|&index| &class.usage.used[index]);
            let loaded = |naming| Deferred::Loaded(expression(self.cx.program, naming));
            used.map(|it| {
                it.deferrable.filter(is_removed).and_then(&mut lazy).unwrap_or_else(|| loaded(it.naming.clone()))
            })
            .collect()
        };
        let loader =
            |block: &Block| (block.id, Some(dependencies(block)).filter(|it| !it.is_empty()).map(DeferLoader::Of));
        class.dependencies.deferred = class.usage.blocks.iter().map(loader).collect();
        // Whether or not a block uses them, the imports of these are gone.
        explicit_names(component).for_each(|name| _ = lazy(name));
        if self.is_enabled() && !names.is_empty() {
            let (names, dependencies) = names.into_iter().unzip();
            class.deferred_names = Some((names, DeferLoader::Of(dependencies)));
        }
    }

    pub fn removed_imports(&self) -> Vec<Span> {
        let imports = self.module.imports.iter().filter(|_| self.is_enabled() && !self.released.is_empty());
        imports.filter(|import| self.can_remove(import)).map(|import| import.span).collect()
    }

    /// The property of the loaded module that holds the class which `name` imports as `export`.
    fn get_loaded_name(&self, name: &Expr, export: &'p str) -> &'p str {
        if export == "default" || self.cx.is_local() || self.cx.options().has(Feature::DeferredExportNames) {
            return export;
        }
        let class = name.as_identifier().and_then(|local| self.cx.program.resolve(self.module, local, name.span.start));
        class.map_or(export, |class| class.decl.name())
    }

    /// Hot replacement needs every class at hand.
    fn is_enabled(&self) -> bool {
        !self.cx.options().enable_hmr
    }

    fn binding(&self, name: &Expr) -> Option<Decl<'p>> {
        self.module.lookup(name.as_identifier()?, name.span.start).filter(|decl| decl.binding().is_some())
    }

    fn statement_of(&self, name: &Expr) -> Option<&'p ImportStatement> {
        let request = self.binding(name)?.binding()?.request;
        self.module.imports.iter().find(|import| import.request == request)
    }

    fn can_remove(&self, import: &ImportStatement) -> bool {
        let mut bindings =
            self.module.bindings(import).filter_map(Decl::binding).filter(|it| !it.is_type_only).peekable();
        bindings.peek().is_some()
            && bindings.all(|it| !it.uses.is_empty() && it.uses.iter().all(|at| self.released.contains(at)))
    }
}

fn explicit_names<'p>(component: &Component<'p>) -> impl Iterator<Item = &'p Expr> {
    component.deferred_imports.iter().flat_map(|explicit| explicit.written.values().flatten().copied())
}
