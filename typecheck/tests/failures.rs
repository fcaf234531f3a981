//! A checker that is missing or misbehaves is never taken for one that found no errors.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use ngc_project::{Files, Flags, Project};
use ngc_typecheck::{Failure, Lifetime, TypeScript};

/// Checks a project with this shell script in the checker's place.
fn check_with(script: &str) -> Failure {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in [("tsconfig.json", "{}"), ("a.ts", ""), ("tsc", &format!("#!/bin/sh\n{script}\n"))] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    let executable = directory.path().join("tsc");
    fs::set_permissions(&executable, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    check_at(&executable, directory.path())
}

fn check_at(executable: &Path, directory: &Path) -> Failure {
    let files = Files::new();
    let project = Project::load(&files, directory, &Flags::default()).unwrap();
    TypeScript::start_at(executable.to_owned(), &files, &project.into(), Lifetime::OneBuild)
        .and_then(|it| it.check_sources(None))
        .unwrap_err()
}

fn answer(body: &str) -> String {
    format!("read header; printf 'Content-Length: {}\\r\\n\\r\\n%s' '{body}'", body.len())
}

// One test, since a script that is still open for writing in another thread cannot be run.
#[test]
fn each_way_of_failing_is_told() {
    let crash = check_with("read header; echo 'out of memory' >&2; exit 3").to_string();
    assert!(crash.contains("ended before it was done") && crash.contains("out of memory"), "{crash}");

    let killed = check_with(&format!("{}; kill -9 $$", answer(r#"{"id":1,"result":{}}"#))).to_string();
    assert!(killed.contains("signal: 9"), "{killed}");

    assert!(matches!(check_with("echo 'Version 5.9.3'; exec cat >/dev/null"), Failure::Ended(_)));

    let refusal = answer(r#"{"id":1,"error":{"message":"unknown method"}}"#);
    let refused = check_with(&format!("{refusal}; exec cat >/dev/null")).to_string();
    assert!(refused.ends_with("failed at 'initialize': unknown method"), "{refused}");

    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("tsconfig.json"), r#"{ "files": [], "references": [{ "path": "a" }] }"#).unwrap();
    assert!(matches!(check_at(&directory.path().join("none"), directory.path()), Failure::CannotStart { .. }));
}
