//! The state of the walk over one file.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use ngc_diagnostics::Span;
use ngc_output::{Code, Edits, put};
use ngc_program::{Decl, EnumEvaluator, Module, Program};
use ngc_project::{CompilerOptions, Module as Format, Target};
use oxc_ast::ast;
use oxc_semantic::{Scoping, SemanticBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::aliases::Aliases;
use crate::statements::Container;
use crate::text::{FreshNames, Text, span};
use crate::{Changes, ClassChanges};

/// What is in a file that only TypeScript can lower.
pub type Unsupported = &'static str;

/// The variable through which the code of a decorated class refers to the class.
pub struct Substitution<'a> {
    pub name: &'a str,
    pub replacement: String,
    /// A declaration of the name inside this span hides it…
    pub scope: Span,
    /// …unless it is this one.
    pub declaration: Span,
    /// The decorators of the class's members and parameters, which are evaluated outside it and use its own name.
    pub decorators: Vec<Span>,
    pub is_used: bool,
}

/// A block of a namespace or of an enum whose body is being lowered.
pub struct OpenContainer {
    /// Of the block's name.
    pub name_span: Span,
    /// The parameter that holds the object.
    pub object: String,
}

pub struct Lowerer<'a, 'p> {
    pub program: &'p Program,
    pub module: &'p Module,
    pub options: &'p CompilerOptions,
    pub syntax: &'a ast::Program<'a>,
    pub text: Text<'a>,
    pub names: FreshNames<'a>,
    pub changes: &'a Changes,
    /// By the offset at which they end.
    pub changed_classes: FxHashMap<u32, &'a ClassChanges>,
    /// The offsets at which they end.
    pub removed_decorators: FxHashSet<u32>,
    pub edits: Edits,
    /// What is gone from the output, so that an import which it names is not needed for it.
    pub dead: Vec<Span>,
    /// The names declared so far in the scopes around this place.
    pub locals: Vec<&'a str>,
    /// For each of those scopes, the index in `locals` of its first name.
    pub scope_starts: Vec<usize>,
    /// The innermost last.
    pub containers: Vec<OpenContainer>,
    pub aliases: Aliases<'p>,
    /// The declarations that the computed keys of types name.
    pub signature_key_roots: Vec<Decl<'p>>,
    /// Those that apply here, the innermost last.
    pub substitutions: Vec<Substitution<'a>>,
    pub enums: EnumEvaluator<'p>,
    /// What the output needs from `tslib`.
    pub helpers: BTreeSet<&'static str>,
    /// The variables through which decorated classes refer to themselves.
    pub class_aliases: Vec<String>,
    pub has_module_syntax: bool,
    unsupported: Option<Unsupported>,
    scoping: OnceCell<Scoping>,
}

impl<'a, 'p> Lowerer<'a, 'p> {
    pub fn new(program: &'p Program, module: &'p Module, syntax: &'a ast::Program<'a>, changes: &'a Changes) -> Self {
        Self {
            program,
            module,
            options: &program.project.options,
            syntax,
            text: Text { file: module.file, source: syntax.source_text },
            names: FreshNames::new(syntax.source_text),
            changes,
            changed_classes: changes.classes.iter().map(|class| (class.span.end, class)).collect(),
            removed_decorators: changes.removed_decorators.iter().map(|decorator| decorator.end).collect(),
            edits: Edits::default(),
            dead: Vec::new(),
            locals: Vec::new(),
            substitutions: Vec::new(),
            enums: EnumEvaluator::new(program),
            scope_starts: Vec::new(),
            containers: Vec::new(),
            aliases: Aliases::new(module),
            signature_key_roots: Vec::new(),
            helpers: BTreeSet::new(),
            class_aliases: Vec::new(),
            has_module_syntax: false,
            unsupported: None,
            scoping: OnceCell::new(),
        }
    }

    pub fn run(mut self) -> Result<Edits, Unsupported> {
        self.check_options()?;
        self.syntax.directives.iter().for_each(|directive| self.terminate_directive(directive));
        self.statements(&self.syntax.body, Container::File);
        self.mark_signature_keys();
        self.write_aliases();
        if self.enums.is_uncertain() {
            self.defer_to_typescript("an enum with an initializer that does not resolve");
        }
        let is_module = !self.module.is_script();
        if !self.helpers.is_empty() && !self.has_global_helpers(is_module) {
            let is_taken = |helper: &&str| self.text.source.contains(helper) && self.names.is_taken(helper);
            if !self.options.import_helpers || !is_module || self.helpers.iter().any(is_taken) {
                return Err("helpers that are not imported from tslib");
            }
        }
        let mut edits = Edits::default();
        edits.insert(crate::imports::start_of_code(self.syntax), self.prologue(is_module));
        self.imports();
        if is_module && !self.has_module_syntax && self.options.module != Format::Preserve {
            self.edits.insert(self.text.source.len() as u32, "\nexport {};\n");
        }
        if self.options.remove_comments {
            self.remove_comments();
        }
        self.unsupported.map_or(Ok(edits.with(self.edits)), Err)
    }

    /// The edits within statements, whether or not the whole file can be lowered.
    pub fn expression_edits(mut self) -> Edits {
        self.statements(&self.syntax.body, Container::File);
        self.edits
    }

    fn check_options(&self) -> Result<(), Unsupported> {
        let path = self.program.path(self.module);
        let is_commonjs = match self.options.module {
            Format::None | Format::CommonJs | Format::Amd | Format::System | Format::Umd => true,
            format if format.is_node() => self.program.resolver.is_commonjs_to_node(path),
            _ => path.extension().is_some_and(|extension| extension == "cts" || extension == "cjs"),
        };
        match self.options.target {
            _ if !self.module.syntax_errors.is_empty() => Err("syntax that oxc does not read"),
            _ if self.module.has_suppressed_errors => Err("an error of grammar that a comment suppresses"),
            _ if is_commonjs => Err("a module format other than ECMAScript's"),
            target if target < Target::Es2022 => Err("a target below ES2022"),
            _ => Ok(()),
        }
    }

    /// In a module, `importHelpers` takes precedence over `noEmitHelpers`.
    fn has_global_helpers(&self, is_module: bool) -> bool {
        self.options.no_emit_helpers && !(self.options.import_helpers && is_module)
    }

    fn prologue(&self, is_module: bool) -> Code {
        let mut code = Code::new();
        if !is_module && self.options.always_strict && !self.syntax.has_use_strict_directive() {
            code.push("\"use strict\";\n");
        }
        if !self.class_aliases.is_empty() {
            put!(code, "var {};\n", self.class_aliases.join(", "));
        }
        if !self.helpers.is_empty() && !self.has_global_helpers(is_module) {
            put!(code, "import {{ {} }} from \"tslib\";\n", Vec::from_iter(self.helpers.iter().copied()).join(", "));
        }
        code
    }

    fn remove_comments(&mut self) {
        for comment in &self.syntax.comments {
            let text = self.text.of(&comment.span);
            if !text.starts_with("/*!") {
                // A line break inside a comment can end a statement.
                let space = if comment.is_line() {
                    ""
                } else if text.contains('\n') {
                    "\n"
                } else {
                    " "
                };
                self.edits.replace(span(&comment.span), space);
            }
        }
    }

    /// Leaves the file to TypeScript.
    pub fn defer_to_typescript(&mut self, reason: Unsupported) {
        self.unsupported.get_or_insert(reason);
    }

    pub fn remove(&mut self, start: u32, end: u32) {
        self.edits.remove(Span::new(start, end));
    }

    /// Removes a keyword or a decorator, with the whitespace after it.
    pub fn remove_word(&mut self, word: Span) {
        self.remove(word.start, self.text.skip_space(word.end));
    }

    /// Few files need to know their scopes exactly, so these are found on demand.
    pub fn scoping(&self) -> &Scoping {
        self.scoping.get_or_init(|| SemanticBuilder::new().build(self.syntax).semantic.into_scoping())
    }

    /// The name in the declaration that a reference resolves to.
    pub fn declaration_of(&self, reference: &ast::IdentifierReference) -> Option<Span> {
        let scoping = self.scoping();
        let symbol = scoping.get_reference(reference.reference_id.get()?).symbol_id()?;
        Some(span(&scoping.symbol_span(symbol)))
    }

    /// Whether a function or a block declares the name of `reference`.
    pub fn is_local(&self, reference: &ast::IdentifierReference) -> bool {
        let scoping = self.scoping();
        let symbol = reference.reference_id.get().and_then(|id| scoping.get_reference(id).symbol_id());
        symbol.is_some_and(|symbol| {
            let flags = scoping.scope_flags(scoping.symbol_scope_id(symbol));
            !flags.is_top() && !flags.is_ts_module_block()
        })
    }

    /// Notes a reference that stays in the output, and gives its text there if that differs.
    pub fn substitute(&mut self, reference: &ast::IdentifierReference) -> Option<String> {
        self.mark_alias_used(&reference.name, reference.span.start);
        self.substitute_class_alias(reference).or_else(|| self.qualify_name(&reference.name, span(reference)))
    }

    fn substitute_class_alias(&mut self, reference: &ast::IdentifierReference) -> Option<String> {
        let index = self.substitutions.iter().rposition(|it| it.name == reference.name.as_str())?;
        let declaration = self.declaration_of(reference);
        let substitution = &mut self.substitutions[index];
        if declaration.is_some_and(|it| it != substitution.declaration && substitution.scope.contains(it)) {
            return None;
        }
        if substitution.decorators.iter().any(|decorator| decorator.contains(span(reference))) {
            return None;
        }
        substitution.is_used = true;
        Some(substitution.replacement.clone())
    }
}
