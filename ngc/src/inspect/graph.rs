use indexmap::{IndexMap, IndexSet};
use ngc_decorators::Role;
use ngc_program::{Decl, RequestKind};
use ngc_scope::Resolution;

use super::path_of;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Notation {
    Dot,
    Mermaid,
}

#[derive(Default)]
pub(super) struct Graph<'p> {
    labels: IndexMap<Decl<'p>, String>,
    /// Indices of labels, and the edge's own label.
    edges: IndexSet<(usize, usize, &'static str)>,
}

pub(super) fn imports<'p>(resolution: &Resolution<'p>) -> Graph<'p> {
    let program = resolution.registry.cx.program;
    let labels = program.own_modules().map(|module| (module.decl(), path_of(program, module.decl())));
    let mut graph = Graph { labels: labels.collect(), edges: IndexSet::new() };
    let indices: IndexSet<_> = program.own_modules().map(|module| module.file).collect();
    for (from, module) in program.own_modules().enumerate() {
        for request in &module.requests {
            let to = program.requested_file(module, request).and_then(|file| indices.get_index_of(&file));
            graph.edges.extend(to.map(|to| (from, to, if request.kind == RequestKind::Static { "" } else { "lazy" })));
        }
    }
    graph
}

pub(super) fn modules<'p>(resolution: &Resolution<'p>) -> Graph<'p> {
    let mut graph = Graph::default();
    for class in resolution.files.iter().flat_map(|file| &file.analysis.classes) {
        let Some(Role::NgModule(module)) = &class.role else { continue };
        let from = graph.labels.insert_full(class.decl, class.decl.name().to_owned()).0;
        for (list, label) in [(&module.imports, "imports"), (&module.exports, "exports")] {
            for other in
                list.classes.iter().filter(|it| matches!(resolution.registry.role(it.decl), Some(Role::NgModule(_))))
            {
                let to = graph.labels.insert_full(other.decl, other.name().to_owned()).0;
                graph.edges.insert((from, to, label));
            }
        }
    }
    graph
}

impl Graph<'_> {
    pub fn render(&self, notation: Notation) -> String {
        let nodes = self.labels.values().enumerate().map(|(index, label)| match notation {
            Notation::Dot => format!("  n{index} [label=\"{}\"];\n", label.replace('\\', "\\\\").replace('"', "\\\"")),
            Notation::Mermaid => {
                format!("  n{index}[\"{}\"]\n", label.replace('#', "#35;").replace('"', "#quot;").replace('<', "#lt;"))
            }
        });
        let edges = self.edges.iter().map(|&(from, to, label)| match (notation, label) {
            (Notation::Dot, "") => format!("  n{from} -> n{to};\n"),
            (Notation::Dot, _) => format!("  n{from} -> n{to} [label=\"{label}\"];\n"),
            (Notation::Mermaid, "") => format!("  n{from} --> n{to}\n"),
            (Notation::Mermaid, _) => format!("  n{from} -->|{label}| n{to}\n"),
        });
        let body: String = nodes.chain(edges).collect();
        match notation {
            Notation::Dot => format!("digraph {{\n{body}}}\n"),
            Notation::Mermaid => format!("flowchart LR\n{body}"),
        }
    }
}
