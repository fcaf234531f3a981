use ngc_diagnostics::{Diagnostic, Location, Ng};
use ngc_output::Code;
use ngc_program::*;

use crate::Schemas;
use crate::reader::{Fields, Reader};

#[derive(Debug)]
pub struct NgModule<'p> {
    pub decl: Decl<'p>,
    /// Empty for a module in typings.
    pub meta: ngc_definitions::NgModule<'p>,
    pub declarations: ClassList<'p>,
    pub imports: ClassList<'p>,
    pub exports: ClassList<'p>,
    pub bootstrap: ClassList<'p>,
    /// The elements of `imports` as they are written, and in local mode those of `exports` too.
    pub import_groups: Vec<ImportGroup<'p>>,
    pub providers: Option<Code>,
    pub may_have_providers: bool,
    pub schemas: Schemas,
}

#[derive(Debug, Default)]
pub struct ClassList<'p> {
    pub classes: Vec<Reference<'p>>,
    /// None in typings.
    pub written: Option<(&'p Expr, Location)>,
    /// The elements that lead to no class. They are no error in local mode and in typings.
    pub unresolved: Vec<Dynamic<'p>>,
    /// Whether some element is a `ModuleWithProviders`.
    pub has_providers: bool,
}

#[derive(Debug)]
pub struct ImportGroup<'p> {
    pub location: Location,
    /// Empty if the expression must stay as it is.
    pub classes: Vec<Reference<'p>>,
}

impl ClassList<'_> {
    /// The best place for an error about one of the classes.
    pub fn blame(&self, class: &Reference) -> Location {
        self.written.map_or(class.decl.name_location(), |(_, whole)| class.blame(whole))
    }
}

impl<'p> Reader<'p> {
    /// None after an error that is already in `errors`.
    pub fn ng_module(
        self,
        argument: Option<&'p Expr>,
        fields: &Fields<'p>,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<Option<NgModule<'p>>> {
        let declarations = self.class_list(fields, "declarations", Calls::ForwardRefs)?;
        let error_count = errors.len();
        for class in declarations.classes.iter().filter(|class| class.decl.module.is_typings()) {
            let message = format!("'{}' is compiled elsewhere, so this module cannot declare it.", class.name());
            let error = Diagnostic::error(Ng::NgmoduleInvalidDeclaration, declarations.blame(class), message);
            errors.push(error.with_help("Put it, or the module that exports it, in 'imports'."));
        }
        if errors.len() > error_count {
            return Ok(None);
        }
        let imports = self.class_list(fields, "imports", Calls::Modules)?;
        let exports = self.class_list(fields, "exports", Calls::Modules)?;
        let bootstrap = self.class_list(fields, "bootstrap", Calls::ForwardRefs)?;
        let schemas = self.schemas(fields).unwrap_or_else(|error| {
            errors.push(*error);
            Schemas::default()
        });

        let origin = |class: &Reference| argument.and_then(|it| class.mention_within(self.at(it.span)));
        let written = |list: &ClassList<'p>| match list.written {
            Some((expr, _)) if self.cx.is_local() => Ok(ngc_definitions::ClassList::Written(self.quote(expr))),
            _ => {
                let name = |class| self.class_reference(class, origin(class).unwrap_or(self.decl.name_location()));
                list.classes.iter().map(name).collect::<Result<_>>().map(ngc_definitions::ClassList::Resolved)
            }
        };
        let lists = [&bootstrap, &declarations, &imports, &exports];
        let is_later =
            |class: &Reference| class.mention_in(self.module).is_some_and(|it| it.span > self.decl.get().name.span);
        let meta = ngc_definitions::NgModule {
            class: ngc_definitions::ClassName { type_parameter_count: 0, ..self.class_name() },
            bootstrap: written(&bootstrap)?,
            declarations: written(&declarations)?,
            imports: written(&imports)?,
            exports: written(&exports)?,
            has_forward_references: lists.iter().flat_map(|list| &list.classes).any(is_later),
            schemas: Vec::new(),
            id: fields.get("id").and_then(|id| self.module_id(id, errors)),
        };
        let providers = fields.get("providers");
        Ok(Some(NgModule {
            decl: self.decl,
            meta,
            declarations,
            imports,
            exports,
            bootstrap,
            import_groups: self.import_groups(fields)?,
            providers: providers.filter(|it| it.as_array().is_none_or(|it| !it.is_empty())).map(|it| self.quote(it)),
            may_have_providers: providers.is_some(),
            schemas,
        }))
    }

    fn module_id(self, id: &'p Expr, errors: &mut Vec<Diagnostic>) -> Option<Code> {
        if id.as_member().is_some_and(|(object, name)| object.as_identifier() == Some("module") && name == "id") {
            let message = "'module.id' is of no use as the id of an NgModule, and is ignored.";
            errors.push(Diagnostic::warning(Ng::WarnNgmoduleIdUnnecessary, self.at(id.span), message));
            return None;
        }
        Some(self.quote(id))
    }

    fn import_groups(self, fields: &Fields<'p>) -> Result<Vec<ImportGroup<'p>>> {
        let elements = |list: &'p Expr| list.as_array().unwrap_or(std::slice::from_ref(list));
        if self.cx.is_local() {
            let all = ["imports", "exports"].into_iter().filter_map(|name| fields.get(name)).flat_map(elements);
            return Ok(all.map(|it| ImportGroup { location: self.at(it.span), classes: Vec::new() }).collect());
        }
        let group = |expr: &'p Expr| {
            let mut list = ClassList::default();
            self.flatten(&self.evaluate_with(expr, Calls::Modules)?, expr, "imports", &mut list)?;
            Ok(ImportGroup {
                location: self.at(expr.span),
                classes: if list.has_providers { Vec::new() } else { list.classes },
            })
        };
        fields
            .get("imports")
            .map(Expr::unwrapped)
            .into_iter()
            .flat_map(elements)
            .map(Expr::without_spread)
            .map(group)
            .collect()
    }

    fn class_list(self, fields: &Fields<'p>, name: &str, calls: Calls) -> Result<ClassList<'p>> {
        let Some(expr) = fields.get(name) else { return Ok(ClassList::default()) };
        let mut list = ClassList { written: Some((expr, self.at(expr.span))), ..ClassList::default() };
        match self.evaluate_with(expr, calls)? {
            value @ Value::Array(_) => self.flatten(&value, expr, name, &mut list)?,
            _ if self.cx.is_local() => {}
            value => return Err(value.misplaced(self.at(expr.span), format_args!("'{name}' must be an array"))),
        }
        Ok(list)
    }

    fn flatten(self, value: &Value<'p>, expr: &Expr, name: &str, list: &mut ClassList<'p>) -> Result<()> {
        let misplaced =
            |location| Err(value.misplaced(location, format_args!("Each element of '{name}' must be a class")));
        match value {
            Value::Array(items) => return items.iter().try_for_each(|item| self.flatten(item, expr, name, list)),
            Value::Reference(class) if value.as_class().is_some() => list.classes.push(class.clone()),
            Value::Reference(other) => return misplaced(other.location()),
            Value::ModuleWithProviders(module, _) => {
                list.has_providers = true;
                list.classes.push(module.clone());
            }
            _ if let Some(module) = value.get("ngModule") => {
                list.has_providers = true;
                return self.flatten(module, expr, name, list);
            }
            Value::Dynamic(unknown) if self.cx.is_local() => list.unresolved.push(*unknown),
            _ => return misplaced(self.at(expr.span)),
        }
        Ok(())
    }
}
