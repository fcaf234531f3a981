//! Literals. In a binding, an array or an object keeps its identity for as long as its parts do.

use std::fmt::{self, Display, Write};

use ngc_output::{Code, Key, Quoted, put};
use ngc_runtime_shims::Instruction;
use ngc_template::{Expr, ExprKind, Literal, Property, PropertyKind, UnaryOperator};

use super::expression::Precedence;
use super::frame::{Blank, Role};
use super::safe_access::is_optional_chain;
use super::{HIGHEST_ARITY, Writer};

pub struct LiteralText<'a>(pub Literal<'a>);

impl Display for LiteralText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Literal::Null => f.write_str("null"),
            Literal::Undefined => f.write_str("undefined"),
            Literal::Boolean(value) => value.fmt(f),
            Literal::Number(f64::INFINITY) => f.write_str("Infinity"),
            Literal::Number(value) => value.fmt(f),
            Literal::String(text) => Quoted(text).fmt(f),
        }
    }
}

/// Displays as text between the backticks of a template literal.
pub struct TemplateChunk<'a>(pub &'a str);

impl Display for TemplateChunk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut previous = '\0';
        for character in self.0.chars() {
            if matches!((previous, character), (_, '\\' | '`') | ('$', '{')) {
                f.write_char('\\')?;
            }
            f.write_char(character)?;
            previous = character;
        }
        Ok(())
    }
}

/// What stands before a value in an array or an object.
enum Label<'a> {
    None,
    Spread,
    Key(&'a str),
}

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Spread => f.write_str("..."),
            Self::Key(key) => write!(f, "{}: ", Key(key)),
        }
    }
}

impl<'t> Writer<'_, 't, '_> {
    pub(super) fn array(&mut self, items: impl Iterator<Item = &'t Expr<'t>>) {
        let entries = items.map(|item| match &item.kind {
            ExprKind::Spread(inner) => (Label::Spread, &**inner),
            _ => (Label::None, item),
        });
        self.collection(["[", "]"], entries);
    }

    pub(super) fn object(&mut self, properties: &'t [Property<'t>]) {
        let entries = properties.iter().map(|property| match property.kind {
            PropertyKind::Spread => (Label::Spread, &property.value),
            _ => (Label::Key(property.key.name), &property.value),
        });
        let could_be_block =
            matches!(self.frame.role, Role::Update) || self.frame.block_position == self.frame.code.text().len();
        self.collection(if could_be_block { ["({ ", " })"] } else { ["{ ", " }"] }, entries);
    }

    fn collection(&mut self, [open, close]: [&str; 2], entries: impl Iterator<Item = (Label<'t>, &'t Expr<'t>)>) {
        if !matches!(self.frame.role, Role::Update) {
            self.push(open);
            self.list(entries, |this, (label, value)| {
                put!(this.frame.code, "{label}");
                this.expression(value, Precedence::Assignment);
            });
            return self.push(close);
        }
        let mut inputs = Vec::new();
        let mut body = Code::new();
        body.list(entries, |body, (label, value)| match constant_text(value) {
            Some(text) => put!(body, "{label}{text}"),
            None => {
                put!(body, "{label}a{}", inputs.len());
                inputs.push(value);
            }
        });
        let mut function = Code::from("(");
        function.list(0..inputs.len(), |function, index| put!(function, "a{index}"));
        put!(function, ") => {open}{}{close}", body.text());
        let function = self.pool.constant(function.text());
        self.pure_call(&function, &inputs);
    }

    /// `ɵɵpureFunction1(offset, _c0, a)` calls `_c0(a)` only when `a` has changed.
    fn pure_call(&mut self, function: &str, inputs: &[&'t Expr<'t>]) {
        let is_variadic = inputs.len() > HIGHEST_ARITY;
        self.runtime(Instruction::PureFunction);
        if is_variadic {
            self.push("V(")
        } else {
            put!(self.frame.code, "{}(", inputs.len())
        }
        let offset = self.frame.blank(Blank::LiteralVars(0));
        put!(self.frame.code, ", {function}");
        for (index, input) in inputs.iter().enumerate() {
            self.push(if is_variadic && index == 0 { ", [" } else { ", " });
            self.expression(input, Precedence::Assignment);
        }
        self.push(if is_variadic { "])" } else { ")" });
        self.frame.blanks[offset].1 = Blank::LiteralVars(self.literal_vars);
        self.literal_vars += 1 + inputs.len() as u32;
    }

    pub(super) fn regex(&mut self, body: &str, flags: &str) {
        let mut text = format!("/{body}/{flags}");
        if is_stateless(flags) {
            text = self.pool.constant(&text);
        }
        self.push(&text);
    }

    pub(super) fn template_literal(&mut self, tag: Option<&'t Expr<'t>>, strings: &[&str], values: &'t [Expr<'t>]) {
        if let Some(tag) = tag {
            // JavaScript allows no template in an optional chain.
            let needs_parentheses = is_optional_chain(tag) && !self.is_legacy_chaining();
            self.parenthesized(needs_parentheses, |this| this.expression(tag, Precedence::Member));
        }
        self.push("`");
        for (index, text) in strings.iter().enumerate() {
            put!(self.frame.code, "{}", TemplateChunk(text));
            if let Some(value) = values.get(index) {
                self.push("${");
                self.expression(value, Precedence::Assignment);
                self.push("}");
            }
        }
        self.push("`");
    }
}

/// A global or sticky expression remembers where it last matched, so it can't be shared.
fn is_stateless(flags: &str) -> bool {
    !flags.contains(['g', 'y'])
}

/// The code of an expression that can stand in the body of a pure function.
fn constant_text(expression: &Expr) -> Option<String> {
    match &expression.kind {
        ExprKind::Literal(literal) => Some(LiteralText(*literal).to_string()),
        ExprKind::Regex { body, flags } if !is_stateless(flags) => Some(format!("/{body}/{flags}")),
        ExprKind::Parenthesized(inner) | ExprKind::NonNull(inner) => constant_text(inner),
        ExprKind::Unary { operator: operator @ (UnaryOperator::Typeof | UnaryOperator::Void), operand } => {
            Some(format!("{} {}", operator.as_str(), constant_text(operand)?))
        }
        _ => None,
    }
}
