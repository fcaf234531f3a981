//! `import a = b.c`, which becomes a variable if it names a value and is exported or used.

use ngc_diagnostics::Span;
use ngc_program::{Decl, DeclarationKind, Meaning, Module};
use oxc_ast::ast::TSImportEqualsDeclaration;
use rustc_hash::FxHashSet;

use crate::lowerer::Lowerer;
use crate::statements::{Container, Export, Fate, Place};
use crate::text::span;

/// A use can follow the declaration, so the aliases are written after the walk.
pub struct Aliases<'p> {
    /// Of all aliases that the file declares.
    names: FxHashSet<&'p str>,
    used: FxHashSet<Decl<'p>>,
    pending: Vec<PendingAlias<'p>>,
}

struct PendingAlias<'p> {
    decl: Decl<'p>,
    statement: Span,
    replacement: String,
}

impl<'p> Aliases<'p> {
    pub fn new(module: &'p Module) -> Self {
        let aliases = module.declarations().filter(|decl| matches!(decl.get().kind, DeclarationKind::Alias(_)));
        Self { names: aliases.map(Decl::name).collect(), used: FxHashSet::default(), pending: Vec::new() }
    }
}

impl<'a> Lowerer<'a, '_> {
    pub fn lower_alias(&mut self, alias: &TSImportEqualsDeclaration<'a>, place: Place) -> Fate {
        if alias.import_kind.is_type() {
            return Fate::Erased;
        }
        let name = alias.id.name.as_str();
        let first = self.module.lookup(name, alias.id.span.start);
        let decl = first.into_iter().flat_map(Decl::merged).find(|decl| decl.get().name.span == span(&alias.id));
        let Some((decl, DeclarationKind::Alias(path))) = decl.map(|decl| (decl, &decl.get().kind)) else {
            self.defer_to_typescript("`import … = require(…)`");
            return Fate::Kept;
        };
        let in_scope = first.into_iter().flat_map(Decl::merged);
        if in_scope.chain(self.program.get_merged_declarations(decl)).any(|other| other != decl) {
            self.defer_to_typescript("an alias that has the name of another declaration");
        }
        let found = self.program.resolve_alias(decl);
        // TypeScript does not see such an alias from within its namespace.
        if matches!(place.export, Export::Member(_))
            && found.is_some_and(|found| matches!(found.decl.get().kind, DeclarationKind::EnumMember(_)))
        {
            self.defer_to_typescript("an alias for a member of an enum that a namespace exports");
        }
        if !self.options.verbatim_module_syntax && !self.is_exported_value(found) {
            return Fate::Erased;
        }
        // Other files can use an alias at the top level of a script.
        let is_global = place.container == Container::File && self.module.is_script();
        if place.export != Export::None || is_global || self.options.verbatim_module_syntax {
            self.aliases.used.insert(decl);
        }
        let mut target = self.qualify_name(&path[0].name, path[0].span).unwrap_or_else(|| path[0].name.to_string());
        target.extend(path[1..].iter().flat_map(|member| [".", &member.name]));
        let replacement = match place.export {
            Export::Member(object) => format!("{object}.{name} = {target};"),
            Export::None => format!("var {name} = {target};"),
            _ => format!("export var {name} = {target};"),
        };
        self.aliases.pending.push(PendingAlias { decl, statement: place.statement, replacement });
        Fate::Kept
    }

    /// Keeps the alias that the value `name` at `offset` refers to, if it is one, and the alias that it leads through.
    pub fn mark_alias_used(&mut self, name: &str, offset: u32) {
        self.mark_alias(name, offset, Meaning::Value);
    }

    fn mark_alias(&mut self, name: &str, offset: u32, meaning: Meaning) {
        if !self.aliases.names.contains(name) {
            return;
        }
        let visible = self.program.find_visible(self.module, name, offset, meaning);
        for decl in visible.into_iter().flat_map(|visible| visible.decl.merged()) {
            if let DeclarationKind::Alias(path) = &decl.get().kind
                && self.aliases.used.insert(decl)
            {
                self.mark_alias(&path[0].name, path[0].span.start, Meaning::Namespace);
            }
        }
    }

    pub fn write_aliases(&mut self) {
        let pending = std::mem::take(&mut self.aliases.pending);
        for alias in &pending {
            if let DeclarationKind::Alias(path) = &alias.decl.get().kind
                && self.aliases.used.contains(&alias.decl)
            {
                self.mark_alias(&path[0].name, path[0].span.start, Meaning::Namespace);
            }
        }
        for PendingAlias { decl, statement, replacement } in pending {
            if self.aliases.used.contains(&decl) {
                self.edits.replace(statement, self.text.marked(statement.start, &replacement));
            } else {
                self.edits.remove(statement);
                self.dead.push(statement);
            }
        }
    }
}
