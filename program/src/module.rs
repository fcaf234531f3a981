//! The summary of one file.

use std::sync::{Mutex, OnceLock};

use indexmap::IndexMap;
use ngc_diagnostics::{Diagnostic, FileId, Location, Span};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::barrel::Barrel;
use crate::{Class, Expr, Function, Identifier, Name, Type};

#[derive(Debug)]
pub struct Module {
    pub file: FileId,
    pub kind: ModuleKind,
    /// In source order, those of `import` and `export` statements first.
    pub requests: Vec<Request>,
    pub imports: Vec<ImportStatement>,
    /// The requests of `import()` expressions.
    pub(crate) dynamic_imports: Vec<RequestId>,
    /// In source order.
    pub signal_calls: Vec<SignalCall>,
    /// Each `this.name()` that runs while an instance is being made, with the offset at which its class ends.
    pub early_calls: Vec<(Identifier, u32)>,
    /// The path `a.b` of each key `[a.b]` in an interface or a type literal that is not ambient. It leaves no code,
    /// but TypeScript checks it as an expression, and so keeps the import that it names.
    pub signature_keys: Vec<Vec<Identifier>>,
    pub syntax_errors: Vec<Diagnostic>,
    /// Whether it has `using` or an async generator, whose types are not in the oldest `lib` that Angular works with.
    pub needs_later_lib: bool,
    /// The first is the file itself.
    pub(crate) declarations: Vec<Declaration>,
    /// The first is the top level. Of a function's scopes, only those that hold a class or an enum are kept.
    pub(crate) scopes: Vec<Scope>,
    /// For each reference to a value, by ascending offset, the local declaration that it resolves to, if any.
    /// It is empty unless a local declaration can shadow a name that is looked up.
    pub(crate) references: Vec<(u32, Option<u32>)>,
    /// Whether an error of grammar is suppressed by `@ts-ignore`, `@ts-expect-error` or `@ts-nocheck`.
    pub has_suppressed_errors: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModuleKind {
    Source,
    Typings,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestId(pub(crate) u32);

/// A mention of another file.
#[derive(Debug)]
pub struct Request {
    pub specifier: Name,
    pub kind: RequestKind,
    pub(crate) resolved: OnceLock<Option<ngc_project::Resolved>>,
    pub(crate) file: OnceLock<Option<FileId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum RequestKind {
    /// A statement that may load the other file before this one runs.
    Static,
    /// A type-only import or an `import()`.
    Lazy,
    /// `/// <reference path>`
    Path,
    /// `/// <reference types>`
    Types,
}

#[derive(Debug)]
pub struct ImportStatement {
    pub span: Span,
    pub request: RequestId,
    pub(crate) bindings: std::ops::Range<u32>,
}

#[derive(Debug)]
pub struct Declaration {
    pub name: Identifier,
    /// With decorators and `export`.
    pub span: Span,
    pub kind: DeclarationKind,
    pub(crate) scope: ScopeId,
    /// Whether it has `export`, written or implied, so that the other blocks of its container see it.
    pub(crate) is_member: bool,
    /// The next declaration of the same name in its scope. The one with a value comes first.
    pub(crate) merged: Option<u32>,
}

#[derive(Debug)]
pub enum DeclarationKind {
    /// A file, or `declare module "a"`.
    Module(ScopeId),
    Namespace(ScopeId, InstanceState),
    Class(Box<Class>),
    Function(Box<Function>),
    Variable(Box<Variable>),
    Enum(Box<Enum>),
    /// With its index in [`Enum::members`].
    EnumMember(u32),
    /// An interface or a type alias.
    Type {
        /// The `key` of each property `[key]` of an interface.
        computed_keys: Vec<Name>,
    },
    Import(Binding),
    /// `import a = b.c`
    Alias(Vec<Identifier>),
    /// A parameter, another local value that is not summarized, or a default export without a name.
    Opaque,
}

/// What a declaration leaves at run time. The order is that of precedence among merged declarations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum InstanceState {
    /// A type, or a namespace of types.
    NonInstantiated,
    /// A const enum, or a namespace whose only values are const enums.
    ConstEnumOnly,
    Instantiated,
}

#[derive(Debug)]
pub struct Variable {
    pub value: Option<std::sync::Arc<Expr>>,
    /// The keys that lead from the value to this name, in a destructuring. None is a key that is not written out.
    pub path: Vec<Option<Name>>,
    /// Kept if there is no value.
    pub annotation: Option<Type>,
    pub is_ambient: bool,
    /// A `const` without an annotation, whose value TypeScript folds into enums.
    pub is_constant: bool,
}

#[derive(Debug)]
pub struct Enum {
    pub is_const: bool,
    pub is_ambient: bool,
    /// Declares the members.
    pub(crate) scope: ScopeId,
    pub members: Vec<(Name, Option<Expr>)>,
}

/// A name that an import declares.
#[derive(Debug)]
pub struct Binding {
    pub request: RequestId,
    /// None for the whole module.
    pub imported: Option<Name>,
    pub is_type_only: bool,
    /// The offsets at which it is used as a value.
    pub uses: SmallVec<u32, 4>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScopeId(pub(crate) u32);

#[derive(Debug)]
pub(crate) struct Scope {
    pub span: Span,
    pub kind: ScopeKind,
    pub names: FxHashMap<Name, u32>,
    pub exports: IndexMap<Name, Export, FxBuildHasher>,
    /// The index of the file, ambient module, namespace or enum whose body this is.
    pub container: Option<u32>,
    pub stars: Vec<StarExport>,
    pub barrel: Mutex<Barrel>,
    /// The name under which each declaration is exported.
    pub export_names: OnceLock<FxHashMap<(FileId, u32), Name>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    Module,
    /// The top level of a file without imports and exports, or `declare global`.
    Global,
    Namespace,
    Enum,
    Block,
}

/// `export * from`
#[derive(Clone, Copy, Debug)]
pub(crate) struct StarExport {
    pub request: RequestId,
    pub is_type_only: bool,
}

#[derive(Debug)]
pub(crate) struct Export {
    pub target: ExportTarget,
    /// Whether it comes from `export` before a declaration, which leaves out other declarations of the name.
    pub is_modifier: bool,
    pub is_type_only: bool,
}

#[derive(Debug)]
pub(crate) enum ExportTarget {
    Local(Name),
    /// None for the whole module.
    From(RequestId, Option<Name>),
}

/// The name under which `export = a` is kept.
pub(crate) const EXPORT_ASSIGNMENT: &str = "export=";

/// A call to one of Angular's functions that make signals, inputs, outputs and queries.
#[derive(Debug)]
pub struct SignalCall {
    /// Its arguments are not looked into, beyond the keys of an object.
    pub call: Expr,
    pub holder: Holder,
}

/// What a call's result goes to directly.
#[derive(Clone, Debug)]
pub enum Holder {
    Variable(Span),
    /// The name, and the offset at which the class ends.
    Property(Span, u32),
    /// `a.name = …`
    Assignment(Span),
    /// It is in parentheses or before `as`.
    Wrapper,
    Other,
}

impl Module {
    pub fn at(&self, span: Span) -> Location {
        Location::new(self.file, span)
    }

    pub fn is_typings(&self) -> bool {
        self.kind == ModuleKind::Typings
    }

    /// Whether it is not a module, so that its top-level declarations are global.
    pub fn is_script(&self) -> bool {
        self.scopes[0].kind == ScopeKind::Global
    }

    pub fn is_nested_too_deeply(&self) -> bool {
        self.syntax_errors.iter().any(|error| error.code == ngc_diagnostics::Code::Ts(crate::summarize::TOO_LARGE))
    }

    pub fn request(&self, id: RequestId) -> &Request {
        &self.requests[id.0 as usize]
    }

    pub fn request_for(&self, specifier: &str) -> Option<RequestId> {
        self.requests.iter().position(|request| request.specifier == specifier).map(|index| RequestId(index as u32))
    }

    /// Whether the file declares this name where generated code could meet it.
    pub fn declares(&self, name: &str) -> bool {
        self.scopes.iter().any(|scope| scope.kind != ScopeKind::Enum && scope.names.contains_key(name))
    }

    /// Whether it declares something that other files see without importing it.
    pub fn has_global_effect(&self) -> bool {
        let is_global = |scope: &Scope| scope.kind == ScopeKind::Global && !scope.names.is_empty();
        self.scopes.iter().any(is_global) || self.scopes[1..].iter().any(|scope| scope.kind == ScopeKind::Module)
    }

    /// Drops what it has found out about other files, since these have been replaced.
    pub(crate) fn forget(&mut self, replaced: &[FileId]) {
        for request in &mut self.requests {
            if request.file.get().is_some_and(|file| file.is_some_and(|file| replaced.contains(&file))) {
                request.file.take();
            }
        }
        for scope in &mut self.scopes {
            (scope.barrel, scope.export_names) = Default::default();
        }
    }

    pub(crate) fn scope(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0 as usize]
    }
}

impl Scope {
    pub fn new(span: Span, kind: ScopeKind) -> Self {
        Self {
            span,
            kind,
            names: FxHashMap::default(),
            exports: IndexMap::default(),
            container: None,
            stars: Vec::new(),
            barrel: Mutex::default(),
            export_names: OnceLock::new(),
        }
    }
}

/// The name under which `declare module "a"` is kept, which no identifier can have.
pub(crate) fn ambient_module_name(specifier: &str) -> String {
    format!("\"{specifier}\"")
}

/// The inverse of [`ambient_module_name`].
pub(crate) fn get_ambient_module_specifier(name: &str) -> Option<&str> {
    name.strip_prefix('"')?.strip_suffix('"')
}

impl DeclarationKind {
    /// An import or an alias counts as a type here, since its state is that of its target.
    pub fn get_instance_state(&self) -> InstanceState {
        match self {
            Self::Type { .. } | Self::Import(_) | Self::Alias(_) => InstanceState::NonInstantiated,
            Self::Enum(declaration) if declaration.is_const => InstanceState::ConstEnumOnly,
            Self::Namespace(_, state) => *state,
            _ => InstanceState::Instantiated,
        }
    }

    /// Of the declarations of one name, the one with the lowest rank stands for them all.
    pub(crate) fn get_rank(&self) -> u8 {
        match self {
            Self::Import(_) | Self::Alias(_) => 1,
            Self::Namespace(_, InstanceState::Instantiated) => 2,
            Self::Namespace(_, InstanceState::ConstEnumOnly) => 3,
            Self::Namespace(_, InstanceState::NonInstantiated) => 4,
            Self::Type { .. } => 5,
            _ => 0,
        }
    }

    /// The scope of the body of a file, an ambient module, a namespace or an enum.
    pub(crate) fn get_body(&self) -> Option<ScopeId> {
        match self {
            Self::Module(scope) | Self::Namespace(scope, _) => Some(*scope),
            Self::Enum(declaration) => Some(declaration.scope),
            _ => None,
        }
    }
}
