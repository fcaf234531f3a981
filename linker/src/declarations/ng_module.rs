use ngc_definitions::{ClassList, ClassName, ClassReference, Expression, Injector, NgModule};

use crate::value::{Object, Read, Value};

pub fn ng_module<'a>(class: ClassName<'a>, fields: &Object<'a>) -> Read<NgModule<'a>> {
    let mut has_forward_references = false;
    let mut classes = |key| -> Read<ClassList> {
        let Some(list) = fields.get(key) else { return Ok(ClassList::default()) };
        let delayed = list.as_function().map(|(_, list)| list);
        has_forward_references |= delayed.is_some();
        Ok(ClassList::Resolved(delayed.unwrap_or(list).list(|class| Ok(class_reference(class.code())))?))
    };
    Ok(NgModule {
        class,
        bootstrap: classes("bootstrap")?,
        declarations: classes("declarations")?,
        imports: classes("imports")?,
        exports: classes("exports")?,
        has_forward_references,
        schemas: fields.list("schemas", |schema| Ok(schema.code()))?,
        id: fields.code("id"),
    })
}

pub fn injector<'a>(class: ClassName<'a>, fields: &Object<'a>) -> Read<Injector<'a>> {
    let imports = fields.list("imports", |module: Value| Ok(Expression::Code(module.code())))?;
    Ok(Injector { class, providers: fields.code("providers"), imports })
}

pub fn class_reference(class: ngc_output::Code) -> ClassReference {
    ClassReference { value: Expression::Code(class.clone()), ty: Expression::Code(class) }
}
