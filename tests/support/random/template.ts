import { randomExpression } from './expression.ts';

const TAGS = ['div', 'span', 'a', 'iframe', 'x-y', 'ng-container', 'ng-template', 'svg', 'math', 'input'];
const PLAIN_ATTRIBUTES = [
  'id="i"',
  'class="k l"',
  'class=""',
  'style="color: red; fontSize: 1px"',
  'src="s"',
  'href="h"',
  'hidden',
  'ngModel',
  'formControlName="n"',
  'xlink:href="x"',
  'ngProjectAs="p[q]"',
  'animate.enter="in"',
  'lang="en" i18n-lang="m|d"',
];
const BOUND_NAMES = [
  'value',
  'href',
  'src',
  'innerHTML',
  'tabindex',
  'aria-label',
  'formField',
  'class',
  'style',
  'class.on',
  'style.width.px',
  'style.--v',
  'style.fontSize',
  'attr.role',
  'attr.href',
  'attr.xlink:href',
  '@fade',
];
const INTERPOLATED_NAMES = ['title', 'alt', 'class', 'style', 'style.top', 'attr.data-x', 'aria-busy'];
const EVENTS = ['click', 'keyup.enter', 'window:resize', '@fade.done', 'animate.leave'];
const TRIGGERS = [
  'on idle',
  'on immediate',
  'on timer(1s)',
  'prefetch on idle',
  'hydrate on hover',
  'hydrate on viewport',
];

export const randomTemplate = (random) => new TemplateMaker(random).view({ names: [], depth: 3, inMessage: false });

export function randomHost(random) {
  const value = () => randomExpression(random, { pipes: false });
  const entry = () =>
    random.pick([
      () => [`[${random.pick([...BOUND_NAMES, 'attr.sandbox', 'class.x!important'])}]`, value()],
      () => [`[${random.pick(BOUND_NAMES)}]`, value()],
      () => [`(${random.pick(EVENTS)})`, `${value()}; f($event)`],
      () => [random.pick(['role', 'class', 'style', 'animate.enter']), 'a: b'],
      () => ['[animate.leave]', value()],
    ]);
  return Object.fromEntries(random.repeat(0, 5, entry));
}

/** A scope is { names, depth, inMessage, inError }. */
class TemplateMaker {
  #count = 0;

  constructor(random) {
    this.random = random;
  }

  fresh(prefix) {
    return `${prefix}${this.#count++}`;
  }

  value(scope, options) {
    return randomExpression(this.random, { names: scope.names, ...options });
  }

  /** What a view declares is seen by all that follows in it, however deeply the declaration is nested. */
  view(scope, ...variables) {
    return this.nodes({ ...scope, names: [...scope.names, ...variables] });
  }

  nodes(scope) {
    const inner = { ...scope, depth: scope.depth - 1 };
    const leaves = [() => ' text ', () => this.interpolation(scope), () => this.let(scope), () => this.icu(scope)];
    const others = ['element', 'element', 'element', 'element', 'if', 'for', 'switch', 'defer', 'content', 'boundary'];
    const choices = scope.depth < 0 ? leaves : [...leaves, ...others.map((kind) => () => this[kind](inner))];
    return this.random.repeat(0, 3, () => this.random.pick(choices)).join('');
  }

  interpolation(scope) {
    const piece = () => `${this.random.maybe(0.5, 't ')}{{ ${this.value(scope)} }}`;
    return this.random.repeat(1, this.random.pick([1, 2, 2, 10]), piece).join('') + this.random.maybe(0.5, '!');
  }

  let(scope) {
    // ngc folds the reads of two outer views into a `@let`, where we fold one. Only `@error` can bring that about.
    const [name, value] = [this.fresh('l'), this.value(scope.inError ? { names: [] } : scope)];
    scope.names.push(name);
    return `@let ${name} = ${value};`;
  }

  icu(scope, isNested = false) {
    const name = () => this.random.pick([...scope.names, 'n']);
    const body = () =>
      this.random.pick([
        'one',
        () => `<b>{{ ${name()} }}</b>`,
        () => `{{ ${name()} | p0 }} more`,
        () => (isNested ? '' : this.icu(scope, true)),
      ]);
    return ` {${name()}, ${this.random.pick(['plural', 'select'])}, =1 {${body()}} other {x${body()}}}`;
  }

  attribute(scope) {
    const { random } = this;
    const action = () => this.value({ names: [...scope.names, '$event'] }, { pipes: false });
    return random.pick([
      () => random.pick(PLAIN_ATTRIBUTES),
      () => `[${random.pick(BOUND_NAMES)}]="${this.value(scope)}"`,
      () => `[${random.pick(BOUND_NAMES)}]="${this.value(scope)}"`,
      () => `${random.pick(INTERPOLATED_NAMES)}="${this.interpolation(scope)}"`,
      () => `(${random.pick(EVENTS)})="${random.maybe(0.3, () => `a = ${action()}; b = `)}${action()}"`,
      () =>
        `[(${random.pick(['ngModel', 'size'])})]="${random.pick([...scope.names.map((name) => `${name}.p`), 'a', 'b[0]'])}"`,
      () => `[animate.enter]="${this.value(scope, { pipes: false })}"`,
      () => ((name) => `${name}="t {{ ${this.value(scope)} }} {{ n }}" i18n-${name}`)(this.fresh('t')),
    ]);
  }

  element(outer) {
    const { random } = this;
    const tag = random.pick(TAGS);
    const item = random.maybe(0.2, () => this.fresh('v'));
    const structural = item && ` *each="let ${item} of (${this.value(outer)}); key"`;
    const scope = item ? { ...outer, names: [...outer.names, item] } : outer;
    const reference = random.maybe(0.25, () => this.fresh('r'));
    if (reference) scope.names.push(reference);
    const isAllowed = (attribute) => tag !== 'ng-container' || !attribute.includes('attr.');
    // A `@let` that only an overridden binding reads has a slot with us, and none with ngc.
    const mapOf = (attribute) => /^\[?(class|style)\]?=/.exec(attribute)?.[1];
    const isFirstMap = (one, index, all) =>
      !mapOf(one) || all.findIndex((other) => mapOf(other) === mapOf(one)) === index;
    const attributes = [...new Set(random.repeat(0, 4, () => this.attribute(scope)))]
      .filter(isAllowed)
      .filter(isFirstMap)
      .join(' ');
    const start = `<${tag}${structural}${reference && ` #${reference}`} ${attributes}`;
    if (tag === 'input') return `${start} />`;

    const i18n =
      scope.inMessage || scope.inError ? '' : random.maybe(0.25, () => random.pick([' i18n', ' i18n="d:`@@id"']));
    const inner = { ...scope, inMessage: scope.inMessage || Boolean(i18n) };
    if (tag !== 'ng-template') return `${start}${i18n}>${this.nodes(inner)}</${tag}>`;
    const variable = this.fresh('v');
    return `${start}${i18n} let-${variable}${random.maybe(0.5, '="k"')}>${this.view(inner, variable)}</${tag}>`;
  }

  content(scope) {
    const fallback = scope.inMessage ? '' : this.random.maybe(0.3, () => this.view(scope));
    return `<ng-content ${this.random.pick(['', 'select="a, [b]"', 'class="c"'])}>${fallback}</ng-content>`;
  }

  if(scope) {
    const branch = () => {
      const alias = this.random.maybe(0.4, () => this.fresh('v'));
      return `if (${this.value(scope)}${alias && `; as ${alias}`}) {${this.view(scope, ...(alias ? [alias] : []))}}`;
    };
    return `@${this.random.repeat(1, 3, branch).join(' @else ')}${this.random.maybe(0.4, () => ` @else {${this.view(scope)}}`)}`;
  }

  for(scope) {
    const [item, index, last] = [this.fresh('v'), this.fresh('v'), this.fresh('v')];
    const track = this.random.pick([
      item,
      '$index',
      index,
      `${item}.id`,
      `${item}?.f()?.id + a`,
      `by($index, ${item})`,
      `[${item}]`,
    ]);
    const body = this.view(scope, item, item, index, last, this.random.pick(['$index', '$count', '$first', '$odd']));
    const empty = this.random.maybe(0.3, () => ` @empty {${this.view(scope)}}`);
    return `@for (${item} of ${this.value(scope)}; track ${track}; let ${index} = $index, ${last} = $last) {${body}}${empty}`;
  }

  switch(scope) {
    const group = () =>
      `${this.random.repeat(1, scope.inMessage ? 1 : 2, () => `@case (${this.value(scope)})`).join(' ')} {${this.view(scope)}}`;
    const fallback = this.random.maybe(0.5, () => `@default {${this.view(scope)}}`);
    // ngc shares a regular expression everywhere but here.
    const subject = this.value(scope).replaceAll('/a+/i', 'a');
    return `@switch (${subject}) {${this.random.repeat(1, 2, group).join(' ')} ${fallback}}`;
  }

  defer(scope) {
    const { random } = this;
    const references = scope.names.filter((name) => name.startsWith('r'));
    const triggers = new Set(random.repeat(0, 2, () => random.pick(TRIGGERS)));
    if (random.chance(0.3)) triggers.add(`when ${this.value(scope)}`);
    if (references.length) triggers.add(`on ${random.pick(['hover', 'viewport'])}(${random.pick(references)})`);
    const states = ['@placeholder (minimum 5ms)', '@loading (after 1s)', '@error'].map((state) =>
      random.maybe(0.3, () => ` ${state} {${this.view(scope)}}`),
    );
    return `@defer ${triggers.size ? `(${[...triggers].join('; ')})` : ''} {${this.view(scope)}}${states.join('')}`;
  }

  boundary(scope) {
    if (scope.inMessage) return '';
    // ngc crashes on some messages in `@error`.
    const [error, inner] = [this.fresh('v'), { ...scope, inError: true }];
    const first = this.random.maybe(
      0.5,
      () => ` @error (let ${error}; when ${this.random.pick([`${error}.code`, 'a'])}) {${this.view(inner, error)}}`,
    );
    return `@boundary {${this.view(scope)}}${first} @error {${this.view(inner, '$reset')}}`;
  }
}
