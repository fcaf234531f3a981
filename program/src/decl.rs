//! A declaration, and the lookup of a name within one file.

use std::hash::{Hash, Hasher};

use ngc_diagnostics::Location;
use smallvec::SmallVec;

use crate::*;

/// A declaration, and the file that holds it.
#[derive(Clone, Copy)]
pub struct Decl<'p> {
    pub module: &'p Module,
    pub(crate) index: u32,
}

impl<'p> Decl<'p> {
    pub(crate) fn new(module: &'p Module, index: u32) -> Self {
        Self { module, index }
    }

    pub fn get(self) -> &'p Declaration {
        &self.module.declarations[self.index as usize]
    }

    pub fn name(self) -> &'p str {
        &self.get().name.name
    }

    pub fn name_location(self) -> Location {
        self.module.at(self.get().name.span)
    }

    pub fn location(self) -> Location {
        self.module.at(self.get().span)
    }

    pub fn class(self) -> Option<&'p Class> {
        if let DeclarationKind::Class(class) = &self.get().kind { Some(class) } else { None }
    }

    pub fn binding(self) -> Option<&'p Binding> {
        if let DeclarationKind::Import(binding) = &self.get().kind { Some(binding) } else { None }
    }

    pub fn is_top_level(self) -> bool {
        self.get().scope == ScopeId(0)
    }

    pub fn is_in_namespace(self) -> bool {
        self.module.scope(self.get().scope).kind == ScopeKind::Namespace
    }

    /// Its name after those of the namespaces around it. None inside a function or a block.
    pub fn qualified_name(self) -> Option<String> {
        if self.is_top_level() {
            return Some(self.name().to_owned());
        }
        let namespace = self.get_container().filter(|container| container.is_namespace())?;
        Some(format!("{}.{}", namespace.qualified_name()?, self.name()))
    }

    /// The file, ambient module, namespace or enum whose body declares it.
    pub fn get_container(self) -> Option<Self> {
        Some(Self::new(self.module, self.module.scope(self.get().scope).container?))
    }

    /// Whether it has `export`, written or implied, and so is a member of its container.
    pub fn is_member(self) -> bool {
        self.get().is_member
    }

    /// Whether it is an import or an `import a = b.c`.
    pub fn is_alias(self) -> bool {
        matches!(self.get().kind, DeclarationKind::Import(_) | DeclarationKind::Alias(_))
    }

    fn is_namespace(self) -> bool {
        matches!(self.get().kind, DeclarationKind::Namespace(..))
    }

    /// Whether its own scope exports it, under any name.
    pub fn is_exported(self) -> bool {
        let exports = &self.module.scope(self.get().scope).exports;
        let is_it = |export: &Export| matches!(&export.target, ExportTarget::Local(name) if name == self.name());
        exports.get(self.name()).is_some_and(is_it) || exports.values().any(is_it)
    }

    /// As [`Self::is_exported`], but `export type` does not count.
    pub fn is_exported_as_value(self) -> bool {
        let is_target = |export: &Export| matches!(&export.target, ExportTarget::Local(name) if name == self.name());
        self.module.scope(self.get().scope).exports.values().any(|export| !export.is_type_only && is_target(export))
    }

    /// This declaration and the later ones of its name in its scope, such as overloads.
    /// [`Program::get_merged_declarations`] also finds those in other blocks and files.
    pub fn merged(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |decl| Some(Self::new(decl.module, decl.get().merged?)))
    }

    /// Whether this class, or an interface that is merged with it, declares the property `[key]`.
    pub fn has_computed_property(self, key: &str) -> bool {
        self.merged().any(|decl| match &decl.get().kind {
            DeclarationKind::Class(class) => class.computed_keys.iter().any(|name| name == key),
            DeclarationKind::Type { computed_keys } => computed_keys.iter().any(|name| name == key),
            _ => false,
        })
    }

    /// The members of this one declaration of an enum, in source order.
    pub fn get_enum_members(self) -> impl Iterator<Item = Self> {
        let count = if let DeclarationKind::Enum(it) = &self.get().kind { it.members.len() as u32 } else { 0 };
        // They are declared right before the enum.
        (self.index - count..self.index).map(move |index| Self::new(self.module, index))
    }

    pub fn is_const_enum(self) -> bool {
        matches!(&self.get().kind, DeclarationKind::Enum(it) if it.is_const)
    }

    pub fn get_instance_state(self) -> InstanceState {
        self.merged().map(|decl| decl.get().kind.get_instance_state()).fold(InstanceState::NonInstantiated, Ord::max)
    }

    /// Whether it is a const enum, or a namespace with no other values, of which nothing is left at run time.
    pub fn is_inlined(self) -> bool {
        self.get_instance_state() != InstanceState::Instantiated
    }

    /// Whether it can stand in an expression, as a const enum can.
    pub fn is_value(self) -> bool {
        self.get_instance_state() != InstanceState::NonInstantiated
    }

    /// The declarations of `name` that this container's body exports with a modifier.
    pub(crate) fn get_members(self, name: &str) -> impl Iterator<Item = Self> + use<'p> {
        let first = self.get().kind.get_body().and_then(|body| self.module.find_in_scope(body, name));
        first.into_iter().flat_map(Self::merged).filter(|decl| decl.get().is_member)
    }
}

impl PartialEq for Decl<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::ptr::eq(self.module, other.module)
    }
}

impl Eq for Decl<'_> {}

impl Hash for Decl<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.module.file, self.index).hash(state);
    }
}

impl std::fmt::Debug for Decl<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl Module {
    /// The file itself, as what `import * as` names.
    pub fn decl(&self) -> Decl<'_> {
        Decl::new(self, 0)
    }

    /// Every named class, nested ones too, in source order.
    pub fn classes(&self) -> Vec<Decl<'_>> {
        let all = (0..self.declarations.len() as u32).map(|index| Decl::new(self, index));
        let mut classes: Vec<_> = all.filter(|decl| decl.class().is_some()).collect();
        classes.sort_by_key(|decl| decl.get().span.start);
        classes
    }

    pub fn declarations(&self) -> impl Iterator<Item = Decl<'_>> {
        (0..self.declarations.len() as u32).map(|index| Decl::new(self, index))
    }

    pub fn bindings(&self, import: &ImportStatement) -> impl Iterator<Item = Decl<'_>> {
        import.bindings.clone().map(|index| Decl::new(self, index))
    }

    /// The innermost declaration of `name` around `offset`, of any kind. [`Program::resolve`] also tells a type from
    /// a value, and searches the other blocks of a namespace.
    pub fn lookup(&self, name: &str, offset: u32) -> Option<Decl<'_>> {
        self.search_scopes(name, offset).find_map(|(_, declaration)| declaration)
    }

    /// The scopes around `offset` from the innermost outwards, each with its declaration of `name`.
    pub(crate) fn search_scopes(&self, name: &str, offset: u32) -> impl Iterator<Item = (ScopeId, Option<Decl<'_>>)> {
        let reference = self.references.binary_search_by_key(&offset, |&(offset, _)| offset).ok();
        let local = reference.and_then(|index| self.references[index].1).map(|index| Decl::new(self, index));
        let local = local.filter(|local| local.name() == name);
        let mut enclosing = SmallVec::<ScopeId, 4>::new();
        for (index, scope) in self.scopes.iter().enumerate().skip(1).rev() {
            // A resolved reference is exact where the span of a block is not, as in the default of a parameter.
            let is_superseded = reference.is_some() && scope.kind == ScopeKind::Block;
            if (scope.span.start..scope.span.end).contains(&offset) && !is_superseded {
                enclosing.push(ScopeId(index as u32));
            }
        }
        enclosing.sort_by_key(|&id| self.scope(id).span.len());
        enclosing.push(ScopeId(0));
        enclosing.into_iter().map(move |id| match local {
            Some(local) if self.scope(id).span.contains(local.get().name.span) => (id, Some(local)),
            _ => (id, self.find_in_scope(id, name)),
        })
    }

    pub(crate) fn find_in_scope(&self, scope: ScopeId, name: &str) -> Option<Decl<'_>> {
        self.scope(scope).names.get(name).map(|&index| Decl::new(self, index))
    }

    /// The module and the export that `a` or `namespace.a` names, going by this file alone.
    pub fn imported<'m>(&'m self, expr: &'m Expr) -> Option<(&'m str, &'m str)> {
        let (root, member) = expr.as_member().map_or((expr, None), |(object, member)| (object, Some(member)));
        self.imported_name(root.as_identifier()?, member, expr.span.start)
    }

    /// As [`Self::imported`], for the name of a type.
    pub fn imported_type<'m>(&'m self, path: &'m [Identifier]) -> Option<(&'m str, &'m str)> {
        self.imported_name(&path[0].name, path[1..].last().map(|last| last.name.as_str()), path[0].span.start)
    }

    fn imported_name<'m>(&'m self, root: &str, member: Option<&'m str>, offset: u32) -> Option<(&'m str, &'m str)> {
        let binding = self.lookup(root, offset)?.binding()?;
        Some((&self.request(binding.request).specifier, binding.imported.as_deref().xor(member)?))
    }
}
