use ngc_diagnostics::Sources;
use ngc_view_engine::{Script, supply_decorators};

const IMPORTS: &str = "import { Component, Inject, Input as In } from '@angular/core';\n";

/// The stub, and what is left of the script.
fn convert(body: &str) -> String {
    let text = format!("{IMPORTS}{body}");
    let file = Sources::default().add("/a.js".into(), text.clone());
    let mut scripts = [Script::parse(file, &text).unwrap()];
    supply_decorators(&mut scripts);
    let left = scripts[0].without_decorators().apply(file, &text);
    format!("{}\n----\n{}", scripts[0].stub(&|name| usize::from(name == "Base")).text(), left.text())
        .replace(IMPORTS, "")
}

#[test]
fn decorators_as_data() {
    insta::assert_snapshot!(convert(
        "class Base { ngOnChanges() {} }
class A extends Base { constructor(b, c) { super(); } }
A.decorators = [{ type: Component, args: [{ template: 't' },] }];
A.ctorParameters = () => [{ type: B }, { type: undefined, decorators: [{ type: Inject, args: [C,] }] }];
A.propDecorators = { 'd-e': [{ type: In, args: ['f',] }] };
class Child extends A { constructor() { super(...arguments); } }
const DECLARATIONS = [A, Child];"
    ));
}

#[test]
fn decorators_as_calls_among_those_of_others() {
    insta::assert_snapshot!(convert(
        r#"let A = class A { constructor(b) {} };
__decorate([In(), other(), __metadata("design:type", String)], A.prototype, "c", void 0);
A = __decorate([Component({ template: 't', changeDetection: 0 }), __metadata("design:paramtypes", [B])], A);"#
    ));
}

#[test]
fn an_es5_class_cannot_extend_one_of_angular() {
    let text =
        "import { NgIf } from '@angular/common'; var A = (function (_super) { function A() {} return A; }(NgIf));";
    let script = Script::parse(Sources::default().add("/a.js".into(), text.into()), text).unwrap();
    assert_eq!(script.obstacles().iter().map(|it| it.location.unwrap().span.text(text)).collect::<Vec<_>>(), ["NgIf"]);
}
