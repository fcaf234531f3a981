//! Directives with all that they inherit, and their host directives.

use std::sync::Arc;

use indexmap::IndexMap;
use ngc_decorators::{Directive as Declared, Hosted};
use ngc_program::{Decl, Member, MemberKind, Owner, Reference, Visibility};

use super::Describer;
use crate::model::{Accepts, Applied, Availability, Directive, Guard, GuardKind, Input, Output};

impl<'p> Describer<'_, 'p> {
    /// The directives on an element that these match: each after its host directives, and each class once.
    /// An owner is the package that a directive was reached through.
    pub(super) fn applied<'d>(
        &self,
        matched: impl Iterator<Item = (&'d Arc<Declared<'p>>, Option<Owner<'p>>, Availability)>,
    ) -> Vec<Applied>
    where
        'p: 'd,
    {
        let mut all: Vec<Applied> = Vec::new();
        for (declared, owner, availability) in matched {
            for directive in self.with_host_directives(declared, owner).iter() {
                let availability =
                    if directive.is_host_directive { Availability::Everywhere } else { availability.clone() };
                let applied = Applied { directive: directive.clone(), availability, conflicts: Vec::new() };
                match all.iter().position(|other| other.class.location() == directive.class.location()) {
                    Some(index) if all[index].is_host_directive && directive.is_host_directive => {
                        merge(&mut all[index], directive)
                    }
                    Some(_) if directive.is_host_directive => {}
                    Some(index) if all[index].is_host_directive => {
                        all.remove(index);
                        all.push(applied);
                    }
                    _ => all.push(applied),
                }
            }
        }
        all
    }

    fn with_host_directives(&self, declared: &Arc<Declared<'p>>, owner: Option<Owner<'p>>) -> Arc<[Arc<Directive>]> {
        let key = (declared.decl, owner.map(|owner| owner.specifier));
        if let Some(known) = self.directives.get(&key) {
            return known.clone();
        }
        let mut all = Vec::new();
        let own = self.flatten(declared, owner, &mut Vec::new(), &mut all);
        all.push(Arc::new(own));
        self.directives.entry(key).or_insert(all.into()).clone()
    }

    /// Describes a directive, after adding its host directives to `hosted`. `hosts` are those that led here.
    fn flatten(
        &self,
        declared: &Arc<Declared<'p>>,
        owner: Option<Owner<'p>>,
        hosts: &mut Vec<Decl<'p>>,
        hosted: &mut Vec<Arc<Directive>>,
    ) -> Directive {
        let registry = &self.resolution.registry;
        let lineage = registry.lineage(declared);
        hosts.push(declared.decl);
        for (ancestor, entry) in lineage.iter().flat_map(|it| it.hosted.iter().map(move |entry| (it, entry))) {
            if let Some(inner) = registry.directive(entry.class.decl).filter(|inner| !hosts.contains(&inner.decl)) {
                // An ancestor can be of another package, which is not known here.
                // A source's host directive is imported from its own file, even if the host came through an alias.
                let inherits_owner = ancestor.decl == declared.decl && declared.decl.module.is_typings();
                let owner = entry.class.owner.or(if inherits_owner { owner } else { None });
                let reference = Reference::new(inner.decl, owner);
                let import = |owner: Owner<'p>| self.program.import_in(&reference, owner.importer, entry.location);
                let import_error = owner.and_then(|owner| import(owner).err());
                let inner = Directive { import_error, ..self.flatten(&inner, owner, hosts, hosted) };
                hosted.push(Arc::new(exposed(inner, entry)));
            }
        }
        hosts.pop();

        let inputs: IndexMap<_, _> = lineage.iter().flat_map(|ancestor| &ancestor.meta.inputs).collect();
        let input = |(property, input): (&&str, &ngc_definitions::Input)| Input {
            name: input.alias.to_owned(),
            property: (*property).to_owned(),
            is_required: input.is_required,
            is_signal: input.is_signal,
            accepts: self.accepts(&lineage, property, input.is_signal),
        };
        let outputs: IndexMap<_, _> = lineage.iter().flat_map(|ancestor| &ancestor.meta.outputs).collect();
        let output =
            |(property, name): (&&str, &&str)| Output { name: (*name).to_owned(), property: (*property).to_owned() };
        let has_public_method = |name: &&str| {
            let is_it = |it: &Member| {
                it.name.name == name && it.kind == MemberKind::Method && it.visibility == Visibility::Public
            };
            lineage.iter().flat_map(|ancestor| members(ancestor.decl)).any(is_it)
        };
        let statics = || members(declared.decl).iter().filter(|member| member.is_static);
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        Directive {
            class: self.class(declared.decl),
            selector: declared.meta.selector.map(str::to_owned),
            export_as: owned(&declared.meta.export_as),
            is_component: declared.is_component,
            is_host_directive: false,
            import_error: None,
            inputs: inputs.into_iter().map(input).collect(),
            outputs: outputs.into_iter().map(output).collect(),
            guards: statics().filter_map(guard).collect(),
            has_context_guard: statics()
                .any(|it| it.kind == MemberKind::Method && it.name.name == "ngTemplateContextGuard"),
            content_selectors: owned(&declared.content_selectors),
            is_form_field: is_form_field(declared.decl, owner),
            is_value_accessor: ["writeValue", "registerOnChange", "registerOnTouched"].iter().all(has_public_method),
        }
    }

    /// What any class of the lineage says of a property holds for those below it too.
    fn accepts(&self, lineage: &[Arc<Declared<'p>>], property: &str, is_signal: bool) -> Accepts {
        let declarers = || lineage.iter().rev().filter(|ancestor| ancestor.meta.inputs.contains_key(property));
        if let Some(transform) = declarers().next().and_then(|nearest| nearest.transforms.get(property)) {
            return transform.accepts.map_or(Accepts::Unknown, |written| {
                Accepts::Written(self.written_type(transform.module, written, &[]))
            });
        }
        let is_coercion = |member: &&Member| {
            member.is_static && member.name.name.strip_prefix("ngAcceptInputType_") == Some(property)
        };
        let coercion =
            lineage.iter().rev().find_map(|it| Some((it.decl.module, members(it.decl).iter().find(is_coercion)?)));
        if let Some((module, member)) = coercion.filter(|_| !is_signal) {
            let is_unknown = member
                .annotation
                .as_ref()
                .is_some_and(|written| self.program.text(module.at(written.span)) == "unknown");
            return if is_unknown { Accepts::Unknown } else { Accepts::StaticMember };
        }
        if declarers().any(|ancestor| ancestor.transforms.contains_key(property)) {
            return Accepts::Unknown;
        }
        let fields =
            declarers().map(|ancestor| members(ancestor.decl).iter().find(|member| member.name.name == property));
        match fields.collect::<Option<Vec<_>>>() {
            None => Accepts::Anything,
            Some(fields) if fields.iter().any(|it| it.is_readonly || it.visibility != Visibility::Public) => {
                Accepts::RestrictedProperty
            }
            Some(_) => Accepts::Property,
        }
    }
}

/// Whether `class` is the `FormField` directive of signal forms. A package that re-exports it hides its origin, so it
/// also has a marker property: `[ɵCONTROL]` before Angular 21.2, and `[ɵNgFieldDirective]` since.
fn is_form_field(class: Decl, owner: Option<Owner>) -> bool {
    class.name() == "FormField"
        && (owner.is_some_and(|owner| owner.specifier == "@angular/forms/signals")
            || ["ɵCONTROL", "ɵNgFieldDirective"].iter().any(|marker| class.has_computed_property(marker)))
}

fn members(class: Decl<'_>) -> &[Member] {
    class.class().map_or(&[], |class| &class.members)
}

fn guard(member: &Member) -> Option<Guard> {
    let input = member.name.name.strip_prefix("ngTemplateGuard_")?.to_owned();
    match member.kind {
        MemberKind::Method => Some(Guard { input, kind: GuardKind::Method }),
        _ => (member.annotation.as_ref()?.as_str()? == "binding").then_some(Guard { input, kind: GuardKind::Binding }),
    }
}

/// The directive with only the bindings that its host exposes, under the host's names for them.
fn exposed(mut directive: Directive, entry: &Hosted) -> Directive {
    let rename = |name: &mut String, aliases: &ngc_definitions::Named<&str>| {
        aliases.get(name.as_str()).map(|&alias| alias.clone_into(name)).is_some()
    };
    directive.inputs.retain_mut(|input| rename(&mut input.name, &entry.inputs));
    directive.outputs.retain_mut(|output| rename(&mut output.name, &entry.outputs));
    Directive { is_host_directive: true, ..directive }
}

/// A directive that several hosts bring is there once, with all that any of them exposes.
fn merge(applied: &mut Applied, other: &Directive) {
    let directive = Arc::make_mut(&mut applied.directive);
    let mut conflict = |property: &String, first: &String, second: &String| {
        if first != second {
            applied.conflicts.push((property.clone(), vec![first.clone(), second.clone()]));
        }
    };
    for input in &other.inputs {
        match directive.inputs.iter().find(|known| known.property == input.property) {
            Some(known) => conflict(&input.property, &known.name, &input.name),
            None => directive.inputs.push(input.clone()),
        }
    }
    for output in &other.outputs {
        match directive.outputs.iter().find(|known| known.property == output.property) {
            Some(known) => conflict(&output.property, &known.name, &output.name),
            None => directive.outputs.push(output.clone()),
        }
    }
}
