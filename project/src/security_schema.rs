//! Reads the security schema from the bundle of an installed `@angular/compiler`, without running it.
//!
//! The bundle has a function `SECURITY_SCHEMA` that calls `registerContext` with literals. Anything else in that
//! function is an error, since an ignored statement could be a missing sanitizer.

use ngc_runtime_shims::{SecurityContext, SecurityRule};
use oxc_allocator::Allocator;
use oxc_ast::ast::{CallExpression, Expression, Statement};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

const FUNCTION_START: &str = "function SECURITY_SCHEMA(";

/// `Err` has the span of the construct that cannot be read.
type ReadResult<T> = Result<T, Span>;

pub(crate) fn has_security_schema(bundle: &str) -> bool {
    bundle.contains(FUNCTION_START)
}

/// Returns the rules in their order of precedence, or a description of what cannot be read.
pub(crate) fn read_security_schema(bundle: &str) -> Result<Vec<SecurityRule<String>>, String> {
    let start = bundle.find(FUNCTION_START).ok_or("it has no function 'SECURITY_SCHEMA'")?;
    let length = bundle[start..].find("\n}").ok_or("the function 'SECURITY_SCHEMA' has no end")? + 2;
    let source = &bundle[start..start + length];
    let count_calls =
        |text: &str| text.matches("registerContext(").count() - text.matches("function registerContext(").count();
    if count_calls(bundle) != count_calls(source) {
        return Err("'registerContext' is called outside of 'SECURITY_SCHEMA'".into());
    }

    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::mjs()).parse();
    let body = match &parsed.program.body[..] {
        [Statement::FunctionDeclaration(function)] if parsed.diagnostics.is_empty() => function.body.as_ref(),
        _ => None,
    };
    let body = body.ok_or("the function 'SECURITY_SCHEMA' cannot be parsed")?;
    let mut rules = Vec::new();
    for statement in &body.statements {
        read_statement(statement, &mut rules).map_err(|span| {
            let construct: String = span.source_text(source).lines().next().unwrap_or("").chars().take(80).collect();
            format!("'{construct}' is not supported in 'SECURITY_SCHEMA'")
        })?;
    }
    if rules.is_empty() {
        return Err("'SECURITY_SCHEMA' registers no context".into());
    }
    // A later registration replaces an earlier one.
    rules.reverse();
    Ok(rules)
}

fn read_statement(statement: &Statement, rules: &mut Vec<SecurityRule<String>>) -> ReadResult<()> {
    match statement {
        Statement::BlockStatement(block) => block.body.iter().try_for_each(|inner| read_statement(inner, rules)),
        // The test of the function's cache.
        Statement::IfStatement(branch) if branch.alternate.is_none() => read_statement(&branch.consequent, rules),
        Statement::ReturnStatement(exit) if exit.argument.as_ref().is_some_and(is_schema_variable) => Ok(()),
        Statement::ExpressionStatement(statement) => match &statement.expression {
            Expression::CallExpression(call) if call.callee.is_specific_id("registerContext") => {
                read_registration(call, rules)
            }
            Expression::AssignmentExpression(assignment)
                if assignment.left.get_identifier_name().is_some_and(|name| name == "_SECURITY_SCHEMA")
                    && is_empty_object(&assignment.right) =>
            {
                Ok(())
            }
            other => Err(other.span()),
        },
        other => Err(other.span()),
    }
}

fn is_schema_variable(expression: &Expression) -> bool {
    expression.is_specific_id("_SECURITY_SCHEMA")
}

fn is_empty_object(expression: &Expression) -> bool {
    match expression {
        Expression::ObjectExpression(object) => object.properties.is_empty(),
        Expression::CallExpression(call) => call.callee.is_specific_id("createNullObj"),
        _ => false,
    }
}

/// Reads `(context, namespace, [[element, [attribute, …]], …])`, or the earlier `(context, ['element|attribute', …])`.
fn read_registration(call: &CallExpression, rules: &mut Vec<SecurityRule<String>>) -> ReadResult<()> {
    let arguments: Option<Vec<_>> = call.arguments.iter().map(|argument| argument.as_expression()).collect();
    match arguments.ok_or(call.span)?[..] {
        [context, entries] => {
            let context = read_context(context)?;
            for entry in read_array(entries)? {
                let name = read_name(entry)?;
                let (element, attribute) = name.split_once('|').ok_or(entry.span())?;
                rules.push(SecurityRule {
                    namespace: None,
                    element: element.into(),
                    attribute: attribute.into(),
                    context,
                });
            }
        }
        [context, namespace, entries] => {
            let context = read_context(context)?;
            let namespace = read_namespace(namespace)?;
            for entry in read_array(entries)? {
                let [element, attributes] = read_array(entry)?[..] else { return Err(entry.span()) };
                let element = read_name(element)?;
                for attribute in read_array(attributes)? {
                    let attribute = read_name(attribute)?;
                    rules.push(SecurityRule {
                        namespace: namespace.clone(),
                        element: element.clone(),
                        attribute,
                        context,
                    });
                }
            }
        }
        _ => return Err(call.span),
    }
    Ok(())
}

fn read_context(expression: &Expression) -> ReadResult<SecurityContext> {
    let Expression::StaticMemberExpression(member) = expression else { return Err(expression.span()) };
    Ok(match member.property.name.as_str() {
        "HTML" => SecurityContext::Html,
        "STYLE" => SecurityContext::Style,
        "SCRIPT" => SecurityContext::Script,
        "URL" => SecurityContext::Url,
        "RESOURCE_URL" => SecurityContext::ResourceUrl,
        "ATTRIBUTE_NO_BINDING" => SecurityContext::AttributeNoBinding,
        _ => return Err(expression.span()),
    })
}

fn read_namespace(expression: &Expression) -> ReadResult<Option<String>> {
    let Expression::Identifier(identifier) = expression else { return read_name(expression).map(Some) };
    // The bundler appends `$1` to a name that two modules declare.
    match identifier.name.split('$').next() {
        Some("undefined") => Ok(None),
        Some("SVG_NAMESPACE") => Ok(Some("svg".into())),
        Some("MATH_ML_NAMESPACE") => Ok(Some("math".into())),
        _ => Err(expression.span()),
    }
}

fn read_array<'n, 'a>(expression: &'n Expression<'a>) -> ReadResult<Vec<&'n Expression<'a>>> {
    let Expression::ArrayExpression(array) = expression else { return Err(expression.span()) };
    array.elements.iter().map(|element| element.as_expression().ok_or(element.span())).collect()
}

fn read_name(expression: &Expression) -> ReadResult<String> {
    match expression {
        Expression::StringLiteral(literal) if let Some(name) = literal.value.as_str() => Ok(name.to_lowercase()),
        _ => Err(expression.span()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_body(body: &str) -> Result<Vec<String>, String> {
        let rules = read_security_schema(&format!("function SECURITY_SCHEMA() {{\n  {body}\n}}\n"))?;
        let format_rule = |rule: SecurityRule<String>| {
            format!("{:?} {} {} {:?}", rule.namespace, rule.element, rule.attribute, rule.context)
        };
        Ok(rules.into_iter().map(format_rule).collect())
    }

    #[test]
    fn both_forms_of_registration_are_read_and_the_last_comes_first() {
        let body = "registerContext(SecurityContext.HTML, ['b|innerThing']);
            registerContext(SecurityContext.URL, SVG_NAMESPACE$1, [['feImage', ['href']]]);";
        assert_eq!(read_body(body).unwrap(), [r#"Some("svg") feimage href Url"#, "None b innerthing Html"]);
    }

    #[test]
    fn an_unsupported_construct_is_named() {
        for (body, construct) in [
            ("registerContext(SecurityContext.NOVEL, ['a|b']);", "SecurityContext.NOVEL"),
            ("registerContext(SecurityContext.URL, undefined, [...MORE]);", "...MORE"),
            ("registerContext(SecurityContext.URL, XUL_NAMESPACE, []);", "XUL_NAMESPACE"),
            ("_SECURITY_SCHEMA['a|b'] = 4;", "_SECURITY_SCHEMA['a|b'] = 4"),
            ("registerMore();", "registerMore()"),
        ] {
            assert_eq!(read_body(body).unwrap_err(), format!("'{construct}' is not supported in 'SECURITY_SCHEMA'"));
        }
    }
}
