use ngc_diagnostics::{FileId, Location, Span};

use crate::{Code, OriginKind};

/// Changes to one JavaScript or TypeScript file, given in any order. Each must start and end between tokens.
///
/// An edit never joins two tokens: a space is written where they would meet. It never joins two statements either,
/// given [`Self::separate_statements`].
#[derive(Clone, Debug, Default)]
pub struct Edits(Vec<(Span, Edit)>);

#[derive(Clone, Debug)]
enum Edit {
    Replace(Code),
    /// A statement starts here, and the one before it has no `;`. The span is the source between the two.
    StatementBoundary(Span),
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Insertions at one offset keep the order in which they were made.
    pub fn insert(&mut self, offset: u32, code: impl Into<Code>) {
        self.replace(Span::at(offset), code);
    }

    pub fn remove(&mut self, span: Span) {
        self.replace(span, Code::new());
    }

    /// Edits that lie inside the replaced span are dropped with it.
    pub fn replace(&mut self, span: Span, code: impl Into<Code>) {
        self.0.push((span, Edit::Replace(code.into())));
    }

    /// Declares that `gap` lies between two statements, of which the first does not end in `;`. One is written at the
    /// end of `gap` if the edited text would be read as a single statement without it.
    pub fn separate_statements(&mut self, gap: Span) {
        self.0.push((Span::at(gap.end), Edit::StatementBoundary(gap)));
    }

    /// These edits, and then the others.
    #[must_use]
    pub fn with(mut self, mut others: Self) -> Self {
        self.0.append(&mut others.0);
        self
    }

    /// A part of the source that is copied into a replacement gets the edits that lie inside it, so code can be
    /// edited and moved at once. Insertions at its very start or end stay behind.
    pub fn apply(mut self, file: FileId, source: &str) -> Code {
        let get_size = |(_, edit): &(Span, Edit)| if let Edit::Replace(code) = edit { code.text().len() } else { 0 };
        let size = source.len() + self.0.iter().map(get_size).sum::<usize>();
        let mut editor = self.editor(file, source, size);
        editor.part(Span::new(0, source.len() as u32));
        editor.result
    }

    /// Edits just the parts of the source that the code has copied.
    pub fn apply_to(mut self, code: &Code, file: FileId, source: &str) -> Code {
        let mut editor = self.editor(file, source, code.text().len());
        editor.active.push(usize::MAX);
        editor.replacement(code);
        editor.result
    }

    fn editor<'e>(&'e mut self, file: FileId, source: &'e str, size: usize) -> Editor<'e> {
        self.0.sort_by_key(|(span, _)| (span.start, !span.is_empty(), std::cmp::Reverse(span.end)));
        let result = String::with_capacity(size).into();
        Editor { edits: &self.0, file, source, result, active: Vec::new(), is_at_seam: false, is_unterminated: false }
    }
}

struct Editor<'e> {
    /// Sorted by their start, an outer one first.
    edits: &'e [(Span, Edit)],
    file: FileId,
    source: &'e str,
    result: Code,
    /// The edits whose replacement is being written. A replacement may copy what it replaces.
    active: Vec<usize>,
    /// Whether an edit starts or ends at the end of `result`.
    is_at_seam: bool,
    /// Whether the next token starts a statement, and `result` ends in one without a `;`.
    is_unterminated: bool,
}

impl Editor<'_> {
    fn part(&mut self, part: Span) {
        let mut done = part.start;
        let first = self.edits.partition_point(|(span, _)| span.start < part.start);
        for (index, (span, edit)) in self.edits.iter().enumerate().skip(first) {
            if span.start > part.end {
                break;
            }
            let is_left_behind =
                span.is_empty() && !self.active.is_empty() && [part.start, part.end].contains(&span.end);
            if span.start < done || span.end > part.end || is_left_behind || self.active.contains(&index) {
                continue;
            }
            self.copy(Span::new(done, span.start));
            match edit {
                Edit::Replace(code) => {
                    self.active.push(index);
                    self.is_at_seam = true;
                    self.replacement(code);
                    self.is_at_seam = true;
                    self.active.pop();
                }
                Edit::StatementBoundary(gap) => self.end_statement(gap.text(self.source)),
            }
            done = span.end;
        }
        self.copy(Span::new(done, part.end));
    }

    fn replacement(&mut self, code: &Code) {
        let mut done = 0;
        for origin in code.origins() {
            self.push(&code.text()[done..origin.offset as usize]);
            done = origin.offset as usize;
            match origin.kind {
                OriginKind::Generated => self.result.mark(origin.file, origin.source_offset),
                OriginKind::Copied(length) if origin.file == self.file => {
                    self.part(Span::new(origin.source_offset, origin.source_offset + length));
                    done += length as usize;
                }
                OriginKind::Copied(_) => self.result.push_origin(origin.file, origin.source_offset, origin.kind),
            }
        }
        self.push(&code.text()[done..]);
    }

    fn copy(&mut self, span: Span) {
        if !span.is_empty() {
            self.write_separator(span.text(self.source));
            self.result.copy(self.source, Location::new(self.file, span));
        }
    }

    fn push(&mut self, text: &str) {
        if !text.is_empty() {
            self.write_separator(text);
            self.result.push(text);
        }
    }

    /// `gap` is the source between the statement that has been written and the next one.
    fn end_statement(&mut self, gap: &str) {
        let text = self.result.text();
        let trailing_space = &text[text.trim_end().len()..];
        // The line break that ended the statement may have been removed with a type.
        if gap.contains(is_line_break) && !trailing_space.contains(is_line_break) {
            self.result.push(";");
        } else {
            self.is_unterminated = true;
        }
    }

    /// Writes what keeps `next` from continuing the last token or statement.
    fn write_separator(&mut self, next: &str) {
        if self.is_unterminated
            && let Some(first) = next.trim_start().bytes().next()
        {
            self.is_unterminated = false;
            if matches!(first, b'(' | b'[' | b'`' | b'+' | b'-' | b'/' | b'<') {
                self.result.push(";");
            }
        }
        if std::mem::take(&mut self.is_at_seam) && joins_tokens(self.result.text().as_bytes(), next.as_bytes()[0]) {
            self.result.push(" ");
        }
    }
}

fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// Whether a token that starts with the byte `next` could be read as part of the last token of `before`.
fn joins_tokens(before: &[u8], next: u8) -> bool {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'\\' | 0x80..);
    match (before, next) {
        ([.., last], b'.') if is_word(*last) => {
            before.iter().rev().take_while(|&&byte| is_word(byte)).last().is_some_and(u8::is_ascii_digit)
        }
        ([.., b'+'], b'+') | ([.., b'-'], b'-') | ([.., b'/'], b'/' | b'*') => true,
        // The flags of a regular expression, or what follows the number `1.`.
        ([.., b'/'] | [.., b'0'..=b'9', b'.'], _) => is_word(next),
        // The end of an escape in a name, such as `\u{61}`.
        ([.., digit, b'}'], _) if digit.is_ascii_hexdigit() => is_word(next),
        ([.., last], _) => is_word(*last) && is_word(next),
        ([], _) => false,
    }
}
