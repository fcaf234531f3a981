//! Owned syntax trees, with only the forms that Angular's metadata can use.

mod class;
mod expr;
mod types;

pub use class::*;
pub use expr::*;
pub use types::*;
