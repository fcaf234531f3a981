//! Template expressions as JavaScript.

use ngc_output::put;
use ngc_runtime_shims::Instruction;
use ngc_template::{Access, BinaryOperator, Expr, ExprKind, Fixity, Literal, UnaryOperator};

use super::Writer;
use super::frame::{Blank, Role};
use super::literal::LiteralText;
use crate::view::ViewId;

/// `ɵɵpipeBind4` is the last before the one that takes an array.
pub const MOST_PIPE_OPERANDS: usize = 4;

/// How tightly an operator binds. The user's parentheses are dropped, and written anew where this calls for them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// Also conditionals and arrow functions.
    Assignment,
    Coalesce,
    Or,
    And,
    Equality,
    Relational,
    Sum,
    Product,
    Power,
    Unary,
    Postfix,
    Member,
}

/// Looks through what only matters to the type checker: `a!` and `$any(a)`.
pub fn without_casts<'t>(mut expression: &'t Expr<'t>) -> &'t Expr<'t> {
    loop {
        expression = match (&expression.kind, expression.as_any_cast()) {
            (ExprKind::NonNull(inner), _) => inner,
            (_, Some(inner)) => inner,
            _ => return expression,
        };
    }
}

pub fn bare<'t>(expression: &'t Expr<'t>) -> &'t Expr<'t> {
    let expression = without_casts(expression);
    if let ExprKind::Parenthesized(inner) = &expression.kind { bare(inner) } else { expression }
}

impl<'t> Writer<'_, 't, '_> {
    /// `outer` is the loosest precedence that can stand here without parentheses.
    pub(super) fn expression(&mut self, expression: &'t Expr<'t>, outer: Precedence) {
        let expression = bare(expression);
        match &expression.kind {
            ExprKind::Empty => self.push("undefined"),
            ExprKind::This => self.context(ViewId::ROOT),
            ExprKind::Name(name, id) => self.name(expression, name, *id, outer),
            ExprKind::Parameter(name) => self.parameter(name),
            ExprKind::Literal(literal) => {
                let is_receiver = outer == Precedence::Member && matches!(literal, Literal::Number(_));
                self.parenthesized(is_receiver, |this| put!(this.frame.code, "{}", LiteralText(*literal)));
            }
            ExprKind::Regex { body, flags } => self.regex(body, flags),
            ExprKind::Array(items) => self.array(items.iter()),
            ExprKind::Object(properties) => self.object(properties),
            ExprKind::TemplateLiteral { tag, strings, expressions } => {
                self.template_literal(tag.as_deref(), strings, expressions);
            }
            ExprKind::Spread(inner) => {
                self.push("...");
                self.expression(inner, Precedence::Assignment);
            }
            ExprKind::Member { .. } | ExprKind::Index { .. } | ExprKind::Call { .. } => self.access(expression, outer),
            ExprKind::Pipe { input, arguments, .. } => self.pipe(expression, input, arguments),
            ExprKind::Unary { operator, operand } => {
                self.parenthesized(outer > Precedence::Unary, |this| this.unary(*operator, operand));
            }
            ExprKind::Update { operator, fixity, target } => self.parenthesized(outer > Precedence::Unary, |this| {
                this.reject_optional_chain(target);
                this.push(if *fixity == Fixity::Prefix { operator.as_str() } else { "" });
                this.expression(target, Precedence::Member);
                this.push(if *fixity == Fixity::Postfix { operator.as_str() } else { "" });
            }),
            ExprKind::Binary { operator, left, right } => self.binary(*operator, left, right, outer),
            ExprKind::Assignment { operator, target, value } => {
                self.parenthesized(outer > Precedence::Assignment, |this| {
                    this.assignment_target(target);
                    put!(this.frame.code, " {}= ", operator.map_or("", BinaryOperator::as_str));
                    this.expression(value, Precedence::Assignment);
                });
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.parenthesized(outer > Precedence::Assignment, |this| {
                    this.expression(condition, Precedence::Coalesce);
                    this.push(" ? ");
                    this.expression(then, Precedence::Assignment);
                    this.push(" : ");
                    this.expression(otherwise, Precedence::Assignment);
                });
            }
            ExprKind::Arrow { parameters, body } => self.arrow(parameters, body, outer),
            ExprKind::Interpolation(interpolation) => self.interpolation(Instruction::Interpolate, interpolation),
            ExprKind::NonNull(_) | ExprKind::Parenthesized(_) | ExprKind::Statements(_) => {
                unreachable!("`bare` removes wrappers, and a callback writes its statements itself")
            }
        }
    }

    /// Writes what a member read, an index or a call adds to its receiver.
    pub(super) fn link(&mut self, link: &'t Expr<'t>, access: Access) {
        let is_safe = access == Access::Safe;
        match &link.kind {
            ExprKind::Member { name, .. } => {
                self.push(if is_safe { "?." } else { "." });
                self.mark(name.span);
                self.push(name.name);
            }
            ExprKind::Index { key, .. } => {
                self.push(if is_safe { "?.[" } else { "[" });
                self.expression(key, Precedence::Assignment);
                self.push("]");
            }
            ExprKind::Call { arguments, .. } => {
                self.push(if is_safe { "?.(" } else { "(" });
                self.list(arguments, |this, argument| this.expression(argument, Precedence::Assignment));
                self.push(")");
            }
            _ => unreachable!("only accesses are links of a chain"),
        }
    }

    fn unary(&mut self, operator: UnaryOperator, operand: &'t Expr<'t>) {
        self.push(operator.as_str());
        let could_merge = matches!(bare(operand).kind, ExprKind::Unary { .. } | ExprKind::Update { .. });
        match operator {
            UnaryOperator::Typeof | UnaryOperator::Void => self.push(" "),
            UnaryOperator::Plus | UnaryOperator::Minus if could_merge => self.push(" "),
            _ => {}
        }
        self.expression(operand, Precedence::Unary);
    }

    fn binary(&mut self, operator: BinaryOperator, left: &'t Expr<'t>, right: &'t Expr<'t>, outer: Precedence) {
        use BinaryOperator::*;
        use Precedence as P;
        let is_same =
            |operand| matches!(bare(operand).kind, ExprKind::Binary { operator: inner, .. } if inner == operator);
        let (own, for_left, for_right) = match operator {
            // JavaScript refuses `??` beside `||` or `&&`.
            Coalesce => (P::Coalesce, if is_same(left) { P::Coalesce } else { P::Equality }, P::Equality),
            Or => (P::Or, P::Or, P::And),
            And => (P::And, P::And, P::Equality),
            Equal | NotEqual | Identical | NotIdentical => (P::Equality, P::Equality, P::Relational),
            Less | Greater | LessOrEqual | GreaterOrEqual | In | Instanceof => (P::Relational, P::Relational, P::Sum),
            Add | Subtract => (P::Sum, P::Sum, P::Product),
            // TypeScript prints `a * (b * c)` as `a * b * c`, and the two can round differently.
            Multiply if is_same(right) => (P::Product, P::Product, P::Product),
            Multiply | Divide | Remainder => (P::Product, P::Product, P::Power),
            Power => (P::Power, P::Postfix, P::Power),
        };
        // A tool that reads the output as TypeScript would take `a < b, c > (d)` for a generic call.
        self.parenthesized(outer > own || operator == Less, |this| {
            this.expression(left, for_left);
            put!(this.frame.code, " {} ", operator.as_str());
            this.expression(right, for_right);
        });
    }

    fn pipe(&mut self, pipe: &'t Expr<'t>, input: &'t Expr<'t>, arguments: &'t [Expr<'t>]) {
        let (Role::Update, Some(slot)) = (self.frame.role, self.views.pipe_slots.get(&std::ptr::from_ref(pipe))) else {
            return self.error(pipe.span, "A pipe can't be used here, as this is not evaluated in change detection.");
        };
        let operands = std::iter::once(input).chain(arguments);
        let count = 1 + arguments.len();
        self.mark(pipe.span);
        self.runtime(Instruction::PipeBind);
        if count > MOST_PIPE_OPERANDS {
            self.push("V")
        } else {
            put!(self.frame.code, "{count}")
        }
        put!(self.frame.code, "({slot}, ");
        let offset = self.frame.blank(Blank::Number(0));
        self.push(", ");
        if count > MOST_PIPE_OPERANDS {
            self.array(operands);
        } else {
            self.list(operands, |this, operand| this.expression(operand, Precedence::Assignment));
        }
        self.push(")");
        self.frame.blanks[offset].1 = Blank::Number(self.take_vars(1 + count));
    }
}
