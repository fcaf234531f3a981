use ngc_output::{Code, put};

use super::unless_off;
use crate::object::{Object, array};
use crate::*;

/// Where a module's declarations, imports and exports are written. Only the JIT compiler reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopePlacement {
    InDefinition,
    /// In [`Writer::ng_module_scope`], or nowhere.
    Apart,
}

impl Writer<'_> {
    pub fn ng_module(&mut self, module: &NgModule, placement: ScopePlacement) -> Code {
        let mut code = Code::new();
        let mut fields = self.define(&mut code, "NgModule");
        self.ng_module_fields(&mut fields, module, placement);
        drop(fields);
        code
    }

    /// The statement that gives the JIT compiler a module's scope, if it has one.
    pub fn ng_module_scope(&mut self, module: &NgModule) -> Code {
        let mut code = Code::new();
        let has_written_bootstrap = matches!(module.bootstrap, ClassList::Written(_));
        if !has_written_bootstrap
            && [&module.declarations, &module.imports, &module.exports].iter().all(|it| it.is_empty())
        {
            return code;
        }
        let (core, class) = (self.pool.core(), module.class.reference);
        put!(code, "(function () {{ {} && {core}.ɵɵsetNgModuleScope({class}, ", unless_off("ngJitMode"));
        let mut fields = Object::new(&mut code);
        self.scope_fields(&mut fields, module);
        if has_written_bootstrap {
            self.class_list(&mut fields, module, "bootstrap", &module.bootstrap);
        }
        drop(fields);
        code.push("); })();\n");
        code
    }

    /// The statement that makes a module known by its `id`, if it has one.
    pub fn ng_module_registration(&mut self, module: &NgModule) -> Code {
        let mut code = Code::new();
        if let Some(id) = &module.id {
            put!(code, "{}.ɵɵregisterNgModuleType({}, ", self.pool.core(), module.class.reference);
            code.append(id);
            code.push(");\n");
        }
        code
    }

    pub fn remote_scope(&mut self, scope: &RemoteScope) -> Code {
        let mut code = Code::new();
        put!(code, "{}.ɵɵsetComponentScope(", self.pool.core());
        self.imports.write(&mut code, &scope.component);
        for classes in [&scope.directives, &scope.pipes] {
            let is_delayed = scope.is_delayed && !classes.is_empty();
            code.push(if is_delayed { ", function () { return " } else { ", " });
            array(&mut code, classes, |code, class| self.imports.write(code, class));
            code.push(if is_delayed { "; }" } else { "" });
        }
        code.push(");\n");
        code
    }

    pub fn injector(&mut self, injector: &Injector) -> Code {
        let mut code = Code::new();
        let mut fields = self.define(&mut code, "Injector");
        self.injector_fields(&mut fields, injector);
        drop(fields);
        code
    }

    pub(crate) fn injector_fields(&mut self, fields: &mut Object, injector: &Injector) {
        fields.code("providers", injector.providers.as_ref());
        fields.list("imports", &injector.imports, |code, class| self.imports.write(code, class));
    }

    pub(crate) fn ng_module_fields(&mut self, fields: &mut Object, module: &NgModule, placement: ScopePlacement) {
        fields.set("type", module.class.reference);
        if let ClassList::Resolved(_) = module.bootstrap {
            self.class_list(fields, module, "bootstrap", &module.bootstrap);
        }
        if placement == ScopePlacement::InDefinition {
            self.scope_fields(fields, module);
        }
        fields.list("schemas", &module.schemas, Code::append);
        fields.code("id", module.id.as_ref());
    }

    fn scope_fields(&mut self, fields: &mut Object, module: &NgModule) {
        self.class_list(fields, module, "declarations", &module.declarations);
        self.class_list(fields, module, "imports", &module.imports);
        self.class_list(fields, module, "exports", &module.exports);
    }

    fn class_list(&mut self, fields: &mut Object, module: &NgModule, key: &str, list: &ClassList) {
        match list {
            ClassList::Written(expression) => fields.key(key).append(expression),
            ClassList::Resolved(classes) if classes.is_empty() => {}
            ClassList::Resolved(classes) => {
                let code = fields.key(key);
                code.push(if module.has_forward_references { "() => " } else { "" });
                array(code, classes, |code, class| self.imports.write(code, &class.value));
            }
        }
    }
}
