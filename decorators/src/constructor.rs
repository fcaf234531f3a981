//! What a constructor asks to have injected.

use ngc_definitions::{Constructor, Expression, Injection};
use ngc_diagnostics::{Diagnostic, Ng};
use ngc_program::*;
use ngc_runtime_shims::Feature;

use crate::reader::Reader;
use crate::{Context, imported};

/// Why a parameter's type is not a token.
#[derive(Clone, Copy)]
pub(crate) enum NoToken {
    NoType,
    NotAName,
    NotAValue,
    TypeOnlyImport,
}

/// The constructor of any class, decorated or not.
pub fn constructor_of<'p>(cx: Context<'p>, class: Decl<'p>) -> Constructor<'p> {
    Reader::new(cx, class).constructor().unwrap_or(Constructor::Invalid)
}

impl<'p> Reader<'p> {
    /// A parameter without a token makes it [`Constructor::Invalid`].
    pub fn constructor(self) -> Result<Constructor<'p>> {
        let Some(parameters) = &self.class.constructor else {
            return Ok(if self.class.base.is_some() {
                Constructor::Inherited
            } else {
                Constructor::Injects(Vec::new())
            });
        };
        let injections: Vec<_> = parameters.iter().map(|parameter| self.injection(parameter)).collect::<Result<_>>()?;
        let is_valid = injections.iter().all(|injection| injection.token.is_some());
        Ok(if is_valid { Constructor::Injects(injections) } else { Constructor::Invalid })
    }

    /// A parameter without a token is an error.
    pub fn valid_constructor(self) -> Result<Constructor<'p>> {
        let constructor = self.constructor()?;
        for parameter in self.class.constructor.iter().flatten().filter(|_| matches!(constructor, Constructor::Invalid))
        {
            if self.injection(parameter)?.token.is_none()
                && let Err(reason) = self.token(parameter)
            {
                return Err(self.missing_token_error(parameter, reason).into());
            }
        }
        Ok(constructor)
    }

    /// The value that has the name of a parameter's type.
    pub fn token(self, parameter: &'p Parameter) -> std::result::Result<Expression, NoToken> {
        let annotation = parameter.annotation.as_ref().ok_or(NoToken::NoType)?;
        let TypeKind::Reference(path, _) = &annotation.without_null().kind else { return Err(NoToken::NotAName) };
        let names: Vec<_> = path.iter().map(|part| part.name.as_str()).collect();
        let (root, written) = (names[0], names.join("."));
        if self.class.type_parameters.iter().any(|parameter| parameter.name == root) {
            return Err(NoToken::NotAValue);
        }
        let meaning = if path.len() == 1 { Meaning::Type } else { Meaning::Namespace };
        let visible = self.cx.program.find_visible(self.module, root, path[0].span.start, meaning);
        let local = visible.map(|visible| visible.decl);
        let found = self.cx.program.resolve_type(self.module, path);
        let global_name = written.strip_prefix("globalThis.").unwrap_or(&written);
        let standard = || if local.is_none() { self.cx.program.find_standard_global(global_name) } else { None };
        // In local mode, a name that cannot be looked into is taken to be a value.
        let is_value = match found {
            Some(found) if self.cx.is_local() => !matches!(found.decl.get().kind, DeclarationKind::Type { .. }),
            Some(found) => found.decl.is_value() && !found.decl.is_const_enum(),
            None => standard().map_or(self.cx.is_local(), |global| global == Global::Value),
        };
        if !is_value {
            return Err(NoToken::NotAValue);
        }
        if let Some(namespace) = visible.and_then(Visible::get_qualifier) {
            return Ok(Expression::Binding(format!("{}.{written}", namespace.name())));
        }
        let Some(binding) = local.and_then(Decl::binding) else { return Ok(Expression::Binding(written)) };
        let exported = match (binding.imported.as_deref(), &names[1..]) {
            _ if binding.is_type_only => return Err(NoToken::TypeOnlyImport),
            (Some("default"), _) => return Ok(Expression::Binding(written)),
            (None, []) => return Err(NoToken::NotAValue),
            _ if self.options.has(Feature::ReusedTokenImports)
                && !self.cx.is_local()
                && found.is_some_and(|found| !found.is_type_only) =>
            {
                return Ok(Expression::Binding(written));
            }
            (first, rest) => first.iter().chain(rest).copied().collect::<Vec<_>>().join("."),
        };
        Ok(imported(&self.module.request(binding.request).specifier, &exported))
    }

    fn injection(self, parameter: &'p Parameter) -> Result<Injection<'p>> {
        let mut injection = Injection::default();
        for (name, decorator) in self.core_decorators(&parameter.decorators) {
            match (name, decorator.arguments()) {
                ("Inject" | "Attribute", [token]) => {
                    injection.token = Some(Expression::Code(self.quote(token)));
                    injection.attribute = (name == "Attribute").then(|| token.as_str()).or(injection.attribute);
                }
                ("Inject" | "Attribute", _) => {
                    return self.fail(Ng::DecoratorArityWrong, decorator.span, format!("@{name} takes one argument."));
                }
                ("Host", _) => injection.is_host = true,
                _ if set_flag(&mut injection, name) => {}
                _ => {
                    return self.fail(
                        Ng::DecoratorUnexpected,
                        decorator.span,
                        format!("@{name} cannot be on a parameter."),
                    );
                }
            }
        }
        injection.token = injection.token.or_else(|| self.token(parameter).ok());
        Ok(injection)
    }

    fn missing_token_error(self, parameter: &Parameter, reason: NoToken) -> Diagnostic {
        let (why, help) = match reason {
            NoToken::NoType => ("it has no type", "Give it the type of a class, or name a token with '@Inject(…)'."),
            NoToken::NotAName => ("its type is not a class", "Name a token with '@Inject(…)'."),
            NoToken::NotAValue => ("its type does not exist at run time", "Name a token with '@Inject(…)'."),
            NoToken::TypeOnlyImport => ("its class is imported only as a type", "Remove 'type' from the import."),
        };
        let message = format!("Angular cannot inject '{}' into '{}': {why}.", parameter.name.name, self.decl.name());
        self.error(Ng::ParamMissingToken, parameter.name.span, message).with_help(help)
    }
}

/// Whether the name is that of a flag which `deps` can have too.
pub(crate) fn set_flag(injection: &mut Injection, name: &str) -> bool {
    let flag = match name {
        "Optional" => &mut injection.is_optional,
        "Self" => &mut injection.is_self,
        "SkipSelf" => &mut injection.skips_self,
        _ => return false,
    };
    *flag = true;
    true
}
