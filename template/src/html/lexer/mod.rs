//! Cuts a template into tokens. After an error it goes on from where it stopped.

mod blocks;
mod icu;
mod tags;
mod text;

use ngc_diagnostics::Span;
use ngc_runtime_shims::Feature;

use super::{Attribute, Block, Let, Text};
use crate::{Options, ParseError, Strings};

#[derive(Debug)]
pub struct Token<'s> {
    pub kind: TokenKind<'s>,
    pub span: Span,
}

#[derive(Debug)]
pub enum TokenKind<'s> {
    Text(Text),
    Comment,
    StartTag {
        name: Name<'s>,
        attributes: Vec<Attribute<'s>>,
        end: TagEnd,
    },
    EndTag(Name<'s>),
    /// The block has no children yet.
    BlockStart(Box<Block<'s>>),
    BlockEnd,
    Let(Let<'s>),
    /// A block or a `@let` that is malformed, and has been reported.
    Invalid,
    IcuStart {
        switch: Span,
        kind: &'s str,
    },
    CaseStart {
        value: &'s str,
        brace: u32,
    },
    CaseEnd,
    IcuEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Name<'s> {
    /// Empty if there is none.
    pub prefix: &'s str,
    pub local: &'s str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TagEnd {
    Open,
    SelfClosing,
    Missing,
}

/// Why a token could not be read to its end.
enum Failure {
    EndOfText,
    Unexpected(ParseError),
}

type Lexed<T = ()> = Result<T, Failure>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum IcuPart {
    BetweenCases,
    InCase,
}

struct Lexer<'s, 'e> {
    source: &'s str,
    at: usize,
    options: Options<'s>,
    strings: &'s Strings,
    icu_parts: Vec<IcuPart>,
    tokens: Vec<Token<'s>>,
    errors: &'e mut Vec<ParseError>,
}

pub fn tokenize<'s>(
    source: &'s str,
    options: &Options<'s>,
    strings: &'s Strings,
    errors: &mut Vec<ParseError>,
) -> Vec<Token<'s>> {
    let tokens = Vec::with_capacity(source.len() / 24);
    let mut lexer = Lexer { source, at: 0, options: *options, strings, icu_parts: Vec::new(), tokens, errors };
    while lexer.at < source.len() {
        match lexer.token() {
            Ok(()) => {}
            Err(Failure::Unexpected(error)) => lexer.errors.push(error),
            Err(Failure::EndOfText) => {
                lexer.at = source.len();
                let message = if lexer.icu_parts.is_empty() {
                    "The template ends too early: a quote, a comment or a tag is still open."
                } else {
                    "The template ends inside an ICU message. To show a brace, write `{{ '{' }}`."
                };
                lexer.errors.push(ParseError::new(Span::at(source.len() as u32), message));
            }
        }
    }
    lexer.tokens
}

impl<'s> Lexer<'s, '_> {
    fn token(&mut self) -> Lexed {
        let icu_part = self.icu_parts.last().copied();
        match self.rest() {
            [b'<', ..] if self.is_at_tag() => self.markup(),
            [b'<', ..] => self.text(),
            [b'@', ..] if self.is_at_let() => self.let_declaration(),
            [b'@', ..] if self.is_at_block() => self.block_start(),
            [b'}', ..] if icu_part.is_some() => {
                self.icu_part_end();
                Ok(())
            }
            [b'}', ..] if self.options.block_syntax => {
                self.at += 1;
                self.push(self.at - 1, TokenKind::BlockEnd);
                Ok(())
            }
            [b'{', ..] if self.is_at_icu() => self.icu_start(),
            _ if icu_part == Some(IcuPart::BetweenCases) => self.case_start(),
            _ => self.text(),
        }
    }

    fn has(&self, feature: Feature) -> bool {
        self.options.version.has(feature)
    }

    fn push(&mut self, start: usize, kind: TokenKind<'s>) {
        self.tokens.push(Token { kind, span: self.span_from(start) });
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(start as u32, self.at as u32)
    }

    fn text_from(&self, start: usize) -> &'s str {
        &self.source[start..self.at]
    }

    fn rest(&self) -> &'s [u8] {
        &self.source.as_bytes()[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected.as_bytes());
        self.at += if found { expected.len() } else { 0 };
        found
    }

    fn expect(&mut self, expected: &str) -> Lexed {
        if self.eat(expected) { Ok(()) } else { Err(self.unexpected(self.at, format!("Expected `{expected}` here."))) }
    }

    fn unexpected(&self, start: usize, message: impl Into<String>) -> Failure {
        Failure::Unexpected(ParseError::new(self.span_from(start), message))
    }

    /// Moves past one character.
    fn advance(&mut self) -> Lexed {
        self.peek().ok_or(Failure::EndOfText)?;
        self.at = self.source.ceil_char_boundary(self.at + 1);
        Ok(())
    }

    fn skip_while(&mut self, belongs: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| belongs(byte)).count();
    }

    /// Moves to the start of the next `end`, and returns what it passed.
    fn skip_to(&mut self, end: &str) -> Lexed<Span> {
        let start = self.at;
        self.at += self.source[start..].find(end).ok_or(Failure::EndOfText)?;
        Ok(self.span_from(start))
    }

    /// Moves to the first byte outside quotes that is an end, or to the end of the text.
    fn skip_to_unquoted(&mut self, mut is_end: impl FnMut(u8) -> bool) -> Lexed {
        let mut quote = None;
        while let Some(byte) = self.peek() {
            match quote {
                None if is_end(byte) => break,
                None if is_quote(byte) => quote = Some(byte),
                Some(open) if open == byte => quote = None,
                _ if byte == b'\\' => self.advance()?,
                _ => {}
            }
            self.advance()?;
        }
        quote.map_or(Ok(()), |_| Err(Failure::EndOfText))
    }

    fn is_at_space(&self) -> bool {
        // The last is U+00A0.
        matches!(self.rest(), [b'\t'..=b' ', ..] | [0xC2, 0xA0, ..])
    }

    fn skip_space(&mut self) {
        self.skip_while(|byte| matches!(byte, b'\t'..=b' '));
        while self.eat("\u{a0}") {
            self.skip_while(|byte| matches!(byte, b'\t'..=b' '));
        }
    }
}

fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}
