use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use dashmap::DashMap;
use ngc_diagnostics::{FileId, Sources};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The disk as one build sees it, with overlays that add files or replace their text. All paths are absolute and
/// normalized. Clones share everything, and a file keeps the text that it had when it was first read.
#[derive(Clone, Debug, Default)]
pub struct Files(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    sources: Sources,
    overlays: boxcar::Vec<FileId>,
    from_disk: boxcar::Vec<FileId>,
    /// The overlays and their directories.
    overlaid: FxHashMap<PathBuf, Kind>,
    /// Directories that were listed, which answer for their entries without a system call.
    listings: DashMap<OsString, Arc<[Entry]>, FxBuildHasher>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Directory,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: OsString,
    /// Of the target, for a link.
    pub kind: Kind,
    pub is_link: bool,
}

impl Kind {
    fn of(file_type: fs::FileType) -> Self {
        if file_type.is_dir() { Self::Directory } else { Self::File }
    }
}

impl Files {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_overlays(overlays: impl IntoIterator<Item = (PathBuf, String)>) -> Self {
        let mut shared = Shared::default();
        for (path, text) in overlays {
            shared.overlaid.extend(path.ancestors().skip(1).map(|directory| (directory.to_owned(), Kind::Directory)));
            shared.overlaid.insert(path.clone(), Kind::File);
            shared.overlays.push(shared.sources.add(path, text));
        }
        Self(Arc::new(shared))
    }

    /// The same overlays over a disk of which nothing has been read.
    pub fn afresh(&self) -> Self {
        let given =
            self.overlays().map(|file| &self.sources()[file]).filter(|it| self.0.overlaid.contains_key(&it.path));
        Self::with_overlays(given.map(|source| (source.path.clone(), source.text.clone())))
    }

    pub fn sources(&self) -> &Sources {
        &self.0.sources
    }

    pub fn overlays(&self) -> impl Iterator<Item = FileId> {
        self.0.overlays.iter().map(|(_, &file)| file)
    }

    /// Adds an overlay that can be read, but that no listing or import finds.
    pub fn add_generated(&self, path: PathBuf, text: String) {
        self.0.overlays.push(self.sources().add(path, text));
    }

    pub fn read(&self, path: &Path) -> io::Result<FileId> {
        if let Some(id) = self.sources().id(path) {
            return Ok(id);
        }
        let file = self.sources().add(path.to_owned(), read_text(path)?);
        self.0.from_disk.push(file);
        Ok(file)
    }

    /// The text of a file on the disk, which is neither kept nor counted as read.
    pub fn peek(&self, path: &Path) -> io::Result<String> {
        read_text(path)
    }

    /// Reads a file again. If its text has changed, it gets a new id, and the old one is returned.
    pub fn refresh(&self, path: &Path) -> io::Result<Option<FileId>> {
        let (old, text) = (self.sources().id(path).ok_or(io::ErrorKind::NotFound)?, read_text(path)?);
        if self.sources()[old].text == text {
            return Ok(None);
        }
        self.0.from_disk.push(self.sources().replace(path.to_owned(), text));
        Ok(Some(old))
    }

    /// The files that have been read from the disk, with their latest ids.
    pub fn read_so_far(&self) -> FxHashSet<FileId> {
        let all = self.0.from_disk.iter().map(|(_, &file)| file);
        all.filter(|&file| self.sources().id(&self.sources()[file].path) == Some(file)).collect()
    }

    /// How many files have been read and directories searched.
    pub fn path_count(&self) -> usize {
        self.sources().path_count() + self.0.listings.len()
    }

    /// The directories that have been searched for files.
    pub fn listed_so_far(&self) -> Vec<PathBuf> {
        self.0.listings.iter().map(|listing| listing.key().into()).collect()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(Kind::File)
    }

    pub fn is_directory(&self, path: &Path) -> bool {
        self.kind(path) == Some(Kind::Directory)
    }

    /// The files that lie directly in a directory, sorted by name.
    pub fn files_in(&self, directory: &Path) -> Vec<PathBuf> {
        self.list(directory)
            .iter()
            .filter(|entry| entry.kind == Kind::File)
            .map(|entry| directory.join(&entry.name))
            .collect()
    }

    pub(crate) fn is_overlaid(&self, path: &Path) -> bool {
        self.0.overlaid.contains_key(path)
    }

    pub(crate) fn kind(&self, path: &Path) -> Option<Kind> {
        if let Some(&kind) = self.0.overlaid.get(path) {
            return Some(kind);
        }
        match self.listed(path) {
            Some(entry) => entry.map(|(kind, _)| kind),
            None => fs::metadata(path).ok().map(|metadata| Kind::of(metadata.file_type())),
        }
    }

    /// What is at a path and whether that is a link, if a listing of its directory tells.
    pub(crate) fn listed(&self, path: &Path) -> Option<Option<(Kind, bool)>> {
        let listing = self.0.listings.get(path.parent()?.as_os_str())?;
        let found = position(&listing, path.file_name()?).ok().map(|at| (listing[at].kind, listing[at].is_link));
        // Other systems usually ignore case, so the file may be there under another spelling.
        (found.is_some() || cfg!(target_os = "linux")).then_some(found)
    }

    /// A directory's entries, sorted by name. One that cannot be read has none.
    pub(crate) fn list(&self, directory: &Path) -> Arc<[Entry]> {
        if let Some(listing) = self.0.listings.get(directory.as_os_str()) {
            return listing.clone();
        }
        let describe = |entry: io::Result<fs::DirEntry>| {
            let entry = entry.ok()?;
            let own_type = entry.file_type().ok()?;
            let is_link = own_type.is_symlink();
            let file_type = if is_link { fs::metadata(entry.path()).ok()?.file_type() } else { own_type };
            Some(Entry { name: entry.file_name(), kind: Kind::of(file_type), is_link })
        };
        let mut entries: Vec<_> = fs::read_dir(directory).into_iter().flatten().filter_map(describe).collect();
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        if self.0.overlaid.contains_key(directory) {
            for (path, &kind) in self.0.overlaid.iter().filter(|(path, _)| path.parent() == Some(directory)) {
                let name = path.file_name().unwrap_or_default();
                if let Err(index) = position(&entries, name) {
                    entries.insert(index, Entry { name: name.to_owned(), kind, is_link: false });
                }
            }
        }
        let listing: Arc<[Entry]> = entries.into();
        self.0.listings.insert(directory.into(), listing.clone());
        listing
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&fs::read(path)?).0.into_owned())
}

fn position(entries: &[Entry], name: &OsStr) -> Result<usize, usize> {
    entries.binary_search_by(|entry| entry.name.as_os_str().cmp(name))
}
