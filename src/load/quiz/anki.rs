//! The notes that Anki exports as plain text, under lines such as `#separator:tab`.

use std::collections::HashMap;

use crate::book::rich_text::Script;
use crate::book::{At, Sheet, SheetBuilder};
use crate::load::text::layout::push_row;
use crate::load::text::prose;
use crate::problem::Result;

const SEPARATORS: [(&str, u8); 6] =
    [("tab", b'\t'), ("comma", b','), ("semicolon", b';'), ("space", b' '), ("pipe", b'|'), ("colon", b':')];
const HEADERS: [&str; 9] =
    ["separator", "html", "tags", "columns", "notetype", "deck", "notetype column", "deck column", "tags column"];
/// A gap in a cloze note, as the pupil sees it.
const GAP: &str = "____";

fn header(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix('#')?.split_once(':').filter(|(key, _)| HEADERS.contains(key) || *key == "guid column")
}

pub fn is_export(text: &str) -> bool {
    text.lines().next().and_then(header).is_some()
}

/// A table of each note's first two fields, on the row that a spreadsheet would put it on.
pub fn sheet(text: &str, mut builder: SheetBuilder) -> Result<Sheet> {
    let headers: HashMap<&str, &str> = text.lines().map_while(header).collect();
    let header_rows = text.lines().map_while(header).count();
    let body = text.splitn(header_rows + 1, '\n').nth(header_rows).unwrap_or_default();
    let named = headers.get("separator").copied().unwrap_or("tab");
    let known = SEPARATORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(named.trim()));
    let separator = known.map(|&(_, byte)| byte).or(named.bytes().next()).filter(u8::is_ascii).unwrap_or(b'\t');
    let is_html = headers.get("html").is_some_and(|html| html.trim() == "true");
    // These columns hold a note's deck, tags and the like. They are numbered from 1.
    let other_columns: Vec<usize> = headers
        .iter()
        .filter(|(key, _)| key.ends_with(" column"))
        .filter_map(|(_, column)| column.trim().parse().ok())
        .collect();

    push_row(&mut builder, header_rows as u32 - 1, ["Question", "Answer"])?;
    for (row, fields) in prose::rows(body, separator) {
        let row = header_rows as u32 + row;
        let mut fields =
            (1..).zip(&fields).filter(|(column, _)| !other_columns.contains(column)).map(|(_, field)| field);
        let [front, back] = [fields.next(), fields.next()].map(Option::unwrap_or_default);
        if is_html && front.contains("<img") {
            let place = builder.place().cell(At::new(row, 0));
            return Err(place.wrong("this note asks about a picture, which a lesson cannot show", "export the others"));
        }
        let [front, back] =
            [front, back].map(|field| without_sounds(&if is_html { plain(field) } else { field.into() }));
        let (question, answer) = cloze(&front).unwrap_or((front, back));
        push_row(&mut builder, row, [&*question, &*answer])?;
    }
    Ok(builder.finish())
}

/// The text that some HTML shows.
fn plain(html: &str) -> String {
    let mut pieces = html.split('<');
    let decoded = |text: &str| html_escape::decode_html_entities(text).into_owned();
    let (mut shown, mut script) = (decoded(pieces.next().unwrap_or_default()), Script::Plain);
    for piece in pieces {
        let Some((tag, text)) = piece.split_once('>') else {
            shown.extend(["<", &decoded(piece)]);
            continue;
        };
        match tag.split([' ', '/']).find(|name| !name.is_empty()).unwrap_or_default() {
            "sup" | "sub" if tag.starts_with('/') => script = Script::Plain,
            "sup" => script = Script::Raised,
            "sub" => script = Script::Lowered,
            "br" | "div" | "p" | "li" => shown.push(' '),
            _ => {}
        }
        shown += &script.spell(&decoded(text));
    }
    shown.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn without_sounds(field: &str) -> String {
    let mut pieces = field.split("[sound:");
    let first = pieces.next().unwrap_or_default();
    [first].into_iter().chain(pieces.map(|piece| piece.split_once(']').map_or("", |(_, rest)| rest))).collect()
}

/// Splits a cloze such as `{{c1::Paris}} is in France` into a question with gaps and its answer.
fn cloze(front: &str) -> Option<(String, String)> {
    let mut pieces = front.split("{{c");
    let (mut question, mut fillings) = (pieces.next()?.to_owned(), vec![]);
    for piece in pieces {
        let (inside, rest) = piece.split_once("}}")?;
        fillings.push(inside.split("::").nth(1)?);
        question.extend([GAP, rest]);
    }
    (!fillings.is_empty()).then(|| (question, fillings.join(", ")))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(300))]

        #[test]
        fn a_text_comes_back_from_its_html(text in "[a-z<>&\"é;#]{1,6}( [a-z<>&]{1,6}){0,2}", noise in "[<>/{}:c1su p&;]{0,16}") {
            prop_assert_eq!(plain(&format!("<div><b class=\"x\">{}</b>&nbsp;</div>", html_escape::encode_safe(&text))), text);
            prop_assert!(cloze(&plain(&noise)).is_none_or(|(question, _)| question.contains(GAP)));
        }
    }
}
