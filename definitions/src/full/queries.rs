use ngc_output::{Code, Quoted, put};
use ngc_runtime_shims::{Feature, QueryFlag, RenderFlag};

use crate::imports::Member;
use crate::object::array;
use crate::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Queried {
    Content,
    View,
}

impl Writer<'_> {
    pub(super) fn query_function(&mut self, code: &mut Code, class: ClassName, queried: Queried, queries: &[Query]) {
        let core = self.pool.core();
        let (suffix, parameters, instruction) = match queried {
            Queried::Content => ("ContentQueries", "rf, ctx, dirIndex", "ɵɵcontentQuery"),
            Queried::View => ("Query", "rf, ctx", "ɵɵviewQuery"),
        };
        put!(code, "function {}_{suffix}({parameters}) {{ if (rf & {}) {{ ", class.name, RenderFlag::Create as u8);
        let can_chain = self.pool.runtime.has(Feature::ChainedQueries);
        let mut ordered: Vec<_> = queries.iter().collect();
        ordered.sort_by_key(|query| can_chain && !query.is_signal);
        for chain in ordered.chunk_by(|a, b| can_chain && a.is_signal == b.is_signal) {
            put!(code, "{core}.{instruction}{}", if chain[0].is_signal { "Signal" } else { "" });
            chain.iter().for_each(|query| self.query_arguments(code, queried, query));
            code.push("; ");
        }
        put!(code, "}} if (rf & {}) {{ ", RenderFlag::Update as u8);
        let mut declaration = "let _t; ";
        for run in queries.chunk_by(|a, b| a.is_signal && b.is_signal) {
            match run {
                [query] if query.is_signal => put!(code, "{core}.ɵɵqueryAdvance(); "),
                [query] => {
                    put!(
                        code,
                        "{}{core}.ɵɵqueryRefresh(_t = {core}.ɵɵloadQuery()) && ",
                        std::mem::take(&mut declaration)
                    );
                    put!(
                        code,
                        "(ctx{} = _t{}); ",
                        Member(query.property),
                        if query.is_first_only { ".first" } else { "" }
                    );
                }
                _ => put!(code, "{core}.ɵɵqueryAdvance({}); ", run.len()),
            }
        }
        code.push("} }");
    }

    fn query_arguments(&mut self, code: &mut Code, queried: Queried, query: &Query) {
        code.push(if queried == Queried::Content { "(dirIndex, " } else { "(" });
        if query.is_signal {
            put!(code, "ctx{}, ", Member(query.property));
        }
        match &query.predicate {
            Predicate::Token(token) => code.append(&token.target),
            Predicate::Names(lists) => {
                let mut names = Code::new();
                let each = lists.iter().flat_map(|list| list.split(','));
                array(&mut names, each, |code, name| put!(code, "{}", Quoted(name.trim())));
                code.push(&self.pool.constant(names.text()));
            }
        }
        let flags = [
            (QueryFlag::Descendants, query.has_descendants),
            (QueryFlag::Static, query.is_static),
            (QueryFlag::EmitDistinctChangesOnly, query.emits_distinct_changes_only),
        ];
        put!(code, ", {}", flags.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag as u8).sum::<u8>());
        if let Some(read) = &query.read {
            code.push(", ");
            code.append(read);
        }
        code.push(")");
    }
}
