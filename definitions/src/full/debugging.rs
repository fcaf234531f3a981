//! The statements after a class that only development builds keep.

use ngc_output::{Code, Quoted, put};

use super::unless_off;
use crate::object::Object;
use crate::*;

impl Writer<'_> {
    /// An expression that records the class's decorators.
    pub fn class_metadata(&mut self, metadata: &ClassMetadata) -> Code {
        let (core, class) = (self.pool.core(), metadata.class.reference);
        let mut code = Code::new();
        put!(code, "(() => {{ {} && ", unless_off("ngDevMode"));
        if let Some((names, loader)) = &metadata.deferred {
            put!(code, "{core}.ɵsetClassMetadataAsync({class}, ");
            code.append(&self.defer_loader(loader, Imports::write));
            put!(code, ", ({}) => {{ ", names.join(", "));
        }
        put!(code, "{core}.ɵsetClassMetadata({class}, ");
        code.append(&metadata.decorators);
        for part in [&metadata.constructor, &metadata.properties] {
            code.push(", ");
            code.append(part.as_ref().unwrap_or(&"null".into()));
        }
        code.push(if metadata.deferred.is_some() { "); }); })()" } else { "); })()" });
        code
    }

    /// An expression that records where a component is declared.
    pub fn debug_info(&mut self, info: &DebugInfo) -> Code {
        let (core, class) = (self.pool.core(), info.class.reference);
        let mut code = Code::new();
        put!(code, "(() => {{ {} && {core}.ɵsetClassDebugInfo({class}, ", unless_off("ngDevMode"));
        let mut fields = Object::new(&mut code);
        fields.set("className", Quoted(info.class.name));
        if let Some((path, line)) = &info.position {
            fields.set("filePath", Quoted(path));
            fields.set("lineNumber", line);
        }
        fields.set_if(info.forbids_orphans, "forbidOrphanRendering", true);
        drop(fields);
        code.push("); })()");
        code
    }
}
