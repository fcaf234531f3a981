//! Angular's changes, made by hand.

use ngc_diagnostics::{Location, Span};
use ngc_lowering::{Changes, ClassChanges, Lowered, Lowering, StaticMember};
use ngc_output::Code;
use ngc_program::Program;

use crate::{ASSIGNED, LEGACY, load, lower, root};

const SOURCE: &str = "\
import { Component } from '@angular/core';
import { Base, Flag, LIMIT, decorate } from './library';
export * from './between';
import { Deferred } from './deferred';

@decorate
@Component({ providers: [<any>{ flag: Flag.On, make: (a: number) => Widget }], imports: [Deferred, LIMIT] })
export class Widget {
  constructor(base: Base) { Widget.name; }
}
";

fn find(text: &str) -> Span {
    let start = SOURCE.find(text).unwrap() as u32;
    Span::new(start, start + text.len() as u32)
}

fn changes(program: &Program) -> Changes {
    let mut definition = Code::from("i0.define(Widget, Base, _c0, ");
    definition.copy(SOURCE, Location::new(root(program).file, find("[<any>").to(find("Widget }]"))));
    definition.push(")");
    let class = ClassChanges {
        span: Span::at(SOURCE.len() as u32 - 1),
        members: vec![StaticMember { name: "ɵcmp", value: definition }],
        after: "i0.register(Widget);".into(),
    };
    Changes {
        imports: "import * as i0 from \"@angular/core\";\n".into(),
        hoisted: "const _c0 = [];\n".into(),
        classes: vec![class],
        removed_decorators: vec![find("@Component").to(find("LIMIT] })"))],
        kept_imports: vec!["Base".into()],
        removed_imports: vec![find("import { Deferred } from './deferred';")],
        ..Changes::default()
    }
}

#[test]
fn generated_code_is_placed_and_what_it_quotes_is_lowered() {
    let program = load("a.ts", SOURCE, &[LEGACY, ASSIGNED]);
    insta::assert_snapshot!(lower(&program, changes(&program))[0].text);
}

#[test]
fn typescript_gets_the_same_changes() {
    let program = load("a.ts", SOURCE, &[LEGACY, r#""module": "commonjs""#]);
    let Lowered::ForTypeScript(rewritten) = Lowering::new(&program).lower(root(&program), changes(&program)) else {
        panic!("CommonJS is left to TypeScript");
    };
    insta::assert_snapshot!(rewritten.text());
}
