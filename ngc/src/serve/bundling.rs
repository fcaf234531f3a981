//! The edits that the Angular CLI expects in an application's code, beyond those of ngc.

use ngc_diagnostics::Span;
use ngc_lowering::Changes;
use ngc_output::{Quoted, put};
use ngc_program::{Module, Program, relative_path, with_syntax};
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::GetSpan;

use super::protocol::Application;

const JIT_PLATFORM: &str = "platformBrowserDynamic";

#[derive(Default)]
pub struct Bundling {
    pub workers: Vec<Worker>,
    /// Where a route's last property ends, and what the route imports.
    lazy_routes: Vec<(u32, String)>,
    /// The callees that start the platform which compiles at run time.
    jit_platforms: Vec<Span>,
}

/// `new Worker(new URL("address", import.meta.url))`
pub struct Worker {
    pub address: String,
    /// The address of its bundle, once the tool has made that.
    pub bundled: Option<String>,
    literal: Span,
    /// Where the options would go, if there are none.
    missing_options: Option<u32>,
}

impl Bundling {
    pub fn find(program: &Program, module: &Module) -> Self {
        let source = &program.sources()[module.file];
        let mut found = Self::default();
        if ["Worker", "loadC", JIT_PLATFORM].iter().any(|word| source.text.contains(word)) {
            with_syntax(&source.path, &source.text, |parsed| found.visit_program(&parsed.program));
        }
        found
    }

    pub fn change(&self, program: &Program, module: &Module, application: &Application, changes: &mut Changes) {
        for worker in &self.workers {
            let Some(bundled) = worker.bundled.as_ref().filter(|bundled| **bundled != worker.address) else { continue };
            changes.edits.replace(worker.literal, Quoted(bundled).to_string());
            worker.missing_options.into_iter().for_each(|at| changes.edits.insert(at, ", { type: \"module\" }"));
        }
        // With the name of a route's file, the server can tell the browser which chunks to fetch early.
        for (at, specifier) in &self.lazy_routes {
            let file = module.request_for(specifier).and_then(|id| program.requested_file(module, module.request(id)));
            let Some((base, file)) = application.route_base.as_ref().zip(file) else { continue };
            let entry = relative_path(base, &program.sources()[file].path);
            let on_server = "typeof ngServerMode !== \"undefined\" && ngServerMode";
            changes.edits.insert(*at, format!(", ...({on_server} ? {{ ɵentryName: {} }} : {{}})", Quoted(&entry)));
        }
        if !self.jit_platforms.is_empty() {
            self.replace_platform(module, changes);
        }
    }

    /// Leaves the JIT compiler out of the bundle.
    fn replace_platform(&self, module: &Module, changes: &mut Changes) {
        const NAMESPACE: &str = "ɵɵplatformBrowser";
        put!(changes.imports, "import * as {NAMESPACE} from \"@angular/platform-browser\";\n");
        for &callee in &self.jit_platforms {
            changes.edits.replace(callee, format!("{NAMESPACE}.platformBrowser"));
        }
        let is_replaced = |&offset: &u32| self.jit_platforms.iter().any(|callee| callee.start == offset);
        for import in module.imports.iter().filter(|import| module.bindings(import).any(|it| it.name() == JIT_PLATFORM))
        {
            let used =
                module.bindings(import).filter(|it| it.binding().is_some_and(|it| !it.uses.iter().all(is_replaced)));
            changes.kept_imports.extend(used.map(|local| local.name().into()));
            changes.removed_imports.push(import.span);
        }
    }
}

impl<'a> VisitJs<'a> for Bundling {
    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        self.workers.extend(worker(new));
        walk_js::walk_new_expression(self, new);
    }

    fn visit_object_expression(&mut self, object: &ObjectExpression<'a>) {
        self.lazy_routes.extend(lazy_route(object));
        walk_js::walk_object_expression(self, object);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if call.callee.is_specific_id(JIT_PLATFORM) {
            self.jit_platforms.push(span(&call.callee));
        }
        walk_js::walk_call_expression(self, call);
    }
}

fn worker(new: &NewExpression) -> Option<Worker> {
    let is_worker = new.callee.is_specific_id("Worker") || new.callee.is_specific_id("SharedWorker");
    let ([Argument::NewExpression(url)] | [Argument::NewExpression(url), _]) = &new.arguments[..] else { return None };
    let [address, Argument::StaticMemberExpression(base)] = &url.arguments[..] else { return None };
    let is_own_url = matches!(base.object, Expression::ImportMeta(_)) && base.property.name == "url";
    if !(is_worker && url.callee.is_specific_id("URL") && is_own_url) {
        return None;
    }
    let missing_options = (new.arguments.len() == 1).then_some(url.span.end);
    Some(Worker { address: text_of(address.as_expression()?)?, bundled: None, literal: span(address), missing_options })
}

/// `{ path: …, loadComponent: () => import("specifier").then(…) }`
fn lazy_route(object: &ObjectExpression) -> Option<(u32, String)> {
    let value_of = |name: &str| {
        let properties = object.properties.iter().filter_map(ObjectPropertyKind::as_property);
        properties.filter(|property| property.key.is_specific_id(name)).map(|property| &property.value).next()
    };
    value_of("path")?;
    let mut loaded = match value_of("loadComponent").or_else(|| value_of("loadChildren"))? {
        Expression::ArrowFunctionExpression(arrow) => match &arrow.body {
            ArrowFunctionBody::FunctionBody(body) => returned(body)?,
            body => body.as_expression()?,
        },
        Expression::FunctionExpression(function) => returned(function.body.as_ref()?)?,
        _ => return None,
    };
    if let Expression::CallExpression(call) = loaded {
        let method =
            call.callee.as_member_expression().filter(|it| it.static_property_name() == Some("then".into()))?;
        loaded = method.object();
    }
    let Expression::ImportExpression(import) = loaded else { return None };
    Some((object.properties.last()?.span().end, text_of(&import.source)?))
}

fn returned<'b, 'a>(body: &'b FunctionBody<'a>) -> Option<&'b Expression<'a>> {
    body.statements
        .iter()
        .find_map(|it| if let Statement::ReturnStatement(it) = it { it.argument.as_ref() } else { None })
}

fn text_of(literal: &Expression) -> Option<String> {
    match literal {
        Expression::StringLiteral(literal) => literal.value.as_str().map(str::to_owned),
        Expression::TemplateLiteral(literal) => literal.single_quasi()?.as_str().map(str::to_owned),
        _ => None,
    }
}

fn span(node: &impl GetSpan) -> Span {
    Span::new(node.span().start, node.span().end)
}
