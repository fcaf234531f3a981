//! The project's TypeScript decides the standard library and the typings of packages, and can change between builds.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Directory, build_and_write, texts};

const TSCONFIG: &str = r#"{
    "files": ["main.ts"],
    "compilerOptions": { "incremental": true, "outDir": "out", "module": "preserve", "lib": ["es5"], "types": [] }
}"#;

/// Installs the checkout's `lib.es5.d.ts` with `declarations` appended, and returns the paths that it wrote.
fn install_typescript(project: &Directory, version: &str, declarations: &str) -> [PathBuf; 2] {
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("../node_modules/typescript/lib/lib.es5.d.ts");
    [
        project.write("node_modules/typescript/package.json", &format!(r#"{{ "version": "{version}" }}"#)),
        project
            .write("node_modules/typescript/lib/lib.es5.d.ts", &(fs::read_to_string(original).unwrap() + declarations)),
    ]
}

#[test]
fn the_cache_depends_on_the_installed_standard_library() {
    let project =
        Directory::with(&texts([("tsconfig.json", TSCONFIG), ("main.ts", "export const size = 1..toFixed();")]));
    assert_eq!(project.run(&[]), (0, String::new()));
    install_typescript(&project, "6.0.3", "interface Number { toFixed(): 1 } declare const LIMIT: 1;");
    project.write("main.ts", "export const size: 1 = LIMIT;");
    assert_eq!(project.run(&[]), (0, String::new()));
    install_typescript(&project, "6.0.3", "declare const LIMIT: 2;");
    assert!(matches!(project.run(&[]), (1, printed) if printed.contains("TS2322")));
    install_typescript(&project, "6.0.3", "declare const LIMIT: 1;");
    assert_eq!(project.run(&[]).0, 0);
    install_typescript(&project, "7.0.0", "declare const LIMIT: 1;");
    assert!(matches!(project.run(&[]), (1, printed) if printed.contains("TS2304")));
}

#[test]
fn watch_mode_notices_an_installed_and_an_edited_standard_library() {
    let project = Directory::with(&texts([("tsconfig.json", TSCONFIG), ("main.ts", "export const size: 1 = LIMIT;")]));
    let mut compiler = project.open("out").for_many_builds();
    assert!(build_and_write(&mut compiler).has_errors());

    install_typescript(&project, "6.0.3", "declare const LIMIT: 1;");
    assert!(compiler.update(&[project.path("node_modules")]).unwrap());
    assert_eq!(build_and_write(&mut compiler).diagnostics, []);
    assert!(compiler.directories_to_watch().contains(&project.path("node_modules/typescript/lib")));

    let [_, library] = install_typescript(&project, "6.0.3", "declare const LIMIT: 2;");
    assert!(compiler.update(&[library]).unwrap());
    assert!(build_and_write(&mut compiler).has_errors());
}

#[test]
fn notes_point_into_the_installed_standard_library() {
    let project = Directory::with(&texts([("tsconfig.json", TSCONFIG), ("main.ts", "export const size = measure();")]));
    install_typescript(&project, "6.0.3", "declare function measure(unit: string): number;");
    let (_, printed) = project.run(&[]);
    assert!(printed.contains("TS2554") && printed.contains("node_modules/typescript/lib/lib.es5.d.ts:"), "{printed}");
}

#[test]
fn packages_select_typings_by_the_installed_version() {
    let imports = "import { outer } from 'outer'; import { inner } from 'outer/inner';";
    let project = Directory::with(&texts([
        ("tsconfig.json", TSCONFIG),
        ("main.ts", "export {};"),
        ("node_modules/outer/package.json", r#"{ "typesVersions": { "<5.9": { "*": ["old/*"] } } }"#),
        ("node_modules/outer/index.d.ts", "export declare const outer: 'new';"),
        ("node_modules/outer/inner.d.ts", "export declare const inner: 'new';"),
        ("node_modules/outer/old/index.d.ts", "export declare const outer: 'old';"),
        ("node_modules/outer/old/inner.d.ts", "export * from '@scope/inner';"),
        (
            "node_modules/@scope/inner/package.json",
            r#"{ "exports": { "types@>=6": "./new.d.ts", "types": "./old.d.ts" } }"#,
        ),
        ("node_modules/@scope/inner/new.d.ts", "export declare const inner: 'new';"),
        ("node_modules/@scope/inner/old.d.ts", "export declare const inner: 'old';"),
    ]));
    install_typescript(&project, "5.8.3", "");
    let mut compiler = project.open("out").for_many_builds();
    assert_eq!(build_and_write(&mut compiler).diagnostics, []);
    let edited = project.write("main.ts", &format!("{imports} export const both: 'old'[] = [outer, inner];"));
    compiler.update(&[edited]).unwrap();
    assert_eq!(build_and_write(&mut compiler).diagnostics, []);
    assert_eq!(project.run(&["--outDir", "clean"]), (0, String::new()));

    install_typescript(&project, "5.9.3", "");
    assert!(matches!(project.run(&["--outDir", "clean"]), (1, printed) if printed.contains("TS2322")));
}
