use indexmap::IndexMap;
use ngc_instructions::OptionalChaining;
use ngc_output::Code;
use ngc_template::{HostListener, HostProperty, Selector};
use rustc_hash::FxBuildHasher;

use crate::{ClassName, ClassReference, Forwardable};

/// Keeps each key at the place where it was first set, as JavaScript's objects do.
pub type Named<'a, T> = IndexMap<&'a str, T, FxBuildHasher>;

/// What directives and components have in common.
#[derive(Debug, Default)]
pub struct Directive<'a> {
    pub class: ClassName<'a>,
    pub selector: Option<&'a str>,
    /// The alternatives of `selector`.
    pub selectors: Vec<Selector>,
    pub export_as: Vec<&'a str>,
    pub is_standalone: bool,
    /// By the name of the property.
    pub inputs: Named<'a, Input<'a>>,
    /// The name that templates use, by the name of the property.
    pub outputs: Named<'a, &'a str>,
    pub content_queries: Vec<Query<'a>>,
    pub view_queries: Vec<Query<'a>>,
    pub host: Host<'a>,
    pub host_directives: Vec<HostDirective<'a>>,
    pub providers: Option<Code>,
    pub has_base_class: bool,
    pub has_on_changes: bool,
    /// For a form control: the input that it passes through, if any.
    pub control: Option<Option<&'a str>>,
    pub optional_chaining: OptionalChaining,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Input<'a> {
    /// The name that templates use.
    pub alias: &'a str,
    pub is_required: bool,
    pub is_signal: bool,
    pub transform: Option<Code>,
}

#[derive(Clone, Debug, Hash)]
pub struct Query<'a> {
    pub property: &'a str,
    pub predicate: Predicate<'a>,
    pub read: Option<Code>,
    pub is_first_only: bool,
    pub has_descendants: bool,
    pub is_static: bool,
    pub is_signal: bool,
    pub emits_distinct_changes_only: bool,
}

#[derive(Clone, Debug, Hash)]
pub enum Predicate<'a> {
    /// Template references, each maybe a list with commas.
    Names(Vec<&'a str>),
    Token(Forwardable),
}

/// All keys are without their brackets.
#[derive(Debug, Default)]
pub struct Host<'a> {
    pub attributes: Named<'a, HostValue<'a>>,
    pub properties: Named<'a, HostProperty<'a>>,
    pub listeners: Named<'a, HostListener<'a>>,
}

#[derive(Clone, Debug, Hash)]
pub enum HostValue<'a> {
    Text(&'a str),
    Expression(Code),
}

#[derive(Clone, Debug)]
pub struct HostDirective<'a> {
    pub class: ClassReference,
    pub is_forward: bool,
    /// The host's name for each input that it exposes.
    pub inputs: Option<Named<'a, &'a str>>,
    pub outputs: Option<Named<'a, &'a str>>,
}
