//! Lists of statements: which are gone, and which are declarations that need rewriting.

use ngc_diagnostics::Span;
use ngc_output::Code;
use oxc_ast::ast::{Declaration, ExportDefaultDeclarationKind as Default, Function, Statement};
use oxc_ast_visit::VisitJs;
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::FxHashSet;

use crate::lowerer::Lowerer;
use crate::text::span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Container<'c> {
    File,
    /// With the variable that holds the namespace's object.
    Namespace(&'c str),
    Block,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Export<'c> {
    None,
    Named,
    Default,
    /// From a namespace, whose object is in this variable.
    Member(&'c str),
}

/// Where a declaration stands.
#[derive(Clone, Copy)]
pub struct Place<'c> {
    /// With `export`, but perhaps without the decorators before that.
    pub statement: Span,
    pub container: Container<'c>,
    pub export: Export<'c>,
    /// Whether a declaration before it, with which it merges, has made its variable.
    pub is_declared: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Erased,
    /// Erased, but the imports that it names are kept.
    ErasedWithUses,
}

impl<'a> Lowerer<'a, '_> {
    pub fn statements(&mut self, statements: &[Statement<'a>], container: Container) {
        let mut declared = FxHashSet::default();
        let mut previous_end = None;
        let mut kept_end = None;
        for statement in statements {
            let Span { start, end } = span(statement);
            if let Some(kept_end) = kept_end
                && self.text.byte(kept_end - 1) != b';'
            {
                self.edits.separate_statements(Span::new(kept_end, start));
            }
            match self.statement(statement, container, &mut declared) {
                Fate::Kept => kept_end = Some(end),
                Fate::ErasedWithUses => self.remove(previous_end.unwrap_or(start), end),
                // Its comments go with it, unless they open the list, as a licence does.
                Fate::Erased => {
                    self.dead.push(Span::new(start, end));
                    self.remove(previous_end.unwrap_or(start), end);
                }
            }
            previous_end = Some(end);
        }
    }

    fn statement(
        &mut self,
        statement: &Statement<'a>,
        container: Container,
        declared: &mut FxHashSet<&'a str>,
    ) -> Fate {
        let mut place = Place { statement: span(statement), container, export: Export::None, is_declared: false };
        let fate = match statement {
            Statement::ImportDeclaration(_) => return Fate::Kept,
            Statement::ExportDeclaration(export) => {
                place.export =
                    if let Container::Namespace(object) = container { Export::Member(object) } else { Export::Named };
                self.declaration(&export.declaration, place, declared)
            }
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                Default::FunctionDeclaration(function) => self.function(function, place),
                Default::ClassDeclaration(class) => {
                    self.class_declaration(class, Place { export: Export::Default, ..place })
                }
                Default::TSInterfaceDeclaration(_) => Fate::Erased,
                expression => self.default_export(expression.to_expression()),
            },
            Statement::ExportNamedDeclaration(export) => self.local_exports(export),
            Statement::ExportFromDeclaration(export) => self.re_exports(export),
            Statement::ExportAllDeclaration(export) => self.star_export(export),
            Statement::TSNamespaceExportDeclaration(_) => Fate::Erased,
            Statement::TSExportAssignment(_) => {
                self.defer_to_typescript("`export =`");
                Fate::Kept
            }
            _ => match statement.as_declaration() {
                Some(declaration) => self.declaration(declaration, place, declared),
                None => {
                    self.visit_statement(statement);
                    Fate::Kept
                }
            },
        };
        self.has_module_syntax |=
            fate == Fate::Kept && container == Container::File && statement.is_module_declaration();
        fate
    }

    fn declaration(
        &mut self,
        declaration: &Declaration<'a>,
        mut place: Place,
        declared: &mut FxHashSet<&'a str>,
    ) -> Fate {
        if declaration.declare() {
            return Fate::Erased;
        }
        let name = declaration.id().map(|id| id.name.as_str());
        place.is_declared = name.is_some_and(|name| declared.contains(name));
        let fate = match declaration {
            Declaration::VariableDeclaration(variables) => {
                self.visit_variable_declaration(variables);
                match place.export {
                    Export::Member(object) => self.namespace_variables(variables, object, place.statement),
                    _ => Fate::Kept,
                }
            }
            Declaration::FunctionDeclaration(function) => self.function(function, place),
            Declaration::ClassDeclaration(class) => self.class_declaration(class, place),
            Declaration::TSEnumDeclaration(declaration) => self.enumeration(declaration, place),
            Declaration::TSNamespaceDeclaration(namespace) => self.namespace(namespace, place),
            Declaration::TSImportEqualsDeclaration(alias) => self.lower_alias(alias, place),
            Declaration::TSTypeAliasDeclaration(_)
            | Declaration::TSInterfaceDeclaration(_)
            | Declaration::TSExternalModuleDeclaration(_)
            | Declaration::TSGlobalDeclaration(_) => Fate::Erased,
        };
        declared.extend(name.filter(|_| fate == Fate::Kept));
        fate
    }

    fn function(&mut self, function: &Function<'a>, place: Place) -> Fate {
        if function.body.is_none() {
            return Fate::Erased;
        }
        self.visit_function(function, ScopeFlags::Function);
        if let (Export::Member(_), Some(id)) = (place.export, &function.id) {
            self.remove(place.statement.start, function.span.start);
            self.edits.insert(place.statement.end, place.export.statement(&id.name));
        }
        Fate::Kept
    }
}

impl Export<'_> {
    /// The statement that exports a variable after its declaration.
    pub fn statement(self, name: &str) -> Code {
        match self {
            Self::None => Code::new(),
            Self::Named => format!("\nexport {{ {name} }};").into(),
            Self::Default => format!("\nexport default {name};").into(),
            Self::Member(object) => format!("\n{object}.{name} = {name};").into(),
        }
    }
}
