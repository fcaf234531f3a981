const SIMPLE = [
  '.a',
  '#b',
  '[c]',
  '[d="e f > g"]',
  '.h\\:i',
  ':hover',
  '::before',
  ':not(.j, .k)',
  ':nth-child(2n + 1)',
  ':has(> .l)',
];
const HOSTS = [
  ':host',
  ':host(.m)',
  ':host([n]:not(.o))',
  ':host-context(.p)',
  ':host-context(.q, r)',
  ':host-context(.s):host-context(.t)',
];
const COMBINATORS = [' ', ' ', '>', ' > ', ' + ', '~', '\n  ', ' ::ng-deep ', '::ng-deep '];
const DECLARATIONS = [
  'color: red',
  'content: "{;}"',
  'animation: 1s ease spin, fade 2s',
  'animation-name: spin, "fade", other',
  '--v: 1',
  'top: var(--v, var( --global--w))',
  '/* one\ntwo */ left: 0',
  'background: url(data:a;b)',
];

export function randomStyles(random) {
  const simple = () =>
    random.pick([...SIMPLE, () => `${random.pick([':is', ':where'])}(${random.pick(['.u, .v .w', 'x', ':host'])})`]);
  const compound = () => random.pick(['div', '*', 'p', '', '', '']) + random.repeat(1, 2, simple).join('');
  const complex = () =>
    random.pick([compound, compound, 'a', '&', () => random.pick(HOSTS)]) +
    random.repeat(0, 2, () => random.pick(COMBINATORS) + compound().replace(':host', 'y')).join('');
  const declarations = () => random.repeat(0, 2, () => `${random.pick(DECLARATIONS)};`).join(random.pick(['', '\n  ']));
  const rules = (depth) =>
    random.repeat(0, depth < 0 ? 0 : 3, () => rule(depth - 1)).join(random.pick(['', '\n', ' /* c */ ']));
  const styleRule = (depth) =>
    `${random.repeat(1, 2, complex).join(random.pick([',', ', ', ',\n', ',\n  ']))}${random.pick(['', ' '])}{${declarations()}${random.maybe(0.3, () => rules(depth))}}`;
  const rule = (depth) =>
    random.pick([
      () => styleRule(depth),
      () => styleRule(depth),
      () => styleRule(depth),
      () => `${random.pick(['@media (width > 1px)', '@layer l', '@supports (top: 0)'])} { ${rules(depth)} }`,
      () => `@keyframes ${random.pick(['spin', '"fade"'])} { from { top: 0 } 50%, to { top: 1px } }`,
      '@font-face { font-family: f }',
    ]);
  return rules(2);
}
