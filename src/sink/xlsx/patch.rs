//! Setting cells in a sheet that exists. The rest of its XML is copied untouched.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::edits::{Edits, prefixed};
use super::sheet_data::{check_length, put_value};
use super::splice::Splice;
use super::styles::Styles;
use crate::book::model::Value;
use crate::book::xml::{self, Node};
use crate::book::{At, Rect, package, same_name};
use crate::pixel::Rgb;
use crate::problem::{Fault, Place, Result};

pub struct NewCell {
    pub at: At,
    pub value: Value,
    pub fill: NewFill,
}

/// But for `Like`, the rest of a cell's style stays as it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NewFill {
    Kept,
    #[cfg_attr(not(feature = "page"), allow(dead_code))]
    Cleared,
    Solid(Rgb),
    /// The whole style that another cell of the sheet had.
    #[cfg_attr(not(feature = "page"), allow(dead_code))]
    Like(At),
}

pub fn patch(splice: &mut Splice, sheet: &str, mut cells: Vec<NewCell>) -> Result<()> {
    cells.sort_by_key(|cell| cell.at);
    let place = splice.place().sheet(sheet);
    let entry = splice.base.sheets.iter().find(|entry| same_name(&entry.name, sheet));
    let part = entry.ok_or_else(|| place.wrong("the sheet is gone", "try again"))?.rel.part.clone();
    let text = splice.base.archive.text(&part)?;
    let document = xml::parse(&text, &place)?;
    let root = document.root_element();
    let data = xml::child(root, "sheetData").ok_or_else(|| place.damaged("the sheet has no cells"))?;
    let fixed = fixed_ranges(splice, &part, data, &place)?;
    if let Some((at, what)) = cells
        .iter()
        .find_map(|cell| fixed.iter().find(|(range, _)| range.contains(cell.at)).map(|(_, what)| (cell.at, what)))
    {
        let help = "change it in a spreadsheet program";
        return Err(place.cell(at).problem(Fault::Refused, format!("{what} is in the way"), help));
    }
    let rows = numbered(data, "row", |row| xml::parsed::<u32>(row, "r")?.checked_sub(1));
    let models = cells.iter().filter_map(|cell| if let NewFill::Like(at) = cell.fill { Some(at) } else { None });
    let mut patcher = Patcher {
        model_styles: models.filter_map(|at| Some((at, style_at(&rows, at)?))).collect(),
        edits: Edits::new(&document),
        styles: &mut splice.styles,
        column_styles: xml::items(root, "cols").filter_map(column_style).collect(),
        refilled: HashMap::new(),
        place,
    };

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
    Ok(())
}

/// The ranges that other parts of the workbook depend on, each with a description. Changing one would break the file.
fn fixed_ranges(splice: &Splice, part: &str, data: Node<'_, '_>, place: &Place) -> Result<Vec<(Rect, &'static str)>> {
    let range_of = |node: Node<'_, '_>| xml::attribute(node, "ref").and_then(Rect::parse);
    let formulas = data.descendants().filter(|node| node.tag_name().name() == "f");
    let arrays = formulas.filter(|formula| matches!(xml::attribute(*formula, "t"), Some("array" | "dataTable")));
    let mut ranges: Vec<_> = arrays.filter_map(range_of).map(|range| (range, "a formula")).collect();
    let archive = &splice.base.archive;
    for rel in package::rels(archive, part)?.iter().filter(|rel| rel.kind == "table") {
        let text = archive.text(&rel.part)?;
        let document = xml::parse(&text, place)?;
        let table = document.root_element();
        if let Some(range) = range_of(table).filter(|_| xml::attribute(table, "headerRowCount") != Some("0")) {
            ranges.push((range.sides()[0], "the header of a table"));
        }
    }
    Ok(ranges)
}

fn cells_of<'a, 'i>(row: Node<'a, 'i>) -> Vec<(u32, Node<'a, 'i>)> {
    numbered(row, "c", |cell| Some(At::parse(xml::attribute(cell, "r")?)?.col))
}

fn style_at(rows: &[(u32, Node<'_, '_>)], at: At) -> Option<usize> {
    let &(_, row) = rows.iter().find(|(number, _)| *number == at.row)?;
    xml::parsed(cells_of(row).into_iter().find(|(col, _)| *col == at.col)?.1, "s")
}

fn column_style(column: Node<'_, '_>) -> Option<(RangeInclusive<u32>, usize)> {
    let [first, last] = ["min", "max"].map(|end| xml::parsed::<u32>(column, end)?.checked_sub(1));
    Some((first?..=last?, xml::parsed(column, "style")?))
}

struct Patcher<'a> {
    edits: Edits<'a>,
    styles: &'a mut Styles,
    column_styles: Vec<(RangeInclusive<u32>, usize)>,
    model_styles: HashMap<At, usize>,
    /// What each style becomes with another fill.
    refilled: HashMap<(usize, Option<Rgb>), usize>,
    place: Place,
}

impl Patcher<'_> {
    fn add_row(&mut self, data: Node<'_, '_>, next: Option<Node<'_, '_>>, line: &[NewCell]) -> Result<()> {
        let cells = line.iter().map(|cell| self.element(cell, None, None)).collect::<Result<String>>()?;
        let row = format!("<row r=\"{}\">{cells}</row>", line[0].at.row + 1);
        self.edits.insert_into(data, next, &prefixed(data, &row));
        Ok(())
    }

    fn set_in_row(&mut self, row: Node<'_, '_>, line: &[NewCell]) -> Result<()> {
        let old_cells = cells_of(row);
        let row_style = xml::parsed(row, "s").filter(|_| xml::attribute(row, "customFormat").is_some_and(xml::is_true));
        let mut has_grown = false;
        for cell in line {
            match old_cells.get(old_cells.partition_point(|old| old.0 < cell.at.col)) {
                Some(&(col, old)) if col == cell.at.col => {
                    let element = self.element(cell, Some(old), row_style)?;
                    self.edits.replace(old, &prefixed(row, &element));
                }
                next => {
                    let element = self.element(cell, None, row_style)?;
                    self.edits.insert_into(row, next.map(|next| next.1), &prefixed(row, &element));
                    has_grown = true;
                }
            }
        }
        if has_grown {
            // `spans` is a hint of which columns the row uses, and may now be wrong.
            self.edits.remove_attribute(row, "spans");
        }
        Ok(())
    }

    /// The XML of a cell that replaces `old`.
    fn element(&mut self, cell: &NewCell, old: Option<Node<'_, '_>>, row_style: Option<usize>) -> Result<String> {
        let place = || self.place.cell(cell.at);
        if old.is_some_and(|old| xml::child(old, "f").is_some()) {
            return Err(place().problem(Fault::Refused, "a formula is in the way", "move it, or clear the cell"));
        }
        check_length(&cell.value, cell.at, &self.place)?;
        // A cell that is not in the file shows the style of its row, or else of its column.
        let column_style = || self.column_styles.iter().find(|(columns, _)| columns.contains(&cell.at.col));
        let shown = match old {
            Some(old) => xml::parsed(old, "s"),
            None => row_style.or_else(|| column_style().map(|(_, style)| *style)),
        };
        let style = match cell.fill {
            NewFill::Kept => shown,
            NewFill::Like(at) => self.model_styles.get(&at).copied(),
            NewFill::Cleared => shown.map(|style| self.with_fill(style, None)),
            NewFill::Solid(fill) => Some(self.with_fill(shown.unwrap_or(0), Some(fill))),
        };
        let style = style.map(|style| format!(" s=\"{style}\"")).unwrap_or_default();
        let mut element = format!("<c r=\"{}\"{style}", cell.at);
        put_value(&cell.value, &mut element);
        Ok(element)
    }

    fn with_fill(&mut self, style: usize, fill: Option<Rgb>) -> usize {
        *self.refilled.entry((style, fill)).or_insert_with(|| self.styles.refilled(style, fill))
    }
}

/// The children called `name`, each with its index: the `stated` one, or else the previous index plus 1.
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
