//! Finishes the compilation of published libraries.
//!
//! A library is published with `ɵɵngDeclare…({…})` calls, which hold its metadata and its templates as text, so that
//! it runs on any later Angular. [`link_paths`] takes files and directories and, for each script with such calls:
//!
//! 1. `calls` finds them,
//! 2. `declarations` reads each into the metadata that `ngc_definitions` generates from,
//! 3. `script` puts the definitions in their place,
//! 4. `source_maps` leads the result back to the library's own sources, and `files` writes it.

mod calls;
mod declarations;
mod files;
mod script;
mod source_maps;
mod value;

use std::path::Path;

use ngc_runtime_shims::{InstalledSecurityRules, Version};

pub use files::{Outcome, link_paths, replace_file};
pub use script::{Linked, link_script};

#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    /// Without one, files are replaced where they are.
    pub out_dir: Option<&'a Path>,
    /// Of the `@angular/core` that the linked code will run with.
    pub angular: Version,
    pub security_rules: InstalledSecurityRules,
    pub runtime: Runtime,
    /// Whether a script that has a source map gets a new one. Otherwise it loses it.
    pub source_maps: bool,
}

/// What the linked code will run with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Runtime {
    #[default]
    AheadOfTime,
    /// The JIT compiler needs each NgModule's scope, which keeps bundlers from dropping what is unused.
    WithJit,
}
