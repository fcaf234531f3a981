//! Chooses the work of a rebuild, and takes in its results.

use std::ffi::OsString;
use std::path::PathBuf;

use ngc_diagnostics::{Diagnostic, FileId};
use ngc_lowering::OutputFile;
use ngc_program::{Module, ModuleKind, Program};
use ngc_scope::{Resolution, ResolvedFile};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::Dfs;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Keys, Memory, Record, StoredWarning, hash};
use crate::work::{Asked, Results, Selection, Work};

pub(crate) struct Plan<'a, 'p> {
    memory: &'a mut Memory,
    program: &'p Program,
    entries: Vec<Entry<'a, 'p>>,
    positions: FxHashMap<FileId, usize>,
    /// Whether some import leads elsewhere than before, so that the checker may have read other libraries.
    pub has_new_imports: bool,
}

struct Entry<'a, 'p> {
    module: &'p Module,
    file: Option<&'a ResolvedFile<'p>>,
    record: Record,
    /// Its text has changed, and it is not yet known whether its declarations have.
    is_edited: bool,
    /// The jobs that this build has done for it, by [`Job`].
    done: [bool; 4],
}

#[derive(Clone, Copy)]
enum Job {
    Source,
    Templates,
    Declarations,
    JavaScript,
}

impl<'a, 'p> Plan<'a, 'p> {
    pub fn new(memory: &'a mut Memory, resolution: &'a Resolution<'p>) -> Self {
        let program = resolution.registry.cx.program;
        let resolved: FxHashMap<_, _> = resolution.files.iter().map(|file| (file.analysis.module.file, file)).collect();
        let is_first = memory.is_empty();
        let entry = |module: &'p Module| {
            let record = memory.records.remove(program.path(module).as_os_str()).unwrap_or_default();
            Entry { module, file: resolved.get(&module.file).copied(), record, is_edited: false, done: [false; 4] }
        };
        let mut entries: Vec<_> = program.own_modules().map(entry).collect();
        let root = hash(ngc_lowering::root_directory(program));
        let compare = |entry: &mut Entry<'a, 'p>| {
            let destination = hash((root, program.is_package_file(entry.module)));
            entry.compare(program, memory, destination)
        };
        let changes: Vec<_> = entries.par_iter_mut().map(compare).collect();
        let has_lost_globals = memory.records.drain().any(|(_, record)| record.keys.has_global_effect);

        let positions = entries.iter().enumerate().map(|(index, entry)| (entry.module.file, index)).collect();
        let has_new_imports = changes.iter().any(|change| change.has_new_imports);
        let mut plan = Self { memory, program, entries, positions, has_new_imports };
        if has_lost_globals || changes.iter().any(|change| change.has_lost_globals) {
            plan.redo_everything();
        } else if !is_first {
            plan.spread((0..changes.len()).filter(|&index| changes[index].is_public).collect());
        }
        plan
    }

    /// The work that is known to be due and that this build has not done yet. What the checker has been `asked`
    /// already goes first, and its other jobs wait for the next round.
    pub fn next_work(&mut self, asked: Option<&Asked>) -> Work {
        let mut select = |job: Job, is_due: &dyn Fn(&Entry) -> bool| {
            let due = self.entries.iter_mut().filter(|entry| !entry.done[job as usize] && is_due(entry));
            let files: FxHashSet<_> = due.map(|entry| (entry.done[job as usize] = true, entry.module.file).1).collect();
            let all = self.entries.iter().filter(|entry| matches!(job, Job::Source) || entry.file.is_some());
            if !files.is_empty() && files.len() == all.count() { Selection::All } else { Selection::Only(files) }
        };
        let is_asked = |selection: &Selection, entry: &Entry| selection.contains(entry.module.file);
        Work {
            sources: select(Job::Source, &|it| {
                asked.map_or(!it.record.is_checked, |asked| is_asked(&asked.sources, it))
            }),
            templates: select(Job::Templates, &|it| it.file.is_some() && it.record.warnings.is_none()),
            declarations: select(Job::Declarations, &|it| {
                it.file.is_some()
                    && asked.map_or(it.record.declarations.is_none(), |asked| is_asked(&asked.declarations, it))
            }),
            javascript: select(Job::JavaScript, &|it| it.file.is_some() && it.record.javascript.is_none()),
        }
    }

    /// The edited files whose declarations must be compared with what they were.
    pub fn edited(&self) -> Vec<FileId> {
        self.entries.iter().filter(|entry| entry.is_edited).map(|entry| entry.module.file).collect()
    }

    /// The warnings of the templates that this build has not checked.
    pub fn remembered_warnings(&self) -> Vec<Diagnostic> {
        let unchecked = self.entries.iter().filter(|entry| !entry.done[Job::Templates as usize]);
        let warnings = unchecked.flat_map(|entry| entry.record.warnings.iter().flatten());
        warnings.filter_map(|warning| warning.restore(&self.program.files)).collect()
    }

    /// Takes in what came of some work, and finds the files that it affects.
    pub fn record(&mut self, work: &Work, results: &mut Results) {
        self.record_sources(&work.sources, results);
        self.record_templates(&work.templates, results);
        let declared = results.are_declarations_whole.then_some(&work.declarations);
        self.record_outputs(declared, &mut results.declarations, |record| &mut record.declarations);
        let lowered = results.is_javascript_whole.then_some(&work.javascript);
        self.record_outputs(lowered, &mut results.javascript, |record| &mut record.javascript);

        let mut changed = Vec::new();
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if work.javascript.contains(entry.module.file) {
                entry.record.is_lowered_by_typescript = results.lowered_by_typescript.contains(&entry.module.file);
            }
            let signature = results.signatures.get(&entry.module.file).copied();
            if std::mem::take(&mut entry.is_edited) && (signature.is_none() || signature != entry.record.signature) {
                changed.push(index);
            }
            if signature.is_some() || changed.last() == Some(&index) {
                entry.record.signature = signature;
            }
        }
        self.spread(changed);
    }

    /// A library can declare globals, so a different set of them affects every file.
    pub fn record_libraries(&mut self, mut loaded: Vec<PathBuf>) {
        loaded.retain(|path| self.program.sources().id(path).is_none_or(|file| !self.positions.contains_key(&file)));
        loaded.sort();
        if std::mem::replace(&mut self.memory.libraries, loaded) != self.memory.libraries {
            self.redo_everything();
        }
    }

    /// Gives all outputs that wait to be written, unless the build has errors.
    pub fn finish(self, has_errors: bool) -> Vec<OutputFile> {
        let records = self.entries.into_iter().map(|entry| (self.program.path(entry.module).into(), entry.record));
        self.memory.records.extend(records);
        if has_errors {
            return Vec::new();
        }
        let Memory { records, unwritten, .. } = self.memory;
        let current: FxHashSet<_> = records.values().flat_map(Record::outputs).collect();
        unwritten
            .drain()
            .filter(|(path, _)| current.contains(path))
            .map(|(path, text)| OutputFile { path: path.into(), text })
            .collect()
    }

    fn record_sources(&mut self, checked: &Selection, results: &Results) {
        let files = results.source_errors.iter().map(|error| error.location.map(|location| location.file));
        let faulty: Option<FxHashSet<_>> =
            files.map(|file| file.filter(|file| self.positions.contains_key(file))).collect();
        let Some(faulty) = faulty.filter(|_| results.are_sources_whole) else { return };
        for entry in self.entries.iter_mut().filter(|entry| checked.contains(entry.module.file)) {
            entry.record.is_checked = !faulty.contains(&entry.module.file);
        }
    }

    fn record_templates(&mut self, checked: &Selection, results: &Results) {
        let mut by_file = FxHashMap::<_, Vec<_>>::default();
        for diagnostic in &results.template_diagnostics {
            by_file.entry(diagnostic.location.map(|location| location.file)).or_default().push(diagnostic);
        }
        let mut unclaimed: FxHashSet<_> = by_file.keys().copied().collect();
        let mut verdicts = Vec::new();
        for (index, entry) in self.entries.iter().enumerate().filter(|(_, entry)| checked.contains(entry.module.file)) {
            let own: Vec<_> = entry.texts().collect();
            own.iter().for_each(|&file| _ = unclaimed.remove(&Some(file)));
            let found: Vec<_> = own.iter().filter_map(|&file| by_file.get(&Some(file))).flatten().collect();
            // A position in another file could move while this one stays.
            let is_stable =
                |it: &Diagnostic| !it.is_error() && it.related.iter().all(|it| own.contains(&it.location.file));
            if found.iter().all(|it| is_stable(it)) {
                verdicts.push((index, found.iter().map(|it| StoredWarning::new(self.program.sources(), it)).collect()));
            }
        }
        for (index, warnings) in verdicts.into_iter().filter(|_| unclaimed.is_empty()) {
            self.entries[index].record.warnings = Some(warnings);
        }
    }

    fn record_outputs(
        &mut self,
        made: Option<&Selection>,
        outputs: &mut FxHashMap<FileId, Vec<OutputFile>>,
        part: fn(&mut Record) -> &mut Option<Vec<OsString>>,
    ) {
        for entry in self.entries.iter_mut().filter(|entry| made.is_some_and(|made| made.contains(entry.module.file))) {
            let files = outputs.remove(&entry.module.file).unwrap_or_default();
            *part(&mut entry.record) = Some(files.iter().map(|file| file.path.clone().into()).collect());
            for OutputFile { path, text } in files {
                self.memory.written.remove(path.as_os_str());
                self.memory.unwritten.insert(path.into(), text);
            }
        }
    }

    /// Has every file checked again that can see one of these.
    fn spread(&mut self, changed: Vec<usize>) {
        if changed.is_empty() {
            return;
        }
        let mut importers = DiGraph::<(), ()>::new();
        let start = (0..=self.entries.len()).map(|_| importers.add_node(())).last().expect("the range is not empty");
        importers.extend_with_edges(changed.into_iter().map(|index| (start, NodeIndex::new(index))));
        for (index, entry) in self.entries.iter().enumerate() {
            let imported = entry.module.requests.iter().filter_map(|it| self.program.own_file(entry.module, it));
            let classes = entry.file.into_iter().flat_map(|file| &file.classes);
            let declarers = classes.filter_map(|class| Some(class.scope.as_ref()?.module?.module.file));
            let seen = imported.chain(declarers).filter_map(|file| self.positions.get(&file));
            importers.extend_with_edges(seen.map(|&seen| (NodeIndex::new(seen), NodeIndex::new(index))));
        }
        let mut search = Dfs::new(&importers, start);
        while let Some(node) = search.next(&importers) {
            match self.entries.get_mut(node.index()) {
                Some(entry) if entry.record.keys.has_global_effect => return self.redo_everything(),
                Some(entry) => entry.redo_checks(self.program),
                None => {}
            }
        }
    }

    fn redo_everything(&mut self) {
        for entry in &mut self.entries {
            entry.redo_checks(self.program);
            // Whether the type of a parameter is a token can hang on a global.
            if !entry.done[Job::JavaScript as usize] {
                entry.record.javascript = None;
            }
        }
    }
}

struct Change {
    /// Whether other files are affected, whatever its declarations turn out to be.
    is_public: bool,
    has_new_imports: bool,
    has_lost_globals: bool,
}

impl<'p> Entry<'_, 'p> {
    /// Drops the parts of the record that no longer hold. `root` is a hash of where outputs go.
    fn compare(&mut self, program: &'p Program, memory: &Memory, destination: u64) -> Change {
        let mut new = Keys::of(program, self.module, self.file);
        new.metadata ^= destination;
        let record = &mut self.record;
        let old = std::mem::replace(&mut record.keys, new);
        let has_new_imports = old.targets != new.targets;
        let is_edited = old.text != new.text || has_new_imports;
        let is_redefined = is_edited || old.metadata != new.metadata || old.public != new.public;
        let is_intact = |outputs: &mut Vec<OsString>| outputs.iter().all(|output| memory.is_intact(output));
        record.is_checked &= !is_edited;
        record.warnings.take_if(|_| is_redefined || old.templates != new.templates);
        record.declarations.take_if(|outputs| is_redefined || !is_intact(outputs));
        record.javascript.take_if(|outputs| {
            is_redefined || old.code != new.code || old.templates != new.templates || !is_intact(outputs)
        });

        // Declarations do not show what `stripInternal` takes out of them.
        let hides =
            || program.project.options.strip_internal && program.sources()[self.module.file].text.contains("@internal");
        let has_signature = self.module.kind == ModuleKind::Source && !hides();
        self.is_edited = is_edited && has_signature && old != Keys::default();
        Change {
            is_public: has_new_imports || old.public != new.public || (is_edited && !has_signature),
            has_new_imports,
            has_lost_globals: old.has_global_effect && !new.has_global_effect,
        }
    }

    /// The checker is the same throughout a build, so what this build has done stands.
    fn redo_checks(&mut self, program: &Program) {
        let (record, [source, templates, declarations, javascript]) = (&mut self.record, self.done);
        record.is_checked &= source;
        record.warnings.take_if(|_| !templates);
        record.declarations.take_if(|_| !declarations);
        record.signature.take_if(|_| !declarations && !self.is_edited);
        let options = &program.project.options;
        let depends_on_types =
            options.emit_decorator_metadata || (record.is_lowered_by_typescript && !options.isolated_modules);
        record.javascript.take_if(|_| !javascript && depends_on_types);
    }

    /// The file and its templates' files.
    fn texts(&self) -> impl Iterator<Item = FileId> {
        let classes = self.file.into_iter().flat_map(|file| &file.analysis.classes);
        let templates =
            classes.filter_map(|class| Some(class.directive()?.component.as_ref()?.meta.template.text.file()));
        templates.chain([self.module.file]).collect::<indexmap::IndexSet<_>>().into_iter()
    }
}
