//! Each test is a few files, and what `value` in `main.ts` is worth or which files there are.

use std::path::Path;
use std::sync::Arc;

use ngc_program::*;
use ngc_project::{Files, Flags, Project};

fn load(texts: &[(&str, &str)]) -> Program {
    let tsconfig = r#"{ "files": ["main.ts"], "compilerOptions": { "module": "preserve" } }"#;
    let all = texts.iter().copied().chain([("tsconfig.json", tsconfig)]);
    let files = Files::with_overlays(all.map(|(name, text)| (Path::new("/app").join(name), text.to_owned())));
    let project = Project::load(&files, Path::new("/app"), &Flags::default()).unwrap();
    Program::load(files, Arc::new(project))
}

fn evaluate(program: &Program) -> (&Module, Value<'_>) {
    let main = program.own_modules().last().unwrap();
    let DeclarationKind::Variable(variable) = &main.lookup("value", 0).unwrap().get().kind else {
        panic!("not a variable")
    };
    (main, program.evaluate(main, variable.value.as_ref().unwrap(), Calls::Modules).unwrap())
}

fn show(value: &Value) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::String(text) => format!("'{text}'"),
        Value::Array(items) => format!("[{}]", join(items.iter().map(show).collect())),
        Value::Object(entries) => {
            format!("{{{}}}", join(entries.iter().map(|(key, it)| format!("{key}: {}", show(it))).collect()))
        }
        Value::Reference(it) => {
            format!("{}{}", it.name(), it.owner.map(|it| format!(" of {it:?}")).unwrap_or_default())
        }
        Value::ModuleWithProviders(module, _) => format!("providers for {}", module.name()),
        Value::Dynamic(it) => format!("{it:?}"),
        other => other.to_text().unwrap().into_owned(),
    }
}

fn value_of(main: &str, others: &[(&str, &str)]) -> String {
    show(&evaluate(&load(&[&[("main.ts", main)], others].concat())).1)
}

#[test]
fn operators_are_javascripts() {
    let source = "const value = [1 + '2', '6' / 2, 7 % 4, -1 >>> 28, 1e21 + '', null == undefined, '1' === 1, 'a' < 'b', 0 || 'x', !''];";
    assert_eq!(value_of(source, &[]), "['12', 3, 3, 15, '1e+21', true, false, true, 'x', true]");
}

#[test]
fn functions_spreads_and_patterns() {
    let source = "const { b: [, second] } = { b: [1, 2] };
        function list(first: number, next = first + 1, ...rest: number[]) { return [first, next, ...rest]; }
        class Names { static end = '!'; static of(name: string) { return `${name}${Names.end}`; } }
        const value = { ...{ a: 1, z: 0 }, a: list(second), ['k' + 1]: Names.of('n'), c: [1].concat([2], 3).length };";
    assert_eq!(value_of(source, &[]), "{a: [2, 3], z: 0, k1: 'n!', c: 3}");
}

#[test]
fn what_has_no_constant_value_says_why() {
    let source = "import { gone } from './gone'; declare function far(): string; function long() { let a; return a; }
        const value = [gone, far(), long(), new Date(), 1 ?? 2, [] + 1, window];";
    assert_eq!(
        value_of(source, &[]),
        "[UnknownName, External, ComplexFunction, Syntax, Syntax, WrongOperand, External]"
    );
}

#[test]
fn names_lead_through_barrels_and_their_cycles() {
    let others = [
        (
            "index.ts",
            "export * from './a'; export * from './index'; export * as b from './b'; export const own = 'index';",
        ),
        (
            "a.ts",
            "export * from './index'; export const own = 'a', deep = 'deep'; export { default as renamed, loop } from './b';",
        ),
        ("b.ts", "export default 'default'; export { loop } from './a'; export class B {}"),
    ];
    let source =
        "import { own, deep, renamed, b, loop } from './index'; const value = [own, deep, renamed, b.B, loop];";
    assert_eq!(value_of(source, &others), "['index', 'deep', 'default', B, UnknownName]");
}

const KIT: [(&str, &str); 3] = [
    (
        "node_modules/kit/index.d.ts",
        "import { ModuleWithProviders } from '@angular/core'; import * as i1 from './inner';
        export declare class Kit { static forRoot(): ModuleWithProviders<Kit>; }
        export declare const PARTS: readonly [typeof i1.Part, typeof import('./inner').Hidden];
        export { Part as ɵa } from './inner';",
    ),
    ("node_modules/kit/inner.d.ts", "export declare class Part {} export declare class Hidden {}"),
    ("main.ts", "import { Kit, PARTS } from 'kit'; const value = [...PARTS, Kit, Kit.forRoot()];"),
];

#[test]
fn typings_spell_out_values() {
    assert_eq!(show(&evaluate(&load(&KIT)).1), "[Part of kit, Hidden of kit, Kit of kit, providers for Kit]");
}

#[test]
fn a_class_is_named_as_the_file_can() {
    let program = load(&KIT);
    let (main, value) = evaluate(&program);
    let name = |class: &Value| match program.name_in(class.as_class().unwrap(), main, main.decl().location()) {
        Ok(Naming::Local(mention)) => program.text(mention).to_owned(),
        Ok(Naming::Imported(import)) => format!("{}#{}", import.specifier, import.name),
        Err(error) => error.code.to_string(),
    };
    assert_eq!(value.as_array().unwrap()[..3].iter().map(name).collect::<Vec<_>>(), ["kit#ɵa", "NG3004", "Kit"]);
}

#[test]
fn files_come_after_what_they_import_and_libraries_are_not_among_them() {
    let main = "/// <reference path='./globals.d.ts' />\nimport './b'; import 'kit'; type T = import('./typed').T; import('./lazy');";
    let texts = [
        ("main.ts", main),
        ("b.ts", "import './a';"),
        ("a.ts", "import './b';"),
        ("lazy.ts", ""),
        ("typed.ts", ""),
        ("globals.d.ts", ""),
        KIT[0],
    ];
    let program = load(&texts);
    let names: Vec<_> =
        program.own_modules().map(|it| program.path(it).file_name().unwrap().to_str().unwrap()).collect();
    assert_eq!(names, ["globals.d.ts", "a.ts", "b.ts", "typed.ts", "lazy.ts", "main.ts"]);
}

#[test]
fn enums_count_as_typescript_does() {
    let main = "import { BASE, Other } from './other'; const enum E { A = BASE, B, C = B << 1, D = Other.X + 'y' }";
    let program = load(&[("main.ts", main), ("other.ts", "export const BASE = 4; export enum Other { X = 'x' }")]);
    let constants =
        EnumEvaluator::new(&program).evaluate_members(program.own_modules().last().unwrap().lookup("E", 0).unwrap());
    assert_eq!(constants.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>(), ["4", "5", "10", "\"xy\""]);
}

#[test]
fn relative_imports_name_what_will_be_written() {
    let import = |to: &str| relative_import(Path::new("/app/a/from.ts"), Path::new(to));
    assert_eq!(["/app/a/b.ts", "/app/c.d.ts", "/app/a/d/e.mts"].map(import), ["./b", "../c", "./d/e.mjs"]);
}

#[test]
fn a_barrel_gives_all_its_names_after_a_search_that_ended_early() {
    let program = load(&[
        ("main.ts", "import { B } from 'kit'; const value = B;"),
        ("node_modules/kit/index.d.ts", "export * from './a'; export * from './b'; export * from './c';"),
        ("node_modules/kit/a.d.ts", "export declare class A {}"),
        ("node_modules/kit/b.d.ts", "export declare class B {}"),
        ("node_modules/kit/c.d.ts", "export declare const B: 1, C: 2;"),
    ]);
    let (main, value) = evaluate(&program);
    assert!(matches!(value, Value::Reference(it) if it.decl.class().is_some()));
    let kit = program.requested(main, main.request_for("kit").unwrap()).unwrap();
    assert_eq!(program.exported_names(kit).collect::<Vec<_>>(), ["A", "B", "C"]);
}

#[test]
fn computed_properties_include_those_of_merged_interfaces() {
    let typings = "export interface Field { [before]: true }
        export declare class Field { readonly [own]: true; [method](): void }
        export interface Field { readonly [after]: true; plain: true }";
    let program = load(&[("main.ts", "import { Field } from './field';"), ("field.d.ts", typings)]);
    let class = program.resolve(program.own_modules().last().unwrap(), "Field", 0).unwrap().decl;
    let keys = ["before", "own", "after", "method", "plain"];
    assert_eq!(keys.map(|key| class.has_computed_property(key)), [true, true, true, false, false]);
}

#[test]
fn a_file_that_is_a_module_by_its_extension_declares_no_globals() {
    let main =
        "/// <reference path='script.ts' />\n/// <reference path='module.mts' />\nconst value = [shared, hidden];";
    let others = [("script.ts", "const shared = 1;"), ("module.mts", "const hidden = 2;")];
    assert_eq!(value_of(main, &others), "[1, UnknownName]");
}
