//! The extended diagnostics that depend on whether an expression is nullable or callable. Angular 22.3 removed them.
//!
//! Each is a call of an overloaded function, whose result fails a `satisfies 0` if the diagnostic applies. Overload
//! resolution first tries the subtype relation, under which `any` matches only the last, `unknown` parameter.

use ngc_diagnostics::{Diagnostic, Ng, Severity, Span};
use ngc_output::put;
use ngc_project::Check;
use ngc_runtime_shims::Feature;
use ngc_template::{Access, BinaryOperator, Expr, ExprKind, For, Output, OutputKind};

use super::Writer;
use super::text::Meaning;
use super::unit::{Probe, ProbeCondition};

const IS_NOT_NULLABLE: &str = "(value: {}): 1; (value: unknown): 0";
const IS_CALLABLE: &str = "(value: never): 0; (value: (...args: any[]) => any): 1; (value: unknown): 0";
/// A function that needs an argument, or that has an optional one.
const HAS_PARAMETERS: &str = "(value: never): 0; <F extends (...args: any[]) => any>(value: F): \
    0 extends 1 & F ? 0 : Parameters<F> extends [] ? 0 : 1; (value: unknown): 0";

impl<'a> Writer<'a, '_> {
    /// NG8102 and NG8107, for each `??` and `?.` in `expression`.
    pub(super) fn probe_nullability(&mut self, expression: &'a Expr<'a>) {
        if self.has_nullability_probes(expression) {
            self.check(|this| this.write_nullability_probes(expression));
        }
    }

    pub(super) fn has_nullability_probes(&self, expression: &Expr) -> bool {
        if self.options.has(Feature::NoTypeBasedExpressionWarnings) || !self.options.strictness.null_checks {
            return false;
        }
        let mut has_operator = false;
        expression.walk(&mut |part| {
            has_operator |= matches!(
                part.kind,
                ExprKind::Binary { operator: BinaryOperator::Coalesce, .. }
                    | ExprKind::Member { access: Access::Safe, .. }
                    | ExprKind::Index { access: Access::Safe, .. }
                    | ExprKind::Call { access: Access::Safe, .. }
            );
        });
        has_operator && self.options.strictness.templates
    }

    /// A copy of `expression` with the probes inside it, where they see the narrowing of its earlier operands.
    pub(super) fn write_nullability_probes(&mut self, expression: &'a Expr<'a>) {
        self.is_probing_nullability = true;
        self.ignored(|this| this.operand(expression));
        self.is_probing_nullability = false;
    }

    /// Writes an operation on `operand`. In a copy for probes, a probe of `operand` comes before it.
    pub(super) fn with_nullability_probe(
        &mut self,
        check: Check,
        operand: &'a Expr<'a>,
        span: Span,
        write_operation: impl FnOnce(&mut Self),
    ) {
        let severity = self.options.strictness.severity(check);
        let (true, Some(severity)) = (self.is_probing_nullability && self.is_probed_operand(check, operand), severity)
        else {
            return write_operation(self);
        };
        let (code, operator) = match check {
            Check::NullishCoalescingNotNullable => (Ng::NullishCoalescingNotNullable, "??"),
            _ => (Ng::OptionalChainNotNullable, "?."),
        };
        let message = format!(
            "The type of '{}' does not include 'null' or 'undefined', so '{operator}' has no effect.",
            self.get_source_text(operand)
        );
        self.out.push("(");
        self.is_probing_nullability = false;
        self.write_probe(IS_NOT_NULLABLE, operand, self.create_diagnostic(code, severity, span, message));
        self.is_probing_nullability = true;
        self.out.push(", ");
        write_operation(self);
        self.out.push(")");
    }

    /// The type of `a[i]` lacks `undefined` by default, though the value can be missing.
    fn is_probed_operand(&self, check: Check, operand: &Expr) -> bool {
        let is_index_exempt = if self.options.has(Feature::NullishOperandsFromIndex) {
            derives_from_index(operand)
        } else {
            check == Check::OptionalChainNotNullable
                && self.options.has(Feature::OptionalChainAfterIndex)
                && matches!(operand.kind, ExprKind::Index { access: Access::Plain, .. })
        };
        (self.options.strictness.unchecked_indexed_access || !is_index_exempt)
            && !self.is_template_symbol(operand)
            && !matches!(operand.kind, ExprKind::Parenthesized(_))
    }

    /// NG8117.
    pub(super) fn probe_interpolated_function(&mut self, value: &'a Expr<'a>) {
        if self.options.has(Feature::NoTypeBasedExpressionWarnings) {
            return;
        }
        let check = Check::UninvokedFunctionInTextInterpolation;
        let span = if let ExprKind::Member { name, .. } = value.kind { name.span } else { value.span };
        if let Some(diagnostic) = self.describe_uninvoked(check, Ng::UninvokedFunctionInTextInterpolation, value, span)
        {
            self.check(|this| this.write_probe(IS_CALLABLE, value, diagnostic));
        }
    }

    /// NG8115.
    pub(super) fn probe_track_function(&mut self, block: &'a For<'a>) {
        let Some(track) = &block.track else { return };
        if self.options.has(Feature::NoTypeBasedExpressionWarnings) {
            return;
        }
        let check = Check::UninvokedTrackFunction;
        if let Some(diagnostic) = self.describe_uninvoked(check, Ng::UninvokedTrackFunction, track, block.span) {
            let needs_parameters = self.options.has(Feature::ParameterlessTrackProperties);
            let overloads = if needs_parameters { HAS_PARAMETERS } else { IS_CALLABLE };
            self.check(|this| this.write_probe(overloads, track, diagnostic));
        }
    }

    /// NG8111. It writes statements into the body of the handler, where `$event` is declared.
    pub(super) fn probe_handler_functions(&mut self, output: &'a Output<'a>) {
        let is_event = matches!(output.kind, OutputKind::Event | OutputKind::LegacyAnimation { .. });
        if !is_event || self.options.has(Feature::NoUninvokedHandlerWarnings) {
            return;
        }
        for value in crate::extended::get_discarded_values(&output.handler) {
            let check = Check::UninvokedFunctionInEventBinding;
            let code = Ng::UninvokedFunctionInEventBinding;
            if let Some(diagnostic) = self.describe_uninvoked(check, code, value, output.span) {
                self.write_probe(IS_CALLABLE, value, diagnostic);
                self.out.push("; ");
            }
        }
    }

    /// The diagnostic for `value` if it is a function. `None` if the check is off, or `value` is no property read.
    fn describe_uninvoked(&self, check: Check, code: Ng, value: &Expr, span: Span) -> Option<Diagnostic> {
        let is_read = matches!(value.kind, ExprKind::Name(..) | ExprKind::Member { .. });
        if !self.options.strictness.templates || !is_read || self.is_template_symbol(value) {
            return None;
        }
        let severity = self.options.strictness.severity(check)?;
        let text = self.get_source_text(value);
        Some(self.create_diagnostic(code, severity, span, format!("The function '{text}' is not invoked: {text}()")))
    }

    /// ngc has no expression type for a variable, a reference or a `@let`, and so reports nothing about them.
    fn is_template_symbol(&self, value: &Expr) -> bool {
        matches!(value.kind, ExprKind::Name(name, id) if self.symbol(name, id).is_some())
    }

    fn get_source_text(&self, value: &Expr) -> &'a str {
        value.span.text(self.view().template.text.as_str())
    }

    fn create_diagnostic(&self, code: Ng, severity: Severity, span: Span, message: String) -> Diagnostic {
        Diagnostic { severity, ..Diagnostic::error(code, self.location(span), message) }
    }

    fn write_probe(&mut self, overloads: &str, value: &'a Expr<'a>, diagnostic: Diagnostic) {
        let function = self.unit.constant("probe", format!("null! as {{{overloads}}}"));
        self.unit.probes.push(Probe { diagnostic, condition: ProbeCondition::Fails });
        self.meaning(Meaning::Probe(self.unit.probes.len() - 1), |this| {
            this.ignored(|this| {
                put!(this.out, "{function}(");
                this.bare(value);
                this.out.push(") satisfies 0");
            });
        });
    }
}

fn derives_from_index(expression: &Expr) -> bool {
    match &expression.kind {
        ExprKind::Index { access: Access::Plain, .. } => true,
        ExprKind::Member { receiver: inner, access: Access::Safe, .. }
        | ExprKind::Index { receiver: inner, access: Access::Safe, .. }
        | ExprKind::Call { callee: inner, access: Access::Safe, .. }
        | ExprKind::Parenthesized(inner)
        | ExprKind::NonNull(inner) => derives_from_index(inner),
        _ => false,
    }
}
