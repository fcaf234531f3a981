//! The constant evaluator. It goes as far as ngc's and no further, so that both accept the same programs.
//!
//! This file evaluates expressions and declarations; `calls`, `operators` and `types` do the rest.

mod calls;
mod constant_enum;
mod operators;
mod types;
mod value;

use std::borrow::Cow;
use std::rc::Rc;

use ngc_diagnostics::{Diagnostic, Location, Ng, Span};

pub use calls::Calls;
pub use constant_enum::{EnumConstant, EnumEvaluator};
pub use value::*;

use crate::*;

/// How deeply one evaluation may nest, counting each constant and call that it enters.
const MAX_DEPTH: u32 = 10_000;
/// How much one evaluation may make: expressions, copied elements, and sixteens of characters.
const MAX_STEPS: usize = 2_000_000;

struct Evaluator<'p> {
    program: &'p Program,
    calls: Calls,
    origin: Location,
    depth: u32,
    steps: usize,
}

/// Where an expression is, and how evaluation got there.
#[derive(Clone, Copy)]
struct Context<'c, 'p> {
    module: &'p Module,
    owner: Option<Owner<'p>>,
    arguments: &'c [(&'p str, Value<'p>)],
}

impl Program {
    /// It is an error only if the evaluation does not end; what has no constant value is [`Value::Dynamic`].
    pub fn evaluate<'p>(&'p self, module: &'p Module, expr: &'p Expr, calls: Calls) -> Result<Value<'p>> {
        Evaluator::new(self, module.at(expr.span), calls).expr(Context::new(module, None), expr)
    }

    /// The value that a type in typings spells out, such as `[typeof A, typeof B]`.
    pub fn evaluate_type<'p>(
        &'p self,
        module: &'p Module,
        ty: &'p Type,
        owner: Option<Owner<'p>>,
    ) -> Result<Value<'p>> {
        Evaluator::new(self, module.at(ty.span), Calls::Modules).ty(Context::new(module, owner), ty)
    }
}

impl<'p> Context<'_, 'p> {
    fn new(module: &'p Module, owner: Option<Owner<'p>>) -> Self {
        Self { module, owner, arguments: &[] }
    }

    fn dynamic(self, span: Span, cause: Cause) -> Value<'p> {
        let location = self.module.at(span);
        Value::Dynamic(Dynamic { location, expr: None, cause, cause_location: location })
    }

    /// A value that is dynamic because a part of it is becomes that of the whole expression.
    fn blame(self, expr: &'p Expr, value: Value<'p>) -> Value<'p> {
        match value {
            Value::Dynamic(it) => {
                Value::Dynamic(Dynamic { location: self.module.at(expr.span), expr: Some(expr), ..it })
            }
            known => known,
        }
    }

    fn owner_through(self, package: Option<&'p str>) -> Option<Owner<'p>> {
        match package {
            Some(specifier) if self.owner.is_none_or(|owner| owner.specifier != specifier) => {
                Some(Owner { specifier, importer: self.module })
            }
            _ => self.owner,
        }
    }
}

/// Returns at once from an expression whose operand is dynamic.
macro_rules! known {
    ($value:expr) => {
        match $value? {
            dynamic @ Value::Dynamic(_) => return Ok(dynamic),
            known => known,
        }
    };
}
use known;

impl<'p> Evaluator<'p> {
    fn new(program: &'p Program, origin: Location, calls: Calls) -> Self {
        Self { program, calls, origin, depth: 0, steps: 0 }
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps <= MAX_STEPS && self.depth <= MAX_DEPTH {
            return Ok(());
        }
        let message = "This cannot be evaluated: its constants refer to themselves, or their value is too large.";
        Err(Diagnostic::error(Ng::ValueHasWrongType, self.origin, message).into())
    }

    /// A copy shares its parts, but whoever reads the result goes through each of them again.
    fn spend_on_copy(&mut self, value: &Value) -> Result<()> {
        self.spend(1)?;
        let mut parts =
            value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(Properties::values));
        parts.try_for_each(|part| self.spend_on_copy(part))
    }

    fn nested(&mut self, evaluate: impl FnOnce(&mut Self) -> Result<Value<'p>>) -> Result<Value<'p>> {
        self.depth += 1;
        self.spend(1)?;
        let value = evaluate(self);
        self.depth -= 1;
        value
    }

    fn expr(&mut self, cx: Context<'_, 'p>, expr: &'p Expr) -> Result<Value<'p>> {
        self.nested(|this| Ok(cx.blame(expr, this.form(cx, expr)?)))
    }

    fn form(&mut self, cx: Context<'_, 'p>, expr: &'p Expr) -> Result<Value<'p>> {
        Ok(match &expr.kind {
            ExprKind::Null => Value::Null,
            ExprKind::Bool(value) => Value::Bool(*value),
            ExprKind::Number(number) => Value::Number(*number),
            ExprKind::String(text) => Value::String(text.as_str().into()),
            ExprKind::IllFormedString(_) => cx.dynamic(expr.span, Cause::LoneSurrogate),
            ExprKind::Template(parts) => self.template(cx, parts)?,
            ExprKind::Identifier(name) => self.identifier(cx, name, expr.span)?,
            ExprKind::Array(items) => Value::Array(Rc::new(self.list(cx, items)?)),
            ExprKind::Object(properties) => self.object(cx, properties)?,
            ExprKind::Member(member) => self.member(cx, expr, &member.0, &member.1.name)?,
            ExprKind::Index(operands) => {
                let object = known!(self.expr(cx, &operands[0]));
                match known!(self.expr(cx, &operands[1])) {
                    key @ (Value::String(_) | Value::Number(_)) => {
                        self.access(cx, expr.span, &object, &key.to_text().unwrap_or_default())?
                    }
                    _ => cx.dynamic(operands[1].span, Cause::WrongOperand),
                }
            }
            ExprKind::Call(call) => self.call(cx, expr.span, call)?,
            ExprKind::Unary(operator, operand) => {
                let value = operators::unary(*operator, &known!(self.expr(cx, operand)));
                value.unwrap_or_else(|| cx.dynamic(expr.span, Cause::Syntax))
            }
            ExprKind::Binary(operator, operands) => {
                let (left, right) = (known!(self.expr(cx, &operands[0])), known!(self.expr(cx, &operands[1])));
                let value = operators::binary(*operator, left.plain(), right.plain());
                self.spend(value.as_ref().and_then(Value::as_str).map_or(0, |text| text.len() / 16))?;
                value.unwrap_or_else(|| cx.dynamic(expr.span, Cause::WrongOperand))
            }
            ExprKind::Logical(operator, operands) if !operator.is_coalesce() => {
                let (left, right) = (known!(self.expr(cx, &operands[0])), known!(self.expr(cx, &operands[1])));
                if operators::is_truthy(&left) == operator.is_and() { right } else { left }
            }
            ExprKind::Conditional(parts) => {
                let holds = operators::is_truthy(&known!(self.expr(cx, &parts[0])));
                self.expr(cx, &parts[if holds { 1 } else { 2 }])?
            }
            ExprKind::Wrapped(inner) | ExprKind::NonNull(inner) => self.expr(cx, inner)?,
            _ => cx.dynamic(expr.span, Cause::Syntax),
        })
    }

    fn template(&mut self, cx: Context<'_, 'p>, parts: &'p [Expr]) -> Result<Value<'p>> {
        let mut text = String::new();
        for part in parts {
            let Some(part) = known!(self.expr(cx, part)).to_text() else {
                return Ok(cx.dynamic(part.span, Cause::WrongOperand));
            };
            self.spend(part.len() / 16)?;
            text.push_str(&part);
        }
        Ok(Value::String(text.into()))
    }

    fn list(&mut self, cx: Context<'_, 'p>, items: &'p [Expr]) -> Result<Vec<Value<'p>>> {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            let ExprKind::Spread(operand) = &item.kind else {
                values.push(self.expr(cx, item)?);
                continue;
            };
            match self.expr(cx, operand)? {
                Value::Array(spread) => {
                    self.spend(spread.len())?;
                    values.extend(Rc::unwrap_or_clone(spread));
                }
                dynamic @ Value::Dynamic(_) => values.push(cx.blame(item, dynamic)),
                _ => values.push(cx.blame(item, cx.dynamic(item.span, Cause::WrongOperand))),
            }
        }
        Ok(values)
    }

    fn object(&mut self, cx: Context<'_, 'p>, properties: &'p [Property]) -> Result<Value<'p>> {
        let mut object = Properties::default();
        for Property { span, key, value } in properties {
            match key {
                Key::Named(key) => _ = object.insert(key.name.as_str().into(), self.expr(cx, value)?),
                Key::Shorthand => {
                    // ngc does not follow an import from a shorthand.
                    let known = match cx.module.imported(value) {
                        Some(_) => cx.blame(value, cx.dynamic(*span, Cause::External)),
                        None => self.expr(cx, value)?,
                    };
                    object.insert(value.as_identifier().unwrap_or_default().into(), known);
                }
                Key::Computed(key) => match known!(self.expr(cx, key)) {
                    Value::String(key) => _ = object.insert(key, self.expr(cx, value)?),
                    _ => return Ok(cx.dynamic(key.span, Cause::WrongOperand)),
                },
                Key::Spread => match known!(self.expr(cx, value)) {
                    Value::Object(spread) => object.extend(Rc::unwrap_or_clone(spread)),
                    module @ Value::Module(decl, _) => {
                        for name in self.program.exported_names(decl) {
                            object.insert(name.into(), self.access(cx, *span, &module, name)?);
                        }
                    }
                    _ => return Ok(cx.dynamic(*span, Cause::WrongOperand)),
                },
                Key::Method => return Ok(cx.dynamic(*span, Cause::Syntax)),
            }
        }
        Ok(Value::Object(Rc::new(object)))
    }

    fn identifier(&mut self, cx: Context<'_, 'p>, name: &str, span: Span) -> Result<Value<'p>> {
        let value = match cx.arguments.iter().find(|(parameter, _)| *parameter == name) {
            Some((_, argument)) => self.spend_on_copy(argument).map(|()| argument.clone())?,
            None if name == "undefined" => Value::Undefined,
            None => match self.program.resolve(cx.module, name, span.start) {
                Some(found) => self.declaration(found.decl, cx.owner_through(found.package))?,
                None if self.program.find_standard_global(name).is_some() => cx.dynamic(span, Cause::External),
                None => cx.dynamic(span, Cause::UnknownName),
            },
        };
        Ok(mentioned(value, Mention::Name(cx.module.at(span))))
    }

    fn declaration(&mut self, decl: Decl<'p>, owner: Option<Owner<'p>>) -> Result<Value<'p>> {
        let cx = Context::new(decl.module, owner);
        let reference = Reference::new(decl, owner);
        Ok(match &decl.get().kind {
            DeclarationKind::Module(_) => Value::Module(decl, owner),
            DeclarationKind::Variable(variable) => match (&variable.value, &variable.annotation) {
                (Some(value), _) => self.destructure(cx, value, &variable.path)?,
                (None, _) if !variable.is_ambient => Value::Undefined,
                (None, None) => Value::Reference(reference),
                (None, Some(annotation)) => match self.ty(cx, annotation)? {
                    Value::Dynamic(_) => Value::Reference(reference),
                    spelled_out => spelled_out,
                },
            },
            DeclarationKind::Enum(declaration) => {
                let mut members = Properties::default();
                for (index, (name, value)) in declaration.members.iter().enumerate() {
                    let value = value.as_ref().map_or(Ok(Value::Number(index as f64)), |value| self.expr(cx, value))?;
                    let member = EnumMember { of: reference.clone(), value };
                    members.insert(Cow::from(name.as_str()), Value::EnumMember(Rc::new(member)));
                }
                Value::Object(Rc::new(members))
            }
            _ => Value::Reference(reference),
        })
    }

    fn destructure(&mut self, cx: Context<'_, 'p>, whole: &'p Expr, path: &[Option<Name>]) -> Result<Value<'p>> {
        path.iter().try_fold(self.expr(cx, whole)?, |value, key| match key {
            Some(key) => self.access(cx, whole.span, &value, key),
            None => Ok(cx.dynamic(whole.span, Cause::Syntax)),
        })
    }

    fn member(&mut self, cx: Context<'_, 'p>, whole: &'p Expr, object: &'p Expr, name: &str) -> Result<Value<'p>> {
        let object = self.expr(cx, object)?;
        self.member_of(cx, whole, &object, name)
    }

    fn member_of(&mut self, cx: Context<'_, 'p>, whole: &'p Expr, object: &Value<'p>, name: &str) -> Result<Value<'p>> {
        let value = self.access(cx, whole.span, object, name)?;
        let is_imported = matches!(object, Value::Module(..)) && cx.module.imported(whole).is_some();
        Ok(if is_imported { mentioned(value, Mention::Qualified(cx.module.at(whole.span))) } else { value })
    }

    fn access(&mut self, cx: Context<'_, 'p>, span: Span, object: &Value<'p>, key: &str) -> Result<Value<'p>> {
        Ok(match object {
            Value::Dynamic(_) => object.clone(),
            Value::Object(properties) => properties.get(key).cloned().unwrap_or(Value::Undefined),
            Value::Array(items) if key == "length" => Value::Number(items.len() as f64),
            Value::Array(items) if let Ok(index) = key.parse::<usize>() => {
                items.get(index).cloned().unwrap_or(Value::Undefined)
            }
            Value::Module(module, owner) => match self.program.export(*module, key) {
                Some(found) => self.declaration(found.decl, *owner)?,
                None => Value::Undefined,
            },
            Value::Reference(reference) => match object.as_class().and_then(|class| class.decl.class()) {
                Some(class) => match class.static_member(key) {
                    Some(Member { value: Some(value), .. }) => {
                        self.expr(Context::new(reference.decl.module, cx.owner), value)?
                    }
                    Some(member) => Value::Reference(Reference {
                        member: Some(member),
                        ..Reference::new(reference.decl, reference.owner.or(cx.owner))
                    }),
                    None => Value::Undefined,
                },
                None => cx.dynamic(span, Cause::External),
            },
            _ => cx.dynamic(span, Cause::WrongOperand),
        })
    }
}

fn mentioned(mut value: Value, mention: Mention) -> Value {
    if let Value::Reference(reference) = &mut value
        && !reference.is_forward
    {
        reference.mentions.push(mention);
    }
    value
}
