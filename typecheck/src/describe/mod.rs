//! Gathers from the front end's metadata what checking needs, in the terms of `model`.

mod catalog;
mod directives;
mod host;
mod types;

use std::sync::Arc;

use dashmap::DashMap;
use ngc_decorators::{Component, Schemas};
use ngc_program::{Decl, Program};
use ngc_scope::{Resolution, ResolvedClass, Scope};
use ngc_template::{Expr, Matches, TemplateText};
use rustc_hash::FxBuildHasher;

pub(crate) use self::catalog::catalog;
use crate::model::{Availability, Class, Directive, Pipe, Reach, Schema, Subject, TypeParameter, View};

/// A class, and the package that led to it.
type Reached<'p> = (Decl<'p>, Option<&'p str>);

pub(crate) struct Describer<'r, 'p> {
    resolution: &'r Resolution<'p>,
    program: &'p Program,
    /// For each directive: its host directives, and then itself.
    directives: DashMap<Reached<'p>, Arc<[Arc<Directive>]>, FxBuildHasher>,
    /// Keeps the parsed host bindings, which subjects borrow.
    expressions: boxcar::Vec<(TemplateText<'p>, Expr<'p>)>,
}

impl<'r, 'p> Describer<'r, 'p> {
    pub fn new(resolution: &'r Resolution<'p>) -> Self {
        Self {
            resolution,
            program: resolution.registry.cx.program,
            directives: DashMap::default(),
            expressions: boxcar::Vec::new(),
        }
    }

    /// `None` if the class has nothing to check, or if an earlier error would set off false ones.
    pub fn subject(&self, class: &ResolvedClass<'p>) -> Option<Subject<'_>> {
        let directive = class.analysis.directive().filter(|directive| !directive.is_poisoned && !class.has_errors)?;
        let modules = &self.resolution.modules;
        let scope = class
            .scope
            .as_deref()
            .or_else(|| Some(&modules.get(modules.declarers(directive.decl).first()?.0)?.visible));
        if scope.is_some_and(|scope| scope.is_poisoned) {
            return None;
        }
        let view = directive.component.as_deref().map(|component| self.view(component, class.scope.as_deref()));
        let host = self.program.project.angular.type_check_host_bindings.then(|| self.host(directive)).flatten();
        let schema = match scope.map(|scope| scope.schemas).unwrap_or_default() {
            Schemas { no_errors: true, .. } => Schema::Anything,
            Schemas { custom_elements: true, .. } => Schema::CustomElements,
            _ => Schema::Dom,
        };
        let is_standalone = directive.meta.is_standalone;
        (view.is_some() || host.is_some()).then(|| Subject {
            class: self.class(directive.decl),
            file_start: directive.decl.module.imports.first().map_or(0, |import| import.span.start),
            is_standalone,
            schema,
            view,
            host,
        })
    }

    fn view(&self, component: &'p Component<'p>, scope: Option<&Scope<'p>>) -> View<'p> {
        let template = &component.meta.template;
        let availability = |index: usize| {
            let Some((scope, deferred)) = scope.zip(component.deferred_imports.as_ref()) else {
                return Availability::Everywhere;
            };
            let listing = deferred.by_block.iter().filter(|(_, classes)| classes.contains(&scope.items[index].decl()));
            match listing.map(|(&name, _)| name.to_owned()).collect::<Vec<_>>() {
                names if index < scope.deferred_count => Availability::InDefer(names),
                _ => Availability::Everywhere,
            }
        };
        let matches = Matches::new(template, |_, markup, applied| {
            let Some(scope) = scope else { return };
            let matched = scope.matches(markup).filter_map(|index| {
                let item = &scope.items[index];
                Some((item.role.as_directive()?, item.reference.owner, availability(index)))
            });
            applied.extend(self.applied(matched));
        });
        let pipe = |name: &'p str| {
            let (scope, &index) = scope.and_then(|scope| Some((scope, scope.pipes.get(name)?)))?;
            Some((name, Pipe { class: self.class(scope.items[index].decl()), availability: availability(index) }))
        };
        View {
            template,
            matches,
            pipes: template.scopes.pipes().iter().filter_map(|used| pipe(used.name.name)).collect(),
            foreign_components: component.meta.foreign_components.iter().map(|(name, _)| *name).collect(),
            preserves_whitespace: component.meta.preserves_whitespace,
        }
    }

    fn class(&self, decl: Decl<'p>) -> Class {
        let reach = match self.program.export_name(decl.module.decl(), decl) {
            Some(export) => Reach::Exported(export.to_owned()),
            None if decl.is_top_level() => Reach::File,
            None => Reach::Nested,
        };
        let parameters = decl.class().map_or(&[][..], |class| &class.type_parameters);
        let parameter = |parameter: &'p ngc_program::TypeParameter| TypeParameter {
            name: parameter.name.to_string(),
            constraint: parameter.constraint.as_ref().map(|ty| self.written_type(decl.module, ty, parameters)),
            default: parameter.default.as_ref().map(|ty| self.written_type(decl.module, ty, parameters)),
        };
        Class {
            name: decl.name().to_owned(),
            file: decl.module.file,
            name_span: decl.get().name.span,
            end: decl.get().span.end,
            reach,
            type_parameters: parameters.iter().map(parameter).collect(),
        }
    }
}
