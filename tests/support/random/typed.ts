// Templates over a small typed vocabulary, in which names repeat, narrow each other, and are often misused.

export const DECLARATIONS = `
import { Directive, EventEmitter, Input, input, model, Output, output, Pipe, signal, TemplateRef } from '@angular/core';

export type Shape = { kind: 'a'; size: number; next?: Shape } | { kind: 'b'; name: string; next?: Shape };

export class State {
  text = '';
  size = 0;
  name: string | null = null;
  shape!: Shape;
  maybe?: Shape;
  list: Shape[] = [];
  count = signal(0);
  current = signal<Shape | null>(null);
  take(size: number) { return size; }
  pick<T>(value: T) { return value; }
}

@Directive({ selector: '[plain]', exportAs: 'plain' })
export class Plain {
  @Input() size = 0;
  @Input() readonly name: 'a' | 'b' = 'a';
  @Input() shape?: Shape;
  text = input('');
  both = model(0);
  @Output() done = new EventEmitter<Shape>();
}

@Directive({ selector: '[generic]', exportAs: 'generic' })
export class Generic<T extends { kind: string } | number = number> {
  @Input() shape!: T;
  @Input() list: T[] = [];
  size = input<T>();
  both = model<T>();
  done = output<T>();
}

@Directive({ selector: '[given]' })
export class Given<T> {
  given = input.required<T>();
  constructor(public template: TemplateRef<unknown>) {}
  static ngTemplateGuard_given<T>(_: Given<T>, value: T): value is NonNullable<T> { return true; }
  static ngTemplateContextGuard<T>(_: Given<T>, context: unknown): context is { $implicit: NonNullable<T> } { return true; }
}

@Pipe({ name: 'first' })
export class First {
  transform<T>(list: T[], fallback?: T) { return list[0] ?? fallback; }
}
`;

const MEMBERS = [
  'text',
  'size',
  'name',
  'shape',
  'shape',
  'maybe',
  'maybe',
  'list',
  'count',
  'count()',
  'current()',
  'take',
];
/** Variables and references. Each `@let` is named `c`. */
const LOCALS = ['a', 'b'];
/** What each kind of expression reads beyond the members. */
const NAMES = {
  binding: [...LOCALS, ...LOCALS, 'c', 'c'],
  handler: [...LOCALS, 'c', '$event', '$event', '$event'],
  host: [],
  let: LOCALS,
  track: ['a', 'a', '$index'],
};
const PROPERTIES = ['kind', 'size', 'name', 'next', 'length', 'shape'];

function expression(random, context, depth = 2) {
  const inner = () => expression(random, context, depth - 1);
  const operand = () => (random.chance(0.7) ? path() : `(${inner()})`);
  const path = () =>
    random.pick([...MEMBERS, ...NAMES[context]]) +
    random.repeat(0, random.below(3), () => random.pick(['.', '.', '?.', '!.']) + random.pick(PROPERTIES)).join('');
  if (depth <= 0 || random.chance(0.5)) return random.pick([path, path, path, path, '1', "'a'", 'null']);
  return random.pick([
    () => `${operand()} ${random.pick(['&&', '||', '??', '===', '!==', '+', '*', '>'])} ${operand()}`,
    () => `${operand()} === 'a'`,
    () => `${operand()} ? ${inner()} : ${inner()}`,
    () => `${random.pick(['!', '-', 'typeof '])}${operand()}`,
    () => `${random.pick(['take', 'pick', '$any', 'maybe?.next', 'take?.'])}(${inner()})`,
    () => `${operand()}${random.pick(['', '?.'])}[${random.pick(['0', "'kind'", inner])}]`,
    () => `[${inner()}]`,
    () => `{ kind: ${random.pick(["'a'", inner])}, size: ${inner()} }`,
    () =>
      context === 'binding' || context === 'let'
        ? `(${operand()} | first${random.maybe(0.3, () => `: ${operand()}`)})`
        : path(),
  ]);
}

export function randomHandler(random) {
  const target = () => random.pick(['size', 'name', 'shape.size', 'maybe', ...LOCALS]);
  const statement = () => random.maybe(0.3, () => `${target()} = `) + expression(random, 'handler');
  return random.repeat(1, 2, statement).join('; ');
}

export const randomValue = (random, context = 'binding') => expression(random, context);

function element(random, children) {
  const value = () => randomValue(random);
  const directives = random.pick([[], ['plain'], ['plain'], ['generic'], ['generic'], ['plain', 'generic']]);
  const attributes = new Map(
    random.repeat(0, 3, () =>
      random.pick([
        () => [`[${random.pick(['size', 'name', 'shape', 'text', 'list', 'id', 'class.a'])}]`, value()],
        () => [random.pick(['size', 'name', 'text']), random.pick(['a', () => `{{ ${value()} }}`])],
        () => [`(${random.pick(['done', 'done', 'click', 'bothChange'])})`, randomHandler(random)],
        () => ['[(both)]', random.pick(['size', 'count', 'text', 'shape', 'c', ...LOCALS])],
        () => ['#', random.pick(['', ...directives])],
      ]),
    ),
  );
  const written = [...attributes].map(([key, text]) => `${key === '#' ? `#${random.pick(LOCALS)}` : key}="${text}"`);
  const structural = random.maybe(0.3, () =>
    random.pick([
      () => `*ngIf="${value()}${random.maybe(0.4, () => ` as ${random.pick(LOCALS)}`)}"`,
      () => `*ngFor="let ${random.pick(LOCALS)} of (${random.pick(['list', value])})"`,
      () => `*given="${value()}; let ${random.pick(LOCALS)}"`,
    ]),
  );
  const start = [structural, ...directives, ...written].join('\n  ');
  return random.chance(0.2) ? `<input ${start}>` : `<div ${start}>${children()}</div>`;
}

export function randomTypedTemplate(random, depth = 3) {
  const content = () => (depth > 0 ? randomTypedTemplate(random, depth - 1) : '');
  const children = () => random.maybe(0.3, () => `@let c = ${randomValue(random, 'let')};`) + content();
  const value = () => randomValue(random);
  const condition = () => random.pick(['maybe', 'name', "shape.kind === 'a'", 'current()', value, value]);
  const alias = () => random.maybe(0.3, () => `; as ${random.pick(LOCALS)}`);
  const node = () =>
    random.pick([
      () => `{{ ${value()} }}`,
      () => element(random, content),
      () => element(random, content),
      () =>
        `@if (${condition()}${alias()}) {${children()}}` +
        random.maybe(0.3, () => ` @else if (${condition()}${alias()}) {${children()}}`) +
        random.maybe(0.3, () => ` @else {${children()}}`),
      () =>
        `@for (a of ${random.pick(['list', 'list', 'size', 'text', () => `[${value()}]`])}; track ${randomValue(random, 'track')}) {${children()}}`,
      () =>
        `@switch (${random.pick(['shape.kind', 'maybe?.kind', value])}) {@case ('a') {${children()}} ` +
        `${random.pick(['@default', "@case ('b')"])} {${children()}}}`,
      () => `@defer (when ${condition()}) {${content()}}`,
    ]);
  return `\n${random.repeat(1, 3, node).join('\n')}\n`;
}
