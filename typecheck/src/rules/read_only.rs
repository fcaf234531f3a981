//! The variables of a template cannot be assigned to.

use ngc_diagnostics::{Diagnostic, Ng};
use ngc_template::{ExprKind, Output, SymbolKind, Template};

pub(crate) fn check(template: &Template, output: &Output, found: &mut Vec<Diagnostic>) {
    output.handler.walk(&mut |expression| {
        let (ExprKind::Assignment { target, .. } | ExprKind::Update { target, .. }) = &expression.kind else { return };
        let mut target = target;
        while let ExprKind::Parenthesized(inner) | ExprKind::NonNull(inner) = &target.kind {
            target = inner;
        }
        if let ExprKind::Name(name, id) = target.kind
            && let Some(symbol) = template.scopes.target(id).filter(|symbol| symbol.kind == SymbolKind::Variable)
        {
            let message = format!("'{name}' is a variable of the template, so it cannot be changed.");
            let diagnostic =
                Diagnostic::error(Ng::WriteToReadOnlyVariable, template.text.location(output.handler_span), message);
            found.push(diagnostic.with_related(template.text.location(symbol.span), "It is declared here."));
        }
    });
}
