//! Finds the declarations of a script, and the names that generated code must leave alone.

use ngc_diagnostics::Span;
use oxc_ast::ast::{Argument, BindingIdentifier, CallExpression, Expression, Program, Statement};
use oxc_ast_visit::{Visit, walk};
use rustc_hash::FxHashSet;

use crate::value::last_name;

pub struct Call<'a> {
    /// `Component` for `ɵɵngDeclareComponent`.
    pub kind: &'a str,
    pub argument: &'a Expression<'a>,
    pub span: Span,
}

#[derive(Default)]
pub struct Survey<'a> {
    pub calls: Vec<Call<'a>>,
    /// Declared in any scope.
    pub names: FxHashSet<&'a str>,
    pub imported_names: FxHashSet<&'a str>,
    /// Where the imports at the top end.
    pub body_start: u32,
}

impl<'a> Survey<'a> {
    pub fn of(program: &'a Program<'a>) -> Self {
        let mut survey = Self::default();
        survey.visit_program(program);
        let mut is_at_top = true;
        survey.body_start = program.body.first().map_or(0, |first| oxc_span::GetSpan::span(first).start);
        for statement in &program.body {
            let Statement::ImportDeclaration(import) = statement else {
                is_at_top = false;
                continue;
            };
            survey.imported_names.extend(import.specifiers.iter().flatten().map(|it| it.local().name.as_str()));
            if is_at_top {
                survey.body_start = import.span.end;
            }
        }
        survey
    }
}

impl<'a> Visit<'a> for Survey<'a> {
    fn visit_binding_identifier(&mut self, identifier: &BindingIdentifier<'a>) {
        self.names.insert(identifier.name.as_str());
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let call = self.alloc(call);
        // With any other argument, this is a tool that forwards declarations, such as Angular's own compiler.
        if let [argument @ Argument::ObjectExpression(_)] = &call.arguments[..]
            && let Some(kind) = last_name(&call.callee).and_then(|name| name.strip_prefix("ɵɵngDeclare"))
        {
            let span = Span::new(call.span.start, call.span.end);
            self.calls.push(Call { kind, argument: argument.to_expression(), span });
        } else {
            walk::walk_call_expression(self, call);
        }
    }
}
