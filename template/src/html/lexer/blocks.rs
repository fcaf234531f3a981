use ngc_diagnostics::Span;
use ngc_runtime_shims::Feature;

use super::{Lexed, Lexer, TokenKind};
use crate::html::{Block, Let};
use crate::text::trim;
use crate::{Identifier, ParseError};

#[rustfmt::skip]
const BLOCKS: [&str; 11] = [
    "@if", "@else", "@for", "@empty", "@switch", "@case", "@default", "@defer", "@placeholder", "@loading", "@error",
];

/// The blocks that are plain text in earlier releases.
const LATER_BLOCKS: [(&str, Feature); 2] =
    [("@boundary", Feature::BoundaryBlocks), ("@content", Feature::ContentBlocks)];

impl<'s> Lexer<'s, '_> {
    pub(super) fn is_at_block(&self) -> bool {
        let is_at = |name: &str| self.rest().starts_with(name.as_bytes());
        self.options.block_syntax
            && (BLOCKS.into_iter().any(is_at)
                || (is_at("@") && !self.has(Feature::LiteralAtSigns))
                || LATER_BLOCKS.into_iter().any(|(name, feature)| is_at(name) && self.has(feature)))
    }

    pub(super) fn is_at_let(&self) -> bool {
        self.options.let_syntax && self.rest().starts_with(b"@let")
    }

    pub(super) fn block_start(&mut self) -> Lexed {
        let start = self.at;
        let name = self.block_name();
        let name_span = self.span_from(start);
        let mut parameters = Vec::new();
        let header = self.block_parameters(&mut parameters);
        let has_braces = header.is_err() || self.eat("{");
        let is_complete = has_braces
            || (name == "default never" && self.eat(";"))
            || (matches!(name, "case" | "default") && self.is_at_block());
        if !is_complete {
            let message = format!("The `@{name}` block has no body. To show an at sign, write `&#64;`.");
            self.invalid(start, message);
            return Ok(());
        }
        let start_span = self.span_from(start);
        let block = Block { name, parameters, children: Vec::new(), name_span, start_span, end_span: start_span };
        self.push(start, TokenKind::BlockStart(Box::new(block)));
        if !has_braces {
            self.push(self.at, TokenKind::BlockEnd);
        }
        header
    }

    fn block_name(&mut self) -> &'s str {
        self.at += 1;
        let start = self.at;
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        while self.peek().is_some_and(is_word) {
            self.skip_while(is_word);
            self.skip_space();
        }
        let name = trim(self.text_from(start));
        let is_pair = |first, second| {
            let after = name.strip_prefix(first).filter(|after| after.starts_with([' ', '\t', '\u{a0}']));
            after.is_some_and(|after| after.trim_start_matches([' ', '\t', '\u{a0}']).starts_with(second))
        };
        if is_pair("else", "if") {
            "else if"
        } else if is_pair("default", "never") {
            "default never"
        } else {
            name
        }
    }

    fn block_parameters(&mut self, parameters: &mut Vec<Span>) -> Lexed {
        if !self.eat("(") {
            return Ok(());
        }
        loop {
            self.skip_space();
            if self.eat(";") {
                continue;
            }
            if self.eat(")") || self.peek().is_none() {
                self.skip_space();
                return Ok(());
            }
            let start = self.at;
            let mut depth = 0;
            self.skip_to_unquoted(|byte| {
                depth += i32::from(byte == b'(') - i32::from(byte == b')');
                byte == b';' || depth < 0
            })?;
            parameters.push(self.span_from(start));
        }
    }

    pub(super) fn let_declaration(&mut self) -> Lexed {
        let start = self.at;
        let declaration = self.let_parts(start);
        match declaration {
            Ok(Some(declaration)) => self.push(start, TokenKind::Let(declaration)),
            _ => {
                self.invalid(start, "A `@let` must have the form `@let name = value;`.".into());
                declaration?;
            }
        }
        Ok(())
    }

    fn let_parts(&mut self, start: usize) -> Lexed<Option<Let<'s>>> {
        self.eat("@let");
        if !self.is_at_space() {
            return Ok(None);
        }
        self.skip_space();
        let name_start = self.at;
        if !self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
            self.skip_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'_'));
        }
        let name = Identifier { name: self.text_from(name_start), span: self.span_from(name_start) };
        self.skip_space();
        if !self.eat("=") {
            return Ok(None);
        }
        self.skip_space();
        let value_start = self.at;
        self.skip_to_unquoted(|byte| byte == b';')?;
        let value = self.span_from(value_start);
        Ok(self.eat(";").then(|| Let { name, value, span: self.span_from(start) }))
    }

    fn invalid(&mut self, start: usize, message: String) {
        self.errors.push(ParseError::new(self.span_from(start), message));
        self.push(start, TokenKind::Invalid);
    }
}
