use oxc_ast::ast::{self, TSType as Ts};
use oxc_ast_visit::{Visit, walk};

use super::{Summarizer, identifier, span, summarize_string, to_name};
use crate::*;

impl Summarizer {
    pub(super) fn annotation(&mut self, node: Option<&ast::TSTypeAnnotation>) -> Option<Type> {
        node.map(|node| self.ty(&node.type_annotation))
    }

    pub(super) fn type_parameter(&mut self, node: &ast::TSTypeParameter) -> TypeParameter {
        TypeParameter {
            name: node.name.name.as_str().into(),
            span: span(node),
            constraint: node.constraint.as_ref().map(|constraint| self.ty(constraint)),
            default: node.default.as_ref().map(|default| self.ty(default)),
        }
    }

    fn ty(&mut self, node: &Ts) -> Type {
        let literal = |kind| TypeKind::Literal(Expr { span: span(node), kind });
        let kind = match node {
            Ts::TSNeverKeyword(_) => TypeKind::Never,
            Ts::TSNullKeyword(_) => literal(ExprKind::Null),
            Ts::TSLiteralType(it) => literal(self.literal(&it.literal)),
            Ts::TSTypeReference(it) => {
                TypeKind::Reference(type_path(&it.type_name), self.type_arguments(it.type_arguments.as_deref()))
            }
            Ts::TSTypeQuery(query) => match &query.expr_name {
                ast::TSTypeQueryExprName::TSImportType(import) => self.import_type(import),
                name => TypeKind::Query(type_path(name.to_ts_type_name())),
            },
            Ts::TSImportType(import) => self.import_type(import),
            Ts::TSTupleType(it) => TypeKind::Tuple(it.element_types.iter().map(|it| self.tuple_element(it)).collect()),
            Ts::TSTypeLiteral(it) => TypeKind::Object(it.members.iter().map(|it| self.signature(it)).collect()),
            Ts::TSUnionType(union) => TypeKind::Union(self.types(&union.types)),
            Ts::TSIntersectionType(intersection) => TypeKind::Intersection(self.types(&intersection.types)),
            Ts::TSParenthesizedType(it) => TypeKind::Wrapped(Box::new(self.ty(&it.type_annotation))),
            Ts::TSNamedTupleMember(it) => TypeKind::Wrapped(Box::new(self.tuple_element(&it.element_type))),
            Ts::TSTypeOperatorType(it) if it.operator == ast::TSTypeOperatorOperator::Readonly => {
                TypeKind::Wrapped(Box::new(self.ty(&it.type_annotation)))
            }
            _ => TypeKind::Other(shape(node), self.inner_types(|inner| walk::walk_ts_type(inner, node))),
        };
        Type { span: span(node), kind }
    }

    fn types(&mut self, nodes: &[Ts]) -> Vec<Type> {
        nodes.iter().map(|node| self.ty(node)).collect()
    }

    fn type_arguments(&mut self, node: Option<&ast::TSTypeParameterInstantiation>) -> Vec<Type> {
        node.map_or_else(Vec::new, |node| self.types(&node.params))
    }

    fn literal(&mut self, node: &ast::TSLiteral) -> ExprKind {
        match node {
            ast::TSLiteral::BooleanLiteral(literal) => ExprKind::Bool(literal.value),
            ast::TSLiteral::NumericLiteral(literal) => ExprKind::Number(literal.value),
            ast::TSLiteral::StringLiteral(literal) => summarize_string(literal.value),
            ast::TSLiteral::TemplateLiteral(template) => self.template(template),
            ast::TSLiteral::UnaryExpression(it) => ExprKind::Unary(it.operator, Box::new(self.expr(&it.argument))),
            ast::TSLiteral::BigIntLiteral(_) => ExprKind::Other,
        }
    }

    fn import_type(&mut self, node: &ast::TSImportType) -> TypeKind {
        let mut path = Vec::new();
        let mut rest = node.qualifier.as_ref();
        while let Some(qualifier) = rest {
            let (name, left) = match qualifier {
                ast::TSImportTypeQualifier::Identifier(name) => (&**name, None),
                ast::TSImportTypeQualifier::QualifiedName(name) => (&name.right, Some(&name.left)),
            };
            path.insert(0, identifier(&name.name, name));
            rest = left;
        }
        let request = self.request(&to_name(node.source.value), RequestKind::Lazy);
        TypeKind::Import(request, path, self.type_arguments(node.type_arguments.as_deref()))
    }

    fn tuple_element(&mut self, node: &ast::TSTupleElement) -> Type {
        match node.as_ts_type() {
            Some(plain) => self.ty(plain),
            None => self.opaque(span(node), |inner| inner.visit_ts_tuple_element(node)),
        }
    }

    fn signature(&mut self, node: &ast::TSSignature) -> (Name, Type) {
        if let ast::TSSignature::TSPropertySignature(property) = node
            && let Some(name) = property.key.static_name()
            && let Some(value) = self.annotation(property.type_annotation.as_deref())
        {
            return (to_name(name.as_js_str()), value);
        }
        (Name::default(), self.opaque(span(node), |inner| inner.visit_ts_signature(node)))
    }

    fn opaque(&mut self, span: ngc_diagnostics::Span, visit: impl FnOnce(&mut InnerTypes)) -> Type {
        Type { span, kind: TypeKind::Other(Shape::Unknown, self.inner_types(visit)) }
    }

    fn inner_types(&mut self, visit: impl FnOnce(&mut InnerTypes)) -> Vec<Type> {
        let mut inner = InnerTypes { summarizer: self, found: Vec::new() };
        visit(&mut inner);
        inner.found
    }
}

struct InnerTypes<'s> {
    summarizer: &'s mut Summarizer,
    found: Vec<Type>,
}

impl<'a> Visit<'a> for InnerTypes<'_> {
    fn visit_ts_type(&mut self, node: &Ts<'a>) {
        self.found.push(self.summarizer.ty(node));
    }
}

fn shape(node: &Ts) -> Shape {
    match node {
        Ts::TSArrayType(_) => Shape::Array,
        Ts::TSBooleanKeyword(_) | Ts::TSTypePredicate(_) => Shape::Boolean,
        Ts::TSFunctionType(_) | Ts::TSConstructorType(_) => Shape::Function,
        Ts::TSNumberKeyword(_) => Shape::Number,
        Ts::TSObjectKeyword(_) => Shape::Object,
        Ts::TSStringKeyword(_) => Shape::String,
        _ => Shape::Unknown,
    }
}

fn type_path(node: &ast::TSTypeName) -> Vec<Identifier> {
    match node {
        ast::TSTypeName::IdentifierReference(name) => vec![identifier(&name.name, node)],
        ast::TSTypeName::ThisExpression(_) => vec![identifier("this", node)],
        ast::TSTypeName::QualifiedName(name) => qualified_path(name),
    }
}

pub(super) fn qualified_path(node: &ast::TSQualifiedName) -> Vec<Identifier> {
    let mut path = type_path(&node.left);
    path.push(identifier(&node.right.name, &node.right));
    path
}
