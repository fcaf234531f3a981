//! Where output goes, and the source maps beside or inside it.

use std::path::{Path, PathBuf};

use ngc_diagnostics::FileId;
use ngc_output::{Code, SourceMapOptions};
use ngc_program::{Module, Program, relative_path};
use ngc_project::{CompilerOptions, Jsx, NewLine, normalize};

use crate::Lowering;

pub const MAP_COMMENT: &str = "//# sourceMappingURL=";
pub const INLINE_MAP: &str = "data:application/json;base64,";

#[derive(Clone, Debug)]
pub struct OutputFile {
    pub path: PathBuf,
    pub text: String,
}

/// `rootDir`, or else the deepest directory that holds all sources.
pub fn root_directory(program: &Program) -> PathBuf {
    let project = &program.project;
    if let Some(root) = project.options.root_dir.as_ref().or(project.options.composite.then_some(&project.directory)) {
        return root.clone();
    }
    let emitted = program.own_modules().filter(|it| !it.is_typings() && !program.is_package_file(it));
    let directories = emitted.filter_map(|it| program.path(it).parent());
    let common = directories
        .reduce(|common, directory| common.ancestors().find(|it| directory.starts_with(it)).unwrap_or(common));
    common.unwrap_or(&project.directory).to_owned()
}

/// None if the extension stays as it is.
pub fn javascript_extension(extension: &str, options: &CompilerOptions) -> Option<&'static str> {
    match extension {
        "tsx" | "jsx" if options.jsx == Some(Jsx::Preserve) => Some("jsx"),
        "ts" | "tsx" | "jsx" => Some("js"),
        "mts" => Some("mjs"),
        "cts" => Some("cjs"),
        _ => None,
    }
}

impl Lowering<'_> {
    fn options(&self) -> &CompilerOptions {
        &self.program.project.options
    }

    pub fn javascript_path(&self, source: &Path) -> PathBuf {
        let mut path = self.moved_to(self.options().out_dir.as_deref(), source);
        let extension = source.extension().and_then(|it| javascript_extension(it.to_str()?, self.options()));
        extension.map(|extension| path.set_extension(extension));
        path
    }

    /// A source outside the root directory is an error, and its output stays beside it.
    fn moved_to(&self, directory: Option<&Path>, source: &Path) -> PathBuf {
        directory
            .zip(source.strip_prefix(&self.root).ok())
            .map_or(source.to_owned(), |(directory, rest)| directory.join(rest))
    }

    pub(crate) fn json_files(&self, module: &Module) -> Vec<OutputFile> {
        let source = &self.program.sources()[module.file];
        let path = self.javascript_path(&source.path);
        (path != source.path).then(|| OutputFile { path, text: source.text.clone() }).into_iter().collect()
    }

    pub(crate) fn javascript_files(&self, file: FileId, code: Code) -> Vec<OutputFile> {
        let options = self.options();
        let source = &self.program.sources()[file].path;
        let path = self.javascript_path(source);
        let map = (options.source_map || options.inline_source_map).then(|| self.source_map(source, &path, &code));
        let mut text = code.into_text();
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let mut files = Vec::new();
        if let Some((url, json)) = map {
            text += MAP_COMMENT;
            if options.inline_source_map {
                text += INLINE_MAP;
                base64_simd::STANDARD.encode_append(json, &mut text);
            } else {
                text += &escape_url(&url);
                files.push(OutputFile { path: path.with_added_extension("map"), text: json });
            }
        }
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n");
        }
        if options.new_line == NewLine::Crlf {
            text = text.replace('\n', "\r\n");
        }
        if options.emit_bom {
            text.insert(0, '\u{feff}');
        }
        files.insert(0, OutputFile { path, text });
        files
    }

    /// The address by which the JavaScript refers to its map, and the map.
    fn source_map(&self, source: &Path, javascript: &Path, code: &Code) -> (String, String) {
        let options = self.options();
        let name = javascript.file_name().unwrap_or_default().to_string_lossy();
        let own_directory = javascript.parent().unwrap_or(javascript);
        let within_root = relative_path(&self.root, &source.with_file_name(format!("{name}.map")));
        // With `mapRoot`, the map is written as if it will be served from there.
        let (url, directory) = match options.map_root.as_deref() {
            None => (format!("{name}.map"), own_directory.to_owned()),
            Some(root) => {
                let served = normalize(&self.root.join(root).join(&within_root));
                let url = match root.contains("://") || Path::new(root).has_root() {
                    true => format!("{}/{within_root}", root.trim_end_matches('/')),
                    false => relative_path(own_directory, &served),
                };
                (url, if root.contains("://") { self.root.clone() } else { served.with_file_name("") })
            }
        };
        let source_root = options.source_root.as_deref().filter(|root| !root.is_empty());
        let base = if source_root.is_some() { &self.root } else { &directory };
        let map_options = SourceMapOptions {
            file: &name,
            source_root: &source_root.map(|root| format!("{}/", root.trim_end_matches('/'))).unwrap_or_default(),
            source_name: &|path| relative_path(base, path),
            includes_sources: options.inline_sources,
        };
        (url, code.source_map(self.program.sources(), &map_options))
    }
}

fn escape_url(url: &str) -> String {
    use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
    const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'%').add(b'#').add(b'?').add(b'`');
    utf8_percent_encode(url, ESCAPED).to_string()
}
