//! Reads packages that were built for View Engine, Angular's compiler up to version 12.
//!
//! Such a package has no definitions. Its JavaScript keeps each class's decorators as data (`A.decorators = […]`) or
//! as calls (`__decorate([…], A)`). This crate turns that back into decorated TypeScript, for the compiler proper:
//!
//! 1. [`find_entry_points`] reads the manifests.
//! 2. [`Script::parse`] finds the classes of one JavaScript file, and their decorators (`classes`, `decorators`).
//! 3. [`supply_decorators`] adds those that View Engine did without.
//! 4. [`Script::stub`] writes the TypeScript, and [`Script::without_decorators`] the edits on the JavaScript.

mod classes;
mod decorators;
mod inheritance;
mod method_calls;
mod packages;
mod script;
mod stub;

pub use inheritance::supply_decorators;
pub use method_calls::MethodCall;
pub use packages::{EntryPoint, MIRROR, Status, find_entry_points};
pub use script::{Class, Import, Script};
pub use stub::CORE_IMPORT;

fn span_of(node: &impl oxc_span::GetSpan) -> ngc_diagnostics::Span {
    let span = node.span();
    ngc_diagnostics::Span::new(span.start, span.end)
}
