//! The checks for templates that are valid, but hardly what their author meant. Each has a file, and
//! `extendedDiagnostics` sets its severity. Those that need types are in `block/signals.rs` and `block/type_probes.rs`.

mod banana_in_box;
mod defer_triggers;
mod missing_control_flow_directive;
mod missing_ng_for_let;
mod missing_structural_directive;
mod mixed_nullish_coalescing;
mod numeric_css_length;
mod skip_hydration;
mod suffix_not_supported;
mod text_attribute;
mod uninvoked_function;
pub(crate) mod unused_imports;
mod unused_let;

use ngc_diagnostics::{Diagnostic, Ng, Severity, Span};
use ngc_project::{AngularOptions, Check};

pub(crate) use self::uninvoked_function::get_discarded_values;
use crate::advice::Advice;
use crate::model::{Subject, View};
use crate::walk::Part;

type Run = fn(&mut Context, &[Part]);

const CHECKS: [(Check, Ng, Run); 12] = [
    (Check::InvalidBananaInBox, Ng::InvalidBananaInBox, banana_in_box::check),
    (Check::DeferTriggerMisconfiguration, Ng::DeferTriggerMisconfiguration, defer_triggers::check),
    (Check::MissingControlFlowDirective, Ng::MissingControlFlowDirective, missing_control_flow_directive::check),
    (Check::MissingNgForOfLet, Ng::MissingNgforofLet, missing_ng_for_let::check),
    (Check::MissingStructuralDirective, Ng::MissingStructuralDirective, missing_structural_directive::check),
    (Check::UnparenthesizedNullishCoalescing, Ng::UnparenthesizedNullishCoalescing, mixed_nullish_coalescing::check),
    (Check::NumericCssPropertyRequiresUnit, Ng::NumericCssPropertyRequiresUnit, numeric_css_length::check),
    (Check::SkipHydrationNotStatic, Ng::SkipHydrationNotStatic, skip_hydration::check),
    (Check::SuffixNotSupported, Ng::SuffixNotSupported, suffix_not_supported::check),
    (Check::TextAttributeNotBinding, Ng::TextAttributeNotBinding, text_attribute::check),
    (Check::UninvokedFunctionInEventBinding, Ng::UninvokedFunctionInEventBinding, uninvoked_function::check),
    (Check::UnusedLetDeclaration, Ng::UnusedLetDeclaration, unused_let::check),
];

struct Context<'a> {
    options: &'a AngularOptions,
    subject: &'a Subject<'a>,
    view: &'a View<'a>,
    advice: &'a Advice<'a>,
    code: Ng,
    severity: Severity,
    found: &'a mut Vec<Diagnostic>,
}

impl Context<'_> {
    fn report(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        let diagnostic = Diagnostic::error(self.code, self.view.template.text.location(span), message);
        self.found.push_mut(Diagnostic { severity: self.severity, ..diagnostic })
    }
}

pub(crate) fn check(
    subject: &Subject,
    view: &View,
    parts: &[Part],
    options: &AngularOptions,
    advice: &Advice,
) -> Vec<Diagnostic> {
    let strictness = &options.strictness;
    let mut found = Vec::new();
    for (check, code, run) in CHECKS {
        if let Some(severity) = strictness.severity(check).filter(|_| strictness.templates) {
            run(&mut Context { options, subject, view, advice, code, severity, found: &mut found }, parts);
        }
    }
    found
}
