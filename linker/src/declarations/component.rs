use ngc_definitions::{
    Component, DeferLoader, Dependencies, Dependency, Directive, Expression, Strategy, TemplateSource, Timing,
};
use ngc_runtime_shims::{ChangeDetection, Version, ViewEncapsulation};
use ngc_template::{Delimiters, Options, Template};

use crate::source_maps::ExternalTemplates;
use crate::value::{Object, Read, Value};

pub fn component<'a>(
    fields: &Object<'a>,
    version: Version,
    runtime: Version,
    templates: &ExternalTemplates<'a>,
) -> Read<Component<'a>> {
    let literal = fields.required("template")?;
    let text = match templates.find(literal).filter(|_| !fields.flag("isInline").unwrap_or(false)) {
        Some(original) => original,
        None => literal.template_text()?,
    };
    let preserves_whitespace = fields.flag("preserveWhitespaces")?;
    let options = Options {
        preserve_whitespaces: preserves_whitespace,
        legacy_message_ids: false,
        delimiters: fields.optional("interpolation", read_delimiters)?.unwrap_or(Delimiters::BRACES),
        ..Options::new(runtime, version)
    };
    let template = Template::parse(text, &options, literal.script.strings);
    if !template.errors.is_empty() {
        return Err(template.diagnostics().collect());
    }
    let strategy = fields.optional("changeDetection", change_detection)?.unwrap_or(version.default_change_detection());
    Ok(Component {
        template,
        template_source: TemplateSource::File,
        preserves_whitespace,
        styles: ngc_definitions::Styles::new(fields.list("styles", Value::string)?, Vec::new()),
        encapsulation: fields.optional("encapsulation", encapsulation)?.unwrap_or_default(),
        change_detection: Some(Strategy::Known(strategy)),
        animations: fields.code("animations"),
        view_providers: fields.code("viewProviders"),
        foreign_components: Vec::new(),
        context_path: fields.required("type")?.name()?.to_owned(),
        uses_external_message_ids: false,
        located: None,
    })
}

fn change_detection(value: Value) -> Read<ChangeDetection> {
    match value.name()? {
        "OnPush" => Ok(ChangeDetection::OnPush),
        "Default" | "Eager" => Ok(ChangeDetection::Eager),
        _ => value.expected("a member of `ChangeDetectionStrategy`"),
    }
}

fn encapsulation(value: Value) -> Read<ViewEncapsulation> {
    match value.name()? {
        "Emulated" => Ok(ViewEncapsulation::Emulated),
        "None" => Ok(ViewEncapsulation::None),
        "ShadowDom" => Ok(ViewEncapsulation::ShadowDom),
        "ExperimentalIsolatedShadowDom" => Ok(ViewEncapsulation::ExperimentalIsolatedShadowDom),
        _ => value.expected("a member of `ViewEncapsulation`"),
    }
}

pub fn dependencies<'a>(fields: &Object<'a>, directive: &Directive, component: &Component) -> Read<Dependencies<'a>> {
    // Before Angular 14 there was a list for each kind.
    let class_of = |entry: Value<'a>| entry.object()?.required("type");
    let mut classes = [fields.list("components", class_of)?, fields.list("directives", class_of)?].concat();
    classes.extend(fields.map::<_, Vec<_>>("pipes", |_, class| Ok(class))?.into_iter().map(|(_, class)| class));
    let mut has_directives = !directive.is_standalone;
    for entry in fields.list("dependencies", Value::object)? {
        has_directives |= entry.required("kind")?.string()? != "pipe";
        classes.push(entry.required("type")?);
    }
    let classes: Vec<_> = classes.into_iter().map(Value::forwardable).collect();

    let loaders = fields.list("deferBlockDependencies", |loader| Ok(loader.non_null()))?;
    let loaders = loaders.into_iter().map(|loader| loader.map(|function| DeferLoader::Written(function.code())));
    let deferred: Vec<_> = component.template.scopes.defers().iter().map(|&(block, _)| block).zip(loaders).collect();
    has_directives |= deferred.iter().any(|(_, loader)| loader.is_some());

    let timing = if classes.iter().any(|class| class.is_forward) { Timing::Delayed } else { Timing::Now };
    let eager = classes.into_iter().map(|it| Dependency { class: Expression::Code(it.target), kind: None });
    Ok(Dependencies {
        eager: eager.collect(),
        timing,
        deferred,
        has_shared_loader: false,
        is_dom_only: !has_directives,
    })
}

/// A library that was published with its own delimiters keeps them on every runtime.
fn read_delimiters(value: Value<'_>) -> Read<Delimiters<'_>> {
    match value.list(Value::string)?[..] {
        [start, end] => Delimiters::new(start, end).or_else(|message| value.error(message)),
        _ => value.expected("an array of two strings"),
    }
}
