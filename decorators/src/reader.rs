//! What the readers of all decorators share.

use std::borrow::Cow;
use std::fmt::Display;

use ngc_definitions::{ClassName, ClassReference, Expression, Forwardable, Named};
use ngc_diagnostics::{Diagnostic, Location, Ng, Span};
use ngc_output::Code;
use ngc_program::*;
use ngc_project::{AngularOptions, CompilationMode};
use ngc_template::Strings;

/// What lives as long as a build's metadata.
#[derive(Clone, Copy)]
pub struct Context<'p> {
    pub program: &'p Program,
    pub strings: &'p Strings,
}

/// Reads one class.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'p> {
    pub cx: Context<'p>,
    pub options: &'p AngularOptions,
    pub module: &'p Module,
    pub decl: Decl<'p>,
    pub class: &'p Class,
}

/// The properties of an object literal whose keys are written out.
#[derive(Default)]
pub(crate) struct Fields<'p>(pub Named<'p, &'p Expr>);

impl<'p> Context<'p> {
    pub fn options(self) -> &'p AngularOptions {
        &self.program.project.angular
    }

    /// Whether each file is compiled without looking at others.
    pub fn is_local(self) -> bool {
        self.options().compilation_mode == CompilationMode::Local
    }

    /// The user's own code, for generated code.
    pub fn quote(self, location: Location) -> Code {
        let mut code = Code::new();
        code.copy(&self.program.sources()[location.file].text, location);
        code
    }
}

impl<'p> Fields<'p> {
    pub fn of(expr: &'p Expr) -> Option<Self> {
        let named = expr.as_object()?.iter().filter_map(|property| Some((property.name()?, &property.value)));
        Some(Self(named.collect()))
    }

    pub fn get(&self, name: &str) -> Option<&'p Expr> {
        self.0.get(name).copied()
    }

    pub fn read<T>(&self, name: &str, read: impl FnOnce(&'p Expr) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }
}

impl<'p> Reader<'p> {
    pub fn new(cx: Context<'p>, decl: Decl<'p>) -> Self {
        let class = decl.class().expect("only classes are read");
        Self { cx, options: cx.options(), module: decl.module, decl, class }
    }

    pub fn class_name(self) -> ClassName<'p> {
        let name = self.decl.name();
        ClassName { name, reference: name, type_parameter_count: self.class.type_parameters.len() }
    }

    pub fn at(self, span: Span) -> Location {
        self.module.at(span)
    }

    pub fn error(self, code: Ng, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, self.at(span), message)
    }

    pub fn fail<T>(self, code: Ng, span: Span, message: impl Into<String>) -> Result<T> {
        Err(self.error(code, span, message).into())
    }

    pub fn quote(self, expr: &Expr) -> Code {
        self.cx.quote(self.at(expr.span))
    }

    pub fn forwardable(self, expr: &Expr) -> Forwardable {
        let target = forward_ref_target(self.module, expr);
        Forwardable { target: self.quote(target.unwrap_or(expr)), is_forward: target.is_some() }
    }

    pub fn keep(self, text: &Cow<'p, str>) -> &'p str {
        match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.cx.strings.keep(text.clone()),
        }
    }

    pub fn text(self, value: &Value<'p>) -> Option<&'p str> {
        if let Value::String(text) = value { Some(self.keep(text)) } else { None }
    }

    /// Each of the decorators that comes from `@angular/core`, with its name there.
    pub fn core_decorators(self, all: &'p [Decorator]) -> impl Iterator<Item = (&'p str, &'p Decorator)> {
        all.iter().filter_map(move |decorator| Some((core_decorator(self.module, decorator)?, decorator)))
    }

    pub fn decorator(self, all: &'p [Decorator], wanted: &str) -> Option<&'p Decorator> {
        self.core_decorators(all).find(|(name, _)| *name == wanted).map(|(_, decorator)| decorator)
    }

    /// The only argument of a decorator, if it has one.
    pub fn argument(self, decorator: &'p Decorator) -> Result<Option<&'p Expr>> {
        match decorator.arguments() {
            [_, _, ..] => {
                self.fail(Ng::DecoratorArityWrong, decorator.span, "This decorator takes at most one argument.")
            }
            arguments => Ok(arguments.first()),
        }
    }

    pub fn require_call(self, decorator: &Decorator) -> Result<()> {
        if decorator.is_called() {
            return Ok(());
        }
        self.fail(Ng::DecoratorNotCalled, decorator.span, "This decorator must be called: add '()'.")
    }

    pub fn fields(self, argument: Option<&'p Expr>) -> Result<Fields<'p>> {
        let Some(argument) = argument else { return Ok(Fields::default()) };
        let message = "The argument of a decorator must be an object literal, written in place.";
        Fields::of(argument).map_or_else(|| self.fail(Ng::DecoratorArgNotLiteral, argument.span, message), Ok)
    }

    pub fn evaluate(self, expr: &'p Expr) -> Result<Value<'p>> {
        self.evaluate_with(expr, Calls::None)
    }

    pub fn evaluate_with(self, expr: &'p Expr, calls: Calls) -> Result<Value<'p>> {
        self.cx.program.evaluate(self.module, expr, calls)
    }

    /// As [`Self::evaluate`], with its own error for a constant that local mode cannot see.
    pub fn evaluate_here(self, expr: &'p Expr) -> Result<Value<'p>> {
        let value = self.evaluate(expr)?;
        self.require_visible(&value)?;
        Ok(value)
    }

    pub fn require_visible(self, value: &Value) -> Result<()> {
        let Some(location) = value.unknown_name().filter(|_| self.cx.is_local()) else { return Ok(()) };
        let message = "In local mode, the compiler cannot read a constant from outside the compilation.";
        let error = Diagnostic::error(Ng::LocalCompilationUnresolvedConst, location, message);
        Err(error.with_help("Write its value here, or move it into a file of this compilation.").into())
    }

    pub fn as_string(self, value: &Value<'p>, span: Span, what: impl Display) -> Result<&'p str> {
        self.text(value).ok_or_else(|| value.misplaced(self.at(span), format_args!("{what} must be a string")))
    }

    pub fn as_strings(self, value: &Value<'p>, span: Span, what: impl Display) -> Result<Vec<&'p str>> {
        let items = self.as_array(value, span, &what)?;
        items.iter().map(|item| self.as_string(item, span, format_args!("Each element of {what}"))).collect()
    }

    pub fn as_array<'v>(self, value: &'v Value<'p>, span: Span, what: impl Display) -> Result<&'v [Value<'p>]> {
        value.as_array().ok_or_else(|| value.misplaced(self.at(span), format_args!("{what} must be an array")))
    }

    pub fn string(self, expr: &'p Expr, what: &str) -> Result<&'p str> {
        self.as_string(&self.evaluate(expr)?, expr.span, what)
    }

    pub fn flag(self, fields: &Fields<'p>, name: &str) -> Result<Option<bool>> {
        fields.read(name, |expr| self.boolean(expr, expr.span, name))
    }

    pub fn boolean(self, expr: &'p Expr, blamed: Span, name: &str) -> Result<bool> {
        let value = self.evaluate(expr)?;
        value.as_bool().ok_or_else(|| value.misplaced(self.at(blamed), format_args!("'{name}' must be a boolean")))
    }

    pub fn is_standalone(self, fields: &Fields<'p>, errors: &mut Vec<Diagnostic>) -> Result<bool> {
        let stated = self.flag(fields, "standalone")?;
        if let Some(expr) = fields.get("standalone").filter(|_| stated == Some(false) && self.options.strict_standalone)
        {
            errors.push(self.error(
                Ng::NonStandaloneNotAllowed,
                expr.span,
                "'strictStandalone' allows only standalone classes.",
            ));
        }
        Ok(stated.unwrap_or(self.options.core_version.has(ngc_runtime_shims::Feature::StandaloneByDefault)))
    }

    pub fn class_reference(self, class: &Reference<'p>, origin: Location) -> Result<ClassReference> {
        let program = self.cx.program;
        Ok(ClassReference {
            value: expression(program, program.name_in(class, self.module, origin)?),
            ty: expression(program, program.type_name_in(class, self.module, origin)?),
        })
    }
}

/// The name that `@angular/core` exports a decorator under.
pub fn core_decorator<'p>(module: &'p Module, decorator: &'p Decorator) -> Option<&'p str> {
    core_name(module, decorator.callee())
}

pub(crate) fn core_name<'p>(module: &'p Module, expr: &'p Expr) -> Option<&'p str> {
    module.imported(expr).and_then(|(specifier, name)| (specifier == CORE).then_some(name))
}

/// `a` in `forwardRef(() => a)`.
pub fn forward_ref_target<'e>(module: &Module, expr: &'e Expr) -> Option<&'e Expr> {
    let call = expr.unwrapped().as_call()?;
    call.delayed_argument().filter(|_| core_name(module, &call.callee) == Some("forwardRef"))
}

pub fn expression(program: &Program, naming: Naming) -> Expression {
    match naming {
        Naming::Local(mention) => Expression::Code(program.text(mention).into()),
        Naming::Imported(import) => imported(&import.specifier, import.name),
    }
}

pub fn imported(specifier: &str, name: &str) -> Expression {
    Expression::Import { specifier: specifier.to_owned(), name: name.to_owned() }
}
