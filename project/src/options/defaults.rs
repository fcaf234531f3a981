//! The defaults of TypeScript 5, written out. Later versions have others.

use serde_json::json;

use super::typescript::get;
use super::{Json, Module, Target};

pub(crate) fn add_typescript_5_defaults(options: &mut Json) {
    let module = get::<Module>(options, "module");
    let default_module = if get::<Target>(options, "target").is_some() { "es2015" } else { "commonjs" };
    let default_target = match module {
        Some(Module::Node16 | Module::Node18) => "es2022",
        Some(Module::Node20) => "es2023",
        Some(Module::NodeNext) => "esnext",
        // TypeScript 5 has ES5, which cannot be emitted. Code for this target behaves the same.
        _ => "es2015",
    };
    let has_interop = module.is_some_and(|module| module.is_node() || module == Module::Preserve);
    let is_strict = get::<bool>(options, "strict").unwrap_or(false);
    for (name, default) in [
        ("alwaysStrict", json!(is_strict)),
        ("esModuleInterop", json!(has_interop)),
        ("libReplacement", json!(true)),
        ("module", json!(default_module)),
        ("noUncheckedSideEffectImports", json!(false)),
        ("strict", json!(false)),
        ("target", json!(default_target)),
        ("types", json!(["*"])),
    ] {
        options.entry(name).or_insert(default);
    }
    if options["module"] == "commonjs" {
        options.entry("moduleResolution").or_insert(json!("node10"));
    }
}
