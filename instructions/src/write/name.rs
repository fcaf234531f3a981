//! Bare names: the symbols of the template, and the members of the component.

use ngc_output::put;
use ngc_runtime_shims::Instruction;
use ngc_template::{Expr, For, NameId, Symbol};
use oxc_syntax::keyword::is_reserved_keyword;

use super::Writer;
use super::expression::Precedence;
use super::frame::{Blank, Role};
use super::prologue::{ContextName, LocalName};
use crate::view::{LocalId, Meaning, Source, ViewId};

/// What a name means in the function that is being written.
pub enum Resolved<'t> {
    Component,
    /// A parameter of the function.
    Parameter(&'static str),
    Symbol(Meaning<'t>),
    /// `$error`, in a condition of `@error`.
    CaughtError(LocalId),
    /// A symbol that can't be read here. The checks of templates report it.
    Invalid,
}

impl<'t> Writer<'_, 't, '_> {
    pub(super) fn resolve(&self, read: &Expr, name: &str, id: NameId) -> Resolved<'t> {
        let role = self.frame.role;
        if matches!(role, Role::Listener) && name == "$event" {
            return Resolved::Parameter("$event");
        }
        let Some(symbol) = self.views.scopes.and_then(|scopes| scopes.target(id)) else { return Resolved::Component };
        if let Role::Track(block) = role
            && let Some(parameter) = track_parameter(block, symbol)
        {
            return Resolved::Parameter(parameter);
        }
        let Some(meaning) = self.views.meanings[symbol.id.index()] else { return Resolved::Component };
        let (view, is_let) = match meaning {
            Meaning::Local(id) => (self.views[id].view, matches!(self.views[id].source, Source::Let { .. })),
            Meaning::Position { index, .. } => (self.views[index].view, false),
            Meaning::Live { view, .. } => (view, false),
        };
        let is_own_let = is_let && view == self.view;
        match (role, meaning, self.frame.current_boundary) {
            (_, Meaning::Live { property: "$error", .. }, Some(state)) if view > self.view => {
                Resolved::CaughtError(state)
            }
            // The header of a block is evaluated outside its view.
            _ if view > self.view => Resolved::Component,
            (Role::Create | Role::Track(_), ..) if is_own_let => Resolved::Component,
            (Role::Track(_), ..) => Resolved::Invalid,
            (Role::Update | Role::Arrow, ..) if is_own_let && read.span.start < symbol.span.end => Resolved::Invalid,
            _ => Resolved::Symbol(meaning),
        }
    }

    pub(super) fn name(&mut self, read: &Expr, name: &str, id: NameId, outer: Precedence) {
        self.mark(read.span);
        match self.resolve(read, name, id) {
            Resolved::Component => {
                self.context(ViewId::ROOT);
                self.push(".");
                self.push(name);
            }
            Resolved::Parameter(parameter) => {
                self.frame.reads_event |= parameter == "$event";
                self.push(parameter);
            }
            Resolved::Symbol(Meaning::Local(id)) => self.local(id),
            Resolved::Symbol(Meaning::Position { variable, index, count }) => {
                self.position(variable, index, count, outer);
            }
            Resolved::Symbol(Meaning::Live { view, property }) => {
                self.context(view);
                put!(self.frame.code, ".{property}");
            }
            Resolved::CaughtError(state) => {
                self.local(state);
                self.push(".error");
            }
            Resolved::Invalid if !self.pool.runtime.can_run(Instruction::Invalid) => self.push("undefined"),
            Resolved::Invalid => {
                self.runtime(Instruction::Invalid);
                self.push("()");
            }
        }
    }

    /// The context of the root view is the component.
    pub(super) fn context(&mut self, view: ViewId) {
        let frame = &mut self.frame;
        let is_track = matches!(frame.role, Role::Track(_));
        // A callback may outlive its view's first context, but never the component.
        if !is_track && view == self.view && (view == ViewId::ROOT || !frame.role.is_callback()) {
            return frame.code.push("ctx");
        }
        if is_track {
            frame.reads_this = true;
            return frame.code.push("this");
        }
        let reads = frame.contexts.entry(view).or_default();
        reads.count += 1;
        reads.in_let = frame.current_let;
        match frame.current_let {
            Some(_) => _ = frame.blank(Blank::Context(view)),
            None => put!(frame.code, "{}", ContextName(view)),
        }
    }

    pub(super) fn local(&mut self, id: LocalId) {
        *self.frame.locals.entry(id).or_default() += 1;
        if self.can_inline(id, self.frame.role) {
            self.frame.blank(Blank::Local(id));
        } else {
            put!(self.frame.code, "{}", LocalName(self.views[id].name, id));
        }
    }

    fn position(&mut self, variable: &str, index: LocalId, count: LocalId, outer: Precedence) {
        let test = match variable {
            "$index" => return self.local(index),
            "$count" => return self.local(count),
            "$first" => " === 0",
            "$even" => " % 2 === 0",
            "$odd" => " % 2 !== 0",
            _ => " === ",
        };
        self.parenthesized(outer > Precedence::Equality, |this| {
            this.local(index);
            this.push(test);
            if variable == "$last" {
                this.local(count);
                this.push(" - 1");
            }
        });
    }

    /// An arrow function's parameter must not hide the names that generated code uses, or be one that JavaScript reserves.
    pub(super) fn parameter(&mut self, name: &str) {
        self.push(name);
        if matches!(name, "ctx" | "view" | "eval" | "arguments") || name == self.core.0 || is_reserved_keyword(name) {
            self.push("_p");
        }
    }
}

fn track_parameter(block: &For, symbol: &Symbol) -> Option<&'static str> {
    let is_index = block.variables.iter().any(|variable| variable.id == symbol.id && variable.value == "$index");
    if is_index { Some("$index") } else { (symbol.id == block.item.id).then_some("$item") }
}
