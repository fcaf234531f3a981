//! The one pass over a source file's code: nested classes, `import()`, uses of imports, and calls that Angular minds.

use ngc_diagnostics::Span;
use oxc_ast::AstKind;
use oxc_ast::ast::{self, Expression as Js};
use oxc_ast_visit::{Visit, walk};

use super::{MAX_DEPTH, Summarizer, identifier, span};
use crate::*;

const SIGNAL_FUNCTIONS: [&str; 15] = [
    "afterRenderEffect",
    "computed",
    "contentChild",
    "contentChildren",
    "effect",
    "httpResource",
    "input",
    "linkedSignal",
    "model",
    "output",
    "outputFromObservable",
    "resource",
    "signal",
    "viewChild",
    "viewChildren",
];

#[derive(Clone, Copy)]
enum Nest {
    Expression,
    Statement,
    Type,
}

struct Bodies<'s> {
    summarizer: &'s mut Summarizer,
    /// The enclosing scopes, each with the number of classes that came before it.
    scopes: Vec<(Span, u32)>,
    /// Whether a name that is looked up can be shadowed by a local declaration.
    has_shadowing: bool,
    /// How many namespaces and enums enclose the code, whose members any local declaration can shadow.
    container_depth: u32,
    is_ambient: bool,
    class_count: u32,
    class_end: u32,
    /// Whether the code runs while an instance is being made.
    is_early: bool,
    is_in_type: bool,
    /// By [`Nest`].
    depths: [u32; 3],
    /// The expression that is about to be visited, and what holds its value.
    held: Option<(Span, Holder)>,
}

impl Summarizer {
    pub(super) fn bodies(&mut self, program: &ast::Program) {
        let mut bodies = Bodies {
            summarizer: self,
            scopes: Vec::new(),
            has_shadowing: false,
            container_depth: 0,
            is_ambient: false,
            class_count: 0,
            class_end: 0,
            is_early: false,
            is_in_type: false,
            depths: [0; 3],
            held: None,
        };
        bodies.visit_program(program);
        if bodies.has_shadowing && self.module.syntax_errors.is_empty() {
            self.resolve_locals(program);
        }
    }

    pub(super) fn is_signal_function(&self, callee: &Js) -> bool {
        let (root, member) = match callee {
            Js::StaticMemberExpression(member) => match &member.object {
                Js::StaticMemberExpression(inner) => (&inner.object, inner.property.name.as_str()),
                object => (object, member.property.name.as_str()),
            },
            _ => (callee, ""),
        };
        let Js::Identifier(root) = root else { return false };
        let index = self.module.scopes[0].names.get(root.name.as_str());
        let Some(DeclarationKind::Import(binding)) = index.map(|&it| &self.module.declarations[it as usize].kind)
        else {
            return false;
        };
        self.module.request(binding.request).specifier.starts_with("@angular/")
            && SIGNAL_FUNCTIONS.contains(&binding.imported.as_deref().unwrap_or(member))
    }
}

impl Bodies<'_> {
    fn import(&mut self, name: &str) -> Option<&mut Binding> {
        let module = &mut self.summarizer.module;
        let index = *module.scopes[0].names.get(name)?;
        if let DeclarationKind::Import(it) = &mut module.declarations[index as usize].kind { Some(it) } else { None }
    }

    /// Whether a declaration of `name` can shadow an import, an alias, an enum or a namespace.
    fn may_shadow(&self, name: &ast::BindingIdentifier) -> bool {
        let module = &self.summarizer.module;
        let Some(outer) = module.find_in_scope(ScopeId(0), &name.name) else { return self.container_depth > 0 };
        let is_looked_up = |decl: Decl| decl.get().kind.get_rank() > 0 || decl.get().kind.get_body().is_some();
        outer.merged().all(|decl| decl.get().name.span != span(name))
            && (self.container_depth > 0
                || module.scopes[0].kind == ScopeKind::Global
                || outer.merged().any(is_looked_up))
    }

    fn record_signature_key(&mut self, key: &ast::PropertyKey) {
        let mut path = Vec::new();
        let mut root = key.as_expression();
        while let Some(Js::StaticMemberExpression(member)) = root {
            path.push(identifier(&member.property.name, &member.property));
            root = Some(&member.object);
        }
        if !self.is_ambient
            && let Some(Js::Identifier(root)) = root
        {
            path.push(identifier(&root.name, &**root));
            path.reverse();
            self.summarizer.module.signature_keys.push(path);
        }
    }

    fn hold(&mut self, value: Option<&Js>, holder: Holder) {
        if let Some(call @ Js::CallExpression(_)) = value {
            self.held = Some((span(call), holder));
        }
    }

    fn with_early(&mut self, is_early: bool, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_early, is_early);
        visit(self);
        self.is_early = outer;
    }

    fn in_type(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_in_type, true);
        visit(self);
        self.is_in_type = outer;
    }

    /// `is_level` is false for a node that only goes with the one inside it, as the parentheses in `a + (b + c)` do.
    fn nested(&mut self, nest: Nest, node: Span, is_level: bool, visit: impl FnOnce(&mut Self)) {
        let outer = self.depths[nest as usize];
        if outer > MAX_DEPTH {
            return self.summarizer.refuse_depth(node.start);
        }
        self.depths[nest as usize] += u32::from(is_level);
        visit(self);
        self.depths[nest as usize] = outer;
    }

    /// Keeps a scope only if a class or an enum is declared in it, since nothing else there is ever looked up.
    fn leave_scope(
        &mut self,
        parameters: Option<&ast::FormalParameters>,
        statements: &[ast::Statement],
    ) -> Option<ScopeId> {
        let (span, classes_before) = self.scopes.pop().expect("each scope is entered first");
        if self.class_count == classes_before {
            return None;
        }
        self.has_shadowing = true;
        let scope = self.summarizer.scope(span, ScopeKind::Block);
        parameters.into_iter().for_each(|parameters| self.summarizer.declare_parameters(scope, parameters));
        self.summarizer.statements(scope, statements, false);
        Some(scope)
    }

    fn signal_call(&mut self, node: &ast::CallExpression) {
        let holder = self.held.take().filter(|(held, _)| *held == span(node)).map_or(Holder::Other, |(_, it)| it);
        let argument = |node: &ast::Argument| match node {
            ast::Argument::ObjectExpression(_) => self.summarizer.expr(node.to_expression()),
            _ => Expr { span: span(node), kind: ExprKind::Other },
        };
        let arguments = node.arguments.iter().map(argument).collect();
        let kind = ExprKind::Call(Box::new(Call { callee: self.summarizer.expr(&node.callee), arguments }));
        self.summarizer.module.signal_calls.push(SignalCall { call: Expr { span: span(node), kind }, holder });
    }
}

impl<'a> Visit<'a> for Bodies<'_> {
    #[inline]
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::Function(_)
            | AstKind::ArrowFunctionExpression(_)
            | AstKind::BlockStatement(_)
            | AstKind::StaticBlock(_)
            | AstKind::ForStatement(_)
            | AstKind::SwitchStatement(_) => self.scopes.push((span(&node), self.class_count)),
            AstKind::TSModuleBlock(_) => self.container_depth += 1,
            // Its members' values are looked up when it is lowered, so it keeps its scope as a class does.
            AstKind::TSEnumBody(_) => {
                self.class_count += 1;
                self.container_depth += 1;
            }
            AstKind::TSPropertySignature(it) => self.record_signature_key(&it.key),
            AstKind::TSMethodSignature(it) => self.record_signature_key(&it.key),
            AstKind::VariableDeclarator(it) => self.hold(it.init.as_ref(), Holder::Variable(span(&it.id))),
            AstKind::ParenthesizedExpression(it) => self.hold(Some(&it.expression), Holder::Wrapper),
            AstKind::TSAsExpression(it) => self.hold(Some(&it.expression), Holder::Wrapper),
            AstKind::ExpressionStatement(statement) => {
                if let Js::AssignmentExpression(assignment) = &statement.expression
                    && assignment.operator.is_assign()
                {
                    let name = match &assignment.left {
                        ast::AssignmentTarget::StaticMemberExpression(member) => span(&member.property),
                        ast::AssignmentTarget::PrivateFieldExpression(member) => span(&member.field),
                        _ => return,
                    };
                    self.hold(Some(&assignment.right), Holder::Assignment(name));
                }
            }
            _ => {}
        }
    }

    #[inline]
    fn leave_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::Function(it) => {
                self.leave_scope(Some(&it.params), it.body.as_ref().map_or(&[], |it| &it.statements));
            }
            AstKind::ArrowFunctionExpression(arrow) => match &arrow.body {
                ast::ArrowFunctionBody::FunctionBody(body) => {
                    _ = self.leave_scope(Some(&arrow.params), &body.statements)
                }
                _ => _ = self.leave_scope(Some(&arrow.params), &[]),
            },
            AstKind::BlockStatement(block) => _ = self.leave_scope(None, &block.body),
            AstKind::StaticBlock(block) => _ = self.leave_scope(None, &block.body),
            AstKind::ForStatement(statement) => {
                if let Some(scope) = self.leave_scope(None, &[])
                    && let Some(ast::ForStatementInit::VariableDeclaration(variables)) = &statement.init
                {
                    self.summarizer.declare_loop_variables(scope, variables);
                }
            }
            AstKind::SwitchStatement(statement) => {
                if let Some(scope) = self.leave_scope(None, &[]) {
                    for case in &statement.cases {
                        self.summarizer.statements(scope, &case.consequent, false);
                    }
                }
            }
            AstKind::TSModuleBlock(_) | AstKind::TSEnumBody(_) => self.container_depth -= 1,
            _ => {}
        }
    }

    fn visit_declaration(&mut self, node: &ast::Declaration<'a>) {
        let outer = self.is_ambient;
        self.is_ambient |= node.declare();
        walk::walk_declaration(self, node);
        self.is_ambient = outer;
    }

    fn visit_export_named_declaration(&mut self, node: &ast::ExportNamedDeclaration<'a>) {
        if node.export_kind.is_value() {
            for specifier in node.specifiers.iter().filter(|specifier| specifier.export_kind.is_value()) {
                self.visit_export_specifier(specifier);
            }
        }
    }

    fn visit_expression(&mut self, node: &Js<'a>) {
        let is_level = match node {
            Js::ParenthesizedExpression(outer) => matches!(outer.expression, Js::ParenthesizedExpression(_)),
            Js::CallExpression(call) => !call.callee.is_member_expression(),
            _ => true,
        };
        self.nested(Nest::Expression, span(node), is_level, |this| walk::walk_expression(this, node));
    }

    fn visit_statement(&mut self, node: &ast::Statement<'a>) {
        // An `else if` is no deeper than its `if`, to a reader.
        let is_level = matches!(node, ast::Statement::BlockStatement(_) | ast::Statement::FunctionDeclaration(_));
        self.nested(Nest::Statement, span(node), is_level, |this| walk::walk_statement(this, node));
    }

    fn visit_import_declaration(&mut self, _: &ast::ImportDeclaration<'a>) {}

    fn visit_identifier_reference(&mut self, node: &ast::IdentifierReference<'a>) {
        if !self.is_in_type
            && let Some(binding) = self.import(&node.name)
        {
            binding.uses.push(node.span.start);
        }
    }

    fn visit_binding_identifier(&mut self, node: &ast::BindingIdentifier<'a>) {
        self.has_shadowing = self.has_shadowing || (!self.is_in_type && self.may_shadow(node));
    }

    fn visit_variable_declaration(&mut self, node: &ast::VariableDeclaration<'a>) {
        self.summarizer.module.needs_later_lib |= node.kind.is_using();
        walk::walk_variable_declaration(self, node);
    }

    fn visit_class(&mut self, node: &ast::Class<'a>) {
        self.class_count += u32::from(node.is_declaration());
        let outer = std::mem::replace(&mut self.class_end, node.span.end);
        self.with_early(false, |this| walk::walk_class(this, node));
        self.class_end = outer;
    }

    fn visit_property_definition(&mut self, node: &ast::PropertyDefinition<'a>) {
        self.hold(node.value.as_ref(), Holder::Property(span(&node.key), self.class_end));
        self.with_early(true, |this| walk::walk_property_definition(this, node));
    }

    fn visit_function(&mut self, node: &ast::Function<'a>, flags: oxc_syntax::scope::ScopeFlags) {
        self.summarizer.module.needs_later_lib |= node.r#async && node.generator;
        let is_early = flags.is_constructor() || (self.is_early && node.is_declaration());
        self.with_early(is_early, |this| walk::walk_function(this, node, flags));
    }

    fn visit_arrow_function_expression(&mut self, node: &ast::ArrowFunctionExpression<'a>) {
        self.with_early(false, |this| walk::walk_arrow_function_expression(this, node));
    }

    fn visit_call_expression(&mut self, node: &ast::CallExpression<'a>) {
        match &node.callee {
            Js::StaticMemberExpression(member) if self.is_early && matches!(member.object, Js::ThisExpression(_)) => {
                let call = (identifier(&member.property.name, &node.callee), self.class_end);
                self.summarizer.module.early_calls.push(call);
            }
            callee if self.summarizer.is_signal_function(callee) => self.signal_call(node),
            _ => {}
        }
        walk::walk_call_expression(self, node);
    }

    fn visit_import_expression(&mut self, node: &ast::ImportExpression<'a>) {
        if let Some(specifier) = self.summarizer.expr(&node.source).as_str() {
            let request = self.summarizer.request(specifier, RequestKind::Lazy);
            self.summarizer.module.dynamic_imports.push(request);
        }
        walk::walk_import_expression(self, node);
    }

    fn visit_ts_import_type(&mut self, node: &ast::TSImportType<'a>) {
        self.summarizer.request(&super::to_name(node.source.value), RequestKind::Lazy);
        walk::walk_ts_import_type(self, node);
    }

    fn visit_ts_type(&mut self, node: &ast::TSType<'a>) {
        self.nested(Nest::Type, span(node), true, |this| this.in_type(|this| walk::walk_ts_type(this, node)));
    }

    fn visit_ts_type_parameter(&mut self, node: &ast::TSTypeParameter<'a>) {
        self.in_type(|this| walk::walk_ts_type_parameter(this, node));
    }

    fn visit_ts_type_alias_declaration(&mut self, node: &ast::TSTypeAliasDeclaration<'a>) {
        self.in_type(|this| walk::walk_ts_type_alias_declaration(this, node));
    }

    fn visit_ts_class_implements(&mut self, node: &ast::TSClassImplements<'a>) {
        self.in_type(|this| walk::walk_ts_class_implements(this, node));
    }

    fn visit_ts_interface_declaration(&mut self, node: &ast::TSInterfaceDeclaration<'a>) {
        self.in_type(|this| walk::walk_ts_interface_declaration(this, node));
    }
}
