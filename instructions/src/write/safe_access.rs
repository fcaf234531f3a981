//! Chains of member reads, indices and calls, and what `?.` does in them.
//!
//! In legacy mode `a?.b.c` is `a == null ? null : a.b.c`. The guard `a` is written twice, unless evaluating it twice
//! could be noticed, in which case it goes through a temporary.

use ngc_runtime_shims::Feature;
use ngc_template::{Access, Expr, ExprKind, UnaryOperator};

use super::Writer;
use super::expression::{MOST_PIPE_OPERANDS, Precedence, bare, without_casts};
use super::frame::{Blank, Role};
use super::temporaries::Temporary;
use crate::OptionalChaining;

/// Each guard inside a guard doubles the output, so deeper ones always take a temporary.
const DEEPEST_REPEATED_GUARD: u32 = 4;

/// What a run of links starts from.
#[derive(Clone, Copy)]
enum Head<'t> {
    Expression(&'t Expr<'t>),
    Temporary(Temporary),
}

/// The receiver of a link, and how the link reaches it.
fn split_link<'t>(link: &'t Expr<'t>) -> Option<(&'t Expr<'t>, Access)> {
    match &link.kind {
        ExprKind::Member { receiver, access, .. }
        | ExprKind::Index { receiver, access, .. }
        | ExprKind::Call { callee: receiver, access, .. } => Some((without_casts(receiver), *access)),
        _ => None,
    }
}

/// The argument of `$safeNavigationMigration(…)`, which keeps the legacy meaning of `?.` for one expression.
fn migrated<'t>(call: &'t Expr<'t>) -> Option<&'t Expr<'t>> {
    let ExprKind::Call { callee, arguments, .. } = &call.kind else { return None };
    match (&callee.kind, &arguments[..]) {
        (ExprKind::Name("$safeNavigationMigration", _), [argument]) => Some(argument),
        _ => None,
    }
}

/// The expression that a chain starts from, and its links from left to right.
fn flatten<'t>(mut chain: &'t Expr<'t>) -> (&'t Expr<'t>, Vec<(&'t Expr<'t>, Access)>) {
    let mut links = Vec::new();
    loop {
        chain = match (migrated(chain), split_link(chain)) {
            (Some(inner), _) => without_casts(inner),
            (None, Some((receiver, access))) => {
                links.push((chain, access));
                receiver
            }
            (None, None) => break,
        };
    }
    links.reverse();
    (chain, links)
}

/// Whether the JavaScript for `expression` is an optional chain. As in ngc, parentheses in a template do not end one.
pub(super) fn is_optional_chain<'t>(expression: &'t Expr<'t>) -> bool {
    let (head, links) = flatten(bare(expression));
    links.iter().any(|&(_, access)| access == Access::Safe) || (!links.is_empty() && is_optional_chain(head))
}

impl<'t> Writer<'_, 't, '_> {
    pub(super) fn access(&mut self, chain: &'t Expr<'t>, outer: Precedence) {
        if let Some(inner) = migrated(chain) {
            let before = std::mem::replace(&mut self.frame.forces_legacy_chaining, true);
            self.expression(inner, outer);
            self.frame.forces_legacy_chaining = before;
        } else if self.is_legacy_chaining() {
            let (head, links) = flatten(chain);
            let has_guard = links.iter().any(|&(_, access)| access == Access::Safe);
            self.parenthesized(has_guard && outer > Precedence::Assignment, |this| this.guarded(head, &links));
        } else if let Some((receiver, access)) = split_link(chain) {
            self.expression(receiver, Precedence::Member);
            self.link(chain, access);
        }
    }

    /// Writes the left side of an assignment. In legacy mode, the assignment becomes the last branch of its guards.
    pub(super) fn assignment_target(&mut self, target: &'t Expr<'t>) {
        if !self.is_legacy_chaining() {
            self.reject_optional_chain(target);
        }
        match split_link(bare(target)) {
            Some((receiver, access)) if !self.pool.runtime.has(Feature::GuardedAssignments) => {
                self.expression(receiver, Precedence::Member);
                self.link(bare(target), access);
            }
            _ => self.expression(target, Precedence::Assignment),
        }
    }

    pub(super) fn reject_optional_chain(&mut self, target: &'t Expr<'t>) {
        let is_guarded = flatten(bare(target)).1.iter().any(|&(_, access)| access == Access::Safe);
        if is_guarded || (!self.is_legacy_chaining() && is_optional_chain(target)) {
            self.error(target.span, "An optional chain ('?.') cannot be assigned to.");
        }
    }

    pub(super) fn is_legacy_chaining(&self) -> bool {
        self.optional_chaining == OptionalChaining::Legacy || self.frame.forces_legacy_chaining
    }

    fn guarded(&mut self, head: &'t Expr<'t>, links: &[(&'t Expr<'t>, Access)]) {
        let mut head = Head::Expression(head);
        let mut start = 0;
        for (end, &(link, _)) in links.iter().enumerate().filter(|(_, (_, access))| *access == Access::Safe) {
            let guard = &links[start..end];
            let is_noticeable = matches!(head, Head::Expression(head) if self.has_effects(head))
                || guard.iter().any(|(link, _)| self.link_has_effects(link));
            if is_noticeable || self.frame.guard_depth >= DEEPEST_REPEATED_GUARD {
                head = Head::Temporary(self.assign_guard(link, head, guard));
                start = end;
            } else {
                self.run(head, guard);
            }
            self.push(" == null ? null : ");
        }
        self.run(head, &links[start..]);
    }

    /// Writes `(tmp = guard)`.
    fn assign_guard(&mut self, link: &'t Expr<'t>, head: Head<'t>, guard: &[(&'t Expr<'t>, Access)]) -> Temporary {
        let known = self.frame.temporaries.guards.get(&std::ptr::from_ref(link)).copied();
        let temporary = known.unwrap_or_else(|| self.frame.temporaries.add());
        self.push("(");
        self.frame.blank(Blank::Temporary(temporary));
        self.push(" = ");
        if known.is_some() {
            // This is the second copy of an outer guard, and the first has computed the value.
            self.read_temporary(temporary);
        } else {
            self.run(head, guard);
            self.frame.temporaries.assigned(temporary);
            self.frame.temporaries.guards.insert(link, temporary);
        }
        self.push(")");
        temporary
    }

    fn run(&mut self, head: Head<'t>, links: &[(&'t Expr<'t>, Access)]) {
        let is_nesting = |link: &Expr| !matches!(link.kind, ExprKind::Member { .. } | ExprKind::Call { .. });
        self.frame.guard_depth += 1;
        match head {
            Head::Expression(head) => self.expression(head, Precedence::Member),
            Head::Temporary(temporary) => self.read_temporary(temporary),
        }
        self.frame.guard_depth -= 1;
        for (link, _) in links {
            self.frame.guard_depth += u32::from(is_nesting(link));
            self.link(link, Access::Plain);
            self.frame.guard_depth -= u32::from(is_nesting(link));
        }
    }

    pub(super) fn read_temporary(&mut self, temporary: Temporary) {
        self.frame.blank(Blank::Temporary(temporary));
        self.frame.temporaries.read(temporary);
    }

    fn link_has_effects(&self, link: &'t Expr<'t>) -> bool {
        match &link.kind {
            ExprKind::Index { key, .. } => self.has_effects(key),
            kind => matches!(kind, ExprKind::Call { .. }),
        }
    }

    /// Whether evaluating the expression twice could be noticed.
    fn has_effects(&self, expression: &'t Expr<'t>) -> bool {
        let expression = without_casts(expression);
        match &expression.kind {
            ExprKind::Member { .. } | ExprKind::Index { .. } | ExprKind::Call { .. } => {
                let (head, links) = flatten(expression);
                // A chain with guards looks after its own effects.
                links.iter().all(|&(_, access)| access == Access::Plain)
                    && (self.has_effects(head) || links.iter().any(|(link, _)| self.link_has_effects(link)))
            }
            // A pipe with more operands is taken for an array.
            ExprKind::Pipe { arguments, .. } => arguments.len() < MOST_PIPE_OPERANDS,
            ExprKind::Array(_) | ExprKind::Object(_) => !matches!(self.frame.role, Role::Update),
            ExprKind::Unary { operator: UnaryOperator::Typeof | UnaryOperator::Void, .. }
            | ExprKind::TemplateLiteral { .. }
            | ExprKind::Arrow { .. } => false,
            _ => {
                let mut found = false;
                expression.for_each_child(|operand| found = found || self.has_effects(operand));
                found
            }
        }
    }
}
