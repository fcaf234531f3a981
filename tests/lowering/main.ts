import { Injectable } from '@angular/core';
import { Base, Flag, Size, log, traced, type Shape } from './library.js';

export { type Shape, Size } from './library.js';

enum Mixed { First, Shifted = 1 << 2, Next, Late = 'abc'.length, Later = Late + 1 }
log(Mixed, Size.Large, 1 - Flag.Off, Flag.Name);

namespace Counter { export let count = 0; export function next() { return ++count; } }
namespace Counter { export const first = { count, next: next() }; }
log(Counter.first, Counter.count);

abstract class Fields extends Base implements Shape {
  static total = this.name.length;
  // @ts-ignore: whether this runs the setter is what `useDefineForClassFields` decides.
  watched = 3
  unset?: string
  #secret = this.watched;
  abstract sides: number;
  constructor(readonly given: number) { super(); log(this.#secret, Object.keys(this)); }
}
new (class extends Fields { sides = <number>Fields.total })(1);

@Injectable({ providedIn: 'root' })
export class Members {
  @traced('field') field = 1;
  @traced('method') method(): typeof Members { return Members; }
  plain = this.field + 1;
}
log(new Members(), new Members().method() === Members, 'ɵprov' in Members);

@traced('class')
@Injectable()
export class Whole {
  static self = (): unknown => Whole;
}
log(Whole.self() === Whole, (Whole as any).ɵfac() instanceof Whole);
