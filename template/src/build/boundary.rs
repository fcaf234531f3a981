//! `@boundary {…} @error (let e; when condition) {…} @error {…}`

use super::Builder;
use crate::{Boundary, ErrorHandler, Node, html};

const VARIABLES: [&str; 2] = ["$error", "$reset"];

impl<'s> Builder<'s> {
    pub(super) fn boundary(&mut self, block: &html::Block<'s>, rest: &[&html::Block<'s>]) -> Option<Node<'s>> {
        if !block.parameters.is_empty() {
            self.error(block.span(), "`@boundary` takes no parameters.");
        }
        let handlers: Vec<_> = rest.iter().map(|handler| self.error_handler(handler)).collect();
        let mut has_catch_all = false;
        for (index, handler) in handlers.iter().enumerate().filter(|(_, handler)| handler.condition.is_none()) {
            if std::mem::replace(&mut has_catch_all, true) || index + 1 < handlers.len() {
                self.error(handler.body.span, "`@boundary` can have one `@error` without `when`, which comes last.");
            }
        }
        let span = block.span().to(rest.last().map_or(block.span(), |last| last.span()));
        Some(Node::Boundary(Box::new(Boundary { body: self.body(block), handlers, span })))
    }

    fn error_handler(&mut self, block: &html::Block<'s>) -> ErrorHandler<'s> {
        let mut variables = self.implicit_variables(block, &VARIABLES);
        let mut condition = None;
        for parameter in self.parameters(block) {
            let is_alias = parameter
                .text
                .split_once('=')
                .is_some_and(|(name, _)| parameter.slice(0, name.len()).trim().is_identifier());
            if let Some(list) = parameter.after("let").or(is_alias.then_some(parameter)) {
                self.aliases(list, parameter.span(), &VARIABLES, Some("$error"), &mut variables);
            } else if let Some(test) = parameter.after("when").filter(|_| condition.is_none()) {
                condition = Some(self.parameter_expression(test, parameter));
            } else {
                self.error(parameter.span(), "`@error` takes one `when condition`, and `let name`.");
            }
        }
        ErrorHandler { condition, variables, body: self.body(block) }
    }
}
