//! A component of an NgModule does not import what its template uses; the compiler adds those imports. Where one would
//! close a cycle, the module sets the component's dependencies from its own file instead.

use ngc_decorators::{Context, Role, expression};
use ngc_definitions::{RemoteScope, Timing};
use ngc_diagnostics::{Diagnostic, FileId, Ng};
use ngc_program::{Decl, Naming, Reference, RequestKind, Result};
use ngc_project::CompilationMode;
use petgraph::algo::{has_path_connecting, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use crate::usage::Used;
use crate::{ResolvedClass, ResolvedFile};

pub(crate) fn break_cycles<'p>(cx: Context<'p>, files: &mut [ResolvedFile<'p>], errors: &mut Vec<Diagnostic>) {
    let mut remote = FxHashMap::default();
    for (file, class, culprit) in cyclic_components(cx, files) {
        let class = &mut files[file].classes[class];
        if cx.options().compilation_mode == CompilationMode::Partial {
            let message =
                format!("'{}' uses '{}', whose file imports this one.", class.analysis.decl.name(), culprit.name());
            let error = Diagnostic::error(Ng::ImportCycleDetected, class.analysis.decl.location(), message);
            let error = error.with_related(
                culprit.name_location(),
                "Importing this would make a cycle, which a library cannot have.",
            );
            errors.push(error.with_help("Use 'import type' on the way back, or put both classes in one file."));
            class.has_errors = true;
        } else if !cx.is_local() {
            (class.dependencies.eager, class.dependencies.timing) = (Vec::new(), Timing::Now);
            remote.insert(class.analysis.decl, class.usage.eager().map(|used| used.item.clone()).collect::<Vec<_>>());
        }
        class.usage.used.clear();
    }
    for class in files.iter_mut().flat_map(|file| &mut file.classes).filter(|_| !remote.is_empty()) {
        let Some(Role::NgModule(module)) = &class.analysis.role else { continue };
        let name = |class: &Reference<'p>| -> Result<_> {
            Ok(expression(cx.program, cx.program.name_in(class, module.decl.module, module.decl.location())?))
        };
        for (component, items) in module.declarations.classes.iter().filter_map(|it| Some((it, remote.get(&it.decl)?)))
        {
            let names = |of_pipes| {
                let wanted = items.iter().filter(|item| matches!(item.role, Role::Pipe(_)) == of_pipes);
                wanted.map(|item| name(&item.reference)).collect::<Result<_>>()
            };
            let is_delayed =
                module.declarations.classes.iter().chain(&module.imports.classes).any(|class| class.is_forward);
            let scope = || -> Result<_> {
                Ok(RemoteScope {
                    component: name(component)?,
                    directives: names(false)?,
                    pipes: names(true)?,
                    is_delayed,
                })
            };
            match scope() {
                Ok(scope) => class.remote_scopes.push(scope),
                Err(error) => errors.push(*error),
            }
        }
    }
}

/// The index of each such component's file and of its class, with a dependency that closes a cycle.
fn cyclic_components<'p>(cx: Context<'p>, files: &[ResolvedFile<'p>]) -> Vec<(usize, usize, Decl<'p>)> {
    let nodes: FxHashMap<FileId, NodeIndex> =
        files.iter().enumerate().map(|(index, it)| (it.analysis.module.file, NodeIndex::new(index))).collect();
    let target = |used: &Used<'p>| match &used.naming {
        Naming::Imported(import) => Some((*nodes.get(&import.module.file)?, used.item.decl())),
        Naming::Local(_) => None,
    };
    let added = |class: &ResolvedClass<'p>| class.usage.eager().filter_map(target).collect::<Vec<_>>();
    let is_in_module = |class: &ResolvedClass| class.scope.as_ref().is_some_and(|scope| scope.module.is_some());
    if !files.iter().flat_map(|file| &file.classes).any(is_in_module) {
        return Vec::new();
    }

    let mut graph = DiGraph::<(), ()>::new();
    files.iter().for_each(|_| _ = graph.add_node(()));
    for (index, file) in files.iter().enumerate() {
        let module = file.analysis.module;
        let requests = module.requests.iter().filter(|request| request.kind == RequestKind::Static);
        let imported = requests.filter_map(|request| nodes.get(&cx.program.own_file(module, request)?));
        graph.extend_with_edges(imported.map(|&to| (NodeIndex::new(index), to)));
    }

    // Only an import within a strongly connected component of the graph with every import added can close a cycle.
    // Searching just those keeps a large project without cycles linear.
    let mut fullest = graph.clone();
    for (index, file) in files.iter().enumerate() {
        fullest.extend_with_edges(file.classes.iter().flat_map(added).map(|(to, _)| (NodeIndex::new(index), to)));
    }
    let mut group = vec![0; files.len()];
    for (number, members) in kosaraju_scc(&fullest).into_iter().enumerate() {
        members.into_iter().for_each(|node| group[node.index()] = number);
    }
    let is_within_group = |from: NodeIndex, to: NodeIndex| group[from.index()] == group[to.index()];
    graph.retain_edges(|graph, edge| graph.edge_endpoints(edge).is_some_and(|(from, to)| is_within_group(from, to)));

    let mut cyclic = Vec::new();
    for (file_index, file) in files.iter().enumerate() {
        let from = NodeIndex::new(file_index);
        for (class_index, class) in file.classes.iter().enumerate() {
            let mut targets = added(class);
            targets.retain(|&(to, _)| is_within_group(from, to));
            match targets.iter().find(|(to, _)| is_in_module(class) && has_path_connecting(&graph, *to, from, None)) {
                Some(&(_, culprit)) => cyclic.push((file_index, class_index, culprit)),
                None => graph.extend_with_edges(targets.into_iter().map(|(to, _)| (from, to))),
            }
        }
    }
    cyclic
}
