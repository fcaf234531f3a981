//! Puts tokens inside each other, with the end tags and namespaces that HTML implies.

use std::iter::Peekable;
use std::vec;

use ngc_diagnostics::Span;

use super::lexer::{Name, TagEnd, Token, TokenKind};
use super::{Attribute, Block, Element, Icu, Node, Text, skip_leading_space, tags};
use crate::{MAX_DEPTH, ParseError, Strings, join_namespace, split_namespace};

pub fn nest<'s>(
    tokens: Vec<Token<'s>>,
    source: &'s str,
    strings: &'s Strings,
    errors: &mut Vec<ParseError>,
) -> Vec<Node<'s>> {
    let tokens = tokens.into_iter().peekable();
    let mut builder = Builder {
        tokens,
        source,
        strings,
        errors,
        open: Vec::new(),
        finished: Vec::new(),
        floor: 0,
        is_abandoned: false,
    };
    builder.content();
    builder.close_to_floor();
    builder.finished
}

enum Container<'s> {
    Element(Element<'s>),
    Block(Block<'s>),
    IcuCase,
}

struct Open<'s> {
    container: Container<'s>,
    /// Where its children start among the finished nodes.
    first_child: usize,
}

struct Builder<'s, 'e> {
    tokens: Peekable<vec::IntoIter<Token<'s>>>,
    source: &'s str,
    strings: &'s Strings,
    errors: &'e mut Vec<ParseError>,
    open: Vec<Open<'s>>,
    /// The top-level nodes so far, followed by the children of each open container.
    finished: Vec<Node<'s>>,
    /// How many open containers are out of reach, because an ICU case is a fragment of its own.
    floor: usize,
    /// Set past the limit on depth, where more errors would only be noise.
    is_abandoned: bool,
}

impl<'s> Builder<'s, '_> {
    /// Reads to the end of the text or of the current ICU case, and says whether it met the latter.
    fn content(&mut self) -> bool {
        while let Some(Token { kind, span }) = self.tokens.next() {
            // As in Angular, an ICU message right after a void element becomes its child. A start tag closes the void
            // element as it does one with an implied end tag, and so closes nothing else.
            let closes_void_element = !matches!(kind, TokenKind::IcuStart { .. } | TokenKind::StartTag { .. });
            if closes_void_element && self.parent().is_some_and(|parent| tags::is_void(parent.name)) {
                self.close_top();
            }
            match kind {
                TokenKind::Text(text) => self.text(text),
                TokenKind::Comment => self.finished.push(Node::Comment(span)),
                TokenKind::StartTag { name, attributes, end } => self.start_tag(name, attributes, end, span),
                TokenKind::EndTag(name) => self.end_tag(name, span),
                TokenKind::BlockStart(block) => self.start(Container::Block(*block), span),
                TokenKind::BlockEnd => self.block_end(span),
                TokenKind::Let(declaration) => self.finished.push(Node::Let(declaration)),
                TokenKind::IcuStart { switch, kind } => self.icu(Icu { switch, kind, cases: Vec::new(), span }),
                TokenKind::CaseEnd if self.floor > 0 => return true,
                TokenKind::CaseStart { .. } | TokenKind::CaseEnd | TokenKind::IcuEnd | TokenKind::Invalid => {}
            }
        }
        false
    }

    fn text(&mut self, mut text: Text) {
        let is_first = self.open.last().is_some_and(|open| open.first_child == self.finished.len());
        if is_first && self.parent().is_some_and(|parent| tags::ignores_first_newline(parent.name)) {
            text.span.start += match text.span.text(self.source).as_bytes() {
                [b'\r', b'\n', ..] => 2,
                [b'\r' | b'\n', ..] => 1,
                _ => 0,
            };
        }
        if !text.span.is_empty() {
            self.finished.push(Node::Text(text));
        }
    }

    fn start_tag(&mut self, name: Name<'s>, attributes: Vec<Attribute<'s>>, end: TagEnd, span: Span) {
        let name = self.full_name(name);
        if end == TagEnd::SelfClosing && !tags::can_close_itself(name) {
            self.error(
                span,
                format!("`<{name}>` needs an end tag: only void, custom and foreign elements can end in `/>`."),
            );
        }
        if self.parent().is_some_and(|parent| tags::is_void(parent.name) || tags::is_ended_by(parent.name, name)) {
            self.close_top();
        }
        let end_span = (end == TagEnd::SelfClosing).then_some(span);
        let element = Element { name, attributes, children: Vec::new(), start_span: span, end_span };
        match end {
            TagEnd::Open => self.start(Container::Element(element), span),
            TagEnd::SelfClosing | TagEnd::Missing => self.finished.push(Node::Element(element)),
        }
    }

    fn end_tag(&mut self, name: Name<'s>, span: Span) {
        let Name { local, .. } = name;
        if tags::is_void(local) && self.namespace(name).is_empty() {
            return self.error(span, format!("`<{local}>` is a void element, which has no end tag."));
        }
        let expected = (Some(self.namespace(name)).filter(|namespace| !namespace.is_empty()), local);
        let is_start =
            |open: &Container| matches!(open, Container::Element(it) if split_namespace(it.name) == expected);
        if !self.close(is_start, span) {
            self.error(
                span,
                format!("`</{local}>` does not match the open element. An earlier tag may have ended it."),
            );
        }
    }

    fn block_end(&mut self, span: Span) {
        let parent = self.parent().map(|parent| split_namespace(parent.name).1);
        let depth = self.open.len();
        if !self.close(|open| matches!(open, Container::Block(_)), span) {
            let message = match parent.filter(|_| self.open.len() < depth) {
                Some(name) => format!("This `}}` ends a block while `<{name}>` is still open."),
                None => "This `}` ends no block. To show a brace, write `&#125;`.".into(),
            };
            self.error(span, message);
        }
    }

    fn icu(&mut self, mut icu: Icu<'s>) {
        let is_case = |token: &Token| matches!(token.kind, TokenKind::CaseStart { .. });
        while let Some(Token { kind: TokenKind::CaseStart { value, brace }, span }) = self.tokens.next_if(is_case) {
            self.start(Container::IcuCase, span);
            let outer_floor = std::mem::replace(&mut self.floor, self.open.len());
            let is_ended = self.content();
            self.close_to_floor();
            self.floor = outer_floor;
            let first_child = self.open.pop().map_or(0, |case| case.first_child);
            icu.cases.push((value, self.finished.split_off(first_child)));
            if !is_ended {
                return self.error(Span::new(brace, brace + 1), "This case of an ICU message has no `}`.".into());
            }
        }
        match self.tokens.next_if(|token| matches!(token.kind, TokenKind::IcuEnd)) {
            Some(end) => self.finished.push(Node::Icu(Icu { span: icu.span.to(end.span), ..icu })),
            None => {
                let next = self.tokens.peek().map_or(Span::at(self.source.len() as u32), |token| token.span);
                let message = "An ICU message needs another case or its `}` here. To show a brace, write `{{ '{' }}`.";
                self.error(skip_leading_space(next, self.source), message.into());
            }
        }
    }

    fn start(&mut self, container: Container<'s>, span: Span) {
        if self.open.len() == MAX_DEPTH as usize {
            self.error(span, format!("Elements and blocks are nested more than {MAX_DEPTH} deep."));
            self.tokens = Vec::new().into_iter().peekable();
            self.is_abandoned = true;
        }
        self.open.push(Open { container, first_child: self.finished.len() });
    }

    /// Closes the innermost container that is the start, if there is one, with all inside it. Says whether that was
    /// in order.
    fn close(&mut self, is_start: impl Fn(&Container) -> bool, end_span: Span) -> bool {
        let Some(index) = self.open[self.floor..].iter().rposition(|open| is_start(&open.container)) else {
            return false;
        };
        let index = self.floor + index;
        let is_optional =
            |open: &Open| matches!(&open.container, Container::Element(it) if tags::has_optional_end_tag(it.name));
        let is_in_order = self.open[index + 1..].iter().all(is_optional);
        match &mut self.open[index].container {
            Container::Element(element) => element.end_span = Some(end_span),
            Container::Block(block) => block.end_span = end_span,
            Container::IcuCase => {}
        }
        while self.open.len() > index {
            self.close_top();
        }
        is_in_order
    }

    fn close_to_floor(&mut self) {
        while let Some(open) = self.open[self.floor..].last() {
            if let Container::Block(block) = &open.container {
                self.error(block.start_span, format!("The `@{}` block has no `}}`.", block.name));
            }
            self.close_top();
        }
    }

    fn close_top(&mut self) {
        let Some(Open { container, first_child }) = self.open.pop() else { return };
        let children = self.finished.drain(first_child..).collect();
        match container {
            Container::Element(element) => self.finished.push(Node::Element(Element { children, ..element })),
            Container::Block(block) => self.finished.push(Node::Block(Block { children, ..block })),
            Container::IcuCase => {}
        }
    }

    /// The innermost container, if it is an element.
    fn parent(&self) -> Option<&Element<'s>> {
        self.open.last()?.container.as_element()
    }

    fn namespace(&self, name: Name<'s>) -> &'s str {
        let inherited = || {
            let parent = self.open[self.floor..].iter().rev().find_map(|open| open.container.as_element())?;
            let (namespace, local) = split_namespace(parent.name);
            namespace.filter(|_| tags::passes_namespace_on(local))
        };
        if name.prefix.is_empty() {
            tags::own_namespace(name.local).or_else(inherited).unwrap_or("")
        } else {
            name.prefix
        }
    }

    fn full_name(&self, name: Name<'s>) -> &'s str {
        join_namespace(self.namespace(name), name.local, self.strings)
    }

    fn error(&mut self, span: Span, message: String) {
        if !self.is_abandoned {
            self.errors.push(ParseError::new(span, message));
        }
    }
}

impl<'s> Container<'s> {
    fn as_element(&self) -> Option<&Element<'s>> {
        if let Self::Element(element) = self { Some(element) } else { None }
    }
}
