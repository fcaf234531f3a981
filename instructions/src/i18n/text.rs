//! A message in the two notations that translation tools read: `$localize` and Closure's `goog.getMsg`.

use ngc_diagnostics::Span;
use ngc_output::{Code, put};
use ngc_template::{IcuMessage, Message, Part, TemplateText};

use super::Values;
use crate::write::TemplateChunk;

/// A message is a flat run of these.
enum Piece<'a> {
    Text(&'a str),
    Icu(&'a IcuMessage<'a>),
    Placeholder { name: &'a str, span: Span, nested: Option<&'a Message<'a>> },
}

fn for_each_piece<'a>(parts: &'a [Part<'a>], visit: &mut impl FnMut(Piece<'a>)) {
    let placeholder = |name, span| Piece::Placeholder { name, span, nested: None };
    for part in parts {
        match part {
            Part::Text { value, .. } => visit(Piece::Text(value)),
            Part::Group(parts) => for_each_piece(parts, visit),
            Part::Interpolation { name, span, .. } => visit(placeholder(name, *span)),
            Part::Element(enclosure) | Part::Block(enclosure) => {
                visit(placeholder(enclosure.names.start, enclosure.start_span));
                if let Some(close) = enclosure.names.close {
                    for_each_piece(&enclosure.children, visit);
                    visit(placeholder(close, enclosure.end_span.unwrap_or(enclosure.start_span)));
                }
            }
            Part::Icu(icu) => visit(Piece::Icu(icu)),
            Part::IcuPlaceholder { name, icu, message } => {
                visit(Piece::Placeholder { name, span: icu.span, nested: Some(message) });
            }
        }
    }
}

/// `{VAR_PLURAL, plural, =1 {one} other {{INTERPOLATION} items}}`
fn write_icu(out: &mut String, icu: &IcuMessage) {
    out.extend(["{", icu.switch_placeholder, ", ", icu.kind, ","]);
    for (key, parts) in &icu.cases {
        out.extend([" ", key, " {"]);
        for_each_piece(parts, &mut |piece| match piece {
            Piece::Text(text) => out.push_str(text),
            Piece::Icu(icu) => write_icu(out, icu),
            Piece::Placeholder { name, .. } => out.extend(["{", &public_name(name), "}"]),
        });
        out.push('}');
    }
    out.push('}');
}

pub fn closure_text(message: &Message) -> String {
    let mut out = String::new();
    for_each_piece(&message.parts, &mut |piece| match piece {
        Piece::Text(text) => out.push_str(text),
        Piece::Icu(icu) => write_icu(&mut out, icu),
        Piece::Placeholder { name, .. } => out.extend(["{$", &camel_case(name), "}"]),
    });
    out
}

/// `` $localize`:meaning|description@@id:Hello ${"�0�"}:INTERPOLATION:!` ``. The error is the place of a placeholder
/// that has no value.
pub fn write_localize(code: &mut Code, source: &TemplateText, message: &Message, values: &Values) -> Result<(), Span> {
    // Extraction finds a message's line, and the text that a placeholder stands for, through the source map.
    let mark = |code: &mut Code, offset| {
        if source.is_in_file() {
            code.mark(source.file(), source.file_offset(offset));
        }
    };
    message.parts.first().and_then(start_of).into_iter().for_each(|start| mark(code, start));
    let mut result = Ok(());
    let (mut metadata, mut text) = (head_metadata(message), String::new());
    code.push("$localize`");
    for_each_piece(&message.parts, &mut |piece| match piece {
        Piece::Text(more) => text.push_str(more),
        Piece::Icu(icu) => write_icu(&mut text, icu),
        Piece::Placeholder { name, span, nested } => {
            write_chunk(code, &metadata, &std::mem::take(&mut text));
            match values.get(name) {
                Some(value) => {
                    code.push("${");
                    mark(code, span.start);
                    code.push(value);
                    mark(code, span.end);
                    code.push("}");
                }
                None => result = result.and(Err(span)),
            }
            metadata = public_name(name);
            if let Some(nested) = nested.filter(|nested| nested.legacy_ids.is_empty()) {
                metadata += &format!("@@{}", nested.localize_id());
            }
        }
    });
    write_chunk(code, &metadata, &text);
    code.push("`");
    result
}

fn start_of(part: &Part) -> Option<u32> {
    match part {
        Part::Text { span, .. } | Part::Interpolation { span, .. } => Some(span.start),
        Part::Group(parts) => start_of(parts.first()?),
        Part::Element(enclosure) | Part::Block(enclosure) => Some(enclosure.start_span.start),
        Part::Icu(icu) | Part::IcuPlaceholder { icu, .. } => Some(icu.span.start),
    }
}

fn head_metadata(message: &Message) -> String {
    let mut metadata = String::new();
    if !message.meaning.is_empty() {
        metadata.extend([message.meaning, "|"]);
    }
    metadata.push_str(message.description);
    if !message.custom_id.is_empty() {
        metadata.extend(["@@", message.custom_id]);
    }
    message.legacy_ids.iter().for_each(|id| metadata.extend(["␟", id]));
    metadata
}

/// Metadata stands between colons at the start, so other colons that could be taken for those are escaped.
fn write_chunk(code: &mut Code, metadata: &str, text: &str) {
    if !metadata.is_empty() {
        put!(code, ":{}:", TemplateChunk(metadata).to_string().replace(':', "\\:"));
    } else if text.starts_with(':') {
        code.push("\\");
    }
    put!(code, "{}", TemplateChunk(text));
}

/// `START_TAG_MY-EL` becomes `START_TAG_MY_EL`.
pub fn public_name(name: &str) -> String {
    name.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// `START_TAG_DIV_1` becomes `startTagDiv_1`.
pub fn camel_case(name: &str) -> String {
    let public = public_name(name).to_lowercase();
    let (words, number) = match public.rsplit_once('_') {
        Some((words, last)) if !last.is_empty() && last.bytes().all(|byte| byte.is_ascii_digit()) => {
            public.split_at(words.len())
        }
        _ => (&public[..], ""),
    };
    let mut words = words.split('_');
    let mut result = words.next().unwrap_or_default().to_owned();
    for (initial, rest) in words.filter_map(|word| word.split_at_checked(1)) {
        result.extend([&initial.to_uppercase(), rest]);
    }
    result + number
}
