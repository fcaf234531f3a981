//! Components' styles on their way from the analysis to the definitions, where another tool can replace them.

mod preprocess;

use ngc_decorators::{Component, Style};
use ngc_definitions::TemplateSource;
use ngc_diagnostics::FileId;
use ngc_program::Program;
use ngc_scope::{Resolution, ResolvedClass};

pub(crate) use preprocess::Preprocessor;

pub(crate) fn components<'r, 'p>(
    resolution: &'r Resolution<'p>,
) -> impl Iterator<Item = (&'r ResolvedClass<'p>, &'p Component<'p>)> {
    let classes = resolution.files.iter().flat_map(|file| &file.classes);
    classes.filter_map(|class| Some((class, class.analysis.directive()?.component.as_deref()?)))
}

/// The files of its template and its styles.
pub(crate) fn resources<'c>(component: &'c Component) -> impl Iterator<Item = FileId> + 'c {
    let template =
        matches!(component.meta.template_source, TemplateSource::File).then(|| component.meta.template.text.file());
    let styles = component
        .written_styles
        .iter()
        .filter_map(|&style| if let Style::File(file) = style { Some(file) } else { None });
    template.into_iter().chain(styles)
}

/// `next` is called once for each style, in order, and gives nothing for one that stays as it is. With
/// `externalRuntimeStyles` it gives an address rather than a text.
pub(crate) fn replace(program: &Program, component: &Component, mut next: impl FnMut() -> Option<String>) {
    let is_external = program.project.angular.external_runtime_styles;
    let (mut texts, mut addresses) = (Vec::new(), Vec::new());
    for &style in &component.written_styles {
        match (next(), style) {
            (Some(address), _) if is_external => addresses.push(address),
            (Some(text), _) => texts.push(text),
            (None, Style::File(file)) if is_external => {
                addresses.push(program.sources()[file].path.display().to_string())
            }
            (None, _) => texts.push(style.text(program.sources()).into()),
        }
    }
    component.meta.styles.replace(texts, addresses);
}
