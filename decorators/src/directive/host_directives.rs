use ngc_definitions::{ClassReference, Expression, HostDirective, Named};
use ngc_diagnostics::{Diagnostic, Ng};
use ngc_program::*;
use ngc_runtime_shims::Feature;

use super::name_and_alias;
use crate::reader::Reader;
use crate::{Directive, Hosted};

impl<'p> Reader<'p> {
    pub(super) fn host_directives(self, list: &'p Expr, directive: &mut Directive<'p>) -> Result<()> {
        let value = self.evaluate_with(list, Calls::ForwardRefs)?;
        for item in self.as_array(&value, list.span, "'hostDirectives'")? {
            let named =
                if item.as_object().is_some() { item.get("directive").unwrap_or(&Value::Undefined) } else { item };
            let (class, mut name) = match (named.as_class(), named) {
                (Some(class), _) => (Some(class), self.class_reference(class, class.decl.location())?),
                (None, Value::Dynamic(unknown)) if self.cx.is_local() => (None, self.unseen_class(unknown)?),
                _ => return Err(named.misplaced(self.at(list.span), "A host directive must be a class")),
            };
            if !self.options.has(Feature::ReusedHostDirectiveImports) {
                name.value = name.ty.clone();
            }
            let (inputs, outputs) = (self.exposed(item, "inputs", list)?, self.exposed(item, "outputs", list)?);
            directive.hosted.extend(class.map(|class| Hosted {
                class: class.clone(),
                location: class.blame(self.at(list.span)),
                inputs: inputs.clone().unwrap_or_default(),
                outputs: outputs.clone().unwrap_or_default(),
            }));
            let is_forward = class.is_some_and(|class| class.is_forward);
            directive.meta.host_directives.push(HostDirective { class: name, is_forward, inputs, outputs });
        }
        Ok(())
    }

    fn unseen_class(self, unknown: &Dynamic) -> Result<ClassReference> {
        if !unknown.expr.is_some_and(|expr| matches!(expr.kind, ExprKind::Identifier(_) | ExprKind::Member(_))) {
            let message = "In local mode, a host directive must be given by its name.";
            return Err(Diagnostic::error(Ng::LocalCompilationUnsupportedExpression, unknown.location, message).into());
        }
        let name = Expression::Code(self.cx.quote(unknown.location));
        Ok(ClassReference { value: name.clone(), ty: name })
    }

    fn exposed(self, item: &Value<'p>, key: &str, list: &Expr) -> Result<Option<Named<'p, &'p str>>> {
        let Some(names) = item.get(key).filter(|names| names.as_array().is_some()) else { return Ok(None) };
        Ok(Some(self.as_strings(names, list.span, format_args!("'{key}'"))?.into_iter().map(name_and_alias).collect()))
    }
}
