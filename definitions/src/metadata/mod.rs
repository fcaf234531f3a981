//! What the writers need to know of a class. Users' own expressions are already [`Code`].

mod component;
mod directive;
mod hash;
mod injection;

use ngc_output::Code;

pub use component::*;
pub use directive::*;
pub use injection::*;

#[derive(Clone, Debug, Hash)]
pub enum Expression {
    Code(Code),
    /// A name such as `a.b` that starts with one of the file's imports, which its own code may use only as a type.
    Binding(String),
    Import {
        specifier: String,
        name: String,
    },
}

/// The class that a definition is for.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct ClassName<'a> {
    /// Generated functions are named after it.
    pub name: &'a str,
    /// The expression that means the class.
    pub reference: &'a str,
    pub type_parameter_count: usize,
}

/// Another class, as code and as typings name it.
#[derive(Clone, Debug, Hash)]
pub struct ClassReference {
    pub value: Expression,
    pub ty: Expression,
}

#[derive(Clone, Debug, Hash)]
pub struct Pipe<'a> {
    pub class: ClassName<'a>,
    /// Without one, the runtime knows the pipe by the name of its class.
    pub name: Option<&'a str>,
    pub is_pure: bool,
    pub is_standalone: bool,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct NgModule<'a> {
    pub class: ClassName<'a>,
    pub bootstrap: ClassList,
    pub declarations: ClassList,
    pub imports: ClassList,
    pub exports: ClassList,
    /// Whether some class in the lists is declared after the module.
    pub has_forward_references: bool,
    pub schemas: Vec<Code>,
    pub id: Option<Code>,
}

#[derive(Clone, Debug, Hash)]
pub enum ClassList {
    Resolved(Vec<ClassReference>),
    /// In local mode the runtime reads the user's own expression.
    Written(Code),
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Injector<'a> {
    pub class: ClassName<'a>,
    pub providers: Option<Code>,
    pub imports: Vec<Expression>,
}

/// The dependencies of a component that its NgModule sets, because importing them would make a cycle.
#[derive(Clone, Debug, Hash)]
pub struct RemoteScope {
    pub component: Expression,
    pub directives: Vec<Expression>,
    pub pipes: Vec<Expression>,
    /// Whether the lists must wait until they are asked for.
    pub is_delayed: bool,
}

/// A class's decorators as data, for `TestBed` to compile it again.
#[derive(Clone, Debug, Default)]
pub struct ClassMetadata<'a> {
    pub class: ClassName<'a>,
    pub decorators: Code,
    pub constructor: Option<Code>,
    pub properties: Option<Code>,
    /// The names in `decorators` that only `@defer` loads, and the function that does.
    pub deferred: Option<(Vec<&'a str>, DeferLoader)>,
}

#[derive(Clone, Debug)]
pub struct DebugInfo<'a> {
    pub class: ClassName<'a>,
    /// The path within the project, and the line from 1.
    pub position: Option<(String, u32)>,
    pub forbids_orphans: bool,
}

/// What a component's definition needs from its file, when it is replaced while the page runs.
#[derive(Clone, Debug)]
pub struct HotReplacement<'a> {
    pub class: ClassName<'a>,
    /// By which the development server knows the component, escaped for an address.
    pub id: String,
    /// The names of the modules that generated code imports.
    pub namespaces: Vec<String>,
    /// The file's own names, each with the expression for its value.
    pub locals: Vec<(String, String)>,
}

impl Default for ClassList {
    fn default() -> Self {
        Self::Resolved(Vec::new())
    }
}

impl ClassList {
    pub fn resolved(&self) -> &[ClassReference] {
        if let Self::Resolved(classes) = self { classes } else { &[] }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Resolved(classes) if classes.is_empty())
    }
}
