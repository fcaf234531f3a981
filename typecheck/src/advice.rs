//! What to do about an unknown name: import the class that has it, or correct a typo.

use std::sync::OnceLock;

use ngc_diagnostics::{FileId, Sources, nearest_name};
use ngc_template::{Element, Selector, Structural, Subject as Markup, schema};

use crate::model::{Applied, Subject};

/// Every directive and pipe that the project has or could import.
#[derive(Debug, Default)]
pub struct Catalog {
    pub directives: Vec<KnownDirective>,
    /// By the name that templates use.
    pub pipes: Vec<(String, Provider)>,
}

#[derive(Debug)]
pub struct KnownDirective {
    pub selectors: Vec<Selector>,
    pub inputs: Vec<String>,
    pub export_as: Vec<String>,
    pub provider: Provider,
}

/// The class to import: the directive or pipe if it is standalone, or else an NgModule that exports it.
#[derive(Clone, Debug)]
pub struct Provider {
    pub class: String,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Package(String),
    File(FileId),
}

pub struct Advice<'a> {
    sources: &'a Sources,
    /// Most builds have no error, so the catalog is made only for the first.
    make_catalog: &'a (dyn Fn() -> Catalog + Sync),
    catalog: OnceLock<Catalog>,
}

impl<'a> Advice<'a> {
    pub fn new(sources: &'a Sources, make_catalog: &'a (dyn Fn() -> Catalog + Sync)) -> Self {
        Self { sources, make_catalog, catalog: OnceLock::new() }
    }

    pub(crate) fn element(&self, subject: &Subject, element: &Element) -> Option<String> {
        let name = element.local_name();
        let names = |known: &'_ KnownDirective| known.selectors.iter().any(|it| it.element.as_deref() == Some(name));
        let selectors = self.catalog().directives.iter().flat_map(|known| &known.selectors);
        self.directive(subject, &Markup::of_element(element), names)
            .or_else(|| spelling(name, selectors.filter_map(|selector| selector.element.as_deref())))
            .or_else(|| {
                name.contains('-').then(|| "If it is a web component, add CUSTOM_ELEMENTS_SCHEMA to 'schemas'.".into())
            })
    }

    pub(crate) fn input(
        &self,
        subject: &Subject,
        element: &Element,
        present: &[Applied],
        name: &str,
    ) -> Option<String> {
        let inputs = present.iter().flat_map(|directive| &directive.inputs).map(|input| input.name.as_str());
        self.directive(subject, &Markup::of_element(element), |known| known.inputs.iter().any(|input| input == name))
            .or_else(|| spelling(name, inputs.chain(schema::properties(element.name).collect::<Vec<&str>>())))
            .or_else(|| name.contains('-').then(|| format!("To set an attribute, bind to [attr.{name}].")))
    }

    pub(crate) fn export(&self, subject: &Subject, element: &Element, name: &str) -> Option<String> {
        self.directive(subject, &Markup::of_element(element), |known| known.export_as.iter().any(|it| it == name))
    }

    pub(crate) fn structural(&self, subject: &Subject, template: &Structural) -> Option<String> {
        self.directive(subject, &Markup::of_structural(template), |_| true)
    }

    pub(crate) fn pipe(&self, subject: &Subject, name: &str) -> Option<String> {
        let pipes = &self.catalog().pipes;
        match pipes.iter().find(|(known, _)| known == name) {
            Some((_, provider)) => Some(self.import(subject, provider)),
            None => spelling(name, pipes.iter().map(|(known, _)| known.as_str())),
        }
    }

    fn directive(
        &self,
        subject: &Subject,
        markup: &Markup,
        is_wanted: impl Fn(&KnownDirective) -> bool,
    ) -> Option<String> {
        let fits = |known: &&KnownDirective| is_wanted(known) && known.selectors.iter().any(|it| markup.matches(it));
        Some(self.import(subject, &self.catalog().directives.iter().find(fits)?.provider))
    }

    fn import(&self, subject: &Subject, provider: &Provider) -> String {
        let from = match &provider.origin {
            Origin::File(file) if *file == subject.class.file => String::new(),
            Origin::File(file) => {
                format!(
                    " from '{}'",
                    ngc_program::relative_import(&self.sources[subject.class.file].path, &self.sources[*file].path)
                )
            }
            Origin::Package(specifier) => format!(" from '{specifier}'"),
        };
        let declarer = if subject.is_standalone { "" } else { "the NgModule that declares " };
        format!("Add {}{from} to the 'imports' of {declarer}{}.", provider.class, subject.class.name)
    }

    fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(self.make_catalog)
    }
}

pub(crate) fn spelling<'n>(name: &str, known: impl IntoIterator<Item = &'n str>) -> Option<String> {
    nearest_name(name, known).map(|meant| format!("Did you mean '{meant}'?"))
}
