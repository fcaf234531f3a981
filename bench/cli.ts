// `ng-native` beside `ng` on generated components that use Angular Material, and the package's JavaScript API.
import fs from 'node:fs';
import { join } from 'node:path';
import { freePort, install, LATEST_RELEASE, ngNew, type Workspace } from '../tests/support/cli.ts';
import { generate, picker, writeFiles } from './generate.ts';
import { measure, measureSlow, median, OFFICIAL, OURS, ROOT, type Figure, type Row } from './measure.ts';

const [SIZE, ROUTE_SIZE] = [300, 10];
const INPUT = `${SIZE} Material components`;

/** The entry point of Material, its modules, and some markup that uses them. */
const WIDGETS: [entry: string, module: string, markup: (n: number) => string][] = [
  [
    'button',
    'MatButtonModule',
    (n) => `<button mat-flat-button [disabled]="total() > ${n}" (click)="add(${n})">Add</button>`,
  ],
  [
    'card',
    'MatCardModule',
    (n) =>
      `<mat-card>\n  <mat-card-title>{{ title() }} ${n}</mat-card-title>\n  <mat-card-content>{{ total() | number }}</mat-card-content>\n</mat-card>`,
  ],
  [
    'input',
    'MatInputModule',
    (n) =>
      `<mat-form-field>\n  <mat-label>Name</mat-label>\n  <input matInput [(ngModel)]="name" [maxlength]="${n}" />\n</mat-form-field>`,
  ],
  [
    'select',
    'MatSelectModule',
    (n) =>
      `<mat-select [(value)]="name">\n  @for (row of rows(); track row.id) {\n    <mat-option [value]="row.name" [disabled]="row.price > ${n}">{{ row.name }}</mat-option>\n  }\n</mat-select>`,
  ],
  [
    'checkbox',
    'MatCheckboxModule',
    (n) => `<mat-checkbox [checked]="total() > ${n}" (change)="add($event.checked ? 1 : 0)">Paid</mat-checkbox>`,
  ],
  [
    'tabs',
    'MatTabsModule',
    (n) =>
      `<mat-tab-group [selectedIndex]="${n % 2}">\n  <mat-tab label="One">{{ name() }}</mat-tab>\n  <mat-tab label="Two">@if (total(); as sum) { {{ sum }} }</mat-tab>\n</mat-tab-group>`,
  ],
  [
    'table',
    'MatTableModule',
    (n) =>
      `<table mat-table [dataSource]="rows()">\n  <ng-container matColumnDef="price">\n    <td mat-cell *matCellDef="let row">{{ row.price * ${n} }}</td>\n  </ng-container>\n  <tr mat-row *matRowDef="let row; columns: ['price']"></tr>\n</table>`,
  ],
  ['progress-bar', 'MatProgressBarModule', (n) => `<mat-progress-bar mode="determinate" [value]="total() / ${n}" />`],
];

const range = (count: number, first = 0): number[] => Array.from({ length: count }, (_, index) => first + index);

function writeComponents(directory: string, seed: number): void {
  const pick = picker(seed);
  for (const index of range(SIZE)) {
    const widgets = [...new Set(range(6).map(() => WIDGETS[pick(WIDGETS.length)]))];
    // Each holds the next one of its route.
    const child = (index + 1) % ROUTE_SIZE ? [index + 1] : [];
    const markup = [
      ...widgets.map(([, , write]) => write(1 + pick(99))),
      ...child.map((next) => `<app-part-${next} [title]="name()" />`),
    ];
    // A directory each, as `ng generate component` has it.
    writeFiles(join(directory, `part-${index}`), {
      [`part-${index}.html`]: `<label>{{ total() | number }} <input [(ngModel)]="name" /></label>\n${markup.join('\n')}\n`,
      [`part-${index}.scss`]: `$gap: ${pick(40)}px;\n:host {\n  display: block;\n  label { margin: $gap * 2; }\n}\n`,
      [`part-${index}.ts`]: `import { DecimalPipe } from '@angular/common';
import { Component, computed, input, model, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';
${widgets.map(([entry, module]) => `import { ${module} } from '@angular/material/${entry}';\n`).join('')}${child.map((next) => `import { Part${next} } from '../part-${next}/part-${next}';\n`)}
@Component({
  selector: 'app-part-${index}',
  imports: [${['DecimalPipe', 'FormsModule', ...widgets.map(([, module]) => module), ...child.map((next) => `Part${next}`)].join(', ')}],
  templateUrl: './part-${index}.html',
  styleUrl: './part-${index}.scss',
})
export class Part${index} {
  readonly title = input('Part ${index}');
  readonly name = model('');
  readonly rows = signal([{ id: 0, name: 'First', price: ${pick(99)} }]);
  readonly total = computed(() => this.rows().reduce((sum, row) => sum + row.price, 0));

  add(price: number): void {
    this.rows.update((rows) => [...rows, { id: rows.length, name: this.name(), price }]);
  }
}
`,
    });
  }
}

let installed: Workspace | undefined;
const tools = (): Workspace => (installed ??= install(LATEST_RELEASE, OURS[0]));

function application(seed: number): Workspace {
  const app = ngNew(tools(), 'bench-application', '--no-ssr');
  writeComponents(join(app.directory, 'src/app'), seed);
  const route = (index: number): string =>
    `{ path: '${index}', loadComponent: () => import('./part-${index}/part-${index}').then((it) => it.Part${index}) }`;
  app.edit('src/app/app.routes.ts', '[]', `[${range(SIZE / ROUTE_SIZE).map((index) => route(index * ROUTE_SIZE))}]`);
  return app;
}

/** The median of three cold builds with each, in turns. The workspace has its cache turned off. */
async function timeBuilds(workspace: Workspace, project: string): Promise<{ ours: Figure; official: Figure }> {
  const time = (ng: string): Promise<Figure> =>
    measureSlow(
      [process.execPath, join(tools().directory, 'node_modules/.bin', ng), 'build', project],
      workspace.directory,
    );
  const [ours, official]: Figure[][] = [[], []];
  for (const _ of range(3)) {
    ours.push(await time('ng-native'));
    official.push(await time('ng'));
  }
  const middle = (figures: Figure[]): Figure => figures.toSorted((a, b) => a.seconds - b.seconds)[1];
  return { ours: middle(ours), official: middle(official) };
}

export async function* timeApplication(_directory: string, seed: number): AsyncGenerator<Row> {
  yield { input: INPUT, job: 'ng build', ...(await timeBuilds(application(seed), 'app')) };
}

export async function* timeLibrary(_directory: string, seed: number): AsyncGenerator<Row> {
  const workspace = ngNew(tools(), 'bench-library', '--no-create-application');
  workspace.run('ng generate library parts --skip-install --skip-package-json');
  writeComponents(join(workspace.directory, 'projects/parts/src'), seed);
  workspace.write(
    'projects/parts/src/public-api.ts',
    range(SIZE)
      .map((index) => `export * from './part-${index}/part-${index}';\n`)
      .join(''),
  );
  yield { input: INPUT, job: 'ng build, library', ...(await timeBuilds(workspace, 'parts')) };
}

export async function* timeServer(_directory: string, seed: number): AsyncGenerator<Row> {
  const app = application(seed);
  const edits = {
    template: ['src/app/part-5/part-5.html', /$/, '<hr />'],
    'method body': ['src/app/part-5/part-5.ts', /void \{/, '$& void 0;'],
  } as const;
  const time = async (ng: string): Promise<Figure[]> => {
    const [port, began] = [await freePort(), performance.now()];
    const server = app.start(`${ng} serve --port ${port}`);
    try {
      await server.until(/Local:/);
      const times = [performance.now() - began];
      for (const [path, from, to] of Object.values(edits)) {
        const rebuilds: number[] = [];
        for (const _ of range(7)) {
          // The watcher takes edits in quick succession for one.
          await new Promise((resolve) => setTimeout(resolve, 1000));
          const saved = performance.now();
          app.edit(path, from, to);
          await server.until(/generation complete/);
          rebuilds.push(performance.now() - saved);
        }
        times.push(median(rebuilds));
      }
      return times.map((time) => ({ seconds: time / 1000 }));
    } finally {
      await server.stop();
    }
  };
  const [ours, official] = [await time('ng-native'), await time('ng')];
  for (const [index, step] of ['start', ...Object.keys(edits)].entries()) {
    yield { input: INPUT, job: `ng serve, ${step}`, ours: ours[index], official: official[index] };
  }
}

export async function* timeApi(directory: string, seed: number): AsyncGenerator<Row> {
  generate(directory, 100, 'standalone', seed);
  fs.writeFileSync(
    join(directory, 'api.mjs'),
    `process.env.NGC_BINARY = ${JSON.stringify(OURS[0])};
    const { compile } = await import(${JSON.stringify(join(ROOT, 'npm/src/index.ts'))});
    if (!(await compile({ project: '.' })).outputs.length) process.exit(1);`,
  );
  const [ours, official] = [
    await measure([process.execPath, 'api.mjs'], directory),
    await measureSlow([...OFFICIAL, '-p', '.'], directory),
  ];
  yield { input: '100 standalone', job: 'JavaScript API', ours, official };
}
