//! The order in which to build projects that refer to each other.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use ngc_diagnostics::{Code, Diagnostic};
use ngc_project::{Files, Flags, Project};

/// TypeScript's "Project references may not form a circular graph".
const CIRCULAR_REFERENCES: u32 = 6202;

/// A project to build.
#[derive(Debug, PartialEq, Eq)]
pub struct Member {
    pub tsconfig: PathBuf,
    /// All that it refers to, directly or through a tsconfig that only lists others.
    pub references: Vec<PathBuf>,
}

/// For each tsconfig: how long its longest chain of references is, and the members that stand for it. None while its
/// references are being read.
type Visited = IndexMap<PathBuf, Option<(usize, Vec<PathBuf>)>>;

/// The projects and all that they refer to, in stages. Those of one stage need only the earlier stages.
pub fn build_order(files: &Files, projects: &[PathBuf], flags: &Flags) -> Result<Vec<Vec<Member>>, Vec<Diagnostic>> {
    let (mut visited, mut stages) = (Visited::new(), Vec::new());
    for project in projects {
        visit(files, project, flags, &mut visited, &mut stages)?;
    }
    stages.retain(|stage| !stage.is_empty());
    Ok(stages)
}

fn visit(
    files: &Files,
    path: &Path,
    flags: &Flags,
    visited: &mut Visited,
    stages: &mut Vec<Vec<Member>>,
) -> Result<(usize, Vec<PathBuf>), Vec<Diagnostic>> {
    let project = Project::load(files, path, flags)?;
    if let Some(known) = visited.get(&project.tsconfig) {
        let open = visited
            .iter()
            .filter(|(_, state)| state.is_none())
            .map(|(path, _)| path)
            .skip_while(|it| **it != project.tsconfig);
        let cycle: Vec<_> = open.chain([&project.tsconfig]).map(|path| path.display().to_string()).collect();
        let message = format!("These projects refer to each other: {}.", cycle.join(" -> "));
        let location = project.locate_option(files, "references");
        return known.clone().ok_or_else(|| vec![Diagnostic::error(Code::Ts(CIRCULAR_REFERENCES), location, message)]);
    }
    visited.insert(project.tsconfig.clone(), None);
    let (mut depth, mut references) = (0, Vec::new());
    for reference in &project.references {
        let (its_depth, members) = visit(files, reference, flags, visited, stages)?;
        depth = depth.max(its_depth + 1);
        references.extend(members);
    }
    let mut members = references.clone();
    if !project.root_files.is_empty() {
        stages.resize_with(stages.len().max(depth + 1), Vec::new);
        stages[depth].push(Member { tsconfig: project.tsconfig.clone(), references });
        members = vec![project.tsconfig.clone()];
    }
    visited.insert(project.tsconfig, Some((depth, members.clone())));
    Ok((depth, members))
}
