//! `*ngFor="a of b"` declares no variable. It must be `*ngFor="let a of b"`.

use super::Context;
use crate::walk::Part;

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    for part in parts {
        if let Part::Structural(template) = part
            && template.variables.is_empty()
        {
            let attributes = template.attributes.iter().map(|attribute| (attribute.name, attribute.span));
            let mut keys = attributes.chain(template.inputs.iter().map(|input| (input.name, input.span)));
            if let Some((_, span)) = keys.find(|(key, _)| *key == "ngFor") {
                context.report(span, "This *ngFor declares no variable. Is 'let' missing?");
            }
        }
    }
}
