//! The command line.

mod arguments;
mod build;
mod libraries;
mod output;
mod progress;
mod watch;

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use ngc::Query;
use ngc_project::Files;

use crate::arguments::Arguments;
use crate::build::{build, check, open};
use crate::output::{fail, print};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compiles and type-checks an Angular project.
#[derive(Parser)]
#[command(name = "ngc", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    build: Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Report errors, and write nothing
    Check {
        /// Report on these sources and templates alone
        files: Vec<PathBuf>,
        #[command(flatten)]
        arguments: Box<Arguments>,
    },
    /// Finish the compilation of published libraries
    Link(libraries::Link),
    /// Make View Engine packages work with today's Angular
    Convert(libraries::Convert),
    /// Answer a build tool's requests on the standard input
    Serve,
    /// Say what an error code means
    Explain {
        /// Such as NG8002
        code: String,
    },
    /// Show a stage of the compiler's work
    Inspect {
        /// A tsconfig, or the directory of a tsconfig.json
        #[arg(short, long, value_name = "PATH", default_value = ".", global = true)]
        project: PathBuf,
        #[command(subcommand)]
        query: Query,
    },
}

fn main() {
    ngc::exit_on_faults();
    let cli = Cli::parse();
    let pool = ngc::thread_pool().build().unwrap_or_else(|error| fail(&error));
    pool.install(|| match cli.command {
        None => build(&cli.build),
        Some(Command::Check { files, arguments }) => check(*arguments, &files),
        Some(Command::Link(link)) => link.run(),
        Some(Command::Convert(convert)) => convert.run(),
        Some(Command::Serve) => ngc::serve().unwrap_or_else(|error| fail(&error)),
        Some(Command::Explain { code }) => print(ngc::explain(&code)),
        Some(Command::Inspect { project, query }) => {
            print(open(&Arguments { project, ..Arguments::default() }, &Files::new()).inspect(&query))
        }
    })
}
