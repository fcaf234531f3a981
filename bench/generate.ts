// Writes applications of any size. A seed decides what is in each template and which components use which.
import fs from 'node:fs';
import { dirname, join } from 'node:path';

export type Style = 'standalone' | 'ngmodule';
type Pick = (count: number) => number;

const FEATURE_SIZE = 10;

export const COMPILER_OPTIONS = {
  target: 'es2022',
  module: 'preserve',
  strict: true,
  experimentalDecorators: true,
  importHelpers: true,
  skipLibCheck: true,
  declaration: true,
  rootDir: 'src',
  outDir: 'out',
};

const PIECES: ((n: number) => string)[] = [
  (n) => `<h2 [class.busy]="busy()" [title]="title()">{{ title() | uppercase }} ${n}</h2>`,
  (n) =>
    `@if (selected(); as row) {\n  <p>{{ row.name }}: {{ row.price * ${n} | number: '1.0-2' }}</p>\n} @else {\n  <p>Nothing yet</p>\n}`,
  (n) =>
    `<ul>\n  @for (row of rows(); track row.id; let odd = $odd) {\n    <li [class.odd]="odd" (click)="select(row)">{{ row.name | slice: 0 : ${n} }}</li>\n  } @empty {\n    <li>None</li>\n  }\n</ul>`,
  (n) => `<label>Filter ${n} <input name="filter" [(ngModel)]="filter" [maxlength]="${n}" required /></label>`,
  (n) =>
    `<button type="button" [disabled]="total() > ${n}" (click)="changed.emit(total())" (keydown.enter)="reset()">Go</button>`,
  (n) =>
    `@switch (rows().length) {\n  @case (${n}) { <b>Exactly</b> }\n  @default { <i [style.width.px]="total()">{{ total() }}</i> }\n}`,
  (n) =>
    `<div *ngFor="let row of rows(); index as at" [ngClass]="{ first: at === 0, cheap: row.price < ${n} }">{{ row.added | date }}</div>`,
  (n) =>
    `@let rest = total() - ${n};\n<a [attr.aria-label]="title()" href="/rows/{{ rest }}">{{ selected()?.name ?? 'All' }}</a>`,
];

export function picker(seed: number): Pick {
  let state = (seed % 2147483646) + 1;
  return (count) => (state = (state * 48271) % 2147483647) % count;
}

export function writeFiles(directory: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(directory, path)), { recursive: true });
    fs.writeFileSync(join(directory, path), text);
  }
}

const featureOf = (index: number): number => Math.floor(index / FEATURE_SIZE);

function component(index: number, used: number[], style: Style, pick: Pick): Record<string, string> {
  const pieces = Array.from({ length: 4 + pick(6) }, () => PIECES[pick(PIECES.length)](1 + pick(99)));
  const children = used.map((other) => `<app-part-${other} [title]="title() + ${other}" (changed)="reset()" />`);
  const template = [
    ...pieces.map((piece, at) => piece.replaceAll(/\brest\b/g, `rest${at}`)),
    ...children,
    '<ng-content />',
  ].join('\n');
  const libraries = "import { CommonModule } from '@angular/common';\nimport { FormsModule } from '@angular/forms';\n";
  const imports = used
    .map((other) => `import { Part${other} } from '../feature-${featureOf(other)}/part-${other}';\n`)
    .join('');
  const names = ['CommonModule', 'FormsModule', ...used.map((other) => `Part${other}`)].join(', ');
  const path = `src/feature-${featureOf(index)}/part-${index}`;
  return {
    [`${path}.html`]: `${template}\n`,
    [`${path}.css`]: `:host { display: block; margin: ${pick(40)}px; }\n.odd, li:hover > b { color: #${100 + pick(899)}; }\n`,
    [`${path}.ts`]: `import { Component, computed, inject, input, output, signal } from '@angular/core';
${style === 'standalone' ? libraries + imports : ''}import { Store${featureOf(index)}, type Row } from './store';

@Component({
  selector: 'app-part-${index}',
  ${style === 'standalone' ? `imports: [${names}]` : 'standalone: false'},
  templateUrl: './part-${index}.html',
  styleUrl: './part-${index}.css',
  host: { '[class.empty]': '!rows().length' },
})
export class Part${index} {
  readonly title = input('Part ${index}');
  readonly changed = output<number>();
  protected readonly rows = inject(Store${featureOf(index)}).rows;
  protected readonly selected = signal<Row | null>(null);
  protected readonly busy = signal(false);
  protected readonly total = computed(() => this.rows().reduce((sum, row) => sum + row.price, 0));
  protected filter = '';

  protected select(row: Row): void {
    this.selected.set(row.name.includes(this.filter) ? row : null);
  }

  protected reset(): void {
    this.filter = '';
  }
}
`,
  };
}

const store = (feature: number): string => `import { Injectable, signal } from '@angular/core';

export interface Row { id: number; name: string; price: number; added: Date }

@Injectable({ providedIn: 'root' })
export class Store${feature} {
  readonly rows = signal<Row[]>([]);
}
`;

function featureModule(feature: number, parts: number[], used: number[]): string {
  const others = [...new Set(used.map(featureOf))].filter((other) => other !== feature);
  const names = parts.map((index) => `Part${index}`).join(', ');
  return [
    "import { NgModule } from '@angular/core';\nimport { CommonModule } from '@angular/common';\nimport { FormsModule } from '@angular/forms';",
    ...others.map((other) => `import { Feature${other} } from '../feature-${other}/feature';`),
    ...parts.map((index) => `import { Part${index} } from './part-${index}';`),
    `@NgModule({ imports: [${['CommonModule', 'FormsModule', ...others.map((other) => `Feature${other}`)].join(', ')}], declarations: [${names}], exports: [${names}] })`,
    `export class Feature${feature} {}\n`,
  ].join('\n');
}

export function generate(directory: string, size: number, style: Style, seed: number): void {
  const pick = picker(seed);
  const uses = Array.from({ length: size }, (_, index) => [
    ...new Set(Array.from({ length: index && pick(4) }, () => pick(index))),
  ]);
  writeFiles(directory, { 'tsconfig.json': JSON.stringify({ compilerOptions: COMPILER_OPTIONS, include: ['src'] }) });
  for (const [feature, parts] of Map.groupBy(uses.keys(), featureOf)) {
    writeFiles(directory, { [`src/feature-${feature}/store.ts`]: store(feature) });
    for (const index of parts) writeFiles(directory, component(index, uses[index], style, pick));
    const used = parts.flatMap((index) => uses[index]);
    if (style === 'ngmodule')
      writeFiles(directory, { [`src/feature-${feature}/feature.ts`]: featureModule(feature, parts, used) });
  }
}
