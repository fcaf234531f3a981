//! Finds the structure of CSS text, looking past strings and escapes.

use std::ops::Range;

use super::comments::COMMENT;

/// A rule that has a block.
pub struct Rule {
    /// From the first character that is not blank, up to the `{`.
    pub prelude: Range<usize>,
    /// Between the braces.
    pub block: Range<usize>,
}

/// The outermost rules. A block that is never closed runs to the end.
pub fn rules(css: &str) -> impl Iterator<Item = Rule> {
    let mut bytes = unquoted(css);
    let mut start = 0;
    std::iter::from_fn(move || {
        let open = loop {
            match bytes.next()? {
                (at, b'{') => break at,
                (at, b';' | b'}') => start = at + 1,
                _ => {}
            }
        };
        let mut depth = 1;
        let close = bytes.find(|&(_, byte)| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        let close = close.map_or(css.len(), |(at, _)| at);
        let prelude = css[start..open].trim_start_matches(|c: char| c.is_whitespace() || c == COMMENT);
        start = close + 1;
        Some(Rule { prelude: open - prelude.len()..open, block: open + 1..close })
    })
}

/// The most blocks, or else parentheses within one rule or declaration, that are open at once.
pub fn nesting(css: &str) -> usize {
    let (mut blocks, mut parentheses) = (0_usize, 0_usize);
    let depths = unquoted(css).map(|(_, byte)| {
        match byte {
            b'{' => (blocks, parentheses) = (blocks + 1, 0),
            b'}' => blocks = blocks.saturating_sub(1),
            b'(' => parentheses += 1,
            b')' => parentheses = parentheses.saturating_sub(1),
            _ => {}
        }
        blocks.max(parentheses)
    });
    depths.max().unwrap_or(0)
}

/// The bytes that are neither in a string nor escaped, with their offsets.
pub fn unquoted(css: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut bytes = css.bytes().enumerate();
    let mut quote = None;
    std::iter::from_fn(move || {
        loop {
            let (at, byte) = bytes.next()?;
            match (byte, quote) {
                (b'\\', _) => _ = bytes.next(),
                (_, Some(open)) => quote = (byte != open).then_some(open),
                (b'"' | b'\'', None) => quote = Some(byte),
                _ => return Some((at, byte)),
            }
        }
    })
}

/// The bytes of a selector that are not in a string, an escape or an attribute selector.
pub fn syntax(selector: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut in_attribute = false;
    unquoted(selector).filter(move |&(_, byte)| {
        let was_inside = in_attribute;
        in_attribute = if in_attribute { byte != b']' } else { byte == b'[' };
        !was_inside && !in_attribute
    })
}

/// The bytes of [`syntax`] that are also outside all parentheses. The outermost parentheses themselves count.
pub fn top_level(selector: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut depth = 0u32;
    syntax(selector).filter(move |&(_, byte)| {
        depth = depth.saturating_sub(u32::from(byte == b')'));
        let is_outside = depth == 0;
        depth += u32::from(byte == b'(');
        is_outside
    })
}

pub fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let commas = top_level(list).filter(|&(_, byte)| byte == b',').map(|(at, _)| at);
    let mut start = 0;
    commas.chain([list.len()]).map(move |end| &list[std::mem::replace(&mut start, end + 1)..end])
}

/// Splits `(inside)rest`.
pub fn parenthesized(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('(')?;
    let (close, _) = top_level(text).nth(1)?;
    Some((&text[1..close], &text[close + 1..]))
}

pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}
