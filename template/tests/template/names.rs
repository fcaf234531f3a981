use ngc_template::{ExprKind, Node, Strings, Template};

use crate::parse;

/// For each `{{ name }}`, the text of its declaration.
fn declarations<'s>(template: &Template<'s>, nodes: &[Node<'s>], found: &mut Vec<&'s str>) {
    for node in nodes {
        if let Node::BoundText(text) = node {
            found.extend(text.value.expressions.iter().map(|expression| {
                let ExprKind::Name(_, id) = expression.kind else { panic!("{expression} is no name") };
                template.scopes.target(id).map_or("component", |symbol| symbol.span.text(template.text.as_str()))
            }));
        }
        node.for_each_child_list(|children| declarations(template, children, found));
    }
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let strings = Strings::default();
    let template = parse(text, &strings);
    let mut found = Vec::new();
    declarations(&template, &template.nodes, &mut found);
    assert_eq!(found, expected);
}

#[test]
fn a_reference_is_seen_in_its_whole_view_and_no_further() {
    check("{{a}}{{b}}<p><i #a></i></p>@if (c) {<i #b></i>{{a}}{{b}}}", &["#a", "component", "#a", "#b"]);
    check("<i *x #a></i>{{a}}<ng-template #b />{{b}}", &["component", "#b"]);
}

#[test]
fn the_innermost_declaration_counts() {
    check("@let a = 1; @for (a of b; track a) {{{a}}} @empty {{{a}}}", &["a", "@let a = 1;"]);
    check("<i *x='let a'>{{a}}<ng-template let-a>{{a}}</ng-template></i>", &["let a", "let-a"]);
}

#[test]
fn pipes_know_the_defer_block_that_they_are_in() {
    let strings = Strings::default();
    let text = "{{1|a}} @defer (when 1|b) {{{1|c}} @defer {{{1|d}}} @placeholder {{{1|e}}}} @loading {{{1|f}}}";
    let scopes = parse(text, &strings).scopes;
    let [(outer, None), (inner, Some(around))] = *scopes.defers() else { panic!("{:?}", scopes.defers()) };
    assert_eq!(around, outer);
    let pipes: Vec<_> = scopes.pipes().iter().map(|pipe| (pipe.name.name, pipe.defer)).collect();
    assert_eq!(
        pipes,
        [("a", None), ("c", Some(outer)), ("d", Some(inner)), ("e", Some(outer)), ("b", None), ("f", None)]
    );
}
