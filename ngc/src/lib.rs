//! The compiler, from a tsconfig to the files that it writes.
//!
//! [`Compiler::open`] reads the project, and [`Compiler::build`] goes through the stages:
//!
//! 1. TypeScript 7 starts on the sources, since it takes longest ([`ngc_typecheck::TypeScript`]).
//! 2. Each file is read and summarized ([`ngc_program::Program::load`]).
//! 3. The decorators of each class are read, and its template is parsed ([`ngc_decorators::analyze`]).
//! 4. Templates are matched against what is in scope ([`ngc_scope::Resolution::new`]).
//! 5. The checker gets a block of TypeScript for each template ([`ngc_typecheck::Blocks`]).
//! 6. Each class gets its definitions (`emit`), and each file becomes JavaScript ([`ngc_lowering::Lowering::lower`]).
//!
//! The result is a [`Build`], which has files to [write](Build::write) only if it has no error.
//!
//! A compiler that is kept [for many builds](Compiler::for_many_builds) is told of changes through `update`, and
//! `incremental` then narrows steps 1, 5 and 6 to the files that those affect.

mod check;
mod compiler;
mod convert;
mod draft;
mod emit;
mod explain;
mod faults;
mod flat_module;
mod incremental;
mod inspect;
mod notice;
mod serve;
mod solution;
mod styles;
mod update;
mod work;
mod write;

pub use compiler::{Build, Compiler};
pub use convert::{Conversion, convert};
pub use explain::explain;
pub use faults::exit_on_faults;
pub use inspect::{Notation, Query};
pub use ngc_lowering::OutputFile;
pub use notice::print_release_notice;
pub use serve::serve;
pub use solution::{Member, build_order};
pub use update::Rejected;

/// Recursion follows the nesting of users' code, which the parsers bound. Only the part that is used takes memory.
const STACK_SIZE: usize = 512 << 20;

/// The threads to build on.
pub fn thread_pool() -> rayon::ThreadPoolBuilder {
    rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE)
}
