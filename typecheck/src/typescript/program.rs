//! One of the checker's programs, kept in step with the texts that it is to see.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Failure;
use super::rpc::Connection;
use super::setup::Setup;

/// TypeScript swaps one file of a program in a tenth of the time that it takes to make the program anew, which it
/// does if several change at once.
const MOST_SINGLE_UPDATES: usize = 6;

/// Names a program in requests, until it is next updated.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Handle {
    pub snapshot: u64,
    pub project: u64,
}

/// Files that replace the disk's, or are not there.
pub(super) struct Layer<'a> {
    pub texts: FxHashMap<&'a Path, &'a str>,
    /// Those that are not the project's, and so must be roots.
    pub added: Vec<PathBuf>,
}

#[derive(Clone)]
pub(super) struct Program {
    handle: Handle,
    /// Whether the snapshot is another program's, and so not for this one to release.
    is_borrowed: bool,
    id: String,
    added: Vec<PathBuf>,
    /// The hash of each text that it has been sent.
    seen: FxHashMap<PathBuf, u64>,
    hasher: RandomState,
    /// The paths of its files, once the checker has listed them.
    file_names: Option<Arc<[PathBuf]>>,
}

#[derive(Deserialize)]
struct Created {
    snapshot: u64,
    projects: (Project,),
}

#[derive(Deserialize)]
struct Project {
    id: String,
    handle: u64,
}

#[derive(Deserialize)]
struct Updated {
    snapshot: u64,
}

impl Program {
    pub fn new(connection: &Connection, setup: &Setup, roots: &[PathBuf], layer: Layer) -> Result<Self, Failure> {
        let program = setup.program(roots.iter().chain(&layer.added));
        let symlinks = setup.standard_library.to_symlinks();
        let libraries = setup.standard_library.texts.iter().map(|(path, text)| (path.as_path(), text.as_str()));
        let files: FxHashMap<_, _> = libraries.chain(layer.texts.clone()).collect();
        let file_system = json!({ "kind": "layer", "files": files, "symlinks": symlinks });
        let params = json!({ "createPrograms": [program], "fileSystem": file_system });
        let Created { snapshot, projects: (Project { id, handle },) } = connection.call("createSnapshot", params)?;
        let hasher = RandomState::new();
        let seen = layer.texts.iter().map(|(&path, text)| (path.to_owned(), hasher.hash_one(text))).collect();
        Ok(Self {
            handle: Handle { snapshot, project: handle },
            is_borrowed: false,
            id,
            added: layer.added,
            seen,
            hasher,
            file_names: None,
        })
    }

    pub fn handle(&self) -> Handle {
        self.handle
    }

    /// Every file of the program, TypeScript's own libraries too.
    pub fn list_files(&mut self, connection: &Connection) -> Result<Arc<[PathBuf]>, Failure> {
        match &self.file_names {
            Some(paths) => Ok(paths.clone()),
            None => {
                let paths: Vec<PathBuf> = connection.call("getSourceFileNames", self.handle)?;
                Ok(self.file_names.insert(paths.into()).clone())
            }
        }
    }

    /// It is the same program to the checker until it is updated, which takes only milliseconds for each file.
    pub fn fork(&self) -> Self {
        Self { is_borrowed: true, ..self.clone() }
    }

    /// Sends the texts that have changed. Files of earlier layers stay as they were.
    pub fn update(
        &mut self,
        connection: &Connection,
        setup: &Setup,
        roots: &[PathBuf],
        mut layer: Layer,
    ) -> Result<(), Failure> {
        layer.texts.retain(|&path, text| {
            let hash = self.hasher.hash_one(text);
            self.seen.insert(path.to_owned(), hash) != Some(hash)
        });
        layer.added.retain(|path| !self.added.contains(path));
        if !layer.added.is_empty() {
            self.added.append(&mut layer.added);
            let mut program = setup.program(roots.iter().chain(&self.added));
            program["id"] = self.id.as_str().into();
            self.send(connection, json!(layer.texts), &[program])
        } else if layer.texts.len() > MOST_SINGLE_UPDATES {
            self.send(connection, json!(layer.texts), &[])
        } else {
            layer
                .texts
                .iter()
                .try_for_each(|(path, text)| self.send(connection, json!({ path.to_string_lossy(): text }), &[]))
        }
    }

    fn send(&mut self, connection: &Connection, files: Value, programs: &[Value]) -> Result<(), Failure> {
        let changes = json!({ "fileSystem": { "kind": "layer", "files": files }, "reconfigurePrograms": programs, "ensurePrograms": true });
        let old = self.handle.snapshot;
        self.file_names = None;
        self.handle.snapshot =
            connection.call::<Updated>("updateSnapshot", json!({ "snapshot": old, "changes": changes }))?.snapshot;
        if std::mem::take(&mut self.is_borrowed) {
            return Ok(());
        }
        connection.call::<IgnoredAny>("release", json!({ "snapshot": old })).map(drop)
    }
}
