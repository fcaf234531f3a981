//! Variables that hold a value for the length of one statement, so that it is computed only once.

use std::collections::BTreeSet;
use std::fmt;

use ngc_template::Expr;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub struct Temporary(usize);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    statement: u32,
    index: usize,
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tmp_{}_{}", self.statement, self.index)
    }
}

#[derive(Clone, Copy)]
enum Event {
    Assign(Temporary),
    Read(Temporary),
}

#[derive(Default)]
pub struct Temporaries<'t> {
    names: Vec<Name>,
    /// For each, the index of the event that reads it last.
    last_reads: Vec<Option<usize>>,
    /// Of the current statement, in the order of evaluation.
    events: Vec<Event>,
    /// What guards each safe access of the current statement.
    pub guards: FxHashMap<*const Expr<'t>, Temporary>,
    pub declared: BTreeSet<Name>,
}

impl Temporaries<'_> {
    pub fn add(&mut self) -> Temporary {
        self.names.push(Name::default());
        self.last_reads.push(None);
        Temporary(self.names.len() - 1)
    }

    /// To be called once for each, after its value is written.
    pub fn assigned(&mut self, temporary: Temporary) {
        self.events.push(Event::Assign(temporary));
    }

    pub fn read(&mut self, temporary: Temporary) {
        self.last_reads[temporary.0] = Some(self.events.len());
        self.events.push(Event::Read(temporary));
    }

    pub fn name(&self, temporary: Temporary) -> Name {
        self.names[temporary.0]
    }

    /// Names the statement's temporaries. A name is free again after its last read.
    pub fn end_statement(&mut self, statement: u32) {
        let mut is_taken = Vec::new();
        for (position, event) in self.events.drain(..).enumerate() {
            match event {
                Event::Assign(Temporary(id)) => {
                    let index = is_taken.iter().position(|&taken: &bool| !taken).unwrap_or(is_taken.len());
                    is_taken.resize(is_taken.len().max(index + 1), true);
                    is_taken[index] = true;
                    self.names[id] = Name { statement, index };
                    self.declared.insert(self.names[id]);
                }
                Event::Read(Temporary(id)) if self.last_reads[id] == Some(position) => {
                    is_taken[self.names[id].index] = false;
                }
                Event::Read(_) => {}
            }
        }
        self.guards.clear();
    }
}
