//! The numbers that generated code passes to the runtime. Write one with `value as u8`.

/// Which half of a template function or host binding function to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RenderFlag {
    Create = 1,
    Update = 2,
}

/// Starts a section of an element's attribute array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeMarker {
    NamespaceUri = 0,
    Classes = 1,
    Styles = 2,
    Bindings = 3,
    Template = 4,
    ProjectAs = 5,
    I18n = 6,
}

/// Bits that say what the next entries of a selector array are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectorFlag {
    Not = 1,
    Attribute = 2,
    Element = 4,
    Class = 8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeferFlag {
    HasHydrateTriggers = 1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFlag {
    SignalBased = 1,
    HasDecoratorTransform = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryFlag {
    Descendants = 1,
    Static = 2,
    EmitDistinctChangesOnly = 4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InjectFlag {
    Host = 1,
    OnlySelf = 2,
    SkipSelf = 4,
    Optional = 8,
    ForPipe = 16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ViewEncapsulation {
    #[default]
    Emulated = 0,
    None = 2,
    ShadowDom = 3,
    ExperimentalIsolatedShadowDom = 4,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ChangeDetection {
    #[default]
    OnPush = 0,
    /// Also spelled `Default`.
    Eager = 1,
}
