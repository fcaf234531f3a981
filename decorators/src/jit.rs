//! A class with `jit: true` keeps its own decorator, and has those of its members and parameters as static data.

use ngc_definitions::Imports;
use ngc_output::Code;
use ngc_program::*;

use crate::reader::Reader;
use crate::reflection::{Evaluated, by_member};
use crate::{Analysis, Context};

pub struct JitMembers {
    pub constructor: Option<Code>,
    pub properties: Option<Code>,
    pub uses_core: bool,
}

impl<'p> Analysis<'p> {
    pub fn jit_members(&self, cx: Context<'p>, imports: &mut Imports) -> JitMembers {
        let reader = Reader::new(cx, self.decl);
        let is_decorated = |decorators: &'p [Decorator]| reader.core_decorators(decorators).next().is_some();
        let constructor = reader.class.constructor.as_ref().map(|parameters| {
            let mut code = Code::from("() => [");
            code.list(parameters, |code, parameter| {
                if parameter.annotation.is_none() && !is_decorated(&parameter.decorators) {
                    return code.push("null");
                }
                code.push("{ type: ");
                match reader.token(parameter) {
                    Ok(token) => imports.write(code, &token),
                    Err(_) => code.push(parameter.annotation.as_ref().map_or("undefined", built_in_class)),
                }
                if is_decorated(&parameter.decorators) {
                    code.push(", decorators: ");
                    reader.reflect_all(code, &parameter.decorators);
                }
                code.push(" }");
            });
            code.push("]");
            code
        });
        let is_directive = reader.decorator(&reader.class.decorators, "NgModule").is_none();
        let mut uses_core = false;
        let properties = by_member(reader.class.members.iter().filter_map(|member| {
            let mut code = Code::new();
            if is_decorated(&member.decorators) {
                reader.reflect_all(&mut code, &member.decorators);
            } else {
                code =
                    reader.reflect_signal(member, imports.core(), Evaluated::ByJitCompiler).filter(|_| is_directive)?;
                uses_core = true;
            }
            Some((member, code))
        }));
        JitMembers { constructor, properties, uses_core }
    }
}

fn built_in_class(ty: &Type) -> &'static str {
    match &ty.without_null().kind {
        TypeKind::Other(Shape::Array, _) | TypeKind::Tuple(_) => "Array",
        TypeKind::Other(Shape::Boolean, _) | TypeKind::Literal(Expr { kind: ExprKind::Bool(_), .. }) => "Boolean",
        TypeKind::Other(Shape::Number, _) | TypeKind::Literal(Expr { kind: ExprKind::Number(_), .. }) => "Number",
        TypeKind::Other(Shape::String, _) | TypeKind::Literal(Expr { kind: ExprKind::String(_), .. }) => "String",
        TypeKind::Other(Shape::Function, _) => "Function",
        TypeKind::Other(Shape::Object, _) => "Object",
        _ => "undefined",
    }
}
