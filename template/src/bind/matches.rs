use std::ops::Range;

use crate::{Defer, Element, ElementKind, Node, NodeId, Reference, Scopes, Subject, SymbolKind, Template};

/// What matching needs to know of a directive.
pub trait Directive {
    fn is_component(&self) -> bool;
    fn is_exported_as(&self, name: &str) -> bool;
    /// By the name that templates use.
    fn has_input(&self, name: &str) -> bool;
    /// By the name that templates use.
    fn has_output(&self, name: &str) -> bool;
}

/// The directives on each element and template.
#[derive(Debug)]
pub struct Matches<D> {
    /// In document order.
    directives: Vec<D>,
    /// For each of `directives`, the innermost `@defer` whose body it is in.
    defers: Vec<Option<NodeId>>,
    /// By [`NodeId`].
    ranges: Vec<Range<u32>>,
}

#[derive(Clone, Copy, Debug)]
pub enum ReferenceTarget<'m, D> {
    /// The element, or for `<ng-template>` its template.
    Element,
    Directive(&'m D),
}

impl<D> Matches<D> {
    /// `find` appends the directives that match a node, usually from a [`SelectorIndex`](crate::SelectorIndex), each
    /// after its host directives if those matter.
    pub fn new<'s>(template: &Template<'s>, mut find: impl FnMut(NodeId, &Subject<'s>, &mut Vec<D>)) -> Self {
        let mut matches = Self { directives: Vec::new(), defers: Vec::new(), ranges: vec![0..0; template.node_count] };
        matches.visit(&template.nodes, None, &mut find);
        matches
    }

    fn visit<'s>(
        &mut self,
        nodes: &[Node<'s>],
        defer: Option<NodeId>,
        find: &mut dyn FnMut(NodeId, &Subject<'s>, &mut Vec<D>),
    ) {
        for node in nodes {
            let mut record = |id: NodeId, subject: Subject<'s>| {
                let start = self.directives.len() as u32;
                find(id, &subject, &mut self.directives);
                self.ranges[id.index()] = start..self.directives.len() as u32;
                self.defers.resize(self.directives.len(), defer);
            };
            let element = match node {
                Node::Element(element) => Some(&**element),
                Node::Structural(template) => {
                    record(template.id, Subject::of_structural(template));
                    Some(&template.element)
                }
                Node::Defer(block) => {
                    self.visit(&block.body.children, Some(block.body.id), find);
                    block.secondary_blocks().for_each(|block| self.visit(&block.children, defer, find));
                    continue;
                }
                _ => None,
            };
            if let Some(element) = element.filter(|element| !matches!(element.kind, ElementKind::NgContent { .. })) {
                record(element.id, Subject::of_element(element));
            }
            node.for_each_child_list(|children| self.visit(children, defer, find));
        }
    }

    /// The directives on an element or a `*` template.
    pub fn of(&self, node: NodeId) -> &[D] {
        let range = &self.ranges[node.index()];
        &self.directives[range.start as usize..range.end as usize]
    }

    /// Every match in document order, with the innermost `@defer` whose body it is in. Those with none are eager.
    pub fn all(&self) -> impl Iterator<Item = (&D, Option<NodeId>)> {
        self.directives.iter().zip(self.defers.iter().copied())
    }
}

impl<D: Directive> Matches<D> {
    /// None if no directive on the element is exported by the reference's value.
    pub fn reference_target(&self, element: NodeId, reference: &Reference) -> Option<ReferenceTarget<'_, D>> {
        let mut directives = self.of(element).iter();
        if reference.value.trim().is_empty() {
            Some(directives.find(|on| on.is_component()).map_or(ReferenceTarget::Element, ReferenceTarget::Directive))
        } else {
            directives.find(|on| on.is_exported_as(reference.value)).map(ReferenceTarget::Directive)
        }
    }

    /// The first directive that takes an input or an attribute. If there is none, it is the element's.
    pub fn input_consumer(&self, node: NodeId, name: &str) -> Option<&D> {
        self.of(node).iter().find(|directive| directive.has_input(name))
    }

    pub fn output_consumer(&self, node: NodeId, name: &str) -> Option<&D> {
        self.of(node).iter().find(|directive| directive.has_output(name))
    }
}

impl<'s> Defer<'s> {
    /// The element that a trigger without a reference watches: the only one in the placeholder.
    pub fn implicit_trigger_element(&self) -> Option<&Element<'s>> {
        match &self.placeholder.as_ref()?.children[..] {
            [Node::Element(element)] if matches!(element.kind, ElementKind::Plain | ElementKind::NgContainer) => {
                Some(element)
            }
            _ => None,
        }
    }

    /// The element that a trigger's reference names: one that is in scope around the block or in its placeholder.
    pub fn trigger_element(&self, reference: &'s str, scopes: &Scopes<'s>) -> Option<NodeId> {
        let element_in = |view: NodeId| match scopes.lookup(Some(view), reference)? {
            symbol if symbol.view == Some(self.body.id) => None,
            symbol => match symbol.kind {
                SymbolKind::Reference { element } => Some(element),
                SymbolKind::Variable | SymbolKind::Let => None,
            },
        };
        let element = element_in(self.body.id).or_else(|| element_in(self.placeholder.as_ref()?.id))?;
        (!scopes.is_view(element)).then_some(element)
    }
}
