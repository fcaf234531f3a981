//! Translated sections and ICU messages.
//!
//! The runtime builds a section from its translation, in which markers say what goes where: `�0�` for the first
//! expression, `�#2�` and `�/#2�` for the element in slot 2, `�*3:1�` for the template in slot 3 whose view is the
//! message's first sub-template. Each view has its own `ɵɵi18nStart`, and numbers its expressions from zero.

use std::fmt::{self, Display};
use std::sync::Arc;

use ngc_diagnostics::Span;
use ngc_runtime_shims::Instruction;
use ngc_template::{BoundText, Element, Expr, Icu, Message, Node, NodeId, Placeholders};

use super::{Closing, Planner};
use crate::constants::{Constant, ConstantId, Section};
use crate::i18n::{MARKER, MessageId, MessageKind};
use crate::view::{Argument, Statement, StatementKind, ViewId};

#[derive(Default)]
pub struct State<'t> {
    open: Option<OpenSection>,
    /// The `ɵɵi18nExp` statements of the open section.
    expressions: Vec<Statement<'t>>,
    /// The statements of the last section, and the slot to advance to first. All that it contains is updated by then.
    due: Option<(u32, Vec<Statement<'t>>)>,
    /// The slot of the `*` template around the next element. The two share their placeholders.
    structural_slot: Option<u32>,
}

/// The part of a message that lies in one view.
#[derive(Clone, Copy)]
struct OpenSection {
    message: MessageId,
    constant: ConstantId,
    /// Zero in the view where the message starts.
    sub_template: u32,
}

impl OpenSection {
    fn marker(self, kind: &'static str, number: u32) -> Marker {
        Marker { kind, number, sub_template: self.sub_template }
    }
}

struct Marker {
    kind: &'static str,
    number: u32,
    sub_template: u32,
}

impl Display for Marker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { kind, number, sub_template: 0 } => write!(f, "{MARKER}{kind}{number}{MARKER}"),
            Self { kind, number, sub_template } => write!(f, "{MARKER}{kind}{number}:{sub_template}{MARKER}"),
        }
    }
}

impl<'t> Planner<'t, '_, '_> {
    pub(super) fn is_in_message(&self) -> bool {
        self.cursor.translation.open.is_some()
    }

    pub(super) fn in_message(&mut self, message: &'t Arc<Message<'t>>, span: Span, content: impl FnOnce(&mut Self)) {
        let message = self.plan.messages.add(message, self.cursor.view, MessageKind::Section);
        let mut value = Constant::default();
        value.push_message(message);
        let constant = self.plan.constants.add(Section::Messages, self.cursor.view, value);
        let outer_count = std::mem::take(&mut self.sub_templates);
        self.in_section(OpenSection { message, constant, sub_template: 0 }, span, content);
        self.sub_templates = outer_count;
    }

    fn in_section(&mut self, section: OpenSection, span: Span, content: impl FnOnce(&mut Self)) {
        let slot = self.take_slots(1);
        let sub_template = (section.sub_template > 0).then_some(Argument::Number(section.sub_template));
        let arguments = vec![Argument::Number(slot), Argument::Constant(section.constant), sub_template.into()];
        let start = self.create(Instruction::I18nStart, span, arguments);
        self.cursor.translation.open = Some(section);
        content(self);
        self.cursor.translation.open = None;
        self.close(start, span, Closing { end: Instruction::I18nEnd, whole: Instruction::I18n });

        let mut statements = std::mem::take(&mut self.cursor.translation.expressions);
        if !statements.is_empty() {
            statements
                .push(self.statement(StatementKind::Call(Instruction::I18nApply, vec![Argument::Number(slot)]), span));
            self.cursor.translation.due = Some((self.cursor.last_slot, statements));
        }
    }

    pub(super) fn apply_translation(&mut self) {
        if let Some((slot, statements)) = self.cursor.translation.due.take() {
            self.select(slot, statements[0].span);
            self.view().update.extend(statements);
        }
    }

    fn section_around(&mut self, span: Span) -> Option<OpenSection> {
        if !self.is_in_message() {
            self.error(span, "This is in a translated section, but in content that the translation can't reach.");
        }
        self.cursor.translation.open
    }

    pub(super) fn element_in_message(
        &mut self,
        names: Placeholders<'t>,
        slot: u32,
        span: Span,
        content: impl FnOnce(&mut Self),
    ) {
        let Some(section) = self.section_around(span) else { return };
        let (open, close) = (section.marker("#", slot), section.marker("/#", slot));
        let structural_slot = self.cursor.translation.structural_slot.take();
        let [open_template, close_template] = ["*", "/*"]
            .map(|kind| structural_slot.map(|slot| section.marker(kind, slot).to_string()).unwrap_or_default());
        let Some(close_name) = names.close else {
            let template = format!("{open_template}{close_template}");
            return self.plan.messages.mark(section.message, names.start, format!("{template}{open}{close}{template}"));
        };
        self.plan.messages.mark(section.message, names.start, format!("{open_template}{open}"));
        content(self);
        self.plan.messages.mark(section.message, close_name, format!("{close}{close_template}"));
    }

    /// Fills the view of a block or an `<ng-template>`.
    pub(super) fn view_in_message(
        &mut self,
        names: Placeholders<'t>,
        slot: u32,
        view: ViewId,
        scope: Option<NodeId>,
        span: Span,
        content: impl FnOnce(&mut Self),
    ) {
        let Some(outer) = self.section_around(span) else { return };
        let inner = self.sub_template_of(outer);
        let structural = self.cursor.translation.structural_slot.take().map(|slot| (outer, slot));
        for (section, slot) in structural.into_iter().chain([(inner, slot)]) {
            self.plan.messages.mark(outer.message, names.start, section.marker("*", slot).to_string());
        }
        self.in_view(view, scope, |this| this.in_section(inner, span, content));
        let Some(close_name) = names.close else { return };
        for (section, slot) in [(inner, slot)].into_iter().chain(structural) {
            self.plan.messages.mark(outer.message, close_name, section.marker("/*", slot).to_string());
        }
    }

    /// Fills the view of a `*` attribute.
    pub(super) fn structural_in_message(
        &mut self,
        element: &'t Element<'t>,
        slot: u32,
        view: ViewId,
        scope: Option<NodeId>,
    ) {
        let Some(outer) = self.section_around(element.start_span) else { return };
        let inner = self.sub_template_of(outer);
        self.in_view(view, scope, |this| {
            this.cursor.translation.structural_slot = Some(slot);
            this.in_section(inner, element.start_span, |this| this.any_element(element));
        });
    }

    fn sub_template_of(&mut self, outer: OpenSection) -> OpenSection {
        self.sub_templates += 1;
        OpenSection { sub_template: self.sub_templates, ..outer }
    }

    pub(super) fn translated_text(&mut self, text: &'t BoundText<'t>) {
        let Some(section) = self.cursor.translation.open else { return };
        for (name, marker) in text.placeholders.iter().zip(self.add_expressions(section, text)) {
            self.plan.messages.mark_expression(section.message, name, self.cursor.view, marker);
        }
    }

    /// Returns their markers.
    fn add_expressions(&mut self, section: OpenSection, text: &'t BoundText<'t>) -> Vec<String> {
        self.apply_translation();
        text.value.expressions.iter().for_each(|expression| self.create_pipes(expression));
        let statements = self.translated_expressions(&text.value.expressions);
        let all = &mut self.cursor.translation.expressions;
        let first = all.len();
        all.extend(statements);
        (first..all.len()).map(|index| section.marker("", index as u32).to_string()).collect()
    }

    pub(super) fn translated_expressions(&mut self, expressions: &'t [Expr<'t>]) -> Vec<Statement<'t>> {
        self.binding += 1;
        self.view().binding_vars += expressions.len() as u32;
        let call = |expression| StatementKind::Call(Instruction::I18nExp, vec![Argument::Value(expression)]);
        expressions.iter().map(|expression| self.statement(call(expression), expression.span)).collect()
    }

    /// An ICU message outside a translated section is a section by itself.
    pub(super) fn icu(&mut self, icu: &'t Icu<'t>) {
        let Some(section) = self.cursor.translation.open else {
            return self.in_message(&icu.message, icu.span, |this| this.icu(icu));
        };
        let message = match icu.placeholder {
            Some(name) if !self.plan.messages.is(section.message, &icu.message) => {
                self.plan.messages.nest(section.message, name, &icu.message, self.cursor.view)
            }
            _ => section.message,
        };
        for (name, node) in &icu.values {
            let value = match node {
                Node::BoundText(text) => {
                    let markers = self.add_expressions(section, text).into_iter().chain([String::new()]);
                    text.value.strings.iter().zip(markers).map(|(text, marker)| format!("{text}{marker}")).collect()
                }
                Node::Text(text) => text.value.to_owned(),
                _ => continue,
            };
            self.plan.messages.set_icu_value(message, name, value);
        }
    }
}
