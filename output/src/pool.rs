use std::fmt::{self, Display};

use ngc_runtime_shims::{InstalledSecurityRules, SecuritySchema, Version};
use rustc_hash::FxHashMap;

use crate::{Code, Quoted, put};

/// Shorter strings are cheaper to repeat than to share.
const SHORTEST_SHARED_STRING: usize = 50;

/// What the definitions of one file share: the statements hoisted above its classes, and the names that those take.
pub struct ConstantPool<'a> {
    /// Of the `@angular/core` that the file will run with. The latest, unless it is set.
    pub runtime: Version,
    pub security_rules: InstalledSecurityRules,
    core: Core<'a>,
    is_declared_in_file: &'a dyn Fn(&str) -> bool,
    statements: Code,
    constants: FxHashMap<String, String>,
    name_counts: FxHashMap<String, u32>,
    string_uses: FxHashMap<String, u32>,
}

/// The name under which a file imports `@angular/core`. Displays as that name: `put!(code, "{core}.ɵɵinject")`.
#[derive(Clone, Copy, Debug)]
pub struct Core<'a>(pub &'a str);

impl Display for Core<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl<'a> ConstantPool<'a> {
    pub fn new(core: &'a str, is_declared_in_file: &'a dyn Fn(&str) -> bool) -> Self {
        Self {
            runtime: Version::LATEST,
            security_rules: InstalledSecurityRules::default(),
            core: Core(core),
            is_declared_in_file,
            statements: Code::new(),
            constants: FxHashMap::default(),
            name_counts: FxHashMap::default(),
            string_uses: FxHashMap::default(),
        }
    }

    pub fn security_schema(&self) -> SecuritySchema<'_> {
        SecuritySchema { version: self.runtime, installed_rules: &self.security_rules }
    }

    pub fn core(&self) -> Core<'a> {
        self.core
    }

    /// The name of a `const _cN` with this value. Equal values share one constant.
    pub fn constant(&mut self, value: &str) -> String {
        self.shared(value.into(), |pool| pool.numbered_name("_c"))
    }

    /// The name of a `const` with this value, which `name` gives if the value is new.
    pub fn shared(&mut self, value: Code, name: impl FnOnce(&mut Self) -> String) -> String {
        if let Some(known) = self.constants.get(value.text()) {
            return known.clone();
        }
        let name = name(self);
        put!(self.statements, "const {name} = ");
        self.statements.append(&value);
        self.statements.push(";\n");
        self.constants.insert(value.into_text(), name.clone());
        name
    }

    /// The name of a function declaration; `rest` is all that follows the name. Equal functions are declared once.
    pub fn shared_function(&mut self, rest: Code, prefix: &str) -> String {
        if let Some(known) = self.constants.get(rest.text()) {
            return known.clone();
        }
        let name = self.numbered_name(prefix);
        put!(self.statements, "function {name}");
        self.statements.append(&rest);
        self.statements.push("\n");
        self.constants.insert(rest.into_text(), name.clone());
        name
    }

    /// Announces one later call of [`Self::string`], so that even the first use knows whether there is a second.
    pub fn announce_string(&mut self, text: &str) {
        if text.encode_utf16().nth(SHORTEST_SHARED_STRING - 1).is_some() {
            *self.string_uses.entry(text.to_owned()).or_default() += 1;
        }
    }

    /// An expression for the string: a constant if it is long and was announced twice, and otherwise a literal.
    pub fn string(&mut self, text: &str) -> String {
        let literal = Quoted(text).to_string();
        if self.string_uses.get(text).is_some_and(|&uses| uses > 1) { self.constant(&literal) } else { literal }
    }

    /// A new name: `prefix0`, `prefix1` and so on.
    pub fn numbered_name(&mut self, prefix: &str) -> String {
        self.claim(prefix, |count| format!("{prefix}{count}"))
    }

    /// A new name: `wanted` itself if that is free, and otherwise `wanted1` and so on.
    pub fn unique_name(&mut self, wanted: &str) -> String {
        self.claim(wanted, |count| if count == 0 { wanted.to_owned() } else { format!("{wanted}{count}") })
    }

    /// The hoisted statements so far, to append more to.
    pub fn statements(&mut self) -> &mut Code {
        &mut self.statements
    }

    pub fn into_statements(self) -> Code {
        self.statements
    }

    fn claim(&mut self, stem: &str, candidate: impl Fn(u32) -> String) -> String {
        let count = self.name_counts.entry(stem.to_owned()).or_default();
        let wanted = candidate(*count);
        *count += 1;
        let (mut name, mut clashes) = (wanted.clone(), 0);
        while (self.is_declared_in_file)(&name) {
            clashes += 1;
            name = format!("{wanted}_{clashes}");
        }
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_constants_are_shared_and_avoid_the_names_of_the_file() {
        let mut pool = ConstantPool::new("i0", &|name| name == "_c0");
        assert_eq!([pool.constant("[1]"), pool.constant("[2]"), pool.constant("[1]")], ["_c0_1", "_c1", "_c0_1"]);
        assert_eq!(pool.into_statements().text(), "const _c0_1 = [1];\nconst _c1 = [2];\n");
    }

    #[test]
    fn only_long_repeated_strings_are_shared() {
        let (long, once) = ("a".repeat(50), "b".repeat(50));
        let mut pool = ConstantPool::new("i0", &|_| false);
        for text in [&long, &long, &once, "short", "short"] {
            pool.announce_string(text);
        }
        assert_eq!(pool.string(&long), "_c0");
        assert_eq!(pool.string(&once), format!("\"{once}\""));
        assert_eq!(pool.string("short"), "\"short\"");
    }
}
