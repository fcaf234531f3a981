//! The body of a class. Without `useDefineForClassFields`, fields become assignments.

use ngc_diagnostics::Span;
use ngc_output::{Code, put};
use ngc_project::Target;
use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;

use super::standard::Initializers;
use super::{decorators_of, is_constructor};
use crate::lowerer::Lowerer;
use crate::text::{span, surround};

/// What the members leave for the constructor.
#[derive(Default)]
struct Construction {
    /// Whether instance fields are assigned there.
    takes_fields: bool,
    opening: Opening,
    properties: Code,
    fields: Code,
}

/// The members that lowering adds at the start of the body.
#[derive(Default)]
#[must_use]
pub struct Opening {
    constructor: Code,
    /// The fields for parameter properties.
    fields: Code,
}

impl<'a> Lowerer<'a, '_> {
    /// `blocks` are the static blocks that decorators need.
    pub(super) fn open_body(
        &mut self,
        class: &Class,
        Opening { constructor: mut code, fields }: Opening,
        blocks: &Code,
    ) {
        code.append(blocks);
        code.append(&fields);
        if !code.is_empty() {
            self.edits.insert(class.body.span.start + 1, code);
        }
    }

    /// Whether it has static blocks or static fields that count, Angular's included.
    pub(super) fn has_static_code(&self, class: &Class, counts: fn(&PropertyDefinition) -> bool) -> bool {
        let is_static_code = |member: &ClassElement| match member {
            ClassElement::PropertyDefinition(field) => field.r#static && counts(field),
            other => other.is_static_block(),
        };
        class.body.body.iter().any(is_static_code)
            || self.changed_classes.get(&class.span.end).is_some_and(|changes| !changes.members.is_empty())
    }

    pub(super) fn class_members(&mut self, class: &Class<'a>, mut initializers: Option<&mut Initializers>) -> Opening {
        let members = &class.body.body;
        let has_public_value = |member: &ClassElement| {
            matches!(member, ClassElement::PropertyDefinition(field)
                if !field.r#static && !field.key.is_private_identifier() && (field.value.is_some() || initializers.is_some()))
        };
        let takes_fields = !self.options.use_define_for_class_fields && members.iter().any(has_public_value);
        let mut construction = Construction { takes_fields, ..Construction::default() };
        self.parameter_properties(class, &mut construction, initializers.as_deref_mut());
        let mut previous_end = class.body.span.start + 1;
        for member in members {
            // A member that goes takes its comments with it.
            let with_lead = Span::new(previous_end, member.span().end);
            previous_end = with_lead.end;
            match member {
                ClassElement::TSIndexSignature(_) => self.edits.remove(with_lead),
                ClassElement::StaticBlock(block) => self.visit_static_block(block),
                ClassElement::MethodDefinition(method) if method.value.body.is_none() => {
                    self.edits.remove(with_lead);
                }
                ClassElement::MethodDefinition(method) => {
                    let name_end = self.member_name(member, &method.key);
                    self.erase_annotation(name_end, method.optional, None);
                    self.visit_method_definition(method);
                }
                ClassElement::PropertyDefinition(field) => {
                    self.visit_property_definition(field);
                    self.field(member, field, with_lead, &mut construction, initializers.as_deref_mut());
                }
                ClassElement::AccessorProperty(field) => self.auto_accessor(member, field),
            }
        }

        self.constructor(class, &mut construction, initializers.and_then(Initializers::take_pending));
        self.generated_members(class);
        construction.opening
    }

    /// Erases the modifiers before a member's name, and says where the name ends.
    fn member_name(&mut self, member: &ClassElement<'a>, key: &PropertyKey) -> u32 {
        let start = decorators_of(member).last().map_or(member.span().start, |last| last.span.end);
        self.erase_modifiers(Span::new(start, key.span().start));
        if member.computed() { self.text.next_token(key.span().end) + 1 } else { key.span().end }
    }

    fn field(
        &mut self,
        member: &ClassElement<'a>,
        field: &PropertyDefinition<'a>,
        with_lead: Span,
        construction: &mut Construction,
        initializers: Option<&mut Initializers>,
    ) {
        if field.declare || field.r#type == PropertyDefinitionType::TSAbstractPropertyDefinition {
            return self.edits.remove(with_lead);
        }
        let written = || field.value.as_ref().map(|value| self.text.copy(value));
        let decorated =
            initializers.filter(|_| !field.r#static).and_then(|it| it.field_value(field.span.start, written()));
        let is_private = field.key.is_private_identifier();
        let is_assigned = match (is_private, field.r#static) {
            (false, _) => !self.options.use_define_for_class_fields,
            (true, is_static) => construction.takes_fields && !is_static,
        };
        if !is_assigned {
            let name_end = self.member_name(member, &field.key);
            match decorated {
                Some(value) => self.edits.replace(Span::new(name_end, field.span.end), surround(" = ", &value, ";")),
                None => self.erase_field_type(
                    name_end,
                    field.optional || field.definite,
                    field.type_annotation.as_deref(),
                    span(field),
                ),
            }
            return;
        }
        let assignment = decorated.or_else(written).map(|value| self.assignment(field, &value));
        if field.key.is_computed() && !field.key.as_expression().is_some_and(Expression::is_literal) {
            self.defer_to_typescript("a field with a computed name, without useDefineForClassFields");
        }
        match assignment {
            Some(assignment) if field.r#static => {
                return self.edits.replace(span(field), surround("static { ", &assignment, " }"));
            }
            Some(assignment) => construction.fields.append(&surround("\n    ", &assignment, "")),
            None => {}
        }
        if is_private {
            self.edits.replace(span(field), surround("", &self.text.copy(&field.key), ";"));
        } else {
            self.edits.remove(with_lead);
        }
    }

    /// With its type gone, a field needs a `;` so as not to run into the next member.
    fn erase_field_type(&mut self, name_end: u32, has_mark: bool, annotation: Option<&TSTypeAnnotation>, field: Span) {
        self.erase_annotation(name_end, has_mark, annotation);
        if self.text.byte(field.end - 1) != b';' {
            self.edits.insert(field.end, ";");
        }
    }

    fn assignment(&self, field: &PropertyDefinition, value: &Code) -> Code {
        let mut code = self.text.marked(field.key.span().start, "this");
        put!(code, "{} = ", self.access(&field.key));
        code.append(value);
        code.push(";");
        code
    }

    /// `.name` or `["name"]`
    pub(super) fn access(&self, key: &PropertyKey) -> String {
        if key.is_identifier() { format!(".{}", self.text.of(key)) } else { format!("[{}]", self.text.of(key)) }
    }

    fn auto_accessor(&mut self, member: &ClassElement<'a>, field: &AccessorProperty<'a>) {
        let is_concrete = field.r#type == AccessorPropertyType::AccessorProperty;
        if self.options.target < Target::EsNext || !self.options.use_define_for_class_fields || !is_concrete {
            self.defer_to_typescript("`accessor`");
        }
        let name_end = self.member_name(member, &field.key);
        self.erase_field_type(name_end, field.definite, field.type_annotation.as_deref(), span(field));
        self.visit_accessor_property(field);
    }

    /// They count as the first fields.
    fn parameter_properties(
        &mut self,
        class: &Class<'a>,
        construction: &mut Construction,
        mut initializers: Option<&mut Initializers>,
    ) {
        let parameters = written_constructor(class).into_iter().flat_map(|(parameters, _)| &parameters.items);
        for id in parameters.filter(|it| it.has_modifier()).filter_map(|it| it.pattern.get_binding_identifier()) {
            let pending = initializers.as_deref_mut().and_then(Initializers::take_pending);
            let mut value = id.name.to_string();
            if self.options.use_define_for_class_fields {
                let initializer = pending.map(|pending| format!(" = {pending}")).unwrap_or_default();
                put!(construction.opening.fields, "\n  {}{initializer};", id.name);
            } else if let Some(pending) = pending {
                value = format!("({pending}, {value})");
            }
            construction.properties.push("\n    ");
            construction.properties.mark(self.text.file, id.span.start);
            put!(construction.properties, "this.{} = {value};", id.name);
        }
    }

    /// Assigns parameter properties and moved fields, and runs what decorators have left to run.
    fn constructor(
        &mut self,
        class: &Class<'a>,
        Construction { properties, fields, opening, .. }: &mut Construction,
        pending: Option<String>,
    ) {
        let pending = Code::from(pending.map(|pending| format!("\n    {pending};")).unwrap_or_default());
        // tsc assigns the properties after what is pending, and before the fields too if there are any.
        let order: &[&Code] = match (pending.is_empty(), fields.is_empty()) {
            (true, _) => &[properties, fields],
            (false, true) => &[&pending, properties],
            (false, false) => &[properties, fields, &pending, properties],
        };
        let mut code = Code::new();
        order.iter().for_each(|part| code.append(part));
        if code.is_empty() {
            return;
        }
        let base = class.heritage.as_ref().filter(|heritage| !heritage.expression.get_inner_expression().is_null());
        let Some((_, body)) = written_constructor(class) else {
            let open =
                if base.is_some() { "\n  constructor() {\n    super(...arguments);" } else { "\n  constructor() {" };
            let constructor = surround(open, &code, "\n  }");
            // One that decorators need comes last.
            match pending.is_empty() {
                true => opening.constructor = constructor,
                false => self.edits.insert(class.body.span.end - 1, constructor),
            }
            return;
        };
        let is_super = |statement: &&Statement| match statement {
            Statement::ExpressionStatement(it) => it.expression.without_parentheses().is_super_call_expression(),
            _ => false,
        };
        let before = body.statements.iter().find(is_super).map(span);
        if before.is_none() && base.is_some() {
            self.defer_to_typescript("a `super(…)` that is not a statement of the constructor itself");
        }
        let offset = before.or(body.directives.last().map(span)).map_or(body.span.start + 1, |before| before.end);
        let is_bare = before.is_some() && self.text.byte(offset - 1) != b';';
        self.edits.insert(offset, surround(if is_bare { ";" } else { "" }, &code, ""));
    }

    fn generated_members(&mut self, class: &Class) {
        let Some(changes) = self.changed_classes.get(&class.span.end) else { return };
        let end = class.body.span.end - 1;
        let mut code = Code::from(if self.text.byte(end - 1) == b'\n' { "" } else { "\n" });
        let (open, close) = if self.options.use_define_for_class_fields { ("", "") } else { ("{ this.", " }") };
        for member in &changes.members {
            code.mark(self.text.file, class.id.as_ref().map_or(class.span.start, |id| id.span.start));
            put!(code, "  static {open}{} = ", member.name);
            code.append(&member.value);
            put!(code, ";{close}\n");
        }
        self.edits.insert(end, code);
    }
}

fn written_constructor<'c, 'a>(class: &'c Class<'a>) -> Option<(&'c FormalParameters<'a>, &'c FunctionBody<'a>)> {
    class.body.body.iter().filter(|member| is_constructor(member)).find_map(|member| match member {
        ClassElement::MethodDefinition(method) => Some((&*method.value.params, method.value.body.as_deref()?)),
        _ => None,
    })
}
