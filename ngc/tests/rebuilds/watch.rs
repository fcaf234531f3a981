//! `ngc --watch` itself, with the system's file events.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::app::App;
use crate::{Directory, references};

/// Only so that a missed event fails the test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(directory: &Directory, arguments: &[&str]) -> Self {
        let mut child = directory.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = channel();
        let printed = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || printed.map(|line| sender.send(line)).take_while(Result::is_ok).count());
        Self { child, lines }
    }

    /// Waits for a build after which the condition holds of what it printed.
    #[track_caller]
    fn until(&self, condition: impl Fn(&str) -> bool) {
        let mut printed = String::new();
        loop {
            let line = self.lines.recv_timeout(PATIENCE).expect("a build should have followed");
            println!("{line}");
            printed += &line;
            if line.ends_with("Watching for file changes.") && condition(&std::mem::take(&mut printed)) {
                return;
            }
        }
    }

    /// Where there are signals, these make it see several changes at once.
    fn signal(&self, name: &str) {
        if cfg!(unix) {
            let command = format!("kill -{name} {}", self.child.id());
            assert!(std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success());
        }
    }

    #[track_caller]
    fn until_error(&self, code: &str) {
        self.until(|printed| printed.contains(code) && printed.contains("Compilation failed."));
    }

    #[track_caller]
    fn until_success(&self) {
        self.until(|printed| printed.contains("Compilation complete."));
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn it_follows_what_people_do_to_files() {
    let texts = App::default().texts();
    let directory = Directory::with(&texts);
    let rename = |from: &str, to: &str| fs::rename(directory.path(from), directory.path(to)).unwrap();
    let watcher = Watcher::start(&directory, &["-w", "--outDir", "out"]);
    let until_output = |name: &str, text: &str| {
        watcher.until(|_| directory.outputs("out").get(name).is_some_and(|it| it.contains(text)))
    };
    watcher.until_success();

    directory.write("src/page.html.tmp", "{{ nothing }}");
    rename("src/page.html.tmp", "src/page.html");
    watcher.until_error("TS2339");
    fs::remove_file(directory.path("src/page.html")).unwrap();
    watcher.until_error("NG2008");
    directory.write("src/page.html", "back again");
    until_output("page.js", "back again");

    directory.write("src/new/deep/one.ts", "export const one = 1;");
    until_output("new/deep/one.js", "one = 1");
    rename("src/new/deep/one.ts", "src/new/deep/two.ts");
    watcher
        .until(|_| directory.path("out/new/deep/two.js").exists() && !directory.path("out/new/deep/one.js").exists());

    // As a switch of branches may do, and then an edit within the directory that took the old one's place.
    directory.write("staged/deep/two.ts", "import { fresh } from 'fresh'; export const two = fresh;");
    watcher.signal("STOP");
    rename("src/new", "gone");
    rename("staged", "src/new");
    watcher.signal("CONT");
    watcher.until_error("TS2307");
    directory.write("node_modules/fresh/index.d.ts", "export declare const fresh: 7;");
    until_output("new/deep/two.d.ts", "7");
    directory.write("src/new/deep/two.ts", "export const two = 22;");
    until_output("new/deep/two.js", "22");

    directory.write("tsconfig.json", "{ nonsense");
    watcher.until_error("tsconfig.json");
    directory.write("tsconfig.json", &texts["tsconfig.json"].replace("\"sourceMap\": true", "\"sourceMap\": false"));
    watcher.until(|printed| {
        printed.contains("complete") && !directory.outputs("out")["page.js"].contains("sourceMappingURL")
    });
}

#[test]
fn it_carries_an_edit_through_references() {
    let directory = references::monorepo();
    let watcher = Watcher::start(&directory, &["-w", "-b"]);
    watcher.until_success();
    directory.write("kit/src/chip.ts", &references::chip("size = 'big';"));
    watcher.until_error("app/src/app.ts");
    directory.write("kit/src/chip.ts", &references::chip("size = 4;"));
    watcher.until_success();
}

#[cfg(target_os = "linux")]
#[test]
fn it_replaces_a_dead_checker_and_leaves_none_behind() {
    let directory = Directory::with(&App::default().texts());
    let watcher = Watcher::start(&directory, &["-w", "--outDir", "out"]);
    let checker = || {
        let threads = fs::read_dir(format!("/proc/{}/task", watcher.child.id())).unwrap();
        let children = threads.filter_map(|thread| fs::read_to_string(thread.unwrap().path().join("children")).ok());
        children.collect::<String>().trim().to_owned()
    };
    watcher.until_success();
    let first = checker();
    assert!(std::process::Command::new("sh").args(["-c", &format!("kill -9 {first}")]).status().unwrap().success());
    directory.write("src/counter.ts", "export class Counter { count(): number { return ''; } }");
    watcher.until_error("TS2322");

    let second = checker();
    assert_ne!(second, first);
    drop(watcher);
    let is_running = || fs::read_to_string(format!("/proc/{second}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
    let mut waits = std::iter::repeat_n(PATIENCE / 6000, 6000).map(std::thread::sleep);
    assert!(waits.any(|()| !is_running()));
}
