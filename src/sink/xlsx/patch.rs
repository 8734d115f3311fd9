//! Setting cells in a sheet that exists. The rest of its XML is copied untouched.

use std::collections::HashMap;

use super::edits::{Edits, escaped, prefixed};
use super::splice::Splice;
use super::styles::Styles;
use crate::book::xml::{self, Node};
use crate::book::{At, Rect, same_name};
use crate::pixel::Rgb;
use crate::problem::{Fault, Place, Result};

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
    let root = document.root_element();
    let data = xml::child(root, "sheetData").ok_or_else(|| place.damaged("the sheet has no cells"))?;
    let mut patcher =
        Patcher { edits: Edits::new(&document), styles: &mut splice.styles, style_of_fill: HashMap::new(), place };

    cells.sort_by_key(|cell| cell.at);
    let rows = numbered(data, "row", |row| xml::parsed::<u32>(row, "r")?.checked_sub(1));
    for line in cells.chunk_by(|a, b| a.at.row == b.at.row) {
        let number = line[0].at.row;
        match rows.get(rows.partition_point(|row| row.0 < number)) {
            Some(&(found, row)) if found == number => patcher.set_in_row(row, line)?,
            next => patcher.add_row(data, next.map(|next| next.1), line)?,
        }
    }
    if let Some(dimension) = xml::child(root, "dimension")
        && let Some(old) = xml::attribute(dimension, "ref").and_then(Rect::parse)
    {
        let new = cells.iter().map(|cell| Rect::cell(cell.at)).fold(old, Rect::union);
        patcher.edits.set_attribute(dimension, "ref", new);
    }
    let edited = patcher.edits.finish(&patcher.place)?;
    splice.parts.insert(part, edited.into_bytes());
    splice.asks_for_recalculation = true;
    Ok(())
}

struct Patcher<'a> {
    edits: Edits<'a>,
    styles: &'a mut Styles,
    style_of_fill: HashMap<Rgb, usize>,
    place: Place,
}

impl Patcher<'_> {
    /// Adds `xml` inside `parent`: before `next`, or with none at the end.
    fn insert(&mut self, parent: Node<'_, '_>, next: Option<Node<'_, '_>>, xml: &str) {
        let xml = prefixed(parent, xml);
        match next {
            Some(next) => self.edits.insert_before(next, &xml),
            None => self.edits.append(parent, &xml),
        }
    }

    fn add_row(&mut self, data: Node<'_, '_>, next: Option<Node<'_, '_>>, line: &[NewCell]) -> Result<()> {
        let cells = line.iter().map(|cell| self.element(cell, None)).collect::<Result<String>>()?;
        self.insert(data, next, &format!("<row r=\"{}\">{cells}</row>", line[0].at.row + 1));
        Ok(())
    }

    fn set_in_row(&mut self, row: Node<'_, '_>, line: &[NewCell]) -> Result<()> {
        let old_cells = numbered(row, "c", |cell| Some(At::parse(xml::attribute(cell, "r")?)?.col));
        let mut has_grown = false;
        for cell in line {
            match old_cells.get(old_cells.partition_point(|old| old.0 < cell.at.col)) {
                Some(&(col, old)) if col == cell.at.col => {
                    let element = self.element(cell, Some(old))?;
                    self.edits.replace(old, &prefixed(row, &element));
                }
                next => {
                    let element = self.element(cell, None)?;
                    self.insert(row, next.map(|next| next.1), &element);
                    has_grown = true;
                }
            }
        }
        if has_grown {
            // It is a hint of which columns the row uses, and may now be false.
            self.edits.remove_attribute(row, "spans");
        }
        Ok(())
    }

    /// A cell's XML, to stand in place of `old`.
    fn element(&mut self, cell: &NewCell, old: Option<Node<'_, '_>>) -> Result<String> {
        if old.is_some_and(|old| xml::child(old, "f").is_some()) {
            let place = self.place.cell(cell.at);
            return Err(place.problem(Fault::Refused, "a formula is in the way", "move it, or clear the cell"));
        }
        let style = match cell.fill {
            Some(fill) => Some(*self.style_of_fill.entry(fill).or_insert_with(|| self.styles.filled(fill))),
            None => old.and_then(|old| xml::parsed(old, "s")),
        };
        let start = format!("<c r=\"{}\"{}", cell.at, style.map(|style| format!(" s=\"{style}\"")).unwrap_or_default());
        Ok(match &cell.value {
            NewValue::Number(number) => format!("{start}><v>{number}</v></c>"),
            NewValue::Text(text) => format!("{start} t=\"inlineStr\"><is><t>{}</t></is></c>", escaped(text)),
        })
    }
}

/// The children of one name, each with its place: the one that it states, or else the next.
fn numbered<'a, 'i>(
    parent: Node<'a, 'i>,
    name: &'static str,
    stated: impl Fn(Node<'a, 'i>) -> Option<u32>,
) -> Vec<(u32, Node<'a, 'i>)> {
    let mut next = 0;
    let mut placed = vec![];
    for node in xml::children(parent, name) {
        let place = stated(node).unwrap_or(next);
        placed.push((place, node));
        next = place.saturating_add(1);
    }
    placed
}
