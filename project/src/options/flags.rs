use std::path::Path;

use clap::builder::FalseyValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::Value;

use super::Json;
use super::catalog::{self, Kind};
use crate::path::resolve;

/// The flags that `--help` lists. All the others work too.
const DOCUMENTED: [(&str, &str); 6] = [
    ("declaration", "Write .d.ts files"),
    ("incremental", "Keep a cache, and do only what has changed since"),
    ("noCheck", "Skip type checking"),
    ("noEmit", "Write nothing"),
    ("outDir", "The directory to write to"),
    ("sourceMap", "Write source maps"),
];

/// TypeScript's options as given on the command line, where they override the tsconfig.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    options: Json,
    /// Whether Sass and Less files are taken for CSS, as ngc takes them.
    pub raw_styles: bool,
}

const RAW_STYLES: &str = "rawStyles";

impl Flags {
    /// Sets an option to a value that is valid for it. A path must be absolute, and `null` unsets the option.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.options.insert(name.to_owned(), value.into());
        self
    }

    pub(crate) fn apply(&self, options: &mut Json) {
        if self.options.get("declaration") == Some(&Value::Bool(false)) {
            let dependents = ["composite", "declarationDir", "declarationMap", "isolatedDeclarations"];
            options.retain(|name, _| !dependents.contains(&name.as_str()));
        }
        options.extend(self.options.clone());
    }
}

fn flags() -> impl Iterator<Item = (&'static str, Kind)> {
    // `pretty` concerns the command line's own output.
    catalog::all().filter(|&(name, kind)| name != "pretty" && !matches!(kind, Kind::Mapping | Kind::Plugins))
}

fn parse(name: &str, kind: Kind, text: &str) -> Result<Value, String> {
    let value = match kind {
        _ if text == "null" => Value::Null,
        Kind::Boolean | Kind::Number => text.parse().unwrap_or_else(|_| text.into()),
        Kind::Texts | Kind::Paths => text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect(),
        _ => text.into(),
    };
    let working_directory = std::path::absolute(Path::new(".")).map_err(|error| error.to_string())?;
    catalog::check(name, value, |path| resolve(&working_directory, path)).map_err(|(_, message)| message)
}

impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        let raw_styles = Arg::new(RAW_STYLES).long(RAW_STYLES).env("NGC_RAW_STYLES").action(ArgAction::SetTrue);
        let raw_styles = raw_styles.value_parser(FalseyValueParser::new());
        command.arg(raw_styles.help("Paste Sass and Less files in uncompiled, as ngc does")).args(flags().map(
            |(name, kind)| {
                let flag = Arg::new(name)
                    .long(name)
                    .value_name(if kind == Kind::Boolean { "BOOL" } else { "VALUE" })
                    .overrides_with(name)
                    .help_heading("TypeScript options (any option of a tsconfig works)")
                    .value_parser(move |text: &str| parse(name, kind, text));
                let flag =
                    if kind == Kind::Boolean { flag.num_args(0..=1).default_missing_value("true") } else { flag };
                match DOCUMENTED.iter().find(|(documented, _)| *documented == name) {
                    Some((_, help)) => flag.help(help),
                    None => flag.hide(true),
                }
            },
        ))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |(name, _): (&str, _)| Some((name.to_owned(), matches.get_one::<Value>(name)?.clone()));
        Ok(Self { options: flags().filter_map(given).collect(), raw_styles: matches.get_flag(RAW_STYLES) })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let later = Self::from_arg_matches(matches)?;
        self.options.extend(later.options);
        self.raw_styles |= later.raw_styles;
        Ok(())
    }
}
