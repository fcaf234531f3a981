//! Finds the checker's executable, and fetches it if need be.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use ngc_project::CHECKER_VERSION as VERSION;
use serde_json::{Value, json};

use super::Failure;

/// Each platform's package, with what `npm view PACKAGE@VERSION dist.integrity` prints.
const PACKAGES: &str = include_str!("packages.txt");

pub(super) fn package_name() -> String {
    let os = match env::consts::OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    let cpu = match env::consts::ARCH {
        "x86_64" => "x64",
        "aarch64" => "arm64",
        other => other,
    };
    format!("@typescript/typescript-{os}-{cpu}")
}

pub(super) fn locate(project_directory: &Path) -> Result<PathBuf, Failure> {
    if let Some(path) = env::var_os("NGC_TSC").filter(|path| !path.is_empty()) {
        return Ok(path.into());
    }
    let own_path = env::current_exe().unwrap_or_default();
    if let Some(path) = own_path.ancestors().chain(project_directory.ancestors()).find_map(installed_in) {
        return Ok(path);
    }
    let cache = dirs::cache_dir().ok_or_else(|| Failure::Missing("there is no cache directory".into()))?;
    let directory = cache.join("ngc-native").join(format!("typescript-{VERSION}"));
    if let Some(path) = installed_in(&directory) {
        return Ok(path);
    }
    eprintln!("Fetching TypeScript {VERSION}, the type checker, into {}", directory.display());
    let fetched = fetch(&directory);
    // Another build may have got there first.
    installed_in(&directory).ok_or_else(|| {
        Failure::Missing(fetched.map_or_else(|error| error.to_string(), |()| "npm did not install it".into()))
    })
}

fn installed_in(directory: &Path) -> Option<PathBuf> {
    let package = directory.join("node_modules").join(package_name());
    let manifest: Value = serde_json::from_slice(&fs::read(package.join("package.json")).ok()?).ok()?;
    let path = package.join("lib/tsc").with_extension(env::consts::EXE_EXTENSION);
    (manifest["version"] == VERSION.to_string() && path.is_file()).then_some(path)
}

/// The user's npm knows their registry, and refuses a package whose hash is not the lock file's.
fn fetch(directory: &Path) -> io::Result<()> {
    let name = package_name();
    let integrity = PACKAGES.lines().find_map(|line| line.strip_prefix(&name)?.strip_prefix(' '));
    let integrity = integrity.ok_or_else(|| io::Error::other("no hash is known for this platform"))?;
    let parent = directory.parent().unwrap_or(directory);
    fs::create_dir_all(parent)?;
    let staging = tempfile::tempdir_in(parent)?;
    let version = VERSION.to_string();
    let manifest = json!({ "dependencies": { &name: version } });
    let packages =
        json!({ "": manifest, format!("node_modules/{name}"): { "version": version, "integrity": integrity } });
    fs::write(staging.path().join("package.json"), manifest.to_string())?;
    fs::write(
        staging.path().join("package-lock.json"),
        json!({ "lockfileVersion": 3, "packages": packages }).to_string(),
    )?;
    let output = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"])
        .current_dir(&staging)
        .stdin(Stdio::null())
        .output()
        .map_err(|error| io::Error::other(format!("cannot run npm: {error}")))?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned()));
    }
    // What an interrupted clean-up has left would block the renaming.
    if directory.exists() && installed_in(directory).is_none() {
        fs::remove_dir_all(directory)?;
    }
    fs::rename(staging.path(), directory)
}
