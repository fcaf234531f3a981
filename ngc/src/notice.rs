use std::io::Write;
use std::sync::Once;

use ngc_project::AngularRelease;

/// Prints the notice for an unknown `release` on stderr, once for all projects and linked files of the process.
pub fn print_release_notice(release: &AngularRelease) {
    static PRINTED: Once = Once::new();
    if let Some(notice) = release.format_notice() {
        PRINTED.call_once(|| _ = writeln!(std::io::stderr(), "ngc: {notice}"));
    }
}
