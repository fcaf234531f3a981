//! The value of a `*` attribute: `*ngFor="let item of items; index as i"`.

use ngc_diagnostics::Span;

use super::lexer::TokenKind;
use super::*;

pub enum Clause<'s> {
    /// `key: value`. Every key but the first starts with the first: `ngForOf`.
    Binding { key: Identifier<'s>, value: Option<Expr<'s>>, span: Span },
    /// `let name = value` or `value as name`
    Variable { name: Identifier<'s>, value: Option<Identifier<'s>>, span: Span },
}

impl<'s> Expressions<'s> {
    pub fn parse_microsyntax(&mut self, directive: Identifier<'s>, input: &Excerpt<'s>) -> Parsed<Vec<Clause<'s>>> {
        let mut parser = Parser::new(self, input, 0..input.text.len(), Purpose::Binding)?;
        let mut clauses = Vec::new();
        parser.binding_clause(directive, &mut clauses)?;
        while parser.peek() != TokenKind::End {
            let start = parser.start();
            if parser.eat_token(TokenKind::Keyword("let")) {
                let name = parser.key()?;
                let value = parser.eat_token(TokenKind::Assignment(None)).then(|| parser.key()).transpose()?;
                clauses.push(Clause::Variable { name, value, span: parser.end_clause(start) });
            } else {
                let key = parser.key()?;
                if parser.peek() == TokenKind::Keyword("as") {
                    clauses.push(parser.alias_clause(key)?);
                } else {
                    let (first, rest) = key.name.split_at(key.name.ceil_char_boundary(1));
                    let name = parser.shared.strings.keep([directive.name, &first.to_uppercase(), rest].concat());
                    parser.binding_clause(Identifier { name, ..key }, &mut clauses)?;
                }
            }
            parser.end_clause(start);
        }
        Ok(clauses)
    }
}

impl<'s> Parser<'s, '_> {
    fn binding_clause(&mut self, key: Identifier<'s>, clauses: &mut Vec<Clause<'s>>) -> Parsed<()> {
        self.eat(b':');
        let has_value = !matches!(self.peek(), TokenKind::End | TokenKind::Keyword("as" | "let"));
        let value = has_value.then(|| self.pipe()).transpose()?;
        let has_alias = self.peek() == TokenKind::Keyword("as");
        clauses.push(Clause::Binding { key, value, span: self.end_clause(key.span.start) });
        if has_alias {
            clauses.push(self.alias_clause(key)?);
        }
        Ok(())
    }

    fn alias_clause(&mut self, value: Identifier<'s>) -> Parsed<Clause<'s>> {
        self.next += 1;
        let name = self.key()?;
        Ok(Clause::Variable { name, value: Some(value), span: self.end_clause(value.span.start) })
    }

    /// Takes a separator if there is one, and gives the span up to the next clause.
    fn end_clause(&mut self, start: u32) -> Span {
        let _ = self.eat(b';') || self.eat(b',');
        Span::new(start, self.start())
    }

    /// Words or strings, joined by hyphens.
    fn key(&mut self) -> Parsed<Identifier<'s>> {
        let piece = |this: &mut Self| match this.peek() {
            TokenKind::String(text) => Ok(this.take_as(text)),
            _ => this.word("a key or `let`"),
        };
        let first = piece(self)?;
        let mut pieces = smallvec::SmallVec::<&str, 2>::from([first.name]);
        while self.eat_token(TokenKind::Binary(BinaryOperator::Subtract)) {
            pieces.push(piece(self)?.name);
        }
        let name = if pieces.len() == 1 { first.name } else { self.shared.strings.keep(pieces.join("-")) };
        Ok(Identifier { name, span: self.span_from(first.span.start) })
    }
}
