//! An edit that changes what a name in another file resolves to recompiles that file.

use crate::{Directory, build_and_write, texts};

const TSCONFIG: &str = r#"{ "include": ["*.ts"], "compilerOptions": { "target": "es2022", "module": "preserve",
    "lib": ["es2022"], "types": [], "skipLibCheck": true } }"#;

#[test]
fn merged_and_indirect_declarations_are_followed() {
    let mut sources = texts([
        ("tsconfig.json", TSCONFIG),
        ("modes.ts", "export const enum Mode { On = 1 } export enum Plain { On } export interface Map {}"),
        ("augment.ts", "export {}; declare module './modes' { const enum Mode { Off = 2 } }"),
        ("barrel.ts", "export * from './modes';"),
        ("loader.ts", "export const load = () => import('./modes');"),
        ("indirect.ts", "import { load } from './loader'; load().then((module) => module.Mode.On);"),
        ("plain.ts", "import { load } from './loader'; load().then((module) => module.Plain.On);"),
        ("direct.ts", "import { Map, Mode } from './modes'; export const values = [Mode.Off, Map];"),
        ("exports.ts", "export { Plain } from './barrel';"),
    ]);
    let edits = [
        ("modes.ts", "On = 1", "On = 5", "indirect.js"),
        ("augment.ts", "Off = 2", "Off = 6", "direct.js"),
        ("barrel.ts", "export *", "export type *", "exports.js"),
        ("modes.ts", "export enum Plain", "export const enum Plain", "plain.js"),
        ("modes.ts", "interface Map", "class Map", "direct.js"),
    ];
    let directory = Directory::with(&sources);
    let mut compiler = directory.open("out");
    build_and_write(&mut compiler);
    for (name, old, new, affected) in edits {
        let (old_sources, old_outputs) = (sources.clone(), directory.outputs("out"));
        sources.insert(name.to_owned(), sources[name].replace(old, new));
        compiler.update(&directory.change(&old_sources, &sources)).unwrap();
        let build = build_and_write(&mut compiler);
        assert_eq!(directory.report(&compiler, &build), "");

        build_and_write(&mut directory.open("clean"));
        assert_eq!(directory.outputs("out"), directory.outputs("clean"), "after `{new}`");
        assert_ne!(directory.outputs("out")[affected], old_outputs[affected], "after `{new}`");
    }
}
