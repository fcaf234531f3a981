//! How HTML treats particular elements. Names with a namespace get no special treatment.

use crate::schema;
use crate::text::lowercase;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Markup,
    RawText,
    TextWithEntities,
}

#[rustfmt::skip]
pub fn is_void(name: &str) -> bool {
    matches!(
        &*lowercase(name),
        "area" | "base" | "br" | "col" | "embed" | "hr" | "img" | "input" | "link" | "meta" | "param" | "source"
            | "track" | "wbr"
    )
}

pub fn content(prefix: &str, name: &str) -> Content {
    match &*lowercase(name) {
        "script" | "style" => Content::RawText,
        "textarea" => Content::TextWithEntities,
        "title" if prefix != "svg" => Content::TextWithEntities,
        _ => Content::Markup,
    }
}

pub fn ignores_first_newline(name: &str) -> bool {
    matches!(&*lowercase(name), "listing" | "pre" | "textarea")
}

/// Whether the end of its parent also ends the element.
pub fn has_optional_end_tag(name: &str) -> bool {
    let optional = ["dd", "li", "optgroup", "option", "p", "rb", "rp", "rt", "rtc", "tbody", "td", "tfoot", "th", "tr"];
    is_void(name) || optional.contains(&&*lowercase(name))
}

/// Whether the start of `next` ends the open element.
#[rustfmt::skip]
pub fn is_ended_by(open: &str, next: &str) -> bool {
    let enders: &[&str] = match &*lowercase(open) {
        "p" => &[
            "address", "article", "aside", "blockquote", "div", "dl", "fieldset", "footer", "form", "h1", "h2", "h3",
            "h4", "h5", "h6", "header", "hgroup", "hr", "main", "nav", "ol", "p", "pre", "section", "table", "ul",
        ],
        "thead" | "tbody" => &["tbody", "tfoot"],
        "tfoot" => &["tbody"],
        "tr" => &["tr"],
        "td" | "th" => &["td", "th"],
        "li" => &["li"],
        "dt" | "dd" => &["dt", "dd"],
        "rb" | "rt" | "rp" => &["rb", "rt", "rtc", "rp"],
        "rtc" => &["rb", "rtc", "rp"],
        "optgroup" => &["optgroup"],
        "option" => &["option", "optgroup"],
        _ => return false,
    };
    enders.contains(&&*lowercase(next))
}

pub fn own_namespace(name: &str) -> Option<&'static str> {
    match &*lowercase(name) {
        "svg" => Some("svg"),
        "math" => Some("math"),
        _ => (name == "foreignObject").then_some("svg"),
    }
}

pub fn passes_namespace_on(local_name: &str) -> bool {
    local_name != "foreignObject"
}

pub fn can_close_itself(name: &str) -> bool {
    name.starts_with(':')
        || is_void(name)
        || name.contains('-')
        || !(schema::has_element(name) || has_optional_end_tag(name) || ignores_first_newline(name))
}
