use ngc_output::Code;

use crate::{ClassName, Expression};

#[derive(Clone, Debug, Hash)]
pub struct Factory<'a> {
    pub class: ClassName<'a>,
    pub target: FactoryTarget,
    pub constructor: Constructor<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FactoryTarget {
    Directive,
    Component,
    Injectable,
    Pipe,
    NgModule,
    Service,
}

#[derive(Clone, Debug, Hash)]
pub enum Constructor<'a> {
    Injects(Vec<Injection<'a>>),
    Inherited,
    /// Some parameter has no token, so the class can only be extended.
    Invalid,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Injection<'a> {
    pub token: Option<Expression>,
    /// For `@Attribute`: the name, if it is a literal.
    pub attribute: Option<Option<&'a str>>,
    pub is_host: bool,
    pub is_optional: bool,
    pub is_self: bool,
    pub skips_self: bool,
}

/// An expression, without the `forwardRef` that may have been around it.
#[derive(Clone, Debug, Hash)]
pub struct Forwardable {
    pub target: Code,
    pub is_forward: bool,
}

#[derive(Clone, Debug, Hash)]
pub struct Injectable<'a> {
    pub class: ClassName<'a>,
    pub provided_in: Option<Forwardable>,
    pub recipe: Recipe<'a>,
}

/// How an injectable's value is made. The lists are its `deps`.
#[derive(Clone, Debug, Hash)]
pub enum Recipe<'a> {
    Itself,
    Value(Forwardable),
    Existing(Forwardable),
    Class(Forwardable, Option<Vec<Injection<'a>>>),
    Factory(Code, Option<Vec<Injection<'a>>>),
}

#[derive(Clone, Debug, Hash)]
pub struct Service<'a> {
    pub class: ClassName<'a>,
    pub is_auto_provided: bool,
    pub factory: Option<Code>,
}

impl Injection<'_> {
    /// The names of the flags that are set.
    pub(crate) fn flags(&self) -> impl Iterator<Item = &'static str> {
        let all = [
            ("host", self.is_host),
            ("optional", self.is_optional),
            ("self", self.is_self),
            ("skipSelf", self.skips_self),
        ];
        all.into_iter().filter_map(|(name, is_set)| is_set.then_some(name))
    }
}
