//! Declares the names and the exports of a scope.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use compact_str::ToCompactString;
use ngc_diagnostics::Span;
use oxc_ast::ast::{self, Statement};

use super::types::qualified_path;
use super::{Summarizer, get_computed_key, identifier, span, to_name};
use crate::*;

/// The surroundings of a declaration.
#[derive(Clone, Copy)]
struct Place {
    scope: ScopeId,
    statement: Span,
    is_ambient: bool,
    is_exported: bool,
}

impl Summarizer {
    pub(super) fn statements(&mut self, scope: ScopeId, statements: &[Statement], is_ambient: bool) {
        let name_count = |statement: &Statement| match statement {
            Statement::ImportDeclaration(import) => import.specifiers.as_ref().map_or(0, |names| names.len()),
            Statement::ExportFromDeclaration(_) | Statement::ExportAllDeclaration(_) => 0,
            _ => 1,
        };
        let count = statements.iter().map(name_count).sum();
        self.module.declarations.reserve(count);
        self.module.scopes[scope.0 as usize].names.reserve(count);
        // Classes ask what is imported, and imports hold from the top of the file.
        for statement in statements {
            self.import_or_reexport(scope, statement);
        }
        let exports_all = is_ambient && !statements.iter().any(ends_implicit_exports);
        for statement in statements {
            let place = Place { scope, statement: span(statement), is_ambient, is_exported: exports_all };
            match statement {
                Statement::ExportDeclaration(it) => {
                    self.declaration(Place { is_exported: true, ..place }, &it.declaration)
                }
                Statement::ExportDefaultDeclaration(export) => self.default_export(place, &export.declaration),
                Statement::TSExportAssignment(it) => self.exported_value(place, EXPORT_ASSIGNMENT, &it.expression),
                Statement::TSImportEqualsDeclaration(it) => {
                    self.import_equals(Place { is_exported: false, ..place }, it)
                }
                _ => statement.as_declaration().into_iter().for_each(|node| self.declaration(place, node)),
            }
        }
    }

    pub(super) fn scope(&mut self, span: Span, kind: ScopeKind) -> ScopeId {
        self.module.scopes.push(Scope::new(span, kind));
        ScopeId(self.module.scopes.len() as u32 - 1)
    }

    pub(super) fn declare_parameters(&mut self, scope: ScopeId, parameters: &ast::FormalParameters) {
        for name in parameters.iter_bindings().flat_map(ast::BindingPattern::get_binding_identifiers) {
            let place = Place { scope, statement: span(name), is_ambient: false, is_exported: false };
            self.declare(place, binding(name), DeclarationKind::Opaque);
        }
    }

    fn declare(&mut self, place: Place, name: Identifier, kind: DeclarationKind) {
        if place.is_exported {
            let export =
                Export { target: ExportTarget::Local(name.name.clone()), is_modifier: true, is_type_only: false };
            self.module.scopes[place.scope.0 as usize].exports.entry(name.name.clone()).or_insert(export);
        }
        let Module { declarations, scopes, .. } = &mut self.module;
        let index = declarations.len() as u32;
        if let Some(body) = kind.get_body() {
            scopes[body.0 as usize].container = Some(index);
        }
        let mut merged = None;
        match scopes[place.scope.0 as usize].names.entry(name.name.clone()) {
            Entry::Vacant(entry) => _ = entry.insert(index),
            Entry::Occupied(mut first) if kind.get_rank() < declarations[*first.get() as usize].kind.get_rank() => {
                merged = Some(first.insert(index));
            }
            Entry::Occupied(first) => {
                let mut previous = *first.get() as usize;
                while let Some(next) = declarations[previous].merged
                    && declarations[next as usize].kind.get_rank() <= kind.get_rank()
                {
                    previous = next as usize;
                }
                merged = declarations[previous].merged.replace(index);
            }
        }
        declarations.push(Declaration {
            name,
            span: place.statement,
            kind,
            scope: place.scope,
            is_member: place.is_exported,
            merged,
        });
    }

    fn export(&mut self, scope: ScopeId, name: &str, target: ExportTarget, is_type_only: bool) {
        let export = Export { target, is_modifier: false, is_type_only };
        self.module.scopes[scope.0 as usize].exports.entry(name.into()).or_insert(export);
    }

    fn import_or_reexport(&mut self, scope: ScopeId, statement: &Statement) {
        match statement {
            Statement::ImportDeclaration(import) => self.import(scope, import),
            Statement::ExportNamedDeclaration(it) => self.export_list(scope, &it.specifiers, it.export_kind, None),
            Statement::ExportFromDeclaration(it) => {
                let request = self.request(&to_name(it.source.value), RequestKind::Static);
                self.export_list(scope, &it.specifiers, it.export_kind, Some(request));
            }
            Statement::ExportAllDeclaration(it) => {
                let request = self.request(&to_name(it.source.value), RequestKind::Static);
                match &it.exported {
                    Some(name) => {
                        self.export(scope, &name.name(), ExportTarget::From(request, None), it.export_kind.is_type());
                    }
                    None => {
                        let star = StarExport { request, is_type_only: it.export_kind.is_type() };
                        self.module.scopes[scope.0 as usize].stars.push(star);
                    }
                }
            }
            _ => {}
        }
    }

    fn export_list(
        &mut self,
        scope: ScopeId,
        specifiers: &[ast::ExportSpecifier],
        kind: ast::ImportOrExportKind,
        from: Option<RequestId>,
    ) {
        for specifier in specifiers {
            let local = specifier.local.name().as_str().into();
            let target = match from {
                Some(request) => ExportTarget::From(request, Some(local)),
                None => ExportTarget::Local(local),
            };
            self.export(scope, &specifier.exported.name(), target, kind.is_type() || specifier.export_kind.is_type());
        }
    }

    fn import(&mut self, scope: ScopeId, node: &ast::ImportDeclaration) {
        use ast::ImportDeclarationSpecifier as Specifier;
        let is_type_only = |specifier: &Specifier| {
            node.import_kind.is_type()
                || matches!(specifier, Specifier::ImportSpecifier(it) if it.import_kind.is_type())
        };
        let loads = node.specifiers.as_ref().is_none_or(|specifiers| !specifiers.iter().all(is_type_only));
        let request =
            self.request(&to_name(node.source.value), if loads { RequestKind::Static } else { RequestKind::Lazy });
        let first = self.module.declarations.len() as u32;
        for specifier in node.specifiers.iter().flatten() {
            let imported = match specifier {
                Specifier::ImportSpecifier(named) => Some(named.imported.name().as_str().into()),
                Specifier::ImportDefaultSpecifier(_) => Some("default".into()),
                Specifier::ImportNamespaceSpecifier(_) => None,
            };
            let kind = Binding { request, imported, is_type_only: is_type_only(specifier), uses: Default::default() };
            let place = Place { scope, statement: span(specifier), is_ambient: false, is_exported: false };
            self.declare(place, binding(specifier.local()), DeclarationKind::Import(kind));
        }
        let bindings = first..self.module.declarations.len() as u32;
        self.module.imports.push(ImportStatement { span: span(node), request, bindings });
    }

    fn import_equals(&mut self, place: Place, node: &ast::TSImportEqualsDeclaration) {
        let kind = match &node.module_reference {
            ast::TSModuleReference::ExternalModuleReference(module) => DeclarationKind::Import(Binding {
                request: self.request(&to_name(module.expression.value), RequestKind::Lazy),
                imported: None,
                is_type_only: node.import_kind.is_type(),
                uses: Default::default(),
            }),
            ast::TSModuleReference::IdentifierReference(it) => {
                DeclarationKind::Alias(vec![identifier(&it.name, &**it)])
            }
            ast::TSModuleReference::QualifiedName(name) => DeclarationKind::Alias(qualified_path(name)),
        };
        self.declare(place, binding(&node.id), kind);
    }

    fn declaration(&mut self, place: Place, node: &ast::Declaration) {
        let ambient = Place { is_ambient: place.is_ambient || node.declare(), ..place };
        match node {
            ast::Declaration::VariableDeclaration(it) => {
                it.declarations.iter().for_each(|variable| self.variable(ambient, variable, it.kind))
            }
            ast::Declaration::FunctionDeclaration(function) => _ = self.declare_function(place, function),
            ast::Declaration::ClassDeclaration(class) => _ = self.declare_class(place, class),
            ast::Declaration::TSTypeAliasDeclaration(it) => {
                self.declare(place, binding(&it.id), DeclarationKind::Type { computed_keys: Vec::new() })
            }
            ast::Declaration::TSInterfaceDeclaration(it) => self.declare_interface(place, it),
            ast::Declaration::TSImportEqualsDeclaration(import) => self.import_equals(place, import),
            ast::Declaration::TSNamespaceDeclaration(namespace) => self.namespace(ambient, namespace),
            ast::Declaration::TSEnumDeclaration(it) => self.declare_enum(ambient, it),
            ast::Declaration::TSGlobalDeclaration(global) => {
                let scope = self.scope(span(&global.body), ScopeKind::Global);
                self.statements(scope, &global.body.body, true);
            }
            ast::Declaration::TSExternalModuleDeclaration(module) => {
                let scope = self.scope(span(node), ScopeKind::Module);
                self.statements(scope, module.body.as_ref().map_or(&[], |body| &body.body), true);
                let name = identifier(&ambient_module_name(&to_name(module.id.value)), &module.id);
                self.declare(Place { is_exported: false, ..place }, name, DeclarationKind::Module(scope));
            }
        }
    }

    fn declare_function(&mut self, place: Place, node: &ast::Function) -> Option<Name> {
        let name = binding(node.id.as_ref()?);
        let kind = DeclarationKind::Function(self.function(node));
        self.declare(place, name.clone(), kind);
        Some(name.name)
    }

    fn declare_class(&mut self, mut place: Place, node: &ast::Class) -> Option<Name> {
        let name = binding(node.id.as_ref()?);
        if let Some(first) = node.decorators.first() {
            place.statement.start = place.statement.start.min(first.span.start);
        }
        let kind = DeclarationKind::Class(self.class(node));
        self.declare(place, name.clone(), kind);
        Some(name.name)
    }

    fn declare_enum(&mut self, place: Place, node: &ast::TSEnumDeclaration) {
        let scope = self.scope(span(&node.body), ScopeKind::Enum);
        let mut members = Vec::with_capacity(node.body.members.len());
        for (member, index) in node.body.members.iter().zip(0..) {
            let name = to_name(member.id.static_name());
            let place = Place { scope, statement: span(member), is_exported: true, ..place };
            self.declare(place, identifier(&name, &member.id), DeclarationKind::EnumMember(index));
            members.push((name, member.initializer.as_ref().map(|initializer| self.expr(initializer))));
        }
        let kind = Enum { is_const: node.r#const, is_ambient: place.is_ambient, scope, members };
        self.declare(place, binding(&node.id), DeclarationKind::Enum(Box::new(kind)));
    }

    /// The variables in the head of a `for` statement.
    pub(super) fn declare_loop_variables(&mut self, scope: ScopeId, node: &ast::VariableDeclaration) {
        let place = Place { scope, statement: span(node), is_ambient: false, is_exported: false };
        for variable in &node.declarations {
            self.variable(place, variable, node.kind);
        }
    }

    fn declare_interface(&mut self, place: Place, node: &ast::TSInterfaceDeclaration) {
        let computed_keys = node.body.body.iter().filter_map(|signature| match signature {
            ast::TSSignature::TSPropertySignature(property) => get_computed_key(&property.key),
            _ => None,
        });
        self.declare(place, binding(&node.id), DeclarationKind::Type { computed_keys: computed_keys.collect() });
    }

    fn namespace(&mut self, place: Place, node: &ast::TSNamespaceDeclaration) {
        let scope = self.scope(span(&node.body), ScopeKind::Namespace);
        match &node.body {
            ast::TSNamespaceDeclarationBody::TSModuleBlock(it) => self.statements(scope, &it.body, place.is_ambient),
            ast::TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                self.namespace(Place { scope, is_exported: true, ..place }, inner);
            }
        }
        self.declare(place, binding(&node.id), DeclarationKind::Namespace(scope, get_instance_state(node)));
    }

    fn variable(&mut self, place: Place, node: &ast::VariableDeclarator, kind: ast::VariableDeclarationKind) {
        let is_constant = kind.is_const() && node.type_annotation.is_none();
        let value = node.init.as_ref().map(|value| Arc::new(self.expr(value)));
        let mut annotation = self.annotation(node.type_annotation.as_deref().filter(|_| value.is_none()));
        for_each_binding(&node.id, &mut Vec::new(), &mut |name, path| {
            let (value, annotation) = (value.clone(), annotation.take());
            let variable =
                Variable { value, path: path.to_vec(), annotation, is_ambient: place.is_ambient, is_constant };
            self.declare(Place { statement: span(node), ..place }, name, DeclarationKind::Variable(Box::new(variable)));
        });
    }

    fn default_export(&mut self, place: Place, node: &ast::ExportDefaultDeclarationKind) {
        let place = Place { is_exported: false, ..place };
        let name = match node {
            ast::ExportDefaultDeclarationKind::FunctionDeclaration(it) => self.declare_function(place, it),
            ast::ExportDefaultDeclarationKind::ClassDeclaration(class) => self.declare_class(place, class),
            ast::ExportDefaultDeclarationKind::TSInterfaceDeclaration(interface) => {
                self.declare_interface(place, interface);
                Some(interface.id.name.as_str().into())
            }
            _ => return self.exported_value(place, "default", node.to_expression()),
        };
        match name {
            Some(name) => self.export(place.scope, "default", ExportTarget::Local(name), false),
            None => {
                self.declare(Place { is_exported: true, ..place }, identifier("default", node), DeclarationKind::Opaque)
            }
        }
    }

    fn exported_value(&mut self, place: Place, name: &str, node: &ast::Expression) {
        if let ast::Expression::Identifier(local) = node {
            return self.export(place.scope, name, ExportTarget::Local(local.name.as_str().into()), false);
        }
        let value = Some(Arc::new(self.expr(node)));
        let variable =
            Box::new(Variable { value, path: Vec::new(), annotation: None, is_ambient: false, is_constant: false });
        self.declare(Place { is_exported: true, ..place }, identifier(name, node), DeclarationKind::Variable(variable));
    }
}

/// An ambient scope exports all that it declares, unless it has such a statement.
fn ends_implicit_exports(statement: &Statement) -> bool {
    match statement {
        Statement::ExportDefaultDeclaration(export) => export.declaration.is_expression(),
        Statement::ExportNamedDeclaration(_)
        | Statement::ExportFromDeclaration(_)
        | Statement::ExportAllDeclaration(_)
        | Statement::TSExportAssignment(_) => true,
        _ => false,
    }
}

fn binding(name: &ast::BindingIdentifier) -> Identifier {
    identifier(&name.name, name)
}

fn for_each_binding(
    pattern: &ast::BindingPattern,
    path: &mut Vec<Option<Name>>,
    visit: &mut dyn FnMut(Identifier, &[Option<Name>]),
) {
    let mut parts = Vec::new();
    match pattern {
        ast::BindingPattern::BindingIdentifier(name) => visit(binding(name), path),
        ast::BindingPattern::AssignmentPattern(defaulted) => for_each_binding(&defaulted.left, path, visit),
        ast::BindingPattern::ObjectPattern(object) => {
            let key =
                |property: &ast::BindingProperty| property.key.static_name().map(|name| to_name(name.as_js_str()));
            parts.extend(object.properties.iter().map(|property| (key(property), &property.value)));
            parts.extend(object.rest.iter().map(|rest| (None, &rest.argument)));
        }
        ast::BindingPattern::ArrayPattern(array) => {
            let elements = array.elements.iter().enumerate();
            parts.extend(
                elements.filter_map(|(index, it)| Some((Some(index.to_compact_string()), it.as_binding_pattern()?))),
            );
            parts.extend(array.rest.iter().map(|rest| (None, &rest.argument)));
        }
    }
    for (key, part) in parts {
        path.push(key);
        for_each_binding(part, path, visit);
        path.pop();
    }
}
