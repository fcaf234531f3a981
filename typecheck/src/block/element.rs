//! Elements, templates, and the host element.

use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_output::{Quoted, put};
use ngc_runtime_shims::Feature;
use ngc_template::{Directive as _, Element, ElementKind, Input, InputKind, Structural, Variable};

use super::inputs::{Site, is_literal};
use super::symbols::{Declaration, Source};
use super::{Text, Writer};
use crate::model::{GuardKind, Host};

impl<'a> Writer<'a, '_> {
    pub(super) fn element(&mut self, element: &'a Element<'a>) {
        if matches!(element.kind, ElementKind::NgContent { .. }) {
            return self.nodes(&element.children);
        }
        let site = Site::Element(element);
        let is_template = element.kind == ElementKind::NgTemplate;
        let name_start = element.start_span.start + 1;
        let name = Span::new(name_start, name_start + element.local_name().len() as u32);
        let is_at_name = !is_template && self.options.has(Feature::RequiredInputErrorsAtTagName);
        self.applied_directives(site, element.start_span, if is_at_name { name } else { element.start_span });
        element.inputs.iter().for_each(|input| self.probe_nullability(&input.value));
        self.rules.element(self.view(), element, name);
        if !is_template || self.options.strictness.ng_template_types {
            element.inputs.iter().for_each(|input| self.dom_input(site, input));
        }
        for output in &element.outputs {
            self.probe_two_way_target(output);
            let listener = self.template_listener(output);
            let is_split = self.rules.is_split_two_way(self.view(), element, output);
            if !self.subscribe(site, &listener) && !is_template && !is_split {
                self.dom_listener(site, &[element.name], &listener);
            }
        }
        if is_template {
            self.template_body(site, &[&element.inputs], &element.variables, |this| this.body(&element.children));
        } else {
            self.nodes(&element.children);
        }
    }

    pub(super) fn structural(&mut self, template: &'a Structural<'a>) {
        let (site, element) = (Site::Structural(template), &template.element);
        self.register_directives(site);
        if self.options.has(Feature::NullishWarningsInStructuralAttributes) {
            template.inputs.iter().for_each(|input| self.probe_nullability(&input.value));
        }
        self.applied_directives(site, element.start_span, element.start_span);
        let (inputs, outputs) = template.stands_for().map_or((&[][..], &[][..]), |it| (&it.inputs, &it.outputs));
        outputs.iter().for_each(|output| _ = self.subscribe(site, &self.template_listener(output)));
        self.template_body(site, &[inputs, &template.inputs], &template.variables, |this| {
            this.collect_from_element(element);
            this.report_shadowed_lets();
            this.element(element);
        });
    }

    pub(super) fn host(&mut self, host: &'a Host<'a>) {
        let site = Site::Host(host);
        self.register_directives(site);
        for property in &host.properties {
            self.rules.host_property(host, property);
            if let Some(value) = property.value.filter(|value| !is_literal(value.expression)) {
                self.check(|this| this.located(value, Self::bare));
            }
        }
        let names: Vec<_> = host.elements.iter().map(String::as_str).collect();
        for listener in &host.listeners {
            if !(self.options.has(Feature::HostListenersOnOutputs) && self.subscribe(site, listener)) {
                self.dom_listener(site, &names, listener);
            }
        }
    }

    fn applied_directives(&mut self, site: Site<'a>, tag: Span, name: Span) {
        for directive in self.directives(site) {
            self.rules.exposed_once(directive, self.location(name));
            self.is_available(
                &directive.availability,
                &directive.class.name,
                self.defer,
                Ng::DeferredDirectiveUsedEagerly,
                tag,
            );
        }
        self.directive_inputs(site, name);
    }

    /// A binding that no directive takes may have any type.
    fn dom_input(&mut self, site: Site<'a>, input: &'a Input<'a>) {
        let is_input = self.directives(site).iter().any(|directive| directive.has_input(input.name));
        let is_foreign =
            matches!(site, Site::Element(element) if self.view().foreign_components.contains(&element.name));
        match input.kind {
            InputKind::Property | InputKind::TwoWay if is_input => {}
            _ if is_input || is_foreign || input.kind == InputKind::TwoWay => {
                self.probe_interpolation(&input.value);
                self.any_value(&input.value);
            }
            _ => self.dom_value(&input.value),
        }
    }

    /// The content of a template, with the types that its directives' guards give.
    fn template_body(
        &mut self,
        site: Site<'a>,
        inputs: &[&'a [Input<'a>]],
        variables: &'a [Variable<'a>],
        content: impl FnOnce(&mut Self),
    ) {
        if !self.options.strictness.full_template_check {
            return;
        }
        let mut context = None;
        let mut guards: Vec<(Text, bool)> = Vec::new();
        for (index, directive) in self.directives(site).iter().enumerate() {
            for guard in &directive.guards {
                if let Some(input) = inputs.iter().copied().flatten().find(|input| input.name == guard.input) {
                    guards.push((self.capture(|this| this.input_guard(site, index, guard.kind, input)), true));
                }
            }
            // It narrows only the context, which only the variables read.
            if directive.has_context_guard && self.options.strictness.input_types && !variables.is_empty() {
                let context = context.get_or_insert_with(|| {
                    let any = self.capture(|this| this.out.push("_"));
                    self.declare("var", &any)
                });
                let (class, instance) = (self.unit.class(&directive.class), self.instance(site, index).value());
                let call = |this: &mut Self| put!(this.out, "{class}.ngTemplateContextGuard({instance}, {context})");
                guards.push((self.capture(|this| this.ignored(call)), false));
            }
        }
        // The order matters to narrowing, and ngc has the last guard first.
        let last = guards.len().min(1);
        guards.rotate_right(last);
        let condition = conjunction(guards.iter().map(|(guard, _)| guard));
        let repeated = conjunction(guards.iter().filter(|(_, narrows_values)| *narrows_values).map(|(guard, _)| guard));
        let repeated = repeated.map(|guard| self.capture(|this| this.ignored(|this| this.out.append(&guard))));

        let body = self.frame(repeated, |this| {
            this.template_variables(variables, context);
            content(this);
        });
        if body.is_empty() {
            return;
        }
        self.branching(|this| {
            if let Some(condition) = condition {
                this.out.push("if (");
                this.out.append(&condition);
                this.out.push(") ");
            }
            this.braced(&body);
        });
    }

    fn input_guard(&mut self, site: Site<'a>, index: usize, kind: GuardKind, input: &'a Input<'a>) {
        let value = |this: &mut Self| this.ignored(|this| this.expression(&input.value));
        if kind == GuardKind::Binding {
            return value(self);
        }
        let class = self.unit.class(&self.directives(site)[index].class);
        let instance = self.instance(site, index).value();
        self.at(input.value.span, |this| {
            put!(this.out, "{class}[{}]({instance}, ", Quoted(&format!("ngTemplateGuard_{}", input.name)));
            value(this);
            this.out.push(")");
        });
    }

    fn template_variables(&mut self, variables: &'a [Variable<'a>], context: Option<String>) {
        for (index, variable) in variables.iter().enumerate() {
            if let Some(first) = variables[..index].iter().find(|other| other.name == variable.name) {
                let message = format!("This template declares '{}' twice.", variable.name);
                let diagnostic =
                    Diagnostic::error(Ng::DuplicateVariableDeclaration, self.location(variable.span), message);
                self.rules.found.push(diagnostic.with_related(self.location(first.span), "It is first declared here."));
            }
            let source = context.clone().map_or(Source::Typed("any"), |context| Source::Context(context, variable));
            self.register_variable(variable, source);
            if context.is_some() {
                // The context may lack the property even if nothing reads the variable.
                self.variable(Declaration::Symbol(variable.id));
            }
        }
    }
}

fn conjunction<'t>(conditions: impl Iterator<Item = &'t Text>) -> Option<Text> {
    conditions.cloned().reduce(|mut all, condition| {
        all.push(" && ");
        all.append(&condition);
        all
    })
}
