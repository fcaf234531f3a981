//! Writes the type-check block of a component or directive: a function that uses each binding as the runtime will, so
//! that a mistake in a template is a type error.
//!
//! The checker's time is the build's time, so a block leaves out all that cannot fail, states equal checks once, and
//! avoids what would grow TypeScript's graph of control flow, which it walks anew for every name. Where an error lands,
//! and even its code, depends on parentheses, so those in expressions stand where ngc has them.

mod control_flow;
mod defer;
mod element;
mod expression;
mod forms;
mod inputs;
mod listeners;
mod signals;
mod symbols;
mod text;
mod type_probes;
mod unit;

use std::mem;

use ngc_diagnostics::{Diagnostic, Location, Ng, Span};
use ngc_output::put;
use ngc_project::AngularOptions;
use ngc_runtime_shims::Feature;
use ngc_template::{Expr, For, Node, NodeId, TemplateText};
use rustc_hash::FxHashMap;

pub(crate) use self::signals::{PROBE_CODE, names_signal};
use self::symbols::{Declaration, Slot};
pub(crate) use self::text::Text;
use self::text::{Meaning, Statements};
pub(crate) use self::unit::{Imports, Probe, ProbeCondition, Unit};
use crate::model::{Located, Subject, View};
use crate::rules::Rules;
use crate::walk::{self, Part};

/// The statements of one block of TypeScript: the top of the template, or a part in which types are narrowed.
#[derive(Default)]
struct Frame<'a> {
    /// Written when they are first needed, each after those that it reads.
    declarations: Text,
    statements: Statements,
    /// The variables that hold inferred directives, by their value.
    inferred: FxHashMap<String, String>,
    lets: FxHashMap<&'a str, &'a ngc_template::Let<'a>>,
    /// Its variables and references, which no `@let` may be named like.
    names: Vec<&'a str>,
}

/// What kind of expression is being written.
#[derive(Clone, Copy)]
enum Mode<'a> {
    Binding,
    Handler,
    Track(&'a For<'a>),
}

struct Writer<'a, 'u> {
    unit: &'u mut Unit<'a>,
    options: &'a AngularOptions,
    rules: Rules<'a>,
    /// Absent while host bindings are written.
    view: Option<&'a View<'a>>,
    /// What the spans of the current expression refer to.
    text: Option<&'a TemplateText<'a>>,
    /// See [`Located::escape`].
    escape: Option<u32>,
    mode: Mode<'a>,
    /// Whether the current expression is the copy that has the probes of `??` and `?.`.
    is_probing_nullability: bool,
    /// The statement that is being written.
    out: Text,
    frames: Vec<Frame<'a>>,
    /// The frame that `out` is for. It is the last, except while a declaration is written.
    frame: usize,
    /// The conditions that narrow types here, outermost first. A listener is a closure, so it has to repeat them.
    guards: Vec<Text>,
    slots: FxHashMap<Declaration, Slot<'a>>,
    variable_count: u32,
    /// The `@defer` whose body is being written.
    defer: Option<NodeId>,
    defer_names: FxHashMap<NodeId, Option<&'a str>>,
}

/// Adds the subject's block to the unit, along with the errors that need no checker.
pub(crate) fn write<'a>(subject: &'a Subject<'a>, rules: Rules<'a>, unit: &mut Unit<'a>) {
    let options = rules.options;
    let mut writer = Writer {
        unit,
        options,
        rules,
        view: subject.view.as_ref(),
        text: subject.view.as_ref().map(|view| &view.template.text),
        escape: None,
        mode: Mode::Binding,
        is_probing_nullability: false,
        out: Text::default(),
        frames: Vec::new(),
        frame: 0,
        guards: Vec::new(),
        slots: FxHashMap::default(),
        variable_count: 0,
        defer: None,
        defer_names: FxHashMap::default(),
    };
    let mut body = writer.frame(None, |this| subject.view.iter().for_each(|view| this.body(&view.template.nodes)));
    if let Some(host) = &subject.host {
        writer.view = None;
        body.append(&writer.frame(None, |this| this.host(host)));
    }
    let found = writer.rules.found;
    unit.diagnostics.extend(found);
    if body.is_empty() {
        return;
    }
    let class = &subject.class;
    let (parameters, arguments) = if options.strictness.context_generics {
        (unit.type_parameters(class), unit::type_arguments(class))
    } else {
        (String::new(), unit::angled(vec!["any".into(); class.type_parameters.len()]))
    };
    let name = unit.class(class);
    put!(unit.blocks, "(function {parameters}(this: {name}{arguments}) {{\n");
    unit.blocks.append(&body);
    unit.blocks.push("});\n");
}

impl<'a> Writer<'a, '_> {
    /// Writes the nodes of a view into the current frame.
    fn body(&mut self, nodes: &'a [Node<'a>]) {
        self.collect_symbols(nodes);
        self.report_shadowed_lets();
        self.nodes(nodes);
    }

    fn nodes(&mut self, nodes: &'a [Node<'a>]) {
        nodes.iter().for_each(|node| self.node(node));
    }

    fn node(&mut self, node: &'a Node<'a>) {
        // The bindings of elements are probed with their elements, in the frame that narrows them.
        if !matches!(node, Node::Element(_) | Node::Structural(_) | Node::Icu(_)) {
            walk::header(node, &mut |part| {
                if let Part::RootExpression(expression) = part {
                    self.probe_nullability(expression);
                }
            });
        }
        match node {
            Node::Text(_) | Node::Content(_) => {}
            Node::BoundText(text) => text.value.expressions.iter().for_each(|shown| self.shown_value(shown)),
            Node::Icu(icu) => icu.values.iter().for_each(|(_, value)| self.node(value)),
            Node::Element(element) => self.element(element),
            Node::Structural(template) => self.structural(template),
            Node::If(block) => self.if_block(block),
            Node::For(block) => self.for_block(block),
            Node::Switch(block) => self.switch_block(block),
            Node::Boundary(block) => self.boundary_block(block),
            Node::Defer(block) => self.defer_block(block),
            Node::Let(declaration) => _ = self.variable(Declaration::Symbol(declaration.id)),
        }
    }

    /// The statements that `write` adds to a new frame.
    fn frame(&mut self, guard: Option<Text>, write: impl FnOnce(&mut Self)) -> Text {
        let outer = mem::replace(&mut self.frame, self.frames.len());
        let outer_guards = self.guards.len();
        self.guards.extend(guard);
        self.frames.push(Frame::default());
        write(self);
        self.guards.truncate(outer_guards);
        self.frame = outer;
        let Frame { mut declarations, statements, .. } = self.frames.pop().expect("a frame was pushed");
        declarations.append(&statements.text);
        declarations
    }

    /// What `write` writes, apart from the current statement.
    fn capture(&mut self, write: impl FnOnce(&mut Self)) -> Text {
        let outer = mem::take(&mut self.out);
        write(self);
        mem::replace(&mut self.out, outer)
    }

    /// Adds an expression statement.
    fn check(&mut self, write: impl FnOnce(&mut Self)) {
        let expression = self.capture(write);
        self.frames[self.frame].statements.check(expression);
    }

    /// Adds a statement with branches. At the top, where no type is narrowed, it gets a function of its own, so that
    /// its branches are not in the flow of all that follows.
    fn branching(&mut self, write: impl FnOnce(&mut Self)) {
        let statement = self.capture(write);
        let (before, after) = if self.frame == 0 { ("() => {", "};\n") } else { ("", "\n") };
        let text = &mut self.frames[self.frame].statements.text;
        text.push(before);
        text.append(&statement);
        text.push(after);
    }

    fn braced(&mut self, statements: &Text) {
        self.out.push("{\n");
        self.out.append(statements);
        self.out.push("}");
    }

    fn parenthesized(&mut self, write: impl FnOnce(&mut Self)) {
        self.out.push("(");
        write(self);
        self.out.push(")");
    }

    fn meaning(&mut self, meaning: Meaning, write: impl FnOnce(&mut Self)) {
        let start = self.out.len();
        write(self);
        self.out.mark_from(start, meaning);
    }

    /// Errors in what `write` writes belong to this part of the template.
    fn at(&mut self, span: Span, write: impl FnOnce(&mut Self)) {
        self.meaning(Meaning::At(self.location(span)), write);
    }

    fn ignored(&mut self, write: impl FnOnce(&mut Self)) {
        self.meaning(Meaning::Ignored, write);
    }

    fn located(&mut self, located: Located<'a>, write: impl FnOnce(&mut Self, &'a Expr<'a>)) {
        let outer = (self.text.replace(located.text), mem::replace(&mut self.escape, located.escape));
        write(self, located.expression);
        (self.text, self.escape) = outer;
    }

    fn location(&self, span: Span) -> Location {
        let text = self.text.expect("spans come from a text");
        let is_exact = self.escape.is_none_or(|escape| span.end <= escape);
        if is_exact {
            return text.location(span);
        }
        let mut literal = text.location(Span::new(0, text.as_str().len() as u32));
        if !self.options.has(Feature::HostErrorsInsideQuotes) {
            literal.span = Span::new(literal.span.start - 1, literal.span.end + 1);
        }
        literal
    }

    fn view(&self) -> &'a View<'a> {
        self.view.expect("nodes come from a template")
    }

    fn error(&mut self, code: Ng, span: Span, message: impl Into<String>) {
        self.rules.found.push(Diagnostic::error(code, self.location(span), message));
    }
}
