use std::ops::Range;

/// The markers around an interpolation. Before Angular 21, `@Component.interpolation` can replace the braces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiters<'s> {
    pub start: &'s str,
    pub end: &'s str,
}

impl<'s> Delimiters<'s> {
    pub const BRACES: Self = Self { start: "{{", end: "}}" };

    /// Fails for a marker that is blank, or that would be read as markup, a character reference or a comment.
    pub fn new(start: &'s str, end: &'s str) -> Result<Self, String> {
        let continues_reference = |rest: &str| rest.starts_with(|c: char| c == '#' || c.is_ascii_alphabetic());
        let is_unusable = |marker: &&str| {
            marker.trim().is_empty()
                || marker.contains(['<', '>', '@'])
                || matches!(*marker, "{" | "}")
                || marker.starts_with("//")
                || marker.split('&').skip(1).any(continues_reference)
        };
        match [start, end].into_iter().find(is_unusable) {
            Some(marker) => Err(format!("'{marker}' cannot be an interpolation delimiter.")),
            None => Ok(Self { start, end }),
        }
    }
}

/// The ranges between each start delimiter and its end delimiter. A start without an end is text.
pub fn split_interpolations(text: &str, delimiters: Delimiters) -> impl Iterator<Item = Range<usize>> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let candidates = memchr::memchr_iter(delimiters.start.as_bytes()[0], &text.as_bytes()[offset..]);
        let mut candidates = candidates.map(|index| offset + index);
        let start = candidates.find(|&index| text[index..].starts_with(delimiters.start))? + delimiters.start.len();
        let end = start + find_end(&text[start..], delimiters.end)?;
        offset = end + delimiters.end.len();
        Some(start..end)
    })
}

fn find_end(text: &str, delimiter: &str) -> Option<usize> {
    let is_boundary = |rest: &[u8]| rest.starts_with(delimiter.as_bytes()) || rest.starts_with(b"//");
    let index = unquoted(text).find(|&index| is_boundary(&text.as_bytes()[index..]))?;
    // Quotes mean nothing in a comment.
    Some(index + text[index..].find(delimiter)?)
}

/// The offsets of the bytes that are neither in quotes nor escaped.
pub fn unquoted(text: &str) -> impl Iterator<Item = usize> {
    let mut quote = None;
    let mut is_escaped = false;
    text.bytes().enumerate().filter_map(move |(at, byte)| {
        if std::mem::take(&mut is_escaped) {
            return None;
        }
        match quote {
            _ if byte == b'\\' => is_escaped = true,
            Some(open) if open == byte => quote = None,
            Some(_) => {}
            None if matches!(byte, b'"' | b'\'' | b'`') => quote = Some(byte),
            None => return Some(at),
        }
        None
    })
}
