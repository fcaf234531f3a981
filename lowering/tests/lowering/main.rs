mod changes;
mod names;
mod outputs;

use std::path::Path;

use ngc_lowering::{Changes, Lowered, Lowering, OutputFile};
use ngc_program::{Module, Program};
use ngc_project::{Files, Flags, Project};

const LEGACY: &str = r#""experimentalDecorators": true"#;
const ASSIGNED: &str = r#""useDefineForClassFields": false"#;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/lowering/fixtures/{name}.ts")))
        .unwrap()
}

/// A project in `/app` whose one root is the file, beside `library.ts`.
fn load(name: &str, text: &str, options: &[&str]) -> Program {
    let defaults = [r#""target": "es2022", "importHelpers": true, "outDir": "out""#];
    let tsconfig = format!(
        r#"{{ "files": ["src/{name}"], "compilerOptions": {{ {} }} }}"#,
        [&defaults, options].concat().join(",")
    );
    let texts = [
        ("tsconfig.json".into(), tsconfig),
        (format!("src/{name}"), text.into()),
        ("src/library.ts".into(), fixture("library")),
    ];
    let files = Files::with_overlays(texts.map(|(name, text)| (Path::new("/app").join(name), text)));
    let project = Project::load(&files, Path::new("/app/tsconfig.json"), &Flags::default()).unwrap();
    Program::load(files, project.into())
}

fn root(program: &Program) -> &Module {
    program.module(program.sources().id(&program.project.root_files[0]).unwrap())
}

fn lower(program: &Program, changes: Changes) -> Vec<OutputFile> {
    match Lowering::new(program).lower(root(program), changes) {
        Lowered::Files(files) => files,
        Lowered::ForTypeScript(rewritten) => panic!("not lowered, because of {}", rewritten.reason),
    }
}

fn javascript(text: &str, options: &[&str]) -> String {
    lower(&load("a.ts", text, options), Changes::default()).remove(0).text
}

#[test]
fn fixtures_are_lowered_the_same_with_either_line_ending() {
    let cases: [(&str, &str, &[&str]); 12] = [
        ("types", "types", &[]),
        ("modules", "modules", &[]),
        ("modules_verbatim", "modules", &[r#""verbatimModuleSyntax": true"#]),
        ("enums", "enums", &[]),
        ("enums_isolated", "enums", &[r#""isolatedModules": true"#]),
        ("namespaces", "namespaces", &[]),
        ("classes_legacy", "classes", &[LEGACY]),
        ("classes_legacy_assigned", "classes", &[LEGACY, ASSIGNED]),
        ("classes_standard", "classes", &[]),
        ("classes_standard_assigned", "classes", &[ASSIGNED]),
        ("decorated_legacy", "decorated", &[LEGACY]),
        ("decorated_standard", "decorated", &[]),
    ];
    for (name, file, options) in cases {
        let lowered = javascript(&fixture(file), options);
        assert_eq!(javascript(&fixture(file).replace('\n', "\r\n"), options), lowered);
        insta::assert_snapshot!(name, lowered);
    }
}

#[test]
fn a_module_stays_a_module() {
    assert_eq!(javascript("export type A = 1;", &[]).trim(), "export {};");
}

#[test]
fn comments_can_be_removed() {
    let lowered = javascript("/*! kept */ export const a = /* gone */ 1; // gone", &[r#""removeComments": true"#]);
    assert_eq!(lowered, "/*! kept */ export const a =   1; \n");
}

#[test]
fn relative_extensions_can_be_rewritten() {
    let text = "import './a.ts'; import 'b.ts'; export * from './c.mts'; import('../d.ts');";
    let expected = "import \"./a.js\"; import 'b.ts'; export * from \"./c.mjs\"; import(\"../d.js\");\n";
    assert_eq!(javascript(text, &[r#""rewriteRelativeImportExtensions": true"#]), expected);
}

#[test]
fn what_needs_more_than_edits_is_left_to_typescript() {
    let cases: [(&str, &[&str]); 8] = [
        ("", &[r#""module": "commonjs""#]),
        ("", &[r#""target": "es2020""#]),
        ("{ using a = b; }", &[]),
        ("class A { accessor a = 1 }", &[]),
        ("export class A { @b static c }", &[]),
        ("export class A { [b] = 1 }", &[ASSIGNED]),
        ("export class A { @b c }", &[LEGACY, r#""importHelpers": false"#]),
        ("export class A { @b c }", &[LEGACY, r#""emitDecoratorMetadata": true"#]),
    ];
    for (text, options) in cases {
        let program = load("a.ts", text, options);
        let lowered = Lowering::new(&program).lower(root(&program), Changes::default());
        assert!(matches!(lowered, Lowered::ForTypeScript(_)), "{text} {options:?}");
    }
}

#[test]
fn an_import_is_kept_only_if_a_use_really_means_it() {
    let is_kept =
        |code: &str| javascript(&format!("import {{ Base }} from './library'; {code}"), &[]).contains("import");
    assert!(is_kept("function f<Base>(a = Base) {}"));
    assert!(!is_kept("function f() { Base(); function Base() {} }"));
    assert!(!is_kept("function f() { { var Base; } return Base; }"));
    assert!(!is_kept("namespace A { const Base = 1; Base; } switch (1) { case 1: let Base; Base; }"));
}

#[test]
fn only_constants_are_folded_into_enums() {
    let lowered = javascript("let a = 1; const b: number = 2, c = 3; enum E { A = a, B = b, C = c }", &[]);
    assert!(["= a]", "= b]", "= 3]"].iter().all(|value| lowered.contains(value)), "{lowered}");
}

#[test]
fn a_namespace_of_const_enums_is_not_exported() {
    assert_eq!(javascript("export { Nested } from './library';", &[]).trim(), "export {};");
}

#[test]
fn keywords_in_comments_are_not_taken_for_code() {
    let lowered =
        javascript("export /* class */ abstract class A /* implements */ implements /* implements */ B {}", &[]);
    assert_eq!(lowered, "export class A /* implements */ {}\n");
}
