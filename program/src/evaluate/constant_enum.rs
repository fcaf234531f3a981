//! The members of an enum as TypeScript computes them. Metadata is evaluated by ngc's simpler rules instead.

use std::fmt::{self, Display};

use oxc_syntax::number::ToJsString;
use rustc_hash::FxHashMap;

use super::operators;
use crate::*;

/// How many constants one initializer may lead through.
const MAX_DEPTH: usize = 1000;

/// The value of a constant member of an enum. It displays as JavaScript.
#[derive(Clone, Debug, PartialEq)]
pub enum EnumConstant {
    Number(f64),
    /// UTF-16 code units, so that lone surrogates are kept and can be joined.
    String(Vec<u16>),
}

/// Evaluates the members of enums, each once.
pub struct EnumEvaluator<'p> {
    program: &'p Program,
    values: FxHashMap<Decl<'p>, Option<EnumConstant>>,
    /// The declarations whose evaluation has led to the current one.
    stack: Vec<Decl<'p>>,
    is_uncertain: bool,
}

impl<'p> EnumEvaluator<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self { program, values: FxHashMap::default(), stack: Vec::new(), is_uncertain: false }
    }

    /// Whether an initializer had an unresolved name or a cycle, so that TypeScript may get another value.
    pub fn is_uncertain(&self) -> bool {
        self.is_uncertain
    }

    /// The constant members of all declarations of an enum.
    pub fn evaluate_members(&mut self, decl: Decl<'p>) -> Vec<(&'p str, EnumConstant)> {
        let program = self.program;
        let evaluate = |name| Some((name, self.evaluate_declaration(program.export(decl, name)?.decl)?));
        program.exported_names(decl).filter_map(evaluate).collect()
    }

    /// The value of a member of an enum or of a `const` variable, if that is constant.
    pub fn evaluate_declaration(&mut self, decl: Decl<'p>) -> Option<EnumConstant> {
        if let Some(known) = self.values.get(&decl) {
            return known.clone();
        }
        if self.stack.len() > MAX_DEPTH || self.stack.contains(&decl) {
            self.is_uncertain = true;
            return None;
        }
        self.stack.push(decl);
        let value = match &decl.get().kind {
            DeclarationKind::EnumMember(index) => self.evaluate_member(decl, *index as usize),
            DeclarationKind::Variable(variable) if variable.is_constant && variable.path.is_empty() => {
                variable.value.as_ref().and_then(|value| self.evaluate(decl.module, value))
            }
            _ => None,
        };
        self.stack.pop();
        self.values.insert(decl, value.clone());
        value
    }

    fn evaluate_member(&mut self, member: Decl<'p>, index: usize) -> Option<EnumConstant> {
        let DeclarationKind::Enum(declaration) = &member.get_container()?.get().kind else { return None };
        if let (_, Some(initializer)) = &declaration.members[index] {
            return self.evaluate(member.module, initializer);
        }
        if declaration.is_ambient && !declaration.is_const {
            return None;
        }
        // The members of an enum are declared in a row. A loop counts them, since there can be thousands.
        let get_member = |at: usize| Decl::new(member.module, member.index - (index - at) as u32);
        let is_base = |&at: &usize| declaration.members[at].1.is_some() || self.values.contains_key(&get_member(at));
        let Some(base) = (0..index).rfind(is_base) else { return Some(EnumConstant::Number(index as f64)) };
        let EnumConstant::Number(start) = self.evaluate_declaration(get_member(base))? else { return None };
        Some(EnumConstant::Number((base..index).fold(start, |number, _| number + 1.0)))
    }

    fn evaluate(&mut self, module: &'p Module, expr: &'p Expr) -> Option<EnumConstant> {
        use EnumConstant::{Number, String};
        Some(match &expr.kind {
            ExprKind::Number(number) => Number(*number),
            ExprKind::String(text) => String(text.encode_utf16().collect()),
            ExprKind::IllFormedString(units) => String(units.to_vec()),
            ExprKind::Template(parts) => {
                let parts = parts.iter().map(|part| self.evaluate(module, part).map(EnumConstant::into_code_units));
                String(parts.collect::<Option<Vec<_>>>()?.concat())
            }
            // Only parentheses start before their operand. `a as T` is not a constant.
            ExprKind::Wrapped(inner) if expr.span.start < inner.span.start => self.evaluate(module, inner)?,
            ExprKind::Unary(operator, operand) => {
                let Number(operand) = self.evaluate(module, operand)? else { return None };
                let Value::Number(result) = operators::unary(*operator, &Value::Number(operand))? else { return None };
                Number(result)
            }
            ExprKind::Binary(operator, operands) => {
                match (self.evaluate(module, &operands[0])?, self.evaluate(module, &operands[1])?) {
                    (Number(left), Number(right)) => {
                        let result = operators::binary(*operator, &Value::Number(left), &Value::Number(right))?;
                        let Value::Number(result) = result else { return None };
                        Number(result)
                    }
                    (left, right) if *operator == BinaryOperator::Addition => {
                        String([left.into_code_units(), right.into_code_units()].concat())
                    }
                    _ => return None,
                }
            }
            ExprKind::Identifier(name) if is_global_number(module, name, expr) => Number(name.parse().ok()?),
            ExprKind::Identifier(_) | ExprKind::Member(_) => {
                let decl = self.resolve_entity_name(module, expr)?;
                self.evaluate_declaration(decl)?
            }
            ExprKind::Index(operands) => {
                let key = operands[1].as_name()?;
                let container = self.resolve_entity_name(module, &operands[0])?;
                let member = self.program.export(container, &key)?.decl;
                let DeclarationKind::EnumMember(_) = member.get().kind else { return None };
                self.evaluate_declaration(member)?
            }
            _ => return None,
        })
    }

    /// The declaration that `a` or `a.b.c` names.
    fn resolve_entity_name(&mut self, module: &'p Module, expr: &Expr) -> Option<Decl<'p>> {
        let (found, is_complete) = if let Some((object, name)) = expr.as_member() {
            let container = self.resolve_entity_name(module, object)?;
            let has_static_members = container.class().is_some() || container.get().kind.get_body().is_none();
            (self.program.export(container, name), has_static_members)
        } else {
            let name = expr.as_identifier()?;
            let is_standard = name == "undefined" || self.program.find_standard_global(name).is_some();
            (self.program.resolve(module, name, expr.span.start), is_standard)
        };
        self.is_uncertain |= found.is_none() && !is_complete;
        found.map(|found| found.decl)
    }
}

fn is_global_number(module: &Module, name: &str, expr: &Expr) -> bool {
    matches!(name, "Infinity" | "NaN") && module.lookup(name, expr.span.start).is_none()
}

impl EnumConstant {
    fn into_code_units(self) -> Vec<u16> {
        match self {
            Self::Number(number) => number.to_js_string().encode_utf16().collect(),
            Self::String(units) => units,
        }
    }
}

impl Display for EnumConstant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(&number.to_js_string()),
            Self::String(units) => ngc_output::QuotedUtf16(units).fmt(f),
        }
    }
}
