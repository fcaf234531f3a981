//! Visits the parts of a template that checks look at, which as in ngc leaves out track expressions.

use ngc_template::{Attribute, Defer, Element, ElementKind, Expr, Input, Node, Output, Structural, TriggerKind};

#[derive(Clone, Copy)]
pub(crate) enum Part<'t> {
    Attribute(&'t Attribute<'t>),
    Input(&'t Input<'t>),
    Output(&'t Output<'t>),
    Structural(&'t Structural<'t>),
    Defer(&'t Defer<'t>),
    /// The whole expression of a binding or of the parameter of a block.
    RootExpression(&'t Expr<'t>),
    /// Each expression, and each inside it.
    Expression(&'t Expr<'t>),
}

pub(crate) fn walk<'t>(nodes: &'t [Node<'t>], visit: &mut dyn FnMut(Part<'t>)) {
    for node in nodes {
        header(node, visit);
        node.for_each_child_list(|children| walk(children, visit));
    }
}

/// The parts of `node` itself, without its children.
pub(crate) fn header<'t>(node: &'t Node<'t>, visit: &mut dyn FnMut(Part<'t>)) {
    match node {
        Node::Text(_) | Node::Content(_) => {}
        Node::BoundText(text) => expressions(&text.value.expressions, visit),
        Node::Icu(icu) => icu.values.iter().for_each(|(_, value)| header(value, visit)),
        Node::Element(node) => element(node, visit),
        Node::Structural(template) => {
            visit(Part::Structural(template));
            bindings(&template.attributes, &template.inputs, visit);
            element(&template.element, visit);
        }
        Node::If(block) => expressions(block.branches.iter().flat_map(|branch| &branch.condition), visit),
        Node::For(block) => expressions([&block.items], visit),
        Node::Switch(block) => {
            let values = block.groups.iter().flat_map(|group| &group.cases).flat_map(|case| &case.value);
            let exhausted = block.exhaustive.iter().flat_map(|check| &check.subject);
            expressions(std::iter::once(&block.subject).chain(values).chain(exhausted), visit);
        }
        Node::Defer(block) => {
            visit(Part::Defer(block));
            for trigger in &block.triggers {
                if let TriggerKind::When(condition) = &trigger.kind {
                    expressions([condition], visit);
                }
            }
        }
        Node::Boundary(block) => expressions(block.handlers.iter().flat_map(|handler| &handler.condition), visit),
        Node::Let(declaration) => expressions([&declaration.value], visit),
    }
}

fn element<'t>(element: &'t Element<'t>, visit: &mut dyn FnMut(Part<'t>)) {
    if !matches!(element.kind, ElementKind::NgContent { .. }) {
        bindings(&element.attributes, &element.inputs, visit);
        element.outputs.iter().for_each(|output| visit(Part::Output(output)));
        expressions(element.outputs.iter().map(|output| &output.handler), visit);
    }
}

fn bindings<'t>(attributes: &'t [Attribute<'t>], inputs: &'t [Input<'t>], visit: &mut dyn FnMut(Part<'t>)) {
    attributes.iter().for_each(|attribute| visit(Part::Attribute(attribute)));
    inputs.iter().for_each(|input| visit(Part::Input(input)));
    expressions(inputs.iter().map(|input| &input.value), visit);
}

fn expressions<'t>(all: impl IntoIterator<Item = &'t Expr<'t>>, visit: &mut dyn FnMut(Part<'t>)) {
    for expression in all {
        visit(Part::RootExpression(expression));
        expression.walk(&mut |part| visit(Part::Expression(part)));
    }
}

/// The keys of a `*` attribute, in source order.
pub(crate) fn keys<'t>(template: &Structural<'t>) -> Vec<(&'t str, ngc_diagnostics::Span)> {
    let attributes = template.attributes.iter().map(|attribute| (attribute.name, attribute.key_span));
    let mut keys: Vec<_> = attributes.chain(template.inputs.iter().map(|input| (input.name, input.key_span))).collect();
    keys.sort_by_key(|(_, span)| *span);
    keys
}
