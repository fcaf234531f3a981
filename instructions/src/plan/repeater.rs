//! `@for`: a slot for the loop's state, one for the template of its body, and one for that of `@empty`.

use ngc_runtime_shims::Instruction;
use ngc_template::For;

use super::Planner;
use crate::view::{Argument, Meaning, Source, StatementKind, ViewId};

impl<'t> Planner<'t, '_, '_> {
    pub(super) fn for_block(&mut self, block: &'t For<'t>) {
        let slot = self.take_node_slots(if block.empty.is_some() { 3 } else { 2 });
        let view = self.new_view("For", slot + 1);
        self.define_loop_variables(block, view);
        let [tag, attributes] = self.projected_as(&block.body);
        let mut arguments = vec![Argument::Number(slot), Argument::View(view), tag, attributes, Argument::Track(block)];
        self.block_content(&block.body, slot + 1, view);
        if let Some(empty) = &block.empty {
            let view = self.new_view("ForEmpty", slot + 2);
            arguments.push(Argument::View(view));
            arguments.extend(self.projected_as(empty));
            self.block_content(empty, slot + 2, view);
        }
        self.create(Instruction::RepeaterCreate, block.body.start_span, arguments);
        self.create_pipes(&block.items);
        // The runtime remembers whether the list was empty.
        let vars = u32::from(block.empty.is_some());
        let call = StatementKind::Call(Instruction::Repeater, vec![Argument::Value(&block.items)]);
        self.update(slot, vars, call, block.body.start_span);
    }

    /// What is computed from the position reads its own copies, since an inner loop may hide `$index` and `$count`.
    fn define_loop_variables(&mut self, block: &'t For<'t>, view: ViewId) {
        self.define_variable(&block.item, view, Source::ContextProperty("$implicit"));
        let [index, count] = [("$index", "ɵ$index"), ("$count", "ɵ$count")].map(|(name, copy)| {
            if let Some(variable) = block.variables.iter().find(|variable| variable.name == name) {
                self.define_variable(variable, view, Source::ContextProperty(name));
            }
            self.new_local(copy, view, Source::ContextProperty(name))
        });
        for variable in block.variables.iter().filter(|variable| !matches!(variable.name, "$index" | "$count")) {
            self.define(variable.id, Meaning::Position { variable: variable.value, index, count });
        }
    }
}
