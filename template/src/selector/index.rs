use std::borrow::Cow;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Selector;
use crate::text::lowercase;
use crate::{Element, ElementKind, InputKind, Structural, split_namespace};

/// An element as selectors see it.
#[derive(Clone, Debug)]
pub struct Subject<'s> {
    element: &'s str,
    classes: SmallVec<Cow<'s, str>, 4>,
    attributes: SmallVec<(&'s str, &'s str), 8>,
}

impl<'s> Subject<'s> {
    /// Of two attributes with one name, the later value counts.
    pub fn new(element: &'s str, attributes: impl IntoIterator<Item = (&'s str, &'s str)>) -> Self {
        let mut distinct: SmallVec<(&str, &str), 8> = SmallVec::new();
        for (name, value) in attributes {
            match distinct.iter_mut().find(|(known, _)| *known == name) {
                Some(known) => known.1 = value,
                None => distinct.push((name, value)),
            }
        }
        let mut classes = SmallVec::new();
        for (name, value) in &mut distinct {
            if name.eq_ignore_ascii_case("class") {
                classes.extend(value.split_whitespace().map(lowercase));
            }
            *name = split_namespace(name).1;
        }
        Self { element: split_namespace(element).1, classes, attributes: distinct }
    }

    pub fn of_element(element: &Element<'s>) -> Self {
        let attributes = element
            .attributes
            .iter()
            .filter(|attribute| attribute.name != "i18n" && !attribute.name.starts_with("i18n-"))
            .map(|attribute| (attribute.name, attribute.value));
        let inputs =
            element.inputs.iter().filter(|input| matches!(input.kind, InputKind::Property | InputKind::TwoWay));
        let bound = inputs.map(|input| input.name).chain(element.outputs.iter().map(|output| output.name));
        let name = if element.kind == ElementKind::NgTemplate { "ng-template" } else { element.name };
        Self::new(name, attributes.chain(bound.map(|name| (name, ""))))
    }

    pub fn of_structural(template: &Structural<'s>) -> Self {
        let keys = template.attributes.iter().map(|key| key.name).chain(template.inputs.iter().map(|key| key.name));
        Self::new("ng-template", keys.map(|name| (name, "")))
    }

    pub fn matches(&self, selector: &Selector) -> bool {
        self.route(selector).is_some()
    }

    /// Which of this element's features the selector asks for, in the selector's order, if it has them all.
    /// Angular finds directives in the order of these routes.
    fn route(&self, selector: &Selector) -> Option<Route> {
        let mut route = Route::new();
        match selector.element.as_deref() {
            Some("*") => route.push((Feature::Element, 1)),
            Some(name) if name == self.element => route.push((Feature::Element, 0)),
            Some(_) => return None,
            None => {}
        }
        for class in &selector.classes {
            route.push((Feature::Class(self.classes.iter().position(|own| own == class)?), 0));
        }
        for (name, value) in &selector.attributes {
            let is_asked = |own: &(&str, &str)| own.0 == name && (value.is_empty() || lowercase(own.1) == **value);
            route.push((Feature::Attribute(self.attributes.iter().position(is_asked)?), u8::from(!value.is_empty())));
        }
        // A selector that ends at a feature comes before all that go on from it.
        let (_, passed) = route.split_last_mut()?;
        passed.iter_mut().for_each(|step| step.1 += 2);
        (!selector.not.iter().any(|excluded| self.matches(excluded))).then_some(route)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Element,
    Class(usize),
    Attribute(usize),
}

type Route = SmallVec<(Feature, u8), 3>;

/// Finds the values whose selectors match an element, without trying every selector.
///
/// Each selector is filed under one feature that it needs, so only those filed under an element's features are tried.
/// `S` lets an index borrow or share selectors that were parsed once.
#[derive(Clone, Debug)]
pub struct SelectorIndex<T, S = Vec<Selector>> {
    entries: Vec<(S, T)>,
    /// By the hash of a name, which spares copying it: a collision only adds a selector to try.
    /// The items are an entry and which of its alternatives.
    candidates: FxHashMap<u64, SmallVec<(u32, u32), 2>>,
}

impl<T, S> Default for SelectorIndex<T, S> {
    fn default() -> Self {
        Self { entries: Vec::new(), candidates: FxHashMap::default() }
    }
}

fn key(name: &str) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, name)
}

impl<T, S: AsRef<[Selector]>> SelectorIndex<T, S> {
    pub fn insert(&mut self, alternatives: S, value: T) {
        for (alternative, selector) in alternatives.as_ref().iter().enumerate() {
            let attribute = selector.attributes.first().map(|(name, _)| name);
            if let Some(name) = attribute.or(selector.classes.first()).or(selector.element.as_ref()) {
                self.candidates.entry(key(name)).or_default().push((self.entries.len() as u32, alternative as u32));
            }
        }
        self.entries.push((alternatives, value));
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Each matching value once, in the order in which Angular finds them.
    pub fn matches(&self, subject: &Subject) -> impl Iterator<Item = &T> + use<'_, T, S> {
        let classes = subject.classes.iter().map(|class| &**class);
        let names = ["*", subject.element].into_iter().chain(classes).chain(subject.attributes.iter().map(|own| own.0));
        let mut found: SmallVec<(Route, u32), 2> = SmallVec::new();
        for &(entry, alternative) in names.filter_map(|name| self.candidates.get(&key(name))).flatten() {
            let Some(route) = subject.route(&self.entries[entry as usize].0.as_ref()[alternative as usize]) else {
                continue;
            };
            match found.iter_mut().find(|(_, known)| *known == entry) {
                Some((earliest, _)) if route < *earliest => *earliest = route,
                Some(_) => {}
                None => found.push((route, entry)),
            }
        }
        found.sort_unstable();
        found.into_iter().map(|(_, entry)| &self.entries[entry as usize].1)
    }
}

impl<T, S: AsRef<[Selector]>> FromIterator<(S, T)> for SelectorIndex<T, S> {
    fn from_iter<I: IntoIterator<Item = (S, T)>>(entries: I) -> Self {
        let mut index = Self::default();
        entries.into_iter().for_each(|(alternatives, value)| index.insert(alternatives, value));
        index
    }
}
