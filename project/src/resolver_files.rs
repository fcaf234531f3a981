//! [`Files`] as a file system for `oxc_resolver`, with the virtual files that tell it about options it doesn't take.

use std::io;
use std::path::{Path, PathBuf};

use oxc_resolver::{FileMetadata, FileSystem, FileSystemOs, ResolveError};

use crate::Json;
use crate::files::{Files, Kind};
use crate::output_directories::OutputDirectories;

#[derive(Clone, Default)]
pub(crate) struct ResolverFiles {
    pub files: Files,
    /// The path and text of a tsconfig that is not on the disk.
    pub virtual_tsconfig: Option<(PathBuf, String)>,
    /// If present, the declaration file of each source appears to exist in these directories.
    pub virtual_outputs: Option<OutputDirectories>,
    /// Whether each `package.json` appears to have no `exports`. `oxc_resolver` finds nothing in a package that has the
    /// field, if it is told not to read it.
    pub hides_exports: bool,
}

impl ResolverFiles {
    pub fn of(files: &Files) -> Self {
        Self { files: files.clone(), ..Self::default() }
    }

    fn is_virtual(&self, path: &Path) -> bool {
        self.virtual_tsconfig.as_ref().is_some_and(|(tsconfig, _)| tsconfig == path)
            || self.virtual_outputs.as_ref().is_some_and(|outputs| outputs.find_source(&self.files, path).is_some())
    }
}

impl FileSystem for ResolverFiles {
    fn new() -> Self {
        Self::default()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_to_string(path).map(String::into_bytes)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        let text = match &self.virtual_tsconfig {
            Some((tsconfig, text)) if tsconfig == path => text,
            _ => &self.files.sources()[self.files.read(path)?].text,
        };
        if self.hides_exports
            && let Ok(mut manifest) = serde_json::from_str::<Json>(text)
            && manifest.remove("exports").is_some()
        {
            return Ok(serde_json::to_string(&manifest)?);
        }
        Ok(text.clone())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let kind = if self.is_virtual(path) { Some(Kind::File) } else { self.files.kind(path) };
        let kind = kind.ok_or(io::ErrorKind::NotFound)?;
        Ok(FileMetadata::new(kind == Kind::File, kind == Kind::Directory, false))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        if matches!(self.files.listed(path), Some(None | Some((_, false)))) || self.is_virtual(path) {
            return self.metadata(path);
        }
        match FileSystemOs::symlink_metadata(path) {
            Err(_) if self.files.is_overlaid(path) => self.metadata(path),
            found => found,
        }
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        FileSystemOs::read_link(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        FileSystemOs::canonicalize(path)
    }
}
