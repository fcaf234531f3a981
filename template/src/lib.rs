//! Angular's template language. It knows no files and no TypeScript.
//!
//! A [`TemplateText`] goes in, and [`Template::parse`] gives a [`Template`]:
//!
//! 1. `html` reads the text into elements, text, blocks and ICU messages.
//! 2. `i18n` makes the translatable [`Message`]s, before and after whitespace is collapsed.
//! 3. `build` tells bindings from attributes and checks the blocks, which gives the [`Node`]s. It calls `expression`
//!    for each [`Expr`].
//! 4. `bind` finds what each name refers to ([`Scopes`]).
//!
//! Once the directives in scope are known, [`Matches`] puts them on the elements, with the help of a
//! [`SelectorIndex`]. [`HostProperty`] and [`HostListener`] parse host bindings, and [`schema`] knows the DOM.

mod bind;
mod build;
mod expression;
mod host;
mod html;
mod i18n;
pub mod schema;
mod selector;
mod text;
mod tree;

use ngc_diagnostics::{Diagnostic, Ng, Span};
use ngc_runtime_shims::{Feature, Version};

pub use bind::*;
pub use expression::*;
pub use host::{HostListener, HostProperty, get_host_property_name};
pub use html::{print_markup, print_tokens};
pub use i18n::*;
pub use selector::{Selector, SelectorError, SelectorIndex, Subject};
pub use text::{Strings, TemplateText};
pub use tree::*;

/// How deeply elements and blocks, and how deeply expressions, may nest. Past it, parsing reports an error.
pub const MAX_DEPTH: u32 = 2000;

/// The default is that of a project on the current Angular that sets no option.
#[derive(Clone, Copy, Debug)]
pub struct Options<'s> {
    /// The installed release, whose syntax applies.
    pub version: Version,
    pub delimiters: Delimiters<'s>,
    pub preserve_whitespaces: bool,
    /// `enableI18nLegacyMessageIdFormat`
    pub legacy_message_ids: bool,
    /// `i18nNormalizeLineEndingsInICUs`. It always holds for a template in a literal.
    pub normalize_icu_line_endings: bool,
    /// Off for templates from before Angular 17, where `@` and `}` are text.
    pub block_syntax: bool,
    /// Off for templates from before Angular 18.1.
    pub let_syntax: bool,
    /// Operators that are newer than the template, in which they are still plain names: `in` before Angular 20.
    pub later_keywords: &'static [&'static str],
}

impl Options<'_> {
    /// The defaults of the `installed` release, for a template that was written for `source_version`.
    pub fn new(installed: Version, source_version: Version) -> Self {
        Self {
            version: installed,
            block_syntax: source_version.has(Feature::BlockSyntax),
            let_syntax: source_version.has(Feature::LetSyntax),
            later_keywords: source_version.later_keywords(),
            ..Self::default()
        }
    }
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            version: Version::LATEST,
            delimiters: Delimiters::BRACES,
            preserve_whitespaces: false,
            legacy_message_ids: true,
            normalize_icu_line_endings: false,
            block_syntax: true,
            let_syntax: true,
            later_keywords: &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub span: Span,
    pub message: String,
}

impl ParseError {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }
}

#[derive(Debug)]
pub struct Template<'s> {
    pub text: TemplateText<'s>,
    pub delimiters: Delimiters<'s>,
    /// Empty if the markup itself has an error.
    pub nodes: Vec<Node<'s>>,
    /// One more than the highest [`NodeId`].
    pub node_count: usize,
    pub scopes: Scopes<'s>,
    /// The contents of `<style>` elements.
    pub styles: Vec<&'s str>,
    /// The relative addresses of `<link rel="stylesheet">` elements.
    pub style_urls: Vec<&'s str>,
    /// The selector of every `<ng-content>`, each after those in its fallback content.
    pub content_selectors: Vec<&'s str>,
    /// If there are any, no code may be generated.
    pub errors: Vec<ParseError>,
}

impl<'s> Template<'s> {
    pub fn parse(text: TemplateText<'s>, options: &Options<'s>, strings: &'s Strings) -> Self {
        let options =
            Options { normalize_icu_line_endings: options.normalize_icu_line_endings || text.is_literal(), ..*options };
        let mut builder = build::Builder::new(text, options, strings);
        match html::parse(builder.source(), &options, strings) {
            Ok(markup) => builder.build(&markup),
            Err(errors) => builder.template.errors = errors,
        }
        builder.template
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        let errors = self.errors.iter();
        errors.map(|error| Diagnostic::error(Ng::TemplateParseError, self.text.location(error.span), &error.message))
    }
}
