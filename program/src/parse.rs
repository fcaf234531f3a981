//! A file's syntax tree, for the length of a call. Keeping the trees would cost as much in memory as parsing again.

use std::cell::RefCell;
use std::path::Path;

use oxc_allocator::Allocator;
use oxc_parser::{Parser, ParserReturn};
use oxc_span::SourceType;

thread_local! {
    /// There can be several, since reading one tree may lead to another file.
    static FREE_ARENAS: RefCell<Vec<Allocator>> = RefCell::default();
}

pub fn with_syntax<T>(path: &Path, text: &str, read: impl FnOnce(&ParserReturn) -> T) -> T {
    let mut arena = FREE_ARENAS.with_borrow_mut(Vec::pop).unwrap_or_default();
    let source_type = SourceType::from_path(path).unwrap_or_else(|_| SourceType::ts()).with_module(true);
    let result = read(&Parser::new(&arena, text, source_type).parse());
    arena.reset();
    FREE_ARENAS.with_borrow_mut(|free| free.push(arena));
    result
}
