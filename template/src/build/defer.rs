//! `@defer (triggers) {…} @placeholder (minimum 1s) {…} @loading (after 1s; minimum 1s) {…} @error {…}`

use ngc_runtime_shims::Feature;

use super::Builder;
use super::blocks::Piece;
use crate::expression::Parsed;
use crate::{Block, Defer, Node, Trigger, TriggerKind, TriggerPhase, html};

/// A block that follows `@defer`.
struct Secondary<'s> {
    body: Block<'s>,
    after: Option<f64>,
    minimum: Option<f64>,
}

impl<'s> Builder<'s> {
    pub(super) fn defer(&mut self, block: &html::Block<'s>, rest: &[&html::Block<'s>]) -> Option<Node<'s>> {
        let (mut placeholder, mut loading, mut error) = (None, None, None);
        for follower in rest {
            let (slot, keywords): (&mut Option<Secondary>, &[&str]) = match follower.name {
                "placeholder" => (&mut placeholder, &["minimum"]),
                "loading" => (&mut loading, &["after", "minimum"]),
                _ => (&mut error, &[]),
            };
            if slot.is_some() {
                self.error(follower.start_span, format!("`@defer` can have one `@{}`.", follower.name));
            } else {
                let secondary = self.secondary(follower, keywords);
                *slot = self.report(secondary, follower.start_span);
            }
        }
        let (mut name, mut triggers) = (None, Vec::new());
        for parameter in self.parameters(block) {
            match parameter.after("name").map(Piece::trim) {
                Some(given) if given.is_identifier() && name.is_none() => {
                    self.require(Feature::NamedDeferBlocks, "The name of a '@defer' block", parameter.span());
                    name = Some(given.text);
                }
                Some(_) => self.error(parameter.span(), "`@defer` can have one name, an identifier without quotes."),
                None => self.triggers(parameter, &mut triggers),
            }
        }
        let hydration = || triggers.iter().filter(|trigger: &&Trigger| trigger.phase == TriggerPhase::Hydrate);
        if hydration().count() > 1 && hydration().any(|trigger| matches!(trigger.kind, TriggerKind::Never)) {
            self.error(block.start_span, "With `hydrate never` there can be no other `hydrate` trigger.");
        }
        Some(Node::Defer(Box::new(Defer {
            name,
            triggers,
            body: self.body(block),
            placeholder_minimum: placeholder.as_ref().and_then(|it| it.minimum),
            placeholder: placeholder.map(|it| it.body),
            loading_after: loading.as_ref().and_then(|it| it.after),
            loading_minimum: loading.as_ref().and_then(|it| it.minimum),
            loading: loading.map(|it| it.body),
            error: error.map(|it| it.body),
            span: block.span().to(rest.last().map_or(block.span(), |last| last.span())),
        })))
    }

    fn secondary(&mut self, block: &html::Block<'s>, keywords: &[&str]) -> Parsed<Secondary<'s>> {
        let (mut after, mut minimum) = (None, None);
        for parameter in self.parameters(block) {
            let Some((keyword, time)) = keywords.iter().find_map(|&keyword| Some((keyword, parameter.after(keyword)?)))
            else {
                return Err(format!("`@{}` has no parameter `{}`.", block.name, parameter.text));
            };
            let slot = if keyword == "after" { &mut after } else { &mut minimum };
            if slot.replace(milliseconds(time.text)?).is_some() {
                return Err(format!("`@{}` can have one `{keyword}`.", block.name));
            }
        }
        Ok(Secondary { body: self.body(block), after, minimum })
    }
}

pub fn milliseconds(time: &str) -> Parsed<f64> {
    let (number, factor) = match (time.strip_suffix("ms"), time.strip_suffix('s')) {
        (Some(number), _) => (number, 1.0),
        (_, Some(number)) => (number, 1000.0),
        _ => (time, 1.0),
    };
    let is_plain = !number.starts_with('.') && number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    match number.parse::<f64>() {
        Ok(number) if is_plain => Ok(number * factor),
        _ => Err(format!("`{time}` is not a time such as `500ms` or `1.5s`.")),
    }
}
