use ngc_output::Code;
use ngc_template::For;
use rustc_hash::FxHashMap;

use super::temporaries::{Temporaries, Temporary};
use crate::view::{LocalId, ViewId};

/// The body of a function, or one half of a view's, while it is being written.
pub struct Frame<'t> {
    pub role: Role<'t>,
    pub code: Code,
    /// By offset in `code`.
    pub blanks: Vec<(u32, Blank)>,
    /// How often each variable is read.
    pub locals: FxHashMap<LocalId, u32>,
    /// How the body itself reads each view's context.
    pub contexts: FxHashMap<ViewId, ContextReads>,
    pub temporaries: Temporaries<'t>,
    pub statement_count: u32,
    /// The offset at which a `{` would open a block, and not an object.
    pub block_position: usize,
    pub reads_event: bool,
    pub reads_this: bool,
    /// The `@let` whose value is being written.
    pub current_let: Option<LocalId>,
    /// The `@boundary` whose conditions are being written.
    pub current_boundary: Option<LocalId>,
    /// Whether the expression is inside `$safeNavigationMigration(…)`.
    pub forces_legacy_chaining: bool,
    /// How many guards of safe accesses are around the expression.
    pub guard_depth: u32,
}

#[derive(Clone, Copy)]
pub enum Role<'t> {
    Create,
    Update,
    Listener,
    /// The callback of `[animate.enter]`.
    Animation,
    /// A hoisted arrow function.
    Arrow,
    Track(&'t For<'t>),
}

impl Role<'_> {
    /// A callback runs after its view's function has returned.
    pub fn is_callback(self) -> bool {
        matches!(self, Self::Listener | Self::Animation | Self::Arrow)
    }

    /// What comes before each statement.
    pub fn line_break(self) -> &'static str {
        match self {
            Self::Create | Self::Update => "\n    ",
            Self::Listener | Self::Animation => "\n      ",
            Self::Arrow | Self::Track(_) => "\n  ",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct ContextReads {
    pub count: u32,
    /// The `@let` in whose value the latest read is.
    pub in_let: Option<LocalId>,
}

#[derive(Clone, Copy)]
pub enum Blank {
    Number(u32),
    /// An offset among the vars of literals.
    LiteralVars(u32),
    Temporary(Temporary),
    /// A variable, or its value if this is the only read.
    Local(LocalId),
    /// The variable for a view's context, or the call that gives it if this is the only read.
    Context(ViewId),
    /// `const name = `, if anything reads the name.
    LetHead(LocalId),
    /// The two ends of `ɵɵresetView(…)`, if the callback has made its view the current one.
    ResetView,
    EndResetView,
}

impl<'t> Frame<'t> {
    pub fn new(role: Role<'t>) -> Self {
        Self {
            role,
            code: Code::new(),
            blanks: Vec::new(),
            locals: FxHashMap::default(),
            contexts: FxHashMap::default(),
            temporaries: Temporaries::default(),
            statement_count: 0,
            block_position: 0,
            reads_event: false,
            reads_this: false,
            current_let: None,
            current_boundary: None,
            forces_legacy_chaining: false,
            guard_depth: 0,
        }
    }

    pub fn start_statement(&mut self) {
        self.code.push(self.role.line_break());
        self.statement_count += 1;
        self.block_position = self.code.text().len();
    }

    /// Leaves a blank here, and returns its index.
    pub fn blank(&mut self, blank: Blank) -> usize {
        self.blanks.push((self.code.text().len() as u32, blank));
        self.blanks.len() - 1
    }
}
