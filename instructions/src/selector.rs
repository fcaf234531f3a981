//! Selectors in the flat arrays that the runtime matches.

use ngc_output::{Code, Quoted, put};
use ngc_runtime_shims::SelectorFlag;
use ngc_template::Selector;

/// `a[b], .c` gives `[["a", "b", ""], ["", 8, "c"]]`.
pub fn selector_array(selectors: &[Selector]) -> String {
    let mut code = Code::from("[");
    code.list(selectors, write_selector);
    code.into_text() + "]"
}

pub fn write_selector(code: &mut Code, selector: &Selector) {
    put!(code, "[{}", Quoted(selector.element.as_deref().filter(|&name| name != "*").unwrap_or("")));
    write_attributes_and_classes(code, selector);
    for excluded in &selector.not {
        let not = |flag| SelectorFlag::Not as u8 | flag as u8;
        if let Some(element) = &excluded.element {
            put!(code, ", {}, {}", not(SelectorFlag::Element), Quoted(element));
            write_attributes_and_classes(code, excluded);
        } else if !excluded.attributes.is_empty() {
            put!(code, ", {}", not(SelectorFlag::Attribute));
            write_attributes_and_classes(code, excluded);
        } else {
            write_classes(code, not(SelectorFlag::Class), excluded);
        }
    }
    code.push("]");
}

fn write_attributes_and_classes(code: &mut Code, selector: &Selector) {
    for (name, value) in &selector.attributes {
        put!(code, ", {}, {}", Quoted(name), Quoted(value));
    }
    write_classes(code, SelectorFlag::Class as u8, selector);
}

fn write_classes(code: &mut Code, flags: u8, selector: &Selector) {
    if !selector.classes.is_empty() {
        put!(code, ", {flags}");
        selector.classes.iter().for_each(|class| put!(code, ", {}", Quoted(class)));
    }
}
