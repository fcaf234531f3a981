//! Standard decorators: the class is made in a function, whose variables hold the decorators and their initializers.

use std::fmt::Write;

use ngc_diagnostics::Span;
use ngc_output::{Code, Quoted, put};
use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Declared, decorators_of};
use crate::lowerer::Lowerer;
use crate::text::{FreshNames, span, surround};

/// What decorators have added to run while an instance is made. Each runs with the next field, or else in the
/// constructor.
#[derive(Default)]
pub struct Initializers {
    /// The variables of each decorated field's initializers and extra initializers, by the field's start.
    fields: FxHashMap<u32, (String, String)>,
    pending: Option<String>,
}

impl Initializers {
    pub fn take_pending(&mut self) -> Option<String> {
        self.pending.take().map(|list| format!("__runInitializers(this, {list})"))
    }

    /// The field's new value, if it gets one.
    pub fn field_value(&mut self, field: u32, written: Option<Code>) -> Option<Code> {
        let pending = self.take_pending().unwrap_or_default();
        let value = match self.fields.remove(&field) {
            Some((own, extra)) => {
                self.pending = Some(extra);
                Some(surround(&format!("__runInitializers(this, {own}, "), &written.unwrap_or("void 0".into()), ")"))
            }
            None if pending.is_empty() => return None,
            None => written,
        };
        Some(match value {
            Some(value) if pending.is_empty() => value,
            Some(value) => surround(&format!("({pending}, "), &value, ")"),
            None => pending.into(),
        })
    }
}

/// The function around the class, as it is put together.
struct Wrapper<'n, 's> {
    fresh: &'n FreshNames<'s>,
    names: FxHashSet<String>,
    variables: Code,
    /// Evaluates the members' decorators.
    evaluations: Code,
    /// Applies those of methods and accessors.
    method_calls: String,
    field_calls: String,
}

impl Wrapper<'_, '_> {
    fn name(&mut self, wanted: &str) -> String {
        let mut name = self.fresh.like(wanted);
        while !self.names.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    fn variable(&mut self, wanted: &str, value: Option<Code>) -> String {
        let name = self.name(wanted);
        put!(self.variables, "let {name}");
        value.into_iter().for_each(|value| self.variables.append(&surround(" = ", &value, "")));
        self.variables.push(";\n");
        name
    }

    fn list(&mut self, wanted: &str) -> String {
        self.variable(wanted, Some("[]".into()))
    }
}

/// The variables for the decorators of the class itself.
struct OwnVariables {
    decorators: String,
    descriptor: String,
    extra: String,
    this: String,
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn standard_decorators(&mut self, &Declared { class, name, place, lead }: &Declared<'_, 'a>) {
        self.helpers.extend(["__esDecorate", "__runInitializers"]);
        self.check_standard_decorators(class);
        let (names, variables, evaluations, method_calls, field_calls) = Default::default();
        let mut wrapper = Wrapper { fresh: &self.names, names, variables, evaluations, method_calls, field_calls };
        let decorators: Vec<_> = self.remaining(&class.decorators).map(|it| self.text.copy(&it.expression)).collect();
        let own = (!decorators.is_empty()).then(|| OwnVariables {
            decorators: wrapper.variable("_classDecorators", Some(array(&decorators))),
            descriptor: wrapper.variable("_classDescriptor", None),
            extra: wrapper.list("_classExtraInitializers"),
            this: wrapper.variable("_classThis", None),
        });
        let base = class.heritage.as_ref().map(|heritage| {
            let variable = wrapper.variable("_classSuper", Some(self.text.copy(&heritage.expression)));
            // With the space before it, so that the copy above does not get this edit.
            let Span { start, end } = span(&heritage.expression);
            let start = self.text.source.floor_char_boundary(start as usize - 1) as u32;
            let before = Span::new(start, heritage.expression.span().start).text(self.text.source);
            self.edits.replace(Span::new(start, end), format!("{before} {variable}").replace("  ", " "));
            variable
        });
        let metadata = wrapper.name("_metadata");
        let mut initializers = self.decorate_members(class, &metadata, &mut wrapper);
        let Wrapper { variables, evaluations, method_calls, field_calls, .. } = wrapper;

        let inherited = base.map_or("null".into(), |base| format!("{base}[Symbol.metadata] ?? null"));
        let mut block = Code::new();
        own.iter().for_each(|own| put!(block, "\n  static {{ {} = this; }}", own.this));
        put!(block, "\n  static {{\n    const {metadata} = typeof Symbol === \"function\" && Symbol.metadata");
        put!(block, " ? Object.create({inherited}) : void 0;\n");
        block.append(&evaluations);
        put!(block, "{method_calls}{field_calls}");
        if let Some(OwnVariables { decorators, descriptor, extra, this }) = &own {
            put!(block, "    __esDecorate(null, {descriptor} = {{ value: {this} }}, {decorators}, ");
            put!(block, "{{ kind: \"class\", name: {this}.name, metadata: {metadata} }}, null, {extra});\n");
            put!(block, "    {name} = {this} = {descriptor}.value;\n");
        }
        let this = own.as_ref().map_or("this", |own| &own.this);
        put!(block, "    if ({metadata}) Object.defineProperty({this}, Symbol.metadata, ");
        put!(block, "{{ enumerable: true, configurable: true, writable: true, value: {metadata} }});\n");
        self.class_header(class);
        let members = self.class_members(class, Some(&mut initializers));
        if let Some(OwnVariables { extra, this, .. }) = &own {
            let run = format!("__runInitializers({this}, {extra});");
            match self.has_static_code(class, |field| field.value.is_some()) {
                true => self.edits.insert(class.body.span.end - 1, format!("  static {{ {run} }}\n")),
                false => put!(block, "    {run}\n"),
            }
        }
        block.push("  }");
        self.open_body(class, members, &block);

        let mut opening = self.text.marked(lead.end, &format!("let {name} = (() => {{\n"));
        opening.append(&variables);
        let mut closing = Code::from(";\n");
        if let Some(OwnVariables { this, .. }) = &own {
            put!(opening, "var {name} = ");
            self.erase(class.id.as_ref());

            put!(closing, "return {name} = {this};\n");
        } else {
            opening.push("return ");
        }
        closing.push("})();");
        closing.append(&place.export.statement(name));
        self.edits.replace(lead, opening);
        self.edits.insert(class.span.end, closing);
    }

    fn decorate_members(&self, class: &Class<'a>, metadata: &str, wrapper: &mut Wrapper) -> Initializers {
        let members = class.body.body.iter().map(|member| (member, self.member_decorators(member)));
        let decorated: Vec<_> = members.filter(|(_, decorators)| !decorators.is_empty()).collect();
        let has_methods = decorated.iter().any(|(member, _)| !member.is_property());
        let pending = has_methods.then(|| wrapper.list("_instanceExtraInitializers"));
        let mut initializers = Initializers { pending, ..Initializers::default() };
        for (member, decorators) in decorated {
            let Some(key) = member.property_key() else { continue };
            let (stem, name) = match key {
                PropertyKey::StaticIdentifier(id) => (id.name.as_str(), Quoted(&id.name).to_string()),
                _ => ("member", self.text.of(key).into()),
            };
            let access = self.access(key);
            let get = format!(", get: obj => obj{access}");
            let set = format!(", set: (obj, value) => {{ obj{access} = value; }}");
            let (kind, prefix, accessors) = match member.method_definition_kind() {
                None => ("field", "", get + &set),
                Some(MethodDefinitionKind::Get) => ("getter", "_get", get),
                Some(MethodDefinitionKind::Set) => ("setter", "_set", set),
                Some(_) => ("method", "", get),
            };
            let list = wrapper.variable(&format!("{prefix}_{stem}_decorators"), None);
            wrapper.evaluations.append(&surround(&format!("    {list} = "), &array(&decorators), ";\n"));
            let context = format!(
                "{{ kind: \"{kind}\", name: {name}, static: false, private: false, \
                 access: {{ has: obj => {name} in obj{accessors} }}, metadata: {metadata} }}"
            );
            let written = if member.is_property() {
                let own = wrapper.list(&format!("_{stem}_initializers"));
                let extra = wrapper.list(&format!("_{stem}_extraInitializers"));
                let written =
                    writeln!(wrapper.field_calls, "    __esDecorate(null, null, {list}, {context}, {own}, {extra});");
                initializers.fields.insert(member.span().start, (own, extra));
                written
            } else {
                let extra = initializers.pending.as_deref().unwrap_or_default();
                writeln!(wrapper.method_calls, "    __esDecorate(this, null, {list}, {context}, null, {extra});")
            };
            written.expect("writing to a string cannot fail");
        }
        initializers
    }

    /// Leaves the rare forms to TypeScript.
    fn check_standard_decorators(&mut self, class: &Class<'a>) {
        let members = &class.body.body;
        let is_plain = |member: &ClassElement| {
            let has_plain_name = matches!(
                member.property_key(),
                Some(PropertyKey::StaticIdentifier(_) | PropertyKey::StaticStringLiteral(_))
            );
            has_plain_name && !member.r#static() && !matches!(member, ClassElement::AccessorProperty(_))
        };
        if members.iter().any(|member| !is_plain(member) && !self.member_decorators(member).is_empty()) {
            self.defer_to_typescript("a standard decorator on a static, private or computed member");
        }
        let mut finder = ContextFinder::default();
        let lists = members.iter().map(decorators_of).chain([&class.decorators[..]]);
        for decorator in lists.flat_map(|decorators| self.remaining(decorators)) {
            finder.is_found |= decorator.expression.get_inner_expression().is_member_expression();
            finder.visit_expression(&decorator.expression);
        }
        class.heritage.iter().for_each(|heritage| finder.visit_expression(&heritage.expression));
        if self.remaining(&class.decorators).next().is_some() {
            finder.is_found |= !self.options.use_define_for_class_fields;
            for member in members.iter().filter(|member| member.r#static() || member.is_static_block()) {
                finder.is_found |= member.property_key().is_some_and(PropertyKey::is_private_identifier);
                finder.visit_class_element(member);
            }
        }
        if finder.is_found {
            self.defer_to_typescript("standard decorators that change what `this` is");
        }
    }
}

fn array(items: &[Code]) -> Code {
    let mut code = Code::from("[");
    code.list(items, Code::append);
    code.push("]");
    code
}

/// Finds what depends on the function that it stands in, and so cannot be moved.
#[derive(Default)]
struct ContextFinder {
    is_found: bool,
}

impl<'a> VisitJs<'a> for ContextFinder {
    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.is_found = true;
    }

    fn visit_super(&mut self, _: &Super) {
        self.is_found = true;
    }

    fn visit_await_expression(&mut self, _: &AwaitExpression<'a>) {
        self.is_found = true;
    }

    fn visit_yield_expression(&mut self, _: &YieldExpression<'a>) {
        self.is_found = true;
    }
}
