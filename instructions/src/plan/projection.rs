//! `<ng-content>`.

use ngc_diagnostics::Span;
use ngc_output::Quoted;
use ngc_runtime_shims::{Feature, Instruction};
use ngc_template::{Element, ElementI18n, Node, Selector};

use super::Planner;
use super::element::Owner;
use crate::selector_array;
use crate::view::{Argument, StatementKind, ViewId};

pub struct Projection<'t> {
    view: ViewId,
    statement: usize,
    selector: &'t str,
    span: Span,
}

impl<'t> Planner<'t, '_, '_> {
    pub(super) fn ng_content(&mut self, element: &'t Element<'t>, selector: &'t str) {
        let span = element.start_span;
        let is_blank = |node: &Node| matches!(node, Node::Text(text) if text.value.trim().is_empty());
        let has_fallback = !element.children.iter().all(is_blank);
        let slot = self.take_node_slots(if has_fallback { 2 } else { 1 });
        let fallback = has_fallback.then(|| self.new_view("ProjectionFallback", slot));
        let attributes = self.plain_attributes(&element.attributes, Owner::Projection).finish();
        let attributes = attributes.map(|array| match self.pool.runtime.has(Feature::SharedProjectionAttributes) {
            true => Argument::code(self.pool.constant(array.code.text())),
            false => Argument::code(array.code.into_text()),
        });
        let arguments =
            vec![Argument::Number(slot), Argument::Absent, attributes.into(), fallback.map(Argument::View).into()];
        let statement = self.create(Instruction::Projection, span, arguments);
        self.projections.push(Projection { view: self.cursor.view, statement, selector, span });
        if let Some(ElementI18n::Placeholders(names)) = element.i18n {
            self.element_in_message(names, slot, span, |_| {});
        }
        if let Some(view) = fallback {
            self.in_view(view, Some(element.id), |this| this.nodes(&element.children));
        }
    }

    /// Numbers the projections, and tells the runtime how to share out the component's children among them.
    pub(super) fn define_projections(&mut self) {
        let mut projections = std::mem::take(&mut self.projections);
        projections.sort_by_key(|projection| projection.view);
        let Some(&Projection { span, .. }) = projections.first() else { return };
        let (mut texts, mut parsed) = (Vec::new(), Vec::new());
        for (index, &Projection { view, statement, selector, span }) in projections.iter().enumerate() {
            if let StatementKind::Call(_, arguments) = &mut self.plan.views[view].create[statement].kind
                && (index > 0 || arguments[2..].iter().any(|later| !matches!(later, Argument::Absent)))
            {
                arguments[1] = Argument::Number(index as u32);
            }
            texts.push(Quoted(selector).to_string());
            match Selector::parse_list(selector) {
                _ if selector == "*" => parsed.push(Quoted(selector).to_string()),
                Ok(list) => parsed.push(selector_array(&list)),
                Err(error) => self.error(span, error.to_string()),
            }
        }
        let takes_all = matches!(projections[..], [Projection { selector: "*", .. }]);
        let parsed = (!takes_all).then(|| Argument::code(self.pool.constant(&format!("[{}]", parsed.join(", ")))));
        self.plan.content_selectors = Some(self.pool.constant(&format!("[{}]", texts.join(", "))));
        let definition = self.statement(StatementKind::Call(Instruction::ProjectionDef, vec![parsed.into()]), span);
        self.view().create.insert(0, definition);
    }
}
