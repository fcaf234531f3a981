//! Finds all that the project could import, for advice.

use indexmap::IndexSet;
use ngc_decorators::Role;
use ngc_program::Reference;
use ngc_project::Resolver;
use ngc_scope::{Item, Resolution};

use crate::advice::{Catalog, KnownDirective, Origin, Provider};

/// Searched even if no file imports them yet.
const COMMON_PACKAGES: [&str; 4] = ["@angular/common", "@angular/forms", "@angular/forms/signals", "@angular/router"];

/// The project's own classes come before those of packages, and of each, standalone classes before NgModules.
pub(crate) fn catalog<'p>(resolution: &Resolution<'p>) -> Catalog {
    let (registry, program) = (&resolution.registry, resolution.registry.cx.program);
    let own = resolution
        .files
        .iter()
        .flat_map(|file| &file.analysis.classes)
        .map(|class| (class.decl, class.decl.name(), Origin::File(class.decl.module.file)));

    let requests = program.own_modules().flat_map(|module| &module.requests).map(|request| request.specifier.as_str());
    let specifiers: IndexSet<_> =
        COMMON_PACKAGES.into_iter().chain(requests.filter(|it| !it.starts_with('.'))).collect();
    let resolver = Resolver::new(&program.files, &program.project);
    let importer = program.project.root_files.first().unwrap_or(&program.project.tsconfig);
    let entry_point = |specifier: &str| {
        let path = resolver.resolve(importer, specifier)?.path;
        Some(program.module(program.files.read(&path).ok().filter(|_| ngc_project::is_declaration_file(&path))?).decl())
    };
    let packaged = specifiers.into_iter().filter_map(|specifier| Some((specifier, entry_point(specifier)?))).flat_map(
        |(specifier, module)| {
            let public = program.exported_names(module).filter(|name| !name.starts_with('ɵ'));
            public.filter_map(move |name| {
                Some((program.export(module, name)?.decl, name, Origin::Package(specifier.to_owned())))
            })
        },
    );

    let mut importable: Vec<_> = own
        .chain(packaged)
        .filter_map(|(class, name, origin)| {
            Some((registry.item(&Reference::new(class, None))?, Provider { class: name.to_owned(), origin }))
        })
        .collect();
    importable
        .sort_by_key(|(item, provider)| (matches!(provider.origin, Origin::Package(_)), !item.role.is_standalone()));
    let mut catalog = Catalog::default();
    for (item, provider) in importable {
        let mut add = |item: Item<'p>| match &item.role {
            Role::Pipe(pipe) => catalog.pipes.extend(pipe.meta.name.map(|name| (name.to_owned(), provider.clone()))),
            Role::Directive(directive) => catalog.directives.push(KnownDirective {
                selectors: directive.meta.selectors.clone(),
                inputs: registry
                    .lineage(directive)
                    .iter()
                    .flat_map(|it| it.meta.inputs.values())
                    .map(|it| it.alias.to_owned())
                    .collect(),
                export_as: directive.meta.export_as.iter().map(|&name| name.to_owned()).collect(),
                provider: provider.clone(),
            }),
            Role::NgModule(_) => {}
        };
        match item.role {
            Role::NgModule(_) => resolution.modules.for_each_export(registry, &item, &mut add),
            _ if item.role.is_standalone() => add(item),
            _ => {}
        }
    }
    catalog
}
