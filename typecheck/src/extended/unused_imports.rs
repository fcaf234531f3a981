//! A directive or pipe in `imports` that the template does not use. Unlike the others, this check needs no
//! `strictTemplates`.

use ngc_decorators::{Directive, Role};
use ngc_diagnostics::{Diagnostic, Location, Ng};
use ngc_program::{DeclarationKind, Key, Reference};
use ngc_project::Check;
use ngc_scope::Registry;

use crate::model::View;

pub(crate) fn check<'p>(registry: &Registry<'p>, directive: &Directive<'p>, view: &View) -> Option<Vec<Diagnostic>> {
    let severity = registry.cx.options().strictness.severity(Check::UnusedStandaloneImports)?;
    let imports = &directive.component.as_ref().filter(|_| view.template.errors.is_empty())?.imports;
    let (_, written) = imports.written?;
    let is_unused = |class: &Reference<'p>| match registry.role(class.decl).filter(Role::is_standalone) {
        Some(Role::Directive(_)) => {
            !view.matches.all().any(|(used, _)| used.class.location() == class.decl.name_location())
        }
        Some(Role::Pipe(pipe)) => pipe.meta.name.is_some_and(|name| !view.pipes.contains_key(name)),
        _ => false,
    };
    let unused = imports.classes.iter().filter(|class| is_unused(class));
    let unused: Vec<_> =
        unused.filter_map(|class| Some((class.name(), own_mention(directive, class, written)?))).collect();
    let report = |location, message: String| Diagnostic {
        severity,
        ..Diagnostic::error(Ng::UnusedStandaloneImports, location, message)
    };
    let component = directive.decl.name();
    Some(match key_of(directive, written) {
        Some(key) if !unused.is_empty() && unused.len() == imports.classes.len() => {
            vec![report(key, format!("The template of {component} uses none of these."))]
        }
        _ => unused
            .into_iter()
            .map(|(name, at)| report(at, format!("The template of {component} does not use {name}.")))
            .collect(),
    })
}

/// Where the class is listed, unless that is in an array that other files may use too.
fn own_mention(directive: &Directive, class: &Reference, imports: Location) -> Option<Location> {
    class.mention_within(imports).or_else(|| {
        let module = directive.decl.module;
        let mention = class.mention_in(module)?;
        let holds_it = |it: &ngc_program::Decl| {
            matches!(it.get().kind, DeclarationKind::Variable(_)) && it.get().span.contains(mention.span)
        };
        (!module.declarations().find(holds_it)?.is_exported()).then_some(mention)
    })
}

fn key_of(directive: &Directive, value: Location) -> Option<Location> {
    let arguments = directive.decl.class()?.decorators.iter().flat_map(|decorator| decorator.arguments());
    let mut properties = arguments.filter_map(|argument| argument.unwrapped().as_object()).flatten();
    match &properties.find(|property| property.span.contains(value.span))?.key {
        Key::Named(key) => Some(directive.decl.module.at(key.span)),
        _ => None,
    }
}
