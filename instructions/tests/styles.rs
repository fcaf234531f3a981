use ngc_instructions::{StyleError, scope_styles};
use ngc_runtime_shims::{Version, ViewEncapsulation};

/// With `[c]` and `[h]` for the two attributes, `c_` for the prefix of keyframes, and single spaces.
fn scoped(css: &str) -> String {
    let scoped = scope_styles(css, ViewEncapsulation::Emulated, Version::LATEST).unwrap();
    let short = scoped.replace("_ngcontent-%COMP%", "c").replace("_nghost-%COMP%", "h");
    short.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn check(cases: &[(&str, &str)]) {
    for (css, expected) in cases {
        assert_eq!(scoped(css), *expected);
    }
}

#[test]
fn each_compound_gets_the_attribute() {
    check(&[
        ("a>b,.c::before {}", "a[c] > b[c], .c[c]::before {}"),
        (r#"[a="b, c:d"] :not(e f) {}"#, r#"[a="b, c:d"][c] [c]:not(e f) {}"#),
        (":is(a, b c) {}", ":is(a[c], b[c] c[c]) {}"),
        (r".w-\[1\,2\]:hover {}", r".w-\[1\,2\][c]:hover {}"),
        ("a { & b { top: 0 } }", "a[c] { & b[c] { top: 0 } }"),
    ]);
}

#[test]
fn hosts() {
    check(&[
        (":host(.a):hover b {}", ".a[h]:hover b[c] {}"),
        ("body :host b {}", "body [h] b[c] {}"),
        (":host-context(.a) b {}", ".a[h] b[c], .a [h] b[c] {}"),
        ("::ng-deep a {}", "a {}"),
        (":host ::ng-deep a b { c {} }", "[h] a b { c {} }"),
    ]);
}

#[test]
fn at_rules() {
    check(&[
        ("@media print { a {} } @font-face { src: none }", "@media print { a[c] {} } @font-face { src: none }"),
        (
            "@keyframes k { to {} } a { animation: 1s k, other; animation-name: 'k' }",
            "@keyframes c_k { to {} } a[c] { animation: 1s c_k, other; animation-name: 'c_k' }",
        ),
        ("@keyframes ease {} a { animation: ease }", "@keyframes c_ease {} a[c] { animation: ease }"),
    ]);
}

#[test]
fn declarations_are_left_alone() {
    let declarations = r#"{ content: "} :host {"; background: url(a/deep/b.png) }"#;
    assert_eq!(scoped(&format!("a {declarations}")), format!("a[c] {declarations}"));
}

#[test]
fn comments_leave_their_line_breaks() {
    check(&[("/* a\nb */ c {} /*# sourceMappingURL=d */", "\n c[c] {} /*# sourceMappingURL=d */")]);
}

#[test]
fn custom_properties_are_namespaced_in_every_mode() {
    let css = scope_styles(".a--b { --c: var(--global--d, var( --e)) }", ViewEncapsulation::None, Version::LATEST);
    assert_eq!(css.unwrap(), ".a--b { --%NS%c: var(--d, var( --%NS%e)) }");
}

#[test]
fn an_explosion_of_contexts_is_refused() {
    let css = format!("{} {{}}", ":host-context(a, b)".repeat(100));
    assert_eq!(scope_styles(&css, ViewEncapsulation::Emulated, Version::LATEST), Err(StyleError::TooManySelectors));
}

#[test]
fn the_characters_that_serve_as_markers_are_kept_in_values_and_refused_in_selectors() {
    let icons = "\u{fdd0}\u{fdd1}\u{fdd2}";
    let css = format!(":host {{ content: '{icons}' /* a\n*/ }} b {{ content: '{icons}' }}");
    assert_eq!(scoped(&css), format!("[h] {{ content: '{icons}' \n }} b[c] {{ content: '{icons}' }}"));
    let refused = scope_styles(".a\u{fdd1} {}", ViewEncapsulation::Emulated, Version::LATEST);
    assert_eq!(refused, Err(StyleError::Noncharacter));
}

proptest::proptest! {
    #[test]
    fn any_text_is_scoped_without_a_panic(
        css in r#"(:host|-context\(|:is\(|::ng-deep|@keyframes |animation:|--|/\*|\*/|[ aé\\"'(){}\[\],;>:]){0,30}"#
    ) {
        if let Ok(scoped) = scope_styles(&css, ViewEncapsulation::Emulated, Version::LATEST) {
            assert!(!scoped.contains(['\u{fdd0}', '\u{fdd1}', '\u{fdd2}']));
        }
    }
}
