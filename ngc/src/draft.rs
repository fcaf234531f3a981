//! A new output directory, filled under a hidden name while the checker finishes. It gets its own name only if the build
//! has no error.

use std::path::{Path, PathBuf};
use std::{fs, io};

use ngc_lowering::OutputFile;
use rustc_hash::FxHashSet;

use crate::write::{Scratch, create_directory, write};

/// The directory within the scratch directory that is to be moved.
const FILLED: &str = "out";

#[derive(Debug)]
pub(crate) struct Draft {
    /// The outermost directory of the output's path that does not exist.
    directory: PathBuf,
    /// Beside that directory, once there is a file for it.
    scratch: Option<Scratch>,
    written: FxHashSet<PathBuf>,
}

impl Draft {
    /// None if the directory exists.
    pub fn of(out_dir: &Path) -> Option<Self> {
        let directory = out_dir.ancestors().take_while(|directory| directory.symlink_metadata().is_err()).last()?;
        Some(Self { directory: directory.to_owned(), scratch: None, written: FxHashSet::default() })
    }

    /// Takes those that lie in the directory. After an error, the files that are missing can be written as usual.
    pub fn add<'o>(&mut self, outputs: impl Iterator<Item = &'o OutputFile>) -> io::Result<()> {
        let mut made = FxHashSet::default();
        for output in outputs {
            let Ok(within) = output.path.strip_prefix(&self.directory) else { continue };
            let scratch = match &mut self.scratch {
                Some(scratch) => scratch,
                none => none.insert(Scratch::new(&self.directory.with_file_name(""))?),
            };
            let path = scratch.path().join(FILLED).join(within);
            path.parent()
                .filter(|directory| made.insert(directory.as_os_str().to_owned()))
                .map(create_directory)
                .transpose()?;
            write(&path, &output.text)?;
            self.written.insert(output.path.clone());
        }
        Ok(())
    }

    /// Gives the paths that now have their text, which are none if the directory has been made meanwhile.
    pub fn publish(self) -> FxHashSet<PathBuf> {
        let is_moved = self.scratch.is_some_and(|it| fs::rename(it.path().join(FILLED), &self.directory).is_ok());
        if is_moved { self.written } else { FxHashSet::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drafted(root: &Path) -> Draft {
        let output = |path: &str| OutputFile { path: root.join(path), text: path.into() };
        let mut draft = Draft::of(&root.join("dist/app")).unwrap();
        draft.add(["dist/app/a.js", "types/a.d.ts", "dist/app/deep/b.js"].map(output).iter()).unwrap();
        draft
    }

    fn names_in(directory: &Path) -> Vec<String> {
        fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    #[test]
    fn the_directory_appears_at_once_with_the_files_that_are_in_it() {
        let root = tempfile::tempdir().unwrap();
        let draft = drafted(root.path());
        assert!(!root.path().join("dist").exists());
        let published = ["dist/app/a.js", "dist/app/deep/b.js"].map(|path| root.path().join(path));
        assert_eq!(draft.publish(), published.iter().cloned().collect());
        assert_eq!(fs::read_to_string(&published[1]).unwrap(), "dist/app/deep/b.js");
        assert_eq!(names_in(root.path()), ["dist"]);
        assert!(Draft::of(&root.path().join("dist/app")).is_none());
    }

    #[test]
    fn a_draft_that_is_dropped_leaves_nothing() {
        let root = tempfile::tempdir().unwrap();
        drop(drafted(root.path()));
        assert!(names_in(root.path()).is_empty());
    }

    #[test]
    fn a_directory_that_was_made_meanwhile_is_left_alone() {
        let root = tempfile::tempdir().unwrap();
        let draft = drafted(root.path());
        fs::create_dir_all(root.path().join("dist/other")).unwrap();
        assert!(draft.publish().is_empty());
        assert_eq!(names_in(root.path()), ["dist"]);
        assert_eq!(names_in(&root.path().join("dist")), ["other"]);
    }
}
