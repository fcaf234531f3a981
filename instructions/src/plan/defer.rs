//! `@defer`: a template for each state, the block itself, and its triggers.

use ngc_runtime_shims::{DeferFlag, Instruction};
use ngc_template::{Block, Defer, NodeId, Trigger, TriggerKind, TriggerPhase};

use super::Planner;
use crate::DeferDependencies;
use crate::constants::Section;
use crate::view::{Argument, StatementKind, ViewId, function_name};

/// A trigger that watches an element, which may come later in the template.
pub struct TriggerOnElement<'t> {
    view: ViewId,
    statement: usize,
    /// Absent if the element is the placeholder's.
    reference: Option<&'t str>,
    /// Where the search for the reference starts.
    scope: Option<NodeId>,
    placeholder: Option<ViewId>,
}

impl<'t> Planner<'t, '_, '_> {
    pub(super) fn defer_block(&mut self, block: &'t Defer<'t>) {
        let span = block.body.start_span;
        let (main, _) = self.defer_view("Defer", &block.body);
        let [loading, placeholder, error] =
            [("DeferLoading", &block.loading), ("DeferPlaceholder", &block.placeholder), ("DeferError", &block.error)]
                .map(|(role, state)| state.as_ref().map(|state| self.defer_view(role, state)));

        let hydrates = block.triggers.iter().any(|trigger| trigger.phase == TriggerPhase::Hydrate);
        let has_switch = self.pool.runtime.can_run(Instruction::EnableIncrementalHydrationRuntime);
        if hydrates && has_switch && !std::mem::replace(&mut self.cursor.has_hydration_runtime, true) {
            self.create(Instruction::EnableIncrementalHydrationRuntime, span, Vec::new());
        }
        let slot = self.take_slots(2);
        let times = [block.loading_minimum, block.loading_after, block.placeholder_minimum];
        let has_timer = times.iter().flatten().any(|&time| time != 0.0);
        let mut arguments = vec![Argument::Number(slot), Argument::Number(main), self.dependencies(block, slot)];
        arguments
            .extend([loading, placeholder, error].map(|state| state.map(|(slot, _)| Argument::Number(slot)).into()));
        arguments.extend([
            self.times(&times[..2]),
            self.times(&times[2..]),
            has_timer.then_some(Argument::Runtime(Instruction::DeferEnableTimerScheduling)).into(),
            hydrates.then_some(Argument::Number(DeferFlag::HasHydrateTriggers as u32)).into(),
        ]);
        self.create(Instruction::Defer, span, arguments);

        let mut triggers: Vec<_> = block.triggers.iter().collect();
        triggers.sort_by_key(|trigger| rank(trigger));
        for trigger in triggers {
            self.trigger(block, trigger, slot, placeholder.map(|(_, view)| view));
        }
        if !block.triggers.iter().any(|trigger| trigger.phase == TriggerPhase::Show) {
            self.create(Instruction::DeferOnIdle, span, Vec::new());
        }
    }

    fn defer_view(&mut self, role: &str, block: &'t Block<'t>) -> (u32, ViewId) {
        let slot = self.take_node_slots(1);
        let view = self.new_view(role, slot);
        let is_dom_only = self.pool.runtime.can_run(Instruction::DomTemplate);
        let instruction = if is_dom_only { Instruction::DomTemplate } else { Instruction::Template };
        self.create(instruction, block.start_span, vec![Argument::Number(slot), Argument::View(view)]);
        self.block_content(block, slot, view);
        (slot, view)
    }

    fn dependencies(&mut self, block: &Defer, slot: u32) -> Argument<'t> {
        let (function, name) = match self.options.defer {
            DeferDependencies::PerBlock(get_function) if let Some(function) = get_function(block) => {
                let owner = self.view().function_name.replacen("_Template", "", 1);
                (function, function_name(&[&owner, "Defer", &slot.to_string(), "DepsFn"]))
            }
            DeferDependencies::PerComponent(function) => {
                (function.clone(), function_name(&[self.options.name, "DeferFn"]))
            }
            _ => return Argument::Absent,
        };
        Argument::code(self.pool.shared(function, |pool| pool.unique_name(&name)))
    }

    fn times(&mut self, times: &[Option<f64>]) -> Argument<'t> {
        if times.iter().all(Option::is_none) {
            return Argument::Absent;
        }
        let times: Vec<_> = times.iter().map(|time| time.map_or("null".into(), |time| time.to_string())).collect();
        self.constant(Section::DeferTimes, format!("[{}]", times.join(", ")))
    }

    fn trigger(&mut self, block: &Defer, trigger: &'t Trigger<'t>, slot: u32, placeholder: Option<ViewId>) {
        let instruction = instruction(trigger);
        let time = |time: f64| Argument::code(time.to_string());
        let (argument, reference) = match &trigger.kind {
            TriggerKind::When(condition) => {
                self.create_pipes(condition);
                let call = StatementKind::Call(instruction, vec![Argument::Value(condition)]);
                return self.update(slot, 1, call, trigger.span);
            }
            TriggerKind::Immediate | TriggerKind::Never => (None, None),
            TriggerKind::Idle { timeout } => (timeout.map(time), None),
            TriggerKind::Timer { delay } => (Some(time(*delay)), None),
            TriggerKind::Hover { reference } | TriggerKind::Interaction { reference } => (None, Some(*reference)),
            TriggerKind::Viewport { reference, options } => (options.as_ref().map(Argument::Value), Some(*reference)),
        };
        let statement = self.create(instruction, trigger.span, vec![argument.into()]);
        // Hydration watches the block's own content.
        if let Some(reference) = reference.filter(|_| trigger.phase != TriggerPhase::Hydrate) {
            let scope = block.placeholder.as_ref().map(|placeholder| placeholder.id).or(self.cursor.scope);
            self.triggers.push(TriggerOnElement { view: self.cursor.view, statement, reference, scope, placeholder });
        }
    }

    /// Tells each trigger its element's slot, and how many views up that is. The placeholder is at -1.
    pub(super) fn resolve_triggers(&mut self) {
        for TriggerOnElement { view, statement, reference, scope, placeholder } in std::mem::take(&mut self.triggers) {
            let views = &mut self.plan.views;
            let target = match reference {
                Some(name) => {
                    self.template.scopes.lookup(scope, name).and_then(|it| self.referenced.get(&it.id).copied())
                }
                None => placeholder.and_then(|placeholder| Some((placeholder, views[placeholder].first_node?))),
            };
            let target = match target {
                Some((owner, slot)) => {
                    let steps = i64::from(views[view].depth) - i64::from(views[owner].depth);
                    [Argument::Number(slot), (steps != 0).then(|| Argument::code(steps.to_string())).into()]
                }
                // The checks of templates report it.
                None => [Argument::code("null"), Argument::code("null")],
            };
            if let StatementKind::Call(_, arguments) = &mut views[view].create[statement].kind {
                arguments.splice(..0, target);
            }
        }
    }
}

/// `when` comes first, as its pipes must follow the block's slots directly.
fn rank(trigger: &Trigger) -> (bool, u8, u8) {
    let phase = match trigger.phase {
        TriggerPhase::Hydrate => 0,
        TriggerPhase::Show => 1,
        TriggerPhase::Prefetch => 2,
    };
    let kind = match trigger.kind {
        TriggerKind::When(_) => 0,
        TriggerKind::Idle { .. } => 1,
        TriggerKind::Immediate => 2,
        TriggerKind::Timer { .. } => 3,
        TriggerKind::Hover { .. } => 4,
        TriggerKind::Interaction { .. } => 5,
        TriggerKind::Viewport { .. } => 6,
        TriggerKind::Never => 7,
    };
    (kind != 0, phase, kind)
}

fn instruction(trigger: &Trigger) -> Instruction {
    use Instruction::*;
    let [show, prefetch, hydrate] = match trigger.kind {
        TriggerKind::When(_) => [DeferWhen, DeferPrefetchWhen, DeferHydrateWhen],
        TriggerKind::Idle { .. } => [DeferOnIdle, DeferPrefetchOnIdle, DeferHydrateOnIdle],
        TriggerKind::Immediate => [DeferOnImmediate, DeferPrefetchOnImmediate, DeferHydrateOnImmediate],
        TriggerKind::Timer { .. } => [DeferOnTimer, DeferPrefetchOnTimer, DeferHydrateOnTimer],
        TriggerKind::Hover { .. } => [DeferOnHover, DeferPrefetchOnHover, DeferHydrateOnHover],
        TriggerKind::Interaction { .. } => [DeferOnInteraction, DeferPrefetchOnInteraction, DeferHydrateOnInteraction],
        TriggerKind::Viewport { .. } => [DeferOnViewport, DeferPrefetchOnViewport, DeferHydrateOnViewport],
        TriggerKind::Never => [DeferHydrateNever; 3],
    };
    match trigger.phase {
        TriggerPhase::Show => show,
        TriggerPhase::Prefetch => prefetch,
        TriggerPhase::Hydrate => hydrate,
    }
}
