//! Classes. `members` erases types and places fields; `legacy` and `standard` lower the two kinds of decorators.

mod legacy;
mod members;
mod standard;

use ngc_diagnostics::Span;
use ngc_output::Code;
use ngc_project::Target;
use oxc_ast::ast::{Class, ClassElement, Decorator, FormalParameters, MethodDefinitionKind};
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;

use crate::lowerer::Lowerer;
use crate::statements::{Export, Fate, Place};
use crate::text::span;

/// The parts of a class declaration that decorators rewrite.
struct Declared<'c, 'a> {
    class: &'c Class<'a>,
    name: &'a str,
    place: Place<'c>,
    /// From the first decorator or `export` up to `class`.
    lead: Span,
}

impl<'a> Lowerer<'a, '_> {
    pub fn class_expression(&mut self, class: &Class<'a>) {
        if self.has_decorators(class) {
            self.defer_to_typescript("decorators in a class without a declared name");
        }
        self.plain_class(class);
    }

    fn plain_class(&mut self, class: &Class<'a>) {
        self.class_header(class);
        let opening = self.class_members(class, None);
        self.open_body(class, opening, &Code::new());
    }

    pub fn class_declaration(&mut self, class: &Class<'a>, place: Place) -> Fate {
        let after_decorators = class.decorators.last().map_or(place.statement.start, |last| last.span.end);
        let keyword = self.text.words(after_decorators).find(|&(word, _)| word == "class");
        let keyword = keyword.map_or(class.span.start, |(_, keyword)| keyword.start);
        let start = class.decorators.first().map_or(u32::MAX, |first| first.span.start).min(place.statement.start);
        let lead = Span::new(start, keyword);
        match &class.id {
            Some(id) if self.has_decorators(class) => {
                let declared = Declared { class, name: id.name.as_str(), place, lead };
                if self.options.experimental_decorators {
                    self.legacy_decorators(&declared);
                } else if self.options.target == Target::EsNext {
                    self.defer_to_typescript("standard decorators for ESNext");
                } else {
                    self.standard_decorators(&declared);
                }
            }
            id => {
                self.class_expression(class);
                self.plain_lead(lead, place.export, id.as_ref().map_or("", |id| &id.name), class.span.end);
            }
        }
        if let Some(changes) = self.changed_classes.get(&class.span.end).filter(|changes| !changes.after.is_empty()) {
            self.edits.insert(class.span.end, "\n");
            self.edits.insert(class.span.end, changes.after.clone());
        }
        Fate::Kept
    }

    /// Leaves of the class's lead only what exports it.
    fn plain_lead(&mut self, lead: Span, export: Export, name: &str, end: u32) {
        let keywords = match export {
            Export::Named => "export ",
            Export::Default => "export default ",
            Export::None | Export::Member(_) => "",
        };
        if lead.text(self.text.source) != keywords {
            self.edits.replace(lead, self.text.marked(lead.end, keywords));
        }
        if let Export::Member(_) = export {
            self.edits.insert(end, export.statement(name));
        }
    }

    fn class_header(&mut self, class: &Class<'a>) {
        class.decorators.iter().for_each(|decorator| self.visit_expression(&decorator.expression));
        self.erase(class.type_parameters.as_deref());
        if let Some(heritage) = &class.heritage {
            self.visit_expression(&heritage.expression);
            self.erase(heritage.type_arguments.as_deref());
        }
        if !class.implements.is_empty() {
            let base =
                class.heritage.as_ref().map(|it| it.type_arguments.as_deref().map_or(span(&it.expression), span));
            let name = class.type_parameters.as_deref().map(span).or(class.id.as_ref().map(span));
            let before = base.or(name).or(class.decorators.last().map(span)).map_or(class.span.start, |it| it.end);
            if let Some((_, keyword)) = self.text.words(before).find(|&(word, _)| word == "implements") {
                self.remove(keyword.start, class.body.span.start);
            }
        }
    }

    /// The expressions of the decorators that Angular leaves.
    fn remaining<'d>(&self, decorators: &'d [Decorator<'a>]) -> impl Iterator<Item = &'d Decorator<'a>> {
        decorators.iter().filter(|decorator| !self.removed_decorators.contains(&decorator.span.end))
    }

    fn member_decorators(&self, member: &ClassElement<'a>) -> Vec<Code> {
        let added = self.changes.added_decorators.iter().filter(|(start, _)| *start == member.span().start);
        let written = self.remaining(decorators_of(member)).map(|decorator| self.text.copy(&decorator.expression));
        added.map(|(_, decorator)| decorator.clone()).chain(written).collect()
    }

    fn has_decorators(&self, class: &Class<'a>) -> bool {
        let is_decorated = |member: &ClassElement<'a>| {
            let parameters = parameters_of(member).into_iter().flat_map(parameter_decorators);
            let mut lists = std::iter::once(decorators_of(member)).chain(parameters);
            lists.any(|decorators| self.remaining(decorators).next().is_some())
        };
        self.remaining(&class.decorators).next().is_some()
            || class.body.body.iter().any(is_decorated)
            || self.changes.added_decorators.iter().any(|&(start, _)| span(&*class.body).contains(Span::at(start)))
    }
}

fn decorators_of<'m, 'a>(member: &'m ClassElement<'a>) -> &'m [Decorator<'a>] {
    match member {
        ClassElement::MethodDefinition(method) => &method.decorators,
        ClassElement::PropertyDefinition(field) => &field.decorators,
        ClassElement::AccessorProperty(field) => &field.decorators,
        ClassElement::StaticBlock(_) | ClassElement::TSIndexSignature(_) => &[],
    }
}

fn parameters_of<'m, 'a>(member: &'m ClassElement<'a>) -> Option<&'m FormalParameters<'a>> {
    if let ClassElement::MethodDefinition(method) = member { Some(&method.value.params) } else { None }
}

/// The decorators of each parameter.
fn parameter_decorators<'m, 'a>(parameters: &'m FormalParameters<'a>) -> impl Iterator<Item = &'m [Decorator<'a>]> {
    let rest = parameters.rest.iter().map(|rest| &rest.decorators[..]);
    parameters.items.iter().map(|parameter| &parameter.decorators[..]).chain(rest)
}

fn is_constructor(member: &ClassElement) -> bool {
    member.method_definition_kind() == Some(MethodDefinitionKind::Constructor)
}
