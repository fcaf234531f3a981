use oxc_ast::ast::{self, Expression as Js};

use super::{Summarizer, identifier, span, summarize_string, to_name};
use crate::*;

impl Summarizer {
    pub(super) fn expr(&mut self, node: &Js) -> Expr {
        let kind = match node {
            Js::NullLiteral(_) => ExprKind::Null,
            Js::BooleanLiteral(literal) => ExprKind::Bool(literal.value),
            Js::NumericLiteral(literal) => ExprKind::Number(literal.value),
            Js::StringLiteral(literal) => summarize_string(literal.value),
            Js::TemplateLiteral(template) => self.template(template),
            Js::Identifier(name) => ExprKind::Identifier(name.name.as_str().into()),
            Js::ArrayExpression(array) => ExprKind::Array(array.elements.iter().map(|it| self.element(it)).collect()),
            Js::ObjectExpression(it) => ExprKind::Object(it.properties.iter().map(|it| self.property(it)).collect()),
            Js::CallExpression(call) => ExprKind::Call(self.call(&call.callee, &call.arguments)),
            Js::NewExpression(call) => ExprKind::New(self.call(&call.callee, &call.arguments)),
            Js::UnaryExpression(unary) => ExprKind::Unary(unary.operator, self.boxed(&unary.argument)),
            Js::BinaryExpression(it) => ExprKind::Binary(it.operator, self.operands([&it.left, &it.right])),
            Js::LogicalExpression(it) => ExprKind::Logical(it.operator, self.operands([&it.left, &it.right])),
            Js::ConditionalExpression(it) => {
                ExprKind::Conditional(self.operands([&it.test, &it.consequent, &it.alternate]))
            }
            Js::ParenthesizedExpression(it) => ExprKind::Wrapped(self.boxed(&it.expression)),
            Js::TSAsExpression(it) => ExprKind::Wrapped(self.boxed(&it.expression)),
            Js::TSNonNullExpression(it) => ExprKind::NonNull(self.boxed(&it.expression)),
            Js::TSInstantiationExpression(it) => ExprKind::Instantiation(self.boxed(&it.expression)),
            Js::FunctionExpression(function) => ExprKind::Function(self.function(function)),
            Js::ArrowFunctionExpression(arrow) => ExprKind::Function(self.arrow(arrow)),
            Js::ChainExpression(chain) => match &chain.expression {
                ast::ChainElement::CallExpression(call) => ExprKind::Call(self.call(&call.callee, &call.arguments)),
                ast::ChainElement::TSNonNullExpression(it) => ExprKind::NonNull(self.boxed(&it.expression)),
                member => self.access(member.to_member_expression()),
            },
            _ => node.as_member_expression().map_or(ExprKind::Other, |member| self.access(member)),
        };
        Expr { span: span(node), kind }
    }

    fn boxed(&mut self, node: &Js) -> Box<Expr> {
        Box::new(self.expr(node))
    }

    fn operands<const N: usize>(&mut self, nodes: [&Js; N]) -> Box<[Expr; N]> {
        Box::new(nodes.map(|node| self.expr(node)))
    }

    pub(super) fn template(&mut self, template: &ast::TemplateLiteral) -> ExprKind {
        let text = |part: &ast::TemplateElement| part.value.cooked.map_or(ExprKind::Other, summarize_string);
        if let [only] = &template.quasis[..] {
            return text(only);
        }
        let mut parts = Vec::new();
        for (index, part) in template.quasis.iter().enumerate() {
            parts.push(Expr { span: span(part), kind: text(part) });
            parts.extend(template.expressions.get(index).map(|value| self.expr(value)));
        }
        ExprKind::Template(parts)
    }

    fn access(&mut self, node: &ast::MemberExpression) -> ExprKind {
        match node {
            ast::MemberExpression::StaticMemberExpression(it) => {
                ExprKind::Member(Box::new((self.expr(&it.object), identifier(&it.property.name, &it.property))))
            }
            ast::MemberExpression::ComputedMemberExpression(it) => {
                ExprKind::Index(self.operands([&it.object, &it.expression]))
            }
            ast::MemberExpression::PrivateFieldExpression(_) => ExprKind::Other,
        }
    }

    fn spread(&mut self, node: &ast::SpreadElement) -> Expr {
        Expr { span: span(node), kind: ExprKind::Spread(self.boxed(&node.argument)) }
    }

    fn element(&mut self, node: &ast::ArrayExpressionElement) -> Expr {
        match node {
            ast::ArrayExpressionElement::SpreadElement(spread) => self.spread(spread),
            ast::ArrayExpressionElement::Elision(hole) => Expr { span: span(&**hole), kind: ExprKind::Other },
            _ => self.expr(node.to_expression()),
        }
    }

    fn call(&mut self, callee: &Js, arguments: &[ast::Argument]) -> Box<Call> {
        let callee = self.expr(callee);
        let argument = |node: &ast::Argument| match node {
            ast::Argument::SpreadElement(spread) => self.spread(spread),
            _ => self.expr(node.to_expression()),
        };
        Box::new(Call { callee, arguments: arguments.iter().map(argument).collect() })
    }

    fn property(&mut self, node: &ast::ObjectPropertyKind) -> Property {
        let (key, value) = match node {
            ast::ObjectPropertyKind::SpreadProperty(spread) => (Key::Spread, self.expr(&spread.argument)),
            ast::ObjectPropertyKind::MethodProperty(method) => (
                Key::Method,
                Expr { span: span(&*method.value), kind: ExprKind::Function(self.function(&method.value)) },
            ),
            ast::ObjectPropertyKind::ObjectProperty(property) => (self.key(property), self.expr(&property.value)),
        };
        Property { span: span(node), key, value }
    }

    fn key(&mut self, property: &ast::ObjectProperty) -> Key {
        if property.shorthand {
            Key::Shorthand
        } else if property.key.is_computed() {
            Key::Computed(self.expr(property.key.to_expression()))
        } else if let ast::PropertyKey::StaticStringLiteral(key) = &property.key
            && key.value.has_lone_surrogate()
        {
            Key::Computed(Expr { span: span(&**key), kind: summarize_string(key.value) })
        } else {
            let name = property.key.static_name().map(|name| to_name(name.as_js_str()));
            Key::Named(identifier(&name.unwrap_or_default(), &property.key))
        }
    }

    pub(super) fn function(&mut self, node: &ast::Function) -> Box<Function> {
        Box::new(Function {
            is_generic: node.type_parameters.is_some(),
            parameters: self.parameters(&node.params),
            return_type: self.annotation(node.return_type.as_deref()),
            body: node.body.as_ref().map_or(Body::Absent, |body| self.body(body)),
        })
    }

    fn arrow(&mut self, node: &ast::ArrowFunctionExpression) -> Box<Function> {
        let body = match &node.body {
            ast::ArrowFunctionBody::FunctionBody(body) => self.body(body),
            value => Body::Returns(self.expr(value.to_expression())),
        };
        let parameters = self.parameters(&node.params);
        Box::new(Function { is_generic: node.type_parameters.is_some(), parameters, return_type: None, body })
    }

    fn body(&mut self, node: &ast::FunctionBody) -> Body {
        match &node.statements[..] {
            [ast::Statement::ReturnStatement(it)] if let Some(value) = &it.argument => Body::Returns(self.expr(value)),
            _ => Body::Other,
        }
    }

    pub(super) fn parameters(&mut self, node: &ast::FormalParameters) -> Vec<Parameter> {
        let name = |pattern: &ast::BindingPattern| {
            identifier(pattern.get_binding_identifier().map_or("", |binding| &binding.name), pattern)
        };
        let mut parameters = Vec::with_capacity(node.items.len());
        for item in &node.items {
            parameters.push(Parameter {
                name: name(&item.pattern),
                decorators: self.decorators(&item.decorators),
                annotation: self.annotation(item.type_annotation.as_deref()),
                default: item.initializer.as_ref().map(|value| self.expr(value)),
                is_rest: false,
            });
        }
        parameters.extend(node.rest.as_ref().map(|rest| Parameter {
            name: name(&rest.rest.argument),
            decorators: self.decorators(&rest.decorators),
            annotation: self.annotation(rest.type_annotation.as_deref()),
            default: None,
            is_rest: true,
        }));
        parameters
    }
}
