//! The markup of a template, before anything in it has a meaning to Angular.
//!
//! `lexer` cuts the text into tags, text and block headers, and `nesting` puts them inside each other. The tree keeps
//! text as ranges of the source; `value` decodes those, since each reader wants its own treatment of whitespace.

mod entities;
mod lexer;
mod nesting;
mod print;
mod tags;
mod value;

use ngc_diagnostics::Span;

pub use print::{print_markup, print_tokens};
pub(crate) use tags::is_void;
pub(crate) use value::{Decoder, Siblings, Whitespace};

use crate::{Identifier, Options, ParseError, Strings};

pub(crate) fn parse<'s>(
    source: &'s str,
    options: &Options<'s>,
    strings: &'s Strings,
) -> Result<Vec<Node<'s>>, Vec<ParseError>> {
    let mut errors = Vec::new();
    let tokens = lexer::tokenize(source, options, strings, &mut errors);
    let nodes = nesting::nest(tokens, source, strings, &mut errors);
    if errors.is_empty() { Ok(nodes) } else { Err(errors) }
}

#[derive(Debug)]
pub(crate) enum Node<'s> {
    Text(Text),
    Comment(Span),
    Element(Element<'s>),
    Block(Block<'s>),
    Let(Let<'s>),
    Icu(Icu<'s>),
}

/// Text between tags, or the value of an attribute.
#[derive(Debug, Default)]
pub(crate) struct Text {
    pub span: Span,
    /// The parts that are not plain text, in order.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub kind: MarkKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum MarkKind {
    Entity(entities::Entity),
    /// It lacks its `}}` if a tag or the end of the text cut it short.
    Interpolation {
        expression: Span,
    },
}

#[derive(Debug)]
pub(crate) struct Element<'s> {
    pub name: &'s str,
    pub attributes: Vec<Attribute<'s>>,
    pub children: Vec<Node<'s>>,
    pub start_span: Span,
    pub end_span: Option<Span>,
}

#[derive(Debug)]
pub(crate) struct Attribute<'s> {
    pub name: &'s str,
    pub value: Option<Text>,
    pub span: Span,
    pub name_span: Span,
}

#[derive(Debug)]
pub(crate) struct Block<'s> {
    pub name: &'s str,
    pub parameters: Vec<Span>,
    pub children: Vec<Node<'s>>,
    pub name_span: Span,
    pub start_span: Span,
    /// Empty for a block without braces, such as a `@case` that falls through.
    pub end_span: Span,
}

#[derive(Debug)]
pub(crate) struct Let<'s> {
    pub name: Identifier<'s>,
    pub value: Span,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Icu<'s> {
    pub switch: Span,
    pub kind: &'s str,
    pub cases: Vec<(&'s str, Vec<Node<'s>>)>,
    pub span: Span,
}

impl Node<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Text(Text { span, .. }) | Self::Let(Let { span, .. }) | Self::Icu(Icu { span, .. }) => *span,
            Self::Comment(span) => *span,
            Self::Element(element) => element.span(),
            Self::Block(block) => block.span(),
        }
    }
}

impl Element<'_> {
    pub fn span(&self) -> Span {
        self.start_span.to(self.end_span.unwrap_or(self.start_span))
    }
}

impl Block<'_> {
    pub fn span(&self) -> Span {
        self.start_span.to(self.end_span)
    }
}

impl Text {
    /// Where Angular says that the text is: after its leading whitespace.
    pub fn visible_span(&self, source: &str) -> Span {
        skip_leading_space(self.span, source)
    }
}

pub(crate) fn skip_leading_space(span: Span, source: &str) -> Span {
    let rest = span.text(source).trim_start_matches([' ', '\n', '\r', '\t']);
    Span::new(span.end - rest.len() as u32, span.end)
}
