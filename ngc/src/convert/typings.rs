//! Adds to the typings of an entry point what the compiler reads from them: the `ɵ` members, the module of each
//! `ModuleWithProviders`, and an export for each class that an NgModule makes public.

use ngc_decorators::{Analysis, NgModule, Role, imported};
use ngc_definitions::{ClassReference, Expression, Imports};
use ngc_diagnostics::{Diagnostic, FileId, Ng, Span};
use ngc_lowering::OutputFile;
use ngc_output::{Edits, Quoted};
use ngc_program::{Decl, Module, Program, Reference, relative_import};
use ngc_scope::Resolution;
use ngc_view_engine::{EntryPoint, Script};
use rustc_hash::FxHashMap;

use super::Outcome;
use crate::emit;

const WITH_PROVIDERS: &str = "ModuleWithProviders";

pub struct Typings<'t> {
    program: &'t Program,
    entry: &'t EntryPoint,
    /// The entry point's own file, and then all that it imports by a relative path.
    modules: Vec<&'t Module>,
    by_name: FxHashMap<&'t str, Decl<'t>>,
}

/// The name that a class had before a bundler made it unique, as `A$1`.
fn original_name(name: &str) -> &str {
    name.rsplit_once('$').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(name, _)| name)
}

impl<'t> Typings<'t> {
    pub fn new(program: &'t Program, entry: &'t EntryPoint) -> Self {
        let mut modules: Vec<_> =
            program.sources().id(&entry.typings).map(|file| program.module(file)).into_iter().collect();
        let mut next = 0;
        while let Some(&module) = modules.get(next) {
            next += 1;
            let relative = module.requests.iter().filter(|request| request.specifier.starts_with('.'));
            for found in relative.filter_map(|request| program.requested_file(module, request)) {
                if program.sources()[found].path.starts_with(&entry.root) && !modules.iter().any(|it| it.file == found)
                {
                    modules.push(program.module(found));
                }
            }
        }
        let by_name = modules.iter().flat_map(|module| module.classes()).map(|class| (class.name(), class)).collect();
        Self { program, entry, modules, by_name }
    }

    pub fn type_parameters(&self, name: &str) -> usize {
        self.by_name.get(original_name(name)).and_then(|it| it.class()).map_or(0, |class| class.type_parameters.len())
    }

    /// `root` is the stub of the entry point's script. Also returns the exports to add to that script.
    pub fn convert<'p>(
        &self,
        resolution: &Resolution<'p>,
        root: &'p Module,
        scripts: &[&Script],
    ) -> Outcome<(Vec<OutputFile>, String)> {
        let pairing = Pairing { typings: self, resolution, root };
        let mut by_file = FxHashMap::<FileId, Vec<_>>::default();
        for analysis in resolution.files.iter().flat_map(|file| &file.analysis.classes) {
            if let Some(declared) = pairing.declaration_of(analysis.decl) {
                by_file.entry(declared.module.file).or_default().push((declared, analysis));
            }
        }
        let (script_exports, mut typings_exports) = pairing.private_exports()?;
        let mut outputs = Vec::new();
        for &module in &self.modules {
            let source = &self.program.sources()[module.file];
            let mut edits = pairing.members(module, by_file.get(&module.file).map_or(&[], Vec::as_slice))?;
            self.name_modules_with_providers(module, scripts, &mut edits);
            edits.insert(source.text.len() as u32, std::mem::take(&mut typings_exports));
            let text = edits.apply(module.file, &source.text).into_text();
            outputs.push(OutputFile { path: self.entry.mirrored(&source.path), text });
        }
        Ok((outputs, script_exports))
    }

    /// `ModuleWithProviders` needs its type argument today, and the compiler learns the module from that.
    fn name_modules_with_providers(&self, module: &Module, scripts: &[&Script], edits: &mut Edits) {
        let text = &self.program.sources()[module.file].text;
        let classes = module.classes();
        for (start, _) in text.match_indices(WITH_PROVIDERS) {
            let end = start + WITH_PROVIDERS.len();
            let before = text[..start].trim_end_matches(|c: char| c.is_alphanumeric() || c == '.').trim_end();
            let length = if text[end..].starts_with("<any>") { "<any>".len() } else { 0 };
            if !before.ends_with([':', '>'])
                || text[end + length..].starts_with(|c: char| c == '<' || c.is_alphanumeric())
            {
                continue;
            }
            let place = Span::new(end as u32, (end + length) as u32);
            let returned = classes.iter().find(|class| class.get().span.contains(place)).and_then(|class| {
                let method = class.class()?.members.iter().find(|member| member.span.contains(place))?;
                let mut namesakes =
                    scripts.iter().flat_map(|it| &it.classes).filter(|it| original_name(it.name) == class.name());
                let name =
                    namesakes.find_map(|it| it.module_methods.iter().find(|(name, _)| method.name.name == *name))?.1;
                let alias = name.rsplit_once('_').map(|(name, _)| name);
                self.by_name.get(original_name(name)).or_else(|| self.by_name.get(original_name(alias?)))
            });
            let argument = match returned.and_then(|&class| self.type_in(module, class)) {
                Some(Expression::Import { specifier, name }) => format!("<import({}).{name}>", Quoted(&specifier)),
                Some(Expression::Code(name)) => format!("<{}>", name.text()),
                _ => "<any>".to_owned(),
            };
            edits.replace(place, argument);
        }
    }

    /// How one file of the typings names a class of another, if that exports it.
    fn type_in(&self, module: &Module, class: Decl<'t>) -> Option<Expression> {
        if class.module.file == module.file {
            return Some(Expression::Code(class.name().into()));
        }
        let specifier = relative_import(self.program.path(module), self.program.path(class.module));
        Some(imported(&specifier, self.program.export_name(class.module.decl(), class)?))
    }
}

/// The classes of the stubs, beside their declarations in the typings.
struct Pairing<'a, 't, 'p> {
    typings: &'a Typings<'t>,
    resolution: &'a Resolution<'p>,
    root: &'p Module,
}

impl<'t, 'p> Pairing<'_, 't, 'p> {
    fn stubs(&self) -> &'p Program {
        self.resolution.registry.cx.program
    }

    fn declaration_of(&self, class: Decl<'p>) -> Option<Decl<'t>> {
        let Typings { program, modules, by_name, .. } = self.typings;
        let exported = self.stubs().export_name(self.root.decl(), class);
        let by_export = exported.and_then(|name| program.export(modules.first()?.decl(), name));
        by_export.map(|found| found.decl).or_else(|| by_name.get(original_name(class.name())).copied())
    }

    fn own_exports(&self) -> impl Iterator<Item = Decl<'p>> {
        let roles =
            self.resolution.files.iter().flat_map(|file| &file.analysis.classes).filter_map(|it| it.role.as_ref());
        let modules = roles.filter_map(|role| if let Role::NgModule(module) = role { Some(module) } else { None });
        modules.flat_map(|module| &module.exports.classes).map(|it| it.decl).filter(|it| !it.module.is_typings())
    }

    /// For the script and for the typings. An application imports each directive that its templates use, so the entry
    /// point must export those that View Engine reached by a deep path.
    fn private_exports(&self) -> Outcome<(String, String)> {
        let (mut for_script, mut for_typings) = (String::new(), String::new());
        let mut seen = Vec::new();
        for class in self.own_exports().filter(|&it| self.stubs().export_name(self.root.decl(), it).is_none()) {
            if seen.contains(&class) {
                continue;
            }
            let alias = format!("ɵ{}{}", class.name(), seen.len());
            seen.push(class);
            let export = |expression| match expression {
                Expression::Import { specifier, name } => {
                    format!("\nexport {{ {name} as {alias} }} from {};", Quoted(&specifier))
                }
                Expression::Code(name) => format!("\nexport {{ {} as {alias} }};", name.text()),
                Expression::Binding(name) => format!("\nexport {{ {name} as {alias} }};"),
            };
            let in_script = match self.stubs().export_name(class.module.decl(), class) {
                _ if class.module.file == self.root.file => Expression::Binding(class.name().into()),
                Some(name) => {
                    imported(&relative_import(self.stubs().path(self.root), self.stubs().path(class.module)), name)
                }
                None => return Err(undeclared(class)),
            };
            for_script += &export(in_script);
            for_typings += &export(self.type_in(self.typings.modules[0], class)?);
        }
        Ok((for_script, for_typings))
    }

    fn type_in(&self, module: &Module, class: Decl<'p>) -> Outcome<Expression> {
        self.declaration_of(class).and_then(|it| self.typings.type_in(module, it)).ok_or_else(|| undeclared(class))
    }

    fn members(&self, module: &Module, classes: &[(Decl<'t>, &Analysis<'p>)]) -> Outcome<Edits> {
        let is_declared = |name: &str| module.declares(name);
        let mut imports = Imports::new(&Imports::free_alias(0, &is_declared), &is_declared);
        let mut edits = Edits::default();
        for &(declared, analysis) in classes {
            let lists = match &analysis.role {
                Some(Role::NgModule(ng_module)) => Some(self.public_lists(module, ng_module)?),
                _ => None,
            };
            let members = emit::members(self.resolution.registry.cx, analysis, &mut imports, lists.as_ref());
            let members = members.map_err(|error| vec![*error])?.into_text();
            // The typings don't have the names that the bundler made up.
            let members = members.replace(&format!("<{}", analysis.decl.name()), &format!("<{}", declared.name()));
            edits.insert(declared.get().span.end - 1, members);
        }
        let text = &self.typings.program.sources()[module.file].text;
        edits.insert(emit::end_of_imports(module, text), imports.statements(!classes.is_empty()));
        Ok(edits)
    }

    /// The declarations, imports and exports that an application has to know of.
    fn public_lists(&self, module: &Module, ng_module: &NgModule<'p>) -> Outcome<[Vec<ClassReference>; 3]> {
        let reference = |class: &Reference<'p>| {
            let ty = if class.decl.module.is_typings() {
                let import = self.stubs().import_in(class, ng_module.decl.module, ng_module.decl.name_location());
                import.map(|it| imported(&it.specifier, it.name)).map_err(|error| vec![*error])?
            } else {
                self.type_in(module, class.decl)?
            };
            Ok(ClassReference { value: ty.clone(), ty })
        };
        let exports = &ng_module.exports.classes;
        let declarations =
            ng_module.declarations.classes.iter().filter(|it| exports.iter().any(|other| other.decl == it.decl));
        Ok([
            declarations.map(reference).collect::<Outcome<_>>()?,
            Vec::new(),
            exports.iter().map(reference).collect::<Outcome<_>>()?,
        ])
    }
}

fn undeclared(class: Decl) -> Vec<Diagnostic> {
    let message = format!("An NgModule exports '{}', but no file of the package's typings does.", class.name());
    vec![Diagnostic::error(Ng::ImportGenerationFailure, class.name_location(), message)]
}
