use ngc_definitions::{ClassName, Constructor, Expression, Factory, FactoryTarget, Injectable, Injection, Recipe};

use crate::value::{Object, Read, Value};

pub fn factory<'a>(class: ClassName<'a>, fields: &Object<'a>) -> Read<Factory<'a>> {
    let target = fields.required("target")?;
    let target = match target.name()? {
        "Directive" => FactoryTarget::Directive,
        "Component" => FactoryTarget::Component,
        "Injectable" => FactoryTarget::Injectable,
        "Pipe" => FactoryTarget::Pipe,
        "NgModule" => FactoryTarget::NgModule,
        "Service" => FactoryTarget::Service,
        _ => return target.expected("a member of `FactoryTarget`"),
    };
    let constructor = match fields.get("deps") {
        Some(list) if list.is_array() => Constructor::Injects(list.list(injection)?),
        Some(word) if word.as_string().is_some() => Constructor::Invalid,
        _ => Constructor::Inherited,
    };
    Ok(Factory { class, target, constructor })
}

pub fn injectable<'a>(class: ClassName<'a>, fields: &Object<'a>) -> Read<Injectable<'a>> {
    let injections = fields.optional("deps", |list| list.list(injection))?;
    let forwardable = |key| fields.get(key).map(Value::forwardable);
    let recipe = match (forwardable("useClass"), fields.code("useFactory")) {
        (Some(class), _) => Recipe::Class(class, injections),
        (None, Some(factory)) => Recipe::Factory(factory, injections),
        (None, None) => (forwardable("useValue").map(Recipe::Value))
            .or_else(|| forwardable("useExisting").map(Recipe::Existing))
            .unwrap_or(Recipe::Itself),
    };
    Ok(Injectable { class, provided_in: forwardable("providedIn"), recipe })
}

fn injection(value: Value<'_>) -> Read<Injection<'_>> {
    let fields = value.object()?;
    Ok(Injection {
        token: Some(Expression::Code(fields.required("token")?.code())),
        attribute: fields.flag("attribute")?.then_some(None),
        is_host: fields.flag("host")?,
        is_optional: fields.flag("optional")?,
        is_self: fields.flag("self")?,
        skips_self: fields.flag("skipSelf")?,
    })
}
