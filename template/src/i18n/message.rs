use std::sync::Arc;

use ngc_diagnostics::Span;

/// A translatable text. The strings are empty where the user gave none.
#[derive(Clone, Debug, Default)]
pub struct Message<'s> {
    pub parts: Vec<Part<'s>>,
    pub meaning: &'s str,
    pub description: &'s str,
    pub custom_id: &'s str,
    /// The custom id, or else a digest of the text before whitespace was collapsed.
    pub id: &'s str,
    /// Empty unless [`Options::legacy_message_ids`](crate::Options::legacy_message_ids) is set.
    pub legacy_ids: Vec<&'s str>,
    /// Every placeholder but those of ICU messages, in the order of first use, with an element after its content.
    pub placeholders: Vec<PlaceholderSource<'s>>,
}

/// What a placeholder stands for.
#[derive(Clone, Copy, Debug)]
pub struct PlaceholderSource<'s> {
    pub name: &'s str,
    /// `{{ a }}`, `<b class="c">`, `</b>`, `@if (a) {`, or the switch of an ICU message.
    pub text: &'s str,
    pub span: Span,
}

/// The names that a message has for the start and the end of an element or a block.
#[derive(Clone, Copy, Debug)]
pub struct Placeholders<'s> {
    pub start: &'s str,
    /// Absent for a void element.
    pub close: Option<&'s str>,
}

#[derive(Clone, Debug)]
pub enum Part<'s> {
    Text {
        value: &'s str,
        span: Span,
    },
    /// The pieces of a text with interpolations, or the cases of a `@switch`.
    Group(Vec<Part<'s>>),
    Interpolation {
        name: &'s str,
        expression: &'s str,
        span: Span,
    },
    Element(Enclosure<'s>),
    Block(Enclosure<'s>),
    /// An ICU message that is the whole message, or is inside another.
    Icu(IcuMessage<'s>),
    /// An ICU message among other parts, which is translated by itself.
    IcuPlaceholder {
        name: &'s str,
        icu: IcuMessage<'s>,
        message: Arc<Message<'s>>,
    },
}

#[derive(Clone, Debug)]
pub struct Enclosure<'s> {
    pub names: Placeholders<'s>,
    pub children: Vec<Part<'s>>,
    pub start_span: Span,
    pub end_span: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct IcuMessage<'s> {
    pub switch: &'s str,
    /// `VAR_PLURAL` or the like. Empty directly in a [`Part::IcuPlaceholder`], whose `message` has the name.
    pub switch_placeholder: &'s str,
    /// `plural` or `select`.
    pub kind: &'s str,
    pub cases: Vec<(&'s str, Vec<Part<'s>>)>,
    pub span: Span,
}
