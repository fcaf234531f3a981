//! Expands `include` and `exclude`. These are not ordinary globs: wildcards skip hidden names and package directories, and
//! the order of the result is that of the patterns.

use std::cell::LazyCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::files::{Entry, Files, Kind};

const PACKAGE_DIRECTORIES: [&str; 3] = ["node_modules", "bower_components", "jspm_packages"];

/// Of files that differ only in an extension of one group, the first hides the others.
const EXTENSION_GROUPS: [&[&str]; 3] =
    [&[".ts", ".tsx", ".d.ts", ".js", ".jsx"], &[".cts", ".d.cts", ".cjs"], &[".mts", ".d.mts", ".mjs"]];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Include,
    Exclude,
}

/// What is left of a pattern once the directories above have matched.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Rest<'a> {
    role: Role,
    pattern: usize,
    parts: &'a [String],
}

/// All paths and patterns are absolute.
pub(crate) struct FileSpecs {
    pub files: Vec<PathBuf>,
    pub include: Vec<PathBuf>,
    pub exclude: Vec<PathBuf>,
    pub allow_js: bool,
}

impl FileSpecs {
    pub fn expand(self, files: &Files) -> Vec<PathBuf> {
        let split = |role| move |pattern: &PathBuf| (role, parts(pattern));
        let include = self.include.iter().map(split(Role::Include));
        let patterns: Vec<_> = include.chain(self.exclude.iter().map(split(Role::Exclude))).collect();
        let start: Vec<_> =
            patterns.iter().enumerate().map(|(pattern, (role, parts))| Rest { role: *role, pattern, parts }).collect();
        let mut found = Walk { files, specs: &self }.directory(Path::new(""), &start, &[]);
        found.sort_by_key(|(pattern, _)| *pattern);

        let listed: FxHashSet<_> = self.files.iter().map(|path| path.as_os_str()).collect();
        let all = || listed.iter().copied().chain(found.iter().map(|(_, path)| path.as_os_str()));
        let present = LazyCell::new(|| all().collect::<FxHashSet<_>>());
        let is_kept = |(_, path): &(usize, PathBuf)| {
            !listed.contains(path.as_os_str())
                && !stronger_twins(&path.to_string_lossy()).any(|twin| present.contains(OsStr::new(&twin)))
        };
        let kept = found.iter().filter(|it| is_kept(it)).map(|(_, path)| path);
        let mut seen = FxHashSet::default();
        self.files.iter().filter(|path| seen.insert(path.as_os_str())).chain(kept).cloned().collect()
    }
}

fn parts(pattern: &Path) -> Vec<String> {
    let mut parts: Vec<_> = pattern.iter().map(|part| part.to_string_lossy().into_owned()).collect();
    if parts.last().is_some_and(|last| !last.contains(['.', '*', '?'])) {
        parts.extend(["**".to_owned(), "*".to_owned()]);
    }
    parts
}

fn stronger_twins(path: &str) -> impl Iterator<Item = String> {
    EXTENSION_GROUPS.iter().flat_map(move |group| {
        let own = group.iter().rposition(|extension| path.ends_with(extension)).unwrap_or(0);
        // A script and its typings may both be inputs.
        let stronger = group[..own].iter().filter(|extension| **extension != ".d.ts");
        stronger.map(move |extension| format!("{}{extension}", &path[..path.len() - group[own].len()]))
    })
}

struct Walk<'a> {
    files: &'a Files,
    specs: &'a FileSpecs,
}

impl Walk<'_> {
    /// The matching files below a directory, each with the first pattern that includes it. `links` holds the targets of
    /// the links that led here.
    fn directory(&self, directory: &Path, rests: &[Rest], links: &[PathBuf]) -> Vec<(usize, PathBuf)> {
        let next_parts =
            || rests.iter().filter(|rest| rest.role == Role::Include).filter_map(|rest| rest.parts.first());
        let entries = if next_parts().any(|part| has_wildcard(part)) {
            self.files.list(directory)
        } else {
            let mut names: Vec<_> = next_parts().collect();
            names.sort();
            names.dedup();
            let entry = |name: &String| {
                let path = directory.join(name);
                let kind = if self.files.is_file(&path) { Kind::File } else { Kind::Directory };
                Entry { name: name.into(), kind, is_link: false }
            };
            names.into_iter().map(entry).collect()
        };

        let (mut found, mut subdirectories) = (Vec::new(), Vec::new());
        for entry in entries.iter() {
            let name = entry.name.to_string_lossy();
            if entry.kind == Kind::File && !self.is_input(&name) {
                continue;
            }
            let mut next = Vec::new();
            rests.iter().for_each(|rest| rest.advance(&name, &mut next));
            if next.iter().any(|rest| rest.role == Role::Exclude && rest.parts.is_empty()) {
                continue;
            }
            let mut included = next.iter().filter(|rest| rest.role == Role::Include);
            match entry.kind {
                Kind::File => {
                    let is_wanted = |rest: &&Rest| {
                        rest.parts.is_empty()
                            && (!name.ends_with(".json") || is_json_pattern(&self.specs.include[rest.pattern]))
                    };
                    found.extend(included.find(is_wanted).map(|rest| (rest.pattern, directory.join(&entry.name))));
                }
                Kind::Directory if included.any(|rest| !rest.parts.is_empty()) => subdirectories.push((entry, next)),
                Kind::Directory => {}
            }
        }
        found.par_extend(subdirectories.par_iter().with_max_len(1).flat_map_iter(|(entry, rests)| {
            let path = directory.join(&entry.name);
            if !entry.is_link {
                return self.directory(&path, rests, links);
            }
            match (path.canonicalize(), directory.canonicalize()) {
                (Ok(target), Ok(here)) if !here.starts_with(&target) && !links.contains(&target) => {
                    self.directory(&path, rests, &[links, &[target]].concat())
                }
                _ => Vec::new(),
            }
        }));
        found
    }

    fn is_input(&self, name: &str) -> bool {
        match name.rsplit_once('.').map(|(_, extension)| extension) {
            Some("ts" | "tsx" | "mts" | "cts" | "json") => true,
            Some("js" | "jsx" | "mjs" | "cjs") => self.specs.allow_js,
            _ => false,
        }
    }
}

impl Rest<'_> {
    /// Adds what can be left of the pattern after this name.
    fn advance(self, name: &str, next: &mut Vec<Self>) {
        let Some((part, after)) = self.parts.split_first() else { return };
        let is_skipped_by_wildcards = self.role == Role::Include
            && (PACKAGE_DIRECTORIES.contains(&name)
                || (name.starts_with('.') && part.starts_with(['*', '?']))
                || (name.ends_with(".min.js") && !part.ends_with(".min.js")));
        let mut add = |rest| {
            if !next.contains(&rest) {
                next.push(rest);
            }
        };
        let after = Self { parts: after, ..self };
        if part == "**" {
            if !is_skipped_by_wildcards {
                add(if after.parts.is_empty() { after } else { self });
            }
            after.advance(name, next);
        } else if part == name || (!is_skipped_by_wildcards && matches(part, name)) {
            add(after);
        }
    }
}

fn is_json_pattern(pattern: &Path) -> bool {
    pattern.extension().is_some_and(|extension| extension == "json")
}

fn has_wildcard(part: &str) -> bool {
    part.contains(['*', '?'])
}

fn matches(pattern: &str, name: &str) -> bool {
    let (mut pattern_rest, mut name_rest) = (pattern.chars(), name.chars());
    match pattern_rest.next() {
        None => name.is_empty(),
        Some('*') => {
            let starts = name.char_indices().map(|(at, _)| at).chain([name.len()]);
            starts.rev().any(|at| matches(pattern_rest.as_str(), &name[at..]))
        }
        Some(wanted) => {
            name_rest.next().is_some_and(|found| wanted == '?' || wanted == found)
                && matches(pattern_rest.as_str(), name_rest.as_str())
        }
    }
}
