//! Generated TypeScript that knows what an error in each of its parts means.

use std::fmt;

use ngc_diagnostics::{Location, Span};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// An error belongs to this place, unless a smaller part says otherwise.
    At(Location),
    /// The part repeats what is checked elsewhere, or is only there to infer a type.
    Ignored,
    /// The part is the argument of a call.
    Argument,
    /// The part tests the type of an expression. This is an index of the unit's probes.
    Probe(usize),
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    range: Span,
    meaning: Meaning,
    /// A statement that stands for several equal ones has a set of marks for each.
    occurrence: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    text: String,
    /// Inner parts come before those around them.
    marks: Vec<Mark>,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn len(&self) -> u32 {
        self.text.len() as u32
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn push_fmt(&mut self, text: fmt::Arguments) {
        fmt::Write::write_fmt(&mut self.text, text).expect("writing to a string cannot fail");
    }

    pub fn append(&mut self, other: &Text) {
        self.add_marks(other, self.len(), None);
        self.push(&other.text);
    }

    /// Gives a meaning to all that was written since `start`.
    pub fn mark_from(&mut self, start: u32, meaning: Meaning) {
        self.marks.push(Mark { range: Span::new(start, self.len()), meaning, occurrence: 0 });
    }

    /// The places that an error at this offset belongs to.
    pub fn locations(&self, offset: u32) -> Vec<Location> {
        let mut around: Vec<_> = self.marks_around(offset).collect();
        around.sort_by_key(|mark| mark.occurrence);
        let innermost = |marks: &[&Mark]| {
            let is_ignored = marks.iter().any(|mark| mark.meaning == Meaning::Ignored);
            marks.iter().filter(|_| !is_ignored).find_map(|mark| match mark.meaning {
                Meaning::At(location) => Some(location),
                _ => None,
            })
        };
        around.chunk_by(|a, b| a.occurrence == b.occurrence).filter_map(innermost).collect()
    }

    /// Whether the span is an argument, without the parentheses around that.
    pub fn is_argument(&self, span: Span) -> bool {
        let is_all = |from: u32, to: u32, byte| {
            self.text.get(from as usize..to as usize).is_some_and(|it| it.bytes().all(|found| found == byte))
        };
        let mut arguments = self.marks_around(span.start).filter(|mark| mark.meaning == Meaning::Argument);
        arguments.any(|mark| is_all(mark.range.start, span.start, b'(') && is_all(span.end, mark.range.end, b')'))
    }

    pub fn probes(&self, offset: u32) -> impl Iterator<Item = usize> {
        self.marks_around(offset).filter_map(|mark| match mark.meaning {
            Meaning::Probe(probe) => Some(probe),
            _ => None,
        })
    }

    fn marks_around(&self, offset: u32) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| (mark.range.start..mark.range.end).contains(&offset))
    }

    fn add_marks(&mut self, other: &Text, at: u32, occurrence: Option<u32>) {
        self.marks.extend(other.marks.iter().map(|mark| Mark {
            range: Span::new(mark.range.start + at, mark.range.end + at),
            meaning: mark.meaning,
            occurrence: occurrence.unwrap_or(mark.occurrence),
        }));
    }
}

/// Statements that see the same types, so that the checker needs to see equal ones only once.
#[derive(Debug, Default)]
pub(crate) struct Statements {
    pub text: Text,
    offsets: FxHashMap<String, u32>,
    repetitions: u32,
}

impl Statements {
    /// Adds an expression, which must hold no statements that were added in this way.
    pub fn check(&mut self, expression: Text) {
        if let Some(&offset) = self.offsets.get(&expression.text) {
            self.repetitions += 1;
            self.text.add_marks(&expression, offset, Some(self.repetitions));
            return;
        }
        let offset = self.text.len();
        self.text.append(&expression);
        self.text.push(";\n");
        self.offsets.insert(expression.text, offset);
    }
}
