//! What a build consists of: its files, its options, and where its imports lead.
//!
//! [`Project::load`] takes a tsconfig and the command line's [`Flags`], and gives the root files and the typed
//! [`CompilerOptions`] and [`AngularOptions`]. A [`Resolver`] then finds the file behind each import, as TypeScript
//! would. All of it reads through [`Files`], the compiler's one way to the disk.

mod angular_release;
mod files;
mod include;
mod installed;
mod options;
mod output_directories;
mod path;
mod project;
mod references;
mod resolver;
mod resolver_files;
mod security_schema;
mod tsconfig;
mod typescript;

pub use angular_release::AngularRelease;
pub use files::Files;
pub use options::*;
pub use path::{is_declaration_file, normalize};
pub use project::Project;
pub use references::referenced_declarations;
pub use resolver::{Resolved, Resolver};
pub use typescript::{CHECKER_VERSION, InstalledTypeScript};
