//! One small template for each construct, with the code that it compiles to.

use ngc_diagnostics::{Diagnostic, Sources};
use ngc_instructions::{
    HostAttribute, HostOptions, OptionalChaining, Target, TemplateOptions, compile_host_bindings, compile_template,
    selector_array,
};
use ngc_output::{Code, ConstantPool};
use ngc_runtime_shims::Version;
use ngc_template::{HostListener, HostProperty, Options, Selector, Strings, Template, TemplateText};

/// The hoisted statements, `consts` and the template function, in one piece.
fn compile_with(html: &str, options: TemplateOptions) -> Result<Code, Vec<Diagnostic>> {
    let (sources, strings) = (Sources::default(), Strings::default());
    let text = TemplateText::external(sources.add("/a.html".into(), html.into()), html);
    let template = Template::parse(text, &Options { legacy_message_ids: false, ..Options::default() }, &strings);
    assert_eq!(template.errors, []);
    let mut pool = ConstantPool::new("ng", &|_| false);
    let compiled = compile_template(&template, &TemplateOptions { name: "A", ..options }, &mut pool)?;
    let mut code = pool.into_statements();
    code.push(&format!("decls: {}, vars: {}\n", compiled.decls, compiled.vars));
    if let Some(consts) = &compiled.consts {
        code.push(&format!("consts: {}\n", consts.text()));
    }
    code.append(&compiled.function);
    Ok(code)
}

fn compile(html: &str) -> String {
    compile_with(html, TemplateOptions::default()).unwrap().into_text()
}

fn legacy(html: &str) -> String {
    let options = TemplateOptions { optional_chaining: OptionalChaining::Legacy, ..TemplateOptions::default() };
    compile_with(html, options).unwrap().into_text()
}

macro_rules! snapshots {
    ($($name:ident: $code:expr;)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!($code);
        }
    )*};
}

snapshots! {
    elements: compile(r#"<p class="a b" style="fontSize: 1px" id="i"><b></b>x</p><svg><g xlink:href="h"/></svg>"#);
    binding_order: compile(r#"<a [attr.role]="r" [href]="h" title="t{{t}}" [class.on]="o" [style]="s" (click)="go($event)"></a>"#);
    pipes_and_literals: compile(r#"<x-a [b]="{k: [1, c | p: 2]}" [d]="e | q: 1: 2: 3: 4" [f]="x => x + g" />"#);
    nested_scopes: compile(r#"<ng-template let-a><i #r *if="b as c" (click)="f(a, c, r)">{{ a }}</i></ng-template>"#);
    let_declarations: compile("@let a = 1; @let b = a + 1; @let unused = f(); @if (c; as d) { {{ b }} {{ d }} }");
    loops: compile("@for (a of all; track a.id; let i = $index) { <b>{{ i }} {{ $last }}</b> } @empty { none }");
    switch: compile("@switch (a) { @case (1) @case (2) { few } @default { many } }");
    defer: compile("<b #b></b> @defer (on hover(b); prefetch when a) { x } @placeholder (minimum 1s) { y }");
    boundary: compile("@boundary { x } @error (let e; when e.code) { {{ e }} } @error { y }");
    projection: compile(r#"<ng-content select="b, [c]">fallback</ng-content><ng-content />"#);
    translation: compile(r#"<p i18n="m|d">Hi <b *if="a">{{ name }}</b> {n, plural, =1 {one} other {{{ n }}}}</p>"#);
    legacy_optional_chaining: legacy("{{ a?.b.c }} {{ f()?.g()?.h }}");
}

#[test]
fn dom_only_templates_use_the_lighter_instructions() {
    let options = TemplateOptions { target: Target::DomOnly, ..TemplateOptions::default() };
    let code = compile_with(r#"<label [for]="a" [aria-busy]="b" (click)="c()"></label>"#, options).unwrap();
    for call in ["ɵɵdomElementStart(", "ɵɵdomListener(", "ɵɵdomProperty(\"htmlFor\"", "ɵɵattribute(\"aria-busy\""]
    {
        assert!(code.text().contains(call), "{call} is not in {}", code.text());
    }
}

#[test]
fn parentheses_follow_javascript() {
    for (written, expected) in [
        ("(a + b) * c", "(ctx.a + ctx.b) * ctx.c"),
        ("a - (b - c)", "ctx.a - (ctx.b - ctx.c)"),
        ("a ?? b || c", "(ctx.a ?? ctx.b) || ctx.c"),
        ("(-a) ** b", "(-ctx.a) ** ctx.b"),
        ("-(-a)", "- -ctx.a"),
        ("(1).toFixed()", "(1).toFixed()"),
        ("((a))", "ctx.a"),
    ] {
        let code = compile(&format!("{{{{ {written} }}}}"));
        assert!(code.contains(&format!("ɵɵtextInterpolate({expected});")), "{code}");
    }
}

#[test]
fn text_stays_text() {
    let code = compile("<iframe src=\"`${a}\\\"></iframe><p i18n>:`${{a}}\u{2028}</p>\"\u{2028}x");
    assert!(code.contains("ɵɵtrustConstantResourceUrl`\\`$\\{a}\\\\`"), "{code}");
    assert!(code.contains("$localize`\\:\\`$${"), "{code}");
    assert!(code.contains(r#"ɵɵtext(3, "\"\u2028x")"#), "{code}");
}

#[test]
fn a_parameter_does_not_hide_the_component() {
    assert!(compile(r#"<a [b]="ctx => ctx + c"></a>"#).contains("(ctx_p) => ctx_p + ctx.c"));
    assert!(compile(r#"<a [b]="default => default"></a>"#).contains("(default_p) => default_p"));
}

#[test]
fn a_tagged_template_ends_an_optional_chain() {
    assert!(compile("{{ a?.b.c`d` }}").contains("(ctx.a?.b.c)`d`"));
}

#[test]
fn a_member_read_maps_to_its_name() {
    let html = "<p>\n{{ user.name }}</p>";
    let code = compile_with(html, TemplateOptions::default()).unwrap();
    let origin = code.origins().iter().find(|origin| code.text()[origin.offset as usize..].starts_with("name"));
    assert_eq!(origin.unwrap().source_offset as usize, html.find("name").unwrap());
}

#[test]
fn what_has_no_instruction_is_an_error_at_its_place() {
    for (html, place) in [
        (r#"<a (parent:click)="f()"></a>"#, "parent:click"),
        (r#"<a (b)="c?.d.e = 1"></a>"#, "c?.d.e"),
        (r#"<a [animate.enter]="b | c"></a>"#, "b | c"),
        (r#"<a class.b="{{ c }}"></a>"#, r#"class.b="{{ c }}""#),
    ] {
        let errors = compile_with(html, TemplateOptions::default()).unwrap_err();
        assert_eq!(errors.iter().map(|error| error.location.unwrap().span.text(html)).collect::<Vec<_>>(), [place]);
    }
}

#[test]
fn output_grows_in_step_with_the_template() {
    let wide = |count| compile(&r#"<a #r [b]="[c | d]" (e)="f(r)">{{ g }}</a>"#.repeat(count)).len();
    assert!(wide(2000) < 11 * wide(200));
    let guards = |depth| legacy(&format!("{{{{ {}z{} }}}}", "a[".repeat(depth), "]?.b".repeat(depth))).len();
    assert!(guards(40) < 3 * guards(20));
}

#[test]
fn host_bindings() {
    let (sources, strings) = (Sources::default(), Strings::default());
    let text = |text| TemplateText::computed(sources.add("/a.ts".into(), String::new()), text);
    let properties = [("style.fontSize.px", "a"), ("attr.href", "b"), ("tabindex", "[c]"), ("@fade", "d")];
    let properties = properties.map(|(key, value)| HostProperty::parse(key, text(value), &strings, Version::LATEST));
    let host = HostOptions {
        name: "A",
        selector: Some("[a]"),
        properties: &properties.each_ref(),
        listeners: &[&HostListener::parse("window:resize", text("e($event); f()"), &strings, Version::LATEST)],
        attributes: &[("class", HostAttribute::Text("g h")), ("role", HostAttribute::Text("list"))],
        ..HostOptions::default()
    };
    let compiled = compile_host_bindings(&host, &mut ConstantPool::new("ng", &|_| false)).unwrap();
    assert_eq!((compiled.attrs.unwrap().text(), compiled.vars), (r#"["role", "list", 1, "g", "h"]"#, 7));
    insta::assert_snapshot!(compiled.function.unwrap().text());
}

#[test]
fn selectors() {
    let array = selector_array(&Selector::parse_list("a[b=c].d:not(.e), :not(f[g])").unwrap());
    assert_eq!(array, r#"[["a", "b", "c", 8, "d", 9, "e"], ["", 5, "f", "g", ""]]"#);
}
