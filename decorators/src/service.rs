use ngc_definitions::{Constructor, FactoryTarget, Service};
use ngc_diagnostics::{Diagnostic, Ng};
use ngc_program::*;

use crate::reader::Reader;
use crate::{Analysis, Base};

impl<'p> Reader<'p> {
    pub fn read_service(
        self,
        decorator: &'p Decorator,
        analysis: &mut Analysis<'p>,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        self.require_call(decorator)?;
        let argument = self.argument(decorator)?;
        let fields = self.fields(argument)?;
        let is_auto_provided = fields.read("autoProvided", |value| {
            let message = "'autoProvided' must be 'true' or 'false', written in place.";
            value
                .as_bool()
                .map_or_else(|| self.fail(Ng::ValueHasWrongType, argument.unwrap_or(value).span, message), Ok)
        })?;
        if let Some((name, other)) = self.core_decorators(&self.class.decorators).find(|(name, _)| *name != "Service") {
            errors.push(self.error(Ng::DecoratorCollision, other.span, format!("A @Service cannot also be @{name}.")));
        }
        let bases = Base::chain(self.cx.program, self.decl).take_while(|_| !self.cx.is_local());
        let parameters = std::iter::once(self.decl).chain(bases).find_map(|class| class.class()?.constructor.as_ref());
        if parameters.is_some_and(|parameters| !parameters.is_empty()) {
            let message = "The constructor of a @Service cannot have parameters.";
            let error = Diagnostic::error(Ng::ServiceConstructorDi, self.decl.name_location(), message);
            errors.push(error.with_help("Call 'inject()' for each dependency."));
        }
        self.require_no_provider()?;
        self.set_factory(analysis, FactoryTarget::Service, Constructor::Injects(Vec::new()));
        let factory = fields.get("factory").map(|factory| self.quote(factory));
        analysis.service =
            Some(Service { class: self.class_name(), is_auto_provided: is_auto_provided.unwrap_or(true), factory });
        analysis.compiled.push(decorator.span);
        Ok(())
    }
}
