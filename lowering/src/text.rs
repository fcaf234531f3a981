//! Finding the keywords and punctuation for which the tree has no position.

use std::cell::OnceCell;

use ngc_diagnostics::{FileId, Location, Span};
use ngc_output::Code;
use oxc_span::GetSpan;
use oxc_syntax::identifier::is_identifier_part;
use rustc_hash::FxHashSet;

pub fn span(node: &impl GetSpan) -> Span {
    let span = node.span();
    Span::new(span.start, span.end)
}

#[derive(Clone, Copy)]
pub struct Text<'s> {
    pub file: FileId,
    pub source: &'s str,
}

impl<'s> Text<'s> {
    pub fn of(self, node: &impl GetSpan) -> &'s str {
        span(node).text(self.source)
    }

    pub fn from(self, offset: u32) -> &'s str {
        &self.source[offset as usize..]
    }

    pub fn byte(self, offset: u32) -> u8 {
        self.source.as_bytes().get(offset as usize).copied().unwrap_or_default()
    }

    pub fn skip_space(self, offset: u32) -> u32 {
        (self.source.len() - self.from(offset).trim_start_matches(is_space).len()) as u32
    }

    /// Where the first token from the offset on starts.
    pub fn next_token(self, offset: u32) -> u32 {
        let mut offset = self.skip_space(offset);
        loop {
            let rest = self.from(offset);
            let length = match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find(oxc_syntax::line_terminator::is_line_terminator),
                [b'/', b'*', ..] => rest[2..].find("*/").map(|end| end + 4),
                _ => return offset,
            };
            offset = self.skip_space(offset + length.unwrap_or(rest.len()) as u32);
        }
    }

    /// The keywords from the offset on, up to the first token that is none.
    pub fn words(self, mut offset: u32) -> impl Iterator<Item = (&'s str, Span)> {
        std::iter::from_fn(move || {
            let start = self.next_token(offset);
            offset = start + self.from(start).bytes().take_while(u8::is_ascii_lowercase).count() as u32;
            let word = Span::new(start, offset);
            (!word.is_empty()).then(|| (word.text(self.source), word))
        })
    }

    pub fn copy_to(self, code: &mut Code, span: Span) {
        code.copy(self.source, Location::new(self.file, span));
    }

    pub fn copy(self, node: &impl GetSpan) -> Code {
        let mut code = Code::new();
        self.copy_to(&mut code, span(node));
        code
    }

    /// Generated text that stands for a position.
    pub fn marked(self, offset: u32, text: &str) -> Code {
        let mut code = Code::new();
        code.mark(self.file, offset);
        code.push(text);
        code
    }
}

/// Hands out names for variables that lowering adds.
pub struct FreshNames<'s> {
    source: &'s str,
    /// The file's words that have a `_`, as every new name does.
    taken: OnceCell<FxHashSet<&'s str>>,
}

impl<'s> FreshNames<'s> {
    pub fn new(source: &'s str) -> Self {
        Self { source, taken: OnceCell::new() }
    }

    /// The first of `name_1`, `name_2`… that is nowhere in the file.
    pub fn numbered(&self, name: &str) -> String {
        let mut candidates = (1..).map(|number| format!("{name}_{number}"));
        candidates.find(|name| !self.is_taken(name)).expect("there is no end to the candidates")
    }

    /// A name with a `_` itself if it is free, and else with a number.
    pub fn like(&self, name: &str) -> String {
        if self.is_taken(name) { self.numbered(name) } else { name.into() }
    }

    pub fn is_taken(&self, name: &str) -> bool {
        let words = || self.source.split(|it| !is_identifier_part(it)).filter(|word| word.contains('_')).collect();
        self.taken.get_or_init(words).contains(name)
    }
}

pub fn surround(before: &str, inner: &Code, after: &str) -> Code {
    let mut code = Code::from(before);
    code.append(inner);
    code.push(after);
    code
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}
