//! The template tree: elements with their bindings told apart, text, and blocks.

mod blocks;
mod defer;
mod element;
mod print;

use std::sync::Arc;

use ngc_diagnostics::Span;

pub use blocks::*;
pub use defer::*;
pub use element::*;

use crate::{Expr, Identifier, Interpolation, Message};

/// Numbers the elements, blocks and declarations of one template, densely from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub enum Node<'s> {
    Text(Text<'s>),
    BoundText(Box<BoundText<'s>>),
    Icu(Box<Icu<'s>>),
    Element(Box<Element<'s>>),
    Structural(Box<Structural<'s>>),
    If(Box<If<'s>>),
    For(Box<For<'s>>),
    Switch(Box<Switch<'s>>),
    Defer(Box<Defer<'s>>),
    Boundary(Box<Boundary<'s>>),
    Content(Box<Content<'s>>),
    Let(Box<Let<'s>>),
}

#[derive(Debug)]
pub struct Text<'s> {
    pub value: &'s str,
    /// Without leading whitespace.
    pub span: Span,
}

#[derive(Debug)]
pub struct BoundText<'s> {
    pub value: Interpolation<'s>,
    /// Without leading whitespace.
    pub span: Span,
    /// In a translated section, the name that the message has for each expression.
    pub placeholders: Vec<&'s str>,
}

/// `{count, plural, …}`
#[derive(Debug)]
pub struct Icu<'s> {
    /// Its only part is a [`Part::Icu`](crate::Part::Icu).
    pub message: Arc<Message<'s>>,
    /// Its name in the enclosing message, if it is not the whole of that.
    pub placeholder: Option<&'s str>,
    /// What each placeholder of the message stands for, as a `Text` or a `BoundText`. The `VAR_…` switches come first.
    pub values: Vec<(&'s str, Node<'s>)>,
    pub span: Span,
}

/// `@let name = value;`
#[derive(Debug)]
pub struct Let<'s> {
    pub id: NodeId,
    pub name: Identifier<'s>,
    pub value: Expr<'s>,
    pub span: Span,
    pub value_span: Span,
}

/// A name that a view takes from its context: `let-a="b"`, `let a = b`, `b as a`, a loop's item, `$index`.
#[derive(Clone, Debug)]
pub struct Variable<'s> {
    pub id: NodeId,
    pub name: &'s str,
    /// The property of the context. Empty in `let-a`, which means `$implicit`, and in `@content`.
    pub value: &'s str,
    /// Empty, at the end of the block's header, for a variable that the block declares by itself.
    pub span: Span,
    pub key_span: Span,
    pub value_span: Option<Span>,
}

impl<'s> Node<'s> {
    /// Whether `predicate` holds for this node's element, or for one of its descendants.
    pub fn has_element(&self, predicate: &impl Fn(&Element<'s>) -> bool) -> bool {
        let mut is_found = match self {
            Self::Element(element) => predicate(element),
            Self::Structural(template) => predicate(&template.element),
            _ => false,
        };
        self.for_each_child_list(|children| {
            is_found = is_found || children.iter().any(|child| child.has_element(predicate));
        });
        is_found
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Text(text) => text.span,
            Self::BoundText(text) => text.span,
            Self::Icu(icu) => icu.span,
            Self::Element(element) => element.span,
            Self::Structural(structural) => structural.element.span,
            Self::If(block) => block.span,
            Self::For(block) => block.span,
            Self::Switch(block) => block.span,
            Self::Defer(block) => block.span,
            Self::Boundary(block) => block.span,
            Self::Content(content) => content.body.span,
            Self::Let(declaration) => declaration.span,
        }
    }

    /// Visits each list of nodes directly inside this one, looking through a `*` attribute to its element's children.
    pub fn for_each_child_list<'t>(&'t self, mut visit: impl FnMut(&'t [Node<'s>])) {
        let mut block = |block: &'t Block<'s>| visit(&block.children);
        match self {
            Self::Text(_) | Self::BoundText(_) | Self::Icu(_) | Self::Let(_) => {}
            Self::Element(element) => visit(&element.children),
            Self::Structural(structural) => visit(&structural.element.children),
            Self::If(node) => node.branches.iter().for_each(|branch| block(&branch.body)),
            Self::For(node) => std::iter::once(&node.body).chain(&node.empty).for_each(block),
            Self::Switch(node) => node.groups.iter().for_each(|group| block(&group.body)),
            Self::Defer(node) => std::iter::once(&node.body).chain(node.secondary_blocks()).for_each(block),
            Self::Boundary(node) => {
                block(&node.body);
                node.handlers.iter().for_each(|handler| block(&handler.body));
            }
            Self::Content(node) => block(&node.body),
        }
    }
}
