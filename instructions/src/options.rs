use ngc_diagnostics::Source;
use ngc_output::Code;
use ngc_template::Defer;

#[derive(Clone, Copy, Default)]
pub struct TemplateOptions<'a> {
    /// Of the component's class.
    pub name: &'a str,
    pub target: Target,
    pub optional_chaining: OptionalChaining,
    pub defer: DeferDependencies<'a>,
    /// Each element name that means a foreign component, with the expression for that component.
    pub foreign_components: &'a [(&'a str, Code)],
    pub i18n: I18nOptions<'a>,
    /// Present if elements are to tell development tools where they were written.
    pub source_locations: Option<SourceLocations<'a>>,
}

/// What the elements of a template can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Directives,
    /// No directive can match, so the lighter instructions will do.
    DomOnly,
}

/// What `a?.b` gives when there is no `a`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OptionalChaining {
    /// `undefined`, as in JavaScript.
    #[default]
    Native,
    /// `null`
    Legacy,
}

/// The functions, of the form `() => […]`, that load what `@defer` blocks need.
#[derive(Clone, Copy, Default)]
pub enum DeferDependencies<'a> {
    #[default]
    None,
    PerComponent(&'a Code),
    PerBlock(&'a dyn Fn(&Defer) -> Option<Code>),
}

/// These only name the variables through which Closure Compiler translates.
#[derive(Clone, Copy, Debug, Default)]
pub struct I18nOptions<'a> {
    /// The component's file, relative to the project.
    pub context_path: &'a str,
    pub use_external_ids: bool,
}

#[derive(Clone, Copy)]
pub struct SourceLocations<'a> {
    /// The template's file, relative to the project.
    pub path: &'a str,
    pub source: &'a Source,
}
