//! A run of blocks, and the declarations that they share.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use ngc_diagnostics::{Diagnostic, FileId, Location, Sources, Span};
use ngc_output::{Quoted, put};
use rustc_hash::FxHashMap;

use super::text::{Statements, Text};
use crate::model::{Accepts, Class, Directive, Input, Reach, TypeParameter, WrittenType, words};

const CORE: &str = "@angular/core";

/// A diagnostic that depends on the type of an expression, which a `satisfies` in the block tests.
#[derive(Debug)]
pub(crate) struct Probe {
    pub diagnostic: Diagnostic,
    pub condition: ProbeCondition,
}

/// When the diagnostic of a probe is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProbeCondition {
    /// The `satisfies` fails.
    Fails,
    /// It fails, and TypeScript's message names a signal type.
    IsSignal,
    IsNotSignal,
}

/// The bindings that are imported from each module.
#[derive(Default)]
pub(crate) struct Imports(pub BTreeMap<String, Vec<String>>);

impl fmt::Display for Imports {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(module, names)| writeln!(f, "import {{{}}} from {};", names.join(", "), Quoted(module)))
    }
}

pub(crate) struct Unit<'a> {
    sources: &'a Sources,
    /// The class that the unit stands after. Usually there is none, and the unit is a file of its own.
    site: Option<&'a Class>,
    /// The name for each import and declaration, by its text.
    names: FxHashMap<String, String>,
    /// The same for the exported classes, which are named far more often, by their file and their end.
    classes: FxHashMap<(FileId, u32), String>,
    pub imports: Imports,
    declarations: String,
    /// Checks that read nothing of a component.
    pub constant_checks: Statements,
    pub blocks: Text,
    /// Exports that the checker's copies of other files must gain.
    pub exports: Vec<(FileId, String)>,
    pub probes: Vec<Probe>,
    /// What was found without the checker.
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Unit<'a> {
    pub fn new(sources: &'a Sources, site: Option<&'a Class>) -> Self {
        Self {
            sources,
            site,
            names: FxHashMap::default(),
            classes: FxHashMap::default(),
            imports: Imports::default(),
            declarations: String::new(),
            constant_checks: Statements::default(),
            blocks: Text::default(),
            exports: Vec::new(),
            probes: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    pub fn site(&self) -> Option<&'a Class> {
        self.site
    }

    /// Everything but the imports. `None` if there is nothing to check.
    pub fn body(&self) -> Option<Text> {
        if self.blocks.is_empty() && self.constant_checks.text.is_empty() {
            return None;
        }
        let mut text = Text::default();
        put!(text, "var _: any;\n{}", self.declarations);
        text.append(&self.constant_checks.text);
        text.append(&self.blocks);
        Some(text)
    }

    pub fn core(&mut self, name: &str) -> String {
        self.import(CORE, name)
    }

    pub fn import(&mut self, module: &str, export: &str) -> String {
        let key = format!("{module}\0{export}");
        if let Some(name) = self.names.get(&key) {
            return name.clone();
        }
        let name = self.name(key, export);
        self.imports.0.entry(module.to_owned()).or_default().push(format!("{} as {name}", ngc_output::Key(export)));
        name
    }

    /// The name of a constant with this value.
    pub fn constant(&mut self, hint: &str, value: String) -> String {
        self.declare("const", hint, value)
    }

    pub fn type_alias(&mut self, hint: &str, value: String) -> String {
        self.declare("type", hint, value)
    }

    /// A name for the class, as a value and as a type.
    pub fn class(&mut self, class: &Class) -> String {
        match &class.reach {
            Reach::Nested => class.name.clone(),
            Reach::Exported(_) if let Some(name) = self.classes.get(&(class.file, class.end)) => name.clone(),
            Reach::Exported(export) => {
                let name = self.import_from(class.file, export);
                self.classes.insert((class.file, class.end), name.clone());
                name
            }
            Reach::File => {
                let export = format!("ɵ{}", class.name);
                self.exports.push((class.file, format!("export {{{} as {export}}};", class.name)));
                self.import_from(class.file, &export)
            }
        }
    }

    /// The class's `<T extends …>`, or nothing. Each parameter has a default, which is `any` unless it has its own.
    pub fn type_parameters(&mut self, class: &Class) -> String {
        let mut declarations = Vec::new();
        for parameter in &class.type_parameters {
            let mut written = |ty: &WrittenType| self.written_type(ty, &class.type_parameters);
            let constraint = parameter.constraint.as_ref().map(|ty| format!(" extends {}", written(ty)));
            let default = parameter.default.as_ref().map_or_else(|| "any".into(), written);
            declarations.push(format!("{}{} = {default}", parameter.name, constraint.unwrap_or_default()));
        }
        angled(declarations)
    }

    /// The type of the values that an input takes, if its property does not decide that.
    pub fn accepted_type(&mut self, directive: &Directive, input: &Input) -> Option<String> {
        match &input.accepts {
            Accepts::Written(ty) => Some(self.written_type(ty, &[])),
            Accepts::Unknown => Some("unknown".into()),
            Accepts::StaticMember => {
                let member = format!("ngAcceptInputType_{}", input.property);
                Some(format!("(typeof {})[{}]", self.class(&directive.class), Quoted(&member)))
            }
            _ => None,
        }
    }

    /// A function that infers a generic directive's type arguments from an object of its inputs.
    pub fn type_constructor(&mut self, directive: &Directive) -> String {
        let instance = format!("{}{}", self.class(&directive.class), type_arguments(&directive.class));
        let (mut plain, mut coerced, mut signals) = (Vec::new(), Vec::new(), Vec::new());
        for input in &directive.inputs {
            let key = Quoted(&input.property).to_string();
            match self.accepted_type(directive, input) {
                _ if input.is_signal => signals.push(key),
                Some(accepted) => coerced.push(format!("{key}: {accepted}")),
                None => plain.push(key),
            }
        }
        let mut parts = Vec::new();
        if !plain.is_empty() {
            parts.push(format!("Pick<{instance}, {}>", plain.join(" | ")));
        }
        if !coerced.is_empty() || directive.inputs.is_empty() {
            parts.push(format!("{{{}}}", coerced.join(", ")));
        }
        if !signals.is_empty() {
            parts.push(format!("{}<{instance}, {}>", self.core("ɵUnwrapDirectiveSignalInputs"), signals.join(" | ")));
        }
        let parameters = self.type_parameters(&directive.class);
        let hint = format!("new{}", directive.class.name);
        self.constant(&hint, format!("null! as {parameters}(inputs: {}) => {instance}", parts.join(" & ")))
    }

    /// The same type in this unit's terms. `parameters` are the type parameters that it may name.
    fn written_type(&mut self, ty: &WrittenType, parameters: &[TypeParameter]) -> String {
        let Location { file, span } = ty.location;
        let source = self.sources[file].text.as_str();
        if let Some(imports) = &ty.imports {
            let (mut text, mut done) = (String::new(), span.start);
            for (name, exporter, export) in imports {
                text += Span::new(done, name.start).text(source);
                text += &self.import_from(*exporter, export);
                done = name.end;
            }
            return text + Span::new(done, span.end).text(source);
        }
        let text = span.text(source);
        if self.site.is_some_and(|site| site.file == file) {
            return text.to_owned();
        }
        // Its file has to export it. Unlike an alias, the member of an interface leaves no trace in messages.
        let export = format!("ɵType{}", span.start);
        let named =
            parameters.iter().map(|parameter| &parameter.name).filter(|name| words(text).any(|word| word == *name));
        let arguments = angled(named.cloned().collect());
        self.exports.push((file, format!("export interface {export}{arguments} {{ type: {text} }}")));
        format!("{}{arguments}[\"type\"]", self.import_from(file, &export))
    }

    fn import_from(&mut self, file: FileId, export: &str) -> String {
        self.import(&specifier(&self.sources[file].path), export)
    }

    fn declare(&mut self, keyword: &str, hint: &str, value: String) -> String {
        if let Some(name) = self.names.get(&value) {
            return name.clone();
        }
        let name = self.name(value.clone(), hint);
        self.declarations += &format!("{keyword} {name} = {value};\n");
        name
    }

    fn name(&mut self, key: String, hint: &str) -> String {
        let hint = hint.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        // Units in one file share its imports.
        let site = self.site.map_or(Cow::Borrowed(""), |class| format!("_{}", class.end).into());
        let name = format!("_{hint}_{}{site}", self.names.len());
        self.names.insert(key, name.clone());
        name
    }
}

/// The class's `<T, U>`, or nothing.
pub(super) fn type_arguments(class: &Class) -> String {
    angled(class.type_parameters.iter().map(|parameter| parameter.name.clone()).collect())
}

pub(super) fn angled(items: Vec<String>) -> String {
    if items.is_empty() { String::new() } else { format!("<{}>", items.join(", ")) }
}

/// An absolute specifier with the extension of the file's JavaScript, which every kind of resolution accepts.
fn specifier(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let Some((stem, extension)) = path.rsplit_once('.') else { return path };
    format!("{}.{}", stem.strip_suffix(".d").unwrap_or(stem), extension.replace("ts", "js"))
}
