//! Without `strictNullChecks`, TypeScript widens the type of `{ a: [] }` to `{ a: any[] }`. TypeScript 7 checks it so,
//! but writes `{ a: undefined[] }` into declarations, which a strict consumer cannot assign to.

use std::path::Path;

use ngc_diagnostics::{FileId, Span};
use ngc_output::Edits;
use oxc_ast::ast::{TSPropertySignature, TSType};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

struct Widener<'s> {
    /// Those of `undefined` and `null` whose array type the source does not spell out, so that it must be inferred.
    keywords: Vec<&'static str>,
    declarations: &'s str,
    edits: Edits,
}

/// Widens the properties in `declarations`, the text at `path` that TypeScript 7 has written for `source`.
pub(super) fn widen_array_properties(file: FileId, source: &str, path: &Path, declarations: &mut String) {
    let is_inferred = |keyword: &&str| {
        let array = format!("{keyword}[]");
        declarations.contains(&array) && !source.contains(&array)
    };
    let keywords: Vec<_> = ["undefined", "null"].into_iter().filter(is_inferred).collect();
    if keywords.is_empty() {
        return;
    }
    let mut widener = Widener { keywords, declarations, edits: Edits::default() };
    ngc_program::with_syntax(path, declarations, |parsed| widener.visit_program(&parsed.program));
    *declarations = widener.edits.apply(file, declarations).into_text();
}

impl<'a> Visit<'a> for Widener<'_> {
    fn visit_ts_property_signature(&mut self, property: &TSPropertySignature<'a>) {
        let mut current = property.type_annotation.as_ref().map(|annotation| &annotation.type_annotation);
        while let Some(TSType::TSArrayType(array)) = current {
            let element = array.element_type.span();
            if self.keywords.contains(&element.source_text(self.declarations)) {
                self.edits.replace(Span::new(element.start, element.end), "any");
            }
            current = Some(&array.element_type);
        }
        walk::walk_ts_property_signature(self, property);
    }
}
