use serde_json::{Value, json};

use super::Report;
use crate::{Diagnostic, Location};

pub(super) fn render(report: &Report) -> String {
    let location = |location: Location| {
        let place = report.place(location);
        json!({
            "file": place.path,
            "start": { "line": place.start.line, "column": place.start.column },
            "end": { "line": place.end.line, "column": place.end.column },
        })
    };
    let describe = |diagnostic: &&Diagnostic| {
        let related = diagnostic.related.iter();
        json!({
            "severity": diagnostic.severity.to_string(),
            "code": diagnostic.code.to_string(),
            "message": diagnostic.message,
            "location": diagnostic.location.map(location),
            "related": related.map(|it| json!({ "message": it.message, "location": location(it.location) })).collect::<Value>(),
            "help": diagnostic.help,
        })
    };
    format!("{:#}\n", report.diagnostics.iter().map(describe).collect::<Value>())
}
