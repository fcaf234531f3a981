//! Expressions as text, with parentheses around every operation, so that it shows how they were parsed.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::*;

impl Display for Expr<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        use ExprKind::*;
        let safe = |access: &Access| if *access == Access::Safe { "?." } else { "" };
        match &self.kind {
            Empty => f.write_str("<empty>"),
            This => f.write_str("this"),
            Name(name, _) | Parameter(name) => f.write_str(name),
            Literal(literal) => literal.fmt(f),
            Regex { body, flags } => write!(f, "/{body}/{flags}"),
            Array(items) => write!(f, "[{}]", items.iter().format(", ")),
            Object(properties) => write!(f, "{{{}}}", properties.iter().format(", ")),
            Spread(inner) => write!(f, "...{inner}"),
            TemplateLiteral { tag, strings, expressions } => {
                write!(f, "{}`{}`", tag.iter().format(""), Pieces(strings, expressions))
            }
            Member { receiver, access: Access::Plain, name } => write!(f, "{receiver}.{}", name.name),
            Member { receiver, access: Access::Safe, name } => write!(f, "{receiver}?.{}", name.name),
            Index { receiver, access, key } => write!(f, "{receiver}{}[{key}]", safe(access)),
            Call { callee, access, arguments } => {
                write!(f, "{callee}{}({})", safe(access), arguments.iter().format(", "))
            }
            Pipe { input, name, arguments } => {
                write!(f, "({input} | {}", name.name)?;
                arguments.iter().try_for_each(|argument| write!(f, ":{argument}"))?;
                f.write_str(")")
            }
            NonNull(inner) => write!(f, "{inner}!"),
            Parenthesized(inner) => write!(f, "({inner})"),
            Unary { operator, operand } => write!(f, "({} {operand})", operator.as_str()),
            Update { operator, fixity: Fixity::Prefix, target } => write!(f, "({} {target})", operator.as_str()),
            Update { operator, fixity: Fixity::Postfix, target } => write!(f, "({target} {})", operator.as_str()),
            Binary { operator, left, right } => write!(f, "({left} {} {right})", operator.as_str()),
            Assignment { operator, target, value } => {
                write!(f, "({target} {}= {value})", operator.map_or("", BinaryOperator::as_str))
            }
            Conditional { condition, then, otherwise } => write!(f, "({condition} ? {then} : {otherwise})"),
            Arrow { parameters, body } => {
                write!(f, "(({}) => {body})", parameters.iter().map(|it| it.name).format(", "))
            }
            Statements(statements) => statements.iter().format("; ").fmt(f),
            Interpolation(interpolation) => interpolation.fmt(f),
        }
    }
}

impl Display for Literal<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Undefined => f.write_str("undefined"),
            Self::Boolean(value) => value.fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::String(value) => write!(f, "{value:?}"),
        }
    }
}

impl Display for Property<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.kind {
            PropertyKind::Plain | PropertyKind::Shorthand => write!(f, "{}: {}", self.key.name, self.value),
            PropertyKind::Quoted => write!(f, "{:?}: {}", self.key.name, self.value),
            PropertyKind::Spread => write!(f, "...{}", self.value),
        }
    }
}

impl Display for Interpolation<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Pieces(&self.strings, &self.expressions).fmt(f)
    }
}

/// Strings, with expressions between them.
struct Pieces<'t>(&'t [&'t str], &'t [Expr<'t>]);

impl Display for Pieces<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let strings = self.0.iter().map(|string| format!("{string:?}"));
        strings.interleave(self.1.iter().map(Expr::to_string)).format(" ").fmt(f)
    }
}
