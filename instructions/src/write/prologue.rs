//! Declares the variables that a function reads.
//!
//! The runtime has a current view, whose references and `@let` values can be read, and `ɵɵnextContext` moves from it
//! to the view around it. So the declarations start with the function's own view and work outwards.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display};

use ngc_output::{Code, Quoted, is_identifier, put};
use ngc_runtime_shims::{Feature, Instruction};

use super::Writer;
use super::frame::{Blank, ContextReads, Frame, Role};
use crate::view::{LocalId, Source, ViewId};

/// The variable for the context of a view.
pub struct ContextName(pub ViewId);

impl Display for ContextName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "ctx_v{}", self.0.0)
    }
}

pub struct LocalName<'a>(pub &'a str, pub LocalId);

impl Display for LocalName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}_r{}", self.0, self.1.0)
    }
}

/// What a function needs from one view.
#[derive(Default)]
struct Needs {
    context_reads: ContextReads,
    /// Those that come from the context, then the others.
    locals: Vec<LocalId>,
}

impl<'t> Writer<'_, 't, '_> {
    /// Whether a callback must make its view the current one before it can read anything.
    pub(super) fn restores_view(&self, frame: &Frame) -> bool {
        if !frame.role.is_callback() {
            return false;
        }
        let is_trivial = frame.statement_count == 1
            && frame.temporaries.declared.is_empty()
            && self.pool.runtime.has(Feature::LeanListeners);
        let reads_view = !frame.locals.is_empty() || !frame.contexts.is_empty();
        (self.view != ViewId::ROOT || self.views.root_has_locals) && (reads_view || !is_trivial)
    }

    /// Writes the declarations that the frame needs, and then its statements.
    pub(super) fn write_body(&mut self, out: &mut Code, frame: &Frame<'t>) {
        let line = frame.role.line_break();
        for name in &frame.temporaries.declared {
            put!(out, "{line}let {name};");
        }
        if matches!(frame.role, Role::Create) && std::mem::take(&mut self.saves_view) {
            put!(out, "{line}const view = {}.{}();", self.core, Instruction::GetCurrentView.name());
        }
        let inlined_context = self.declare_variables(out, frame);
        out.append_filling(&frame.code, frame.blanks.iter().copied(), |out, blank| match blank {
            Blank::Number(number) => put!(out, "{number}"),
            Blank::LiteralVars(offset) => put!(out, "{}", self.vars(self.view) + offset),
            Blank::Temporary(temporary) => put!(out, "{}", frame.temporaries.name(temporary)),
            Blank::Local(id) if frame.locals[&id] == 1 => self.write_value(out, id, "ctx"),
            Blank::Local(id) => put!(out, "{}", self.local_name(id)),
            Blank::Context(view) => match &inlined_context {
                Some((inlined, call)) if *inlined == view => out.push(call),
                _ => put!(out, "{}", ContextName(view)),
            },
            Blank::LetHead(id) if frame.locals.contains_key(&id) => put!(out, "const {} = ", self.local_name(id)),
            Blank::ResetView if self.restores_view(frame) => {
                put!(out, "{}.{}(", self.core, Instruction::ResetView.name())
            }
            Blank::EndResetView if self.restores_view(frame) => out.push(")"),
            Blank::LetHead(_) | Blank::ResetView | Blank::EndResetView => {}
        });
    }

    /// Whether the variable's value is as cheap as its name, so that a single read needs no declaration.
    pub(super) fn can_inline(&self, id: LocalId, role: Role) -> bool {
        let local = &self.views[id];
        local.view == self.view
            && !role.is_callback()
            && matches!(local.source, Source::Context | Source::Boundary { .. })
    }

    /// By view, from the inside out.
    fn needs(&self, frame: &Frame) -> BTreeMap<Reverse<ViewId>, Needs> {
        let mut needs = BTreeMap::<_, Needs>::new();
        if self.restores_view(frame) {
            needs.entry(Reverse(self.view)).or_default();
        }
        for (&view, &reads) in &frame.contexts {
            needs.entry(Reverse(view)).or_default().context_reads = reads;
        }
        for (&id, &count) in &frame.locals {
            let local = &self.views[id];
            let is_own_let =
                matches!((frame.role, local.source), (Role::Update, Source::Let { .. })) && local.view == self.view;
            let is_inlined = count == 1 && self.can_inline(id, frame.role);
            if !is_own_let && !is_inlined {
                needs.entry(Reverse(local.view)).or_default().locals.push(id);
            }
        }
        for Needs { locals, .. } in needs.values_mut() {
            locals.sort_by_key(|&id| (rank(self.views[id].source), id));
        }
        needs
    }

    /// Returns the view whose context is read just once, in a `@let`, and the call to put there.
    fn declare_variables(&self, out: &mut Code, frame: &Frame) -> Option<(ViewId, String)> {
        let (core, line) = (self.core, frame.role.line_break());
        let mut depth = self.views[self.view].depth;
        let mut needs = self.needs(frame).into_iter().peekable();
        while let Some((Reverse(view), Needs { context_reads, locals })) = needs.next() {
            let call = match std::mem::replace(&mut depth, self.views[view].depth) - self.views[view].depth {
                0 if frame.role.is_callback() => Some(format!("{core}.{}(view)", Instruction::RestoreView.name())),
                0 => None,
                1 => Some(format!("{core}.{}()", Instruction::NextContext.name())),
                steps => Some(format!("{core}.{}({steps})", Instruction::NextContext.name())),
            };
            let from_context = locals.iter().filter(|&&id| rank(self.views[id].source) == 0).count();
            let is_last = locals.is_empty() && needs.peek().is_none();
            let is_in_live_let = context_reads.in_let.is_some_and(|id| frame.locals.contains_key(&id));
            let context = match (call, context_reads.count, from_context) {
                (None, ..) => "ctx".to_owned(),
                (Some(call), 0, 1) => call,
                (Some(call), 1, 0) if is_last && is_in_live_let => return Some((view, call)),
                (Some(call), 0, 0) => {
                    put!(out, "{line}{call};");
                    String::new()
                }
                (Some(call), ..) => {
                    put!(out, "{line}const {} = {call};", ContextName(view));
                    ContextName(view).to_string()
                }
            };
            for id in locals {
                put!(out, "{line}const {} = ", self.local_name(id));
                self.write_value(out, id, &context);
                out.push(";");
            }
        }
        None
    }

    fn write_value(&self, out: &mut Code, id: LocalId, context: &str) {
        let (instruction, slot) = match self.views[id].source {
            Source::Context => return out.push(context),
            Source::ContextProperty(name) if is_identifier(name) => return put!(out, "{context}.{name}"),
            Source::ContextProperty(name) => return put!(out, "{context}[{}]", Quoted(name)),
            Source::ContextIndex(index) => return put!(out, "{context}[{index}]"),
            Source::Boundary { slot } => (Instruction::GetBoundary, slot),
            Source::Reference { slot } => (Instruction::Reference, slot),
            Source::Let { slot } => (Instruction::ReadContextLet, slot),
        };
        put!(out, "{}.{}({slot})", self.core, instruction.name());
    }

    fn local_name(&self, id: LocalId) -> LocalName<'t> {
        LocalName(self.views[id].name, id)
    }
}

fn rank(source: Source) -> u8 {
    match source {
        Source::Context | Source::ContextProperty(_) | Source::ContextIndex(_) => 0,
        Source::Boundary { .. } => 1,
        Source::Reference { .. } => 2,
        Source::Let { .. } => 3,
    }
}
