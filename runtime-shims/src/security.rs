//! Angular's security schema: the attributes and properties whose values the runtime must sanitize or validate.

use std::sync::Arc;

use crate::{Feature, Version};

/// In the order of Angular's `SecurityContext`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SecurityContext {
    None,
    Html,
    Style,
    Script,
    Url,
    ResourceUrl,
    AttributeNoBinding,
}

/// The context of one attribute or property. All names are in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SecurityRule<Name> {
    pub namespace: Option<Name>,
    /// `*` for any element. `unknown` stands for the elements that the DOM schema lacks.
    pub element: Name,
    pub attribute: Name,
    pub context: SecurityContext,
}

/// The rules of a release that is newer than the version table, as read from its `@angular/compiler`. Empty otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InstalledSecurityRules(pub Arc<[SecurityRule<String>]>);

/// The releases to which a [`RuleGroup`] applies.
#[derive(Clone, Copy)]
enum Releases {
    All,
    Since(Feature),
    Before(Feature),
    /// Since the first feature, and before the second.
    Between(Feature, Feature),
}

/// Rules for each of several elements with each of several attributes.
struct RuleGroup(SecurityContext, Option<&'static str>, &'static [&'static str], &'static [&'static str], Releases);

#[rustfmt::skip]
const RULE_GROUPS: &[RuleGroup] = {
    use Feature::*;
    use Releases::*;
    use SecurityContext::{AttributeNoBinding, Html, ResourceUrl, Style, Url};
    const SVG: Option<&str> = Some("svg");
    const IFRAME_POLICIES: &[&str] = &["allow", "allowfullscreen", "csp", "fetchpriority", "referrerpolicy", "sandbox"];
    &[
        RuleGroup(Html, None, &["*"], &["innerhtml", "outerhtml"], All),
        RuleGroup(Html, None, &["iframe"], &["srcdoc"], All),
        RuleGroup(Style, None, &["*"], &["style"], All),

        RuleGroup(Url, None, &["*"], &["formaction"], All),
        RuleGroup(Url, None, &["a", "area"], &["href"], All),
        RuleGroup(Url, None, &["form"], &["action"], All),
        RuleGroup(Url, None, &["a"], &["xlink:href"], Since(AttributeValidation)),
        RuleGroup(Url, SVG, &["a"], &["href", "xlink:href"], Since(NamespacedSecurityRules)),
        RuleGroup(Url, Some("math"), &["*"], &["href", "xlink:href"], Since(AttributeValidation)),
        RuleGroup(Url, None, &["img", "video"], &["src"], Before(UnsanitizedImageUrls)),
        RuleGroup(Url, None, &["audio", "input", "source", "track"], &["src"], Before(UnsanitizedMediaUrls)),
        RuleGroup(Url, None, &["a", "area"], &["ping"], Before(UnsanitizedMediaUrls)),
        RuleGroup(Url, None, &["blockquote", "del", "ins", "q"], &["cite"], Before(UnsanitizedMediaUrls)),
        RuleGroup(Url, None, &["body"], &["background"], Before(UnsanitizedMediaUrls)),
        RuleGroup(Url, None, &["video"], &["poster"], Before(UnsanitizedMediaUrls)),

        RuleGroup(ResourceUrl, None, &["base", "link"], &["href"], All),
        RuleGroup(ResourceUrl, None, &["embed", "frame", "iframe"], &["src"], All),
        RuleGroup(ResourceUrl, None, &["object"], &["codebase", "data"], All),
        RuleGroup(ResourceUrl, None, &["applet"], &["code", "codebase"], Before(UnsanitizedMediaUrls)),
        RuleGroup(ResourceUrl, None, &["head"], &["profile"], Before(UnsanitizedMediaUrls)),
        RuleGroup(ResourceUrl, None, &["html"], &["manifest"], Before(UnsanitizedMediaUrls)),
        RuleGroup(ResourceUrl, None, &["media"], &["src"], Before(UnsanitizedMediaUrls)),
        RuleGroup(ResourceUrl, None, &["script"], &["src"], Before(NoSvgScripts)),
        RuleGroup(ResourceUrl, None, &["script"], &["href", "xlink:href"], Between(SanitizedScriptHref, NoSvgScripts)),

        RuleGroup(AttributeNoBinding, None, &["iframe", "unknown"], IFRAME_POLICIES, All),
        RuleGroup(AttributeNoBinding, None, &["iframe", "unknown"], &["credentialless"], Since(ValidatedCredentialless)),
        RuleGroup(AttributeNoBinding, None, &["unknown"], &["attributename"], Since(AttributeValidation)),
        RuleGroup(AttributeNoBinding, SVG, &["animate", "animatemotion", "animatetransform", "set"], &["attributename"],
            Since(AttributeValidation)),
        RuleGroup(AttributeNoBinding, None, &["unknown"], &["from", "to", "values"], Since(ValidatedAnimationValues)),
        RuleGroup(AttributeNoBinding, SVG, &["animate"], &["from", "to", "values"], Since(ValidatedAnimationValues)),
        RuleGroup(AttributeNoBinding, SVG, &["set"], &["to"], Since(ValidatedAnimationValues)),
    ]
};

/// The security schema of the installed release.
#[derive(Clone, Copy)]
pub struct SecuritySchema<'a> {
    pub version: Version,
    pub installed_rules: &'a InstalledSecurityRules,
}

impl<'a> SecuritySchema<'a> {
    /// The rules for `attribute`, in any letter case. Where two are for the same element, the first applies.
    ///
    /// Installed rules come first. The built-in ones stay in force behind them, so a newer release that moves a rule
    /// in a way that our lookup does not follow cannot lose its sanitizer.
    pub fn find_rules(self, attribute: &str) -> Vec<SecurityRule<&'a str>> {
        let mut rules = Vec::new();
        for rule in self.installed_rules.0.iter().filter(|rule| rule.attribute.eq_ignore_ascii_case(attribute)) {
            rules.push(SecurityRule {
                namespace: rule.namespace.as_deref(),
                element: rule.element.as_str(),
                attribute: rule.attribute.as_str(),
                context: rule.context,
            });
        }
        for &RuleGroup(context, namespace, elements, attributes, releases) in RULE_GROUPS {
            if let Some(&attribute) = attributes.iter().find(|name| name.eq_ignore_ascii_case(attribute))
                && releases.contains(self.version)
            {
                rules.extend(elements.iter().map(|&element| SecurityRule { namespace, element, attribute, context }));
            }
        }
        rules
    }
}

impl Releases {
    fn contains(self, version: Version) -> bool {
        match self {
            Self::All => true,
            Self::Since(feature) => version.has(feature),
            Self::Before(feature) => !version.has(feature),
            Self::Between(first, removal) => version.has(first) && !version.has(removal),
        }
    }
}
