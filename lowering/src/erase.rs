//! The walk over expressions and functions, which removes their types.

use std::cell::Cell;

use ngc_diagnostics::Span;
use ngc_project::Target;
use oxc_allocator::ArenaVec;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::GetSpan;
use oxc_syntax::scope::{ScopeFlags, ScopeId};

use crate::lowerer::Lowerer;
use crate::statements::Container;
use crate::text::{span, surround};

impl<'a> Lowerer<'a, '_> {
    /// Removes a `?` or a `!` and an annotation, whichever follow the offset, and says where they end.
    pub fn erase_annotation(&mut self, name_end: u32, has_mark: bool, annotation: Option<&TSTypeAnnotation>) -> u32 {
        let end = match annotation {
            Some(annotation) => annotation.span.end,
            None if has_mark => self.text.next_token(name_end) + 1,
            None => return name_end,
        };
        self.remove(name_end, end);
        end
    }

    /// Removes TypeScript's own modifiers among the keywords in the span.
    pub fn erase_modifiers(&mut self, keywords: Span) {
        if self.text.skip_space(keywords.start) >= keywords.end {
            return;
        }
        for (word, span) in self.text.words(keywords.start).take_while(|(_, word)| word.start < keywords.end) {
            if matches!(word, "public" | "protected" | "private" | "readonly" | "override" | "abstract") {
                self.remove_word(span);
            }
        }
    }

    pub fn erase(&mut self, node: Option<&impl GetSpan>) {
        if let Some(node) = node {
            self.edits.remove(span(node));
        }
    }

    /// `operand as T` and `operand satisfies T`. The parser rejects `a + b as T * c`, which would need parentheses.
    fn erase_cast(&mut self, operand: &Expression<'a>, end: u32) {
        self.visit_expression(operand);
        self.remove(operand.span().end, end);
    }

    /// The statement after a directive may change, or be removed with the line break between them.
    pub fn terminate_directive(&mut self, directive: &Directive) {
        if self.text.byte(directive.span.end - 1) != b';' {
            self.edits.insert(directive.span.end, ";");
        }
    }

    fn substitute_shorthand(&mut self, name: &IdentifierReference) {
        if let Some(value) = self.substitute(name) {
            self.edits.replace(span(name), self.text.marked(name.span.start, &format!("{}: {value}", name.name)));
        }
    }
}

impl<'a> VisitJs<'a> for Lowerer<'a, '_> {
    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        self.statements(statements, Container::Block);
    }

    fn visit_directive(&mut self, directive: &Directive<'a>) {
        self.terminate_directive(directive);
    }

    /// Only the declaration that is the whole body of an `if` or a loop gets here.
    fn visit_declaration(&mut self, declaration: &Declaration<'a>) {
        if declaration.is_typescript_syntax() {
            self.defer_to_typescript("a TypeScript declaration outside a block");
        }
        walk_js::walk_declaration(self, declaration);
    }

    fn visit_switch_case(&mut self, case: &SwitchCase<'a>) {
        if case.consequent.iter().any(|statement| matches!(statement, Statement::TSEnumDeclaration(it) if !it.r#const))
        {
            self.defer_to_typescript("an enum in a `case`");
        }
        walk_js::walk_switch_case(self, case);
    }

    fn enter_scope(&mut self, _: ScopeFlags, _: &Cell<Option<ScopeId>>) {
        self.scope_starts.push(self.locals.len());
    }

    fn leave_scope(&mut self) {
        self.locals.truncate(self.scope_starts.pop().unwrap_or_default());
    }

    fn visit_binding_property(&mut self, property: &BindingProperty<'a>) {
        self.check_destructured_key(&property.key);
        walk_js::walk_binding_property(self, property);
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        self.class_expression(class);
    }

    fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
        if let Some(replacement) = self.substitute(name) {
            self.edits.replace(span(name), self.text.marked(name.span.start, &replacement));
        }
    }

    fn visit_binding_identifier(&mut self, id: &BindingIdentifier<'a>) {
        self.locals.push(id.name.as_str());
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        match &property.value {
            Expression::Identifier(name) if property.shorthand => self.substitute_shorthand(name),
            _ => walk_js::walk_object_property(self, property),
        }
    }

    fn visit_assignment_target_property_identifier(&mut self, property: &AssignmentTargetPropertyIdentifier<'a>) {
        self.substitute_shorthand(&property.binding);
        property.init.iter().for_each(|default| self.visit_expression(default));
    }

    fn visit_member_expression(&mut self, member: &MemberExpression<'a>) {
        if !self.inline_const_enum(member) {
            walk_js::walk_member_expression(self, member);
        }
    }

    fn visit_variable_declaration(&mut self, variables: &VariableDeclaration<'a>) {
        if variables.kind.is_using() && self.options.target < Target::EsNext {
            self.defer_to_typescript("`using`");
        }
        for variable in &variables.declarations {
            self.erase_annotation(variable.id.span().end, variable.definite, variable.type_annotation.as_deref());
        }
        walk_js::walk_variable_declaration(self, variables);
    }

    fn visit_catch_parameter(&mut self, parameter: &CatchParameter<'a>) {
        self.erase(parameter.type_annotation.as_deref());
        walk_js::walk_catch_parameter(self, parameter);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        self.erase(function.type_parameters.as_deref());
        self.erase(function.return_type.as_deref());
        if let Some(this) = &function.this_param {
            let next = self.text.next_token(this.span.end);
            self.remove_word(Span::new(this.span.start, next + u32::from(self.text.byte(next) == b',')));
        }
        walk_js::walk_function(self, function, flags);
    }

    // No line break may be left after `return` or `async`, or before `=>`.
    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        if let Some(parameters) = &arrow.type_parameters {
            self.remove(parameters.span.start, arrow.params.span.start);
        }
        self.erase_annotation(arrow.params.span.end, false, arrow.return_type.as_deref());
        walk_js::walk_arrow_function_expression(self, arrow);
    }

    fn visit_formal_parameter(&mut self, parameter: &FormalParameter<'a>) {
        let name = span(&parameter.pattern);
        let start = parameter.decorators.last().map_or(parameter.span.start, |last| last.span.end);
        self.erase_modifiers(Span::new(start, name.start));
        self.erase_annotation(name.end, parameter.optional, parameter.type_annotation.as_deref());
        walk_js::walk_formal_parameter(self, parameter);
    }

    fn visit_formal_parameter_rest(&mut self, rest: &FormalParameterRest<'a>) {
        self.erase(rest.type_annotation.as_deref());
        walk_js::walk_formal_parameter_rest(self, rest);
    }

    /// Those that stay are copied to where they run.
    fn visit_decorator(&mut self, decorator: &Decorator<'a>) {
        self.remove_word(span(decorator));
        self.visit_expression(&decorator.expression);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        self.erase(call.type_arguments.as_deref());
        match call.callee.as_member_expression() {
            // What is called is no member of an enum, so its library need not be read.
            Some(method) => walk_js::walk_member_expression(self, method),
            None => self.visit_expression(&call.callee),
        }
        self.visit_arguments(&call.arguments);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        self.erase(new.type_arguments.as_deref());
        walk_js::walk_new_expression(self, new);
    }

    fn visit_tagged_template_expression(&mut self, template: &TaggedTemplateExpression<'a>) {
        self.erase(template.type_arguments.as_deref());
        walk_js::walk_tagged_template_expression(self, template);
    }

    fn visit_ts_instantiation_expression(&mut self, instantiation: &TSInstantiationExpression<'a>) {
        self.erase(Some(&*instantiation.type_arguments));
        self.visit_expression(&instantiation.expression);
    }

    fn visit_ts_as_expression(&mut self, cast: &TSAsExpression<'a>) {
        self.erase_cast(&cast.expression, cast.span.end);
    }

    fn visit_ts_satisfies_expression(&mut self, cast: &TSSatisfiesExpression<'a>) {
        self.erase_cast(&cast.expression, cast.span.end);
    }

    fn visit_ts_non_null_expression(&mut self, assertion: &TSNonNullExpression<'a>) {
        self.remove(assertion.span.end - 1, assertion.span.end);
        self.visit_expression(&assertion.expression);
    }

    // Parentheses keep `<T>{}` from becoming a block, and `return<T>a` from becoming a name.
    fn visit_ts_type_assertion(&mut self, cast: &TSTypeAssertion<'a>) {
        self.edits.replace(span(cast), surround("(", &self.text.copy(&cast.expression), ")"));
        self.visit_expression(&cast.expression);
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        match &import.source {
            Expression::StringLiteral(specifier) => self.rewrite_extension(specifier),
            _ if self.options.rewrite_relative_import_extensions => {
                self.defer_to_typescript("a computed import to rewrite")
            }
            _ => {}
        }
        walk_js::walk_import_expression(self, import);
    }

    fn visit_jsx_element(&mut self, _: &JSXElement<'a>) {
        self.defer_to_typescript("JSX");
    }

    fn visit_jsx_fragment(&mut self, _: &JSXFragment<'a>) {
        self.defer_to_typescript("JSX");
    }
}
