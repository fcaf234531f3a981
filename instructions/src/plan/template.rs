//! `<ng-template>`, `*` attributes, and what the views of blocks have in common.

use ngc_runtime_shims::{Feature, Instruction};
use ngc_template::{Block, Element, ElementI18n, ElementKind, InputKind, Node, OutputKind, Structural, Variable};

use super::Planner;
use super::element::Owner;
use crate::attributes::Attributes;
use crate::i18n::MessageKind;
use crate::view::{Argument, Source, ViewId};

impl<'t> Planner<'t, '_, '_> {
    pub(super) fn ng_template(&mut self, element: &'t Element<'t>) {
        let slot = self.take_node_slots(1 + element.references.len());
        let view = self.new_template_view(element.name, slot, &element.variables);
        let mut attributes = self.plain_attributes(&element.attributes, Owner::Template);
        let bindings = self.classify_bindings(element, &mut attributes);
        let arguments = vec![
            Argument::Number(slot),
            Argument::View(view),
            Argument::string(element.local_name()),
            self.attributes_constant(attributes),
            self.references(element, slot),
            (!element.references.is_empty()).then_some(Argument::Runtime(Instruction::TemplateRefExtractor)).into(),
        ];
        self.create(self.for_target(Instruction::Template, Instruction::DomTemplate), element.start_span, arguments);
        self.bind(element, slot, bindings);

        let (scope, span) = (Some(element.id), element.start_span);
        let children = |this: &mut Self| this.nodes(&element.children);
        match &element.i18n {
            None => self.in_view(view, scope, children),
            Some(ElementI18n::Message(message)) => {
                self.in_view(view, scope, |this| this.in_message(message, span, children));
            }
            Some(ElementI18n::Placeholders(names)) => self.view_in_message(*names, slot, view, scope, span, children),
        }
    }

    pub(super) fn structural(&mut self, structural: &'t Structural<'t>) {
        let element = &structural.element;
        let tag = (element.kind != ElementKind::NgTemplate).then_some(element);
        let slot = self.take_node_slots(1);
        let view = self.new_template_view(tag.map_or("", |tag| tag.name), slot, &structural.variables);

        let mut attributes = structural.stands_for().map(|element| self.repeated_names(element)).unwrap_or_default();
        structural.attributes.iter().for_each(|attribute| attributes.template_key(attribute.name));
        let mut bindings = Vec::with_capacity(structural.inputs.len());
        for input in &structural.inputs {
            let Some(bound) = self.classify("ng-template", input, input.kind) else { continue };
            if bound.is_property() {
                attributes.template_key(input.name);
            }
            bindings.push(bound);
        }
        let tag = tag.map(|tag| Argument::string(tag.local_name()));
        let arguments =
            vec![Argument::Number(slot), Argument::View(view), tag.into(), self.attributes_constant(attributes)];
        self.create(self.for_target(Instruction::Template, Instruction::DomTemplate), element.start_span, arguments);
        self.order_and_create_pipes(&mut bindings);
        self.update_bindings(slot, bindings);

        let scope = Some(structural.id);
        match element.i18n {
            Some(ElementI18n::Placeholders(_)) => self.structural_in_message(element, slot, view, scope),
            _ => self.in_view(view, scope, |this| this.any_element(element)),
        }
    }

    fn new_template_view(&mut self, tag: &str, slot: u32, variables: &[Variable<'t>]) -> ViewId {
        let view = self.new_view(tag, slot);
        for variable in variables {
            let property = if variable.value.is_empty() { "$implicit" } else { variable.value };
            self.define_variable(variable, view, Source::ContextProperty(property));
        }
        view
    }

    /// The template of a `*` attribute is projected wherever its element would be, so it has the same names.
    fn repeated_names(&mut self, element: &'t Element<'t>) -> Attributes<'t> {
        let mut attributes = self.plain_attributes(&element.attributes, Owner::Structural(element.name));
        for input in &element.inputs {
            match input.kind {
                InputKind::Property | InputKind::Class | InputKind::Style => attributes.binding(self.input_name(input)),
                InputKind::TwoWay => attributes.two_way_binding(input.name),
                InputKind::Attribute | InputKind::Animation | InputKind::LegacyAnimation => continue,
            }
            if let Some(message) = &input.i18n {
                self.plan.messages.add(message, self.cursor.view, MessageKind::Attribute);
            }
        }
        let outputs =
            element.outputs.iter().filter(|output| !matches!(output.kind, OutputKind::LegacyAnimation { .. }));
        outputs.for_each(|output| attributes.binding(output.name));
        attributes
    }

    /// The tag and the attributes of a block's only element. With them, the block is projected as that element.
    pub(super) fn projected_as(&mut self, block: &'t Block<'t>) -> [Argument<'t>; 2] {
        let mut nodes = block.children.iter().filter(|node| !matches!(node, Node::Let(_)));
        let element = match (nodes.next(), nodes.next()) {
            (Some(Node::Element(element)), None)
                if !matches!(element.kind, ElementKind::NgContent { .. })
                    && self.foreign_component(element).is_none() =>
            {
                element
            }
            (Some(Node::Structural(structural)), None) => match structural.element.kind {
                ElementKind::Plain | ElementKind::NgContainer => &structural.element,
                ElementKind::NgContent { .. } => return [Argument::string("ng-content"), Argument::Absent],
                ElementKind::NgTemplate => return [Argument::Absent, Argument::Absent],
            },
            _ => return [Argument::Absent, Argument::Absent],
        };
        let mut attributes = self.plain_attributes(&element.attributes, Owner::Template);
        for input in &element.inputs {
            if !matches!(input.kind, InputKind::Attribute | InputKind::Animation | InputKind::LegacyAnimation) {
                attributes.binding(self.input_name(input));
            }
        }
        let name = if self.pool.runtime.has(Feature::PlainBlockTags) { element.local_name() } else { element.name };
        let tag = (element.kind != ElementKind::NgTemplate).then(|| Argument::string(name));
        [tag.into(), self.attributes_constant(attributes)]
    }

    /// Creates a view that one of the conditional instructions shows, and returns its slot.
    pub(super) fn create_branch(
        &mut self,
        instruction: Instruction,
        role: &str,
        block: &'t Block<'t>,
    ) -> (u32, ViewId) {
        let slot = self.take_node_slots(1);
        let view = self.new_view(role, slot);
        let [tag, attributes] = self.projected_as(block);
        self.create(instruction, block.start_span, vec![Argument::Number(slot), Argument::View(view), tag, attributes]);
        (slot, view)
    }

    /// Fills the view of a block, whose template is in the slot.
    pub(super) fn block_content(&mut self, block: &'t Block<'t>, slot: u32, view: ViewId) {
        let children = |this: &mut Self| this.nodes(&block.children);
        match block.i18n {
            Some(names) => self.view_in_message(names, slot, view, Some(block.id), block.start_span, children),
            None => self.in_view(view, Some(block.id), children),
        }
    }
}
