use ngc_diagnostics::Span;
pub use oxc_syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator};

use crate::{Decorator, Name, Type};

#[derive(Clone, Debug)]
pub struct Identifier {
    pub name: Name,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Debug)]
pub enum ExprKind {
    Null,
    Bool(bool),
    Number(f64),
    /// A string literal, or a template literal without substitutions.
    String(Name),
    /// As `String`, with a lone surrogate, in UTF-16 code units.
    IllFormedString(Box<[u16]>),
    /// Strings and substitutions in turn.
    Template(Vec<Expr>),
    Identifier(Name),
    Array(Vec<Expr>),
    Spread(Box<Expr>),
    Object(Vec<Property>),
    Member(Box<(Expr, Identifier)>),
    Index(Box<[Expr; 2]>),
    Call(Box<Call>),
    New(Box<Call>),
    Unary(UnaryOperator, Box<Expr>),
    Binary(BinaryOperator, Box<[Expr; 2]>),
    Logical(LogicalOperator, Box<[Expr; 2]>),
    Conditional(Box<[Expr; 3]>),
    /// In parentheses, or before `as`.
    Wrapped(Box<Expr>),
    NonNull(Box<Expr>),
    /// `a<T>`
    Instantiation(Box<Expr>),
    Function(Box<Function>),
    Other,
}

#[derive(Debug)]
pub struct Call {
    pub callee: Expr,
    pub arguments: Vec<Expr>,
}

#[derive(Debug)]
pub struct Property {
    pub span: Span,
    pub key: Key,
    pub value: Expr,
}

#[derive(Debug)]
pub enum Key {
    /// An identifier, a string or a number.
    Named(Identifier),
    Shorthand,
    Computed(Expr),
    Spread,
    /// A method or an accessor.
    Method,
}

#[derive(Debug, Default)]
pub struct Function {
    pub is_generic: bool,
    /// Without `this`.
    pub parameters: Vec<Parameter>,
    pub return_type: Option<Type>,
    pub body: Body,
}

#[derive(Debug, Default)]
pub enum Body {
    /// An overload, or a declaration in typings.
    #[default]
    Absent,
    /// Nothing but `return` and a value.
    Returns(Expr),
    Other,
}

#[derive(Debug)]
pub struct Parameter {
    /// Empty for a pattern.
    pub name: Identifier,
    pub decorators: Vec<Decorator>,
    pub annotation: Option<Type>,
    pub default: Option<Expr>,
    pub is_rest: bool,
}

impl Expr {
    /// The expression inside any parentheses and `as`.
    pub fn unwrapped(&self) -> &Self {
        match &self.kind {
            ExprKind::Wrapped(inner) => inner.unwrapped(),
            _ => self,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let ExprKind::String(text) = &self.kind { Some(text) } else { None }
    }

    /// A string as the name of a member. See [`crate::to_name`].
    pub fn as_name(&self) -> Option<Name> {
        match &self.kind {
            ExprKind::String(text) => Some(text.clone()),
            ExprKind::IllFormedString(units) => Some(crate::summarize::escape_name(units)),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let ExprKind::Bool(value) = self.kind { Some(value) } else { None }
    }

    pub fn as_identifier(&self) -> Option<&str> {
        if let ExprKind::Identifier(name) = &self.kind { Some(name) } else { None }
    }

    pub fn as_member(&self) -> Option<(&Self, &str)> {
        if let ExprKind::Member(member) = &self.kind { Some((&member.0, &member.1.name)) } else { None }
    }

    pub fn as_array(&self) -> Option<&[Self]> {
        if let ExprKind::Array(items) = &self.kind { Some(items) } else { None }
    }

    pub fn as_object(&self) -> Option<&[Property]> {
        if let ExprKind::Object(properties) = &self.kind { Some(properties) } else { None }
    }

    pub fn as_call(&self) -> Option<&Call> {
        if let ExprKind::Call(call) = &self.kind { Some(call) } else { None }
    }

    pub fn as_function(&self) -> Option<&Function> {
        if let ExprKind::Function(function) = &self.kind { Some(function) } else { None }
    }

    /// The operand of `...`, or else the expression itself.
    pub fn without_spread(&self) -> &Self {
        if let ExprKind::Spread(operand) = &self.kind { operand } else { self }
    }
}

impl Call {
    /// `a` in `f(() => a)`.
    pub fn delayed_argument(&self) -> Option<&Expr> {
        let [argument] = &self.arguments[..] else { return None };
        if let Body::Returns(value) = &argument.unwrapped().as_function()?.body { Some(value) } else { None }
    }
}

impl Property {
    /// The key, if it is written out.
    pub fn name(&self) -> Option<&str> {
        match &self.key {
            Key::Named(key) => Some(&key.name),
            Key::Shorthand => self.value.as_identifier(),
            Key::Computed(_) | Key::Spread | Key::Method => None,
        }
    }
}
