//! A project as a build tool changes it. The changes are files that exist only in memory.

use std::path::{Path, PathBuf};

use ngc_diagnostics::Diagnostic;
use ngc_output::Quoted;
use ngc_program::relative_import;
use ngc_project::{CompilationMode, Files, Flags, Json, Project};
use serde_json::{Value, json};

use super::protocol::{self, Configuration, Settings};

pub fn read(project: &Path) -> Result<Configuration, String> {
    let files = Files::new();
    let project = load(&files, project).map_err(|errors| protocol::render(files.sources(), &errors))?;
    Ok(Configuration {
        compilation_mode: (project.angular.compilation_mode == CompilationMode::Partial).then_some("partial"),
        compiler_options: project.written_options,
        angular_compiler_options: project.written_angular_options,
        root_files: project.root_files,
    })
}

/// Workspaces that leave the JavaScript to a bundler set an option that Angular refuses, and the tool unsets it.
fn load(files: &Files, project: &Path) -> Result<Project, Vec<Diagnostic>> {
    Project::load(files, project, &Flags::default().with("emitDeclarationOnly", false))
}

/// The files in memory. The first is a tsconfig that extends the user's with the tool's settings.
pub fn overlays(settings: &Settings) -> Vec<(PathBuf, String)> {
    let base =
        if settings.project.is_dir() { settings.project.join("tsconfig.json") } else { settings.project.clone() };
    let path = base.with_extension("overridden.json");
    let mut tsconfig = json!({ "extends": base });
    if let Some(roots) = &settings.root_files {
        (tsconfig["files"], tsconfig["include"]) = (json!(roots), json!([]));
    }
    let mut compiler_options = settings.compiler_options.clone();
    let mut angular_options = settings.angular_compiler_options.clone();
    if settings.has_complete_options {
        // An option that is inherited keeps its position in the user's tsconfig, for diagnostics.
        match load(&Files::with_overlays(vec![(path.clone(), tsconfig.to_string())]), &path) {
            Ok(inherited) => {
                reduce_to_overrides(&mut compiler_options, inherited.written_options);
                reduce_to_overrides(&mut angular_options, inherited.written_angular_options);
            }
            Err(_) => tsconfig["extends"] = json!([]),
        }
    }
    tsconfig["compilerOptions"] = compiler_options.into();
    tsconfig["angularCompilerOptions"] = angular_options.into();
    // These are not inherited.
    if !settings.ignores_references && std::fs::read_to_string(&base).is_ok_and(|text| text.contains("references")) {
        let references = load(&Files::new(), &base).map(|project| project.references).unwrap_or_default();
        tsconfig["references"] = references.iter().map(|path| json!({ "path": path })).collect();
    }
    let replaced = settings.replacements.iter().filter_map(|(old, new)| Some((old.clone(), stand_in(old, new)?)));
    [(path, format!("{tsconfig:#}"))].into_iter().chain(replaced).collect()
}

/// Turns a complete set of `options` into the overrides that give the same set on top of `inherited`.
fn reduce_to_overrides(options: &mut Json, inherited: Json) {
    for (name, inherited_value) in inherited {
        match options.get(&name) {
            None => _ = options.insert(name, Value::Null),
            Some(value) if *value == inherited_value => _ = options.remove(&name),
            Some(_) => {}
        }
    }
}

/// The text for a file that another replaces. The bundler makes the same swap, so it never asks for this one.
fn stand_in(original: &Path, replacement: &Path) -> Option<String> {
    match original.extension()?.to_str()? {
        "json" => std::fs::read_to_string(replacement).ok(),
        "ts" | "tsx" | "mts" | "cts" => {
            let stem = relative_import(original, replacement);
            let specifier = if stem.ends_with(".mjs") || stem.ends_with(".cjs") { stem } else { stem + ".js" };
            let from = Quoted(&specifier);
            // The replacement may have no default export, or no exports at all.
            Some(format!("// @ts-ignore\nexport * from {from};\n// @ts-ignore\nexport {{ default }} from {from};\n"))
        }
        _ => None,
    }
}
