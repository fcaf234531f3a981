//! Decides what each class of a file is, and calls the readers of its decorators.

use std::sync::Arc;

use ngc_definitions::{Constructor, Factory, FactoryTarget, Injectable, Service};
use ngc_diagnostics::{Diagnostic, Location, Ng, Span};
use ngc_program::*;
use ngc_runtime_shims::Feature;

use crate::reader::{Fields, Reader};
use crate::{Context, Directive, NgModule, Pipe, signals};

const ROLES: [&str; 4] = ["Component", "Directive", "Pipe", "NgModule"];
const MEMBER_DECORATORS: [&str; 8] =
    ["Input", "Output", "ViewChild", "ViewChildren", "ContentChild", "ContentChildren", "HostBinding", "HostListener"];
const LIFECYCLE_HOOKS: [&str; 8] = [
    "ngOnChanges",
    "ngOnInit",
    "ngDoCheck",
    "ngAfterContentInit",
    "ngAfterContentChecked",
    "ngAfterViewInit",
    "ngAfterViewChecked",
    "ngOnDestroy",
];

pub struct FileAnalysis<'p> {
    pub module: &'p Module,
    /// In source order.
    pub classes: Vec<Analysis<'p>>,
    /// The text to put in place of each span, to name signals for debugging.
    pub debug_names: Vec<(Span, ngc_output::Code)>,
    pub diagnostics: Vec<Diagnostic>,
}

pub struct Analysis<'p> {
    pub decl: Decl<'p>,
    /// None also if its decorator has an error.
    pub role: Option<Role<'p>>,
    pub injectable: Option<Injectable<'p>>,
    pub service: Option<Service<'p>>,
    pub factory: Option<Factory<'p>>,
    /// Whether `jit` leaves the class to the runtime's compiler.
    pub is_jit: bool,
    /// The classes that it provides and that need a factory, each with where it is named.
    pub provided: Vec<(Decl<'p>, Location)>,
    /// The class's own decorators that its definitions replace.
    pub(crate) compiled: Vec<Span>,
}

/// What a class is to templates and modules.
#[derive(Clone, Debug)]
pub enum Role<'p> {
    /// A component too.
    Directive(Arc<Directive<'p>>),
    Pipe(Arc<Pipe<'p>>),
    NgModule(Arc<NgModule<'p>>),
}

pub enum Base<'p> {
    None,
    /// A mixin, say.
    Dynamic,
    Class(Reference<'p>),
}

impl<'p> Base<'p> {
    pub fn of(program: &'p Program, class: Decl<'p>) -> Self {
        let Some(base) = class.class().and_then(|class| class.base.as_ref()) else { return Self::None };
        let value = program.evaluate(class.module, base, Calls::None).ok();
        value.as_ref().and_then(Value::as_class).cloned().map_or(Self::Dynamic, Self::Class)
    }

    /// The classes that a class extends, nearest first, as far as they are known.
    pub fn chain(program: &'p Program, class: Decl<'p>) -> impl Iterator<Item = Decl<'p>> {
        let mut seen = rustc_hash::FxHashSet::from_iter([class]);
        let next = move |&class: &Decl<'p>| match Self::of(program, class) {
            Self::Class(base) => seen.insert(base.decl).then_some(base.decl),
            Self::None | Self::Dynamic => None,
        };
        std::iter::successors(Some(class), next).skip(1)
    }
}

impl<'p> Role<'p> {
    pub fn is_standalone(&self) -> bool {
        match self {
            Self::Directive(directive) => directive.meta.is_standalone,
            Self::Pipe(pipe) => pipe.meta.is_standalone,
            Self::NgModule(_) => false,
        }
    }

    pub fn as_directive(&self) -> Option<&Arc<Directive<'p>>> {
        if let Self::Directive(directive) = self { Some(directive) } else { None }
    }

    /// For messages.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Directive(directive) if directive.is_component => "component",
            Self::Directive(_) => "directive",
            Self::Pipe(_) => "pipe",
            Self::NgModule(_) => "NgModule",
        }
    }
}

impl<'p> Analysis<'p> {
    pub fn directive(&self) -> Option<&Arc<Directive<'p>>> {
        self.role.as_ref()?.as_directive()
    }

    /// Whether it gets `ɵ` members.
    pub fn is_compiled(&self) -> bool {
        !self.compiled.is_empty()
    }

    /// Angular's decorators on the class, its members and its parameters that leave the output.
    pub fn removed_decorators(&self, cx: Context<'p>) -> Vec<Span> {
        let reader = Reader::new(cx, self.decl);
        let of_members = reader.class.members.iter().map(|member| &member.decorators);
        let of_parameters = reader.class.constructor.iter().flatten().map(|parameter| &parameter.decorators);
        let of_members = of_members.chain([&reader.class.unnamed_member_decorators]);
        let inner = of_members.chain(of_parameters).flat_map(|all| reader.core_decorators(all));
        self.compiled.iter().copied().chain(inner.map(|(_, decorator)| decorator.span)).collect()
    }
}

pub fn analyze<'p>(cx: Context<'p>, module: &'p Module) -> FileAnalysis<'p> {
    let _working = ngc_diagnostics::Working::on(cx.program.path(module));
    let mut diagnostics = Vec::new();
    let all = module.classes();
    let classes: Vec<_> = all.iter().filter_map(|&decl| Reader::new(cx, decl).analyze(&mut diagnostics)).collect();
    signals::check_usage(cx, module, &all, &mut diagnostics);
    let debug_names = crate::debug_names::create_edits(cx, module, &classes);
    FileAnalysis { module, classes, debug_names, diagnostics }
}

impl<'p> Reader<'p> {
    fn analyze(self, errors: &mut Vec<Diagnostic>) -> Option<Analysis<'p>> {
        let find = |name| self.decorator(&self.class.decorators, name);
        let roles: Vec<_> = ROLES.into_iter().filter_map(|name| Some((name, find(name)?))).collect();
        let (service, injectable) = (find("Service"), find("Injectable"));
        let known: Vec<_> =
            roles.iter().map(|&(_, it)| it).chain(service).chain(injectable).map(|it| it.span).collect();
        if known.is_empty() {
            errors.extend(self.undecorated_error());
            return None;
        }
        if roles.len() > 1 {
            let message = format!("A class cannot be both @{} and @{}.", roles[0].0, roles[1].0);
            errors.push(self.error(Ng::DecoratorCollision, self.decl.get().span, message));
            return None;
        }
        if self.cx.is_local() && self.class.decorators.len() > known.len() {
            let custom = self.class.decorators.iter().filter(|decorator| !known.contains(&decorator.span));
            let message = "In local mode, an Angular class cannot have other decorators.";
            errors.extend(custom.map(|decorator| self.error(Ng::DecoratorUnexpected, decorator.span, message)));
            return None;
        }

        let (role, factory, is_jit, provided, compiled) = Default::default();
        let mut analysis =
            Analysis { decl: self.decl, role, injectable: None, service: None, factory, is_jit, provided, compiled };
        let outcomes = [
            roles.first().map(|&(name, decorator)| self.read_role(name, decorator, &mut analysis, errors)),
            service.map(|decorator| self.read_service(decorator, &mut analysis, errors)),
            injectable.map(|decorator| self.read_injectable(decorator, &mut analysis)),
        ];
        errors.extend(outcomes.into_iter().flatten().filter_map(Result::err).map(|error| *error));
        if self.options.support_test_bed && !analysis.is_jit {
            errors.extend(self.twice_decorated_error());
        }
        let is_skipped = !self.options.compile_non_exported_classes
            && !self.decl.is_exported()
            && !(analysis.role.as_ref().is_some_and(Role::is_standalone)
                && self.options.has(Feature::NonExportedStandaloneClasses));
        (analysis.is_jit || !is_skipped).then_some(analysis)
    }

    fn read_role(
        self,
        name: &str,
        decorator: &'p Decorator,
        analysis: &mut Analysis<'p>,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        let argument = match name {
            "Pipe" => self.pipe_argument(decorator)?,
            "NgModule" if !decorator.is_called() => {
                return self.fail(Ng::DecoratorArityWrong, decorator.span, "@NgModule must be called: add '()'.");
            }
            _ => self.argument(decorator)?.map(Expr::unwrapped),
        };
        let fields = self.fields(argument)?;
        if name != "Pipe" && fields.get("jit").is_some() {
            analysis.is_jit = true;
            return Ok(());
        }
        let (role, target, constructor) = match name {
            "Pipe" => {
                let pipe = self.pipe(argument, &fields, errors)?;
                (Role::Pipe(Arc::new(pipe)), FactoryTarget::Pipe, self.valid_constructor()?)
            }
            "NgModule" => {
                let Some(module) = self.ng_module(argument, &fields, errors)? else { return Ok(()) };
                (Role::NgModule(Arc::new(module)), FactoryTarget::NgModule, self.valid_constructor()?)
            }
            "Directive" => {
                let (directive, constructor) = self.directive(&fields, None, errors)?;
                (Role::Directive(Arc::new(directive)), FactoryTarget::Directive, constructor)
            }
            _ => {
                let (directive, constructor) = self.component(decorator, &fields, errors)?;
                (Role::Directive(Arc::new(directive)), FactoryTarget::Component, constructor)
            }
        };
        self.collect_provided(&fields, analysis);
        analysis.role = Some(role);
        analysis.compiled.push(decorator.span);
        self.set_factory(analysis, target, constructor);
        Ok(())
    }

    fn collect_provided(self, fields: &Fields<'p>, analysis: &mut Analysis<'p>) {
        for providers in ["providers", "viewProviders"].into_iter().filter_map(|name| fields.get(name)) {
            analysis.provided.extend(self.provided_classes(providers));
        }
    }

    pub(crate) fn set_factory(self, analysis: &mut Analysis<'p>, target: FactoryTarget, constructor: Constructor<'p>) {
        let mut class = self.class_name();
        if target == FactoryTarget::NgModule {
            class.type_parameter_count = 0;
        }
        analysis.factory.get_or_insert(Factory { class, target, constructor });
    }

    fn undecorated_error(self) -> Option<Diagnostic> {
        let uses_angular = |member: &'p Member| {
            let is_hook =
                !member.is_static && member.kind == MemberKind::Method && LIFECYCLE_HOOKS.contains(&&*member.name.name);
            is_hook || self.core_decorators(&member.decorators).any(|(name, _)| MEMBER_DECORATORS.contains(&name))
        };
        let member =
            self.class.members.iter().find(|member| self.class.decorators.is_empty() && uses_angular(member))?;
        let message = format!("'{}' uses Angular's features but has no Angular decorator.", self.decl.name());
        let error = Diagnostic::error(Ng::UndecoratedClassUsingAngularFeatures, self.decl.name_location(), message);
        Some(
            error
                .with_related(self.at(member.name.span), "This member needs one.")
                .with_help("A base class takes '@Directive()'."),
        )
    }

    fn twice_decorated_error(self) -> Option<Diagnostic> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut decorated = self.reflected_members().filter(|member| !member.decorators.is_empty());
        let again = decorated.find(|member| !seen.insert(&member.name.name))?;
        let message = format!("'{}' is decorated twice. Put its decorators in one place.", again.name.name);
        Some(self.error(Ng::DuplicateDecoratedProperties, again.name.span, message))
    }
}
