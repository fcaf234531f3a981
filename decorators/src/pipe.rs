use ngc_diagnostics::{Diagnostic, Ng};
use ngc_program::*;

use crate::reader::{Fields, Reader};

#[derive(Debug)]
pub struct Pipe<'p> {
    pub decl: Decl<'p>,
    pub meta: ngc_definitions::Pipe<'p>,
}

impl<'p> Reader<'p> {
    pub fn pipe_argument(self, decorator: &'p Decorator) -> Result<Option<&'p Expr>> {
        self.require_call(decorator)?;
        let is_null = |it: &Expr| matches!(&it.kind, ExprKind::NonNull(inner) if matches!(inner.kind, ExprKind::Null));
        Ok(decorator.arguments().first().filter(|argument| !is_null(argument)).map(Expr::unwrapped))
    }

    pub fn pipe(
        self,
        argument: Option<&'p Expr>,
        fields: &Fields<'p>,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<Pipe<'p>> {
        let name = fields.read("name", |name| self.string(name, "The name of a pipe"))?;
        if let (None, Some(argument)) = (name, argument) {
            return self.fail(Ng::PipeMissingName, argument.span, "A pipe needs a 'name'.");
        }
        let is_pure = self.flag(fields, "pure")?.unwrap_or(true);
        let is_standalone = self.is_standalone(fields, errors)?;
        Ok(Pipe {
            decl: self.decl,
            meta: ngc_definitions::Pipe { class: self.class_name(), name, is_pure, is_standalone },
        })
    }
}
