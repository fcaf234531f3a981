use ngc_diagnostics::Sources;
use ngc_linker::{Options, link_script};

/// The linked text, or each error with the text that it points at.
fn link(text: &str) -> Result<Option<String>, Vec<(String, String)>> {
    let sources = Sources::default();
    let file = sources.add("/a.mjs".into(), text.into());
    match link_script(file, &sources, &Options::default()) {
        Ok(linked) => Ok(linked.map(|linked| linked.text)),
        Err(errors) => {
            Err(errors.into_iter().map(|it| (sources.text_at(it.location.unwrap()).into(), it.message)).collect())
        }
    }
}

fn declare(kind: &str, fields: &str) -> String {
    format!(r#"ng.ɵɵngDeclare{kind}({{ minVersion: "14.0.0", version: "17.0.0", ngImport: ng, type: A, {fields} }})"#)
}

#[test]
fn declarations_become_definitions_and_constants_follow_the_imports() {
    let factory = declare("Factory", "deps: [{ token: B, optional: !0 }], target: ng.ɵɵFactoryTarget.Component");
    let component = declare(
        "Component",
        r#"selector: "a", inputs: { b: ["c", "b"] }, template: "<ng-content />", dependencies: [{ kind: "pipe", type: ng.forwardRef(() => P) }]"#,
    );
    let text =
        format!("import * as ng from '@angular/core';\nconst _c0 = 1;\nA.ɵfac = {factory};\nA.ɵcmp = {component};");
    insta::assert_snapshot!(link(&text).unwrap().unwrap());
}

#[test]
fn a_script_that_only_forwards_declarations_is_left_alone() {
    assert_eq!(link("export const link = (it) => ng.ɵɵngDeclarePipe(it);"), Ok(None));
}

#[test]
fn each_malformed_declaration_is_an_error_at_its_place() {
    let text = [declare("Pipe", "name: 1"), declare("Component", r#"template: "<a></b>""#)].join(";");
    let places: Vec<_> = link(&text).unwrap_err().into_iter().map(|(place, _)| place).collect();
    assert_eq!(places, ["1", "</b>"]);
}
