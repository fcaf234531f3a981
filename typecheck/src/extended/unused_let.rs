//! A `@let` that nothing reads is still evaluated at every change detection.

use ngc_template::{ExprKind, SymbolKind};
use rustc_hash::FxHashSet;

use super::Context;
use crate::walk::Part;

pub(super) fn check(context: &mut Context, parts: &[Part]) {
    let scopes = &context.view.template.scopes;
    let target = |part: &Part| match part {
        Part::Expression(expression) if let ExprKind::Name(_, id) = expression.kind => Some(scopes.target(id)?.id),
        _ => None,
    };
    let read: FxHashSet<_> = parts.iter().filter_map(target).collect();
    for symbol in scopes.symbols().iter().filter(|symbol| symbol.kind == SymbolKind::Let && !read.contains(&symbol.id))
    {
        context.report(symbol.span, format!("Nothing reads '{}'.", symbol.name));
    }
}
