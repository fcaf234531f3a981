//! JavaScript's operators on constants. None means that the operator or an operand is not one of those.

use std::cmp::Ordering;

use oxc_ecmascript::{StringToNumber, ToInt32};

use crate::{BinaryOperator as Binary, UnaryOperator as Unary, Value};

pub fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Undefined | Value::Null => false,
        Value::Bool(value) => *value,
        Value::Number(number) => *number != 0.0 && !number.is_nan(),
        Value::String(text) => !text.is_empty(),
        _ => true,
    }
}

pub fn unary<'p>(operator: Unary, operand: &Value) -> Option<Value<'p>> {
    Some(match operator {
        Unary::LogicalNot => Value::Bool(!is_truthy(operand)),
        Unary::UnaryPlus => Value::Number(to_number(operand)?),
        Unary::UnaryNegation => Value::Number(-to_number(operand)?),
        Unary::BitwiseNot => Value::Number(f64::from(!to_number(operand)?.to_int_32())),
        Unary::Typeof | Unary::Void | Unary::Delete => return None,
    })
}

pub fn binary<'p>(operator: Binary, left: &Value, right: &Value) -> Option<Value<'p>> {
    if operator == Binary::Addition && (left.as_str().is_some() || right.as_str().is_some()) {
        return Some(Value::String([left.to_text()?, right.to_text()?].concat().into()));
    }
    let (a, b) = (to_number(left)?, to_number(right)?);
    let order = match (left, right) {
        (Value::String(left), Value::String(right)) => Some(left.encode_utf16().cmp(right.encode_utf16())),
        _ => a.partial_cmp(&b),
    };
    let is_nullish = |value: &Value| matches!(value, Value::Null | Value::Undefined);
    let is_equal = match (is_nullish(left), is_nullish(right)) {
        (false, false) => order == Some(Ordering::Equal),
        (left, right) => left == right,
    };
    let is_identical = is_equal && std::mem::discriminant(left) == std::mem::discriminant(right);
    let (bits, shift) = (a.to_int_32(), b.to_int_32().cast_unsigned());
    Some(match operator {
        Binary::Addition => Value::Number(a + b),
        Binary::Subtraction => Value::Number(a - b),
        Binary::Multiplication => Value::Number(a * b),
        Binary::Division => Value::Number(a / b),
        Binary::Remainder => Value::Number(a % b),
        // Unlike IEEE 754's `pow`, JavaScript's has no result for these.
        Binary::Exponential if a.abs() == 1.0 && !b.is_finite() => Value::Number(f64::NAN),
        Binary::Exponential => Value::Number(a.powf(b)),
        Binary::BitwiseAnd => Value::Number((bits & b.to_int_32()).into()),
        Binary::BitwiseOR => Value::Number((bits | b.to_int_32()).into()),
        Binary::BitwiseXOR => Value::Number((bits ^ b.to_int_32()).into()),
        Binary::ShiftLeft => Value::Number(bits.wrapping_shl(shift).into()),
        Binary::ShiftRight => Value::Number(bits.wrapping_shr(shift).into()),
        Binary::ShiftRightZeroFill => Value::Number(bits.cast_unsigned().wrapping_shr(shift).into()),
        Binary::LessThan => Value::Bool(order.is_some_and(Ordering::is_lt)),
        Binary::LessEqualThan => Value::Bool(order.is_some_and(Ordering::is_le)),
        Binary::GreaterThan => Value::Bool(order.is_some_and(Ordering::is_gt)),
        Binary::GreaterEqualThan => Value::Bool(order.is_some_and(Ordering::is_ge)),
        Binary::Equality => Value::Bool(is_equal),
        Binary::Inequality => Value::Bool(!is_equal),
        Binary::StrictEquality => Value::Bool(is_identical),
        Binary::StrictInequality => Value::Bool(!is_identical),
        Binary::In | Binary::Instanceof => return None,
    })
}

fn to_number(value: &Value) -> Option<f64> {
    Some(match value.plain() {
        Value::Undefined => f64::NAN,
        Value::Null => 0.0,
        Value::Bool(value) => f64::from(*value),
        Value::Number(number) => *number,
        Value::String(text) => text.as_ref().string_to_number(),
        _ => return None,
    })
}
