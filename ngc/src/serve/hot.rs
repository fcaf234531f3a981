//! Hot module replacement: tells whether an edit touched only templates and styles, and writes the modules that
//! bring a running page up to date.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use ngc_definitions::HotReplacement;
use ngc_diagnostics::Span;
use ngc_lowering::{Changes, ClassChanges, Lowering};
use ngc_output::{Code, put};
use ngc_program::Program;
use ngc_scope::{ResolvedClass, ResolvedFile};
use rustc_hash::{FxHashMap, FxHasher};

use super::protocol::Update;
use crate::styles;

/// With more changed files than this, loading the page again is quicker.
const MOST_CHANGES: usize = 32;

const REPLACEABLE: [&str; 5] = ["template", "templateUrl", "styles", "styleUrl", "styleUrls"];

/// A component's part of the module that updates it.
pub struct Component {
    id: String,
    class_end: u32,
    /// The function up to where its constants go. It names all that the running page will hand in.
    opening: String,
    definitions: Code,
}

impl Component {
    pub fn new(hot: &HotReplacement, class: &ClassChanges) -> Self {
        let name = hot.class.name;
        let locals: String = hot.locals.iter().map(|(local, _)| format!(", {local}")).collect();
        let mut opening = format!("export default function {name}_UpdateMetadata({name}, ɵɵnamespaces{locals}) {{\n");
        opening
            .extend(hot.namespaces.iter().zip(0..).map(|(alias, at)| format!("const {alias} = ɵɵnamespaces[{at}];\n")));
        let mut definitions = Code::new();
        for member in &class.members {
            put!(definitions, "{name}.{} = ", member.name);
            definitions.append(&member.value);
            definitions.push(";\n");
        }
        definitions.append(&class.after);
        Self { id: hot.id.clone(), class_end: class.span.end, opening, definitions }
    }
}

pub struct HotFile {
    path: PathBuf,
    /// A hash of all that an update cannot change.
    shape: u64,
    /// The changed files that are templates or styles of its components.
    changed_resources: Vec<PathBuf>,
    updates: Vec<Update>,
}

impl HotFile {
    pub fn new<'p>(
        program: &'p Program,
        lowering: &Lowering<'p>,
        file: &ResolvedFile<'p>,
        changes: &Changes,
        components: Vec<Component>,
        changed: &[PathBuf],
    ) -> Self {
        let module = file.analysis.module;
        let source = &program.sources()[module.file];
        let (mut shape, mut hashed) = (FxHasher::default(), 0);
        let (mut changed_resources, mut updates) = (Vec::new(), Vec::new());
        for component in components {
            let is_it = |class: &&ResolvedClass| class.analysis.decl.get().span.end == component.class_end;
            let Some(class) = file.classes.iter().find(is_it) else { continue };
            for value in replaceable_values(class) {
                source.text.get(hashed..value.start as usize).hash(&mut shape);
                hashed = value.end as usize;
            }
            component.opening.hash(&mut shape);

            let resources = class.analysis.directive().and_then(|it| it.component.as_deref()).map(styles::resources);
            let resources = resources.into_iter().flatten().map(|file| &program.sources()[file].path);
            let count = changed_resources.len();
            changed_resources.extend(resources.filter(|path| changed.contains(path)).cloned());
            if changed.len() <= MOST_CHANGES && (changed_resources.len() > count || changed.contains(&source.path)) {
                let mut code = Code::from(component.opening);
                [&changes.hoisted, &component.definitions, &"}\n".into()]
                    .into_iter()
                    .for_each(|part| code.append(part));
                updates.push(Update { id: component.id, text: lowering.lower_quotes(module, &code).into_text() });
            }
        }
        source.text[hashed..].hash(&mut shape);
        Self { path: source.path.clone(), shape: shape.finish(), changed_resources, updates }
    }
}

fn replaceable_values(class: &ResolvedClass) -> impl Iterator<Item = Span> {
    // Another decorator could depend on anything in the component's.
    let decorators = class.analysis.decl.class().map(|class| &class.decorators[..]).filter(|all| all.len() == 1);
    let properties = decorators.and_then(|only| only[0].arguments().first()?.as_object()).unwrap_or_default();
    let replaceable =
        properties.iter().filter(|property| property.name().is_some_and(|name| REPLACEABLE.contains(&name)));
    replaceable.map(|property| property.value.span)
}

/// The shape of each source when it last had no errors.
#[derive(Default)]
pub struct Shapes(FxHashMap<PathBuf, u64>);

impl Shapes {
    /// Nothing if any of the changes needs the page to be loaded again.
    pub fn updates(&mut self, files: Vec<HotFile>, changed: &[PathBuf]) -> Vec<Update> {
        let reshaped = files.iter().filter(|file| self.0.insert(file.path.clone(), file.shape) != Some(file.shape));
        let is_reshaped = reshaped.count() > 0;
        let is_known =
            |path: &PathBuf| files.iter().any(|file| file.path == *path || file.changed_resources.contains(path));
        if is_reshaped || changed.len() > MOST_CHANGES || !changed.iter().all(is_known) {
            return Vec::new();
        }
        files.into_iter().flat_map(|file| file.updates).collect()
    }
}
