//! Chooses the sanitizer of a binding from the security schema of the installed release.

use ngc_runtime_shims::{Feature, Instruction, SecurityContext, SecurityRule, SecuritySchema, Version};
use ngc_template::{Selector, schema, split_namespace};

/// A namespace and a local name.
type ElementName<'a> = (Option<&'a str>, &'a str);

/// The context of a static attribute of `element`.
pub fn get_attribute_context(schema: SecuritySchema, element: &str, name: &str) -> SecurityContext {
    find_context(&find_rules(schema, name), split_element_name(element, schema.version), schema.version)
}

/// The sanitizer of a binding on `element`, which may end up in SVG or MathML even if it is written outside them.
pub fn get_binding_sanitizer(schema: SecuritySchema, element: &str, name: &str) -> Option<Instruction> {
    let rules = find_rules(schema, name);
    if rules.is_empty() {
        return None;
    }
    get_sanitizer(find_context(&rules, infer_namespace(element, schema.version), schema.version), schema.version)
}

/// The sanitizer of a host binding. Where the context of `src` or `href` depends on the element, the runtime decides.
pub fn get_host_sanitizer(schema: SecuritySchema, selector: Option<&str>, name: &str) -> Option<Instruction> {
    use SecurityContext::{None, ResourceUrl, Url};
    let contexts = collect_host_contexts(schema, selector, name);
    if contexts.len() > 1 && contexts.iter().all(|context| matches!(context, None | Url | ResourceUrl)) {
        return Some(Instruction::SanitizeUrlOrResourceUrl);
    }
    contexts.into_iter().find_map(|context| get_sanitizer(context, schema.version))
}

pub fn get_sanitizer(context: SecurityContext, runtime: Version) -> Option<Instruction> {
    Some(match context {
        SecurityContext::None => return None,
        SecurityContext::Html => Instruction::SanitizeHtml,
        SecurityContext::Style => Instruction::SanitizeStyle,
        SecurityContext::Script => Instruction::SanitizeScript,
        SecurityContext::Url => Instruction::SanitizeUrl,
        SecurityContext::ResourceUrl => Instruction::SanitizeResourceUrl,
        SecurityContext::AttributeNoBinding if runtime.has(Feature::AttributeValidation) => {
            Instruction::ValidateAttribute
        }
        SecurityContext::AttributeNoBinding => Instruction::ValidateIframeAttribute,
    })
}

/// `name` may have the template tree's form of a namespace, as in `:xlink:href`.
fn find_rules<'a>(schema: SecuritySchema<'a>, name: &str) -> Vec<SecurityRule<&'a str>> {
    let is_normalized = schema.version.has(Feature::SanitizedNamespacedAttributes);
    schema.find_rules(if is_normalized { name.trim_start_matches(':') } else { name })
}

fn find_context(
    rules: &[SecurityRule<&str>],
    (namespace, local_name): ElementName,
    runtime: Version,
) -> SecurityContext {
    let find = |namespace: Option<&str>, element: &str| {
        rules.iter().find(|rule| rule.namespace == namespace && rule.element.eq_ignore_ascii_case(element))
    };
    let find_in_namespace = |namespace| find(namespace, local_name).or_else(|| find(namespace, "*"));
    let has_namespaces = runtime.has(Feature::NamespacedSecurityRules);
    let find_fallback = || match namespace {
        Some(_) if runtime.has(Feature::HtmlSecurityFallback) || !has_namespaces => find_in_namespace(None),
        Some(_) => find(None, "*"),
        None if runtime.has(Feature::SvgSecurityFallback) => find(Some("svg"), local_name),
        None => None,
    };
    find_in_namespace(namespace).or_else(find_fallback).map_or(SecurityContext::None, |rule| rule.context)
}

/// In a release whose rules have no namespaces, only those for every element match a name that has one.
fn split_element_name(element: &str, runtime: Version) -> ElementName<'_> {
    match split_namespace(element) {
        (Some(_), _) if !runtime.has(Feature::NamespacedSecurityRules) => (None, "*"),
        name => name,
    }
}

/// An element that only SVG or MathML defines gets that namespace.
fn infer_namespace(element: &str, runtime: Version) -> ElementName<'_> {
    let (namespace, local_name) = split_namespace(element);
    let namespace = namespace.filter(|_| runtime.has(Feature::NamespacedSecurityRules));
    let defines = |namespace: &&str| {
        !schema::has_element(local_name) && schema::has_element(&format!(":{namespace}:{local_name}"))
    };
    (["svg", "math"].into_iter().find(defines).or(namespace), local_name)
}

/// The distinct contexts, in ascending order, that the host binding `name` can have.
fn collect_host_contexts(schema: SecuritySchema, selector: Option<&str>, name: &str) -> Vec<SecurityContext> {
    let rules = find_rules(schema, name);
    if rules.is_empty() {
        return Vec::new();
    }
    let all_elements = || schema::element_names().map(|element| split_element_name(element, schema.version));
    let mut on_any_element: Vec<_> =
        all_elements().map(|element| find_context(&rules, element, schema.version)).collect();
    on_any_element.sort_unstable();
    on_any_element.dedup();
    let Some(alternatives) = selector.and_then(|selector| Selector::parse_list(selector).ok()) else {
        return restrict_to_release(on_any_element, schema.version);
    };

    let mut on_selected = Vec::new();
    for alternative in &alternatives {
        if let Some(element) = &alternative.element {
            on_selected.push(find_context(&rules, infer_namespace(element, schema.version), schema.version));
        } else {
            let ignores_case = schema.version.has(Feature::NamespacedSecurityRules);
            let is_excluded = |name: &str| {
                alternative
                    .excluded_elements()
                    .any(|other| other == name || ignores_case && other.eq_ignore_ascii_case(name))
            };
            let selected = all_elements().filter(|(_, local_name)| !is_excluded(local_name));
            on_selected.extend(selected.map(|element| find_context(&rules, element, schema.version)));
        }
    }
    on_selected.retain(|&context| context != SecurityContext::None);
    on_selected.sort_unstable();
    on_selected.dedup();

    let is_selector_sufficient = if schema.version.has(Feature::HostSanitizationForAnyElement) {
        // Inheritance and host directives put a binding on elements that its selector does not name.
        matches!(on_any_element[..], [only] if on_selected.contains(&only))
    } else {
        // `ɵɵvalidateIframeAttribute` tests the element itself, so it is passed whatever the selector is.
        schema.version.has(Feature::AttributeValidation)
            || !on_any_element.contains(&SecurityContext::AttributeNoBinding)
    };
    if is_selector_sufficient { on_selected } else { restrict_to_release(on_any_element, schema.version) }
}

/// An earlier `ɵɵsanitizeUrlOrResourceUrl` cannot leave a value unsanitized, so `None` is no context of its own there.
fn restrict_to_release(mut contexts: Vec<SecurityContext>, runtime: Version) -> Vec<SecurityContext> {
    if !runtime.has(Feature::HostSanitizationForAnyElement) {
        contexts.retain(|&context| context != SecurityContext::None);
    }
    contexts
}
