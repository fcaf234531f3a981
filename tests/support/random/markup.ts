// Sequences of tags, many of them with implied end tags. Not all of them are valid.

const CONTAINERS = [
  'p',
  'p',
  'div',
  'span',
  'ul',
  'li',
  'li',
  'dl',
  'dt',
  'dd',
  'table',
  'thead',
  'tbody',
  'tfoot',
  'tr',
  'td',
  'th',
  'select',
  'option',
  'optgroup',
  'ruby',
  'rb',
  'rt',
  'rtc',
  'rp',
  'h1',
  'pre',
  'textarea',
  'title',
  'P',
  'LI',
  'svg',
  'g',
  'foreignObject',
  'math',
  'svg:a',
  'x-y',
  'ng-container',
  'ng-template',
  'template',
];
const VOID_ELEMENTS = ['br', 'hr', 'img', 'input', 'col', 'wbr', 'BR'];
const TEXTS = [
  'a',
  ' ',
  '\n',
  '\nb',
  '{{ a }}',
  '&amp;',
  '&nbsp;',
  '&ngsp;',
  '&frac12;',
  '&#x1F600;',
  '&#55357;&#56832;',
  '&NotEqualTilde;',
  '& b',
  '<!-- c -->',
  '<![CDATA[d]]>',
  '1 < 2',
  '@let v = 1;',
];

export function createMarkupTemplate(random) {
  const closers = [];
  const open = (start, end) => {
    closers.push(end);
    return start;
  };
  const openElement = () => {
    const name = random.pick(CONTAINERS);
    return open(`<${name}>`, `</${name}>`);
  };
  const createPart = () =>
    random.pick([
      openElement,
      openElement,
      openElement,
      () => `<${random.pick(CONTAINERS)}>`,
      () => `<${random.pick(VOID_ELEMENTS)}${random.maybe(0.2, '/')}>`,
      () => `<${random.pick(VOID_ELEMENTS)}>`,
      () => random.pick(TEXTS),
      () => random.pick(TEXTS),
      () => closers.pop() ?? '',
      () => (random.chance(0.3) ? open('@if (a) {', '}') : ''),
    ]);
  const template = random.repeat(2, 9, createPart).join('') + random.maybe(0.5, () => closers.reverse().join(''));
  // In these elements, ngc makes a text node of each half of a surrogate pair. We make one node, with the same text.
  return /<(title|textarea)>/.test(template) ? template.replaceAll('&#55357;&#56832;', '') : template;
}
