//! Gives markup its meaning: tells bindings from attributes, parses their expressions, and checks the blocks.
//!
//! A mistake is reported and its construct left out or left empty, so that the rest is still read.

mod attributes;
mod bindings;
mod blocks;
mod boundary;
mod conditional;
mod content;
mod defer;
mod element;
mod repeat;
mod switch;
mod text;
mod triggers;
mod verbatim;

use ngc_diagnostics::Span;
use ngc_runtime_shims::{Feature, Version};

pub(crate) use bindings::EventName;

use crate::expression::{Expressions, Parsed, Purpose};
use crate::html::{self, Decoder, Siblings, Whitespace};
use crate::i18n::Translator;
use crate::text::Excerpt;
use crate::*;

pub(crate) struct Builder<'s> {
    pub template: Template<'s>,
    version: Version,
    decoder: Decoder<'s>,
    expressions: Expressions<'s>,
    translator: Translator<'s>,
    /// Of the nodes that are being read.
    whitespace: Whitespace,
    is_in_message: bool,
}

impl<'s> Builder<'s> {
    pub fn new(text: TemplateText<'s>, options: Options<'s>, strings: &'s Strings) -> Self {
        let decoder = Decoder { source: text.as_str(), strings };
        let template = Template {
            text,
            delimiters: options.delimiters,
            nodes: Vec::new(),
            node_count: 0,
            scopes: Scopes::default(),
            styles: Vec::new(),
            style_urls: Vec::new(),
            content_selectors: Vec::new(),
            errors: Vec::new(),
        };
        Self {
            template,
            version: options.version,
            decoder,
            expressions: Expressions::new(strings, options.version).without_keywords(options.later_keywords),
            translator: Translator::new(decoder, options),
            whitespace: if options.preserve_whitespaces { Whitespace::Keep } else { Whitespace::Collapse },
            is_in_message: false,
        }
    }

    pub fn build(&mut self, markup: &[html::Node<'s>]) {
        self.template.nodes = self.siblings(Siblings { is_top: true, ..Siblings::new(markup, self.whitespace) });
        self.template.scopes = Scopes::new(&self.template.nodes, self.expressions.name_count);
    }

    pub fn source(&self) -> &'s str {
        self.decoder.source
    }

    fn nodes(&mut self, markup: &[html::Node<'s>]) -> Vec<Node<'s>> {
        self.siblings(Siblings::new(markup, self.whitespace))
    }

    fn siblings(&mut self, siblings: Siblings<'_, 's>) -> Vec<Node<'s>> {
        let mut nodes = Vec::new();
        let mut rest = siblings.iter(self.decoder).peekable();
        while let Some(node) = rest.next() {
            nodes.extend(match node {
                html::Node::Comment(_) => None,
                html::Node::Text(text) => Some(self.text(text)),
                html::Node::Icu(icu) => Some(self.icu(icu)),
                html::Node::Element(element) => self.element(element),
                html::Node::Block(block) => self.block_chain(block, &mut rest),
                html::Node::Let(declaration) => Some(self.declaration(declaration)),
            });
        }
        nodes
    }

    fn declaration(&mut self, &html::Let { name, value: value_span, span }: &html::Let<'s>) -> Node<'s> {
        let input = Excerpt::verbatim(value_span.text(self.source()), value_span.start);
        let value = self.expressions.parse(&input, Purpose::Binding).and_then(|value| {
            if value.is_empty() { Err(format!("`@let {}` has no value.", name.name)) } else { Ok(value) }
        });
        let value = self.or_empty(value, value_span);
        Node::Let(Box::new(Let { id: self.next_id(), name, value, span, value_span }))
    }

    fn next_id(&mut self) -> NodeId {
        self.template.node_count += 1;
        NodeId(self.template.node_count as u32 - 1)
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        let error = ParseError::new(html::skip_leading_space(span, self.source()), message);
        // A two-way binding is parsed twice, and an interpolation can have one mistake many times.
        if self.template.errors.last() != Some(&error) {
            self.template.errors.push(error);
        }
    }

    fn report<T>(&mut self, result: Parsed<T>, span: Span) -> Option<T> {
        result.map_err(|message| self.error(span, message)).ok()
    }

    /// Reports `syntax` at `span` if the installed release lacks `feature`.
    fn require(&mut self, feature: Feature, syntax: &str, span: Span) {
        self.report(self.version.require(feature, syntax), span);
    }

    fn or_empty(&mut self, result: Parsed<Expr<'s>>, span: Span) -> Expr<'s> {
        self.report(result, span).unwrap_or(Expr { span, kind: ExprKind::Empty })
    }
}
