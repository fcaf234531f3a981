//! Rewrites `:host` and `:host-context` into plain selectors with a marker where the host element is meant.

use std::borrow::Cow;

use ngc_runtime_shims::{Feature, Version};

use super::scan::{parenthesized, split_list, strip_prefix_ignoring_case, syntax};
use super::{MAX_SELECTORS, StyleError};

pub const HOST: char = '\u{fdd1}';
/// A further `:host` in the same selector, which can't mean the host again.
pub const REPEATED_HOST: char = '\u{fdd2}';

pub fn mark_hosts(list: &str, runtime: Version) -> Result<Cow<'_, str>, StyleError> {
    if !list.is_ascii() && list.contains([HOST, REPEATED_HOST]) {
        return Err(StyleError::Noncharacter);
    }
    if find_pseudo(list, ":host").is_none() {
        return Ok(list.into());
    }
    let marked = mark_plain_hosts(list, runtime);
    let mut room = MAX_SELECTORS;
    let selectors: Result<Vec<_>, _> = split_list(&marked).map(|one| expand_contexts(one, &mut room)).collect();
    Ok(selectors?.join(",").into())
}

/// A marker that scoping never reached, as after `::ng-deep`, becomes the element name that ngc leaves there.
/// It matches nothing, and styles that are written for ngc rely on that.
pub fn spell_out_leftovers(out: &mut String, start: usize) {
    if out[start..].contains([HOST, REPEATED_HOST]) {
        let tail = out.split_off(start);
        out.push_str(&tail.replace(HOST, "-shadowcsshost-no-combinator").replace(REPEATED_HOST, "-shadowcsshost"));
    }
}

/// The text before and after the first occurrence.
fn find_pseudo<'a>(selector: &'a str, name: &str) -> Option<(&'a str, &'a str)> {
    let mut colons = syntax(selector).filter(|&(_, byte)| byte == b':');
    colons.find_map(|(at, _)| Some((&selector[..at], strip_prefix_ignoring_case(&selector[at..], name)?)))
}

/// `:host(.a)` becomes the marker followed by `.a`.
fn mark_plain_hosts(list: &str, runtime: Version) -> String {
    let mut marked = String::new();
    let mut rest = list;
    let mut has_host = false;
    while let Some((before, after)) = find_pseudo(rest, ":host") {
        marked.push_str(before);
        has_host &= !before.contains(',');
        rest = after;
        if strip_prefix_ignoring_case(after, "-context").is_some() {
            marked.push_str(":host");
        } else if std::mem::replace(&mut has_host, true) {
            marked.push(REPEATED_HOST);
        } else {
            match parenthesized(after) {
                Some((list, after)) if split_list(list).nth(1).is_some() => {
                    if runtime.has(Feature::SingleHostArgument) {
                        marked.push_str(":host");
                        continue;
                    }
                    let tail = split_list(after).next().unwrap_or_default();
                    let each: Vec<_> = split_list(list).map(|one| format!("{HOST}{}{tail}", one.trim())).collect();
                    marked.push_str(&each.join(","));
                    rest = &after[tail.len()..];
                }
                Some((argument, after)) => {
                    marked.push(HOST);
                    marked.push_str(&argument.trim().replacen(":host", "", 1));
                    rest = after;
                }
                None => marked.push(HOST),
            }
        }
    }
    marked + rest
}

/// A `:host-context(…)`, with the text around it.
struct Context<'a> {
    before: &'a str,
    alternatives: Vec<&'a str>,
    after: &'a str,
}

fn find_context(selector: &str) -> Option<Context<'_>> {
    let (before, rest) = find_pseudo(selector, ":host-context(")?;
    let (list, after) = parenthesized(&selector[selector.len() - rest.len() - 1..])?;
    let alternatives: Vec<_> = split_list(list).map(str::trim).filter(|text| !text.is_empty()).collect();
    (!alternatives.is_empty()).then_some(Context { before, alternatives, after })
}

/// Each context may match the host or any ancestor, in any order, and each such arrangement needs its own selector.
fn expand_contexts(selector: &str, room: &mut usize) -> Result<String, StyleError> {
    let contexts: Vec<_> = std::iter::successors(find_context(selector), |last| find_context(last.after)).collect();
    let (Some(first), Some(Context { after, .. })) = (contexts.first(), contexts.last()) else {
        return Ok(selector.to_owned());
    };
    let names_host = after.contains([HOST, REPEATED_HOST]);
    let count = contexts.iter().fold(1usize, |count, context| count.saturating_mul(3 * context.alternatives.len())) / 3;
    *room = room.checked_sub(if names_host { count } else { count * 2 }).ok_or(StyleError::TooManySelectors)?;

    let mut choices = vec![Vec::new()];
    for context in &contexts {
        let with = |alternative| choices.iter().map(move |chosen: &Vec<&str>| [chosen, &[alternative][..]].concat());
        choices = context.alternatives.iter().copied().flat_map(with).collect();
    }
    // Each copy of `after` closes the function that the context opened in, so each copy must open it again.
    let function = [":where(", ":is("].into_iter().find(|name| first.before.ends_with(name)).unwrap_or("");
    let write = |arrangement: String| match names_host {
        true => format!("{function}{arrangement}{after}"),
        false => format!("{function}{arrangement}{HOST}{after}, {function}{arrangement} {HOST}{after}"),
    };
    let expand = |chosen: &Vec<&str>| arrangements(chosen).into_iter().map(write).collect::<Vec<_>>().join(",");
    let expanded = choices.iter().map(expand).collect::<Vec<_>>().join(", ");
    Ok(format!("{}{expanded}", &first.before[..first.before.len() - function.len()]))
}

/// The contexts on one element, and above and below each other.
fn arrangements(contexts: &[&str]) -> Vec<String> {
    match contexts {
        [first, rest @ ..] if !rest.is_empty() => {
            let rest = arrangements(rest);
            let same = rest.iter().map(|other| format!("{first}{other}"));
            let above = rest.iter().map(|other| format!("{first} {other}"));
            let below = rest.iter().map(|other| format!("{other} {first}"));
            same.chain(above).chain(below).collect()
        }
        _ => vec![contexts.concat()],
    }
}
