//! Text, and `@let`.

use ngc_runtime_shims::Instruction;
use ngc_template::{BoundText, Let, Text};

use super::Planner;
use crate::view::{Argument, Meaning, Source, StatementKind};

impl<'t> Planner<'t, '_, '_> {
    pub(super) fn text(&mut self, text: &'t Text<'t>) {
        // In a message, the translation brings the text.
        if !self.is_in_message() {
            let slot = self.take_slots(1);
            let value = (!text.value.is_empty()).then(|| Argument::string(text.value));
            self.create(Instruction::Text, text.span, vec![Argument::Number(slot), value.into()]);
        }
    }

    pub(super) fn bound_text(&mut self, text: &'t BoundText<'t>) {
        if self.is_in_message() {
            return self.translated_text(text);
        }
        let slot = self.take_slots(1);
        self.create(Instruction::Text, text.span, vec![Argument::Number(slot)]);
        text.value.expressions.iter().for_each(|expression| self.create_pipes(expression));
        self.update(slot, text.value.expressions.len() as u32, StatementKind::Text(&text.value), text.span);
    }

    /// The value is a plain variable of the update block, and is stored in a slot only if other functions read it.
    pub(super) fn let_declaration(&mut self, declaration: &'t Let<'t>) {
        let symbol = self.template.scopes.lookup(self.cursor.scope, declaration.name.name);
        let is_stored = symbol.is_some_and(|symbol| symbol.id == declaration.id && symbol.is_captured);
        let slot = self.view().slots;
        // A pipe finds its injector through the node before it.
        if is_stored || declaration.value.has_pipe() {
            self.take_slots(1);
            self.create(Instruction::DeclareLet, declaration.span, vec![Argument::Number(slot)]);
            self.create_pipes(&declaration.value);
        }
        if is_stored {
            self.select(slot, declaration.span);
        }
        let local = self.new_local(declaration.name.name, self.cursor.view, Source::Let { slot });
        self.define(declaration.id, Meaning::Local(local));
        self.binding += 1;
        let statement = self.statement(StatementKind::Let { local, declaration, is_stored }, declaration.span);
        self.view().update.push(statement);
    }
}
