//! Each `»` marks where ngc reports an error or writes broken code, and so where we must report one.

use ngc_runtime_shims::Version;
use ngc_template::{HostListener, HostProperty, Strings, TemplateText};

use crate::{parse, some_file};

const MISTAKES: &str = r#"
<div>»</span></div>
<br>»</br>
»<div />
»<div a="1" <b></b>
<div a="1>»
<div »:a="1"></div>
a »&nope; b
<!-- open»
<b>»}</b>
»@if (a) {
@if (a) {<b>»}
»@if (a) b
»@let a = 1
{a, plural, =0 »{x
a { b»
<b [a]="  »1 +" (b)="»a |  c" [c]="»a = 1" [d]="»a; b"></b>
<b [a]="»{{ a }}" [b]="»#c" [c]="»-a ** 2" [d]="»a => { b }" [e]="»/a/gg" [f]="»'a"></b>
<b [a]="»/*a/" »*b="//g"></b>
<b (a)="»" (b)="»a?.b = 1" (c)="»a()++" »(@d)="e()"></b>
a »{{ b c }} »{{ d. }}
»a {{ }}
<b »[(a)]="b()" »[(c)]="d?.e" »[attr.onclick]="f"></b>
<b »let-a »#b-c #d »#d *e »*f »@g="h"></b>
<b »*a="let"></b>
<ng-container »[attr.a]="b" />
<b i18n>a »<i i18n>b</i></b>
<b innerHTML="a" »i18n-innerHTML></b>
»@else {} »@case (1) {} »@iffy {}
»@if {} »@else (a) {}
@if (a; »as 1; »b) {} »@else {} »@else {}
@for (»a in b; track a) {}
»@for (a of b) {}
@for (a of b; »track a | c; »let a = $index; »let d = $other) {} @empty {} »@empty {}
@switch (a) { »text »@case {} @default {} »@default {} }
@switch (a) { @default never; »@case (1) {} }
@defer (»soon; on idle, »idle, »timer, »never; hydrate on »hover(a)) {}
@defer (on »viewport({root: a}); prefetch on »viewport({a: b}); »name 'a') {}
»@defer (hydrate never; hydrate on idle) {} »@placeholder (after 1s) {} »@loading (minimum soon) {}
@boundary {} »@error {} @error (when a; »b) {}
»@content {} @content (a; let b, »b, »c = d) {}
@let a = »;
"#;

#[test]
fn mistakes_are_reported_where_ngc_reports_them() {
    let strings = Strings::default();
    let mut messages = String::new();
    for marked in MISTAKES.trim().lines() {
        let text = strings.keep(marked.replace('»', ""));
        let mut errors = parse(text, &strings).errors;
        errors.sort_by_key(|error| error.span.start);
        let mut found = text.to_owned();
        for chunk in errors.chunk_by(|a, b| a.span.start == b.span.start).rev() {
            found.insert(chunk[0].span.start as usize, '»');
        }
        assert_eq!(found, marked, "{errors:?}");
        messages += &format!("{marked}\n");
        messages.extend(errors.iter().map(|error| format!("    {}\n", error.message)));
    }
    insta::assert_snapshot!(messages);
}

#[test]
fn host_bindings_are_checked() {
    let strings = Strings::default();
    let text = |text| TemplateText::external(some_file(), text);
    let property = |key, value| HostProperty::parse(key, text(value), &strings, Version::LATEST).errors.len();
    assert_eq!([property("title", "a"), property("class.on", "a"), property("@fade", "")], [0; 3]);
    assert_eq!([property("title", "a | b"), property("attr.onload", "a"), property("title", "a b")], [1; 3]);
    let listener = HostListener::parse("window:resize", text("fit($event)"), &strings, Version::LATEST);
    assert_eq!((listener.target, listener.name, listener.errors.len()), (Some("window"), "resize", 0));
    assert_eq!(HostListener::parse("@fade.middle", text(""), &strings, Version::LATEST).errors.len(), 2);
}
