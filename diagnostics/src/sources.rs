use std::ffi::OsString;
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use crate::Location;

/// Ids are handed out in the order in which threads happen to read files, so nothing may be sorted by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u32);

impl FileId {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Both count from zero, and the column counts UTF-16 units, as TypeScript and source maps do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineColumn {
    pub line: u32,
    pub column: u32,
}

#[derive(Debug)]
pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    /// Without a byte order mark.
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn line_column(&self, offset: u32) -> LineColumn {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset) - 1;
        let before = &self.text[starts[line] as usize..self.text.floor_char_boundary(offset as usize)];
        let column = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        LineColumn { line: line as u32, column: column as u32 }
    }

    pub fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr3_iter(b'\n', b'\r', 0xE2, bytes).filter_map(|at| match &bytes[at..] {
                [b'\r', b'\n', ..] => None,
                [b'\n' | b'\r', ..] => Some(at + 1),
                // U+2028 and U+2029.
                [0xE2, 0x80, 0xA8 | 0xA9, ..] => Some(at + 3),
                _ => None,
            });
            std::iter::once(0).chain(ends).map(|at| at as u32).collect()
        })
    }
}

/// Every text that a build has read. Threads add to it through a shared reference.
#[derive(Debug, Default)]
pub struct Sources {
    files: boxcar::Vec<Source>,
    /// Paths are normalized, and their bytes hash much faster than their components.
    ids: DashMap<OsString, FileId, FxBuildHasher>,
}

impl Sources {
    /// The file's id. If the path is already known, its first text stays.
    pub fn add(&self, path: PathBuf, text: String) -> FileId {
        *self
            .ids
            .entry(path.clone().into())
            .or_insert_with(|| FileId(self.files.push(Source { path, text, line_starts: OnceLock::new() }) as u32))
    }

    /// Gives a path a new text and a new id. The old id keeps the old text.
    pub fn replace(&self, path: PathBuf, text: String) -> FileId {
        self.ids.remove(path.as_os_str());
        self.add(path, text)
    }

    pub fn id(&self, path: &Path) -> Option<FileId> {
        self.ids.get(path.as_os_str()).map(|id| *id)
    }

    pub fn path_count(&self) -> usize {
        self.ids.len()
    }

    pub fn text_at(&self, location: Location) -> &str {
        location.span.text(&self[location.file].text)
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, id: FileId) -> &Source {
        &self.files[id.index()]
    }
}
