//! The grammar of expressions, from the loosest binding to the tightest. `literals` has the primary ones.

use std::ops::Range;

use ngc_diagnostics::Span;
use smallvec::SmallVec;

use super::lexer::{self, TokenKind, TokenKind::Punctuation};
use super::*;
use crate::MAX_DEPTH;

pub(super) struct Parser<'s, 'p> {
    pub shared: &'p mut Expressions<'s>,
    pub input: &'p Excerpt<'s>,
    part: Range<usize>,
    /// The index of the next token.
    pub next: usize,
    pub purpose: Purpose,
    /// The parameters of the enclosing arrow functions.
    pub parameters: Vec<&'s str>,
    /// How deeply parsing has recursed.
    depth: u32,
    /// The heights of the expressions that have no parent yet. `a + a + …` grows high without recursion.
    heights: SmallVec<u32, 16>,
}

impl<'s, 'p> Parser<'s, 'p> {
    pub fn new(
        shared: &'p mut Expressions<'s>,
        input: &'p Excerpt<'s>,
        part: Range<usize>,
        purpose: Purpose,
    ) -> Parsed<Self> {
        lexer::tokenize(input.text, part.clone(), shared.strings, shared.version, &mut shared.tokens)?;
        for &word in shared.later_keywords {
            let uses = shared.tokens.iter_mut().filter(|token| token.kind == TokenKind::Keyword(word));
            uses.for_each(|token| token.kind = TokenKind::Identifier(word));
        }
        Ok(Self { shared, input, part, next: 0, purpose, parameters: Vec::new(), depth: 0, heights: SmallVec::new() })
    }

    pub fn statements(&mut self) -> Parsed<Expr<'s>> {
        if self.peek() == TokenKind::End {
            let span = self.input.map.span(Span::new(self.part.start as u32, self.part.end as u32));
            return Ok(Expr { span, kind: ExprKind::Empty });
        }
        let start = self.start();
        let mut statements: SmallVec<Expr, 1> = SmallVec::new();
        while self.peek() != TokenKind::End {
            statements.push(self.pipe()?);
            match self.peek() {
                Punctuation(b';') if self.purpose == Purpose::Binding => {
                    return Err("Only an event handler can have a `;`.".into());
                }
                Punctuation(b';') | TokenKind::End => while self.eat(b';') {},
                _ => return Err(self.unexpected("an operator or the end of the expression")),
            }
        }
        if statements.len() == 1 {
            return Ok(statements.remove(0));
        }
        self.node(start, ExprKind::Statements(statements.into_vec()))
    }

    pub fn pipe(&mut self) -> Parsed<Expr<'s>> {
        let start = self.start();
        let mut result = self.conditional()?;
        while self.eat(b'|') {
            if self.purpose == Purpose::Action {
                return Err("An event handler or an arrow function cannot use a pipe.".into());
            }
            let name = self.word("the name of a pipe")?;
            let mut arguments = Vec::new();
            while self.eat(b':') {
                arguments.push(self.conditional()?);
            }
            result = self.node(start, ExprKind::Pipe { input: result.into(), name, arguments })?;
        }
        Ok(result)
    }

    pub fn conditional(&mut self) -> Parsed<Expr<'s>> {
        let start = self.start();
        let condition = self.nested(|this| this.binary(0))?;
        if !self.eat(b'?') {
            return Ok(condition);
        }
        let then = self.nested(Self::pipe)?.into();
        self.expect(b':')?;
        let otherwise = self.nested(Self::pipe)?.into();
        self.node(start, ExprKind::Conditional { condition: condition.into(), then, otherwise })
    }

    /// Takes the operators that bind more tightly than `looser`.
    fn binary(&mut self, looser: u8) -> Parsed<Expr<'s>> {
        let start = self.start();
        let mut left = self.prefix()?;
        loop {
            let operator = match self.peek() {
                TokenKind::Binary(operator) => operator,
                TokenKind::Keyword("in") => BinaryOperator::In,
                TokenKind::Keyword("instanceof") => BinaryOperator::Instanceof,
                _ => return Ok(left),
            };
            let tightness = tightness(operator);
            if tightness <= looser {
                return Ok(left);
            }
            self.next += 1;
            let right = if operator != BinaryOperator::Power {
                self.binary(tightness)?
            } else if matches!(left.kind, ExprKind::Unary { .. }) {
                return Err("An operand with a sign or `!` needs parentheses before `**`.".into());
            } else {
                self.nested(|this| this.binary(tightness - 1))?
            };
            left = self.node(start, ExprKind::Binary { operator, left: left.into(), right: right.into() })?;
        }
    }

    fn prefix(&mut self) -> Parsed<Expr<'s>> {
        let start = self.start();
        let operator = match self.peek() {
            TokenKind::Binary(BinaryOperator::Add) => UnaryOperator::Plus,
            TokenKind::Binary(BinaryOperator::Subtract) => UnaryOperator::Minus,
            Punctuation(b'!') => UnaryOperator::Not,
            TokenKind::Keyword("typeof") => UnaryOperator::Typeof,
            TokenKind::Keyword("void") => UnaryOperator::Void,
            TokenKind::Update(operator) => {
                self.next += 1;
                let target = self.nested(Self::prefix)?;
                return self.update(start, operator, Fixity::Prefix, target);
            }
            _ => return self.postfix(),
        };
        self.next += 1;
        let operand = self.nested(Self::prefix)?.into();
        self.node(start, ExprKind::Unary { operator, operand })
    }

    fn postfix(&mut self) -> Parsed<Expr<'s>> {
        let start = self.start();
        let mut result = self.primary()?;
        loop {
            let kind = match self.peek() {
                Punctuation(b'.' | b'[' | b'(') | TokenKind::SafeDot => self.access(result.into())?,
                TokenKind::TemplatePart(_) | TokenKind::TemplateEnd(_) => self.template_literal(Some(result.into()))?,
                TokenKind::Assignment(operator) => self.assignment(operator, result)?,
                Punctuation(b'!') => {
                    self.next += 1;
                    ExprKind::NonNull(result.into())
                }
                TokenKind::Update(operator) => {
                    self.next += 1;
                    return self.update(start, operator, Fixity::Postfix, result);
                }
                _ => return Ok(result),
            };
            result = self.node(start, kind)?;
        }
    }

    fn access(&mut self, receiver: Box<Expr<'s>>) -> Parsed<ExprKind<'s>> {
        let access = if self.eat_token(TokenKind::SafeDot) { Access::Safe } else { Access::Plain };
        if self.eat(b'[') {
            let key = self.pipe()?.into();
            self.expect(b']')?;
            Ok(ExprKind::Index { receiver, access, key })
        } else if self.eat(b'(') {
            let mut arguments = Vec::new();
            while !(arguments.is_empty() && self.peek() == Punctuation(b')')) {
                arguments.push(self.item()?);
                if !self.eat(b',') {
                    break;
                }
            }
            self.expect(b')')?;
            Ok(ExprKind::Call { callee: receiver, access, arguments })
        } else {
            self.next += usize::from(access == Access::Plain);
            Ok(ExprKind::Member { receiver, access, name: self.word("the name of a property")? })
        }
    }

    /// An assignment binds to the name or member right before it, so `a && b = c` assigns to `b`.
    fn assignment(&mut self, operator: Option<BinaryOperator>, target: Expr<'s>) -> Parsed<ExprKind<'s>> {
        // Angular lets a binding assign to `a[b]`.
        if !matches!(target.kind, ExprKind::Index { .. }) {
            self.check_writing_is_allowed()?;
        }
        check_writable(&target)?;
        self.next += 1;
        Ok(ExprKind::Assignment { operator, target: target.into(), value: self.conditional()?.into() })
    }

    fn update(&mut self, start: u32, operator: UpdateOperator, fixity: Fixity, target: Expr<'s>) -> Parsed<Expr<'s>> {
        self.check_writing_is_allowed()?;
        let mut written = &target;
        while let ExprKind::Parenthesized(inner) | ExprKind::NonNull(inner) = &written.kind {
            written = inner;
        }
        check_writable(written)?;
        self.node(start, ExprKind::Update { operator, fixity, target: target.into() })
    }

    fn check_writing_is_allowed(&self) -> Parsed<()> {
        match self.purpose {
            Purpose::Action => Ok(()),
            Purpose::Binding => Err("Only an event handler can assign.".into()),
        }
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Expr<'s>>) -> Parsed<Expr<'s>> {
        self.depth += 1;
        check_depth(self.depth)?;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Finishes an expression that ends with the last token taken.
    pub fn node(&mut self, start: u32, kind: ExprKind<'s>) -> Parsed<Expr<'s>> {
        let expression = Expr { span: self.span_from(start), kind };
        let mut height = 0;
        expression.for_each_child(|_| height = height.max(self.heights.pop().unwrap_or(0)));
        check_depth(height)?;
        self.heights.push(height + 1);
        Ok(expression)
    }

    pub fn peek(&self) -> TokenKind<'s> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> TokenKind<'s> {
        self.shared.tokens.get(self.next + distance).map_or(TokenKind::End, |token| token.kind)
    }

    /// Where the next token starts in the template, or where the last one ends if there is none.
    pub fn start(&self) -> u32 {
        self.shared.tokens.get(self.next).map_or_else(|| self.end(), |token| self.input.map.original(token.span.start))
    }

    fn end(&self) -> u32 {
        let last = self.shared.tokens[..self.next].last();
        self.input.map.original(last.map_or(self.part.end as u32, |token| token.span.end))
    }

    pub fn span_from(&self, start: u32) -> Span {
        Span::new(start, self.end())
    }

    pub fn eat_token(&mut self, kind: TokenKind) -> bool {
        let found = self.peek() == kind;
        self.next += usize::from(found);
        found
    }

    pub fn eat(&mut self, punctuation: u8) -> bool {
        let found = matches!(self.peek(), Punctuation(next) if next == punctuation);
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, punctuation: u8) -> Parsed<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.unexpected(&format!("`{}`", punctuation as char))) }
    }

    /// An identifier or a keyword.
    pub fn word(&mut self, expected: &str) -> Parsed<Identifier<'s>> {
        match self.peek() {
            TokenKind::Identifier(name) | TokenKind::Keyword(name) => Ok(self.take_as(name)),
            _ => Err(self.unexpected(expected)),
        }
    }

    pub fn take_as(&mut self, name: &'s str) -> Identifier<'s> {
        let start = self.start();
        self.next += 1;
        Identifier { name, span: self.span_from(start) }
    }

    pub fn unexpected(&self, expected: &str) -> String {
        let before = self.shared.tokens[..self.next].last().map(|token| token.span.text(self.input.text));
        let after = before.map(|text| format!(" after `{text}`")).unwrap_or_default();
        match self.shared.tokens.get(self.next) {
            Some(token) => format!("Expected {expected}{after}, but found `{}`.", token.span.text(self.input.text)),
            None => format!("Expected {expected}{after}, but the expression ends there."),
        }
    }
}

/// Unlike in JavaScript, `??` binds more tightly than `&&`, and mixes with it.
fn tightness(operator: BinaryOperator) -> u8 {
    use BinaryOperator::*;
    match operator {
        Or => 1,
        And => 2,
        Coalesce => 3,
        Equal | NotEqual | Identical | NotIdentical => 4,
        Less | Greater | LessOrEqual | GreaterOrEqual | In | Instanceof => 5,
        Add | Subtract => 6,
        Multiply | Divide | Remainder => 7,
        Power => 8,
    }
}

fn check_writable(target: &Expr) -> Parsed<()> {
    match target.kind {
        ExprKind::Member { access: Access::Safe, .. } | ExprKind::Index { access: Access::Safe, .. } => {
            Err("What `?.` reads cannot be assigned to.".into())
        }
        ExprKind::Name(..) | ExprKind::Parameter(_) | ExprKind::Member { .. } | ExprKind::Index { .. } => Ok(()),
        _ => Err("Only a name, a property or an index can be assigned to.".into()),
    }
}

fn check_depth(depth: u32) -> Parsed<()> {
    if depth > MAX_DEPTH { Err(format!("The expression is nested more than {MAX_DEPTH} deep.")) } else { Ok(()) }
}
