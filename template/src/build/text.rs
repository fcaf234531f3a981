//! Text, interpolations and ICU messages.

use ngc_diagnostics::Span;
use ngc_runtime_shims::Feature;

use super::Builder;
use crate::expression::{Purpose, split_interpolations, without_comment};
use crate::html::{self, Mark};
use crate::i18n::Annotation;
use crate::text::{Excerpt, trim};
use crate::{BoundText, Icu, Interpolation, Node, PlaceholderSource, Text};

impl<'s> Builder<'s> {
    pub(super) fn text(&mut self, text: &html::Text) -> Node<'s> {
        let value = self.decoder.text(text, self.whitespace);
        let mut node = self.text_node(&value, &text.marks, text.visible_span(self.source()));
        if let Node::BoundText(bound) = &mut node
            && let Some(Annotation::Interpolations(names)) = self.annotation(text.span)
        {
            bound.placeholders = names;
        }
        node
    }

    fn text_node(&mut self, value: &Excerpt<'s>, marks: &[Mark], span: Span) -> Node<'s> {
        match self.interpolation(value, marks, span) {
            Some(value) => Node::BoundText(Box::new(BoundText { value, span, placeholders: Vec::new() })),
            None => Node::Text(Text { value: value.text, span }),
        }
    }

    /// None if the value has no `{{ }}`.
    pub(super) fn interpolation(
        &mut self,
        value: &Excerpt<'s>,
        marks: &[Mark],
        span: Span,
    ) -> Option<Interpolation<'s>> {
        let (mut strings, mut expressions) = (Vec::new(), Vec::new());
        let delimiters = self.template.delimiters;
        let mut done = 0;
        for (index, range) in split_interpolations(value.text, delimiters).enumerate() {
            strings.push(&value.text[done..range.start - delimiters.start.len()]);
            done = range.end + delimiters.end.len();
            if trim(without_comment(&value.text[range.clone()])).is_empty() {
                self.error(span, "There is no expression between `{{` and `}}`.");
            }
            let expression = self.expressions.parse_part(value, range, Purpose::Binding);
            // Like ngc, this counts references among the interpolations.
            let error_span = match marks.get(index) {
                Some(mark) if self.version.has(Feature::InterpolationErrorSpans) => mark.span,
                _ => span,
            };
            expressions.push(self.or_empty(expression, error_span));
        }
        (!expressions.is_empty()).then(|| {
            strings.push(&value.text[done..]);
            Interpolation { strings, expressions }
        })
    }

    pub(super) fn icu(&mut self, icu: &html::Icu<'s>) -> Node<'s> {
        let (placeholder, message) = match self.annotation(icu.span) {
            Some(Annotation::Icu { placeholder, message }) => (placeholder, message),
            _ => (None, self.translator.icu("", icu)),
        };
        let (switches, others): (Vec<&PlaceholderSource>, Vec<_>) =
            message.placeholders.iter().partition(|source| source.name.starts_with("VAR_"));
        let mut values = Vec::new();
        for &PlaceholderSource { name, text, span } in switches {
            let switch = self.expressions.parse(&Excerpt::verbatim(text, span.start), Purpose::Binding);
            let value = Interpolation { strings: vec!["", ""], expressions: vec![self.or_empty(switch, span)] };
            values.push((trim(name), Node::BoundText(Box::new(BoundText { value, span, placeholders: Vec::new() }))));
        }
        for &PlaceholderSource { name, text, span } in others {
            values.push((name, self.text_node(&Excerpt::verbatim(text, span.start), &[], span)));
        }
        Node::Icu(Box::new(Icu { message, placeholder, values, span: icu.span }))
    }

    pub(super) fn annotation(&mut self, node: Span) -> Option<Annotation<'s>> {
        self.is_in_message.then(|| self.translator.annotations.remove(&node.start)).flatten()
    }
}
