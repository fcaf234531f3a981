//! What the process prints, and how it ends.

use std::io::{IsTerminal, Write};

use ngc_diagnostics::{Diagnostic, Format, Report};
use ngc_project::Files;

use crate::arguments::Arguments;

#[derive(Clone, Copy)]
pub enum Exit {
    Success = 0,
    /// The project has errors.
    Errors = 1,
    /// The build could not be carried out.
    Failure = 2,
}

pub fn print(answer: Result<String, String>) -> ! {
    let text = answer.unwrap_or_else(|reason| fail(&reason));
    writeln!(std::io::stdout(), "{}", text.trim_end()).unwrap_or_else(|error| fail(&error));
    exit(Exit::Success)
}

pub fn report(arguments: &Arguments, files: &Files, diagnostics: &[Diagnostic]) {
    let is_terminal = || std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    let format = match arguments.format.unwrap_or(Format::Text) {
        Format::Text if arguments.pretty.unwrap_or_else(is_terminal) => Format::ColoredText,
        chosen => chosen,
    };
    let directory = std::env::current_dir().unwrap_or_default();
    let text = Report::new(files.sources(), &directory, diagnostics).render(format);
    let written = match format {
        Format::Text | Format::ColoredText => std::io::stderr().write_all(text.as_bytes()),
        Format::Json | Format::Github => std::io::stdout().write_all(text.as_bytes()),
    };
    written.unwrap_or_else(|error| fail(&error));
}

pub fn fail(reason: &dyn std::fmt::Display) -> ! {
    // Nothing more can be done if even this cannot be printed.
    _ = writeln!(std::io::stderr(), "ngc: {reason}");
    exit(Exit::Failure)
}

pub fn exit(status: Exit) -> ! {
    std::process::exit(status as i32)
}
