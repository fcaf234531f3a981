use std::ops::Range;

use ngc_diagnostics::Span;
use ngc_runtime_shims::{Feature, Version};

use super::{BinaryOperator, Parsed, UpdateOperator};
use crate::Strings;
use crate::text::{control_character, read_code_units};

#[derive(Clone, Copy, Debug)]
pub struct Token<'s> {
    pub kind: TokenKind<'s>,
    /// A range of the text that was given to the lexer.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind<'s> {
    Identifier(&'s str),
    Keyword(&'s str),
    Number(f64),
    String(&'s str),
    /// The text of a template literal up to a `${`, from its start or from a `}`.
    TemplatePart(&'s str),
    /// The same, up to the literal's end.
    TemplateEnd(&'s str),
    /// With its slashes and flags.
    Regex(&'s str),
    /// One of `( ) [ ] { } , : ; . ? ! |`
    Punctuation(u8),
    Binary(BinaryOperator),
    Assignment(Option<BinaryOperator>),
    Update(UpdateOperator),
    SafeDot,
    Spread,
    Arrow,
    End,
}

/// Replaces `tokens` with those of a part of the text.
pub fn tokenize<'s>(
    text: &'s str,
    part: Range<usize>,
    strings: &'s Strings,
    version: Version,
    tokens: &mut Vec<Token<'s>>,
) -> Parsed<()> {
    tokens.clear();
    let mut lexer = Lexer { text: &text[..part.end], at: part.start, strings, version, tokens, braces: Vec::new() };
    loop {
        lexer.skip_while(|byte| byte <= b' ');
        let start = lexer.at;
        let kind = match lexer.rest() {
            [] => return Ok(()),
            // U+00A0
            [0xC2, 0xA0, ..] => {
                lexer.at += 2;
                continue;
            }
            _ => lexer.token()?,
        };
        lexer.tokens.push(Token { kind, span: Span::new(start as u32, lexer.at as u32) });
    }
}

enum Brace {
    Object,
    Substitution,
}

struct Lexer<'s, 't> {
    text: &'s str,
    at: usize,
    strings: &'s Strings,
    version: Version,
    tokens: &'t mut Vec<Token<'s>>,
    /// The open ones, from the outermost substitution on.
    braces: Vec<Brace>,
}

impl<'s> Lexer<'s, '_> {
    fn rest(&self) -> &'s [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn skip_while(&mut self, belongs: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| belongs(byte)).count();
    }

    fn token(&mut self) -> Parsed<TokenKind<'s>> {
        match self.rest() {
            [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', ..] => Ok(self.word()),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(),
            &[quote @ (b'"' | b'\'' | b'`'), ..] => self.string(quote),
            [b'/', ..] if self.can_start_regex() => self.regex(),
            [b'{', ..] if !self.braces.is_empty() => {
                self.braces.push(Brace::Object);
                self.operator()
            }
            [b'}', ..] if matches!(self.braces.pop(), Some(Brace::Substitution)) => {
                let span = Span::new(self.at as u32, self.at as u32 + 1);
                self.tokens.push(Token { kind: TokenKind::Punctuation(b'}'), span });
                self.string(b'`')
            }
            [b'#', ..] => Err("A template cannot use private names.".into()),
            _ => self.operator(),
        }
    }

    fn word(&mut self) -> TokenKind<'s> {
        let start = self.at;
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'));
        match &self.text[start..self.at] {
            word @ ("as" | "else" | "false" | "if" | "in" | "instanceof" | "let" | "null" | "this" | "true"
            | "typeof" | "undefined" | "var" | "void") => TokenKind::Keyword(word),
            word => TokenKind::Identifier(word),
        }
    }

    fn operator(&mut self) -> Parsed<TokenKind<'s>> {
        use BinaryOperator::*;
        use TokenKind::{Assignment, Binary};
        let has_updates = self.version.has(Feature::UpdateOperators);
        let (kind, length) = match *self.rest() {
            [b'.', b'.', b'.', ..] => (TokenKind::Spread, 3),
            [b'=', b'=', b'=', ..] => (Binary(Identical), 3),
            [b'!', b'=', b'=', ..] => (Binary(NotIdentical), 3),
            [b'=', b'=', ..] => (Binary(Equal), 2),
            [b'!', b'=', ..] => (Binary(NotEqual), 2),
            [b'<', b'=', ..] => (Binary(LessOrEqual), 2),
            [b'>', b'=', ..] => (Binary(GreaterOrEqual), 2),
            [b'=', b'>', ..] => (TokenKind::Arrow, 2),
            [b'?', b'.', ..] => (TokenKind::SafeDot, 2),
            [b'+', b'+', ..] if has_updates => (TokenKind::Update(UpdateOperator::Increment), 2),
            [b'-', b'-', ..] if has_updates => (TokenKind::Update(UpdateOperator::Decrement), 2),
            [b'&', b'&', ..] => self.perhaps_assigning(And),
            [b'|', b'|', ..] => self.perhaps_assigning(Or),
            [b'?', b'?', ..] => self.perhaps_assigning(Coalesce),
            [b'*', b'*', ..] => self.perhaps_assigning(Power),
            [b'+', ..] => self.perhaps_assigning(Add),
            [b'-', ..] => self.perhaps_assigning(Subtract),
            [b'*', ..] => self.perhaps_assigning(Multiply),
            [b'/', ..] => self.perhaps_assigning(Divide),
            [b'%', ..] => self.perhaps_assigning(Remainder),
            [b'<', ..] => (Binary(Less), 1),
            [b'>', ..] => (Binary(Greater), 1),
            [b'=', ..] => (Assignment(None), 1),
            [byte, ..] if b"()[]{},:;.?!|".contains(&byte) => (TokenKind::Punctuation(byte), 1),
            _ => {
                let character = &self.text[self.at..self.text.ceil_char_boundary(self.at + 1)];
                return Err(format!("`{character}` has no meaning in a template expression."));
            }
        };
        match kind {
            TokenKind::Spread => self.version.require(Feature::SpreadSyntax, "Spread syntax")?,
            TokenKind::Arrow => self.version.require(Feature::ArrowFunctions, "An arrow function")?,
            Assignment(Some(_)) => self.version.require(Feature::CompoundAssignment, "A compound assignment")?,
            _ => {}
        }
        self.at += length;
        Ok(kind)
    }

    fn perhaps_assigning(&self, operator: BinaryOperator) -> (TokenKind<'s>, usize) {
        let length = operator.as_str().len();
        match self.rest().get(length) {
            Some(b'=') => (TokenKind::Assignment(Some(operator)), length + 1),
            _ => (TokenKind::Binary(operator), length),
        }
    }

    fn number(&mut self) -> Parsed<TokenKind<'s>> {
        let start = self.at;
        loop {
            self.at += match self.rest() {
                [b'0'..=b'9', b'_', b'0'..=b'9', ..] => 2,
                [b'0'..=b'9' | b'.', ..] | [b'e' | b'E', b'0'..=b'9', ..] => 1,
                [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
                [b'e' | b'E', ..] => return Err("A number's exponent has no digits.".into()),
                [b'_', ..] => return Err("In a number, `_` can only stand between digits.".into()),
                _ => break,
            };
        }
        let written = &self.text[start..self.at];
        // Angular takes the longest start that is a number, so `1.2.3` is 1.2.
        let value = written.parse().ok().or_else(|| {
            let digits = written.replace('_', "");
            (1..=digits.len().min(400)).rev().find_map(|length| digits[..length].parse().ok())
        });
        value.map(TokenKind::Number).ok_or_else(|| format!("`{written}` is not a number."))
    }

    /// Reads from an opening quote, or from the `}` that goes back into a template literal.
    fn string(&mut self, quote: u8) -> Parsed<TokenKind<'s>> {
        self.at += 1;
        let mut start = self.at;
        let mut decoded = String::new();
        let (kind, length): (fn(&'s str) -> TokenKind<'s>, _) = loop {
            match *self.rest() {
                [] | [b'\\'] => return Err(format!("A string has no closing {}.", quote as char)),
                [b'\\', ..] => {
                    decoded.push_str(&self.text[start..self.at]);
                    decoded.push(self.escape()?);
                    start = self.at;
                }
                [b'$', b'{', ..] if quote == b'`' => {
                    self.braces.push(Brace::Substitution);
                    break (TokenKind::TemplatePart, 2);
                }
                [b'`', ..] if quote == b'`' => break (TokenKind::TemplateEnd, 1),
                [byte, ..] if byte == quote => break (TokenKind::String, 1),
                _ => self.at += 1,
            }
        };
        let last = &self.text[start..self.at];
        self.at += length;
        Ok(kind(if decoded.is_empty() { last } else { self.strings.keep(decoded + last) }))
    }

    fn escape(&mut self) -> Parsed<char> {
        let escape = &self.text[self.at + 1..];
        let (character, length) = match escape.chars().next().unwrap_or_default() {
            'u' => {
                let (code, length) = read_code_units(escape).ok_or("`\\u` takes four hexadecimal digits.")?;
                (char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), length)
            }
            other => (control_character(other), other.len_utf8()),
        };
        self.at += 1 + length;
        Ok(character)
    }

    /// Whether a `/` stands where an operand must start. `!`, `++` and `--` can be on either side of an operand, so
    /// the token before them decides.
    fn can_start_regex(&self) -> bool {
        use TokenKind::*;
        let previous = self.tokens.iter().rev().map(|token| token.kind);
        let mut previous = previous.skip_while(|kind| matches!(kind, Punctuation(b'!') | Update(_)));
        match previous.next() {
            Some(Punctuation(byte)) => b"([,:;?|".contains(&byte),
            Some(Keyword("this" | "null" | "undefined" | "true" | "false")) => false,
            Some(Keyword(_)) => !matches!(previous.next(), Some(Punctuation(b'.') | SafeDot)),
            None | Some(Binary(_) | Assignment(_) | Spread | Arrow | TemplatePart(_)) => true,
            Some(_) => false,
        }
    }

    fn regex(&mut self) -> Parsed<TokenKind<'s>> {
        self.version.require(Feature::RegularExpressions, "A regular expression")?;
        let start = self.at;
        let mut in_class = false;
        loop {
            self.at += 1;
            match self.rest() {
                [] | [b'\\'] => return Err("A regular expression has no closing `/`.".into()),
                [b'\\', ..] => self.at += 1,
                [b'[', ..] => in_class = true,
                [b']', ..] => in_class = false,
                [b'/', ..] if !in_class => break,
                _ => {}
            }
        }
        self.at += 1;
        let flags_start = self.at;
        self.skip_while(|byte| byte.is_ascii_alphabetic());
        let (body, flags) = (&self.text[start + 1..flags_start], &self.text[flags_start..self.at]);
        // In JavaScript, it would start a comment or end early.
        if body.starts_with(['*', '/']) || body.contains(['\n', '\r', '\u{2028}', '\u{2029}']) {
            return Err("A regular expression cannot be empty, start with `*` or hold a line break.".into());
        }
        match flags.char_indices().find(|&(at, flag)| !"dgimsuvy".contains(flag) || flags[..at].contains(flag)) {
            Some((_, flag)) => Err(format!("The flag `{flag}` of a regular expression is unknown or repeated.")),
            None => Ok(TokenKind::Regex(&self.text[start..self.at])),
        }
    }
}
