//! The selectors of directives and of `<ng-content>`.

mod index;

use std::fmt;

pub use index::{SelectorIndex, Subject};

/// One alternative of a selector: `a.b[c=d]:not(e)`. Class names and attribute values are in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selector {
    /// `*` if there is nothing but `:not(…)`.
    pub element: Option<String>,
    pub classes: Vec<String>,
    /// An empty value matches any.
    pub attributes: Vec<(String, String)>,
    pub not: Vec<Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectorError {
    NestedNot,
    ListInNot,
    UnescapedDollar,
}

impl fmt::Display for SelectorError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NestedNot => "A selector cannot have one `:not` inside another.",
            Self::ListInNot => "`:not` takes one selector, not a list.",
            Self::UnescapedDollar => "A `$` in an attribute's name must be written `\\$`.",
        })
    }
}

impl Selector {
    /// The names in `:not(name)`, as they are written.
    pub fn excluded_elements(&self) -> impl Iterator<Item = &str> {
        let by_name = self.not.iter().filter(|excluded| excluded.classes.is_empty() && excluded.attributes.is_empty());
        by_name.filter_map(|excluded| excluded.element.as_deref())
    }

    /// Parses the alternatives between commas; there is always at least one. As in Angular, whatever is not part of
    /// the syntax is skipped, so `a > b` means `b`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, SelectorError> {
        let mut list = vec![Self::default()];
        let mut in_not = false;
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let last = list.len() - 1;
            let outer = &mut list[last];
            if let Some(after) = rest.strip_prefix(":not(") {
                if std::mem::replace(&mut in_not, true) {
                    return Err(SelectorError::NestedNot);
                }
                outer.not.push(Self::default());
                rest = after;
                continue;
            }
            let current = if in_not { outer.not.last_mut().expect("`:not(` added one") } else { outer };
            if let Some(after) = current.read_simple(rest)? {
                rest = after;
                continue;
            }
            match first {
                ')' => in_not = false,
                ',' if in_not => return Err(SelectorError::ListInNot),
                ',' => list.push(Self::default()),
                _ => {}
            }
            rest = &rest[first.len_utf8()..];
        }
        for selector in &mut list {
            if !selector.not.is_empty() && selector.classes.is_empty() && selector.attributes.is_empty() {
                selector.element.get_or_insert_with(|| "*".into());
            }
        }
        Ok(list)
    }

    /// Adds the name, class, id or attribute that the text starts with, if any, and returns what follows it.
    fn read_simple<'t>(&mut self, text: &'t str) -> Result<Option<&'t str>, SelectorError> {
        if let Some((name, value, rest)) = split_attribute(text) {
            if name.match_indices('$').any(|(at, _)| !name[..at].ends_with('\\')) {
                return Err(SelectorError::UnescapedDollar);
            }
            self.attributes.push((name.replace('\\', ""), value.to_lowercase()));
            return Ok(Some(rest));
        }
        let (word, rest) = split_while(text.strip_prefix(['.', '#']).unwrap_or(text), is_word);
        match text.as_bytes()[0] {
            _ if word.is_empty() => return Ok(None),
            b'.' => self.classes.push(word.to_lowercase()),
            b'#' => self.attributes.push(("id".into(), word.to_lowercase())),
            _ => self.element = Some(word.into()),
        }
        Ok(Some(rest))
    }
}

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !belongs(character)).unwrap_or(text.len()))
}

/// The name and the value of a leading `[name]` or `[name=value]`, and what follows it.
fn split_attribute(text: &str) -> Option<(&str, &str, &str)> {
    let (name, mut rest) = split_while(text.strip_prefix('[')?, |c| is_word(c) || matches!(c, '.' | '*' | '\\' | '$'));
    let mut value = "";
    if let Some(after) = rest.strip_prefix('=') {
        let (quote, quoted) = after.split_at(usize::from(after.starts_with(['"', '\''])));
        (value, rest) = split_while(quoted, |c| !matches!(c, ']' | '"' | '\''));
        rest = rest.strip_prefix(quote)?;
    }
    (!name.is_empty()).then_some((name, value, rest.strip_prefix(']')?))
}
