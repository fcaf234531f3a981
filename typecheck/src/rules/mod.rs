//! Errors in templates that take no types to find, and that no option turns off.
//!
//! The writer of blocks calls [`Rules`] for each element that it reaches, which without `strictTemplates` leaves out
//! those inside blocks and templates, as ngc does. [`foreign`] and [`read_only`] look at the whole template.

mod directives;
pub(crate) mod foreign;
mod projection;
pub(crate) mod read_only;
mod schema;

use ngc_diagnostics::{Diagnostic, Span};
use ngc_project::AngularOptions;
use ngc_template::{Element, ElementKind};

use crate::advice::Advice;
use crate::model::{Subject, View};

pub(crate) struct Rules<'a> {
    pub options: &'a AngularOptions,
    pub subject: &'a Subject<'a>,
    pub advice: &'a Advice<'a>,
    pub found: Vec<Diagnostic>,
}

impl Rules<'_> {
    /// `name` is where the element's name is.
    pub fn element(&mut self, view: &View, element: &Element, name: Span) {
        self.reference_targets(view, element);
        if self.options.enable_template_type_checker {
            view.matches.of(element.id).iter().for_each(|directive| self.importable(directive));
        }
        if element.kind == ElementKind::NgTemplate {
            if self.options.strictness.ng_template_types {
                self.known_properties(view, element);
            }
        } else if !view.foreign_components.contains(&element.name) {
            self.known_element(view, element);
            self.known_properties(view, element);
            self.known_events(view, element);
            self.one_component(view, element, name);
            self.projectable_content(view, element);
        }
    }
}
