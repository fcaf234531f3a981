//! What one build leaves for the next, so that it does only what an edit has changed.
//!
//! The front end always runs on the whole project, since that is quick. `keys` then sums up each file in a few hashes,
//! and a [`Plan`] compares them with the [`Memory`] of the last build to choose what is compiled and checked again.
//! `cache` keeps a memory on disk, and `layout` tells whether imports still lead where they did.

mod cache;
mod keys;
mod layout;
mod plan;
mod stored;

use std::ffi::{OsStr, OsString};
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ngc_lowering::OutputFile;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

pub(crate) use cache::{Cache, Loaded};
use keys::Keys;
pub(crate) use layout::Layout;
pub(crate) use plan::Plan;
use stored::StoredWarning;

use crate::write::write_files;

/// Paths are kept as strings, which hash much faster.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// For each of the project's own files.
    records: FxHashMap<OsString, Record>,
    /// The other files that the checker has read, sorted.
    pub libraries: Vec<PathBuf>,
    written: FxHashMap<OsString, Stamp>,
    /// Outputs that wait for a build without errors.
    #[serde(skip)]
    unwritten: FxHashMap<OsString, String>,
}

/// What is known of one file. Each part that is absent has to be made again.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    keys: Keys,
    /// A hash of its declarations, which are all that TypeScript shows other files of it.
    signature: Option<u64>,
    is_checked: bool,
    /// Of its templates. A file with errors has none, and is checked in every build.
    warnings: Option<Vec<StoredWarning>>,
    javascript: Option<Vec<OsString>>,
    /// Whether TypeScript has lowered it, so that its JavaScript can depend on any type that it sees.
    is_lowered_by_typescript: bool,
    declarations: Option<Vec<OsString>>,
}

/// Tells whether a file is still as it was written.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Stamp(u64, SystemTime);

impl Stamp {
    fn of(path: impl AsRef<Path>) -> Option<Self> {
        let metadata = path.as_ref().metadata().ok()?;
        Some(Self(metadata.len(), metadata.modified().ok()?))
    }
}

impl Memory {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Forgets all but which files it has written.
    pub fn clear(&mut self) {
        *self = Self { written: std::mem::take(&mut self.written), ..Self::default() };
    }

    pub fn is_output(&self, path: &Path) -> bool {
        self.written.contains_key(path.as_os_str())
    }

    /// Writes the outputs that differ from the disk's, and removes those that an earlier build made and this one
    /// does not. It gives the paths that have changed.
    pub fn write(&mut self, outputs: Vec<OutputFile>) -> io::Result<Vec<PathBuf>> {
        let paths: Vec<_> = outputs.iter().map(|output| output.path.clone()).collect();
        let differs =
            |output: &OutputFile| std::fs::read(&output.path).map_or(true, |old| old != output.text.as_bytes());
        let different: Vec<_> = outputs.into_par_iter().filter(differs).collect();
        write_files(&different)?;
        self.written
            .par_extend(paths.into_par_iter().filter_map(|path| Stamp::of(&path).map(|stamp| (path.into(), stamp))));

        let mut changed: Vec<_> = different.into_iter().map(|output| output.path).collect();
        let current: FxHashSet<_> = self.records.values().flat_map(Record::outputs).collect();
        for (path, stamp) in self.written.extract_if(|path, _| !current.contains(path)) {
            // A file that someone has changed since is no longer ours to remove.
            if Stamp::of(&path) == Some(stamp) {
                std::fs::remove_file(&path)?;
                changed.push(path.into());
            }
        }
        Ok(changed)
    }

    fn is_intact(&self, output: &OsStr) -> bool {
        self.unwritten.contains_key(output) || self.written.get(output).is_some_and(|&it| Stamp::of(output) == Some(it))
    }
}

impl Record {
    fn outputs(&self) -> impl Iterator<Item = &OsString> {
        self.javascript.iter().chain(&self.declarations).flatten()
    }
}

fn hash_with(write: impl FnOnce(&mut Xxh3Default)) -> u64 {
    let mut state = Xxh3Default::new();
    write(&mut state);
    state.finish()
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    hash_with(|state| value.hash(state))
}
