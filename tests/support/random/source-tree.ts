// Random source text as a tree, so that a part with an error can be removed and a hole filled once its scope is known.

/** A statement, a member or a specifier. The rest of the file still parses without it. */
export class Unit {
  isRemoved = false;

  constructor(parts) {
    this.parts = parts;
  }
}

/** Renders as the name `hole` until `parts` is set. `fill(node, checker)` returns the parts for that name's node. */
export class Hole {
  parts = null;

  constructor(fill) {
    this.fill = fill;
  }
}

/** A tag for a list of tokens. Whitespace separates them, and substitutions are tokens, lists, units or holes. */
export const tokens = (strings, ...values) =>
  strings.flatMap((string, index) => [string.split(/\s+/), values[index] ?? []]).flat(Infinity);

export const unit = (strings, ...values) => new Unit(tokens(strings, ...values));

/**
 * Returns { text, ranges }, with a range { part, start, end } for each unit and each empty hole, inner ones first.
 * `separator` goes between tokens, and `terminator` stands for the token `;?`.
 */
export function renderSource(parts, { separator, terminator }) {
  let text = '';
  const ranges = [];
  function writeToken(token) {
    const isJoined = (/[\w$]$/.test(text) && /^[\w$]/.test(token)) || (/[-+]$/.test(text) && /^[-+]/.test(token));
    text += (isJoined ? ' ' : separator) + token;
  }
  function writePart(part) {
    if (typeof part === 'string') {
      if (part) writeToken(part === ';?' ? terminator : part);
    } else if (part instanceof Hole && !part.parts) {
      writeToken('hole');
      ranges.push({ part, start: text.length - 'hole'.length, end: text.length });
    } else if (!part.isRemoved) {
      const start = text.length;
      part.parts.forEach(writePart);
      if (part instanceof Unit) ranges.push({ part, start, end: text.length });
    }
  }
  parts.forEach(writePart);
  return { text, ranges };
}
