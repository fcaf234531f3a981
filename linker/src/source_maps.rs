//! A library's own source map, through which the linked code is led back to the library's sources.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use ngc_diagnostics::{FileId, LineColumn, Sources, Span};
use ngc_output::{Code, SourceMapOptions};
use ngc_template::TemplateText;
use oxc_ast::ast::Program;
use oxc_sourcemap::{SourceMap, Token};
use percent_encoding::percent_decode_str;

use crate::value::Value;

/// The last `//# sourceMappingURL=` comment, and its address.
pub fn find_comment<'a>(program: &Program<'a>) -> Option<(Span, &'a str)> {
    program.comments.iter().rev().find_map(|comment| {
        let url = comment.content_span().source_text(program.source_text).strip_prefix("# sourceMappingURL=")?;
        Some((Span::new(comment.span.start, comment.span.end), url.trim()))
    })
}

pub struct MapText {
    json: String,
    /// Leads from the script to the map's directory, to which its sources are relative. Empty, or with a final slash.
    directory: String,
}

/// Nothing if the package was published without the map that it names, as many are.
pub fn load(url: &str, script: &Path) -> Option<MapText> {
    if let Some(data) = url.strip_prefix("data:") {
        let json = base64_simd::STANDARD.decode_to_vec(data.split_once(";base64,")?.1).ok()?;
        return Some(MapText { json: String::from_utf8(json).ok()?, directory: String::new() });
    }
    let path = script.with_file_name(&*percent_decode_str(url).decode_utf8().ok()?);
    let directory = url[..url.rfind('/').map_or(0, |at| at + 1)].to_owned();
    Some(MapText { json: path.is_file().then(|| fs::read_to_string(path).ok())??, directory })
}

pub struct InputMap<'a> {
    map: SourceMap<'a>,
    /// In the order of the script.
    tokens: Vec<Token>,
    directory: &'a str,
}

impl<'a> InputMap<'a> {
    pub fn parse(text: &'a MapText) -> Option<Self> {
        let map = SourceMap::from_json_string(&text.json).ok()?;
        let mut tokens: Vec<_> = map.get_tokens().collect();
        tokens.sort_by_key(|token| (token.get_dst_line(), token.get_dst_col()));
        Some(Self { map, tokens, directory: &text.directory })
    }

    /// The mapping in force at a position of the script.
    fn token_at(&self, line: u32, column: u32) -> Option<&Token> {
        let after = self.tokens.partition_point(|token| (token.get_dst_line(), token.get_dst_col()) <= (line, column));
        self.tokens[..after].last().filter(|token| token.get_dst_line() == line)
    }

    /// The map of `linked`, whose origins are in the script and in its [`ExternalTemplates`].
    pub fn compose(&self, linked: &Code, sources: &Sources, script: FileId) -> String {
        let script_path = &sources[script].path;
        let source_name = |path: &Path| path.strip_prefix(script_path).unwrap_or(path).to_string_lossy().into_owned();
        let options =
            SourceMapOptions { file: "", source_root: "", source_name: &source_name, includes_sources: false };
        let outer = linked.source_map(sources, &options);
        let outer = SourceMap::from_json_string(&outer).expect("our own map is well formed");
        // The script's name is now empty, and that of a template is its index in the input map.
        let templates: Vec<Option<u32>> = outer.get_sources().map(|name| name?.parse().ok()).collect();

        let mut tokens: Vec<Token> = Vec::new();
        for token in outer.get_tokens() {
            let (line, column) = (token.get_src_line(), token.get_src_col());
            let (source, line, column, name) = match token.get_source_id().and_then(|id| templates[id as usize]) {
                Some(template) => (Some(template), line, column, None),
                None => match self.token_at(line, column) {
                    Some(it) => (it.get_source_id(), it.get_src_line(), it.get_src_col(), it.get_name_id()),
                    None => continue,
                },
            };
            let origin = |it: &Token| (it.get_dst_line(), it.get_source_id(), it.get_src_line(), it.get_src_col());
            let token = Token::new(token.get_dst_line(), token.get_dst_col(), line, column, source, name);
            if tokens.last().is_none_or(|last| origin(last) != origin(&token)) {
                tokens.push(token);
            }
        }

        let map = &self.map;
        let root = format!("{}{}", self.directory, map.get_source_root().unwrap_or_default());
        let composed = SourceMap::new(
            script_path.file_name().map(|name| name.to_string_lossy()),
            map.get_names().map(Cow::from).collect(),
            (!root.is_empty()).then(|| root.into()),
            map.get_sources().map(|name| name.map(Cow::from)).collect(),
            map.get_source_contents().map(|text| text.map(Cow::from)).collect(),
            tokens.into(),
            None,
        );
        composed.to_json_string()
    }
}

/// A template from an `.html` file is a string in the script, which the map leads to the file only as a whole.
/// Compiling the file's text from the map instead gives each instruction its own position.
pub struct ExternalTemplates<'a> {
    map: Option<&'a InputMap<'a>>,
    sources: &'a Sources,
    script: FileId,
}

impl<'a> ExternalTemplates<'a> {
    pub fn new(map: Option<&'a InputMap<'a>>, sources: &'a Sources, script: FileId) -> Self {
        Self { map, sources, script }
    }

    pub fn find(&self, literal: Value) -> Option<TemplateText<'a>> {
        let (input, script) = (self.map?, &self.sources[self.script]);
        let LineColumn { line, column } = script.line_column(literal.location().span.start);
        let index = input.token_at(line, column)?.get_source_id()?;
        // The map has no say in what is compiled.
        let text = input.map.get_source_content(index).filter(|&text| Some(text) == literal.as_string())?;
        let file = self.sources.add(script.path.join(index.to_string()), text.to_owned());
        Some(TemplateText::external(file, &self.sources[file].text))
    }
}
