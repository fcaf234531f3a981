//! The typings that stand beside the directory of an entry point, as in Angular's own packages up to version 8.

use std::fs;
use std::path::PathBuf;

use ngc_diagnostics::Diagnostic;
use ngc_lowering::OutputFile;
use ngc_output::Quoted;
use ngc_program::relative_import;
use ngc_view_engine::EntryPoint;

use super::{CANNOT_READ, failure};

pub struct Shortcut {
    pub path: PathBuf,
    backup: PathBuf,
    pub original: String,
}

impl Shortcut {
    pub fn read(entry: &EntryPoint) -> Result<Option<Self>, Box<Diagnostic>> {
        let Some((path, backup)) = entry.shortcut() else { return Ok(None) };
        // The backup is written first, so if it is missing after this read, the read was of the original.
        let current = fs::read_to_string(&path).map_err(|error| failure(CANNOT_READ, "read", &path, &error))?;
        Ok(Some(Self { original: fs::read_to_string(&backup).unwrap_or(current), path, backup }))
    }

    /// The files to write, in order.
    pub fn redirect(self, entry: &EntryPoint) -> [OutputFile; 2] {
        let text =
            format!("export * from {};\n", Quoted(&relative_import(&self.path, &entry.mirrored(&entry.typings))));
        [OutputFile { path: self.backup, text: self.original }, OutputFile { path: self.path, text }]
    }
}
