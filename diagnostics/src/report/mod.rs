//! Diagnostics as people and tools read them.

mod github;
mod json;
mod text;

use std::path::Path;
use std::str::FromStr;

use crate::{Diagnostic, LineColumn, Location, Sources};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// ngc's first line, then an excerpt, related places and advice.
    #[default]
    Text,
    /// The same with a terminal's colours.
    ColoredText,
    /// One JSON array.
    Json,
    /// Workflow commands, which GitHub Actions turns into annotations.
    Github,
}

impl FromStr for Format {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "text" => Ok(Self::Text),
            "json" => Ok(Self::Json),
            "github" => Ok(Self::Github),
            _ => Err("the formats are text, json and github"),
        }
    }
}

/// A build's diagnostics, sorted by place and without repetitions.
pub struct Report<'a> {
    sources: &'a Sources,
    /// Paths are shown relative to this.
    directory: &'a Path,
    diagnostics: Vec<&'a Diagnostic>,
}

/// A location in the terms that are shown. Lines and columns count from one.
struct Place {
    path: String,
    start: LineColumn,
    end: LineColumn,
}

impl<'a> Report<'a> {
    pub fn new(sources: &'a Sources, directory: &'a Path, diagnostics: &'a [Diagnostic]) -> Self {
        let key = |diagnostic: &&'a Diagnostic| {
            let place = diagnostic.location.map(|at| (&sources[at.file].path, at.span));
            (place, diagnostic.code.to_string(), &diagnostic.message)
        };
        let mut diagnostics: Vec<_> = diagnostics.iter().collect();
        diagnostics.sort_by_cached_key(key);
        diagnostics.dedup_by(|a, b| key(a) == key(b));
        Self { sources, directory, diagnostics }
    }

    /// In order, each once.
    pub fn diagnostics(&self) -> impl Iterator<Item = &'a Diagnostic> {
        self.diagnostics.iter().copied()
    }

    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => text::render(self, text::Palette::PLAIN),
            Format::ColoredText => text::render(self, text::Palette::COLORED),
            Format::Json => json::render(self),
            Format::Github => github::render(self),
        }
    }

    fn place(&self, location: Location) -> Place {
        let source = &self.sources[location.file];
        let path = pathdiff::diff_paths(&source.path, self.directory).unwrap_or_else(|| source.path.clone());
        let position = |offset| {
            let LineColumn { line, column } = source.line_column(offset);
            LineColumn { line: line + 1, column: column + 1 }
        };
        Place {
            path: path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
            start: position(location.span.start),
            end: position(location.span.end),
        }
    }
}
