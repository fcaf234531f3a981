use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Json;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Es5,
    #[serde(alias = "es6")]
    Es2015,
    Es2016,
    Es2017,
    Es2018,
    Es2019,
    Es2020,
    Es2021,
    Es2022,
    Es2023,
    Es2024,
    Es2025,
    EsNext,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Module {
    None,
    CommonJs,
    Amd,
    System,
    Umd,
    #[serde(alias = "es6")]
    Es2015,
    Es2020,
    Es2022,
    EsNext,
    Node16,
    Node18,
    Node20,
    NodeNext,
    Preserve,
}

impl Module {
    /// Whether each file's format follows from its extension and its `package.json`.
    pub fn is_node(self) -> bool {
        matches!(self, Self::Node16 | Self::Node18 | Self::Node20 | Self::NodeNext)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ModuleResolution {
    #[serde(alias = "node", alias = "classic")]
    Node10,
    #[serde(alias = "nodenext")]
    Node16,
    Bundler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Jsx {
    Preserve,
    React,
    ReactJsx,
    ReactJsxdev,
    ReactNative,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NewLine {
    #[default]
    Lf,
    Crlf,
}

/// The TypeScript options that the compiler itself acts on, with TypeScript 6's defaults. Paths are absolute.
#[derive(Clone, Debug)]
pub struct CompilerOptions {
    pub target: Target,
    pub module: Module,
    pub module_resolution: ModuleResolution,
    /// Each pattern with its targets.
    pub paths: Vec<(String, Vec<String>)>,
    pub jsx: Option<Jsx>,
    pub new_line: NewLine,
    pub base_url: Option<PathBuf>,
    pub declaration_dir: Option<PathBuf>,
    pub out_dir: Option<PathBuf>,
    pub root_dir: Option<PathBuf>,
    pub root_dirs: Vec<PathBuf>,
    pub type_roots: Option<Vec<PathBuf>>,
    pub types: Vec<String>,
    pub lib: Option<Vec<String>>,
    pub custom_conditions: Vec<String>,
    pub module_suffixes: Vec<String>,
    pub map_root: Option<String>,
    pub source_root: Option<String>,
    pub allow_importing_ts_extensions: bool,
    pub allow_js: bool,
    pub always_strict: bool,
    pub composite: bool,
    pub declaration: bool,
    pub declaration_map: bool,
    pub emit_bom: bool,
    pub emit_declaration_only: bool,
    pub emit_decorator_metadata: bool,
    pub es_module_interop: bool,
    pub experimental_decorators: bool,
    /// `moduleDetection: force`: a file without imports and exports is a module too.
    pub forces_modules: bool,
    pub import_helpers: bool,
    pub incremental: bool,
    pub inline_source_map: bool,
    pub inline_sources: bool,
    pub isolated_modules: bool,
    pub no_check: bool,
    pub no_emit: bool,
    pub no_emit_helpers: bool,
    pub no_lib: bool,
    pub no_resolve: bool,
    pub preserve_const_enums: bool,
    pub preserve_symlinks: bool,
    pub remove_comments: bool,
    pub resolve_json_module: bool,
    pub resolve_package_json_exports: bool,
    pub resolve_package_json_imports: bool,
    pub rewrite_relative_import_extensions: bool,
    pub skip_lib_check: bool,
    pub source_map: bool,
    pub strict_null_checks: bool,
    pub no_unchecked_indexed_access: bool,
    pub strip_internal: bool,
    pub use_define_for_class_fields: bool,
    pub verbatim_module_syntax: bool,
}

impl CompilerOptions {
    /// Takes options that the catalog has checked.
    pub(crate) fn new(json: &Json) -> Self {
        let flag = |name| get::<bool>(json, name);
        let is = |name| flag(name).unwrap_or(false);
        let target = get(json, "target").unwrap_or(Target::Es2025);
        let module = get(json, "module").unwrap_or(match target {
            Target::EsNext => Module::EsNext,
            _ if target >= Target::Es2022 => Module::Es2022,
            _ if target >= Target::Es2020 => Module::Es2020,
            Target::Es5 => Module::CommonJs,
            _ => Module::Es2015,
        });
        let module_resolution = get(json, "moduleResolution").unwrap_or(if module.is_node() {
            ModuleResolution::Node16
        } else {
            ModuleResolution::Bundler
        });
        let reads_manifest = |name| module_resolution != ModuleResolution::Node10 && flag(name).unwrap_or(true);
        let declaration = is("declaration") || is("composite");
        let isolated_modules = is("isolatedModules") || is("verbatimModuleSyntax");
        let paths = get::<Json>(json, "paths").unwrap_or_default();
        Self {
            target,
            module,
            module_resolution,
            paths: paths.keys().map(|pattern| (pattern.clone(), get(&paths, pattern).unwrap_or_default())).collect(),
            jsx: get(json, "jsx"),
            new_line: get(json, "newLine").unwrap_or_default(),
            base_url: get(json, "baseUrl"),
            declaration_dir: get(json, "declarationDir"),
            out_dir: get(json, "outDir"),
            root_dir: get(json, "rootDir"),
            root_dirs: get(json, "rootDirs").unwrap_or_default(),
            type_roots: get(json, "typeRoots"),
            types: get(json, "types").unwrap_or_default(),
            lib: get(json, "lib"),
            custom_conditions: get(json, "customConditions").unwrap_or_default(),
            module_suffixes: get(json, "moduleSuffixes").unwrap_or_default(),
            map_root: get(json, "mapRoot"),
            source_root: get(json, "sourceRoot"),
            allow_importing_ts_extensions: is("allowImportingTsExtensions") || is("rewriteRelativeImportExtensions"),
            allow_js: flag("allowJs").unwrap_or(is("checkJs")),
            always_strict: flag("alwaysStrict").unwrap_or(true),
            composite: is("composite"),
            declaration,
            declaration_map: declaration && is("declarationMap"),
            emit_bom: is("emitBOM"),
            emit_declaration_only: is("emitDeclarationOnly"),
            emit_decorator_metadata: is("emitDecoratorMetadata"),
            es_module_interop: flag("esModuleInterop").unwrap_or(true),
            experimental_decorators: is("experimentalDecorators"),
            forces_modules: get::<String>(json, "moduleDetection").map_or(module.is_node(), |it| it == "force"),
            import_helpers: is("importHelpers"),
            incremental: flag("incremental").unwrap_or(is("composite")),
            inline_source_map: is("inlineSourceMap"),
            inline_sources: is("inlineSources"),
            isolated_modules,
            no_check: is("noCheck"),
            no_emit: is("noEmit"),
            no_emit_helpers: is("noEmitHelpers"),
            no_lib: is("noLib"),
            no_resolve: is("noResolve"),
            preserve_const_enums: isolated_modules || is("preserveConstEnums"),
            preserve_symlinks: is("preserveSymlinks"),
            remove_comments: is("removeComments"),
            resolve_json_module: flag("resolveJsonModule").unwrap_or(
                module_resolution == ModuleResolution::Bundler || matches!(module, Module::Node20 | Module::NodeNext),
            ),
            resolve_package_json_exports: reads_manifest("resolvePackageJsonExports"),
            resolve_package_json_imports: reads_manifest("resolvePackageJsonImports"),
            rewrite_relative_import_extensions: is("rewriteRelativeImportExtensions"),
            skip_lib_check: is("skipLibCheck"),
            source_map: is("sourceMap"),
            no_unchecked_indexed_access: flag("noUncheckedIndexedAccess").unwrap_or(false),
            strict_null_checks: flag("strictNullChecks").or(flag("strict")).unwrap_or(true),
            strip_internal: is("stripInternal"),
            use_define_for_class_fields: flag("useDefineForClassFields").unwrap_or(target >= Target::Es2022),
            verbatim_module_syntax: is("verbatimModuleSyntax"),
        }
    }
}

impl Default for CompilerOptions {
    fn default() -> Self {
        Self::new(&Json::new())
    }
}

pub(super) fn get<T: DeserializeOwned>(json: &Json, name: &str) -> Option<T> {
    T::deserialize(json.get(name)?).ok()
}
