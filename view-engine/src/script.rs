//! The summary of one JavaScript file.

use indexmap::IndexMap;
use ngc_diagnostics::{Code, Diagnostic, FileId, Location, Ng, Span};
use ngc_output::Edits;
use oxc_allocator::Allocator;
use oxc_ast::ast::{self, Expression, ImportDeclarationSpecifier, Program, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::SourceType;
use rustc_hash::FxHashSet;

use crate::classes::Finder;
use crate::method_calls::{MethodCall, find_method_calls};
use crate::span_of;

/// TypeScript's "Declaration or statement expected".
const SYNTAX_ERROR: Code = Code::Ts(1128);

pub struct Script<'s> {
    pub file: FileId,
    pub text: &'s str,
    pub classes: Vec<Class<'s>>,
    /// The specifier of each static or dynamic import.
    pub requests: Vec<(String, Span)>,
    /// What it takes from other modules, by name or from a namespace.
    pub imports: Vec<Import>,
    pub method_calls: Vec<MethodCall>,
    /// Where the imports at the top end.
    pub body_start: u32,
    /// The top-level statements that metadata can refer to, in order.
    pub(crate) parts: Vec<Part>,
    /// The decorators, and whatever else View Engine's compiler added.
    pub(crate) removals: Vec<Span>,
    /// The names that are an element of some array, as those in `declarations` are.
    pub(crate) listed: FxHashSet<&'s str>,
}

pub struct Import {
    pub specifier: String,
    pub name: String,
    pub span: Span,
    /// What to remove to be rid of it, if the converted script won't use it.
    pub unused: Option<Span>,
}

pub(crate) enum Part {
    Copied(Span),
    /// An index into `classes`, and whether the statement exports it.
    Class(usize, bool),
}

#[derive(Default)]
pub struct Class<'s> {
    pub name: &'s str,
    /// After the last statement that sets the class up. Its definitions go here.
    pub end: u32,
    /// Static methods that return a `ModuleWithProviders`, each with the name of its module.
    pub module_methods: Vec<(&'s str, &'s str)>,
    /// `A_1`, by which a decorated class refers to itself.
    pub(crate) aliases: Vec<&'s str>,
    pub(crate) base: Option<Span>,
    /// Of the statement that declares it, which has all its methods.
    pub(crate) span: Span,
    pub(crate) constructor: Option<Constructor<'s>>,
    pub(crate) decorators: Vec<Decorator>,
    /// Absent if the constructor is inherited.
    pub(crate) parameters: Option<Vec<Parameter>>,
    /// By the key as it is written.
    pub(crate) members: IndexMap<&'s str, Vec<Decorator>>,
    pub(crate) statics: Vec<(&'s str, Span)>,
    pub(crate) has_on_changes: bool,
    /// Whether it is a function of ES5, which calls its base class without `new`.
    pub(crate) is_function: bool,
}

pub(crate) struct Constructor<'s> {
    pub span: Span,
    pub parameter_names: Vec<&'s str>,
}

/// One of Angular's.
#[derive(Clone)]
pub(crate) struct Decorator {
    pub name: String,
    pub arguments: Vec<Span>,
    /// Those of the first argument, if that is an object.
    pub keys: Vec<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Parameter {
    pub token: Option<Span>,
    pub decorators: Vec<Decorator>,
}

impl<'s> Script<'s> {
    pub fn parse(file: FileId, text: &'s str) -> Result<Self, Box<Diagnostic>> {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, text, SourceType::mjs()).parse();
        if let Some(error) = parsed.diagnostics.iter().next() {
            let location = Location::new(file, Span::at(error.labels.iter().next().map_or(0, |label| label.offset())));
            return Err(Diagnostic::error(SYNTAX_ERROR, location, error.message.to_string()).into());
        }
        let program = &parsed.program;
        let Finder { classes, parts, mut removals, obsolete, errors, .. } = Finder::run(file, text, program);
        if let Some(error) = errors.into_iter().next() {
            return Err(error.into());
        }
        // The map no longer fits.
        let maps = program.comments.iter().filter(|it| it.span.source_text(text).starts_with("//# sourceMappingURL="));
        removals.extend(maps.map(|comment| span_of(&comment.span)));

        let mut uses = Uses { text, obsolete, ..Uses::default() };
        uses.visit_program(program);
        let leading = program.body.iter().take_while(|it| matches!(it, Statement::ImportDeclaration(_)));
        let body_start = leading.last().map_or(0, |import| span_of(import).end);
        let imports = uses.imports(program);
        Ok(Self {
            file,
            text,
            method_calls: find_method_calls(text, program, &classes),
            classes,
            requests: uses.requests,
            imports,
            body_start,
            parts,
            removals,
            listed: uses.listed,
        })
    }

    /// What would convert without an error, and then not work.
    pub fn obstacles(&self) -> Vec<Diagnostic> {
        let error = |span, message| Diagnostic::error(Ng::ValueHasWrongType, Location::new(self.file, span), message);
        let decorators = self.classes.iter().flat_map(|class| &class.decorators);
        let interpolations = decorators.filter(|decorator| decorator.keys.iter().any(|key| key == "interpolation"));
        let is_angular = |base: &Span| {
            let name = base.text(self.text).rsplit('.').next();
            self.imports.iter().any(|import| import.specifier.starts_with("@angular/") && Some(&*import.name) == name)
        };
        let bases =
            self.classes.iter().filter(|class| class.is_function).filter_map(|class| class.base.filter(is_angular));
        (interpolations.map(|it| error(it.arguments[0], "Angular no longer has the option `interpolation`.")))
            .chain(bases.map(|base| error(base, "A class of an ES5 build can't extend one of today's Angular.")))
            .collect()
    }

    pub fn without_decorators(&self) -> Edits {
        let mut edits = Edits::default();
        self.removals.iter().for_each(|&span| edits.remove(span));
        edits
    }
}

impl Class<'_> {
    pub(crate) fn decorator(&self, names: &[&str]) -> Option<&Decorator> {
        self.decorators.iter().find(|decorator| names.contains(&decorator.name.as_str()))
    }
}

/// Collects how a script uses names and other modules.
#[derive(Default)]
struct Uses<'s> {
    text: &'s str,
    /// Statements that the definitions replace, in order.
    obsolete: Vec<Span>,
    names: FxHashSet<&'s str>,
    /// Each `a.b`.
    members: Vec<(&'s str, Span)>,
    listed: FxHashSet<&'s str>,
    requests: Vec<(String, Span)>,
}

impl Uses<'_> {
    fn imports(&self, program: &Program) -> Vec<Import> {
        let mut imports = Vec::new();
        for statement in &program.body {
            let Statement::ImportDeclaration(declaration) = statement else { continue };
            let specifiers = declaration.specifiers.as_ref().map_or(&[][..], |all| &all[..]);
            let mut add = |name: &str, span, unused| {
                imports.push(Import {
                    specifier: declaration.source.value.display().to_string(),
                    name: name.to_owned(),
                    span,
                    unused,
                });
            };
            for (index, specifier) in specifiers.iter().enumerate() {
                let (local, span) = (specifier.local().name.as_str(), span_of(specifier));
                match specifier {
                    ImportDeclarationSpecifier::ImportSpecifier(named) => {
                        // Up to the next one, so that no comma is left over.
                        let end = specifiers.get(index + 1).map_or(span.end, |next| span_of(next).start);
                        add(
                            &named.imported.name(),
                            span,
                            (!self.names.contains(local)).then_some(Span::new(span.start, end)),
                        );
                    }
                    ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => {
                        for &(_, member) in self.members.iter().filter(|(object, _)| *object == local) {
                            add(member.text(self.text), member, None);
                        }
                    }
                    ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => {}
                }
            }
        }
        imports
    }

    fn request(&mut self, specifier: &ast::StringLiteral) {
        self.requests.push((specifier.value.display().to_string(), span_of(specifier)));
    }
}

impl<'a> Visit<'a> for Uses<'_> {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::ImportDeclaration(import) => self.request(&import.source),
            Statement::ExportAllDeclaration(export) => self.request(&export.source),
            Statement::ExportFromDeclaration(export) => self.request(&export.source),
            _ if self.obsolete.binary_search(&span_of(statement)).is_ok() => {}
            _ => walk::walk_statement(self, statement),
        }
    }

    fn visit_import_expression(&mut self, import: &ast::ImportExpression<'a>) {
        if let Expression::StringLiteral(specifier) = &import.source {
            self.request(specifier);
        }
        walk::walk_import_expression(self, import);
    }

    fn visit_identifier_reference(&mut self, identifier: &ast::IdentifierReference<'a>) {
        self.names.insert(identifier.span.source_text(self.text));
    }

    fn visit_static_member_expression(&mut self, member: &ast::StaticMemberExpression<'a>) {
        if let Expression::Identifier(object) = &member.object {
            self.members.push((object.span.source_text(self.text), span_of(&member.property)));
        }
        walk::walk_static_member_expression(self, member);
    }

    fn visit_array_expression(&mut self, array: &ast::ArrayExpression<'a>) {
        let names = array.elements.iter().filter_map(|element| element.as_expression()?.get_identifier_reference());
        self.listed.extend(names.map(|name| name.span.source_text(self.text)));
        walk::walk_array_expression(self, array);
    }
}
