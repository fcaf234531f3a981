//! Classes that an injector would have to make, and could not.

use ngc_decorators::{Analysis, Base, constructor_of};
use ngc_definitions::{Constructor, Recipe};
use ngc_diagnostics::{Diagnostic, Ng};
use ngc_program::Decl;

use crate::Registry;

pub(super) fn check<'p>(registry: &Registry<'p>, class: &Analysis<'p>, errors: &mut Vec<Diagnostic>) {
    for &(provided, location) in class.provided.iter().filter(|(provided, _)| !has_factory(registry, *provided)) {
        let message = format!(
            "'{}' has constructor parameters but no Angular decorator, so it cannot be injected.",
            provided.name()
        );
        let error = Diagnostic::error(Ng::UndecoratedProvider, location, message);
        let error = error.with_related(provided.name_location(), "The class is here.");
        errors.push(error.with_help("Give it '@Injectable()', or provide it with 'useFactory'."));
    }
    if class.directive().is_some() || class.injectable.as_ref().is_some_and(|it| matches!(it.recipe, Recipe::Itself)) {
        errors.extend(inherited_constructor_error(registry, class));
    }
}

fn has_factory<'p>(registry: &Registry<'p>, class: Decl<'p>) -> bool {
    let has = |name| class.class().is_some_and(|class| class.static_member(name).is_some());
    registry.analysis(class).is_some() || has("ɵfac") || has("ɵprov")
}

fn inherited_constructor_error<'p>(registry: &Registry<'p>, analysis: &Analysis<'p>) -> Option<Diagnostic> {
    let (cx, class) = (registry.cx, analysis.decl);
    let syntax = class.class().filter(|syntax| syntax.constructor.is_none())?;
    let (base, parameters) =
        Base::chain(cx.program, class).find_map(|base| Some((base, base.class()?.constructor.as_ref()?)))?;
    let (code, problem, help) = if has_factory(registry, base) {
        let is_checked = cx.options().strict_injection_parameters && !syntax.is_abstract && !base.module.is_typings();
        if !is_checked || !matches!(constructor_of(cx, base), Constructor::Invalid) {
            return None;
        }
        (
            Ng::InjectableInheritsInvalidConstructor,
            "whose parameters cannot be injected",
            "a constructor that can".to_owned(),
        )
    } else {
        parameters.first()?;
        let decorator = if analysis.directive().is_some() { "Directive" } else { "Injectable" };
        (Ng::DirectiveInheritsUndecoratedCtor, "which has no Angular decorator", format!("'@{decorator}()'"))
    };
    let message = format!("'{}' inherits its constructor from '{}', {problem}.", class.name(), base.name());
    let error = Diagnostic::error(code, class.name_location(), message)
        .with_related(base.name_location(), "The base class is here.");
    Some(error.with_help(format!("Give '{}' {help}, or '{}' a constructor of its own.", base.name(), class.name())))
}
