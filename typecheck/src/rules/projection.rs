//! A block is projected as its only root is. With several roots, none of them reaches the slot that it matches.

use ngc_diagnostics::{Diagnostic, Ng};
use ngc_project::Check;
use ngc_template::{Block, Element, ElementKind, Node, Selector, Subject};

use super::Rules;
use crate::model::View;

impl Rules<'_> {
    pub(super) fn projectable_content(&mut self, view: &View, element: &Element) {
        let Some(component) = view.matches.of(element.id).iter().find(|directive| directive.is_component) else {
            return;
        };
        let Some(severity) = self.options.strictness.severity(Check::ControlFlowPreventingContentProjection) else {
            return;
        };
        let text = &view.template.text;
        for block in element.children.iter().flat_map(blocks).filter(|block| has_several_roots(view, block)) {
            for child in &block.children {
                let (subject, tag) = match child {
                    Node::Element(root) if matches!(root.kind, ElementKind::NgContent { .. }) => continue,
                    Node::Element(root) => (Subject::of_element(root), root.start_span),
                    Node::Structural(root) => (Subject::of_structural(root), root.element.start_span),
                    _ => continue,
                };
                let matches = |slot: &&String| {
                    *slot != "*"
                        && Selector::parse_list(slot).is_ok_and(|list| list.iter().any(|it| subject.matches(it)))
                };
                let Some(slot) = component.content_selectors.iter().find(matches) else { continue };
                let name = block.name_span.text(text.as_str()).trim();
                let message = format!(
                    "This matches the slot '{slot}' of {}, but will not reach it, as its {name} block has other roots too.",
                    component.class.name
                );
                let help = format!(
                    "Give it a block of its own, or wrap the block's content in <ng-container ngProjectAs=\"{slot}\">."
                );
                let diagnostic =
                    Diagnostic::error(Ng::ControlFlowPreventingContentProjection, text.location(tag), message);
                self.found.push(Diagnostic { severity, ..diagnostic.with_help(help) });
            }
        }
    }
}

fn blocks<'t>(node: &'t Node<'t>) -> Vec<&'t Block<'t>> {
    match node {
        Node::If(node) => node.branches.iter().map(|branch| &branch.body).collect(),
        Node::For(node) => std::iter::once(&node.body).chain(&node.empty).collect(),
        Node::Switch(node) => node.groups.iter().map(|group| &group.body).collect(),
        Node::Boundary(node) => vec![&node.body],
        _ => Vec::new(),
    }
}

fn has_several_roots(view: &View, block: &Block) -> bool {
    let is_root = |child: &&Node| match child {
        Node::Let(_) => false,
        Node::Text(text) => view.preserves_whitespace || !text.value.trim().is_empty(),
        _ => true,
    };
    block.children.iter().filter(is_root).nth(1).is_some()
}
