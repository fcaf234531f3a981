//! The `consts` array of a component, which instructions refer to by index.

use ngc_output::Code;
use rustc_hash::FxHashMap;

use crate::i18n::{MessageId, Translations};
use crate::view::ViewId;

#[derive(Clone, Copy, Debug)]
pub struct ConstantId(pub u32);

/// The array has these sections, and within each the views are in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    ForeignComponents,
    References,
    Messages,
    TranslatedBindings,
    DeferTimes,
    Attributes,
}

/// Code that may refer to messages, whose variables get their names last.
#[derive(Default)]
pub struct Constant {
    pub code: Code,
    pub messages: Vec<(u32, MessageId)>,
}

impl Constant {
    pub fn push_message(&mut self, message: MessageId) {
        self.messages.push((self.code.text().len() as u32, message));
    }
}

impl<T: Into<Code>> From<T> for Constant {
    fn from(code: T) -> Self {
        Self { code: code.into(), messages: Vec::new() }
    }
}

#[derive(Default)]
pub struct Constants(Vec<(Section, ViewId, ConstantId, Constant)>);

impl Constants {
    pub fn add(&mut self, section: Section, view: ViewId, constant: impl Into<Constant>) -> ConstantId {
        let id = ConstantId(self.0.len() as u32);
        self.0.push((section, view, id, constant.into()));
        id
    }

    /// The value of `consts`, and the index in it of each [`ConstantId`]. Equal constants share an index.
    pub fn finish(mut self, translations: Translations) -> (Option<Code>, Vec<u32>) {
        if self.0.is_empty() {
            return (None, Vec::new());
        }
        self.0.sort_by_key(|&(section, view, ..)| (section, view));
        for (.., constant) in self.0.iter_mut().filter(|(.., constant)| !constant.messages.is_empty()) {
            let blank = std::mem::take(&mut constant.code);
            let fill = |code: &mut Code, message| code.push(translations.value(message));
            constant.code.append_filling(&blank, constant.messages.drain(..), fill);
        }

        let mut indices = vec![0; self.0.len()];
        let mut known = FxHashMap::default();
        let mut array = Code::from("[");
        for (_, _, id, Constant { code, .. }) in &self.0 {
            let next = known.len() as u32;
            indices[id.0 as usize] = *known.entry(code.text()).or_insert_with(|| {
                array.push(if next == 0 { "" } else { ", " });
                array.append(code);
                next
            });
        }
        array.push("]");
        if translations.statements.is_empty() {
            return (Some(array), indices);
        }
        let mut function = Code::from("() => {\n");
        function.append(&translations.statements);
        function.push("  return ");
        function.append(&array);
        function.push(";\n}");
        (Some(function), indices)
    }
}
