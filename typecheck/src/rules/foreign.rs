//! A foreign component takes properties and content, and `@content` belongs nowhere else.

use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_template::{Content, Element, InputKind, Node, Template};

const CHILDREN: &str = "children";

/// The errors in a template's use of the foreign components with these names.
pub fn check_foreign_components(template: &Template, names: &[&str]) -> Vec<Diagnostic> {
    let mut check = Check { template, names, found: Vec::new() };
    check.nodes(&template.nodes, None);
    check.found
}

struct Check<'a> {
    template: &'a Template<'a>,
    names: &'a [&'a str],
    found: Vec<Diagnostic>,
}

impl Check<'_> {
    /// `parent` is the foreign component that the nodes are directly in.
    fn nodes(&mut self, nodes: &[Node], parent: Option<&Element>) {
        for node in nodes {
            let element = match node {
                Node::Element(element) => Some(&**element),
                Node::Structural(template) => Some(&template.element),
                Node::Content(content) => {
                    self.content(content, parent);
                    None
                }
                _ => None,
            };
            let foreign = element.filter(|element| self.names.contains(&element.name));
            foreign.iter().for_each(|element| self.component(element));
            node.for_each_child_list(|children| self.nodes(children, foreign));
        }
    }

    fn component(&mut self, element: &Element) {
        for (is_used, what) in [
            (!element.outputs.is_empty(), "listeners"),
            (!element.references.is_empty(), "references"),
            (element.inputs.iter().any(|input| input.kind != InputKind::Property), "bindings other than to properties"),
        ] {
            if is_used {
                self.report(
                    Ng::ForeignComponentUnsupportedBinding,
                    element.span,
                    format!("A foreign component cannot have {what}."),
                    None,
                );
            }
        }
        if let Some(property) = property(element, CHILDREN)
            && let Some(child) = element.children.iter().find(|child| !matches!(child, Node::Content(_)))
        {
            let message = format!("The content of this component is its '{CHILDREN}' already.");
            self.report(Ng::ConflictingContentAndProperty, property, message, Some(child.span()));
        }
    }

    fn content(&mut self, content: &Content, parent: Option<&Element>) {
        let (name, span) = (content.name, content.body.span);
        let Some(parent) = parent else {
            return self.report(
                Ng::InvalidContentPlacement,
                span,
                "@content must be directly inside a foreign component.".into(),
                None,
            );
        };
        let first = parent.children.iter().find(|child| matches!(child, Node::Content(other) if other.name == name));
        if let Some(first) = first.map(Node::span).filter(|first| *first != span) {
            self.report(
                Ng::ConflictingContentDeclaration,
                span,
                format!("This component has a @content '{name}' already."),
                Some(first),
            );
        }
        if let Some(property) = property(parent, name) {
            self.report(
                Ng::ConflictingContentAndProperty,
                span,
                format!("This component has a property '{name}' already."),
                Some(property),
            );
        }
        if name == CHILDREN && content.variables.is_empty() {
            let message =
                format!("Without parameters, '{CHILDREN}' needs no @content. Put the nodes directly in the component.");
            self.report(Ng::ForeignComponentContentUnnecessaryForChildren, span, message, None);
        }
    }

    fn report(&mut self, code: Ng, span: Span, message: String, other: Option<Span>) {
        let diagnostic = Diagnostic::error(code, self.template.text.location(span), message);
        self.found.push(match other {
            Some(other) => diagnostic.with_related(self.template.text.location(other), "It is here."),
            None => diagnostic,
        });
    }
}

fn property(element: &Element, name: &str) -> Option<Span> {
    let input = element.inputs.iter().find(|input| input.kind == InputKind::Property && input.name == name);
    input.map(|input| input.span).or_else(|| Some(element.attributes.iter().find(|it| it.name == name)?.span))
}
