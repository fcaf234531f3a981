//! Links one script.

use std::cell::RefCell;

use ngc_definitions::{ScopePlacement, Writer};
use ngc_diagnostics::{Code as ErrorCode, Diagnostic, FileId, Location, Sources, Span};
use ngc_output::{Code, Edits};
use ngc_template::Strings;
use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;

use crate::calls::{Call, Survey};
use crate::declarations::{self, Declaration};
use crate::source_maps::{self, ExternalTemplates, InputMap};
use crate::value::{Read, Script, Value};
use crate::{Options, Runtime};

/// TypeScript's "Declaration or statement expected".
const SYNTAX_ERROR: ErrorCode = ErrorCode::Ts(1128);

thread_local! {
    static ARENA: RefCell<Allocator> = RefCell::default();
}

pub struct Linked {
    /// Without a comment that names a source map.
    pub text: String,
    /// As JSON.
    pub source_map: Option<String>,
    pub declarations: usize,
}

/// Nothing if the script has no declarations.
pub fn link_script(file: FileId, sources: &Sources, options: &Options) -> Read<Option<Linked>> {
    ARENA.with_borrow_mut(|arena| {
        arena.reset();
        link_within(arena, file, sources, options)
    })
}

fn link_within(arena: &Allocator, file: FileId, sources: &Sources, options: &Options) -> Read<Option<Linked>> {
    let source = &sources[file];
    let source_type = SourceType::from_path(&source.path).unwrap_or(SourceType::unambiguous());
    let parsed = Parser::new(arena, &source.text, source_type).parse();
    if let Some(error) = parsed.diagnostics.iter().next() {
        let location = Location::new(file, Span::at(error.labels.iter().next().map_or(0, |label| label.offset())));
        return Err(vec![Diagnostic::error(SYNTAX_ERROR, location, error.message.to_string())]);
    }
    let survey = Survey::of(&parsed.program);
    if survey.calls.is_empty() {
        return Ok(None);
    }

    let map_comment = source_maps::find_comment(&parsed.program);
    let map_json =
        map_comment.filter(|_| options.source_maps).and_then(|(_, url)| source_maps::load(url, &source.path));
    let input_map = map_json.as_ref().and_then(InputMap::parse);
    let templates = ExternalTemplates::new(input_map.as_ref(), sources, file);
    let strings = Strings::default();
    let script = Script { file, text: &source.text, strings: &strings };

    let mut edits = replace_calls(&script, &survey, &templates, options)?;
    map_comment.into_iter().for_each(|(span, _)| edits.remove(span));
    let code = edits.apply(file, &source.text);
    let source_map = input_map.as_ref().map(|map| map.compose(&code, sources, file));
    Ok(Some(Linked { text: code.into_text(), source_map, declarations: survey.calls.len() }))
}

/// A declaration that is read, and not yet written.
struct Pending<'a> {
    span: Span,
    /// The expression for `@angular/core`.
    core: &'a str,
    declaration: Declaration<'a>,
}

fn replace_calls<'a>(
    script: &'a Script<'a>,
    survey: &'a Survey<'a>,
    templates: &ExternalTemplates<'a>,
    options: &Options,
) -> Read<Edits> {
    let read = |call: &Call<'a>| {
        let fields = Value { script, expression: call.argument }.object()?;
        let declaration = declarations::read(call.kind, &fields, templates, options.angular)?;
        Ok(Pending { span: call.span, core: fields.required("ngImport")?.text(), declaration })
    };
    let pending = all(survey.calls.iter().map(read))?;
    let is_declared = |name: &str| survey.names.contains(name);
    let mut edits = Edits::default();

    // Constants can go to the top only if Angular can be named there, which is not so in a UMD or CommonJS bundle.
    let imported = pending.iter().map(|one| one.core).find(|core| survey.imported_names.contains(core));
    let (shared, apart): (Vec<_>, Vec<_>) = pending.into_iter().partition(|one| Some(one.core) == imported);
    if let Some(core) = imported {
        let mut writer = Writer::new(core, &is_declared);
        for (one, definition) in shared.iter().zip(write(&mut writer, &shared, options)?) {
            edits.replace(one.span, definition);
        }
        let mut hoisted = Code::from("\n");
        hoisted.append(&writer.pool.into_statements());
        edits.insert(survey.body_start, hoisted);
    }
    for one in apart {
        let mut writer = Writer::new(one.core, &is_declared);
        let definition = write(&mut writer, std::slice::from_ref(&one), options)?.remove(0);
        edits.replace(one.span, with_own_constants(&writer.pool.into_statements(), definition));
    }
    Ok(edits)
}

/// All the values, or all the errors.
fn all<T>(results: impl Iterator<Item = Read<T>>) -> Read<Vec<T>> {
    let mut errors = Vec::new();
    let values = results.filter_map(|result| result.map_err(|more| errors.extend(more)).ok()).collect();
    if errors.is_empty() { Ok(values) } else { Err(errors) }
}

fn write(writer: &mut Writer, pending: &[Pending], options: &Options) -> Read<Vec<Code>> {
    writer.pool.runtime = options.angular;
    writer.pool.security_rules = options.security_rules.clone();
    all(pending.iter().map(|one| {
        Ok(match &one.declaration {
            Declaration::Component(parts) => {
                let (directive, component, dependencies) = &**parts;
                let styles = writer.prepare_styles(component)?;
                writer.component(directive, component, dependencies, &styles)?
            }
            Declaration::Directive(directive) => writer.directive(directive)?,
            Declaration::Pipe(pipe) => writer.pipe(pipe),
            Declaration::Factory(factory) => writer.factory(factory),
            Declaration::Injectable(injectable) => writer.injectable(injectable),
            Declaration::Service(service) => writer.service(service),
            Declaration::Injector(injector) => writer.injector(injector),
            Declaration::ClassMetadata(metadata) => writer.class_metadata(metadata),
            Declaration::NgModule(module) => {
                let placement = match options.runtime {
                    Runtime::AheadOfTime => ScopePlacement::Apart,
                    Runtime::WithJit => ScopePlacement::InDefinition,
                };
                with_statements(&writer.ng_module_registration(module), &writer.ng_module(module, placement))
            }
        })
    }))
}

/// As [`with_statements`], where bundlers may drop the whole if its value is unused.
fn with_own_constants(constants: &Code, definition: Code) -> Code {
    if constants.is_empty() {
        return definition;
    }
    let mut code = Code::from("/*@__PURE__*/ ");
    code.append(&with_statements(constants, &definition));
    code
}

/// An expression that runs the statements and then gives the value.
fn with_statements(statements: &Code, value: &Code) -> Code {
    if statements.is_empty() {
        return value.clone();
    }
    let mut code = Code::from("(function () {\n");
    code.append(statements);
    code.push("return ");
    code.append(value);
    code.push(";\n})()");
    code
}
