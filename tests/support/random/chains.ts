// Templates that put an optional chain, with any receiver, into any context. Not all of them are valid.

const RECEIVERS = [
  'a',
  'this.a',
  'f()',
  'a[0]',
  '(a)',
  '(a ?? b)',
  '(a ? b : c)',
  '$any(a)',
  'a!',
  '[a]',
  "'s'",
  '`t`',
  'ref',
];
const LINKS = ['?.p', '?.p', '?.[0]', '?.[b?.q]', '?.()', '?.(b?.q)', '.p', '[0]', '[f()]', '()', '!', '`t`'];
const WRAPPERS = ['(_)', '(_)!', '$any(_)', '((_))'];
const OPERATIONS = [
  '_',
  '_',
  '_',
  '!_',
  '-_',
  'typeof _',
  '_ + 1',
  '1 ** _',
  '_ ** 2',
  '_ ?? b',
  'b || _',
  '_ ? b : c',
  'b ? _ : c',
  '[_]',
  '{k: _}.k',
  'f(_)',
  'b[_]',
  '`${_}`',
  "'k' in _",
];
const BINDINGS = [
  '{{ _ }}',
  '<i [title]="_"></i>',
  '<i title="x{{ _ }}"></i>',
  '<i [class.on]="_"></i>',
  '{{ _ | json }}',
  '<i (click)="_"></i>',
  '@if (_; as v) {{{ v }}}',
  '@switch (_) { @case (1) {a} }',
  '@let v = _; {{ v }}',
  '@for (v of _; track v) {a}',
  '@for (v of b; track _) {a}',
  '<i *ngIf="_"></i>',
  '@defer (when _) {a}',
];
const WRITES = [
  '<i [(value)]="_"></i>',
  '<i (click)="_ = 1"></i>',
  '<i (click)="b && (_ = 1)"></i>',
  '<i (click)="b = _ = 1"></i>',
  '<i (click)="_ += 1"></i>',
  '<i (click)="_++"></i>',
];

const fill = (pattern, text) => pattern.replace('_', () => text);

export function createChainTemplate(random) {
  let chain = random.pick(RECEIVERS);
  const linkCount = 1 + random.below(4);
  for (let index = 0; index < linkCount; index++) {
    chain += random.pick(LINKS);
    if (random.chance(0.2)) chain = fill(random.pick(WRAPPERS), chain);
  }
  // ngc garbles a two-way target whose optional chain has a call or needs a temporary. `track` cannot read a reference.
  const writes = WRITES.filter((write) => !write.includes('[(') || !chain.includes('?.') || !/[(`]|\[a/.test(chain));
  const bindings = BINDINGS.filter((binding) => !binding.includes('track _') || !chain.includes('ref'));
  const binding = random.chance(0.25)
    ? fill(random.pick(writes), chain + random.pick(['.p', '!.p', '[0]', '']))
    : fill(random.pick(bindings), fill(random.pick(OPERATIONS), chain));
  return `<b #ref></b>${binding}`;
}
