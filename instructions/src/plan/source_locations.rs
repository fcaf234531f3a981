//! Tells development tools where each element was written.

use std::fmt::Write;

use ngc_diagnostics::{LineColumn, Span};
use ngc_runtime_shims::Instruction;

use super::Planner;
use crate::SourceLocations;
use crate::view::Argument;

/// One offset of a file in bytes and in UTF-16 units, from which a nearby one is quickly converted.
#[derive(Clone, Copy, Default)]
pub struct Position {
    bytes: usize,
    units: usize,
}

impl Position {
    fn move_to(&mut self, text: &str, bytes: usize) {
        let distance = text[bytes.min(self.bytes)..bytes.max(self.bytes)].encode_utf16().count();
        *self = Self { bytes, units: if bytes < self.bytes { self.units - distance } else { self.units + distance } };
    }
}

impl Planner<'_, '_, '_> {
    pub(super) fn note_source_location(&mut self, slot: u32, span: Span) {
        let Some(SourceLocations { source, .. }) = self.options.source_locations else { return };
        let offset = self.template.text.file_offset(span.start);
        self.last_location.move_to(&source.text, offset as usize);
        let LineColumn { line, column } = source.line_column(offset);
        let list = &mut self.cursor.locations;
        list.push_str(if list.is_empty() { "[" } else { ", " });
        write!(list, "[{slot}, {}, {line}, {column}]", self.last_location.units).expect("a string takes any text");
    }

    pub(super) fn attach_source_locations(&mut self) {
        if let Some(SourceLocations { path, .. }) = self.options.source_locations
            && !self.cursor.locations.is_empty()
        {
            let list = std::mem::take(&mut self.cursor.locations) + "]";
            self.create(
                Instruction::AttachSourceLocations,
                Span::at(0),
                vec![Argument::string(path), Argument::code(list)],
            );
        }
    }
}
