//! The text that is parsed, and the way back from it to the file that holds it.

use std::borrow::Cow;

use ngc_diagnostics::{FileId, Location, Span};

/// Keeps the strings that parsing makes (decoded, joined, collapsed), so that trees hold only `&str`.
/// One can serve a whole build, on any number of threads.
#[derive(Debug, Default)]
pub struct Strings(boxcar::Vec<String>);

impl Strings {
    pub fn keep(&self, text: String) -> &str {
        &self.0[self.0.push(text)]
    }
}

/// A string made from a part of the template, with the way back to that part.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt<'s> {
    pub text: &'s str,
    pub map: OffsetMap,
}

impl<'s> Excerpt<'s> {
    pub fn verbatim(text: &'s str, start: u32) -> Self {
        Self { text, map: OffsetMap::at(start) }
    }
}

/// JavaScript's idea of whitespace, which Angular's trimming follows.
pub(crate) fn is_space(character: char) -> bool {
    (character.is_whitespace() && character != '\u{85}') || character == '\u{feff}'
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub(crate) fn lowercase(text: &str) -> Cow<'_, str> {
    let may_change = text.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii());
    if may_change { text.to_lowercase().into() } else { text.into() }
}

/// Maps offsets in a rewritten text to offsets in its original.
#[derive(Clone, Debug, Default)]
pub(crate) struct OffsetMap {
    /// Where the text starts in the original.
    base: u32,
    /// Offsets `(rewritten, original)` from which the two texts run in step again.
    steps: Vec<(u32, u32)>,
}

impl OffsetMap {
    pub fn at(base: u32) -> Self {
        Self { base, steps: Vec::new() }
    }

    pub fn resume(&mut self, rewritten: usize, original: u32) {
        let (from, to) = self.steps.last().copied().unwrap_or((0, self.base));
        if to + rewritten as u32 != original + from {
            self.steps.push((rewritten as u32, original));
        }
    }

    pub fn original(&self, offset: u32) -> u32 {
        match self.steps[..self.steps.partition_point(|&(from, _)| from <= offset)].last() {
            Some(&(from, to)) => to + (offset - from),
            None => self.base + offset,
        }
    }

    pub fn span(&self, span: Span) -> Span {
        Span::new(self.original(span.start), self.original(span.end))
    }
}

/// A template or a host expression. Every [`Span`] of a parsed tree is a range of [`TemplateText::as_str`].
#[derive(Clone, Debug)]
pub struct TemplateText<'s> {
    text: &'s str,
    file: FileId,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    File,
    Literal(OffsetMap),
    Computed,
    Within(Span),
}

impl<'s> TemplateText<'s> {
    /// The whole of a file.
    pub fn external(file: FileId, text: &'s str) -> Self {
        Self { text, file, origin: Origin::File }
    }

    /// A string literal, or a template literal without substitutions. `literal` includes the quotes, and `source` is
    /// the text of its file.
    pub fn literal(literal: Location, source: &'s str, strings: &'s Strings) -> Self {
        let content = Span::new(literal.span.start + 1, literal.span.end - 1);
        let raw = content.text(source);
        let mut map = OffsetMap::at(content.start);
        let text = if raw.contains('\\') { strings.keep(unescape(raw, &mut map)) } else { raw };
        Self { text, file: literal.file, origin: Origin::Literal(map) }
    }

    /// The value of an expression. `file` is a source that holds just this text and exists on no disk, so it serves
    /// diagnostics but not source maps.
    pub fn computed(file: FileId, text: &'s str) -> Self {
        Self { text, file, origin: Origin::Computed }
    }

    /// A text all of which stands for one place, such as a host binding whose value is a constant's.
    pub fn standing_for(location: Location, text: &'s str) -> Self {
        Self { text, file: location.file, origin: Origin::Within(location.span) }
    }

    pub fn as_str(&self) -> &'s str {
        self.text
    }

    pub fn file(&self) -> FileId {
        self.file
    }

    /// Whether source maps can point at the text.
    pub fn is_in_file(&self) -> bool {
        !matches!(self.origin, Origin::Computed)
    }

    pub(crate) fn is_literal(&self) -> bool {
        matches!(self.origin, Origin::Literal(_))
    }

    pub fn location(&self, span: Span) -> Location {
        let boundary = |offset: u32| self.text.floor_char_boundary(offset as usize) as u32;
        let span = Span::new(boundary(span.start), boundary(span.end.max(span.start)));
        let span = match &self.origin {
            Origin::File | Origin::Computed => span,
            Origin::Literal(map) => map.span(span),
            Origin::Within(whole) => *whole,
        };
        Location::new(self.file, span)
    }

    pub fn file_offset(&self, offset: u32) -> u32 {
        self.location(Span::at(offset)).span.start
    }
}

/// The value of a JavaScript literal's content, except that line endings stay as they are.
fn unescape(raw: &str, map: &mut OffsetMap) -> String {
    let mut text = String::with_capacity(raw.len());
    let mut rest = raw;
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let (character, length) = read_escape(escape);
        text.extend(character);
        rest = &escape[length..];
        map.resume(text.len(), map.base + (raw.len() - rest.len()) as u32);
    }
    text + rest
}

/// What the text after a backslash stands for, and how many of its bytes say so.
fn read_escape(escape: &str) -> (Option<char>, usize) {
    let Some(first) = escape.chars().next() else { return (None, 0) };
    let coded = match first {
        'u' => read_unicode_escape(escape),
        'x' => hexadecimal(escape.get(1..3)).map(|code| (code, 3)),
        '0'..='7' => {
            let length = escape.bytes().take(3).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
            u32::from_str_radix(&escape[..length], 8).ok().map(|code| (code, length))
        }
        _ => None,
    };
    if let Some((code, length)) = coded {
        return (Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)), length);
    }
    let character = match first {
        '\r' if escape.starts_with("\r\n") => return (None, 2),
        '\n' | '\r' | '\u{2028}' | '\u{2029}' => None,
        'b' => Some('\u{8}'),
        other => Some(control_character(other)),
    };
    (character, first.len_utf8())
}

/// The character that a backslash and a letter stand for, in JavaScript and in template expressions.
pub(crate) fn control_character(letter: char) -> char {
    match letter {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\u{b}',
        'f' => '\u{c}',
        other => other,
    }
}

fn read_unicode_escape(escape: &str) -> Option<(u32, usize)> {
    match escape.strip_prefix("u{") {
        Some(braced) => {
            let (digits, _) = braced.split_once('}')?;
            Some((hexadecimal(Some(digits))?, digits.len() + 3))
        }
        None => read_code_units(escape),
    }
}

/// Reads `uXXXX`, together with a `\uXXXX` after it if the two are a surrogate pair.
pub(crate) fn read_code_units(escape: &str) -> Option<(u32, usize)> {
    let first = hexadecimal(escape.get(1..5))?;
    let second = escape[5..].strip_prefix("\\u").and_then(|digits| hexadecimal(digits.get(..4)));
    Some(match (first, second) {
        (0xD800..0xDC00, Some(low @ 0xDC00..0xE000)) => (0x10000 + ((first - 0xD800) << 10) + (low - 0xDC00), 11),
        _ => (first, 5),
    })
}

fn hexadecimal(digits: Option<&str>) -> Option<u32> {
    u32::from_str_radix(digits.filter(|digits| !digits.starts_with('+'))?, 16).ok()
}
