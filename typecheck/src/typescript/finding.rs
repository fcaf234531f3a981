//! TypeScript's diagnostics, and their translation into ours.

use std::path::PathBuf;

use ngc_diagnostics::{Code, Diagnostic, FileId, Location, Related, Severity, Span};
use ngc_project::{Files, Project};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::TypeScript;
use super::added_errors::adapt_to_version;

const WARNING: u8 = 0;
const ERROR: u8 = 1;
const NAMESPACE_IMPORT_NOTE: u32 = 7038;

/// A diagnostic as the checker sends it. Its positions count UTF-16 units.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Finding {
    pub file_name: Option<PathBuf>,
    pub pos: i32,
    pub end: i32,
    pub code: u32,
    category: u8,
    pub text: String,
    #[serde(default)]
    message_chain: Vec<Finding>,
    #[serde(default)]
    related_information: Vec<Finding>,
}

impl Finding {
    /// Calling what `import * as` names is an error only with `esModuleInterop`, which TypeScript 7 always has.
    pub fn is_call_of_namespace(&self) -> bool {
        self.related_information.iter().any(|note| note.code == NAMESPACE_IMPORT_NOTE)
    }

    /// Applies `change` to the path of this finding's file, and to those of its notes.
    pub fn change_paths(&mut self, change: &impl Fn(&mut PathBuf)) {
        self.file_name.iter_mut().for_each(change);
        self.related_information.iter_mut().for_each(|note| note.change_paths(change));
    }

    fn write_message(&self, depth: usize, message: &mut String) {
        if depth > 0 {
            message.push('\n');
            message.push_str(&"  ".repeat(depth - 1));
        }
        message.push_str(&self.text);
        self.message_chain.iter().for_each(|cause| cause.write_message(depth + 1, message));
    }

    fn message(&self) -> String {
        let mut message = String::new();
        self.write_message(0, &mut message);
        message
    }
}

/// Turns UTF-16 positions of one text into byte offsets.
pub(crate) struct Offsets {
    /// The position and the offset after each character outside ASCII.
    anchors: Vec<(u32, u32)>,
    length: u32,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        let mut excess = 0;
        let anchor = |(at, wide): (usize, char)| {
            excess += wide.len_utf8() - wide.len_utf16();
            let after = at + wide.len_utf8();
            ((after - excess) as u32, after as u32)
        };
        Self {
            anchors: text.char_indices().filter(|(_, c)| !c.is_ascii()).map(anchor).collect(),
            length: text.len() as u32,
        }
    }

    pub fn offset(&self, position: i32) -> u32 {
        let position = position.max(0) as u32;
        let passed = &self.anchors[..self.anchors.partition_point(|&(anchor, _)| anchor <= position)];
        passed.last().map_or(position, |&(anchor, offset)| offset + position - anchor).min(self.length)
    }
}

pub(crate) struct Translator<'a> {
    files: &'a Files,
    project: &'a Project,
    offsets: FxHashMap<FileId, Offsets>,
}

impl<'a> Translator<'a> {
    pub fn new(typescript: &'a TypeScript) -> Self {
        Self { files: &typescript.files, project: &typescript.project, offsets: FxHashMap::default() }
    }

    /// For findings in files that the checker saw as they are.
    pub fn all(mut self, findings: &[Finding]) -> Vec<Diagnostic> {
        let translate = |finding: &Finding| {
            let location = self.locate(finding);
            self.at(finding, location)
        };
        findings.iter().filter_map(translate).collect()
    }

    /// `None` for suggestions and other mere messages, and for errors that the project's TypeScript doesn't have.
    pub fn at(&mut self, finding: &Finding, location: Option<Location>) -> Option<Diagnostic> {
        let severity = match finding.category {
            ERROR => Severity::Error,
            WARNING => Severity::Warning,
            _ => return None,
        };
        let relate = |note: &Finding| Some(Related { location: self.locate(note)?, message: note.message() });
        let related = finding.related_information.iter().filter_map(relate).collect();
        let error = Diagnostic::error(Code::Ts(finding.code), location, finding.message());
        adapt_to_version(self.project, self.files.sources(), Diagnostic { severity, related, ..error })
    }

    fn locate(&mut self, finding: &Finding) -> Option<Location> {
        let file = self.files.read(finding.file_name.as_ref()?).ok()?;
        let offsets = self.offsets.entry(file).or_insert_with(|| Offsets::new(&self.files.sources()[file].text));
        Some(Location::new(file, Span::new(offsets.offset(finding.pos), offsets.offset(finding.end))))
    }
}
