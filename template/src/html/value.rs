//! Turns ranges of the source into strings: references decoded, line endings made `\n`, whitespace collapsed.

use ngc_diagnostics::Span;

use super::entities::{Entity, KEPT_SPACE};
use super::{Attribute, Element, MarkKind, Node, Text};
use crate::Strings;
use crate::text::{Excerpt, OffsetMap};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whitespace {
    Keep,
    /// Blank text is dropped, and a run of two or more whitespace characters becomes one space.
    Collapse,
}

impl Whitespace {
    pub const OPT_OUT: &str = "ngPreserveWhitespaces";

    pub fn inside(self, element: &Element) -> Self {
        let is_exempt = matches!(element.name, "pre" | "template" | "textarea" | "script" | "style")
            || element.attributes.iter().any(|attribute| attribute.name == Self::OPT_OUT);
        if is_exempt { Self::Keep } else { self }
    }
}

/// A list of nodes, and how its whitespace is treated.
#[derive(Clone, Copy)]
pub(crate) struct Siblings<'h, 's> {
    pub nodes: &'h [Node<'s>],
    pub whitespace: Whitespace,
    /// Blank text beside an ICU message is kept, except at the top of a template.
    pub is_top: bool,
}

impl<'h, 's> Siblings<'h, 's> {
    pub fn new(nodes: &'h [Node<'s>], whitespace: Whitespace) -> Self {
        Self { nodes, whitespace, is_top: false }
    }

    /// The nodes, without blank text if that is dropped.
    pub fn iter(self, decoder: Decoder<'s>) -> impl Iterator<Item = &'h Node<'s>> {
        let is_icu = move |index: usize| !self.is_top && matches!(self.nodes.get(index), Some(Node::Icu(_)));
        let is_dropped = move |index: usize, node: &Node| {
            self.whitespace == Whitespace::Collapse
                && matches!(node, Node::Text(text) if decoder.is_blank(text))
                && !(is_icu(index.wrapping_sub(1)) || is_icu(index + 1))
        };
        self.nodes.iter().enumerate().filter(move |&(index, node)| !is_dropped(index, node)).map(|(_, node)| node)
    }
}

/// Unlike other whitespace, a no-break space is content.
fn is_collapsible(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r')
        || matches!(character, '\u{1680}' | '\u{180e}' | '\u{2000}'..='\u{200a}' | '\u{2028}' | '\u{2029}')
        || matches!(character, '\u{202f}' | '\u{205f}' | '\u{3000}' | '\u{feff}')
}

#[derive(Clone, Copy)]
pub(crate) struct Decoder<'s> {
    pub source: &'s str,
    pub strings: &'s Strings,
}

impl<'s> Decoder<'s> {
    fn is_blank(self, text: &Text) -> bool {
        let is_blank = |text: &str| text.trim_ascii_start().chars().all(is_collapsible);
        match text.marks.first() {
            None => is_blank(text.span.text(self.source)),
            Some(mark) if matches!(mark.kind, MarkKind::Interpolation { .. }) => false,
            Some(_) => is_blank(self.decode(text, Spaces::AsWritten).text),
        }
    }

    /// The value of text between tags.
    pub fn text(self, text: &Text, whitespace: Whitespace) -> Excerpt<'s> {
        self.decode(text, if whitespace == Whitespace::Keep { Spaces::Shown } else { Spaces::Collapsed })
    }

    pub fn attribute(self, attribute: &Attribute) -> Excerpt<'s> {
        match &attribute.value {
            Some(value) => self.decode(value, Spaces::AsWritten),
            None => Excerpt::verbatim("", attribute.name_span.end),
        }
    }

    /// A range in which references mean nothing.
    pub fn plain(self, span: Span, whitespace: Whitespace) -> Excerpt<'s> {
        let spaces = if whitespace == Whitespace::Keep { Spaces::AsWritten } else { Spaces::Collapsed };
        self.decode(&Text { span, marks: Vec::new() }, spaces)
    }

    fn decode(self, text: &Text, spaces: Spaces) -> Excerpt<'s> {
        let written = text.span.text(self.source);
        if !needs_decoding(text, written, spaces) {
            return Excerpt::verbatim(written, text.span.start);
        }
        let (value, map) = (String::with_capacity(written.len()), OffsetMap::at(text.span.start));
        let mut writer = Writer { source: self.source, spaces, value, map, done: text.span.start, run: None };
        for mark in &text.marks {
            match mark.kind {
                MarkKind::Entity(entity) => writer.entity(entity, mark.span),
                MarkKind::Interpolation { expression } => writer.lenient_entities(expression),
            }
        }
        writer.copy_to(text.span.end);
        writer.map.resume(writer.value.len(), text.span.end);
        Excerpt { text: self.strings.keep(writer.value), map: writer.map }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spaces {
    AsWritten,
    /// `&ngsp;` becomes a space.
    Shown,
    Collapsed,
}

fn needs_decoding(text: &Text, written: &str, spaces: Spaces) -> bool {
    let has_references = !text.marks.is_empty() && written.contains('&') && written.contains(';');
    let has_run = || written.as_bytes().windows(2).any(|pair| pair[0] <= b' ' && pair[1] <= b' ');
    has_references
        || written.contains('\r')
        || (spaces != Spaces::AsWritten && !written.is_ascii())
        || (spaces == Spaces::Collapsed && has_run())
}

struct Writer<'s> {
    source: &'s str,
    spaces: Spaces,
    value: String,
    map: OffsetMap,
    /// How far the source has been read.
    done: u32,
    /// Where the whitespace at the end of the value starts.
    run: Option<usize>,
}

impl Writer<'_> {
    fn copy_to(&mut self, end: u32) {
        let part = Span::new(self.done, end).text(self.source);
        for (index, character) in part.char_indices() {
            if character == '\n' && part[..index].ends_with('\r') {
                continue;
            }
            self.push(if character == '\r' { '\n' } else { character }, self.done + index as u32);
        }
        self.done = end;
    }

    fn entity(&mut self, entity: Entity, span: Span) {
        self.copy_to(span.start);
        entity.chars().for_each(|character| self.push(character, span.start));
        self.done = span.end;
    }

    /// In an expression, whatever is between `&` and `;` is decoded if it can be, and else stays.
    fn lenient_entities(&mut self, expression: Span) {
        let mut rest = expression.text(self.source);
        while let Some((name, after)) = rest.split_once('&').and_then(|(_, after)| after.split_once(';')) {
            let start = expression.end - (after.len() + name.len() + 2) as u32;
            rest = after;
            if let Some(entity) = Entity::parse(name) {
                let (entity, length) = entity.join_surrogate_pair(after).unwrap_or((entity, 0));
                rest = &after[length..];
                self.entity(entity, Span::new(start, expression.end - rest.len() as u32));
            }
        }
    }

    fn push(&mut self, character: char, offset: u32) {
        let character = if character == KEPT_SPACE && self.spaces != Spaces::AsWritten { ' ' } else { character };
        let is_collapsed = self.spaces == Spaces::Collapsed && is_collapsible(character);
        if let Some(start) = self.run.filter(|_| is_collapsed) {
            self.value.truncate(start);
            self.value.push(' ');
            return;
        }
        self.run = is_collapsed.then_some(self.value.len());
        self.map.resume(self.value.len(), offset);
        self.value.push(character);
    }
}
