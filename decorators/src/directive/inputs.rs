use ngc_definitions::{Input, Named};
use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_output::Code;
use ngc_program::*;

use super::name_and_alias;
use crate::reader::{Fields, Reader};
use crate::signals::Api;
use crate::{Directive, Transform};

impl<'p> Reader<'p> {
    pub(super) fn inputs(self, fields: &Fields<'p>, directive: &mut Directive<'p>) -> Result<()> {
        fields.read("inputs", |list| self.listed_inputs(list, directive))?;
        let listed_count = directive.meta.inputs.len();
        let mut claimed = Named::default();
        for member in &self.class.members {
            let name = member.name.name.as_str();
            let Some(input) = self.member_input(member, directive)? else { continue };
            self.claim_alias(&mut claimed, input.alias, member)?;
            if member.is_static {
                return self.fail(Ng::IncorrectlyDeclaredOnStaticMember, member.span, "An input cannot be static.");
            }
            if input.is_signal && directive.meta.inputs.get_index_of(name).is_some_and(|index| index < listed_count) {
                let message = format!("'{name}' is a signal input, so it cannot be in 'inputs' too.");
                return self.fail(Ng::InitializerApiDecoratorMetadataCollision, member.span, message);
            }
            directive.meta.inputs.insert(name, input);
        }
        Ok(())
    }

    fn listed_inputs(self, list: &'p Expr, directive: &mut Directive<'p>) -> Result<()> {
        for item in self.as_array(&self.evaluate(list)?, list.span, "'inputs'")? {
            let (name, input) = if let Some(mapping) = self.text(item) {
                let (name, alias) = name_and_alias(mapping);
                (name, Input { alias, ..Input::default() })
            } else if item.as_object().is_some() {
                let name =
                    self.as_string(item.get("name").unwrap_or(&Value::Undefined), list.span, "The 'name' of an input")?;
                (name, self.configured_input(name, item, list.span, directive)?)
            } else {
                return Err(
                    item.misplaced(self.at(list.span), "Each element of 'inputs' must be a string or an object")
                );
            };
            directive.meta.inputs.insert(name, input);
        }
        Ok(())
    }

    fn member_input(self, member: &'p Member, directive: &mut Directive<'p>) -> Result<Option<Input<'p>>> {
        let name = member.name.name.as_str();
        let signal = self.signal_member(member, |api| matches!(api, Api::Input | Api::Model))?;
        let Some(decorator) = self.decorator(&member.decorators, "Input") else {
            let Some(signal) = signal else { return Ok(None) };
            return Ok(Some(Input {
                alias: self.alias(&signal, member)?,
                is_required: signal.is_required,
                is_signal: true,
                transform: None,
            }));
        };
        if signal.is_some() {
            let message = "This member is an input already, so it cannot have @Input.";
            return self.fail(Ng::InitializerApiWithDisallowedDecorator, decorator.span, message);
        }
        let Some(argument) = self.argument(decorator)? else {
            return Ok(Some(Input { alias: name, ..Input::default() }));
        };
        match self.evaluate(argument)? {
            Value::String(alias) => Ok(Some(Input { alias: self.keep(&alias), ..Input::default() })),
            options @ (Value::Object(_) | Value::Null) => {
                self.configured_input(name, &options, argument.span, directive).map(Some)
            }
            other => {
                Err(other.misplaced(self.at(decorator.span), "The argument of @Input must be a string or an object"))
            }
        }
    }

    fn configured_input(
        self,
        name: &'p str,
        options: &Value<'p>,
        span: Span,
        directive: &mut Directive<'p>,
    ) -> Result<Input<'p>> {
        let transform = options.get("transform").map(|function| self.transform(name, function, span)).transpose()?;
        let (code, transform) = transform.unzip();
        directive.transforms.extend(transform.map(|transform| (name, transform)));
        Ok(Input {
            alias: options.get("alias").and_then(|alias| self.text(alias)).unwrap_or(name),
            is_required: options.get("required").and_then(Value::as_bool) == Some(true),
            is_signal: false,
            transform: code,
        })
    }

    fn transform(self, input: &str, value: &Value<'p>, options: Span) -> Result<(Code, Transform<'p>)> {
        let program = self.cx.program;
        let (declared, written, function, owner) = match value {
            Value::Reference(it) => (it.location(), it.mention_in(self.module), it.function(), it.owner),
            Value::Dynamic(it)
                if it.cause == Cause::External
                    && let Some(function) = program.standard_function(program.text(it.location)) =>
            {
                (function.location(), Some(it.location), Reference::new(function, None).function(), None)
            }
            Value::Dynamic(it) => (it.location, Some(it.location), it.expr.and_then(Expr::as_function), None),
            _ => return Err(value.misplaced(self.at(options), "A transform must be a function")),
        };
        let refuse =
            |rule: &str| Err(Diagnostic::error(Ng::ValueHasWrongType, declared, format!("A transform {rule}.")).into());
        let mut transform = Transform { accepts: None, module: program.module(declared.file), owner };
        if !self.cx.is_local() {
            let Some(function) = function else {
                return refuse("must be a function declaration, or be written in place");
            };
            if function.is_generic {
                return refuse("cannot be generic");
            }
            if matches!(value, Value::Reference(reference) if is_overloaded(reference)) {
                return refuse("cannot have overloads");
            }
            if self.class.static_member(&format!("ngAcceptInputType_{input}")).is_some() {
                let message =
                    format!("'{input}' has a transform, so the class cannot have 'ngAcceptInputType_{input}'.");
                return Err(Diagnostic::error(Ng::ConflictingInputTransform, declared, message).into());
            }
            transform.accepts = match function.parameters.first().filter(|_| written.is_some()) {
                None => None,
                Some(Parameter { annotation: None, .. }) => return refuse("must give its first parameter a type"),
                Some(Parameter { is_rest: true, .. }) => return refuse("cannot start with a rest parameter"),
                Some(Parameter { annotation, .. }) => annotation.as_ref(),
            };
        }
        let Some(written) = written else { return refuse("must be named in the file of its input") };
        transform.accepts.map(|accepted| self.require_nameable(accepted, transform.module)).transpose()?;
        Ok((self.cx.quote(written), transform))
    }

    /// Templates in other files are checked against the type, so they must be able to name all that it names.
    fn require_nameable(self, whole: &'p Type, module: &'p Module) -> Result<()> {
        let mut names = Vec::new();
        whole.walk(&mut |part| match &part.kind {
            TypeKind::Reference(path, _) if path.len() == 1 => names.push((path, part.span)),
            _ => {}
        });
        for (path, span) in names {
            let Some(found) = self.cx.program.resolve_path(module, path) else { continue };
            if found.decl.module.file == self.module.file && !found.decl.is_exported() {
                let message =
                    format!("'{}' must be exported, since the transform of an input accepts it.", found.decl.name());
                let error = Diagnostic::error(Ng::SymbolNotExported, module.at(whole.span), message);
                return Err(error.with_related(found.decl.name_location(), "It is declared here.").into());
            }
            if !found.is_global {
                let owner = found.package.map(|specifier| Owner { specifier, importer: module });
                self.cx.program.type_name_in(&Reference::new(found.decl, owner), self.module, module.at(span))?;
            }
        }
        Ok(())
    }
}

fn is_overloaded(function: &Reference) -> bool {
    let is_signature = |function: &Function| matches!(function.body, Body::Absent);
    let count = match (function.member, function.decl.class()) {
        (Some(method), Some(class)) => {
            let same = class.members.iter().filter(|member| member.is_static && member.name.name == method.name.name);
            same.filter(|member| member.function.as_deref().is_some_and(is_signature)).count()
        }
        _ => function
            .decl
            .merged()
            .filter(|it| matches!(&it.get().kind, DeclarationKind::Function(it) if is_signature(it)))
            .count(),
    };
    count > 1
}
