//! Sass and Less files go through the project's own preprocessors, all in one run of Node.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use indexmap::IndexSet;
use ngc_decorators::Style;
use ngc_diagnostics::{Diagnostic, FileId, Location, Ng, Span};
use ngc_lowering::{Changes, Lowered, Lowering};
use ngc_program::Program;
use ngc_project::{Files, Flags, Project};
use ngc_scope::Resolution;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{components, replace};

const OPT_OUT: &str = "To paste the file in as it is, as ngc does, pass --rawStyles or set NGC_RAW_STYLES=true.";

/// What `preprocess.ts` prints for each file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Outcome {
    Compiled { css: String, loaded: Vec<PathBuf> },
    Failed { message: String, file: Option<PathBuf>, line: Option<usize>, column: Option<usize> },
    Missing { package: String },
}

/// Keeps what it has compiled for later builds.
#[derive(Default)]
pub(crate) struct Preprocessor(Mutex<FxHashMap<FileId, Stylesheet>>);

struct Stylesheet {
    css: String,
    /// What it imports. A file gets another id when it changes.
    loaded: Vec<FileId>,
}

impl Preprocessor {
    pub fn run(&self, resolution: &Resolution) -> Vec<Diagnostic> {
        let program = resolution.registry.cx.program;
        let sources = program.sources();
        let needs_it = |style: &Style| {
            let &Style::File(file) = style else { return None };
            let extension = sources[file].path.extension()?;
            ["scss", "sass", "less"].iter().any(|known| extension == *known).then_some(file)
        };
        let styles = components(resolution).flat_map(|(_, component)| &component.written_styles);
        let files: IndexSet<FileId> = styles.filter_map(needs_it).collect();
        if files.is_empty() || program.project.angular.external_runtime_styles {
            return Vec::new();
        }
        let mut compiled = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_current = |&file: &FileId| sources.id(&sources[file].path) == Some(file);
        compiled.retain(|file, sheet| files.contains(file) && sheet.loaded.iter().all(is_current));
        let due: Vec<_> = files.into_iter().filter(|file| !compiled.contains_key(file)).collect();
        let outcomes = match run(&due.iter().map(|&file| sources[file].path.as_path()).collect::<Vec<_>>()) {
            Ok(outcomes) => outcomes,
            Err(reason) => {
                return vec![unavailable(due[0], format!("Sass and Less run on Node.js, which failed: {reason}."))];
            }
        };
        let mut errors: Vec<Diagnostic> = Vec::new();
        for (file, outcome) in due.into_iter().zip(outcomes) {
            match stylesheet(program, file, outcome) {
                Ok(sheet) => _ = compiled.insert(file, sheet),
                // A package that is missing is reported once.
                Err(error) if error.help.is_some() && errors.iter().any(|it| it.message == error.message) => {}
                Err(error) => errors.push(*error),
            }
        }
        for (_, component) in components(resolution) {
            let mut styles = component.written_styles.iter();
            replace(program, component, || Some(compiled.get(&needs_it(styles.next()?)?)?.css.clone()));
        }
        errors
    }
}

fn stylesheet(program: &Program, file: FileId, outcome: Outcome) -> Result<Stylesheet, Box<Diagnostic>> {
    match outcome {
        // What has been read is what a later build watches.
        Outcome::Compiled { css, loaded } => {
            Ok(Stylesheet { css, loaded: loaded.iter().filter_map(|path| program.files.read(path).ok()).collect() })
        }
        Outcome::Missing { package } => {
            Err(unavailable(file, format!("This stylesheet needs the package '{package}', which is not installed."))
                .into())
        }
        Outcome::Failed { message, file: path, line, column } => {
            let place = path.and_then(|path| program.files.read(&path).ok()).zip(line).and_then(|(file, line)| {
                let source = &program.sources()[file];
                let start = *source.line_starts().get(line)? as usize;
                let offset = source.text[start..].char_indices().nth(column.unwrap_or(0)).map_or(0, |(at, _)| at);
                Some((file, start + offset))
            });
            let (file, offset) = place.unwrap_or((file, 0));
            Err(error(file, offset as u32, message).into())
        }
    }
}

fn unavailable(file: FileId, message: String) -> Diagnostic {
    error(file, 0, message).with_help(OPT_OUT)
}

fn error(file: FileId, offset: u32, message: String) -> Diagnostic {
    Diagnostic::error(Ng::ComponentResourceNotFound, Location::new(file, Span::at(offset)), message)
}

fn run(paths: &[&Path]) -> io::Result<Vec<Outcome>> {
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let mut node = Command::new("node");
    node.args(["--input-type=module", "--eval", &script()]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = node.spawn()?;
    // The script reads all its input before it prints anything.
    child.stdin.take().expect("it is piped").write_all(&serde_json::to_vec(paths)?)?;
    let output = child.wait_with_output()?;
    if !output.status.success() {
        return Err(io::Error::other(output.status.to_string()));
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// `preprocess.ts` without its types, since not every Node.js that Angular runs on reads TypeScript.
fn script() -> String {
    let directory = std::env::temp_dir().join("ngc-native");
    let texts = [("tsconfig.json", r#"{ "files": ["script.ts"] }"#), ("script.ts", include_str!("preprocess.ts"))];
    let files = Files::with_overlays(texts.map(|(name, text)| (directory.join(name), text.into())));
    let project = Project::load(&files, &directory, &Flags::default()).expect("the tsconfig is valid");
    let program = Program::load(files, project.into());
    let lowered = program.own_modules().map(|module| Lowering::new(&program).lower(module, Changes::default())).next();
    match lowered {
        Some(Lowered::Files(mut files)) => files.remove(0).text,
        _ => unreachable!("the script has only types to remove"),
    }
}
