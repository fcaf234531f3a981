const MEMBERS = ['a', 'b', 'c', 'items', 'user'];
const OPERATORS = ['+', '-', '*', '/', '%', '==', '!==', '<', '>=', '&&', '||', 'in', 'instanceof'];
const LITERALS = ['1', '2.5', "'s'", "'q\\'`'", 'null', 'undefined', 'true', '/a+/i', '/b/g'];

/** `names` are the template's own symbols in scope. */
export function randomExpression(random, { names = [], pipes = true, arrows = true }, depth = random.below(4)) {
  const inner = (changes) => randomExpression(random, { names, pipes, arrows, ...changes }, random.below(depth));
  const list = (least, most) => random.repeat(least, most, () => inner()).join(', ');
  const name = () => random.pick(names.length && random.chance(0.6) ? names : [...MEMBERS, 'this.a']);
  const link = () =>
    random.pick([
      '.p',
      '.q',
      '?.p',
      '?.q',
      '!.p',
      '()',
      '?.()',
      () => `[${inner()}]`,
      () => `?.[${inner()}]`,
      () => `.f(${list(1, 2)})`,
    ]);
  const chain = () => random.pick([name, name, name, () => `(${inner()})`]) + random.repeat(0, 3, link).join('');
  if (depth === 0)
    return random.pick([name, name, () => `${name()}?.p`, () => `${name()}.p()`, () => random.pick(LITERALS)]);
  return random.pick([
    chain,
    chain,
    chain,
    () => `${chain()} ${random.pick(OPERATORS)} ${chain()}`,
    () => `(${inner()}) ${random.pick([...OPERATORS, '??', '**'])} (${inner()})`,
    () => `${random.pick(['!', '-', '+', 'typeof ', 'void '])}(${inner()})`,
    () => `(${inner()}) ? (${inner()}) : (${inner()})`,
    () => `[${list(0, random.pick([3, 3, 12]))}]`,
    () => `[...${name()}, ${inner()}]`,
    () => `{k: ${inner()}, 'l-m': ${inner()}${random.maybe(0.3, () => `, ...${name()}`)} }`,
    () => `$any(${chain()})`,
    () => `$safeNavigationMigration(${name()}?.p)`,
    () => `${random.maybe(0.3, 'tag')}\`x\${${name()}}y\``,
    () =>
      pipes
        ? `(${chain()} | p${random.below(3)}${random.repeat(0, random.pick([1, 5]), () => `: (${inner()})`).join('')})`
        : chain(),
    () =>
      arrows
        ? `f((x, y) => ${random.pick([name, () => `x + ${name()}`, () => `({k: ${name()} })`, () => `z => y?.p + ${name()}`])})`
        : chain(),
  ]);
}
