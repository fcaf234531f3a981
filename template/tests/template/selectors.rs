use ngc_template::{Matches, Selector, SelectorError, SelectorIndex, Strings};

use crate::parse;

/// The selectors that match anything in the template, in the order found.
fn matching<'t>(selectors: &[&'t str], template: &str) -> Vec<&'t str> {
    let index: SelectorIndex<_> = selectors.iter().map(|&text| (Selector::parse_list(text).unwrap(), text)).collect();
    let strings = Strings::default();
    let matches = Matches::new(&parse(template, &strings), |_, subject, found| found.extend(index.matches(subject)));
    matches.all().map(|(&text, _)| text).collect()
}

#[test]
fn directives_come_in_the_order_of_the_element_s_features() {
    let selectors = ["[b]", "[a]", ".c", "p[b]", ":not(i)", "p", "[a=X]", "[b], p.c", "[a=y]", "p:not([b])"];
    let expected = ["p", ":not(i)", "[b], p.c", "p[b]", ".c", "[a]", "[a=X]", "[b]"];
    assert_eq!(matching(&selectors, "<p a='x' class='d C' b></p>"), expected);
}

#[test]
fn bindings_count_by_their_names() {
    let selectors = ["[a]", "[b]", "[cChange]", "[d]", "[e]", "[a=x]", "[i18n]"];
    assert_eq!(
        matching(&selectors, "<p [a]='x' (b)='x' [(c)]='x' [attr.d]='x' [class.e]='x' i18n></p>"),
        selectors[..3]
    );
}

#[test]
fn a_star_makes_a_template_that_has_only_its_keys() {
    let selectors = ["ng-template[for][forOf]", "p[for]", "ng-template[a]", "p[a]", "rect"];
    assert_eq!(matching(&selectors, "<p *for='let b of c' a></p><svg><rect /></svg>"), [selectors[0], "p[a]", "rect"]);
}

#[test]
fn some_selectors_are_refused() {
    let errors = [":not(:not(a))", ":not(a, b)", "[a$]"].map(|text| Selector::parse_list(text).unwrap_err());
    assert_eq!(errors, [SelectorError::NestedNot, SelectorError::ListInNot, SelectorError::UnescapedDollar]);
    assert_eq!(Selector::parse_list(r"[a\$]").unwrap()[0].attributes[0].0, "a$");
}
