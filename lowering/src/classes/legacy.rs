//! `experimentalDecorators`: calls to `__decorate` after the class.

use ngc_output::{Code, Quoted, put};
use oxc_ast::ast::{ClassElement, FormalParameters, MethodDefinitionKind, PropertyKey};
use oxc_span::GetSpan;

use super::{Declared, decorators_of, is_constructor, parameter_decorators, parameters_of};
use crate::lowerer::{Lowerer, Substitution};
use crate::statements::Container;
use crate::text::{span, surround};

impl<'a> Lowerer<'a, '_> {
    pub(super) fn legacy_decorators(&mut self, &Declared { class, name, place, lead }: &Declared<'_, 'a>) {
        self.helpers.insert("__decorate");
        if self.options.emit_decorator_metadata {
            self.defer_to_typescript("emitDecoratorMetadata");
        }
        let members = &class.body.body;
        let mut own: Vec<_> = self.remaining(&class.decorators).map(|it| self.text.copy(&it.expression)).collect();
        for parameters in members.iter().filter(|member| is_constructor(member)).filter_map(parameters_of) {
            own.append(&mut self.parameter_calls(parameters));
        }
        let mut calls = Code::new();
        for is_static in [false, true] {
            for member in members.iter().filter(|member| member.r#static() == is_static && !is_constructor(member)) {
                self.decorate_member(name, member, members, &mut calls);
            }
        }
        if own.is_empty() {
            self.plain_class(class);
            self.edits.insert(class.span.end, calls);
            return self.plain_lead(lead, place.export, name, class.span.end);
        }

        // A decorator may replace the class, so the class's own mentions of itself go through a variable.
        let alias = self.alias_name(name);
        self.class_header(class);
        let outer = self.substitutions.len();
        if let Some(id) = &class.id {
            let (scope, declaration) = (lead.to(span(class)), span(id));
            let of_parameters = members.iter().filter_map(parameters_of).flat_map(parameter_decorators).flatten();
            let decorators = members.iter().flat_map(decorators_of).chain(of_parameters).map(span).collect();
            self.substitutions.push(Substitution {
                name,
                replacement: alias.clone(),
                scope,
                declaration,
                decorators,
                is_used: false,
            });
        }
        let members = self.class_members(class, None);
        let has_alias = self.substitutions.drain(outer..).any(|substitution| substitution.is_used);
        let also_alias = if has_alias { format!("{alias} = ") } else { String::new() };

        let has_statics = self.has_static_code(class, |field| !field.declare);
        let block = if has_alias && has_statics { format!("\n  static {{ {alias} = this; }}") } else { String::new() };
        self.open_body(class, members, &block.into());
        let mut opening = format!("let {name} = {}", if has_statics { "" } else { &also_alias });
        match place.container {
            _ if !has_alias => {}
            Container::File => self.class_aliases.push(alias),
            Container::Namespace(_) | Container::Block => opening.insert_str(0, &format!("var {alias};\n")),
        }
        self.edits.replace(lead, self.text.marked(lead.end, &opening));
        let mut closing = surround(";", &calls, "\n");
        closing.mark(self.text.file, lead.start);
        put!(closing, "{name} = {also_alias}");
        write_call(&mut closing, &own, name);
        closing.append(&place.export.statement(name));
        self.edits.insert(class.span.end, closing);
    }

    fn alias_name(&self, class: &str) -> String {
        let mut alias = self.names.numbered(class);
        while self.substitutions.iter().any(|outer| outer.replacement == alias) {
            alias.push('_');
        }
        alias
    }

    fn decorate_member(&mut self, class: &str, member: &ClassElement<'a>, all: &[ClassElement<'a>], calls: &mut Code) {
        let mut decorators = self.member_decorators(member);
        let is_accessor =
            |it: &ClassElement| it.method_definition_kind().is_some_and(MethodDefinitionKind::is_accessor);
        let mut parameters = parameters_of(member);
        if is_accessor(member) {
            // A getter and its setter are decorated together, by the first of them that has decorators.
            let is_twin = |it: &&ClassElement| {
                is_accessor(it) && it.r#static() == member.r#static() && it.static_name() == member.static_name()
            };
            if decorators.is_empty() {
                return;
            }
            let setter =
                all.iter().filter(is_twin).find(|it| it.method_definition_kind() == Some(MethodDefinitionKind::Set));
            parameters = setter.and_then(parameters_of);
        }
        decorators.extend(parameters.into_iter().flat_map(|parameters| self.parameter_calls(parameters)));
        let Some(key) = member.property_key().filter(|_| !decorators.is_empty()) else { return };
        let key = match key {
            PropertyKey::StaticIdentifier(name) => Quoted(&name.name).to_string(),
            PropertyKey::StaticStringLiteral(_) | PropertyKey::StaticNumericLiteral(_) => self.text.of(key).into(),
            _ => return self.defer_to_typescript("a decorated member with a computed name"),
        };
        if decorators_of(member).iter().any(|decorator| self.text.of(decorator).contains(".#")) {
            self.defer_to_typescript("a decorator that may use a private name");
        }
        let owner = if member.r#static() { "" } else { ".prototype" };
        let descriptor = if let ClassElement::PropertyDefinition(_) = member { "void 0" } else { "null" };
        calls.push("\n");
        calls.mark(self.text.file, member.span().start);
        write_call(calls, &decorators, &format!("{class}{owner}, {key}, {descriptor}"));
    }

    fn parameter_calls(&mut self, parameters: &FormalParameters<'a>) -> Vec<Code> {
        let mut calls = Vec::new();
        for (index, decorators) in parameter_decorators(parameters).enumerate() {
            let expressions = self.remaining(decorators).map(|decorator| self.text.copy(&decorator.expression));
            calls.extend(expressions.map(|expression| surround(&format!("__param({index}, "), &expression, ")")));
        }
        if !calls.is_empty() {
            self.helpers.insert("__param");
        }
        calls
    }
}

fn write_call(code: &mut Code, decorators: &[Code], target: &str) {
    code.push("__decorate([");
    code.list(decorators, Code::append);
    put!(code, "], {target});");
}
