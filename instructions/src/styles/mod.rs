//! Component styles as the runtime wants them.
//!
//! Emulated encapsulation adds `[_ngcontent-%COMP%]` to each compound selector, turns `:host` into `[_nghost-%COMP%]`
//! and prefixes the names of keyframes. The runtime puts the component's id in place of `%COMP%`. Everything else,
//! mistakes included, is copied: this is a scanner that finds rules and selectors, and not a CSS parser.

mod comments;
mod host;
mod keyframes;
mod scan;
mod selector;
mod variables;

use std::borrow::Cow;
use std::fmt;

use ngc_runtime_shims::{Feature, Version, ViewEncapsulation};

use self::keyframes::Keyframes;
use self::scan::{Rule, nesting, rules};
pub(crate) use self::variables::namespaced_variable;

const CONTENT_SCOPE: &str = "_ngcontent-%COMP%";
const MAX_NESTING: usize = 2_000;
const MAX_SELECTORS: usize = 10_000;

/// At-rules whose blocks hold ordinary rules.
const GROUPING_RULES: [&str; 7] =
    ["@media", "@supports", "@document", "@layer", "@container", "@scope", "@starting-style"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StyleError {
    TooDeep,
    TooManySelectors,
    Noncharacter,
}

impl fmt::Display for StyleError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooDeep => write!(f, "These styles are nested more than {MAX_NESTING} deep."),
            Self::Noncharacter => {
                f.write_str("A selector in these styles has U+FDD1 or U+FDD2. Write it as an escape.")
            }
            Self::TooManySelectors => {
                write!(f, "A rule with `:host-context` in these styles expands to more than {MAX_SELECTORS} selectors.")
            }
        }
    }
}

/// Namespaces the custom properties of a stylesheet, and scopes it to its component if encapsulation is emulated.
pub fn scope_styles(css: &str, encapsulation: ViewEncapsulation, runtime: Version) -> Result<String, StyleError> {
    let css = if runtime.has(Feature::CssVariableNamespaces) {
        variables::namespace_variables(css, runtime)
    } else {
        css.into()
    };
    if encapsulation != ViewEncapsulation::Emulated {
        return Ok(css.into_owned());
    }
    let (css, comments) = comments::set_aside(&css);
    if nesting(&css) > MAX_NESTING {
        return Err(StyleError::TooDeep);
    }
    let css = Keyframes::scope(&css, runtime);
    let css = if runtime.has(Feature::NoShadowDomV0Selectors) { css } else { remove_shadow_dom_v0_selectors(css) };
    let mut scoped = String::with_capacity(css.len() * 3 / 2);
    write_rules(&mut scoped, &css, Treatment::Scope, runtime)?;
    Ok(comments::restore(scoped.trim(), &comments, runtime))
}

fn remove_shadow_dom_v0_selectors(mut css: Cow<'_, str>) -> Cow<'_, str> {
    for selector in ["::shadow", "::content", "/shadow-deep/", "/shadow/"] {
        if css.contains(selector) {
            css = css.replace(selector, " ").into();
        }
    }
    css
}

/// What happens to the selectors of a list of rules.
#[derive(Clone, Copy)]
enum Treatment {
    Scope,
    /// As `Scope`, inside a style rule, where `&` stands for a selector that is scoped already.
    ScopeNested,
    /// Scoping ended in the parent, so Angular's own pseudo-selectors have nothing left to say.
    Strip,
    Keep,
}

fn write_rules(out: &mut String, css: &str, treatment: Treatment, runtime: Version) -> Result<(), StyleError> {
    let mut done = 0;
    for Rule { prelude, block } in rules(css) {
        out.push_str(&css[done..prelude.start]);
        let marked = host::mark_hosts(&css[prelude], runtime)?;
        let (selector, padding) = marked.split_at(marked.trim_end().len());
        let start = out.len();
        let inner = write_prelude(out, selector, treatment, runtime);
        if let Cow::Owned(_) = marked {
            host::spell_out_leftovers(out, start);
        }
        out.push_str(padding);
        out.push('{');
        match &css[block.clone()] {
            nested if nested.contains('{') => write_rules(out, nested, inner, runtime)?,
            declarations => out.push_str(declarations),
        }
        done = block.end;
    }
    out.push_str(&css[done..]);
    Ok(())
}

/// Returns the treatment of the rules in the block that follows.
fn write_prelude(out: &mut String, prelude: &str, treatment: Treatment, runtime: Version) -> Treatment {
    let starts_with_any = |names: &[&str]| names.iter().any(|name| prelude.starts_with(name));
    match treatment {
        Treatment::Scope | Treatment::ScopeNested if !prelude.starts_with('@') => {
            selector::scope(out, prelude, matches!(treatment, Treatment::ScopeNested));
            if !runtime.has(Feature::NestedCssScoping) {
                Treatment::Keep
            } else if selector::is_deep(prelude) {
                Treatment::Strip
            } else if runtime.has(Feature::UnscopedNestingSelectors) {
                Treatment::ScopeNested
            } else {
                Treatment::Scope
            }
        }
        Treatment::Scope | Treatment::ScopeNested => {
            out.push_str(prelude);
            if starts_with_any(&GROUPING_RULES) {
                treatment
            } else if starts_with_any(&["@font-face", "@page"]) {
                Treatment::Strip
            } else {
                Treatment::Keep
            }
        }
        Treatment::Strip => {
            selector::strip(out, prelude);
            Treatment::Keep
        }
        Treatment::Keep => {
            out.push_str(prelude);
            Treatment::Keep
        }
    }
}
