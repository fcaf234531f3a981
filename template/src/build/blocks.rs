//! What all blocks share: finding those that belong together, their bodies, and their parameters.

use std::iter::Peekable;

use ngc_diagnostics::Span;
use ngc_runtime_shims::Feature;

use super::Builder;
use crate::expression::Purpose;
use crate::html;
use crate::i18n::Annotation;
use crate::text::{Excerpt, is_space, trim};
use crate::{Block, Expr, Node, Variable};

/// A parameter of a block, or a part of one.
#[derive(Clone, Copy)]
pub struct Piece<'s> {
    pub text: &'s str,
    start: u32,
}

impl<'s> Piece<'s> {
    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len() as u32)
    }

    pub fn slice(self, start: usize, end: usize) -> Self {
        Self { text: &self.text[start..end], start: self.start + start as u32 }
    }

    pub fn skip(self, length: usize) -> Self {
        self.slice(length, self.text.len())
    }

    pub fn trim_start(self) -> Self {
        self.skip(self.text.len() - self.text.trim_start_matches(is_space).len())
    }

    pub fn trim(self) -> Self {
        Self { text: trim(self.text), ..self.trim_start() }
    }

    /// What follows a keyword and the whitespace that must come after it.
    pub fn after(self, keyword: &str) -> Option<Self> {
        self.text.strip_prefix(keyword)?.starts_with(is_space).then(|| self.skip(keyword.len()).trim_start())
    }

    pub fn split(self, separator: char) -> impl Iterator<Item = Self> {
        self.text.split(separator).scan(self.start, |next, text| {
            Some(Self { text, start: std::mem::replace(next, *next + text.len() as u32 + 1) })
        })
    }

    pub fn is_identifier(self) -> bool {
        self.text.starts_with(|first: char| !first.is_ascii_digit()) && self.text.chars().all(is_name_character)
    }

    pub fn excerpt(self) -> Excerpt<'s> {
        Excerpt::verbatim(self.text, self.start)
    }
}

pub fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$')
}

impl<'s> Builder<'s> {
    /// A block, with those after it that continue it.
    pub(super) fn block_chain<'h>(
        &mut self,
        first: &html::Block<'s>,
        rest: &mut Peekable<impl Iterator<Item = &'h html::Node<'s>>>,
    ) -> Option<Node<'s>>
    where
        's: 'h,
    {
        let mut followers = |names: &[&str]| {
            let continues = |node: &&html::Node| match node {
                html::Node::Block(block) => names.contains(&block.name),
                other => self.is_filler(other),
            };
            let nodes = std::iter::from_fn(|| rest.next_if(continues));
            nodes.filter_map(|node| if let html::Node::Block(block) = node { Some(block) } else { None }).collect()
        };
        let (followers, read): (Vec<_>, fn(&mut Self, &_, &[&_]) -> _) = match first.name {
            "if" => (followers(&["else if", "else"]), Self::conditional),
            "for" => (followers(&["empty"]), Self::repeat),
            "defer" => (followers(&["placeholder", "loading", "error"]), Self::defer),
            "boundary" if self.version.has(Feature::BoundaryBlocks) => (followers(&["error"]), Self::boundary),
            "switch" => return Some(self.switch(first)),
            "content" if self.version.has(Feature::ContentBlocks) => return self.content(first),
            stray => {
                self.error(first.span(), describe_stray(stray));
                return None;
            }
        };
        read(self, first, &followers)
    }

    /// Whether the node can stand between blocks that belong together.
    pub(super) fn is_filler(&self, node: &html::Node) -> bool {
        match node {
            html::Node::Text(text) => trim(self.decoder.text(text, self.whitespace).text).is_empty(),
            other => matches!(other, html::Node::Comment(_)),
        }
    }

    pub(super) fn body(&mut self, block: &html::Block<'s>) -> Block<'s> {
        let i18n = match self.annotation(block.start_span) {
            Some(Annotation::Enclosure(names)) => Some(names),
            _ => None,
        };
        Block {
            id: self.next_id(),
            children: self.nodes(&block.children),
            i18n,
            span: block.span(),
            name_span: block.name_span,
            start_span: block.start_span,
            end_span: Some(block.end_span),
        }
    }

    pub(super) fn parameters(&self, block: &html::Block) -> Vec<Piece<'s>> {
        block.parameters.iter().map(|span| Piece { text: span.text(self.source()), start: span.start }).collect()
    }

    /// Parses a part of a parameter, and reports a mistake on the whole.
    pub(super) fn parameter_expression(&mut self, part: Piece<'s>, whole: Piece<'s>) -> Expr<'s> {
        let expression = self.expressions.parse(&part.excerpt(), Purpose::Binding);
        self.or_empty(expression, whole.span())
    }

    pub(super) fn block_variable(&mut self, name: Piece<'s>, value: &'s str) -> Variable<'s> {
        let span = name.span();
        Variable { id: self.next_id(), name: name.text, value, span, key_span: span, value_span: None }
    }

    /// The variables that a block declares by itself.
    pub(super) fn implicit_variables(&mut self, block: &html::Block, names: &[&'static str]) -> Vec<Variable<'s>> {
        let span = Span::at(block.start_span.end);
        let variable =
            |&name| Variable { id: self.next_id(), name, value: name, span, key_span: span, value_span: Some(span) };
        names.iter().map(variable).collect()
    }

    /// Reads `a = $x, b = $y`, where each value must be one of `implicit`. Mistakes are reported at `span`.
    pub(super) fn aliases(
        &mut self,
        list: Piece<'s>,
        span: Span,
        implicit: &[&str],
        default: Option<&'static str>,
        variables: &mut Vec<Variable<'s>>,
    ) {
        for alias in list.split(',') {
            let sides: Vec<_> = alias.split('=').map(Piece::trim).collect();
            let (name, written) = (sides[0], if sides.len() == 2 { Some(sides[1]) } else { None });
            let Some(value) = written.map(|value| value.text).or(default).filter(|_| name.is_identifier()) else {
                self.error(span, format!("An alias has the form `let name = {}`.", implicit[0]));
                continue;
            };
            if !implicit.contains(&value) {
                self.error(span, format!("`{value}` is not one of this block's variables: {}.", implicit.join(", ")));
            } else if variables.iter().any(|variable| variable.name == name.text) {
                self.error(span, format!("The block has a variable `{}` already.", name.text));
            }
            let (span, value_span) = (name.span().to(written.unwrap_or(name).span()), written.map(Piece::span));
            variables.push(Variable { span, value_span, ..self.block_variable(name, value) });
        }
    }
}

fn describe_stray(name: &str) -> String {
    let first = match name {
        "else" | "else if" => "`@if` or `@else if`",
        "empty" => "`@for`",
        "placeholder" | "loading" => "`@defer`",
        "error" => "`@defer` or `@boundary`",
        "case" | "default" | "default never" => return format!("`@{name}` can only stand directly inside `@switch`."),
        _ => return format!("There is no `@{name}` block. To show an at sign, write `&#64;`."),
    };
    format!("`@{name}` can only follow {first}.")
}
