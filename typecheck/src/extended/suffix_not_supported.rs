//! `[attr.width.px]` sets an attribute named `width.px`. Only styles take a unit.

use ngc_template::InputKind;

use super::Context;
use crate::walk::Part;

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    for part in parts {
        if let Part::Input(input) = part
            && input.kind == InputKind::Attribute
            && let Some((_, unit @ ("px" | "%" | "em"))) = input.name.rsplit_once('.')
        {
            context.report(
                input.key_span,
                format!("Only a style binding takes a unit, so '.{unit}' is part of this attribute's name."),
            );
        }
    }
}
