//! Exports that name no value are dropped, since they would fail when the module is linked.

use ngc_diagnostics::Span;
use ngc_program::{Found, Meaning, to_name};
use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;

use crate::lowerer::Lowerer;
use crate::statements::Fate;
use crate::text::span;

impl<'a> Lowerer<'a, '_> {
    pub fn local_exports(&mut self, export: &ExportNamedDeclaration<'a>) -> Fate {
        if export.export_kind.is_type() {
            return Fate::Erased;
        }
        self.filter_exports(&export.specifiers, |this, name| this.exports_local_value(&name.name(), span(name).start))
    }

    pub fn re_exports(&mut self, export: &ExportFromDeclaration<'a>) -> Fate {
        if export.export_kind.is_type() {
            return Fate::Erased;
        }
        self.rewrite_extension(&export.source);
        let request = self.module.request_for(&to_name(export.source.value));
        self.filter_exports(&export.specifiers, |this, name| {
            let found = request.and_then(|request| this.program.resolve_import(this.module, request, &name.name()));
            this.is_exported_value(found)
        })
    }

    pub fn star_export(&mut self, export: &ExportAllDeclaration<'a>) -> Fate {
        self.rewrite_extension(&export.source);
        if export.export_kind.is_type() { Fate::Erased } else { Fate::Kept }
    }

    pub fn default_export(&mut self, value: &Expression<'a>) -> Fate {
        match value {
            Expression::Identifier(name) if !self.options.verbatim_module_syntax => {
                if self.exports_local_value(&name.name, name.span.start) { Fate::Kept } else { Fate::Erased }
            }
            _ => {
                self.visit_expression(value);
                Fate::Kept
            }
        }
    }

    fn filter_exports(
        &mut self,
        all: &[ExportSpecifier],
        is_value: impl Fn(&mut Self, &ModuleExportName) -> bool,
    ) -> Fate {
        let is_verbatim = self.options.verbatim_module_syntax;
        let mut fate = if is_verbatim { Fate::Kept } else { Fate::Erased };
        for specifier in all {
            if specifier.export_kind.is_value() && (is_verbatim || is_value(self, &specifier.local)) {
                fate = Fate::Kept;
            } else {
                let next = self.text.next_token(specifier.span.end);
                self.remove_word(Span::new(specifier.span.start, next + u32::from(self.text.byte(next) == b',')));
                self.dead.push(span(specifier));
            }
        }
        fate
    }

    fn exports_local_value(&mut self, name: &str, offset: u32) -> bool {
        let local = self.module.lookup(name, offset);
        if local.is_some_and(|first| first.merged().any(|other| other.is_member() != first.is_member())) {
            self.defer_to_typescript("an export of a name that has both exported and local declarations");
        }
        let import = local.and_then(|local| local.binding());
        let found = self.program.resolve_name(self.module, name, offset, Meaning::Any);
        if found.is_none() && import.is_some_and(|import| import.is_type_only) {
            return false;
        }
        let is_value = self.is_exported_value(found);
        if is_value {
            self.mark_alias_used(name, offset);
        }
        is_value
    }

    /// Whether the target of an export or an alias exists at run time. TypeScript decides for one that is not found,
    /// except under `isolatedModules`, where it is an error to export a type without saying so.
    pub fn is_exported_value(&mut self, found: Option<Found>) -> bool {
        let Some(Found { decl, is_type_only, .. }) = found else {
            if !self.options.isolated_modules {
                self.defer_to_typescript("an export or an alias whose target does not resolve");
            }
            return true;
        };
        !is_type_only && decl.is_value() && (self.options.preserve_const_enums || !decl.is_inlined())
    }

    pub fn rewrite_extension(&mut self, specifier: &StringLiteral) {
        if let Some(rewritten) = self.rewritten_specifier(specifier) {
            self.edits.replace(span(specifier), rewritten);
        }
    }

    /// The literal as `rewriteRelativeImportExtensions` has it, if that changes it.
    pub fn rewritten_specifier(&self, specifier: &StringLiteral) -> Option<String> {
        let path = specifier.value.as_str()?;
        let applies = self.options.rewrite_relative_import_extensions
            && (path.starts_with("./") || path.starts_with("../"))
            && !ngc_project::is_declaration_file(path.as_ref());
        let (stem, extension) = path.rsplit_once('.').filter(|_| applies)?;
        let extension = crate::files::javascript_extension(extension, self.options)?;
        Some(ngc_output::Quoted(&format!("{stem}.{extension}")).to_string())
    }
}
