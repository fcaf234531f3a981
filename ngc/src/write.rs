use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;

use ngc_lowering::OutputFile;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tempfile::TempDir;

/// Threads that make files in one directory often wait for each other, so only a large directory is shared.
const FILES_PER_THREAD: usize = 32;

/// Locked for reading while a file is written. It holds the path of each [`Scratch`].
static WRITING: RwLock<Vec<PathBuf>> = RwLock::new(Vec::new());

/// A hidden directory, which goes when this is dropped or the process is interrupted.
#[derive(Debug)]
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub fn new(parent: &Path) -> io::Result<Self> {
        let mut all = WRITING.write().expect("no thread panics while it holds the lock");
        let directory = TempDir::with_prefix_in(".ngc-", parent)?;
        all.push(directory.path().to_owned());
        Ok(Self(directory))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

/// The error says which file it is about.
pub(crate) fn write_files<'f>(files: impl IntoIterator<Item = &'f OutputFile>) -> io::Result<()> {
    let mut directories = FxHashMap::<_, Vec<_>>::default();
    for file in files {
        directories.entry(file.path.parent().map(Path::as_os_str).unwrap_or_default()).or_default().push(file);
    }
    let mut directories = Vec::from_iter(directories);
    directories.sort_unstable_by_key(|&(directory, _)| directory);
    directories.into_par_iter().with_max_len(8).try_for_each(|(directory, files)| {
        create_directory(directory.as_ref()).map_err(|error| about(directory.as_ref(), &error))?;
        files
            .into_par_iter()
            .with_min_len(FILES_PER_THREAD)
            .try_for_each(|file| write(&file.path, &file.text).map_err(|error| about(&file.path, &error)))
    })
}

/// Waits for the files that are being written, and lets no other be begun while the result lives.
pub(crate) fn stop_writing() -> impl Sized {
    WRITING.write().inspect(|scratches| scratches.iter().for_each(|directory| _ = fs::remove_dir_all(directory)))
}

pub(crate) fn create_directory(path: &Path) -> io::Result<()> {
    let _writing = WRITING.read();
    fs::create_dir_all(path)
}

pub(crate) fn write(path: &Path, text: &str) -> io::Result<()> {
    let _writing = WRITING.read();
    // Half a file would pass for a whole one.
    File::create(path)?.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(path))
}

pub(crate) fn about(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("Cannot write '{}': {error}.", path.display()))
}
