//! `([a])="b"` listens to an event named `[a]`. The two-way binding is `[(a)]="b"`.

use super::Context;
use crate::walk::Part;

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    for part in parts {
        if let Part::Output(output) = part
            && let Some(name) = output.name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
        {
            context
                .report(output.span, format!("A two-way binding has the parentheses inside the brackets: [({name})]"));
        }
    }
}
