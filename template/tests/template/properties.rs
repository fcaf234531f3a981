//! Whatever the input, parsing ends, does not panic, and gives spans that are ranges of the input.

use ngc_diagnostics::Span;
use ngc_template::{Element, Expr, Node, Selector, SelectorIndex, Strings, Subject};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::parse;

const MARKUP: &str = "<a|<p>|</p>|<br>|<svg>|<pre>|<textarea>|</textarea>|>|/>|</|<!--|-->|<![CDATA[|<?| |\r\n|\u{a0}|é|😀|\0|\
    =|\"|'|\\|:|,|;|&|&amp;|&#x|&ngsp;| [a]=\"| (a)=\"| [(a)]=\"| *a=\"| #a| i18n| i18n-a| a=\"| ngNonBindable|{{|}}|{|}|\
    {a, plural, |=0 {|@if (a|@else |@for (a of b; track |@switch (a) {|@case (1|@default|@defer (on |@error (let |\
    @boundary |@content (a; let |@let a = |viewport(|(|)|) {|a|let |as ";
const EXPRESSIONS: &str =
    "a|1|1e|_|.|?.|...|'|'b'|`|${|}|{|(|)|[|]|,|:|;|?|!|=|=>|+|++|-|*|/|//|&&|\\|\\u|é|\u{a0}| |#|let |as ";
const SELECTORS: &str = "a|b|.a|.B|#a|[a]|[b=a]|[a='A']|[|]|=|'|\\|$|:not(|)|,| |*|é";

fn text_from(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(Vec::from_iter(pieces.split('|'))), 0..most).prop_map(|it| it.concat())
}

fn check_expression(expression: &Expr, text: &str) {
    assert!(text.get(expression.span.start as usize..expression.span.end as usize).is_some());
    expression.for_each_child(|child| {
        assert!(expression.span.contains(child.span));
        check_expression(child, text);
    });
}

fn check_element(element: &Element, text: &str) {
    let values = element.inputs.iter().map(|it| &it.value).chain(element.outputs.iter().map(|it| &it.handler));
    values.for_each(|value| check_expression(value, text));
}

fn check_nodes(nodes: &[Node], text: &str) {
    for node in nodes {
        check_span(node.span(), text);
        match node {
            Node::BoundText(bound) => bound.value.expressions.iter().for_each(|it| check_expression(it, text)),
            Node::Element(element) => check_element(element, text),
            Node::Structural(template) => template.inputs.iter().for_each(|it| check_expression(&it.value, text)),
            _ => node.for_each_child_list(|children| check_nodes(children, text)),
        }
    }
}

fn check_span(span: Span, text: &str) {
    assert!(text.get(span.start as usize..span.end as usize).is_some(), "{span:?}");
}

fn check(text: &str) {
    let strings = Strings::default();
    let template = parse(text, &strings);
    template.errors.iter().for_each(|error| check_span(error.span, text));
    if template.errors.is_empty() {
        check_nodes(&template.nodes, text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn markup(text in text_from(MARKUP, 16)) {
        check(&text);
    }

    #[test]
    fn expressions(text in text_from(EXPRESSIONS, 8)) {
        for form in ["{{_}}", "<b [a]=\"_\"></b>", "<b (a)=\"_\"></b>", "<b *a=\"_\"></b>", "@defer (on _) {}", "@for (_) {}"] {
            check(&form.replace('_', &text));
        }
    }

    #[test]
    fn the_index_finds_what_trying_each_selector_finds(texts in prop::collection::vec(text_from(SELECTORS, 5), 0..8)) {
        let lists: Vec<_> = texts.iter().filter_map(|text| Selector::parse_list(text).ok()).collect();
        let index: SelectorIndex<usize> = lists.iter().cloned().zip(0..).collect();
        let subject = Subject::new("a", [("class", "a b"), ("a", "a")]);
        let mut found: Vec<_> = index.matches(&subject).copied().collect();
        found.sort_unstable();
        let expected = (0..lists.len()).filter(|&at| lists[at].iter().any(|selector| subject.matches(selector)));
        prop_assert_eq!(found, Vec::from_iter(expected));
    }
}
