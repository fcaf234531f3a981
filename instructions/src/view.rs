//! What `plan` hands to `write`: for each view, the statements of its function.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use ngc_diagnostics::Span;
use ngc_output::Code;
use ngc_runtime_shims::Instruction;
use ngc_template::{Expr, For, Interpolation, Let, Scopes, TemplateText};
use rustc_hash::FxHashMap;

use crate::constants::ConstantId;

/// A view has a higher id than the view around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ViewId(pub u32);

impl ViewId {
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(pub u32);

#[derive(Default)]
pub struct Views<'t> {
    pub views: Vec<View<'t>>,
    pub locals: Vec<Local<'t>>,
    /// Whether the root view has references or `@let` declarations.
    pub root_has_locals: bool,
    /// Absent for host bindings, where every name is a member of the directive.
    pub scopes: Option<&'t Scopes<'t>>,
    /// By the node id of a symbol.
    pub meanings: Vec<Option<Meaning<'t>>>,
    pub pipe_slots: FxHashMap<*const Expr<'t>, u32>,
}

#[derive(Default)]
pub struct View<'t> {
    pub function_name: String,
    /// How many views are around it.
    pub depth: u32,
    pub children: Vec<ViewId>,
    /// `decls`
    pub slots: u32,
    /// The part of `vars` that instructions take. Pipes and literals take more, after these.
    pub binding_vars: u32,
    /// The slot of the first element, container or projection.
    pub first_node: Option<u32>,
    pub create: Vec<Statement<'t>>,
    pub update: Vec<Statement<'t>>,
}

pub struct Statement<'t> {
    pub kind: StatementKind<'t>,
    /// What the spans are ranges of. A statement without expressions needs none.
    pub text: Option<&'t TemplateText<'t>>,
    pub span: Span,
    /// Statements that come from one binding have the same number, and share temporary variables.
    pub binding: u32,
}

pub enum StatementKind<'t> {
    Call(Instruction, Vec<Argument<'t>>),
    /// `const name = instruction(…)`
    Declare(String, Instruction, Vec<Argument<'t>>),
    Text(&'t Interpolation<'t>),
    Let {
        local: LocalId,
        declaration: &'t Let<'t>,
        is_stored: bool,
    },
}

pub enum Argument<'t> {
    /// `null`, or nothing at all if no other argument follows.
    Absent,
    Number(u32),
    String(Cow<'t, str>),
    Code(Cow<'t, str>),
    /// An expression of the user's TypeScript.
    Copied(&'t Code),
    Runtime(Instruction),
    /// The index in `consts`.
    Constant(ConstantId),
    /// Three arguments: the view's function, `decls` and `vars`.
    View(ViewId),
    Value(&'t Expr<'t>),
    Callback(Box<Callback<'t>>),
    /// The function that a loop tracks with, and whether that needs the component.
    Track(&'t For<'t>),
    Choice(Box<Choice<'t>>),
    /// `() => ({…})`
    Properties(Vec<(&'t str, Argument<'t>)>),
}

impl<'t> From<Option<Argument<'t>>> for Argument<'t> {
    fn from(argument: Option<Self>) -> Self {
        argument.unwrap_or(Self::Absent)
    }
}

impl<'t> Argument<'t> {
    pub fn string(text: &'t str) -> Self {
        Self::String(text.into())
    }

    pub fn code(text: impl Into<Cow<'t, str>>) -> Self {
        Self::Code(text.into())
    }
}

pub struct Callback<'t> {
    pub function_name: String,
    pub kind: CallbackKind,
    pub body: &'t Expr<'t>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallbackKind {
    Listener,
    /// The body is what the event is written to.
    TwoWayListener,
    /// Gives the classes of an animation, and has no event.
    Animation,
}

/// An expression for the slot of the view to show, or -1 for none.
pub struct Choice<'t> {
    pub subject: Subject<'t>,
    pub arms: Vec<Arm<'t>>,
    pub otherwise: Option<u32>,
}

pub enum Subject<'t> {
    /// Each arm's test is a condition.
    None,
    /// Each arm's test is a value to compare with this.
    Value(&'t Expr<'t>),
    /// The arms are tried only once the boundary has caught an error.
    Boundary { state: LocalId, primary_slot: u32 },
}

pub struct Arm<'t> {
    pub test: &'t Expr<'t>,
    pub slot: u32,
    /// Whether the view gets the test's value as its context.
    pub is_aliased: bool,
}

/// A variable that a function declares if it needs it.
pub struct Local<'t> {
    pub name: &'t str,
    pub view: ViewId,
    pub source: Source<'t>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source<'t> {
    Context,
    ContextProperty(&'t str),
    ContextIndex(usize),
    Boundary {
        slot: u32,
    },
    Reference {
        slot: u32,
    },
    /// The slot counts only if the value is stored.
    Let {
        slot: u32,
    },
}

/// How generated code reads a symbol of the template.
#[derive(Clone, Copy)]
pub enum Meaning<'t> {
    Local(LocalId),
    /// `$first` and the like, computed where they are read.
    Position {
        variable: &'t str,
        index: LocalId,
        count: LocalId,
    },
    /// A property of a view's context that may change between two reads.
    Live {
        view: ViewId,
        property: &'t str,
    },
}

impl<'t> Index<ViewId> for Views<'t> {
    type Output = View<'t>;

    fn index(&self, id: ViewId) -> &View<'t> {
        &self.views[id.0 as usize]
    }
}

impl IndexMut<ViewId> for Views<'_> {
    fn index_mut(&mut self, id: ViewId) -> &mut Self::Output {
        &mut self.views[id.0 as usize]
    }
}

impl<'t> Index<LocalId> for Views<'t> {
    type Output = Local<'t>;

    fn index(&self, id: LocalId) -> &Local<'t> {
        &self.locals[id.0 as usize]
    }
}

/// Joins the parts of a generated function's name, with `_` for what a name can't hold.
pub fn function_name(parts: &[&str]) -> String {
    let mut name = String::with_capacity(parts.iter().map(|part| part.len() + 1).sum());
    for part in parts.iter().filter(|part| !part.is_empty()) {
        name.extend(part.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }));
        name.push('_');
    }
    name.pop();
    name
}
