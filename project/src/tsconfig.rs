//! Reads a tsconfig and those that it extends into one.

use std::path::{Path, PathBuf};

use ngc_diagnostics::{Code, Diagnostic, FileId, Location, Span};
use oxc_resolver::{ResolveOptions, ResolverGeneric};
use serde_json::Value;

use crate::files::Files;
use crate::options::{Json, catalog};
use crate::path::{is_relative_specifier, resolve};
use crate::resolver_files::ResolverFiles;

/// The merged settings. Every path in them is absolute.
#[derive(Default)]
pub(crate) struct Tsconfig {
    pub compiler_options: Json,
    pub angular_options: Json,
    /// The directory of the tsconfig that holds `paths`.
    pub paths_directory: Option<PathBuf>,
    pub files: Option<Vec<PathBuf>>,
    pub include: Option<Vec<PathBuf>>,
    pub exclude: Option<Vec<PathBuf>>,
    pub references: Vec<PathBuf>,
}

impl Tsconfig {
    fn override_with(&mut self, other: Self) {
        self.compiler_options.extend(other.compiler_options);
        self.angular_options.extend(other.angular_options);
        self.paths_directory = other.paths_directory.or(self.paths_directory.take());
        self.files = other.files.or(self.files.take());
        self.include = other.include.or(self.include.take());
        self.exclude = other.exclude.or(self.exclude.take());
        self.references = other.references;
    }
}

pub(crate) struct Reader<'a> {
    files: &'a Files,
    /// What `${configDir}` stands for.
    project_directory: &'a Path,
    /// The files that are being read, outermost first.
    chain: Vec<FileId>,
    /// Every file that was read, from the one whose settings win.
    pub read: Vec<FileId>,
    pub errors: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a Files, project_directory: &'a Path) -> Self {
        Self { files, project_directory, chain: Vec::new(), read: Vec::new(), errors: Vec::new() }
    }

    pub fn read(&mut self, path: &Path) -> Tsconfig {
        let file = match self.files.read(path) {
            Ok(file) if self.chain.contains(&file) => {
                self.error(18000, "extends", format!("'{}' extends itself.", path.display()));
                return Tsconfig::default();
            }
            Ok(file) => file,
            Err(error) => {
                self.error(5083, "extends", format!("Cannot read '{}': {error}.", path.display()));
                return Tsconfig::default();
            }
        };
        self.read.push(file);
        self.chain.push(file);
        let json = self.parse(file);
        let config = self.interpret(json, path.parent().unwrap_or(path));
        self.chain.pop();
        config
    }

    fn parse(&mut self, file: FileId) -> Json {
        let source = &self.files.sources()[file];
        let mut text = source.text.clone();
        // An unclosed comment stays in the text, where the parser reports it with its position.
        _ = json_strip_comments::strip(&mut text);
        if text.trim().is_empty() {
            return Json::new();
        }
        serde_json::from_str(&text).unwrap_or_else(|error| {
            let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let offset = source.text.floor_char_boundary(line_start + error.column().saturating_sub(1));
            let location = Location::new(file, Span::at(offset as u32));
            self.errors.push(Diagnostic::error(Code::Ts(1005), location, format!("This is not valid JSON: {error}.")));
            Json::new()
        })
    }

    fn interpret(&mut self, mut json: Json, directory: &Path) -> Tsconfig {
        let bases = match json.remove("extends") {
            Some(Value::String(base)) => Some(vec![base]),
            other => self.strings("extends", other),
        };
        let found: Vec<_> = bases.iter().flatten().filter_map(|base| self.find_base(base, directory)).collect();
        let inherited: Vec<_> = found.iter().rev().map(|base| self.read(base)).collect();

        let mut paths = |key| {
            let written = self.strings(key, json.remove(key))?;
            Some(written.iter().map(|path| self.absolute(directory, path)).collect())
        };
        let mut own = Tsconfig {
            files: paths("files"),
            include: paths("include"),
            exclude: paths("exclude"),
            ..Default::default()
        };
        let references = json.get("references").and_then(Value::as_array).into_iter().flatten();
        own.references = references.filter_map(|item| Some(resolve(directory, item["path"].as_str()?))).collect();
        own.angular_options = self.object("angularCompilerOptions", &mut json);
        for (name, value) in self.object("compilerOptions", &mut json) {
            match catalog::check(&name, value, |path| self.absolute(directory, path)) {
                Ok(value) => _ = own.compiler_options.insert(name, value),
                Err((code, message)) => self.error(code, &name, message),
            }
        }
        own.paths_directory = own.compiler_options.contains_key("paths").then(|| directory.to_owned());

        let mut merged = Tsconfig::default();
        inherited.into_iter().rev().chain([own]).for_each(|config| merged.override_with(config));
        merged
    }

    fn find_base(&mut self, base: &str, directory: &Path) -> Option<PathBuf> {
        let found = if is_relative_specifier(base) || Path::new(base).is_absolute() {
            let path = resolve(directory, base);
            if self.files.is_file(&path) || base.ends_with(".json") {
                Some(path)
            } else {
                Some(path.with_added_extension("json")).filter(|completed| self.files.is_file(completed))
            }
        } else {
            let options = ResolveOptions {
                condition_names: ["node", "require", "types"].map(String::from).into(),
                extensions: vec![".json".into()],
                main_fields: vec!["tsconfig".into()],
                main_files: vec!["tsconfig".into()],
                ..ResolveOptions::default()
            };
            let resolver = ResolverGeneric::new_with_file_system(ResolverFiles::of(self.files), options);
            resolver.resolve(directory, base).ok().map(|resolution| resolution.into_path_buf())
        };
        if found.is_none() {
            self.error(6053, base, format!("Cannot find '{base}', which this file extends."));
        }
        found
    }

    fn absolute(&self, directory: &Path, written: &str) -> PathBuf {
        expand_config_dir(self.project_directory, written).unwrap_or_else(|| resolve(directory, written))
    }

    fn strings(&mut self, key: &str, value: Option<Value>) -> Option<Vec<String>> {
        serde_json::from_value(value?).unwrap_or_else(|_| {
            self.error(5024, key, format!("'{key}' must be a list of strings."));
            None
        })
    }

    fn object(&mut self, key: &str, json: &mut Json) -> Json {
        match json.remove(key) {
            Some(Value::Object(object)) => object,
            None | Some(Value::Null) => Json::new(),
            Some(_) => {
                self.error(5024, key, format!("'{key}' must be an object."));
                Json::new()
            }
        }
    }

    fn error(&mut self, code: u32, key: &str, message: String) {
        let location = locate(self.files, self.chain.last().copied(), key);
        self.errors.push(Diagnostic::error(Code::Ts(code), location, message));
    }
}

pub(crate) fn expand_config_dir(project_directory: &Path, written: &str) -> Option<PathBuf> {
    written.strip_prefix("${configDir}").map(|rest| resolve(project_directory, &format!("./{rest}")))
}

/// Where the first of these tsconfigs that has this string has it.
pub(crate) fn locate(files: &Files, configs: impl IntoIterator<Item = FileId>, string: &str) -> Option<Location> {
    let quoted = format!("\"{string}\"");
    configs.into_iter().find_map(|file| {
        let mut text = files.sources()[file].text.clone();
        _ = json_strip_comments::strip(&mut text);
        let start = text.find(&quoted)?;
        Some(Location::new(file, Span::new(start as u32, (start + quoted.len()) as u32)))
    })
}
