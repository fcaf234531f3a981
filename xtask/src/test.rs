use anyhow::{Result, ensure};

use crate::node::{Profile, create_node_command, install_packages};
use crate::shell::{cargo, command, run, run_inspecting};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Quick,
    Full,
}

#[derive(Default)]
struct Counts {
    passed: u32,
    failed: u32,
}

pub fn test(depth: Depth) -> Result<()> {
    install_packages()?;
    run(&mut cargo(["fmt", "--all", "--check"]))?;
    run(&mut cargo(["clippy", "--workspace", "--all-targets", "--locked", "--", "--deny", "warnings"]))?;
    run(command("node").args(["node_modules/oxfmt/bin/oxfmt", "--check", "**/*.ts"]))?;
    run(command("node").args(["node_modules/oxlint/bin/oxlint", "--deny-warnings"]))?;
    run(command("node").args(["node_modules/typescript7/bin/tsc", "--project", "tsconfig.json"]))?;

    let mut counts = Counts::default();
    let mut unit = cargo(["test", "--workspace", "--exclude", "xtask", "--no-fail-fast", "--", "--quiet"]);
    if depth == Depth::Full {
        unit.arg("--include-ignored").env("NGC_TEST_FULL", "true");
    }
    let unit_passed = run_inspecting(&mut unit, |line| counts.add_cargo_line(line))?;

    run(&mut cargo(["build", "--package", "ngc"]))?;
    let mut end_to_end = create_node_command(Profile::Debug);
    end_to_end.args(["--test", "--test-reporter=spec", "tests/*.test.ts"]);
    if depth == Depth::Full {
        end_to_end.env("NGC_TEST_FULL", "true");
    }
    let end_to_end_passed = run_inspecting(&mut end_to_end, |line| counts.add_node_line(line))?;

    let is_ok = unit_passed && end_to_end_passed;
    let verdict = if is_ok { "ok" } else { "FAILED" };
    println!("\ntest result: {verdict}. {} passed; {} failed", counts.passed, counts.failed);
    ensure!(is_ok, "some tests failed");
    Ok(())
}

pub fn test_releases(versions: &[String]) -> Result<()> {
    install_packages()?;
    run(&mut cargo(["build", "--package", "ngc"]))?;
    run(create_node_command(Profile::Debug)
        .args(["--test", "--test-reporter=spec", "tests/releases.test.ts", "tests/security.test.ts"])
        .arg("tests/random-syntax.test.ts")
        .env("NGC_TEST_RELEASES", versions.join(",")))
}

impl Counts {
    /// `test result: ok. 2 passed; 0 failed; …`
    fn add_cargo_line(&mut self, line: &str) {
        if let ["test", "result:", _, passed, "passed;", failed, ..] = line.split(' ').collect::<Vec<_>>()[..] {
            self.passed += passed.parse().unwrap_or(0);
            self.failed += failed.parse().unwrap_or(0);
        }
    }

    /// `ℹ pass 2`
    fn add_node_line(&mut self, line: &str) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["ℹ", "pass", count] => self.passed += count.parse().unwrap_or(0),
            ["ℹ", "fail" | "cancelled", count] => self.failed += count.parse().unwrap_or(0),
            _ => {}
        }
    }
}
