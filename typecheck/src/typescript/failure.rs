use std::fmt;
use std::path::PathBuf;

use ngc_project::CHECKER_VERSION as VERSION;

use super::locate::package_name;

/// Why the checker gave no answer. This is never the fault of the code that is being compiled.
#[derive(Clone, Debug)]
pub enum Failure {
    /// It is not installed, and could not be fetched for this reason.
    Missing(String),
    CannotStart {
        path: PathBuf,
        reason: String,
    },
    Silent(PathBuf),
    /// Its process ended, with this status and last output.
    Ended(String),
    /// It refused a request, or answered in a way that we cannot read.
    Protocol {
        method: &'static str,
        reason: String,
    },
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing(reason) => write!(
                f,
                "TypeScript {VERSION} is needed to check types, and could not be fetched: {reason}\n\
                 Run `npm install --save-dev {}@{VERSION}`, or set NGC_TSC to that package's `lib/tsc`.",
                package_name()
            ),
            Self::CannotStart { path, reason } => {
                write!(f, "Cannot start the type checker '{}': {reason}", path.display())
            }
            Self::Silent(path) => {
                write!(f, "The type checker '{}', which must be TypeScript {VERSION}, does not answer.", path.display())
            }
            Self::Ended(how) => write!(f, "The type checker ended before it was done: {how}"),
            Self::Protocol { method, reason } => {
                write!(f, "The type checker, which must be TypeScript {VERSION}, failed at '{method}': {reason}")
            }
        }
    }
}

impl std::error::Error for Failure {}
