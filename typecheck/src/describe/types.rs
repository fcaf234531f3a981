//! Types that blocks have to repeat: the bounds of type parameters, and what transforms accept.

use ngc_decorators::names_in;
use ngc_diagnostics::Span;
use ngc_program::{Found, Module, Type, TypeKind, TypeParameter};

use super::Describer;
use crate::model::{WrittenType, words};

impl<'p> Describer<'_, 'p> {
    /// `parameters` are the type parameters that are in scope.
    pub(super) fn written_type(&self, module: &'p Module, ty: &'p Type, parameters: &[TypeParameter]) -> WrittenType {
        let text = |span| self.program.text(module.at(span));
        let is_parameter = |word: &str| parameters.iter().any(|parameter| parameter.name == word);
        let mut names = names_in(self.program, ty, module);
        names.retain(|(span, _)| !is_parameter(text(*span)));

        // The summary of a type leaves out some parts, such as computed keys.
        let is_local = |word: &&str| !is_parameter(word) && module.lookup(word, ty.span.start).is_some();
        let local_words = |span| words(text(span)).filter(is_local).count();
        let mut is_portable = local_words(ty.span) == names.iter().map(|(span, _)| local_words(*span)).sum::<usize>();
        ty.walk(&mut |part| is_portable &= !matches!(part.kind, TypeKind::Import(..)));

        let import = |(span, Found { decl, .. }): (Span, Found<'p>)| {
            Some((span, decl.module.file, self.program.export_name(decl.module.decl(), decl)?.to_owned()))
        };
        let imports = is_portable.then(|| names.into_iter().map(import).collect()).flatten();
        WrittenType { location: module.at(ty.span), imports }
    }
}
