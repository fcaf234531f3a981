//! Walks the template tree once, and gives each view its slots and its statements.
//!
//! A view's function has two halves. *Create* builds the nodes, each in a numbered slot. *Update* moves a cursor
//! forward over those slots with `ɵɵadvance`, and binds values to the node under it.

mod boundary;
mod conditional;
mod defer;
mod element;
mod element_bindings;
mod foreign;
mod projection;
mod repeater;
mod source_locations;
mod template;
mod text;
mod translation;

use ngc_diagnostics::{Diagnostic, Span};
use ngc_output::ConstantPool;
use ngc_runtime_shims::Instruction;
use ngc_template::{ElementKind, Expr, ExprKind, Node, NodeId, Template, Variable};
use rustc_hash::FxHashMap;

use crate::constants::{Constant, Constants, Section};
use crate::i18n::Messages;
use crate::view::{
    Argument, Local, LocalId, Meaning, Source, Statement, StatementKind, View, ViewId, Views, function_name,
};
use crate::{Target, TemplateOptions, unsupported};

/// A view's name repeats those of the views around it, up to this length.
const LONGEST_NAME_PREFIX: usize = 200;

pub struct Plan<'t> {
    pub views: Views<'t>,
    pub constants: Constants,
    pub messages: Messages<'t>,
    pub content_selectors: Option<String>,
    pub errors: Vec<Diagnostic>,
}

pub fn plan<'t>(template: &'t Template<'t>, options: &'t TemplateOptions<'t>, pool: &mut ConstantPool) -> Plan<'t> {
    let root = View { function_name: function_name(&[options.name, "Template"]), ..View::default() };
    let views = Views {
        views: vec![root],
        scopes: Some(&template.scopes),
        meanings: vec![None; template.node_count],
        ..Views::default()
    };
    let mut planner = Planner {
        template,
        options,
        target: if pool.runtime.can_run(Instruction::DomElement) { options.target } else { Target::Directives },
        pool,
        plan: Plan {
            views,
            constants: Constants::default(),
            messages: Messages::default(),
            content_selectors: None,
            errors: Vec::new(),
        },
        cursor: Cursor::default(),
        binding: 0,
        sub_templates: 0,
        projections: Vec::new(),
        triggers: Vec::new(),
        referenced: FxHashMap::default(),
        last_location: source_locations::Position::default(),
    };
    planner.nodes(&template.nodes);
    planner.finish_view();
    planner.resolve_triggers();
    planner.define_projections();
    planner.plan
}

struct Planner<'t, 'a, 'p> {
    template: &'t Template<'t>,
    options: &'t TemplateOptions<'t>,
    target: Target,
    pool: &'a mut ConstantPool<'p>,
    plan: Plan<'t>,
    cursor: Cursor<'t>,
    /// Numbers the bindings, for [`Statement::binding`].
    binding: u32,
    /// How many views the message being planned has had so far.
    sub_templates: u32,
    projections: Vec<projection::Projection<'t>>,
    triggers: Vec<defer::TriggerOnElement<'t>>,
    /// The view and the slot of the node that each reference is on.
    referenced: FxHashMap<NodeId, (ViewId, u32)>,
    last_location: source_locations::Position,
}

/// Where the planner is in the view that it is filling.
#[derive(Default)]
struct Cursor<'t> {
    view: ViewId,
    /// The view's node in the template's scopes; none at the top.
    scope: Option<NodeId>,
    namespace: element::Namespace,
    /// The first slot of the latest node.
    last_slot: u32,
    /// The slot that the update statements have advanced to.
    selected_slot: u32,
    has_hydration_runtime: bool,
    translation: translation::State<'t>,
    locations: String,
}

impl<'t> Planner<'t, '_, '_> {
    fn nodes(&mut self, nodes: impl IntoIterator<Item = &'t Node<'t>>) {
        for node in nodes {
            match node {
                Node::Text(text) => self.text(text),
                Node::BoundText(text) => self.bound_text(text),
                Node::Let(declaration) => self.let_declaration(declaration),
                Node::Icu(icu) => self.icu(icu),
                Node::Element(element) => self.any_element(element),
                Node::Structural(structural) => self.structural(structural),
                Node::If(block) => self.if_block(block),
                Node::Switch(block) => self.switch_block(block),
                Node::For(block) => self.for_block(block),
                Node::Defer(block) => self.defer_block(block),
                Node::Boundary(block) => self.boundary_block(block),
                Node::Content(content) => {
                    self.error(content.body.start_span, "`@content` must be directly inside a foreign component.");
                }
            }
        }
    }

    fn any_element(&mut self, element: &'t ngc_template::Element<'t>) {
        match (element.kind, self.foreign_component(element)) {
            (ElementKind::NgTemplate, _) => self.ng_template(element),
            (ElementKind::NgContent { selector }, _) => self.ng_content(element, selector),
            (_, Some(component)) => self.foreign_element(element, component),
            (_, None) => self.element(element),
        }
    }

    fn view(&mut self) -> &mut View<'t> {
        &mut self.plan.views[self.cursor.view]
    }

    /// Adds an empty view inside the current one. The role and the slot only serve its name.
    fn new_view(&mut self, role: &str, slot: u32) -> ViewId {
        let id = ViewId(self.plan.views.views.len() as u32);
        let parent = &self.plan.views[self.cursor.view];
        let name = match parent.function_name.rsplit_once("_Template") {
            Some((prefix, _)) if prefix.len() <= LONGEST_NAME_PREFIX => {
                function_name(&[prefix, role, &slot.to_string(), "Template"])
            }
            _ => function_name(&[self.options.name, "View", &id.0.to_string(), "Template"]),
        };
        let view = View { function_name: self.pool.unique_name(&name), depth: parent.depth + 1, ..View::default() };
        self.plan.views.views.push(view);
        self.view().children.push(id);
        id
    }

    fn in_view(&mut self, view: ViewId, scope: Option<NodeId>, fill: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.cursor, Cursor { view, scope, ..Cursor::default() });
        fill(self);
        self.finish_view();
        self.cursor = outer;
    }

    fn finish_view(&mut self) {
        self.apply_translation();
        self.attach_source_locations();
    }

    /// Takes the next slots of the view, and returns the first.
    fn take_slots(&mut self, count: usize) -> u32 {
        let slot = self.view().slots;
        self.view().slots += count as u32;
        self.cursor.last_slot = slot;
        slot
    }

    /// Takes slots for something that stands in the DOM.
    fn take_node_slots(&mut self, count: usize) -> u32 {
        let slot = self.take_slots(count);
        self.view().first_node.get_or_insert(slot);
        slot
    }

    fn statement(&self, kind: StatementKind<'t>, span: Span) -> Statement<'t> {
        Statement { kind, text: Some(&self.template.text), span, binding: self.binding }
    }

    /// Returns the index of the statement.
    fn create(&mut self, instruction: Instruction, span: Span, arguments: Vec<Argument<'t>>) -> usize {
        self.binding += 1;
        let statement = self.statement(StatementKind::Call(instruction, arguments), span);
        let create = &mut self.view().create;
        create.push(statement);
        create.len() - 1
    }

    /// Adds an instruction that binds to the node in the slot, and keeps this many values between two runs.
    fn update(&mut self, slot: u32, vars: u32, kind: StatementKind<'t>, span: Span) {
        self.select(slot, span);
        self.binding += 1;
        let statement = self.statement(kind, span);
        self.view().binding_vars += vars;
        self.view().update.push(statement);
    }

    fn select(&mut self, slot: u32, span: Span) {
        self.apply_translation();
        let distance = slot - std::mem::replace(&mut self.cursor.selected_slot, slot);
        if distance > 0 {
            let arguments = if distance > 1 { vec![Argument::Number(distance)] } else { Vec::new() };
            let statement = self.statement(StatementKind::Call(Instruction::Advance, arguments), span);
            self.view().update.push(statement);
        }
    }

    /// Ends the node that the statement at `start` opened. Without content, one instruction does both.
    fn close(&mut self, start: usize, span: Span, Closing { end, whole }: Closing) {
        let create = &mut self.view().create;
        let is_pipe = |statement: &Statement| matches!(statement.kind, StatementKind::Call(Instruction::Pipe, _));
        if create[start + 1..].iter().all(is_pipe)
            && let StatementKind::Call(instruction, _) = &mut create[start].kind
        {
            *instruction = whole;
        } else {
            self.create(end, span, Vec::new());
        }
    }

    /// Each pipe is an instance with a slot of its own, after the node that binds it.
    fn create_pipes(&mut self, expression: &'t Expr<'t>) {
        if self.template.scopes.pipes().is_empty() || matches!(expression.kind, ExprKind::Arrow { .. }) {
            return;
        }
        expression.for_each_child(|operand| self.create_pipes(operand));
        if let ExprKind::Pipe { name, .. } = &expression.kind {
            let slot = self.take_slots(1);
            self.plan.views.pipe_slots.insert(expression, slot);
            self.create(Instruction::Pipe, name.span, vec![Argument::Number(slot), Argument::string(name.name)]);
        }
    }

    fn constant(&mut self, section: Section, constant: impl Into<Constant>) -> Argument<'t> {
        Argument::Constant(self.plan.constants.add(section, self.cursor.view, constant))
    }

    fn new_local(&mut self, name: &'t str, view: ViewId, source: Source<'t>) -> LocalId {
        self.plan.views.root_has_locals |= view == ViewId::ROOT && !matches!(source, Source::Boundary { .. });
        self.plan.views.locals.push(Local { name, view, source });
        LocalId(self.plan.views.locals.len() as u32 - 1)
    }

    fn define(&mut self, symbol: NodeId, meaning: Meaning<'t>) {
        self.plan.views.meanings[symbol.index()] = Some(meaning);
    }

    fn define_variable(&mut self, variable: &Variable<'t>, view: ViewId, source: Source<'t>) {
        let local = self.new_local(variable.name, view, source);
        self.define(variable.id, Meaning::Local(local));
    }

    fn for_target(&self, directives: Instruction, dom_only: Instruction) -> Instruction {
        if self.target == Target::DomOnly { dom_only } else { directives }
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.plan.errors.push(unsupported(&self.template.text, span, message));
    }
}

struct Closing {
    end: Instruction,
    /// Stands for the start and the end together.
    whole: Instruction,
}
