//! What the parts of a template refer to: [`Scopes`] for its names, and [`Matches`] for its directives.

mod matches;
mod scopes;

pub use matches::*;
pub use scopes::*;
