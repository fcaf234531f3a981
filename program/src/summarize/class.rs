use ngc_diagnostics::{Diagnostic, Ng};
use oxc_ast::ast::{self, ClassElement, Expression as Js, MethodDefinitionKind, TSAccessibility};

use super::{Summarizer, get_computed_key, identifier, span, to_name};
use crate::*;

/// What the three kinds of named class element have in common.
struct Element<'n, 'a> {
    key: &'n ast::PropertyKey<'a>,
    is_computed: bool,
    is_static: bool,
    accessibility: Option<TSAccessibility>,
    decorators: &'n [ast::Decorator<'a>],
}

macro_rules! element {
    ($node:expr) => {
        Element {
            key: &$node.key,
            is_computed: $node.key.is_computed(),
            is_static: $node.r#static,
            accessibility: $node.accessibility,
            decorators: &$node.decorators,
        }
    };
}

impl Summarizer {
    pub(super) fn class(&mut self, node: &ast::Class) -> Box<Class> {
        let type_parameters = node.type_parameters.iter().flat_map(|declaration| &declaration.params);
        let constructor = node.body.body.iter().find_map(|element| match element {
            ClassElement::MethodDefinition(method) if method.kind.is_constructor() => {
                (self.module.is_typings() || method.value.body.is_some()).then_some(&method.value.params)
            }
            _ => None,
        });
        let computed_keys = node.body.body.iter().filter_map(|element| match element {
            ClassElement::PropertyDefinition(property) => get_computed_key(&property.key),
            _ => None,
        });
        Box::new(Class {
            unnamed_member_decorators: self.summarize_unnamed_member_decorators(node),
            computed_keys: computed_keys.collect(),
            decorators: self.decorators(&node.decorators),
            type_parameters: type_parameters.map(|parameter| self.type_parameter(parameter)).collect(),
            base: node.heritage.as_ref().map(|heritage| self.expr(&heritage.expression)),
            is_abstract: node.r#abstract,
            members: node.body.body.iter().filter_map(|element| self.member(element)).collect(),
            constructor: constructor.map(|parameters| self.parameters(parameters)),
        })
    }

    pub(super) fn decorators(&mut self, nodes: &[ast::Decorator]) -> Vec<Decorator> {
        nodes.iter().map(|node| Decorator { span: span(node), expression: self.expr(&node.expression) }).collect()
    }

    fn summarize_unnamed_member_decorators(&mut self, class: &ast::Class) -> Vec<Decorator> {
        use ast::PropertyKey::{PrivateIdentifier, StaticIdentifier, StaticStringLiteral};
        let mut decorators = Vec::new();
        for member in &class.body.body {
            let element = match member {
                ClassElement::MethodDefinition(it) => element!(it),
                ClassElement::PropertyDefinition(it) => element!(it),
                ClassElement::AccessorProperty(it) => element!(it),
                ClassElement::StaticBlock(_) | ClassElement::TSIndexSignature(_) => continue,
            };
            if !matches!(element.key, StaticIdentifier(_) | StaticStringLiteral(_) | PrivateIdentifier(_)) {
                decorators.append(&mut self.decorators(element.decorators));
            }
        }
        decorators
    }

    fn member(&mut self, node: &ClassElement) -> Option<Member> {
        let member = self.summarize_member(node)?;
        let may_be_metadata = !member.decorators.is_empty() || (member.value.is_some() && !member.is_static);
        if may_be_metadata
            && let Some(ast::PropertyKey::StaticStringLiteral(key)) = node.property_key()
            && key.value.has_lone_surrogate()
        {
            let message =
                format!("The member name {} has a lone surrogate, which metadata cannot hold.", member.name.name);
            let error = Diagnostic::error(Ng::ValueHasWrongType, self.module.at(member.name.span), message);
            self.module.syntax_errors.push(error.with_help("Rename the member."));
        }
        Some(member)
    }

    fn summarize_member(&mut self, node: &ClassElement) -> Option<Member> {
        match node {
            ClassElement::MethodDefinition(method) => {
                let kind = match method.kind {
                    MethodDefinitionKind::Constructor => return None,
                    MethodDefinitionKind::Method => MemberKind::Method,
                    MethodDefinitionKind::Get => MemberKind::Getter,
                    MethodDefinitionKind::Set => MemberKind::Setter,
                };
                let mut member = self.bare_member(node, kind, &element!(method))?;
                if kind == MemberKind::Method && (member.is_static || member.name.name.starts_with('ɵ')) {
                    member.function = Some(self.function(&method.value));
                }
                Some(member)
            }
            ClassElement::PropertyDefinition(it) => {
                let member = self.bare_member(node, MemberKind::Property, &element!(it))?;
                let member = Member { is_readonly: it.readonly, ..member };
                Some(self.with_value(member, it.type_annotation.as_deref(), it.value.as_ref()))
            }
            ClassElement::AccessorProperty(it) => {
                let member = self.bare_member(node, MemberKind::Property, &element!(it))?;
                Some(self.with_value(member, it.type_annotation.as_deref(), it.value.as_ref()))
            }
            ClassElement::StaticBlock(_) | ClassElement::TSIndexSignature(_) => None,
        }
    }

    fn bare_member(&mut self, node: &ClassElement, kind: MemberKind, element: &Element) -> Option<Member> {
        let key = element.key;
        let visibility = match element.accessibility {
            Some(TSAccessibility::Private) => Visibility::Private,
            Some(TSAccessibility::Protected) => Visibility::Protected,
            Some(TSAccessibility::Public) | None => Visibility::Public,
        };
        let (name, visibility) = match key {
            _ if element.is_computed => return None,
            ast::PropertyKey::StaticIdentifier(name) => (identifier(&name.name, key), visibility),
            ast::PropertyKey::StaticStringLiteral(name) => (identifier(&to_name(name.value), key), visibility),
            ast::PropertyKey::PrivateIdentifier(it) => (identifier(&format!("#{}", it.name), key), Visibility::Hidden),
            _ => return None,
        };
        Some(Member {
            span: span(node),
            name,
            is_name_quoted: matches!(key, ast::PropertyKey::StaticStringLiteral(_)),
            kind,
            is_static: element.is_static,
            is_readonly: false,
            visibility,
            decorators: self.decorators(element.decorators),
            annotation: None,
            value: None,
            function: None,
        })
    }

    fn with_value(&mut self, member: Member, annotation: Option<&ast::TSTypeAnnotation>, value: Option<&Js>) -> Member {
        let is_signal = |value: &Js| match value.get_inner_expression() {
            Js::CallExpression(call) => self.is_signal_function(&call.callee),
            _ => false,
        };
        let value = value.filter(|value| member.is_static || is_signal(value));
        Member {
            annotation: self.annotation(annotation.filter(|_| member.is_static)),
            value: value.map(|value| self.expr(value)),
            ..member
        }
    }
}
