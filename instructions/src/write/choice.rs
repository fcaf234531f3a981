//! The expression that picks a branch of `@if`, `@switch` or `@boundary`.

use ngc_output::put;
use ngc_template::Expr;

use super::Writer;
use super::expression::Precedence;
use super::frame::Blank;
use super::temporaries::Temporary;
use crate::view::{Choice, Subject};

impl<'t> Writer<'_, 't, '_> {
    /// `a ? 0 : b ? 1 : -1`, and then as a further argument the value that an `as` names.
    pub(super) fn choice(&mut self, choice: &Choice<'t>) {
        if let Subject::Boundary { state, primary_slot } = choice.subject {
            self.local(state);
            put!(self.frame.code, ".error === null ? {primary_slot} : ");
            self.frame.current_boundary = Some(state);
        }
        let mut kept = None;
        for arm in &choice.arms {
            match (&choice.subject, kept) {
                (Subject::Value(subject), None) => self.keep(&mut kept, subject),
                (Subject::Value(_), Some(temporary)) => self.read_temporary(temporary),
                _ if arm.is_aliased => self.keep(&mut kept, arm.test),
                _ => self.expression(arm.test, Precedence::Coalesce),
            }
            if let Subject::Value(_) = choice.subject {
                self.push(" === ");
                self.expression(arm.test, Precedence::Relational);
            }
            put!(self.frame.code, " ? {} : ", arm.slot);
        }
        put!(self.frame.code, "{}", choice.otherwise.map_or(-1, i64::from));
        if let (Subject::None, Some(temporary)) = (&choice.subject, kept) {
            self.push(", ");
            self.read_temporary(temporary);
        }
        self.frame.current_boundary = None;
    }

    /// Writes `(tmp = value)`.
    fn keep(&mut self, kept: &mut Option<Temporary>, value: &'t Expr<'t>) {
        let temporary = kept.unwrap_or_else(|| self.frame.temporaries.add());
        self.push("(");
        self.frame.blank(Blank::Temporary(temporary));
        self.push(" = ");
        self.expression(value, Precedence::Assignment);
        self.push(")");
        if kept.replace(temporary).is_none() {
            self.frame.temporaries.assigned(temporary);
        }
    }
}
