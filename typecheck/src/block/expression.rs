//! Template expressions as TypeScript.

use ngc_diagnostics::Span;
use ngc_output::{Quoted, put};
use ngc_project::Check;
use ngc_runtime_shims::Feature;
use ngc_template::{Access, BinaryOperator, Expr, ExprKind, Fixity, Identifier, Literal, PropertyKind, UnaryOperator};

use super::Writer;
use super::text::Meaning;

impl<'a> Writer<'a, '_> {
    pub(super) fn expression(&mut self, expression: &'a Expr<'a>) {
        let span = expression.span;
        match &expression.kind {
            ExprKind::This => self.out.push("this"),
            ExprKind::Empty => self.at(span, |this| this.out.push("undefined")),
            ExprKind::Parameter(name) => self.at(span, |this| this.out.push(name)),
            ExprKind::Literal(literal) => self.at(span, |this| this.literal(*literal)),
            ExprKind::Regex { body, flags } => put!(self.out, "(/{body}/{flags})"),
            ExprKind::Name(..) | ExprKind::Member { .. } if self.is_plain_read(expression) => {
                self.at(span, |this| this.parenthesized(|this| this.bare(expression)));
            }
            ExprKind::Name(..) | ExprKind::Member { .. } => self.bare(expression),
            ExprKind::Index { receiver, access, key } => self.at(span, |this| this.index(span, receiver, *access, key)),
            ExprKind::Call { callee, access, arguments } => {
                self.at(span, |this| this.call(span, callee, *access, arguments))
            }
            ExprKind::Pipe { input, name, arguments } => self.at(span, |this| this.pipe(input, *name, arguments)),
            ExprKind::Parenthesized(inner) => self.parenthesized(|this| this.expression(inner)),
            ExprKind::Spread(inner) => self.at(span, |this| this.prefixed("...", inner)),
            ExprKind::NonNull(inner) => self.at(span, |this| {
                this.operand(inner);
                this.out.push("!");
            }),
            ExprKind::Array(items) => self.at(span, |this| this.array(items)),
            ExprKind::Object(_) => self.parenthesized(|this| this.at(span, |this| this.object(expression))),
            ExprKind::TemplateLiteral { tag, strings, expressions } => {
                tag.iter().for_each(|tag| self.expression(tag));
                self.template_literal(strings, expressions);
            }
            ExprKind::Unary { operator: operator @ (UnaryOperator::Plus | UnaryOperator::Minus), operand } => {
                self.at(span, |this| {
                    this.parenthesized(|this| {
                        this.ending_in(operand, |this| this.updated(operator.as_str(), Fixity::Prefix, operand))
                    })
                });
            }
            ExprKind::Unary { operator, operand } => self.at(span, |this| this.prefixed(operator.as_str(), operand)),
            ExprKind::Update { operator, fixity, target } => {
                if !self.write_to_symbol(target, |this, target| this.updated(operator.as_str(), *fixity, target)) {
                    self.at(span, |this| this.parenthesized(|this| this.updated(operator.as_str(), *fixity, target)));
                }
            }
            ExprKind::Assignment { operator, target, value } => {
                let assign = |this: &mut Self, target| {
                    this.expression(target);
                    this.out.push(" = ");
                    this.expression(value);
                };
                if !self.write_to_symbol(target, assign) {
                    let operator = format!("{}=", operator.map_or("", BinaryOperator::as_str));
                    self.at(span, |this| this.binary(target, &operator, value));
                }
            }
            ExprKind::Binary { operator: BinaryOperator::Coalesce, left, right } => {
                self.with_nullability_probe(Check::NullishCoalescingNotNullable, left, span, |this| {
                    this.at(span, |this| this.parenthesized(|this| this.binary(left, "??", right)));
                });
            }
            ExprKind::Binary { operator: BinaryOperator::Power, left, right } => {
                self.at(span, |this| this.parenthesized(|this| this.binary(left, "**", right)));
            }
            ExprKind::Binary { operator, left, right } => {
                self.at(span, |this| this.binary(left, operator.as_str(), right))
            }
            ExprKind::Conditional { condition, then, otherwise } => self.at(span, |this| {
                this.out.push("(");
                this.expression(condition);
                this.out.push(" ? ");
                this.expression(then);
                this.prefixed(" : ", otherwise);
                this.out.push(")");
            }),
            ExprKind::Arrow { parameters, body } => self.arrow(parameters, body),
            ExprKind::Statements(statements) => self.at(span, |this| this.parenthesized(|this| this.list(statements))),
            ExprKind::Interpolation(interpolation) => {
                self.out.push("\"\"");
                interpolation.expressions.iter().for_each(|part| self.prefixed(" + ", part));
            }
        }
    }

    /// An expression in parentheses, an error at which belongs to what is around it.
    pub(super) fn operand(&mut self, expression: &'a Expr<'a>) {
        self.parenthesized(|this| this.bare(expression));
    }

    /// An expression without the parentheses that a read of a property has.
    pub(super) fn bare(&mut self, expression: &'a Expr<'a>) {
        match &expression.kind {
            ExprKind::Name(name, id) => self.name(name, *id, expression.span),
            ExprKind::Member { receiver, access: Access::Plain, name } => self.at(name.span, |this| {
                this.receiver(receiver);
                put!(this.out, ".{}", name.name);
            }),
            ExprKind::Member { receiver, access: Access::Safe, name } => {
                self.safe_member(expression.span, receiver, *name)
            }
            _ => self.expression(expression),
        }
    }

    /// Writes what ends with the expression. In ngc, an error at its start has the place of that expression's last part.
    pub(super) fn ending_in(&mut self, last: &Expr, write: impl FnOnce(&mut Self)) {
        match &last.kind {
            ExprKind::Parenthesized(_) => write(self),
            ExprKind::Member { name, .. } if self.is_optional_chain(last) => self.at(name.span, write),
            _ => self.at(last.span, write),
        }
    }

    fn is_plain_read(&self, expression: &Expr) -> bool {
        match &expression.kind {
            ExprKind::Name(name, id) => self.is_member(name, *id),
            ExprKind::Member { receiver, access: Access::Plain, .. } => !self.is_optional_chain(receiver),
            _ => false,
        }
    }

    /// Parentheses would end an optional chain.
    fn receiver(&mut self, receiver: &'a Expr<'a>) {
        if self.is_optional_chain(receiver) { self.expression(receiver) } else { self.operand(receiver) }
    }

    fn is_optional_chain(&self, expression: &Expr) -> bool {
        use ExprKind::{Call, Index, Member, NonNull};
        match &expression.kind {
            _ if !self.options.strictness.safe_navigation_types => false,
            _ if !self.options.has(Feature::CheckedOptionalChainContinuation) => false,
            Member { receiver, access, .. }
            | Index { receiver, access, .. }
            | Call { callee: receiver, access, .. } => *access == Access::Safe || self.is_optional_chain(receiver),
            NonNull(inner) => self.is_optional_chain(inner),
            _ => false,
        }
    }

    fn safe_member(&mut self, span: Span, receiver: &'a Expr<'a>, name: Identifier) {
        let is_checked_alone = if self.options.strictness.safe_navigation_types {
            !self.options.has(Feature::NativeOptionalChaining)
        } else {
            !is_untyped_when_lenient(receiver)
        };
        self.at(if is_checked_alone { span } else { name.span }, |this| {
            this.safe_access(receiver, name.span, ".", |this| this.out.push(name.name));
        });
    }

    /// `receiver?.` and then `rest`, which `joint` would precede in a plain access. Unless `strictSafeNavigationTypes`
    /// is on, the result is `any`.
    fn safe_access(&mut self, receiver: &'a Expr<'a>, span: Span, joint: &str, rest: impl FnOnce(&mut Self)) {
        self.with_nullability_probe(Check::OptionalChainNotNullable, receiver, span, |this| {
            this.write_safe_access(receiver, span, joint, rest);
        });
    }

    fn write_safe_access(&mut self, receiver: &'a Expr<'a>, span: Span, joint: &str, rest: impl FnOnce(&mut Self)) {
        if self.options.strictness.safe_navigation_types {
            self.write_optional_link(span, |this| this.operand(receiver), joint, rest);
        } else if is_untyped_when_lenient(receiver) {
            self.as_any(|this| this.operand(receiver));
            self.out.push(joint);
            rest(self);
        } else {
            self.as_any(|this| {
                this.at(span, |this| {
                    this.operand(receiver);
                    put!(this.out, "!{joint}");
                    rest(this);
                });
            });
        }
    }

    /// Before Angular 22, the link is a conditional, which narrows nothing and ends the chain.
    fn write_optional_link(
        &mut self,
        span: Span,
        receiver: impl FnOnce(&mut Self),
        joint: &str,
        rest: impl FnOnce(&mut Self),
    ) {
        if self.options.has(Feature::NativeOptionalChaining) {
            receiver(self);
            self.out.push("?.");
            return rest(self);
        }
        self.out.push("(0 as any ? ");
        receiver(self);
        put!(self.out, "!{joint}");
        self.at(span, rest);
        self.out.push(" : undefined)");
    }

    fn index(&mut self, span: Span, receiver: &'a Expr<'a>, access: Access, key: &'a Expr<'a>) {
        let brackets = |this: &mut Self| {
            this.out.push("[");
            this.expression(key);
            this.out.push("]");
        };
        if access == Access::Safe {
            let warning_span = if self.options.has(Feature::NativeOptionalChaining) { key.span } else { span };
            return self.with_nullability_probe(Check::OptionalChainNotNullable, receiver, warning_span, |this| {
                this.write_safe_access(receiver, span, "", brackets);
            });
        }
        self.receiver(receiver);
        brackets(self);
    }

    fn call(&mut self, span: Span, callee: &'a Expr<'a>, access: Access, arguments: &'a [Expr<'a>]) {
        let list = |this: &mut Self| this.arguments(arguments);
        match (&callee.kind, arguments) {
            (ExprKind::Name("$any", _), [argument]) => return self.as_any(|this| this.expression(argument)),
            (ExprKind::Name("$safeNavigationMigration", _), [_])
                if self.options.has(Feature::NativeOptionalChaining) => {}
            _ if access == Access::Safe => return self.safe_access(callee, callee.span, "", list),
            (ExprKind::Member { access: Access::Safe, .. } | ExprKind::Index { access: Access::Safe, .. }, _) => {
                if self.options.strictness.safe_navigation_types {
                    return self.write_optional_link(span, |this| this.expression(callee), "", list);
                }
                self.as_any(|this| this.expression(callee));
            }
            _ => self.bare(callee),
        }
        list(self);
    }

    fn pipe(&mut self, input: &'a Expr<'a>, name: Identifier<'a>, arguments: &'a [Expr<'a>]) {
        let instance = match self.usable_pipe(name) {
            Some(pipe) => {
                let class = self.unit.class(&pipe.class);
                self.unit.constant(name.name, format!("null! as {class}"))
            }
            None => "_".into(),
        };
        let method = |this: &mut Self| this.at(name.span, |this| put!(this.out, "{instance}.transform"));
        if self.options.strictness.full_template_check {
            method(self)
        } else {
            self.as_any(method)
        }
        self.arguments(std::iter::once(input).chain(arguments));
    }

    fn literal(&mut self, literal: Literal) {
        match literal {
            Literal::Null => self.out.push("null"),
            Literal::Undefined => self.out.push("undefined"),
            Literal::Boolean(value) => put!(self.out, "{value}"),
            Literal::Number(value) if value.is_infinite() => self.out.push("Infinity"),
            Literal::Number(value) => put!(self.out, "{value}"),
            Literal::String(value) => put!(self.out, "{}", Quoted(value)),
        }
    }

    fn array(&mut self, items: &'a [Expr<'a>]) {
        let write = |this: &mut Self| {
            this.out.push("[");
            this.list(items);
            this.out.push("]");
        };
        if self.options.strictness.literal_types { write(self) } else { self.as_any(write) }
    }

    fn object(&mut self, object: &'a Expr<'a>) {
        let ExprKind::Object(properties) = &object.kind else { return };
        self.out.push("{");
        for property in properties {
            if property.kind == PropertyKind::Spread {
                self.out.push("...");
            } else if self.options.has(Feature::ObjectKeyErrors) {
                self.at(property.key.span, |this| put!(this.out, "{}: ", Quoted(property.key.name)));
            } else {
                put!(self.out, "{}: ", Quoted(property.key.name));
            }
            self.expression(&property.value);
            self.out.push(", ");
        }
        self.out.push(if self.options.strictness.literal_types { "}" } else { "} as any" });
    }

    fn template_literal(&mut self, strings: &[&str], expressions: &'a [Expr<'a>]) {
        self.out.push("`");
        for (index, string) in strings.iter().enumerate() {
            self.out.push(&string.replace('\\', "\\\\").replace('`', "\\`").replace("${", "$\\{"));
            if let Some(expression) = expressions.get(index) {
                self.out.push("${");
                self.expression(expression);
                self.out.push("}");
            }
        }
        self.out.push("`");
    }

    fn arrow(&mut self, parameters: &[Identifier], body: &'a Expr<'a>) {
        self.at(if let [only] = parameters { only.span } else { body.span }, |this| {
            this.out.push("(");
            for parameter in parameters {
                this.at(parameter.span, |this| put!(this.out, "{}, ", parameter.name));
            }
            this.out.push(") => ");
            this.expression(body);
        });
    }

    fn binary(&mut self, left: &'a Expr<'a>, operator: &str, right: &'a Expr<'a>) {
        self.operand(left);
        put!(self.out, " {operator} ");
        self.operand(right);
    }

    fn prefixed(&mut self, prefix: &str, operand: &'a Expr<'a>) {
        self.out.push(prefix);
        self.operand(operand);
    }

    fn updated(&mut self, operator: &str, fixity: Fixity, target: &'a Expr<'a>) {
        let (before, after) = if fixity == Fixity::Prefix { (operator, "") } else { ("", operator) };
        self.out.push(before);
        self.expression(target);
        self.out.push(after);
    }

    fn list(&mut self, items: &'a [Expr<'a>]) {
        for (index, item) in items.iter().enumerate() {
            self.out.push(if index > 0 { ", " } else { "" });
            self.expression(item);
        }
    }

    fn arguments(&mut self, arguments: impl IntoIterator<Item = &'a Expr<'a>>) {
        self.out.push("(");
        arguments.into_iter().for_each(|argument| self.argument(|this| this.expression(argument)));
        self.out.push(")");
    }

    pub(super) fn argument(&mut self, write: impl FnOnce(&mut Self)) {
        self.meaning(Meaning::Argument, write);
        self.out.push(", ");
    }

    pub(super) fn as_any(&mut self, write: impl FnOnce(&mut Self)) {
        self.out.push("(");
        write(self);
        self.out.push(" as any)");
    }
}

/// Without `strictSafeNavigationTypes`, nothing is checked after a `?.` that follows one of these.
fn is_untyped_when_lenient(receiver: &Expr) -> bool {
    use ExprKind::*;
    match &receiver.kind {
        Call { access: Access::Plain, .. } | Array(_) | Object(_) | Pipe { .. } => true,
        Unary { .. } | Binary { .. } | Conditional { .. } | NonNull(_) | Parenthesized(_) => {
            let mut found = false;
            receiver.for_each_child(|child| found |= is_untyped_when_lenient(child));
            found
        }
        _ => false,
    }
}
