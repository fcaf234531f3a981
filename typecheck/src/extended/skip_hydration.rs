//! `ngSkipHydration` is read before any binding runs, so it works only as a plain attribute.

use super::Context;
use crate::walk::Part;

const NAME: &str = "ngSkipHydration";

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    for part in parts {
        let span = match part {
            Part::Input(input) if input.name == NAME => input.span,
            Part::Attribute(attribute) if attribute.name == NAME && !matches!(attribute.value, "" | "true") => {
                attribute.span
            }
            _ => continue,
        };
        context.report(span, format!("{NAME} must be a plain attribute, with no value or with \"true\"."));
    }
}
