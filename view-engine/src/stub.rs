//! Writes a script as TypeScript in which each class is just its decorators. It is compiled, but never run.

use ngc_diagnostics::{Location, Span};
use ngc_output::{Code, put};

use crate::script::{Class, Decorator, Part, Script};

/// The definitions quote the stub's decorators for `TestBed`, so the converted script needs this too.
pub const CORE_IMPORT: &str = "import * as ɵcore from \"@angular/core\";\n";

/// What was the default in View Engine's time, and has to be said today.
const OLD_DEFAULTS: [(&str, &str, &str); 4] = [
    ("Component", "standalone", "false"),
    ("Directive", "standalone", "false"),
    ("Pipe", "standalone", "false"),
    ("Component", "changeDetection", "ɵcore.ChangeDetectionStrategy.Default"),
];

impl Script<'_> {
    /// `type_parameters` says how many a class has in the typings. The origins of the result lie in the script.
    pub fn stub(&self, type_parameters: &dyn Fn(&str) -> usize) -> Code {
        let mut code = Code::from(CORE_IMPORT);
        for part in &self.parts {
            match *part {
                Part::Copied(span) => self.copy(&mut code, span),
                Part::Class(index, is_exported) => {
                    let class = &self.classes[index];
                    code.mark(self.file, class.end);
                    self.decorators(&mut code, &class.decorators);
                    put!(code, "{}class {}", if is_exported { "export " } else { "" }, class.name);
                    let names: Vec<_> = (0..type_parameters(class.name)).map(|index| format!("T{index}")).collect();
                    if !names.is_empty() {
                        put!(code, "<{}>", names.join(", "));
                    }
                    self.class_body(&mut code, class);
                    class.aliases.iter().for_each(|alias| put!(code, "\nconst {alias} = {};", class.name));
                }
            }
            code.push("\n");
        }
        code
    }

    fn class_body(&self, code: &mut Code, class: &Class) {
        if let Some(base) = class.base {
            code.push(" extends ");
            self.copy(code, base);
        }
        code.push(" {\n");
        for (name, value) in &class.statics {
            put!(code, "  static {name} = ");
            self.copy(code, *value);
            code.push(";\n");
        }
        for (name, module) in &class.module_methods {
            put!(code, "  static {name}() {{ return {{ ngModule: {module}, providers: [] }}; }}\n");
        }
        if !class.decorators.is_empty() {
            self.decorated_members(code, class);
        }
        code.push("}");
    }

    fn decorated_members(&self, code: &mut Code, class: &Class) {
        if let Some(parameters) = &class.parameters {
            code.push("  constructor(");
            code.list(parameters.iter().enumerate(), |code, (index, parameter)| {
                self.decorators(code, &parameter.decorators);
                let names_token = parameter.decorators.iter().any(|it| matches!(&*it.name, "Inject" | "Attribute"));
                if let Some(token) = parameter.token.filter(|_| !names_token) {
                    code.push("@ɵcore.Inject(");
                    self.copy(code, token);
                    code.push(") ");
                }
                put!(code, "parameter{}", index + 1);
            });
            code.push(") {}\n");
        }
        for (key, decorators) in &class.members {
            code.push("  ");
            self.decorators(code, decorators);
            let is_method = decorators.iter().all(|decorator| decorator.name == "HostListener");
            put!(code, "{key}{}\n", if is_method { "() {}" } else { ";" });
        }
        if class.has_on_changes {
            code.push("  ngOnChanges() {}\n");
        }
    }

    fn decorators(&self, code: &mut Code, decorators: &[Decorator]) {
        for Decorator { name, arguments, keys } in decorators {
            put!(code, "@ɵcore.{name}(");
            let missing = OLD_DEFAULTS.iter().filter(|(of, key, _)| of == name && !keys.iter().any(|it| it == key));
            let defaults: String = missing.map(|(_, key, value)| format!(" {key}: {value},")).collect();
            match arguments[..] {
                [] if !defaults.is_empty() => put!(code, "{{{defaults} }}"),
                [options] if options.text(self.text).starts_with('{') => {
                    put!(code, "{{{defaults}");
                    self.copy(code, Span::new(options.start + 1, options.end));
                }
                _ => code.list(arguments, |code, &argument| self.copy(code, argument)),
            }
            code.push(") ");
        }
    }

    fn copy(&self, code: &mut Code, span: Span) {
        code.copy(self.text, Location::new(self.file, span));
    }
}
