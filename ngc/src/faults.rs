//! How the process ends when it is interrupted, or meets a bug of ours. The checker ends with it, as its input closes.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, Write};
use std::{panic, process};

use ngc_diagnostics::Working;

const BUG: i32 = 2;
/// What a shell reports for Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Makes a panic or a request to terminate end the whole process, with a message and with no file half written.
pub fn exit_on_faults() {
    panic::set_hook(Box::new(|panic| {
        let place = Working::file().map(|path| format!(" while it worked on '{}'", path.display())).unwrap_or_default();
        let trace = Some(Backtrace::capture()).filter(|trace| trace.status() == BacktraceStatus::Captured);
        let trace = trace.map(|trace| format!("\n{trace}")).unwrap_or_default();
        exit(BUG, &format!("The compiler met a bug of its own{place}. Please report it.\n{panic}{trace}"));
    }));
    // Where a handler cannot be set, the signal still ends the process.
    _ = ctrlc::set_handler(|| exit(INTERRUPTED, "Interrupted."));
}

fn exit(status: i32, message: &str) -> ! {
    let _no_more_writes = crate::write::stop_writing();
    // Nothing more can be done if even this cannot be printed.
    _ = writeln!(io::stderr(), "ngc: {message}");
    process::exit(status)
}

#[cfg(test)]
mod tests {
    use super::*;

    const IS_CHILD: &str = "NGC_TEST_PANIC";

    #[test]
    fn a_panic_names_the_file_and_exits_with_2() {
        if std::env::var_os(IS_CHILD).is_some() {
            exit_on_faults();
            let _outer = Working::on("app.ts".as_ref());
            drop(Working::on("done.ts".as_ref()));
            panic!("on purpose");
        }
        let own_test = ["--nocapture", "a_panic_names_the_file"];
        let child =
            process::Command::new(std::env::current_exe().unwrap()).args(own_test).env(IS_CHILD, "1").output().unwrap();
        let printed = String::from_utf8_lossy(&child.stderr);
        assert_eq!(child.status.code(), Some(2));
        assert!(printed.contains("while it worked on 'app.ts'") && printed.contains("on purpose"), "{printed}");
    }
}
