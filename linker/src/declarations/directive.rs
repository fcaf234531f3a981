use ngc_definitions::{ClassName, Directive, Host, HostDirective, HostValue, Input, Named, Predicate, Query};
use ngc_diagnostics::{Diagnostic, Ng};
use ngc_instructions::OptionalChaining;
use ngc_runtime_shims::{Feature, Version};
use ngc_template::{HostListener, HostProperty, ParseError, Selector};

use super::ng_module::class_reference;
use crate::value::{Object, Read, Value};

pub fn directive<'a>(
    class: ClassName<'a>,
    fields: &Object<'a>,
    version: Version,
    runtime: Version,
) -> Read<Directive<'a>> {
    let control =
        |control: Value<'a>| control.object()?.required("passThroughInput")?.non_null().map(Value::string).transpose();
    Ok(Directive {
        class,
        selector: fields.optional("selector", Value::string)?,
        selectors: fields.optional("selector", selectors)?.unwrap_or_default(),
        export_as: fields.list("exportAs", Value::string)?,
        is_standalone: fields.flag_or("isStandalone", version.has(Feature::StandaloneByDefault))?,
        inputs: fields.map("inputs", |_, value| input(value))?,
        outputs: fields.map("outputs", |_, alias| alias.string())?,
        content_queries: fields.list("queries", query)?,
        view_queries: fields.list("viewQueries", query)?,
        host: fields.optional("host", |value| host(value, runtime))?.unwrap_or_default(),
        host_directives: fields.list("hostDirectives", host_directive)?,
        providers: fields.code("providers"),
        has_base_class: fields.flag("usesInheritance")?,
        has_on_changes: fields.flag("usesOnChanges")?,
        control: fields.optional("controlCreate", control)?,
        optional_chaining: if version.has(Feature::NativeOptionalChaining) {
            OptionalChaining::Native
        } else {
            OptionalChaining::Legacy
        },
    })
}

fn selectors(value: Value) -> Read<Vec<Selector>> {
    match value.string()? {
        "" => Ok(Vec::new()),
        text => Selector::parse_list(text).or_else(|error| value.error(error.to_string())),
    }
}

/// `"alias"`, `["alias", "property", transform]`, or since signal inputs an object.
fn input(value: Value<'_>) -> Read<Input<'_>> {
    if value.is_object() {
        let fields = value.object()?;
        return Ok(Input {
            alias: fields.required("publicName")?.string()?,
            is_required: fields.flag("isRequired")?,
            is_signal: fields.flag("isSignal")?,
            transform: fields.get("transformFunction").and_then(Value::non_null).map(Value::code),
        });
    }
    let parts = if value.is_array() { value.list(Ok)? } else { vec![value] };
    let Some(alias) = parts.first() else { return value.expected("the names of an input") };
    Ok(Input { alias: alias.string()?, transform: parts.get(2).map(|function| function.code()), ..Input::default() })
}

fn query(value: Value<'_>) -> Read<Query<'_>> {
    let fields = value.object()?;
    let predicate = match fields.required("predicate")? {
        names if names.is_array() => Predicate::Names(names.list(Value::string)?),
        token => Predicate::Token(token.forwardable()),
    };
    Ok(Query {
        property: fields.required("propertyName")?.string()?,
        predicate,
        read: fields.code("read"),
        is_first_only: fields.flag("first")?,
        has_descendants: fields.flag("descendants")?,
        is_static: fields.flag("static")?,
        is_signal: fields.flag("isSignal")?,
        emits_distinct_changes_only: fields.flag_or("emitDistinctChangesOnly", true)?,
    })
}

fn host(value: Value<'_>, runtime: Version) -> Read<Host<'_>> {
    let fields = value.object()?;
    let strings = value.script.strings;
    let mut attributes: Named<_> = fields.map("attributes", |_, value| Ok(HostValue::Expression(value.code())))?;
    for (key, name) in [("styleAttribute", "style"), ("classAttribute", "class")] {
        attributes.extend(fields.optional(key, Value::string)?.map(|text| (name, HostValue::Text(text))));
    }
    let properties = fields.map("properties", |key, value| {
        let property = HostProperty::parse(key, value.template_text()?, strings, runtime);
        check(value, &property.errors).map(|()| property)
    })?;
    let listeners = fields.map("listeners", |key, value| {
        let listener = HostListener::parse(key, value.template_text()?, strings, runtime);
        check(value, &listener.errors).map(|()| listener)
    })?;
    Ok(Host { attributes, properties, listeners })
}

fn check(binding: Value, errors: &[ParseError]) -> Read<()> {
    let diagnostic =
        |error: &ParseError| Diagnostic::error(Ng::HostBindingParseError, binding.location(), &error.message);
    if errors.is_empty() { Ok(()) } else { Err(errors.iter().map(diagnostic).collect()) }
}

fn host_directive(value: Value<'_>) -> Read<HostDirective<'_>> {
    let fields = value.object()?;
    let class = fields.required("directive")?.forwardable();
    // Each name is followed by its alias.
    let aliases = |key| -> Read<_> {
        let names = fields.list(key, Value::string)?;
        Ok((!names.is_empty()).then(|| names.as_chunks().0.iter().map(|&[name, alias]| (name, alias)).collect()))
    };
    Ok(HostDirective {
        class: class_reference(class.target),
        is_forward: class.is_forward,
        inputs: aliases("inputs")?,
        outputs: aliases("outputs")?,
    })
}
