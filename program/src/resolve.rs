//! From a name to its declaration, as in TypeScript: through scopes, merged declarations, imports and barrels.

use crate::*;

/// Longer chains of imports and re-exports are taken for cycles.
const MAX_ALIASES: u32 = 1000;

/// The end of a chain of imports and exports.
#[derive(Clone, Copy, Debug)]
pub struct Found<'p> {
    /// Of merged declarations, the one that has the value.
    pub decl: Decl<'p>,
    /// The package that the name was imported from, if it was.
    pub package: Option<&'p str>,
    /// Whether some link of the chain says `type`.
    pub is_type_only: bool,
    pub is_global: bool,
    /// Whether it was found as an export that is not the declaration itself, such as `export { a }`.
    pub is_reexported: bool,
}

/// What a name must be where it is written. Declarations that are something else do not shadow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Value,
    Type,
    /// The `a` in the type or the alias `a.b`.
    Namespace,
    /// As in `export { a }`.
    Any,
}

/// A declaration that is in scope.
#[derive(Clone, Copy, Debug)]
pub struct Visible<'p> {
    /// An import or an alias is not followed.
    pub decl: Decl<'p>,
    /// The enclosing file, ambient module, namespace block or enum in which the name is found. It is not the
    /// container of `decl` if another block declares the name.
    pub block: Option<Decl<'p>>,
}

impl Program {
    /// The value that `name` stands for at `offset`. TypeScript's own libraries are not searched.
    pub fn resolve<'p>(&'p self, module: &'p Module, name: &str, offset: u32) -> Option<Found<'p>> {
        self.resolve_name(module, name, offset, Meaning::Value)
    }

    pub fn resolve_name<'p>(
        &'p self,
        module: &'p Module,
        name: &str,
        offset: u32,
        meaning: Meaning,
    ) -> Option<Found<'p>> {
        self.resolve_names(module, name, &[], offset, meaning, 0)
    }

    /// Resolves `a.b.c`, where `a` has any meaning.
    pub fn resolve_path<'p>(&'p self, module: &'p Module, path: &[Identifier]) -> Option<Found<'p>> {
        self.resolve_names(module, &path[0].name, &path[1..], path[0].span.start, Meaning::Any, 0)
    }

    /// Resolves the type `a.b.c`.
    pub fn resolve_type<'p>(&'p self, module: &'p Module, path: &[Identifier]) -> Option<Found<'p>> {
        let meaning = if path.len() == 1 { Meaning::Type } else { Meaning::Namespace };
        self.resolve_names(module, &path[0].name, &path[1..], path[0].span.start, meaning, 0)
    }

    /// The innermost declaration of `name` around `offset` that has `meaning`. Other files' globals are not searched.
    pub fn find_visible<'p>(
        &'p self,
        module: &'p Module,
        name: &str,
        offset: u32,
        meaning: Meaning,
    ) -> Option<Visible<'p>> {
        self.list_visible(module, name, offset).find(|visible| self.has_meaning(visible.decl, meaning, 0))
    }

    /// As [`Self::find_visible`] for a value, but only within the namespaces and enums around `offset`.
    pub fn find_in_containers<'p>(&'p self, module: &'p Module, name: &str, offset: u32) -> Option<Visible<'p>> {
        self.list_visible(module, name, offset)
            .take_while(|visible| visible.block != Some(module.decl()))
            .find(|visible| self.has_meaning(visible.decl, Meaning::Value, 0))
    }

    /// What an import or an alias leads to, without the local declarations that it is merged with.
    pub fn resolve_alias<'p>(&'p self, alias: Decl<'p>) -> Option<Found<'p>> {
        self.follow_alias(alias, 0)
    }

    /// What `import` leads to, if its name in an expression could mean something else or be inlined. A library is read
    /// only if the project or TypeScript's own libraries declare the name too.
    pub fn resolve_ambiguous_import<'p>(&'p self, import: Decl<'p>) -> Option<Found<'p>> {
        let (module, name) = (import.module, import.name());
        let request = module.request(import.binding()?.request);
        let is_own =
            || self.own_file(module, request).is_some() || self.find_own_ambient_module(&request.specifier).is_some();
        let is_ambiguous = (!self.project.options.isolated_modules && is_own())
            || self.find_standard_global(name) == Some(Global::Value)
            || self.find_own_globals(name).next().is_some()
            || import.merged().nth(1).is_some();
        if is_ambiguous { self.resolve_alias(import) } else { None }
    }

    /// The module that a request names. As in TypeScript, an ambient module takes precedence over a file.
    pub fn requested<'p>(&'p self, module: &'p Module, request: RequestId) -> Option<Decl<'p>> {
        let request = module.request(request);
        if let Some(ambient) = self.find_own_ambient_module(&request.specifier) {
            return Some(ambient);
        }
        match self.requested_file(module, request).map(|file| self.module(file)) {
            Some(found) if found.scopes[0].kind == ScopeKind::Module => Some(found.decl()),
            _ => self.global(&ambient_module_name(&request.specifier)).next(),
        }
    }

    /// An export of a module or a namespace, or a member of an enum.
    pub fn export<'p>(&'p self, container: Decl<'p>, name: &str) -> Option<Found<'p>> {
        self.export_within(container, name, 0)
    }

    /// The export `name` of the module that a request names, as an import declaration finds it.
    pub fn resolve_import<'p>(&'p self, module: &'p Module, request: RequestId, name: &str) -> Option<Found<'p>> {
        self.import(module, request, Some(name), 0)
    }

    /// The names that a module exports, its own first.
    pub fn exported_names<'p>(&'p self, module: Decl<'p>) -> impl Iterator<Item = &'p str> {
        self.get_bodies(module).flat_map(move |(module, id)| {
            module.scope(id).exports.keys().map(Name::as_str).chain(self.starred_names(module, id))
        })
    }

    /// The scopes of all declarations of a container.
    pub(crate) fn get_bodies<'p>(&'p self, container: Decl<'p>) -> impl Iterator<Item = (&'p Module, ScopeId)> {
        let declarations = self.get_merged_declarations(container).into_iter();
        declarations.filter_map(|decl| Some((decl.module, decl.get().kind.get_body()?)))
    }

    fn list_visible<'p>(&'p self, module: &'p Module, name: &str, offset: u32) -> impl Iterator<Item = Visible<'p>> {
        module.search_scopes(name, offset).flat_map(move |(scope, local)| {
            let block = module.scope(scope).container.map(|index| Decl::new(module, index));
            let others = block.into_iter().flat_map(|block| self.get_merged_declarations(block));
            let members = others.filter(move |&other| Some(other) != block).flat_map(|other| other.get_members(name));
            // An enum and a namespace that are merged do not see each other's members.
            let is_enum = module.scope(scope).kind == ScopeKind::Enum;
            let members = members.filter(move |it| is_enum == matches!(it.get().kind, DeclarationKind::EnumMember(_)));
            local.into_iter().chain(members).map(move |decl| Visible { decl, block })
        })
    }

    fn has_meaning<'p>(&'p self, decl: Decl<'p>, meaning: Meaning, depth: u32) -> bool {
        use DeclarationKind::*;
        let has_it = |decl: Decl<'p>| match (&decl.get().kind, meaning) {
            (_, Meaning::Any) => true,
            // An alias that leads nowhere has every meaning.
            (Import(_) | Alias(_), _) => {
                self.follow_alias(decl, depth).is_none_or(|found| self.has_meaning(found.decl, meaning, depth + 1))
            }
            (kind, Meaning::Value) => kind.get_instance_state() != InstanceState::NonInstantiated,
            (kind, Meaning::Type) => matches!(kind, Class(_) | Enum(_) | EnumMember(_) | Type { .. }),
            (kind, Meaning::Namespace) => kind.get_body().is_some(),
        };
        has_it(decl) || self.get_merged_declarations(decl).into_iter().filter(|&other| other != decl).any(has_it)
    }

    fn resolve_names<'p>(
        &'p self,
        module: &'p Module,
        root: &str,
        members: &[Identifier],
        offset: u32,
        meaning: Meaning,
        depth: u32,
    ) -> Option<Found<'p>> {
        let descend = |start: Found<'p>| {
            members.iter().try_fold(start, |outer, member| {
                let inner = self.export_within(outer.decl, &member.name, depth)?;
                Some(Found { decl: inner.decl, is_type_only: outer.is_type_only || inner.is_type_only, ..outer })
            })
        };
        for Visible { decl: local, .. } in self.list_visible(module, root, offset) {
            let found = self.follow(local, depth)?;
            if self.has_meaning(found.decl, meaning, depth) || self.has_meaning(local, meaning, depth) {
                let request = local.binding().map(|binding| local.module.request(binding.request));
                let package = request.map(|request| request.specifier.as_str()).filter(|it| !it.starts_with('.'));
                return descend(Found { package, ..found });
            }
        }
        let mut candidates = self.find_globals(root).filter(|&decl| self.has_meaning(decl, meaning, depth));
        let found = candidates.find_map(|decl| descend(self.follow(decl, depth)?))?;
        Some(Found { is_global: true, ..found })
    }

    /// From one declaration of a name to the one that stands for all that are merged with it.
    fn follow<'p>(&'p self, decl: Decl<'p>, depth: u32) -> Option<Found<'p>> {
        if decl.get().kind.get_rank() == 0 {
            return Some(Found::new(decl));
        }
        let mut best = None;
        for part in self.get_merged_declarations(decl) {
            let found = if part.is_alias() { self.follow_alias(part, depth)? } else { Found::new(part) };
            best = Some(found.or_better(best));
        }
        best
    }

    fn follow_alias<'p>(&'p self, alias: Decl<'p>, depth: u32) -> Option<Found<'p>> {
        match &alias.get().kind {
            _ if depth > MAX_ALIASES => None,
            DeclarationKind::Import(it) => {
                let found = self.import(alias.module, it.request, it.imported.as_deref(), depth + 1)?;
                Some(found.type_only_if(it.is_type_only))
            }
            DeclarationKind::Alias(path) => {
                let (root, members) = path.split_first()?;
                self.resolve_names(alias.module, &root.name, members, root.span.start, Meaning::Namespace, depth + 1)
            }
            _ => None,
        }
    }

    fn import<'p>(&'p self, from: &'p Module, request: RequestId, name: Option<&str>, depth: u32) -> Option<Found<'p>> {
        let module = self.requested(from, request)?;
        let whole = || self.find_own_export(module, EXPORT_ASSIGNMENT, depth);
        match name {
            None => whole().or(Some(Found::new(module))),
            Some(name) => self.export_within(module, name, depth).or_else(|| match whole()? {
                whole if name == "default" => Some(whole),
                whole => self.export_within(whole.decl, name, depth),
            }),
        }
    }

    fn export_within<'p>(&'p self, container: Decl<'p>, name: &str, depth: u32) -> Option<Found<'p>> {
        let mut best = None;
        for (module, id) in self.get_bodies(container) {
            // An own export hides that of an `export *`, but one of an augmentation merges with it.
            let found = if module.scope(id).exports.contains_key(name) {
                self.follow_export(module, id, name, depth)
            } else if let Some((exporter, is_type_only)) = self.behind_stars(module, id, name) {
                self.find_own_export(exporter, name, depth).map(|found| found.type_only_if(is_type_only))
            } else {
                continue;
            };
            best = Some(found?.or_better(best));
        }
        best
    }

    /// As [`Self::export_within`], without `export *`.
    fn find_own_export<'p>(&'p self, container: Decl<'p>, name: &str, depth: u32) -> Option<Found<'p>> {
        self.get_bodies(container).find_map(|(module, id)| self.follow_export(module, id, name, depth))
    }

    fn follow_export<'p>(&'p self, module: &'p Module, id: ScopeId, name: &str, depth: u32) -> Option<Found<'p>> {
        if depth > MAX_ALIASES {
            return None;
        }
        let scope = module.scope(id);
        let export = scope.exports.get(name)?;
        let found = match &export.target {
            ExportTarget::From(request, name) => self.import(module, *request, name.as_deref(), depth + 1)?,
            ExportTarget::Local(name) => match module.find_in_scope(id, name) {
                Some(local) if export.is_modifier => {
                    self.follow(local.merged().find(|it| it.get().is_member)?, depth)?
                }
                Some(local) => self.follow(local, depth)?,
                None => self.resolve_names(module, name, &[], scope.span.start, Meaning::Any, depth + 1)?,
            },
        };
        let is_reexported = !export.is_modifier || module.find_in_scope(id, name).is_some_and(Decl::is_alias);
        Some(Found { package: None, is_reexported, ..found.type_only_if(export.is_type_only) })
    }
}

impl<'p> Visible<'p> {
    /// The namespace or the enum whose object holds it, if there is no variable for it where it is used.
    pub fn get_qualifier(self) -> Option<Decl<'p>> {
        use DeclarationKind::{Alias, Enum, EnumMember, Namespace, Variable};
        let block = self.block.filter(|block| matches!(block.get().kind, Namespace(..) | Enum(_)))?;
        let is_property =
            self.decl.is_member() && matches!(self.decl.get().kind, Variable(_) | EnumMember(_) | Alias(_));
        let has_variable = match self.decl.get_container() {
            Some(container) => container == block && !is_property && (self.decl.is_value() || self.decl.is_alias()),
            None => true,
        };
        if has_variable { None } else { Some(block) }
    }
}

impl<'p> Found<'p> {
    fn new(decl: Decl<'p>) -> Self {
        Self { decl, package: None, is_type_only: false, is_global: false, is_reexported: false }
    }

    fn type_only_if(self, is_type_only: bool) -> Self {
        Self { is_type_only: self.is_type_only || is_type_only, ..self }
    }

    /// Keeps `earlier` unless this one has a lower rank.
    fn or_better(self, earlier: Option<Self>) -> Self {
        earlier.filter(|it| it.decl.get().kind.get_rank() <= self.decl.get().kind.get_rank()).unwrap_or(self)
    }
}
