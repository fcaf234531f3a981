//! The variables of a block: one for each name that the template declares, and for each directive whose type is
//! inferred. They are declared when they are first read, so unused ones cost nothing and order does not matter.

use std::mem;

use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_output::{Quoted, is_identifier, put};
use ngc_template::{
    Element, ElementKind, Expr, ExprKind, Let, NameId, Node, NodeId, Reference, ReferenceTarget, Symbol, SymbolKind,
    Variable,
};

use super::inputs::Site;
use super::{Mode, Text, Writer};
use crate::model::Applied;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Declaration {
    Symbol(NodeId),
    /// The directive of this index on a node, or on the host.
    Directive(Option<NodeId>, usize),
}

/// Where a variable's value comes from.
#[derive(Clone)]
pub(super) enum Source<'a> {
    Let(&'a Let<'a>),
    Reference(&'a Element<'a>, &'a Reference<'a>),
    /// The condition of `@if`.
    Alias(&'a Expr<'a>),
    /// A property of the context in this variable.
    Context(String, &'a Variable<'a>),
    /// Any value of this type.
    Typed(&'static str),
    Directive(Site<'a>, &'a Applied),
}

pub(super) struct Slot<'a> {
    frame: usize,
    state: State<'a>,
}

enum State<'a> {
    Unread(Source<'a>),
    /// Its own value is being written.
    Open,
    Declared(String),
}

impl<'a> Writer<'a, '_> {
    /// Registers the `@let` declarations and references that belong to the current frame.
    pub(super) fn collect_symbols(&mut self, nodes: &'a [Node<'a>]) {
        for node in nodes {
            match node {
                Node::Let(declaration) => {
                    self.register(Declaration::Symbol(declaration.id), Source::Let(declaration));
                    if self.frames[self.frame].lets.entry(declaration.name.name).or_insert(declaration).id
                        != declaration.id
                    {
                        self.report_conflict(declaration);
                    }
                }
                Node::Element(element) => self.collect_from_element(element),
                Node::For(block) if self.options.strictness.full_template_check => {
                    block.empty.iter().for_each(|empty| self.collect_symbols(&empty.children));
                }
                Node::Defer(block) => {
                    self.defer_names.insert(block.body.id, block.name);
                    node.for_each_child_list(|children| self.collect_symbols(children));
                }
                _ => {}
            }
        }
    }

    pub(super) fn collect_from_element(&mut self, element: &'a Element<'a>) {
        self.register_directives(Site::Element(element));
        for reference in &element.references {
            self.frames[self.frame].names.push(reference.name);
            self.register(Declaration::Symbol(reference.id), Source::Reference(element, reference));
        }
        if element.kind != ElementKind::NgTemplate {
            self.collect_symbols(&element.children);
        }
    }

    pub(super) fn register_directives(&mut self, site: Site<'a>) {
        for (index, directive) in self.directives(site).iter().enumerate() {
            if !directive.class.type_parameters.is_empty() {
                self.register(Declaration::Directive(site.id(), index), Source::Directive(site, directive));
            }
        }
    }

    pub(super) fn register_variable(&mut self, variable: &'a Variable<'a>, source: Source<'a>) {
        self.frames[self.frame].names.push(variable.name);
        self.register(Declaration::Symbol(variable.id), source);
    }

    /// Registers a variable that the statement around the frame declares by this name.
    pub(super) fn register_declared(&mut self, variable: &'a Variable<'a>, name: String) {
        self.frames[self.frame].names.push(variable.name);
        self.slots.insert(Declaration::Symbol(variable.id), Slot { frame: self.frame, state: State::Declared(name) });
    }

    pub(super) fn register(&mut self, declaration: Declaration, source: Source<'a>) {
        self.slots.insert(declaration, Slot { frame: self.frame, state: State::Unread(source) });
    }

    pub(super) fn report_shadowed_lets(&mut self) {
        let frame = &self.frames[self.frame];
        let shadowed: Vec<_> = frame.names.iter().filter_map(|name| frame.lets.get(name).copied()).collect();
        shadowed.into_iter().for_each(|declaration| self.report_conflict(declaration));
    }

    fn report_conflict(&mut self, declaration: &Let) {
        let message =
            format!("'{}' is already declared in this view, so @let cannot declare it.", declaration.name.name);
        self.error(Ng::ConflictingLetDeclaration, declaration.span, message);
    }

    /// The variable's name. `None` if its own value reads it.
    pub(super) fn variable(&mut self, declaration: Declaration) -> Option<String> {
        let slot = self.slots.get_mut(&declaration)?;
        let source = match &slot.state {
            State::Declared(name) => return Some(name.clone()),
            State::Open => return None,
            State::Unread(source) => source.clone(),
        };
        slot.state = State::Open;
        let frame = slot.frame;
        let outer = (mem::replace(&mut self.frame, frame), mem::replace(&mut self.mode, Mode::Binding));
        let value = self.capture(|this| this.value(&source));
        let name = match source {
            Source::Let(_) => self.declare("const", &value),
            Source::Directive(..) => self.declare_inferred(&value),
            _ => self.declare("var", &value),
        };
        (self.frame, self.mode) = outer;
        self.slots.insert(declaration, Slot { frame, state: State::Declared(name.clone()) });
        Some(name)
    }

    pub(super) fn new_name(&mut self) -> String {
        self.variable_count += 1;
        format!("_t{}", self.variable_count)
    }

    pub(super) fn declare(&mut self, keyword: &str, value: &Text) -> String {
        let name = self.new_name();
        let declarations = &mut self.frames[self.frame].declarations;
        put!(declarations, "{keyword} {name} = ");
        declarations.append(value);
        declarations.push(";\n");
        name
    }

    fn declare_inferred(&mut self, value: &Text) -> String {
        if let Some(name) = self.frames[self.frame].inferred.get(value.as_str()) {
            return name.clone();
        }
        let name = self.declare("const", value);
        self.frames[self.frame].inferred.insert(value.as_str().to_owned(), name.clone());
        name
    }

    fn value(&mut self, source: &Source<'a>) {
        match source {
            Source::Let(declaration) => self.at(declaration.span, |this| this.operand(&declaration.value)),
            Source::Alias(condition) => self.operand(condition),
            Source::Typed(name) => put!(self.out, "null! as {name}"),
            Source::Reference(element, reference) => self.reference(element, reference),
            Source::Directive(site, directive) => self.ignored(|this| this.infer_directive(*site, directive)),
            Source::Context(context, variable) => self.at(variable.value_span.unwrap_or(variable.span), |this| {
                match if variable.value.is_empty() { "$implicit" } else { variable.value } {
                    property if is_identifier(property) => put!(this.out, "{context}.{property}"),
                    property => put!(this.out, "{context}[{}]", Quoted(property)),
                }
            }),
        }
    }

    fn reference(&mut self, element: &'a Element<'a>, reference: &Reference) {
        let (strictness, matches) = (&self.options.strictness, &self.view().matches);
        let value = match matches.reference_target(element.id, reference).filter(|_| strictness.full_template_check) {
            Some(ReferenceTarget::Directive(target)) => {
                let index = matches.of(element.id).iter().position(|directive| std::ptr::eq(directive, target));
                self.instance(Site::Element(element), index.unwrap_or_default()).value()
            }
            Some(ReferenceTarget::Element) if element.kind == ElementKind::NgTemplate => {
                format!("null! as {}<any>", self.unit.core("TemplateRef"))
            }
            Some(ReferenceTarget::Element) if strictness.dom_local_ref_types => self.dom_element(&[element.name]),
            _ => "_".into(),
        };
        self.out.push(&value);
    }

    pub(super) fn symbol(&self, name: &str, id: NameId) -> Option<&'a Symbol<'a>> {
        self.view.filter(|_| !self.is_event(name))?.template.scopes.target(id)
    }

    fn is_event(&self, name: &str) -> bool {
        matches!(self.mode, Mode::Handler) && name == "$event"
    }

    pub(super) fn is_member(&self, name: &str, id: NameId) -> bool {
        !self.is_event(name) && self.symbol(name, id).is_none()
    }

    pub(super) fn name(&mut self, name: &str, id: NameId, span: Span) {
        let text = match self.symbol(name, id) {
            Some(symbol) => self.read_symbol(symbol, span),
            None if self.is_event(name) => name.to_owned(),
            None => return self.at(span, |this| put!(this.out, "(this).{name}")),
        };
        self.at(span, |this| this.out.push(&text));
    }

    fn read_symbol(&mut self, symbol: &Symbol, span: Span) -> String {
        if let Mode::Track(block) = self.mode
            && symbol.id != block.item.id
            && !block.variables.iter().any(|variable| variable.id == symbol.id && variable.value == "$index")
        {
            let message = format!(
                "A track expression cannot read '{}'. It sees only '{}', '$index' and the component's members.",
                symbol.name, block.item.name
            );
            self.error(Ng::IllegalForLoopTrackAccess, span, message);
        }
        if symbol.kind == SymbolKind::Let
            && span.start <= symbol.span.end
            && !matches!(self.mode, Mode::Handler)
            && self.frames[self.frame].lets.contains_key(symbol.name)
        {
            let message = format!("'{}' is read before its @let declaration.", symbol.name);
            let diagnostic = Diagnostic::error(Ng::LetUsedBeforeDefinition, self.location(span), message);
            self.rules.found.push(diagnostic.with_related(self.location(symbol.span), "It is declared here."));
            return "_".into();
        }
        self.variable(Declaration::Symbol(symbol.id)).unwrap_or_else(|| "null!".into())
    }

    /// Writes a change of `target` with `write`, if that is a name that the template declares.
    pub(super) fn write_to_symbol(
        &mut self,
        mut target: &'a Expr<'a>,
        write: impl FnOnce(&mut Self, &'a Expr<'a>),
    ) -> bool {
        while let ExprKind::Parenthesized(inner) | ExprKind::NonNull(inner) = &target.kind {
            target = inner;
        }
        let ExprKind::Name(name, id) = target.kind else { return false };
        let Some(symbol) = self.symbol(name, id) else { return false };
        let write = |this: &mut Self| this.at(target.span, |this| this.parenthesized(|this| write(this, target)));
        if symbol.kind == SymbolKind::Let {
            self.error(
                Ng::IllegalLetWrite,
                target.span,
                format!("'{name}' is declared with @let, so it cannot be changed."),
            );
            self.ignored(write);
        } else {
            write(self);
        }
        true
    }
}
