//! Errors that TypeScript 7 reports and the project's TypeScript does not. Where the output is right in spite of one,
//! it is dropped. Otherwise it stays, and says why it is reported.

use std::path::Path;

use ngc_diagnostics::{Code, Diagnostic, Location, Sources};
use ngc_project::{Project, is_declaration_file};
use ngc_runtime_shims::Version;
use oxc_ast::ast::{AssignmentOperator, Expression, LogicalOperator, Statement};

const MODULE_KEYWORD: u32 = 1540;
const AMBIENT_USING: [u32; 2] = [1545, 1546];
const USING_IN_CASE_CLAUSE: [u32; 2] = [1547, 1548];
const DUPLICATE_IDENTIFIER: u32 = 2300;
const CONSTANT_NULLISHNESS: [u32; 2] = [2869, 2871];
const IMPORT_ASSERTION: u32 = 2880;
const REGULAR_EXPRESSION_ABOVE_TARGET: [u32; 2] = [18062, 18063];
/// `eval` or `arguments` as a binding, `with`, `delete` of a variable, a reserved word, and a labeled declaration.
const STRICT_MODE: [u32; 5] = [1100, 1101, 1102, 1212, 1344];

/// `None` if the project's TypeScript accepts what `diagnostic` rejects, and it compiles to the same JavaScript.
pub(super) fn adapt_to_version(project: &Project, sources: &Sources, diagnostic: Diagnostic) -> Option<Diagnostic> {
    let (Some(installed), Code::Ts(code), Some(location)) = (&project.typescript, diagnostic.code, diagnostic.location)
    else {
        return Some(diagnostic);
    };
    let version = installed.version;
    let is_version_5 = version.0 < 6;
    let is_accepted = match code {
        MODULE_KEYWORD => is_version_5,
        DUPLICATE_IDENTIFIER => is_property_merged_with_method(sources, location, &diagnostic),
        // TypeScript 7 finds it while parsing, and so in files that are not checked too.
        IMPORT_ASSERTION => {
            is_version_5
                || project.written_options.get("ignoreDeprecations").is_some_and(|ignored| ignored == "6.0")
                || project.options.no_check
                || (project.options.skip_lib_check && is_declaration_file(&sources[location.file].path))
        }
        _ if AMBIENT_USING.contains(&code) => version < Version(5, 9, 0),
        _ if CONSTANT_NULLISHNESS.contains(&code) => is_version_5 && may_be_nullish(sources.text_at(location)),
        _ => REGULAR_EXPRESSION_ABOVE_TARGET.contains(&code),
    };
    if is_accepted {
        None
    } else if is_version_5 && USING_IN_CASE_CLAUSE.contains(&code) {
        let help = format!("TypeScript {version} accepts this, but TypeScript 7, which compiles it here, does not.");
        Some(diagnostic.with_help(help + " Put the clause's statements in braces."))
    } else if !project.options.always_strict && STRICT_MODE.contains(&code) {
        let help = "TypeScript 7, which checks types here, applies strict mode even without 'alwaysStrict'.";
        Some(diagnostic.with_help(format!("{help} Rewrite this as strict mode requires.")))
    } else {
        Some(diagnostic)
    }
}

/// Whether one file declares the member as a property and another as a method, which only TypeScript 7 rejects.
fn is_property_merged_with_method(sources: &Sources, location: Location, diagnostic: &Diagnostic) -> bool {
    let find_next_token = |name: Location| {
        let after_name = &sources[name.file].text[name.span.end as usize..];
        after_name.chars().find(|&next| next != '?' && !next.is_whitespace())
    };
    let is_merged = |other: Location| {
        let tokens = (find_next_token(location), find_next_token(other));
        other.file != location.file && matches!(tokens, (Some(':'), Some('(' | '<')) | (Some('(' | '<'), Some(':')))
    };
    !diagnostic.related.is_empty() && diagnostic.related.iter().all(|note| is_merged(note.location))
}

/// Whether TypeScript 5 leaves open if this left operand of `??` is nullish. It doesn't look into `??`, `??=` and `=`.
fn may_be_nullish(operand: &str) -> bool {
    fn is_opaque(expression: &Expression) -> bool {
        match expression.get_inner_expression() {
            Expression::LogicalExpression(logical) => logical.operator == LogicalOperator::Coalesce,
            Expression::AssignmentExpression(assignment) => {
                matches!(assignment.operator, AssignmentOperator::Assign | AssignmentOperator::LogicalNullish)
            }
            Expression::ConditionalExpression(branches) => {
                is_opaque(&branches.consequent) || is_opaque(&branches.alternate)
            }
            Expression::SequenceExpression(sequence) => sequence.expressions.last().is_some_and(is_opaque),
            _ => false,
        }
    }
    ngc_program::with_syntax(Path::new("operand.ts"), &format!("({operand})"), |parsed| {
        match parsed.program.body.first() {
            Some(Statement::ExpressionStatement(statement)) => is_opaque(&statement.expression),
            // A template's expression is not TypeScript if it has a pipe with arguments.
            _ => operand.contains("??"),
        }
    })
}
