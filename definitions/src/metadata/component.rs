use std::sync::OnceLock;

use ngc_diagnostics::Source;
use ngc_output::Code;
use ngc_runtime_shims::{ChangeDetection, ViewEncapsulation};
use ngc_template::{NodeId, Template};

use crate::Expression;

/// What a component has besides its [`Directive`](crate::Directive) and its [`Dependencies`].
#[derive(Debug)]
pub struct Component<'a> {
    pub template: Template<'a>,
    pub template_source: TemplateSource,
    pub preserves_whitespace: bool,
    pub styles: Styles<'a>,
    pub encapsulation: ViewEncapsulation,
    pub change_detection: Option<Strategy>,
    pub animations: Option<Code>,
    pub view_providers: Option<Code>,
    pub foreign_components: Vec<(&'a str, Code)>,
    /// The path of the class's file, which names the variables of its messages.
    pub context_path: String,
    pub uses_external_message_ids: bool,
    /// The template's file and its path in the project, if elements are to carry their positions.
    pub located: Option<(String, &'a Source)>,
}

#[derive(Clone, Debug, Hash)]
pub enum TemplateSource {
    Literal(Code),
    Computed,
    File,
}

#[derive(Clone, Debug, Hash)]
pub enum Strategy {
    Known(ChangeDetection),
    /// In local mode.
    Written(Code),
}

/// What a template uses.
#[derive(Clone, Debug, Default, Hash)]
pub struct Dependencies<'a> {
    pub eager: Vec<Dependency<'a>>,
    pub timing: Timing,
    /// Every `@defer` in order, by the id of its body.
    pub deferred: Vec<(NodeId, Option<DeferLoader>)>,
    /// Whether all blocks have the same loader, which is then named after the component.
    pub has_shared_loader: bool,
    /// Whether no directive can be on any element, so that leaner instructions do.
    pub is_dom_only: bool,
}

/// When the list of dependencies is made.
#[derive(Clone, Debug, Default, Hash)]
pub enum Timing {
    #[default]
    Now,
    /// On first use, since some class is declared later.
    Delayed,
    /// In local mode the runtime works it out, from the user's `imports` if there are any.
    Runtime(Option<Code>),
}

#[derive(Clone, Debug, Hash)]
pub struct Dependency<'a> {
    pub class: Expression,
    /// Only partial declarations need it.
    pub kind: Option<DependencyKind<'a>>,
}

#[derive(Clone, Debug, Hash)]
pub enum DependencyKind<'a> {
    Directive {
        is_component: bool,
        selector: &'a str,
        inputs: Vec<&'a str>,
        outputs: Vec<&'a str>,
        export_as: Vec<&'a str>,
    },
    Pipe {
        name: &'a str,
    },
    NgModule,
}

/// The function that gives the dependencies of a `@defer`.
#[derive(Clone, Debug, Hash)]
pub enum DeferLoader {
    Of(Vec<Deferred>),
    Written(Code),
}

#[derive(Clone, Debug, Hash)]
pub enum Deferred {
    /// The file imports it anyway.
    Loaded(Expression),
    Lazy {
        specifier: String,
        name: String,
    },
}

/// A component's styles. A preprocessor or a bundler may replace them before definitions are written.
#[derive(Debug, Default)]
pub struct Styles<'a> {
    written: Vec<&'a str>,
    external: Vec<String>,
    replaced: OnceLock<(Vec<String>, Vec<String>)>,
}

impl<'a> Styles<'a> {
    pub fn new(texts: Vec<&'a str>, addresses: Vec<String>) -> Self {
        Self { written: texts, external: addresses, replaced: OnceLock::new() }
    }

    /// Only the first call counts.
    pub fn replace(&self, texts: Vec<String>, addresses: Vec<String>) {
        self.replaced.get_or_init(|| (texts, addresses));
    }

    pub fn texts(&self) -> Vec<&str> {
        self.replaced
            .get()
            .map_or_else(|| self.written.clone(), |(texts, _)| texts.iter().map(String::as_str).collect())
    }

    /// Of the styles that the runtime loads.
    pub fn addresses(&self) -> &[String] {
        self.replaced.get().map_or(&self.external, |(_, addresses)| addresses)
    }
}
