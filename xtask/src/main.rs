//! `cargo xtask`: the project's own chores. Each task installs what it needs below the checkout.

mod node;
mod shell;
mod test;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::node::{Profile, create_node_command, get_compiler_path, install_packages};
use crate::shell::{cargo, run};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check formatting and lints, then run the unit tests and the end-to-end tests
    Test {
        /// Also run the slow tests
        #[arg(long)]
        full: bool,
    },
    /// Compare the fixtures, the sanitizers and generated templates with the ngc of published Angular releases
    TestRelease {
        /// Such as 22.3.5
        #[arg(required = true)]
        versions: Vec<String>,
    },
    /// Compile the example application, and serve it if there is a terminal
    Demo,
    /// Write the npm packages for this platform into dist/
    Pack,

    /// Time a release build of the compiler beside the official tools
    Bench {
        /// [TSCONFIG...] [--jobs a,b] [--sizes 100,1000] [--seed N]
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Test { full } => test::test(if full { test::Depth::Full } else { test::Depth::Quick }),
        Task::TestRelease { versions } => test::test_releases(&versions),
        Task::Demo => demo(),
        Task::Pack => pack(),
        Task::Bench { arguments } => bench(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn demo() -> Result<()> {
    install_packages()?;
    run(&mut cargo(["build", "--package", "ngc"]))?;
    run(create_node_command(Profile::Debug).arg("examples/demo.ts"))
}

fn pack() -> Result<()> {
    install_packages()?;
    run(&mut cargo(["build", "--release", "--locked", "--package", "ngc"]))?;
    run(create_node_command(Profile::Release).arg("npm/pack.ts").arg(get_compiler_path(Profile::Release)))
}

fn bench(arguments: &[String]) -> Result<()> {
    install_packages()?;
    run(&mut cargo(["build", "--release", "--package", "ngc"]))?;
    run(create_node_command(Profile::Release)
        .arg("bench/main.ts")
        .args(arguments)
        .env("NGC_BENCH_DIRECTORY", std::env::current_dir()?))
}
