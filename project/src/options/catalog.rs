//! Every option of TypeScript 6, and the values that it takes.

use std::path::PathBuf;

use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Boolean,
    Number,
    Text,
    Path,
    Choice(&'static str),
    Texts,
    Paths,
    /// The value of `paths`.
    Mapping,
    Plugins,
}

const OPTIONS: &[(Kind, &str)] = &[
    (
        Kind::Boolean,
        "allowArbitraryExtensions allowImportingTsExtensions allowJs allowSyntheticDefaultImports \
         allowUmdGlobalAccess allowUnreachableCode allowUnusedLabels alwaysStrict \
         assumeChangesOnlyAffectDirectDependencies checkJs composite declaration declarationMap diagnostics \
         disableReferencedProjectLoad disableSizeLimit disableSolutionSearching \
         disableSourceOfProjectReferenceRedirect downlevelIteration emitBOM emitDeclarationOnly emitDecoratorMetadata \
         erasableSyntaxOnly esModuleInterop exactOptionalPropertyTypes experimentalDecorators explainFiles \
         extendedDiagnostics forceConsistentCasingInFileNames importHelpers incremental inlineSourceMap inlineSources \
         isolatedDeclarations isolatedModules keyofStringsOnly libReplacement listEmittedFiles listFiles noCheck \
         noEmit noEmitHelpers noEmitOnError noErrorTruncation noFallthroughCasesInSwitch noImplicitAny \
         noImplicitOverride noImplicitReturns noImplicitThis noImplicitUseStrict noLib \
         noPropertyAccessFromIndexSignature noResolve noStrictGenericChecks noUncheckedIndexedAccess \
         noUncheckedSideEffectImports noUnusedLocals noUnusedParameters preserveConstEnums preserveSymlinks \
         preserveValueImports preserveWatchOutput pretty removeComments resolveJsonModule resolvePackageJsonExports \
         resolvePackageJsonImports rewriteRelativeImportExtensions skipDefaultLibCheck skipLibCheck sourceMap \
         stableTypeOrdering strict strictBindCallApply strictBuiltinIteratorReturn strictFunctionTypes \
         strictNullChecks strictPropertyInitialization stripInternal suppressExcessPropertyErrors \
         suppressImplicitAnyIndexErrors traceResolution useDefineForClassFields useUnknownInCatchVariables \
         verbatimModuleSyntax",
    ),
    (Kind::Number, "maxNodeModuleJsDepth"),
    (
        Kind::Text,
        "charset ignoreDeprecations jsxFactory jsxFragmentFactory jsxImportSource locale mapRoot out reactNamespace \
         sourceRoot",
    ),
    (Kind::Path, "baseUrl declarationDir generateCpuProfile generateTrace outDir outFile rootDir tsBuildInfoFile"),
    (Kind::Texts, "customConditions lib moduleSuffixes types"),
    (Kind::Paths, "rootDirs typeRoots"),
    (Kind::Mapping, "paths"),
    (Kind::Plugins, "plugins"),
    (Kind::Choice("remove preserve error"), "importsNotUsedAsValues"),
    (Kind::Choice("preserve react react-jsx react-jsxdev react-native"), "jsx"),
    (
        Kind::Choice(
            "none commonjs amd system umd es6 es2015 es2020 es2022 esnext node16 node18 node20 nodenext preserve",
        ),
        "module",
    ),
    (Kind::Choice("auto legacy force"), "moduleDetection"),
    (Kind::Choice("node10 node classic node16 nodenext bundler"), "moduleResolution"),
    (Kind::Choice("crlf lf"), "newLine"),
    (
        Kind::Choice("es3 es5 es6 es2015 es2016 es2017 es2018 es2019 es2020 es2021 es2022 es2023 es2024 es2025 esnext"),
        "target",
    ),
];

pub(crate) fn all() -> impl Iterator<Item = (&'static str, Kind)> {
    OPTIONS.iter().flat_map(|&(kind, names)| names.split(' ').map(move |name| (name, kind)))
}

/// The value with absolute paths and lower-case choices, or TypeScript's error code and a message.
pub(crate) fn check(name: &str, value: Value, absolute: impl Fn(&str) -> PathBuf) -> Result<Value, (u32, String)> {
    let Some((_, kind)) = all().find(|(known, _)| *known == name) else {
        return Err(match ngc_diagnostics::nearest_name(name, all().map(|(known, _)| known)) {
            Some(meant) => (5025, format!("'{name}' is not a compiler option. Did you mean '{meant}'?")),
            None => (5023, format!("'{name}' is not a compiler option.")),
        });
    };
    let path = |value: &Value| Value::from(absolute(value.as_str().unwrap_or_default()).to_string_lossy());
    let are_texts = |value: &Value| value.as_array().is_some_and(|items| items.iter().all(Value::is_string));
    match (kind, &value) {
        (_, Value::Null)
        | (Kind::Boolean, Value::Bool(_))
        | (Kind::Number, Value::Number(_))
        | (Kind::Text, Value::String(_))
        | (Kind::Plugins, Value::Array(_)) => Ok(value),
        (Kind::Texts, _) if are_texts(&value) => Ok(value),
        (Kind::Mapping, Value::Object(entries)) if entries.values().all(are_texts) => Ok(value),
        (Kind::Path, Value::String(_)) => Ok(path(&value)),
        (Kind::Paths, Value::Array(items)) if are_texts(&value) => Ok(items.iter().map(path).collect()),
        (Kind::Choice(choices), Value::String(text)) => {
            let choice = choices.split(' ').find(|choice| choice.eq_ignore_ascii_case(text));
            choice
                .map(Value::from)
                .ok_or_else(|| (6046, format!("'{name}' must be one of: {}.", choices.replace(' ', ", "))))
        }
        _ => Err((5024, format!("'{name}' must be {}.", kind.description()))),
    }
}

impl Kind {
    fn description(self) -> &'static str {
        match self {
            Self::Boolean => "true or false",
            Self::Number => "a number",
            Self::Text | Self::Path | Self::Choice(_) => "a string",
            Self::Texts | Self::Paths => "a list of strings",
            Self::Mapping => "an object whose values are lists of strings",
            Self::Plugins => "a list",
        }
    }
}
