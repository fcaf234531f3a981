//! A line on the terminal that shows that a long build is still running.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";

pub struct Progress {
    started: Instant,
    /// Is changed, and acted on, only while standard error is locked.
    is_running: Arc<AtomicBool>,
}

impl Progress {
    pub fn start() -> Self {
        let is_shown = io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let progress = Self { started: Instant::now(), is_running: Arc::new(AtomicBool::new(is_shown)) };
        let (started, is_running) = (progress.started, progress.is_running.clone());
        let draw = move || {
            let mut terminal = io::stderr().lock();
            is_running.load(Ordering::Relaxed)
                && write!(terminal, "{CLEAR_LINE}Compiling… {:.1} s", started.elapsed().as_secs_f32()).is_ok()
        };
        if is_shown {
            thread::spawn(move || {
                thread::sleep(DELAY);
                while draw() {
                    thread::sleep(TICK);
                }
            });
        }
        progress
    }

    pub fn clear(&self) {
        let mut terminal = io::stderr().lock();
        if self.is_running.swap(false, Ordering::Relaxed) && self.started.elapsed() >= DELAY {
            _ = terminal.write_all(CLEAR_LINE.as_bytes());
        }
    }
}
