//! `@content (name; let a, b) {…}`

use super::Builder;
use super::blocks::Piece;
use crate::{Content, Node, Variable, html};

impl<'s> Builder<'s> {
    pub(super) fn content(&mut self, block: &html::Block<'s>) -> Option<Node<'s>> {
        let parameters = self.parameters(block);
        let form = "`@content` takes a name, and perhaps variables: `@content (row; let item, index)`.";
        if !matches!(parameters.len(), 1 | 2) || parameters[0].text.contains(',') {
            self.error(block.start_span, form);
            return None;
        }
        let name = parameters[0].trim();
        if !name.is_identifier() {
            self.error(name.span(), "The name of a `@content` block must be an identifier.");
            return None;
        }
        let variables = match parameters.get(1).map(|second| (second.span(), second.trim().after("let"))) {
            None => Vec::new(),
            Some((_, Some(list))) => self.content_variables(list, parameters[1]),
            Some((span, None)) => {
                self.error(span, form);
                return None;
            }
        };
        Some(Node::Content(Box::new(Content { name: name.text, variables, body: self.body(block) })))
    }

    fn content_variables(&mut self, list: Piece<'s>, parameter: Piece<'s>) -> Vec<Variable<'s>> {
        let mut variables: Vec<Variable> = Vec::new();
        for name in list.split(',').map(Piece::trim) {
            if !name.is_identifier() {
                let span = if name.text.is_empty() { parameter.span() } else { name.span() };
                self.error(span, "A variable of `@content` is just a name: its place in the list gives its value.");
            } else if variables.iter().any(|variable| variable.name == name.text) {
                self.error(name.span(), format!("The block has a variable `{}` already.", name.text));
            } else {
                variables.push(self.block_variable(name, ""));
            }
        }
        variables
    }
}
