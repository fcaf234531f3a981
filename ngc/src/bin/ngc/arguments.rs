use std::path::PathBuf;

use clap::Args;
use ngc::Member;
use ngc_diagnostics::{Diagnostic, Format};
use ngc_project::{Files, Flags};

#[derive(Args, Default)]
pub struct Arguments {
    /// A tsconfig, or the directory of a tsconfig.json
    #[arg(short, long, value_name = "PATH", default_value = ".")]
    pub project: PathBuf,
    /// Build these projects after all that they refer to, skipping those that are up to date
    #[arg(short, long, value_name = "PATH", num_args = 0.., default_missing_value = ".", conflicts_with = "project")]
    pub build: Option<Vec<PathBuf>>,
    /// Build again whenever a file changes
    #[arg(short, long)]
    pub watch: bool,
    /// How to print errors: text, json or github
    #[arg(long, value_name = "FORMAT")]
    pub format: Option<Format>,
    /// Whether to use colour; by default only on a terminal, and not if NO_COLOR is set
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    pub pretty: Option<bool>,
    #[command(flatten)]
    pub flags: Flags,
}

impl Arguments {
    pub fn projects(&self) -> &[PathBuf] {
        self.build.as_deref().unwrap_or(std::slice::from_ref(&self.project))
    }

    /// The projects to build, in stages.
    pub fn members(&self, files: &Files) -> Result<Vec<Vec<Member>>, Vec<Diagnostic>> {
        match &self.build {
            Some(projects) => ngc::build_order(files, projects, &self.flags),
            None => Ok(vec![vec![Member { tsconfig: self.project.clone(), references: Vec::new() }]]),
        }
    }
}
