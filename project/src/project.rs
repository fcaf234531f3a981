use std::path::{Path, PathBuf};

use ngc_diagnostics::{Code, Diagnostic, FileId, Location, Ng};
use ngc_runtime_shims::Version;
use serde_json::Value;

use crate::angular_release::AngularRelease;
use crate::include::FileSpecs;
use crate::options::defaults::add_typescript_5_defaults;
use crate::path::{is_declaration_file, normalize, resolve};
use crate::resolver::add_missing_extension;
use crate::tsconfig::{Reader, Tsconfig, expand_config_dir, locate};
use crate::typescript::CHECKER_VERSION;
use crate::{AngularOptions, CompilerOptions, Files, Flags, InstalledTypeScript, Json};

/// A tsconfig, read and understood.
#[derive(Debug)]
pub struct Project {
    pub tsconfig: PathBuf,
    /// The tsconfig's directory.
    pub directory: PathBuf,
    /// The tsconfig and those that it extends.
    pub config_files: Vec<FileId>,
    /// What `files` and `include` name, in TypeScript's order.
    pub root_files: Vec<PathBuf>,
    /// The projects in `references`.
    pub references: Vec<PathBuf>,
    pub options: CompilerOptions,
    /// The same options as they were written, merged and with absolute paths.
    pub written_options: Json,
    /// Those, and the defaults of the project's TypeScript that TypeScript 6 has changed. The checker reads these.
    pub effective_options: Json,
    /// Whether the sources' common directory stands in for `rootDir`, as in TypeScript 5. Later ones want it written.
    pub infers_root_dir: bool,
    pub typescript: Option<InstalledTypeScript>,
    pub angular: AngularOptions,
    /// `angularCompilerOptions` as they were written, merged.
    pub written_angular_options: Json,
    /// The file that a flat module exports.
    pub flat_module_entry: Option<PathBuf>,
}

impl Project {
    /// Loads a tsconfig, or the `tsconfig.json` of a directory.
    pub fn load(files: &Files, path: &Path, flags: &Flags) -> Result<Self, Vec<Diagnostic>> {
        let mut tsconfig = normalize(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        if files.is_directory(&tsconfig) {
            tsconfig.push("tsconfig.json");
        }
        let directory = tsconfig.parent().unwrap_or(&tsconfig).to_owned();
        let mut reader = Reader::new(files, &directory);
        let mut config = reader.read(&tsconfig);
        let Reader { read: config_files, mut errors, .. } = reader;

        let mut written_options = std::mem::take(&mut config.compiler_options);
        flags.apply(&mut written_options);
        written_options.retain(|_, value| !value.is_null());
        anchor_paths(&mut written_options, config.paths_directory.as_ref().unwrap_or(&directory), &directory);
        let typescript = InstalledTypeScript::find(files, &directory);
        let has_typescript_5 = typescript.as_ref().is_some_and(|installed| installed.version.0 < 6);
        let mut effective_options = written_options.clone();
        if has_typescript_5 {
            add_typescript_5_defaults(&mut effective_options);
        }
        let options = CompilerOptions::new(&effective_options);
        let locate = |key: &str| locate(files, config_files.iter().copied(), key);
        let release = AngularRelease::find(files, &directory).unwrap_or_else(|error| {
            errors.push(*error);
            Default::default()
        });
        let angular = AngularOptions::new(&config.angular_options, release, &options, &locate, &mut errors);
        if !errors.is_empty() {
            return Err(errors);
        }

        let references = std::mem::take(&mut config.references);
        let written_angular_options = std::mem::take(&mut config.angular_options);
        let listed_count = config.files.as_ref().map(Vec::len);
        for path in config.files.iter_mut().flatten() {
            *path = add_missing_extension(files, &options, std::mem::take(path));
        }
        let root_files = file_specs(config, &options, &directory).expand(files);
        if root_files.is_empty() && references.is_empty() {
            let (code, key) = if listed_count.is_some() { (18002, "files") } else { (18003, "include") };
            let message = format!("'{}' names no input files.", tsconfig.display());
            errors.push(Diagnostic::error(Code::Ts(code), locate(key), message));
        }
        for missing in root_files.iter().take(listed_count.unwrap_or(0)).filter(|path| !files.is_file(path)) {
            let message = format!("Cannot find '{}', which 'files' lists.", missing.display());
            errors.push(Diagnostic::error(Code::Ts(6053), locate("files"), message));
        }
        let flat_module_entry = angular.flat_module_out_file.as_ref().and_then(|_| flat_module_entry(&root_files));
        if angular.flat_module_out_file.is_some() && flat_module_entry.is_none() {
            let message = "'flatModuleOutFile' needs an entry point: one input file, or one named 'index.ts'.";
            errors.push(Diagnostic::error(Ng::ConfigFlatModuleNoIndex, locate("flatModuleOutFile"), message));
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let infers_root_dir = has_typescript_5 && options.root_dir.is_none();
        Ok(Self {
            tsconfig,
            directory,
            config_files,
            root_files,
            references,
            options,
            written_options,
            effective_options,
            infers_root_dir,
            typescript,
            angular,
            written_angular_options,
            flat_module_entry,
        })
    }

    /// The version of TypeScript whose rules apply: the project's, or else the checker's.
    pub fn typescript_version(&self) -> Version {
        self.typescript.as_ref().map_or(CHECKER_VERSION, |installed| installed.version)
    }

    /// Where an option is set, to report a problem with it.
    pub fn locate_option(&self, files: &Files, name: &str) -> Option<Location> {
        locate(files, self.config_files.iter().copied(), name)
    }
}

/// Makes the targets in `paths` absolute.
fn anchor_paths(options: &mut Json, paths_directory: &Path, project_directory: &Path) {
    let base = options.get("baseUrl").and_then(Value::as_str).map_or_else(|| paths_directory.to_owned(), PathBuf::from);
    let Some(Value::Object(paths)) = options.get_mut("paths") else { return };
    for target in paths.values_mut().filter_map(Value::as_array_mut).flatten() {
        if let Value::String(written) = target {
            let path = expand_config_dir(project_directory, written).unwrap_or_else(|| resolve(&base, written));
            *written = path.to_string_lossy().into_owned();
        }
    }
}

fn file_specs(config: Tsconfig, options: &CompilerOptions, directory: &Path) -> FileSpecs {
    let everything = || if config.files.is_some() { Vec::new() } else { vec![directory.join("**/*")] };
    let outputs = || options.out_dir.iter().chain(&options.declaration_dir).cloned().collect();
    FileSpecs {
        include: config.include.unwrap_or_else(everything),
        exclude: config.exclude.unwrap_or_else(outputs),
        files: config.files.unwrap_or_default(),
        allow_js: options.allow_js,
    }
}

/// The only source file, or else the `index.ts` with the shortest path.
fn flat_module_entry(root_files: &[PathBuf]) -> Option<PathBuf> {
    let is_source = |path: &&PathBuf| {
        path.extension().is_some_and(|extension| extension == "ts" || extension == "tsx") && !is_declaration_file(path)
    };
    match root_files.iter().filter(is_source).collect::<Vec<_>>()[..] {
        [only] => Some(only.clone()),
        ref sources => {
            let indexes = sources.iter().rev().filter(|path| path.ends_with("index.ts"));
            indexes.min_by_key(|path| path.as_os_str().len()).map(|&path| path.clone())
        }
    }
}
