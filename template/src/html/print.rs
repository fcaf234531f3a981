//! The first two stages of parsing, for people to read.

use super::lexer::{self, TokenKind};
use super::{Node, nesting};
use crate::{Options, Strings};

/// One token a line: its range, its kind and its text.
pub fn print_tokens(source: &str) -> String {
    let strings = Strings::default();
    let tokens = lexer::tokenize(source, &Options::default(), &strings, &mut Vec::new());
    let line = |token: &lexer::Token| {
        let kind = match token.kind {
            TokenKind::Text(_) => "text",
            TokenKind::Comment => "comment",
            TokenKind::StartTag { .. } => "start tag",
            TokenKind::EndTag(_) => "end tag",
            TokenKind::BlockStart(_) => "block start",
            TokenKind::BlockEnd => "block end",
            TokenKind::Let(_) => "let",
            TokenKind::Invalid => "invalid",
            TokenKind::IcuStart { .. } => "ICU start",
            TokenKind::CaseStart { .. } => "case start",
            TokenKind::CaseEnd => "case end",
            TokenKind::IcuEnd => "ICU end",
        };
        format!("{:>5}..{:<5} {kind:<11} {:?}\n", token.span.start, token.span.end, token.span.text(source))
    };
    tokens.iter().map(line).collect()
}

/// One node a line, indented by its depth.
pub fn print_markup(source: &str) -> String {
    let (strings, mut errors, mut out) = (Strings::default(), Vec::new(), String::new());
    let tokens = lexer::tokenize(source, &Options::default(), &strings, &mut errors);
    print_nodes(&nesting::nest(tokens, source, &strings, &mut errors), source, "", &mut out);
    out
}

fn print_nodes(nodes: &[Node], source: &str, indent: &str, out: &mut String) {
    let inner = format!("{indent}  ");
    for node in nodes {
        match node {
            Node::Element(element) => {
                *out += &format!("{indent}element {}\n", element.name);
                for attribute in &element.attributes {
                    let value = attribute.value.as_ref().map(|value| format!(" = {:?}", value.span.text(source)));
                    *out += &format!("{inner}attribute {}{}\n", attribute.name, value.unwrap_or_default());
                }
                print_nodes(&element.children, source, &inner, out);
            }
            Node::Block(block) => {
                let parameters: Vec<_> = block.parameters.iter().map(|parameter| parameter.text(source)).collect();
                *out += &format!("{indent}block {} {parameters:?}\n", block.name);
                print_nodes(&block.children, source, &inner, out);
            }
            Node::Icu(icu) => {
                *out += &format!("{indent}{} {:?}\n", icu.kind, icu.switch.text(source));
                for (value, children) in &icu.cases {
                    *out += &format!("{inner}case {value}\n");
                    print_nodes(children, source, &format!("{inner}  "), out);
                }
            }
            Node::Let(it) => *out += &format!("{indent}let {} = {:?}\n", it.name.name, it.value.text(source)),
            Node::Text(text) => *out += &format!("{indent}text {:?}\n", text.span.text(source)),
            Node::Comment(span) => *out += &format!("{indent}comment {:?}\n", span.text(source)),
        }
    }
}
