//! `[style.width]="10"` does nothing, since a length other than zero needs a unit.

use ngc_template::{Expr, ExprKind, InputKind, Literal, UnaryOperator};

use super::Context;
use crate::walk::Part;

/// The CSS properties that take lengths and no bare numbers, one a line.
const LENGTHS: &str = include_str!("css_lengths.txt");

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    for part in parts {
        if let Part::Input(input) = part
            && input.kind == InputKind::Style
            && input.unit.is_none()
            && number(&input.value).is_some_and(|number| number != 0.0)
            && LENGTHS.lines().any(|property| is_spelling_of(property, input.name))
        {
            let name = input.name;
            context.report(
                input.key_span,
                format!("'{name}' needs a unit, so this number has no effect. Bind to [style.{name}.px]."),
            );
        }
    }
}

fn is_spelling_of(property: &str, name: &str) -> bool {
    let letters = |text: &str| text.replace('-', "").to_ascii_lowercase();
    letters(property) == letters(name)
}

/// The value without its sign.
fn number(expression: &Expr) -> Option<f64> {
    match &expression.kind {
        ExprKind::Unary { operator: UnaryOperator::Minus | UnaryOperator::Plus, operand } => number(operand),
        ExprKind::Literal(Literal::Number(number)) => Some(*number),
        ExprKind::Literal(Literal::String(text)) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
        _ => None,
    }
}
