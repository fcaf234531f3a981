//! Namespaces, which become functions that fill an object.

use ngc_diagnostics::Span;
use ngc_output::{Code, put};
use ngc_program::{InstanceState, get_instance_state};
use oxc_ast::ast::*;
use oxc_semantic::Scoping;

use crate::lowerer::{Lowerer, OpenContainer};
use crate::statements::{Container, Export, Fate, Place};
use crate::text::span;

impl Place<'_> {
    /// The start of the function that fills a namespace or an enum, up to its body.
    pub fn open_object(self, name: &str, parameter: &str) -> String {
        let variable = match (self.container, self.export) {
            _ if self.is_declared => String::new(),
            (Container::File, Export::Named) => format!("export var {name};\n"),
            (Container::File, _) => format!("var {name};\n"),
            _ => format!("let {name};\n"),
        };
        format!("{}{variable}(function ({parameter}) ", if self.is_declared { ";" } else { "" })
    }

    pub fn close_object(self, name: &str) -> String {
        match self.export {
            Export::Member(outer) => format!(")({name} = {outer}.{name} || ({outer}.{name} = {{}}));"),
            _ => format!(")({name} || ({name} = {{}}));"),
        }
    }
}

impl<'a> Lowerer<'a, '_> {
    pub fn namespace(&mut self, namespace: &TSNamespaceDeclaration<'a>, place: Place) -> Fate {
        if !self.has_code(namespace) {
            return Fate::Erased;
        }
        let name = namespace.id.name.as_str();
        let body = span(&namespace.body);
        let object = self.open_container(&namespace.id, body);
        let mut open = self.text.marked(place.statement.start, &place.open_object(name, &object));
        let mut close = String::new();
        let container = Container::Namespace(&object);
        match &namespace.body {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                block.directives.iter().for_each(|directive| self.terminate_directive(directive));
                self.statements(&block.body, container);
            }
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                open.push("{\n");
                close.push_str("\n}");
                let export = Export::Member(&object);
                // As in tsc, each part of `a.b.c` is a `var`.
                self.namespace(
                    inner,
                    Place { statement: body, container: Container::File, export, is_declared: false },
                );
            }
        }
        self.containers.pop();
        self.edits.replace(Span::new(place.statement.start, body.start), open);
        self.edits.insert(place.statement.end, close + &place.close_object(name));
        Fate::Kept
    }

    fn has_code(&self, namespace: &TSNamespaceDeclaration) -> bool {
        match get_instance_state(namespace) {
            InstanceState::NonInstantiated => false,
            InstanceState::ConstEnumOnly => self.options.preserve_const_enums,
            InstanceState::Instantiated => true,
        }
    }

    /// Enters the `body` of a namespace or an enum, and returns the name of the parameter that holds its object.
    pub fn open_container(&mut self, id: &BindingIdentifier, body: Span) -> String {
        let name = id.name.as_str();
        let declares_name = |scoping: &Scoping| {
            let is_inside = |symbol| body.contains(span(&scoping.symbol_span(symbol)));
            scoping.symbol_ids().any(|symbol| is_inside(symbol) && scoping.symbol_name(symbol) == name)
        };
        let mut object = name.to_owned();
        if body.text(self.text.source).contains(name) && declares_name(self.scoping()) {
            object = self.names.numbered(name);
            while self.containers.iter().any(|outer| outer.object == object) {
                object.push('_');
            }
        }
        self.containers.push(OpenContainer { name_span: span(id), object: object.clone() });
        object
    }

    /// Returns `Object.name` if the reference `name` at `reference` is to a member that has no variable there.
    pub fn qualify_name(&mut self, name: &str, reference: Span) -> Option<String> {
        if self.containers.is_empty() {
            return None;
        }
        let visible = self.program.find_in_containers(self.module, name, reference.start)?;
        // An import of the same name is shadowed.
        self.dead.push(reference);
        let block = visible.get_qualifier()?;
        let container = self.containers.iter().find(|container| container.name_span == block.get().name.span)?;
        Some(format!("{}.{name}", container.object))
    }

    pub fn namespace_variables(&mut self, variables: &VariableDeclaration<'a>, object: &str, statement: Span) -> Fate {
        let mut code = Code::new();
        for variable in &variables.declarations {
            let Some(value) = &variable.init else { continue };
            let BindingPattern::BindingIdentifier(id) = &variable.id else {
                self.defer_to_typescript("a destructuring that a namespace exports");
                break;
            };
            code.push(if code.is_empty() { "" } else { ", " });
            code.mark(self.text.file, id.span.start);
            put!(code, "{object}.{} = ", id.name);
            code.append(&self.text.copy(value));
        }
        if code.is_empty() {
            return Fate::Erased;
        }
        code.push(";");
        self.edits.replace(statement, code);
        Fate::Kept
    }
}
