//! Directives and their inputs.

use ngc_diagnostics::Span;
use ngc_output::{Quoted, is_identifier, put};
use ngc_runtime_shims::Feature;
use ngc_template::{Attribute, BinaryOperator, Element, Expr, ExprKind, InputKind, NodeId, Structural};

use super::Writer;
use super::forms::FieldRead;
use super::symbols::Declaration;
use crate::model::{Accepts, Applied, Directive, Host, Input};

/// What directives can be on.
#[derive(Clone, Copy)]
pub(super) enum Site<'a> {
    Element(&'a Element<'a>),
    Structural(&'a Structural<'a>),
    Host(&'a Host<'a>),
}

impl<'a> Site<'a> {
    pub fn id(self) -> Option<NodeId> {
        match self {
            Self::Element(element) => Some(element.id),
            Self::Structural(template) => Some(template.id),
            Self::Host(_) => None,
        }
    }

    fn attributes(self) -> (&'a [ngc_template::Input<'a>], &'a [Attribute<'a>]) {
        match self {
            Self::Element(element) => (&element.inputs, &element.attributes),
            Self::Structural(template) => (&template.inputs, &template.attributes),
            Self::Host(_) => (&[], &[]),
        }
    }
}

/// A value that a template gives to the inputs of one name.
pub(super) struct Binding<'a> {
    pub name: &'a str,
    pub value: Value<'a>,
    pub is_two_way: bool,
    pub span: Span,
    pub key_span: Span,
}

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Text(&'a str),
    Expression(&'a Expr<'a>),
    Field(FieldRead<'a>),
}

/// A directive on a node, as TypeScript.
pub(super) enum Instance {
    /// Any instance of this class will do.
    OfClass(String),
    Inferred(String),
}

impl Instance {
    /// Not a reference, so that assigning to its properties adds nothing to the flow of control.
    pub fn value(&self) -> String {
        format!("(null! as {})", self.type_name())
    }

    fn type_name(&self) -> String {
        match self {
            Self::OfClass(class) => class.clone(),
            Self::Inferred(variable) => format!("typeof {variable}"),
        }
    }
}

impl<'a> Writer<'a, '_> {
    pub(super) fn directives(&self, site: Site<'a>) -> &'a [Applied] {
        match site {
            Site::Element(element) => self.view().matches.of(element.id),
            Site::Structural(template) => self.view().matches.of(template.id),
            Site::Host(host) => &host.directives,
        }
    }

    pub(super) fn instance(&mut self, site: Site<'a>, index: usize) -> Instance {
        let directive = &self.directives(site)[index];
        self.rules.importable(directive);
        if directive.class.type_parameters.is_empty() {
            return Instance::OfClass(self.unit.class(&directive.class));
        }
        Instance::Inferred(self.variable(Declaration::Directive(site.id(), index)).unwrap_or_else(|| {
            // Its inputs read the directive itself, so they cannot tell its type.
            let constructor = self.unit.type_constructor(directive);
            self.unit.constant("unknown", format!("{constructor}(null!)"))
        }))
    }

    /// A call that infers the directive's type arguments from its inputs.
    pub(super) fn infer_directive(&mut self, site: Site<'a>, directive: &'a Applied) {
        let bindings = self.bindings(site, directive);
        let is_typed =
            |binding: &&Binding| self.options.strictness.attribute_types || !matches!(binding.value, Value::Text(_));
        let bindings: Vec<_> = bindings.iter().filter(is_typed).collect();
        let constructor = self.unit.type_constructor(directive);
        put!(self.out, "{constructor}({{");
        let mut bound: Vec<&str> = Vec::new();
        for binding in bindings {
            for input in directive.inputs_named(binding.name) {
                if !bound.contains(&input.property.as_str()) {
                    bound.push(&input.property);
                    put!(self.out, "{}: ", Quoted(&input.property));
                    self.unwrapped(binding, |this| this.bound_value(binding.value));
                    self.out.push(", ");
                }
            }
        }
        for input in directive.inputs.iter().filter(|input| !bound.contains(&input.property.as_str())) {
            put!(self.out, "{}: 0 as any, ", Quoted(&input.property));
        }
        self.out.push("})");
    }

    /// Checks the inputs of each directive. Those that are missing are reported at `report_at`.
    pub(super) fn directive_inputs(&mut self, site: Site<'a>, report_at: Span) {
        for (index, directive) in self.directives(site).iter().enumerate() {
            if let Site::Element(element) = site {
                self.form_control(element, directive);
            }
            let bindings = self.bindings(site, directive);
            bindings.iter().for_each(|binding| self.assign(site, index, binding));
            let location = self.location(report_at);
            self.rules.required_inputs(directive, location, |name| bindings.iter().any(|binding| binding.name == name));
        }
    }

    fn bindings(&self, site: Site<'a>, directive: &Directive) -> Vec<Binding<'a>> {
        let (inputs, attributes) = site.attributes();
        let inputs = inputs.iter().filter(|input| matches!(input.kind, InputKind::Property | InputKind::TwoWay));
        let inputs = inputs.map(|input| Binding {
            name: input.name,
            value: Value::Expression(&input.value),
            is_two_way: input.kind == InputKind::TwoWay,
            span: input.span,
            key_span: input.key_span,
        });
        let attributes = attributes.iter().map(|attribute| Binding {
            name: attribute.name,
            value: Value::Text(attribute.value),
            is_two_way: false,
            span: attribute.span,
            key_span: attribute.key_span,
        });
        let all = inputs.chain(attributes).chain(self.field_bindings(site, directive));
        all.filter(|binding| directive.inputs_named(binding.name).next().is_some()).collect()
    }

    fn assign(&mut self, site: Site<'a>, index: usize, binding: &Binding<'a>) {
        let directive = &self.directives(site)[index];
        let is_text = matches!(binding.value, Value::Text(_));
        if is_text && !self.options.strictness.attribute_types {
            return;
        }
        if let Value::Expression(value) = binding.value {
            self.probe_interpolation(value);
        }
        let mut assignment = self.capture(|this| this.bound_value(binding.value));
        let mut is_assigned = false;
        for input in directive.inputs_named(binding.name) {
            let Some(target) = self.target(site, index, input, binding.value) else { continue };
            is_assigned = true;
            assignment = self.capture(|this| {
                this.at(binding.key_span, |this| this.out.push(&target));
                this.out.push(" = ");
                this.unwrapped(binding, |this| this.out.append(&assignment));
            });
        }
        let is_constant = is_text || matches!(binding.value, Value::Expression(value) if is_literal(value));
        if is_constant && !is_assigned {
            return;
        }
        let statement = self.capture(|this| this.at(binding.span, |this| this.out.append(&assignment)));
        if is_constant && directive.class.type_parameters.is_empty() {
            self.unit.constant_checks.check(statement);
        } else {
            self.frames[self.frame].statements.check(statement);
        }
    }

    /// What a value for the input must be assignable to. `None` if any value is.
    fn target(&mut self, site: Site<'a>, index: usize, input: &Input, value: Value) -> Option<String> {
        let key = Quoted(&input.property);
        let is_lenient =
            input.accepts == Accepts::RestrictedProperty && !self.options.strictness.input_access_modifiers;
        let directive = &self.directives(site)[index];
        let property = match self.unit.accepted_type(directive, input) {
            Some(accepted) if matches!(accepted.as_str(), "any" | "unknown") => return None,
            Some(accepted) => self.place_of_type(&accepted, value),
            None if input.accepts == Accepts::Anything => return None,
            None if is_lenient && !input.is_signal => {
                let accepted = format!("({})[{key}]", self.instance(site, index).type_name());
                self.place_of_type(&accepted, value)
            }
            None if is_lenient || !is_identifier(&input.property) => {
                format!("{}[{key}]", self.instance(site, index).value())
            }
            None => format!("{}.{}", self.instance(site, index).value(), input.property),
        };
        Some(if input.is_signal {
            format!("{property}[{}]", self.unit.core("ɵINPUT_SIGNAL_BRAND_WRITE_TYPE"))
        } else {
            property
        })
    }

    /// Something of this type to assign the value to.
    fn place_of_type(&mut self, accepted: &str, value: Value) -> String {
        // ngc assigns to a variable, whose literal types TypeScript widens if the value is a sum or the like.
        if matches!(value, Value::Expression(expression) if is_arithmetic(expression)) {
            let initial = self.capture(|this| put!(this.out, "null! as {accepted}"));
            return self.declare("var", &initial);
        }
        format!("(_ as {accepted})")
    }

    /// The value, with as much of its type as the options let count.
    fn bound_value(&mut self, value: Value<'a>) {
        let write = |this: &mut Self| match value {
            Value::Text(text) => put!(this.out, "({})", Quoted(text)),
            Value::Expression(expression) => this.operand(expression),
            Value::Field(read) => this.parenthesized(|this| this.field_read(read)),
        };
        if !self.options.strictness.input_types {
            return self.as_any(write);
        }
        write(self);
        if !self.options.strictness.null_input_types {
            self.out.push("!");
        }
    }

    /// A two-way binding takes a writable signal in place of its value.
    fn unwrapped(&mut self, binding: &Binding, write: impl FnOnce(&mut Self)) {
        if binding.is_two_way && self.options.core_version.has(Feature::SignalsInTwoWayBindings) {
            let unwrap = self.unit.core("ɵunwrapWritableSignal");
            self.out.push(&unwrap);
            self.parenthesized(write);
        } else {
            write(self);
        }
    }
}

fn is_arithmetic(expression: &Expr) -> bool {
    use BinaryOperator::{Add, Divide, Multiply, Power, Remainder, Subtract};
    match &expression.kind {
        ExprKind::Parenthesized(inner) => is_arithmetic(inner),
        ExprKind::Binary { operator, .. } => matches!(operator, Add | Subtract | Multiply | Divide | Remainder | Power),
        kind => matches!(kind, ExprKind::Interpolation(_)),
    }
}

pub(super) fn is_literal(expression: &Expr) -> bool {
    matches!(expression.kind, ExprKind::Literal(_) | ExprKind::Empty)
}
