//! A rebuild gives what a clean build would, and does no more than it must. These tests use the checkout's
//! `node_modules`.

mod app;
mod cache;
mod counts;
mod installed_typescript;
mod names;
mod random;
mod references;
mod watch;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use ngc::{Build, Compiler};
use ngc_diagnostics::{Format, Report};
use ngc_project::{Files, Flags};

type Texts = BTreeMap<String, String>;

struct Directory(tempfile::TempDir);

impl Directory {
    fn with(texts: &Texts) -> Self {
        let directory = Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        directory.change(&Texts::new(), texts);
        directory
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    /// Goes from one set of files to another, and gives the paths that differ.
    fn change(&self, old: &Texts, new: &Texts) -> Vec<PathBuf> {
        let removed = old.keys().filter(|name| !new.contains_key(*name)).map(|name| self.path(name));
        let written =
            new.iter().filter(|&(name, text)| old.get(name) != Some(text)).map(|(name, text)| self.write(name, text));
        removed.inspect(|path| fs::remove_file(path).unwrap()).chain(written).collect()
    }

    fn open(&self, out: &str) -> Compiler {
        let flags = Flags::default().with("outDir", self.path(out).to_str().unwrap());
        Compiler::open(&Files::new(), self.0.path(), &flags).unwrap()
    }

    /// Without the cache.
    fn outputs(&self, out: &str) -> Texts {
        fn collect(root: &Path, directory: &Path, texts: &mut Texts) {
            for path in fs::read_dir(directory).into_iter().flatten().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    collect(root, &path, texts);
                } else if path.extension().is_some_and(|extension| extension != "ngbuildinfo") {
                    texts.insert(
                        path.strip_prefix(root).unwrap().display().to_string(),
                        fs::read_to_string(&path).unwrap(),
                    );
                }
            }
        }
        let mut texts = Texts::new();
        collect(&self.path(out), &self.path(out), &mut texts);
        texts
    }

    fn report(&self, compiler: &Compiler, build: &Build) -> String {
        Report::new(compiler.files().sources(), self.0.path(), &build.diagnostics).render(Format::Text)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ngc"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    /// The exit code, and what was printed.
    fn run(&self, arguments: &[&str]) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }
}

fn texts<const N: usize>(files: [(&str, &str); N]) -> Texts {
    files.into_iter().map(|(name, text)| (name.to_owned(), text.to_owned())).collect()
}

fn build_and_write(compiler: &mut Compiler) -> Build {
    let mut build = compiler.build().unwrap();
    compiler.write(&mut build).unwrap();
    build
}
