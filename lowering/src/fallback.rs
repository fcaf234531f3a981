//! Files that TypeScript 7 lowers: Angular's changes go into the TypeScript, and the source map is carried through.

use ngc_diagnostics::{FileId, Span};
use ngc_output::{Code, Edits, put};
use ngc_program::{Meaning, Module, ModuleKind, Program};
use oxc_ast::ast;
use oxc_syntax::identifier::is_identifier_part;

use crate::files::{INLINE_MAP, MAP_COMMENT};
use crate::implied_options::{is_sloppy_script, remove_implied_code};
use crate::imports::{self, Import};
use crate::lowerer::Unsupported;
use crate::text::{Text, surround};
use crate::{Changes, Lowering, OutputFile, StaticMember};

/// A call that makes TypeScript keep the imports that it names, and is taken out of the JavaScript.
const KEEP: &str = "ɵɵkeepImports(";

/// Follows a class's name in its generated members until TypeScript is done. TypeScript sends a class's mentions of
/// itself through a variable, which is for the user's code only.
const OWN_NAME: &str = "$$ngcOwnName";

/// A file with Angular's changes, still in TypeScript.
pub struct Rewritten {
    pub file: FileId,
    /// What it has that only TypeScript can lower.
    pub reason: Unsupported,
    code: Code,
    is_sloppy_script: bool,
}

impl Rewritten {
    pub(crate) fn new(
        program: &Program,
        module: &Module,
        syntax: &ast::Program,
        mut changes: Changes,
        reason: Unsupported,
    ) -> Self {
        let text = Text { file: module.file, source: syntax.source_text };
        let kept = imports_to_keep(program, module, &changes);
        hide_own_names(module, &mut changes);
        let mut code = typescript_edits(syntax, text, changes).apply(text.file, text.source);
        if !kept.is_empty() {
            put!(code, "\n{KEEP}{});\n", kept.join(", "));
        }
        Self { file: module.file, reason, code, is_sloppy_script: is_sloppy_script(program, module, syntax) }
    }

    pub fn text(&self) -> &str {
        self.code.text()
    }
}

impl Lowering<'_> {
    /// The module with Angular's changes, as TypeScript, for a tool that lowers it by itself.
    pub fn rewrite(&self, module: &Module, changes: Changes) -> Vec<OutputFile> {
        if module.kind == ModuleKind::Json {
            return self.json_files(module);
        }
        self.with_syntax(module, |syntax| {
            let text = Text { file: module.file, source: syntax.source_text };
            self.javascript_files(module.file, typescript_edits(syntax, text, changes).apply(text.file, text.source))
        })
    }

    /// Takes the files that TypeScript made of the rewritten text, and gives the ones to write.
    pub fn finish(&self, rewritten: Rewritten, emitted: Vec<OutputFile>) -> Vec<OutputFile> {
        let (maps, scripts): (Vec<_>, Vec<_>) =
            emitted.into_iter().partition(|file| file.path.extension().is_some_and(|extension| extension == "map"));
        let Some(script) = scripts.first() else { return Vec::new() };
        let options = &self.program.project.options;
        let text = script.text.trim_start_matches('\u{feff}');
        let comment = text.rsplit_once(MAP_COMMENT).filter(|_| options.source_map || options.inline_source_map);
        let (text, url) = comment.unwrap_or((text, ""));
        let text = match text.rsplit_once(KEEP) {
            Some((before, call)) => {
                [before, call.split_once(");").map_or("", |(_, after)| after.trim_start())].concat()
            }
            None => text.to_owned(),
        };
        let inline =
            url.strip_prefix(INLINE_MAP).and_then(|data| base64_simd::STANDARD.decode_to_vec(data.trim()).ok());
        let map = inline.and_then(|json| String::from_utf8(json).ok()).or(maps.into_iter().next().map(|map| map.text));
        let code = map.and_then(|map| rewritten.code.transformed(&text, &map).ok());
        let code = remove_implied_code(code.unwrap_or_else(|| text.into()), options, rewritten.is_sloppy_script);
        let hidden = code.text().match_indices(OWN_NAME).map(|(at, _)| at..at + OWN_NAME.len());
        self.javascript_files(rewritten.file, code.spliced(hidden, ""))
    }
}

fn typescript_edits(syntax: &ast::Program, text: Text, changes: Changes) -> Edits {
    let mut edits = imports::place(syntax, text, &changes, |import| {
        if !changes.defers(import) {
            return Import::Unchanged;
        }
        let kept: Vec<_> = import.specifiers.iter().flatten().filter(|it| changes.keeps(&it.local().name)).collect();
        if kept.is_empty() { Import::Removed } else { imports::narrow(text, import, &kept, None) }
    });
    for decorator in &changes.removed_decorators {
        edits.remove(Span::new(decorator.start, text.skip_space(decorator.end)));
    }
    for (start, decorator) in &changes.added_decorators {
        edits.insert(*start, surround("@", decorator, " "));
    }
    for class in &changes.classes {
        let mut members = text.marked(class.span.end - 1, "\n");
        for member in &class.members {
            // When TypeScript moves a field's value, it keeps a `@__PURE__` only from a line of its own.
            put!(members, "  static {} =\n", member.name);
            members.append(&member.value);
            members.push(";\n");
        }
        edits.insert(class.span.end - 1, members);
        edits.insert(class.span.end, surround("\n", &class.after, ""));
    }
    changes.edits.with(edits)
}

/// The name is also marked in strings and after dots, where taking the mark out again undoes it all the same.
fn hide_own_names(module: &Module, changes: &mut Changes) {
    let classes = module.classes();
    for class in &mut changes.classes {
        let Some(name) = classes.iter().find(|it| it.get().span.end == class.span.end).map(|it| it.name()) else {
            continue;
        };
        for StaticMember { value, .. } in &mut class.members {
            let text = value.text();
            let is_word = |&(at, _): &(usize, &str)| {
                !text[..at].ends_with(is_identifier_part) && !text[at + name.len()..].starts_with(is_identifier_part)
            };
            let ends = text.match_indices(name).filter(is_word).map(|(at, _)| at + name.len());
            *value = value.spliced(ends.map(|end| end..end), OWN_NAME);
        }
    }
}

/// The imports that would be dropped because the decorators that used them are gone.
fn imports_to_keep<'m>(program: &Program, module: &'m Module, changes: &Changes) -> Vec<&'m str> {
    let is_removed = |&offset: &u32| changes.removed_decorators.iter().any(|it| it.contains(Span::at(offset)));
    let is_inlined = |name: &str| {
        !program.project.options.isolated_modules
            && program.resolve_name(module, name, 0, Meaning::Any).is_some_and(|found| found.decl.is_inlined())
    };
    let is_deferred = |import: Span| changes.removed_imports.iter().any(|removed| removed.start == import.start);
    (module.imports.iter().filter(|import| !is_deferred(import.span)))
        .flat_map(|import| module.bindings(import))
        .filter(|local| changes.keeps(local.name()) || local.binding().is_some_and(|it| it.uses.iter().any(is_removed)))
        .map(|local| local.name())
        .filter(|name| !is_inlined(name))
        .collect()
}
