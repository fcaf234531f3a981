//! The version table: each difference between the supported Angular releases, with the releases that introduced it.

use crate::{Instruction, Version};

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident: $(($major:literal, $minor:literal, $patch:literal)),+;)*) => {
        /// A rule of the compiler or the runtime that earlier releases lack. A removal is named as such.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature {
            $($(#[$doc])* $name,)*
        }

        impl Feature {
            /// The first release that has the feature. A backport adds an entry for its major version.
            pub const fn since(self) -> &'static [Version] {
                match self {
                    $(Self::$name => &[$(Version($major, $minor, $patch)),+],)*
                }
            }
        }
    };
}

features! {
    // Defaults and options

    StandaloneByDefault: (19, 0, 0);
    HostBindingChecksByDefault: (21, 0, 0);
    OnPushByDefault: (22, 0, 0);
    StrictTemplatesByDefault: (22, 0, 0);
    NoFullTemplateTypeCheckOption: (22, 0, 0);
    /// `compileNonExportedClasses: false` no longer skips standalone classes.
    NonExportedStandaloneClasses: (22, 1, 0);
    StrictUnclaimedEventNamesOption: (22, 2, 0);
    /// `strictNgTemplateTypes` and `strictUnknownElements`.
    StrictElementOptions: (22, 3, 0);

    // Markup

    BlockSyntax: (17, 0, 0);
    LetSyntax: (18, 1, 0);
    /// An `@` that starts no known block is text, and no longer an error.
    LiteralAtSigns: (20, 1, 1);
    /// `animate.enter` and `animate.leave`.
    AnimateBindings: (20, 2, 0);
    ElseIfAlias: (20, 2, 0);
    /// An `[attr.…]` binding on `<ng-container>` is an error.
    NgContainerAttributeErrors: (20, 3, 3);
    /// A numeric character reference above U+FFFF is no longer truncated to 16 bits.
    AstralCharacterReferences: (20, 3, 7);
    /// `@Component.interpolation` is removed.
    NoCustomInterpolation: (21, 0, 0);
    ViewportTriggerOptions: (21, 0, 0);
    /// Consecutive `@case` blocks can share a body.
    SwitchFallthrough: (21, 1, 0);
    /// `@default never`.
    ExhaustiveSwitch: (21, 2, 0);
    /// The name of a character reference can have digits, as in `&frac12;`.
    DigitsInEntityNames: (21, 2, 5);
    /// The key of a host binding can contain `]`. Earlier releases cut it off there.
    BracketsInHostKeys: (21, 2, 8);
    /// `data-` is no longer removed from the name of a binding, as in `data-id="{{ id }}"`.
    NoDataPrefix: (22, 0, 0);
    IdleTriggerTimeout: (22, 0, 0);
    /// `//` and `/* */` between attributes.
    StartTagComments: (22, 0, 0);
    /// `<?…>` is dropped, and no longer text.
    ProcessingInstructions: (22, 0, 7);
    ContentBlocks: (22, 1, 0);
    BoundaryBlocks: (22, 2, 0);
    /// `@defer (name …)`, and `deferredImports` as an object with those names as keys.
    NamedDeferBlocks: (22, 2, 0);
    /// `[class.a.b]` sets the class `a.b`, and no longer `a`.
    DottedClassNames: (22, 2, 3);
    /// A name that starts with a colon is an error. Earlier releases drop the colon of an attribute.
    LeadingColonErrors: (22, 3, 0);
    /// `<style>` and `<link>` are resources in every namespace other than SVG and MathML.
    PrefixedStyleElements: (22, 3, 5);

    // Expressions

    TypeofOperator: (19, 0, 0);
    InAndVoidOperators: (20, 0, 0);
    /// `+=` and the like.
    CompoundAssignment: (20, 1, 0);
    /// `[(value)]="a?.b.c"` is an error.
    TwoWaySafeReceiverErrors: (20, 1, 4);
    RegularExpressions: (21, 0, 0);
    SpreadSyntax: (21, 1, 0);
    ArrowFunctions: (21, 2, 0);
    InstanceofOperator: (21, 2, 0);
    /// `a?.b` is `undefined` rather than `null`, narrows `a` in type checks, and has `$safeNavigationMigration`.
    NativeOptionalChaining: (22, 0, 0);
    /// `++` and `--`. In earlier releases, each is two signs.
    UpdateOperators: (22, 3, 0);

    // Security. The rules for each element and attribute are in `security.rs`.

    /// `ɵɵvalidateAttribute` replaces `ɵɵvalidateIframeAttribute`, and SVG animations and MathML links get rules.
    AttributeValidation: (20, 3, 15), (21, 0, 2);
    SanitizedScriptHref: (20, 3, 16), (21, 0, 7);
    UntranslatableIframeSrc: (20, 3, 18), (21, 2, 4);
    /// A binding to a name that starts with `on` is a compile-time error.
    EventHandlerBindingErrors: (20, 3, 20), (21, 2, 13);
    /// `poster`, `cite`, `src` on `<audio>` and the like are no longer sanitized.
    UnsanitizedMediaUrls: (20, 3, 23), (21, 0, 6);
    ValidatedAnimationValues: (20, 3, 23), (21, 2, 7);
    /// `<script>` is dropped in SVG too.
    NoSvgScripts: (20, 3, 23), (21, 2, 14);
    /// A rule applies in its own namespace only. Earlier releases ignore the namespace of a binding's element.
    NamespacedSecurityRules: (20, 3, 23), (21, 2, 14);
    SanitizedTranslatedAttributes: (20, 3, 23), (21, 2, 15);
    SanitizedTwoWayBindings: (20, 3, 25), (21, 2, 17), (22, 0, 1);
    UntranslatableEventHandlers: (20, 3, 27), (21, 2, 19), (22, 0, 1);
    /// A host binding is sanitized for every element, and no longer only for those that its selector names.
    HostSanitizationForAnyElement: (20, 3, 28), (21, 2, 20), (22, 1, 0);
    /// An element in another namespace gets the rules of the HTML element of its name.
    HtmlSecurityFallback: (22, 0, 1);
    ValidatedCredentialless: (22, 0, 2);
    /// An element without a namespace gets the rules of the SVG element of its name.
    SvgSecurityFallback: (22, 1, 5);
    /// `src` on `<img>` and `<video>` is no longer sanitized.
    UnsanitizedImageUrls: (22, 2, 2);
    /// The rules for `xlink:href` also apply where it is static, translated or interpolated.
    SanitizedNamespacedAttributes: (22, 3, 0);

    // Generated code

    /// In `a?.b.c = d`, a missing `a` skips the assignment rather than throwing.
    GuardedAssignments: (20, 1, 0);
    /// A component lists the pipes among its dependencies last.
    PipesAfterDirectives: (20, 1, 0);
    /// The compiler maps the `for` of a host binding to `htmlFor`, and no longer the runtime.
    MappedDomProperties: (20, 1, 0);
    SignalDebugNames: (20, 1, 0);
    /// `[aria-label]` and the like bind to the attribute.
    AriaBindings: (20, 2, 0);
    /// A definition that uses `animate.leave` no longer needs `ɵɵAnimationsFeature`.
    NoAnimationsFeature: (20, 3, 1);
    /// A deferred class is loaded by the name under which it is imported, and no longer by its declared name.
    DeferredExportNames: (20, 3, 2);
    /// `[ariaLabel]` and the like are plain properties again.
    PlainAriaProperties: (20, 3, 3);
    LinkedSignalDebugNames: (20, 3, 3);
    /// The metadata for `TestBed` has a decorator for each signal input, output and query.
    SignalMembersInClassMetadata: (20, 3, 5);
    /// `[field]` or `[formField]` makes an element a control of signal forms.
    SignalForms: (21, 0, 0);
    /// `resource` and `httpResource` get debug names, and a debug name is spread into existing options.
    ResourceDebugNames: (21, 0, 1);
    /// `ɵɵcontrolCreate` follows the end of the element.
    ControlCreationAfterElement: (21, 0, 3);
    /// `ɵɵviewQuery` and the like return themselves.
    ChainedQueries: (21, 0, 4);
    /// `[formField]` is accepted, and `ɵɵcontrol` takes the name of the input.
    FormFieldInput: (21, 0, 7);
    /// `[field]` is an ordinary input again.
    NoFieldInput: (21, 0, 9);
    /// `ɵɵcontrol` follows the property binding rather than replacing it, and `ɵɵControlFeature` marks the directive.
    ControlFeature: (21, 2, 0);
    /// A listener that reads nothing from its view doesn't restore it.
    LeanListeners: (21, 2, 0);
    /// The attributes of `<ng-content>` are hoisted.
    SharedProjectionAttributes: (21, 2, 16);
    /// `ɵɵcontrol` is also for `ngModel` and reactive forms.
    ControlsForAllForms: (22, 0, 0);
    /// A component's definition no longer repeats the attributes of its selector.
    NoSelectorAttributes: (22, 0, 0);
    /// A host directive that reaches an element twice is applied once.
    HostDirectiveDeduplication: (22, 0, 0);
    /// The options of `viewChild.required` and `contentChild.required` get a debug name.
    RequiredQueryDebugNames: (22, 0, 6);
    /// The type of `ɵprov` in declaration files no longer names the class.
    UntypedInjectableDeclarations: (22, 1, 6);
    /// `ɵɵcontrolCreate` follows the start of its element, and templates get none.
    EarlyControlCreation: (22, 1, 8);
    /// With many messages in a template, each gets a function.
    MessageFunctions: (22, 1, 8);
    AfterRenderEffectDebugNames: (22, 2, 1);
    /// The tag by which a block is projected has no namespace.
    PlainBlockTags: (22, 2, 2);
    /// The signal inputs and queries of a `jit: true` class get debug names, and its inputs no `transform: undefined`.
    JitSignalDebugNames: (22, 3, 0);
    /// A constructor's tokens are referenced through the file's own imports, and no longer through namespace imports.
    ReusedTokenImports: (22, 3, 2);
    /// So are host directives.
    ReusedHostDirectiveImports: (22, 3, 2);

    // Styles

    /// A comment no longer leaves an extra line break.
    ExactCommentLines: (21, 2, 6);
    /// `::shadow`, `::content`, `/shadow/` and `/shadow-deep/` are no longer replaced by a space.
    NoShadowDomV0Selectors: (22, 0, 0);
    /// `:host(a, b)` is no longer read as two selectors.
    SingleHostArgument: (22, 0, 0);
    /// The runtime replaces `%NS%` in the names of custom properties.
    CssVariableNamespaces: (22, 1, 0);
    /// An `animation` declaration is also found directly after the `{`, or directly before the `}`, of a nested rule.
    AnimationsInMinifiedRules: (22, 1, 4);
    NamespacedPropertyRules: (22, 1, 6);
    NestedCssScoping: (22, 2, 0);
    /// A nested compound selector with `&` gets no attribute of its own.
    UnscopedNestingSelectors: (22, 3, 5);
    /// In the `animation` shorthand, the name of keyframes can start with `_`.
    UnderscoreKeyframeNames: (22, 3, 5);
    /// `--b` in `.a--b:hover` is no longer taken for a custom property.
    CustomPropertyBoundaries: (22, 3, 5);

    // Diagnostics

    /// Two-way bindings accept writable signals.
    SignalsInTwoWayBindings: (17, 2, 0);
    /// A syntax error in an interpolation is reported there, and no longer at the whole text.
    InterpolationErrorSpans: (20, 1, 0);
    /// NG8109 for `!signal`.
    NegatedSignalWarnings: (20, 1, 0);
    /// A host listener is checked against the outputs of its directive and host directives.
    HostListenersOnOutputs: (20, 1, 5);
    /// `$event.target` has the type of a void element.
    VoidElementEventTargets: (20, 2, 0);
    /// NG8117.
    UninvokedInterpolationWarnings: (20, 2, 0);
    /// NG8109 in the conditions of `@if` and `@switch`.
    ControlFlowSignalWarnings: (20, 3, 0);
    /// NG8118.
    RequiredInitializerErrors: (20, 3, 1);
    /// NG8107 is not reported for `a[i]?.b`, unless `noUncheckedIndexedAccess` is on.
    OptionalChainAfterIndex: (20, 3, 2);
    /// NG8008 is reported at the name of the tag, and no longer at its `<`.
    RequiredInputErrorsAtTagName: (20, 3, 10);
    /// NG2027.
    AnimationConflictErrors: (21, 0, 0);
    /// NG8021.
    DeferTriggerWarnings: (21, 0, 0);
    /// NG8102 and NG8107 in `*` attributes.
    NullishWarningsInStructuralAttributes: (21, 0, 0);
    /// NG8116 compares the selectors of the matched directives.
    StructuralDirectiveSelectorWarnings: (21, 0, 0);
    /// NG1010 for `imports` is reported at the element of the array, wherever its value comes from.
    ImportErrorsAtElements: (21, 0, 7);
    /// The condition of a `when` trigger is checked as a condition, so an uncalled function is TS2774.
    CheckedDeferConditions: (21, 1, 6);
    /// The field of a numeric `<input>` can be `null`.
    NullableNumberFields: (21, 2, 0);
    /// An error in the key of an object literal is reported at the key.
    ObjectKeyErrors: (21, 2, 0);
    /// The body of a `@for` that lacks `track` is still checked.
    CheckedTracklessLoops: (22, 0, 0);
    /// NG8021 for a prefetch trigger without a main trigger, and for equal triggers that name no element.
    PrefetchWithoutTriggerWarnings: (22, 0, 0);
    /// An error in a host expression that has an escape is reported inside the quotes.
    HostErrorsInsideQuotes: (22, 0, 0);
    /// The field of a text `<input>` can be a number, and a date `<input>` can have its own `min` and `max`.
    LenientNativeFields: (22, 0, 0);
    /// NG1054.
    DuplicateBindingNameErrors: (22, 0, 0);
    /// NG8023.
    MultipleComponentErrors: (22, 0, 0);
    /// NG8109 in the branches of a conditional expression.
    ConditionalSignalWarnings: (22, 0, 6);
    /// In a type check, `a?.b.c` is one optional chain.
    CheckedOptionalChainContinuation: (22, 1, 2);
    /// NG8022 for two-way bindings.
    TwoWayFieldConflicts: (22, 1, 3);
    /// NG8109 for template variables and `@let`.
    VariableSignalWarnings: (22, 1, 5);
    /// NG8115 is not reported for a property whose function has no parameters, such as a signal.
    ParameterlessTrackProperties: (22, 1, 6);
    /// Neither NG8102 nor NG8107 is reported for an operand that derives from `a[i]`.
    NullishOperandsFromIndex: (22, 1, 7);
    /// A template can read the private members of its component.
    PrivateMemberAccess: (22, 2, 0);
    /// NG8119.
    NumericCssLengthWarnings: (22, 3, 0);
    /// NG8102, NG8107, NG8115 and NG8117 are removed.
    NoTypeBasedExpressionWarnings: (22, 3, 0);
    /// NG8021 is reported for two `when` triggers only if their conditions are equal.
    ComparedWhenTriggers: (22, 3, 2);
    /// NG8111 is reported for arrow functions only.
    NoUninvokedHandlerWarnings: (22, 3, 2);
}

impl Instruction {
    /// As [`Feature::since`], for the runtime's support of the instruction. Empty if every release has it.
    pub const fn since(self) -> &'static [Version] {
        use Instruction::*;
        match self {
            DomElement
            | DomElementStart
            | DomElementEnd
            | DomElementContainer
            | DomElementContainerStart
            | DomElementContainerEnd
            | DomListener
            | DomTemplate => &[Version(20, 1, 0)],
            AriaProperty => Feature::AriaBindings.since(),
            AnimateEnter | AnimateEnterListener | AnimateLeave | AnimateLeaveListener => {
                Feature::AnimateBindings.since()
            }
            ValidateAttribute => Feature::AttributeValidation.since(),
            Control | ControlCreate => Feature::SignalForms.since(),
            ArrowFunction => Feature::ArrowFunctions.since(),
            EnableIncrementalHydrationRuntime => &[Version(22, 0, 0)],
            ForeignComponent | ForeignContent | ForeignContentFn => Feature::ContentBlocks.since(),
            BoundaryCreate | BoundaryUpdate | GetBoundary => Feature::BoundaryBlocks.since(),
            Invalid => &[Version(22, 3, 0)],
            _ => &[],
        }
    }
}

/// The last patch of each minor release whose compiler the table describes, in ascending order.
pub(crate) const KNOWN_RELEASES: [Version; 11] = [
    Version(20, 0, 7),
    Version(20, 1, 8),
    Version(20, 2, 4),
    Version(20, 3, 36),
    Version(21, 0, 9),
    Version(21, 1, 6),
    Version(21, 2, 28),
    Version(22, 0, 8),
    Version(22, 1, 8),
    Version(22, 2, 6),
    Version(22, 3, 5),
];
