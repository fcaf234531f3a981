mod errors;
mod limits;
mod names;
mod positions;
mod properties;
mod schema;
mod selectors;

use std::path::Path;

use ngc_diagnostics::{FileId, Sources};
use ngc_template::{Options, Strings, Template, TemplateText};

fn some_file() -> FileId {
    Sources::default().add("a.html".into(), String::new())
}

fn parse<'s>(text: &'s str, strings: &'s Strings) -> Template<'s> {
    Template::parse(TemplateText::external(some_file(), text), &Options::default(), strings)
}

fn outline(text: &str, options: Options) -> String {
    let strings = Strings::default();
    let template = Template::parse(TemplateText::external(some_file(), text), &options, &strings);
    assert_eq!(template.errors, []);
    let Template { styles, style_urls, content_selectors, .. } = &template;
    let lists = [("style", styles), ("style url", style_urls), ("content selector", content_selectors)];
    let extras = lists.into_iter().flat_map(|(label, list)| list.iter().map(move |item| format!("{label}: {item}\n")));
    std::iter::once(template.to_string()).chain(extras).collect()
}

#[test]
fn fixtures_parse_the_same_with_either_line_ending() {
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/template/fixtures").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let tree = outline(&text, Options::default());
        assert_eq!(outline(&text.replace('\n', "\r\n"), Options::default()), tree);
        insta::assert_snapshot!(path.file_stem().unwrap().to_str().unwrap(), tree);
    }
}

#[test]
fn whitespace_can_be_preserved_without_changing_message_ids() {
    let text = "<b i18n>a   b</b> ";
    let kept = outline(text, Options { preserve_whitespaces: true, ..Options::default() });
    assert!(kept.ends_with("  \"a   b\"\n\" \"\n"), "{kept}");
    assert_eq!(kept.replace("a   b", "a b").trim_end_matches("\" \"\n"), outline(text, Options::default()));
}

#[test]
fn old_templates_have_no_blocks() {
    let options = Options { block_syntax: false, let_syntax: false, ..Options::default() };
    assert_eq!(outline("@if } @let a = 1;", options), "\"@if } @let a = 1;\"\n");
    assert_eq!(outline("@let a = 1;", Options { let_syntax: false, ..Options::default() }), "\"@let a = 1;\"\n");
}

#[test]
fn a_nul_is_text() {
    assert_eq!(outline("a\0<b></b>", Options::default()), "\"a\\0\"\n<b>\n");
}
