//! `@switch (subject) { @case (a) @case (b) {…} @default {…} }`

use ngc_runtime_shims::Feature;

use super::Builder;
use crate::{Case, CaseGroup, Exhaustive, Expr, ExprKind, Node, Switch, html};

impl<'s> Builder<'s> {
    pub(super) fn switch(&mut self, block: &html::Block<'s>) -> Node<'s> {
        self.check_cases(block);
        let html::Block { name_span, start_span, .. } = *block;
        let subject = self.first_parameter(block).unwrap_or(Expr { span: start_span, kind: ExprKind::Empty });
        let mut switch =
            Switch { subject, groups: Vec::new(), exhaustive: None, span: block.span(), name_span, start_span };
        let mut cases: Vec<Case> = Vec::new();
        for child in &block.children {
            let html::Node::Block(case) = child else { continue };
            let (value, span) = match case.name {
                "case" if !case.parameters.is_empty() => (self.first_parameter(case), case.span()),
                "default never" => (self.first_parameter(case), case.span()),
                "default" => (None, case.span()),
                _ => continue,
            };
            if switch.exhaustive.is_some() {
                self.error(span, "Nothing can follow `@default never`.");
            }
            let has_body = !case.end_span.is_empty();
            if case.name == "default never" {
                self.require(Feature::ExhaustiveSwitch, "'@default never'", span);
                if has_body || !cases.is_empty() {
                    self.error(span, "`@default never;` has no body, so no case can fall through to it either.");
                }
                switch.exhaustive = Some(Exhaustive { subject: value, span });
                continue;
            }
            cases.push(Case { value, span });
            if has_body {
                let mut body = self.body(case);
                (body.span, body.start_span) = (cases[0].span.to(span), cases[0].span.to(case.start_span));
                switch.groups.push(CaseGroup { cases: std::mem::take(&mut cases), body });
            } else {
                self.require(Feature::SwitchFallthrough, "A case without a body", span);
            }
        }
        Node::Switch(Box::new(switch))
    }

    fn first_parameter(&mut self, block: &html::Block<'s>) -> Option<Expr<'s>> {
        let first = *self.parameters(block).first()?;
        Some(self.parameter_expression(first, first))
    }

    fn check_cases(&mut self, block: &html::Block<'s>) {
        if block.parameters.len() != 1 {
            return self.error(block.start_span, "`@switch` takes one expression.");
        }
        let mut has_default = false;
        for child in &block.children {
            match child {
                html::Node::Block(case) if case.name == "case" => {
                    if case.parameters.len() != 1 {
                        self.error(case.start_span, "`@case` takes one expression.");
                    }
                }
                html::Node::Block(case) if matches!(case.name, "default" | "default never") => {
                    if std::mem::replace(&mut has_default, true) {
                        self.error(case.start_span, "`@switch` can have one `@default`.");
                    } else if case.name == "default" && !case.parameters.is_empty() {
                        self.error(case.start_span, "`@default` takes no parameters.");
                    }
                }
                _ if self.is_filler(child) => {}
                _ => self.error(child.span(), "Only `@case` and `@default` can stand directly inside `@switch`."),
            }
        }
    }
}
