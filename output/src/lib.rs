//! Writing generated code.
//!
//! Generators append text to a [`Code`], which remembers where each fragment came from. [`Edits`] put such code into
//! a source file; the result is a `Code` too, so one source map covers the file and its templates.

mod code;
mod edits;
mod literal;
mod pool;
mod source_map;

pub use code::{Code, Origin, OriginKind};
pub use edits::Edits;
pub use literal::{Key, Quoted, QuotedUtf16, is_identifier};
pub use pool::{ConstantPool, Core};
pub use source_map::SourceMapOptions;
