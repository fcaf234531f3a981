//! Object and array literals.

use std::fmt::{self, Display};

use ngc_output::{Code, Key, Quoted, put};

/// An object literal that is being written. Dropping it writes the closing brace, and then `closing`.
pub(crate) struct Object<'c> {
    code: &'c mut Code,
    is_empty: bool,
    closing: &'static str,
}

impl<'c> Object<'c> {
    pub fn new(code: &'c mut Code) -> Self {
        code.push("{");
        Self { code, is_empty: true, closing: "" }
    }

    /// The only argument of a call.
    pub fn passed_to(code: &'c mut Code, callee: impl Display) -> Self {
        put!(code, "{callee}({{");
        Self { code, is_empty: true, closing: ")" }
    }

    /// Starts a property, whose value the caller appends.
    pub fn key(&mut self, key: &str) -> &mut Code {
        put!(self.code, "{}{}: ", if self.is_empty { " " } else { ", " }, Key(key));
        self.is_empty = false;
        self.code
    }

    pub fn set(&mut self, key: &str, value: impl Display) {
        put!(self.key(key), "{value}");
    }

    pub fn set_if(&mut self, condition: bool, key: &str, value: impl Display) {
        if condition {
            self.set(key, value);
        }
    }

    pub fn text(&mut self, key: &str, value: Option<&str>) {
        value.into_iter().for_each(|value| self.set(key, Quoted(value)));
    }

    pub fn code(&mut self, key: &str, value: Option<&Code>) {
        value.into_iter().for_each(|value| self.key(key).append(value));
    }

    /// An array, unless it would be empty.
    pub fn list<T>(&mut self, key: &str, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Code, T)) {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            array(self.key(key), items, write);
        }
    }

    /// An array of strings, unless it would be empty.
    pub fn texts<'t>(&mut self, key: &str, items: impl IntoIterator<Item = &'t str>) {
        self.list(key, items, |code, text| put!(code, "{}", Quoted(text)));
    }

    /// An object, unless it would be empty.
    pub fn map<'k, T>(
        &mut self,
        key: &str,
        entries: impl IntoIterator<Item = (&'k str, T)>,
        mut write: impl FnMut(&mut Code, T),
    ) {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_some() {
            let mut map = Object::new(self.key(key));
            entries.for_each(|(key, value)| write(map.key(key), value));
        }
    }

    /// An object of strings, unless it would be empty.
    pub fn text_map<'t>(&mut self, key: &str, entries: impl IntoIterator<Item = (&'t str, &'t str)>) {
        self.map(key, entries, |code, text| put!(code, "{}", Quoted(text)));
    }
}

impl Drop for Object<'_> {
    fn drop(&mut self) {
        self.code.push(if self.is_empty { "}" } else { " }" });
        self.code.push(self.closing);
    }
}

pub(crate) fn array<T>(code: &mut Code, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Code, T)) {
    code.push("[");
    code.list(items, write);
    code.push("]");
}

/// Displays as a string literal, or as `null`.
pub(crate) struct OrNull<'a>(pub Option<&'a str>);

impl Display for OrNull<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(text) => Quoted(text).fmt(f),
            None => f.write_str("null"),
        }
    }
}
