use ngc_output::{Code, put};
use ngc_runtime_shims::InjectFlag;

use crate::*;

/// The parameter through which a subclass borrows a factory.
const TYPE: &str = "__ngFactoryType__";
const RESULT: &str = "__ngConditionalFactory__";

impl Writer<'_> {
    pub fn factory(&mut self, factory: &Factory) -> Code {
        let (core, ClassName { name, reference, .. }) = (self.pool.core(), factory.class);
        let mut code = Code::new();
        match &factory.constructor {
            Constructor::Invalid => put!(code, "function {name}_Factory({TYPE}) {{ {core}.ɵɵinvalidFactory(); }}"),
            Constructor::Inherited => {
                let base = format!("ɵ{name}_BaseFactory");
                put!(code, "/*@__PURE__*/ (() => {{ let {base}; return function {name}_Factory({TYPE}) {{ ");
                put!(code, "return ({base} || ({base} = {core}.ɵɵgetInheritedFactory({reference})))");
                put!(code, "({TYPE} || {reference}); }}; }})()");
            }
            Constructor::Injects(injections) => {
                put!(code, "function {name}_Factory({TYPE}) {{ return new ({TYPE} || {reference})");
                self.arguments(&mut code, injections, factory.target);
                code.push("; }");
            }
        }
        code
    }

    pub fn injectable(&mut self, injectable: &Injectable) -> Code {
        let mut code = Code::new();
        let mut fields = self.define(&mut code, "Injectable");
        fields.set("token", injectable.class.reference);
        self.recipe(fields.key("factory"), injectable.class, &injectable.recipe);
        injectable.provided_in.iter().for_each(|scope| self.forwardable(fields.key("providedIn"), scope));
        drop(fields);
        code
    }

    pub fn service(&mut self, service: &Service) -> Code {
        let mut code = Code::new();
        let mut fields = self.define(&mut code, "Service");
        fields.set("token", service.class.reference);
        let recipe = service.factory.clone().map_or(Recipe::Itself, |factory| Recipe::Factory(factory, None));
        self.recipe(fields.key("factory"), service.class, &recipe);
        fields.set_if(!service.is_auto_provided, "autoProvided", false);
        drop(fields);
        code
    }

    pub(crate) fn forwardable(&self, code: &mut Code, value: &Forwardable) {
        if !value.is_forward {
            return code.append(&value.target);
        }
        put!(code, "{}.forwardRef(() => ", self.pool.core());
        push_operand(code, &value.target);
        code.push(")");
    }

    fn recipe(&mut self, code: &mut Code, class: ClassName, recipe: &Recipe) {
        let mut value = Code::new();
        let mut constructor = format!("({TYPE} || {})", class.reference);
        match recipe {
            Recipe::Itself => return put!(code, "{}.ɵfac", class.reference),
            Recipe::Class(other, None) => {
                put!(code, "{TYPE} => ");
                push_operand(code, &other.target);
                return put!(code, ".ɵfac({TYPE})");
            }
            Recipe::Factory(function, None) => {
                code.push("() => ");
                push_operand(code, function);
                return code.push("()");
            }
            Recipe::Value(given) => value.append(&given.target),
            Recipe::Existing(token) => {
                put!(value, "{}.ɵɵinject(", self.pool.core());
                value.append(&token.target);
                value.push(")");
            }
            Recipe::Class(Forwardable { target: callee, .. }, Some(injections))
            | Recipe::Factory(callee, Some(injections)) => {
                value.push(if matches!(recipe, Recipe::Class(..)) { "new " } else { "" });
                push_operand(&mut value, callee);
                self.arguments(&mut value, injections, FactoryTarget::Injectable);
                constructor = TYPE.to_owned();
            }
        }
        put!(code, "function {}_Factory({TYPE}) {{ let {RESULT} = null; ", class.name);
        put!(code, "if ({TYPE}) {{ {RESULT} = new {constructor}(); }} else {{ {RESULT} = ");
        code.append(&value);
        put!(code, "; }} return {RESULT}; }}");
    }

    fn arguments(&mut self, code: &mut Code, injections: &[Injection], target: FactoryTarget) {
        let core = self.pool.core();
        code.push("(");
        code.list(injections.iter().enumerate(), |code, (index, injection)| {
            let Some(token) = &injection.token else { return put!(code, "{core}.ɵɵinvalidFactoryDep({index})") };
            let function = match target {
                _ if injection.attribute.is_some() => "ɵɵinjectAttribute",
                FactoryTarget::Component | FactoryTarget::Directive | FactoryTarget::Pipe => "ɵɵdirectiveInject",
                FactoryTarget::Injectable | FactoryTarget::NgModule | FactoryTarget::Service => "ɵɵinject",
            };
            put!(code, "{core}.{function}(");
            self.imports.write(code, token);
            match flags(injection, target) {
                flags if flags == 0 || injection.attribute.is_some() => code.push(")"),
                flags => put!(code, ", {flags})"),
            }
        });
        code.push(")");
    }
}

fn flags(injection: &Injection, target: FactoryTarget) -> u8 {
    let flags = [
        (InjectFlag::Host, injection.is_host),
        (InjectFlag::OnlySelf, injection.is_self),
        (InjectFlag::SkipSelf, injection.skips_self),
        (InjectFlag::Optional, injection.is_optional),
        (InjectFlag::ForPipe, target == FactoryTarget::Pipe),
    ];
    flags.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag as u8).sum()
}
