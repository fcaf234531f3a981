//! Inputs and outputs: what their names say, and their expressions.

use ngc_diagnostics::Span;
use ngc_runtime_shims::{Feature, Version};

use super::Builder;
use super::attributes::{Keyed, Messages};
use crate::expression::{Parsed, Purpose};
use crate::text::trim;
use crate::*;

/// What stands between an event's parentheses.
pub(crate) struct EventName<'s> {
    pub kind: OutputKind<'s>,
    pub name: &'s str,
    pub target: Option<&'s str>,
}

impl<'s> EventName<'s> {
    pub fn parse(key: &'s str, strings: &'s Strings) -> Self {
        let split =
            |text: &'s str, separator| text.split_once(separator).map(|(left, right)| (trim(left), trim(right)));
        if let Some(trigger) = key.strip_prefix('@') {
            let (name, phase) = split(trigger, '.').unwrap_or((trigger, ""));
            let kind = OutputKind::LegacyAnimation { phase: strings.keep(phase.to_lowercase()) };
            return Self { kind, name, target: None };
        }
        let kind = if key.starts_with("animate.") { OutputKind::Animation } else { OutputKind::Event };
        let (target, name) = split(key, ':').map_or((None, key), |(target, name)| (Some(target), name));
        Self { kind, name, target }
    }

    pub fn check(&self) -> Parsed<()> {
        match self.kind {
            _ if self.name.is_empty() && self.target.is_none() => Err("The event has no name.".into()),
            OutputKind::LegacyAnimation { phase } if !matches!(phase, "start" | "done") => {
                Err(format!("An animation's event is `@{0}.start` or `@{0}.done`.", self.name))
            }
            _ => Ok(()),
        }
    }
}

impl<'s> Builder<'s> {
    /// `plain` is the kind unless the name has a prefix.
    pub(super) fn input(&mut self, keyed: &Keyed<'s>, plain: InputKind, i18n: &Messages<'s>) -> Input<'s> {
        let Keyed { key, span, value_span, .. } = *keyed;
        let value = self.expressions.parse(&keyed.value, Purpose::Binding);
        let mut value = self.or_empty(value, keyed.error_span());
        let trigger = key.name.strip_prefix('@').or(key.name.strip_prefix("animate-"));
        if trigger.unwrap_or(key.name).is_empty() {
            self.error(span, "The binding has no name.");
        }
        let Some(name) = trigger else { return self.bound(keyed, value, plain, i18n) };
        if keyed.value.text.is_empty() {
            value.kind = ExprKind::Literal(Literal::Undefined);
        }
        let key_span = Span::new(key.span.end - name.len() as u32, key.span.end);
        let kind = InputKind::LegacyAnimation;
        Input { kind, name, unit: None, value, i18n: i18n.get(name), span, key_span, value_span }
    }

    pub(super) fn bound(
        &mut self,
        &Keyed { key, span, value_span, .. }: &Keyed<'s>,
        value: Expr<'s>,
        plain: InputKind,
        i18n: &Messages<'s>,
    ) -> Input<'s> {
        let mut unit = None;
        let (kind, name) = match key.name.split_once('.') {
            Some(("class", name)) if self.version.has(Feature::DottedClassNames) => (InputKind::Class, name),
            Some(("class", name)) => (InputKind::Class, name.split_once('.').map_or(name, |(first, _)| first)),
            Some(("animate", _)) if self.version.has(Feature::AnimateBindings) => (InputKind::Animation, key.name),
            Some(("style", rest)) => {
                let mut parts = rest.split('.');
                let name = parts.next().unwrap_or_default();
                unit = parts.next();
                (InputKind::Style, name)
            }
            Some(("attr", name)) => {
                self.report(schema::check_binding_name(name, self.version), span);
                let (namespace, local) = name.split_once(':').unwrap_or(("", name));
                (InputKind::Attribute, join_namespace(namespace, local, self.decoder.strings))
            }
            _ if key.name.starts_with(':') && self.version.has(Feature::LeadingColonErrors) => {
                let has_namespace = split_namespace(key.name).0.is_some();
                self.report(schema::check_binding_name(&key.name[usize::from(has_namespace)..], self.version), span);
                (if has_namespace { InputKind::Attribute } else { plain }, key.name)
            }
            _ => (plain, key.name),
        };
        Input { kind, name, unit, value, i18n: i18n.get(key.name), span, key_span: key.span, value_span }
    }

    pub(super) fn output(&mut self, keyed: &Keyed<'s>) -> Output<'s> {
        self.listener(keyed.key.name, keyed)
    }

    pub(super) fn two_way_output(&mut self, keyed: &Keyed<'s>) -> Output<'s> {
        let mut output = self.listener(self.decoder.strings.keep([keyed.key.name, "Change"].concat()), keyed);
        if !output.handler.is_empty() && !is_writable(&output.handler, self.version) {
            self.error(keyed.span, "A two-way binding needs a name, a property or an index to write to, without `?.`.");
        }
        if output.kind == OutputKind::Event {
            (output.kind, output.target) = (OutputKind::TwoWay, None);
        }
        output
    }

    fn listener(&mut self, key: &'s str, keyed: &Keyed<'s>) -> Output<'s> {
        let event = EventName::parse(key, self.decoder.strings);
        self.report(event.check(), keyed.span);
        let handler = self.expressions.handler(&keyed.value);
        let handler_span = keyed.error_span();
        let key_span = Span::new(keyed.key.span.start + u32::from(key.starts_with('@')), keyed.key.span.end);
        Output {
            kind: event.kind,
            name: event.name,
            target: event.target.filter(|_| event.kind == OutputKind::Event),
            handler: self.or_empty(handler, handler_span),
            span: keyed.span,
            key_span,
            handler_span,
        }
    }
}

fn is_writable(target: &Expr, version: Version) -> bool {
    match &target.kind {
        ExprKind::NonNull(inner) => is_writable(inner, version),
        ExprKind::Name(..) => true,
        ExprKind::Member { receiver, access, .. } | ExprKind::Index { receiver, access, .. } => {
            *access == Access::Plain && !(version.has(Feature::TwoWaySafeReceiverErrors) && may_short_circuit(receiver))
        }
        _ => target.as_any_cast().is_some_and(|inner| is_writable(inner, version)),
    }
}

fn may_short_circuit(expression: &Expr) -> bool {
    match &expression.kind {
        ExprKind::Member { receiver, access, .. } | ExprKind::Index { receiver, access, .. } => {
            *access == Access::Safe || may_short_circuit(receiver)
        }
        ExprKind::Call { callee: inner, access: Access::Plain, .. } | ExprKind::Parenthesized(inner) => {
            may_short_circuit(inner)
        }
        _ => false,
    }
}
