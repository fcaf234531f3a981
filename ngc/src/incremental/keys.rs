//! The semantic graph, as hashes: what each file's work depends on, and what other files can see of it.

use std::hash::{Hash, Hasher};

use ngc_decorators::{ClassList, Role};
use ngc_program::{Decl, Module, Program, Visibility};
use ngc_scope::{ResolvedClass, ResolvedFile};
use serde::{Deserialize, Serialize};

use super::{hash, hash_with};

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Keys {
    pub text: u64,
    /// Where its imports lead.
    pub targets: u64,
    /// What templates in other files can tell about its classes, beyond their declarations.
    pub public: u64,
    /// What the `ɵ` members of its declarations are made of.
    pub metadata: u64,
    /// Its templates, and where they get their scope from.
    pub templates: u64,
    /// All else that its JavaScript is made of.
    pub code: u64,
    pub has_global_effect: bool,
}

impl Keys {
    /// `file` is none for typings.
    pub fn of<'p>(program: &'p Program, module: &'p Module, file: Option<&ResolvedFile<'p>>) -> Self {
        let classes = file.map_or(&[][..], |file| &file.classes);
        let over_classes = |add: &dyn Fn(&ResolvedClass<'p>, &mut dyn Hasher)| {
            hash_with(|state| classes.iter().for_each(|it| add(it, state)))
        };
        let targets = module.requests.iter().filter_map(|request| program.resolved(module, request));
        Self {
            text: hash(&program.sources()[module.file].text),
            targets: hash_with(|state| targets.for_each(|target| target.path.as_os_str().hash(state))),
            public: over_classes(&|class, state| public(program, class, state)),
            metadata: over_classes(&|class, state| metadata(class, state)),
            templates: over_classes(&|class, state| templates(program, class, state)),
            code: hash_with(|state| {
                let Some(file) = file else { return };
                program.hash_imported_facts(module, state);
                (&file.removed_imports, &file.extra_imports, &file.reexports).hash(state);
                for class in classes {
                    (&class.dependencies, &class.deferred_names, &class.injector, &class.remote_scopes).hash(state);
                    class.analysis.directive().map(|it| it.component.as_ref().map(|it| &it.meta)).hash(state);
                }
            }),
            has_global_effect: module.has_global_effect(),
        }
    }
}

fn public<'p>(program: &'p Program, class: &ResolvedClass<'p>, mut state: &mut dyn Hasher) {
    let state = &mut state;
    let identity = |decl: Decl<'p>| (program.path(decl.module).as_os_str(), decl.name());
    let list = |list: &ClassList<'p>| list.classes.iter().map(|class| identity(class.decl)).collect::<Vec<_>>();
    let decl = class.analysis.decl;
    let Some(role) = &class.analysis.role else { return };
    (decl.name(), role.noun(), role.is_standalone()).hash(state);
    match role {
        Role::Pipe(pipe) => pipe.meta.name.hash(state),
        Role::NgModule(it) => (list(&it.declarations), list(&it.imports), list(&it.exports), it.schemas).hash(state),
        Role::Directive(directive) => {
            let meta = &directive.meta;
            (meta.selector, &meta.export_as, meta.inputs.as_slice(), meta.outputs.as_slice(), meta.control).hash(state);
            (&directive.content_selectors, directive.is_poisoned).hash(state);
            directive.component.as_ref().map(|component| component.meta.preserves_whitespace).hash(state);
            for hosted in &directive.hosted {
                (identity(hosted.class.decl), hosted.inputs.as_slice(), hosted.outputs.as_slice()).hash(state);
            }
            for transform in directive.transforms.values() {
                transform.accepts.map(|accepted| program.text(transform.module.at(accepted.span))).hash(state);
            }
            // Declarations leave out the types of private members, but templates can bind to them.
            let members = decl.class().into_iter().flat_map(|class| &class.members);
            let is_bound = |name: &str| meta.inputs.contains_key(name) || meta.outputs.contains_key(name);
            for member in members.filter(|it| it.visibility == Visibility::Private && is_bound(&it.name.name)) {
                program.text(decl.module.at(member.span)).hash(state);
            }
        }
    }
}

fn metadata(class: &ResolvedClass, mut state: &mut dyn Hasher) {
    let (analysis, state) = (class.analysis, &mut state);
    (&analysis.factory, &analysis.injectable, &analysis.service, analysis.is_jit, analysis.is_compiled()).hash(state);
    match &analysis.role {
        None => {}
        Some(Role::Pipe(pipe)) => pipe.meta.hash(state),
        Some(Role::NgModule(module)) => module.meta.hash(state),
        Some(Role::Directive(directive)) => (&directive.meta, &directive.content_selectors).hash(state),
    }
}

fn templates<'p>(program: &'p Program, class: &ResolvedClass<'p>, mut state: &mut dyn Hasher) {
    let state = &mut state;
    class.has_errors.hash(state);
    if let Some(component) = class.analysis.directive().and_then(|directive| directive.component.as_ref()) {
        let text = &component.meta.template.text;
        (text.as_str(), program.sources()[text.file()].path.as_os_str(), component.schemas).hash(state);
    }
    if let Some(scope) = &class.scope {
        (scope.is_poisoned, scope.module.map(|it| (program.path(it.module).as_os_str(), it.name()))).hash(state);
        // Those of a standalone component may come from a constant in another file.
        for item in scope.items.iter().filter(|item| scope.module.is_none() && item.through.is_none()) {
            (program.path(item.decl().module).as_os_str(), item.decl().name()).hash(state);
        }
    }
}
