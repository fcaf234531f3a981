//! Reads Angular's metadata from classes, one file at a time.
//!
//! [`analyze`] takes a source file's summary and gives an [`Analysis`] for each decorated class, with the errors that
//! need no other class to find. One module reads each decorator: `component`, `directive`, `pipe`, `ng_module`,
//! `injectable` and `service`. [`Role::from_typings`] reads the same types from the `ɵ` members of a `.d.ts`.
//!
//! `reflection` and `jit` quote decorators back as data, and `signals` names signals for debugging.

mod class;
mod component;
mod constructor;
mod debug_names;
mod directive;
mod injectable;
mod jit;
mod ng_module;
mod pipe;
mod providers;
mod reader;
mod reflection;
mod service;
mod signals;
mod transplant;
mod typings;

pub use class::{Analysis, Base, FileAnalysis, Role, analyze};
pub use component::{Component, DeferredImports, Schemas, Style};
pub use constructor::constructor_of;
pub use directive::{Directive, Hosted, Transform};
pub use jit::JitMembers;
pub use ng_module::{ClassList, ImportGroup, NgModule};
pub use pipe::Pipe;
pub use reader::{Context, core_decorator, expression, forward_ref_target, imported};
pub use transplant::{names_in, transplant};
