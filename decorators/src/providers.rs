use ngc_diagnostics::Location;
use ngc_program::*;

use crate::reader::Reader;

impl<'p> Reader<'p> {
    /// The project's classes that an injector would have to call with arguments, each with where it is named.
    pub fn provided_classes(self, providers: &'p Expr) -> Vec<(Decl<'p>, Location)> {
        let mut classes = Vec::new();
        // Providers are passed on as written, so they need not be constants.
        let Ok(value) = self.evaluate(providers) else { return classes };
        let mut pending: Vec<_> = value.as_array().unwrap_or_default().iter().collect();
        while let Some(provider) = pending.pop() {
            pending.extend(provider.as_array().unwrap_or_default());
            let used = provider.get("useClass").filter(|_| provider.get("deps").is_none());
            if let Some(class) = used.unwrap_or(provider).as_class()
                && !class.decl.module.is_typings()
                && class.decl.class().and_then(|class| class.constructor.as_ref()).is_some_and(|it| !it.is_empty())
            {
                classes.push((class.decl, class.blame(self.at(providers.span))));
            }
        }
        classes
    }
}
