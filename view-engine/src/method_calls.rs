//! Finds the calls of methods whose receiver is known to be an imported class or an instance of one.
//!
//! A script has no types, so an instance is known only where `ctorParameters` or `design:paramtypes` names its class:
//! as a parameter of a constructor, as the field that the parameter is stored in, or as `super`.

use ngc_diagnostics::Span;
use oxc_ast::ast::{self, AssignmentTarget, Expression, ImportDeclarationSpecifier, Statement};
use oxc_ast_visit::{Visit, walk};
use rustc_hash::FxHashSet;

use crate::script::Class;
use crate::span_of;

pub struct MethodCall {
    /// The module that the class is imported from.
    pub specifier: String,
    /// The name under which that module exports the class.
    pub class: String,
    pub is_static: bool,
    /// Of the name of the method.
    pub span: Span,
}

#[derive(Default)]
struct Accesses<'s> {
    text: &'s str,
    /// The text of `a` and the span of `b`, for each `a.b(…)`.
    calls: Vec<(&'s str, Span)>,
    /// The text of each `a.b` that is not called. The script may test for such a method before it calls it.
    reads: FxHashSet<(&'s str, &'s str)>,
    /// The span of `a` and the text of `b`, for each `this.a = b`.
    stores: Vec<(Span, &'s str)>,
}

pub(crate) fn find_method_calls(text: &str, program: &ast::Program, classes: &[Class]) -> Vec<MethodCall> {
    let mut accesses = Accesses { text, ..Accesses::default() };
    accesses.visit_program(program);
    let mut calls = Vec::new();
    for &(receiver, span) in &accesses.calls {
        if accesses.reads.contains(&(receiver, span.text(text))) {
            continue;
        }
        let enclosing = classes.iter().find(|class| class.span.contains(span));
        let instance_of = enclosing.and_then(|class| accesses.find_class_of(receiver, span, class));
        if let Some((specifier, class)) = find_import(program, instance_of.map_or(receiver, |it| it.text(text))) {
            calls.push(MethodCall { specifier, class, is_static: instance_of.is_none(), span });
        }
    }
    calls
}

/// The specifier and the export that the text `a` or `namespace.a` names.
fn find_import(program: &ast::Program, name: &str) -> Option<(String, String)> {
    let (root, member) = name.split_once('.').map_or((name, None), |(root, member)| (root, Some(member)));
    program.body.iter().find_map(|statement| {
        let Statement::ImportDeclaration(import) = statement else { return None };
        let export = match (import.specifiers.iter().flatten().find(|it| it.local().name == root)?, member) {
            (ImportDeclarationSpecifier::ImportSpecifier(named), None) => named.imported.name().as_str(),
            (ImportDeclarationSpecifier::ImportNamespaceSpecifier(_), Some(member)) => member,
            _ => return None,
        };
        Some((import.source.value.as_str()?.to_owned(), export.to_owned()))
    })
}

impl Accesses<'_> {
    /// The expression that names the class of `receiver`, in a `call` within `class`.
    fn find_class_of(&self, receiver: &str, call: Span, class: &Class) -> Option<Span> {
        if receiver == "super" {
            return class.base;
        }
        let constructor = class.constructor.as_ref()?;
        let parameter = match get_field_name(receiver) {
            Some(field) => {
                let is_store = |(name, _): &&(Span, &str)| class.span.contains(*name) && name.text(self.text) == field;
                let stores: Vec<_> = self.stores.iter().filter(is_store).collect();
                let [&(name, value)] = stores[..] else { return None };
                constructor.span.contains(name).then_some(value)?
            }
            None => constructor.span.contains(call).then_some(receiver)?,
        };
        let index = constructor.parameter_names.iter().position(|&name| name == parameter)?;
        class.parameters.as_ref()?.get(index)?.token
    }
}

/// The `a` of `this.a`, or of the `_this.a` that TypeScript writes for ES5.
fn get_field_name(receiver: &str) -> Option<&str> {
    receiver.strip_prefix("this.").or_else(|| receiver.strip_prefix("_this."))
}

impl<'a> Visit<'a> for Accesses<'_> {
    fn visit_call_expression(&mut self, call: &ast::CallExpression<'a>) {
        match &call.callee {
            Expression::StaticMemberExpression(method) if !call.optional => {
                self.calls
                    .push((span_of(method.object.without_parentheses()).text(self.text), span_of(&method.property)));
                self.visit_expression(&method.object);
            }
            callee => self.visit_expression(callee),
        }
        self.visit_arguments(&call.arguments);
    }

    fn visit_static_member_expression(&mut self, member: &ast::StaticMemberExpression<'a>) {
        let object = span_of(member.object.without_parentheses());
        self.reads.insert((object.text(self.text), span_of(&member.property).text(self.text)));
        walk::walk_static_member_expression(self, member);
    }

    fn visit_assignment_expression(&mut self, assignment: &ast::AssignmentExpression<'a>) {
        if let AssignmentTarget::StaticMemberExpression(field) = &assignment.left
            && matches!(span_of(&field.object).text(self.text), "this" | "_this")
        {
            self.stores.push((span_of(&field.property), span_of(&assignment.right).text(self.text)));
        }
        walk::walk_assignment_expression(self, assignment);
    }
}
