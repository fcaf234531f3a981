use indexmap::IndexSet;
use oxc_allocator::Allocator;
use oxc_ast::ast;
use oxc_ast_visit::Visit;
use oxc_parser::Parser;
use oxc_span::SourceType;

use crate::Name;

struct Reads(IndexSet<Name>);

/// The names that a piece of TypeScript reads as values, in order and whatever declares them.
pub fn names_read(code: &str) -> impl Iterator<Item = Name> + use<> {
    let mut reads = Reads(IndexSet::new());
    reads.visit_program(&Parser::new(&Allocator::new(), code, SourceType::ts()).parse().program);
    reads.0.into_iter()
}

impl<'a> Visit<'a> for Reads {
    fn visit_identifier_reference(&mut self, node: &ast::IdentifierReference<'a>) {
        self.0.insert(node.name.as_str().into());
    }

    fn visit_ts_type(&mut self, _: &ast::TSType<'a>) {}
}
