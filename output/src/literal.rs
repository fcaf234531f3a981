//! Users' text as JavaScript literals.

use std::fmt::{self, Display, Write};

/// By a character's first byte. U+2028 and U+2029 start with 0xE2.
static MAY_NEED_ESCAPE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, ..b' ' | b'"' | b'\\' | 0xE2);
        byte += 1;
    }
    table
};

/// Displays as a double-quoted string literal.
#[derive(Clone, Copy)]
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char('"')?;
        write_escaped(f, self.0)?;
        f.write_char('"')
    }
}

/// As [`Quoted`], for UTF-16 code units. A lone surrogate is written as an escape.
#[derive(Clone, Copy)]
pub struct QuotedUtf16<'a>(pub &'a [u16]);

impl Display for QuotedUtf16<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char('"')?;
        for decoded in char::decode_utf16(self.0.iter().copied()) {
            match decoded {
                Ok(character) => write_escaped(f, character.encode_utf8(&mut [0; 4]))?,
                Err(error) => write!(f, "\\u{:04X}", error.unpaired_surrogate())?,
            }
        }
        f.write_char('"')
    }
}

fn write_escaped(f: &mut fmt::Formatter, mut rest: &str) -> fmt::Result {
    while let Some(at) = rest.bytes().position(|byte| MAY_NEED_ESCAPE[byte as usize]) {
        f.write_str(&rest[..at])?;
        let mut characters = rest[at..].chars();
        match characters.next().expect("a character starts with that byte") {
            '\n' => f.write_str("\\n")?,
            '"' => f.write_str("\\\"")?,
            '\\' => f.write_str("\\\\")?,
            special @ ('\0'..='\x1f' | '\u{2028}' | '\u{2029}') => write!(f, "\\u{:04x}", special as u32)?,
            plain => f.write_char(plain)?,
        }
        rest = characters.as_str();
    }
    f.write_str(rest)
}

/// Displays as the key of an object literal, in quotes only where it needs them.
#[derive(Clone, Copy)]
pub struct Key<'a>(pub &'a str);

impl Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if is_identifier(self.0) { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}

/// Whether the text can follow a `.`. Only ASCII counts, since quotes are always a safe alternative.
pub fn is_identifier(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'))
        && text.starts_with(|first: char| !first.is_ascii_digit())
}
