//! The picture in a workbook of formulas, read with no spreadsheet program.

use std::collections::BTreeMap;

use calamine::Reader;
use roxmltree::{Document, Node};
use rust_xlsxwriter::utility::{column_name_to_number, row_col_to_cell};

use crate::support::*;

/// A row and a column, from 0.
type Cell = (usize, usize);

/// The defined names of a workbook, and the colours of its `Screen`.
pub struct Screen {
    /// The first and last cell of each.
    names: BTreeMap<String, (Cell, Cell)>,
    /// The sheet of each, as a reference starts.
    sheets: BTreeMap<String, String>,
    /// By the number that a cell holds.
    colours: BTreeMap<String, u32>,
}

fn cell_at(address: &str) -> Cell {
    let (letters, digits) = address.split_at(address.find(|c: char| c.is_ascii_digit()).unwrap());
    (digits.parse::<usize>().unwrap() - 1, column_name_to_number(letters).into())
}

fn corners(reference: &str) -> (Cell, Cell) {
    let cells = reference.rsplit('!').next().unwrap().replace('$', "");
    let (first, last) = cells.split_once(':').unwrap_or((&cells, &cells));
    (cell_at(first), cell_at(last))
}

fn all_named<'a>(parent: Node<'a, 'a>, name: &str) -> Vec<Node<'a, 'a>> {
    parent.descendants().filter(|node| node.tag_name().name() == name).collect()
}

/// The fill that the conditional formats of exactly these cells give to each number.
fn colours_of(cells: (Cell, Cell), sheet: &Document, styles: &Document) -> BTreeMap<String, u32> {
    let formats = all_named(styles.root(), "dxf");
    let mut colours = BTreeMap::new();
    for rule in all_named(sheet.root(), "cfRule") {
        if corners(rule.parent().unwrap().attribute("sqref").unwrap()) != cells {
            continue;
        }
        assert_eq!((rule.attribute("type"), rule.attribute("operator")), (Some("cellIs"), Some("equal")));
        let format = formats[rule.attribute("dxfId").unwrap().parse::<usize>().unwrap()];
        let argb = all_named(format, "bgColor")[0].attribute("rgb").unwrap();
        let number = all_named(rule, "formula")[0].text().unwrap();
        colours.insert(number.to_owned(), u32::from_str_radix(argb, 16).unwrap() & 0xFFFFFF);
    }
    colours
}

impl Screen {
    pub fn of(folder: &Folder, name: &str) -> Self {
        let book: calamine::Xlsx<_> = calamine::open_workbook(folder.path(name)).unwrap();
        // The hidden names that mark a workbook as ours hold text, not a reference.
        let references = book.defined_names().iter().filter(|(_, formula)| !formula.starts_with('"'));
        let sheet_of =
            |(name, reference): &(String, String)| (name.clone(), reference.rsplit_once('!').unwrap().0.to_owned());
        let sheets_of_names = references.clone().map(sheet_of).collect();
        let names: BTreeMap<_, _> = references.map(|(name, reference)| (name.clone(), corners(reference))).collect();
        let parts = folder.parts(name);
        let xml = |part: &str| Document::parse(std::str::from_utf8(&parts[part]).unwrap()).unwrap();
        let sheets = parts.keys().filter(|part| part.starts_with("xl/worksheets/") && part.ends_with(".xml"));
        let with_rules = sheets.map(|part| xml(part)).find(|sheet| !all_named(sheet.root(), "cfRule").is_empty());
        let colours = colours_of(names["Screen"], &with_rules.unwrap(), &xml("xl/styles.xml"));
        Self { names, sheets: sheets_of_names, colours }
    }

    pub fn first_cell(&self, name: &str) -> Cell {
        self.names[name].0
    }

    /// The colour that shows in a cell that holds this.
    pub fn colour(&self, value: &str) -> Option<u32> {
        let colour = self.colours.get(value).copied();
        assert!(colour.is_some() || value == "0", "the screen has no colour for {value:?}");
        colour
    }

    /// The picture that a tool gives as rows of numbers.
    pub fn image(&self, rows: &serde_json::Value) -> Image {
        let numbers: Vec<Vec<f64>> = serde_json::from_value(rows.clone()).unwrap();
        numbers.iter().map(|row| row.iter().map(|number| self.colour(&number.to_string())).collect()).collect()
    }

    /// The picture and the status line among the values of the first sheet.
    pub fn shown(&self, values: &Values) -> (Image, String) {
        let ((top, left), (bottom, right)) = self.names["Screen"];
        let line = |row| (left..=right).map(|col| self.colour(&values[&(row, col)])).collect();
        ((top..=bottom).map(line).collect(), values[&self.names["Status"].0].clone())
    }

    /// Turns an entry like `Keys@1,0=w` or `Seed=7` into its sheet, and one like `H5=w`.
    pub fn by_address(&self, entry: &str) -> (&str, String) {
        let (place, text) = entry.split_once('=').unwrap();
        let (name, inside) = place.split_once('@').unwrap_or((place, "0,0"));
        let (down, across) = inside.split_once(',').unwrap();
        let (top, left) = self.names[name].0;
        let (row, col) = (top + down.parse::<usize>().unwrap(), left + across.parse::<usize>().unwrap());
        (self.sheets[name].trim_matches('\''), format!("{}={text}", row_col_to_cell(row as u32, col as u16)))
    }
}
