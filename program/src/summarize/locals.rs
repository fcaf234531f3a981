//! Resolves references to local declarations with `oxc_semantic`. Few files need it: those where a local declaration
//! can shadow an import, an enum or a namespace, or where a class or an enum is declared in a block.

use ngc_diagnostics::Span;
use oxc_ast::ast;
use oxc_ast_visit::Visit;
use oxc_semantic::{Scoping, SemanticBuilder, SymbolId};
use rustc_hash::FxHashMap;

use super::{Summarizer, identifier};
use crate::*;

struct References<'s> {
    scoping: &'s Scoping,
    module: &'s mut Module,
    /// The index of each declaration, by the offset of its name.
    declarations: FxHashMap<u32, u32>,
    /// An empty scope, for the declarations whose own scope the summary does not keep.
    detached_scope: ScopeId,
}

impl Summarizer {
    /// Fills [`Module::references`], and drops the uses of imports that turn out to be shadowed.
    pub(super) fn resolve_locals(&mut self, program: &ast::Program) {
        let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
        let indexed = self.module.declarations.iter().zip(0..).skip(1);
        let declarations = indexed.map(|(declaration, index)| (declaration.name.span.start, index)).collect();
        let detached_scope = self.scope(Span::at(0), ScopeKind::Block);
        References { scoping: &scoping, module: &mut self.module, declarations, detached_scope }.visit_program(program);

        let Module { declarations, references, .. } = &mut self.module;
        references.sort_unstable();
        let is_local = |offset: u32| {
            references.binary_search_by_key(&offset, |&(offset, _)| offset).is_ok_and(|at| references[at].1.is_some())
        };
        for declaration in declarations {
            if let DeclarationKind::Import(binding) = &mut declaration.kind {
                binding.uses.retain(|&offset| !is_local(offset));
            }
        }
    }
}

impl References<'_> {
    /// The declaration of `symbol`, unless the scope of a file, a namespace or an enum has it.
    fn find_local_declaration(&mut self, symbol: SymbolId) -> Option<u32> {
        let (name, name_span) = (self.scoping.symbol_name(symbol), self.scoping.symbol_span(symbol));
        let Module { declarations, scopes, .. } = &mut *self.module;
        if let Some(&index) = self.declarations.get(&name_span.start) {
            let scope = &scopes[declarations[index as usize].scope.0 as usize];
            if scope.kind != ScopeKind::Block {
                return None;
            }
            // The symbol of a function expression's name can also be that of a type in its body.
            let first = scope.names.get(name).copied().unwrap_or(index);
            if declarations[first as usize].kind.get_instance_state() != InstanceState::NonInstantiated {
                return Some(first);
            }
        }
        let (index, scope) = (declarations.len() as u32, self.detached_scope);
        let name = identifier(name, &name_span);
        let kind = DeclarationKind::Opaque;
        declarations.push(Declaration { span: name.span, name, kind, scope, is_member: false, merged: None });
        self.declarations.insert(name_span.start, index);
        Some(index)
    }
}

impl<'a> Visit<'a> for References<'_> {
    fn visit_identifier_reference(&mut self, node: &ast::IdentifierReference<'a>) {
        let reference = self.scoping.get_reference(node.reference_id());
        if reference.is_value() {
            let local = reference.symbol_id().and_then(|symbol| self.find_local_declaration(symbol));
            self.module.references.push((node.span.start, local));
        }
    }
}
