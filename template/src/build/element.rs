use std::sync::Arc;

use ngc_runtime_shims::Feature;

use super::Builder;
use super::attributes::Bindings;
use crate::html::{self, Siblings, Whitespace};
use crate::i18n::Annotation;
use crate::*;

/// An element that is no part of the view.
pub enum Resource<'s> {
    Script,
    Style,
    Stylesheet { url: Option<&'s str> },
}

impl<'s> Builder<'s> {
    pub(super) fn element(&mut self, markup: &html::Element<'s>) -> Option<Node<'s>> {
        match self.resource(markup) {
            Some(Resource::Script) => return None,
            Some(Resource::Style) => {
                if let [html::Node::Text(css)] = &markup.children[..] {
                    self.template.styles.push(self.decoder.plain(css.span, Whitespace::Keep).text);
                }
                return None;
            }
            Some(Resource::Stylesheet { url: Some(url) }) if is_relative(url) => {
                self.template.style_urls.push(url);
                return None;
            }
            _ => {}
        }
        let kind = self.element_kind(markup);
        let i18n = self.element_i18n(markup);
        let Bindings { mut element, structural } = self.bindings(markup, kind);

        let outer = (self.whitespace, self.is_in_message);
        self.whitespace = self.whitespace.inside(markup);
        self.is_in_message |= matches!(i18n, Some(ElementI18n::Message(_)));
        element.children = if markup.attributes.iter().any(|attribute| attribute.name == "ngNonBindable") {
            self.verbatim(&markup.children)
        } else {
            self.nodes(&markup.children)
        };
        (self.whitespace, self.is_in_message) = outer;

        element.i18n = i18n;
        if let ElementKind::NgContent { selector } = kind {
            self.template.content_selectors.push(selector);
        }
        Some(match structural {
            Some(clauses) => {
                let (attributes, inputs, variables) = (clauses.attributes, clauses.inputs, clauses.variables);
                Node::Structural(Box::new(Structural { id: self.next_id(), attributes, inputs, variables, element }))
            }
            None => Node::Element(Box::new(element)),
        })
    }

    /// An element without attributes or children.
    pub(super) fn bare_element(&mut self, markup: &html::Element<'s>, kind: ElementKind<'s>) -> Element<'s> {
        Element {
            id: self.next_id(),
            kind,
            name: markup.name,
            attributes: Vec::new(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            references: Vec::new(),
            variables: Vec::new(),
            children: Vec::new(),
            i18n: None,
            span: markup.span(),
            start_span: markup.start_span,
            end_span: markup.end_span,
        }
    }

    pub(super) fn resource(&self, markup: &html::Element<'s>) -> Option<Resource<'s>> {
        let (namespace, local_name) = split_namespace(markup.name);
        let is_html = namespace.is_none_or(|namespace| {
            self.version.has(Feature::PrefixedStyleElements) && !matches!(namespace, "svg" | "math")
        });
        if local_name.eq_ignore_ascii_case("script") && (is_html || self.version.has(Feature::NoSvgScripts)) {
            Some(Resource::Script)
        } else if is_html && local_name.eq_ignore_ascii_case("style") {
            Some(Resource::Style)
        } else if is_html
            && local_name.eq_ignore_ascii_case("link")
            && self.value_of(markup, "rel") == Some("stylesheet")
        {
            Some(Resource::Stylesheet { url: self.value_of(markup, "href") })
        } else {
            None
        }
    }

    fn value_of(&self, markup: &html::Element<'s>, name: &str) -> Option<&'s str> {
        let attribute = markup.attributes.iter().rfind(|attribute| attribute.name.eq_ignore_ascii_case(name))?;
        Some(self.decoder.attribute(attribute).text).filter(|value| !value.is_empty())
    }

    fn element_kind(&self, markup: &html::Element<'s>) -> ElementKind<'s> {
        match split_namespace(markup.name).1 {
            "ng-container" => ElementKind::NgContainer,
            "ng-template" => ElementKind::NgTemplate,
            name if name.eq_ignore_ascii_case("ng-content") => {
                ElementKind::NgContent { selector: self.value_of(markup, "select").unwrap_or("*") }
            }
            _ => ElementKind::Plain,
        }
    }

    fn element_i18n(&mut self, markup: &html::Element<'s>) -> Option<ElementI18n<'s>> {
        if let Some(message) = self.content_message(markup) {
            return Some(ElementI18n::Message(message));
        }
        match self.annotation(markup.start_span)? {
            Annotation::Enclosure(names) => Some(ElementI18n::Placeholders(names)),
            _ => None,
        }
    }

    fn content_message(&mut self, markup: &html::Element<'s>) -> Option<Arc<Message<'s>>> {
        let marker = markup.attributes.iter().find(|attribute| attribute.name == "i18n")?;
        if self.is_in_message && !markup.children.is_empty() {
            self.error(markup.span(), "This element is in a translated section already. Remove its `i18n` attribute.");
            return None;
        }
        let children = Siblings::new(&markup.children, self.whitespace.inside(markup));
        self.translator.content(self.decoder.attribute(marker).text, children)
    }
}

fn is_relative(url: &str) -> bool {
    let scheme =
        url.split_once(':').map(|(scheme, _)| scheme).filter(|it| !it.is_empty() && !it.contains(['/', '?', '#']));
    !url.starts_with('/') && matches!(scheme, None | Some("package" | "asset"))
}
