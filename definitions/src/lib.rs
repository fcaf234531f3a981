//! Writes the `ɵ` definitions of a class from its metadata, wherever that was read.
//!
//! The types of `metadata` go in, and a [`Writer`], which serves one file, gives [`Code`](ngc_output::Code):
//!
//! - `full` writes what the runtime runs, such as `ɵɵdefineComponent(…)`.
//! - `partial` writes the `ɵɵngDeclare…` calls that libraries publish.
//! - [`typings`] writes the types that a `.d.ts` gives those members.

mod full;
mod imports;
mod metadata;
mod object;
mod partial;
pub mod typings;

use ngc_output::{Code, ConstantPool};

pub use full::ScopePlacement;
pub use imports::Imports;
pub use metadata::*;
pub use partial::Declarer;

/// Writes the definitions of one file, and collects what they need above them.
pub struct Writer<'a> {
    pub pool: ConstantPool<'a>,
    pub imports: Imports<'a>,
}

impl<'a> Writer<'a> {
    /// `core` is the file's name for `@angular/core`.
    pub fn new(core: &'a str, is_declared_in_file: &'a dyn Fn(&str) -> bool) -> Self {
        Self { pool: ConstantPool::new(core, is_declared_in_file), imports: Imports::new(core, is_declared_in_file) }
    }
}

/// Appends an expression so that it can be called, or stand after `=>`.
fn push_operand(code: &mut Code, expression: &Code) {
    let is_simple = expression.text().split('.').all(ngc_output::is_identifier);
    code.push(if is_simple { "" } else { "(" });
    code.append(expression);
    code.push(if is_simple { "" } else { ")" });
}
