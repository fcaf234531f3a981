//! The members and statements that a class gets, in the order in which ngc writes them.

use ngc_decorators::{Context, Directive, Role};
use ngc_definitions::{DebugInfo, Declarer, ScopePlacement, Writer};
use ngc_diagnostics::Diagnostic;
use ngc_lowering::{ClassChanges, StaticMember};
use ngc_output::Code;
use ngc_project::CompilationMode;
use ngc_scope::ResolvedClass;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Full,
    Partial,
}

/// Calls the method of this name on the writer of the mode.
macro_rules! in_mode {
    ($mode:expr, $writer:expr, $method:ident($($argument:expr),*)) => {
        match $mode {
            Mode::Full => $writer.$method($($argument),*),
            Mode::Partial => Declarer($writer).$method($($argument),*),
        }
    };
}

impl Mode {
    pub fn of(cx: Context) -> Self {
        if cx.options().compilation_mode == CompilationMode::Partial { Self::Partial } else { Self::Full }
    }
}

pub(super) fn styles(writer: &mut Writer, mode: Mode, class: &ResolvedClass) -> Result<Vec<String>, Vec<Diagnostic>> {
    let component = class.analysis.directive().and_then(|directive| directive.component.as_ref());
    component.filter(|_| mode == Mode::Full).map_or(Ok(Vec::new()), |component| writer.prepare_styles(&component.meta))
}

pub(super) fn define<'p>(
    cx: Context<'p>,
    writer: &mut Writer,
    class: &ResolvedClass<'p>,
    styles: &[String],
    changes: &mut ClassChanges,
) -> Result<(), Vec<Diagnostic>> {
    let (mode, analysis) = (Mode::of(cx), class.analysis);
    let ClassChanges { members, after, .. } = changes;
    let mut add = |name, value| members.push(StaticMember { name, value });
    let provider = |writer: &mut Writer| match (&analysis.service, &analysis.injectable) {
        (Some(service), _) => Some(in_mode!(mode, writer, service(service))),
        (None, injectable) => injectable.as_ref().map(|injectable| in_mode!(mode, writer, injectable(injectable))),
    };
    let is_module = matches!(analysis.role, Some(Role::NgModule(_)));
    is_module.then(|| provider(writer)).flatten().into_iter().for_each(|value| add("ɵprov", value));
    analysis.factory.iter().for_each(|factory| add("ɵfac", in_mode!(mode, writer, factory(factory))));
    match &analysis.role {
        None => {}
        Some(Role::Pipe(pipe)) => add("ɵpipe", in_mode!(mode, writer, pipe(&pipe.meta))),
        Some(Role::Directive(directive)) => match (&directive.component, mode) {
            (None, Mode::Full) => add("ɵdir", writer.directive(&directive.meta)?),
            (None, Mode::Partial) => add("ɵdir", Declarer(writer).directive(&directive.meta)),
            (Some(it), Mode::Full) => {
                add("ɵcmp", writer.component(&directive.meta, &it.meta, &class.dependencies, styles)?)
            }
            (Some(it), Mode::Partial) => {
                add("ɵcmp", Declarer(writer).component(&directive.meta, &it.meta, &class.dependencies))
            }
        },
        Some(Role::NgModule(module)) => match mode {
            Mode::Full => add("ɵmod", writer.ng_module(&module.meta, ScopePlacement::Apart)),
            Mode::Partial => add("ɵmod", Declarer(writer).ng_module(&module.meta)),
        },
    }
    // ngc writes nothing for tests and debugging after a class in a namespace.
    let is_described = !analysis.decl.is_in_namespace();
    if is_described && cx.options().support_test_bed && analysis.factory.is_some() {
        let mut metadata = analysis.class_metadata(cx, &mut writer.imports);
        metadata.deferred.clone_from(&class.deferred_names);
        push_statement(after, &in_mode!(mode, writer, class_metadata(&metadata)));
    }
    match (&analysis.role, mode) {
        (Some(Role::Directive(directive)), Mode::Full) if is_described && directive.is_component => {
            push_statement(after, &writer.debug_info(&debug_info(cx, directive)));
        }
        (Some(Role::NgModule(module)), Mode::Full) => {
            if (is_described && cx.options().support_jit_mode) || cx.is_local() {
                after.append(&writer.ng_module_scope(&module.meta));
            }
            after.append(&writer.ng_module_registration(&module.meta));
            class.remote_scopes.iter().for_each(|scope| after.append(&writer.remote_scope(scope)));
        }
        _ => {}
    }
    if is_module {
        add("ɵinj", in_mode!(mode, writer, injector(&class.injector)));
    } else {
        provider(writer).into_iter().for_each(|value| add("ɵprov", value));
    }
    Ok(())
}

fn push_statement(code: &mut Code, expression: &Code) {
    code.append(expression);
    code.push(";\n");
}

fn debug_info<'p>(cx: Context<'p>, component: &Directive<'p>) -> DebugInfo<'p> {
    let name = component.decl.name_location();
    let source = &cx.program.sources()[name.file];
    let keyword_end = source.text[..name.span.start as usize].trim_end().len();
    let position = |path| (path, source.line_column(keyword_end as u32).line + 1);
    DebugInfo {
        class: component.meta.class,
        position: cx.program.project_path(&source.path).map(position),
        forbids_orphans: cx.options().forbid_orphan_components,
    }
}
