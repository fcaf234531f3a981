//! Checking the project's own TypeScript.

use std::path::{Path, PathBuf};

use ngc_diagnostics::Diagnostic;
use ngc_program::Module;
use ngc_project::is_declaration_file;
use serde::de::IgnoredAny;
use serde_json::json;

use super::{Failure, Finding, Translator, TypeScript, in_parallel};

/// Each further checker works out the libraries' types again, which pays off only with this many sources for it.
const SOURCES_PER_CHECKER: usize = 250;
/// As many as `tsc` uses.
const MOST_CHECKERS: usize = 4;

#[derive(Debug)]
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    /// False if errors in the options or the syntax kept the types from being checked.
    pub is_complete: bool,
}

impl TypeScript {
    /// TypeScript's errors in the options, and in all the sources or only these.
    pub fn check_sources(&self, only: Option<&[&Path]>) -> Result<Checked, Failure> {
        let program = self.sources()?;
        let mut selected = only.map(<[_]>::to_vec);
        if let Some(paths) = &mut selected {
            self.retain_loaded(paths)?;
        }
        let only = selected.as_deref();
        // All at once, since a busy checker is slow to take up each request.
        let stages = ["getProgramDiagnostics", "getSyntacticDiagnostics"].map(|it| self.ask_for(it, program, only));
        let listing = only.is_none().then(|| self.list_source_files()).transpose()?;
        let mut diagnostics = Translator::new(self).all(&self.setup()?.errors);
        for stage in stages {
            // Each stage's errors would set off false ones in the next.
            if diagnostics.is_empty() {
                let mut findings = self.wait_for_findings(stage?)?;
                findings.retain(|finding| !self.is_joined(finding.file_name.as_ref()));
                diagnostics = Translator::new(self).all(&findings);
            }
        }
        if !diagnostics.is_empty() {
            return Ok(Checked { diagnostics, is_complete: false });
        }
        let mut findings = match listing {
            Some(listing) => self.check_all_types(&listing)?,
            None => self.findings("getSemanticDiagnostics", program, only)?,
        };
        findings.retain(|finding| self.project.options.es_module_interop || !finding.is_call_of_namespace());
        Ok(Checked { diagnostics: Translator::new(self).all(&findings), is_complete: true })
    }

    /// Adds that a type which these sources need is not in `lib`. To tell, TypeScript checks every file in the first
    /// program, so it is asked only where that can be the case.
    pub fn add_missing_types<'m>(
        &self,
        checked: &mut Checked,
        mut sources: impl Iterator<Item = &'m Module>,
    ) -> Result<(), Failure> {
        let options = &self.project.options;
        let has_basics = !options.no_lib && options.lib.as_ref().is_none_or(|all| all.iter().any(|it| is_edition(it)));
        if checked.diagnostics.is_empty() && (!has_basics || sources.any(|it| it.needs_later_lib)) {
            let findings = self.findings("getGlobalDiagnostics", self.sources()?, None)?;
            checked.diagnostics = Translator::new(self).all(&findings);
        }
        Ok(())
    }

    /// The files are named, since TypeScript would otherwise start a goroutine for each, and grow its stack anew.
    fn check_all_types(&self, loaded: &[PathBuf]) -> Result<Vec<Finding>, Failure> {
        let own = loaded.iter().filter(|path| !self.is_joined(Some(path))).map(PathBuf::as_path);
        let (mut typings, sources): (Vec<_>, Vec<_>) = own.partition(|path| is_declaration_file(path));
        // The other half of the cores is for declarations and blocks.
        let checkers = (self.cores / 2).min(sources.len() / SOURCES_PER_CHECKER).clamp(1, MOST_CHECKERS);
        let mut shares = sources.chunks(sources.len().div_ceil(checkers).max(1));
        typings.retain(|_| !self.project.options.skip_lib_check);
        typings.extend(shares.next().unwrap_or_default());
        in_parallel([&typings[..]].into_iter().chain(shares), |number, share| match number {
            0 => self.type_errors(self.sources()?, share),
            _ => self.check_in_fork(share),
        })
    }

    fn check_in_fork(&self, share: &[&Path]) -> Result<Vec<Finding>, Failure> {
        let fork = self.fork(&[])?;
        let findings = self.type_errors(fork, share)?;
        if fork.snapshot != self.sources()?.snapshot {
            self.connection.call::<IgnoredAny>("release", json!({ "snapshot": fork.snapshot }))?;
        }
        Ok(findings)
    }
}

/// Whether an entry of `lib` is a whole edition of ECMAScript from 2015 on.
fn is_edition(lib: &str) -> bool {
    let lib = lib.to_ascii_lowercase();
    lib.starts_with("es") && lib != "es5" && !lib.contains('.')
}
