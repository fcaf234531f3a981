//! Checks that depend on whether an expression is a signal. Each is a probe: a statement that fails if it is.

use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_output::put;
use ngc_project::Check;
use ngc_runtime_shims::Feature;
use ngc_template::{Access, Expr, ExprKind, Node, Output, OutputKind, SymbolKind, UnaryOperator};

use super::Writer;
use super::inputs::is_literal;
use super::symbols::Declaration;
use super::text::Meaning;
use super::unit::{Probe, ProbeCondition};
use crate::walk::{Part, walk};

/// TypeScript's code for a failed `satisfies`, which templates cannot write.
pub(crate) const PROBE_CODE: u32 = 1360;

const SIGNAL_TYPES: [&str; 5] = ["InputSignal", "InputSignalWithTransform", "ModelSignal", "Signal", "WritableSignal"];

/// What signals have as functions or as signals, so that `a.length` is no error where `a().length` was meant.
const SIGNAL_MEMBERS: [&str; 6] = ["asReadonly", "length", "name", "prototype", "set", "update"];

/// Whether a probe's message is about one of Angular's own signal types. Others fail it too: `unknown`, a signal that
/// may be `undefined`, and subtypes, none of which ngc reports.
pub(crate) fn names_signal(message: &str) -> bool {
    let Some((name, arguments)) = message.strip_prefix("Type '").and_then(|rest| rest.split_once('<')) else {
        return false;
    };
    let arguments = arguments.replace("=>", "");
    let mut depth = 1;
    let end = arguments.find(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0
    });
    // A long type is cut off before its end.
    SIGNAL_TYPES.contains(&name) && end.is_none_or(|end| arguments[end..].starts_with(">'"))
}

impl<'a> Writer<'a, '_> {
    /// An expression whose type does not matter.
    pub(super) fn any_value(&mut self, value: &'a Expr<'a>) {
        match value.kind {
            // As a statement, a call would join the flow of control, since it might be an assertion.
            ExprKind::Call { .. } => self.check(|this| this.operand(value)),
            _ if is_literal(value) => {}
            _ => self.check(|this| this.bare(value)),
        }
    }

    /// An expression in an interpolation.
    pub(super) fn shown_value(&mut self, value: &'a Expr<'a>) {
        self.probe_interpolated_function(value);
        if !self.probe_uncalled(value, Errors::Count) {
            self.any_value(value);
            self.probe_condition(value);
        }
    }

    /// An expression that is bound to the DOM.
    pub(super) fn dom_value(&mut self, value: &'a Expr<'a>) {
        if let ExprKind::Interpolation(interpolation) = &value.kind {
            interpolation.expressions.iter().for_each(|part| self.shown_value(part));
        } else if !self.probe_uncalled(value, Errors::Count) {
            self.any_value(value);
            self.probe_branches(value);
        }
    }

    pub(super) fn probe_interpolation(&mut self, value: &'a Expr<'a>) {
        if let ExprKind::Interpolation(interpolation) = &value.kind {
            for part in &interpolation.expressions {
                self.probe_interpolated_function(part);
                self.probe_condition(part);
            }
        }
    }

    /// Probes the condition of `@if`, or the subject of `@switch`.
    pub(super) fn probe_block_condition(&mut self, value: &'a Expr<'a>) {
        if self.options.has(Feature::ControlFlowSignalWarnings) {
            self.probe_condition(value);
        }
    }

    /// Probes a read or its negation.
    fn probe_condition(&mut self, value: &'a Expr<'a>) {
        match &value.kind {
            ExprKind::Unary { operator: UnaryOperator::Not, operand }
                if self.options.has(Feature::NegatedSignalWarnings) =>
            {
                self.probe_uncalled(operand, Errors::Ignore)
            }
            _ => self.probe_uncalled(value, Errors::Ignore),
        };
    }

    fn probe_branches(&mut self, value: &'a Expr<'a>) {
        match value.kind {
            ExprKind::Conditional { .. } | ExprKind::Parenthesized(_) | ExprKind::NonNull(_)
                if self.options.has(Feature::ConditionalSignalWarnings) =>
            {
                value.for_each_child(|child| self.probe_branches(child));
            }
            _ => self.probe_condition(value),
        }
    }

    /// Probes for a signal that is read but not called, and says whether the expression is such a read.
    fn probe_uncalled(&mut self, value: &'a Expr<'a>, errors: Errors) -> bool {
        if let ExprKind::Member { receiver, access: Access::Plain, name } = &value.kind
            && SIGNAL_MEMBERS.contains(&name.name)
        {
            self.probe_read(receiver, Errors::Ignore);
        }
        self.probe_read(value, errors)
    }

    fn probe_read(&mut self, value: &'a Expr<'a>, errors: Errors) -> bool {
        let strictness = &self.options.strictness;
        let severity = strictness.severity(Check::InterpolatedSignalNotInvoked).filter(|_| strictness.templates);
        let (Some(severity), Some((name, span))) = (severity, self.read_name(value)) else { return false };
        let message = format!("'{name}' is a signal. Call it to get its value: {name}()");
        let diagnostic = Diagnostic::error(Ng::InterpolatedSignalNotInvoked, self.location(span), message);
        self.probe(
            value,
            errors,
            Probe { diagnostic: Diagnostic { severity, ..diagnostic }, condition: ProbeCondition::IsSignal },
        );
        true
    }

    fn read_name(&self, value: &'a Expr<'a>) -> Option<(&'a str, Span)> {
        match value.kind {
            ExprKind::Member { access: Access::Plain, name, .. } => Some((name.name, name.span)),
            ExprKind::Name(name, id) => match self.symbol(name, id).map(|symbol| symbol.kind) {
                Some(SymbolKind::Reference { .. }) => None,
                Some(_) if !self.options.has(Feature::VariableSignalWarnings) => None,
                _ => Some((name, value.span)),
            },
            _ => None,
        }
    }

    /// A two-way binding can write to a name that the template declares only if that is a signal.
    pub(super) fn probe_two_way_target(&mut self, output: &'a Output<'a>) {
        let (OutputKind::TwoWay, ExprKind::Name(name, id)) = (output.kind, &output.handler.kind) else { return };
        let symbol = self.symbol(name, *id).filter(|symbol| !matches!(symbol.kind, SymbolKind::Reference { .. }));
        let Some(symbol) = symbol else { return };
        let message = format!("A two-way binding cannot write to '{name}', which is read-only and not a signal.");
        let diagnostic = Diagnostic::error(Ng::WriteToReadOnlyVariable, self.location(output.handler_span), message)
            .with_related(self.location(symbol.span), "It is declared here.");
        self.probe(&output.handler, Errors::Ignore, Probe { diagnostic, condition: ProbeCondition::IsNotSignal });
    }

    /// The same inside a block that is not checked, for the names that its header or what is around it declares.
    pub(super) fn probe_unchecked(&mut self, nodes: &'a [Node<'a>]) {
        walk(nodes, &mut |part| {
            if let Part::Output(output) = part
                && let ExprKind::Name(name, id) = output.handler.kind
                && self.symbol(name, id).is_some_and(|symbol| self.slots.contains_key(&Declaration::Symbol(symbol.id)))
            {
                self.probe_two_way_target(output);
            }
        });
    }

    fn probe(&mut self, value: &'a Expr<'a>, errors: Errors, probe: Probe) {
        let brand = self.unit.core("ɵSIGNAL");
        // `valueOf` keeps this from being a weak type, which would refuse every object.
        let other = self
            .unit
            .type_alias("NotSignal", format!("{{[{brand}]?: never, valueOf: unknown}} | null | undefined | void"));
        self.unit.probes.push(probe);
        let meaning = Meaning::Probe(self.unit.probes.len() - 1);
        self.check(|this| {
            this.meaning(meaning, |this| {
                match errors {
                    Errors::Count => this.bare(value),
                    Errors::Ignore => this.ignored(|this| this.bare(value)),
                }
                put!(this.out, " satisfies {other}");
            });
        });
    }
}

/// Whether a probe is also the check of its expression.
#[derive(Clone, Copy)]
enum Errors {
    Count,
    Ignore,
}
