use ngc_diagnostics::Span;
use ngc_program::*;

/// The text of a type that is written in `from`, as it must be written in `into`. `name_import` gives the name by
/// which `into` reaches an export of another module.
pub fn transplant<'p>(
    program: &'p Program,
    ty: &'p Type,
    (from, owner): (&'p Module, Option<Owner<'p>>),
    into: &'p Module,
    name_import: &mut dyn FnMut(Import<'p>) -> String,
) -> Result<String> {
    let (mut text, mut done) = (String::new(), ty.span.start);
    for (written, found) in names_in(program, ty, from) {
        let reference =
            Reference::new(found.decl, found.package.map(|specifier| Owner { specifier, importer: from }).or(owner));
        text.push_str(program.text(from.at(Span::new(done, written.start))));
        match program.type_name_in(&reference, into, from.at(written))? {
            Naming::Local(name) => text.push_str(program.text(name)),
            Naming::Imported(import) => text.push_str(&name_import(import)),
        }
        done = written.end;
    }
    Ok(text + program.text(from.at(Span::new(done, ty.span.end))))
}

/// The names in a type that mean something only in its file, in source order, each with what it stands for.
pub fn names_in<'p>(program: &'p Program, ty: &'p Type, from: &'p Module) -> Vec<(Span, Found<'p>)> {
    let mut names = Vec::new();
    ty.walk(&mut |part| {
        let (TypeKind::Reference(path, _) | TypeKind::Query(path)) = &part.kind else { return };
        // Any other is a global or a type parameter, and the search for a global reads every library.
        if from.lookup(&path[0].name, path[0].span.start).is_none() {
            return;
        }
        // The rest of the path is inside the first declaration that is not a whole module.
        let is_module = |found: &Found| matches!(found.decl.get().kind, DeclarationKind::Module(_));
        let mut prefixes =
            (1..=path.len()).map_while(|length| Some((length, program.resolve_path(from, &path[..length])?)));
        let name = prefixes.find(|(_, found)| !is_module(found));
        names.extend(name.map(|(length, found)| (path[0].span.to(path[length - 1].span), found)));
    });
    names
}
