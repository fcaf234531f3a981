use ngc_diagnostics::Span;

use crate::{Block, Expr};

/// Known by the id of its body. All times are in milliseconds.
#[derive(Debug)]
pub struct Defer<'s> {
    /// `name …`
    pub name: Option<&'s str>,
    /// In source order. A phase has at most one of each kind.
    pub triggers: Vec<Trigger<'s>>,
    pub body: Block<'s>,
    pub placeholder: Option<Block<'s>>,
    pub placeholder_minimum: Option<f64>,
    pub loading: Option<Block<'s>>,
    pub loading_after: Option<f64>,
    pub loading_minimum: Option<f64>,
    pub error: Option<Block<'s>>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Trigger<'s> {
    pub phase: TriggerPhase,
    pub kind: TriggerKind<'s>,
    /// For the first trigger of a parameter, from the parameter's start.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerPhase {
    Show,
    Prefetch,
    Hydrate,
}

#[derive(Debug)]
pub enum TriggerKind<'s> {
    When(Expr<'s>),
    Idle {
        timeout: Option<f64>,
    },
    Immediate,
    Timer {
        delay: f64,
    },
    Hover {
        reference: Option<&'s str>,
    },
    Interaction {
        reference: Option<&'s str>,
    },
    /// The options are an object of literals, without its `trigger`.
    Viewport {
        reference: Option<&'s str>,
        options: Option<Expr<'s>>,
    },
    Never,
}

impl<'s> TriggerKind<'s> {
    /// The reference to the element that the trigger watches, if it names one.
    pub fn reference(&self) -> Option<&'s str> {
        match *self {
            Self::Hover { reference } | Self::Interaction { reference } | Self::Viewport { reference, .. } => reference,
            _ => None,
        }
    }
}

impl<'s> Defer<'s> {
    /// The placeholder, loading and error blocks, in that order.
    pub fn secondary_blocks(&self) -> impl Iterator<Item = &Block<'s>> {
        self.placeholder.iter().chain(&self.loading).chain(&self.error)
    }
}
