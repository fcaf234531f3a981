//! TypeScript 7 always has `esModuleInterop` and `alwaysStrict`. For a project that has them off, what they add is
//! removed from its JavaScript.

use std::ops::Range;
use std::path::Path;

use ngc_output::Code;
use ngc_program::{Module, Program};
use ngc_project::CompilerOptions;
use oxc_ast::ast::{self, Expression, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

/// The helpers that wrap a `require(…)`.
const INTEROP_HELPERS: [&str; 2] = ["__importStar", "__importDefault"];

/// Whether a source is no module and has no `"use strict"` of its own.
pub(crate) fn is_sloppy_script(program: &Program, module: &Module, syntax: &ast::Program) -> bool {
    let extension = program.path(module).extension().and_then(|extension| extension.to_str());
    let is_import_alias = |statement: &Statement| matches!(statement, Statement::TSImportEqualsDeclaration(_));
    let is_module = matches!(extension, Some("mts" | "mjs" | "cts" | "cjs"))
        || program.project.options.forces_modules
        || syntax.body.iter().any(|statement| statement.is_module_declaration() || is_import_alias(statement));
    !is_module && !syntax.has_use_strict_directive()
}

pub(crate) fn remove_implied_code(code: Code, options: &CompilerOptions, is_sloppy_script: bool) -> Code {
    let removes_directive = is_sloppy_script && !options.always_strict;
    let removes_interop = !options.es_module_interop && INTEROP_HELPERS.iter().any(|name| code.text().contains(name));
    if !removes_directive && !removes_interop {
        return code;
    }
    let mut ranges = ngc_program::with_syntax(Path::new("output.jsx"), code.text(), |parsed| {
        let mut ranges = if removes_interop { find_interop_ranges(&parsed.program) } else { Vec::new() };
        if removes_directive {
            ranges.extend(parsed.program.directives.iter().find(|directive| directive.is_use_strict()).map(to_range));
        }
        ranges
    });
    ranges.sort_by_key(|range| range.start);
    code.spliced(ranges, "")
}

/// The calls of the interop helpers, without their arguments, and the declarations that only those calls need.
fn find_interop_ranges(syntax: &ast::Program) -> Vec<Range<usize>> {
    let mut calls = InteropCalls::default();
    calls.visit_program(syntax);
    let is_unused = |name: &str| match name {
        "__importStar" | "__importDefault" | "__setModuleDefault" => true,
        "__createBinding" => !syntax.body.iter().any(|other| get_variable_name(other) == Some("__exportStar")),
        _ => calls.tslib == Some(name) && !calls.other_reads.contains(&name),
    };
    let unused = syntax.body.iter().filter(|statement| get_variable_name(statement).is_some_and(is_unused));
    let unused: Vec<_> = unused.map(to_range).collect();
    [calls.ranges, unused].concat()
}

#[derive(Default)]
struct InteropCalls<'a> {
    ranges: Vec<Range<usize>>,
    /// The variable that holds tslib, with `importHelpers`.
    tslib: Option<&'a str>,
    /// The names that are read outside those calls' callees.
    other_reads: Vec<&'a str>,
}

impl<'a> Visit<'a> for InteropCalls<'a> {
    fn visit_call_expression(&mut self, call: &ast::CallExpression<'a>) {
        // A call that the user wrote is emitted as `(0, tslib_1.__importStar)(…)`.
        let (object, name) = match &call.callee {
            Expression::Identifier(helper) => (None, helper.name.as_str()),
            Expression::StaticMemberExpression(member) => {
                (member.object.get_identifier_reference(), member.property.name.as_str())
            }
            _ => (None, ""),
        };
        match call.arguments.as_slice() {
            [module] if INTEROP_HELPERS.contains(&name) => {
                let (outer, inner) = (to_range(call), to_range(module));
                self.ranges.extend([outer.start..inner.start, inner.end..outer.end]);
                self.tslib = object.map(|object| object.name.as_str()).or(self.tslib);
                self.visit_argument(module);
            }
            _ => walk::walk_call_expression(self, call),
        }
    }

    fn visit_identifier_reference(&mut self, identifier: &ast::IdentifierReference<'a>) {
        self.other_reads.push(identifier.name.as_str());
    }
}

fn get_variable_name<'a>(statement: &Statement<'a>) -> Option<&'a str> {
    let Statement::VariableDeclaration(declaration) = statement else { return None };
    let [variable] = declaration.declarations.as_slice() else { return None };
    Some(variable.id.get_identifier_name()?.as_str())
}

fn to_range(node: &impl GetSpan) -> Range<usize> {
    node.span().start as usize..node.span().end as usize
}
