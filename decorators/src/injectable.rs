use ngc_definitions::{Expression, FactoryTarget, Injectable, Injection, Recipe};
use ngc_diagnostics::Ng;
use ngc_program::*;

use crate::Analysis;
use crate::constructor::set_flag;
use crate::reader::{Fields, Reader, core_name};

impl<'p> Reader<'p> {
    pub fn read_injectable(self, decorator: &'p Decorator, analysis: &mut Analysis<'p>) -> Result<()> {
        self.require_call(decorator)?;
        let fields = self.fields(self.argument(decorator)?)?;
        let recipe = self.recipe(&fields)?;
        let is_strict =
            self.options.strict_injection_parameters && !self.class.is_abstract && matches!(recipe, Recipe::Itself);
        let constructor = if is_strict { self.valid_constructor()? } else { self.constructor()? };
        self.require_no_provider()?;
        // As in ngc, it is the name in this file that counts.
        let is_injectable =
            |it: &'p Expr| it.as_identifier().or(it.as_member().map(|(_, name)| name)) == Some("Injectable");
        if self.core_decorators(&self.class.decorators).all(|(_, decorator)| is_injectable(decorator.callee())) {
            self.set_factory(analysis, FactoryTarget::Injectable, constructor);
        }
        let provided_in = fields.get("providedIn").map(|scope| self.forwardable(scope));
        analysis.injectable = Some(Injectable { class: self.class_name(), provided_in, recipe });
        analysis.compiled.push(decorator.span);
        Ok(())
    }

    pub fn require_no_provider(self) -> Result<()> {
        let Some(member) = self.class.members.iter().find(|member| member.name.name == "ɵprov") else { return Ok(()) };
        self.fail(
            Ng::InjectableDuplicateProv,
            member.name.span,
            "Remove 'ɵprov': the compiler writes it for this class.",
        )
    }

    fn recipe(self, fields: &Fields<'p>) -> Result<Recipe<'p>> {
        let dependencies = || {
            fields.read("deps", |list| match list.as_array() {
                Some(items) => Ok(items.iter().map(|item| self.dependency(item)).collect()),
                None => self.fail(Ng::ValueNotLiteral, list.span, "'deps' must be an array literal, written in place."),
            })
        };
        Ok(if let Some(value) = fields.get("useValue") {
            Recipe::Value(self.forwardable(value))
        } else if let Some(token) = fields.get("useExisting") {
            Recipe::Existing(self.forwardable(token))
        } else if let Some(class) = fields.get("useClass") {
            Recipe::Class(self.forwardable(class), dependencies()?)
        } else if let Some(function) = fields.get("useFactory") {
            Recipe::Factory(self.quote(function), dependencies()?)
        } else {
            Recipe::Itself
        })
    }

    /// A token, or an array such as `[new Optional(), Token]`.
    fn dependency(self, item: &'p Expr) -> Injection<'p> {
        let mut injection = Injection::default();
        let mut token = item;
        for part in item.as_array().unwrap_or_default() {
            let (callee, argument) = match &part.kind {
                ExprKind::New(call) => (&call.callee, call.arguments.first()),
                _ => (part, None),
            };
            match callee.as_identifier().and_then(|_| core_name(self.module, callee)) {
                Some("Inject") => token = argument.unwrap_or(token),
                Some(name) if set_flag(&mut injection, name) => {}
                _ => token = part,
            }
        }
        Injection { token: Some(Expression::Code(self.quote(token))), ..injection }
    }
}
