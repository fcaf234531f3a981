//! What generated code relies on in `@angular/core`.
//!
//! This crate holds facts only: each [`Instruction`] that a template function can call, the numbers that
//! definitions pass to the runtime, the [`SecuritySchema`], and which [`Version`] has which [`Feature`].

mod feature;
mod flags;
mod instruction;
mod security;
mod typings;
mod version;

pub use feature::Feature;
pub use flags::*;
pub use instruction::Instruction;
pub use security::{InstalledSecurityRules, SecurityContext, SecurityRule, SecuritySchema};
pub use typings::overlay_for_typings;
pub use version::Version;
