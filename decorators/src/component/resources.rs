//! A component's template and styles, written in place or in files.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use ngc_definitions::{Styles, TemplateSource};
use ngc_diagnostics::{Diagnostic, FileId, Ng, Sources};
use ngc_program::*;
use ngc_project::normalize;
use ngc_runtime_shims::Feature;
use ngc_template::{Delimiters, Options, Template, TemplateText};

use crate::reader::{Fields, Reader};

const PREPROCESSED: [&str; 4] = ["scss", "sass", "less", "styl"];

#[derive(Clone, Copy, Debug)]
pub enum Style<'p> {
    File(FileId),
    /// In `styles`.
    Inline(&'p str),
    /// In a `<style>` element.
    Element(&'p str),
}

impl<'p> Style<'p> {
    pub fn text(self, sources: &'p Sources) -> &'p str {
        match self {
            Self::File(file) => &sources[file].text,
            Self::Inline(text) | Self::Element(text) => text,
        }
    }
}

impl<'p> Reader<'p> {
    /// The template, where it is, and whether it keeps its whitespace. After an error it is empty.
    pub(super) fn template(
        self,
        decorator: &Decorator,
        fields: &Fields<'p>,
        errors: &mut Vec<Diagnostic>,
    ) -> (Template<'p>, TemplateSource, bool) {
        let read = || Ok((self.flag(fields, "preserveWhitespaces")?, self.template_text(decorator, fields)?));
        let (preserves, (text, source)) = read().unwrap_or_else(|error: Box<Diagnostic>| {
            errors.push(*error);
            (None, (TemplateText::standing_for(self.at(decorator.span), ""), TemplateSource::Computed))
        });
        let delimiters = self.read_delimiters(fields).unwrap_or_else(|error| {
            errors.push(*error);
            Delimiters::BRACES
        });
        let options = Options {
            delimiters,
            preserve_whitespaces: preserves.unwrap_or(self.options.preserve_whitespaces),
            legacy_message_ids: self.options.enable_i18n_legacy_message_id_format,
            normalize_icu_line_endings: self.options.i18n_normalize_line_endings_in_icus,
            ..Options::new(self.options.release.version, self.options.core_version)
        };
        (Template::parse(text, &options, self.cx.strings), source, options.preserve_whitespaces)
    }

    fn read_delimiters(self, fields: &Fields<'p>) -> Result<Delimiters<'p>> {
        let (Some(expr), false) = (fields.get("interpolation"), self.options.has(Feature::NoCustomInterpolation))
        else {
            return Ok(Delimiters::BRACES);
        };
        let value = self.evaluate(expr)?;
        let Some([Value::String(start), Value::String(end)]) = value.as_array() else {
            return Err(value.misplaced(self.at(expr.span), "'interpolation' must be an array of two strings"));
        };
        Delimiters::new(self.keep(start), self.keep(end))
            .or_else(|message| self.fail(Ng::ValueHasWrongType, expr.span, message))
    }

    fn template_text(self, decorator: &Decorator, fields: &Fields<'p>) -> Result<(TemplateText<'p>, TemplateSource)> {
        let sources = self.cx.program.sources();
        if let Some(address) = fields.get("templateUrl") {
            let file = self.resource(self.string(address, "'templateUrl'")?, address)?;
            return Ok((TemplateText::external(file, &sources[file].text), TemplateSource::File));
        }
        let Some(expr) = fields.get("template") else {
            return self.fail(
                Ng::ComponentMissingTemplate,
                decorator.span,
                "A component needs a 'template' or a 'templateUrl'.",
            );
        };
        if expr.as_str().is_some() {
            let text = TemplateText::literal(self.at(expr.span), &sources[self.module.file].text, self.cx.strings);
            return Ok((text, TemplateSource::Literal(self.quote(expr))));
        }
        let text = self.as_string(&self.evaluate_here(expr)?, expr.span, "A template")?;
        let name = format!("{} ({} template)", self.cx.program.path(self.module).display(), self.decl.name());
        // Classes in different scopes can have one name.
        let names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} {number}")));
        let mut files = names.map(|name| sources.add(name.into(), text.to_owned()));
        let file = files.find(|&file| sources[file].text == text).expect("the names never end");
        Ok((TemplateText::computed(file, text), TemplateSource::Computed))
    }

    pub(super) fn as_written(self, styles: &[Style<'p>]) -> Styles<'p> {
        let sources = self.cx.program.sources();
        let (mut texts, mut addresses) = (Vec::new(), Vec::new());
        for &style in styles {
            match style {
                Style::File(file) if self.options.external_runtime_styles => {
                    addresses.push(sources[file].path.to_string_lossy().into_owned());
                }
                _ => texts.push(style.text(sources)),
            }
        }
        Styles::new(texts, addresses)
    }

    pub(super) fn styles(
        self,
        fields: &Fields<'p>,
        template: &Template<'p>,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Style<'p>>> {
        let mut addresses = Vec::new();
        match (fields.get("styleUrl"), fields.get("styleUrls")) {
            (Some(one), Some(_)) => {
                return self.fail(
                    Ng::ComponentInvalidStyleUrls,
                    one.span,
                    "A component has either 'styleUrl' or 'styleUrls'.",
                );
            }
            (Some(one), None) => addresses.push((self.string(one, "'styleUrl'")?, one)),
            (None, Some(list)) => self.style_addresses(list, &mut addresses)?,
            (None, None) => {}
        }
        if let Some(expr) = fields.get("templateUrl").or(fields.get("template")) {
            addresses.extend(template.style_urls.iter().map(|&address| (address, expr)));
        }
        let mut styles = Vec::new();
        for (address, expr) in addresses {
            match self.resource(address, expr) {
                Ok(file) => styles.push(Style::File(file)),
                Err(error) => errors.push(*error),
            }
        }
        styles.extend(fields.read("styles", |expr| self.inline_styles(expr))?.into_iter().flatten().map(Style::Inline));
        styles.extend(template.styles.iter().copied().map(Style::Element));
        Ok(styles)
    }

    fn inline_styles(self, expr: &'p Expr) -> Result<Vec<&'p str>> {
        let value = self.evaluate_here(expr)?;
        value.as_array().unwrap_or_default().iter().try_for_each(|style| self.require_visible(style))?;
        self.text(&value).map_or_else(|| self.as_strings(&value, expr.span, "'styles'"), |only| Ok(vec![only]))
    }

    fn style_addresses(self, list: &'p Expr, addresses: &mut Vec<(&'p str, &'p Expr)>) -> Result<()> {
        let Some(items) = list.as_array() else {
            let all = self.as_strings(&self.evaluate(list)?, list.span, "'styleUrls'")?;
            addresses.extend(all.into_iter().map(|address| (address, list)));
            return Ok(());
        };
        for item in items {
            match &item.kind {
                ExprKind::Spread(inner) => self.style_addresses(inner, addresses)?,
                _ => addresses.push((self.string(item, "The address of a style")?, item)),
            }
        }
        Ok(())
    }

    fn resource(self, address: &str, expr: &Expr) -> Result<FileId> {
        let program = self.cx.program;
        let places: Vec<PathBuf> = match address.strip_prefix('/') {
            Some(rooted) => program.root_dirs().iter().map(|root| normalize(&root.join(rooted))).collect(),
            None => {
                let beside = normalize(&program.path(self.module).with_file_name(address.replace('\\', "/")));
                std::iter::once(beside.clone()).chain(program.resolver.in_other_root_dirs(&beside)).collect()
            }
        };
        let is_preprocessed =
            |path: &Path| path.extension().is_some_and(|it| PREPROCESSED.iter().any(|known| it == *known));
        let mut reason = "it does not exist".to_owned();
        for place in places {
            // A build may have compiled the stylesheet beforehand.
            let compiled = is_preprocessed(&place).then(|| place.with_extension("css"));
            for path in std::iter::once(place).chain(compiled) {
                match program.files.read(&path) {
                    Ok(file) => return Ok(file),
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    Err(error) => reason = error.to_string(),
                }
            }
        }
        self.fail(Ng::ComponentResourceNotFound, expr.span, format!("Cannot read '{address}': {reason}."))
    }
}
