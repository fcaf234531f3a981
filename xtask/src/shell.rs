//! Running other programs from the root of the checkout.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is a directory of the checkout")
}

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    command
}

pub fn cargo<const N: usize>(arguments: [&str; N]) -> Command {
    let mut cargo = command(env!("CARGO"));
    cargo.args(arguments);
    cargo
}

pub fn run(command: &mut Command) -> Result<()> {
    let line = announce(command);
    let status = command.status().with_context(|| format!("could not start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}

/// Shows each line of the output and hands it to `inspect`. Returns whether the command succeeded.
pub fn run_inspecting(command: &mut Command, mut inspect: impl FnMut(&str)) -> Result<bool> {
    let line = announce(command);
    let mut child = command.stdout(Stdio::piped()).spawn().with_context(|| format!("could not start `{line}`"))?;
    for line in BufReader::new(child.stdout.take().expect("the output is piped")).lines() {
        let line = line?;
        println!("{line}");
        inspect(&line);
    }
    Ok(child.wait()?.success())
}

fn announce(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name();
    let words: Vec<_> = program.into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    let line = words.join(" ");
    println!("$ {line}");
    line
}
