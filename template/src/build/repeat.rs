//! `@for (item of items; track key; let i = $index) {…} @empty {…}`

use ngc_runtime_shims::Feature;

use super::Builder;
use super::blocks::{Piece, is_name_character};
use crate::{Block, Expr, For, Node, html};

const VARIABLES: [&str; 6] = ["$index", "$first", "$last", "$even", "$odd", "$count"];

impl<'s> Builder<'s> {
    pub(super) fn repeat(&mut self, block: &html::Block<'s>, rest: &[&html::Block<'s>]) -> Option<Node<'s>> {
        let empty = self.empty_block(rest);
        let parameters = self.parameters(block);
        let Some((name, items)) = parameters.first().and_then(|&first| split_loop(first)) else {
            let span = parameters.first().map_or(block.start_span, |first| first.span());
            self.error(span, "`@for` starts with `item of items`.");
            return None;
        };
        if VARIABLES.contains(&name.text) {
            self.error(
                parameters[0].span(),
                format!("`@for` declares `{}` itself, so the item needs another name.", name.text),
            );
        }
        let items = self.parameter_expression(items, parameters[0]);
        // The item is among the variables while aliases are read, so that none can take its name.
        let mut variables = vec![self.block_variable(name, "$implicit")];
        variables.append(&mut self.implicit_variables(block, &VARIABLES));
        let mut track = None;
        for &parameter in &parameters[1..] {
            if let Some(list) = parameter.after("let") {
                self.aliases(list, parameter.span(), &VARIABLES, None, &mut variables);
            } else if let Some(key) = parameter.after("track").filter(|_| track.is_none()) {
                track = Some(self.track(key, parameter, block));
            } else {
                self.error(parameter.span(), "After its items, `@for` takes one `track key`, and `let name = $index`.");
            }
        }
        if track.is_none() {
            self.error(block.start_span, format!("`@for` needs a key for each item, such as `track {}`.", name.text));
            if !self.version.has(Feature::CheckedTracklessLoops) {
                return None;
            }
        }
        let span = block.span().to(empty.as_ref().map_or(block.span(), |empty| empty.span));
        let item = variables.remove(0);
        Some(Node::For(Box::new(For { item, items, track, variables, body: self.body(block), empty, span })))
    }

    fn track(&mut self, key: Piece<'s>, parameter: Piece<'s>, block: &html::Block) -> Expr<'s> {
        if key.text.is_empty() {
            self.error(block.start_span, "There is no expression after `track`.");
        }
        let key = self.parameter_expression(key, parameter);
        if key.has_pipe() {
            self.error(parameter.span(), "`track` cannot use a pipe.");
        }
        key
    }

    fn empty_block(&mut self, blocks: &[&html::Block<'s>]) -> Option<Block<'s>> {
        let mut empty = None;
        for block in blocks {
            if empty.is_none() && block.parameters.is_empty() {
                empty = Some(self.body(block));
            } else {
                self.error(block.span(), "`@for` can have one `@empty`, without parameters.");
            }
        }
        empty
    }
}

/// The two sides of `item of items`, which may be in parentheses.
fn split_loop(mut text: Piece<'_>) -> Option<(Piece<'_>, Piece<'_>)> {
    while text.text.starts_with('(') {
        let inner = text.trim().text.strip_suffix(')')?;
        text = text.slice(1, inner.len()).trim_start();
    }
    let length = text.text.find(|character| !is_name_character(character))?;
    let items = text.skip(length).after("")?.after("of")?;
    (!items.text.is_empty()).then(|| (text.slice(0, length), items))
}
