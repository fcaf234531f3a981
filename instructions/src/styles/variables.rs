//! Custom properties get a `%NS%` placeholder, where the runtime puts the application's namespace.

use std::borrow::Cow;

use ngc_runtime_shims::{Feature, Version};

/// `--color` becomes `--%NS%color`. `--global--color` opts out, and becomes `--color`.
pub fn namespaced_variable(name: &str) -> String {
    let mut result = String::new();
    write_namespaced(&mut result, name);
    result
}

fn write_namespaced(out: &mut String, name: &str) {
    match name.strip_prefix("--global--") {
        Some(global) => out.extend(["--", global]),
        None => out.extend(["--%NS%", &name[2..]]),
    }
}

/// Renames each custom property that is declared, registered or read.
pub fn namespace_variables(css: &str, runtime: Version) -> Cow<'_, str> {
    let mut result = String::new();
    let (mut copied, mut searched) = (0, 0);
    let dashes = memchr::memmem::Finder::new("--");
    while let Some(found) = dashes.find(&css.as_bytes()[searched..]) {
        let start = searched + found;
        let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | 0x80..);
        searched = start + css[start..].bytes().take_while(is_name).count();
        let before = css[..start].trim_end();
        let is_variable = before.ends_with("var(")
            || (before.ends_with("@property") && before.len() < start && runtime.has(Feature::NamespacedPropertyRules))
            || (css[searched..].trim_start().starts_with(':')
                && (can_precede_declaration(&css[..start]) || !runtime.has(Feature::CustomPropertyBoundaries)));
        if is_variable && searched > start + 2 {
            result.push_str(&css[copied..start]);
            write_namespaced(&mut result, &css[start..searched]);
            copied = searched;
        }
    }
    if copied == 0 { css.into() } else { (result + &css[copied..]).into() }
}

/// False after the start of a selector, as in `.a--b:hover`.
fn can_precede_declaration(before: &str) -> bool {
    let before = before.strip_suffix('\\').unwrap_or(before);
    before.is_empty() || before.ends_with("*/") || before.ends_with(|c: char| c.is_whitespace() || "{};(,".contains(c))
}
