use ngc_decorators::Hosted;
use ngc_definitions::Named;
use ngc_diagnostics::{Diagnostic, Ng};

use crate::Registry;

pub(super) fn check<'p>(registry: &Registry<'p>, hosted: &Hosted<'p>, errors: &mut Vec<Diagnostic>) {
    let name = hosted.class.name();
    let mut report = |code: Ng, message: String| errors.push(Diagnostic::error(code, hosted.location, message));
    let Some(directive) = registry.directive(hosted.class.decl) else {
        return report(Ng::HostDirectiveInvalid, format!("'{name}' is not a directive."));
    };
    if !directive.meta.is_standalone {
        report(Ng::HostDirectiveNotStandalone, format!("'{name}' must be standalone to be a host directive."));
    }
    if directive.is_component {
        report(Ng::HostDirectiveComponent, format!("'{name}' is a component, so it cannot be a host directive."));
    }
    let lineage = registry.lineage(&directive);
    let inputs: Named<_> = lineage.iter().flat_map(|it| &it.meta.inputs).map(|(&name, input)| (name, input)).collect();
    let outputs: Named<_> =
        lineage.iter().flat_map(|it| &it.meta.outputs).map(|(&name, &alias)| (name, alias)).collect();
    let sides = [
        ("input", &hosted.inputs, inputs.values().map(|input| input.alias).collect::<Vec<_>>()),
        ("output", &hosted.outputs, outputs.values().copied().collect()),
    ];
    for (noun, exposed, known) in sides {
        for (own, alias) in exposed {
            if !known.contains(own) {
                report(Ng::HostDirectiveUndefinedBinding, format!("'{name}' has no {noun} named '{own}'."));
            }
            if alias != own && known.contains(alias) {
                report(
                    Ng::HostDirectiveConflictingAlias,
                    format!("'{own}' cannot be exposed as '{alias}', another {noun} of '{name}'."),
                );
            }
        }
    }
    let hidden = inputs.values().filter(|input| input.is_required && !hosted.inputs.contains_key(input.alias));
    let hidden: Vec<_> = hidden.map(|input| format!("'{}'", input.alias)).collect();
    if !hidden.is_empty() {
        report(
            Ng::HostDirectiveMissingRequiredBinding,
            format!("The required inputs of '{name}' must be exposed: {}.", hidden.join(", ")),
        );
    }
}
