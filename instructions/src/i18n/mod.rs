//! Collects the messages of a template with the values of their placeholders, and declares a variable for each.

mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use ngc_diagnostics::Diagnostic;
use ngc_output::{Code, ConstantPool, Quoted, put};
use ngc_runtime_shims::{Feature, Instruction};
use ngc_template::{Message, Part, TemplateText};
use rustc_hash::FxHashMap;

use self::text::{camel_case, public_name};
use crate::I18nOptions;
use crate::view::{ViewId, function_name};

/// The runtime's markers start and end with this.
pub const MARKER: char = '\u{fffd}';

/// Later messages get a function each, since engines and minifiers choke on one huge function.
const MOST_INLINE_MESSAGES: usize = 250;

#[derive(Clone, Copy)]
pub struct MessageId(usize);

/// The messages of a view are declared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MessageKind {
    Attribute,
    Binding,
    Section,
    /// An ICU message inside a section. It is declared with that.
    Nested,
}

#[derive(Default)]
pub struct Messages<'t> {
    entries: Vec<Entry<'t>>,
    ids: FxHashMap<*const Message<'t>, MessageId>,
}

struct Entry<'t> {
    message: &'t Message<'t>,
    view: ViewId,
    kind: MessageKind,
    /// A placeholder that occurs several times has a marker for each, ordered by their views if they are expressions.
    markers: BTreeMap<&'t str, Vec<(ViewId, String)>>,
    nested: Vec<(&'t str, MessageId)>,
    icu_values: BTreeMap<&'t str, String>,
}

/// The statements that translate the messages, and an expression for each message.
pub struct Translations {
    pub statements: Code,
    values: Vec<String>,
}

impl Translations {
    pub fn value(&self, id: MessageId) -> &str {
        &self.values[id.0]
    }
}

impl<'t> Messages<'t> {
    /// A message that a template repeats from its element is added just once.
    pub fn add(&mut self, message: &'t Arc<Message<'t>>, view: ViewId, kind: MessageKind) -> MessageId {
        *self.ids.entry(Arc::as_ptr(message)).or_insert_with(|| {
            let (markers, icu_values) = Default::default();
            self.entries.push(Entry { message, view, kind, markers, nested: Vec::new(), icu_values });
            MessageId(self.entries.len() - 1)
        })
    }

    pub fn is(&self, id: MessageId, message: &Message) -> bool {
        self.entries[id.0].message.id == message.id
    }

    pub fn nest(&mut self, outer: MessageId, name: &'t str, icu: &'t Arc<Message<'t>>, view: ViewId) -> MessageId {
        let id = self.add(icu, view, MessageKind::Nested);
        self.entries[outer.0].nested.push((name, id));
        id
    }

    pub fn mark(&mut self, id: MessageId, placeholder: &'t str, marker: String) {
        self.mark_expression(id, placeholder, ViewId::ROOT, marker);
    }

    pub fn mark_expression(&mut self, id: MessageId, placeholder: &'t str, view: ViewId, marker: String) {
        self.entries[id.0].markers.entry(placeholder).or_default().push((view, marker));
    }

    /// Marks the expressions of an attribute's message.
    pub fn number_interpolations(&mut self, id: MessageId, view: ViewId) {
        let parts = self.entries[id.0].message.parts.iter().flat_map(|part| match part {
            Part::Group(parts) => &parts[..],
            single => std::slice::from_ref(single),
        });
        let names =
            parts.filter_map(|part| if let Part::Interpolation { name, .. } = part { Some(name) } else { None });
        for (index, name) in names.enumerate() {
            self.mark_expression(id, name, view, format!("{MARKER}{index}{MARKER}"));
        }
    }

    pub fn set_icu_value(&mut self, id: MessageId, placeholder: &'t str, value: String) {
        self.entries[id.0].icu_values.insert(placeholder, value);
    }

    pub fn declare(
        self,
        text: &TemplateText,
        options: &I18nOptions,
        pool: &mut ConstantPool,
        errors: &mut Vec<Diagnostic>,
    ) -> Translations {
        let entries = &self.entries[..];
        let mut order: Vec<_> = (0..entries.len()).collect();
        order.sort_by_key(|&index| (entries[index].view, entries[index].kind));
        let mut is_inline = vec![false; entries.len()];
        let most = if pool.runtime.has(Feature::MessageFunctions) { MOST_INLINE_MESSAGES } else { order.len() };
        order.iter().take(most).for_each(|&index| is_inline[index] = true);

        let result = Translations { statements: Code::new(), values: vec![String::new(); entries.len()] };
        let mut declarer = Declarer { entries, is_inline, text, options, pool, errors, result };
        for index in order.into_iter().filter(|&index| entries[index].kind != MessageKind::Nested) {
            declarer.declare(MessageId(index));
        }
        declarer.result
    }
}

/// The JavaScript value of each placeholder.
type Values<'t> = BTreeMap<&'t str, String>;

struct Declarer<'a, 't, 'p> {
    entries: &'a [Entry<'t>],
    is_inline: Vec<bool>,
    text: &'a TemplateText<'a>,
    options: &'a I18nOptions<'a>,
    pool: &'a mut ConstantPool<'p>,
    errors: &'a mut Vec<Diagnostic>,
    result: Translations,
}

impl<'t> Declarer<'_, 't, '_> {
    fn declare(&mut self, id: MessageId) {
        let entry = &self.entries[id.0];
        let (values, late_values) = self.values(entry);
        let closure_variable = self.closure_variable(entry.message);
        let name = self.pool.numbered_name("i18n_");
        let variable = if self.is_inline[id.0] { &name } else { "msg" };

        let mut code = Code::new();
        put!(code, "  let {variable};\n  if (typeof ngI18nClosureMode !== \"undefined\" && ngI18nClosureMode) {{\n");
        put!(code, "    const {closure_variable} = ");
        self.closure_call(&mut code, entry, &values);
        put!(code, ";\n    {variable} = {closure_variable};\n  }} else {{\n    {variable} = ");
        if let Err(span) = text::write_localize(&mut code, self.text, entry.message, &values) {
            self.errors.push(crate::unsupported(self.text, span, "This can't be part of a translated message."));
        }
        code.push(";\n  }\n");
        if !late_values.is_empty() || entry.markers.values().any(|markers| markers.len() > 1) {
            put!(code, "  {variable} = {}.{}({variable}", self.pool.core(), Instruction::I18nPostprocess.name());
            if !late_values.is_empty() {
                code.push(", ");
                write_object(&mut code, late_values.iter().map(|(name, value)| (public_name(name), value)));
            }
            code.push(");\n");
        }

        if self.is_inline[id.0] {
            self.result.statements.append(&code);
            self.result.values[id.0] = name;
        } else {
            let statements = self.pool.statements();
            put!(statements, "function {name}() {{\n");
            statements.append(&code);
            statements.push("  return msg;\n}\n");
            self.result.values[id.0] = name + "()";
        }
    }

    /// The values that go into the translation, and those that the runtime puts in afterwards.
    fn values(&mut self, entry: &Entry<'t>) -> (Values<'t>, Values<'t>) {
        let mut values = Values::new();
        for (name, markers) in &entry.markers {
            let mut markers: Vec<_> = markers.iter().collect();
            markers.sort_by_key(|(view, _)| *view);
            let value = match markers.iter().map(|(_, marker)| marker.as_str()).collect::<Vec<_>>()[..] {
                [only] => only.to_owned(),
                ref several => format!("[{}]", several.join("|")),
            };
            values.insert(name, Quoted(&value).to_string());
        }
        let mut late_values: Values =
            entry.icu_values.iter().map(|(name, value)| (*name, Quoted(value).to_string())).collect();

        let mut nested = entry.nested.clone();
        nested.sort_by_key(|(_, id)| self.entries[id.0].view);
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for (name, id) in nested {
            self.declare(id);
            by_name.entry(name).or_default().push(self.result.value(id).to_owned());
        }
        for (name, mut messages) in by_name {
            if messages.len() == 1 {
                values.insert(name, messages.remove(0));
            } else {
                values.insert(name, format!("\"{MARKER}I18N_EXP_{name}{MARKER}\""));
                late_values.insert(name, format!("[{}]", messages.join(", ")));
            }
        }
        (values, late_values)
    }

    fn closure_variable(&mut self, message: &Message) -> String {
        let file = function_name(&[self.options.context_path]).to_uppercase() + "_";
        if self.options.use_external_ids {
            format!("MSG_EXTERNAL_{}$${}", function_name(&[message.id]), self.pool.numbered_name(&file))
        } else {
            self.pool.numbered_name(&format!("MSG_{file}"))
        }
    }

    fn closure_call(&self, code: &mut Code, entry: &Entry, values: &Values) {
        put!(code, "goog.getMsg({}", Quoted(&text::closure_text(entry.message)));
        if !values.is_empty() {
            let mut sources = FxHashMap::default();
            sources.extend(entry.message.placeholders.iter().map(|it| (it.name, it.span.text(self.text.as_str()))));
            for (name, id) in &entry.nested {
                if let [Part::Icu(icu)] = &self.entries[id.0].message.parts[..] {
                    sources.insert(*name, icu.span.text(self.text.as_str()));
                }
            }
            code.push(", ");
            write_object(code, values.iter().map(|(name, value)| (camel_case(name), value)));
            code.push(", { original_code: ");
            let source = |name| Quoted(sources.get(name).copied().unwrap_or_default());
            write_object(code, values.keys().map(|name| (camel_case(name), source(name))));
            code.push(" }");
        }
        code.push(")");
    }
}

fn write_object(code: &mut Code, entries: impl Iterator<Item = (String, impl std::fmt::Display)>) {
    code.push("{ ");
    code.list(entries, |code, (key, value)| put!(code, "{}: {value}", Quoted(&key)));
    code.push(" }");
}
