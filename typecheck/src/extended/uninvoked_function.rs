//! `(click)="() => save()"` makes a function and throws it away.

use ngc_template::{Expr, ExprKind, OutputKind};

use super::Context;
use crate::walk::Part;

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    let is_arrow = |expression: &Expr| matches!(expression.kind, ExprKind::Arrow { .. });
    for part in parts {
        if let Part::Output(output) = part
            && matches!(output.kind, OutputKind::Event | OutputKind::LegacyAnimation { .. })
            && get_discarded_values(&output.handler).into_iter().any(is_arrow)
        {
            context.report(output.span, "Nothing calls this arrow function. Write its body as the handler.");
        }
    }
}

/// The parts of `handler` that are evaluated only for their effects.
pub(crate) fn get_discarded_values<'t>(handler: &'t Expr<'t>) -> Vec<&'t Expr<'t>> {
    match &handler.kind {
        ExprKind::Statements(statements) => statements.iter().collect(),
        ExprKind::Conditional { then, otherwise, .. } => vec![then, otherwise],
        _ => vec![handler],
    }
}
