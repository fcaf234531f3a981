//! Shows what a stage of the compiler makes of a component or of the project.

mod graph;

use clap::{Args, Subcommand};
use ngc_decorators::Role;
use ngc_diagnostics::nearest_name;
use ngc_program::{Decl, Program, relative_path};
use ngc_scope::{Item, Resolution, ResolvedClass, ResolvedFile};
use ngc_typecheck::Blocks;

pub use self::graph::Notation;
use crate::emit;

#[derive(Debug, Subcommand)]
pub enum Query {
    /// The tokens of a component's template
    Tokens(Class),
    /// Its elements, blocks and text
    Html(Class),
    /// Its template tree, with bindings and expressions
    Tree(Class),
    /// A class's definitions and instruction functions
    Instructions(Class),
    /// The TypeScript that its bindings are checked as
    Block(Class),
    /// What a component's template can use, and through which import
    Scope(Class),
    /// The graph of imports between the project's files
    Imports(Graph),
    /// The graph of imports and exports between NgModules
    Modules(Graph),
}

#[derive(Debug, Args)]
pub struct Class {
    /// The name of a class, or FILE#NAME if several have it
    pub class: String,
}

#[derive(Debug, Args)]
pub struct Graph {
    #[arg(long, value_enum, default_value = "dot")]
    pub format: Notation,
}

pub(crate) fn inspect(resolution: &Resolution, query: &Query) -> Result<String, String> {
    let template = |name: &Class| {
        let component =
            find(resolution, name)?.1.analysis.directive().and_then(|directive| directive.component.as_ref());
        component
            .map(|component| &component.meta.template)
            .ok_or_else(|| format!("'{}' is not a component.", name.class))
    };
    match query {
        Query::Tokens(name) => Ok(ngc_template::print_tokens(template(name)?.text.as_str())),
        Query::Html(name) => Ok(ngc_template::print_markup(template(name)?.text.as_str())),
        Query::Tree(name) => Ok(template(name)?.to_string()),
        Query::Instructions(name) => instructions(resolution, name),
        Query::Block(name) => {
            let wanted = find(resolution, name)?.1.analysis.decl;
            Ok(Blocks::new(resolution, |class| class.analysis.decl == wanted).text())
        }
        Query::Scope(name) => {
            template(name)?;
            let scope = find(resolution, name)?
                .1
                .scope
                .as_ref()
                .ok_or("No NgModule declares the component, or it has an error.")?;
            Ok(scope.items.iter().filter_map(|item| scope_line(resolution.registry.cx.program, item)).collect())
        }
        Query::Imports(options) => Ok(graph::imports(resolution).render(options.format)),
        Query::Modules(options) => Ok(graph::modules(resolution).render(options.format)),
    }
}

fn find<'r, 'p>(
    resolution: &'r Resolution<'p>,
    query: &Class,
) -> Result<(&'r ResolvedFile<'p>, &'r ResolvedClass<'p>), String> {
    let program = resolution.registry.cx.program;
    let (path, name) = query.class.rsplit_once('#').unwrap_or(("", &query.class));
    let all = || resolution.files.iter().flat_map(|file| file.classes.iter().map(move |class| (file, class)));
    let is_it = |decl: Decl| decl.name() == name && program.path(decl.module).ends_with(path.trim_start_matches("./"));
    match all().filter(|(_, class)| is_it(class.analysis.decl)).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => {
            let meant = nearest_name(name, all().map(|(_, class)| class.analysis.decl.name()));
            let advice = meant.map(|meant| format!(" Did you mean '{meant}'?")).unwrap_or_default();
            Err(format!("The project has no Angular class '{}'.{advice}", query.class))
        }
        ref several => {
            let choices =
                several.iter().map(|(_, class)| format!("\n  {}#{name}", path_of(program, class.analysis.decl)));
            Err(format!("Several classes have this name:{}", choices.collect::<String>()))
        }
    }
}

/// The file's constants, which its classes share, and then the members of the one class.
fn instructions(resolution: &Resolution, name: &Class) -> Result<String, String> {
    let (file, class) = find(resolution, name)?;
    let decl = class.analysis.decl;
    let failure = |errors: &[ngc_diagnostics::Diagnostic]| {
        errors.iter().map(|it| format!("{}: {}\n", it.code, it.message)).collect::<String>()
    };
    if file.analysis.diagnostics.iter().any(|diagnostic| diagnostic.is_error()) {
        return Err(failure(&file.analysis.diagnostics));
    }
    let changes = emit::changes(resolution.registry.cx, file).map_err(|errors| failure(&errors))?;
    let members = changes.classes.iter().filter(|it| it.span.end == decl.get().span.end).flat_map(|it| &it.members);
    let definitions = members.map(|member| format!("{}.{} = {};\n", decl.name(), member.name, member.value.text()));
    Ok(changes.hoisted.text().to_owned() + &definitions.collect::<String>())
}

fn scope_line(program: &Program, item: &Item) -> Option<String> {
    let used_as = match &item.role {
        Role::Directive(directive) => directive.meta.selector?.split_whitespace().collect::<Vec<_>>().join(" "),
        Role::Pipe(pipe) => format!("| {}", pipe.meta.name?),
        Role::NgModule(_) => return None,
    };
    let source = item.reference.owner.map_or_else(|| path_of(program, item.decl()), |owner| owner.specifier.to_owned());
    let through = item.through.map(|module| format!(", through {}", module.name())).unwrap_or_default();
    Some(format!("{} {} ({source}{through})\n  {used_as}\n", item.role.noun(), item.decl().name()))
}

fn path_of(program: &Program, decl: Decl) -> String {
    relative_path(&program.project.directory, program.path(decl.module))
}
