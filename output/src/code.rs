use std::fmt;
use std::ops::Range;

use ngc_diagnostics::{FileId, Location};

/// Generated text, with the origins of its fragments.
#[derive(Clone, Debug, Default)]
pub struct Code {
    text: String,
    origins: Vec<Origin>,
}

/// Where the text from `offset` up to the next origin comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub offset: u32,
    pub file: FileId,
    pub source_offset: u32,
    pub kind: OriginKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OriginKind {
    /// This many bytes equal the source's, so each maps to its own position.
    Copied(u32),
    /// All of the text stands for the one source position.
    Generated,
}

/// Appends formatted text to a [`Code`], which cannot fail.
#[macro_export]
macro_rules! put {
    ($code:expr, $($format:tt)*) => { $code.push_fmt(format_args!($($format)*)) };
}

impl Code {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn origins(&self) -> &[Origin] {
        &self.origins
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn push(&mut self, text: &str) {
        self.growing().push_str(text);
    }

    pub fn push_fmt(&mut self, text: fmt::Arguments) {
        fmt::Write::write_fmt(self.growing(), text).expect("writing to a string cannot fail");
    }

    /// Code that is written piece by piece would otherwise be moved several times within its first line.
    fn growing(&mut self) -> &mut String {
        if self.text.capacity() == 0 {
            self.text.reserve(120);
        }
        &mut self.text
    }

    pub fn append(&mut self, other: &Code) {
        let shift = self.text.len() as u32;
        self.origins.extend(other.origins.iter().map(|origin| Origin { offset: origin.offset + shift, ..*origin }));
        self.text.push_str(&other.text);
    }

    /// Appends `other`, and calls `fill` to add text at each of the offsets in it, which must ascend.
    pub fn append_filling<T>(
        &mut self,
        other: &Code,
        blanks: impl IntoIterator<Item = (u32, T)>,
        mut fill: impl FnMut(&mut Self, T),
    ) {
        let mut origins = other.origins.iter().peekable();
        let mut done = 0;
        let blanks = blanks.into_iter().map(|(offset, blank)| (offset, Some(blank)));
        for (offset, blank) in blanks.chain([(other.text.len() as u32, None)]) {
            let start = self.text.len() as u32;
            while let Some(origin) = origins.next_if(|origin| origin.offset <= offset) {
                self.origins.push(Origin { offset: start + (origin.offset - done), ..*origin });
            }
            self.push(&other.text[done as usize..offset as usize]);
            done = offset;
            if let Some(blank) = blank {
                fill(self, blank);
            }
        }
    }

    /// The code with each range, in order, replaced by `with`.
    #[must_use]
    pub fn spliced(&self, ranges: impl IntoIterator<Item = Range<usize>>, with: &str) -> Self {
        let mut result = Self::new();
        let mut done = 0;
        for range in ranges {
            result.append_part(self, done as u32..range.start as u32);
            result.push(with);
            done = range.end;
        }
        result.append_part(self, done as u32..self.text.len() as u32);
        result
    }

    fn append_part(&mut self, other: &Code, part: Range<u32>) {
        let first = other.origins.partition_point(|origin| origin.offset < part.start).saturating_sub(1);
        for origin in other.origins[first..].iter().take_while(|origin| origin.offset < part.end) {
            let start = origin.offset.max(part.start);
            let kind = match origin.kind {
                OriginKind::Copied(length) if origin.offset + length > start => {
                    OriginKind::Copied(part.end.min(origin.offset + length) - start)
                }
                OriginKind::Generated if origin.offset == start => OriginKind::Generated,
                _ => continue,
            };
            let (offset, source_offset) =
                (self.text.len() as u32 + start - part.start, origin.source_offset + start - origin.offset);
            self.origins.push(Origin { offset, source_offset, kind, ..*origin });
        }
        self.push(&other.text[part.start as usize..part.end as usize]);
    }

    /// Says that the text which follows was generated for this position.
    pub fn mark(&mut self, file: FileId, source_offset: u32) {
        self.push_origin(file, source_offset, OriginKind::Generated);
    }

    /// Appends a part of a source file, whose whole text is `source`.
    pub fn copy(&mut self, source: &str, part: Location) {
        self.push_origin(part.file, part.span.start, OriginKind::Copied(part.span.len()));
        self.push(part.span.text(source));
    }

    /// Appends the items with `, ` between them.
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(", ");
            }
            write(self, item);
        }
    }

    pub(crate) fn push_origin(&mut self, file: FileId, source_offset: u32, kind: OriginKind) {
        self.origins.push(Origin { offset: self.text.len() as u32, file, source_offset, kind });
    }
}

/// Of the text alone, since file ids differ between runs.
impl std::hash::Hash for Code {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl From<String> for Code {
    fn from(text: String) -> Self {
        Self { text, origins: Vec::new() }
    }
}

impl From<&str> for Code {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
