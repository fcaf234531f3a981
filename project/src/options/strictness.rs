use ngc_diagnostics::{Diagnostic, Location, Ng, Severity};
use ngc_runtime_shims::{Feature, Version};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::typescript::get;
use super::{CompilerOptions, Json};

/// A check whose severity `extendedDiagnostics` sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Check {
    ControlFlowPreventingContentProjection,
    DeferTriggerMisconfiguration,
    InterpolatedSignalNotInvoked,
    InvalidBananaInBox,
    MissingControlFlowDirective,
    MissingNgForOfLet,
    MissingStructuralDirective,
    NullishCoalescingNotNullable,
    NumericCssPropertyRequiresUnit,
    OptionalChainNotNullable,
    SkipHydrationNotStatic,
    SuffixNotSupported,
    TextAttributeNotBinding,
    UninvokedFunctionInEventBinding,
    UninvokedFunctionInTextInterpolation,
    UninvokedTrackFunction,
    UnparenthesizedNullishCoalescing,
    UnusedLetDeclaration,
    UnusedStandaloneImports,
}

impl Check {
    /// The feature that adds the check, if Angular 20.0 lacks it.
    fn get_feature(self) -> Option<Feature> {
        match self {
            Self::DeferTriggerMisconfiguration => Some(Feature::DeferTriggerWarnings),
            Self::NumericCssPropertyRequiresUnit => Some(Feature::NumericCssLengthWarnings),
            Self::UninvokedFunctionInTextInterpolation => Some(Feature::UninvokedInterpolationWarnings),
            _ => None,
        }
    }
}

/// How strictly templates are checked. Each flag is the option of its name with `strict` before it.
#[derive(Clone, Debug)]
pub struct Strictness {
    pub templates: bool,
    /// Whether the bodies of blocks and templates, pipes and references to directives are checked. `strictTemplates`
    /// turns it on, and before Angular 22 so does `fullTemplateTypeCheck`.
    pub full_template_check: bool,
    /// TypeScript's `strictNullChecks`.
    pub null_checks: bool,
    /// TypeScript's `noUncheckedIndexedAccess`.
    pub unchecked_indexed_access: bool,
    pub attribute_types: bool,
    pub context_generics: bool,
    pub dom_event_types: bool,
    pub dom_local_ref_types: bool,
    pub input_access_modifiers: bool,
    pub input_types: bool,
    pub literal_types: bool,
    pub ng_template_types: bool,
    pub null_input_types: bool,
    pub output_event_types: bool,
    pub safe_navigation_types: bool,
    pub unclaimed_event_names: bool,
    pub unknown_elements: bool,
    runtime: Version,
    default_severity: Option<Severity>,
    severities: FxHashMap<Check, Option<Severity>>,
}

impl Strictness {
    pub(super) fn new(
        json: &Json,
        runtime: Version,
        typescript: &CompilerOptions,
        locate: &dyn Fn(&str) -> Option<Location>,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let flag = |name, default| get(json, name).unwrap_or(default);
        let templates = flag("strictTemplates", runtime.has(Feature::StrictTemplatesByDefault));
        let full_check_option =
            if runtime.has(Feature::NoFullTemplateTypeCheckOption) { None } else { get(json, "fullTemplateTypeCheck") };
        if templates && full_check_option == Some(false) {
            let message = "'fullTemplateTypeCheck' cannot be false, since 'strictTemplates' implies it.";
            let code = Ng::ConfigStrictTemplatesImpliesFullTemplateTypecheck;
            errors.push(Diagnostic::error(code, locate("fullTemplateTypeCheck"), message));
        }
        let full_template_check = templates || full_check_option == Some(true);
        let later_flag = |name, feature| flag(name, false) && runtime.has(feature);
        let mut strictness = Self {
            runtime,
            templates,
            full_template_check,
            null_checks: typescript.strict_null_checks,
            unchecked_indexed_access: typescript.no_unchecked_indexed_access,
            attribute_types: flag("strictAttributeTypes", templates),
            context_generics: flag("strictContextGenerics", templates),
            dom_event_types: flag("strictDomEventTypes", templates),
            dom_local_ref_types: flag("strictDomLocalRefTypes", templates),
            input_access_modifiers: flag("strictInputAccessModifiers", false),
            input_types: flag("strictInputTypes", templates),
            literal_types: flag("strictLiteralTypes", full_template_check),
            ng_template_types: later_flag("strictNgTemplateTypes", Feature::StrictElementOptions),
            null_input_types: flag("strictNullInputTypes", templates),
            output_event_types: flag("strictOutputEventTypes", templates),
            safe_navigation_types: flag("strictSafeNavigationTypes", templates),
            unclaimed_event_names: later_flag("strictUnclaimedEventNames", Feature::StrictUnclaimedEventNamesOption),
            unknown_elements: later_flag("strictUnknownElements", Feature::StrictElementOptions),
            default_severity: Some(Severity::Warning),
            severities: FxHashMap::default(),
        };
        if let Some(settings) = json.get("extendedDiagnostics").filter(|settings| settings.is_object()) {
            // Where `strictTemplates` is merely off by default, the settings are accepted and have no effect.
            if !flag("strictTemplates", true) {
                let message = "'extendedDiagnostics' needs 'strictTemplates', which is turned off.";
                let code = Ng::ConfigExtendedDiagnosticsImpliesStrictTemplates;
                errors.push(Diagnostic::error(code, locate("extendedDiagnostics"), message));
            }
            strictness.read_severities(settings, |code, key, message| {
                errors.push(Diagnostic::error(code, locate(key), message))
            });
        }
        strictness
    }

    /// `None` for a check that is suppressed, or that the installed release lacks.
    pub fn severity(&self, check: Check) -> Option<Severity> {
        if check.get_feature().is_some_and(|feature| !self.runtime.has(feature)) {
            return None;
        }
        self.severities.get(&check).copied().unwrap_or(self.default_severity)
    }

    fn read_severities(&mut self, settings: &Value, mut report: impl FnMut(Ng, &str, String)) {
        let default = settings.get("defaultCategory").filter(|label| !label.is_null()).map(|label| (None, label));
        let checks =
            settings["checks"].as_object().into_iter().flatten().map(|(name, label)| (Some(name.as_str()), label));
        for (name, label) in default.into_iter().chain(checks) {
            let severity = match label.as_str() {
                Some("error") => Some(Severity::Error),
                Some("warning") => Some(Severity::Warning),
                Some("suppress") => None,
                _ => {
                    let message = format!(r#"{label} is not a category. Use "error", "warning" or "suppress"."#);
                    report(
                        Ng::ConfigExtendedDiagnosticsUnknownCategoryLabel,
                        name.unwrap_or("defaultCategory"),
                        message,
                    );
                    None
                }
            };
            let Some(name) = name else {
                self.default_severity = severity;
                continue;
            };
            match Check::deserialize(Value::from(name)) {
                Ok(check) => {
                    if let Some(feature) = check.get_feature()
                        && let Err(message) = self.runtime.require(feature, format_args!("The check '{name}'"))
                    {
                        report(Ng::ConfigExtendedDiagnosticsUnknownCheck, name, message);
                    }
                    self.severities.insert(check, severity);
                }
                Err(error) => {
                    report(Ng::ConfigExtendedDiagnosticsUnknownCheck, name, format!("This is not a check: {error}."))
                }
            }
        }
    }
}
