//! What `@Directive` says, which `@Component` says too.

mod host;
mod host_directives;
mod inputs;
mod outputs;
mod queries;

use ngc_definitions::{Constructor, Named};
use ngc_diagnostics::{Diagnostic, Location, Ng};
use ngc_instructions::OptionalChaining;
use ngc_program::*;
use ngc_runtime_shims::Feature;
use ngc_template::Selector;

use crate::Component;
use crate::reader::{Fields, Reader};

/// Without what it inherits.
#[derive(Debug)]
pub struct Directive<'p> {
    pub decl: Decl<'p>,
    /// From typings, it has just what templates need.
    pub meta: ngc_definitions::Directive<'p>,
    pub is_component: bool,
    /// None in typings.
    pub component: Option<Box<Component<'p>>>,
    pub content_selectors: Vec<&'p str>,
    pub hosted: Vec<Hosted<'p>>,
    /// By the name of the input's property. Typings have `ngAcceptInputType_…` members instead.
    pub transforms: Named<'p, Transform<'p>>,
    /// The value of `host`.
    pub host: Option<&'p Expr>,
    /// Whether it has an error that would make those of its users meaningless.
    pub is_poisoned: bool,
}

/// An element of `hostDirectives`.
#[derive(Clone, Debug)]
pub struct Hosted<'p> {
    pub class: Reference<'p>,
    pub location: Location,
    /// The host's name for each input that it exposes.
    pub inputs: Named<'p, &'p str>,
    pub outputs: Named<'p, &'p str>,
}

/// What an input's `transform` accepts.
#[derive(Clone, Copy, Debug)]
pub struct Transform<'p> {
    /// None means `unknown`.
    pub accepts: Option<&'p Type>,
    /// Where the type is written.
    pub module: &'p Module,
    pub owner: Option<Owner<'p>>,
}

impl<'p> Directive<'p> {
    pub(crate) fn new(decl: Decl<'p>, meta: ngc_definitions::Directive<'p>) -> Self {
        let (is_component, component, content_selectors, hosted, transforms, host, is_poisoned) = Default::default();
        Self { decl, meta, is_component, component, content_selectors, hosted, transforms, host, is_poisoned }
    }
}

impl<'p> Reader<'p> {
    pub fn directive(
        self,
        fields: &Fields<'p>,
        default_selector: Option<&'p str>,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<(Directive<'p>, Constructor<'p>)> {
        let mut directive = Directive::new(self.decl, ngc_definitions::Directive::default());
        self.inputs(fields, &mut directive)?;
        let meta = &mut directive.meta;
        meta.class = self.class_name();
        meta.outputs = self.outputs(fields)?;
        (meta.content_queries, meta.view_queries) = self.queries(fields)?;
        meta.selector = fields.read("selector", |it| self.selector(it, default_selector))?.or(default_selector);
        if let Some(selector) = meta.selector {
            let span = fields.get("selector").map_or(self.decl.get().name.span, |expr| expr.span);
            let invalid =
                |error| self.error(Ng::ValueHasWrongType, span, format!("This selector is not valid: {error}"));
            meta.selectors = Selector::parse_list(selector).map_err(invalid)?;
        }
        meta.host = self.host(fields)?;
        meta.providers = fields.get("providers").map(|providers| self.quote(providers));
        meta.has_base_class = self.class.base.is_some();
        meta.has_on_changes = self.class.method("ngOnChanges").is_some();
        meta.control = self.class.method("ɵngControlCreate").map(passed_through_input);
        if let Some(names) = fields.get("exportAs") {
            let names = self.as_string(&self.evaluate_here(names)?, names.span, "'exportAs'")?;
            meta.export_as = names.split(',').map(str::trim).collect();
        }
        // Without a selector it is only a base class, whose subclasses may call its constructor themselves.
        let constructor = if meta.selector.is_some() { self.valid_constructor()? } else { self.constructor()? };
        meta.is_standalone = self.is_standalone(fields, errors)?;
        if self.options.legacy_optional_chaining {
            meta.optional_chaining = OptionalChaining::Legacy;
        }
        directive.host = fields.get("host");
        fields.read("hostDirectives", |list| self.host_directives(list, &mut directive))?;
        Ok((directive, constructor))
    }

    fn selector(self, expr: &'p Expr, default: Option<&'p str>) -> Result<&'p str> {
        match (self.as_string(&self.evaluate_here(expr)?, expr.span, "A selector")?, default) {
            ("", None) => {
                self.fail(Ng::DirectiveMissingSelector, expr.span, "The selector of a directive cannot be empty.")
            }
            ("", Some(default)) => Ok(default),
            (selector, _) => Ok(selector),
        }
    }

    /// Refuses a second member that templates would know by the same name.
    fn claim_alias(self, claimed: &mut Named<'p, &'p Member>, alias: &'p str, member: &'p Member) -> Result<()> {
        let Some(first) = claimed.insert(alias, member) else { return Ok(()) };
        if !self.options.has(Feature::DuplicateBindingNameErrors) {
            return Ok(());
        }
        let message = format!("'{alias}' names both '{}' and '{}'.", first.name.name, member.name.name);
        Err(self
            .error(Ng::DuplicateBindingName, member.span, message)
            .with_related(self.at(first.span), "This is the first.")
            .into())
    }
}

fn passed_through_input(method: &Member) -> Option<&str> {
    match method.function.as_ref()?.parameters.first()?.annotation.as_ref()?.arguments() {
        [only] => only.as_str(),
        _ => None,
    }
}

/// Reads `name` or `name: alias`.
fn name_and_alias(mapping: &str) -> (&str, &str) {
    let mut parts = mapping.split(':').map(str::trim);
    let name = parts.next().unwrap_or_default();
    (name, parts.next().unwrap_or(name))
}
