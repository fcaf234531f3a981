//! `imports`, `deferredImports` and `foreignImports`.

use ngc_definitions::Named;
use ngc_diagnostics::{Diagnostic, Location, Ng};
use ngc_output::Code;
use ngc_program::*;
use ngc_runtime_shims::Feature;

use crate::reader::{Fields, Reader};
use crate::{ClassList, DeferredImports, forward_ref_target};

const RULE: &str = "'imports' must be an array of components, directives, pipes and NgModules";

type Imports<'p> = (ClassList<'p>, Option<DeferredImports<'p>>, Vec<(&'p str, Code)>);

impl<'p> Reader<'p> {
    pub(super) fn component_imports(
        self,
        fields: &Fields<'p>,
        is_standalone: bool,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<Imports<'p>> {
        if !is_standalone {
            let mut present = ["imports", "deferredImports", "foreignImports"]
                .into_iter()
                .filter_map(|it| Some((it, fields.get(it)?)));
            errors.extend(present.next().map(|(field, value)| self.not_standalone_error(field, value)));
            return Ok(Imports::default());
        }
        let mut imports = ClassList::default();
        if let Some(list) = fields.get("imports") {
            imports.written = Some((list, self.at(list.span)));
            if !self.cx.is_local() {
                self.flatten_imports(&self.evaluate_with(list, Calls::Modules)?, list, &mut imports.classes, errors);
            }
        }
        let is_readable = |value: &&Expr| {
            !self.cx.is_local() || value.as_object().is_some() || !self.options.has(Feature::NamedDeferBlocks)
        };
        let deferred = fields
            .get("deferredImports")
            .filter(is_readable)
            .map(|it| self.deferred_imports(it, errors))
            .transpose()?;
        let foreign = match fields.get("foreignImports") {
            Some(list) if self.options.has(Feature::ContentBlocks) => self.foreign_imports(list, errors),
            _ => Vec::new(),
        };
        Ok((imports, deferred, foreign))
    }

    fn flatten_imports(
        self,
        list: &Value<'p>,
        expr: &'p Expr,
        classes: &mut Vec<Reference<'p>>,
        errors: &mut Vec<Diagnostic>,
    ) {
        let whole = self.at(expr.span);
        let Some(items) = list.as_array() else { return errors.push(*list.misplaced(whole, RULE)) };
        let is_within = |part: &Location| part.file == whole.file && whole.span.contains(part.span);
        let reports_at_elements = self.options.has(Feature::ImportErrorsAtElements);
        let has_nested_array = items.iter().any(|item| matches!(item, Value::Array(_)));
        let elements = match expr.as_array() {
            Some(elements) if elements.len() == items.len() && (reports_at_elements || !has_nested_array) => {
                Some(elements)
            }
            _ => None,
        };
        for (index, item) in items.iter().enumerate() {
            let element = elements.map_or(expr, |elements| &elements[index]);
            let with_providers = |location| {
                let message = "A component cannot import a module with providers, as 'forRoot()' gives.";
                let error = Diagnostic::error(Ng::ComponentUnknownImport, location, message);
                error.with_help(
                    "Import the module itself here, and pass the call to 'importProvidersFrom' at bootstrap.",
                )
            };
            match item {
                Value::Array(_) => self.flatten_imports(item, element, classes, errors),
                Value::Reference(class) if item.as_class().is_some() => classes.push(class.clone()),
                Value::Reference(other) => errors.push(*item.misplaced(other.blame(whole), RULE)),
                Value::ModuleWithProviders(_, call) => {
                    errors.push(with_providers(Some(*call).filter(is_within).unwrap_or(whole)))
                }
                _ if item.get("ngModule").is_some() => errors.push(with_providers(whole)),
                Value::Dynamic(it) if is_within(&it.location) || !reports_at_elements => {
                    errors.push(*item.misplaced(it.location, RULE))
                }
                _ => errors.push(*item.misplaced(self.at(element.span), RULE)),
            }
        }
    }

    fn deferred_imports(self, object: &'p Expr, errors: &mut Vec<Diagnostic>) -> Result<DeferredImports<'p>> {
        let location = self.at(object.span);
        let has_named_blocks = self.options.has(Feature::NamedDeferBlocks);
        let lists = if has_named_blocks {
            Fields::of(object).unwrap_or_default()
        } else {
            Fields([(DeferredImports::ANY_BLOCK, object)].into_iter().collect())
        };
        let mut all = ClassList { written: Some((object, location)), ..ClassList::default() };
        let mut by_block = Named::default();
        if !self.cx.is_local() {
            let value = self.evaluate_with(object, Calls::Modules)?;
            let mut entries = Vec::new();
            if !has_named_blocks {
                entries.push((DeferredImports::ANY_BLOCK, &value));
            } else if let Some(blocks) = value.as_object() {
                entries.extend(blocks.iter().map(|(block, list)| (self.keep(block), list)));
            } else {
                errors.push(
                    *value.misplaced(location, "'deferredImports' must be an object with an array for each @defer"),
                );
            }
            for (block, list) in entries {
                let mut classes = Vec::new();
                self.flatten_imports(list, lists.get(block).unwrap_or(object), &mut classes, errors);
                by_block.insert(block, classes.iter().map(|class| class.decl).collect());
                classes.retain(|class| !all.classes.iter().any(|known| known.decl == class.decl));
                all.classes.extend(classes);
            }
        }
        let imported_names = |list: &'p [Expr]| {
            let names = list.iter().map(|item| forward_ref_target(self.module, item).unwrap_or(item));
            names.filter(|name| name.as_identifier().is_some() && self.module.imported(name).is_some()).collect()
        };
        let written = lists.0.iter().filter_map(|(&block, list)| Some((block, imported_names(list.as_array()?))));
        Ok(DeferredImports { all, location, by_block, written: written.collect() })
    }

    fn foreign_imports(self, list: &'p Expr, errors: &mut Vec<Diagnostic>) -> Vec<(&'p str, Code)> {
        let wrong = |expr: &Expr| {
            let message = "'foreignImports' must be an array literal of calls like 'adapter(Component)'.";
            self.error(Ng::ValueHasWrongType, expr.span, message)
        };
        let read = |element: &'p Expr| {
            let call = element.unwrapped().as_call().ok_or(element)?;
            call.callee.unwrapped().as_identifier().ok_or(&call.callee)?;
            let [component] = &call.arguments[..] else { return Err(element) };
            Ok((component.unwrapped().as_identifier().ok_or(component)?, self.quote(element)))
        };
        let elements = list.unwrapped().as_array();
        errors.extend(elements.is_none().then(|| wrong(list)));
        elements
            .into_iter()
            .flatten()
            .filter_map(|it| read(it).map_err(|blamed| errors.push(wrong(blamed))).ok())
            .collect()
    }
}
