//! `@defer`, and the dependencies that may be used only inside it.

use ngc_decorators::DeferredImports;
use ngc_diagnostics::{Ng, Span};
use ngc_runtime_shims::Feature;
use ngc_template::{Defer, Identifier, NodeId, Trigger, TriggerKind, TriggerPhase};

use super::Writer;
use crate::model::{Availability, Pipe};

impl<'a> Writer<'a, '_> {
    pub(super) fn defer_block(&mut self, block: &'a Defer<'a>) {
        block.triggers.iter().for_each(|trigger| self.trigger(block, trigger));
        let outer = self.defer.replace(block.body.id);
        self.nodes(&block.body.children);
        self.defer = outer;
        block.secondary_blocks().for_each(|secondary| self.nodes(&secondary.children));
    }

    fn trigger(&mut self, block: &'a Defer<'a>, trigger: &'a Trigger<'a>) {
        match &trigger.kind {
            TriggerKind::When(condition) if !self.options.has(Feature::CheckedDeferConditions) => {
                self.any_value(condition)
            }
            TriggerKind::When(condition) => self.branching(|this| {
                this.out.push("if (");
                this.expression(condition);
                this.out.push(") {}");
            }),
            _ if trigger.phase == TriggerPhase::Hydrate => {}
            TriggerKind::Hover { reference } | TriggerKind::Interaction { reference } => {
                self.trigger_element(block, trigger.span, *reference);
            }
            TriggerKind::Viewport { reference, options } => {
                self.trigger_element(block, trigger.span, *reference);
                if let Some(options) = options {
                    self.check(|this| {
                        this.out.push("new IntersectionObserver(null!, ");
                        this.expression(options);
                        this.out.push(")");
                    });
                }
            }
            _ => {}
        }
    }

    fn trigger_element(&mut self, block: &'a Defer<'a>, span: Span, reference: Option<&'a str>) {
        match reference {
            Some(name) if block.trigger_element(name, &self.view().template.scopes).is_none() => {
                // A release without options reads them as the name of a reference.
                let runtime = self.options.release.version;
                let message = match runtime.require(Feature::ViewportTriggerOptions, "An options object") {
                    Err(message) if name.starts_with('{') => message,
                    _ => format!("No element #{name} is around this @defer block, or at the top of its @placeholder."),
                };
                self.error(Ng::InaccessibleDeferredTriggerElement, span, message);
            }
            None if block.placeholder.is_none() => {
                let message = "This trigger names no element, and there is no @placeholder for it to watch.";
                self.error(Ng::DeferImplicitTriggerMissingPlaceholder, span, message);
            }
            None if block.implicit_trigger_element().is_none() => {
                let message = "This trigger names no element, so the @placeholder must be exactly one element.";
                self.error(Ng::DeferImplicitTriggerInvalidPlaceholder, span, message);
            }
            _ => {}
        }
    }

    /// The pipe of this name, unless using it here is an error.
    pub(super) fn usable_pipe(&mut self, name: Identifier<'a>) -> Option<&'a Pipe> {
        let Some((view, pipe)) = self.view.and_then(|view| Some((view, view.pipes.get(name.name)?))) else {
            self.rules.unknown_pipe(name.name, self.location(name.span));
            return None;
        };
        if matches!(pipe.availability, Availability::Everywhere) {
            return Some(pipe);
        }
        let defer =
            view.template.scopes.pipes().iter().find(|used| used.name.span == name.span).and_then(|used| used.defer);
        self.is_available(&pipe.availability, &pipe.class.name, defer, Ng::DeferredPipeUsedEagerly, name.span)
            .then_some(pipe)
    }

    /// Reports a dependency that is used inside `defer`, or outside any, where it is not loaded.
    pub(super) fn is_available(
        &mut self,
        availability: &Availability,
        class: &str,
        defer: Option<NodeId>,
        code: Ng,
        span: Span,
    ) -> bool {
        let around = |inner: &NodeId| self.view().template.scopes.defers().iter().find(|(id, _)| id == inner)?.1;
        let mut names = std::iter::successors(defer, around)
            .filter_map(|id| Some(self.defer_names.get(&id)?.unwrap_or(DeferredImports::ANY_BLOCK)));
        let Availability::InDefer(allowed) = availability else { return true };
        if names.any(|name| allowed.iter().any(|it| it == name)) {
            return true;
        }
        let block = if self.options.has(Feature::NamedDeferBlocks) {
            format!("a @defer named '{}'", allowed.join("' or '"))
        } else {
            "a @defer block".into()
        };
        self.error(code, span, format!("{class} is in 'deferredImports', so only {block} can use it."));
        false
    }
}
