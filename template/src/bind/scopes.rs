use ngc_diagnostics::Span;
use rustc_hash::FxHashMap;

use crate::{
    Block, Defer, Element, ElementKind, Expr, ExprKind, Identifier, Input, InputKind, NameId, Node, NodeId, Output,
    TriggerKind, Variable,
};

/// A name that the template declares.
#[derive(Clone, Copy, Debug)]
pub struct Symbol<'s> {
    /// Of its [`Variable`], [`Reference`](crate::Reference) or [`Let`](crate::Let).
    pub id: NodeId,
    pub name: &'s str,
    pub kind: SymbolKind,
    /// The block, `<ng-template>`, `<ng-content>` or `*` template whose view declares it; none at the top.
    pub view: Option<NodeId>,
    /// The whole declaration.
    pub span: Span,
    /// Whether a nested view or a callback reads it, so that its value must outlive its view's update.
    pub is_captured: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Variable,
    Reference { element: NodeId },
    Let,
}

#[derive(Clone, Copy, Debug)]
pub struct PipeUse<'s> {
    pub name: Identifier<'s>,
    /// The innermost `@defer` whose body it is in.
    pub defer: Option<NodeId>,
}

/// The names that each view declares, and which of them each expression reads.
#[derive(Debug, Default)]
pub struct Scopes<'s> {
    symbols: Vec<Symbol<'s>>,
    /// Indices of symbols. If a view declares a name twice, the first counts.
    declared: FxHashMap<(Option<NodeId>, &'s str), u32>,
    parents: FxHashMap<NodeId, Option<NodeId>>,
    /// Indices of symbols, by [`NameId`].
    targets: Vec<Option<u32>>,
    pipes: Vec<PipeUse<'s>>,
    defers: Vec<(NodeId, Option<NodeId>)>,
}

impl<'s> Scopes<'s> {
    pub(crate) fn new(nodes: &[Node<'s>], name_count: u32) -> Self {
        let scopes = Self { targets: vec![None; name_count as usize], ..Self::default() };
        let mut resolver = Resolver { scopes, view: None, defer: None, in_callback: false, reads: Vec::new() };
        resolver.nodes(nodes);
        // A name can be read before it is declared, so reads are looked up last.
        let Resolver { mut scopes, reads, .. } = resolver;
        if !scopes.symbols.is_empty() {
            for Read { view, name, id, in_callback } in reads {
                let target = scopes.find(view, name);
                scopes.targets[id.0 as usize] = target;
                if let Some(symbol) = target.map(|index| &mut scopes.symbols[index as usize]) {
                    symbol.is_captured |= in_callback || symbol.view != view;
                }
            }
        }
        scopes
    }

    /// The symbol that an [`ExprKind::Name`] reads, or none if it is a member of the component.
    pub fn target(&self, name: NameId) -> Option<&Symbol<'s>> {
        Some(&self.symbols[(*self.targets.get(name.0 as usize)?)? as usize])
    }

    /// The symbol that a name means inside a view.
    pub fn lookup(&self, view: Option<NodeId>, name: &'s str) -> Option<&Symbol<'s>> {
        Some(&self.symbols[self.find(view, name)? as usize])
    }

    pub fn symbols(&self) -> &[Symbol<'s>] {
        &self.symbols
    }

    /// The view around a view; none at the top.
    pub fn parent(&self, view: NodeId) -> Option<NodeId> {
        self.parents[&view]
    }

    pub fn is_view(&self, node: NodeId) -> bool {
        self.parents.contains_key(&node)
    }

    /// Every use of a pipe, an outer one before those in its operands.
    pub fn pipes(&self) -> &[PipeUse<'s>] {
        &self.pipes
    }

    /// The body of every `@defer`, an outer one first, each with the innermost `@defer` whose body it is in.
    pub fn defers(&self) -> &[(NodeId, Option<NodeId>)] {
        &self.defers
    }

    fn find(&self, view: Option<NodeId>, name: &'s str) -> Option<u32> {
        std::iter::successors(Some(view), |view| view.map(|view| self.parent(view)))
            .find_map(|view| self.declared.get(&(view, name)).copied())
    }
}

struct Resolver<'s> {
    scopes: Scopes<'s>,
    view: Option<NodeId>,
    defer: Option<NodeId>,
    in_callback: bool,
    reads: Vec<Read<'s>>,
}

struct Read<'s> {
    view: Option<NodeId>,
    name: &'s str,
    id: NameId,
    in_callback: bool,
}

impl<'s> Resolver<'s> {
    fn nodes(&mut self, nodes: &[Node<'s>]) {
        nodes.iter().for_each(|node| self.node(node));
    }

    fn node(&mut self, node: &Node<'s>) {
        match node {
            Node::Text(_) => {}
            Node::BoundText(text) => self.expressions(&text.value.expressions),
            Node::Icu(icu) => icu.values.iter().for_each(|(_, value)| self.node(value)),
            Node::Element(element) => self.element(element),
            Node::Structural(template) => {
                self.bindings(&template.inputs, &[]);
                self.view(template.id, &template.variables, |this| this.element(&template.element));
            }
            Node::If(node) => {
                for branch in &node.branches {
                    self.expressions(&branch.condition);
                    self.block(&branch.body, &branch.alias, None);
                }
            }
            Node::For(node) => {
                self.expressions([&node.items]);
                self.block(&node.body, std::iter::once(&node.item).chain(&node.variables), node.track.as_ref());
                node.empty.iter().for_each(|empty| self.block(empty, [], None));
            }
            Node::Switch(node) => {
                self.expressions([&node.subject]);
                for group in &node.groups {
                    self.expressions(group.cases.iter().flat_map(|case| &case.value));
                    self.block(&group.body, [], None);
                }
                self.expressions(node.exhaustive.iter().flat_map(|check| &check.subject));
            }
            Node::Defer(node) => self.defer(node),
            Node::Boundary(node) => {
                self.block(&node.body, [], None);
                for handler in &node.handlers {
                    self.block(&handler.body, &handler.variables, handler.condition.as_ref());
                }
            }
            Node::Content(node) => self.block(&node.body, &node.variables, None),
            Node::Let(node) => {
                self.expressions([&node.value]);
                self.declare(node.id, node.name.name, SymbolKind::Let, node.span);
            }
        }
    }

    fn element(&mut self, element: &Element<'s>) {
        self.bindings(&element.inputs, &element.outputs);
        for reference in &element.references {
            self.declare(reference.id, reference.name, SymbolKind::Reference { element: element.id }, reference.span);
        }
        match element.kind {
            ElementKind::Plain | ElementKind::NgContainer => self.nodes(&element.children),
            ElementKind::NgTemplate | ElementKind::NgContent { .. } => {
                self.view(element.id, &element.variables, |this| this.nodes(&element.children));
            }
        }
    }

    fn defer(&mut self, node: &Defer<'s>) {
        let outer = self.defer.replace(node.body.id);
        self.scopes.defers.push((node.body.id, outer));
        self.block(&node.body, [], None);
        self.defer = outer;
        for trigger in &node.triggers {
            if let TriggerKind::When(condition) = &trigger.kind {
                self.expressions([condition]);
            }
        }
        node.secondary_blocks().for_each(|block| self.block(block, [], None));
    }

    /// `header` is an expression of the block's header that sees its variables.
    fn block<'t>(
        &mut self,
        block: &Block<'s>,
        variables: impl IntoIterator<Item = &'t Variable<'s>>,
        header: Option<&Expr<'s>>,
    ) where
        's: 't,
    {
        self.view(block.id, variables, |this| {
            this.expressions(header);
            this.nodes(&block.children);
        });
    }

    fn view<'t>(
        &mut self,
        id: NodeId,
        variables: impl IntoIterator<Item = &'t Variable<'s>>,
        content: impl FnOnce(&mut Self),
    ) where
        's: 't,
    {
        let outer = self.view.replace(id);
        self.scopes.parents.insert(id, outer);
        for variable in variables {
            self.declare(variable.id, variable.name, SymbolKind::Variable, variable.span);
        }
        content(self);
        self.view = outer;
    }

    fn declare(&mut self, id: NodeId, name: &'s str, kind: SymbolKind, span: Span) {
        self.scopes.declared.entry((self.view, name)).or_insert(self.scopes.symbols.len() as u32);
        self.scopes.symbols.push(Symbol { id, name, kind, view: self.view, span, is_captured: false });
    }

    fn bindings(&mut self, inputs: &[Input<'s>], outputs: &[Output<'s>]) {
        for input in inputs {
            self.in_callback = input.kind == InputKind::Animation;
            self.expression(&input.value);
        }
        self.in_callback = true;
        self.expressions(outputs.iter().map(|output| &output.handler));
        self.in_callback = false;
    }

    fn expressions<'t>(&mut self, expressions: impl IntoIterator<Item = &'t Expr<'s>>)
    where
        's: 't,
    {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }

    fn expression(&mut self, expression: &Expr<'s>) {
        let in_callback = self.in_callback;
        match expression.kind {
            ExprKind::Name(name, id) => self.reads.push(Read { view: self.view, name, id, in_callback }),
            ExprKind::Pipe { name, .. } => self.scopes.pipes.push(PipeUse { name, defer: self.defer }),
            ExprKind::Arrow { .. } => self.in_callback = true,
            _ => {}
        }
        expression.for_each_child(|child| self.expression(child));
        self.in_callback = in_callback;
    }
}
