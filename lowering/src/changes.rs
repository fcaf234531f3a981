use ngc_diagnostics::Span;
use ngc_output::{Code, Edits};

/// What Angular does to one file. Generated code is JavaScript, and quotes the user's expressions with
/// [`Code::copy`], so that they are lowered like the rest of the file.
#[derive(Debug, Default)]
pub struct Changes {
    /// New import declarations, which follow the file's own.
    pub imports: Code,
    /// Statements that follow the imports.
    pub hoisted: Code,
    pub classes: Vec<ClassChanges>,
    pub removed_decorators: Vec<Span>,
    /// Decorators, without their `@`, for the class member that starts at the offset. They come before its own.
    pub added_decorators: Vec<(u32, Code)>,
    /// Any other edits, within expressions.
    pub edits: Edits,
    /// The local names of imports that generated code uses as values.
    pub kept_imports: Vec<String>,
    /// Import declarations that `@defer` loads later. Only their `kept_imports` stay.
    pub removed_imports: Vec<Span>,
}

#[derive(Debug, Default)]
pub struct ClassChanges {
    /// Any span that ends where the class does.
    pub span: Span,
    pub members: Vec<StaticMember>,
    /// Statements that follow the class.
    pub after: Code,
}

#[derive(Debug)]
pub struct StaticMember {
    pub name: &'static str,
    pub value: Code,
}
