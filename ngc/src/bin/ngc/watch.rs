//! `ngc --watch`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use ngc::{Compiler, Member};
use ngc_diagnostics::{Diagnostic, Format};
use ngc_project::Files;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::arguments::Arguments;
use crate::output::{fail, report};

/// An editor saves a file in several steps, which make one build if they are no further apart than this.
const QUIET_TIME: Duration = Duration::from_millis(5);

struct Watch<'a> {
    arguments: &'a Arguments,
    /// In the order of building.
    members: Vec<Member>,
    /// By tsconfig. A project whose tsconfig is not valid has none.
    projects: FxHashMap<PathBuf, Watched>,
    /// The directories of tsconfigs, which matter even when no project can be opened.
    config_directories: FxHashSet<PathBuf>,
    has_order: bool,
    watcher: RecommendedWatcher,
    directories: FxHashSet<PathBuf>,
    has_new_directories: bool,
}

struct Watched {
    compiler: Compiler,
    is_due: bool,
    has_failed: bool,
    /// The compiler's [`watch_version`](Compiler::watch_version) when its directories were last watched.
    watched: u64,
}

enum Changes {
    At(Vec<PathBuf>),
    /// Events may have been missed.
    Unknown,
}

pub fn watch(arguments: &Arguments) -> ! {
    let (sender, events) = channel();
    let watcher =
        notify::recommended_watcher(sender).unwrap_or_else(|error| fail(&format!("Cannot watch files: {error}")));
    let (members, projects, config_directories, has_order, directories, has_new_directories) = Default::default();
    let mut watch = Watch {
        arguments,
        members,
        projects,
        config_directories,
        has_order,
        watcher,
        directories,
        has_new_directories,
    };
    watch.build(&Changes::Unknown);
    loop {
        // A file can change between being read and its directory being watched.
        let changes = if std::mem::take(&mut watch.has_new_directories) { Changes::Unknown } else { wait(&events) };
        let has_lost_directories = matches!(&changes, Changes::At(paths) if watch.forget_replaced(paths));
        if watch.take_in(&changes) {
            watch.say("File change detected. Starting incremental compilation.");
            watch.build(&changes);
        } else if changes.may_touch_config() {
            watch.listen();
        }
        if has_lost_directories {
            watch.listen();
        }
    }
}

fn wait(events: &Receiver<notify::Result<Event>>) -> Changes {
    let mut paths = FxHashSet::default();
    loop {
        let next =
            if paths.is_empty() { events.recv().map_err(drop) } else { events.recv_timeout(QUIET_TIME).map_err(drop) };
        match next {
            Ok(Ok(event)) if event.kind.is_access() => {}
            Ok(Ok(event)) if !event.need_rescan() => paths.extend(event.paths),
            Ok(_) => return Changes::Unknown,
            Err(()) if paths.is_empty() => fail(&"The file watcher has stopped."),
            Err(()) => return Changes::At(paths.into_iter().collect()),
        }
    }
}

impl Changes {
    fn may_touch_config(&self) -> bool {
        matches!(self, Self::At(paths) if paths.iter().any(|path| path.extension().is_none_or(|it| it == "json")))
    }
}

impl Watch<'_> {
    fn is_any_closed(&self) -> bool {
        !self.has_order || self.projects.len() < self.members.len()
    }

    /// Whether a build is due.
    fn take_in(&mut self, changes: &Changes) -> bool {
        let mut is_due = self.is_any_closed() && changes.may_touch_config();
        // An invalid tsconfig is reported when the build fails to open it again.
        self.projects.retain(|_, project| {
            let outcome = match changes {
                Changes::At(paths) => project.compiler.update(paths),
                Changes::Unknown => project.compiler.catch_up(),
            };
            project.is_due |= matches!(outcome, Ok(true));
            is_due |= !matches!(outcome, Ok(false));
            outcome.is_ok()
        });
        let has_other_members =
            || self.arguments.members(&Files::new()).is_ok_and(|it| it.iter().flatten().ne(&self.members));
        is_due || (changes.may_touch_config() && has_other_members())
    }

    fn build(&mut self, changes: &Changes) {
        let files = Files::new();
        if !self.has_order || changes.may_touch_config() {
            let order = self.arguments.members(&files).inspect_err(|errors| self.reject(&files, errors));
            self.has_order = order.is_ok();
            self.members = order.unwrap_or_default().into_iter().flatten().collect();
        }
        let (mut failed, mut written) = (FxHashSet::default(), Vec::new());
        let members = std::mem::take(&mut self.members);
        for member in &members {
            let can_build = !member.references.iter().any(|reference| failed.contains(reference));
            if !(can_build && self.build_one(member, &mut written)) {
                failed.insert(&member.tsconfig);
            }
        }
        let outcome = if self.has_order && failed.is_empty() { "complete" } else { "failed" };
        self.projects.retain(|tsconfig, _| members.iter().any(|member| member.tsconfig == *tsconfig));
        self.members = members;
        let has_moved = |project: &Watched| project.watched != project.compiler.watch_version();
        if changes.may_touch_config() || self.is_any_closed() || self.projects.values().any(has_moved) {
            self.listen();
        }
        self.say(&format!("Compilation {outcome}. Watching for file changes."));
    }

    /// Whether the project is free of errors. `written` has the files that earlier projects have just changed.
    fn build_one(&mut self, member: &Member, written: &mut Vec<PathBuf>) -> bool {
        let known = self.projects.remove(&member.tsconfig).and_then(|mut project| {
            project.is_due |= !written.is_empty() && project.compiler.update(written).ok()?;
            Some(project)
        });
        let open = || {
            let files = Files::new();
            let compiler = Compiler::open(&files, &member.tsconfig, &self.arguments.flags);
            let compiler = compiler.inspect_err(|errors| self.reject(&files, errors)).ok()?;
            Some(Watched { compiler: compiler.for_many_builds(), is_due: true, has_failed: false, watched: 0 })
        };
        let Some(mut project) = known.or_else(open) else { return false };
        if project.is_due || project.has_failed {
            let compiler = &mut project.compiler;
            // A checker that has died is started again by the next build.
            let built = compiler.build().or_else(|_| compiler.build()).map_err(|failure| failure.to_string());
            let finished = built.and_then(|mut build| {
                report(self.arguments, compiler.files(), &build.diagnostics);
                written.extend(compiler.write(&mut build).map_err(|error| error.to_string())?);
                Ok(!build.has_errors())
            });
            let is_good = finished.inspect_err(|reason| self.say(&format!("ngc: {reason}"))).unwrap_or(false);
            (project.is_due, project.has_failed) = (false, !is_good);
        }
        let is_good = !project.has_failed;
        self.projects.insert(member.tsconfig.clone(), project);
        is_good
    }

    fn reject(&mut self, files: &Files, errors: &[Diagnostic]) {
        report(self.arguments, files, errors);
        let read = files.read_so_far().into_iter().filter_map(|file| files.sources()[file].path.parent());
        self.config_directories.extend(read.map(PathBuf::from).chain(files.listed_so_far()));
    }

    /// A directory that is made again needs a new watch, and so do those inside it. Says whether there are any.
    fn forget_replaced(&mut self, changed: &[PathBuf]) -> bool {
        let replaced: FxHashSet<_> =
            changed.iter().filter(|it| self.directories.contains(*it)).map(PathBuf::as_path).collect();
        if !replaced.is_empty() {
            self.unwatch(|directory| directory.ancestors().any(|it| replaced.contains(it)));
        }
        !replaced.is_empty()
    }

    fn unwatch(&mut self, is_over: impl Fn(&Path) -> bool) {
        for directory in self.directories.extract_if(|directory| is_over(directory)) {
            // It fails for a directory that is gone, and with it its watch.
            _ = self.watcher.unwatch(&directory);
        }
    }

    /// Watches the directories that matter now.
    fn listen(&mut self) {
        self.projects.values_mut().for_each(|project| project.watched = project.compiler.watch_version());
        let given = self.arguments.projects().iter().filter_map(|path| std::path::absolute(path).ok());
        let given = given.filter_map(|path| Some(ngc_project::normalize(path.ancestors().find(|it| it.is_dir())?)));
        let of_projects = self.projects.values().flat_map(|project| project.compiler.directories_to_watch());
        let wanted: FxHashSet<_> = of_projects.chain(given).chain(self.config_directories.iter().cloned()).collect();
        self.unwatch(|directory| !wanted.contains(directory));
        let count = self.directories.len();
        for directory in
            wanted.into_iter().filter(|directory| !self.directories.contains(directory)).collect::<Vec<_>>()
        {
            match self.watcher.watch(&directory, RecursiveMode::NonRecursive) {
                Ok(()) => _ = self.directories.insert(directory),
                Err(_) if !directory.is_dir() => {}
                Err(error) => fail(&format!("Cannot watch '{}': {error}", directory.display())),
            }
        }
        self.has_new_directories |= self.directories.len() > count;
    }

    /// The lines are ngc's, since other tools wait for them.
    fn say(&self, status: &str) {
        let is_text = matches!(self.arguments.format, None | Some(Format::Text | Format::ColoredText));
        let line = if is_text { format!("\n{status}\n\n") } else { format!("{status}\n") };
        std::io::stderr().write_all(line.as_bytes()).unwrap_or_else(|error| fail(&error));
    }
}
