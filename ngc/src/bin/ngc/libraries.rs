//! `ngc link` and `ngc convert`

use std::io::Write;
use std::path::PathBuf;

use clap::{ArgAction, Args};
use ngc::Conversion;
use ngc_diagnostics::Diagnostic;
use ngc_linker::{Options, Runtime, link_paths};
use ngc_project::{AngularRelease, Files};

use crate::arguments::Arguments;
use crate::output::{Exit, exit, report};

#[derive(Args)]
pub struct Link {
    /// Scripts, packages, or a whole node_modules
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where to write the linked files; by default they replace the originals
    #[arg(long = "outDir", value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Whether a script that has a source map gets a new one
    #[arg(long = "sourceMap", value_name = "BOOL", action = ArgAction::Set, num_args = 0..=1)]
    #[arg(default_value = "true", default_missing_value = "true")]
    source_map: bool,
    /// Keep what NgModules need for the JIT compiler, as in tests that use TestBed
    #[arg(long)]
    jit: bool,
}

impl Link {
    pub(crate) fn run(&self) -> ! {
        let files = Files::new();
        let runtime = if self.jit { Runtime::WithJit } else { Runtime::AheadOfTime };
        // The first path, or else the working directory, says which Angular the code is for.
        let directory = self.paths[0].canonicalize().ok().filter(|path| path.iter().any(|name| name == "node_modules"));
        let directory = directory.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let release = AngularRelease::find(&files, &directory).unwrap_or_else(|error| finish(&files, &[*error], ""));
        ngc::print_release_notice(&release);
        let options = Options {
            angular: release.version,
            security_rules: release.security_rules,
            out_dir: self.out_dir.as_deref(),
            runtime,
            source_maps: self.source_map,
        };
        let outcome = link_paths(&self.paths, files.sources(), &options);

        let mut summary = String::new();
        for link in &outcome.skipped_links {
            summary += &format!("Skipped '{}', which leads outside. To link it too, name it.\n", link.display());
        }
        summary += &format!("Linked declarations: {}, files: {}.\n", outcome.declarations, outcome.files);
        finish(&files, &outcome.diagnostics, &summary)
    }
}

#[derive(Args)]
pub struct Convert {
    /// Packages, or a whole node_modules
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where to put converted copies; by default packages are converted where they are
    #[arg(long = "outDir", value_name = "DIR")]
    out_dir: Option<PathBuf>,
}

impl Convert {
    pub(crate) fn run(&self) -> ! {
        let files = Files::new();
        let Conversion { converted, current, refused, diagnostics } =
            ngc::convert(&files, &self.paths, self.out_dir.as_deref());
        let mut summary = String::new();
        for (what, names) in [("Converted", converted), ("Already converted", current), ("Left as they were", refused)]
        {
            if !names.is_empty() {
                summary += &format!("{what}: {}\n", names.join(", "));
            }
        }
        finish(&files, &diagnostics, if summary.is_empty() { "Found no View Engine package.\n" } else { &summary })
    }
}

fn finish(files: &Files, diagnostics: &[Diagnostic], summary: &str) -> ! {
    report(&Arguments::default(), files, diagnostics);
    // The work is done, whether or not this can be printed.
    _ = std::io::stderr().write_all(summary.as_bytes());
    exit(if diagnostics.is_empty() { Exit::Success } else { Exit::Errors })
}
