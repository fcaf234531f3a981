//! `@boundary`: a conditional that leaves its primary view once that has thrown.

use ngc_runtime_shims::Instruction;
use ngc_template::Boundary;

use super::Planner;
use crate::view::{Argument, Arm, Choice, Meaning, Source, StatementKind, Subject};

impl<'t> Planner<'t, '_, '_> {
    pub(super) fn boundary_block(&mut self, block: &'t Boundary<'t>) {
        let span = block.body.start_span;
        if self.is_in_message() {
            return self
                .error(span, "`@boundary` can't be inside a translated section. Translate its content instead.");
        }
        let slot = self.take_node_slots(1);
        self.create(Instruction::BoundaryCreate, span, vec![Argument::Number(slot)]);
        block.handlers.iter().flat_map(|handler| &handler.condition).for_each(|test| self.create_pipes(test));
        let (primary_slot, primary) = self.create_branch(Instruction::ConditionalBranchCreate, "Primary", &block.body);

        let state = self.new_local("boundary", self.cursor.view, Source::Boundary { slot });
        let mut choice =
            Choice { subject: Subject::Boundary { state, primary_slot }, arms: Vec::new(), otherwise: None };
        for handler in &block.handlers {
            let slot = self.take_slots(1);
            let view = self.new_view("Error", slot);
            let arguments = vec![Argument::Number(slot), Argument::View(view)];
            self.create(Instruction::ConditionalBranchCreate, handler.body.start_span, arguments);
            for variable in &handler.variables {
                self.define(variable.id, Meaning::Live { view, property: variable.value });
            }
            match &handler.condition {
                Some(test) => choice.arms.push(Arm { test, slot, is_aliased: false }),
                None => _ = choice.otherwise.get_or_insert(slot),
            }
            self.block_content(&handler.body, slot, view);
        }
        self.block_content(&block.body, primary_slot, primary);

        let arguments =
            vec![Argument::Number(slot), Argument::Choice(Box::new(choice)), Argument::Number(primary_slot)];
        self.update(slot, 1, StatementKind::Call(Instruction::BoundaryUpdate, arguments), span);
    }
}
