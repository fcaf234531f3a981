//! Adds the component's attributes to a selector list whose hosts are marked.

use super::comments::COMMENT;
use super::host::{HOST, REPEATED_HOST};
use super::scan::{parenthesized, split_list, strip_prefix_ignoring_case, syntax, top_level};

const CONTENT_ATTRIBUTE: &str = "[_ngcontent-%COMP%]";
const HOST_ATTRIBUTE: &str = "[_nghost-%COMP%]";

/// With `is_nested`, a compound selector that has `&` is left as it is.
pub fn scope(out: &mut String, list: &str, is_nested: bool) {
    Scoper { out, is_inside_component: true, is_nested }.list(list, 0)
}

pub fn is_deep(selector: &str) -> bool {
    split_at_deep(selector).is_some()
}

/// Writes the selector without its deep combinators and its host.
pub fn strip(out: &mut String, selector: &str) {
    let start = out.len();
    write_unscoped(out, selector);
    if let Some(host) = out[start..].find(HOST).map(|at| start + at) {
        let length = out[host..].find(|c: char| c.is_whitespace() || c == ',').unwrap_or(out.len() - host);
        out.replace_range(host..host + length, " ");
    }
}

fn write_unscoped(out: &mut String, mut selector: &str) {
    while let Some((before, after)) = split_at_deep(selector) {
        out.extend([before, " "]);
        selector = after;
    }
    out.push_str(selector);
}

fn split_at_deep(selector: &str) -> Option<(&str, &str)> {
    syntax(selector).find_map(|(at, byte)| {
        let combinator = match byte {
            b':' => "::ng-deep",
            b'>' => ">>>",
            b'/' => "/deep/",
            _ => return None,
        };
        Some((&selector[..at], selector[at..].strip_prefix(combinator)?))
    })
}

struct Scoper<'a> {
    out: &'a mut String,
    /// False to the left of the host, where the selector speaks of the page around the component.
    is_inside_component: bool,
    is_nested: bool,
}

impl Scoper<'_> {
    /// `depth` counts the `:is()` and `:where()` around the list.
    fn list(&mut self, list: &str, depth: usize) {
        let mut selectors = split_list(list).enumerate().peekable();
        while let Some((index, mut selector)) = selectors.next() {
            if index > 0 {
                self.out.push_str(", ");
                selector = selector.strip_prefix(' ').unwrap_or(selector);
            }
            if selectors.peek().is_some() {
                selector = selector.strip_suffix(' ').unwrap_or(selector);
            }
            let shallow = split_at_deep(selector).map_or(selector, |(shallow, _)| shallow);
            if depth == 0 || self.is_inside_component {
                self.is_inside_component = !shallow.contains(HOST);
            }
            self.complex(shallow, depth);
            write_unscoped(self.out, &selector[shallow.len()..]);
        }
    }

    fn complex(&mut self, selector: &str, depth: usize) {
        let mut start = 0;
        for (at, byte) in top_level(selector) {
            if at < start || !matches!(byte, b' ' | b'>' | b'+' | b'~') {
                continue;
            }
            let (compound, rest) = (&selector[start..at], &selector[at + 1..]);
            // A space before a hexadecimal digit may only end an escape, as in `.\fc ber`.
            if rest.starts_with(|c: char| c.is_ascii_hexdigit()) && compound.contains('\\') {
                continue;
            }
            self.compound(compound, depth);
            self.out.extend([' ', byte as char, ' ']);
            start = selector.len() - rest.trim_start().len();
        }
        self.compound(&selector[start..], depth)
    }

    fn compound(&mut self, compound: &str, depth: usize) {
        if let Some(functions) = only_matching_functions(compound) {
            for (name, list) in functions {
                self.is_inside_component |= list.contains(HOST);
                self.out.push_str(name);
                self.list(list, depth + 1);
                self.out.push(')');
            }
            return;
        }
        let trimmed = compound.trim();
        let has_scoped_parent = self.is_nested && top_level(compound).any(|(_, byte)| byte == b'&');
        if compound.contains(HOST) {
            self.is_inside_component = true;
            let placed = with_host_attributes(compound);
            if is_host_itself(compound) || has_scoped_parent {
                self.out.push_str(&placed)
            } else {
                self.with_content_attribute(&placed)
            }
        } else if !self.is_inside_component
            || has_scoped_parent
            || trimmed == "&"
            || trimmed.chars().all(|c| c == COMMENT)
        {
            self.out.push_str(compound);
        } else if !compound.contains(REPEATED_HOST) {
            self.with_content_attribute(compound);
        } else {
            match compound.replace(REPEATED_HOST, "") {
                rest if rest.is_empty() => self.out.push_str(compound),
                rest => self.with_content_attribute(&rest),
            }
        }
    }

    /// The attribute goes before any pseudo-class or pseudo-element.
    fn with_content_attribute(&mut self, compound: &str) {
        let at = syntax(compound).find(|&(_, byte)| byte == b':').map_or(compound.len(), |(at, _)| at);
        self.out.extend([&compound[..at], CONTENT_ATTRIBUTE, &compound[at..]]);
    }
}

/// The opening and argument of each function, if the compound is nothing but `:is(…)` and `:where(…)`.
fn only_matching_functions(mut compound: &str) -> Option<Vec<(&str, &str)>> {
    let mut functions = Vec::new();
    while !compound.is_empty() {
        let call = [":is", ":where"].into_iter().find_map(|name| strip_prefix_ignoring_case(compound, name))?;
        let (list, rest) = parenthesized(call)?;
        functions.push((&compound[..=compound.len() - call.len()], list));
        compound = rest;
    }
    Some(functions)
}

/// False if the host is only an argument, as in `.a:not(:host)`.
fn is_host_itself(compound: &str) -> bool {
    let mut follows_host = false;
    for (at, byte) in syntax(compound) {
        match byte {
            b'(' if follows_host => return true,
            b')' => follows_host = false,
            _ => follows_host |= compound.get(at..).is_some_and(|rest| rest.starts_with(HOST)),
        }
    }
    follows_host
}

/// Puts the attribute after the element name, classes and attributes that follow each marker.
fn with_host_attributes(compound: &str) -> String {
    let mut pieces = compound.split(HOST);
    let mut placed = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = syntax(piece).find(|&(_, byte)| byte.is_ascii_whitespace() || b":),".contains(&byte));
        let (simple, rest) = piece.split_at(end.map_or(piece.len(), |(at, _)| at));
        placed.extend([simple, HOST_ATTRIBUTE, rest]);
    }
    placed.replace(REPEATED_HOST, HOST_ATTRIBUTE)
}
