//! The types of the `ɵ` members in a `.d.ts`. They are how other builds learn a library's metadata.

use ngc_output::{Code, Quoted, put};
use ngc_runtime_shims::{Feature, Version};

use crate::object::{OrNull, array};
use crate::*;

pub fn factory(imports: &Imports, factory: &Factory) -> Code {
    let mut code = start(imports, "Factory", factory.class);
    let injections = if let Constructor::Injects(injections) = &factory.constructor { &injections[..] } else { &[] };
    let is_plain = |injection: &Injection| injection.attribute.is_none() && injection.flags().next().is_none();
    let described = if injections.iter().all(is_plain) { &[] } else { injections };
    tuple(&mut code, described, |code, injection| {
        if is_plain(injection) {
            return code.push("null");
        }
        code.push("{ ");
        match injection.attribute {
            Some(Some(name)) => put!(code, "attribute: {}; ", Quoted(name)),
            Some(None) => code.push("attribute: unknown; "),
            None => {}
        }
        injection.flags().for_each(|flag| put!(code, "{flag}: true; "));
        code.push("}");
    });
    finish(code)
}

/// For `@Service` too.
pub fn injectable(imports: &Imports, class: ClassName, runtime: Version) -> Code {
    if !runtime.has(Feature::UntypedInjectableDeclarations) {
        return finish(start(imports, "Injectable", class));
    }
    format!("{}.ɵɵInjectableDeclaration<any>", imports.core()).into()
}

pub fn injector(imports: &Imports, class: ClassName) -> Code {
    finish(start(imports, "Injector", class))
}

pub fn pipe(imports: &Imports, pipe: &Pipe) -> Code {
    let mut code = start(imports, "Pipe", pipe.class);
    put!(code, ", {}, {}", OrNull(pipe.name), pipe.is_standalone);
    finish(code)
}

/// The lists are the declarations, the imports and the exports.
pub fn ng_module(imports: &mut Imports, class: ClassName, lists: [Vec<&ClassReference>; 3]) -> Code {
    let mut code = start(imports, "NgModule", class);
    for list in lists {
        tuple(&mut code, list, |code, class| type_of(imports, code, class));
    }
    finish(code)
}

pub fn directive(imports: &mut Imports, directive: &Directive, component: Option<&Component>) -> Code {
    let mut code = start(imports, if component.is_some() { "Component" } else { "Directive" }, directive.class);
    match directive.selector {
        Some(selector) => put!(code, ", {}", Quoted(&selector.replace('\n', ""))),
        None => code.push(", never"),
    }
    strings(&mut code, directive.export_as.iter().copied());
    code.push(", {");
    for (name, Input { alias, is_required, is_signal, .. }) in &directive.inputs {
        let signal = if *is_signal { " \"isSignal\": true;" } else { "" };
        put!(code, " {}: {{ \"alias\": {}; \"required\": {is_required};{signal} }};", Quoted(name), Quoted(alias));
    }
    code.push(if directive.inputs.is_empty() { "}, " } else { " }, " });
    aliases(&mut code, Some(&directive.outputs));
    strings(&mut code, directive.content_queries.iter().map(|query| query.property));
    strings(&mut code, component.iter().flat_map(|component| &component.template.content_selectors).copied());
    put!(code, ", {}", directive.is_standalone);
    tuple(&mut code, &directive.host_directives, |code, hosted| {
        code.push("{ directive: ");
        type_of(imports, code, &hosted.class);
        code.push("; inputs: ");
        aliases(code, hosted.inputs.as_ref());
        code.push("; outputs: ");
        aliases(code, hosted.outputs.as_ref());
        code.push("; }");
    });
    finish(code)
}

fn start(imports: &Imports, what: &str, class: ClassName) -> Code {
    let mut code = Code::from(format!("{}.ɵɵ{what}Declaration<{}", imports.core(), class.name));
    if class.type_parameter_count > 0 {
        put!(code, "<{}>", vec!["any"; class.type_parameter_count].join(", "));
    }
    code
}

fn finish(mut code: Code) -> Code {
    code.push(">");
    code
}

/// The next type argument: a tuple, or `never` in place of an empty one.
fn tuple<T>(code: &mut Code, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Code, T)) {
    let mut items = items.into_iter().peekable();
    code.push(", ");
    if items.peek().is_some() { array(code, items, write) } else { code.push("never") }
}

fn strings<'a>(code: &mut Code, items: impl IntoIterator<Item = &'a str>) {
    tuple(code, items, |code, text| put!(code, "{}", Quoted(text)));
}

fn aliases(code: &mut Code, aliases: Option<&Named<&str>>) {
    code.push("{");
    for (name, alias) in aliases.into_iter().flatten() {
        put!(code, " {}: {};", Quoted(name), Quoted(alias));
    }
    code.push(if aliases.is_none_or(Named::is_empty) { "}" } else { " }" });
}

fn type_of(imports: &mut Imports, code: &mut Code, class: &ClassReference) {
    code.push("typeof ");
    imports.write(code, &class.ty);
}
