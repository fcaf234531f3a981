//! Prints `data/standard-names.txt`, given the directories that hold the `lib.*.d.ts` of TypeScript 5.8, 5.9, 6.0 and 7.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use oxc_allocator::Allocator;
use oxc_ast::ast::{Declaration, Statement, TSNamespaceDeclarationBody};
use oxc_parser::Parser;
use oxc_span::SourceType;

/// Whether each name is a value.
type Names = BTreeMap<String, bool>;

fn main() -> Result<(), Box<dyn Error>> {
    let releases = std::env::args().skip(1).map(|directory| read_names(&directory)).collect::<Result<Vec<_>, _>>()?;
    println!("# The globals of TypeScript 5.8, 5.9, 6.0 and 7, a column each. Made by examples/standard_names.rs.");
    for name in releases.iter().flat_map(Names::keys).collect::<BTreeSet<_>>() {
        let to_column = |names: &Names| match names.get(name) {
            Some(true) => 'v',
            Some(false) => 't',
            None => '-',
        };
        println!("{} {name}", releases.iter().map(to_column).collect::<String>());
    }
    Ok(())
}

fn read_names(directory: &str) -> Result<Names, Box<dyn Error>> {
    let mut names = Names::from([("globalThis".to_owned(), true)]);
    for entry in std::fs::read_dir(directory)? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(|name| name.starts_with("lib.") && name.ends_with(".d.ts")) {
            let (arena, text) = (Allocator::new(), std::fs::read_to_string(entry.path())?);
            collect(&Parser::new(&arena, &text, SourceType::d_ts()).parse().program.body, "", &mut names);
        }
    }
    Ok(names)
}

fn collect(statements: &[Statement], prefix: &str, names: &mut Names) {
    for declaration in statements.iter().filter_map(Statement::as_declaration) {
        let mut add = |name: &str, is_value: bool| *names.entry(format!("{prefix}{name}")).or_default() |= is_value;
        match declaration {
            Declaration::VariableDeclaration(it) => {
                it.declarations.iter().filter_map(|it| it.id.get_identifier_name()).for_each(|name| add(&name, true));
            }
            Declaration::TSGlobalDeclaration(global) => collect(&global.body.body, prefix, names),
            Declaration::TSNamespaceDeclaration(namespace) => {
                add(&namespace.id.name, true);
                if let TSNamespaceDeclarationBody::TSModuleBlock(block) = &namespace.body {
                    collect(&block.body, &format!("{prefix}{}.", namespace.id.name), names);
                }
            }
            _ => declaration.id().into_iter().for_each(|id| add(&id.name, !declaration.is_type())),
        }
    }
}
