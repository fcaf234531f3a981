//! The `ɵɵngDeclare…` calls, which an application's linker turns into definitions for its own Angular.

mod directive;

use ngc_output::{Code, Quoted, put};

use crate::object::{Object, array};
use crate::*;

/// Writes partial declarations.
pub struct Declarer<'w, 'a>(pub &'w mut Writer<'a>);

impl<'a> Declarer<'_, 'a> {
    pub fn factory(&mut self, factory: &Factory) -> Code {
        self.declare("Factory", "12.0.0", factory.class, |writer, fields| {
            match &factory.constructor {
                Constructor::Injects(injections) => write_injections(writer, fields, injections),
                Constructor::Inherited => fields.set("deps", "null"),
                Constructor::Invalid => fields.set("deps", Quoted("invalid")),
            }
            fields.set("target", format_args!("{}.ɵɵFactoryTarget.{:?}", writer.pool.core(), factory.target));
        })
    }

    pub fn injectable(&mut self, injectable: &Injectable) -> Code {
        self.declare("Injectable", "12.0.0", injectable.class, |writer, fields| {
            injectable.provided_in.iter().for_each(|scope| writer.forwardable(fields.key("providedIn"), scope));
            match &injectable.recipe {
                Recipe::Itself => {}
                Recipe::Value(value) => writer.forwardable(fields.key("useValue"), value),
                Recipe::Existing(token) => writer.forwardable(fields.key("useExisting"), token),
                Recipe::Class(class, _) => writer.forwardable(fields.key("useClass"), class),
                Recipe::Factory(function, _) => fields.key("useFactory").append(function),
            }
            if let Recipe::Class(_, Some(injections)) | Recipe::Factory(_, Some(injections)) = &injectable.recipe {
                write_injections(writer, fields, injections);
            }
        })
    }

    pub fn service(&mut self, service: &Service) -> Code {
        self.declare("Service", "22.0.0", service.class, |_, fields| {
            fields.set_if(!service.is_auto_provided, "autoProvided", false);
            fields.code("factory", service.factory.as_ref());
        })
    }

    pub fn pipe(&mut self, pipe: &Pipe) -> Code {
        self.declare("Pipe", "14.0.0", pipe.class, |_, fields| {
            fields.set("isStandalone", pipe.is_standalone);
            fields.set("name", Quoted(pipe.name.unwrap_or(pipe.class.name)));
            fields.set_if(!pipe.is_pure, "pure", false);
        })
    }

    pub fn ng_module(&mut self, module: &NgModule) -> Code {
        self.call("NgModule", "14.0.0", |writer, fields| {
            fields.set("ngImport", writer.pool.core());
            writer.ng_module_fields(fields, module, ScopePlacement::InDefinition);
        })
    }

    pub fn injector(&mut self, injector: &Injector) -> Code {
        self.declare("Injector", "12.0.0", injector.class, |writer, fields| writer.injector_fields(fields, injector))
    }

    pub fn class_metadata(&mut self, metadata: &ClassMetadata) -> Code {
        let parts = [("ctorParameters", &metadata.constructor), ("propDecorators", &metadata.properties)];
        let Some((names, loader)) = &metadata.deferred else {
            return self.declare("ClassMetadata", "12.0.0", metadata.class, |_, fields| {
                fields.key("decorators").append(&metadata.decorators);
                parts.iter().for_each(|(key, part)| fields.code(key, part.as_ref()));
            });
        };
        self.declare("ClassMetadataAsync", "18.0.0", metadata.class, |writer, fields| {
            fields.key("resolveDeferredDeps").append(&writer.defer_loader(loader, Imports::write));
            let code = fields.key("resolveMetadata");
            put!(code, "({}) => (", names.join(", "));
            let mut resolved = Object::new(code);
            resolved.key("decorators").append(&metadata.decorators);
            parts.iter().for_each(|(key, part)| resolved.key(key).append(part.as_ref().unwrap_or(&"null".into())));
            drop(resolved);
            code.push(")");
        })
    }

    fn declare(
        &mut self,
        what: &str,
        oldest_linker: &str,
        class: ClassName,
        write: impl FnOnce(&mut Writer<'a>, &mut Object),
    ) -> Code {
        self.call(what, oldest_linker, |writer, fields| {
            fields.set("ngImport", writer.pool.core());
            fields.set("type", class.reference);
            write(writer, fields);
        })
    }

    fn call(&mut self, what: &str, oldest_linker: &str, write: impl FnOnce(&mut Writer<'a>, &mut Object)) -> Code {
        let mut code = Code::new();
        let mut fields = Object::passed_to(&mut code, format_args!("{}.ɵɵngDeclare{what}", self.0.pool.core()));
        fields.set("minVersion", Quoted(oldest_linker));
        fields.set("version", Quoted(&self.0.pool.runtime.to_string()));
        write(self.0, &mut fields);
        drop(fields);
        code
    }
}

fn write_injections(writer: &mut Writer, fields: &mut Object, injections: &[Injection]) {
    array(fields.key("deps"), injections, |code, injection| {
        let mut fields = Object::new(code);
        injection.token.iter().for_each(|token| writer.imports.write(fields.key("token"), token));
        fields.set_if(injection.attribute.is_some(), "attribute", true);
        injection.flags().for_each(|flag| fields.set(flag, true));
    });
}
