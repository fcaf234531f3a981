//! Prefixes the keyframes that a stylesheet declares at its top level, and the animations that use them.

use std::borrow::Cow;

use ngc_runtime_shims::{Feature, Version};
use rustc_hash::FxHashSet;

use super::CONTENT_SCOPE;
use super::scan::{rules, unquoted};

/// In the `animation` shorthand these are never names, unless quoted.
const KEYWORDS: &str = "alternate alternate-reverse backwards both ease ease-in ease-in-out ease-out end forwards \
    inherit initial jump-both jump-end jump-none jump-start linear none normal paused reverse revert running start \
    step-end step-start unset";

#[derive(Default)]
pub struct Keyframes<'a> {
    runtime: Version,
    names: FxHashSet<Cow<'a, str>>,
    /// The offsets of the names that get the prefix.
    insertions: Vec<usize>,
}

impl<'a> Keyframes<'a> {
    pub fn scope(css: &'a str, runtime: Version) -> Cow<'a, str> {
        if !css.contains("keyframes") {
            return css.into();
        }
        let mut keyframes = Self { runtime, ..Self::default() };
        for rule in rules(css) {
            keyframes.declare(&css[rule.prelude.clone()], rule.prelude.start);
        }
        for rule in rules(css) {
            let block = &css[rule.block.clone()];
            for (index, _) in block.match_indices("animation") {
                keyframes.visit_declaration(block, rule.block.start, index);
            }
        }
        keyframes.insertions.sort_unstable();
        keyframes.insertions.dedup();
        let mut scoped = String::new();
        let mut done = 0;
        for at in keyframes.insertions {
            scoped.extend([&css[done..at], CONTENT_SCOPE, "_"]);
            done = at;
        }
        (scoped + &css[done..]).into()
    }

    fn declare(&mut self, prelude: &'a str, offset: usize) {
        let rest = prelude.strip_prefix("@keyframes").or_else(|| prelude.strip_prefix("@-webkit-keyframes"));
        if let Some(rest) = rest.filter(|rest| rest.starts_with(char::is_whitespace)) {
            let (start, name) = name_in(rest);
            self.names.insert(name);
            self.insertions.push(offset + prelude.len() - rest.len() + start);
        }
    }

    /// Looks at the word `animation` at index `at` of `css`, which is the block of a top-level rule at `block_offset`.
    fn visit_declaration(&mut self, css: &str, block_offset: usize, at: usize) {
        let finds_braces = self.runtime.has(Feature::AnimationsInMinifiedRules);
        let before = css[..at].strip_suffix("-webkit-").unwrap_or(&css[..at]);
        if !before.is_empty()
            && !before.ends_with(|c: char| c.is_whitespace() || c == ';' || (c == '{' && finds_braces))
        {
            return;
        }
        let rest = &css[at + "animation".len()..];
        let longhand = rest.strip_prefix("-name");
        let Some(rest) = longhand.unwrap_or(rest).trim_start().strip_prefix(':') else { return };
        let end = unquoted(rest).find(|&(_, byte)| byte == b';' || (byte == b'}' && finds_braces));
        let value = &rest[..end.map_or(rest.len(), |(at, _)| at)];
        let is_separator = |byte: u8| byte == b',' || (longhand.is_none() && byte.is_ascii_whitespace());
        let mut start = 0;
        for end in unquoted(value).filter(|&(_, byte)| is_separator(byte)).map(|(at, _)| at).chain([value.len()]) {
            let word = &value[start..end];
            let (padding, name) = name_in(word);
            if self.names.contains(&*name) && (longhand.is_some() || can_be_name_in_shorthand(word, self.runtime)) {
                self.insertions.push(block_offset + css.len() - rest.len() + start + padding);
            }
            start = end + 1;
        }
    }
}

/// Where the name starts, past blanks and a quote, and the name.
fn name_in(text: &str) -> (usize, Cow<'_, str>) {
    let padding = text.len() - text.trim_start().len();
    let name = text.trim();
    match ['"', '\''].into_iter().find_map(|quote| name.strip_prefix(quote)?.strip_suffix(quote)) {
        Some(quoted) => (padding + 1, quoted.replace("\\'", "'").replace("\\\"", "\"").into()),
        None => (padding, name.into()),
    }
}

fn can_be_name_in_shorthand(word: &str, runtime: Version) -> bool {
    let is_start = |c: char| c.is_ascii_alphabetic() || (c == '_' && runtime.has(Feature::UnderscoreKeyframeNames));
    let is_identifier = word.strip_prefix('-').unwrap_or(word).starts_with(is_start)
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'));
    word.starts_with(['"', '\'']) || (is_identifier && !KEYWORDS.split(' ').any(|keyword| keyword == word))
}
