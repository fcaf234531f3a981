/// The manual's page of codes, in which each has a heading like `### NG8002: Unknown property`.
const PAGE: &str = include_str!("../../docs/errors.md");

/// What the manual says of a code, which may be written as in a report, or as just its number.
pub fn explain(code: &str) -> Result<String, String> {
    let upper = code.to_ascii_uppercase();
    if upper.starts_with("TS") {
        return Err(format!("{upper} is one of TypeScript's codes. Only Angular's are explained here."));
    }
    let heading = format!("NG{}: ", upper.trim_start_matches("NG").trim_start_matches("99"));
    let section = PAGE.split("\n### ").find(|section| section.starts_with(&heading));
    let text = section.and_then(|section| section.split("\n## ").next());
    text.map(str::to_owned).ok_or_else(|| format!("'{code}' is not a code that this compiler reports."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_is_explained() {
        let declarations = include_str!("../../diagnostics/src/code.rs").lines();
        let numbers: Vec<_> = declarations.filter_map(|line| line.split_once(" = ")?.1.strip_suffix(',')).collect();
        let missing: Vec<_> = numbers.iter().filter(|number| explain(number).is_err()).collect();
        assert!(missing.is_empty(), "{missing:?}");
        assert_eq!(PAGE.matches("\n### ").count(), numbers.len());
    }

    #[test]
    fn a_section_ends_before_the_next_heading() {
        assert_eq!(explain("ng1100").unwrap().lines().filter(|line| !line.is_empty()).count(), 2);
        assert_eq!(explain("NG998005"), explain("8005"));
    }
}
