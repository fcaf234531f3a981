//! Node and the npm packages that the example and the end-to-end tests use. The compiler itself needs neither.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;

use crate::shell::{command, root, run};

/// The Cargo profile whose `ngc` binary a script runs.
#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

/// Runs `npm ci` if `package-lock.json` has changed since the last installation.
pub fn install_packages() -> Result<()> {
    let lock_file = fs::read(root().join("package-lock.json"))?;
    let stamp_path = root().join("node_modules/.installed-lock.json");
    if !fs::read(&stamp_path).is_ok_and(|installed| installed == lock_file) {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        run(command(npm).args(["ci", "--ignore-scripts", "--engine-strict"]))?;
        fs::write(stamp_path, lock_file)?;
    }
    Ok(())
}

/// A `node` command whose `NGC` variable holds the path of the compiler that is built with `profile`.
pub fn create_node_command(profile: Profile) -> Command {
    let mut node = command("node");
    node.env("NGC", get_compiler_path(profile));
    node
}

/// Derived from the path of this executable, so that `CARGO_TARGET_DIR` is honored.
pub fn get_compiler_path(profile: Profile) -> PathBuf {
    let executable = env::current_exe().expect("a running program has a path");
    let target_directory = executable.ancestors().nth(2).expect("Cargo builds into one directory for each profile");
    let profile_directory = match profile {
        Profile::Debug => "debug",
        Profile::Release => "release",
    };
    target_directory.join(profile_directory).join(format!("ngc{}", env::consts::EXE_SUFFIX))
}
