//! Comments are dropped, except for their line breaks, which keep a stylesheet's own source map true.

use std::borrow::Cow;

use ngc_runtime_shims::{Feature, Version};

/// Stands in for a comment. Unicode reserves this character for such internal use.
pub const COMMENT: char = '\u{fdd0}';

/// The text with a marker for each comment, and the comments. A marker that is in the text already, as an icon's
/// character can be, counts as a comment that comes back whole.
pub fn set_aside(css: &str) -> (Cow<'_, str>, Vec<&str>) {
    let mut comments = Vec::new();
    let mut marked = String::new();
    let mut rest = css;
    while let Some(start) = rest.find("/*")
        && let Some(length) = rest[start + 2..].find("*/")
    {
        let end = start + length + 4;
        comments.extend(rest[..start].matches(COMMENT));
        marked.push_str(&rest[..start]);
        marked.push(COMMENT);
        comments.push(&rest[start..end]);
        rest = &rest[end..];
    }
    comments.extend(rest.matches(COMMENT));
    (if marked.is_empty() { css.into() } else { (marked + rest).into() }, comments)
}

pub fn restore(marked: &str, comments: &[&str], runtime: Version) -> String {
    let mut css = String::with_capacity(marked.len());
    let mut comments = comments.iter();
    for text in marked.split(COMMENT) {
        css.push_str(text);
        match comments.next() {
            Some(comment) if comment.starts_with(COMMENT) || names_a_source(comment) => css.push_str(comment),
            Some(comment) => {
                for (at, _) in comment.match_indices('\n') {
                    css.push_str(if comment[..at].ends_with('\r') { "\r\n" } else { "\n" });
                }
                css.push_str(if runtime.has(Feature::ExactCommentLines) { "" } else { "\n" });
            }
            None => {}
        }
    }
    css
}

fn names_a_source(comment: &str) -> bool {
    let directive = comment[2..].trim_start().strip_prefix('#').map(str::trim_start);
    directive.is_some_and(|text| text.starts_with("sourceURL=") || text.starts_with("sourceMappingURL="))
}
