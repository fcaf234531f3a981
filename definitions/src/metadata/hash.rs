//! A rebuild compares the hashes of metadata. These types hold parsed trees, for which their text stands.

use std::hash::{Hash, Hasher};

use crate::*;

impl Hash for Directive<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            class,
            selector,
            selectors: _,
            export_as,
            is_standalone,
            inputs,
            outputs,
            content_queries,
            view_queries,
            host,
            host_directives,
            providers,
            has_base_class,
            has_on_changes,
            control,
            optional_chaining: _,
        } = self;
        (class, selector, export_as, is_standalone, inputs.as_slice(), outputs.as_slice()).hash(state);
        (content_queries, view_queries, host, host_directives, providers, has_base_class, has_on_changes, control)
            .hash(state);
    }
}

impl Hash for Host<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { attributes, properties, listeners } = self;
        (attributes.as_slice(), properties.len(), listeners.len()).hash(state);
        properties.iter().for_each(|(key, property)| (key, property.text.as_str()).hash(state));
        listeners.iter().for_each(|(key, listener)| (key, listener.text.as_str()).hash(state));
    }
}

impl Hash for HostDirective<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { class, is_forward, inputs, outputs } = self;
        (class, is_forward, inputs.as_ref().map(Named::as_slice), outputs.as_ref().map(Named::as_slice)).hash(state);
    }
}

impl Hash for Component<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            template,
            template_source,
            preserves_whitespace,
            styles,
            encapsulation,
            change_detection,
            animations,
            view_providers,
            foreign_components,
            context_path,
            uses_external_message_ids: _,
            located: _,
        } = self;
        (
            template.text.as_str(),
            template_source,
            preserves_whitespace,
            styles.texts(),
            styles.addresses(),
            encapsulation,
        )
            .hash(state);
        (change_detection, animations, view_providers, foreign_components, context_path).hash(state);
    }
}
