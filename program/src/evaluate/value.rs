use std::borrow::Cow;
use std::rc::Rc;

use indexmap::IndexMap;
use ngc_diagnostics::{Diagnostic, Location, Ng};
use oxc_syntax::number::ToJsString;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::{Decl, DeclarationKind, Expr, Function, Member, Module};

pub type Properties<'p> = IndexMap<Cow<'p, str>, Value<'p>, FxBuildHasher>;

/// What an expression is worth when the program is compiled.
#[derive(Clone, Debug)]
pub enum Value<'p> {
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    String(Cow<'p, str>),
    Array(Rc<Vec<Self>>),
    /// An enum too.
    Object(Rc<Properties<'p>>),
    EnumMember(Rc<EnumMember<'p>>),
    /// A class, a function, or a constant whose value is not declared.
    Reference(Reference<'p>),
    /// What `import * as` names.
    Module(Decl<'p>, Option<Owner<'p>>),
    /// The result of a call such as `RouterModule.forRoot()`, at that location.
    ModuleWithProviders(Reference<'p>, Location),
    Dynamic(Dynamic<'p>),
}

#[derive(Debug)]
pub struct EnumMember<'p> {
    pub of: Reference<'p>,
    pub value: Value<'p>,
}

/// A declaration, and the way by which it was reached.
#[derive(Clone, Debug)]
pub struct Reference<'p> {
    pub decl: Decl<'p>,
    /// A static member of the class `decl`.
    pub member: Option<&'p Member>,
    pub owner: Option<Owner<'p>>,
    /// The names that led to it, innermost first.
    pub mentions: SmallVec<Mention, 2>,
    /// Whether it was seen through a call such as `forwardRef`, so that it may not exist yet.
    pub is_forward: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Mention {
    Name(Location),
    /// `namespace.name`
    Qualified(Location),
}

/// The package that a declaration was reached through, and the file that imports it.
#[derive(Clone, Copy)]
pub struct Owner<'p> {
    pub specifier: &'p str,
    pub importer: &'p Module,
}

/// An expression that has a value only at run time.
#[derive(Clone, Copy)]
pub struct Dynamic<'p> {
    pub location: Location,
    /// None for a type.
    pub expr: Option<&'p Expr>,
    pub cause: Cause,
    /// The innermost part that has no value.
    pub cause_location: Location,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    UnknownName,
    /// The value is in a library's code, which the compiler does not read.
    External,
    ComplexFunction,
    WrongOperand,
    Syntax,
    /// A string that has no UTF-8 form.
    LoneSurrogate,
}

impl<'p> Value<'p> {
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    pub fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    pub fn as_object(&self) -> Option<&Properties<'p>> {
        if let Self::Object(properties) = self { Some(properties) } else { None }
    }

    pub fn as_class(&self) -> Option<&Reference<'p>> {
        match self {
            Self::Reference(reference) if reference.member.is_none() && reference.decl.class().is_some() => {
                Some(reference)
            }
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.as_object()?.get(key)
    }

    /// The value of an enum's member, and any other value itself.
    pub fn plain(&self) -> &Self {
        if let Self::EnumMember(member) = self { member.value.plain() } else { self }
    }

    /// Where the value is just a name that leads nowhere.
    pub fn unknown_name(&self) -> Option<Location> {
        match self {
            Self::Dynamic(it) if it.cause == Cause::UnknownName && it.location == it.cause_location => {
                Some(it.location)
            }
            _ => None,
        }
    }

    /// A primitive as JavaScript would print it.
    pub fn to_text(&self) -> Option<Cow<'p, str>> {
        Some(match self.plain() {
            Self::Undefined => "undefined".into(),
            Self::Null => "null".into(),
            Self::Bool(value) => value.to_string().into(),
            Self::Number(number) => number.to_js_string().into(),
            Self::String(text) => text.clone(),
            _ => return None,
        })
    }

    /// The error for a place where this value does not belong. `rule` says what does, without a full stop.
    pub fn misplaced(&self, location: Location, rule: impl std::fmt::Display) -> Box<Diagnostic> {
        let error =
            |found: &str| Diagnostic::error(Ng::ValueHasWrongType, location, format!("{rule}, but this is {found}."));
        Box::new(match self {
            Self::Undefined => error("undefined"),
            Self::Null => error("null"),
            Self::Bool(_) => error("a boolean"),
            Self::Number(_) => error("a number"),
            Self::String(_) => error("a string"),
            Self::Array(_) => error("an array"),
            Self::Object(_) | Self::ModuleWithProviders(..) => error("an object"),
            Self::Module(..) => error("a module"),
            Self::EnumMember(member) => error(&format!("a member of '{}'", member.of.name())),
            Self::Reference(it) => {
                error(&format!("'{}'", it.name())).with_related(it.location(), "It is declared here.")
            }
            Self::Dynamic(it) => {
                error("only known at run time").with_related(it.cause_location, it.cause.explanation())
            }
        })
    }
}

impl Cause {
    fn explanation(self) -> &'static str {
        match self {
            Self::UnknownName => "This name leads to no declaration.",
            Self::External => "This is declared without a value that the compiler can read.",
            Self::ComplexFunction => "A function can be evaluated only if its body is a single 'return'.",
            Self::WrongOperand => "This value cannot be used in this way.",
            Self::LoneSurrogate => "This string has a lone surrogate. Write both halves of the pair in one literal.",
            Self::Syntax => "The compiler does not evaluate this kind of expression.",
        }
    }
}

impl<'p> Reference<'p> {
    pub fn new(decl: Decl<'p>, owner: Option<Owner<'p>>) -> Self {
        Self { decl, member: None, owner, mentions: SmallVec::new(), is_forward: false }
    }

    pub fn name(&self) -> &'p str {
        self.member.map_or(self.decl.name(), |member| &member.name.name)
    }

    /// The whole declaration.
    pub fn location(&self) -> Location {
        self.member.map_or(self.decl.location(), |member| self.decl.module.at(member.span))
    }

    /// Whether this is what a package exports under this name. Bundlers add `$1` to names that collide.
    pub fn is_from(&self, package: &str, name: &str) -> bool {
        self.owner.is_some_and(|owner| owner.specifier == package) && self.name().split('$').next() == Some(name)
    }

    pub fn function(&self) -> Option<&'p Function> {
        match (self.member, &self.decl.get().kind) {
            (Some(member), _) => member.function.as_deref(),
            (None, DeclarationKind::Function(function)) => Some(function),
            _ => None,
        }
    }

    /// Where a file names the declaration, if it does on the way that led here.
    pub fn mention_in(&self, file: &Module) -> Option<Location> {
        let own = self.member.is_none().then(|| self.decl.name_location());
        let qualified =
            self.mentions.iter().filter_map(|it| if let Mention::Qualified(at) = it { Some(*at) } else { None });
        own.into_iter().chain(self.names()).chain(qualified).find(|location| location.file == file.file)
    }

    /// Where an expression says the declaration's name.
    pub fn mention_within(&self, container: Location) -> Option<Location> {
        self.names().find(|name| name.file == container.file && container.span.contains(name.span))
    }

    /// The best place in an expression for an error about the declaration.
    pub fn blame(&self, container: Location) -> Location {
        self.mention_within(container).unwrap_or(container)
    }

    fn names(&self) -> impl Iterator<Item = Location> {
        self.mentions.iter().filter_map(|mention| if let Mention::Name(at) = mention { Some(*at) } else { None })
    }
}

impl std::fmt::Debug for Owner<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.specifier)
    }
}

impl std::fmt::Debug for Dynamic<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.cause.fmt(f)
    }
}
