//! `@if (condition; as alias) {…} @else if (…) {…} @else {…}`

use ngc_runtime_shims::Feature;

use super::Builder;
use crate::{Branch, If, Node, html};

impl<'s> Builder<'s> {
    pub(super) fn conditional(&mut self, first: &html::Block<'s>, rest: &[&html::Block<'s>]) -> Option<Node<'s>> {
        let mut has_else = false;
        for (index, block) in rest.iter().enumerate().filter(|(_, block)| block.name == "else") {
            if std::mem::replace(&mut has_else, true) || index + 1 < rest.len() {
                self.error(block.start_span, "`@if` can have one `@else`, which comes last.");
            } else if !block.parameters.is_empty() {
                self.error(block.start_span, "`@else` takes no parameters. For a condition, write `@else if`.");
            }
        }
        let branches =
            std::iter::once(first).chain(rest.iter().copied()).filter_map(|block| self.branch(block)).collect();
        let span = first.span().to(rest.last().map_or(first.span(), |last| last.span()));
        Some(Node::If(Box::new(If { branches, span })))
    }

    fn branch(&mut self, block: &html::Block<'s>) -> Option<Branch<'s>> {
        if block.name == "else" {
            return Some(Branch { condition: None, alias: None, body: self.body(block) });
        }
        let parameters = self.parameters(block);
        let Some((&condition, others)) = parameters.split_first() else {
            self.error(block.start_span, format!("`@{}` has no condition.", block.name));
            return None;
        };
        let condition = Some(self.parameter_expression(condition, condition));
        let mut alias = None;
        for parameter in others {
            if block.name == "else if" {
                self.require(Feature::ElseIfAlias, "An alias in '@else if'", parameter.span());
            }
            match parameter.after("as").map(|name| name.trim()).filter(|name| name.is_identifier()) {
                Some(name) if alias.is_none() => alias = Some(self.block_variable(name, name.text)),
                _ => self.error(parameter.span(), "Only one `as name` can follow the condition."),
            }
        }
        Some(Branch { condition, alias, body: self.body(block) })
    }
}
