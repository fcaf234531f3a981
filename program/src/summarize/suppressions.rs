//! The comments that suppress errors. oxc's parser reports errors of grammar that TypeScript leaves to its checker,
//! where these comments apply.

use oxc_ast::ast;
use oxc_span::GetSpan;

/// Whether `@ts-nocheck` opens the file, or `@ts-ignore` or `@ts-expect-error` precedes the line of `offset`.
pub(super) fn is_suppressed(program: &ast::Program, offset: u32) -> bool {
    let source = program.source_text;
    let first_statement = program.body.first().map_or(u32::MAX, |statement| statement.span().start);
    program.comments.iter().take_while(|comment| comment.span.end <= offset).any(|comment| {
        let last_line = comment.span.source_text(source).lines().last().unwrap_or_default();
        let directive = last_line.trim_start().trim_start_matches(['/', '*']).trim_start();
        if directive.starts_with("@ts-nocheck") {
            return comment.is_line() && comment.span.end <= first_statement;
        }
        (directive.starts_with("@ts-ignore") || directive.starts_with("@ts-expect-error"))
            && is_next_line_of_code(&source[comment.span.end as usize..offset as usize])
    })
}

/// Whether `text` runs from one line into a later one, with only blank lines and line comments between them.
fn is_next_line_of_code(text: &str) -> bool {
    let Some((_, rest)) = text.split_once('\n') else { return false };
    rest.rsplit('\n').skip(1).map(str::trim).all(|line| line.is_empty() || line.starts_with("//"))
}
