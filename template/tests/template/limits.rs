use ngc_template::{MAX_DEPTH, Strings};

use crate::parse;

/// What stands before, at each level, in the middle, at each level's end, and after.
const NESTINGS: [[&str; 5]; 14] = [
    ["", "<div>", "a", "</div>", ""],
    ["<p i18n>", "<b>", "a", "</b>", "</p>"],
    ["", "@if (a) {", "a", "}", ""],
    ["", "{a, select, b {", "c", "}}", ""],
    ["{{", "(", "a", ")", "}}"],
    ["{{", "[", "a", "]", "}}"],
    ["<b [a]='", "{a: ", "a", "}", "'></b>"],
    ["<b [a]='", "`${", "a", "}`", "'></b>"],
    ["{{", "a + ", "a", "", "}}"],
    ["{{", "a ** ", "a", "", "}}"],
    ["{{", "!", "a", "", "}}"],
    ["{{", "a ? b : ", "a", "", "}}"],
    ["{{", "a => ", "a", "", "}}"],
    ["{{", "", "a", ".b", "}}"],
];

/// On a stack of the size that the compiler gives its threads.
fn errors_of(text: String) -> Vec<String> {
    let errors = move || parse(&text, &Strings::default()).errors.into_iter().map(|error| error.message).collect();
    std::thread::Builder::new().stack_size(256 << 20).spawn(errors).unwrap().join().unwrap()
}

fn nested([before, open, middle, close, after]: [&str; 5], depth: u32) -> String {
    [before, &open.repeat(depth as usize), middle, &close.repeat(depth as usize), after].concat()
}

#[test]
fn nesting_within_the_limit_is_parsed() {
    for nesting in NESTINGS {
        assert_eq!(errors_of(nested(nesting, MAX_DEPTH - 1)), [""; 0], "{nesting:?}");
    }
}

#[test]
fn nesting_past_the_limit_is_one_error() {
    for nesting in NESTINGS {
        for depth in [MAX_DEPTH + 1, 100_000] {
            let errors = errors_of(nested(nesting, depth));
            assert!(matches!(&errors[..], [only] if only.contains("2000 deep")), "{nesting:?} {errors:?}");
        }
    }
}

#[test]
fn chains_inside_chains_add_up() {
    let chain = " + a".repeat(1500);
    assert_eq!(errors_of(format!("{{{{ (a{chain}){chain} }}}}")).len(), 1);
}

#[test]
fn width_has_no_limit() {
    let text = "<b #r [a]='r.b' (c)='d()'>{{ e }}</b>".repeat(10_000);
    assert_eq!(parse(&text, &Strings::default()).nodes.len(), 10_000);
}
