use ngc_output::{Code, Quoted, put};
use ngc_runtime_shims::ViewEncapsulation;
use ngc_template::Node;

use crate::object::{Object, OrNull, array};
use crate::*;

impl Declarer<'_, '_> {
    pub fn directive(&mut self, directive: &Directive) -> Code {
        self.call("Directive", oldest_linker(directive), |writer, fields| directive_fields(writer, fields, directive))
    }

    pub fn component(&mut self, directive: &Directive, component: &Component, dependencies: &Dependencies) -> Code {
        let oldest = if has_blocks(&component.template.nodes) { "17.0.0" } else { oldest_linker(directive) };
        self.call("Component", oldest, |writer, fields| {
            let core = writer.pool.core();
            directive_fields(writer, fields, directive);
            match &component.template_source {
                TemplateSource::Literal(literal) => fields.key("template").append(literal),
                TemplateSource::Computed => fields.set("template", Quoted(component.template.text.as_str())),
                TemplateSource::File => {
                    let code = fields.key("template");
                    code.mark(component.template.text.file(), 0);
                    put!(code, "{}", Quoted(component.template.text.as_str()));
                }
            }
            fields.set_if(!matches!(component.template_source, TemplateSource::File), "isInline", true);
            fields.texts("styles", component.styles.texts());
            let is_forward = matches!(dependencies.timing, Timing::Delayed);
            fields.list("dependencies", &dependencies.eager, |code, it| dependency(writer, code, it, is_forward));
            fields.code("viewProviders", component.view_providers.as_ref());
            fields.code("animations", component.animations.as_ref());
            if let Some(Strategy::Known(strategy)) = component.change_detection {
                fields.set("changeDetection", format_args!("{core}.ChangeDetectionStrategy.{strategy:?}"));
            }
            if component.encapsulation != ViewEncapsulation::Emulated {
                fields.set("encapsulation", format_args!("{core}.ViewEncapsulation.{:?}", component.encapsulation));
            }
            let delimiters = component.template.delimiters;
            if delimiters != ngc_template::Delimiters::BRACES {
                fields.texts("interpolation", [delimiters.start, delimiters.end]);
            }
            fields.set_if(component.preserves_whitespace, "preserveWhitespaces", true);
            if dependencies.deferred.iter().any(|(_, loader)| loader.is_some()) {
                fields.list("deferBlockDependencies", &dependencies.deferred, |code, (_, loader)| match loader {
                    Some(loader) => code.append(&writer.defer_loader(loader, Imports::write)),
                    None => code.push("null"),
                });
            }
        })
    }
}

fn oldest_linker(directive: &Directive) -> &'static str {
    if directive.content_queries.iter().chain(&directive.view_queries).any(|query| query.is_signal) {
        "17.2.0"
    } else if directive.inputs.values().any(|input| input.is_signal) {
        "17.1.0"
    } else if directive.inputs.values().any(|input| input.transform.is_some()) {
        "16.1.0"
    } else {
        "14.0.0"
    }
}

fn has_blocks(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| {
        let mut found = matches!(node, Node::If(_) | Node::For(_) | Node::Switch(_) | Node::Defer(_));
        node.for_each_child_list(|children| found = found || has_blocks(children));
        found
    })
}

fn directive_fields(writer: &mut Writer, fields: &mut Object, directive: &Directive) {
    fields.set("type", directive.class.reference);
    fields.set("isStandalone", directive.is_standalone);
    fields.text("selector", directive.selector);
    let write_input =
        if directive.inputs.values().any(|input| input.is_signal) { described_input } else { short_input };
    fields.map("inputs", directive.inputs.iter().map(|entry| (*entry.0, entry)), |code, (name, it)| {
        write_input(code, name, it)
    });
    fields.text_map("outputs", directive.outputs.iter().map(|(&name, &alias)| (name, alias)));
    host(fields, &directive.host);
    fields.code("providers", directive.providers.as_ref());
    fields.list("queries", &directive.content_queries, |code, it| query(writer, code, it));
    fields.list("viewQueries", &directive.view_queries, |code, it| query(writer, code, it));
    fields.texts("exportAs", directive.export_as.iter().copied());
    fields.set_if(directive.has_base_class, "usesInheritance", true);
    fields.set_if(directive.has_on_changes, "usesOnChanges", true);
    if let Some(passed_input) = directive.control {
        Object::new(fields.key("controlCreate")).set("passThroughInput", OrNull(passed_input));
    }
    fields.list("hostDirectives", &directive.host_directives, |code, it| {
        let mut fields = Object::new(code);
        let class = Forwardable { target: writer.imports.to_code(&it.class.value), is_forward: it.is_forward };
        writer.forwardable(fields.key("directive"), &class);
        it.write_exposed(&mut fields);
    });
    fields.set("ngImport", writer.pool.core());
}

fn described_input(code: &mut Code, name: &str, input: &Input) {
    let mut fields = Object::new(code);
    fields.set("classPropertyName", Quoted(name));
    fields.set("publicName", Quoted(input.alias));
    fields.set("isSignal", input.is_signal);
    fields.set("isRequired", input.is_required);
    fields.key("transformFunction").append(input.transform.as_ref().unwrap_or(&"null".into()));
}

/// The form that linkers from before signal inputs understand.
fn short_input(code: &mut Code, name: &str, input: &Input) {
    match input.spelled_out(name) {
        Some(names) => array(code, [&names], Code::append),
        None => put!(code, "{}", Quoted(name)),
    }
}

fn host(fields: &mut Object, host: &Host) {
    let special = |name| match host.attributes.get(name) {
        Some(HostValue::Text(text)) if !text.is_empty() => Some(*text),
        _ => None,
    };
    let mut code = Code::new();
    let mut parts = Object::new(&mut code);
    let attributes = host.attributes.iter().filter(|&(&name, _)| name != "class" && name != "style");
    parts.map("attributes", attributes.map(|(&name, value)| (name, value)), |code, value| match value {
        HostValue::Text(text) => put!(code, "{}", Quoted(text)),
        HostValue::Expression(expression) => code.append(expression),
    });
    parts.text_map("listeners", host.listeners.iter().map(|(&key, listener)| (key, listener.text.as_str())));
    parts.text_map("properties", host.properties.iter().map(|(&key, property)| (key, property.text.as_str())));
    parts.text("styleAttribute", special("style"));
    parts.text("classAttribute", special("class"));
    drop(parts);
    fields.code("host", Some(&code).filter(|code| code.text() != "{}"));
}

fn query(writer: &Writer, code: &mut Code, query: &Query) {
    let mut fields = Object::new(code);
    fields.set("propertyName", Quoted(query.property));
    fields.set_if(query.is_first_only, "first", true);
    match &query.predicate {
        Predicate::Names(names) => array(fields.key("predicate"), names, |code, name| put!(code, "{}", Quoted(name))),
        Predicate::Token(token) => writer.forwardable(fields.key("predicate"), token),
    }
    fields.set_if(!query.emits_distinct_changes_only, "emitDistinctChangesOnly", false);
    fields.set_if(query.has_descendants, "descendants", true);
    fields.code("read", query.read.as_ref());
    fields.set_if(query.is_static, "static", true);
    fields.set_if(query.is_signal, "isSignal", true);
}

fn dependency(writer: &mut Writer, code: &mut Code, dependency: &Dependency, is_forward: bool) {
    let mut fields = Object::new(code);
    let described = dependency.kind.as_ref().expect("a partial build describes each dependency");
    let kind = match described {
        DependencyKind::Directive { is_component: true, .. } => "component",
        DependencyKind::Directive { .. } => "directive",
        DependencyKind::Pipe { .. } => "pipe",
        DependencyKind::NgModule => "ngmodule",
    };
    fields.set("kind", Quoted(kind));
    let class = Forwardable { target: writer.imports.to_code(&dependency.class), is_forward };
    writer.forwardable(fields.key("type"), &class);
    match described {
        DependencyKind::Directive { selector, inputs, outputs, export_as, .. } => {
            fields.set("selector", Quoted(selector));
            fields.texts("inputs", inputs.iter().copied());
            fields.texts("outputs", outputs.iter().copied());
            fields.texts("exportAs", export_as.iter().copied());
        }
        DependencyKind::Pipe { name } => fields.set("name", Quoted(name)),
        DependencyKind::NgModule => {}
    }
}
