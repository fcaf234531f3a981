//! TypeScript to JavaScript, as `tsc` writes it.
//!
//! A module and Angular's [`Changes`] to it go into [`Lowering::lower`], and its `.js` and `.js.map` come out.
//!
//! Nothing is printed from a tree. One walk over the original file collects text edits, which are applied together
//! with Angular's; so generated code is never parsed, and the user's code keeps its layout and its comments.
//! - `statements` and `erase` remove what is only a type.
//! - `enums`, `namespaces`, `aliases` and `classes` rewrite what has a meaning at run time.
//! - `imports` and `exports` drop what is unused or has no value.
//! - `files` says where the result goes, and adds the source map.
//!
//! That covers ECMAScript modules for ES2022 and later. For any other file, `fallback` puts Angular's changes into
//! the TypeScript, which the caller has TypeScript 7 lower and hands to [`Lowering::finish`].

mod aliases;
mod changes;
mod classes;
mod enums;
mod erase;
mod exports;
mod fallback;
mod files;
mod implied_options;
mod imports;
mod lowerer;
mod namespaces;
mod statements;
mod text;

use std::path::PathBuf;

use ngc_output::Code;
use ngc_program::{Module, ModuleKind, Program};

pub use changes::{Changes, ClassChanges, StaticMember};
pub use fallback::Rewritten;
pub use files::{OutputFile, root_directory};
use lowerer::Lowerer;

pub struct Lowering<'p> {
    program: &'p Program,
    /// The directory whose layout the output directory repeats.
    root: PathBuf,
}

pub enum Lowered {
    Files(Vec<OutputFile>),
    ForTypeScript(Rewritten),
}

impl<'p> Lowering<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self { program, root: files::root_directory(program) }
    }

    pub fn lower(&self, module: &'p Module, mut changes: Changes) -> Lowered {
        let _working = ngc_diagnostics::Working::on(self.program.path(module));
        if module.kind == ModuleKind::Json {
            return Lowered::Files(self.json_files(module));
        }
        self.with_syntax(module, |syntax| {
            changes.kept_imports.extend(imports::named_by_metadata(self.program, module, syntax));
            match Lowerer::new(self.program, module, syntax, &changes).run() {
                Ok(edits) => {
                    let edits = changes.edits.with(edits);
                    let code = edits.apply(module.file, syntax.source_text);
                    Lowered::Files(self.javascript_files(module.file, code))
                }
                Err(reason) => Lowered::ForTypeScript(Rewritten::new(self.program, module, syntax, changes, reason)),
            }
        })
    }

    /// Generated code for a place outside the module, with the types gone from what it quotes.
    pub fn lower_quotes(&self, module: &'p Module, code: &Code) -> Code {
        self.with_syntax(module, |syntax| {
            let edits = Lowerer::new(self.program, module, syntax, &Changes::default()).expression_edits();
            edits.apply_to(code, module.file, syntax.source_text)
        })
    }

    fn with_syntax<T>(&self, module: &Module, read: impl FnOnce(&oxc_ast::ast::Program) -> T) -> T {
        let source = &self.program.sources()[module.file];
        ngc_program::with_syntax(&source.path, &source.text, |parsed| read(&parsed.program))
    }
}
