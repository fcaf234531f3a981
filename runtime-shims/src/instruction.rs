macro_rules! instructions {
    ($($variant:ident $name:literal,)*) => {
        /// An export of `@angular/core` that template functions and host bindings use.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Instruction {
            $($variant,)*
        }

        impl Instruction {
            /// For `Interpolate`, `TextInterpolate`, `PipeBind` and `PureFunction`, the arity follows this name.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!("ɵɵ", $name),)*
                }
            }
        }
    };
}

instructions! {
    Advance "advance",
    AnimateEnter "animateEnter",
    AnimateEnterListener "animateEnterListener",
    AnimateLeave "animateLeave",
    AnimateLeaveListener "animateLeaveListener",
    AriaProperty "ariaProperty",
    ArrowFunction "arrowFunction",
    AttachSourceLocations "attachSourceLocations",
    Attribute "attribute",
    BoundaryCreate "boundaryCreate",
    BoundaryUpdate "boundaryUpdate",
    ClassMap "classMap",
    ClassProp "classProp",
    ComponentInstance "componentInstance",
    Conditional "conditional",
    ConditionalBranchCreate "conditionalBranchCreate",
    ConditionalCreate "conditionalCreate",
    Control "control",
    ControlCreate "controlCreate",
    DeclareLet "declareLet",
    Defer "defer",
    DeferEnableTimerScheduling "deferEnableTimerScheduling",
    DeferHydrateNever "deferHydrateNever",
    DeferHydrateOnHover "deferHydrateOnHover",
    DeferHydrateOnIdle "deferHydrateOnIdle",
    DeferHydrateOnImmediate "deferHydrateOnImmediate",
    DeferHydrateOnInteraction "deferHydrateOnInteraction",
    DeferHydrateOnTimer "deferHydrateOnTimer",
    DeferHydrateOnViewport "deferHydrateOnViewport",
    DeferHydrateWhen "deferHydrateWhen",
    DeferOnHover "deferOnHover",
    DeferOnIdle "deferOnIdle",
    DeferOnImmediate "deferOnImmediate",
    DeferOnInteraction "deferOnInteraction",
    DeferOnTimer "deferOnTimer",
    DeferOnViewport "deferOnViewport",
    DeferPrefetchOnHover "deferPrefetchOnHover",
    DeferPrefetchOnIdle "deferPrefetchOnIdle",
    DeferPrefetchOnImmediate "deferPrefetchOnImmediate",
    DeferPrefetchOnInteraction "deferPrefetchOnInteraction",
    DeferPrefetchOnTimer "deferPrefetchOnTimer",
    DeferPrefetchOnViewport "deferPrefetchOnViewport",
    DeferPrefetchWhen "deferPrefetchWhen",
    DeferWhen "deferWhen",
    DisableBindings "disableBindings",
    DomElement "domElement",
    DomElementContainer "domElementContainer",
    DomElementContainerEnd "domElementContainerEnd",
    DomElementContainerStart "domElementContainerStart",
    DomElementEnd "domElementEnd",
    DomElementStart "domElementStart",
    DomListener "domListener",
    DomProperty "domProperty",
    DomTemplate "domTemplate",
    Element "element",
    ElementContainer "elementContainer",
    ElementContainerEnd "elementContainerEnd",
    ElementContainerStart "elementContainerStart",
    ElementEnd "elementEnd",
    ElementStart "elementStart",
    EnableBindings "enableBindings",
    EnableIncrementalHydrationRuntime "enableIncrementalHydrationRuntime",
    ForeignComponent "foreignComponent",
    ForeignContent "foreignContent",
    ForeignContentFn "foreignContentFn",
    GetBoundary "getBoundary",
    GetCurrentView "getCurrentView",
    I18n "i18n",
    I18nApply "i18nApply",
    I18nAttributes "i18nAttributes",
    I18nEnd "i18nEnd",
    I18nExp "i18nExp",
    I18nPostprocess "i18nPostprocess",
    I18nStart "i18nStart",
    Interpolate "interpolate",
    Invalid "invalid",
    Listener "listener",
    NamespaceHtml "namespaceHTML",
    NamespaceMathMl "namespaceMathML",
    NamespaceSvg "namespaceSVG",
    NextContext "nextContext",
    Pipe "pipe",
    PipeBind "pipeBind",
    Projection "projection",
    ProjectionDef "projectionDef",
    Property "property",
    PureFunction "pureFunction",
    ReadContextLet "readContextLet",
    Reference "reference",
    Repeater "repeater",
    RepeaterCreate "repeaterCreate",
    RepeaterTrackByIdentity "repeaterTrackByIdentity",
    RepeaterTrackByIndex "repeaterTrackByIndex",
    ResetView "resetView",
    ResolveBody "resolveBody",
    ResolveDocument "resolveDocument",
    ResolveWindow "resolveWindow",
    RestoreView "restoreView",
    SanitizeHtml "sanitizeHtml",
    SanitizeResourceUrl "sanitizeResourceUrl",
    SanitizeScript "sanitizeScript",
    SanitizeStyle "sanitizeStyle",
    SanitizeUrl "sanitizeUrl",
    SanitizeUrlOrResourceUrl "sanitizeUrlOrResourceUrl",
    StoreLet "storeLet",
    StyleMap "styleMap",
    StyleProp "styleProp",
    SyntheticHostListener "syntheticHostListener",
    SyntheticHostProperty "syntheticHostProperty",
    Template "template",
    TemplateRefExtractor "templateRefExtractor",
    Text "text",
    TextInterpolate "textInterpolate",
    TrustConstantHtml "trustConstantHtml",
    TrustConstantResourceUrl "trustConstantResourceUrl",
    TwoWayBindingSet "twoWayBindingSet",
    TwoWayListener "twoWayListener",
    TwoWayProperty "twoWayProperty",
    ValidateAttribute "validateAttribute",
    ValidateIframeAttribute "validateIframeAttribute",
}

impl Instruction {
    /// The instruction that this one returns, which can be called at once: `ɵɵproperty("a", 1)("b", 2)`.
    pub const fn returns(self) -> Option<Self> {
        use Instruction::*;
        match self {
            ConditionalCreate => Some(ConditionalBranchCreate),
            AnimateEnter
            | AnimateEnterListener
            | AnimateLeave
            | AnimateLeaveListener
            | AriaProperty
            | Attribute
            | ClassProp
            | ConditionalBranchCreate
            | DeclareLet
            | DomElement
            | DomElementContainer
            | DomElementContainerEnd
            | DomElementContainerStart
            | DomElementEnd
            | DomElementStart
            | DomListener
            | DomProperty
            | DomTemplate
            | Element
            | ElementContainer
            | ElementContainerEnd
            | ElementContainerStart
            | ElementEnd
            | ElementStart
            | I18nExp
            | Listener
            | Property
            | StyleProp
            | SyntheticHostListener
            | SyntheticHostProperty
            | Template
            | TwoWayListener
            | TwoWayProperty => Some(self),
            _ => None,
        }
    }
}
