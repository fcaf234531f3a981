use std::path::Path;

use ngc_diagnostics::{Code, Diagnostic, Format, Location, Ng, Report, Sources, Span, nearest_name};

fn render(format: Format) -> String {
    let sources = Sources::default();
    let page = sources.add("/app/src/a,b.html".into(), "<p>\r\n\t日本😀 <x-y>\u{1b}[2J\r\n".into());
    let class = sources.add("/app/a.ts".into(), "class A {}".into());
    let unknown =
        Diagnostic::error(Ng::SchemaInvalidElement, Location::new(page, Span::new(17, 22)), "100% unknown\nreally")
            .with_related(Location::new(class, Span::new(6, 7)), "Here.")
            .with_help("Import it.");
    let diagnostics = [unknown.clone(), Diagnostic::warning(Code::Ts(1), None, "General."), unknown];
    Report::new(&sources, Path::new("/app"), &diagnostics).render(format)
}

#[test]
fn text_is_sorted_counted_and_safe_for_terminals() {
    let expected = "\
warning TS1: General.

src/a,b.html:2:7 - error NG8001: 100% unknown
  really
      2 │ 日本😀 <x-y>\u{fffd}[2J
        │        ~~~~~
  a.ts:1:7 - Here.
      1 │ class A {}
        │       ~
  help: Import it.

Found 1 error and 1 warning.
";
    assert_eq!(render(Format::Text), expected);
}

#[test]
fn github_commands_escape_their_text() {
    let expected = "::warning title=TS1::General.\n\
        ::error file=src/a%2Cb.html,line=2,col=7,endLine=2,endColumn=12,title=NG8001::100%25 unknown%0Areally%0AImport it.\n";
    assert_eq!(render(Format::Github), expected);
}

#[test]
fn json_has_each_part() {
    let report: serde_json::Value = serde_json::from_str(&render(Format::Json)).unwrap();
    assert!(report[0]["location"].is_null());
    assert_eq!(report[1]["location"]["end"], serde_json::json!({ "line": 2, "column": 12 }));
    assert_eq!(report[1]["related"][0]["location"]["file"], "a.ts");
    assert_eq!(report[1]["help"], "Import it.");
}

#[test]
fn only_close_names_are_suggested() {
    assert_eq!(nearest_name("vaule", ["title", "value"]), Some("value"));
    assert_eq!(nearest_name("innerhtml", ["innerText", "innerHTML"]), Some("innerHTML"));
    assert_eq!(nearest_name("size", ["type", "name"]), None);
}
