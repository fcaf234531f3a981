//! What must hold for any text: no panic, errors placed within the text, and output that parses as JavaScript.

use ngc_diagnostics::Sources;
use ngc_instructions::{
    HostOptions, OptionalChaining, Target, TemplateOptions, compile_host_bindings, compile_template, scope_styles,
    selector_array,
};
use ngc_output::{Code, ConstantPool, Quoted};
use ngc_runtime_shims::{Version, ViewEncapsulation};
use ngc_template::{HostListener, HostProperty, Options, Selector, Strings, Template, TemplateText};
use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;

pub fn html(html: &str) {
    let (sources, strings) = (Sources::default(), Strings::default());
    let text = TemplateText::external(sources.add("/a.html".into(), html.into()), html);
    // The length picks the options, so that an input is a plain template.
    let choice = |bit: u32| html.len() >> bit & 1 == 1;
    let template = Template::parse(text, &Options { preserve_whitespaces: choice(0), ..Options::default() }, &strings);
    for error in &template.errors {
        assert!(html.get(error.span.start as usize..error.span.end as usize).is_some(), "{error:?}");
    }
    if !template.errors.is_empty() {
        return;
    }
    let options = TemplateOptions {
        name: "A",
        target: if choice(1) { Target::DomOnly } else { Target::default() },
        optional_chaining: if choice(2) { OptionalChaining::Legacy } else { OptionalChaining::default() },
        ..TemplateOptions::default()
    };
    let mut pool = ConstantPool::new("ng", &|_| false);
    if let Ok(compiled) = compile_template(&template, &options, &mut pool) {
        assert_code_parses(pool, [compiled.consts, Some(compiled.function)]);
    }
}

pub fn expression(expression: &str) {
    for form in ["{{_}}", "<b [a]=\"_\"></b>", "<b (a)=\"_\"></b>", "<b [(a)]=\"_\"></b>", "<b *a=\"_\"></b>"] {
        html(&form.replace('_', expression));
    }
    let (sources, strings) = (Sources::default(), Strings::default());
    let text = || TemplateText::computed(sources.add("/a.ts".into(), String::new()), expression);
    let (property, listener) = (
        HostProperty::parse("a", text(), &strings, Version::LATEST),
        HostListener::parse("b", text(), &strings, Version::LATEST),
    );
    let properties = Vec::from_iter(property.errors.is_empty().then_some(&property));
    let listeners = Vec::from_iter(listener.errors.is_empty().then_some(&listener));
    let host = HostOptions { name: "A", properties: &properties, listeners: &listeners, ..HostOptions::default() };
    let mut pool = ConstantPool::new("ng", &|_| false);
    if let Ok(compiled) = compile_host_bindings(&host, &mut pool) {
        assert_code_parses(pool, [compiled.function]);
    }
}

pub fn selector(selector: &str) {
    if let Ok(selectors) = Selector::parse_list(selector) {
        assert_parses(&selector_array(&selectors));
    }
}

pub fn css(css: &str) {
    for encapsulation in [ViewEncapsulation::Emulated, ViewEncapsulation::None] {
        if let Ok(scoped) = scope_styles(css, encapsulation, Version::LATEST) {
            assert_parses(&format!("[{}]", Quoted(&scoped)));
        }
    }
}

fn assert_code_parses(pool: ConstantPool, values: impl IntoIterator<Item = Option<Code>>) {
    let values = values.into_iter().flatten().map(|value| format!("use({});\n", value.text()));
    assert_parses(&(pool.into_statements().into_text() + &values.collect::<String>()));
}

fn assert_parses(script: &str) {
    let allocator = Allocator::default();
    let errors = Parser::new(&allocator, script, SourceType::mjs()).parse().diagnostics;
    assert!(errors.is_empty(), "{script}\n{errors:?}");
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// Words of the fuzzer's dictionary, with names and punctuation between them.
    fn text() -> impl Strategy<Value = String> {
        let quoted = include_str!("../words.dict").lines().filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'));
        let words: Vec<_> = quoted.map(|word| word.replace("\\\"", "\"")).collect();
        let piece = prop_oneof![prop::sample::select(words), "[ab1é ]", "[[:punct:]]"];
        prop::collection::vec(piece, 0..8).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn output_parses(text in text()) {
            for check in [super::html, super::expression, super::selector, super::css] {
                check(&text);
            }
        }
    }
}
