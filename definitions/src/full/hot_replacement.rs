use itertools::Itertools;
use ngc_output::{Code, Quoted, put};

use super::unless_off;
use crate::{HotReplacement, Writer};

impl Writer<'_> {
    /// The statement that fetches a component's new definition, at first and whenever the development server has one.
    pub fn hot_replacement_listener(&self, replacement: &HotReplacement) -> Code {
        let (core, class, in_development) = (self.pool.core(), replacement.class.reference, unless_off("ngDevMode"));
        let load = format!("{}_HmrLoad", replacement.class.name);
        let namespaces = replacement.namespaces.join(", ");
        let locals = replacement.locals.iter().map(|(_, value)| value).format(", ");
        let mut code = Code::new();
        put!(code, "(() => {{ const id = {}; function {load}(t) {{ ", Quoted(&replacement.id));
        put!(
            code,
            "import(/* @vite-ignore */ {core}.ɵɵgetReplaceMetadataURL(id, t, import.meta.url)).then(m => m.default && "
        );
        put!(code, "{core}.ɵɵreplaceMetadata({class}, m.default, [{namespaces}], [{locals}], import.meta, id)); }} ");
        put!(code, "{in_development} && {load}(Date.now()); {in_development} && (import.meta.hot && ");
        put!(
            code,
            "import.meta.hot.on(\"angular:component-update\", d => d.id === id && {load}(d.timestamp))); }})();\n"
        );
        code
    }
}
