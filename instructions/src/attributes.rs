//! The array that describes an element to the runtime: its attributes, and the names that directives may match.

use std::borrow::Cow;

use ngc_output::{Code, Quoted, put};
use ngc_runtime_shims::AttributeMarker;
use ngc_template::{Selector, SelectorError, split_namespace};

use crate::constants::Constant;
use crate::selector::write_selector;

#[derive(Default)]
pub struct Attributes<'t> {
    /// The array so far: plain attributes come first.
    array: Constant,
    project_as: Option<Selector>,
    pub classes: Option<&'t str>,
    pub styles: Option<&'t str>,
    /// Each with whether it is bound both ways, as such a name may appear a second time.
    bindings: Vec<(Cow<'t, str>, bool)>,
    template: Vec<&'t str>,
    translated: Vec<&'t str>,
}

impl<'t> Attributes<'t> {
    /// Adds the name of a plain attribute. The caller then writes its value to the result.
    pub fn plain(&mut self, name: &str) -> &mut Constant {
        let code = self.next_entry();
        match split_namespace(name) {
            (Some(namespace), name) => {
                put!(code, "{}, {}, {}, ", AttributeMarker::NamespaceUri as u8, Quoted(namespace), Quoted(name));
            }
            (None, name) => put!(code, "{}, ", Quoted(name)),
        }
        &mut self.array
    }

    pub fn project_as(&mut self, selector: &str) -> Result<(), SelectorError> {
        self.project_as = Selector::parse_list(selector)?.into_iter().next();
        Ok(())
    }

    /// The name of an input or an output.
    pub fn binding(&mut self, name: impl Into<Cow<'t, str>>) {
        add_once(&mut self.bindings, (name.into(), false));
    }

    pub fn two_way_binding(&mut self, name: &'t str) {
        add_once(&mut self.bindings, (name.into(), true));
    }

    /// A key of a `*` attribute.
    pub fn template_key(&mut self, name: &'t str) {
        add_once(&mut self.template, name);
    }

    pub fn translated_binding(&mut self, name: &'t str) {
        add_once(&mut self.translated, name);
    }

    /// Nothing if the array would be empty.
    pub fn finish(mut self) -> Option<Constant> {
        if let Some(selector) = self.project_as.take() {
            put!(self.next_entry(), "{}, ", AttributeMarker::ProjectAs as u8);
            write_selector(&mut self.array.code, &selector);
        }
        match self.classes.map(str::trim) {
            Some("") => self.section(AttributeMarker::Classes, [""]),
            classes => self.section(AttributeMarker::Classes, classes.unwrap_or("").split_whitespace()),
        }
        let declarations = style_declarations(self.styles.unwrap_or(""));
        self.section(AttributeMarker::Styles, declarations.iter().flat_map(|(name, value)| [name, *value]));
        let bindings = std::mem::take(&mut self.bindings);
        self.section(AttributeMarker::Bindings, bindings.iter().map(|(name, _)| &**name));
        let (template, translated) = (std::mem::take(&mut self.template), std::mem::take(&mut self.translated));
        self.section(AttributeMarker::Template, template);
        self.section(AttributeMarker::I18n, translated);
        if self.array.code.is_empty() {
            return None;
        }
        self.array.code.push("]");
        Some(self.array)
    }

    fn section<'a>(&mut self, marker: AttributeMarker, entries: impl IntoIterator<Item = &'a str>) {
        for (index, entry) in entries.into_iter().enumerate() {
            if index == 0 {
                put!(self.next_entry(), "{}", marker as u8);
            }
            put!(self.array.code, ", {}", Quoted(entry));
        }
    }

    fn next_entry(&mut self) -> &mut Code {
        let code = &mut self.array.code;
        code.push(if code.is_empty() { "[" } else { ", " });
        code
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// The names and values in a `style` attribute.
fn style_declarations(style: &str) -> Vec<(Cow<'_, str>, &str)> {
    let mut declarations = Vec::new();
    let (mut start, mut colon, mut depth, mut quote) = (0, None, 0, None);
    for (at, byte) in style.bytes().enumerate() {
        match (byte, colon) {
            (b'(', _) => depth += 1,
            (b')', _) => depth -= 1,
            (b'"' | b'\'', _) if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ if depth != 0 || quote.is_some() => {}
            (b':', None) if !style[start..at].trim().is_empty() => colon = Some(at),
            (b';', Some(colon_at)) => {
                declarations.push((hyphenate(style[start..colon_at].trim()), style[colon_at + 1..at].trim()));
                (start, colon) = (at + 1, None);
            }
            _ => {}
        }
    }
    declarations.extend(colon.map(|at| (hyphenate(style[start..at].trim()), style[at + 1..].trim())));
    declarations
}

/// `fontSize` becomes `font-size`.
pub fn hyphenate(name: &str) -> Cow<'_, str> {
    if !name.contains(char::is_uppercase) {
        return name.into();
    }
    let mut result = String::new();
    let mut follows_lowercase = false;
    for character in name.chars() {
        if follows_lowercase && character.is_ascii_uppercase() {
            result.push('-');
        }
        follows_lowercase = character.is_ascii_lowercase();
        result.extend(character.to_lowercase());
    }
    result.into()
}
