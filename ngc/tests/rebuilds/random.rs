use std::fs;

use crate::app::{App, KNOBS};
use crate::{Directory, build_and_write};

/// `NGC_TEST_SEED` tries another sequence.
#[test]
fn random_edits_give_what_a_clean_build_gives() {
    let seed = std::env::var("NGC_TEST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let steps = if std::env::var("NGC_TEST_FULL").is_ok_and(|full| full == "true") { 200 } else { 40 };
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut app, mut breakers) = (App::default(), Vec::new());
    let directory = Directory::with(&app.texts());
    let mut watched = directory.open("watched").for_many_builds();
    build_and_write(&mut watched);
    let mut successes = 0;

    for step in 0..steps {
        let before = app.texts();
        // Errors are mostly mended soon, so that outputs are compared often too.
        if random.u8(..4) > 0 {
            breakers.drain(..).for_each(|knob| app.set(knob, 0));
        }
        let turned: Vec<_> = (0..random.usize(1..=2)).map(|_| KNOBS[random.usize(..KNOBS.len())]).collect();
        turned.iter().for_each(|(knob, values)| app.set(knob, random.usize(..values.len())));
        watched.update(&directory.change(&before, &app.texts())).unwrap();

        // Outputs that other options have made are left alone.
        let stale = if before["tsconfig.json"] == app.texts()["tsconfig.json"] { 1 } else { 3 };
        ["clean", "watched", "cached"][..stale].iter().for_each(|out| _ = fs::remove_dir_all(directory.path(out)));
        let (mut clean, mut cached) = (directory.open("clean"), directory.open("cached"));
        let wanted = build_and_write(&mut clean);
        let builds = [
            ("watched", build_and_write(&mut watched), &watched),
            ("cached", cached.build_incrementally().unwrap(), &cached),
        ];
        for (out, build, compiler) in builds {
            let context = format!("{out}, seed {seed}, step {step}, {app:?}");
            assert_eq!(directory.report(compiler, &build), directory.report(&clean, &wanted), "{context}");
            if !wanted.has_errors() {
                assert_eq!(directory.outputs(out), directory.outputs("clean"), "{context}");
            }
        }
        if wanted.has_errors() {
            breakers.extend(turned.iter().map(|(knob, _)| *knob));
        } else {
            successes += 1;
        }
    }
    assert!(successes > steps / 5 && successes < steps, "{successes} builds had no error");
}
