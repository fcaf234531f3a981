//! Reads the argument of each `ɵɵngDeclare…` call into metadata.

mod component;
mod directive;
mod injection;
mod ng_module;

use ngc_definitions::{
    ClassMetadata, ClassName, Component, DeferLoader, Dependencies, Directive, Factory, Injectable, Injector, NgModule,
    Pipe, Service,
};
use ngc_runtime_shims::{Feature, Version};

use crate::source_maps::ExternalTemplates;
use crate::value::{Object, Read, Value};

pub enum Declaration<'a> {
    Component(Box<(Directive<'a>, Component<'a>, Dependencies<'a>)>),
    Directive(Box<Directive<'a>>),
    Pipe(Pipe<'a>),
    Factory(Factory<'a>),
    Injectable(Injectable<'a>),
    Service(Service<'a>),
    NgModule(Box<NgModule<'a>>),
    Injector(Injector<'a>),
    ClassMetadata(ClassMetadata<'a>),
}

/// `kind` is what follows `ɵɵngDeclare`.
pub fn read<'a>(
    kind: &str,
    fields: &Object<'a>,
    templates: &ExternalTemplates<'a>,
    runtime: Version,
) -> Read<Declaration<'a>> {
    let version = version(fields, runtime.min(Version::LATEST))?;
    let class = fields.required("type")?;
    let class = ClassName { name: class.name()?, reference: class.text(), type_parameter_count: 0 };
    Ok(match kind {
        "Component" => {
            let directive = directive::directive(class, fields, version, runtime)?;
            let component = component::component(fields, version, runtime, templates)?;
            let dependencies = component::dependencies(fields, &directive, &component)?;
            Declaration::Component(Box::new((directive, component, dependencies)))
        }
        "Directive" => Declaration::Directive(Box::new(directive::directive(class, fields, version, runtime)?)),
        "Pipe" => Declaration::Pipe(Pipe {
            class,
            name: Some(fields.required("name")?.string()?),
            is_pure: fields.flag_or("pure", true)?,
            is_standalone: fields.flag_or("isStandalone", version.has(Feature::StandaloneByDefault))?,
        }),
        "Factory" => Declaration::Factory(injection::factory(class, fields)?),
        "Injectable" => Declaration::Injectable(injection::injectable(class, fields)?),
        "Service" => Declaration::Service(Service {
            class,
            is_auto_provided: fields.flag_or("autoProvided", true)?,
            factory: fields.code("factory"),
        }),
        "NgModule" => Declaration::NgModule(Box::new(ng_module::ng_module(class, fields)?)),
        "Injector" => Declaration::Injector(ng_module::injector(class, fields)?),
        "ClassMetadata" => Declaration::ClassMetadata(class_metadata(class, fields)?),
        "ClassMetadataAsync" => {
            let resolve = fields.required("resolveMetadata")?;
            let Some((names, result)) = resolve.as_function() else { return resolve.expected("a function") };
            let loader = DeferLoader::Written(fields.required("resolveDeferredDeps")?.code());
            let metadata = class_metadata(class, &result.object()?)?;
            Declaration::ClassMetadata(ClassMetadata { deferred: Some((names, loader)), ..metadata })
        }
        _ => return fields.required("version")?.error(format!("`ɵɵngDeclare{kind}` is not known to this linker.")),
    })
}

/// The version that published the declaration, provided that we know enough to link it.
fn version(fields: &Object, known: Version) -> Read<Version> {
    let read = |value: Value| Version::parse(value.string()?).map_or_else(|| value.expected("a version"), Ok);
    let least = fields.required("minVersion")?;
    match read(least)? {
        needed if needed > known => least
            .error(format!("This library needs Angular {needed} or later, and can be linked only for {known} here.")),
        _ => read(fields.required("version")?),
    }
}

fn class_metadata<'a>(class: ClassName<'a>, fields: &Object<'a>) -> Read<ClassMetadata<'a>> {
    Ok(ClassMetadata {
        class,
        decorators: fields.required("decorators")?.code(),
        constructor: fields.code("ctorParameters"),
        properties: fields.code("propDecorators"),
        deferred: None,
    })
}
