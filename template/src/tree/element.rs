use std::sync::Arc;

use ngc_diagnostics::Span;

use crate::{Expr, Message, Node, NodeId, Placeholders, Strings, Variable};

#[derive(Debug)]
pub struct Element<'s> {
    pub id: NodeId,
    pub kind: ElementKind<'s>,
    /// With its namespace if it has one: `:svg:rect`. See [`split_namespace`].
    pub name: &'s str,
    /// On `<ng-content>`, every attribute as it is written, a `*` attribute too; it has no bindings or references.
    pub attributes: Vec<Attribute<'s>>,
    /// `[(a)]` gives an input `a` and an output `aChange`.
    pub inputs: Vec<Input<'s>>,
    pub outputs: Vec<Output<'s>>,
    pub references: Vec<Reference<'s>>,
    /// Only `<ng-template>` has them.
    pub variables: Vec<Variable<'s>>,
    /// Inside `ngNonBindable` these are plain elements and text.
    pub children: Vec<Node<'s>>,
    pub i18n: Option<ElementI18n<'s>>,
    pub span: Span,
    pub start_span: Span,
    /// The start tag again if that closes itself.
    pub end_span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementKind<'s> {
    Plain,
    NgContainer,
    NgTemplate,
    /// The selector is `*` by default.
    NgContent {
        selector: &'s str,
    },
}

#[derive(Clone, Debug)]
pub enum ElementI18n<'s> {
    /// The element has the `i18n` attribute, and its content is this message.
    Message(Arc<Message<'s>>),
    /// The element is inside a message.
    Placeholders(Placeholders<'s>),
}

/// The template that a `*` attribute puts around its element.
#[derive(Debug)]
pub struct Structural<'s> {
    pub id: NodeId,
    /// The keys without an expression: `ngFor` in `*ngFor="let a of b"`.
    pub attributes: Vec<Attribute<'s>>,
    /// The keys with one: `ngForOf`.
    pub inputs: Vec<Input<'s>>,
    pub variables: Vec<Variable<'s>>,
    pub element: Element<'s>,
}

/// An attribute without a binding or an interpolation.
#[derive(Clone, Debug)]
pub struct Attribute<'s> {
    /// With its namespace if it has one: `:xlink:href`.
    pub name: &'s str,
    pub value: &'s str,
    pub i18n: Option<Arc<Message<'s>>>,
    pub span: Span,
    pub key_span: Span,
    pub value_span: Option<Span>,
}

/// `[name]="value"`, or an attribute with an interpolation.
#[derive(Clone, Debug)]
pub struct Input<'s> {
    pub kind: InputKind,
    /// Without `attr.`, `class.`, `style.`, `@` or a unit, but with `animate.`. It is not mapped to the DOM's name:
    /// `for` stays `for`. An attribute has its namespace as `:xlink:href`.
    pub name: &'s str,
    /// `px` in `[style.width.px]`.
    pub unit: Option<&'s str>,
    pub value: Expr<'s>,
    pub i18n: Option<Arc<Message<'s>>>,
    pub span: Span,
    /// What is inside the brackets, with its prefix and unit.
    pub key_span: Span,
    pub value_span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// `[class]` and `[style]` too.
    Property,
    TwoWay,
    Attribute,
    Class,
    Style,
    /// `[animate.enter]`
    Animation,
    /// `[@trigger]`
    LegacyAnimation,
}

/// `(name)="handler"`
#[derive(Clone, Debug)]
pub struct Output<'s> {
    pub kind: OutputKind<'s>,
    pub name: &'s str,
    /// `window` in `(window:resize)`.
    pub target: Option<&'s str>,
    /// For a two-way binding, just the expression that is written to.
    pub handler: Expr<'s>,
    pub span: Span,
    pub key_span: Span,
    pub handler_span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind<'s> {
    Event,
    TwoWay,
    /// `(animate.enter)`
    Animation,
    /// `(@trigger.done)`
    LegacyAnimation {
        phase: &'s str,
    },
}

/// `#name="value"`
#[derive(Clone, Debug)]
pub struct Reference<'s> {
    pub id: NodeId,
    pub name: &'s str,
    pub value: &'s str,
    pub span: Span,
    pub key_span: Span,
    pub value_span: Option<Span>,
}

impl<'s> Element<'s> {
    pub fn local_name(&self) -> &'s str {
        split_namespace(self.name).1
    }
}

impl<'s> Structural<'s> {
    /// The element whose attributes, inputs and outputs the template repeats, so that it is projected as the element
    /// would be. `animate.` attributes and inputs are not repeated.
    pub fn stands_for(&self) -> Option<&Element<'s>> {
        matches!(self.element.kind, ElementKind::Plain | ElementKind::NgContainer).then_some(&self.element)
    }
}

/// Splits `:svg:rect` into `svg` and `rect`.
pub fn split_namespace(name: &str) -> (Option<&str>, &str) {
    match name.strip_prefix(':').and_then(|rest| rest.split_once(':')) {
        Some((namespace, local)) if !namespace.is_empty() => (Some(namespace), local),
        _ => (None, name),
    }
}

pub(crate) fn join_namespace<'s>(namespace: &str, local: &'s str, strings: &'s Strings) -> &'s str {
    if namespace.is_empty() { local } else { strings.keep([":", namespace, ":", local].concat()) }
}
