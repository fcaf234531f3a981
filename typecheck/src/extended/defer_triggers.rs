//! Triggers of a `@defer` block that can have no effect, because another always fires no later.

use ngc_project::AngularOptions;
use ngc_runtime_shims::Feature;
use ngc_template::{Defer, Expr, TriggerKind, TriggerPhase};

use super::Context;
use crate::walk::Part;

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    for part in parts {
        if let Part::Defer(block) = part {
            check_block(context, block);
        }
    }
}

fn check_block(context: &mut Context, block: &Defer) {
    let phase = |phase| block.triggers.iter().filter(|trigger| trigger.phase == phase).collect::<Vec<_>>();
    let (shows, prefetches) = (phase(TriggerPhase::Show), phase(TriggerPhase::Prefetch));
    if shows.iter().any(|trigger| matches!(trigger.kind, TriggerKind::Immediate)) && shows.len() + prefetches.len() > 1
    {
        context.report(block.span, "'on immediate' fires first, so the other triggers have no effect.");
    }
    match shows[..] {
        [] if !prefetches.is_empty() && context.options.has(Feature::PrefetchWithoutTriggerWarnings) => {
            context.report(
                block.span,
                "Without a trigger of its own this block loads when idle, perhaps before it is prefetched.",
            );
        }
        [show] => {
            let text = context.view.template.text.as_str();
            let options = context.options;
            for prefetch in
                prefetches.iter().filter(|prefetch| is_no_earlier(&prefetch.kind, &show.kind, text, options))
            {
                context.report(
                    prefetch.span,
                    "This fires no earlier than the block's own trigger, so it prefetches nothing.",
                );
            }
        }
        _ => {}
    }
}

fn is_no_earlier(prefetch: &TriggerKind, show: &TriggerKind, text: &str, options: &AngularOptions) -> bool {
    use TriggerKind::*;
    let compares_implicit_targets = options.has(Feature::PrefetchWithoutTriggerWarnings);
    let compares_conditions = options.has(Feature::ComparedWhenTriggers);
    let is_same_target = |a: &Option<&str>, b: &Option<&str>| a == b && (a.is_some() || compares_implicit_targets);
    let options = |object: &Option<Expr>| {
        let mut entries = Vec::new();
        if let Some(ngc_template::ExprKind::Object(properties)) = object.as_ref().map(|object| &object.kind) {
            entries.extend(
                properties.iter().map(|it| (it.key.name.to_owned(), it.value.span.text(text).replace('"', "'"))),
            );
        }
        entries.sort();
        entries
    };
    match (prefetch, show) {
        (Immediate, Immediate) | (Idle { timeout: None }, Idle { timeout: None }) => true,
        (Timer { delay: a }, Timer { delay: b }) | (Idle { timeout: Some(a) }, Idle { timeout: Some(b) }) => a >= b,
        (Hover { reference: a }, Hover { reference: b })
        | (Interaction { reference: a }, Interaction { reference: b }) => is_same_target(a, b),
        (Viewport { reference: a, options: a_options }, Viewport { reference: b, options: b_options }) => {
            is_same_target(a, b) && options(a_options) == options(b_options)
        }
        (When(a), When(b)) => !compares_conditions || a.span.text(text) == b.span.text(text),
        _ => false,
    }
}
