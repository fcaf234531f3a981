//! Finds the classes of a script, in each of the shapes that TypeScript has written them in:
//!
//! ```js
//! class A {}
//! let A = A_1 = class A {};
//! let A = (() => { class A {} return A; })();
//! var A = (function (_super) { function A() {} return A; }(B));
//! ```

use ngc_diagnostics::{Diagnostic, FileId, Location, Ng, Span};
use oxc_ast::ast::{self, Expression, MethodDefinitionKind, Program, Statement};
use rustc_hash::FxHashMap;

use crate::decorators::{body_of, property};
use crate::script::{Class, Constructor, Parameter, Part};
use crate::span_of;

pub struct Finder<'s> {
    file: FileId,
    pub text: &'s str,
    /// What the script's names mean in `@angular/core`. A namespace means the empty name.
    pub core: FxHashMap<&'s str, String>,
    /// The index of each class, by its name and its aliases.
    pub indices: FxHashMap<&'s str, usize>,
    pub classes: Vec<Class<'s>>,
    pub parts: Vec<Part>,
    pub removals: Vec<Span>,
    /// The removed statements that no definition quotes.
    pub obsolete: Vec<Span>,
    pub errors: Vec<Diagnostic>,
}

impl<'s> Finder<'s> {
    pub fn run(file: FileId, text: &'s str, program: &Program) -> Self {
        let (core, indices, classes, parts, removals, obsolete, errors) = Default::default();
        let mut finder = Self { file, text, core, indices, classes, parts, removals, obsolete, errors };
        for statement in &program.body {
            finder.top_level(statement);
        }
        // `var A_1;` gives way to the stub's own alias.
        let is_alias = |span: Span| {
            let name = span.text(text).strip_prefix("var ").map(|rest| rest.trim_end_matches(';'));
            name.is_some_and(|names| names.split(", ").all(|name| finder.indices.contains_key(name)))
        };
        finder.parts.retain(|part| !matches!(*part, Part::Copied(span) if is_alias(span)));
        finder
    }

    pub fn text_of(&self, node: &impl oxc_span::GetSpan) -> &'s str {
        span_of(node).text(self.text)
    }

    pub fn error(&mut self, span: Span, message: &str) {
        self.errors.push(Diagnostic::error(Ng::ValueHasWrongType, Location::new(self.file, span), message));
    }

    fn top_level(&mut self, statement: &Statement) {
        let (declaration, is_exported) = match statement {
            Statement::ExportDeclaration(export) => (Some(&export.declaration), true),
            other => (other.as_declaration(), false),
        };
        if let Statement::ImportDeclaration(import) = statement {
            self.import(import);
        }
        if let Some(index) = declaration.and_then(|declaration| self.class_declaration(declaration, span_of(statement)))
        {
            self.parts.push(Part::Class(index, is_exported));
        } else if let Statement::ExpressionStatement(statement) = statement {
            self.class_statement(statement);
        } else if declaration.is_some() || statement.is_module_declaration() {
            self.parts.push(Part::Copied(span_of(statement)));
        }
    }

    fn import(&mut self, import: &ast::ImportDeclaration) {
        for specifier in import.specifiers.iter().flatten().filter(|_| import.source.value == "@angular/core") {
            let name = match specifier {
                ast::ImportDeclarationSpecifier::ImportSpecifier(named) => named.imported.name().to_string(),
                _ => String::new(),
            };
            self.core.insert(self.text_of(specifier.local()), name);
        }
    }

    /// Returns the index of the class, if the declaration is of one.
    fn class_declaration(&mut self, declaration: &ast::Declaration, whole: Span) -> Option<usize> {
        let variable = match declaration {
            ast::Declaration::ClassDeclaration(class) => {
                return Some(self.add(self.text_of(class.id.as_ref()?), class, Vec::new(), whole));
            }
            ast::Declaration::VariableDeclaration(it) if it.declarations.len() == 1 => &it.declarations[0],
            _ => return None,
        };
        let name = self.text_of(variable.id.get_binding_identifier()?);
        let (aliases, value) = self.through_assignments(variable.init.as_ref()?);
        match value {
            Expression::ClassExpression(class) => Some(self.add(name, class, aliases, whole)),
            Expression::CallExpression(call) => self.wrapped_class(name, call, whole),
            _ => None,
        }
    }

    fn wrapped_class(&mut self, name: &'s str, call: &ast::CallExpression, whole: Span) -> Option<usize> {
        let statements = body_of(call.callee.without_parentheses())?;
        let Statement::ReturnStatement(last) = statements.last()? else { return None };
        let inner_name = self.text_of(last.argument.as_ref()?.get_identifier_reference()?);
        let mut found = None;
        for statement in statements {
            match (statement, statement.as_declaration()) {
                (Statement::ExpressionStatement(statement), _) => self.class_statement(statement),
                (Statement::FunctionDeclaration(function), _) if function.name().is_some_and(|it| it == inner_name) => {
                    let base = call.arguments.first().map(span_of);
                    let (end, parameters) = (function.span.end, self.parameters(function));
                    found = Some(self.register(Class {
                        name: inner_name,
                        end,
                        base,
                        parameters,
                        span: whole,
                        constructor: Some(self.summarize_constructor(function)),
                        is_function: true,
                        ..Class::default()
                    }));
                }
                (_, Some(inner)) if found.is_none() => found = self.class_declaration(inner, span_of(statement)),
                _ => {}
            }
        }
        let class = &mut self.classes[found?];
        // A bundler may have renamed the outer name alone.
        if class.name != name {
            class.aliases.push(std::mem::replace(&mut class.name, name));
            class.end = whole.end;
            self.indices.insert(name, found?);
        }
        found
    }

    /// The names in `a = b = value`, and the value.
    pub fn through_assignments<'e, 'a>(&self, mut value: &'e Expression<'a>) -> (Vec<&'s str>, &'e Expression<'a>) {
        let mut names = Vec::new();
        while let Expression::AssignmentExpression(assignment) = value.without_parentheses()
            && let ast::AssignmentTarget::AssignmentTargetIdentifier(name) = &assignment.left
        {
            names.push(self.text_of(&**name));
            value = &assignment.right;
        }
        (names, value.without_parentheses())
    }

    fn add(&mut self, name: &'s str, syntax: &ast::Class, aliases: Vec<&'s str>, whole: Span) -> usize {
        let base = syntax.heritage_expression().map(span_of);
        let mut class = Class { name, span: whole, end: whole.end, aliases, base, ..Class::default() };
        for element in &syntax.body.body {
            let ast::ClassElement::MethodDefinition(method) = element else { continue };
            let key = self.text_of(&method.key);
            if method.kind == MethodDefinitionKind::Constructor {
                class.parameters = self.parameters(&method.value);
                class.constructor = Some(self.summarize_constructor(&method.value));
            } else if method.r#static {
                let body = method.value.body.as_ref();
                class
                    .module_methods
                    .extend(body.and_then(|it| self.returned_module(&it.statements)).map(|it| (key, it)));
            } else {
                class.has_on_changes |= key == "ngOnChanges";
            }
        }
        self.register(class)
    }

    fn register(&mut self, class: Class<'s>) -> usize {
        let index = self.classes.len();
        self.indices.extend(class.aliases.iter().chain([&class.name]).map(|&name| (name, index)));
        self.classes.push(class);
        index
    }

    fn summarize_constructor(&self, constructor: &ast::Function) -> Constructor<'s> {
        let names = constructor.params.items.iter().map(|parameter| self.text_of(&parameter.pattern));
        Constructor { span: span_of(constructor), parameter_names: names.collect() }
    }

    /// Nothing for the constructor that TypeScript makes up for a class that inherits its own.
    fn parameters(&self, constructor: &ast::Function) -> Option<Vec<Parameter>> {
        let first =
            constructor.body.as_ref().and_then(|body| body.statements.first()).map_or("", |it| self.text_of(it));
        let forwards = first.starts_with("super(...arguments)") || first.contains("_super.apply(this, arguments)");
        let count = constructor.params.items.len();
        (!forwards || count > 0).then(|| vec![Parameter::default(); count])
    }

    /// The `A` in `return { ngModule: A }`.
    pub fn returned_module(&self, statements: &[Statement]) -> Option<&'s str> {
        let module = statements.iter().find_map(|statement| match statement {
            Statement::ReturnStatement(statement) => property(statement.argument.as_ref()?, "ngModule"),
            _ => None,
        });
        Some(self.text_of(module?.get_identifier_reference()?))
    }
}
