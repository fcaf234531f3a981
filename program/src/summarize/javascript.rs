//! The imports that only a JavaScript file has: calls of `require`, and those in JSDoc.

use oxc_ast::ast;
use oxc_ast_visit::{Visit, walk};

use super::{Summarizer, to_name};
use crate::RequestKind;

struct RequireCalls<'s>(&'s mut Summarizer);

impl Summarizer {
    pub(super) fn add_javascript_requests(&mut self, program: &ast::Program) {
        RequireCalls(self).visit_program(program);
        for comment in program.comments.iter().filter(|comment| comment.is_jsdoc()) {
            for specifier in find_jsdoc_imports(comment.span.source_text(program.source_text)) {
                self.request(specifier, RequestKind::Lazy);
            }
        }
    }
}

impl<'a> Visit<'a> for RequireCalls<'_> {
    fn visit_call_expression(&mut self, call: &ast::CallExpression<'a>) {
        if let Some(specifier) = call.common_js_require() {
            self.0.request(&to_name(specifier.value), RequestKind::Lazy);
        }
        walk::walk_call_expression(self, call);
    }
}

/// The specifiers of `@import … from "…"`, and of `import("…")` in the braces that follow another tag.
fn find_jsdoc_imports(comment: &str) -> Vec<&str> {
    fn find_string(text: &str) -> Option<&str> {
        text.split(['"', '\'']).nth(1)
    }
    let mut specifiers = Vec::new();
    for (offset, _) in comment.match_indices('@') {
        let tag = &comment[offset + 1..];
        let (name, rest) = tag.split_at(tag.find(|next: char| !next.is_alphabetic()).unwrap_or(tag.len()));
        let rest = rest.trim_start();
        if name == "import" {
            specifiers.extend(find_string(rest));
        } else if name != "example" && rest.starts_with('{') {
            let mut depth = 0;
            let is_closing_brace = |next| {
                depth += i32::from(next == '{') - i32::from(next == '}');
                depth == 0
            };
            let annotation = &rest[..rest.find(is_closing_brace).unwrap_or(0)];
            specifiers.extend(annotation.split("import(").skip(1).filter_map(find_string));
        }
    }
    specifiers
}
