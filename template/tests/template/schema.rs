use ngc_runtime_shims::Version;
use ngc_template::schema::*;

#[test]
fn elements_have_their_own_and_inherited_properties() {
    assert!(has_element("DIV") && has_element(":svg:rect") && has_element("ng-container"));
    assert!(!has_element("rect") && !has_element("my-widget"));
    assert!(has_property("video", "poster") && has_property("video", "volume") && has_property("my-widget", "id"));
    assert!(!has_property("div", "poster") && !has_property("ng-container", "id"));
    assert_eq!(["for", "id"].map(|name| property_name(name, Version::LATEST)), ["htmlFor", "id"]);
    assert!(is_event("Click") && !is_event("saved"));
}
