use ngc_diagnostics::Span;

#[derive(Clone, Debug)]
pub struct Expr<'s> {
    pub span: Span,
    pub kind: ExprKind<'s>,
}

/// Numbers the bare names of one template, for [`Scopes::target`](crate::Scopes::target).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NameId(pub(crate) u32);

#[derive(Clone, Copy, Debug)]
pub struct Identifier<'s> {
    pub name: &'s str,
    pub span: Span,
}

/// `.` or `?.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Plain,
    Safe,
}

#[derive(Clone, Debug)]
pub enum ExprKind<'s> {
    /// Nothing, as in `[a]=""`, or what could not be parsed.
    Empty,
    This,
    /// A bare name: a symbol of the template if one is in scope, else a member of the component. `$event` and `$any`
    /// are names too.
    Name(&'s str, NameId),
    /// A read of a parameter of an enclosing arrow function.
    Parameter(&'s str),
    Literal(Literal<'s>),
    Regex {
        body: &'s str,
        flags: &'s str,
    },
    Array(Vec<Expr<'s>>),
    Object(Vec<Property<'s>>),
    /// `...a`, in an array or among arguments.
    Spread(Box<Expr<'s>>),
    /// There is one more string than expressions. The strings are cooked.
    TemplateLiteral {
        tag: Option<Box<Expr<'s>>>,
        strings: Vec<&'s str>,
        expressions: Vec<Expr<'s>>,
    },
    Member {
        receiver: Box<Expr<'s>>,
        access: Access,
        name: Identifier<'s>,
    },
    Index {
        receiver: Box<Expr<'s>>,
        access: Access,
        key: Box<Expr<'s>>,
    },
    Call {
        callee: Box<Expr<'s>>,
        access: Access,
        arguments: Vec<Expr<'s>>,
    },
    Pipe {
        input: Box<Expr<'s>>,
        name: Identifier<'s>,
        arguments: Vec<Expr<'s>>,
    },
    /// `a!`
    NonNull(Box<Expr<'s>>),
    Parenthesized(Box<Expr<'s>>),
    Unary {
        operator: UnaryOperator,
        operand: Box<Expr<'s>>,
    },
    /// `++a`, `a--`
    Update {
        operator: UpdateOperator,
        fixity: Fixity,
        target: Box<Expr<'s>>,
    },
    Binary {
        operator: BinaryOperator,
        left: Box<Expr<'s>>,
        right: Box<Expr<'s>>,
    },
    /// `a = b`, or with an operator, `a += b`. The target is a name, a parameter, a member or an index.
    Assignment {
        operator: Option<BinaryOperator>,
        target: Box<Expr<'s>>,
        value: Box<Expr<'s>>,
    },
    Conditional {
        condition: Box<Expr<'s>>,
        then: Box<Expr<'s>>,
        otherwise: Box<Expr<'s>>,
    },
    Arrow {
        parameters: Vec<Identifier<'s>>,
        body: Box<Expr<'s>>,
    },
    /// `a; b`. Only ever the whole of a listener's handler.
    Statements(Vec<Expr<'s>>),
    /// `a{{b}}c`. Only ever the whole value of an attribute.
    Interpolation(Box<Interpolation<'s>>),
}

/// There is one more string than expressions.
#[derive(Clone, Debug)]
pub struct Interpolation<'s> {
    pub strings: Vec<&'s str>,
    pub expressions: Vec<Expr<'s>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal<'s> {
    Null,
    Undefined,
    Boolean(bool),
    Number(f64),
    String(&'s str),
}

#[derive(Clone, Debug)]
pub struct Property<'s> {
    pub kind: PropertyKind,
    /// Empty for a spread.
    pub key: Identifier<'s>,
    pub value: Expr<'s>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropertyKind {
    Plain,
    Quoted,
    Shorthand,
    Spread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    Prefix,
    Postfix,
}

macro_rules! operators {
    ($name:ident { $($variant:ident $text:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $text),* }
            }
        }
    };
}

operators!(UnaryOperator { Plus "+", Minus "-", Not "!", Typeof "typeof", Void "void" });
operators!(UpdateOperator { Increment "++", Decrement "--" });
operators!(BinaryOperator {
    Or "||", And "&&", Coalesce "??",
    Equal "==", NotEqual "!=", Identical "===", NotIdentical "!==",
    Less "<", Greater ">", LessOrEqual "<=", GreaterOrEqual ">=", In "in", Instanceof "instanceof",
    Add "+", Subtract "-", Multiply "*", Divide "/", Remainder "%", Power "**",
});

impl<'s> Expr<'s> {
    pub fn is_empty(&self) -> bool {
        matches!(self.kind, ExprKind::Empty)
    }

    /// The argument of `$any(…)`.
    pub fn as_any_cast(&self) -> Option<&Self> {
        match &self.kind {
            ExprKind::Call { callee, access: Access::Plain, arguments } => match (&callee.kind, &arguments[..]) {
                (ExprKind::Name("$any", _), [argument]) => Some(argument),
                _ => None,
            },
            _ => None,
        }
    }

    /// Visits the direct operands, in source order.
    pub fn for_each_child<'t>(&'t self, mut visit: impl FnMut(&'t Self)) {
        use ExprKind::*;
        match &self.kind {
            Empty | This | Name(..) | Parameter(_) | Literal(_) | Regex { .. } => {}
            Array(items) | Statements(items) => items.iter().for_each(visit),
            Object(properties) => properties.iter().for_each(|property| visit(&property.value)),
            Interpolation(interpolation) => interpolation.expressions.iter().for_each(visit),
            TemplateLiteral { tag, expressions, .. } => tag.as_deref().into_iter().chain(expressions).for_each(visit),
            Spread(only)
            | NonNull(only)
            | Parenthesized(only)
            | Member { receiver: only, .. }
            | Unary { operand: only, .. }
            | Update { target: only, .. }
            | Arrow { body: only, .. } => visit(only),
            Index { receiver: left, key: right, .. }
            | Binary { left, right, .. }
            | Assignment { target: left, value: right, .. } => {
                visit(left);
                visit(right);
            }
            Call { callee: first, arguments, .. } | Pipe { input: first, arguments, .. } => {
                visit(first);
                arguments.iter().for_each(visit);
            }
            Conditional { condition, then, otherwise } => {
                visit(condition);
                visit(then);
                visit(otherwise);
            }
        }
    }

    /// Visits this expression and all inside it, each before its operands.
    pub fn walk<'t>(&'t self, visit: &mut impl FnMut(&'t Self)) {
        visit(self);
        self.for_each_child(|child| child.walk(visit));
    }

    pub fn has_pipe(&self) -> bool {
        let mut found = false;
        self.walk(&mut |expression| found |= matches!(expression.kind, ExprKind::Pipe { .. }));
        found
    }
}
