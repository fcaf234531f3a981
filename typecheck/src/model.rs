//! What checking needs to know of classes, directives and pipes.

use std::sync::Arc;

use ngc_diagnostics::{Diagnostic, FileId, Location, Span};
use ngc_template::{Expr, InputKind, Matches, OutputKind, Template, TemplateText};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub struct Class {
    pub name: String,
    pub file: FileId,
    pub name_span: Span,
    /// The offset after its `}`.
    pub end: u32,
    pub reach: Reach,
    pub type_parameters: Vec<TypeParameter>,
}

/// From where a class can be named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    Exported(String),
    /// From the top level of its file.
    File,
    /// From the function or namespace around it.
    Nested,
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: String,
    pub constraint: Option<WrittenType>,
    pub default: Option<WrittenType>,
}

/// A type as some file spells it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenType {
    pub location: Location,
    /// Each of its names that other files would have to import, with the file that exports it and the name there.
    /// `None` if one is not exported.
    pub imports: Option<Vec<(Span, FileId, String)>>,
}

/// A directive with all that it inherits. As a host directive, it has only the bindings that its host exposes.
#[derive(Clone, Debug)]
pub struct Directive {
    pub class: Class,
    pub selector: Option<String>,
    pub export_as: Vec<String>,
    pub is_component: bool,
    pub is_host_directive: bool,
    /// For a host directive that its package does not export.
    pub import_error: Option<Box<Diagnostic>>,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    pub guards: Vec<Guard>,
    pub has_context_guard: bool,
    pub content_selectors: Vec<String>,
    /// Whether this is the `FormField` of signal forms.
    pub is_form_field: bool,
    /// Whether it has the methods of a `ControlValueAccessor`.
    pub is_value_accessor: bool,
}

#[derive(Clone, Debug)]
pub struct Input {
    /// The name in templates.
    pub name: String,
    pub property: String,
    pub is_required: bool,
    pub is_signal: bool,
    pub accepts: Accepts,
}

/// What decides the type of the values that an input takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Accepts {
    Property,
    /// A property that is private, protected or read-only.
    RestrictedProperty,
    /// The class does not declare the property.
    Anything,
    /// It has a transform that takes any value.
    Unknown,
    /// The static `ngAcceptInputType_…`.
    StaticMember,
    /// The type of its transform's parameter.
    Written(WrittenType),
}

#[derive(Clone, Debug)]
pub struct Output {
    pub name: String,
    pub property: String,
}

/// `ngTemplateGuard_…`, which narrows types inside a template by the value of an input.
#[derive(Clone, Debug)]
pub struct Guard {
    pub input: String,
    pub kind: GuardKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuardKind {
    /// The bound expression is the condition.
    Binding,
    /// A static method is.
    Method,
}

/// Where a template may use a dependency.
#[derive(Clone, Debug, Default)]
pub enum Availability {
    #[default]
    Everywhere,
    /// Inside a `@defer` with one of these names.
    InDefer(Vec<String>),
}

/// A directive on an element.
#[derive(Clone, Debug)]
pub struct Applied {
    pub directive: Arc<Directive>,
    pub availability: Availability,
    /// The properties that its hosts expose under several names, with those names.
    pub conflicts: Vec<(String, Vec<String>)>,
}

#[derive(Clone, Debug)]
pub struct Pipe {
    pub class: Class,
    pub availability: Availability,
}

/// What `schemas` allows beyond the DOM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Schema {
    #[default]
    Dom,
    CustomElements,
    Anything,
}

/// A component or a directive whose bindings are to be checked.
pub struct Subject<'a> {
    pub class: Class,
    /// The offset of its file's first import.
    pub file_start: u32,
    pub is_standalone: bool,
    pub schema: Schema,
    pub view: Option<View<'a>>,
    pub host: Option<Host<'a>>,
}

pub struct View<'a> {
    pub template: &'a Template<'a>,
    pub matches: Matches<Applied>,
    /// Those of its scope that the template uses.
    pub pipes: FxHashMap<&'a str, Pipe>,
    pub foreign_components: Vec<&'a str>,
    pub preserves_whitespace: bool,
}

pub struct Host<'a> {
    /// The elements that its selector names.
    pub elements: Vec<String>,
    /// Its host directives, and then itself.
    pub directives: Vec<Applied>,
    pub properties: Vec<HostProperty<'a>>,
    pub listeners: Vec<Listener<'a>>,
}

pub struct HostProperty<'a> {
    pub kind: InputKind,
    pub name: &'a str,
    pub key: Location,
    /// Absent for `@HostBinding`, which reads the member that it is on.
    pub value: Option<Located<'a>>,
}

/// An expression, with the text that its spans refer to.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub text: &'a TemplateText<'a>,
    pub expression: &'a Expr<'a>,
    /// The offset of the first escape in a host binding. As in ngc, an error after it is at the whole text.
    pub escape: Option<u32>,
}

pub struct Listener<'a> {
    pub kind: OutputKind<'a>,
    pub name: &'a str,
    pub target: Option<&'a str>,
    pub key: Location,
    pub location: Location,
    pub handler: Handler<'a>,
}

pub enum Handler<'a> {
    /// In a template.
    Output(&'a ngc_template::Output<'a>),
    Expression(Located<'a>),
    /// `@HostListener`. An argument that is not written as a string has only a place.
    Method {
        name: &'a str,
        location: Location,
        arguments: Vec<Result<Located<'a>, Location>>,
    },
}

/// The names and keywords in a piece of TypeScript.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '$')).filter(|word| !word.is_empty())
}

impl Class {
    pub fn location(&self) -> Location {
        Location::new(self.file, self.name_span)
    }
}

impl Directive {
    pub fn inputs_named<'d>(&'d self, name: &str) -> impl Iterator<Item = &'d Input> {
        self.inputs.iter().filter(move |input| input.name == name)
    }

    pub fn output_named(&self, name: &str) -> Option<&Output> {
        self.outputs.iter().find(|output| output.name == name)
    }
}

impl std::ops::Deref for Applied {
    type Target = Directive;

    fn deref(&self) -> &Directive {
        &self.directive
    }
}

impl ngc_template::Directive for Applied {
    fn is_component(&self) -> bool {
        self.is_component
    }

    fn is_exported_as(&self, name: &str) -> bool {
        self.export_as.iter().any(|exported| exported == name)
    }

    fn has_input(&self, name: &str) -> bool {
        self.inputs_named(name).next().is_some()
    }

    fn has_output(&self, name: &str) -> bool {
        self.output_named(name).is_some()
    }
}
