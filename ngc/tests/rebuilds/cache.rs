use std::fs;

use crate::app::App;
use crate::{Directory, texts};

const CACHE: &str = "out/tsconfig.ngbuildinfo";

fn compiled(directory: &Directory) -> usize {
    directory.open("out").build_incrementally().unwrap().compiled
}

#[test]
fn a_deleted_output_comes_back_and_the_others_keep_their_times() {
    let directory = Directory::with(&App::default().texts());
    let all = compiled(&directory);
    let (outputs, time) =
        (directory.outputs("out"), || directory.path("out/root.js").metadata().unwrap().modified().unwrap());
    let first_time = time();
    assert_eq!(compiled(&directory), 0);

    fs::remove_file(directory.path("out/page.d.ts")).unwrap();
    directory.write("out/badge.js", "spoilt");
    assert_eq!(compiled(&directory), 1);
    assert_eq!(directory.outputs("out"), outputs);

    let mut bytes = fs::read(directory.path(CACHE)).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    for damaged in [&bytes[..], &bytes[..bytes.len() / 2], b""] {
        fs::write(directory.path(CACHE), damaged).unwrap();
        assert_eq!(compiled(&directory), all);
    }
    assert_eq!((directory.outputs("out"), time()), (outputs, first_time));
}

#[test]
fn errors_are_reported_until_they_are_fixed_and_libraries_count() {
    let directory = Directory::with(&texts([
        (
            "tsconfig.json",
            r#"{ "files": ["main.ts"], "compilerOptions": { "incremental": true, "outDir": "out", "lib": ["es5"] } }"#,
        ),
        ("main.ts", "import { size } from 'box'; export const twice: number = size;"),
        ("node_modules/box/package.json", r#"{ "types": "index.d.ts" }"#),
        ("node_modules/box/index.d.ts", "export * from './size';"),
        ("node_modules/box/size.d.ts", "export declare const size: number;"),
        ("node_modules/box/other.d.ts", "export {};"),
    ]));
    assert_eq!(directory.run(&[]), (0, String::new()));
    directory.write("node_modules/box/size.d.ts", "export declare const size: string;");
    for _ in 0..2 {
        assert!(matches!(directory.run(&[]), (1, printed) if printed.contains("TS2322")));
    }
    directory.write("node_modules/box/size.d.ts", "export declare const size: 1;");
    assert_eq!(directory.run(&[]).0, 0);
    directory.write("node_modules/box/package.json", r#"{ "types": "other.d.ts" }"#);
    assert!(matches!(directory.run(&[]), (1, printed) if printed.contains("TS2305")));
}
