//! Translatable messages, with the placeholder names and ids that users' translations are keyed by.

mod ids;
mod message;
mod names;
mod reader;

pub use message::*;
pub(crate) use reader::{Annotation, Translator};
