//! Source maps: writing the origins of a [`Code`], and carrying them through another tool's output.

use std::path::Path;

use ngc_diagnostics::{FileId, LineColumn, Sources};
use oxc_sourcemap::{SourceMap, Token};

use crate::{Code, OriginKind};

pub struct SourceMapOptions<'a> {
    /// The name of the generated file.
    pub file: &'a str,
    pub source_root: &'a str,
    /// How the map names a source.
    pub source_name: &'a dyn Fn(&Path) -> String,
    pub includes_sources: bool,
}

impl Code {
    /// The map as JSON. Copied text is mapped word by word, and generated text at its marks.
    pub fn source_map(&self, sources: &Sources, options: &SourceMapOptions) -> String {
        let mut files: Vec<(FileId, Cursor)> = Vec::new();
        let mut generated = Cursor::new(self.text());
        let mut tokens = Vec::new();
        for origin in self.origins() {
            let source = &sources[origin.file];
            let index = files.iter().position(|(file, _)| *file == origin.file).unwrap_or_else(|| {
                files.push((origin.file, Cursor::new(&source.text)));
                files.len() - 1
            });
            let original = &mut files[index].1;
            let mut map = |distance: usize| {
                let to = generated.advance(origin.offset as usize + distance);
                let from = original.seek(origin.source_offset as usize + distance, source.line_starts());
                let is_same_place =
                    |last: &mut Token| (last.get_dst_line(), last.get_dst_col()) == (to.line, to.column);
                tokens.pop_if(is_same_place);
                tokens.push(Token::new(to.line, to.column, from.line, from.column, Some(index as u32), None));
            };
            match origin.kind {
                OriginKind::Generated => map(0),
                OriginKind::Copied(length) => {
                    token_starts(&self.text().as_bytes()[origin.offset as usize..][..length as usize]).for_each(map);
                }
            }
        }
        let names = files.iter().map(|&(file, _)| Some((options.source_name)(&sources[file].path).into())).collect();
        let texts = files.iter().filter(|_| options.includes_sources).map(|(_, it)| Some(it.text.into())).collect();
        let (file, root) = (Some(options.file.into()), Some(options.source_root.into()));
        SourceMap::new(file, Vec::new(), root, names, texts, tokens.into(), None).to_json_string()
    }

    /// What another tool made of this code, with this code's origins. `map` is the JSON that leads back to here.
    pub fn transformed(&self, output: &str, map: &str) -> Result<Self, String> {
        let map = SourceMap::from_json_string(map).map_err(|error| error.to_string())?;
        let (input_lines, output_lines) = (Lines::new(self.text()), Lines::new(output));
        let mut result = Self::new();
        for token in map.get_tokens() {
            let offset = output_lines.offset(token.get_dst_line(), token.get_dst_col()).max(result.text().len());
            result.push(&output[result.text().len()..offset]);
            let input_offset = input_lines.offset(token.get_src_line(), token.get_src_col()) as u32;
            if let Some(origin) =
                self.origins()[..self.origins().partition_point(|it| it.offset <= input_offset)].last()
            {
                let copied = if let OriginKind::Copied(length) = origin.kind { length } else { 0 };
                result.mark(origin.file, origin.source_offset + copied.min(input_offset - origin.offset));
            }
        }
        result.push(&output[result.text().len()..]);
        Ok(result)
    }
}

/// The offsets of words and of runs of punctuation, which is where a stack trace or a breakpoint can point.
fn token_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    let class = |byte: u8| match byte {
        ..=b' ' => 0,
        b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80.. => 1,
        _ => 2,
    };
    (0..text.len()).filter(move |&at| class(text[at]) != 0 && (at == 0 || class(text[at - 1]) != class(text[at])))
}

/// Counts lines and columns from where it last stopped, which keeps a long line from costing its square.
struct Cursor<'t> {
    text: &'t str,
    offset: usize,
    position: LineColumn,
}

impl<'t> Cursor<'t> {
    fn new(text: &'t str) -> Self {
        Self { text, offset: 0, position: LineColumn { line: 0, column: 0 } }
    }

    fn advance(&mut self, offset: usize) -> LineColumn {
        let bytes = self.text.as_bytes();
        for at in self.offset..offset.min(bytes.len()) {
            match bytes[at] {
                _ if ends_line(bytes, at) => self.position = LineColumn { line: self.position.line + 1, column: 0 },
                0x80..0xC0 => {}
                0xF0.. => self.position.column += 2,
                _ => self.position.column += 1,
            }
        }
        self.offset = offset;
        self.position
    }

    fn seek(&mut self, offset: usize, line_starts: &[u32]) -> LineColumn {
        if !(self.offset..self.offset + 64).contains(&offset) {
            let line = line_starts.partition_point(|&start| start as usize <= offset) - 1;
            if line != self.position.line as usize || offset < self.offset {
                (self.offset, self.position) =
                    (line_starts[line] as usize, LineColumn { line: line as u32, column: 0 });
            }
        }
        self.advance(offset)
    }
}

/// Whether a line terminator of JavaScript ends with this byte.
fn ends_line(text: &[u8], at: usize) -> bool {
    match text[at] {
        b'\n' => true,
        b'\r' => text.get(at + 1) != Some(&b'\n'),
        // U+2028 and U+2029
        0xA8 | 0xA9 => text[..at].ends_with(&[0xE2, 0x80]),
        _ => false,
    }
}

/// Finds offsets by line and column.
struct Lines<'t> {
    text: &'t str,
    /// Each with whether its line is ASCII.
    starts: Vec<(usize, bool)>,
}

impl<'t> Lines<'t> {
    fn new(text: &'t str) -> Self {
        let ends = (0..text.len()).filter(|&at| ends_line(text.as_bytes(), at)).map(|at| at + 1).chain([text.len()]);
        let starts = ends.scan(0, |start, end| Some((*start, text[std::mem::replace(start, end)..end].is_ascii())));
        Self { text, starts: starts.collect() }
    }

    fn offset(&self, line: u32, column: u32) -> usize {
        let Some(&(start, is_ascii)) = self.starts.get(line as usize) else { return self.text.len() };
        if is_ascii {
            return self.text.floor_char_boundary(start + column as usize);
        }
        let mut units = 0;
        let is_past = |character: char| {
            units += character.len_utf16();
            units > column as usize
        };
        self.text[start..].find(is_past).map_or(self.text.len(), |length| start + length)
    }
}
