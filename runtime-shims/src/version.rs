//! Angular's version numbers, and lookups in the version table of `feature.rs`.

use std::fmt;

use crate::feature::KNOWN_RELEASES;
use crate::{ChangeDetection, Feature, Instruction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u32, pub u32, pub u32);

impl Version {
    /// The latest release that the version table describes.
    pub const LATEST: Self = KNOWN_RELEASES[KNOWN_RELEASES.len() - 1];
    /// The oldest runtime that we generate code for.
    pub const OLDEST: Self = Self(20, 0, 0);

    /// A prerelease counts as its release, and a build from Angular's own repository (0.0.0) as the latest.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split(['.', '-', '+']).map(|number| number.parse().ok());
        let version = Self(numbers.next()??, numbers.next()??, numbers.next().flatten().unwrap_or(0));
        Some(if version.0 == 0 { Self::LATEST } else { version })
    }

    /// Whether we can generate code for this runtime. A later minor release keeps all that an earlier one had.
    pub fn is_supported(self) -> bool {
        (Self::OLDEST.0..=Self::LATEST.0).contains(&self.0)
    }

    /// The release whose rules apply: `self` if the version table describes it, and otherwise the latest one before it.
    pub fn to_known_release(self) -> Self {
        let last_patch = KNOWN_RELEASES.iter().rfind(|known| (known.0, known.1) <= (self.0, self.1));
        last_patch.map_or(self, |&known| known.min(self))
    }

    pub fn has(self, feature: Feature) -> bool {
        self.is_since(feature.since())
    }

    pub fn can_run(self, instruction: Instruction) -> bool {
        self.is_since(instruction.since())
    }

    /// Fails with a message that names `syntax` and the first release with `feature`, if this one lacks it.
    pub fn require(self, feature: Feature, syntax: impl fmt::Display) -> Result<(), String> {
        match self.find_first_release(feature.since()) {
            Some(first) if self < first => Err(format!("{syntax} needs Angular {first}, and {self} is installed.")),
            _ => Ok(()),
        }
    }

    fn is_since(self, first_releases: &[Self]) -> bool {
        self.find_first_release(first_releases).is_none_or(|first| self >= first)
    }

    /// The entry that applies to this version: the last one that is not of a later major version.
    fn find_first_release(self, first_releases: &[Self]) -> Option<Self> {
        first_releases.iter().rfind(|first| first.0 <= self.0).or(first_releases.first()).copied()
    }

    pub fn default_change_detection(self) -> ChangeDetection {
        if self.has(Feature::OnPushByDefault) { ChangeDetection::OnPush } else { ChangeDetection::Eager }
    }

    /// The operators of template expressions that came later, and are plain names in this version.
    pub fn later_keywords(self) -> &'static [&'static str] {
        if !self.has(Feature::TypeofOperator) {
            &["typeof", "in", "void", "instanceof"]
        } else if !self.has(Feature::InAndVoidOperators) {
            &["in", "void", "instanceof"]
        } else if !self.has(Feature::InstanceofOperator) {
            &["instanceof"]
        } else {
            &[]
        }
    }
}

impl Default for Version {
    fn default() -> Self {
        Self::LATEST
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}.{}", self.0, self.1, self.2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backport_applies_to_its_own_major_version() {
        let validates = |text| Version::parse(text).unwrap().can_run(Instruction::ValidateAttribute);
        assert_eq!(["19.9.99", "20.3.14", "21.0.1"].map(validates), [false; 3]);
        assert_eq!(["20.3.15", "21.0.2-next.1", "22.0.0", "0.0.0-PLACEHOLDER"].map(validates), [true; 4]);
    }

    #[test]
    fn an_unknown_release_has_the_rules_of_the_latest_known_release_before_it() {
        assert_eq!(Version(21, 1, 3).to_known_release(), Version(21, 1, 3));
        assert_eq!(Version(21, 1, 99).to_known_release(), Version(21, 1, 6));
        assert_eq!(Version(22, 99, 0).to_known_release(), Version::LATEST);
    }

    #[test]
    fn a_missing_feature_is_reported_with_the_release_that_adds_it() {
        let message = Version(21, 0, 9).require(Feature::SpreadSyntax, "Spread syntax").unwrap_err();
        assert_eq!(message, "Spread syntax needs Angular 21.1.0, and 21.0.9 is installed.");
    }
}
