//! A checker that lives through edits. These use the TypeScript 7 of the checkout's `node_modules`.

use std::fs;

use ngc_project::{Files, Flags, Project};
use ngc_typecheck::{Lifetime, TypeScript};

#[test]
fn edits_reach_errors_and_declarations() {
    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let path = |name| directory.path().join(name);
    fs::write(
        path("tsconfig.json"),
        r#"{ "compilerOptions": { "declaration": true, "declarationMap": true, "lib": ["es5"] } }"#,
    )
    .unwrap();
    fs::write(path("a.ts"), "export const a = () => 1;").unwrap();
    fs::write(path("b.ts"), "import { a } from './a'; /* 😀 */ export const b: number = a();").unwrap();
    let files = Files::new();
    let project = Project::load(&files, directory.path(), &Flags::default()).unwrap().into();
    let mut typescript = TypeScript::start(&files, &project, Lifetime::ManyBuilds).unwrap();
    assert_eq!(typescript.check_sources(None).unwrap().diagnostics, []);
    assert!(typescript.loaded_files().unwrap().iter().any(|path| path.ends_with("lib.es5.d.ts")));

    fs::write(path("a.ts"), "export const a = () => '';").unwrap();
    typescript.update(&[path("a.ts")]);
    let edited = [files.read(&path("a.ts")).unwrap()];
    let signature = typescript.signatures(&edited).unwrap().remove(0).unwrap();
    assert!(signature.starts_with("export declare const a: () => string;"), "{signature}");
    let outputs: Vec<_> =
        typescript.emit_declarations(Some(&edited)).unwrap().files.into_iter().map(|file| file.path).collect();
    assert!(outputs.len() == 2 && outputs.contains(&path("a.d.ts.map")), "{outputs:?}");
    let errors = typescript.check_sources(Some(&[&path("b.ts")])).unwrap().diagnostics;
    assert_eq!(errors.iter().map(|error| files.sources().text_at(error.location.unwrap())).collect::<Vec<_>>(), ["b"]);

    assert!(typescript.is_alive());
    typescript.stop();
    assert!(!typescript.is_alive() && typescript.check_sources(None).is_err());
}
