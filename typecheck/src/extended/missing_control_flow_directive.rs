//! `*ngIf` and its kin render nothing in a standalone component that does not import them.

use super::Context;
use crate::walk::Part;

/// Each attribute, with its directive and the block that does the same.
const DIRECTIVES: [(&str, &str, &str); 4] = [
    ("ngIf", "NgIf", "@if"),
    ("ngFor", "NgFor", "@for"),
    ("ngSwitchCase", "NgSwitchCase", "@switch"),
    ("ngSwitchDefault", "NgSwitchDefault", "@switch"),
];

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    for part in parts {
        if let Part::Structural(template) = part
            && context.subject.is_standalone
            && context.view.matches.of(template.id).is_empty()
            && let Some(&(key, span)) = crate::walk::keys(template).first()
            && let Some((_, class, block)) = DIRECTIVES.iter().find(|(known, ..)| *known == key)
        {
            let diagnostic =
                context.report(span, format!("*{key} does nothing, as this component does not import {class}."));
            diagnostic.help = Some(format!("Use {block}, or add {class} from '@angular/common' to 'imports'."));
        }
    }
}
