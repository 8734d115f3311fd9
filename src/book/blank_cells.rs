//! A quick reader for an xlsx sheet whose cells have only styles, as those of a frame or of pixel art do.
//!
//! It knows only the usual spellings of such a cell. Any other sheet is left to the XML parser.

use memchr::{memchr, memmem};

use super::At;

/// Gives `take` each cell's address and style, and returns the XML without those cells. If it returns none, the sheet
/// has something else among its rows, and what `take` got is to be thrown away.
pub fn split(xml: &[u8], mut take: impl FnMut(At, u16)) -> Option<Vec<u8>> {
    const START: &[u8] = b"<sheetData>";
    let (head, mut rest) = xml.split_at(memmem::find(xml, START)? + START.len());
    // What was found may be inside a comment.
    if memmem::find(head, b"<!").is_some() {
        return None;
    }
    let mut skeleton = head.to_vec();
    loop {
        if let Some(attributes) = rest.strip_prefix(b"<c r=\"") {
            let (at, style, after) = blank_cell(attributes)?;
            take(at, style);
            rest = after;
        } else if rest.starts_with(b"<row ") || rest.starts_with(b"</row>") {
            let (tag, after) = rest.split_at(memchr(b'>', rest)? + 1);
            skeleton.extend(tag);
            rest = after;
        } else {
            skeleton.extend(rest.starts_with(b"</sheetData>").then_some(rest)?);
            return Some(skeleton);
        }
    }
}

/// Reads from the start of a cell's address to the cell's end, and also returns the text after that.
fn blank_cell(text: &[u8]) -> Option<(At, u16, &[u8])> {
    let (address, rest) = until_quote(text)?;
    let (style, rest) = match rest.strip_prefix(b" s=\"") {
        Some(rest) => until_quote(rest)?,
        None => (&b"0"[..], rest),
    };
    let digit = |byte: u8| byte.is_ascii_digit().then(|| u16::from(byte - b'0'));
    let style = style.iter().try_fold(0_u16, |number, &byte| number.checked_mul(10)?.checked_add(digit(byte)?))?;
    let rest = rest.strip_prefix(b" t=\"n\"").unwrap_or(rest);
    let rest =
        rest.strip_prefix(b"/>").or_else(|| rest.strip_prefix(b" />")).or_else(|| rest.strip_prefix(b"></c>"))?;
    Some((At::of_bytes(address.iter().copied())?, style, rest))
}

fn until_quote(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = text.iter().position(|&byte| byte == b'"')?;
    Some((&text[..end], &text[end + 1..]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(200))]

        #[test]
        fn it_finds_what_a_tree_parser_does_or_gives_up(
            cells in prop::collection::vec((0..2000u32, 0..900u32, prop::option::of(any::<u16>()), 0..5usize), 0..6),
            cut in 0..400usize,
        ) {
            let endings = ["/>", " />", " t=\"n\"></c>", " t=\"n\" />", "><v>1</v></c>"];
            let spelt = |&(row, col, style, ending): &(u32, u32, Option<u16>, usize)| {
                let style = style.map(|style| format!(" s=\"{style}\"")).unwrap_or_default();
                format!("<c r=\"{}\"{style}{}", At::new(row, col), endings[ending])
            };
            let sheet = |cells: String| format!("<w><sheetData><row r=\"1\">{cells}</row></sheetData><end/></w>");
            let xml = sheet(cells.iter().map(spelt).collect());
            let mut found = vec![];
            let skeleton = split(xml.as_bytes(), |at, style| found.push((at.to_string(), style.to_string())));
            split(&xml.as_bytes()[..cut.min(xml.len())], |_, _| {});

            prop_assert_eq!(&skeleton, &(!xml.contains("<v>")).then(|| sheet(String::new()).into_bytes()));
            let document = roxmltree::Document::parse(&xml).unwrap();
            let parsed = document.descendants().filter(|node| node.has_tag_name("c"));
            let parsed = parsed.map(|node| (node.attribute("r").unwrap().into(), node.attribute("s").unwrap_or("0").into()));
            prop_assert!(skeleton.is_none() || parsed.eq(found));
        }
    }
}
