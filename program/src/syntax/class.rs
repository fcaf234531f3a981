use ngc_diagnostics::Span;

use crate::{Expr, ExprKind, Function, Identifier, Name, Parameter, Type, TypeParameter};

#[derive(Debug)]
pub struct Class {
    pub decorators: Vec<Decorator>,
    pub type_parameters: Vec<TypeParameter>,
    pub base: Option<Expr>,
    pub is_abstract: bool,
    /// Those with a name that is written out, except the constructor.
    pub members: Vec<Member>,
    /// Those of the members with a computed or a numeric name.
    pub unnamed_member_decorators: Vec<Decorator>,
    /// The `key` of each property `[key]`.
    pub computed_keys: Vec<Name>,
    pub constructor: Option<Vec<Parameter>>,
}

#[derive(Debug)]
pub struct Decorator {
    /// With the `@`.
    pub span: Span,
    pub expression: Expr,
}

#[derive(Debug)]
pub struct Member {
    /// With its decorators.
    pub span: Span,
    /// A private name keeps its `#`.
    pub name: Identifier,
    pub is_name_quoted: bool,
    pub kind: MemberKind,
    pub is_static: bool,
    pub is_readonly: bool,
    pub visibility: Visibility,
    pub decorators: Vec<Decorator>,
    /// Kept for a static property.
    pub annotation: Option<Type>,
    /// Kept for a static property, and for a call to a function that Angular exports.
    pub value: Option<Expr>,
    /// Kept for a static method, and for one whose name starts with `ɵ`.
    pub function: Option<Box<Function>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    Property,
    Method,
    Getter,
    Setter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Public,
    Protected,
    Private,
    /// `#name`
    Hidden,
}

impl Class {
    pub fn static_member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.is_static && member.name.name == name)
    }

    pub fn method(&self, name: &str) -> Option<&Member> {
        self.instance_members().find(|member| member.kind == MemberKind::Method && member.name.name == name)
    }

    pub fn instance_members(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.is_static)
    }
}

impl Decorator {
    pub fn callee(&self) -> &Expr {
        self.expression.as_call().map_or(&self.expression, |call| &call.callee)
    }

    pub fn is_called(&self) -> bool {
        matches!(self.expression.kind, ExprKind::Call(_))
    }

    pub fn arguments(&self) -> &[Expr] {
        self.expression.as_call().map_or(&[], |call| &call.arguments)
    }
}
