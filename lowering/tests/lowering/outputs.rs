//! Paths and source maps.

use std::path::Path;

use ngc_lowering::{Changes, Lowered, Lowering, OutputFile};
use oxc_sourcemap::SourceMap;

use crate::{ASSIGNED, load, lower, root};

const MAPS: &str = r#""sourceMap": true"#;

/// The line and the column, in UTF-16 units, at which the word first stands.
fn position(text: &str, word: &str) -> (u32, u32) {
    let before = &text[..text.find(word).unwrap()];
    (before.matches('\n').count() as u32, before.rsplit('\n').next().unwrap().encode_utf16().count() as u32)
}

fn original_position(files: &[OutputFile], word: &str) -> (u32, u32) {
    let map = SourceMap::from_json_string(&files[1].text).unwrap();
    let (line, column) = position(&files[0].text, word);
    let token = map.lookup_token(&map.generate_lookup_table(), line, column).unwrap();
    (token.get_src_line(), token.get_src_col())
}

#[test]
fn output_repeats_the_layout_below_the_common_directory() {
    let path = |name, options| lower(&load(name, "export {}", options), Changes::default()).remove(0).path;
    assert_eq!(path("deep/a.mts", &[]), Path::new("/app/out/a.mjs"));
    assert_eq!(path("deep/a.tsx", &[r#""rootDir": ".""#]), Path::new("/app/out/src/deep/a.js"));
}

#[test]
fn words_map_to_where_they_were_even_if_they_moved() {
    let text = "interface Gone {}\r\nexport class A {\r\n  field: string = '😀' + moved();\r\n  private run<T>(a: T) { throw new Failure('é', last as any); }\r\n}";
    let files = lower(&load("a b.ts", text, &[MAPS, ASSIGNED]), Changes::default());
    for word in ["moved", "run", "throw", "Failure", "last"] {
        assert_eq!(original_position(&files, word), position(text, word), "{word}");
    }
    assert!(files[0].text.ends_with("\n//# sourceMappingURL=a%20b.js.map"));
    assert!(files[1].text.contains(r#""sources":["../src/a b.ts"]"#) && !files[1].text.contains("sourcesContent"));
}

#[test]
fn a_map_can_be_inline_and_hold_its_sources() {
    let options = [r#""inlineSourceMap": true, "inlineSources": true, "sourceRoot": "/served""#];
    let files = lower(&load("a.ts", "export const a: 1 = 1;", &options), Changes::default());
    let [file] = &files[..] else { panic!("{files:?}") };
    let json = base64_simd::STANDARD.decode_to_vec(file.text.rsplit_once("base64,").unwrap().1).unwrap();
    let expected =
        r#""sourceRoot":"/served/","names":[],"sources":["a.ts"],"sourcesContent":["export const a: 1 = 1;"]"#;
    assert!(String::from_utf8_lossy(&json).contains(expected), "{}", String::from_utf8_lossy(&json));
}

#[test]
fn typescript_s_map_is_carried_back_to_the_original() {
    let program = load("a.ts", "first();", &[MAPS, r#""target": "es2015""#]);
    let lowering = Lowering::new(&program);
    let changes = Changes { hoisted: "const _c0 = 1;\n".into(), ..Changes::default() };
    let Lowered::ForTypeScript(rewritten) = lowering.lower(root(&program), changes) else { panic!("lowered") };
    assert_eq!(rewritten.text(), "const _c0 = 1;\nfirst();");
    let emitted = [
        ("a.js", "\"use strict\";\nconst _c0 = 1;\nfirst();\n//# sourceMappingURL=a.js.map"),
        ("a.js.map", r#"{"version":3,"sources":["a.ts"],"names":[],"mappings":";AAAA;AACA,KAAK"}"#),
    ];
    let files = lowering
        .finish(rewritten, emitted.map(|(path, text)| OutputFile { path: path.into(), text: text.into() }).into());
    assert_eq!([original_position(&files, "first"), original_position(&files, "();")], [(0, 0), (0, 5)]);
}
