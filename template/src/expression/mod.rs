//! Template expressions: what stands in `{{ }}`, in bindings, in listeners and in the parameters of blocks.
//!
//! An expression with a mistake gives one message, and the caller says where it is reported.

mod ast;
mod interpolation;
mod lexer;
mod literals;
pub(crate) mod microsyntax;
mod parser;
mod print;

use std::ops::Range;

pub use ast::*;
pub use interpolation::Delimiters;
pub(crate) use interpolation::{split_interpolations, unquoted};
use ngc_runtime_shims::Version;
use parser::Parser;

use crate::Strings;
use crate::text::Excerpt;

pub(crate) type Parsed<T> = Result<T, String>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Gives a value: it may have pipes, but no assignments and no `;`.
    Binding,
    /// Handles an event: the reverse.
    Action,
}

/// Parses the expressions of one template.
pub(crate) struct Expressions<'s> {
    strings: &'s Strings,
    version: Version,
    pub name_count: u32,
    later_keywords: &'static [&'static str],
    /// Kept for its capacity.
    tokens: Vec<lexer::Token<'s>>,
}

impl<'s> Expressions<'s> {
    pub fn new(strings: &'s Strings, version: Version) -> Self {
        Self { strings, version, name_count: 0, later_keywords: version.later_keywords(), tokens: Vec::new() }
    }

    pub fn without_keywords(self, later_keywords: &'static [&'static str]) -> Self {
        Self { later_keywords, ..self }
    }

    pub fn parse(&mut self, input: &Excerpt<'s>, purpose: Purpose) -> Parsed<Expr<'s>> {
        self.parse_part(input, 0..input.text.len(), purpose)
    }

    pub fn handler(&mut self, input: &Excerpt<'s>) -> Parsed<Expr<'s>> {
        let handler = self.parse(input, Purpose::Action)?;
        if handler.is_empty() { Err("The event has no handler.".into()) } else { Ok(handler) }
    }

    pub fn parse_part(&mut self, input: &Excerpt<'s>, part: Range<usize>, purpose: Purpose) -> Parsed<Expr<'s>> {
        let text = &input.text[part.clone()];
        let code = part.start..part.start + without_comment(text).len();
        Parser::new(self, input, code, purpose).and_then(|mut parser| parser.statements()).map_err(|message| {
            if text.trim_start().starts_with("{{") {
                "This is an expression already, so it takes no `{{ }}`.".into()
            } else {
                message
            }
        })
    }
}

/// The text before the first `//` outside quotes.
pub(crate) fn without_comment(text: &str) -> &str {
    if !text.contains('/') {
        return text;
    }
    unquoted(text).find(|&at| text.as_bytes()[at..].starts_with(b"//")).map_or(text, |at| &text[..at])
}
