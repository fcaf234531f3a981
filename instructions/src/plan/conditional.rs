//! `@if` and `@switch`: a template for each branch, and one expression that chooses among them.

use ngc_diagnostics::Span;
use ngc_runtime_shims::Instruction;
use ngc_template::{If, Switch};

use super::Planner;
use crate::view::{Argument, Arm, Choice, Source, StatementKind, Subject};

impl<'t> Planner<'t, '_, '_> {
    pub(super) fn if_block(&mut self, block: &'t If<'t>) {
        let first_slot = self.view().slots;
        let mut choice = Choice { subject: Subject::None, arms: Vec::new(), otherwise: None };
        for (index, branch) in block.branches.iter().enumerate() {
            let (slot, view) = self.create_branch(branch_instruction(index), "Conditional", &branch.body);
            if index == 0 {
                let conditions = block.branches.iter().flat_map(|branch| &branch.condition);
                conditions.for_each(|condition| self.create_pipes(condition));
            }
            if let Some(alias) = &branch.alias {
                self.define_variable(alias, view, Source::Context);
            }
            match &branch.condition {
                Some(test) => choice.arms.push(Arm { test, slot, is_aliased: branch.alias.is_some() }),
                None => choice.otherwise = Some(slot),
            }
            self.block_content(&branch.body, slot, view);
        }
        self.choose(first_slot, choice, block.span);
    }

    pub(super) fn switch_block(&mut self, block: &'t Switch<'t>) {
        if block.groups.is_empty() {
            return;
        }
        let first_slot = self.view().slots;
        let mut choice = Choice { subject: Subject::Value(&block.subject), arms: Vec::new(), otherwise: None };
        for (index, group) in block.groups.iter().enumerate() {
            let (slot, view) = self.create_branch(branch_instruction(index), "Case", &group.body);
            if index == 0 {
                let values = block.groups.iter().flat_map(|group| &group.cases).flat_map(|case| &case.value);
                // With nothing to compare it to, the subject is never evaluated.
                let subject = values.clone().next().map(|_| &block.subject);
                subject.into_iter().chain(values).for_each(|value| self.create_pipes(value));
            }
            for case in &group.cases {
                match &case.value {
                    Some(test) => choice.arms.push(Arm { test, slot, is_aliased: false }),
                    None => _ = choice.otherwise.get_or_insert(slot),
                }
            }
            self.block_content(&group.body, slot, view);
        }
        self.choose(first_slot, choice, block.span);
    }

    fn choose(&mut self, first_slot: u32, choice: Choice<'t>, span: Span) {
        let call = StatementKind::Call(Instruction::Conditional, vec![Argument::Choice(Box::new(choice))]);
        self.update(first_slot, 1, call, span);
    }
}

fn branch_instruction(index: usize) -> Instruction {
    if index == 0 { Instruction::ConditionalCreate } else { Instruction::ConditionalBranchCreate }
}
