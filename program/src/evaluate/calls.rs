use std::rc::Rc;

use ngc_diagnostics::{Diagnostic, Ng, Span};

use super::{Context, Evaluator, known, mentioned};
use crate::*;

/// Which calls are understood although their function cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calls {
    None,
    ForwardRefs,
    /// `forwardRef`, and functions that are declared to return `ModuleWithProviders`.
    Modules,
}

impl<'p> Evaluator<'p> {
    pub(super) fn call(&mut self, cx: Context<'_, 'p>, span: Span, call: &'p Call) -> Result<Value<'p>> {
        let callee = match call.callee.as_member() {
            Some((object, name)) => match known!(self.expr(cx, object)) {
                object @ (Value::Array(_) | Value::String(_)) => return self.built_in(cx, span, object, name, call),
                object => known!(self.member_of(cx, &call.callee, &object, name)),
            },
            None => known!(self.expr(cx, &call.callee)),
        };
        let Value::Reference(callee) = callee else { return Ok(cx.dynamic(call.callee.span, Cause::WrongOperand)) };
        let Some(function) = callee.function() else { return Ok(cx.dynamic(call.callee.span, Cause::External)) };
        let result = match &function.body {
            Body::Returns(value) => self.run(cx, call, &callee, function, value)?,
            Body::Other => cx.dynamic(span, Cause::ComplexFunction),
            Body::Absent => cx.dynamic(call.callee.span, Cause::External),
        };
        if !matches!(result, Value::Dynamic(_)) || self.calls == Calls::None {
            return Ok(result);
        }
        if callee.is_from(CORE, "forwardRef")
            && let Some(target) = call.delayed_argument()
        {
            return self.expr(cx, target).map(forward);
        }
        if self.calls == Calls::Modules
            && let Some(path) = provided_module(&callee, function)?
        {
            let is_foreign = matches!(function.body, Body::Absent) && callee.decl.module.file != cx.module.file;
            let owner = callee.owner.filter(|_| is_foreign).or(cx.owner);
            if let Some(module) = forward(self.path(Context::new(callee.decl.module, owner), path)?).as_class() {
                return Ok(Value::ModuleWithProviders(module.clone(), cx.module.at(span)));
            }
        }
        Ok(result)
    }

    fn run(
        &mut self,
        cx: Context<'_, 'p>,
        call: &'p Call,
        callee: &Reference<'p>,
        function: &'p Function,
        returned: &'p Expr,
    ) -> Result<Value<'p>> {
        let mut given = self.list(cx, &call.arguments)?.into_iter();
        let inside = Context::new(callee.decl.module, cx.owner);
        let mut arguments = Vec::new();
        for parameter in &function.parameters {
            let value =
                if parameter.is_rest { Some(Value::Array(Rc::new(given.by_ref().collect()))) } else { given.next() };
            let value = match (value.unwrap_or(Value::Undefined), &parameter.default) {
                (Value::Undefined, Some(default)) => self.expr(Context { arguments: &arguments, ..inside }, default)?,
                (value, _) => value,
            };
            if parameter.name.name.is_empty() {
                // The names of a pattern are not known, and must not be taken for those of the file.
                return Ok(inside.dynamic(parameter.name.span, Cause::Syntax));
            }
            arguments.push((parameter.name.name.as_str(), value));
        }
        self.expr(Context { arguments: &arguments, ..inside }, returned)
    }

    fn built_in(
        &mut self,
        cx: Context<'_, 'p>,
        span: Span,
        object: Value<'p>,
        name: &str,
        call: &'p Call,
    ) -> Result<Value<'p>> {
        let arguments = self.list(cx, &call.arguments)?;
        let value = match (&object, name) {
            (Value::Array(_), "slice") if arguments.is_empty() => Some(object),
            (Value::Array(items), "concat") => {
                let more = arguments.iter().flat_map(|it| it.as_array().unwrap_or(std::slice::from_ref(it)));
                let items: Vec<_> = items.iter().chain(more).cloned().collect();
                self.spend(items.len())?;
                Some(Value::Array(Rc::new(items)))
            }
            (Value::String(_), "concat") => {
                let text: Option<String> = std::iter::once(&object).chain(&arguments).map(Value::to_text).collect();
                self.spend(text.as_ref().map_or(0, |text| text.len() / 16))?;
                text.map(|text| Value::String(text.into()))
            }
            _ => None,
        };
        Ok(value.unwrap_or_else(|| cx.dynamic(span, Cause::Syntax)))
    }

    /// The name of a type, read as an expression.
    fn path(&mut self, cx: Context<'_, 'p>, path: &[Identifier]) -> Result<Value<'p>> {
        let whole = path[0].span.to(path[path.len() - 1].span);
        let value = self.named(cx, path, whole)?;
        Ok(if path.len() == 1 { mentioned(value, Mention::Name(cx.module.at(whole))) } else { value })
    }
}

fn forward(mut value: Value) -> Value {
    if let Value::Reference(reference) = &mut value {
        reference.is_forward = true;
    }
    value
}

/// `M` in the return type `ModuleWithProviders<M>` or `X & { ngModule: typeof M }`.
fn provided_module<'p>(callee: &Reference<'p>, function: &'p Function) -> Result<Option<&'p [Identifier]>> {
    let Some(returned) = &function.return_type else { return Ok(None) };
    let module = callee.decl.module;
    let named = match &returned.kind {
        TypeKind::Reference(path, arguments) if module.imported_type(path) == Some((CORE, "ModuleWithProviders")) => {
            let [argument] = &arguments[..] else {
                let message =
                    format!("The return type of '{}' must name its module: 'ModuleWithProviders<M>'.", callee.name());
                let code = Ng::NgmoduleModuleWithProvidersMissingGeneric;
                return Err(Diagnostic::error(code, module.at(returned.span), message).into());
            };
            Some(argument)
        }
        TypeKind::Intersection(members) => members.iter().find_map(|member| member.property("ngModule")),
        _ => None,
    };
    Ok(match named.map(|named| &named.kind) {
        Some(TypeKind::Reference(path, _) | TypeKind::Query(path)) => Some(path),
        _ => None,
    })
}
