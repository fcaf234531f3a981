//! What `@Component` says beyond a directive.

mod imports;
mod resources;

pub use resources::Style;

use ngc_definitions::{Constructor, Named, Strategy};
use ngc_diagnostics::{Diagnostic, Location, Ng};
use ngc_program::*;
use ngc_runtime_shims::{ChangeDetection, Feature, ViewEncapsulation};

use crate::reader::{Fields, Reader};
use crate::{ClassList, Directive};

/// The element of a component without a selector.
const DEFAULT_SELECTOR: &str = "ng-component";

#[derive(Debug)]
pub struct Component<'p> {
    pub meta: ngc_definitions::Component<'p>,
    pub imports: ClassList<'p>,
    pub deferred_imports: Option<DeferredImports<'p>>,
    pub schemas: Schemas,
    /// In the order in which they apply.
    pub written_styles: Vec<Style<'p>>,
}

#[derive(Debug)]
pub struct DeferredImports<'p> {
    pub all: ClassList<'p>,
    pub location: Location,
    /// By the name of the `@defer` that may use them.
    /// Before Angular 22.2 there is one list for all blocks, whose key is [`Self::ANY_BLOCK`].
    pub by_block: Named<'p, Vec<Decl<'p>>>,
    /// The imported names that each block's array spells out.
    pub written: Named<'p, Vec<&'p Expr>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Schemas {
    pub custom_elements: bool,
    pub no_errors: bool,
}

impl DeferredImports<'_> {
    /// The name of a `@defer` block that has none.
    pub const ANY_BLOCK: &'static str = "";
}

impl<'p> Reader<'p> {
    pub fn component(
        self,
        decorator: &Decorator,
        fields: &Fields<'p>,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<(Directive<'p>, Constructor<'p>)> {
        let (mut directive, constructor) = self.directive(fields, Some(DEFAULT_SELECTOR), errors)?;
        let encapsulation = fields.read("encapsulation", |it| self.encapsulation(it))?.unwrap_or_default();
        let change_detection = fields.read("changeDetection", |it| self.change_detection(it))?;

        let error_count = errors.len();
        let is_standalone = directive.meta.is_standalone;
        let (imports, deferred_imports, foreign_components) = self.component_imports(fields, is_standalone, errors)?;
        let (template, template_source, preserves_whitespace) = self.template(decorator, fields, errors);
        if let Some(animations) = fields.get("animations")
            && self.options.has(Feature::AnimationConflictErrors)
            && template.nodes.iter().any(|node| node.has_element(&has_animate_attribute))
        {
            let message = "A component cannot have both 'animations' and 'animate.enter' or 'animate.leave'.";
            errors.push(self.error(Ng::ComponentAnimationsConflict, animations.span, message));
        }
        directive.is_poisoned = errors.len() > error_count;
        errors.extend(template.diagnostics());

        let schemas = self.schemas(fields)?;
        if let Some(schemas) = fields.get("schemas").filter(|_| !is_standalone) {
            errors.push(self.not_standalone_error("schemas", schemas));
        }
        if matches!(encapsulation, ViewEncapsulation::ShadowDom | ViewEncapsulation::ExperimentalIsolatedShadowDom)
            && let Some((expr, selector)) = fields.get("selector").zip(directive.meta.selector)
            && !can_host_shadow_root(selector)
        {
            let message =
                "With a shadow DOM, the selector must be in lower case, start with a letter and have a hyphen.";
            errors.push(self.error(Ng::ComponentInvalidShadowDomSelector, expr.span, message));
        }

        let program = self.cx.program;
        let written_styles = self.styles(fields, &template, errors)?;
        let relative_paths = program.root_dirs().iter().map(|root| relative_path(root, program.path(self.module)));
        let template_file =
            &program.sources()[if template.text.is_in_file() { template.text.file() } else { self.module.file }];
        let is_located = self.options.enable_template_source_locations;
        directive.is_component = true;
        directive.content_selectors.clone_from(&template.content_selectors);
        let meta = ngc_definitions::Component {
            template,
            template_source,
            preserves_whitespace,
            styles: self.as_written(&written_styles),
            encapsulation,
            change_detection,
            animations: fields.get("animations").map(|animations| self.quote(animations)),
            view_providers: fields.get("viewProviders").map(|providers| self.quote(providers)),
            foreign_components,
            context_path: relative_paths.min_by_key(String::len).unwrap_or_default(),
            uses_external_message_ids: self.options.i18n_use_external_ids,
            located: is_located
                .then(|| program.project_path(&template_file.path))
                .flatten()
                .map(|path| (path, template_file)),
        };
        directive.component = Some(Box::new(Component { meta, written_styles, imports, deferred_imports, schemas }));
        Ok((directive, constructor))
    }

    pub fn schemas(self, fields: &Fields<'p>) -> Result<Schemas> {
        let mut schemas = Schemas::default();
        let Some(list) = fields.get("schemas").filter(|_| !self.cx.is_local()) else { return Ok(schemas) };
        for item in self.as_array(&self.evaluate(list)?, list.span, "'schemas'")? {
            match item {
                Value::Reference(it) if it.is_from(CORE, "CUSTOM_ELEMENTS_SCHEMA") => schemas.custom_elements = true,
                Value::Reference(it) if it.is_from(CORE, "NO_ERRORS_SCHEMA") => schemas.no_errors = true,
                _ => {
                    return Err(item.misplaced(
                        self.at(list.span),
                        "A schema must be 'CUSTOM_ELEMENTS_SCHEMA' or 'NO_ERRORS_SCHEMA'",
                    ));
                }
            }
        }
        Ok(schemas)
    }

    fn not_standalone_error(self, field: &str, value: &Expr) -> Diagnostic {
        let error = self.error(
            Ng::ComponentNotStandalone,
            value.span,
            format!("Only a standalone component can have '{field}'."),
        );
        error.with_help("Remove 'standalone: false', or move this to the component's NgModule.")
    }

    fn encapsulation(self, expr: &'p Expr) -> Result<ViewEncapsulation> {
        use ViewEncapsulation::*;
        let all = [Emulated, None, ShadowDom, ExperimentalIsolatedShadowDom];
        if self.cx.is_local() {
            let is_spelled = |it: &ViewEncapsulation| {
                self.cx.program.text(self.at(expr.span)).ends_with(&format!("ViewEncapsulation.{it:?}"))
            };
            return Ok(all.into_iter().find(is_spelled).unwrap_or_default());
        }
        self.enum_member(expr, "ViewEncapsulation", all.map(|member| (member as u8, member)))
    }

    fn change_detection(self, expr: &'p Expr) -> Result<Strategy> {
        if self.cx.is_local() {
            return Ok(Strategy::Written(self.quote(expr)));
        }
        let all = [ChangeDetection::OnPush, ChangeDetection::Eager].map(|member| (member as u8, member));
        self.enum_member(expr, "ChangeDetectionStrategy", all).map(Strategy::Known)
    }

    fn enum_member<T>(self, expr: &'p Expr, name: &str, members: impl IntoIterator<Item = (u8, T)>) -> Result<T> {
        let value = self.evaluate(expr)?;
        let is_it = |number: u8| match (&value, value.plain()) {
            (Value::EnumMember(member), Value::Number(found)) => {
                member.of.is_from(CORE, name) && *found == f64::from(number)
            }
            _ => false,
        };
        let found = members.into_iter().find_map(|(number, member)| is_it(number).then_some(member));
        found.ok_or_else(|| {
            value.misplaced(self.at(expr.span), format_args!("A member of Angular's '{name}' belongs here"))
        })
    }
}

fn can_host_shadow_root(selector: &str) -> bool {
    let is_more_than_a_name = selector.contains('.') || (selector.contains('[') && selector.contains(']'));
    is_more_than_a_name
        || (selector.starts_with(|first: char| first.is_ascii_lowercase())
            && !selector.contains(|letter: char| letter.is_ascii_uppercase())
            && selector.contains('-'))
}

fn has_animate_attribute(element: &ngc_template::Element) -> bool {
    let attributes = element.attributes.iter().map(|attribute| attribute.name);
    let mut names = attributes.chain(element.inputs.iter().map(|input| input.name));
    names.any(|name| matches!(name, "animate.enter" | "animate.leave"))
}
