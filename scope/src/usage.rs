//! Which of the items in scope a template uses, and whether only inside `@defer`.

use ngc_decorators::{Component, Context, DeferredImports, Directive, Role, expression};
use ngc_definitions::{Dependencies, Dependency, DependencyKind, Timing};
use ngc_diagnostics::{Diagnostic, Ng};
use ngc_program::{Decl, Expr, Naming, Result};
use ngc_project::CompilationMode;
use ngc_runtime_shims::Feature;
use ngc_template::{Defer, Matches, Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Item, Scope};

#[derive(Default)]
pub(crate) struct Usage<'p> {
    /// In the order of the definition: directives and modules as they are in scope, then pipes.
    pub used: Vec<Used<'p>>,
    pub blocks: Vec<Block<'p>>,
}

pub(crate) struct Used<'p> {
    pub item: Item<'p>,
    pub naming: Naming<'p>,
    pub is_eager: bool,
    /// The name in the decorator whose import could be left to `@defer`.
    pub deferrable: Option<&'p Expr>,
}

pub(crate) struct Block<'p> {
    pub id: NodeId,
    pub name: Option<&'p str>,
    /// Indices into `used`.
    pub used: Vec<usize>,
}

/// The `@defer` blocks that use an item directly. None is the template outside them all.
type Users = FxHashMap<usize, FxHashSet<Option<NodeId>>>;

impl<'p> Usage<'p> {
    pub fn new(
        cx: Context<'p>,
        directive: &Directive<'p>,
        component: &Component<'p>,
        scope: Option<&Scope<'p>>,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let mut usage = Self::default();
        if !component.meta.template.scopes.defers().is_empty() {
            collect_blocks(&component.meta.template.nodes, &mut usage.blocks);
        }
        if scope.is_some() || cx.is_local() {
            errors.extend(usage.blocks.iter().filter_map(|block| name_error(cx, directive.decl, component, block)));
        }
        let Some(scope) = scope.filter(|_| !cx.is_local() || cx.options().generate_extra_imports_in_local_mode) else {
            return Ok(usage);
        };
        let users = users(cx, directive.decl, component, scope);
        let modules = scope.items.iter().enumerate().filter(|(_, item)| matches!(item.role, Role::NgModule(_)));
        let mut order: Vec<_> =
            users.keys().copied().filter(|&index| scope.items[index].role.as_directive().is_some()).collect();
        order.extend(modules.map(|(index, _)| index));
        order.sort_unstable();
        order.extend(scope.pipes.values().filter(|index| users.contains_key(index)));
        if !cx.options().has(Feature::PipesAfterDirectives) {
            order.sort_unstable();
        }

        let positions: FxHashMap<_, _> =
            usage.blocks.iter().enumerate().map(|(index, block)| (block.id, index)).collect();
        for index in order {
            let item = scope.items[index].clone();
            let users = users.get(&index).into_iter().flatten();
            let mut is_deferred = false;
            for block in users.clone().filter_map(|user| positions.get(user.as_ref()?)) {
                let block = &mut usage.blocks[*block];
                if may_load(component, block, item.decl()) {
                    block.used.push(usage.used.len());
                    is_deferred = true;
                }
            }
            let naming = cx.program.name_in(&item.reference, directive.decl.module, directive.decl.name_location())?;
            let is_eager = !is_deferred || users.clone().any(Option::is_none);
            usage.used.push(Used { item, naming, is_eager, deferrable: None });
        }
        Ok(usage)
    }

    pub fn eager(&self) -> impl Iterator<Item = &Used<'p>> + Clone {
        self.used.iter().filter(|used| used.is_eager)
    }

    /// Without the loaders of `@defer`, which depend on the whole file.
    pub fn dependencies(
        &self,
        cx: Context<'p>,
        directive: &Directive<'p>,
        component: &Component<'p>,
    ) -> Dependencies<'p> {
        let is_later =
            |used: &Used| matches!(used.naming, Naming::Local(at) if at.span > directive.decl.get().name.span);
        let timing = match component.imports.written {
            written if cx.is_local() && (written.is_some() || !directive.meta.is_standalone) => {
                Timing::Runtime(written.map(|(_, location)| cx.quote(location)))
            }
            _ if self.eager().any(is_later) || component.imports.classes.iter().any(|class| class.is_forward) => {
                Timing::Delayed
            }
            _ => Timing::Now,
        };
        let may_match = |used: &Used| match used.item.role {
            Role::Directive(_) => true,
            Role::NgModule(_) => cx.options().enable_hmr,
            Role::Pipe(_) => false,
        };
        let is_partial = cx.options().compilation_mode == CompilationMode::Partial;
        let dependency = |used: &Used<'p>| Dependency {
            class: expression(cx.program, used.naming.clone()),
            kind: is_partial.then(|| kind(&used.item.role)),
        };
        Dependencies {
            eager: self.eager().map(dependency).collect(),
            timing,
            deferred: Vec::new(),
            has_shared_loader: cx.is_local() && !cx.options().has(Feature::NamedDeferBlocks),
            is_dom_only: directive.meta.is_standalone && !cx.is_local() && !self.used.iter().any(may_match),
        }
    }
}

fn users<'p>(cx: Context<'p>, class: Decl<'p>, component: &Component<'p>, scope: &Scope<'p>) -> Users {
    let template = &component.meta.template;
    let matches = Matches::new(template, |_, subject, found| found.extend(scope.matches(subject)));
    let pipes = template.scopes.pipes().iter().filter_map(|pipe| Some((scope.pipes.get(pipe.name.name)?, pipe.defer)));
    let mut users = Users::default();
    for (&index, user) in matches.all().chain(pipes) {
        if index >= scope.deferred_count || user.is_some() {
            users.entry(index).or_default().insert(user);
        }
    }
    // A template that is replaced while the page runs may start to use anything.
    for index in (scope.deferred_count..scope.items.len()).filter(|_| cx.options().enable_hmr) {
        if scope.items[index].decl() != class {
            users.entry(index).or_default().insert(None);
        }
    }
    users
}

fn collect_blocks<'p>(nodes: &[Node<'p>], blocks: &mut Vec<Block<'p>>) {
    for node in nodes {
        if let Node::Defer(defer) = node {
            let Defer { name, body, .. } = &**defer;
            blocks.push(Block { id: body.id, name: *name, used: Vec::new() });
        }
        node.for_each_child_list(|children| collect_blocks(children, blocks));
    }
}

/// With `deferredImports`, a block loads only what is listed under its name.
fn may_load<'p>(component: &Component<'p>, block: &Block, class: Decl<'p>) -> bool {
    let Some(explicit) = &component.deferred_imports else { return true };
    explicit
        .by_block
        .get(block.name.unwrap_or(DeferredImports::ANY_BLOCK))
        .is_some_and(|listed| listed.contains(&class))
}

fn name_error(cx: Context, class: Decl, component: &Component, block: &Block) -> Option<Diagnostic> {
    Some(match (&component.deferred_imports, block.name) {
        (None, None) => return None,
        _ if !cx.options().has(Feature::NamedDeferBlocks) => return None,
        (None, Some(name)) => {
            let message = format!("A @defer has the name '{name}', but the component has no 'deferredImports'.");
            Diagnostic::error(Ng::DeferBlockInvalidNameParameter, class.location(), message)
        }
        (Some(explicit), None) => {
            let message = "With 'deferredImports', each @defer needs a name, as in '@defer (name charts)'.";
            Diagnostic::error(Ng::DeferBlockMissingNameParameter, explicit.location, message)
        }
        (Some(explicit), Some(name)) => {
            if explicit.by_block.contains_key(name) || (cx.is_local() && explicit.written.contains_key(name)) {
                return None;
            }
            let message = format!("'deferredImports' has no entry for the @defer named '{name}'.");
            Diagnostic::error(Ng::DeferBlockUnknownNameParameter, explicit.location, message)
        }
    })
}

fn kind<'p>(role: &Role<'p>) -> DependencyKind<'p> {
    let distinct = |names: &mut dyn Iterator<Item = &'p str>| {
        indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter(names).into_iter().collect()
    };
    match role {
        Role::NgModule(_) => DependencyKind::NgModule,
        Role::Pipe(pipe) => DependencyKind::Pipe { name: pipe.meta.name.unwrap_or_default() },
        Role::Directive(directive) => DependencyKind::Directive {
            is_component: directive.is_component,
            selector: directive.meta.selector.unwrap_or_default(),
            inputs: distinct(&mut directive.meta.inputs.values().map(|input| input.alias)),
            outputs: distinct(&mut directive.meta.outputs.values().copied()),
            export_as: directive.meta.export_as.clone(),
        },
    }
}
