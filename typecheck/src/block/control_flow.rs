//! `@if`, `@for`, `@switch` and `@boundary`, as the TypeScript statements that narrow types in the same way.

use ngc_output::put;
use ngc_template::{Block, Boundary, Branch, CaseGroup, ErrorHandler, For, If, Switch};

use super::symbols::{Declaration, Source};
use super::{Mode, Writer};

impl<'a> Writer<'a, '_> {
    pub(super) fn if_block(&mut self, block: &'a If<'a>) {
        let outer_guards = self.guards.len();
        self.branching(|this| {
            for (index, branch) in block.branches.iter().enumerate() {
                let condition = this.capture(|this| this.branch_condition(branch));
                let guard = |this: &mut Self, negation| {
                    let write = |this: &mut Self| {
                        this.out.push(negation);
                        this.parenthesized(|this| this.out.append(&condition));
                    };
                    (!condition.is_empty()).then(|| this.capture(|this| this.ignored(write)))
                };
                let (taken, passed) = (guard(this, ""), guard(this, "!"));
                let body = this.frame(taken, |this| this.block_body(&branch.body));
                this.guards.extend(passed);
                this.out.push(if index == 0 { "" } else { " else " });
                if !condition.is_empty() {
                    this.out.push("if (");
                    this.out.append(&condition);
                    this.out.push(") ");
                }
                this.braced(&body);
            }
        });
        self.guards.truncate(outer_guards);
    }

    fn branch_condition(&mut self, branch: &'a Branch<'a>) {
        let Some(condition) = &branch.condition else { return };
        self.probe_block_condition(condition);
        let Some(alias) = &branch.alias else { return self.expression(condition) };
        self.register(Declaration::Symbol(alias.id), Source::Alias(condition));
        self.operand(condition);
        let name = self.variable(Declaration::Symbol(alias.id)).unwrap_or_default();
        put!(self.out, " && {name}");
    }

    pub(super) fn for_block(&mut self, block: &'a For<'a>) {
        let item = self.new_name();
        let body = self.frame(None, |this| {
            this.register_declared(&block.item, item.clone());
            for variable in &block.variables {
                let is_number = matches!(variable.value, "$index" | "$count");
                this.register_variable(variable, Source::Typed(if is_number { "number" } else { "boolean" }));
            }
            this.block_body(&block.body);
            this.mode = Mode::Track(block);
            block.track.iter().for_each(|track| this.any_value(track));
            this.probe_track_function(block);
            this.mode = Mode::Binding;
        });
        self.branching(|this| {
            put!(this.out, "for (const {item} of ");
            this.at(block.items.span, |this| {
                this.operand(&block.items);
                this.out.push("!");
            });
            this.out.push(") ");
            this.braced(&body);
        });
        if let Some(empty) = block.empty.as_ref().filter(|_| self.options.strictness.full_template_check) {
            self.nodes(&empty.children);
        }
    }

    pub(super) fn switch_block(&mut self, block: &'a Switch<'a>) {
        self.probe_block_condition(&block.subject);
        self.branching(|this| {
            this.out.push("switch (");
            this.expression(&block.subject);
            this.out.push(") {\n");
            for group in &block.groups {
                for case in &group.cases {
                    this.out.push(if case.value.is_some() { "case " } else { "default" });
                    case.value.iter().for_each(|value| this.expression(value));
                    this.out.push(": ");
                }
                let guard = this.capture(|this| this.ignored(|this| this.case_guard(block, group)));
                let body = this.frame((!guard.is_empty()).then_some(guard), |this| this.block_body(&group.body));
                this.braced(&body);
                this.out.push(" break;\n");
            }
            if let Some(exhaustive) = &block.exhaustive {
                let subject = exhaustive.subject.as_ref().unwrap_or(&block.subject);
                this.at(subject.span, |this| {
                    this.out.push("default: (_ as never) = ");
                    this.expression(subject);
                });
            }
            this.out.push("}");
        });
    }

    /// The subject is one of the group's values, or for the default none of the others'.
    fn case_guard(&mut self, block: &'a Switch<'a>, group: &'a CaseGroup<'a>) {
        let is_default = group.cases.iter().any(|case| case.value.is_none());
        let (comparison, joint) = if is_default { (" !== ", " && ") } else { (" === ", " || ") };
        let groups = block.groups.iter().filter(|other| (other.body.id == group.body.id) != is_default);
        for (index, value) in groups.flat_map(|group| &group.cases).flat_map(|case| &case.value).enumerate() {
            self.out.push(if index > 0 { joint } else { "" });
            self.parenthesized(|this| {
                this.expression(&block.subject);
                this.out.push(comparison);
                this.expression(value);
            });
        }
    }

    pub(super) fn boundary_block(&mut self, block: &'a Boundary<'a>) {
        let body = self.frame(None, |this| this.block_body(&block.body));
        self.branching(|this| this.braced(&body));
        self.error_handlers(&block.handlers);
    }

    fn error_handlers(&mut self, handlers: &'a [ErrorHandler<'a>]) {
        let Some((handler, others)) = handlers.split_first() else { return };
        for variable in &handler.variables {
            let source = Source::Typed(if variable.value == "$error" { "Error" } else { "() => void" });
            self.register(Declaration::Symbol(variable.id), source);
        }
        let body = self.frame(None, |this| this.block_body(&handler.body));
        let otherwise = self.frame(None, |this| this.error_handlers(others));
        self.branching(|this| {
            let Some(condition) = &handler.condition else { return this.braced(&body) };
            this.out.push("if (");
            this.expression(condition);
            this.out.push(") ");
            this.braced(&body);
            this.out.push(" else ");
            this.braced(&otherwise);
        });
    }

    /// Without `strictTemplates`, only the headers of blocks are checked.
    fn block_body(&mut self, block: &'a Block<'a>) {
        if self.options.strictness.full_template_check {
            self.body(&block.children);
        } else {
            self.probe_unchecked(&block.children);
        }
    }
}
