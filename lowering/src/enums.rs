//! Enums: the objects of ordinary ones, and the values of `const` ones in place of their members.

use ngc_output::{QuotedUtf16, put};
use ngc_program::{Decl, DeclarationKind, EnumConstant, Found, to_name};
use oxc_ast::ast::{Expression, IdentifierReference, MemberExpression, PropertyKey, TSEnumDeclaration};
use oxc_ast_visit::VisitJs;

use crate::lowerer::Lowerer;
use crate::statements::{Fate, Place};
use crate::text::span;

impl<'a, 'p> Lowerer<'a, 'p> {
    pub fn enumeration(&mut self, declaration: &TSEnumDeclaration<'a>, place: Place) -> Fate {
        let name = declaration.id.name.as_str();
        let mut declarations = self.module.lookup(name, declaration.id.span.start).into_iter().flat_map(Decl::merged);
        let Some(decl) = declarations.find(|decl| decl.get().name.span == span(&declaration.id)) else {
            self.defer_to_typescript("an enum whose name does not resolve to it");
            return Fate::Kept;
        };
        if declaration.r#const && !self.options.preserve_const_enums {
            // The initializers still keep the imports that they name.
            self.open_container(&declaration.id, span(&declaration.body));
            declaration.body.members.iter().flat_map(|it| &it.initializer).for_each(|it| self.visit_initializer(it));
            self.containers.pop();
            return Fate::ErasedWithUses;
        }
        let object = self.open_container(&declaration.id, span(&declaration.body));
        let mut code = self.text.marked(place.statement.start, &place.open_object(name, &object));
        code.push("{\n");
        for (member, member_decl) in declaration.body.members.iter().zip(decl.get_enum_members()) {
            let constant = self.enums.evaluate_declaration(member_decl);
            let is_text = match &constant {
                Some(constant) => matches!(constant, EnumConstant::String(_)),
                None => member.initializer.as_ref().is_some_and(is_text),
            };
            let key: Vec<_> = member.id.static_name().encode_utf16().collect();
            let key = QuotedUtf16(&key);
            code.mark(self.text.file, member.span.start);
            put!(code, "  {object}[{}{key}] = ", if is_text { String::new() } else { format!("{object}[") });
            member.initializer.iter().for_each(|value| self.visit_initializer(value));
            match (constant, &member.initializer) {
                (Some(constant), _) => put!(code, "{constant}"),
                (None, Some(value)) => code.append(&self.text.copy(value)),
                (None, None) => code.push("void 0"),
            }
            if is_text { code.push(";\n") } else { put!(code, "] = {key};\n") }
        }
        self.containers.pop();
        put!(code, "}}{}", place.close_object(name));
        self.edits.replace(place.statement, code);
        Fate::Kept
    }

    /// An initializer that is folded still keeps the imports that it names, unless it is just `Enum.member`.
    fn visit_initializer(&mut self, value: &Expression<'a>) {
        if let Expression::StaticMemberExpression(member) = value
            && member.object.is_identifier_reference()
            && !self.options.isolated_modules
            && let Some(decl) = self.resolve_entity(value)
            && matches!(decl.get().kind, DeclarationKind::EnumMember(_))
            && self.enums.evaluate_declaration(decl).is_some()
        {
            self.dead.push(span(value));
        } else {
            self.visit_expression(value);
        }
    }

    /// Replaces the expression if it is a member of a `const` enum, and says whether it did.
    pub fn inline_const_enum(&mut self, member: &MemberExpression<'a>) -> bool {
        if self.options.isolated_modules {
            return false;
        }
        let Some(decl) = self.resolve_entity(member.object()) else {
            if self.may_be_const_enum(member.object()) {
                self.defer_to_typescript("a const enum that only the type of an object leads to");
            }
            return false;
        };
        if !decl.is_const_enum() {
            return false;
        }
        let key = member.static_property_name().map(to_name).unwrap_or_default();
        let Some(value) = self.program.export(decl, &key).and_then(|it| self.enums.evaluate_declaration(it.decl))
        else {
            self.defer_to_typescript("a member of a const enum that has no known value");
            return false;
        };
        let mut text = match value {
            EnumConstant::Number(number) if number < 0.0 => format!("({value}) "),
            _ => format!("{value} "),
        };
        if !self.options.remove_comments {
            text += &format!("/* {}.{} */", decl.name(), key.replace("*/", "*_/"));
        }
        self.edits.replace(span(member), self.text.marked(span(member).start, &text));
        self.visit_inlined_path(member);
        true
    }

    /// The `a` of an inlined `a.b.c` counts as a use unless `a` or `a.b` has only const enums.
    fn visit_inlined_path(&mut self, member: &MemberExpression<'a>) {
        let root = match member.object().without_parentheses() {
            Expression::Identifier(root) => root,
            object => return object.as_member_expression().into_iter().for_each(|it| self.visit_inlined_path(it)),
        };
        let name =
            if let MemberExpression::StaticMemberExpression(it) = member { Some(&it.property.name) } else { None };
        if self.is_inlined_path(&root.name, root.span.start, name.map(|name| name.as_str())) {
            self.dead.push(span(&**root));
        } else {
            self.visit_identifier_reference(root);
        }
    }

    /// Whether the name `root` at `offset`, or the `member` that it declares, has only const enums.
    pub fn is_inlined_path(&self, root: &str, offset: u32, member: Option<&str>) -> bool {
        !self.options.isolated_modules
            && self.program.resolve(self.module, root, offset).is_some_and(|Found { decl, .. }| {
                decl.is_inlined()
                    || member
                        .and_then(|it| self.program.export(decl, it))
                        .is_some_and(|it| it.decl.is_inlined() && !it.is_reexported)
            })
    }

    /// Whether `object`, which does not resolve, has the name of a const enum.
    fn may_be_const_enum(&self, object: &Expression) -> bool {
        match object.get_inner_expression() {
            Expression::Identifier(name) => self.program.is_const_enum_name(&name.name) && !self.is_local(name),
            other => (other.get_member_expr().and_then(MemberExpression::static_property_name))
                .is_some_and(|name| self.program.may_name_const_enum(self.module, &to_name(name))),
        }
    }

    /// A pattern can take a const enum out of a module object.
    pub fn check_destructured_key(&mut self, key: &PropertyKey) {
        if !self.options.isolated_modules
            && key
                .static_name()
                .is_some_and(|it| self.program.may_name_const_enum(self.module, &to_name(it.as_js_str())))
        {
            self.defer_to_typescript("a const enum that only the type of an object leads to");
        }
    }

    /// The declaration that `a`, `a.b` or `a["b"]` names.
    fn resolve_entity(&self, name: &Expression) -> Option<Decl<'p>> {
        match name.without_parentheses() {
            Expression::Identifier(root) if self.may_hold_enum(root) => {
                let found = self.program.resolve(self.module, &root.name, root.span.start)?;
                if found.is_global && self.is_local(root) { None } else { Some(found.decl) }
            }
            other => {
                let member = other.as_member_expression()?;
                let outer = self.resolve_entity(member.object())?;
                let found = self.program.export(outer, &to_name(member.static_property_name()?))?;
                if found.is_type_only { None } else { Some(found.decl) }
            }
        }
    }

    /// Rules out local variables, since the search for a global name reads the typings of every library.
    fn may_hold_enum(&self, root: &IdentifierReference) -> bool {
        let name = root.name.as_str();
        if name == "arguments" {
            return false;
        }
        !self.containers.is_empty()
            || self.module.lookup(name, root.span.start).is_some()
            || self.program.find_own_globals(name).next().is_some()
            || !(self.locals.iter().rev().any(|&local| local == name)
                || self.program.find_standard_global(name).is_some()
                || self.is_local(root))
    }
}

/// Whether its form shows that the value is a string, which gets no entry that leads back to the member.
fn is_text(value: &Expression) -> bool {
    match value.without_parentheses() {
        Expression::StringLiteral(_) | Expression::TemplateLiteral(_) => true,
        Expression::BinaryExpression(sum) => {
            sum.operator.as_str() == "+" && (is_text(&sum.left) || is_text(&sum.right))
        }
        _ => false,
    }
}
