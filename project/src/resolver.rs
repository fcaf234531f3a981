use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dashmap::DashMap;
use oxc_resolver::{
    ResolveOptions, ResolverGeneric, TsconfigDiscovery, TsconfigOptions, TsconfigReferences, TypesVersions,
};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::json;

use crate::files::{Files, Kind};
use crate::output_directories::OutputDirectories;
use crate::path::{is_declaration_file, is_in_node_modules, is_relative_specifier, join, normalize, resolve};
use crate::resolver_files::ResolverFiles;
use crate::{CompilerOptions, ModuleResolution, Project};

/// Where an import leads. This can be a JavaScript or JSON file, when there are no typings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resolved {
    pub path: PathBuf,
    /// Whether it was found in `node_modules`. Such a file is emitted only for a bundler.
    pub is_external: bool,
}

impl Resolved {
    fn at(path: PathBuf) -> Self {
        Self { is_external: is_in_node_modules(&path), path }
    }
}

/// TypeScript's module resolution.
pub struct Resolver {
    files: Files,
    directory: PathBuf,
    options: CompilerOptions,
    /// The entries of `paths` without a `*`, by their index.
    exact_paths: FxHashMap<String, usize>,
    /// The others as prefix, suffix and index, longest prefix first.
    wildcard_paths: Vec<(String, String, usize)>,
    /// Leaves links as they are, since TypeScript follows only those that it finds in `node_modules`.
    local: ResolverGeneric<ResolverFiles>,
    imported_packages: ResolverGeneric<ResolverFiles>,
    required_packages: ResolverGeneric<ResolverFiles>,
    /// Has the virtual outputs, for `imports` and `exports` that lead into the output directories.
    own_package: ResolverGeneric<ResolverFiles>,
    outputs: OutputDirectories,
    /// For each directory, the nearest one that has packages or a `package.json`, where it resolves just as they do.
    package_scopes: DashMap<OsString, PackageScope, FxBuildHasher>,
    packages: DashMap<(OsString, bool, String), Option<Resolved>, FxBuildHasher>,
    /// What `paths` and `baseUrl` make of each specifier.
    aliases: DashMap<String, Option<Resolved>, FxBuildHasher>,
}

#[derive(Clone)]
struct PackageScope {
    directory: PathBuf,
    /// Of the nearest `package.json`.
    manifest: Arc<Manifest>,
}

#[derive(Default, serde::Deserialize)]
struct Manifest {
    name: Option<String>,
    r#type: Option<String>,
    /// Whether the tsconfig is in the package's directory.
    #[serde(skip)]
    contains_project: bool,
}

impl Resolver {
    pub fn new(files: &Files, project: &Project) -> Self {
        let options = project.options.clone();
        // oxc_resolver takes `moduleSuffixes` only from a tsconfig, and the project's may have been overridden.
        let virtual_tsconfig = (!options.module_suffixes.is_empty()).then(|| {
            let tsconfig = json!({ "compilerOptions": { "moduleSuffixes": options.module_suffixes } });
            (project.tsconfig.with_extension("resolver.json"), tsconfig.to_string())
        });
        let tsconfig = virtual_tsconfig.as_ref().map(|(path, _)| {
            TsconfigDiscovery::Manual(TsconfigOptions {
                config_file: path.clone(),
                references: TsconfigReferences::Disabled,
            })
        });
        let configure = |condition: &str, symlinks| {
            let node = (options.module_resolution == ModuleResolution::Node16).then_some("node");
            let conditions = [condition, "types"].into_iter().chain(node).map(String::from);
            ResolveOptions {
                condition_names: conditions.chain(options.custom_conditions.iter().cloned()).collect(),
                imports_fields: if options.resolve_package_json_imports {
                    vec![vec!["imports".into()]]
                } else {
                    Vec::new()
                },
                types_versions: TypesVersions::Version(project.typescript_version().to_string()),
                symlinks,
                tsconfig: tsconfig.clone(),
                ..ResolveOptions::default()
            }
        };
        let hides_exports = !options.resolve_package_json_exports;
        let file_system = ResolverFiles { virtual_tsconfig, hides_exports, ..ResolverFiles::of(files) };
        let outputs = OutputDirectories::new(project);
        let with_outputs = ResolverFiles { virtual_outputs: Some(outputs.clone()), ..file_system.clone() };
        let local = ResolverGeneric::new_with_file_system(file_system, configure("import", false));
        let (mut exact_paths, mut wildcard_paths) = (FxHashMap::default(), Vec::new());
        for (index, (pattern, _)) in options.paths.iter().enumerate() {
            match pattern.split_once('*') {
                Some((prefix, suffix)) => wildcard_paths.push((prefix.to_owned(), suffix.to_owned(), index)),
                None => _ = exact_paths.insert(pattern.clone(), index),
            }
        }
        wildcard_paths.sort_by_key(|(prefix, ..)| std::cmp::Reverse(prefix.len()));
        Self {
            files: files.clone(),
            directory: project.directory.clone(),
            exact_paths,
            wildcard_paths,
            imported_packages: local.clone_with_options(configure("import", !options.preserve_symlinks)),
            required_packages: local.clone_with_options(configure("require", !options.preserve_symlinks)),
            own_package: ResolverGeneric::new_with_file_system(with_outputs, configure("import", false)),
            outputs,
            local,
            options,
            package_scopes: DashMap::default(),
            packages: DashMap::default(),
            aliases: DashMap::default(),
        }
    }

    /// Resolves an import that is written in the file `from`.
    pub fn resolve(&self, from: &Path, specifier: &str) -> Option<Resolved> {
        if !is_relative_specifier(specifier) && !Path::new(specifier).is_absolute() {
            let in_type_roots = || self.find_in_type_roots(self.options.type_roots.as_ref()?, specifier);
            return self
                .resolve_alias(specifier)
                .or_else(|| self.resolve_package(from, specifier))
                .or_else(in_type_roots);
        }
        let candidate = join(from.parent()?, specifier.as_ref());
        let names_directory = specifier.ends_with(['/', '.']);
        let load = |path: &Path| if names_directory { self.load_directory(path) } else { self.load(path) };
        load(&candidate).or_else(|| self.in_other_root_dirs(&candidate).find_map(|path| load(&path))).map(Resolved::at)
    }

    fn resolve_alias(&self, specifier: &str) -> Option<Resolved> {
        if let Some(known) = self.aliases.get(specifier) {
            return known.clone();
        }
        let resolved = self.mapped_paths(specifier).find_map(|candidate| self.load(&candidate)).map(Resolved::at);
        self.aliases.insert(specifier.to_owned(), resolved.clone());
        resolved
    }

    /// Resolves an entry of `types`, or a `/// <reference types>` in the file `from`.
    pub fn resolve_types(&self, from: &Path, name: &str) -> Option<Resolved> {
        self.find_in_type_roots(&self.type_roots(), name).or_else(|| {
            if is_relative_specifier(name) { self.resolve(from, name) } else { self.resolve_package(from, name) }
        })
    }

    fn find_in_type_roots(&self, roots: &[PathBuf], name: &str) -> Option<Resolved> {
        let path = roots.iter().find_map(|root| {
            let candidate = match name.strip_prefix('@') {
                Some(scoped) if root.ends_with("node_modules/@types") => root.join(scoped.replacen('/', "__", 1)),
                _ => normalize(&root.join(name)),
            };
            let as_file = self.load(&candidate.with_added_extension("d.ts"));
            as_file.into_iter().chain(self.load_directory(&candidate)).find(|path| is_declaration_file(path))
        })?;
        let is_external = is_in_node_modules(&path);
        let follows_symlinks = is_external && !self.options.preserve_symlinks;
        Some(Resolved {
            is_external,
            path: if follows_symlinks { dunce::canonicalize(&path).unwrap_or(path) } else { path },
        })
    }

    /// Resolves a `/// <reference path>` in the file `from`.
    pub fn resolve_path_reference(&self, from: &Path, written: &str) -> Option<Resolved> {
        let path = add_missing_extension(&self.files, &self.options, resolve(from.parent()?, written));
        self.files.is_file(&path).then_some(Resolved { path, is_external: false })
    }

    /// Those of the [global typings](Self::global_types) that are the project's own files, and so can import sources.
    pub fn own_global_types(&self) -> Vec<PathBuf> {
        let has_own_roots = self.options.type_roots.iter().flatten().any(|root| !is_in_node_modules(root));
        if !has_own_roots && !self.options.types.iter().any(|name| is_relative_specifier(name)) {
            return Vec::new();
        }
        self.global_types().into_iter().filter(|typings| !typings.is_external).map(|typings| typings.path).collect()
    }

    /// The typings that `types` puts in every file's scope.
    pub fn global_types(&self) -> Vec<Resolved> {
        let mut names = Vec::new();
        for name in &self.options.types {
            if name != "*" {
                names.push(name.clone());
                continue;
            }
            for root in self.type_roots() {
                let listing = self.files.list(&root);
                let directories = listing.iter().filter(|entry| entry.kind == Kind::Directory);
                let found = directories.map(|entry| entry.name.to_string_lossy().into_owned());
                names.extend(found.filter(|name| !name.starts_with('.')));
            }
        }
        let from = self.directory.join("types.ts");
        names.iter().filter_map(|name| self.resolve_types(&from, name)).collect()
    }

    /// Whether a file is CommonJS to Node, by its extension or its `package.json`.
    pub fn is_commonjs_to_node(&self, path: &Path) -> bool {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("cts" | "cjs") => true,
            Some("mts" | "mjs") => false,
            _ => self.package_scope(path.parent().unwrap_or(path)).manifest.r#type.as_deref() != Some("module"),
        }
    }

    /// Whether two files have the same packages and `package.json` above them.
    pub fn are_in_same_package(&self, a: &Path, b: &Path) -> bool {
        let scope = |path: &Path| self.package_scope(path.parent().unwrap_or(path)).directory;
        scope(a) == scope(b)
    }

    /// Where else a path may be, since `rootDirs` merges directories.
    pub fn in_other_root_dirs<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = PathBuf> + 'a {
        let roots = &self.options.root_dirs;
        let rest =
            roots.iter().filter_map(|root| path.strip_prefix(root).ok()).min_by_key(|rest| rest.as_os_str().len());
        roots.iter().filter_map(move |root| Some(root.join(rest?))).filter(move |other| other != path)
    }

    /// Where `paths` and `baseUrl` say that a specifier may be.
    pub fn mapped_paths<'a>(&'a self, specifier: &'a str) -> impl Iterator<Item = PathBuf> + 'a {
        let matched = self.exact_paths.get(specifier).map(|&index| (index, "")).or_else(|| {
            self.wildcard_paths.iter().find_map(|(prefix, suffix, index)| {
                Some((*index, specifier.strip_prefix(prefix.as_str())?.strip_suffix(suffix.as_str())?))
            })
        });
        let base_url = if matched.is_some() { None } else { self.options.base_url.as_ref() };
        let targets = matched.into_iter().flat_map(|(index, star)| {
            self.options.paths[index].1.iter().map(move |target| PathBuf::from(target.replacen('*', star, 1)))
        });
        targets.chain(base_url.map(|base| base.join(specifier))).map(|path| normalize(&path))
    }

    fn type_roots(&self) -> Vec<PathBuf> {
        let default = || self.directory.ancestors().map(|directory| directory.join("node_modules/@types")).collect();
        self.options.type_roots.clone().unwrap_or_else(default)
    }

    /// The file that a path without an extension, or with that of the output, stands for.
    fn load(&self, candidate: &Path) -> Option<PathBuf> {
        let name = candidate.file_name()?.to_str()?;
        // Nearly every import is of this kind.
        let endings: &[&str] = match name.rsplit_once('.') {
            _ if !self.options.module_suffixes.is_empty() => &[],
            Some((_, "ts")) => &[""],
            Some((_, "tsx" | "mts" | "cts" | "js" | "jsx" | "mjs" | "cjs" | "json")) => &[],
            _ => &[".ts", ".tsx", ".d.ts"],
        };
        let mut usual =
            endings.iter().map(|ending| OsString::from_iter([candidate.as_os_str(), ending.as_ref()]).into());
        usual
            .find(|path: &PathBuf| self.files.is_file(path))
            .or_else(|| self.load_with_oxc(candidate.parent()?, &format!("./{name}")))
    }

    fn load_directory(&self, directory: &Path) -> Option<PathBuf> {
        let has_manifest = self.files.is_file(&directory.join("package.json"));
        if has_manifest { self.load_with_oxc(directory, "./") } else { self.load(&directory.join("index")) }
    }

    fn load_with_oxc(&self, directory: &Path, specifier: &str) -> Option<PathBuf> {
        Some(self.local.resolve_dts(directory.join("index.ts"), specifier).ok()?.into_path_buf())
    }

    fn resolve_package(&self, from: &Path, specifier: &str) -> Option<Resolved> {
        let is_required = match from.extension().and_then(|extension| extension.to_str()) {
            Some("cts" | "cjs") => true,
            Some("mts" | "mjs") => false,
            _ if self.options.module_resolution == ModuleResolution::Node16 => self.is_commonjs_to_node(from),
            _ => self.options.module == crate::Module::CommonJs,
        };
        let scope = self.package_scope(from.parent()?);
        let key = (scope.directory.into_os_string(), is_required, specifier.to_owned());
        if let Some(known) = self.packages.get(&key) {
            return known.clone();
        }
        let resolver = if is_required { &self.required_packages } else { &self.imported_packages };
        let from = Path::new(&key.0).join("index.ts");
        let find_own_source = || {
            let options = ResolveOptions { symlinks: false, ..resolver.options().clone() };
            let output = self.own_package.clone_with_options(options).resolve_dts(&from, specifier).ok()?;
            self.outputs.find_source(&self.files, output.path()).map(Resolved::at)
        };
        let find_in_packages = || {
            let path = resolver.resolve_dts(&from, specifier).ok()?.into_path_buf();
            // A workspace package is reached through `node_modules`, though its real path is not there.
            let is_linked =
                || self.local.resolve_dts(&from, specifier).is_ok_and(|link| is_in_node_modules(link.path()));
            Some(Resolved { is_external: is_in_node_modules(&path) || is_linked(), path })
        };
        let own_source = if scope.manifest.resolves_to_project(specifier) { find_own_source() } else { None };
        let resolved = own_source.or_else(find_in_packages);
        self.packages.insert(key, resolved.clone());
        resolved
    }

    fn package_scope(&self, directory: &Path) -> PackageScope {
        if let Some(scope) = self.package_scopes.get(directory.as_os_str()) {
            return scope.clone();
        }
        let manifest = directory.join("package.json");
        let scope = match directory.parent() {
            _ if self.files.is_file(&manifest) => {
                PackageScope { directory: directory.to_owned(), manifest: Arc::new(self.read_manifest(&manifest)) }
            }
            Some(parent) if self.files.is_directory(&directory.join("node_modules")) => {
                PackageScope { directory: directory.to_owned(), ..self.package_scope(parent) }
            }
            Some(parent) => self.package_scope(parent),
            None => PackageScope { directory: directory.to_owned(), manifest: Arc::default() },
        };
        self.package_scopes.insert(directory.into(), scope.clone());
        scope
    }

    fn read_manifest(&self, path: &Path) -> Manifest {
        let parse = |file| serde_json::from_str(&self.files.sources()[file].text).ok();
        let contains_project = path.parent().is_some_and(|directory| self.directory.starts_with(directory));
        Manifest { contains_project, ..self.files.read(path).ok().and_then(parse).unwrap_or_default() }
    }
}

impl Manifest {
    /// Whether `specifier` goes through the `imports` or `exports` of the package that the project is in.
    fn resolves_to_project(&self, specifier: &str) -> bool {
        let subpath = self.name.as_ref().and_then(|name| specifier.strip_prefix(name));
        let is_self_name = subpath.is_some_and(|subpath| subpath.is_empty() || subpath.starts_with('/'));
        self.contains_project && (specifier.starts_with('#') || is_self_name)
    }
}

/// Completes a path in `files` or in a `/// <reference path>` that has no extension.
pub(crate) fn add_missing_extension(files: &Files, options: &CompilerOptions, path: PathBuf) -> PathBuf {
    if path.extension().is_some() {
        return path;
    }
    let extensions: &[&str] =
        if options.allow_js { &["ts", "tsx", "d.ts", "js", "jsx"] } else { &["ts", "tsx", "d.ts"] };
    extensions.iter().map(|extension| path.with_extension(extension)).find(|file| files.is_file(file)).unwrap_or(path)
}
