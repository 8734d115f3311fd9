//! A sheet with an editable map, its legend, and a marker for the player.

use std::collections::BTreeSet;

use super::console::PLAYER_COLOUR;
use super::stage::{GAP_PIXELS, ui_sheet};
use super::symbols::Symbol;
use super::worksheet::FormulaSheet;
use crate::book::model::style::{centred, ink_on, remark, title};
use crate::book::model::{Condition, ENABLE_EDITING, Style, Value, Worksheet};
use crate::book::{At, Rect, column_letters};
use crate::expr::{Num, Range, Text, Truth, num, text};
use crate::pixel::Rgb;
use crate::templates::tiles::{code_style, colour_by_code};

/// The first grid's top left cell. The legend is to its left.
const CORNER: At = At::new(3, 3);
const SYMBOL_PIXELS: u32 = 24;
/// A tile's code has four digits.
const CODE_PIXELS: u32 = 34;
const KEY_PIXELS: [u32; 3] = [40, 290, GAP_PIXELS];
/// These hold the player's column and row, since a conditional format may look only at its own sheet.
const PLAYER_CELLS: [At; 2] = [At::new(2, 0), At::new(2, 1)];
const LETTERS: usize = 26;

pub struct MapSheet {
    pub ui: FormulaSheet,
    number: usize,
    /// Stacked vertically.
    grids: Vec<Rect>,
    key_rows: usize,
}

/// `name` with a 1-based suffix, except for index 0.
fn numbered(name: &str, separator: &str, index: usize) -> String {
    if index == 0 { name.to_owned() } else { format!("{name}{separator}{}", index + 1) }
}

fn ruled() -> Style {
    centred().boxed(Rgb::hex(0xDDD8C8)).fill(Rgb::hex(0xF4F0E4))
}

fn mark_player(sheet: &mut Worksheet, grid: Rect) {
    let [x, y] = PLAYER_CELLS.map(|at| format!("${}${}", column_letters(at.col), at.row + 1));
    let text = format!("=AND(COLUMN()-{}={x},ROW()-{}={y})", grid.first.col + 1, grid.first.row + 1);
    sheet.add_rule(grid, Condition::Formula { text, stops_later_rules: true }, PLAYER_COLOUR, Rgb::BLACK);
}

impl MapSheet {
    /// `index` counts the workbook's maps from 0.
    pub fn new(index: usize, heading: &str) -> Self {
        let mut ui = ui_sheet(&numbered("Play map", " ", index));
        ui.write(Rect::cell(At::default()), heading, title());
        ui.worksheet.set_widths(0, KEY_PIXELS);
        ui.worksheet.row_heights.insert(0, 30);
        ui.worksheet.print_landscape(1);
        Self { ui, number: index, grids: vec![], key_rows: 0 }
    }

    /// The cells for a new grid, below any earlier one.
    pub fn next_grid(&self, width: usize, height: usize) -> Rect {
        Rect::sized(self.grids.last().map_or(CORNER, |last| At::new(last.last.row + 3, CORNER.col)), width, height)
    }

    /// Puts a symbol in a cell as it would be typed.
    pub fn set(&mut self, at: At, symbol: &str) {
        if !symbol.is_empty() {
            self.ui.set(at, Value::exact(symbol));
        }
    }

    /// The colour is a conditional format, because LibreOffice may merge many fills into one when it saves.
    fn add_to_key(&mut self, symbol: &str, format: Style, fill: Option<Rgb>, label: &str) {
        let at = At::new(CORNER.row, 0).plus(self.key_rows, 0);
        self.key_rows += 1;
        self.set(at, symbol);
        self.ui.format(Rect::cell(at), format);
        self.ui.write(Rect::cell(at.plus(0, 1)), label, remark().indent(1));
        if let Some(fill) = fill {
            self.ui.worksheet.add_rule(Rect::cell(at), Condition::formula("=ROW()>0"), fill, ink_on(fill));
        }
    }

    pub fn key<'a>(&mut self, symbols: impl IntoIterator<Item = &'a Symbol>) {
        for symbol in symbols.into_iter().filter(|symbol| !symbol.label.is_empty()) {
            self.add_to_key(&symbol.text, ruled(), symbol.colour, &symbol.label);
        }
    }

    /// Names a grid for this map, as `Map` or `Map_2`.
    fn add_grid(&mut self, name: &str, grid: Rect, pixels: u32) -> Range<String> {
        let is_first = self.grids.is_empty();
        self.grids.push(grid);
        let sheet = &mut self.ui.worksheet;
        // The first grid decides the widths of the columns.
        let squared = if is_first { grid } else { Rect::sized(At::new(grid.first.row, 2), 1, grid.height()) };
        sheet.square_cells(squared, pixels);
        sheet.set_widths(2, [GAP_PIXELS]);
        mark_player(sheet, grid);
        self.ui.define_name(&numbered(name, "_", self.number), grid)
    }

    /// Adds a grid and its legend. Each of `cells` is an index into `symbols`.
    pub fn symbols(&mut self, name: &str, width: usize, cells: &[usize], symbols: &[Symbol]) -> Range<String> {
        let grid = self.next_grid(width, cells.len() / width);
        self.ui.format(grid, ruled());
        for (at, &symbol) in grid.places().zip(cells) {
            self.set(at, &symbols[symbol].text);
        }
        self.key(symbols);
        let named = self.add_grid(name, grid, SYMBOL_PIXELS);
        for (symbol, fill) in Symbol::colours(symbols) {
            self.ui.worksheet.colour_by_value(grid, Value::typed(symbol), fill);
        }
        named
    }

    /// Adds a grid of tile `codes`, each in its texture's main colour, with a legend of the codes in use.
    pub fn codes(&mut self, width: usize, codes: &[usize], colours: Vec<Option<Rgb>>) -> Range<String> {
        let grid = self.next_grid(width, codes.len() / width);
        self.ui.format(grid, code_style());
        for (at, &code) in grid.places().zip(codes) {
            self.ui.set(at, code as f64);
        }
        for code in BTreeSet::from_iter(codes).into_iter().filter(|&&code| code >= 10) {
            let label =
                format!("texture {}, {}", code / 10, if code % 10 == 1 { "to walk on" } else { "which stops you" });
            self.add_to_key(&code.to_string(), code_style(), colours[code / 10 - 1], &label);
        }
        let named = self.add_grid("Map", grid, CODE_PIXELS);
        colour_by_code(&mut self.ui.worksheet, grid, colours.into_iter());
        named
    }

    /// The sheet and address of a cell of the last grid, from its 0-based column and row there.
    pub fn locate(&self, cell: &[Num; 2]) -> Text {
        self.place(Self::address_in(self.grids[self.grids.len() - 1], cell))
    }

    fn address_in(grid: Rect, [x, y]: &[Num; 2]) -> Text {
        let col = x + f64::from(grid.first.col);
        let letter = |number: Num| (number + f64::from(b'A')).character();
        let before_last = (&col / LETTERS).int() - 1.0;
        let first = before_last.at_least(LETTERS).choose(letter((&before_last / LETTERS).int() - 1.0), text(""));
        let second = col.at_least(LETTERS).choose(letter(before_last.modulo(LETTERS)), text(""));
        first.and(second).and(letter(col.modulo(LETTERS))).and((y + f64::from(grid.first.row + 1)).to_text())
    }

    /// Such as "Play map, F7".
    pub fn place(&self, address: Text) -> Text {
        text(format!("{}, ", self.ui.name())).and(address)
    }

    /// Sets the line under the heading.
    pub fn set_subtitle(&mut self, line: Text) {
        self.ui.show(Rect::cell(At::new(1, 0)), line.and(format!(" {ENABLE_EDITING}")), remark());
    }

    /// Marks the player's `cell`, if the player `is_here`.
    pub fn show_player(&mut self, cell: &[Num; 2], is_here: Option<Truth>) {
        let is_here = is_here.unwrap_or_else(|| num(1.0).is(1.0));
        for (at, line) in PLAYER_CELLS.into_iter().zip(cell) {
            self.ui.show(Rect::cell(at), is_here.then(line, -1.0), centred().number_format(";;;"));
        }
        let here = text("You are in the bright blue cell, ").and(Self::address_in(self.grids[0], cell)).and(".");
        self.set_subtitle(
            is_here.choose(here, text("You are on another map.")).and(" Edit the map, and the game follows."),
        );
    }
}
