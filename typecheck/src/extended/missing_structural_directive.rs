//! A `*` attribute that no directive answers makes a template that is never rendered.

use ngc_runtime_shims::Feature;

use super::Context;
use crate::walk::Part;

/// These have a check of their own.
const CONTROL_FLOW: [&str; 8] =
    ["ngFor", "ngForOf", "ngForTrackBy", "ngIf", "ngIfElse", "ngIfThen", "ngSwitchCase", "ngSwitchDefault"];

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    let compares_selectors = context.options.has(Feature::StructuralDirectiveSelectorWarnings);
    for part in parts {
        if let Part::Structural(template) = part
            && context.subject.is_standalone
            && let Some((key, span)) =
                crate::walk::keys(template).into_iter().find(|(key, _)| !CONTROL_FLOW.contains(key))
        {
            let mut selectors = context.view.matches.of(template.id).iter().flat_map(|directive| &directive.selector);
            if !selectors.any(|selector| !compares_selectors || selector.contains(&format!("[{key}]"))) {
                let help = context.advice.structural(context.subject, template);
                context
                    .report(span, format!("No directive that this component imports has the selector [{key}]."))
                    .help = help;
            }
        }
    }
}
