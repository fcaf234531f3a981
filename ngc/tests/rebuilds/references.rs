use crate::{Directory, texts};

fn tsconfig(references: &str) -> String {
    format!(
        r#"{{ "references": [{references}], "include": ["src"], "compilerOptions": {{ "composite": true, "outDir": "out", "rootDir": "src",
            "target": "es2022", "module": "preserve", "skipLibCheck": true, "experimentalDecorators": true }} }}"#
    )
}

pub fn chip(input: &str) -> String {
    format!(
        "import {{ Directive, Input }} from '@angular/core'; @Directive({{ selector: 'x-chip' }}) export class Chip {{ @Input() {input} }}"
    )
}

pub fn monorepo() -> Directory {
    Directory::with(&texts([
        ("tsconfig.json", r#"{ "files": [], "references": [{ "path": "app" }, { "path": "tools" }] }"#),
        ("kit/tsconfig.json", &tsconfig("")),
        ("kit/src/chip.ts", &chip("size = 1;")),
        ("tools/tsconfig.json", &tsconfig("")),
        ("tools/src/tool.ts", "export const tool = 1;"),
        ("app/tsconfig.json", &tsconfig(r#"{ "path": "../kit" }"#)),
        (
            "app/src/app.ts",
            "import { Component } from '@angular/core'; import { Chip } from '../../kit/src/chip';
            @Component({ imports: [Chip], template: '<x-chip [size]=\"2\" />' }) export class App {}",
        ),
    ]))
}

#[test]
fn projects_are_built_in_order_and_only_when_due() {
    let directory = monorepo();
    assert!(matches!(directory.run(&["-p", "app"]), (1, printed) if printed.contains("TS6305")));
    assert_eq!(directory.run(&["-b"]), (0, String::new()));
    let app = directory.outputs("app/out");
    assert_eq!(app.keys().collect::<Vec<_>>(), ["app.d.ts", "app.js"]);
    assert!(app["app.js"].contains("dependencies: [Chip]"));

    let saved = |project: &str| {
        directory.path(&format!("{project}/out/tsconfig.ngbuildinfo")).metadata().unwrap().modified().unwrap()
    };
    let before = ["kit", "app", "tools"].map(saved);
    directory.write("kit/src/chip.ts", &chip("size = 3;"));
    assert_eq!(directory.run(&["-b"]).0, 0);
    assert_eq!(
        ["kit", "app", "tools"].map(saved).iter().zip(before).map(|(now, then)| *now != then).collect::<Vec<_>>(),
        [true, false, false]
    );

    directory.write("kit/src/chip.ts", &chip("size = 'big';"));
    assert!(
        matches!(directory.run(&["-b", "app"]), (1, printed) if printed.starts_with("app/src/app.ts:2") && printed.contains("TS2322"))
    );
    directory.write("kit/src/chip.ts", &chip("size: number = 'big';"));
    assert!(
        matches!(directory.run(&["-b"]), (1, printed) if printed.starts_with("kit/") && printed.contains("Skipped"))
    );
}

#[test]
fn a_cycle_is_refused() {
    let directory = monorepo();
    directory.write("kit/tsconfig.json", &tsconfig(r#"{ "path": "../app" }"#));
    assert!(matches!(directory.run(&["-b"]), (1, printed) if printed.contains("TS6202")));
}
