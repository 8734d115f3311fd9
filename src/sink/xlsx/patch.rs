//! Setting cells in a sheet that exists. The rest of its XML is copied untouched.

use super::edits::{Edits, escaped, prefixed};
use super::splice::Splice;
use crate::book::xml::{self, Node};
use crate::book::{At, Rect, same_name};
use crate::pixel::Rgb;
use crate::problem::{Fault, Result};

pub struct NewCell {
    pub at: At,
    pub value: NewValue,
    /// With none, the cell keeps the style that it has.
    pub fill: Option<Rgb>,
}

pub enum NewValue {
    Number(i64),
    Text(String),
}

pub fn patch(splice: &mut Splice, sheet: &str, mut cells: Vec<NewCell>) -> Result<()> {
    let place = splice.place().sheet(sheet);
    let entry = splice.base.sheets.iter().find(|entry| same_name(&entry.name, sheet));
    let part = entry.ok_or_else(|| place.wrong("the sheet is gone", "run the command again"))?.link.part.clone();
    let text = splice.base.archive.text(&part)?;
    let document = xml::parse(&text, &place)?;
    let (root, mut edits) = (document.root_element(), Edits::new(&text));
    let data = xml::child(root, "sheetData").ok_or_else(|| place.damaged("the sheet has no cells"))?;
    cells.sort_by_key(|cell| cell.at);
    let mut styles = std::collections::HashMap::new();
    let mut element = |cell: &NewCell, old: Option<Node<'_, '_>>| {
        if old.is_some_and(|old| xml::child(old, "f").is_some()) {
            return Err(place.cell(cell.at).problem(
                Fault::Refused,
                "a formula is in the way",
                "move it, or clear the cell",
            ));
        }
        let style = cell
            .fill
            .map(|fill| *styles.entry(fill).or_insert_with(|| splice.styles.filled(fill)))
            .or_else(|| xml::parsed(old?, "s"));
        let start = format!("<c r=\"{}\"{}", cell.at, style.map(|style| format!(" s=\"{style}\"")).unwrap_or_default());
        Ok(prefixed(
            data,
            &match &cell.value {
                NewValue::Number(number) => format!("{start}><v>{number}</v></c>"),
                NewValue::Text(text) => format!("{start} t=\"inlineStr\"><is><t>{}</t></is></c>", escaped(text)),
            },
        ))
    };

    let rows = numbered(data, "row", |row| xml::parsed::<u32>(row, "r")?.checked_sub(1));
    let mut last_rows = String::new();
    for line in cells.chunk_by(|a, b| a.at.row == b.at.row) {
        let number = line[0].at.row;
        let next = rows.get(rows.partition_point(|row| row.0 < number));
        let Some(&(_, row)) = next.filter(|row| row.0 == number) else {
            let inside = line.iter().map(|cell| element(cell, None)).collect::<Result<String>>()?;
            let new =
                [prefixed(data, &format!("<row r=\"{}\">", number + 1)), inside, prefixed(data, "</row>")].concat();
            next.map_or_else(|| last_rows += &new, |next| edits.insert(next.1.range().start, &*new));
            continue;
        };
        let (old, mut last_cells) =
            (numbered(row, "c", |cell| Some(At::parse(xml::attribute(cell, "r")?)?.col)), String::new());
        for cell in line {
            match old.get(old.partition_point(|old| old.0 < cell.at.col)) {
                Some(&(col, node)) if col == cell.at.col => edits.replace(node.range(), element(cell, Some(node))?),
                Some((_, node)) => edits.insert(node.range().start, element(cell, None)?),
                None => last_cells += &element(cell, None)?,
            }
        }
        // A row's spans are a hint that new cells could make false.
        let has_new = line.iter().any(|cell| old.binary_search_by_key(&cell.at.col, |old| old.0).is_err());
        row.attributes()
            .filter(|attribute| has_new && attribute.name() == "spans")
            .for_each(|spans| edits.replace(spans.range(), ""));
        edits.append(row, &last_cells);
    }
    edits.append(data, &last_rows);
    let declared =
        xml::child(root, "dimension").and_then(|node| Some((node, Rect::parse(xml::attribute(node, "ref")?)?)));
    if let Some((node, old)) = declared {
        edits.set_attribute(node, "ref", cells.iter().map(|cell| Rect::cell(cell.at)).fold(old, Rect::union));
    }
    splice.parts.insert(part, edits.finish().into_bytes());
    Ok(())
}

/// The children of one name, each with its place: the one that it states, or else the next.
fn numbered<'a, 'i>(
    parent: Node<'a, 'i>,
    name: &'static str,
    stated: impl Fn(Node<'a, 'i>) -> Option<u32>,
) -> Vec<(u32, Node<'a, 'i>)> {
    let placed = xml::children(parent, name).scan(0, |next: &mut u32, node| {
        let place = stated(node).unwrap_or(*next);
        *next = place.saturating_add(1);
        Some((place, node))
    });
    placed.collect()
}
