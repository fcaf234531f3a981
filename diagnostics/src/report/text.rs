use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Report;
use crate::{Code, Diagnostic, Location, Ng};

/// How many bytes of a long line are shown on each side of where the problem starts.
const CONTEXT: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct Palette {
    error: &'static str,
    warning: &'static str,
    note: &'static str,
    dim: &'static str,
    reset: &'static str,
}

impl Palette {
    pub const PLAIN: Self = Self { error: "", warning: "", note: "", dim: "", reset: "" };
    pub const COLORED: Self =
        Self { error: "\x1b[91m", warning: "\x1b[93m", note: "\x1b[96m", dim: "\x1b[90m", reset: "\x1b[0m" };
}

pub(super) fn render(report: &Report, palette: Palette) -> String {
    let mut writer = Writer { report, palette, out: String::new() };
    writer.all().expect("writing to a string cannot fail");
    writer.out
}

struct Writer<'a> {
    report: &'a Report<'a>,
    palette: Palette,
    out: String,
}

impl Writer<'_> {
    fn all(&mut self) -> fmt::Result {
        let diagnostics = &self.report.diagnostics;
        diagnostics.iter().try_for_each(|diagnostic| self.diagnostic(diagnostic))?;
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let counts = [(errors, "error"), (diagnostics.len() - errors, "warning")];
        let phrase = |&(count, noun): &(usize, &str)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let phrases: Vec<_> = counts.iter().filter(|(count, _)| *count > 0).map(phrase).collect();
        if phrases.is_empty() { Ok(()) } else { writeln!(self.out, "Found {}.", phrases.join(" and ")) }
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> fmt::Result {
        let Palette { note, dim, reset, .. } = self.palette;
        let color = if diagnostic.is_error() { self.palette.error } else { self.palette.warning };
        if let Some(location) = diagnostic.location {
            self.place(location)?;
        }
        let code = match diagnostic.code {
            // ngc prints this one code so, and tools that match its output expect it.
            Code::Ng(Ng::WriteToReadOnlyVariable) => "NG998005".to_owned(),
            code => code.to_string(),
        };
        writeln!(self.out, "{color}{}{reset} {dim}{code}:{reset} {}", diagnostic.severity, prose(&diagnostic.message))?;
        if let Some(location) = diagnostic.location {
            self.excerpt(location, color)?;
        }
        for related in &diagnostic.related {
            self.out.push_str("  ");
            self.place(related.location)?;
            writeln!(self.out, "{}", prose(&related.message))?;
            self.excerpt(related.location, note)?;
        }
        if let Some(help) = &diagnostic.help {
            writeln!(self.out, "  {note}help:{reset} {}", prose(help))?;
        }
        writeln!(self.out)
    }

    fn place(&mut self, location: Location) -> fmt::Result {
        let Palette { note, reset, .. } = self.palette;
        let place = self.report.place(location);
        write!(self.out, "{note}{}{reset}:{}:{} - ", printable(&place.path), place.start.line, place.start.column)
    }

    /// The first line of a location, underlined.
    fn excerpt(&mut self, location: Location, color: &str) -> fmt::Result {
        let Palette { dim, reset, .. } = self.palette;
        let source = &self.report.sources[location.file];
        let text = &source.text;
        let start = text.floor_char_boundary(location.span.start as usize);
        let line = source.line_column(start as u32).line as usize;
        let line_start = source.line_starts()[line] as usize;
        let line_end = source.line_starts().get(line + 1).map_or(text.len(), |&next| next as usize);
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(line_start);
        let to = text.floor_char_boundary(start + CONTEXT).min(line_end);
        let end = text.floor_char_boundary(location.span.end as usize).clamp(start, to);

        let cut = |is_cut| if is_cut { "…" } else { "" };
        let before = format!("{}{}", cut(from > line_start), printable(text[from..start].trim_start()));
        let underline = "~".repeat(printable(text[start..end].trim_end()).width().max(1));
        let rest = printable(text[start..to].trim_end());
        writeln!(self.out, "  {dim}{:>5} │{reset} {before}{rest}{}", line + 1, cut(to < line_end))?;
        writeln!(self.out, "  {dim}      │{reset} {}{color}{underline}{reset}", " ".repeat(before.width()))
    }
}

/// Users' text must not drive the terminal.
fn printable(text: &str) -> String {
    text.replace('\t', "  ").replace(char::is_control, "\u{fffd}")
}

/// Further lines are indented, so that none can pass for the first line of a diagnostic.
fn prose(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n  ")
}
