//! The project's own TypeScript package. It is never run, but its version and its `lib.*.d.ts` decide what is valid.

use std::path::{Path, PathBuf};

use ngc_runtime_shims::Version;

use crate::Files;
use crate::installed::installed;

/// The one release of TypeScript 7 that checks types. Its protocol has no version of its own.
pub const CHECKER_VERSION: Version = Version(7, 1, 2);

/// A TypeScript 5 or 6 in `node_modules`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InstalledTypeScript {
    pub version: Version,
    /// The real path of the directory that holds its `lib.*.d.ts`.
    pub lib_directory: PathBuf,
}

impl InstalledTypeScript {
    /// `None` if no TypeScript is installed, or if it is version 7 or later, which has no such files.
    pub(crate) fn find(files: &Files, directory: &Path) -> Option<Self> {
        let package = Self::find_package(files, directory, "typescript")?;
        if files.is_file(&package.lib_directory.join("lib.es5.d.ts")) {
            return Some(package);
        }
        // `@typescript/typescript6`, installed under the name `typescript`, only re-exports this dependency.
        Self::find_package(files, &package.lib_directory, "@typescript/old").or(Some(package))
    }

    fn find_package(files: &Files, directory: &Path, name: &str) -> Option<Self> {
        let (manifest, version) = installed(files, directory, name)?;
        let version = Version::parse(version).filter(|version| version.0 < 7)?;
        let package_directory = files.sources()[manifest].path.parent()?;
        let real_directory = dunce::canonicalize(package_directory).unwrap_or_else(|_| package_directory.to_owned());
        Some(Self { version, lib_directory: real_directory.join("lib") })
    }
}
