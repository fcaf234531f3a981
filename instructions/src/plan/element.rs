//! Elements and `<ng-container>`, with their plain attributes and references.

use ngc_output::{Code, Quoted, put};
use ngc_runtime_shims::Instruction::{self, *};
use ngc_runtime_shims::{Feature, SecurityContext};
use ngc_template::{Attribute, Element, ElementI18n, split_namespace};

use super::{Closing, Planner};
use crate::attributes::Attributes;
use crate::constants::Section;
use crate::i18n::MessageKind;
use crate::security::{get_attribute_context, get_sanitizer};
use crate::view::{Argument, Meaning, Source};
use crate::write::TemplateChunk;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Namespace {
    #[default]
    Html,
    Svg,
    MathMl,
}

/// What plain attributes are collected for.
#[derive(Clone, Copy)]
pub enum Owner<'t> {
    /// By its name with its namespace.
    Element(&'t str),
    /// `<ng-template>` or a block.
    Template,
    /// The template of a `*` attribute, by its element's name. It has `class` and `style` only to be matched.
    Structural(&'t str),
    Projection,
}

impl<'t> Planner<'t, '_, '_> {
    pub(super) fn element(&mut self, element: &'t Element<'t>) {
        let (namespace, tag) = split_namespace(element.name);
        self.enter_namespace(namespace, element);
        let slot = self.take_node_slots(1 + element.references.len());
        let mut attributes = self.plain_attributes(&element.attributes, Owner::Element(element.name));
        let bindings = self.classify_bindings(element, &mut attributes);

        let mut arguments = Vec::with_capacity(4);
        arguments.push(Argument::Number(slot));
        let [start, end, whole] = if tag == "ng-container" {
            [
                self.for_target(ElementContainerStart, DomElementContainerStart),
                self.for_target(ElementContainerEnd, DomElementContainerEnd),
                self.for_target(ElementContainer, DomElementContainer),
            ]
        } else {
            arguments.push(Argument::string(tag));
            self.note_source_location(slot, element.start_span);
            [
                self.for_target(ElementStart, DomElementStart),
                self.for_target(ElementEnd, DomElementEnd),
                self.for_target(Instruction::Element, DomElement),
            ]
        };
        arguments.extend([self.attributes_constant(attributes), self.references(element, slot)]);
        let start = self.create(start, element.start_span, arguments);

        let is_non_bindable = element.attributes.iter().any(|attribute| attribute.name == "ngNonBindable");
        if is_non_bindable {
            self.create(DisableBindings, element.start_span, Vec::new());
        }
        let late_controls = self.bind(element, slot, bindings);
        let end_span = element.end_span.unwrap_or(element.start_span);
        match &element.i18n {
            None => self.nodes(&element.children),
            Some(ElementI18n::Message(message)) => {
                self.in_message(message, element.start_span, |this| this.nodes(&element.children));
            }
            Some(ElementI18n::Placeholders(names)) => {
                self.element_in_message(*names, slot, element.start_span, |this| this.nodes(&element.children));
            }
        }
        if is_non_bindable && self.view().create.len() == start + 2 {
            self.view().create.pop();
        } else if is_non_bindable {
            self.create(EnableBindings, end_span, Vec::new());
        }
        self.close(start, end_span, Closing { end, whole });
        for _ in 0..late_controls {
            self.create(ControlCreate, element.start_span, Vec::new());
        }
    }

    fn enter_namespace(&mut self, name: Option<&str>, element: &Element) {
        let (namespace, instruction) = match name {
            Some("svg") => (Namespace::Svg, NamespaceSvg),
            Some("math") => (Namespace::MathMl, NamespaceMathMl),
            _ => (Namespace::Html, NamespaceHtml),
        };
        if std::mem::replace(&mut self.cursor.namespace, namespace) != namespace {
            self.create(instruction, element.start_span, Vec::new());
        }
    }

    /// Each reference has a slot after its element's.
    pub(super) fn references(&mut self, element: &'t Element<'t>, slot: u32) -> Argument<'t> {
        if element.references.is_empty() {
            return Argument::Absent;
        }
        for (reference, own_slot) in element.references.iter().zip(slot + 1..) {
            let local = self.new_local(reference.name, self.cursor.view, Source::Reference { slot: own_slot });
            self.define(reference.id, Meaning::Local(local));
            self.referenced.insert(reference.id, (self.cursor.view, slot));
        }
        let mut array = Code::from("[");
        array.list(&element.references, |code, each| put!(code, "{}, {}", Quoted(each.name), Quoted(each.value)));
        array.push("]");
        self.constant(Section::References, array)
    }

    pub(super) fn attributes_constant(&mut self, attributes: Attributes) -> Argument<'t> {
        attributes.finish().map(|array| self.constant(Section::Attributes, array)).into()
    }

    pub(super) fn plain_attributes(&mut self, list: &'t [Attribute<'t>], owner: Owner<'t>) -> Attributes<'t> {
        let mut attributes = Attributes::default();
        for (index, attribute) in list.iter().enumerate() {
            let Attribute { name, value, .. } = *attribute;
            let is_repeated = || list[index + 1..].iter().any(|later| later.name == name);
            if name == "ngNonBindable"
                || crate::bindings::is_animation(name, self.pool.runtime)
                || (matches!(name, "class" | "style") && is_repeated())
                || (matches!(owner, Owner::Projection) && name.eq_ignore_ascii_case("select"))
            {
                continue;
            }
            match (name, owner) {
                ("class", Owner::Element(_) | Owner::Template | Owner::Projection) => attributes.classes = Some(value),
                ("style", Owner::Element(_) | Owner::Template | Owner::Projection) => attributes.styles = Some(value),
                _ => self.plain_attribute(&mut attributes, attribute, owner),
            }
            if let Some(message) = &attribute.i18n {
                self.plan.messages.add(message, self.cursor.view, MessageKind::Attribute);
            }
        }
        attributes
    }

    fn plain_attribute(&mut self, attributes: &mut Attributes, attribute: &'t Attribute<'t>, owner: Owner<'t>) {
        let Attribute { name, value, .. } = *attribute;
        if name == "ngProjectAs"
            && let Err(error) = attributes.project_as(value)
        {
            self.error(attribute.span, error.to_string());
        }
        let element_name = if let Owner::Element(tag) = owner { tag } else { "ng-template" };
        let security = get_attribute_context(self.pool.security_schema(), element_name, name);
        let core = self.pool.core();
        let array = attributes.plain(name);
        // The array of a projection is hoisted out of the reach of the messages' variables.
        if let Some(message) = attribute.i18n.as_ref().filter(|_| !matches!(owner, Owner::Projection)) {
            // A translation is not the developer's own text, so it is sanitized like a binding.
            let message = self.plan.messages.add(message, self.cursor.view, MessageKind::Attribute);
            let is_sanitized = self.pool.runtime.has(Feature::SanitizedTranslatedAttributes);
            let (Some(sanitizer), true) = (get_sanitizer(security, self.pool.runtime), is_sanitized) else {
                return array.push_message(message);
            };
            put!(array.code, "{core}.{}(", sanitizer.name());
            array.push_message(message);
            if let (ValidateAttribute, Owner::Element(tag) | Owner::Structural(tag)) = (sanitizer, owner) {
                put!(array.code, ", {}, {}", Quoted(tag), Quoted(split_namespace(name).1));
            }
            return array.code.push(")");
        }
        let trust = match security {
            SecurityContext::Html => TrustConstantHtml,
            SecurityContext::ResourceUrl => TrustConstantResourceUrl,
            _ => return put!(array.code, "{}", Quoted(value)),
        };
        put!(array.code, "{core}.{}`{}`", trust.name(), TemplateChunk(value));
    }
}
