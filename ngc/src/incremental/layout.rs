use std::path::PathBuf;

use ngc_program::{Program, RequestKind};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::hash;

/// Which files a project has, and where their imports lead. A file that appears can change that with no edit.
#[derive(Serialize, Deserialize)]
pub(crate) struct Layout {
    requests: Vec<(PathBuf, Vec<(RequestKind, String)>)>,
    answers: u64,
}

impl Layout {
    pub fn of(program: &Program) -> Self {
        let modules: Vec<_> = program.own_modules().collect();
        let requests = modules.iter().map(|module| {
            let requests = module.requests.iter().map(|request| (request.kind, request.specifier.to_string()));
            (program.path(module).to_owned(), requests.collect())
        });
        let targets = modules.iter().flat_map(|module| module.requests.iter().map(|it| program.resolved(module, it)));
        let answers = answers(program, targets.map(|target| target.map(|it| hash(it.path.as_os_str()))).collect());
        Self { requests: requests.collect(), answers }
    }

    /// Whether a program, which need not have read a file, would have the same layout.
    pub fn holds_for(&self, program: &Program) -> bool {
        let targets = self.requests.par_iter().flat_map_iter(|(from, requests)| {
            requests
                .iter()
                .map(|(kind, specifier)| program.locate(from, *kind, specifier).map(|it| hash(it.path.as_os_str())))
        });
        answers(program, targets.collect()) == self.answers
    }
}

fn answers(program: &Program, targets: Vec<Option<u64>>) -> u64 {
    let global_types: Vec<_> = program.resolver.global_types().into_iter().map(|typings| typings.path).collect();
    hash((&program.project.root_files, global_types, targets))
}
