//! The installed Angular release, whose rules a build follows.

use std::path::Path;

use ngc_diagnostics::{Code, Diagnostic, Location, Span};
use ngc_runtime_shims::{InstalledSecurityRules, SecurityRule, Version};

use crate::Files;
use crate::installed::installed;
use crate::security_schema::{has_security_schema, read_security_schema};

/// TypeScript's "Unknown compiler option", which stands for any configuration that we don't implement.
const UNSUPPORTED: Code = Code::Ts(5023);

/// The default is the latest known release, for a project without `@angular/core`.
#[derive(Clone, Debug, Default)]
pub struct AngularRelease {
    /// Of `@angular/core`.
    pub version: Version,
    pub security_rules: InstalledSecurityRules,
}

impl AngularRelease {
    /// The release of the `@angular/core` that code in `directory` imports.
    pub fn find(files: &Files, directory: &Path) -> Result<Self, Box<Diagnostic>> {
        let Some((manifest, version)) = installed(files, directory, "@angular/core") else {
            return Ok(Self::default());
        };
        let version = Version::parse(version).unwrap_or_default();
        let create_error = |message: String| {
            let offset = files.sources()[manifest].text.find("\"version\"").unwrap_or(0);
            Diagnostic::error(UNSUPPORTED, Location::new(manifest, Span::at(offset as u32)), message)
        };
        if !version.is_supported() {
            let message = format!(
                "This compiler supports Angular {} to {}, and {version} is installed.",
                Version::OLDEST.0,
                Version::LATEST.0
            );
            return Err(create_error(message).into());
        }
        if version.to_known_release() == version {
            return Ok(Self { version, security_rules: InstalledSecurityRules::default() });
        }
        let rules = read_installed_security_rules(files, directory).map_err(|reason| {
            let message = format!(
                "Angular {version} is newer than this compiler, and the security schema of its '@angular/compiler' \
                 cannot be read: {reason}."
            );
            create_error(message).with_help("Upgrade ngc-native, or build with Angular's own compiler until then.")
        })?;
        Ok(Self { version, security_rules: InstalledSecurityRules(rules.into()) })
    }

    /// One line for the user, if the release is newer than the version table.
    pub fn format_notice(&self) -> Option<String> {
        let known = self.version.to_known_release();
        (known != self.version).then(|| {
            format!(
                "Angular {} is newer than this compiler. It is compiled as {known}, with its own security schema.",
                self.version
            )
        })
    }
}

fn read_installed_security_rules(files: &Files, directory: &Path) -> Result<Vec<SecurityRule<String>>, String> {
    let (manifest, _) = installed(files, directory, "@angular/compiler").ok_or("the package is not installed")?;
    let bundle_directory = files.sources()[manifest].path.with_file_name("fesm2022");
    for path in files.files_in(&bundle_directory) {
        if path.extension().is_some_and(|extension| extension == "mjs") {
            let bundle = files.peek(&path).map_err(|error| format!("{}: {error}", path.display()))?;
            if has_security_schema(&bundle) {
                return read_security_schema(&bundle);
            }
        }
    }
    Err(format!("no file in '{}' has the function 'SECURITY_SCHEMA'", bundle_directory.display()))
}
