//! The names of a message's placeholders.

use rustc_hash::FxHashMap;

use crate::{Placeholders, Strings};

/// Gives equal things one name, and numbers the different things that would share one.
pub struct Names<'s> {
    strings: &'s Strings,
    uses: FxHashMap<String, u32>,
    /// By the name that was asked for and what it stands for.
    given: FxHashMap<(String, Vec<&'s str>), &'s str>,
}

impl<'s> Names<'s> {
    pub fn new(strings: &'s Strings) -> Self {
        Self { strings, uses: FxHashMap::default(), given: FxHashMap::default() }
    }

    pub fn fresh(&mut self, base: String) -> &'s str {
        let uses = self.uses.entry(base.clone()).or_default();
        *uses += 1;
        self.strings.keep(if *uses == 1 { base } else { format!("{base}_{}", *uses - 1) })
    }

    pub fn shared(&mut self, base: String, content: Vec<&'s str>) -> &'s str {
        let key = (base, content);
        self.given.get(&key).copied().unwrap_or_else(|| {
            let name = self.fresh(key.0.clone());
            self.given.insert(key, name);
            name
        })
    }

    pub fn element(&mut self, tag: &'s str, mut attributes: Vec<(&'s str, &'s str)>) -> Placeholders<'s> {
        attributes.sort_unstable();
        let content = attributes.into_iter().flat_map(|(name, value)| [name, value]).chain([tag]).collect();
        let upper = tag.to_uppercase();
        let base = well_known(&upper).map_or_else(|| format!("TAG_{upper}"), String::from);
        if crate::html::is_void(tag) {
            return Placeholders { start: self.shared(base, content), close: None };
        }
        let start = self.shared(format!("START_{base}"), content);
        Placeholders { start, close: Some(self.shared(format!("CLOSE_{base}"), vec![tag])) }
    }

    pub fn block(&mut self, name: &str, mut parameters: Vec<&'s str>) -> Placeholders<'s> {
        parameters.sort_unstable();
        let base = name.to_uppercase().replace(|character: char| !character.is_ascii_alphanumeric(), "_");
        let start = self.shared(format!("START_BLOCK_{base}"), parameters);
        Placeholders { start, close: Some(self.shared(format!("CLOSE_BLOCK_{base}"), Vec::new())) }
    }

    pub fn interpolation(&mut self, expression: &'s str) -> &'s str {
        let base = chosen_name(expression).filter(|name| !name.is_empty()).unwrap_or("INTERPOLATION");
        self.shared(base.to_uppercase(), vec![expression])
    }
}

/// The name in a comment of the form `// i18n(ph="name")`.
fn chosen_name(expression: &str) -> Option<&str> {
    let mut rest = expression;
    for marker in ["//", "i18n", "(", "ph", "="] {
        rest = rest.split_once(marker)?.1;
    }
    let rest = rest.rsplit_once(')')?.0;
    // The last pair of equal quotes.
    rest.rmatch_indices(['"', '\'']).find_map(|(at, quote)| Some(rest[at + 1..].split_once(quote)?.0))
}

/// `SUBSTRIPT` is how Angular spells it, and translations depend on that.
fn well_known(tag: &str) -> Option<&'static str> {
    Some(match tag {
        "A" => "LINK",
        "B" => "BOLD_TEXT",
        "BR" => "LINE_BREAK",
        "EM" => "EMPHASISED_TEXT",
        "H1" => "HEADING_LEVEL1",
        "H2" => "HEADING_LEVEL2",
        "H3" => "HEADING_LEVEL3",
        "H4" => "HEADING_LEVEL4",
        "H5" => "HEADING_LEVEL5",
        "H6" => "HEADING_LEVEL6",
        "HR" => "HORIZONTAL_RULE",
        "I" => "ITALIC_TEXT",
        "LI" => "LIST_ITEM",
        "LINK" => "MEDIA_LINK",
        "OL" => "ORDERED_LIST",
        "P" => "PARAGRAPH",
        "Q" => "QUOTATION",
        "S" => "STRIKETHROUGH_TEXT",
        "SMALL" => "SMALL_TEXT",
        "SUB" => "SUBSTRIPT",
        "SUP" => "SUPERSCRIPT",
        "TBODY" => "TABLE_BODY",
        "TD" => "TABLE_CELL",
        "TFOOT" => "TABLE_FOOTER",
        "TH" => "TABLE_HEADER_CELL",
        "THEAD" => "TABLE_HEADER",
        "TR" => "TABLE_ROW",
        "TT" => "MONOSPACED_TEXT",
        "U" => "UNDERLINED_TEXT",
        "UL" => "UNORDERED_LIST",
        _ => return None,
    })
}
