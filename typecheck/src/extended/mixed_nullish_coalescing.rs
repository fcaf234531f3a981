//! `a && b ?? c` is a syntax error in JavaScript, and few readers know how a template groups it.

use ngc_template::{BinaryOperator, Expr, ExprKind};

use super::Context;
use crate::walk::Part;

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    let coalesces =
        |operand: &Expr| matches!(operand.kind, ExprKind::Binary { operator: BinaryOperator::Coalesce, .. });
    for part in parts {
        if let Part::Expression(expression) = part
            && let ExprKind::Binary { operator: operator @ (BinaryOperator::And | BinaryOperator::Or), left, right } =
                &expression.kind
            && (coalesces(left) || coalesces(right))
        {
            context.report(
                expression.span,
                format!("Use parentheses to show whether '??' or '{}' comes first.", operator.as_str()),
            );
        }
    }
}
