use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_instructions::{
    DeferDependencies, I18nOptions, SourceLocations, Target, TemplateOptions, compile_template, scope_styles,
};
use ngc_output::{Code, Quoted, put};
use ngc_runtime_shims::{Feature, ViewEncapsulation};
use ngc_template::Defer;
use rustc_hash::FxHashMap;

use crate::imports::Member;
use crate::object::{Object, array};
use crate::*;

impl Writer<'_> {
    /// Scopes a component's styles. Call it for each component of a file before writing any, since a style that
    /// occurs twice is shared.
    pub fn prepare_styles(&mut self, component: &Component) -> Result<Vec<String>, Vec<Diagnostic>> {
        let mut styles = Vec::new();
        for style in component.styles.texts() {
            let scoped = scope_styles(style, component.encapsulation, self.pool.runtime).map_err(|error| {
                let location = component.template.text.location(Span::at(0));
                let message = format!("A style of this template's component cannot be scoped: {error}");
                vec![Diagnostic::error(Ng::TemplateParseError, location, message)]
            })?;
            if !scoped.trim().is_empty() {
                self.pool.announce_string(&scoped);
                styles.push(scoped);
            }
        }
        Ok(styles)
    }

    /// `styles` come from [`Self::prepare_styles`].
    pub fn component(
        &mut self,
        directive: &Directive,
        component: &Component,
        dependencies: &Dependencies,
        styles: &[String],
    ) -> Result<Code, Vec<Diagnostic>> {
        let mut code = Code::new();
        let mut fields = self.define(&mut code, "Component");
        self.directive_fields(&mut fields, directive, Some(component))?;
        self.selector_attributes_field(&mut fields, directive);
        self.template_fields(&mut fields, directive, component, dependencies)?;
        self.dependencies_field(&mut fields, directive.class, dependencies);
        fields.list("styles", styles, |code, style| code.push(&self.pool.string(style)));
        let encapsulation = match component.encapsulation {
            ViewEncapsulation::Emulated if styles.is_empty() && component.styles.addresses().is_empty() => {
                ViewEncapsulation::None
            }
            chosen => chosen,
        };
        fields.set_if(encapsulation != ViewEncapsulation::Emulated, "encapsulation", encapsulation as u8);
        fields.map("data", component.animations.iter().map(|animations| ("animation", animations)), Code::append);
        match &component.change_detection {
            None => {}
            Some(Strategy::Known(strategy)) if *strategy == self.pool.runtime.default_change_detection() => {}
            Some(Strategy::Known(strategy)) => fields.set("changeDetection", *strategy as u8),
            Some(Strategy::Written(strategy)) => fields.key("changeDetection").append(strategy),
        }
        drop(fields);
        Ok(code)
    }

    fn selector_attributes_field(&mut self, fields: &mut Object, directive: &Directive) {
        let Some(first) = directive.selectors.first().filter(|_| !self.pool.runtime.has(Feature::NoSelectorAttributes))
        else {
            return;
        };
        let classes = (!first.classes.is_empty()).then(|| ("class".to_owned(), first.classes.join(" ")));
        let mut pairs = Code::new();
        array(&mut pairs, classes.iter().chain(&first.attributes), |code, (name, value)| {
            put!(code, "{}, {}", Quoted(name), Quoted(value))
        });
        if pairs.text() != "[]" {
            fields.set("attrs", self.pool.constant(pairs.text()));
        }
    }

    fn template_fields(
        &mut self,
        fields: &mut Object,
        directive: &Directive,
        component: &Component,
        dependencies: &Dependencies,
    ) -> Result<(), Vec<Diagnostic>> {
        let loaders = dependencies.deferred.iter().filter_map(|(block, loader)| Some((*block, loader.as_ref()?)));
        let loaders: FxHashMap<_, _> =
            loaders.map(|(block, it)| (block, self.defer_loader(it, Imports::write_hoisted))).collect();
        let loader_of = |block: &Defer| loaders.get(&block.body.id).cloned();
        let options = TemplateOptions {
            name: directive.class.name,
            target: if dependencies.is_dom_only { Target::DomOnly } else { Target::Directives },
            optional_chaining: directive.optional_chaining,
            defer: match loaders.values().next() {
                Some(loader) if dependencies.has_shared_loader => DeferDependencies::PerComponent(loader),
                _ => DeferDependencies::PerBlock(&loader_of),
            },
            foreign_components: &component.foreign_components,
            i18n: I18nOptions {
                context_path: &component.context_path,
                use_external_ids: component.uses_external_message_ids,
            },
            source_locations: component.located.as_ref().map(|(path, source)| SourceLocations { path, source }),
        };
        let compiled = compile_template(&component.template, &options, &mut self.pool)?;
        compiled.content_selectors.iter().for_each(|selectors| fields.set("ngContentSelectors", selectors));
        fields.set("decls", compiled.decls);
        fields.set("vars", compiled.vars);
        fields.code("consts", compiled.consts.as_ref());
        fields.key("template").append(&compiled.function);
        Ok(())
    }

    fn dependencies_field(&mut self, fields: &mut Object, class: ClassName, dependencies: &Dependencies) {
        if let Timing::Runtime(imports) = &dependencies.timing {
            let code = fields.key("dependencies");
            put!(code, "{}.ɵɵgetComponentDepsFactory(", self.pool.core());
            code.list([&class.reference.into()].into_iter().chain(imports), Code::append);
            code.push(")");
        } else if !dependencies.eager.is_empty() {
            let code = fields.key("dependencies");
            code.push(if matches!(dependencies.timing, Timing::Delayed) { "() => " } else { "" });
            array(code, &dependencies.eager, |code, dependency| self.imports.write(code, &dependency.class));
        }
    }
}

impl<'a> Writer<'a> {
    pub(crate) fn defer_loader(
        &mut self,
        loader: &DeferLoader,
        write: fn(&mut Imports<'a>, &mut Code, &Expression),
    ) -> Code {
        let dependencies = match loader {
            DeferLoader::Written(function) => return function.clone(),
            DeferLoader::Of(dependencies) => dependencies,
        };
        let mut code = Code::from("() => ");
        array(&mut code, dependencies, |code, dependency| match dependency {
            Deferred::Loaded(class) => write(&mut self.imports, code, class),
            Deferred::Lazy { specifier, name } => {
                put!(code, "import({}).then(m => m{})", Quoted(specifier), Member(name))
            }
        });
        code
    }
}
