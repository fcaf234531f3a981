use super::Report;
use crate::Diagnostic;

pub(super) fn render(report: &Report) -> String {
    let command = |diagnostic: &&Diagnostic| {
        let place = diagnostic.location.map_or_else(String::new, |location| {
            let place = report.place(location);
            let file = escape(&place.path).replace(':', "%3A").replace(',', "%2C");
            let (start, end) = (place.start, place.end);
            format!(
                "file={file},line={},col={},endLine={},endColumn={},",
                start.line, start.column, end.line, end.column
            )
        });
        let help = diagnostic.help.as_ref().map_or_else(String::new, |help| format!("\n{help}"));
        let message = escape(&format!("{}{help}", diagnostic.message));
        format!("::{} {place}title={}::{message}\n", diagnostic.severity, diagnostic.code)
    };
    report.diagnostics.iter().map(command).collect()
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
