//! A change to Angular's typings that makes TypeScript 7 infer from them what TypeScript 6 does.

const DECLARED: &str = "type ProviderToken<T> = Type<T> | AbstractType<T> | InjectionToken<T>;";

/// TypeScript 7 orders the members of a union by name, so `inject(SomeGenericClass)` would infer from `AbstractType`
/// first, and get `unknown` where `Type` gives `any`. Intersections come after all named types, and this one adds
/// nothing, since an `AbstractType` is a `Function` already.
const REORDERED: &str = "type ProviderToken<T> = Type<T> | (AbstractType<T> & Function) | InjectionToken<T>;";

/// The text that the checker must see in place of one of `@angular/core`'s declaration files, if it needs a change.
pub fn overlay_for_typings(text: &str) -> Option<String> {
    text.contains(DECLARED).then(|| text.replacen(DECLARED, REORDERED, 1))
}
