//! Options: those of TypeScript, those of Angular, and the flags that override the former.

mod angular;
pub(crate) mod catalog;
pub(crate) mod defaults;
mod flags;
mod strictness;
mod typescript;
mod unsupported;

pub use angular::{AngularOptions, CompilationMode};
pub use flags::Flags;
pub use strictness::{Check, Strictness};
pub use typescript::{CompilerOptions, Jsx, Module, ModuleResolution, NewLine, Target};

pub type Json = serde_json::Map<String, serde_json::Value>;
