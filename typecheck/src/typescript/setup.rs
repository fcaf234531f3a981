//! What all programs of one checker have in common.

use std::path::{Path, PathBuf};

use ngc_project::{Files, Project, Resolver};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::rpc::Connection;
use super::standard_library::StandardLibrary;
use super::{Failure, Finding, options};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Setup {
    options: Value,
    #[serde(default)]
    project_references: Vec<Value>,
    /// Those in the options.
    pub errors: Vec<Finding>,
    /// Angular's typings as the checker must see them.
    #[serde(skip)]
    pub typings: Option<(PathBuf, String)>,
    #[serde(skip)]
    pub standard_library: StandardLibrary,
    #[serde(skip)]
    resolver: Option<u64>,
}

impl Setup {
    pub fn new(
        connection: &Connection,
        files: &Files,
        project: &Project,
        root_dir: Option<&Path>,
    ) -> Result<Self, Failure> {
        let resolver = Resolver::new(files, project);
        let (typings, settled) =
            (patched_typings(files, project, &resolver), options::settled_aliases(project, &resolver));
        let standard_library = match &project.typescript {
            Some(installed) => StandardLibrary::new(files, &connection.path, installed),
            None => StandardLibrary::default(),
        };
        connection.call::<IgnoredAny>("initialize", ())?;
        let params =
            json!({ "json": options::tsconfig(project, root_dir, &settled), "configFileName": project.tsconfig });
        let mut setup = Self { typings, standard_library, ..connection.call("parseJsonConfigFileContent", params)? };
        // No tsconfig can set this one.
        setup.options["suppressOutputPathCheck"] = project.angular.suppress_output_path_check.into();
        if !settled.is_empty() {
            let entry = |(alias, path)| json!({ "moduleName": alias, "result": { "resolvedFileName": path } });
            let resolutions =
                json!({ "fallback": "resolve", "entries": settled.into_iter().map(entry).collect::<Value>() });
            let params = json!({ "compilerOptions": setup.options, "moduleResolutions": resolutions });
            setup.resolver = connection.call("createModuleResolver", params)?;
        }
        Ok(setup)
    }

    /// The description of a program with these roots.
    pub fn program<'p>(&self, roots: impl Iterator<Item = &'p PathBuf>) -> Value {
        json!({
            "rootFiles": roots.collect::<Vec<_>>(),
            "compilerOptions": self.options,
            "options": { "projectReferences": self.project_references, "moduleResolver": self.resolver },
        })
    }
}

fn patched_typings(files: &Files, project: &Project, resolver: &Resolver) -> Option<(PathBuf, String)> {
    let core = resolver.resolve(project.root_files.first()?, "@angular/core")?;
    files.files_in(core.path.parent()?).into_iter().filter(|path| ngc_project::is_declaration_file(path)).find_map(
        |path| {
            let text = ngc_runtime_shims::overlay_for_typings(&files.sources()[files.read(&path).ok()?].text)?;
            Some((path, text))
        },
    )
}
