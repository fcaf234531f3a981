//! Without brackets, `class.a="b"` is a plain attribute with a dot in its name.

use super::Context;
use crate::walk::Part;

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    for part in parts {
        let Part::Attribute(attribute) = part else { continue };
        let message = match attribute.name.split_once('.') {
            Some(("attr", name)) => {
                format!("A plain attribute needs no 'attr.'. Write {name}, or bind to [attr.{name}].")
            }
            Some(("class" | "style", _)) => format!("This is a plain attribute. The binding is [{}].", attribute.name),
            _ => continue,
        };
        context.report(attribute.span, message);
    }
}
