//! The functions inside a view's function: listeners, arrow functions, and the tracking functions of loops.

use ngc_output::{Code, put};
use ngc_runtime_shims::Instruction;
use ngc_template::{Access, Expr, ExprKind, For, Identifier};

use super::Writer;
use super::expression::{Precedence, without_casts};
use super::frame::{Blank, Frame, Role};
use super::name::Resolved;
use crate::view::{Callback, CallbackKind, Meaning, ViewId};

impl<'t> Writer<'_, 't, '_> {
    pub(super) fn callback(&mut self, callback: &Callback<'t>) {
        let role = if callback.kind == CallbackKind::Animation { Role::Animation } else { Role::Listener };
        let frame = self.in_frame(role, |this| match (callback.kind, &callback.body.kind) {
            (CallbackKind::TwoWayListener, _) => this.two_way_update(without_casts(callback.body)),
            (_, ExprKind::Statements(statements)) => this.callback_body(statements),
            _ => this.callback_body(std::slice::from_ref(callback.body)),
        });
        self.saves_view |= self.restores_view(&frame);
        let mut code = std::mem::take(&mut self.frame.code);
        put!(code, "function {}({}) {{", callback.function_name, if frame.reads_event { "$event" } else { "" });
        self.write_body(&mut code, &frame);
        code.push("\n    }");
        self.frame.code = code;
    }

    /// The value of the last expression is returned.
    fn callback_body(&mut self, expressions: &'t [Expr<'t>]) {
        let Some((last, others)) = expressions.split_last() else { return };
        for expression in others {
            self.callback_statement(|this| this.expression(expression, Precedence::Assignment));
        }
        self.return_statement(|this| this.expression(last, Precedence::Assignment));
    }

    fn callback_statement(&mut self, write: impl FnOnce(&mut Self)) {
        self.frame.start_statement();
        write(self);
        self.push(";");
        self.frame.temporaries.end_statement(self.frame.statement_count);
    }

    fn return_statement(&mut self, write: impl FnOnce(&mut Self)) {
        self.callback_statement(|this| {
            this.push("return ");
            this.frame.blank(Blank::ResetView);
            write(this);
            this.frame.blank(Blank::EndResetView);
        });
    }

    /// The runtime sets a signal. Anything else that can be assigned to is assigned.
    fn two_way_update(&mut self, target: &'t Expr<'t>) {
        let is_constant = matches!(target.kind, ExprKind::Name(name, id)
            if matches!(self.resolve(target, name, id), Resolved::Symbol(Meaning::Local(_) | Meaning::Position { .. })));
        self.frame.reads_event = true;
        self.callback_statement(|this| {
            this.runtime(Instruction::TwoWayBindingSet);
            this.push("(");
            this.expression(target, Precedence::Assignment);
            this.push(", $event)");
            if !is_constant {
                this.push(" || (");
                this.assignment_target(target);
                this.push(" = $event)");
            }
        });
        self.return_statement(|this| this.push("$event"));
    }

    /// In a binding, the runtime makes the function once for each view, from a hoisted factory.
    pub(super) fn arrow(&mut self, parameters: &'t [Identifier<'t>], body: &'t Expr<'t>, outer: Precedence) {
        if !matches!(self.frame.role, Role::Create | Role::Update) {
            return self.parenthesized(outer > Precedence::Assignment, |this| {
                this.parameters(parameters);
                this.frame.block_position = this.frame.code.text().len();
                this.expression(body, Precedence::Assignment);
            });
        }
        let forces_legacy_chaining = self.frame.forces_legacy_chaining;
        let mut factory = Code::from("(ctx, view) => ");
        factory.append(&self.in_frame(Role::Arrow, |this| this.parameters(parameters)).code);
        let frame = self.in_frame(Role::Arrow, |this| {
            this.frame.forces_legacy_chaining = forces_legacy_chaining;
            this.callback_body(std::slice::from_ref(body));
        });
        if self.restores_view(&frame) || !frame.temporaries.declared.is_empty() {
            self.write_block(&mut factory, &frame);
        } else {
            self.write_concise(&mut factory, body, Role::Arrow, forces_legacy_chaining);
        }
        let name = self.pool.shared(factory, |pool| pool.numbered_name("arrowFn"));
        let offset = self.take_vars(1);
        self.runtime(Instruction::ArrowFunction);
        put!(self.frame.code, "({offset}, {name}, ctx)");
    }

    fn parameters(&mut self, parameters: &[Identifier]) {
        self.push("(");
        self.list(parameters, |this, parameter| this.parameter(parameter.name));
        self.push(") => ");
    }

    fn write_block(&mut self, out: &mut Code, frame: &Frame<'t>) {
        out.push("{");
        self.write_body(out, frame);
        out.push("\n}");
    }

    /// Writes the body of an arrow function that turned out to need no declarations.
    fn write_concise(&mut self, out: &mut Code, body: &'t Expr<'t>, role: Role<'t>, forces_legacy_chaining: bool) {
        let frame = self.in_frame(role, |this| {
            this.frame.forces_legacy_chaining = forces_legacy_chaining;
            this.expression(body, Precedence::Assignment);
        });
        out.append(&frame.code);
    }

    pub(super) fn track(&mut self, block: &'t For<'t>) {
        let outer = std::mem::replace(&mut self.frame.role, Role::Track(block));
        let ready_made = block.track.as_ref().map_or(Some(Tracker::Index), |track| self.ready_made_tracker(track));
        self.frame.role = outer;
        let mut needs_component = matches!(ready_made, Some(Tracker::Method(_)));
        match (ready_made, &block.track) {
            (Some(Tracker::Identity), _) => self.runtime(Instruction::RepeaterTrackByIdentity),
            (Some(Tracker::Method(name)), _) if self.view == ViewId::ROOT => put!(self.frame.code, "ctx.{name}"),
            (Some(Tracker::Method(name)), _) => {
                self.runtime(Instruction::ComponentInstance);
                put!(self.frame.code, "().{name}");
            }
            (None, Some(track)) => needs_component = self.track_function(block, track),
            _ => self.runtime(Instruction::RepeaterTrackByIndex),
        }
        if needs_component || block.empty.is_some() {
            put!(self.frame.code, ", {needs_component}");
        }
    }

    /// Hoists the function and writes its name. Returns whether it needs the component as its `this`.
    fn track_function(&mut self, block: &'t For<'t>, track: &'t Expr<'t>) -> bool {
        let frame = self.in_frame(Role::Track(block), |this| this.callback_body(std::slice::from_ref(track)));
        let mut function = Code::from("($index, $item) ");
        let name = if frame.reads_this || !frame.temporaries.declared.is_empty() {
            self.write_block(&mut function, &frame);
            self.pool.shared_function(function, "_forTrack")
        } else {
            function.push("=> ");
            self.write_concise(&mut function, track, Role::Track(block), false);
            self.pool.shared(function, |pool| pool.numbered_name("_forTrack"))
        };
        self.push(&name);
        frame.reads_this
    }

    fn ready_made_tracker(&self, track: &'t Expr<'t>) -> Option<Tracker<'t>> {
        let resolve = |expression: &'t Expr<'t>| match without_casts(expression).kind {
            ExprKind::Name(name, id) => Some((name, self.resolve(expression, name, id))),
            _ => None,
        };
        let parameter = |expression| match resolve(expression) {
            Some((_, Resolved::Parameter(parameter))) => parameter,
            _ => "",
        };
        let ExprKind::Call { callee, arguments, .. } = &without_casts(track).kind else {
            return match parameter(track) {
                "$index" => Some(Tracker::Index),
                "$item" => Some(Tracker::Identity),
                _ => None,
            };
        };
        if !matches!(arguments.iter().map(parameter).collect::<Vec<_>>()[..], ["$index"] | ["$index", "$item"]) {
            return None;
        }
        match (resolve(callee), &without_casts(callee).kind) {
            (Some((name, Resolved::Component)), _) => Some(Tracker::Method(name)),
            (_, ExprKind::Member { receiver, access: Access::Plain, name }) => {
                matches!(without_casts(receiver).kind, ExprKind::This).then_some(Tracker::Method(name.name))
            }
            _ => None,
        }
    }
}

/// A function that exists already, and does what a `track` expression says.
#[derive(Clone, Copy)]
enum Tracker<'t> {
    Index,
    Identity,
    /// Of the component.
    Method(&'t str),
}
