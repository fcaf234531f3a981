//! Reads the literals in a declaration. They are generated, so anything but the expected shape is an error.

use ngc_definitions::Forwardable;
use ngc_diagnostics::{Diagnostic, FileId, Location, Ng, Span};
use ngc_output::Code;
use ngc_template::{Strings, TemplateText};
use oxc_ast::ast::{
    ArrowFunctionBody, Expression, FormalParameters, FunctionBody, ObjectPropertyKind, PropertyKey, Statement,
    UnaryOperator,
};
use oxc_span::GetSpan;

pub type Read<T> = Result<T, Vec<Diagnostic>>;

pub struct Script<'a> {
    pub file: FileId,
    pub text: &'a str,
    pub strings: &'a Strings,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub script: &'a Script<'a>,
    pub expression: &'a Expression<'a>,
}

pub struct Object<'a> {
    whole: Value<'a>,
    pub entries: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Value<'a> {
    fn with(self, expression: &'a Expression<'a>) -> Self {
        Self { expression: expression.without_parentheses(), ..self }
    }

    pub fn location(self) -> Location {
        let span = self.expression.span();
        Location::new(self.script.file, Span::new(span.start, span.end))
    }

    pub fn error<T>(self, message: impl Into<String>) -> Read<T> {
        Err(vec![Diagnostic::error(Ng::ValueHasWrongType, self.location(), message)])
    }

    pub fn expected<T>(self, what: &str) -> Read<T> {
        self.error(format!("The declaration can't be linked, as this should be {what}."))
    }

    pub fn text(self) -> &'a str {
        self.location().span.text(self.script.text)
    }

    /// The expression as it is written.
    pub fn code(self) -> Code {
        let is_list = matches!(self.expression, Expression::SequenceExpression(_));
        let mut code = Code::from(if is_list { "(" } else { "" });
        code.copy(self.script.text, self.location());
        code.push(if is_list { ")" } else { "" });
        code
    }

    pub fn is_null(self) -> bool {
        self.expression.is_null()
    }

    pub fn non_null(self) -> Option<Self> {
        (!self.is_null()).then_some(self)
    }

    pub fn string(self) -> Read<&'a str> {
        let is_literal = self.expression.is_string_literal() || self.expression.is_no_substitution_template();
        let expected = if is_literal { "a string without a lone surrogate" } else { "a string" };
        self.as_string().map_or_else(|| self.expected(expected), Ok)
    }

    pub fn as_string(self) -> Option<&'a str> {
        match self.expression {
            Expression::StringLiteral(literal) => literal.value.as_str(),
            Expression::TemplateLiteral(literal) => literal.single_quasi()?.as_str(),
            _ => None,
        }
    }

    /// A string that holds a template or one of its expressions.
    pub fn template_text(self) -> Read<TemplateText<'a>> {
        self.string()?;
        Ok(TemplateText::literal(self.location(), self.script.text, self.script.strings))
    }

    /// Minifiers write `!0` and `!1`.
    pub fn boolean(self) -> Read<bool> {
        match self.expression {
            Expression::BooleanLiteral(literal) => Ok(literal.value),
            Expression::UnaryExpression(unary) if unary.operator == UnaryOperator::LogicalNot => {
                Ok(unary.argument.is_number_0())
            }
            _ => self.expected("`true` or `false`"),
        }
    }

    /// `b`, for both `b` and `a.b`.
    pub fn name(self) -> Read<&'a str> {
        last_name(self.expression).map_or_else(|| self.expected("a name"), Ok)
    }

    pub fn is_array(self) -> bool {
        matches!(self.expression, Expression::ArrayExpression(_))
    }

    pub fn is_object(self) -> bool {
        matches!(self.expression, Expression::ObjectExpression(_))
    }

    pub fn list<T>(self, mut read: impl FnMut(Self) -> Read<T>) -> Read<Vec<T>> {
        let Expression::ArrayExpression(array) = self.expression else { return self.expected("an array") };
        let item = |element: Option<_>| element.map_or_else(|| self.expected("an array without gaps or spreads"), Ok);
        array.elements.iter().map(|element| read(self.with(item(element.as_expression())?))).collect()
    }

    pub fn object(self) -> Read<Object<'a>> {
        let Expression::ObjectExpression(object) = self.expression else { return self.expected("an object") };
        let entry = |property: &'a ObjectPropertyKind<'a>| {
            let ObjectPropertyKind::ObjectProperty(property) = property else { return None };
            let key = match &property.key {
                PropertyKey::StaticIdentifier(name) => name.name.as_str(),
                PropertyKey::StaticStringLiteral(literal) => literal.value.as_str()?,
                PropertyKey::StaticNumericLiteral(literal) => literal.span.source_text(self.script.text),
                _ => return None,
            };
            Some((key, self.with(&property.value)))
        };
        match object.properties.iter().map(entry).collect() {
            Some(entries) => Ok(Object { whole: self, entries }),
            None => self.expected("an object with plain keys"),
        }
    }

    /// The names of the parameters, and the result, if this is a function that does nothing but return.
    pub fn as_function(self) -> Option<(Vec<&'a str>, Self)> {
        let returned = |body: &'a FunctionBody<'a>| match &body.statements[..] {
            [Statement::ReturnStatement(statement)] => statement.argument.as_ref(),
            _ => None,
        };
        let (parameters, result): (&FormalParameters, _) = match self.expression {
            Expression::FunctionExpression(function) => (&function.params, returned(function.body.as_ref()?)),
            Expression::ArrowFunctionExpression(arrow) => match &arrow.body {
                ArrowFunctionBody::FunctionBody(body) => (&arrow.params, returned(body)),
                concise => (&arrow.params, concise.as_expression()),
            },
            _ => return None,
        };
        let names = parameters.items.iter().map(|it| Some(it.pattern.get_binding_identifier()?.name.as_str()));
        Some((names.collect::<Option<_>>()?, self.with(result?)))
    }

    /// Looks through `forwardRef(() => …)`.
    pub fn forwardable(self) -> Forwardable {
        if let Expression::CallExpression(call) = self.expression
            && last_name(&call.callee) == Some("forwardRef")
            && let [argument] = &call.arguments[..]
            && let Some((_, target)) = argument.as_expression().and_then(|function| self.with(function).as_function())
        {
            return Forwardable { target: target.code(), is_forward: true };
        }
        Forwardable { target: self.code(), is_forward: false }
    }
}

/// Also sees through the `(0, a.b)` that bundlers write for a call of an import.
pub fn last_name<'a>(expression: &'a Expression<'a>) -> Option<&'a str> {
    match expression.without_parentheses() {
        Expression::Identifier(identifier) => Some(identifier.name.as_str()),
        Expression::SequenceExpression(sequence) => last_name(sequence.expressions.last()?),
        other => other.as_member_expression()?.static_property_name()?.as_str(),
    }
}

impl<'a> Object<'a> {
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.iter().rfind(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    pub fn required(&self, key: &str) -> Read<Value<'a>> {
        self.get(key).map_or_else(|| self.whole.expected(&format!("an object with `{key}`")), Ok)
    }

    pub fn optional<T>(&self, key: &str, read: impl FnOnce(Value<'a>) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn code(&self, key: &str) -> Option<Code> {
        self.get(key).map(Value::code)
    }

    pub fn flag(&self, key: &str) -> Read<bool> {
        self.flag_or(key, false)
    }

    pub fn flag_or(&self, key: &str, default: bool) -> Read<bool> {
        Ok(self.optional(key, Value::boolean)?.unwrap_or(default))
    }

    /// Empty if there is no such key.
    pub fn list<T>(&self, key: &str, read: impl FnMut(Value<'a>) -> Read<T>) -> Read<Vec<T>> {
        Ok(self.optional(key, |value| value.list(read))?.unwrap_or_default())
    }

    /// The entries of the object under the key; empty if there is none.
    pub fn map<T, C>(&self, key: &str, mut read: impl FnMut(&'a str, Value<'a>) -> Read<T>) -> Read<C>
    where
        C: FromIterator<(&'a str, T)>,
    {
        let entries = self.optional(key, Value::object)?.into_iter().flat_map(|object| object.entries);
        entries.map(|(name, value)| Ok((name, read(name, value)?))).collect()
    }
}
