use crate::app::App;
use crate::{Directory, build_and_write};

#[test]
fn an_edit_compiles_and_checks_only_what_it_affects() {
    let mut app = App::default();
    let directory = Directory::with(&app.texts());
    let mut compiler = directory.open("out").for_many_builds();
    let first = build_and_write(&mut compiler);
    assert_eq!(
        (first.has_errors(), first.compiled, first.checked),
        (false, 14, 14),
        "{}",
        directory.report(&compiler, &first)
    );

    // The knob, and how many files are then compiled and checked.
    let edits = [
        ("body", 1, 1),
        ("page", 1, 1),
        ("style", 1, 0),
        // The enum, the barrel and the page are compiled, and all that can see the barrel is checked.
        ("level", 3, 7),
        ("base_input", 1, 5),
        ("exports", 1, 4),
        ("extra", 1, 1),
    ];
    let counts = edits.map(|(knob, _, _)| {
        let before = app.texts();
        app.set(knob, 1);
        assert!(compiler.update(&directory.change(&before, &app.texts())).unwrap());
        let build = build_and_write(&mut compiler);
        (knob, build.compiled, build.checked)
    });
    assert_eq!(counts, edits);
}

#[test]
fn what_is_no_input_calls_for_no_build() {
    let texts = App::default().texts();
    let directory = Directory::with(&texts);
    let mut compiler = directory.open("out").for_many_builds();
    build_and_write(&mut compiler);
    let paths = [
        directory.write("src/page.ts", &texts["src/page.ts"]),
        directory.write("src/.page.ts.swp", ""),
        directory.write("elsewhere/script.ts", ""),
        directory.path("elsewhere"),
        directory.path("out/page.js"),
    ];
    assert!(!compiler.update(&paths).unwrap());
}
