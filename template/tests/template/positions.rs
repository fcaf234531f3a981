use ngc_diagnostics::{Location, Span};
use ngc_template::{Node, Options, Strings, Template, TemplateText};

use crate::some_file;

/// The text in the file of each expression in a literal that holds only text.
fn expressions(literal: &str) -> Vec<String> {
    let (source, strings) = (format!("template: {literal}"), Strings::default());
    let location = Location::new(some_file(), Span::new(10, source.len() as u32));
    let template = Template::parse(TemplateText::literal(location, &source, &strings), &Options::default(), &strings);
    let [Node::BoundText(text)] = &template.nodes[..] else { panic!("{template}{:?}", template.errors) };
    text.value.expressions.iter().map(|it| template.text.location(it.span).span.text(&source).into()).collect()
}

#[test]
fn spans_lead_back_through_escapes() {
    assert_eq!(expressions(r"'\n\u00e9\u{1F600}\ud83d\ude00\x41{{ f(\'a\') }}\t{{b}}'"), [r"f(\'a\')", "b"]);
    assert_eq!(expressions("'a\\\r\n{{b}}'"), ["b"]);
}

#[test]
fn spans_lead_back_through_references_and_whitespace() {
    assert_eq!(expressions("`é  &nbsp;\r\n\r\n {{ a   &amp;&amp;\r\n b }}   {{c}}`"), ["a   &amp;&amp;\r\n b", "c"]);
}
