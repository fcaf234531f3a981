//! The definitions that the runtime runs.

mod component;
mod debugging;
mod directive;
mod hot_replacement;
mod injection;
mod ng_module;
mod queries;

use std::fmt::Display;

use ngc_output::{Code, Quoted};

pub use ng_module::ScopePlacement;

use crate::object::Object;
use crate::{Pipe, Writer};

impl Writer<'_> {
    pub fn pipe(&mut self, pipe: &Pipe) -> Code {
        let mut code = Code::new();
        let mut fields = self.define(&mut code, "Pipe");
        fields.set("name", Quoted(pipe.name.unwrap_or(pipe.class.name)));
        fields.set("type", pipe.class.reference);
        fields.set("pure", pipe.is_pure);
        fields.set_if(!pipe.is_standalone, "standalone", false);
        drop(fields);
        code
    }

    /// Starts the argument of a `ɵɵdefine…` call, which bundlers may drop.
    fn define<'c>(&self, code: &'c mut Code, what: &str) -> Object<'c> {
        Object::passed_to(code, format_args!("/*@__PURE__*/ {}.ɵɵdefine{what}", self.pool.core()))
    }
}

/// The condition under which code runs that a production build drops by defining the flag as false.
fn unless_off(flag: &str) -> impl Display {
    std::fmt::from_fn(move |f| write!(f, "(typeof {flag} === \"undefined\" || {flag})"))
}
