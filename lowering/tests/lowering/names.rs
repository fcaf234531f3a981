//! What depends on the declaration that a name resolves to, and on the tokens around an edit.

use ngc_lowering::{Changes, Lowered, Lowering};

use crate::{LEGACY, javascript, load, root};

/// Lowers `source` natively, without comments, and asserts that the result contains `expected`.
#[track_caller]
fn assert_lowers_to(source: &str, expected: &str) {
    let lowered = javascript(source, &[r#""removeComments": true"#, LEGACY]);
    let lowered = lowered.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(lowered.contains(expected), "expected `{expected}` in `{lowered}`");
}

#[test]
fn blocks_of_a_namespace_share_their_exports() {
    assert_lowers_to("namespace N { export const enum E { A = 7 } } namespace N { f(E.A) }", "f(7 )");
    assert_lowers_to("namespace N { export enum E { A } } namespace N { export enum E { B = f(A) } }", "f(E.A)");
    assert_lowers_to("namespace N { export class C {} } namespace N { interface C {} f(C) }", "f(N.C)");
    assert_lowers_to("const a = 1; namespace N { const a = 2 } namespace N { f(a) }", "f(a)");
    assert_lowers_to("const A = 1; enum N { A } namespace N { f(A) }", "f(A)");
}

#[test]
fn a_local_shadows_only_within_its_scope() {
    let import = "import { Base } from './library';";
    for code in [
        "f(class Base {}, Base)",
        "function f(a = Base) { const Base = 1 }",
        "switch (Base) { default: const Base = 1 }",
        "class C { constructor(@Inject(Base) Base) {} }",
        "function f() { interface Base {} return Base }",
    ] {
        assert_lowers_to(&format!("{import} {code}"), import);
    }
    assert_lowers_to("const enum E { A } try {} catch (E) { f(E.A) }", "f(E.A)");
    assert_lowers_to("const a = 1; for (const a in b) { enum E { A = a } }", "= a]");
}

#[test]
fn an_edit_joins_no_tokens() {
    assert_lowers_to("class A<T>extends B<T>{}", "class A extends B{}");
    assert_lowers_to("f(1!.a, b1!.c, 1.!in d, /e/!in g, h!+ +i)", "f(1 .a, b1.c, 1. in d, /e/ in g, h+ +i)");
}

#[test]
fn an_edit_joins_no_statements() {
    assert_lowers_to("const enum E { A = -1 }\na\nE.A.b()", "a ;(-1) .b()");
    assert_lowers_to("a as T\n[b]", "a ;[b]");
    assert_lowers_to("a\ntype T = 1;b", "a;b");
    assert_lowers_to("'use strict'\ntype T = 1;(a)", "'use strict'; (a)");
}

#[test]
fn an_uncertain_name_is_left_to_typescript() {
    for source in [
        "export { Missing } from './library';",
        "import { Missing } from './library'; export default Missing;",
        "import { missing } from './library'; enum E { A = missing }",
        "import('./library').then((module) => module.Flag.On);",
        "import('./library').then(({ Flag: Renamed }) => Renamed.On);",
        "const enum E { A = F.B } const enum F { B = E.A } E.A;",
        "namespace M { f() } namespace N { export import A = M; namespace A { f() } }",
        "if (a) enum E { A }",
    ] {
        let program = load("a.ts", source, &[]);
        let lowered = Lowering::new(&program).lower(root(&program), Changes::default());
        assert!(matches!(lowered, Lowered::ForTypeScript(_)), "{source}");
    }
}
