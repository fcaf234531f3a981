use ngc_diagnostics::Diagnostic;
use ngc_instructions::{HostAttribute, HostOptions, compile_host_bindings, selector_array};
use ngc_output::{Code, Quoted, put};
use ngc_runtime_shims::{Feature, InputFlag};

use super::queries::Queried;
use crate::object::{Object, OrNull, array};
use crate::*;

impl Writer<'_> {
    pub fn directive(&mut self, directive: &Directive) -> Result<Code, Vec<Diagnostic>> {
        let mut code = Code::new();
        let mut fields = self.define(&mut code, "Directive");
        self.directive_fields(&mut fields, directive, None)?;
        drop(fields);
        Ok(code)
    }

    pub(super) fn directive_fields(
        &mut self,
        fields: &mut Object,
        directive: &Directive,
        component: Option<&Component>,
    ) -> Result<(), Vec<Diagnostic>> {
        fields.set("type", directive.class.reference);
        if !directive.selectors.is_empty() {
            fields.set("selectors", selector_array(&directive.selectors));
        }
        if !directive.content_queries.is_empty() {
            self.query_function(
                fields.key("contentQueries"),
                directive.class,
                Queried::Content,
                &directive.content_queries,
            );
        }
        if !directive.view_queries.is_empty() {
            self.query_function(fields.key("viewQuery"), directive.class, Queried::View, &directive.view_queries);
        }
        self.host_fields(fields, directive)?;
        fields.map("inputs", directive.inputs.iter().map(|entry| (*entry.0, entry)), |code, (name, it)| {
            input(code, name, it)
        });
        fields.text_map("outputs", directive.outputs.iter().map(|(&name, &alias)| (name, alias)));
        fields.texts("exportAs", directive.export_as.iter().copied());
        fields.set_if(!directive.is_standalone, "standalone", false);
        fields.list("features", &self.features(directive, component), Code::append);
        Ok(())
    }

    fn host_fields(&mut self, fields: &mut Object, directive: &Directive) -> Result<(), Vec<Diagnostic>> {
        let host = &directive.host;
        let attributes = host.attributes.iter().map(|(&name, value)| match value {
            HostValue::Text(text) => (name, HostAttribute::Text(text)),
            HostValue::Expression(code) => (name, HostAttribute::Expression(code)),
        });
        let options = HostOptions {
            name: directive.class.name,
            selector: directive.selector,
            properties: &host.properties.values().collect::<Vec<_>>(),
            listeners: &host.listeners.values().collect::<Vec<_>>(),
            attributes: &attributes.collect::<Vec<_>>(),
            optional_chaining: directive.optional_chaining,
        };
        let compiled = compile_host_bindings(&options, &mut self.pool)?;
        fields.code("hostAttrs", compiled.attrs.as_ref());
        fields.set_if(compiled.vars > 0, "hostVars", compiled.vars);
        fields.code("hostBindings", compiled.function.as_ref());
        Ok(())
    }

    fn features(&mut self, directive: &Directive, component: Option<&Component>) -> Vec<Code> {
        let core = self.pool.core();
        let mut features = Vec::new();
        let mut add = |name: &str, arguments: &[&Code]| {
            let mut feature = Code::from(format!("{core}.ɵɵ{name}Feature"));
            if !arguments.is_empty() {
                feature.push("(");
                feature.list(arguments.iter().copied(), Code::append);
                feature.push(")");
            }
            features.push(feature);
        };
        match (&directive.providers, component.and_then(|component| component.view_providers.as_ref())) {
            (None, None) => {}
            (Some(providers), None) => add("Providers", &[providers]),
            (providers, Some(of_view)) => add("Providers", &[providers.as_ref().unwrap_or(&"[]".into()), of_view]),
        }
        if !directive.host_directives.is_empty() {
            add("HostDirectives", &[&self.host_directives(&directive.host_directives)]);
        }
        if directive.has_base_class {
            add("InheritDefinition", &[]);
        }
        if directive.has_on_changes {
            add("NgOnChanges", &[]);
        }
        if let Some(passed_input) = directive.control {
            add("Control", &[&OrNull(passed_input).to_string().into()]);
        }
        if let Some(component) = component.filter(|component| !component.styles.addresses().is_empty()) {
            let mut addresses = Code::new();
            array(&mut addresses, component.styles.addresses(), |code, address| put!(code, "{}", Quoted(address)));
            add("ExternalStyles", &[&addresses]);
        }
        let runtime = self.pool.runtime;
        if runtime.has(Feature::AnimateBindings)
            && !runtime.has(Feature::NoAnimationsFeature)
            && has_leave_animation(directive, component)
        {
            features.push(format!("{core}.ɵɵAnimationsFeature()").into());
        }
        features
    }

    fn host_directives(&mut self, directives: &[HostDirective]) -> Code {
        let is_delayed = directives.iter().any(|directive| directive.is_forward);
        let mut code = Code::from(if is_delayed { "function () { return " } else { "" });
        array(&mut code, directives, |code, directive| {
            if directive.inputs.is_none() && directive.outputs.is_none() {
                return self.imports.write(code, &directive.class.value);
            }
            let mut fields = Object::new(code);
            self.imports.write(fields.key("directive"), &directive.class.value);
            directive.write_exposed(&mut fields);
        });
        code.push(if is_delayed { "; }" } else { "" });
        code
    }
}

impl HostDirective<'_> {
    pub(crate) fn write_exposed(&self, fields: &mut Object) {
        for (key, exposed) in [("inputs", &self.inputs), ("outputs", &self.outputs)] {
            fields.texts(key, exposed.iter().flatten().flat_map(|(&name, &alias)| [name, alias]));
        }
    }
}

fn has_leave_animation(directive: &Directive, component: Option<&Component>) -> bool {
    const NAME: &str = "animate.leave";
    let is_animated = |element: &ngc_template::Element| {
        element.attributes.iter().any(|attribute| attribute.name == NAME)
            || element.inputs.iter().any(|input| input.name == NAME)
            || element.outputs.iter().any(|output| output.name == NAME)
    };
    let host = &directive.host;
    host.attributes.contains_key(NAME)
        || host.properties.contains_key(NAME)
        || host.listeners.contains_key(NAME)
        || component.is_some_and(|component| component.template.nodes.iter().any(|node| node.has_element(&is_animated)))
}

fn input(code: &mut Code, name: &str, input: &Input) {
    let flags = u8::from(input.is_signal) * InputFlag::SignalBased as u8
        + u8::from(input.transform.is_some()) * InputFlag::HasDecoratorTransform as u8;
    match input.spelled_out(name) {
        Some(names) => {
            put!(code, "[{flags}, ");
            code.append(&names);
            code.push("]");
        }
        None if flags != 0 => put!(code, "[{flags}, {}]", Quoted(name)),
        None => put!(code, "{}", Quoted(name)),
    }
}

impl Input<'_> {
    /// `"alias", "name", transform`, unless the name says it all.
    pub(crate) fn spelled_out(&self, name: &str) -> Option<Code> {
        (self.alias != name || self.transform.is_some()).then(|| {
            let mut code = Code::from(format!("{}, {}", Quoted(self.alias), Quoted(name)));
            if let Some(transform) = &self.transform {
                code.push(", ");
                code.append(transform);
            }
            code
        })
    }
}
