use std::fs;
use std::path::Path;

use clap::{Args, Command, FromArgMatches};
use ngc_project::{Check, Files, Flags, Module, ModuleResolution, Project, Resolver, Target};
use tempfile::TempDir;

struct Directory(TempDir);

impl Directory {
    fn new(files: &[(&str, &str)]) -> Self {
        let directory = Self(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| directory.write(path, text.as_bytes()));
        directory
    }

    fn path(&self) -> std::path::PathBuf {
        self.0.path().canonicalize().unwrap()
    }

    fn write(&self, path: &str, bytes: &[u8]) {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn load(&self) -> Project {
        Project::load(&Files::new(), &self.path(), &Flags::default()).unwrap()
    }

    fn errors(&self) -> Vec<String> {
        let errors = Project::load(&Files::new(), &self.path(), &Flags::default()).unwrap_err();
        errors.iter().map(|error| error.code.to_string()).collect()
    }

    fn relative(&self, path: &Path) -> String {
        path.strip_prefix(self.path()).unwrap().to_str().unwrap().replace('\\', "/")
    }

    fn roots(&self) -> Vec<String> {
        self.load().root_files.iter().map(|path| self.relative(path)).collect()
    }

    /// The file, with a `!` after it if it is external.
    fn resolve(&self, from: &str, specifier: &str) -> Option<String> {
        let resolved = Resolver::new(&Files::new(), &self.load()).resolve(&self.path().join(from), specifier)?;
        Some(self.relative(&resolved.path) + if resolved.is_external { "!" } else { "" })
    }
}

fn with_config(tsconfig: &str, paths: &str) -> Directory {
    let files: Vec<_> = paths.split_whitespace().map(|path| (path, "")).chain([("tsconfig.json", tsconfig)]).collect();
    Directory::new(&files)
}

#[test]
fn defaults_are_those_of_typescript_6() {
    let project = with_config("", "a.ts").load();
    let options = project.options;
    assert_eq!((options.target, options.module), (Target::Es2025, Module::Es2022));
    assert_eq!(options.module_resolution, ModuleResolution::Bundler);
    assert!(options.use_define_for_class_fields && options.strict_null_checks && !options.declaration);
    assert!(project.angular.strictness.input_types && !project.angular.strictness.input_access_modifiers);
}

#[test]
fn later_bases_win_and_paths_stay_relative_to_their_file() {
    let directory = Directory::new(&[
        (
            "tsconfig.json",
            r#"{ "extends": ["./config/a", "shared"], /* why */ "compilerOptions": { "sourceMap": null, }, }"#,
        ),
        (
            "config/a.json",
            r#"{ "compilerOptions": { "target": "ES2017", "outDir": "out", "sourceMap": true, "paths": { "@/*": ["../src/*"] } },
                 "angularCompilerOptions": { "preserveWhitespaces": true, "strictTemplates": false }, "include": ["../src"] }"#,
        ),
        (
            "node_modules/shared/tsconfig.json",
            r#"{ "compilerOptions": { "target": "es2020", "rootDir": "${configDir}/src" },
                 "angularCompilerOptions": { "strictTemplates": true } }"#,
        ),
        ("src/a.ts", ""),
        ("other.ts", ""),
    ]);
    let Project { options, angular, .. } = directory.load();
    assert_eq!(options.target, Target::Es2020);
    assert_eq!(directory.relative(&options.out_dir.unwrap()), "config/out");
    assert_eq!(directory.relative(&options.root_dir.unwrap()), "src");
    assert!(!options.source_map && angular.preserve_whitespaces && angular.strictness.templates);
    assert_eq!(directory.roots(), ["src/a.ts"]);
    assert_eq!(directory.resolve("other.ts", "@/a").unwrap(), "src/a.ts");
}

#[test]
fn roots_come_in_the_order_of_their_patterns() {
    let directory = with_config(
        r#"{ "files": ["z.ts"], "include": ["b", "a/*.ts", "?.ts", "data/*.json"], "exclude": ["**/*.spec.ts", "b/old"] }"#,
        "z.ts y.ts yy.ts a/1.ts a/1.d.ts a/2.d.ts a/deep/3.ts b/z.ts b/a/a.ts b/a.spec.ts b/old/a.ts b/.hidden/a.ts \
         b/node_modules/a.ts b/a.js b/a.json data/a.json",
    );
    assert_eq!(directory.roots(), ["z.ts", "b/z.ts", "b/a/a.ts", "a/1.ts", "a/2.d.ts", "y.ts", "data/a.json"]);
}

#[test]
fn the_output_directory_is_no_input() {
    assert_eq!(with_config(r#"{ "compilerOptions": { "outDir": "out" } }"#, "a.ts out/b.d.ts").roots(), ["a.ts"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let directory = with_config(r#"{ "include": ["src"] }"#, "src/a.ts lib/index.ts node_modules/.keep");
    for (target, link) in [("src", "src/again"), ("lib", "src/lib"), ("lib", "node_modules/lib")] {
        std::os::unix::fs::symlink(directory.path().join(target), directory.path().join(link)).unwrap();
    }
    assert_eq!(directory.roots(), ["src/a.ts", "src/lib/index.ts"]);
    assert_eq!(directory.resolve("src/a.ts", "./lib").unwrap(), "src/lib/index.ts");
    assert_eq!(directory.resolve("src/a.ts", "lib").unwrap(), "lib/index.ts!");
}

#[test]
fn imports_resolve_as_in_typescript() {
    let directory = with_config(
        r#"{ "compilerOptions": { "rootDirs": ["src", "gen"], "paths": { "*": ["./none/*"], "@a/*": ["./none/*", "./src/*"] } } }"#,
        "src/a.ts src/b.d.ts src/c/index.ts src/c.ts gen/made.ts node_modules/@types/typed/index.d.ts \
         node_modules/typed/index.js node_modules/pkg/types/sub.d.ts",
    );
    directory.write("node_modules/pkg/package.json", br#"{ "exports": { "./sub": { "types": "./types/sub.d.ts" } } }"#);
    for (specifier, expected) in [
        ("./a.js", Some("src/a.ts")),
        ("./b", Some("src/b.d.ts")),
        ("./c", Some("src/c.ts")),
        ("./c/", Some("src/c/index.ts")),
        ("./made", Some("gen/made.ts")),
        ("@a/c/index", Some("src/c/index.ts")),
        ("pkg/sub", Some("node_modules/pkg/types/sub.d.ts!")),
        ("pkg/types/sub", None),
        ("typed", Some("node_modules/@types/typed/index.d.ts!")),
        ("./missing", None),
    ] {
        assert_eq!(directory.resolve("src/a.ts", specifier).as_deref(), expected, "{specifier}");
    }
}

#[test]
fn mistakes_have_their_codes() {
    for (tsconfig, code) in [
        ("{ compilerOptions }", "TS1005"),
        (r#"{ "extends": "./tsconfig.json" }"#, "TS18000"),
        (r#"{ "extends": "./none" }"#, "TS6053"),
        (r#"{ "files": ["none.ts"] }"#, "TS6053"),
        (r#"{ "include": ["none"] }"#, "TS18003"),
        (r#"{ "compilerOptions": { "outdir": "a" } }"#, "TS5025"),
        (r#"{ "compilerOptions": { "strict": "yes" } }"#, "TS5024"),
        (r#"{ "compilerOptions": { "target": "es7000" } }"#, "TS6046"),
        (r#"{ "angularCompilerOptions": { "flatModuleOutFile": "flat.js" } }"#, "NG4001"),
        (r#"{ "angularCompilerOptions": { "strictTemplates": false, "extendedDiagnostics": {} } }"#, "NG4003"),
        (r#"{ "angularCompilerOptions": { "extendedDiagnostics": { "defaultCategory": "loud" } } }"#, "NG4004"),
        (r#"{ "angularCompilerOptions": { "extendedDiagnostics": { "checks": { "a": "error" } } } }"#, "NG4005"),
        (r#"{ "angularCompilerOptions": { "annotateForClosureCompiler": true } }"#, "TS5023"),
    ] {
        assert_eq!(with_config(tsconfig, "a.ts b.ts").errors(), [code], "{tsconfig}");
    }
}

#[test]
fn a_check_has_its_own_severity_or_the_default() {
    let settings = r#"{ "defaultCategory": "error", "checks": { "unusedLetDeclaration": "suppress" } }"#;
    let project =
        with_config(&format!(r#"{{ "angularCompilerOptions": {{ "extendedDiagnostics": {settings} }} }}"#), "a.ts")
            .load();
    assert_eq!(project.angular.strictness.severity(Check::UnusedLetDeclaration), None);
    assert_eq!(project.angular.strictness.severity(Check::InvalidBananaInBox), Some(ngc_diagnostics::Severity::Error));
}

#[test]
fn flags_override_the_tsconfig() {
    let directory = with_config(
        r#"{ "compilerOptions": { "composite": true, "declarationMap": true, "target": "es2020" } }"#,
        "a.ts",
    );
    let command = Flags::augment_args(Command::new("ngc"));
    assert!(command.clone().try_get_matches_from(["ngc", "--target", "es7000"]).is_err());
    let matches =
        command.get_matches_from(["ngc", "--noEmit", "--declaration", "false", "--target", "ESNext", "--types", "a,b"]);
    let options =
        Project::load(&Files::new(), &directory.path(), &Flags::from_arg_matches(&matches).unwrap()).unwrap().options;
    assert!(options.no_emit && !options.declaration && !options.declaration_map);
    assert_eq!((options.target, options.types), (Target::EsNext, vec!["a".to_owned(), "b".to_owned()]));
}

#[test]
fn text_is_decoded_by_its_byte_order_mark() {
    let directory = Directory::new(&[]);
    for (name, bytes) in
        [("8", &b"\xEF\xBB\xBF\xC3\xA9"[..]), ("16le", b"\xFF\xFE\xE9\x00"), ("16be", b"\xFE\xFF\x00\xE9")]
    {
        directory.write(name, bytes);
        let files = Files::new();
        assert_eq!(files.sources()[files.read(&directory.path().join(name)).unwrap()].text, "é");
    }
}

#[test]
fn overlays_add_and_replace_files() {
    let directory = with_config("{ not json", "a.ts");
    let files = Files::with_overlays(
        [("tsconfig.json", "{}"), ("new/b.ts", "")].map(|(path, text)| (directory.path().join(path), text.into())),
    );
    let project = Project::load(&files, &directory.path(), &Flags::default()).unwrap();
    assert_eq!(project.root_files, ["a.ts", "new/b.ts"].map(|path| directory.path().join(path)));
}
