//! What the DOM has: its elements, and their properties and events.
//!
//! The tables are in `data/`, beside the script that writes them.

use std::sync::LazyLock;

use ngc_runtime_shims::{Feature, Version};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::split_namespace;
use crate::text::lowercase;

struct Interface {
    parent: Option<&'static str>,
    /// Separated by spaces.
    properties: &'static str,
}

/// The rows of a table, each as its first column and the rest.
fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.lines().skip(1).map(first_column)
}

fn first_column(row: &str) -> (&str, &str) {
    row.split_once(' ').unwrap_or((row, ""))
}

fn optional(column: &str) -> Option<&str> {
    (column != "-").then_some(column)
}

static ELEMENTS: LazyLock<FxHashMap<&str, Interface>> = LazyLock::new(|| {
    let interfaces = rows(include_str!("../data/elements.txt")).flat_map(|(names, rest)| {
        let (parent, properties) = first_column(rest);
        names.split(',').map(move |name| (name, Interface { parent: optional(parent), properties }))
    });
    interfaces.collect()
});

/// The DOM property behind an attribute whose name differs: `htmlFor` for `for`. Other names stay as they are.
pub fn property_name(name: &str, version: Version) -> &str {
    if name.starts_with("aria-") && !version.has(Feature::AriaBindings) {
        return name;
    }
    static NAMES: LazyLock<FxHashMap<&str, &str>> =
        LazyLock::new(|| rows(include_str!("../data/property-names.txt")).collect());
    NAMES.get(name).copied().unwrap_or(name)
}

fn interface(element: &str) -> Option<&'static Interface> {
    let element = lowercase(element);
    match split_namespace(&element) {
        (Some("svg" | "math"), _) => ELEMENTS.get(&*element),
        (_, local) => ELEMENTS.get(local),
    }
}

fn is_angular_element(element: &str) -> bool {
    matches!(&*lowercase(split_namespace(element).1), "ng-container" | "ng-content" | "ng-template")
}

/// Whether the DOM or Angular defines the element. The name may have a namespace, and any case.
pub fn has_element(element: &str) -> bool {
    interface(element).is_some() || is_angular_element(element)
}

/// An element that the DOM does not define has the properties that all have; Angular's own have none.
pub fn has_property(element: &str, property: &str) -> bool {
    properties(element).any(|known| known == property)
}

/// The element's own properties, then those that it inherits.
pub fn properties(element: &str) -> impl Iterator<Item = &'static str> + use<> {
    let own = (!is_angular_element(element)).then(|| interface(element).unwrap_or(&ELEMENTS["unknown"]));
    std::iter::successors(own, |interface| ELEMENTS.get(interface.parent?))
        .flat_map(|interface| interface.properties.split_ascii_whitespace())
}

/// Whether `CUSTOM_ELEMENTS_SCHEMA` allows the element, and any property on it.
pub fn is_custom_element(element: &str) -> bool {
    element.contains('-') && !is_angular_element(element)
}

/// Whether any element has the event.
pub fn is_event(name: &str) -> bool {
    static EVENTS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| rows(include_str!("../data/events.txt")).map(|(event, _)| event).collect());
    EVENTS.contains(&*lowercase(name))
}

/// The lower-case names of all elements, as `:svg:a` for those in a namespace.
pub fn element_names() -> impl Iterator<Item = &'static str> {
    ELEMENTS.keys().copied()
}

/// Whether a translation of the attribute `name` could run code.
pub(crate) fn is_untranslatable(element: &str, name: &str, version: Version) -> bool {
    match (&*lowercase(element), &*lowercase(name)) {
        (_, "innerhtml" | "outerhtml") | ("iframe", "srcdoc") | ("embed", "src") | ("object", "codebase" | "data") => {
            true
        }
        ("iframe", "src") => version.has(Feature::UntranslatableIframeSrc),
        (_, "on" | "only") => false,
        (_, name) => name.starts_with("on") && version.has(Feature::UntranslatableEventHandlers),
    }
}

/// Fails if `version` rejects a binding to the attribute or property `name`.
pub fn check_binding_name(name: &str, version: Version) -> Result<(), String> {
    let checks_colons = version.has(Feature::LeadingColonErrors);
    if checks_colons && name.starts_with(':') {
        return Err(format!("Cannot bind to '{name}': a name cannot start with a colon."));
    }
    let local_name = if checks_colons { name.rsplit(':').next().unwrap_or(name) } else { name };
    match local_name.split_at_checked(2) {
        Some((prefix, event))
            if prefix.eq_ignore_ascii_case("on") && version.has(Feature::EventHandlerBindingErrors) =>
        {
            Err(format!(
                "Binding to the event handler '{name}' is disallowed for security reasons. To listen to the event, \
                 write '({event})'."
            ))
        }
        _ => Ok(()),
    }
}
