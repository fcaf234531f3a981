export interface Shape { sides: number }
export const enum Flag { On = 1, Off = -1, Name = 'name' }
export enum Size { Small = 's', Large = 'l' }
export const log = (...values: unknown[]): void => console.log(JSON.stringify(values));

/** Works as either kind of decorator, and tells when it is evaluated and when it is applied. */
export function traced(name: string): any {
  log('evaluate', name);
  return (): void => log('apply', name);
}

export class Base {
  set watched(value: number) { log('assigned', value); }
}
