//! Reads markup into messages.

use std::sync::Arc;

use ngc_diagnostics::Span;
use rustc_hash::FxHashMap;

use super::names::Names;
use crate::html::{self, Decoder, MarkKind, Siblings, Whitespace};
use crate::text::trim;
use crate::{Enclosure, IcuMessage, Message, Options, Part, PlaceholderSource, Placeholders};

/// What a node is to the message that it is in.
pub(crate) enum Annotation<'s> {
    Enclosure(Placeholders<'s>),
    Interpolations(Vec<&'s str>),
    Icu { placeholder: Option<&'s str>, message: Arc<Message<'s>> },
}

/// Makes the messages of one template.
pub(crate) struct Translator<'s> {
    decoder: Decoder<'s>,
    options: Options<'s>,
    /// By the offset at which the node starts.
    pub annotations: FxHashMap<u32, Annotation<'s>>,
}

impl<'s> Translator<'s> {
    pub fn new(decoder: Decoder<'s>, options: Options<'s>) -> Self {
        Self { decoder, options, annotations: FxHashMap::default() }
    }

    /// The message for the children of an element whose `i18n` attribute says `meta`. It annotates them.
    pub fn content(&mut self, meta: &'s str, children: Siblings<'_, 's>) -> Option<Arc<Message<'s>>> {
        if let [html::Node::Icu(icu)] = children.nodes {
            let message = self.icu(meta, icu);
            self.annotations.insert(icu.span.start, Annotation::Icu { placeholder: None, message: message.clone() });
            return Some(message);
        }
        // Ids are made from the text as it is written, so that they do not depend on `preserveWhitespaces`.
        let written = Siblings { whitespace: Whitespace::Keep, ..children };
        let mut message = self.identified(meta, |reader| reader.parts(written));
        if children.whitespace == Whitespace::Collapse {
            let Message { parts, placeholders, .. } = self.read(|reader| reader.parts(children));
            message = Message { parts, placeholders, ..message };
        }
        (!message.parts.is_empty()).then(|| message.into())
    }

    pub fn attribute(&mut self, meta: &'s str, value: &html::Text) -> Arc<Message<'s>> {
        self.identified(meta, |reader| vec![reader.text(value, Whitespace::Keep)]).into()
    }

    pub fn icu(&mut self, meta: &'s str, icu: &html::Icu<'s>) -> Arc<Message<'s>> {
        self.identified(meta, |reader| vec![reader.nested_icu(icu)]).into()
    }

    fn read(&mut self, parts: impl FnOnce(&mut Reader<'s, '_>) -> Vec<Part<'s>>) -> Message<'s> {
        let mut reader = Reader {
            names: Names::new(self.decoder.strings),
            decoder: self.decoder,
            translator: self,
            placeholders: Vec::new(),
            positions: FxHashMap::default(),
            place: Place::Top,
            top_icus: Vec::new(),
        };
        let mut parts = parts(&mut reader);
        drop_legacy_ids(&mut parts, &reader.top_icus);
        Message { parts, placeholders: reader.placeholders, ..Message::default() }
    }

    /// `meta` has the form `meaning|description@@id`, where each part is optional.
    fn identified(&mut self, meta: &'s str, parts: impl FnOnce(&mut Reader<'s, '_>) -> Vec<Part<'s>>) -> Message<'s> {
        let meta = trim(meta);
        let (about, custom_id) = meta.split_once("@@").unwrap_or((meta, ""));
        let (meaning, description) =
            about.split_once('|').unwrap_or(if custom_id.contains('|') { (about, "") } else { ("", about) });
        let mut message = Message { meaning, description, custom_id, ..self.read(parts) };
        let strings = self.decoder.strings;
        let decimal_id = strings.keep(message.decimal_id());
        message.id = if custom_id.is_empty() { decimal_id } else { custom_id };
        if self.options.legacy_message_ids {
            message.legacy_ids = vec![strings.keep(message.sha1_id()), decimal_id];
        }
        message
    }
}

/// An outer message refers to an ICU message by its new id if that only occurs inside elements.
fn drop_legacy_ids(parts: &mut [Part], kept: &[&str]) {
    for part in parts {
        match part {
            Part::IcuPlaceholder { name, message, .. } if !kept.contains(name) => {
                Arc::make_mut(message).legacy_ids.clear()
            }
            Part::Group(children)
            | Part::Element(Enclosure { children, .. })
            | Part::Block(Enclosure { children, .. }) => {
                drop_legacy_ids(children, kept);
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Top,
    InElement,
    InIcu,
}

struct Reader<'s, 't> {
    translator: &'t mut Translator<'s>,
    decoder: Decoder<'s>,
    names: Names<'s>,
    placeholders: Vec<PlaceholderSource<'s>>,
    /// Indices of `placeholders`.
    positions: FxHashMap<&'s str, usize>,
    place: Place,
    /// The placeholders of the ICU messages that are in no element.
    top_icus: Vec<&'s str>,
}

impl<'s> Reader<'s, '_> {
    fn parts(&mut self, siblings: Siblings<'_, 's>) -> Vec<Part<'s>> {
        let nodes = siblings.iter(self.decoder);
        let part = |node: &html::Node<'s>| match node {
            html::Node::Comment(_) | html::Node::Let(_) => None,
            html::Node::Text(text) => Some(self.annotated_text(text, siblings.whitespace)),
            html::Node::Element(element) => Some(self.element(element, siblings.whitespace)),
            html::Node::Block(block) => Some(self.block(block, siblings.whitespace)),
            html::Node::Icu(icu) if self.place == Place::InIcu => Some(self.nested_icu(icu)),
            html::Node::Icu(icu) => Some(self.icu_placeholder(icu)),
        };
        nodes.filter_map(part).collect()
    }

    fn parts_in(&mut self, place: Place, siblings: Siblings<'_, 's>) -> Vec<Part<'s>> {
        let outer = self.place;
        self.place = outer.max(place);
        let parts = self.parts(siblings);
        self.place = outer;
        parts
    }

    fn annotated_text(&mut self, text: &html::Text, whitespace: Whitespace) -> Part<'s> {
        let part = self.text(text, whitespace);
        if let Part::Group(pieces) = &part {
            let name = |piece: &Part<'s>| if let Part::Interpolation { name, .. } = *piece { Some(name) } else { None };
            self.annotate(text.span, Annotation::Interpolations(pieces.iter().filter_map(name).collect()));
        }
        part
    }

    fn text(&mut self, text: &html::Text, whitespace: Whitespace) -> Part<'s> {
        let mut pieces = Vec::new();
        let mut literal = String::new();
        let mut literal_start = text.span.start;
        let mut done = text.span.start;
        for mark in &text.marks {
            literal += self.decoder.plain(Span::new(done, mark.span.start), whitespace).text;
            done = mark.span.end;
            match mark.kind {
                MarkKind::Entity(entity) => literal.extend(entity.chars()),
                MarkKind::Interpolation { expression } => {
                    pieces
                        .extend(self.literal(std::mem::take(&mut literal), Span::new(literal_start, mark.span.start)));
                    literal_start = done;
                    let expression = self.decoder.plain(expression, Whitespace::Keep).text;
                    let name = self.names.interpolation(expression);
                    self.define(name, self.decoder.plain(mark.span, Whitespace::Keep).text, mark.span);
                    pieces.push(Part::Interpolation { name, expression, span: mark.span });
                }
            }
        }
        literal += self.decoder.plain(Span::new(done, text.span.end), whitespace).text;
        let last = self.literal(literal, Span::new(literal_start, text.span.end));
        match last {
            Some(only) if pieces.is_empty() => only,
            _ => Part::Group(pieces.into_iter().chain(last).collect()),
        }
    }

    fn literal(&self, value: String, span: Span) -> Option<Part<'s>> {
        (!value.is_empty()).then(|| Part::Text { value: self.decoder.strings.keep(value), span })
    }

    fn element(&mut self, element: &html::Element<'s>, whitespace: Whitespace) -> Part<'s> {
        let children = self.parts_in(Place::InElement, Siblings::new(&element.children, whitespace.inside(element)));
        let attributes = element.attributes.iter().map(|it| (it.name, self.decoder.attribute(it).text)).collect();
        let names = self.names.element(element.name, attributes);
        let html::Element { start_span, end_span, .. } = *element;
        self.define(names.start, start_span.text(self.decoder.source), start_span);
        if let Some(close) = names.close {
            self.define(
                close,
                self.decoder.strings.keep(format!("</{}>", element.name)),
                end_span.unwrap_or(start_span),
            );
        }
        self.annotate(start_span, Annotation::Enclosure(names));
        Part::Element(Enclosure { names, children, start_span, end_span })
    }

    fn block(&mut self, block: &html::Block<'s>, whitespace: Whitespace) -> Part<'s> {
        let children = self.parts(Siblings::new(&block.children, whitespace));
        if block.name == "switch" {
            return Part::Group(children);
        }
        let source = self.decoder.source;
        let names = self.names.block(block.name, block.parameters.iter().map(|span| span.text(source)).collect());
        let html::Block { start_span, end_span, .. } = *block;
        self.define(names.start, start_span.text(source), start_span);
        names.close.into_iter().for_each(|close| self.define(close, end_span.text(source), end_span));
        self.annotate(start_span, Annotation::Enclosure(names));
        Part::Block(Enclosure { names, children, start_span, end_span: Some(end_span) })
    }

    fn icu(&mut self, icu: &html::Icu<'s>) -> IcuMessage<'s> {
        let mut cases: Vec<(&str, _)> = Vec::new();
        for (value, nodes) in &icu.cases {
            let parts = self.parts_in(Place::InIcu, Siblings::new(nodes, Whitespace::Keep));
            match cases.iter_mut().find(|(known, _)| known == value) {
                Some(known) => known.1 = parts,
                None => cases.push((value, parts)),
            }
        }
        // Angular keeps the cases in a JavaScript object, which puts whole numbers first.
        cases
            .sort_by_key(|(value, _)| value.parse().ok().filter(|n: &u32| n.to_string() == *value).unwrap_or(u32::MAX));
        let switch = if self.translator.options.normalize_icu_line_endings {
            self.decoder.plain(icu.switch, Whitespace::Keep).text
        } else {
            icu.switch.text(self.decoder.source)
        };
        IcuMessage { switch, switch_placeholder: "", kind: icu.kind, cases, span: icu.span }
    }

    fn nested_icu(&mut self, node: &html::Icu<'s>) -> Part<'s> {
        let icu = self.icu(node);
        let name = self.names.fresh(format!("VAR_{}", icu.kind.to_uppercase()));
        self.define(name, icu.switch, node.switch);
        Part::Icu(IcuMessage { switch_placeholder: name, ..icu })
    }

    fn icu_placeholder(&mut self, node: &html::Icu<'s>) -> Part<'s> {
        let icu = self.icu(node);
        let name = self.names.shared("ICU".into(), vec![node.span.text(self.decoder.source)]);
        let message = self.translator.icu("", node);
        self.annotate(node.span, Annotation::Icu { placeholder: Some(name), message: message.clone() });
        if self.place == Place::Top {
            self.top_icus.push(name);
        }
        Part::IcuPlaceholder { name, icu, message }
    }

    fn define(&mut self, name: &'s str, text: &'s str, span: Span) {
        let source = PlaceholderSource { name, text, span };
        let position = *self.positions.entry(name).or_insert(self.placeholders.len());
        match self.placeholders.get_mut(position) {
            Some(earlier) => *earlier = source,
            None => self.placeholders.push(source),
        }
    }

    fn annotate(&mut self, span: Span, annotation: Annotation<'s>) {
        if self.place != Place::InIcu {
            self.translator.annotations.insert(span.start, annotation);
        }
    }
}
