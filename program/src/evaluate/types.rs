//! The values that typings spell out as types.

use std::rc::Rc;

use ngc_diagnostics::Span;

use super::{Context, Evaluator};
use crate::*;

impl<'p> Evaluator<'p> {
    pub(super) fn ty(&mut self, cx: Context<'_, 'p>, ty: &'p Type) -> Result<Value<'p>> {
        let unknown = cx.dynamic(ty.span, Cause::External);
        self.nested(|this| match &ty.kind {
            TypeKind::Literal(literal) => this.expr(cx, literal),
            TypeKind::Wrapped(inner) => this.ty(cx, inner),
            TypeKind::Tuple(elements) => {
                Ok(Value::Array(Rc::new(elements.iter().map(|it| this.ty(cx, it)).collect::<Result<_>>()?)))
            }
            TypeKind::Intersection(members) => {
                for member in members {
                    match this.ty(cx, member)? {
                        Value::Dynamic(_) => {}
                        Value::Reference(it) if matches!(it.decl.get().kind, DeclarationKind::Variable(_)) => {}
                        value => return Ok(value),
                    }
                }
                Ok(unknown)
            }
            TypeKind::Query(path) => this.named(cx, path, ty.span),
            TypeKind::Import(request, path, _) if !path.is_empty() => {
                let program = this.program;
                let export = |outer, name: &Identifier| Some(program.export(outer, &name.name)?.decl);
                let found = program.requested(cx.module, *request).and_then(|it| path.iter().try_fold(it, export));
                let package = Some(cx.module.request(*request).specifier.as_str()).filter(|it| !it.starts_with('.'));
                found.map_or(Ok(unknown), |decl| this.declaration(decl, cx.owner_through(package)))
            }
            TypeKind::Reference(path, arguments) => match &arguments[..] {
                [function] if path[0].name == "ReturnType" => {
                    Ok(this.returned_module(cx, function)?.unwrap_or(unknown))
                }
                _ => {
                    let class = this.program.resolve_path(cx.module, path).filter(|it| it.decl.class().is_some());
                    class.map_or(Ok(unknown), |found| this.declaration(found.decl, cx.owner_through(found.package)))
                }
            },
            _ => Ok(unknown),
        })
    }

    pub(super) fn named(&mut self, cx: Context<'_, 'p>, path: &[Identifier], span: Span) -> Result<Value<'p>> {
        if let Some(found) = self.program.resolve_path(cx.module, path) {
            return self.declaration(found.decl, cx.owner_through(found.package));
        }
        match path {
            [class @ .., member] if !class.is_empty() => {
                let class = self.named(cx, class, span)?;
                self.access(cx, span, &class, &member.name)
            }
            _ => Ok(cx.dynamic(span, Cause::UnknownName)),
        }
    }

    /// The module in `ReturnType<typeof M.forRoot>`.
    fn returned_module(&mut self, cx: Context<'_, 'p>, function: &'p Type) -> Result<Option<Value<'p>>> {
        let Value::Reference(callee) = self.ty(cx, function)? else { return Ok(None) };
        match callee.function().and_then(|function| Some(&function.return_type.as_ref()?.kind)) {
            Some(TypeKind::Reference(path, arguments)) if path[path.len() - 1].name == "ModuleWithProviders" => {
                arguments.first().map(|it| self.ty(Context::new(callee.decl.module, cx.owner), it)).transpose()
            }
            _ => Ok(None),
        }
    }
}
