//! Import declarations: which of their names stay, and where Angular's go.
//!
//! As in ngc, a name stays if the original text uses it as a value, even in a decorator that Angular removes.

use ngc_diagnostics::Span;
use ngc_output::{Code, Edits};
use ngc_program::{Found, Meaning, Module, Program};
use oxc_ast::ast::{self, ClassElement, ImportDeclaration, ImportDeclarationSpecifier as Specifier, Statement, TSType};
use oxc_ast_visit::{VisitJs, walk_js};

use crate::Changes;
use crate::lowerer::Lowerer;
use crate::text::{Text, span};

/// What becomes of an import declaration.
pub enum Import {
    Unchanged,
    Changed(String),
    Removed,
}

impl Lowerer<'_, '_> {
    /// Keeps the imports and aliases that the computed keys of types name.
    pub fn mark_signature_keys(&mut self) {
        for path in &self.module.signature_keys {
            let (root, offset) = (path[0].name.as_str(), path[0].span.start);
            let Some(visible) = self.program.find_visible(self.module, root, offset, Meaning::Value) else { continue };
            let is_type_only = self.program.resolve(self.module, root, offset).is_some_and(|found| found.is_type_only);
            if !is_type_only && !self.is_inlined_path(root, offset, path.get(1).map(|member| member.name.as_str())) {
                self.mark_alias_used(root, offset);
                self.signature_key_roots.push(visible.decl);
            }
        }
    }

    pub fn imports(&mut self) {
        self.dead.sort_unstable_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        self.dead.dedup_by(|inner, outer| outer.contains(*inner));
        let mut has_imports = !self.changes.imports.is_empty();
        let edits = place(self.syntax, self.text, self.changes, |import| {
            let result = self.import(import);
            has_imports |= !matches!(result, Import::Removed);
            result
        });
        self.has_module_syntax |= has_imports;
        // Generated imports come before anything else that is inserted where the file's own end.
        self.edits = edits.with(std::mem::take(&mut self.edits));
    }

    fn import(&self, import: &ImportDeclaration) -> Import {
        if import.import_kind.is_type() {
            return Import::Removed;
        }
        let is_deferred = self.changes.defers(import);
        let is_verbatim =
            !is_deferred && (self.options.verbatim_module_syntax || self.syntax.source_type.is_javascript());
        let is_kept = |specifier: &&Specifier| {
            let name = specifier.local().name.as_str();
            !matches!(specifier, Specifier::ImportSpecifier(it) if it.import_kind.is_type())
                && (is_verbatim || (!is_deferred && self.is_used(name)) || self.changes.keeps(name))
        };
        let kept: Vec<_> = import.specifiers.iter().flatten().filter(is_kept).collect();
        if kept.is_empty() && import.specifiers.is_some() && !is_verbatim {
            return Import::Removed;
        }
        narrow(self.text, import, &kept, self.rewritten_specifier(&import.source))
    }

    fn is_used(&self, name: &str) -> bool {
        let is_alive = |&offset: &u32| {
            let before = &self.dead[..self.dead.partition_point(|dead| dead.start <= offset)];
            before.last().is_none_or(|dead| dead.end <= offset)
        };
        // A value that the file declares under the same name takes its place.
        let Some(local) = self.module.lookup(name, 0).filter(|local| !local.is_value()) else { return false };
        let Some(binding) = local.binding() else { return false };
        if !binding.uses.iter().any(is_alive) && !self.signature_key_roots.contains(&local) {
            return false;
        }
        self.program.resolve_ambiguous_import(local).is_none_or(|Found { decl, .. }| {
            let keeps_const_enum =
                self.options.isolated_modules || (self.options.preserve_const_enums && local.is_exported_as_value());
            decl.is_value() && (keeps_const_enum || !decl.is_inlined())
        })
    }
}

impl Changes {
    pub(crate) fn defers(&self, import: &ImportDeclaration) -> bool {
        self.removed_imports.iter().any(|removed| removed.start == import.span.start)
    }

    pub(crate) fn keeps(&self, name: &str) -> bool {
        self.kept_imports.iter().any(|kept| kept == name)
    }
}

/// The declaration with only some of its names, and perhaps with another specifier.
pub fn narrow(text: Text, import: &ImportDeclaration, kept: &[&Specifier], source: Option<String>) -> Import {
    if source.is_none() && kept.len() == import.specifiers.as_ref().map_or(0, |all| all.len()) {
        return Import::Unchanged;
    }
    let (named, whole): (Vec<&Specifier>, Vec<_>) =
        kept.iter().partition(|it| matches!(it, Specifier::ImportSpecifier(_)));
    let mut clause: Vec<String> = whole.into_iter().map(|specifier| text.of(specifier).into()).collect();
    if !named.is_empty() || clause.is_empty() {
        clause.push(format!("{{ {} }}", named.into_iter().map(|it| text.of(it)).collect::<Vec<_>>().join(", ")));
    }
    let source = source.as_deref().unwrap_or(text.of(&import.source));
    let rest = Span::new(import.source.span.end, import.span.end).text(text.source).trim_end_matches(';');
    let phase = import.phase.map(|phase| format!("{} ", phase.as_str())).unwrap_or_default();
    let clause = import.specifiers.as_ref().map(|_| format!("{phase}{} from ", clause.join(", "))).unwrap_or_default();
    Import::Changed(format!("import {clause}{source}{rest};"))
}

/// Where the first statement that is not a directive could start.
pub fn start_of_code(syntax: &ast::Program) -> u32 {
    match (syntax.body.first(), syntax.hashbang.is_some() || !syntax.directives.is_empty()) {
        (_, false) => 0,
        (Some(Statement::ExportDeclaration(_) | Statement::ExportDefaultDeclaration(_)) | None, true) => {
            let end = syntax.directives.last().map(span).or(syntax.hashbang.as_ref().map(span)).map_or(0, |it| it.end);
            let rest = &syntax.source_text[end as usize..];
            end + (rest.len() - rest.trim_start().len()) as u32
        }
        (Some(first), true) => span(first).start,
    }
}

/// Rewrites the file's imports, and adds Angular's imports and constants. If there are any of those, all imports move
/// to the top as they do in ngc, which decides the order in which modules load.
pub fn place(
    syntax: &ast::Program,
    text: Text,
    changes: &Changes,
    mut fate: impl FnMut(&ImportDeclaration) -> Import,
) -> Edits {
    let mut edits = Edits::default();
    let gathers = !changes.imports.is_empty() || !changes.hoisted.is_empty();
    let leading = syntax.body.iter().take_while(|it| matches!(it, Statement::ImportDeclaration(_))).count();
    let mut gathered = Code::new();
    for (index, statement) in syntax.body.iter().enumerate() {
        let Statement::ImportDeclaration(import) = statement else { continue };
        let whole = span(&**import);
        let moves = gathers && index >= leading;
        let written = match fate(import) {
            Import::Unchanged if !moves => continue,
            Import::Unchanged => format!("{};", text.of(&**import).trim_end_matches(';')),
            Import::Changed(written) => written,
            Import::Removed => String::new(),
        };
        if moves && !written.is_empty() {
            gathered.append(&text.marked(whole.start, &format!("{written}\n")));
        }
        if moves || written.is_empty() {
            // The statement before it may have no `;` of its own.
            let is_bare = index > 0 && text.byte(span(&syntax.body[index - 1]).end - 1) != b';';
            let line_break =
                ["\n", "\r\n"].into_iter().find(|it| index + 1 < leading && text.from(whole.end).starts_with(it));
            edits.replace(
                Span::new(whole.start, whole.end + line_break.map_or(0, str::len) as u32),
                if is_bare { ";" } else { "" },
            );
        } else {
            edits.replace(whole, text.marked(whole.start, &written));
        }
    }
    if gathers {
        let mut code = Code::from(if leading > 0 { "\n" } else { "" });
        [&gathered, &changes.imports, &changes.hoisted].into_iter().for_each(|part| code.append(part));
        code.push(if code.text().ends_with('\n') { "" } else { "\n" });
        edits.insert(syntax.body[..leading].last().map_or(start_of_code(syntax), |last| span(last).end), code);
    }
    edits
}

/// The imports that `emitDecoratorMetadata` keeps: the classes in the signatures of whatever has a decorator.
pub fn named_by_metadata(program: &Program, module: &Module, syntax: &ast::Program) -> Vec<String> {
    let mut finder = MetadataNames { program, module, names: Vec::new() };
    if program.project.options.emit_decorator_metadata {
        finder.visit_program(syntax);
    }
    finder.names
}

struct MetadataNames<'p> {
    program: &'p Program,
    module: &'p Module,
    names: Vec<String>,
}

impl MetadataNames<'_> {
    fn annotation(&mut self, annotation: Option<&ast::TSTypeAnnotation>) {
        let Some(mut named) = annotation.map(|annotation| &annotation.type_annotation) else { return };
        if let TSType::TSUnionType(union) = named {
            let is_empty = |it: &&TSType| matches!(it, TSType::TSNullKeyword(_) | TSType::TSUndefinedKeyword(_));
            let mut others = union.types.iter().filter(|it| !is_empty(it));
            let (Some(only), None, false) =
                (others.next(), others.next(), self.program.project.options.strict_null_checks)
            else {
                return;
            };
            named = only;
        }
        let TSType::TSTypeReference(reference) = named else { return };
        let Some(root) = reference.type_name.get_identifier_reference() else { return };
        let found = self.program.resolve_name(self.module, &root.name, root.span.start, Meaning::Any);
        if found.is_some_and(|found| !found.is_type_only && found.decl.is_value() && !found.decl.is_const_enum()) {
            self.names.push(root.name.to_string());
        }
    }
}

impl<'a> VisitJs<'a> for MetadataNames<'_> {
    fn visit_class(&mut self, class: &ast::Class<'a>) {
        for element in &class.body.body {
            match element {
                ClassElement::PropertyDefinition(field) if !field.decorators.is_empty() => {
                    self.annotation(field.type_annotation.as_deref());
                }
                ClassElement::MethodDefinition(method) => {
                    let parameters = &method.value.params.items;
                    let own = if method.kind.is_constructor() { &class.decorators } else { &method.decorators };
                    if !own.is_empty() || parameters.iter().any(|parameter| !parameter.decorators.is_empty()) {
                        parameters.iter().for_each(|parameter| self.annotation(parameter.type_annotation.as_deref()));
                        self.annotation(method.value.return_type.as_deref());
                    }
                }
                _ => {}
            }
        }
        walk_js::walk_class(self, class);
    }
}
