//! Compiles the scripts of one entry point.

use std::fs;
use std::path::{Path, PathBuf};

use ngc_diagnostics::{Code as ErrorCode, Diagnostic, Location, Span};
use ngc_lowering::{Changes, OutputFile};
use ngc_output::{Code, Edits, OriginKind, put};
use ngc_program::{Module, Program};
use ngc_project::{Files, Flags};
use ngc_scope::Resolution;
use ngc_view_engine::{CORE_IMPORT, EntryPoint, MIRROR, Script, supply_decorators};
use serde_json::{Map, json};

use super::removed_methods::find_removed_methods;
use super::shortcut::Shortcut;
use super::typings::Typings;
use super::{CANNOT_READ, Outcome, failure};
use crate::{Compiler, check, emit};

/// TypeScript's "Module has no exported member".
const NOT_EXPORTED: ErrorCode = ErrorCode::Ts(2305);
/// The last version for which View Engine was the usual way to publish. Templates are read in its syntax.
const VIEW_ENGINE: &str = "12.0.0";

pub struct Surroundings<'a> {
    /// What the scripts were read into, and what diagnostics must refer to.
    pub files: &'a Files,
    pub overlays: &'a [(PathBuf, String)],
    /// The converted entry points of the same package.
    pub siblings: &'a [&'a EntryPoint],
}

pub fn missing(script: &Script, span: Span, message: String) -> Diagnostic {
    Diagnostic::error(NOT_EXPORTED, Location::new(script.file, span), message)
}

/// The entry point's script, and then all that it imports by a relative path.
pub fn read<'f>(files: &'f Files, entry: &EntryPoint) -> Outcome<Vec<Script<'f>>> {
    let mut paths = vec![entry.script.clone()];
    let mut scripts = Vec::new();
    while let Some(path) = paths.get(scripts.len()).cloned() {
        let file = files.read(&path).map_err(|error| vec![failure(CANNOT_READ, "read", &path, &error)])?;
        let script = Script::parse(file, &files.sources()[file].text).map_err(|error| vec![*error])?;
        for (specifier, span) in script.requests.iter().filter(|(specifier, _)| specifier.starts_with('.')) {
            let candidates = [".js", "/index.js", ""].map(|ending| path.with_file_name(format!("{specifier}{ending}")));
            let found = candidates.iter().find(|it| it.is_file()).and_then(|it| fs::canonicalize(it).ok());
            let Some(found) =
                found.filter(|it| it.starts_with(&entry.root) && it.extension().is_some_and(|it| it == "js"))
            else {
                return Err(vec![missing(&script, *span, format!("'{specifier}' is not a script of this package."))]);
            };
            if !paths.contains(&found) {
                paths.push(found);
            }
        }
        scripts.push(script);
    }
    Ok(scripts)
}

/// The files to write, with the manifest last. Nothing if there are errors, old or new.
pub fn convert<'s>(
    entry: &EntryPoint,
    mut scripts: Vec<Script<'s>>,
    surroundings: &Surroundings,
    errors: &mut Vec<Diagnostic>,
) -> Option<Vec<OutputFile>> {
    supply_decorators(&mut scripts);
    errors.extend(scripts.iter().flat_map(Script::obstacles));
    let shortcut = Shortcut::read(entry).map_err(|error| errors.push(*error)).ok()?;
    let mut open = |roots: Vec<&Path>, overlays: Vec<(PathBuf, String)>| {
        let files = Files::with_overlays(project(entry, surroundings, &roots).into_iter().chain(overlays));
        let opened = Compiler::open(&files, &entry.directory.join(MIRROR), &Flags::default());
        opened
            .map_err(|found| errors.extend(found.into_iter().map(|it| moved(it, &files, surroundings.files, &[]))))
            .ok()
    };
    let typings_compiler =
        open(vec![&entry.typings], shortcut.iter().map(|it| (it.path.clone(), it.original.clone())).collect())?;
    let typings = Typings::new(typings_compiler.program(), entry);

    let unit = |script: Script<'s>| {
        let path = entry.mirrored(&surroundings.files.sources()[script.file].path);
        Unit {
            stub: script.stub(&|name| typings.type_parameters(name)),
            stub_path: path.with_extension("ts"),
            path,
            script,
        }
    };
    let units: Vec<_> = scripts.into_iter().map(unit).collect();
    let overlays = units.iter().map(|unit| (unit.stub_path.clone(), unit.stub.text().to_owned())).collect();
    let compiler = open(units.iter().map(|unit| unit.stub_path.as_path()).collect(), overlays)?;

    compiler.resolve(|resolution| {
        let program = resolution.registry.cx.program;
        let edits: Vec<_> = units.iter().map(|unit| unit.without_old_angular(program, errors)).collect();
        // Whatever else is wrong may follow from what is missing.
        if !errors.is_empty() {
            return None;
        }
        match generate(resolution, &units, edits, &typings) {
            Ok(mut outputs) => {
                outputs.extend(shortcut.into_iter().flat_map(|shortcut| shortcut.redirect(entry)));
                let text = entry.converted_manifest(&program.project.angular.release.version.to_string());
                outputs.push(OutputFile { path: entry.directory.join("package.json"), text });
                Some(outputs)
            }
            Err(found) => {
                errors.extend(found.into_iter().map(|it| moved(it, compiler.files(), surroundings.files, &units)));
                None
            }
        }
    })
}

/// The overlays that make a project of some files.
fn project(entry: &EntryPoint, surroundings: &Surroundings, roots: &[&Path]) -> Vec<(PathBuf, String)> {
    let sibling = |it: &&EntryPoint| (it.name.clone(), json!([it.mirrored(&it.typings)]));
    let paths: Map<_, _> = surroundings.siblings.iter().map(sibling).collect();
    let tsconfig = json!({
        "compilerOptions": { "target": "ES2022", "module": "preserve", "experimentalDecorators": true, "paths": paths },
        "angularCompilerOptions": { "_angularCoreVersion": VIEW_ENGINE, "legacyOptionalChaining": true },
        "files": roots,
    });
    let own = (entry.directory.join(MIRROR).join("tsconfig.json"), tsconfig.to_string());
    surroundings.overlays.iter().cloned().chain([own]).collect()
}

struct Unit<'s> {
    script: Script<'s>,
    /// Of the converted script.
    path: PathBuf,
    stub: Code,
    stub_path: PathBuf,
}

impl Unit<'_> {
    fn module<'p>(&self, program: &'p Program) -> &'p Module {
        program.module(program.sources().id(&self.stub_path).expect("the stub is an overlay"))
    }

    /// Removes the decorators, and the imports of what Angular no longer has. It is an error if those are still used.
    fn without_old_angular(&self, program: &Program, errors: &mut Vec<Diagnostic>) -> Edits {
        let (script, module) = (&self.script, self.module(program));
        let package = |specifier: &str| program.requested(module, module.request_for(specifier)?);
        let is_angular = |specifier: &str| specifier.starts_with("@angular/");
        for (specifier, span) in &script.requests {
            let is_reported = errors.iter().any(|it| it.location == Some(Location::new(script.file, *span)));
            if is_angular(specifier) && package(specifier).is_none() && !is_reported {
                errors.push(missing(script, *span, format!("'{specifier}' is not installed, or no longer exists.")));
            }
        }
        errors.extend(find_removed_methods(program, script, module));
        let mut edits = script.without_decorators();
        for import in script.imports.iter().filter(|import| is_angular(&import.specifier)) {
            let is_gone = |package| !program.export(package, &import.name).is_some_and(|found| found.decl.is_value());
            let is_refused = |request: &(String, Span)| {
                request.0 == import.specifier
                    && errors.iter().any(|it| it.location == Some(Location::new(script.file, request.1)))
            };
            if package(&import.specifier).is_some_and(is_gone) && !script.requests.iter().any(is_refused) {
                let message = format!("'{}' no longer has '{}'.", import.specifier, import.name);
                match import.unused {
                    Some(span) => edits.remove(span),
                    None => errors.push(missing(script, import.span, message)),
                }
            }
        }
        edits
    }

    fn add_definitions(&self, module: &Module, changes: Changes, edits: &mut Edits) {
        if changes.classes.is_empty() {
            return;
        }
        edits.insert(
            self.script.body_start,
            format!("\n{CORE_IMPORT}{}{}", changes.imports.text(), changes.hoisted.text()),
        );
        let declarations = module.classes();
        for added in changes.classes {
            let name = declarations.iter().find(|it| it.get().span == added.span).map(|it| it.name());
            let Some(class) = self.script.classes.iter().find(|class| Some(class.name) == name) else { continue };
            let mut code = Code::from("\n");
            added.members.iter().for_each(|it| put!(code, "{}.{} = {};\n", class.name, it.name, it.value.text()));
            code.push(added.after.text());
            edits.insert(class.end, code);
        }
    }
}

fn generate(
    resolution: &Resolution,
    units: &[Unit],
    mut edits: Vec<Edits>,
    typings: &Typings,
) -> Outcome<Vec<OutputFile>> {
    let cx = resolution.registry.cx;
    let errors: Vec<_> = check::with_syntax_errors(cx.program, check::front_end(resolution));
    if errors.iter().any(Diagnostic::is_error) {
        return Err(errors.into_iter().filter(Diagnostic::is_error).collect());
    }
    let scripts: Vec<_> = units.iter().map(|unit| &unit.script).collect();
    let (mut outputs, exports) = typings.convert(resolution, units[0].module(cx.program), &scripts)?;
    edits[0].insert(units[0].script.text.len() as u32, exports);
    for (unit, mut edits) in units.iter().zip(edits) {
        let module = unit.module(cx.program);
        if let Some(file) = resolution.files.iter().find(|file| file.analysis.module.file == module.file) {
            unit.add_definitions(module, emit::changes(cx, file)?, &mut edits);
        }
        outputs.push(OutputFile {
            path: unit.path.clone(),
            text: edits.apply(unit.script.file, unit.script.text).into_text(),
        });
    }
    Ok(outputs)
}

/// The diagnostic for the sources of `to`. A place in a stub becomes the place in its script.
fn moved(diagnostic: Diagnostic, from: &Files, to: &Files, units: &[Unit]) -> Diagnostic {
    let location = diagnostic.location.and_then(|Location { file, span }| {
        let path = &from.sources()[file].path;
        let Some(unit) = units.iter().find(|unit| unit.stub_path == *path) else {
            return Some(Location::new(to.read(path).ok()?, Span::at(span.start)));
        };
        let origin = unit.stub.origins().iter().rfind(|origin| origin.offset <= span.start)?;
        let length = if let OriginKind::Copied(length) = origin.kind { length } else { 0 };
        let offset = |at: u32| origin.source_offset + length.min(at - origin.offset);
        Some(Location::new(origin.file, Span::new(offset(span.start), offset(span.end))))
    });
    Diagnostic { location, related: Vec::new(), ..diagnostic }
}
