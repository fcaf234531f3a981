//! Type checking: of the sources by TypeScript 7, and of templates by way of TypeScript that is written for them.
//!
//! [`TypeScript`] drives the checker's process, which answers for the sources and writes their declarations.
//!
//! For templates and host bindings, [`Blocks::new`] has `describe` gather a `model` of each component and directive:
//!
//! 1. `block` writes a function whose type errors are the template's, and marks what each part stands for.
//! 2. `rules` and `extended` find the errors and warnings that take no types, and `advice` says what to do about them.
//! 3. `schedule` has the checker look at the functions, and `blocks` moves its errors to the templates.

mod advice;
mod block;
mod blocks;
mod describe;
mod extended;
mod model;
mod rules;
mod schedule;
mod typescript;
mod walk;

pub use blocks::Blocks;
pub use rules::foreign::check_foreign_components;
pub use schedule::Busy;
pub use typescript::{Checked, Emitted, EmittedFile, Failure, Lifetime, TypeScript};
