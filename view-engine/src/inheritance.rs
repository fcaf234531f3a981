//! View Engine followed `extends` by itself. Today each class of a chain needs its own decorator.

use rustc_hash::FxHashMap;

use crate::script::{Class, Decorator, Script};

const DIRECTIVES: &[&str] = &["Component", "Directive"];
const DECLARABLES: &[&str] = &["Component", "Directive", "Pipe"];

/// A script's index, and a class's index in it.
type ClassId = (usize, usize);

/// Takes all scripts of an entry point.
pub fn supply_decorators(scripts: &mut [Script]) {
    let ids: Vec<ClassId> = scripts
        .iter()
        .enumerate()
        .flat_map(|(at, script)| (0..script.classes.len()).map(move |class| (at, class)))
        .collect();
    let class = |(script, class): ClassId| &scripts[script].classes[class];
    let by_name: FxHashMap<_, _> = ids.iter().map(|&id| (class(id).name, id)).collect();
    let base = |&id: &ClassId| by_name.get(class(id).base?.text(scripts[id.0].text)).copied();
    let ancestors = |id| std::iter::successors(base(&id), base).take(ids.len());
    let plain = |name: &str| Decorator { name: name.into(), arguments: Vec::new(), keys: Vec::new() };

    let mut added = FxHashMap::default();
    for &id in ids.iter().filter(|&&id| class(id).decorators.is_empty()) {
        let Class { name, parameters, members, .. } = class(id);
        let decorated = ancestors(id).find(|&ancestor| !class(ancestor).decorators.is_empty());
        // The decorator is quoted where it is, so it must be in the same script.
        let declarable = decorated.filter(|it| it.0 == id.0).and_then(|it| class(it).decorator(DECLARABLES));
        let injects = parameters.iter().flatten().any(|it| it.token.is_some() || !it.decorators.is_empty());
        let inherits_injection =
            parameters.is_none() && decorated.is_some_and(|it| class(it).decorator(&["Injectable"]).is_some());
        match declarable {
            Some(inherited) if scripts.iter().any(|script| script.listed.contains(name)) => {
                added.insert(id, inherited.clone())
            }
            _ if members.values().any(|decorators| !decorators.is_empty()) => added.insert(id, plain("Directive")),
            _ if injects || inherits_injection => added.insert(id, plain("Injectable")),
            _ => None,
        };
    }
    // A base class passes on inputs, queries, host bindings and `ngOnChanges` only if it is a directive.
    for &id in ids.iter().filter(|&&id| class(id).decorator(DIRECTIVES).is_some()) {
        for ancestor in ancestors(id).filter(|&ancestor| class(ancestor).decorator(DECLARABLES).is_none()) {
            let is_declared = added.get(&ancestor).is_some_and(|it: &Decorator| it.name != "Injectable");
            if !is_declared {
                added.insert(ancestor, plain("Directive"));
            }
        }
    }
    for ((script, class), decorator) in added {
        scripts[script].classes[class].decorators.push(decorator);
    }
}
