//! Reads a library's metadata from the `ɵ` members of its typings.

use std::sync::Arc;

use ngc_definitions::{Input, Named};
use ngc_program::*;
use ngc_template::Selector;

use crate::reader::Reader;
use crate::{ClassList, Context, Directive, Hosted, NgModule, Pipe, Role, Schemas};

impl<'p> Role<'p> {
    /// The references in it have an owner only if they name a package themselves. The others belong to whichever
    /// package the class was reached through.
    pub fn from_typings(cx: Context<'p>, class: Decl<'p>) -> Option<Self> {
        let reader = class.class().map(|_| Reader::new(cx, class))?;
        let arguments = |name| Some(reader.class.static_member(name)?.annotation.as_ref()?.arguments());
        if let Some(arguments @ [_, _, ..]) = arguments("ɵcmp").or_else(|| arguments("ɵdir")) {
            let is_component = reader.class.static_member("ɵcmp").is_some();
            return Some(Self::Directive(Arc::new(Directive { is_component, ..reader.declared_directive(arguments) })));
        }
        if let Some([_, name, rest @ ..]) = arguments("ɵpipe") {
            let is_standalone = rest.first().and_then(Type::as_bool) == Some(true);
            let meta =
                ngc_definitions::Pipe { class: reader.class_name(), name: name.as_str(), is_pure: true, is_standalone };
            return Some(Self::Pipe(Arc::new(Pipe { decl: class, meta })));
        }
        let [_, _, _, exports] = arguments("ɵmod")? else { return None };
        Some(Self::NgModule(Arc::new(NgModule {
            decl: class,
            meta: ngc_definitions::NgModule::default(),
            // Only the exports of a compiled module matter, and following the rest would read more files.
            declarations: ClassList::default(),
            imports: ClassList::default(),
            exports: reader.declared_classes(exports),
            bootstrap: ClassList::default(),
            import_groups: Vec::new(),
            providers: None,
            may_have_providers: true,
            schemas: Schemas::default(),
        })))
    }
}

impl<'p> Reader<'p> {
    fn declared_directive(self, arguments: &'p [Type]) -> Directive<'p> {
        let strings =
            |index: usize| arguments.get(index).into_iter().flat_map(Type::elements).filter_map(Type::as_str).collect();
        let selector = arguments[1].as_str();
        let meta = ngc_definitions::Directive {
            class: self.class_name(),
            selector,
            selectors: selector.and_then(|selector| Selector::parse_list(selector).ok()).unwrap_or_default(),
            export_as: strings(2),
            inputs: arguments
                .get(3)
                .into_iter()
                .flat_map(Type::properties)
                .map(|(name, it)| (name, input(name, it)))
                .collect(),
            outputs: aliases(arguments.get(4)),
            is_standalone: arguments.get(7).and_then(Type::as_bool) == Some(true),
            ..Default::default()
        };
        let mut directive = Directive { content_selectors: strings(6), ..Directive::new(self.decl, meta) };
        for entry in arguments.get(8).into_iter().flat_map(Type::elements) {
            let value =
                entry.property("directive").and_then(|it| self.cx.program.evaluate_type(self.module, it, None).ok());
            match value.as_ref().and_then(Value::as_class) {
                Some(class) => directive.hosted.push(Hosted {
                    class: class.clone(),
                    location: self.at(entry.span),
                    inputs: aliases(entry.property("inputs")),
                    outputs: aliases(entry.property("outputs")),
                }),
                None => directive.is_poisoned = true,
            }
        }
        directive
    }

    fn declared_classes(self, ty: &'p Type) -> ClassList<'p> {
        let mut list = ClassList::default();
        let value = self.cx.program.evaluate_type(self.module, ty, None).unwrap_or(Value::Undefined);
        for item in value
            .as_array()
            .unwrap_or(std::slice::from_ref(&value))
            .iter()
            .filter(|_| !matches!(ty.kind, TypeKind::Never))
        {
            let location = self.at(ty.span);
            match item.as_class() {
                Some(class) => list.classes.push(class.clone()),
                None => list.unresolved.push(Dynamic {
                    location,
                    expr: None,
                    cause: Cause::UnknownName,
                    cause_location: location,
                }),
            }
        }
        list
    }
}

/// Before Angular 16, the type of an input was just its alias.
fn input<'p>(name: &'p str, ty: &'p Type) -> Input<'p> {
    let is = |key| ty.property(key).and_then(Type::as_bool) == Some(true);
    let alias = ty.property("alias").unwrap_or(ty).as_str().unwrap_or(name);
    Input { alias, is_required: is("required"), is_signal: is("isSignal"), transform: None }
}

fn aliases(ty: Option<&Type>) -> Named<'_, &str> {
    ty.into_iter().flat_map(Type::properties).filter_map(|(name, alias)| Some((name, alias.as_str()?))).collect()
}
