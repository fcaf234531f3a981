//! The bindings of a directive on its own element: `host`, `@HostBinding` and `@HostListener`.

use ngc_diagnostics::Span;
use ngc_runtime_shims::{Feature, Version};

use crate::build::EventName;
use crate::expression::{Expressions, Parsed, Purpose};
use crate::text::Excerpt;
use crate::{Expr, ExprKind, InputKind, Literal, OutputKind, ParseError, Strings, TemplateText, schema};

/// `'[key]': 'text'`
#[derive(Debug)]
pub struct HostProperty<'s> {
    pub kind: InputKind,
    /// The key without `attr.`, `class.`, `style.` or `@`, but with `animate.`, a unit and `!important`.
    pub name: &'s str,
    pub value: Expr<'s>,
    pub text: TemplateText<'s>,
    pub errors: Vec<ParseError>,
}

/// `'(key)': 'text'`
#[derive(Debug)]
pub struct HostListener<'s> {
    pub kind: OutputKind<'s>,
    pub name: &'s str,
    /// `window` in `window:resize`.
    pub target: Option<&'s str>,
    pub handler: Expr<'s>,
    pub text: TemplateText<'s>,
    pub errors: Vec<ParseError>,
}

/// The name between the brackets, if `key` of a `host` object is a property binding.
pub fn get_host_property_name(key: &str, version: Version) -> Option<&str> {
    let rest = key.strip_prefix('[')?;
    if version.has(Feature::BracketsInHostKeys) { rest.strip_suffix(']') } else { Some(rest.split_once(']')?.0) }
}

impl<'s> HostProperty<'s> {
    /// `key` is without its brackets.
    pub fn parse(key: &'s str, text: TemplateText<'s>, strings: &'s Strings, version: Version) -> Self {
        let prefixes = [
            ("attr.", InputKind::Attribute),
            ("class.", InputKind::Class),
            ("style.", InputKind::Style),
            ("@", InputKind::LegacyAnimation),
            ("animate-", InputKind::LegacyAnimation),
        ];
        let unprefixed = if key.starts_with("animate.") { InputKind::Animation } else { InputKind::Property };
        let (kind, name) = (prefixes.into_iter())
            .find_map(|(prefix, kind)| Some((kind, key.strip_prefix(prefix)?)))
            .unwrap_or((unprefixed, key));
        let mut problems = Problems::new(&text);
        let value = Expressions::new(strings, version).parse(&Excerpt::verbatim(text.as_str(), 0), Purpose::Binding);
        let mut value = problems.expression(value);
        if kind == InputKind::LegacyAnimation && text.as_str().is_empty() {
            value.kind = ExprKind::Literal(Literal::Undefined);
        }
        if key.is_empty() || (name.is_empty() && kind == InputKind::LegacyAnimation) {
            problems.check(Err("The binding has no name.".into()));
        }
        if value.has_pipe() && kind != InputKind::LegacyAnimation {
            problems.check(Err("A host binding cannot use a pipe.".into()));
        }
        if matches!(kind, InputKind::Property | InputKind::Attribute) {
            problems.check(schema::check_binding_name(name, version));
        }
        Self { kind, name, value, text, errors: problems.errors }
    }
}

impl<'s> HostListener<'s> {
    /// `key` is without its parentheses.
    pub fn parse(key: &'s str, text: TemplateText<'s>, strings: &'s Strings, version: Version) -> Self {
        let mut problems = Problems::new(&text);
        let event = EventName::parse(key, strings);
        problems.check(event.check());
        let handler =
            problems.expression(Expressions::new(strings, version).handler(&Excerpt::verbatim(text.as_str(), 0)));
        Self { kind: event.kind, name: event.name, target: event.target, handler, text, errors: problems.errors }
    }
}

/// All the errors of a host binding are reported on the whole of its text.
struct Problems {
    span: Span,
    errors: Vec<ParseError>,
}

impl Problems {
    fn new(text: &TemplateText) -> Self {
        Self { span: Span::new(0, text.as_str().len() as u32), errors: Vec::new() }
    }

    fn check(&mut self, result: Parsed<()>) {
        self.errors.extend(result.err().map(|message| ParseError::new(self.span, message)));
    }

    fn expression<'s>(&mut self, result: Parsed<Expr<'s>>) -> Expr<'s> {
        result.unwrap_or_else(|message| {
            self.check(Err(message));
            Expr { span: self.span, kind: ExprKind::Empty }
        })
    }
}
