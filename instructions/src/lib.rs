//! Turns template trees and host bindings into the `ɵɵ` instruction functions that Angular's runtime calls.
//!
//! [`compile_template`] takes two steps:
//!
//! 1. `plan` walks the tree once. It gives each node its slot, and lists the instructions of each view, with their
//!    expressions still as trees. Each construct of the language has a file there.
//! 2. `write` prints each view's function. It knows expressions and variables, and next to nothing of the constructs.
//!
//! Between the two, `constants` numbers the `consts` array and `i18n` declares the translated messages.
//! [`compile_host_bindings`] plans a single view and shares the second step. [`scope_styles`] stands alone.

mod attributes;
mod bindings;
mod constants;
mod host;
mod i18n;
mod options;
mod plan;
mod security;
mod selector;
mod styles;
mod view;
mod write;

use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_output::{Code, ConstantPool};
use ngc_template::{Template, TemplateText};

pub use host::{CompiledHost, HostAttribute, HostOptions, compile_host_bindings};
pub use options::*;
pub use selector::selector_array;
pub use styles::{StyleError, scope_styles};

use crate::view::ViewId;
use crate::write::Writer;

/// The fields of a component's definition that come from its template.
#[derive(Debug)]
pub struct CompiledTemplate {
    pub decls: u32,
    pub vars: u32,
    pub consts: Option<Code>,
    pub function: Code,
    /// `ngContentSelectors`
    pub content_selectors: Option<String>,
}

/// The template must have parsed without errors. The functions of its nested views go to the pool.
pub fn compile_template(
    template: &Template,
    options: &TemplateOptions,
    pool: &mut ConstantPool,
) -> Result<CompiledTemplate, Vec<Diagnostic>> {
    let plan::Plan { views, constants, messages, content_selectors, mut errors } = plan::plan(template, options, pool);
    let translations = messages.declare(&template.text, &options.i18n, pool, &mut errors);
    let (consts, constant_indices) = constants.finish(translations);

    let mut writer = Writer::new(&views, &constant_indices, options.optional_chaining, pool, &mut errors);
    let function = writer.view_function(ViewId::ROOT);
    let (decls, vars) = (views[ViewId::ROOT].slots, writer.vars(ViewId::ROOT));
    if errors.is_empty() {
        Ok(CompiledTemplate { decls, vars, consts, function, content_selectors })
    } else {
        Err(errors)
    }
}

/// For something that parses, but that the runtime has no instruction for.
fn unsupported(text: &TemplateText, span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Ng::TemplateParseError, text.location(span), message)
}
