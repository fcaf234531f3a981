//! The triggers of `@defer`: `when a`, `prefetch on idle, timer(1s)`, `hydrate never`.

use std::mem::discriminant;

use ngc_diagnostics::Span;
use ngc_runtime_shims::Feature;

use super::Builder;
use super::blocks::{Piece, is_name_character};
use super::defer::milliseconds;
use crate::expression::{Parsed, Purpose, unquoted};
use crate::{Expr, ExprKind, PropertyKind, Trigger, TriggerKind, TriggerPhase};

/// `name` or `name(arguments)`
struct Call<'s> {
    name: Piece<'s>,
    arguments: Vec<Piece<'s>>,
    span: Span,
}

impl<'s> Builder<'s> {
    pub(super) fn triggers(&mut self, parameter: Piece<'s>, triggers: &mut Vec<Trigger<'s>>) {
        let (phase, rest) = match (parameter.after("prefetch"), parameter.after("hydrate")) {
            (Some(rest), _) => (TriggerPhase::Prefetch, rest),
            (_, Some(rest)) => (TriggerPhase::Hydrate, rest),
            _ => (TriggerPhase::Show, parameter),
        };
        let span = parameter.span();
        if let Some(condition) = rest.after("when") {
            let kind = TriggerKind::When(self.parameter_expression(condition, parameter));
            self.add_trigger(Trigger { phase, kind, span }, triggers);
        } else if phase == TriggerPhase::Hydrate && rest.trim().text == "never" {
            self.add_trigger(Trigger { phase, kind: TriggerKind::Never, span }, triggers);
        } else if let Some(mut list) = rest.after("on") {
            let mut start = Some(span.start);
            while !list.text.is_empty() {
                let call = match take_call(&mut list) {
                    Ok(call) => call,
                    Err(at) => return self.error(at, "Triggers have the form `on idle, timer(1s)`."),
                };
                let span = Span::new(start.take().unwrap_or(call.span.start), call.span.end);
                let kind = self.trigger_kind(&call, phase, span);
                if let Some(kind) = self.report(kind, call.name.span()) {
                    self.add_trigger(Trigger { phase, kind, span }, triggers);
                }
            }
        } else {
            self.error(span, "A trigger starts with `on` or `when`, perhaps after `prefetch` or `hydrate`.");
        }
    }

    fn add_trigger(&mut self, trigger: Trigger<'s>, triggers: &mut Vec<Trigger<'s>>) {
        let identity = |trigger: &Trigger<'s>| (trigger.phase, discriminant(&trigger.kind));
        if triggers.iter().any(|earlier| identity(earlier) == identity(&trigger)) {
            self.error(trigger.span, "The block has a trigger of this kind already.");
        } else {
            triggers.push(trigger);
        }
    }

    fn trigger_kind(&mut self, call: &Call<'s>, phase: TriggerPhase, span: Span) -> Parsed<TriggerKind<'s>> {
        let name = call.name.text;
        let argument = match call.arguments[..] {
            [] => None,
            [only] => Some(only),
            _ => return Err(format!("`{name}` has too many arguments.")),
        };
        let text = argument.map(|argument| argument.text);
        let kind = match (name, argument) {
            ("idle", None) => TriggerKind::Idle { timeout: None },
            ("idle", Some(timeout)) => {
                self.version.require(Feature::IdleTriggerTimeout, "The timeout of 'idle'")?;
                TriggerKind::Idle { timeout: Some(milliseconds(timeout.text)?) }
            }
            ("timer", _) => TriggerKind::Timer { delay: milliseconds(text.ok_or("`timer` needs a time.")?)? },
            ("immediate", None) => TriggerKind::Immediate,
            ("immediate", Some(_)) => return Err("`immediate` takes no arguments.".into()),
            ("hover", _) => TriggerKind::Hover { reference: text },
            ("interaction", _) => TriggerKind::Interaction { reference: text },
            ("viewport", Some(options))
                if options.text.starts_with('{') && self.version.has(Feature::ViewportTriggerOptions) =>
            {
                self.viewport(options, span)?
            }
            ("viewport", _) => TriggerKind::Viewport { reference: text, options: None },
            _ => return Err(format!("There is no trigger `{name}`.")),
        };
        if phase == TriggerPhase::Hydrate && kind.reference().is_some() {
            return Err(format!("`hydrate on {name}` watches the block's own content, so it takes no reference."));
        }
        Ok(kind)
    }

    fn viewport(&mut self, options: Piece<'s>, trigger: Span) -> Parsed<TriggerKind<'s>> {
        let parsed = self.expressions.parse(&options.excerpt(), Purpose::Binding);
        let mut options = self.or_empty(parsed, trigger);
        let properties = match &mut options.kind {
            ExprKind::Object(properties) => properties,
            ExprKind::Empty => return Ok(TriggerKind::Viewport { reference: None, options: None }),
            _ => return Err("The options of `viewport` must be an object literal.".into()),
        };
        if properties.iter().any(|property| property.kind == PropertyKind::Spread || property.key.name == "root") {
            return Err("The options of `viewport` can have neither `root` nor `...`.".into());
        }
        let target = properties.iter().position(|property| property.key.name == "trigger");
        let reference = match target.map(|index| properties.remove(index).value.kind) {
            None => None,
            Some(ExprKind::Name(name, _)) => Some(name),
            Some(_) => return Err("The `trigger` of `viewport` must be the name of a reference.".into()),
        };
        if !is_constant(&options) {
            return Err("The options of `viewport` must be made of literals alone.".into());
        }
        Ok(TriggerKind::Viewport { reference, options: Some(options) })
    }
}

fn is_constant(expression: &Expr) -> bool {
    let mut is_constant = true;
    expression.walk(&mut |part| {
        is_constant &= matches!(part.kind, ExprKind::Literal(_) | ExprKind::Array(_) | ExprKind::Object(_));
    });
    is_constant
}

/// Takes a call and its comma off the list, or says where the list is malformed.
fn take_call<'s>(list: &mut Piece<'s>) -> Result<Call<'s>, Span> {
    let name = list.slice(0, list.text.find(|character| !is_name_character(character)).unwrap_or(list.text.len()));
    if !name.is_identifier() {
        return Err(list.span());
    }
    let mut call = Call { name, arguments: Vec::new(), span: name.span() };
    let mut rest = list.skip(name.text.len()).trim_start();
    if rest.text.starts_with('(') {
        let length = take_arguments(rest, &mut call.arguments).ok_or(rest.span())?;
        call.span = call.span.to(rest.slice(0, length).span());
        rest = rest.skip(length).trim_start();
    }
    if !rest.text.is_empty() && !rest.text.starts_with(',') {
        return Err(rest.span());
    }
    *list = rest.skip(rest.text.len().min(1)).trim_start();
    Ok(call)
}

/// Reads from a `(` to its `)`, and gives the length of that.
fn take_arguments<'s>(text: Piece<'s>, arguments: &mut Vec<Piece<'s>>) -> Option<usize> {
    let (mut depth, mut start) = (0, 1);
    for at in unquoted(text.text) {
        let byte = text.text.as_bytes()[at];
        if depth == 1 && matches!(byte, b',' | b')') {
            arguments.extend(Some(text.slice(start, at).trim()).filter(|argument| !argument.text.is_empty()));
            start = at + 1;
        }
        match byte {
            b')' if depth == 1 => return Some(at + 1),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth > 1 => depth -= 1,
            _ => {}
        }
    }
    None
}
