//! Components of other frameworks. They take attributes, inputs and content alike as properties.

use ngc_output::Code;
use ngc_runtime_shims::Instruction;
use ngc_template::{Element, ExprKind, Node};

use super::Planner;
use crate::constants::Section;
use crate::view::{Argument, Source, StatementKind, ViewId, function_name};

impl<'t> Planner<'t, '_, '_> {
    pub(super) fn foreign_component(&self, element: &Element) -> Option<&'t Code> {
        let mut components = self.options.foreign_components.iter();
        components.rfind(|(name, _)| *name == element.name).map(|(_, component)| component)
    }

    pub(super) fn foreign_element(&mut self, element: &'t Element<'t>, component: &Code) {
        let span = element.start_span;
        let mut properties = Vec::new();
        for attribute in &element.attributes {
            set(&mut properties, attribute.name, Argument::string(attribute.value));
        }
        for input in &element.inputs {
            if matches!(input.value.kind, ExprKind::Interpolation(_)) {
                self.error(input.span, "A foreign component takes no interpolation. Put the name in brackets instead.");
            }
            set(&mut properties, input.name, Argument::Value(&input.value));
        }

        let contents = self.foreign_contents(element);
        let component = self.plan.constants.add(Section::ForeignComponents, ViewId::ROOT, component.clone());
        for (name, slot, instruction) in contents {
            let variable = function_name(&["content", &slot.to_string()]);
            set(&mut properties, name, Argument::code(variable.clone()));
            let arguments = vec![Argument::Number(slot), Argument::Constant(component)];
            let declaration = self.statement(StatementKind::Declare(variable, instruction, arguments), span);
            self.view().create.push(declaration);
        }
        let slot = self.take_slots(1);
        let properties = (!properties.is_empty()).then_some(Argument::Properties(properties));
        let arguments = vec![Argument::Number(slot), Argument::Constant(component), properties.into()];
        self.create(Instruction::ForeignComponent, span, arguments);
    }

    /// Plans a template for each `@content` block, and one for the other children. Returns the property and the slot
    /// of each, and the instruction that hands it over.
    fn foreign_contents(&mut self, element: &'t Element<'t>) -> Vec<(&'t str, u32, Instruction)> {
        let mut contents = Vec::new();
        for node in &element.children {
            let Node::Content(content) = node else { continue };
            let (slot, view) = self.foreign_template(content.name, element);
            for (index, variable) in content.variables.iter().enumerate() {
                self.define_variable(variable, view, Source::ContextIndex(index));
            }
            self.in_view(view, Some(content.body.id), |this| this.nodes(&content.body.children));
            let has_parameters = !content.variables.is_empty();
            let instruction = if has_parameters { Instruction::ForeignContentFn } else { Instruction::ForeignContent };
            contents.push((content.name, slot, instruction));
        }
        let children = element.children.iter().filter(|node| !matches!(node, Node::Content(_)));
        if children.clone().next().is_some() {
            let (slot, view) = self.foreign_template("Children", element);
            self.in_view(view, self.cursor.scope, |this| this.nodes(children));
            contents.push(("children", slot, Instruction::ForeignContent));
        }
        contents
    }

    fn foreign_template(&mut self, role: &str, element: &Element) -> (u32, ViewId) {
        let slot = self.take_node_slots(1);
        let view = self.new_view(role, slot);
        let instruction = self.for_target(Instruction::Template, Instruction::DomTemplate);
        self.create(instruction, element.start_span, vec![Argument::Number(slot), Argument::View(view)]);
        (slot, view)
    }
}

fn set<'t>(properties: &mut Vec<(&'t str, Argument<'t>)>, name: &'t str, value: Argument<'t>) {
    match properties.iter_mut().find(|(known, _)| *known == name) {
        Some((_, earlier)) => *earlier = value,
        None => properties.push((name, value)),
    }
}
