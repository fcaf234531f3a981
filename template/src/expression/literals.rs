//! Primary expressions: names, literals and arrow functions.

use super::lexer::{TokenKind, TokenKind::Punctuation};
use super::*;

impl<'s> Parser<'s, '_> {
    pub(super) fn primary(&mut self) -> Parsed<Expr<'s>> {
        let start = self.start();
        let kind = match self.peek() {
            TokenKind::Identifier(_) | Punctuation(b'(') if self.is_at_arrow() => self.arrow()?,
            Punctuation(b'(') => {
                self.next += 1;
                let inner = self.pipe()?;
                self.expect(b')')?;
                ExprKind::Parenthesized(inner.into())
            }
            Punctuation(b'[') => ExprKind::Array(self.list(b']', Self::item)?),
            Punctuation(b'{') => ExprKind::Object(self.list(b'}', Self::property)?),
            TokenKind::TemplatePart(_) | TokenKind::TemplateEnd(_) => self.template_literal(None)?,
            _ => self.single_token()?,
        };
        self.node(start, kind)
    }

    fn single_token(&mut self) -> Parsed<ExprKind<'s>> {
        let kind = match self.peek() {
            TokenKind::Identifier(name) => self.name(name),
            TokenKind::Keyword("this") => ExprKind::This,
            TokenKind::Keyword("null") => ExprKind::Literal(Literal::Null),
            TokenKind::Keyword("undefined") => ExprKind::Literal(Literal::Undefined),
            TokenKind::Keyword("true") => ExprKind::Literal(Literal::Boolean(true)),
            TokenKind::Keyword("false") => ExprKind::Literal(Literal::Boolean(false)),
            TokenKind::Number(value) => ExprKind::Literal(Literal::Number(value)),
            TokenKind::String(value) => ExprKind::Literal(Literal::String(value)),
            TokenKind::Regex(text) => {
                let (body, flags) = text[1..].rsplit_once('/').unwrap_or_default();
                ExprKind::Regex { body, flags }
            }
            _ => return Err(self.unexpected("a value")),
        };
        self.next += 1;
        Ok(kind)
    }

    fn name(&mut self, name: &'s str) -> ExprKind<'s> {
        if self.parameters.contains(&name) {
            return ExprKind::Parameter(name);
        }
        self.shared.name_count += 1;
        ExprKind::Name(name, NameId(self.shared.name_count - 1))
    }

    /// From the opening bracket on. The last item may have a comma.
    fn list<T>(&mut self, close: u8, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.next += 1;
        let mut items = Vec::new();
        while self.peek() != Punctuation(close) {
            items.push(item(self)?);
            if !self.eat(b',') {
                break;
            }
        }
        self.expect(close)?;
        Ok(items)
    }

    /// An element of an array, or an argument.
    pub(super) fn item(&mut self) -> Parsed<Expr<'s>> {
        let start = self.start();
        if !self.eat_token(TokenKind::Spread) {
            return self.pipe();
        }
        let spread = self.pipe()?;
        self.node(start, ExprKind::Spread(spread.into()))
    }

    fn property(&mut self) -> Parsed<Property<'s>> {
        let (kind, key) = match self.peek() {
            TokenKind::Spread => (PropertyKind::Spread, self.take_as("")),
            TokenKind::String(key) | TokenKind::TemplateEnd(key) => (PropertyKind::Quoted, self.take_as(key)),
            _ => (PropertyKind::Plain, self.word("the name of a property")?),
        };
        if kind == PropertyKind::Quoted {
            self.expect(b':')?;
        } else if kind == PropertyKind::Plain && !self.eat(b':') {
            let name = self.name(key.name);
            return Ok(Property { kind: PropertyKind::Shorthand, key, value: self.node(key.span.start, name)? });
        }
        Ok(Property { kind, key, value: self.pipe()? })
    }

    pub(super) fn template_literal(&mut self, tag: Option<Box<Expr<'s>>>) -> Parsed<ExprKind<'s>> {
        let (mut strings, mut expressions) = (Vec::new(), Vec::new());
        while let TokenKind::TemplatePart(text) = self.peek() {
            self.next += 1;
            strings.push(text);
            expressions.push(self.pipe()?);
            self.expect(b'}')?;
        }
        let TokenKind::TemplateEnd(text) = self.peek() else { return Err(self.unexpected("the end of the literal")) };
        self.next += 1;
        strings.push(text);
        Ok(ExprKind::TemplateLiteral { tag, strings, expressions })
    }

    fn is_at_arrow(&self) -> bool {
        if self.peek() != Punctuation(b'(') {
            return matches!(self.ahead(1), TokenKind::Arrow);
        }
        let mut close = 1;
        while matches!(self.ahead(close), TokenKind::Identifier(_) | Punctuation(b',')) {
            close += 1;
        }
        self.ahead(close) == Punctuation(b')') && self.ahead(close + 1) == TokenKind::Arrow
    }

    fn arrow(&mut self) -> Parsed<ExprKind<'s>> {
        let mut parameters = Vec::new();
        if !self.eat(b'(') {
            parameters.push(self.word("a parameter")?);
        } else if !self.eat(b')') {
            parameters.push(self.word("a parameter")?);
            while self.eat(b',') {
                parameters.push(self.word("a parameter")?);
            }
            self.expect(b')')?;
        }
        self.eat_token(TokenKind::Arrow);
        if self.peek() == Punctuation(b'{') {
            return Err("The body of an arrow function is one expression. Put an object in parentheses.".into());
        }
        let outer = (self.parameters.len(), std::mem::replace(&mut self.purpose, Purpose::Action));
        self.parameters.extend(parameters.iter().map(|parameter| parameter.name));
        let body = self.conditional()?.into();
        self.parameters.truncate(outer.0);
        self.purpose = outer.1;
        Ok(ExprKind::Arrow { parameters, body })
    }
}
