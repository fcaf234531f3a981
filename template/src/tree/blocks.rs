use ngc_diagnostics::Span;

use crate::{Expr, Node, NodeId, Placeholders, Variable};

/// `@name (…) { children }`: one view, and one scope.
#[derive(Debug)]
pub struct Block<'s> {
    pub id: NodeId,
    pub children: Vec<Node<'s>>,
    /// Present inside a message.
    pub i18n: Option<Placeholders<'s>>,
    pub span: Span,
    /// `@name`, with the whitespace after it.
    pub name_span: Span,
    /// Up to and with the `{`.
    pub start_span: Span,
    pub end_span: Option<Span>,
}

#[derive(Debug)]
pub struct If<'s> {
    pub branches: Vec<Branch<'s>>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Branch<'s> {
    /// Absent for `@else`.
    pub condition: Option<Expr<'s>>,
    /// `as name`. Its value is its name.
    pub alias: Option<Variable<'s>>,
    pub body: Block<'s>,
}

#[derive(Debug)]
pub struct For<'s> {
    pub item: Variable<'s>,
    pub items: Expr<'s>,
    /// Absent only after an error.
    pub track: Option<Expr<'s>>,
    /// `$index`, `$first`, `$last`, `$even`, `$odd` and `$count`, then their aliases.
    pub variables: Vec<Variable<'s>>,
    pub body: Block<'s>,
    pub empty: Option<Block<'s>>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Switch<'s> {
    pub subject: Expr<'s>,
    pub groups: Vec<CaseGroup<'s>>,
    pub exhaustive: Option<Exhaustive<'s>>,
    pub span: Span,
    pub name_span: Span,
    pub start_span: Span,
}

/// The cases that share a body.
#[derive(Debug)]
pub struct CaseGroup<'s> {
    pub cases: Vec<Case<'s>>,
    pub body: Block<'s>,
}

#[derive(Debug)]
pub struct Case<'s> {
    /// Absent for `@default`.
    pub value: Option<Expr<'s>>,
    pub span: Span,
}

/// `@default never;` or `@default never(subject);`
#[derive(Debug)]
pub struct Exhaustive<'s> {
    pub subject: Option<Expr<'s>>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Boundary<'s> {
    pub body: Block<'s>,
    pub handlers: Vec<ErrorHandler<'s>>,
    pub span: Span,
}

/// An `@error` block after `@boundary`.
#[derive(Debug)]
pub struct ErrorHandler<'s> {
    /// `when …`, in the scope of the body.
    pub condition: Option<Expr<'s>>,
    /// `$error` and `$reset`, then their aliases.
    pub variables: Vec<Variable<'s>>,
    pub body: Block<'s>,
}

/// `@content (name; let a, b)`, in a foreign component.
#[derive(Debug)]
pub struct Content<'s> {
    pub name: &'s str,
    pub variables: Vec<Variable<'s>>,
    pub body: Block<'s>,
}
