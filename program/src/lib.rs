//! The TypeScript front end: what the files of a build declare, and what their constants are worth.
//!
//! [`Program::load`] follows a project's imports on all cores. Each file is parsed once, and `summarize` keeps what
//! Angular can ask of it as an owned [`Module`]; a library's typings are read only when a name leads into them.
//!
//! On those summaries:
//! - `resolve` follows a name through scopes and imports to its [`Decl`]. `merge`, `barrel` and `globals` know the rest.
//! - `evaluate` computes the [`Value`] of an expression or a type, across files.
//! - `naming` goes the other way, and finds how one file can name a declaration of another.

mod barrel;
mod const_enum_names;
mod decl;
mod evaluate;
mod facts;
mod globals;
mod load;
mod merge;
mod module;
mod naming;
mod parse;
mod reads;
mod resolve;
mod summarize;
mod syntax;

pub use decl::Decl;
pub use evaluate::{Calls, Cause, Dynamic, EnumConstant, EnumEvaluator, EnumMember, Mention, Owner, Reference, Value};
pub use globals::Global;
pub use load::Program;
pub use module::*;
pub use naming::{Import, Naming, relative_import, relative_path};
pub use parse::with_syntax;
pub use reads::names_read;
pub use resolve::{Found, Meaning, Visible};
pub use summarize::{get_instance_state, summarize, to_name};
pub use syntax::*;

/// The package that generated code imports.
pub const CORE: &str = "@angular/core";

pub type Name = compact_str::CompactString;

/// Work that stops at its first error.
pub type Result<T> = std::result::Result<T, Box<ngc_diagnostics::Diagnostic>>;
