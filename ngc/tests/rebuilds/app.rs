//! A small application with knobs. Each knob changes one fact that other files may depend on.

use std::collections::BTreeMap;

use crate::Texts;

/// The values of each knob. With the first ones, the application has no errors.
pub const KNOBS: &[(&str, &[&str])] = &[
    ("body", &["return 1;", "const one = 1; return one;", "return 'one';"]),
    ("selector", &["'app-badge'", "'app-badge, [badge]'", "'app-other'"]),
    ("alias", &["'label'", "{ alias: 'label', required: true }", "'caption'"]),
    ("label_type", &["string", "string | null", "number"]),
    ("access", &["public", "private"]),
    ("base_input", &["@Input() tone = 1;", "@Input() tone = 2; other = 1;", "tone = 1;", "@Input() tone = '';"]),
    ("projection", &["<ng-content />", "<ng-content select=\"b\" /><ng-content />", "<app-page />"]),
    ("exports", &["[Badge, Shout]", "[Shout, Badge]", "[Badge]"]),
    ("declared", &["[Badge, Shout, Page]", "[Page, Badge, Shout]", "[Badge, Shout]"]),
    ("pipe_name", &["'shout'", "'sh' + 'out'", "'whisper'"]),
    ("bound", &["string | number", "unknown", "boolean"]),
    ("page", &["", "<p>more</p>", "<i [attr.x]=\"count() ?? 1\" ([y])=\"count\"></i>", "{{ missing }}", "@if ("]),
    ("style", &["p { color: red }", "", "p { color: blue }"]),
    ("level", &["1", "2"]),
    ("token", &["export class Token {}", "export interface Token {}"]),
    ("limit", &["declare const LIMIT: number;", "declare const LIMIT: 5;", "declare const LIMIT: string;"]),
    ("extra", &["", "export const extra = 1;", "export const extra = ;"]),
    ("shadow", &["", "export const where = 'file';"]),
    ("root_imports", &["[Shared]", "[Shared, Spare]", "[]"]),
    ("declaration", &["true", "false"]),
];

#[derive(Clone, Debug, Default)]
pub struct App(BTreeMap<&'static str, usize>);

impl App {
    pub fn set(&mut self, knob: &'static str, value: usize) {
        self.0.insert(knob, value);
    }

    pub fn texts(&self) -> Texts {
        let fill = |text: &str| {
            KNOBS.iter().fold(text.to_owned(), |text, (knob, values)| {
                text.replace(&format!("«{knob}»"), values[self.0.get(knob).copied().unwrap_or(0)])
            })
        };
        let all = FILES.iter().map(|(name, text)| (name.to_string(), fill(text)));
        all.filter(|(name, text)| !text.is_empty() || name.ends_with(".css")).collect()
    }
}

const FILES: &[(&str, &str)] = &[
    (
        "tsconfig.json",
        r#"{ "include": ["src"], "compilerOptions": { "target": "es2022", "module": "preserve", "strict": true, "rootDir": "src",
            "experimentalDecorators": true, "skipLibCheck": true, "sourceMap": true, "declaration": «declaration» } }"#,
    ),
    ("src/limit.d.ts", "«limit»"),
    ("src/extra.ts", "«extra»"),
    ("src/place.ts", "«shadow»"),
    ("src/place/index.ts", "export const where = 'directory';"),
    ("src/names.ts", "export const SELECTOR: string = «selector»; export const PIPE: string = «pipe_name»;"),
    ("src/level.ts", "export const enum Level { Low = «level», High }"),
    ("src/token.ts", "«token»"),
    ("src/index.ts", "export * from './names'; export { Token } from './token'; export { Level } from './level';"),
    ("src/counter.ts", "export class Counter { count() { «body» } }"),
    ("src/alone.ts", "import { where } from './place'; export const alone = LIMIT + 1, at = where;"),
    ("src/base.ts", "import { Directive, Input } from '@angular/core'; @Directive() export class Base { «base_input» }"),
    (
        "src/badge.ts",
        "import { Component, Input } from '@angular/core'; import { Base } from './base'; import { SELECTOR } from './index';
        @Component({ selector: SELECTOR, standalone: false, template: '«projection»' })
        export class Badge extends Base { @Input(«alias») «access» text!: «label_type»; }",
    ),
    (
        "src/shout.ts",
        "import { Pipe } from '@angular/core'; import { PIPE } from './index';
        @Pipe({ name: PIPE, standalone: false }) export class Shout { transform<T extends «bound»>(value: T) { return `${value}`; } }",
    ),
    (
        "src/page.ts",
        "import { Component, Inject } from '@angular/core'; import { Counter } from './counter'; import { Level, Token } from './index';
        @Component({ selector: 'app-page', standalone: false, templateUrl: 'page.html', styleUrl: 'page.css' })
        export class Page { counter = new Counter(); level = Level.High; constructor(@Inject('token') token: Token) {}
            count() { return this.counter.count(); } }",
    ),
    ("src/page.html", "<app-badge label=\"a\" [tone]=\"count()\">{{ level | shout }}</app-badge>«page»"),
    ("src/page.css", "«style»"),
    (
        "src/shared.ts",
        "import { NgModule } from '@angular/core'; import { Badge } from './badge'; import { Page } from './page'; import { Shout } from './shout';
        @NgModule({ declarations: «declared», exports: «exports» }) export class Shared {}",
    ),
    ("src/spare.ts", "import { Directive } from '@angular/core'; @Directive({ selector: '[spare]' }) export class Spare {}"),
    (
        "src/root.ts",
        "import { Component } from '@angular/core'; import { Shared } from './shared'; import { Spare } from './spare';
        @Component({ imports: «root_imports», template: `<app-badge [label]=\"'b' | shout\">@if (true) {<b></b><i></i>}</app-badge>` })
        export class Root {}",
    ),
];
