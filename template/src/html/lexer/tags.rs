use ngc_diagnostics::Span;
use ngc_runtime_shims::Feature;

use super::text::Ending;
use super::{Failure, Lexed, Lexer, Name, TagEnd, TokenKind};
use crate::html::tags::{self, Content};
use crate::html::{Attribute, Text};
use crate::{ParseError, join_namespace};

impl<'s> Lexer<'s, '_> {
    pub(super) fn is_at_tag(&self) -> bool {
        match self.rest() {
            [b'<', b'?', ..] => self.has(Feature::ProcessingInstructions),
            rest => matches!(rest, [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!', ..]),
        }
    }

    pub(super) fn markup(&mut self) -> Lexed {
        let start = self.at;
        self.at += 1;
        if self.eat("/") {
            self.skip_space();
            let name = self.name()?;
            self.skip_space();
            self.expect(">")?;
            self.push(start, TokenKind::EndTag(name));
        } else if self.eat("!-") {
            self.expect("-")?;
            self.skip_to("-->")?;
            self.eat("-->");
            self.push(start, TokenKind::Comment);
        } else if self.eat("![") {
            self.expect("CDATA[")?;
            let span = self.skip_to("]]>")?;
            self.push(span.start as usize, TokenKind::Text(Text { span, marks: Vec::new() }));
            self.eat("]]>");
        } else if self.eat("!") {
            self.skip_to(">")?;
            self.eat(">");
        } else if self.eat("?") {
            self.skip_to_unquoted(|byte| matches!(byte, b'?' | b'>'))?;
            self.eat("?");
            self.expect(">")?;
        } else {
            self.start_tag(start)?;
        }
        Ok(())
    }

    fn start_tag(&mut self, start: usize) -> Lexed {
        let Ok(name) = self.name() else {
            self.push(start, TokenKind::Text(Text { span: Span::new(start as u32, start as u32 + 1), marks: vec![] }));
            return Ok(());
        };
        let mut attributes = Vec::new();
        let result = self.attributes(&mut attributes);
        let end = match result {
            Ok(end) => end,
            Err(Failure::EndOfText) => TagEnd::Open,
            Err(Failure::Unexpected(cause)) => {
                let message = format!("The start tag of `<{}>` is malformed. {}", name.local, cause.message);
                self.errors.push(ParseError::new(self.span_from(start), message));
                self.push(start, TokenKind::StartTag { name, attributes, end: TagEnd::Missing });
                return Ok(());
            }
        };
        self.push(start, TokenKind::StartTag { name, attributes, end });
        result?;
        match tags::content(name.prefix, name.local) {
            Content::Markup => Ok(()),
            content => self.raw_text(name, content),
        }
    }

    fn attributes(&mut self, attributes: &mut Vec<Attribute<'s>>) -> Lexed<TagEnd> {
        loop {
            self.skip_space();
            match self.rest() {
                [b'/', b'/' | b'*', ..] if !self.has(Feature::StartTagComments) => break,
                [b'/', b'/', ..] => self.skip_while(|byte| !matches!(byte, b'\n' | b'\r')),
                [b'/', b'*', ..] => {
                    self.at += 2;
                    self.at = self.source[self.at..].find("*/").map_or(self.source.len(), |end| self.at + end + 2);
                }
                [] | [b'/' | b'>' | b'<', ..] => break,
                [b'"' | b'\'', ..] => return Err(self.unexpected(self.at, "A quote stands where a name should.")),
                _ => attributes.push(self.attribute()?),
            }
        }
        let end = if self.eat("/") { TagEnd::SelfClosing } else { TagEnd::Open };
        if self.eat(">") { Ok(end) } else { Err(self.unexpected(self.at, "It has no `>`.")) }
    }

    fn attribute(&mut self) -> Lexed<Attribute<'s>> {
        let start = self.at;
        let name = if self.peek() == Some(b'[') { self.bracketed_name()? } else { self.name()? };
        let name_span = self.span_from(start);
        if name.prefix.is_empty() && name.local.starts_with(':') && self.has(Feature::LeadingColonErrors) {
            self.errors.push(ParseError::new(name_span, "The name of an attribute cannot start with a colon."));
        }
        let name = join_namespace(name.prefix, name.local, self.strings);
        self.skip_space();
        if !self.eat("=") {
            return Ok(Attribute { name, value: None, span: name_span, name_span });
        }
        self.skip_space();
        let value = if let Some(quote @ (b'"' | b'\'')) = self.peek() {
            self.at += 1;
            let value = self.marked_text(Ending::Quote(quote))?;
            self.at += 1;
            value
        } else {
            self.marked_text(Ending::EndOfName)?
        };
        Ok(Attribute { name, value: Some(value), span: self.span_from(start), name_span })
    }

    fn name(&mut self) -> Lexed<Name<'s>> {
        let mut start = self.at;
        self.skip_while(|byte| byte.is_ascii_alphanumeric());
        let mut prefix = "";
        if (self.at > start || !self.has(Feature::LeadingColonErrors)) && self.peek() == Some(b':') {
            prefix = self.text_from(start);
            self.at += 1;
            start = self.at;
        }
        while !self.is_at_end_of_name() {
            self.at += 1;
        }
        if !prefix.is_empty() && self.at == start {
            return Err(self.unexpected(start, format!("A name must follow `{prefix}:`.")));
        }
        Ok(Name { prefix, local: self.text_from(start) })
    }

    /// Inside brackets anything but a new line is part of the name, as in `[class.w-1/2]`.
    fn bracketed_name(&mut self) -> Lexed<Name<'s>> {
        let start = self.at;
        let mut depth = 0;
        loop {
            match self.peek() {
                Some(b'[') => depth += 1,
                Some(b']') => depth -= 1,
                None if depth > 0 => return Err(Failure::EndOfText),
                Some(b'\n' | b'\r') => break,
                _ if depth <= 0 && self.is_at_end_of_name() => break,
                _ => {}
            }
            self.at += 1;
        }
        Ok(Name { prefix: "", local: self.text_from(start) })
    }

    pub(super) fn is_at_end_of_name(&self) -> bool {
        matches!(self.peek(), None | Some(b'>' | b'<' | b'/' | b'\'' | b'"' | b'=')) || self.is_at_space()
    }

    /// The content and the end tag of an element that holds no markup.
    fn raw_text(&mut self, name: Name<'s>, content: Content) -> Lexed {
        let mut start = self.at;
        loop {
            self.skip_while(|byte| byte != b'<' && (byte != b'&' || content == Content::RawText));
            let end = self.at;
            if self.peek() == Some(b'&') {
                // Angular starts a new text node after each reference, and makes one of a lone `&`.
                let marks = Vec::from_iter(self.entity()?);
                if marks.is_empty() {
                    self.push_text(Span::new(start as u32, end as u32), Vec::new());
                    start = end;
                }
                self.push_text(self.span_from(start), marks);
                start = self.at;
            } else if self.eat_end_tag(name.local) {
                self.push_text(Span::new(start as u32, end as u32), Vec::new());
                self.push(end, TokenKind::EndTag(name));
                return Ok(());
            } else {
                self.at = end;
                self.advance()?;
            }
        }
    }

    fn eat_end_tag(&mut self, name: &str) -> bool {
        if !self.eat("</") {
            return false;
        }
        self.skip_space();
        if !self.rest().get(..name.len()).is_some_and(|found| found.eq_ignore_ascii_case(name.as_bytes())) {
            return false;
        }
        self.at += name.len();
        self.skip_space();
        self.eat(">")
    }
}
