//! Prints the planned views as JavaScript functions.
//!
//! The body of a function is written first, into a [`Frame`] that notes which variables it reads. `prologue` then
//! declares just those. A number or a name that depends on later text is left as a blank, and filled in last.

mod callback;
mod choice;
mod expression;
mod frame;
mod literal;
mod name;
mod prologue;
mod safe_access;
mod temporaries;

use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_output::{Code, ConstantPool, Core, Key, Quoted, put};
use ngc_runtime_shims::{Instruction, RenderFlag};
use ngc_template::{Interpolation, TemplateText};

use self::expression::Precedence;
use self::frame::{Blank, Frame, Role};
pub use self::literal::TemplateChunk;
use crate::view::{Argument, Statement, StatementKind, ViewId, Views};
use crate::{OptionalChaining, unsupported};

/// A longer chain of calls would overflow the stack of tools that read the output.
const LONGEST_CHAIN: u32 = 256;
/// Instructions such as `ɵɵinterpolate8` exist up to this number, and beyond it take an array.
const HIGHEST_ARITY: usize = 8;

pub struct Writer<'a, 't, 'p> {
    views: &'a Views<'t>,
    constant_indices: &'a [u32],
    optional_chaining: OptionalChaining,
    pool: &'a mut ConstantPool<'p>,
    core: Core<'p>,
    errors: &'a mut Vec<Diagnostic>,
    /// By view. For the current one, how many it has taken so far, without those of literals.
    vars: Vec<u32>,
    /// The literals of a view take their vars after all others.
    literal_vars: u32,
    view: ViewId,
    /// Whether a listener of the current view needs to return to it.
    saves_view: bool,
    text: Option<&'t TemplateText<'t>>,
    /// Of the current statement.
    span: Span,
    frame: Frame<'t>,
}

impl<'a, 't, 'p> Writer<'a, 't, 'p> {
    pub fn new(
        views: &'a Views<'t>,
        constant_indices: &'a [u32],
        optional_chaining: OptionalChaining,
        pool: &'a mut ConstantPool<'p>,
        errors: &'a mut Vec<Diagnostic>,
    ) -> Self {
        Self {
            views,
            constant_indices,
            optional_chaining,
            core: pool.core(),
            pool,
            errors,
            vars: views.views.iter().map(|view| view.binding_vars).collect(),
            literal_vars: 0,
            view: ViewId::ROOT,
            saves_view: false,
            text: None,
            span: Span::default(),
            frame: Frame::new(Role::Create),
        }
    }

    pub fn vars(&self, view: ViewId) -> u32 {
        self.vars[view.0 as usize]
    }

    /// Returns the function of the view, and hoists those of the views inside it.
    pub fn view_function(&mut self, id: ViewId) -> Code {
        let view = &self.views[id];
        // They come first, since this function passes on their sizes.
        for &child in &view.children {
            let function = self.view_function(child);
            self.pool.statements().append(&function);
            self.pool.statements().push("\n");
        }
        self.view = id;
        let mut function = Code::new();
        put!(function, "function {}(rf, ctx) {{", view.function_name);
        for (flag, role, statements) in
            [(RenderFlag::Create, Role::Create, &view.create), (RenderFlag::Update, Role::Update, &view.update)]
        {
            if !statements.is_empty() {
                put!(function, "\n  if (rf & {}) {{", flag as u8);
                let frame = self.in_frame(role, |this| this.statements(statements));
                self.write_body(&mut function, &frame);
                function.push("\n  }");
            }
        }
        function.push("\n}");
        self.vars[id.0 as usize] += std::mem::take(&mut self.literal_vars);
        function
    }

    fn in_frame(&mut self, role: Role<'t>, write: impl FnOnce(&mut Self)) -> Frame<'t> {
        let outer = std::mem::replace(&mut self.frame, Frame::new(role));
        write(self);
        std::mem::replace(&mut self.frame, outer)
    }

    fn statements(&mut self, statements: &'a [Statement<'t>]) {
        // What the statement so far returns, and how many calls it has.
        let mut chain = None;
        for (index, statement) in statements.iter().enumerate() {
            (self.text, self.span) = (statement.text, statement.span);
            match (&statement.kind, chain) {
                (StatementKind::Call(instruction, arguments), Some((next, length)))
                    if *instruction == next && length < LONGEST_CHAIN =>
                {
                    self.mark(statement.span);
                    self.arguments(arguments);
                    chain = Some((next, length + 1));
                }
                (kind, _) => {
                    self.push(if index > 0 { ";" } else { "" });
                    self.frame.start_statement();
                    self.mark(statement.span);
                    chain = self.statement(kind).map(|next| (next, 1));
                }
            }
            self.frame.temporaries.end_statement(statement.binding);
        }
        self.push(";");
    }

    /// Returns the instruction that can be chained to the statement.
    fn statement(&mut self, kind: &'a StatementKind<'t>) -> Option<Instruction> {
        match *kind {
            StatementKind::Call(instruction, ref arguments) => {
                self.runtime(instruction);
                self.arguments(arguments);
                return instruction.returns();
            }
            StatementKind::Declare(ref name, instruction, ref arguments) => {
                put!(self.frame.code, "const {name} = ");
                self.runtime(instruction);
                self.arguments(arguments);
            }
            StatementKind::Text(interpolation) => self.interpolation(Instruction::TextInterpolate, interpolation),
            StatementKind::Let { local, declaration, is_stored } => {
                self.frame.blank(Blank::LetHead(local));
                self.frame.current_let = Some(local);
                if is_stored {
                    self.runtime(Instruction::StoreLet);
                    self.parenthesized(true, |this| this.expression(&declaration.value, Precedence::Assignment));
                    self.take_vars(1);
                } else {
                    self.expression(&declaration.value, Precedence::Assignment);
                }
                self.frame.current_let = None;
            }
        }
        None
    }

    fn arguments(&mut self, arguments: &'a [Argument<'t>]) {
        let count = arguments.iter().rposition(|argument| !matches!(argument, Argument::Absent)).map_or(0, |at| at + 1);
        self.push("(");
        self.list(&arguments[..count], Self::argument);
        self.push(")");
    }

    fn argument(&mut self, argument: &'a Argument<'t>) {
        let code = &mut self.frame.code;
        match argument {
            Argument::Absent => code.push("null"),
            Argument::Number(number) => put!(code, "{number}"),
            Argument::String(text) => put!(code, "{}", Quoted(text)),
            Argument::Code(text) => code.push(text),
            Argument::Copied(expression) => code.append(expression),
            Argument::Runtime(instruction) => self.runtime(*instruction),
            Argument::Constant(id) => put!(code, "{}", self.constant_indices[id.0 as usize]),
            Argument::View(id) => {
                let view = &self.views[*id];
                put!(code, "{}, {}, {}", view.function_name, view.slots, self.vars[id.0 as usize]);
            }
            Argument::Value(expression) => self.expression(expression, Precedence::Assignment),
            Argument::Callback(callback) => self.callback(callback),
            Argument::Track(block) => self.track(block),
            Argument::Choice(choice) => self.choice(choice),
            Argument::Properties(properties) => {
                code.push("() => ({ ");
                self.list(properties, |this, (name, value)| {
                    put!(this.frame.code, "{}: ", Key(name));
                    this.argument(value);
                });
                self.push(" })");
            }
        }
    }

    /// `ɵɵinterpolate2("a", x, "b", y)`, where an empty last string is left out.
    fn interpolation(
        &mut self,
        instruction: Instruction,
        Interpolation { strings, expressions }: &'t Interpolation<'t>,
    ) {
        self.runtime(instruction);
        if strings == &["", ""] {
            return self.parenthesized(true, |this| this.expression(&expressions[0], Precedence::Assignment));
        }
        let is_variadic = expressions.len() > HIGHEST_ARITY;
        if is_variadic {
            self.push("V([")
        } else {
            put!(self.frame.code, "{}(", expressions.len())
        }
        self.list(strings.iter().zip(expressions), |this, (text, expression)| {
            put!(this.frame.code, "{}, ", Quoted(text));
            this.expression(expression, Precedence::Assignment);
        });
        if let Some(last) = strings.last().filter(|last| !last.is_empty()) {
            put!(self.frame.code, ", {}", Quoted(last));
        }
        self.push(if is_variadic { "])" } else { ")" });
    }

    /// Returns the offset of the first.
    fn take_vars(&mut self, count: usize) -> u32 {
        let vars = &mut self.vars[self.view.0 as usize];
        std::mem::replace(vars, *vars + count as u32)
    }

    fn push(&mut self, text: &str) {
        self.frame.code.push(text);
    }

    fn runtime(&mut self, instruction: Instruction) {
        let installed = self.pool.runtime;
        if !installed.can_run(instruction) {
            let needed = instruction.since().iter().find(|&&first| first > installed).unwrap_or(&installed);
            let message = format!("This needs Angular {needed} or later, and {installed} is installed.");
            let location = self.text.map(|text| text.location(self.span));
            self.errors.push(Diagnostic::error(Ng::TemplateParseError, location, message));
        }
        for part in [self.core.0, ".", instruction.name()] {
            self.frame.code.push(part);
        }
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(", ");
            }
            write(self, item);
        }
    }

    fn parenthesized(&mut self, is_needed: bool, write: impl FnOnce(&mut Self)) {
        if is_needed {
            self.push("(");
        }
        write(self);
        if is_needed {
            self.push(")");
        }
    }

    /// Says for source maps that what follows was written here.
    fn mark(&mut self, span: Span) {
        if let Some(text) = self.text.filter(|text| text.is_in_file()) {
            self.frame.code.mark(text.file(), text.file_offset(span.start));
        }
    }

    fn error(&mut self, span: Span, message: &str) {
        self.errors.extend(self.text.map(|text| unsupported(text, span, message)));
    }
}
