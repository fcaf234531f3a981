//! The content of an element with `ngNonBindable`, where bindings and blocks are shown as they are written.

use super::Builder;
use crate::html::{self, Siblings};
use crate::{ElementKind, Node, Text, split_namespace};

impl<'s> Builder<'s> {
    pub(super) fn verbatim(&mut self, markup: &[html::Node<'s>]) -> Vec<Node<'s>> {
        let source = self.source();
        let mut nodes = Vec::new();
        for node in Siblings::new(markup, self.whitespace).iter(self.decoder) {
            match node {
                html::Node::Comment(_) | html::Node::Icu(_) => {}
                html::Node::Text(text) => {
                    let value = self.decoder.text(text, self.whitespace).text;
                    nodes.push(Node::Text(Text { value, span: text.visible_span(source) }));
                }
                html::Node::Element(element) => nodes.extend(self.verbatim_element(element)),
                html::Node::Block(block) => {
                    nodes.push(Node::Text(Text { value: block.start_span.text(source), span: block.start_span }));
                    nodes.append(&mut self.verbatim(&block.children));
                    nodes.push(Node::Text(Text { value: block.end_span.text(source), span: block.end_span }));
                }
                html::Node::Let(html::Let { name, value, span }) => {
                    let value = self.decoder.strings.keep(format!("@let {} = {};", name.name, value.text(source)));
                    nodes.push(Node::Text(Text { value, span: *span }));
                }
            }
        }
        nodes
    }

    fn verbatim_element(&mut self, markup: &html::Element<'s>) -> Option<Node<'s>> {
        if self.resource(markup).is_some() {
            return None;
        }
        let is_container = split_namespace(markup.name).1 == "ng-container";
        let mut element =
            self.bare_element(markup, if is_container { ElementKind::NgContainer } else { ElementKind::Plain });
        let messages = self.attribute_messages(markup);
        element.attributes = self.plain_attributes(markup, &messages);
        let outer = self.whitespace;
        self.whitespace = outer.inside(markup);
        element.children = self.verbatim(&markup.children);
        self.whitespace = outer;
        Some(Node::Element(Box::new(element)))
    }
}
