use std::sync::Arc;

use dashmap::DashMap;
use ngc_decorators::{Analysis, Base, Context, Directive, FileAnalysis, Role};
use ngc_program::{Decl, Owner, Reference};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// What each class is to Angular, whether it is the project's or a library's.
pub struct Registry<'p> {
    pub cx: Context<'p>,
    analyses: FxHashMap<Decl<'p>, &'p Analysis<'p>>,
    from_typings: DashMap<Decl<'p>, Option<Role<'p>>, FxBuildHasher>,
}

/// A directive, a pipe or an NgModule, and how it was reached.
#[derive(Clone, Debug)]
pub struct Item<'p> {
    pub role: Role<'p>,
    pub reference: Reference<'p>,
    /// The imported NgModule that exports it, if it came through one.
    pub through: Option<Decl<'p>>,
}

impl<'p> Registry<'p> {
    pub(crate) fn new(cx: Context<'p>, files: &'p [FileAnalysis<'p>]) -> Self {
        let analyses = files.iter().flat_map(|file| &file.classes).map(|class| (class.decl, class)).collect();
        Self { cx, analyses, from_typings: DashMap::default() }
    }

    /// None for a class of a library, or one without Angular's decorators.
    pub fn analysis(&self, class: Decl<'p>) -> Option<&'p Analysis<'p>> {
        self.analyses.get(&class).copied()
    }

    pub fn role(&self, class: Decl<'p>) -> Option<Role<'p>> {
        if let Some(analysis) = self.analysis(class) {
            return analysis.role.clone();
        }
        if let Some(known) = self.from_typings.get(&class) {
            return known.clone();
        }
        let role = Role::from_typings(self.cx, class);
        self.from_typings.entry(class).or_insert(role).clone()
    }

    pub fn directive(&self, class: Decl<'p>) -> Option<Arc<Directive<'p>>> {
        self.role(class)?.as_directive().cloned()
    }

    pub fn item(&self, reference: &Reference<'p>) -> Option<Item<'p>> {
        Some(Item { role: self.role(reference.decl)?, reference: reference.clone(), through: None })
    }

    /// The directives that a directive inherits from, the furthest first, and then itself.
    pub fn lineage(&self, directive: &Arc<Directive<'p>>) -> Vec<Arc<Directive<'p>>> {
        let bases = Base::chain(self.cx.program, directive.decl).map_while(|base| self.directive(base));
        let mut lineage: Vec<_> = std::iter::once(directive.clone()).chain(bases).collect();
        lineage.reverse();
        lineage
    }
}

impl<'p> Item<'p> {
    pub fn decl(&self) -> Decl<'p> {
        self.reference.decl
    }

    /// What a library's module exports belongs to the package of that module, unless it names another.
    pub(crate) fn within(mut self, package: Option<Owner<'p>>) -> Self {
        self.reference.owner = self.reference.owner.or(package);
        self
    }
}
