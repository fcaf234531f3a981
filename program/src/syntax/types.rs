use ngc_diagnostics::Span;

use crate::{Expr, ExprKind, Identifier, Name, RequestId};

#[derive(Debug)]
pub struct Type {
    pub span: Span,
    pub kind: TypeKind,
}

#[derive(Debug)]
pub enum TypeKind {
    Never,
    /// `null` too.
    Literal(Expr),
    /// `a.b.C<D>`
    Reference(Vec<Identifier>, Vec<Type>),
    /// `typeof a.b`
    Query(Vec<Identifier>),
    /// `import("a").B<C>`, with or without `typeof`.
    Import(RequestId, Vec<Identifier>, Vec<Type>),
    Tuple(Vec<Type>),
    /// A member that is not a plain property has an empty name.
    Object(Vec<(Name, Type)>),
    Union(Vec<Type>),
    Intersection(Vec<Type>),
    /// In parentheses, after `readonly`, or after a label in a tuple.
    Wrapped(Box<Type>),
    /// With the types directly inside it.
    Other(Shape, Vec<Type>),
}

/// What a type's values are at run time, where its form alone tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Array,
    Boolean,
    Function,
    Number,
    Object,
    String,
    Unknown,
}

#[derive(Debug)]
pub struct TypeParameter {
    pub name: Name,
    pub span: Span,
    pub constraint: Option<Type>,
    pub default: Option<Type>,
}

impl Type {
    pub fn as_literal(&self) -> Option<&Expr> {
        if let TypeKind::Literal(literal) = &self.kind { Some(literal) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.as_literal()?.as_str()
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.as_literal()?.as_bool()
    }

    pub fn is_null(&self) -> bool {
        self.as_literal().is_some_and(|literal| matches!(literal.kind, ExprKind::Null))
    }

    pub fn arguments(&self) -> &[Self] {
        if let TypeKind::Reference(_, arguments) = &self.kind { arguments } else { &[] }
    }

    pub fn elements(&self) -> &[Self] {
        if let TypeKind::Tuple(elements) = &self.kind { elements } else { &[] }
    }

    pub fn properties(&self) -> impl Iterator<Item = (&str, &Self)> {
        let members = if let TypeKind::Object(members) = &self.kind { &members[..] } else { &[] };
        members.iter().filter(|(name, _)| !name.is_empty()).map(|(name, value)| (name.as_str(), value))
    }

    pub fn property(&self, wanted: &str) -> Option<&Self> {
        self.properties().find(|(name, _)| *name == wanted).map(|(_, value)| value)
    }

    /// `A` for `A | null`.
    pub fn without_null(&self) -> &Self {
        let TypeKind::Union(members) = &self.kind else { return self };
        let mut others = members.iter().filter(|member| !member.is_null());
        match (others.next(), others.next()) {
            (Some(only), None) => only,
            _ => self,
        }
    }

    /// Visits this type and all those inside it, in source order.
    pub fn walk<'t>(&'t self, visit: &mut dyn FnMut(&'t Self)) {
        visit(self);
        match &self.kind {
            TypeKind::Never | TypeKind::Literal(_) | TypeKind::Query(_) => {}
            TypeKind::Wrapped(inner) => inner.walk(visit),
            TypeKind::Object(members) => members.iter().for_each(|(_, value)| value.walk(visit)),
            TypeKind::Reference(_, inner)
            | TypeKind::Import(_, _, inner)
            | TypeKind::Tuple(inner)
            | TypeKind::Union(inner)
            | TypeKind::Intersection(inner)
            | TypeKind::Other(_, inner) => inner.iter().for_each(|inner| inner.walk(visit)),
        }
    }
}
