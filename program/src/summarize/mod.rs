//! From a file's text to its [`Module`].
//!
//! `statements` declares the names of a scope, with `class`, `expr` and `types` copying out their syntax. `bodies`
//! then makes the one pass over everything else, and `locals` resolves references where a name may be shadowed.

mod bodies;
mod class;
mod expr;
mod instance_state;
mod javascript;
mod locals;
mod statements;
mod suppressions;
mod types;

use std::path::Path;

use compact_str::ToCompactString;
use ngc_diagnostics::{Code, Diagnostic, FileId, Span};
use ngc_project::is_declaration_file;
use oxc_ast::ast;
use oxc_parser::ParserReturn;
use oxc_span::GetSpan;
use oxc_str::JSStr;

pub use self::instance_state::get_instance_state;
use crate::*;

/// TypeScript's "Declaration or statement expected", for the errors that oxc does not number.
const GENERAL_SYNTAX_ERROR: u32 = 1128;
/// TypeScript's "The containing function or module body is too large".
pub(crate) const TOO_LARGE: u32 = 2563;

/// How deeply expressions, blocks and types may each nest.
const MAX_DEPTH: u32 = 2000;
/// With this many more brackets opened than closed, even those in strings, parsing itself could run out of stack.
const MAX_OPEN_BRACKETS: usize = 50_000;

struct Summarizer {
    module: Module,
}

/// [`Program::module`] does this for the files of a build.
pub fn summarize(file: FileId, path: &Path, text: &str) -> Module {
    let _working = ngc_diagnostics::Working::on(path);
    let kind = match path.extension() {
        Some(extension) if extension == "json" => ModuleKind::Json,
        _ if is_declaration_file(path) => ModuleKind::Typings,
        _ => ModuleKind::Source,
    };
    let whole = Span::new(0, text.len() as u32);
    let mut summarizer = Summarizer::new(file, kind, whole);
    if kind != ModuleKind::Json {
        if let Some(offset) = too_many_brackets(text) {
            summarizer.refuse_depth(offset);
            return summarizer.module;
        }
        with_syntax(path, text, |parsed| {
            if kind == ModuleKind::Typings && !parsed.diagnostics.is_empty() {
                // TypeScript reads these two words in either order, and swapping them moves nothing else.
                with_syntax(path, &text.replace("declare export ", "export declare "), |it| summarizer.file(it));
            } else {
                summarizer.file(parsed);
            }
        });
    }
    if kind == ModuleKind::Source && path.extension().is_some_and(|extension| extension == "mts" || extension == "mjs")
    {
        summarizer.module.scopes[0].kind = ScopeKind::Module;
    }
    summarizer.module
}

impl Summarizer {
    fn new(file: FileId, kind: ModuleKind, whole: Span) -> Self {
        let itself = Declaration {
            name: Identifier { name: Name::default(), span: Span::at(0) },
            span: whole,
            kind: DeclarationKind::Module(ScopeId(0)),
            scope: ScopeId(0),
            is_member: false,
            merged: None,
        };
        let module = Module {
            file,
            kind,
            requests: Vec::new(),
            imports: Vec::new(),
            dynamic_imports: Vec::new(),
            signal_calls: Vec::new(),
            early_calls: Vec::new(),
            signature_keys: Vec::new(),
            syntax_errors: Vec::new(),
            needs_later_lib: false,
            declarations: vec![itself],
            scopes: vec![Scope { container: Some(0), ..Scope::new(whole, ScopeKind::Module) }],
            references: Vec::new(),
            has_suppressed_errors: false,
        };
        Self { module }
    }

    fn file(&mut self, parsed: &ParserReturn) {
        // What oxc can read past in typings, such as a method's body, TypeScript reports only if it checks them.
        let has_errors = parsed.fatal_error || !self.module.is_typings();
        for error in parsed.diagnostics.iter().filter(|_| has_errors) {
            let number = error.code.number.as_ref().and_then(|number| number.parse().ok());
            let start = error.labels.iter().next().map_or(0, |label| label.offset());
            if !parsed.fatal_error && suppressions::is_suppressed(&parsed.program, start) {
                self.module.has_suppressed_errors = true;
                continue;
            }
            let location = self.module.at(Span::at(start));
            let code = Code::Ts(number.unwrap_or(GENERAL_SYNTAX_ERROR));
            self.module.syntax_errors.push(Diagnostic::error(code, location, error.message.to_string()));
        }
        let program = &parsed.program;
        if !program.body.iter().any(ast::Statement::is_module_declaration) {
            self.module.scopes[0].kind = ScopeKind::Global;
        }
        self.reference_directives(program);
        self.statements(ScopeId(0), &program.body, self.module.is_typings());
        if !self.module.is_typings() {
            self.bodies(program);
        }
        if program.source_type.is_javascript() {
            self.add_javascript_requests(program);
        }
    }

    fn refuse_depth(&mut self, offset: u32) {
        if self.module.syntax_errors.is_empty() {
            let message =
                format!("This is nested more than {MAX_DEPTH} deep. Move some of it into constants or functions.");
            self.module.syntax_errors.push(Diagnostic::error(
                Code::Ts(TOO_LARGE),
                self.module.at(Span::at(offset)),
                message,
            ));
        }
    }

    fn reference_directives(&mut self, program: &ast::Program) {
        let first_statement = program.body.first().map_or(u32::MAX, |statement| statement.span().start);
        for comment in program.comments.iter().take_while(|comment| comment.span.end <= first_statement) {
            if let Some((kind, target)) = reference_directive(comment.span.source_text(program.source_text)) {
                self.request(target, kind);
            }
        }
    }

    fn request(&mut self, specifier: &str, kind: RequestKind) -> RequestId {
        let (resolved, file) = Default::default();
        self.module.requests.push(Request { specifier: specifier.into(), kind, resolved, file });
        RequestId(self.module.requests.len() as u32 - 1)
    }
}

fn too_many_brackets(text: &str) -> Option<u32> {
    let mut open = 0_usize;
    let is_past_limit = |byte: &u8| {
        open = (open + usize::from(matches!(byte, b'(' | b'[' | b'{')))
            .saturating_sub(usize::from(matches!(byte, b')' | b']' | b'}')));
        open > MAX_OPEN_BRACKETS
    };
    // Few files have that many at all, which is much quicker to find out.
    let count = |bracket| memchr::memchr_iter(bracket, text.as_bytes()).count();
    let has_enough = text.len() > MAX_OPEN_BRACKETS && b"([{".map(count).iter().sum::<usize>() > MAX_OPEN_BRACKETS;
    has_enough.then_some(text.as_bytes())?.iter().position(is_past_limit).map(|offset| offset as u32)
}

fn reference_directive(comment: &str) -> Option<(RequestKind, &str)> {
    let (key, rest) = comment.strip_prefix("///")?.trim_start().strip_prefix("<reference")?.split_once('=')?;
    let kind = match key.trim() {
        "path" => RequestKind::Path,
        "types" => RequestKind::Types,
        _ => return None,
    };
    Some((kind, rest.split(['"', '\'']).nth(1)?))
}

fn span(node: &impl GetSpan) -> Span {
    let span = node.span();
    Span::new(span.start, span.end)
}

/// Converts a string literal that is used as a name or a module specifier. One with a lone surrogate has no UTF-8 form,
/// so it becomes its quoted and escaped text. That serves to find the name again, and must not be emitted.
pub fn to_name(value: JSStr) -> Name {
    value.as_str().map_or_else(|| escape_name(&value.encode_utf16().collect::<Vec<_>>()), Name::from)
}

pub(crate) fn escape_name(units: &[u16]) -> Name {
    ngc_output::QuotedUtf16(units).to_compact_string()
}

fn summarize_string(value: JSStr) -> ExprKind {
    match value.as_str() {
        Some(text) => ExprKind::String(text.into()),
        None => ExprKind::IllFormedString(value.encode_utf16().collect()),
    }
}

/// Returns `key` for the property key `[key]`.
fn get_computed_key(key: &ast::PropertyKey) -> Option<Name> {
    Some(key.as_expression()?.get_identifier_reference()?.name.as_str().into())
}

fn identifier(name: &str, node: &impl GetSpan) -> Identifier {
    Identifier { name: name.into(), span: span(node) }
}
