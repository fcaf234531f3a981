//! The messages of `ngc serve`. `npm/src/protocol.ts` has the same types, and says what each field means.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use ngc_diagnostics::{Diagnostic, Format, Location, Report, Sources};
use ngc_lowering::OutputFile;
use ngc_project::Json;

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Request {
    pub id: u64,
    #[serde(flatten)]
    pub method: Method,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Method {
    Options { project: PathBuf },
    Support { directory: PathBuf },
    Link(Link),
    Build { session: u32, step: Step },
    Close { session: u32 },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    Analyze(Box<Settings>),
    Emit(Supplies),
    Diagnose {},
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Link {
    pub path: PathBuf,
    #[serde(default)]
    pub jit: bool,
    #[serde(default)]
    pub source_map: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Linked {
    pub text: String,
    pub source_map: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    pub project: PathBuf,
    pub compiler_options: Json,
    pub angular_compiler_options: Json,
    pub has_complete_options: bool,
    pub ignores_references: bool,
    pub root_files: Option<Vec<PathBuf>>,
    pub replacements: BTreeMap<PathBuf, PathBuf>,
    pub changed: Vec<PathBuf>,
    pub expects_rebuilds: bool,
    /// The tool bundles a library while it waits for the diagnostics, so it may get the code before they are known.
    pub bundles_meanwhile: bool,

    pub application: Option<Application>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    JavaScript,
    TypeScript,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Application {
    pub language: Language,
    pub route_base: Option<PathBuf>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Configuration {
    pub compiler_options: Json,
    pub angular_compiler_options: Json,
    pub compilation_mode: Option<&'static str>,
    pub root_files: Vec<PathBuf>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Support {
    pub compiler_version: &'static str,
    pub unsupported_reason: Option<String>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    pub files: Vec<PathBuf>,
    pub styles: Vec<StyleRequest>,
    pub workers: Vec<WorkerRequest>,
    pub has_undeclared_component: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StyleRequest {
    pub file: Option<PathBuf>,
    pub text: String,
    pub containing_file: PathBuf,
    pub class_name: String,
    pub order: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WorkerRequest {
    pub address: String,
    pub containing_file: PathBuf,
}

/// In the order of the [`Analysis`]. What is missing stays as it is written.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Supplies {
    pub styles: Option<Vec<Option<String>>>,
    pub workers: Vec<Option<String>>,
}

#[derive(Default, Serialize)]
pub struct Emission {
    pub outputs: Vec<Output>,
    pub updates: Vec<Update>,
}

#[derive(Serialize)]
pub struct Output {
    pub path: PathBuf,
    pub source: Option<PathBuf>,
    pub text: String,
}

impl Output {
    pub fn new(OutputFile { path, text }: OutputFile, source: Option<&PathBuf>) -> Self {
        Self { path, source: source.cloned(), text }
    }
}

#[derive(Serialize)]
pub struct Update {
    pub id: String,
    pub text: String,
}

#[derive(Serialize)]
pub struct Diagnosis {
    diagnostics: Vec<Finding>,
    report: String,
}

#[derive(Serialize)]
struct Finding {
    severity: String,
    code: String,
    #[serde(flatten)]
    main: Note,
    notes: Vec<Note>,
}

#[derive(Serialize)]
struct Note {
    message: String,
    location: Option<Place>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Place {
    file: PathBuf,
    line: u32,
    column: u32,
    length: usize,
    line_text: String,
}

impl Diagnosis {
    pub fn new(sources: &Sources, diagnostics: &[Diagnostic]) -> Self {
        let note = |message: &String, location: Option<Location>| Note {
            message: message.clone(),
            location: location.map(|location| Place::new(sources, location)),
        };
        let finding = |diagnostic: &Diagnostic| {
            let related = diagnostic.related.iter().map(|it| note(&it.message, Some(it.location)));
            Finding {
                severity: diagnostic.severity.to_string(),
                code: diagnostic.code.to_string(),
                main: note(&diagnostic.message, diagnostic.location),
                notes: related.chain(diagnostic.help.iter().map(|help| note(help, None))).collect(),
            }
        };
        let directory = working_directory();
        let report = Report::new(sources, &directory, diagnostics);
        Self { diagnostics: report.diagnostics().map(finding).collect(), report: report.render(Format::Text) }
    }
}

impl Place {
    fn new(sources: &Sources, location: Location) -> Self {
        let source = &sources[location.file];
        let start = source.line_column(location.span.start);
        let line = source.text[source.line_starts()[start.line as usize] as usize..].lines().next().unwrap_or_default();
        let marked = source.text.get(location.span.start as usize..location.span.end as usize).unwrap_or_default();
        let length = marked.lines().next().unwrap_or_default().encode_utf16().count();
        Self { file: source.path.clone(), line: start.line + 1, column: start.column, length, line_text: line.into() }
    }
}

fn working_directory() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

pub fn render(sources: &Sources, diagnostics: &[Diagnostic]) -> String {
    Report::new(sources, &working_directory(), diagnostics).render(Format::Text)
}

/// The answer that a request is owed. If it is dropped, as in a panic, the answer is an error.
pub struct Reply(Option<u64>);

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome<T> {
    Result(T),
    Error(String),
}

#[derive(Serialize)]
struct Response<T> {
    id: u64,
    #[serde(flatten)]
    outcome: Outcome<T>,
}

impl Reply {
    pub fn to(id: u64) -> Self {
        Self(Some(id))
    }

    pub fn send(mut self, result: Result<impl Serialize, String>) {
        self.write(result.map_or_else(Outcome::Error, Outcome::Result));
    }

    pub fn refuse(self, reason: &str) {
        self.send(Err::<(), _>(reason.into()));
    }

    fn write(&mut self, outcome: Outcome<impl Serialize>) {
        let Some(id) = self.0.take() else { return };
        // Only a path that is not Unicode cannot be written.
        let refusal =
            |error: serde_json::Error| serde_json::json!({ "id": id, "error": error.to_string() }).to_string();
        let line = serde_json::to_string(&Response { id, outcome }).unwrap_or_else(refusal) + "\n";
        // If the client is gone, the input ends too.
        _ = std::io::stdout().lock().write_all(line.as_bytes());
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        self.write(Outcome::<()>::Error("The compiler failed. That is a bug in ngc-native.".into()));
    }
}
