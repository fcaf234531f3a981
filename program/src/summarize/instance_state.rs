//! Whether a namespace exists at run time, which TypeScript decides by its statements alone.

use oxc_ast::ast::{Declaration, Statement, TSNamespaceDeclaration, TSNamespaceDeclarationBody};

use crate::InstanceState::{self, ConstEnumOnly, Instantiated, NonInstantiated};

/// The state of one block of a namespace.
pub fn get_instance_state(namespace: &TSNamespaceDeclaration) -> InstanceState {
    match &namespace.body {
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => get_instance_state(inner),
        TSNamespaceDeclarationBody::TSModuleBlock(block) if !block.directives.is_empty() => Instantiated,
        TSNamespaceDeclarationBody::TSModuleBlock(block) => {
            let mut state = NonInstantiated;
            for statement in &block.body {
                state = state.max(get_statement_state(statement, &block.body));
                if state == Instantiated {
                    break;
                }
            }
            state
        }
    }
}

fn get_statement_state(statement: &Statement, siblings: &[Statement]) -> InstanceState {
    // Only an ambient namespace has an export list. It may name a value outside the namespace.
    if let Statement::ExportNamedDeclaration(export) = statement {
        let get_target_state = |name: &str| {
            let declares_name =
                |it: &&Statement| get_declaration(it).and_then(Declaration::id).is_some_and(|id| id.name == name);
            siblings
                .iter()
                .filter(declares_name)
                .map(|target| get_statement_state(target, &[]))
                .max()
                .unwrap_or(Instantiated)
        };
        return export.specifiers.iter().map(|it| get_target_state(&it.local.name())).fold(NonInstantiated, Ord::max);
    }
    match get_declaration(statement) {
        Some(Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_)) => NonInstantiated,
        Some(Declaration::TSImportEqualsDeclaration(_)) if !statement.is_module_declaration() => NonInstantiated,
        Some(Declaration::TSEnumDeclaration(declaration)) if declaration.r#const => ConstEnumOnly,
        Some(Declaration::TSNamespaceDeclaration(inner)) => get_instance_state(inner),
        _ => Instantiated,
    }
}

fn get_declaration<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Declaration<'a>> {
    match statement {
        Statement::ExportDeclaration(export) => Some(&export.declaration),
        _ => statement.as_declaration(),
    }
}
