import { createHash } from 'node:crypto';

/** Choices that depend only on the seed. */
export class Random {
  #seed;
  #count = 0;

  constructor(seed) {
    this.#seed = seed;
  }

  /** A whole number from 0 up to but not including `limit`. */
  below(limit) {
    return (
      createHash('md5')
        .update(`${this.#seed} ${this.#count++}`)
        .digest()
        .readUInt32LE() % limit
    );
  }

  chance(probability) {
    return this.below(1000) < probability * 1000;
  }

  /** One of the items. An item that is a function stands for its result. */
  pick(items) {
    const item = items[this.below(items.length)];
    return typeof item === 'function' ? item() : item;
  }

  /** The item with this probability, and otherwise nothing. */
  maybe(probability, item) {
    return this.chance(probability) ? this.pick([item]) : '';
  }

  repeat(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}
