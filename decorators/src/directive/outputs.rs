use ngc_definitions::Named;
use ngc_diagnostics::Ng;
use ngc_program::*;

use super::name_and_alias;
use crate::reader::{Fields, Reader};
use crate::signals::Api;

impl<'p> Reader<'p> {
    pub(super) fn outputs(self, fields: &Fields<'p>) -> Result<Named<'p, &'p str>> {
        let listed = fields.read("outputs", |list| self.as_strings(&self.evaluate(list)?, list.span, "'outputs'"))?;
        let mut outputs: Named<_> = listed.into_iter().flatten().map(name_and_alias).collect();
        let listed_count = outputs.len();
        let mut claimed = Named::default();
        for member in &self.class.members {
            let name = member.name.name.as_str();
            let signal =
                self.signal_member(member, |api| matches!(api, Api::Output | Api::OutputFromObservable | Api::Model))?;
            let (alias, span) = match (self.decorator(&member.decorators, "Output"), &signal) {
                (None, None) => continue,
                (None, Some(signal)) => (self.output_alias(signal, member)?, signal.span),
                (Some(decorator), None) => match self.argument(decorator)? {
                    Some(alias) => (
                        self.as_string(&self.evaluate(alias)?, decorator.span, "The argument of @Output")?,
                        decorator.span,
                    ),
                    None => (name, decorator.span),
                },
                (Some(decorator), Some(_)) => {
                    let message = "This member is an output already, so it cannot have @Output.";
                    return self.fail(Ng::InitializerApiWithDisallowedDecorator, decorator.span, message);
                }
            };
            if member.is_static {
                return self.fail(Ng::IncorrectlyDeclaredOnStaticMember, span, "An output cannot be static.");
            }
            self.claim_alias(&mut claimed, alias, member)?;
            if signal.is_some() && outputs.get_index_of(name).is_some_and(|index| index < listed_count) {
                let message = format!("'{name}' is an output already, so it cannot be in 'outputs' too.");
                return self.fail(Ng::InitializerApiDecoratorMetadataCollision, member.span, message);
            }
            outputs.insert(name, alias);
        }
        Ok(outputs)
    }
}
