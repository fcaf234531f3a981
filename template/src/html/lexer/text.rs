use ngc_diagnostics::Span;
use ngc_runtime_shims::Feature;

use super::{Failure, IcuPart, Lexed, Lexer, Token, TokenKind, is_quote};
use crate::html::entities::Entity;
use crate::html::{Mark, MarkKind, Text};

/// What ends a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Markup,
    Quote(u8),
    EndOfName,
}

impl Lexer<'_, '_> {
    pub(super) fn text(&mut self) -> Lexed {
        let Text { span, marks } = self.marked_text(Ending::Markup)?;
        self.push_text(span, marks);
        Ok(())
    }

    pub(super) fn push_text(&mut self, span: Span, marks: Vec<Mark>) {
        self.tokens.push(Token { kind: TokenKind::Text(Text { span, marks }), span });
    }

    pub(super) fn marked_text(&mut self, ending: Ending) -> Lexed<Text> {
        let start = self.at;
        let mut marks = Vec::new();
        let delimiter = self.options.delimiters.start.as_bytes()[0];
        loop {
            match ending {
                Ending::Markup => {
                    self.skip_while(|byte| !matches!(byte, b'<' | b'{' | b'}' | b'&' | b'@') && byte != delimiter)
                }
                Ending::Quote(quote) => {
                    self.at += memchr::memchr3(quote, delimiter, b'&', self.rest()).ok_or(Failure::EndOfText)?;
                }
                Ending::EndOfName => {}
            }
            if self.is_at_ending(ending) {
                return Ok(Text { span: self.span_from(start), marks });
            }
            match self.rest() {
                _ if self.is_at_interpolation() => marks.push(self.interpolation(ending)?),
                [b'&', ..] => marks.extend(self.entity()?),
                _ => self.at += 1,
            }
        }
    }

    pub(super) fn is_at_interpolation(&self) -> bool {
        self.rest().starts_with(self.options.delimiters.start.as_bytes())
    }

    fn is_at_ending(&self, ending: Ending) -> bool {
        let blocks_count = self.options.block_syntax && self.icu_parts.is_empty();
        match (ending, self.peek()) {
            (Ending::Quote(quote), byte) => byte == Some(quote),
            (Ending::EndOfName, _) => self.is_at_end_of_name(),
            (Ending::Markup, None) => true,
            (Ending::Markup, Some(b'{')) => self.is_at_icu(),
            (Ending::Markup, Some(b'}')) => blocks_count || self.icu_parts.last() == Some(&IcuPart::InCase),
            (Ending::Markup, Some(b'@')) => blocks_count && (self.is_at_block() || self.is_at_let()),
            (Ending::Markup, _) => self.is_at_tag(),
        }
    }

    fn interpolation(&mut self, ending: Ending) -> Lexed<Mark> {
        let start = self.at;
        let delimiters = self.options.delimiters;
        self.at += delimiters.start.len();
        let mut quote = None;
        let mut in_comment = false;
        let expression = loop {
            let expression = self.span_from(start + delimiters.start.len());
            let Some(byte) = self.peek() else { break expression };
            if self.is_at_tag() || (ending != Ending::Markup && self.is_at_ending(ending)) {
                break expression;
            }
            if quote.is_none() && self.eat(delimiters.end) {
                break expression;
            }
            in_comment |= quote.is_none() && self.rest().starts_with(b"//");
            self.at += 1;
            match quote {
                _ if byte == b'\\' => self.advance()?,
                Some(open) if open == byte => quote = None,
                None if is_quote(byte) && !in_comment => quote = Some(byte),
                _ => {}
            }
        };
        Ok(Mark { kind: MarkKind::Interpolation { expression }, span: self.span_from(start) })
    }

    /// Moves past a character reference, or past an `&` that starts none.
    pub(super) fn entity(&mut self) -> Lexed<Option<Mark>> {
        let start = self.at;
        self.at += 1;
        let is_numeric = self.eat("#");
        if is_numeric {
            let _ = self.eat("x") || self.eat("X");
            self.skip_while(|byte| byte.is_ascii_hexdigit());
        } else if self.has(Feature::DigitsInEntityNames) {
            self.skip_while(|byte| byte.is_ascii_alphanumeric());
        } else {
            self.skip_while(|byte| byte.is_ascii_alphabetic());
        }
        let name = self.text_from(start + 1);
        if !self.eat(";") {
            if is_numeric {
                self.advance()?;
                return Err(self.unexpected(self.at, format!("The character reference `&{name}` needs a `;`.")));
            }
            self.at = start + 1;
            return Ok(None);
        }
        // A decimal reference ends at its first letter, as in `&#25BE;`.
        let is_decimal = is_numeric && !name[1..].starts_with(['x', 'X']);
        let significant = if is_decimal { name.split(char::is_alphabetic).next().unwrap_or(name) } else { name };
        let Some(mut entity) = Entity::parse(significant) else {
            let message = format!("`&{name};` is not a character reference. To show an ampersand, write `&amp;`.");
            return Err(self.unexpected(if is_numeric { self.at } else { start }, message));
        };
        if is_numeric && !self.has(Feature::AstralCharacterReferences) {
            entity = entity.truncate_to_code_unit();
        }
        if let Some((pair, length)) = entity.join_surrogate_pair(&self.source[self.at..]) {
            entity = pair;
            self.at += length;
        }
        Ok(Some(Mark { kind: MarkKind::Entity(entity), span: self.span_from(start) }))
    }
}
