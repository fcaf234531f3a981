//! A project's options, as TypeScript 7 takes them.

use std::path::{Path, PathBuf};

use ngc_project::{CompilationMode, Json, ModuleResolution, Project, Resolver};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

/// Options that TypeScript 7 no longer has, or whose work the compiler does itself.
const DROPPED: &str = "allowSyntheticDefaultImports alwaysStrict baseUrl charset diagnostics downlevelIteration \
    esModuleInterop explainFiles extendedDiagnostics generateCpuProfile generateTrace ignoreDeprecations \
    importsNotUsedAsValues incremental keyofStringsOnly listEmittedFiles listFiles locale noEmitOnError \
    noImplicitUseStrict noStrictGenericChecks out outFile plugins preserveValueImports stableTypeOrdering \
    suppressExcessPropertyErrors suppressImplicitAnyIndexErrors traceResolution tsBuildInfoFile";

/// The entries of `paths` that the checker can be told the results of, in place of the entries themselves.
///
/// For each type that it names in a declaration, TypeScript tries every entry of `paths`, which in a project with
/// hundreds costs more than the whole check. Yet within the project's directory and package it then writes a relative path.
pub(super) fn settled_aliases<'p>(project: &'p Project, resolver: &Resolver) -> FxHashMap<&'p str, PathBuf> {
    let is_inside =
        |path: &Path| path.starts_with(&project.directory) && resolver.are_in_same_package(path, &project.tsconfig);
    if project.options.paths.is_empty() || !project.root_files.iter().all(|path| is_inside(path)) {
        return FxHashMap::default();
    }
    let settle = |alias: &'p str| {
        let target = resolver.resolve(&project.tsconfig, alias).filter(|it| !it.is_external && is_inside(&it.path))?;
        (target.path.extension()? == "ts").then_some((alias, target.path))
    };
    let aliases = project.options.paths.iter().map(|(alias, _)| alias.as_str());
    aliases.filter(|alias| !alias.contains('*')).filter_map(settle).collect()
}

pub(super) fn tsconfig(project: &Project, root_dir: Option<&Path>, settled: &FxHashMap<&str, PathBuf>) -> Value {
    let mut options: Json = project.effective_options.clone();
    options.retain(|name, _| !DROPPED.split(' ').any(|dropped| dropped == name));
    options.extend(root_dir.map(|directory| ("rootDir".to_owned(), json!(directory))));
    // The front end's defaults, which the checker's need not be.
    options.entry("target").or_insert_with(|| "es2025".into());
    options.insert("resolveJsonModule".into(), project.options.resolve_json_module.into());
    if project.angular.compilation_mode == CompilationMode::Local {
        // The files that a source imports need not be there.
        options.insert("noCheck".into(), true.into());
    }
    if let Some(Value::Object(paths)) = options.get_mut("paths") {
        paths.retain(|alias, _| !settled.contains_key(alias.as_str()));
    }
    if let Some(base) = &project.options.base_url
        && let Value::Object(paths) = options.entry("paths").or_insert_with(|| json!({}))
    {
        paths.entry("*").or_insert_with(|| json!([base.join("*")]));
    }
    if project.options.module_resolution == ModuleResolution::Node10 {
        options.insert("moduleResolution".into(), "bundler".into());
        options.insert("resolvePackageJsonExports".into(), false.into());
        options.insert("resolvePackageJsonImports".into(), false.into());
    }
    // As in a build, and unlike in an editor, another project is known by its declarations.
    options.insert("disableSourceOfProjectReferenceRedirect".into(), true.into());
    let references: Value = project.references.iter().map(|path| json!({ "path": path })).collect();
    // The root files go with each program. One is named here so that TypeScript does not search for them.
    json!({ "compilerOptions": options, "references": references, "files": ["index.ts"] })
}
