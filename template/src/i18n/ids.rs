//! The ids of messages. Each is a digest of one of three ways to write a message as text.

use std::fmt::Write;

use crate::{Enclosure, IcuMessage, Message, Part};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// For XLIFF 1.2.
    Full,
    /// For XLIFF 2 and XMB.
    WithoutSwitches,
    Localize,
}

impl Message<'_> {
    /// The id that `$localize` computes for the message, by which an enclosing message refers to it.
    pub fn localize_id(&self) -> u64 {
        decimal_id(&self.localize_text(), self.meaning)
    }

    /// The message as translation tools show it: `Hello {$NAME}`.
    pub fn localize_text(&self) -> String {
        self.written(Form::Localize)
    }

    pub(super) fn sha1_id(&self) -> String {
        let text = format!("{}[{}]", self.written(Form::Full), self.meaning);
        sha1_smol::Sha1::from(text).digest().to_string()
    }

    pub(super) fn decimal_id(&self) -> String {
        decimal_id(&self.written(Form::WithoutSwitches), self.meaning).to_string()
    }

    fn written(&self, form: Form) -> String {
        let mut writer = Writer { form, text: String::new() };
        writer.parts(&self.parts, "");
        writer.text
    }
}

struct Writer {
    form: Form,
    text: String,
}

impl Writer {
    fn put(&mut self, text: std::fmt::Arguments) {
        self.text.write_fmt(text).expect("writing to a string cannot fail");
    }

    fn parts(&mut self, parts: &[Part], separator: &str) {
        for (index, part) in parts.iter().enumerate() {
            self.text += if index > 0 { separator } else { "" };
            self.part(part);
        }
    }

    fn part(&mut self, part: &Part) {
        match part {
            Part::Text { value, .. } => self.text += value,
            Part::Group(parts) => self.group(parts),
            Part::Icu(icu) => self.icu(icu),
            Part::Element(element) => self.enclosure("tag", element),
            Part::Block(block) => self.enclosure("block", block),
            Part::Interpolation { name, .. } | Part::IcuPlaceholder { name, .. } if self.form == Form::Localize => {
                self.put(format_args!("{{${name}}}"));
            }
            Part::Interpolation { name, expression: "", .. } => self.put(format_args!("<ph name=\"{name}\"/>")),
            Part::Interpolation { name, expression, .. } => {
                self.put(format_args!("<ph name=\"{name}\">{expression}</ph>"));
            }
            Part::IcuPlaceholder { name, icu, .. } => {
                self.put(format_args!("<ph icu name=\"{name}\">"));
                self.icu(icu);
                self.text += "</ph>";
            }
        }
    }

    fn group(&mut self, parts: &[Part]) {
        let (open, separator, close) = if self.form == Form::Localize { ("", "", "") } else { ("[", ", ", "]") };
        self.text += open;
        self.parts(parts, separator);
        self.text += close;
    }

    fn enclosure(&mut self, kind: &str, Enclosure { names, children, .. }: &Enclosure) {
        let start = names.start;
        match names.close {
            close if self.form == Form::Localize => {
                self.put(format_args!("{{${start}}}"));
                self.parts(children, "");
                self.put(format_args!("{{${}}}", close.unwrap_or_default()));
            }
            None => self.put(format_args!("<ph {kind} name=\"{start}\"/>")),
            Some(close) => {
                self.put(format_args!("<ph {kind} name=\"{start}\">"));
                self.parts(children, ", ");
                self.put(format_args!("</ph name=\"{close}\">"));
            }
        }
    }

    fn icu(&mut self, icu: &IcuMessage) {
        match self.form {
            Form::Full => self.put(format_args!("{{{}, {}, ", icu.switch, icu.kind)),
            Form::WithoutSwitches => self.put(format_args!("{{{}, ", icu.kind)),
            Form::Localize => self.put(format_args!("{{{}, {}, ", icu.switch_placeholder, icu.kind)),
        }
        let separator = if self.form == Form::Localize { " " } else { ", " };
        for (index, (value, parts)) in icu.cases.iter().enumerate() {
            self.put(format_args!("{}{value} {{", if index > 0 { separator } else { "" }));
            self.group(parts);
            self.text += "}";
        }
        self.text += "}";
    }
}

/// The id of the XMB format.
fn decimal_id(text: &str, meaning: &str) -> u64 {
    let id = fingerprint(text);
    let id = if meaning.is_empty() { id } else { id.rotate_left(1).wrapping_add(fingerprint(meaning)) };
    id & (u64::MAX >> 1)
}

fn fingerprint(text: &str) -> u64 {
    let value = u64::from(lookup2(text.as_bytes(), 0)) << 32 | u64::from(lookup2(text.as_bytes(), 102_072));
    if value <= 1 { value ^ 0x130f_9bef_94a0_a928 } else { value }
}

/// Bob Jenkins's hash function of 1996.
fn lookup2(bytes: &[u8], seed: u32) -> u32 {
    let words = |block: &[u8; 12]| [0, 1, 2].map(|index| u32::from_le_bytes(block.as_chunks().0[index]));
    let (blocks, rest) = bytes.as_chunks();
    let mut last = [0; 12];
    last[..rest.len()].copy_from_slice(rest);
    let mut last = words(&last);
    last[2] = (last[2] << 8).wrapping_add(bytes.len() as u32);
    let mut state: [u32; 3] = [0x9e37_79b9, 0x9e37_79b9, seed];
    for block in blocks.iter().map(words).chain([last]) {
        state = std::array::from_fn(|index| state[index].wrapping_add(block[index]));
        for (step, shift) in [13, 8, 13, 12, 16, 5, 3, 10, 15].into_iter().enumerate() {
            let (next, previous) = (state[(step + 1) % 3], state[(step + 2) % 3]);
            let shifted = if step % 3 == 1 { previous << shift } else { previous >> shift };
            state[step % 3] = state[step % 3].wrapping_sub(next).wrapping_sub(previous) ^ shifted;
        }
    }
    state[2]
}
