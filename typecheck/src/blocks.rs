//! All blocks of a build: writing them, and taking the checker's errors back to the templates.

use std::path::{Path, PathBuf};

use ngc_diagnostics::{Code, Diagnostic, FileId, Span, Working};
use ngc_program::Program;
use ngc_project::Project;
use ngc_runtime_shims::Feature;
use ngc_scope::{Resolution, ResolvedClass};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::advice::Advice;
use crate::block::{self, Imports, PROBE_CODE, Probe, ProbeCondition, Text, Unit, names_signal};
use crate::describe::{Describer, catalog};
use crate::extended::{self, unused_imports};
use crate::model::{Reach, Subject};
use crate::rules::{Rules, read_only};
use crate::typescript::{Finding, Offsets, Translator};
use crate::walk::{Part, walk};

/// Blocks in one file share their imports, their type constructors, and what TypeScript has inferred from those.
const BLOCKS_PER_FILE: usize = 128;

/// Errors that come from how blocks are written: an unused name, a comma operator, an arrow function's untyped
/// parameter, a branch under a constant condition.
const ARTEFACTS: [u32; 5] = [6133, 6199, 2695, 7006, 7027];
/// TypeScript 7 has these codes for an argument that lacks properties, where 6 has that of any other wrong argument.
const MISSING_PROPERTIES: [u32; 3] = [2739, 2740, 2741];
const WRONG_ARGUMENT: u32 = 2345;
const PRIVATE_MEMBER: u32 = 2341;

/// The type-check blocks of a build.
pub struct Blocks {
    /// What the checker sees in addition to the sources, or in their place.
    pub(crate) files: Vec<GeneratedFile>,
    /// What was found without the checker.
    pub(crate) diagnostics: Vec<Diagnostic>,
}

pub(crate) struct GeneratedFile {
    pub path: PathBuf,
    /// Whether it stands in for a file of the project or of a library.
    pub is_source: bool,
    /// Without the imports of its blocks, which come last.
    text: String,
    pub imports: Imports,
    /// Empty for a source that only exports more.
    units: Vec<PlacedUnit>,
    /// Whether a template can read the private members of its own component.
    allows_private_members: bool,
}

struct PlacedUnit {
    offset: u32,
    text: Text,
    probes: Vec<Probe>,
}

/// What the checker's copy of a source gains.
#[derive(Default)]
struct Additions {
    units: Vec<PlacedUnit>,
    exports: Vec<String>,
    imports: Imports,
}

impl Blocks {
    /// Writes the blocks of the classes that are wanted.
    pub fn new<'p>(resolution: &Resolution<'p>, is_wanted: impl Fn(&ResolvedClass<'p>) -> bool + Sync) -> Self {
        let (registry, program) = (&resolution.registry, resolution.registry.cx.program);
        let describer = Describer::new(resolution);
        let classes = resolution.files.par_iter().flat_map_iter(|file| &file.classes).filter(|class| is_wanted(class));
        let describe = |class: &ResolvedClass<'p>| {
            let _working = Working::on(program.path(class.analysis.decl.module));
            let subject = describer.subject(class).filter(|_| !registry.cx.is_local())?;
            let unused = subject
                .view
                .as_ref()
                .and_then(|view| unused_imports::check(registry, class.analysis.directive()?, view));
            Some((subject, unused.unwrap_or_default()))
        };
        let (subjects, unused): (Vec<_>, Vec<_>) = classes.filter_map(describe).unzip();
        let make_catalog = || catalog(resolution);
        // Beside a source, packages resolve as they do for the sources.
        let neighbour = resolution.files.iter().find(|file| !file.classes.is_empty());
        let directory = neighbour
            .and_then(|file| program.path(file.analysis.module).parent())
            .unwrap_or(&program.project.directory);
        let mut blocks = Self::of(program, directory, &subjects, &Advice::new(program.sources(), &make_catalog));
        blocks.diagnostics.extend(unused.into_iter().flatten());
        blocks
    }

    fn of(program: &Program, directory: &Path, subjects: &[Subject], advice: &Advice) -> Self {
        let (sources, project) = (program.sources(), &program.project);
        // Only code beside it can name a class that is not at the top level.
        let (nested, others): (Vec<_>, Vec<_>) =
            subjects.iter().partition(|subject| subject.class.reach == Reach::Nested);
        let groups = others.par_chunks(BLOCKS_PER_FILE).map(|group| (None, group));
        let units: Vec<_> = groups
            .chain(nested.par_chunks(1).map(|group| (Some(&group[0].class), group)))
            .map(|(site, group)| {
                let mut unit = Unit::new(sources, site);
                for subject in group {
                    let _working = Working::on(&sources[subject.class.file].path);
                    write(subject, project, advice, &mut unit);
                }
                unit
            })
            .collect();

        let allows_private_members = project.angular.has(Feature::PrivateMemberAccess);
        let mut blocks = Self { files: Vec::new(), diagnostics: Vec::new() };
        let mut additions = FxHashMap::<FileId, Additions>::default();
        for mut unit in units {
            blocks.diagnostics.append(&mut unit.diagnostics);
            let Some(text) = unit.body() else { continue };
            unit.exports.drain(..).for_each(|(file, export)| additions.entry(file).or_default().exports.push(export));
            let (site, imports, probes) = (unit.site(), unit.imports, unit.probes);
            if let Some(class) = site {
                let source = additions.entry(class.file).or_default();
                imports
                    .0
                    .into_iter()
                    .for_each(|(module, names)| source.imports.0.entry(module).or_default().extend(names));
                source.units.push(PlacedUnit { offset: class.end, text, probes });
            } else {
                blocks.files.push(GeneratedFile {
                    path: directory.join(format!("templates{}.ngtypecheck.ts", blocks.files.len())),
                    is_source: false,
                    text: text.as_str().to_owned(),
                    imports,
                    units: vec![PlacedUnit { offset: 0, text, probes }],
                    allows_private_members,
                });
            }
        }
        let extended = additions
            .into_iter()
            .map(|(file, added)| added.apply(&sources[file].path, &sources[file].text, allows_private_members));
        blocks.files.extend(extended);
        blocks
    }

    /// The blocks as TypeScript, for people to read.
    pub fn text(&self) -> String {
        let with_blocks = self.files.iter().filter(|file| file.has_blocks());
        with_blocks.map(|file| format!("{}{}", file.imports, file.text)).collect()
    }
}

fn write<'a>(subject: &'a Subject<'a>, project: &'a Project, advice: &'a Advice<'a>, unit: &mut Unit<'a>) {
    let options = &project.angular;
    block::write(subject, Rules { options, subject, advice, found: Vec::new() }, unit);
    let Some(view) = &subject.view else { return };
    let mut parts = Vec::new();
    walk(&view.template.nodes, &mut |part| parts.push(part));
    for part in &parts {
        if let Part::Output(output) = part {
            read_only::check(view.template, output, &mut unit.diagnostics);
        }
    }
    unit.diagnostics.extend(extended::check(subject, view, &parts, options, advice));
}

impl Additions {
    fn apply(mut self, path: &Path, source: &str, allows_private_members: bool) -> GeneratedFile {
        self.units.sort_by_key(|unit| unit.offset);
        self.exports.sort();
        self.exports.dedup();
        let (mut text, mut done) = (String::new(), 0);
        for unit in &mut self.units {
            text += &source[done..unit.offset as usize];
            text += "\n{";
            done = std::mem::replace(&mut unit.offset, text.len() as u32) as usize;
            text += unit.text.as_str();
            text += "}\n";
        }
        text += &format!("{}\n{}\n", &source[done..], self.exports.join("\n"));
        GeneratedFile {
            path: path.to_owned(),
            is_source: true,
            text,
            imports: self.imports,
            units: self.units,
            allows_private_members,
        }
    }
}

impl GeneratedFile {
    pub fn has_blocks(&self) -> bool {
        !self.units.is_empty()
    }

    pub fn complete_text(&self) -> String {
        format!("{}{}", self.text, self.imports)
    }

    fn is_allowed_private_access(&self, finding: &Finding, offset: u32) -> bool {
        self.allows_private_members
            && finding.code == PRIVATE_MEMBER
            && self.text[..offset as usize].ends_with("(this).")
    }

    pub fn translate(&self, findings: &[Finding], translator: &mut Translator) -> Vec<Diagnostic> {
        let offsets = Offsets::new(&self.text);
        let own =
            findings.iter().filter(|it| it.file_name.as_ref() == Some(&self.path) && !ARTEFACTS.contains(&it.code));
        let own: Vec<_> = own.map(|finding| (finding, offsets.offset(finding.pos))).collect();
        let mut diagnostics = Vec::new();
        for unit in &self.units {
            let mut failed = FxHashSet::default();
            for &(finding, offset) in &own {
                let Some(within) = offset.checked_sub(unit.offset) else { continue };
                if finding.code == PROBE_CODE {
                    let counts = |&index: &usize| {
                        unit.probes[index].condition == ProbeCondition::Fails || names_signal(&finding.text)
                    };
                    failed.extend(unit.text.probes(within).filter(counts));
                } else if !self.is_allowed_private_access(finding, offset) {
                    let span = Span::new(within, offsets.offset(finding.end) - unit.offset);
                    let is_argument = MISSING_PROPERTIES.contains(&finding.code) && unit.text.is_argument(span);
                    let code = Code::Ts(if is_argument { WRONG_ARGUMENT } else { finding.code });
                    let placed =
                        unit.text.locations(within).into_iter().filter_map(|at| translator.at(finding, Some(at)));
                    diagnostics.extend(placed.map(|diagnostic| Diagnostic { code, ..diagnostic }));
                }
            }
            let probes = unit.probes.iter().enumerate();
            let reported = probes
                .filter(|(index, probe)| (probe.condition != ProbeCondition::IsNotSignal) == failed.contains(index));
            diagnostics.extend(reported.map(|(_, probe)| probe.diagnostic.clone()));
        }
        diagnostics
    }
}
