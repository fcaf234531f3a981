//! Reads the statements after a class that give it decorators:
//!
//! ```js
//! A.decorators = [{ type: Component, args: [{…}] }];
//! A.ctorParameters = () => [{ type: B, decorators: [{ type: Optional }] }];
//! A.propDecorators = { c: [{ type: Input }] };
//!
//! __decorate([Input()], A.prototype, "c", void 0);
//! A = __decorate([Component({…}), __param(0, Optional()), __metadata("design:paramtypes", [B])], A);
//! ```

use ngc_diagnostics::Span;
use oxc_ast::ast::{self, Expression, ObjectPropertyKind, Statement};

use crate::classes::Finder;
use crate::script::{Decorator, Parameter};
use crate::span_of;

const UNKNOWN_CLASS: &str = "These decorators are on something that is not a class of this script's top level.";

impl<'s> Finder<'s> {
    pub fn class_statement(&mut self, statement: &ast::ExpressionStatement) {
        let whole = span_of(statement);
        let (names, value) = self.through_assignments(&statement.expression);
        match value {
            // `A_1 = A;`
            Expression::Identifier(name) => {
                if let Some(&index) = self.indices.get(self.text_of(&**name)) {
                    let prefix = format!("{}_", self.classes[index].name);
                    for alias in names.into_iter().filter(|alias| alias.starts_with(&prefix)) {
                        self.classes[index].aliases.push(alias);
                        self.indices.insert(alias, index);
                    }
                }
            }
            Expression::CallExpression(call) if self.is_helper(&call.callee, "__decorate") => {
                self.decorate(call, whole)
            }
            Expression::AssignmentExpression(assignment) => {
                if let ast::AssignmentTarget::StaticMemberExpression(member) = &assignment.left {
                    self.static_property(member, &assignment.right, whole);
                }
            }
            _ => {}
        }
    }

    fn static_property(&mut self, target: &ast::StaticMemberExpression, value: &Expression, whole: Span) {
        let key = self.text_of(&target.property);
        let owner = self.text_of(&target.object);
        if let Some(&index) = owner.strip_suffix(".prototype").and_then(|name| self.indices.get(name)) {
            self.classes[index].has_on_changes |= key == "ngOnChanges";
            return self.extend_class(index, whole);
        }
        let Some(&index) = self.indices.get(owner) else {
            if key == "decorators" && !self.listed_decorators(value).is_empty() {
                self.error(whole, UNKNOWN_CLASS);
            }
            return;
        };
        match key {
            "decorators" => {
                let decorators = self.listed_decorators(value);
                self.classes[index].decorators.extend(decorators);
            }
            "ctorParameters" => {
                let parameters = elements(returned(value)).map(|parameter| Parameter {
                    token: property(parameter, "type").and_then(|token| self.token(token)),
                    decorators: property(parameter, "decorators")
                        .map(|it| self.listed_decorators(it))
                        .unwrap_or_default(),
                });
                let parameters: Vec<_> = parameters.collect();
                // Old compilers wrote an empty list for a class that inherits its constructor.
                if !parameters.is_empty() {
                    self.classes[index].parameters = Some(parameters);
                }
            }
            "propDecorators" => {
                for member in properties(value) {
                    let (key, decorators) = (self.text_of(&member.key), self.listed_decorators(&member.value));
                    self.classes[index].members.entry(key).or_default().extend(decorators);
                }
            }
            "ɵprov" | "ngInjectableDef" => self.obsolete.push(whole),
            _ => {
                match body_of(value.without_parentheses()).and_then(|body| self.returned_module(body)) {
                    Some(module) => self.classes[index].module_methods.push((key, module)),
                    None => self.classes[index].statics.push((key, span_of(value))),
                }
                return self.extend_class(index, whole);
            }
        }
        self.removals.push(whole);
        self.extend_class(index, whole);
    }

    fn extend_class(&mut self, index: usize, statement: Span) {
        // A static that is set after other classes have been declared is no part of the set-up.
        if index + 1 == self.classes.len() {
            self.classes[index].end = statement.end;
        }
    }

    fn decorate(&mut self, call: &ast::CallExpression, whole: Span) {
        let arguments: Vec<_> = call.arguments.iter().filter_map(|argument| argument.as_expression()).collect();
        let [list, target, rest @ ..] = &arguments[..] else { return };
        let Some(&index) = self.indices.get(self.text_of(*target).trim_end_matches(".prototype")) else {
            if elements(list).any(|element| self.called_decorator(element).is_some()) {
                self.error(whole, UNKNOWN_CLASS);
            }
            return;
        };
        let member = rest.first().map(|key| self.text_of(*key));
        let (mut angular, mut has_others) = (Vec::new(), false);
        let all: Vec<_> = elements(list).collect();
        for (position, &element) in all.iter().enumerate() {
            if let Some(decorator) = self.called_decorator(element) {
                let class = &mut self.classes[index];
                member.map_or(&mut class.decorators, |key| class.members.entry(key).or_default()).push(decorator);
            } else if member.is_some() || !self.parameter_decorator(index, element) {
                has_others |= !self.parameter_types(index, element, member);
                continue;
            }
            let end = all.get(position + 1).map_or(span_of(element).end, |next| span_of(*next).start);
            angular.push(Span::new(span_of(element).start, end));
        }
        if has_others {
            self.removals.extend(angular)
        } else {
            self.removals.push(whole)
        }
        self.extend_class(index, whole);
    }

    /// Reads `__param(0, Inject(A))`, and returns whether the element was that.
    fn parameter_decorator(&mut self, index: usize, element: &Expression) -> bool {
        let Some([Expression::NumericLiteral(position), call]) = self.helper_arguments(element, "__param") else {
            return false;
        };
        let Some(decorator) = self.called_decorator(call) else { return false };
        let mut parameters = self.classes[index].parameters.iter_mut().flatten();
        // It may be in `ctorParameters` too.
        if let Some(Parameter { decorators, .. }) = parameters.nth(position.value as usize)
            && !decorators.iter().any(|known| known.name == decorator.name)
        {
            decorators.push(decorator);
        }
        true
    }

    /// Reads `__metadata("design:paramtypes", […])`, and returns whether the element was any `__metadata`.
    fn parameter_types(&mut self, index: usize, element: &Expression, member: Option<&str>) -> bool {
        let Some([key, types]) = self.helper_arguments(element, "__metadata") else { return false };
        if member.is_none() && key.is_specific_string_literal("design:paramtypes") {
            let tokens: Vec<_> = elements(types).map(|token| self.token(token)).collect();
            for (parameter, token) in self.classes[index].parameters.iter_mut().flatten().zip(tokens) {
                parameter.token = parameter.token.or(token);
            }
        }
        true
    }

    /// Nothing for what stands for a type that has no value.
    fn token(&self, token: &Expression) -> Option<Span> {
        (!matches!(self.text_of(token), "undefined" | "void 0" | "Object")).then(|| span_of(token))
    }

    fn helper_arguments<'e, 'a>(&self, element: &'e Expression<'a>, name: &str) -> Option<[&'e Expression<'a>; 2]> {
        let Expression::CallExpression(call) = element else { return None };
        let [first, second] = &call.arguments[..] else { return None };
        self.is_helper(&call.callee, name).then_some([first.as_expression()?, second.as_expression()?])
    }

    /// A helper may come from a namespace of `tslib`, or have been renamed by a bundler.
    fn is_helper(&self, callee: &Expression, name: &str) -> bool {
        self.text_of(callee).split(['.', '$']).any(|part| part == name)
    }

    fn called_decorator(&self, element: &Expression) -> Option<Decorator> {
        let Expression::CallExpression(call) = element else { return None };
        self.decorator(&call.callee, call.arguments.iter().filter_map(|argument| argument.as_expression()).collect())
    }

    fn listed_decorators(&self, list: &Expression) -> Vec<Decorator> {
        let read = |entry| {
            self.decorator(property(entry, "type")?, property(entry, "args").into_iter().flat_map(elements).collect())
        };
        elements(list).filter_map(read).collect()
    }

    /// Nothing unless it is Angular's.
    fn decorator(&self, function: &Expression, arguments: Vec<&Expression>) -> Option<Decorator> {
        let name = match self.text_of(function).split_once('.') {
            Some((namespace, name)) => self.core.get(namespace).map(|_| name.to_owned())?,
            None => self.core.get(self.text_of(function))?.clone(),
        };
        let keys = arguments.first().into_iter().flat_map(|first| properties(first));
        let keys = keys.filter_map(|property| Some(property.key.static_name()?.display().to_string())).collect();
        Some(Decorator {
            name,
            arguments: arguments.iter().map(|it| span_of(it.without_parentheses())).collect(),
            keys,
        })
    }
}

fn elements<'e, 'a>(array: &'e Expression<'a>) -> impl Iterator<Item = &'e Expression<'a>> {
    let all =
        if let Expression::ArrayExpression(array) = array.without_parentheses() { &array.elements[..] } else { &[] };
    all.iter().filter_map(|element| element.as_expression())
}

fn properties<'e, 'a>(object: &'e Expression<'a>) -> impl Iterator<Item = &'e ast::ObjectProperty<'a>> {
    let all =
        if let Expression::ObjectExpression(it) = object.without_parentheses() { &it.properties[..] } else { &[] };
    all.iter()
        .filter_map(|it| if let ObjectPropertyKind::ObjectProperty(property) = it { Some(&**property) } else { None })
}

pub fn property<'e, 'a>(object: &'e Expression<'a>, name: &str) -> Option<&'e Expression<'a>> {
    properties(object)
        .find(|property| property.key.is_specific_static_name(name))
        .map(|it| it.value.without_parentheses())
}

/// The statements of a function that has a block.
pub fn body_of<'e, 'a>(function: &'e Expression<'a>) -> Option<&'e [Statement<'a>]> {
    match function {
        Expression::ArrowFunctionExpression(arrow) => match &arrow.body {
            ast::ArrowFunctionBody::FunctionBody(body) => Some(&body.statements),
            _ => None,
        },
        Expression::FunctionExpression(function) => Some(&function.body.as_ref()?.statements),
        _ => None,
    }
}

/// What a function returns, or else the value itself.
fn returned<'e, 'a>(value: &'e Expression<'a>) -> &'e Expression<'a> {
    match (value, body_of(value)) {
        (_, Some([Statement::ReturnStatement(statement)])) => statement.argument.as_ref(),
        (Expression::ArrowFunctionExpression(arrow), _) => arrow.body.as_expression(),
        _ => None,
    }
    .unwrap_or(value)
}
