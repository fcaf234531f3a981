//! What one template can use.

use std::sync::{Arc, OnceLock};

use ngc_decorators::{Directive, Role, Schemas};
use ngc_definitions::Named;
use ngc_program::{Decl, Reference};
use ngc_template::{Selector, SelectorIndex, Subject};
use rustc_hash::FxHashSet;

use crate::{Item, Modules, Registry};

pub struct Scope<'p> {
    /// For a standalone component: its `deferredImports`, itself, and then its imports, each module before its exports.
    pub items: Vec<Item<'p>>,
    /// How many of the items are `deferredImports`.
    pub deferred_count: usize,
    /// None for a standalone component.
    pub module: Option<Decl<'p>>,
    pub schemas: Schemas,
    /// Whether an error elsewhere has left the list incomplete.
    pub is_poisoned: bool,
    /// The index of the item that each pipe's name means.
    pub pipes: Named<'p, usize>,
    selectors: OnceLock<SelectorIndex<usize, Selectors<'p>>>,
}

struct Selectors<'p>(Arc<Directive<'p>>);

impl AsRef<[Selector]> for Selectors<'_> {
    fn as_ref(&self) -> &[Selector] {
        &self.0.meta.selectors
    }
}

impl<'p> Scope<'p> {
    pub(crate) fn new(items: Vec<Item<'p>>, deferred_count: usize, schemas: Schemas) -> Self {
        let pipe = |index: usize| {
            if let Role::Pipe(pipe) = &items[index].role { Some((pipe.meta.name?, index)) } else { None }
        };
        let mut pipes: Named<_> = (deferred_count..items.len()).filter_map(pipe).collect();
        for (name, index) in (0..deferred_count).filter_map(pipe) {
            pipes.entry(name).or_insert(index);
        }
        Self { items, deferred_count, module: None, schemas, is_poisoned: false, pipes, selectors: OnceLock::new() }
    }

    /// The indices of the items whose selectors match.
    pub fn matches(&self, subject: &Subject) -> impl Iterator<Item = usize> + use<'_, 'p> {
        let index = self.selectors.get_or_init(|| {
            let mut index = SelectorIndex::default();
            for (position, item) in self.items.iter().enumerate() {
                item.role
                    .as_directive()
                    .into_iter()
                    .for_each(|directive| index.insert(Selectors(directive.clone()), position));
            }
            index
        });
        index.matches(subject).copied()
    }
}

impl<'p> Modules<'p> {
    pub(crate) fn scope_of(&self, registry: &Registry<'p>, directive: &Arc<Directive<'p>>) -> Option<Arc<Scope<'p>>> {
        if let [(module, _)] = self.declarers(directive.decl) {
            return Some(self.get(*module)?.visible.clone());
        }
        let component = directive.component.as_ref().filter(|_| directive.meta.is_standalone)?;
        let mut is_poisoned = false;
        let mut item_of = |class| {
            let item = registry.item(class);
            is_poisoned |= item.as_ref().is_none_or(|item| match &item.role {
                Role::Directive(other) => other.is_poisoned || !other.meta.is_standalone,
                Role::Pipe(pipe) => !pipe.meta.is_standalone,
                Role::NgModule(_) => false,
            });
            item
        };
        let deferred = component.deferred_imports.iter().flat_map(|deferred| &deferred.all.classes);
        let mut items: Vec<_> =
            deferred.filter_map(&mut item_of).filter(|item| !matches!(item.role, Role::NgModule(_))).collect();
        let deferred_count = items.len();
        let imported: Vec<_> = component.imports.classes.iter().filter_map(item_of).collect();

        let mut seen = FxHashSet::default();
        let mut add = |item: Item<'p>| items.extend(seen.insert(item.decl()).then_some(item));
        add(Item {
            role: Role::Directive(directive.clone()),
            reference: Reference::new(directive.decl, None),
            through: None,
        });
        for item in imported {
            add(item.clone());
            if let Role::NgModule(_) = item.role {
                is_poisoned |= self.exported(item.decl(), &mut add);
            }
        }
        Some(Arc::new(Scope { is_poisoned, ..Scope::new(items, deferred_count, component.schemas) }))
    }
}
