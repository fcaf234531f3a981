use indexmap::IndexMap;
use ngc_output::{Code, Quoted, is_identifier, put};

use crate::Expression;

const CORE: &str = "@angular/core";

/// The modules that generated code imports, each under one name.
pub struct Imports<'a> {
    is_declared_in_file: &'a dyn Fn(&str) -> bool,
    /// By specifier.
    aliases: IndexMap<String, Alias>,
    use_count: usize,
    kept: Vec<String>,
}

struct Alias {
    name: String,
    /// Modules load in this order, which is ngc's: that of their first use in a class, then in a hoisted function.
    first_use: (Place, usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Class,
    Hoisted,
}

impl<'a> Imports<'a> {
    pub fn new(core: &str, is_declared_in_file: &'a dyn Fn(&str) -> bool) -> Self {
        let core = Alias { name: core.to_owned(), first_use: (Place::Class, 0) };
        Self { is_declared_in_file, aliases: IndexMap::from([(CORE.to_owned(), core)]), use_count: 0, kept: Vec::new() }
    }

    /// A name for the module with this number that the file does not use. `@angular/core` is number 0.
    pub fn free_alias(number: usize, is_declared_in_file: &dyn Fn(&str) -> bool) -> String {
        let mut candidates = std::iter::once(format!("i{number}")).chain((1..).map(|n| format!("i{number}_{n}")));
        candidates.find(|name| !is_declared_in_file(name)).expect("the candidates never end")
    }

    pub fn core(&self) -> &str {
        &self.aliases[0].name
    }

    pub fn write(&mut self, code: &mut Code, expression: &Expression) {
        self.write_in(Place::Class, code, expression);
    }

    /// As [`Self::write`], for code that goes above the classes.
    pub fn write_hoisted(&mut self, code: &mut Code, expression: &Expression) {
        self.write_in(Place::Hoisted, code, expression);
    }

    pub fn to_code(&mut self, expression: &Expression) -> Code {
        let mut code = Code::new();
        self.write(&mut code, expression);
        code
    }

    /// Each specifier with its name.
    pub fn aliases(&self) -> Vec<(&str, &str)> {
        let mut aliases: Vec<_> = self.aliases.iter().collect();
        aliases.sort_by_key(|(_, alias)| alias.first_use);
        aliases.into_iter().map(|(specifier, alias)| (specifier.as_str(), alias.name.as_str())).collect()
    }

    /// Definitions name `@angular/core` without asking, so the caller says whether there are any.
    pub fn statements(&self, uses_core: bool) -> Code {
        let mut code = Code::new();
        for (specifier, name) in self.aliases().into_iter().filter(|&(specifier, _)| uses_core || specifier != CORE) {
            put!(code, "import * as {name} from {};\n", Quoted(specifier));
        }
        code
    }

    /// The file's own imports that generated code uses as values.
    pub fn into_kept(self) -> Vec<String> {
        self.kept
    }

    fn write_in(&mut self, place: Place, code: &mut Code, expression: &Expression) {
        match expression {
            Expression::Code(written) => code.append(written),
            Expression::Binding(path) => {
                self.kept.extend(path.split('.').next().map(str::to_owned));
                code.push(path);
            }
            Expression::Import { specifier, name } => {
                self.use_count += 1;
                let (first_use, number) = ((place, self.use_count), self.aliases.len());
                let is_declared = self.is_declared_in_file;
                let new = || Alias { name: Self::free_alias(number, is_declared), first_use };
                let alias = self.aliases.entry(specifier.clone()).or_insert_with(new);
                alias.first_use = alias.first_use.min(first_use);
                code.push(&alias.name);
                name.split('.').for_each(|part| put!(code, "{}", Member(part)));
            }
        }
    }
}

/// Displays as `.name`, or in brackets where that is not valid.
pub(crate) struct Member<'a>(pub &'a str);

impl std::fmt::Display for Member<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let is_name = is_identifier(&self.0.replace(|c: char| !c.is_ascii() && c.is_alphabetic(), "_"));
        if is_name { write!(f, ".{}", self.0) } else { write!(f, "[{}]", Quoted(self.0)) }
    }
}
