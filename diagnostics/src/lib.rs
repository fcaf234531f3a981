//! Source files, positions in them, and the problems that the compiler reports at those positions.
//!
//! Every text that the compiler reads is kept in [`Sources`] under a [`FileId`]. A [`Location`] is a byte range of
//! one of them, and a [`Diagnostic`] says what is wrong there. A [`Report`] renders them.

mod code;
mod diagnostic;
mod report;
mod sources;
mod span;
mod spelling;
mod working;

pub use code::{Code, Ng};
pub use diagnostic::{Diagnostic, Related, Severity};
pub use report::{Format, Report};
pub use sources::{FileId, LineColumn, Source, Sources};
pub use span::{Location, Span};
pub use spelling::nearest_name;
pub use working::Working;
