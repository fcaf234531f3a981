use ngc_diagnostics::{Code, Diagnostic, Location, Ng};
use ngc_runtime_shims::{Feature, Version};
use serde::Deserialize;

use super::typescript::get;
use super::{CompilerOptions, Json, Strictness};
use crate::AngularRelease;

/// Settings that would change the output in ways that this compiler does not implement.
const UNSUPPORTED: [(&str, bool); 5] = [
    ("annotateForClosureCompiler", true),
    ("i18nPreserveWhitespaceForLegacyExtraction", false),
    ("_experimentalEmitIntermediateTs", true),
    ("_useHostForImportAndAliasGeneration", true),
    ("_useHostForImportGeneration", true),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CompilationMode {
    #[default]
    Full,
    Partial,
    #[serde(rename = "experimental-local")]
    Local,
}

/// `angularCompilerOptions`, with their defaults.
#[derive(Clone, Debug)]
pub struct AngularOptions {
    pub compilation_mode: CompilationMode,
    /// Of the installed `@angular/core`, which decides what generated code may call.
    pub release: AngularRelease,
    /// The version that the sources are written for, if the options name another than the installed one.
    pub core_version: Version,
    pub strictness: Strictness,
    pub flat_module_id: Option<String>,
    pub flat_module_out_file: Option<String>,
    pub compile_non_exported_classes: bool,
    pub enable_i18n_legacy_message_id_format: bool,
    pub enable_hmr: bool,
    pub enable_template_source_locations: bool,
    /// For tools that ask for the type of any directive in a template, so each must be importable.
    pub enable_template_type_checker: bool,
    pub external_runtime_styles: bool,
    pub forbid_orphan_components: bool,
    pub generate_deep_reexports: bool,
    pub generate_extra_imports_in_local_mode: bool,
    pub i18n_normalize_line_endings_in_icus: bool,
    pub i18n_use_external_ids: bool,
    pub legacy_optional_chaining: bool,
    pub only_explicit_defer_dependency_imports: bool,
    pub only_publish_public_typings_for_ng_modules: bool,
    pub preserve_whitespaces: bool,
    pub strict_injection_parameters: bool,
    pub strict_standalone: bool,
    pub support_jit_mode: bool,
    pub support_test_bed: bool,
    /// For a tool that writes nothing, where an output may have the path of an input.
    pub suppress_output_path_check: bool,
    pub type_check_host_bindings: bool,
}

impl AngularOptions {
    /// Whether the installed release has `feature`.
    pub fn has(&self, feature: Feature) -> bool {
        self.release.version.has(feature)
    }

    pub(crate) fn new(
        json: &Json,
        release: AngularRelease,
        typescript: &CompilerOptions,
        locate: &dyn Fn(&str) -> Option<Location>,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let runtime = release.version;
        let flag = |name, default| get(json, name).unwrap_or(default);
        let text = |name| get::<String>(json, name).filter(|text| !text.is_empty());
        let options = Self {
            compilation_mode: get(json, "compilationMode").unwrap_or_default(),
            release,
            core_version: text("_angularCoreVersion").and_then(|text| Version::parse(&text)).unwrap_or(runtime),
            strictness: Strictness::new(json, runtime, typescript, locate, errors),
            flat_module_id: text("flatModuleId"),
            flat_module_out_file: text("flatModuleOutFile"),
            compile_non_exported_classes: flag("compileNonExportedClasses", true),
            enable_i18n_legacy_message_id_format: flag("enableI18nLegacyMessageIdFormat", true),
            enable_hmr: flag("_enableHmr", false),
            enable_template_source_locations: flag("enableTemplateSourceLocations", false),
            enable_template_type_checker: flag("_enableTemplateTypeChecker", false),
            external_runtime_styles: flag("externalRuntimeStyles", false),
            forbid_orphan_components: flag("forbidOrphanComponents", false),
            generate_deep_reexports: flag("generateDeepReexports", false),
            generate_extra_imports_in_local_mode: flag("generateExtraImportsInLocalMode", false),
            i18n_normalize_line_endings_in_icus: flag("i18nNormalizeLineEndingsInICUs", false),
            i18n_use_external_ids: flag("i18nUseExternalIds", true),
            legacy_optional_chaining: flag("legacyOptionalChaining", false)
                || !runtime.has(Feature::NativeOptionalChaining),
            only_explicit_defer_dependency_imports: flag("onlyExplicitDeferDependencyImports", false),
            only_publish_public_typings_for_ng_modules: flag("onlyPublishPublicTypingsForNgModules", false),
            preserve_whitespaces: flag("preserveWhitespaces", false),
            strict_injection_parameters: flag("strictInjectionParameters", false),
            strict_standalone: flag("strictStandalone", false),
            support_jit_mode: flag("supportJitMode", true),
            support_test_bed: flag("supportTestBed", true),
            suppress_output_path_check: flag("suppressOutputPathCheck", false),
            type_check_host_bindings: flag("typeCheckHostBindings", runtime.has(Feature::HostBindingChecksByDefault)),
        };

        let mut refuse =
            |code: Code, name, message: String| errors.push(Diagnostic::error(code, locate(name), message));
        for (name, value) in UNSUPPORTED.into_iter().filter(|&(name, value)| get(json, name) == Some(value)) {
            refuse(Code::Ts(5023), name, format!("This compiler does not implement '{name}: {value}'."));
        }
        if typescript.emit_declaration_only {
            let message = "Angular cannot be compiled with 'emitDeclarationOnly'.".into();
            refuse(Ng::ConfigEmitDeclarationOnlyUnsupported.into(), "emitDeclarationOnly", message);
        }
        let is_partial = options.compilation_mode == CompilationMode::Partial;
        for (name, is_on, other, needs_it) in [
            ("supportTestBed", options.support_test_bed, "partial compilation", is_partial),
            ("supportJitMode", options.support_jit_mode, "partial compilation", is_partial),
            ("supportJitMode", options.support_jit_mode, "'forbidOrphanComponents'", options.forbid_orphan_components),
        ] {
            if needs_it && !is_on {
                refuse(Code::Ts(5053), name, format!("'{name}' cannot be turned off, since {other} needs it."));
            }
        }
        options
    }
}

impl Default for AngularOptions {
    fn default() -> Self {
        Self::new(&Json::new(), AngularRelease::default(), &CompilerOptions::default(), &|_| None, &mut Vec::new())
    }
}
