// Writes the tables in this directory from an installed @angular/compiler:
//
//     node template/data/extract.ts path/to/node_modules/@angular/compiler
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

type Tables = {
  SCHEMA: string[];
  _ATTR_TO_PROP: Map<string, string>;
};

const tables: Tables = await import(pathToFileURL(resolve(process.argv[2], 'fesm2022/compiler.mjs')).href);

function write(name: string, heading: string, rows: string[][]): void {
  const lines = [`# ${heading} Written by extract.ts.`, ...rows.map((row) => row.join(' '))];
  writeFileSync(new URL(name, import.meta.url), `${lines.join('\n')}\n`);
}

const events = new Set<string>();
const elements = tables.SCHEMA.map((entry) => {
  const [heading, list] = entry.split('|');
  const [names, parent] = heading.toLowerCase().split('^');
  const members = list.split(',').filter(Boolean);
  members.filter((member) => member.startsWith('*')).forEach((event) => events.add(event.slice(1)));
  const properties = members.filter((member) => !member.startsWith('*')).map((name) => name.replace(/^[!#%]/, ''));
  return [names, parent || '-', ...properties];
});
write('elements.txt', 'Elements, the one whose properties they inherit, and their own properties.', elements);
write(
  'events.txt',
  'The events of all elements.',
  [...events].sort().map((event) => [event]),
);
write('property-names.txt', 'Attributes, and the properties behind them.', [...tables._ATTR_TO_PROP]);
