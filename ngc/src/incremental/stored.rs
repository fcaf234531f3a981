//! Warnings in a form that outlasts a build's file ids.

use std::path::PathBuf;

use ngc_diagnostics::{Code, Diagnostic, Location, Related, Sources, Span};
use ngc_project::Files;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredWarning {
    code: Code,
    message: String,
    place: Option<Place>,
    related: Vec<(Place, String)>,
    help: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Place(PathBuf, u32, u32);

impl StoredWarning {
    pub fn new(sources: &Sources, warning: &Diagnostic) -> Self {
        let place = |it: Location| Place(sources[it.file].path.clone(), it.span.start, it.span.end);
        Self {
            code: warning.code,
            message: warning.message.clone(),
            place: warning.location.map(place),
            related: warning.related.iter().map(|related| (place(related.location), related.message.clone())).collect(),
            help: warning.help.clone(),
        }
    }

    /// None if one of its files is not there.
    pub fn restore(&self, files: &Files) -> Option<Diagnostic> {
        let location =
            |Place(path, start, end): &Place| Some(Location::new(files.read(path).ok()?, Span::new(*start, *end)));
        let related = self
            .related
            .iter()
            .map(|(place, message)| Some(Related { location: location(place)?, message: message.clone() }));
        let place = self.place.as_ref().map_or(Some(None), |place| location(place).map(Some))?;
        Some(Diagnostic {
            related: related.collect::<Option<_>>()?,
            help: self.help.clone(),
            ..Diagnostic::warning(self.code, place, &self.message)
        })
    }
}
