//! Options that a tsconfig can have, and that no build can honor.

use ngc_diagnostics::{Code, Diagnostic};
use serde_json::Value;

use crate::{Files, Project};

/// TypeScript's "Option has been removed".
const REMOVED_OPTION: u32 = 5102;
/// TypeScript's "Option=value has been removed".
const REMOVED_VALUE: u32 = 5108;

const BUNDLE_ADVICE: &str = "Remove it, and join the modules with a bundler.";
const MODULE_ADVICE: &str = "Set 'module' to 'preserve' or 'es2022', and convert the output with a bundler.";

/// Values that TypeScript 7 no longer has, with their option and what to write instead.
const REMOVED_VALUES: [(&str, &str, &str); 7] = [
    ("module", "amd", MODULE_ADVICE),
    ("module", "none", MODULE_ADVICE),
    ("module", "system", MODULE_ADVICE),
    ("module", "umd", MODULE_ADVICE),
    ("moduleResolution", "classic", "Set 'moduleResolution' to 'bundler'."),
    ("target", "es3", "Set 'target' to 'es2022'."),
    ("target", "es5", "Set 'target' to 'es2022'. No browser that Angular supports needs ES5."),
];

/// Options that are gone, with the version of TypeScript that removed each and what to write instead.
const REMOVED_OPTIONS: [(&str, &str, &str); 10] = [
    ("charset", "5.5", "Remove it. Sources are read as UTF-8."),
    ("importsNotUsedAsValues", "5.5", "Use 'verbatimModuleSyntax'."),
    ("keyofStringsOnly", "5.5", "Remove it, and write 'keyof T & string'."),
    ("noImplicitUseStrict", "5.5", "Remove it."),
    ("noStrictGenericChecks", "5.5", "Remove it."),
    ("out", "5.5", BUNDLE_ADVICE),
    ("outFile", "7", BUNDLE_ADVICE),
    ("preserveValueImports", "5.5", "Use 'verbatimModuleSyntax'."),
    ("suppressExcessPropertyErrors", "5.5", "Remove it."),
    ("suppressImplicitAnyIndexErrors", "5.5", "Remove it."),
];

impl Project {
    /// The options that keep this project from being built. Another project can still import its declarations.
    pub fn find_unsupported_options(&self, files: &Files) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        let mut report = |code, name, message: String, advice| {
            errors.push(Diagnostic::error(Code::Ts(code), self.locate_option(files, name), message).with_help(advice));
        };
        for (name, value, advice) in REMOVED_VALUES {
            if self.written_options.get(name).is_some_and(|written| written == value) {
                let message = format!("'{name}: {value}' is not supported, since TypeScript 7 has removed it.");
                report(REMOVED_VALUE, name, message, advice);
            }
        }
        for (name, version, advice) in REMOVED_OPTIONS {
            if self.written_options.get(name).is_some_and(is_enabled) {
                let message = format!("'{name}' is not supported, since TypeScript {version} has removed it.");
                report(REMOVED_OPTION, name, message, advice);
            }
        }
        errors
    }
}

/// `remove` is the default of `importsNotUsedAsValues`.
fn is_enabled(value: &Value) -> bool {
    value != false && value != "" && value != "remove"
}
