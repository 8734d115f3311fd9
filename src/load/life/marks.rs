//! Reading the cells of a board on a sheet.

use super::board::{Cue, DEFAULT_BOARD, SHEET, find, is_exported, is_live_mark};
use super::cells::Cells;
use super::pattern::Pattern;
use crate::book::{Cell, Origin, Rect, Sheet, number, same_name, whole_number};
use crate::engine::life::Window;
use crate::engine::life::automata::Rule;
use crate::load::drawing::{Drawing, as_paint, commonest_paint};
use crate::load::reading::Reading;
use crate::load::scatter::dead_symbol;
use crate::load::split_rows::expand_cells;
use crate::pixel::{COLOURS, Rgb};
use crate::problem::{Diagnostics, Result, message, quoted};
use crate::settings::Role;

/// A board located on a sheet.
struct SheetBoard<'a> {
    drawing: &'a Drawing<'a>,
    rect: Rect,
    /// Whether the sheet is a generation that sheetcast wrote.
    is_ours: bool,
    /// The symbols and paints that `--symbol-meanings` calls dead; none if they are to be guessed.
    declared_dead: Option<Vec<&'a str>>,
}

/// Reads a board as a pattern whose coordinates are cell addresses.
pub fn read(reading: &mut Reading<'_>, rule: &Rule) -> Result<Pattern> {
    let book = reading.book;
    let range = reading.options.input.range;
    let original = reading
        .sheet
        .ok_or_else(|| book.place.wrong("there is no sheet with a board", "draw one, or start with `@new life`"))?;
    let expanded = expand_cells(original)?;
    let sheet = expanded.as_ref().unwrap_or(original);
    let drawing = Drawing::new(sheet, |_| false);
    let (rect, cue) = match range {
        Some(range) => (range, Cue::Known),
        None => find(&drawing, book, original)?,
    };
    let name = sheet.name().unwrap_or_default();
    let is_ours = is_exported(book, name);
    let declared_dead =
        reading.options.symbols.meanings.as_ref().map(|meanings| {
            meanings.iter().filter(|(_, role)| *role == Role::Dead).map(|(symbol, _)| &**symbol).collect()
        });
    let board = SheetBoard { drawing: &drawing, rect, is_ours, declared_dead };
    let dead_symbol = board.dead_symbol().map(str::to_owned);
    for symbol in dead_symbol.into_iter().chain(board.dead_paint().map(|paint| paint.to_string())) {
        reading.summary.add_meaning(sheet, symbol, Role::Dead);
    }
    reading.summary.add_cells(sheet, rect);
    let is_usual = rect == DEFAULT_BOARD && same_name(name, SHEET);
    let is_like_starter = cue == Cue::Border && rect.first == DEFAULT_BOARD.first && same_name(name, SHEET);
    let has_marks = board.marks().next().is_some();
    if has_marks || is_usual {
        reading.found_by_values(sheet, rect);
    } else {
        reading.found(sheet, rect);
    }
    sheet.check_size(rect)?;
    let diagnostics = &mut *reading.diagnostics;
    if let Some(words) = cue.words().filter(|_| !is_usual && !is_like_starter) {
        diagnostics.note(format!("took {} for the board: {words}", sheet.reference(rect)));
    }
    board.note_counter(is_usual, diagnostics);
    for cell in board.cells() {
        diagnostics.keep(sheet.value(cell));
    }

    let alive = match (has_marks, rule.states()) {
        (true, 2) => board.by_marks(rule, diagnostics),
        (true, _) => board.by_numbers(rule, diagnostics),
        (false, _) => board.by_paint(rule, diagnostics)?,
    };
    if alive.is_empty() && cue == Cue::Nothing {
        let help = "type 1 in some cells, or start with `@new life`";
        return Err(sheet.place().wrong("there is no live cell, and no board is marked out", help));
    }
    if range.is_none() {
        board.note_cell_beside(diagnostics);
    }
    if has_marks {
        board.note_dead_paint(diagnostics);
    }
    let (left, top) = (rect.first.col.into(), rect.first.row.into());
    let mut pattern = Pattern::default();
    pattern.cells = alive;
    pattern.declared = Some(Window { left, top, width: rect.width() as i64, height: rect.height() as i64 });
    Ok(pattern)
}

fn collect_cells(states: impl Iterator<Item = (Cell, u8)>) -> Cells {
    let mut cells = Cells::default();
    for (cell, state) in states {
        cells.push(cell.at.col.into(), cell.at.row.into(), &[state]);
    }
    cells
}

impl<'a> SheetBoard<'a> {
    fn text(&self, cell: Cell) -> &'a str {
        self.drawing.sheet.text(cell)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.drawing.sheet.within(self.rect).filter(|&cell| !self.drawing.is_annotation(cell))
    }

    fn marks(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| is_live_mark(self.drawing, cell))
    }

    fn dead_symbol(&self) -> Option<&'a str> {
        match &self.declared_dead {
            Some(declared) => declared.iter().copied().find(|&symbol| as_paint(symbol).is_none()),
            None => self.drawing.sheet.texts().nth(dead_symbol(self.drawing, self.rect)? as usize),
        }
    }

    fn dead_paint(&self) -> Option<Rgb> {
        match &self.declared_dead {
            Some(declared) => declared.iter().copied().find_map(as_paint),
            None => background(self.drawing.sheet, self.rect),
        }
    }

    /// Unmarked cells whose fill differs from the background. An exported trail holds a 0, and is excluded.
    fn painted(&self) -> impl Iterator<Item = Cell> {
        let dead_paint = self.dead_paint();
        self.cells().filter(move |&cell| {
            let is_trail = self.is_ours && self.text(cell) == "0";
            cell.paint().is_some() && cell.paint() != dead_paint && !is_live_mark(self.drawing, cell) && !is_trail
        })
    }

    /// With two states, any mark is alive.
    fn by_marks(&self, rule: &Rule, diagnostics: &mut Diagnostics) -> Cells {
        let dead_symbol = self.dead_symbol();
        let is_among_marks = |&dead: &&str| self.marks().any(|cell| self.text(cell) == dead);
        if let Some(dead) = dead_symbol.filter(is_among_marks).filter(|_| self.declared_dead.is_none()) {
            diagnostics.note(format!("took {} for dead, since most cells have it", quoted(dead)));
        }
        let alive = || self.marks().filter(|&cell| Some(self.text(cell)) != dead_symbol);
        let higher = alive().find(|&cell| whole_number(self.text(cell)).is_some_and(|number| number > 1));
        if let Some(cell) = higher.filter(|_| self.is_ours || alive().any(|cell| self.text(cell) == "1")) {
            let (number, at) = (self.text(cell), cell.at);
            diagnostics
                .note(message!("{rule} has two states, so the {number} in {at} is simply alive; `rule` changes that"));
        }
        collect_cells(alive().map(|cell| (cell, 1)))
    }

    /// With more states, a number is a state, and any other mark is state 1.
    fn by_numbers(&self, rule: &Rule, diagnostics: &mut Diagnostics) -> Cells {
        let dead_symbol = self.dead_symbol();
        let is_symbol = |cell: Cell| number(self.text(cell)).is_none();
        let alive = || self.marks().filter(|&cell| !is_symbol(cell) || Some(self.text(cell)) != dead_symbol);
        if let Some(cell) = alive().find(|&cell| is_symbol(cell)) {
            let (symbol, at) = (quoted(self.text(cell)), cell.at);
            diagnostics.note(format!("took every mark that is no number, such as {symbol} in {at}, for state 1"));
        }
        let state_of = |cell: Cell| match whole_number(self.text(cell)) {
            Some(state) if state < rule.states() as u64 => Ok(state as u8),
            None if is_symbol(cell) => Ok(1),
            _ => {
                let help = format!("type a number from 0 to {}, or give another rule", rule.states() - 1);
                let cause = format!("{} is no state of the rule {rule}", self.text(cell));
                Err(self.drawing.sheet.wrong(cell.at, cause, help))
            }
        };
        collect_cells(alive().filter_map(|cell| Some((cell, diagnostics.keep(state_of(cell))?))))
    }

    fn by_paint(&self, rule: &Rule, diagnostics: &mut Diagnostics) -> Result<Cells> {
        let alive = collect_cells(self.painted().map(|cell| (cell, 1)));
        if !alive.is_empty() && self.is_ours && rule.states() > COLOURS {
            let cause = format!("this sheet has only colours, which cannot tell apart {} states", rule.states());
            return Err(self.drawing.sheet.place().wrong(cause, "go on from an .rle file of this generation"));
        }
        if !alive.is_empty() {
            let state = if rule.states() > 2 { "in state 1" } else { "alive" };
            diagnostics.note(format!("the board has no marks, so its painted cells are {state}"));
        }
        Ok(alive)
    }

    fn note_counter(&self, is_usual: bool, diagnostics: &mut Diagnostics) {
        let is_counter = |&cell: &Cell| {
            self.drawing.is_annotation(cell) && number(self.text(cell)).is_some_and(|count| count != 0.0)
        };
        let counter = self.drawing.sheet.within(self.rect.grown(1)).find(is_counter);
        if let Some(cell) = counter.filter(|cell| !is_usual || self.rect.contains(cell.at)) {
            diagnostics.note(format!("the {} in {} has a label, so it is no live cell", self.text(cell), cell.at));
        }
    }

    fn note_cell_beside(&self, diagnostics: &mut Diagnostics) {
        let is_beside = |&cell: &Cell| {
            (1..3).contains(&Rect::cell(cell.at).distance(self.rect))
                && cell.origin == Origin::Typed
                && self.text(cell) == "1"
                && self.drawing.is_solid(cell)
        };
        if let Some(cell) = self.drawing.sheet.cells().find(is_beside) {
            diagnostics.note(message!("the 1 in {} is off the board, and is left out; `range` changes that", cell.at));
        }
    }

    fn note_dead_paint(&self, diagnostics: &mut Diagnostics) {
        // Many painted cells are decoration, such as a chequerboard, and need no note.
        let unmarked = self.rect.area() - self.marks().count();
        if let Some(first) = self.painted().next().filter(|_| self.painted().count() * 8 < unmarked) {
            diagnostics.note(format!("the board has marks, so paint alone, as in {}, is dead; type 1 there", first.at));
        }
    }
}

/// The commonest paint of a range, unless a quarter of it has none.
fn background(sheet: &Sheet, rect: Rect) -> Option<Rgb> {
    let painted = sheet.within(rect).filter_map(Cell::paint).count();
    commonest_paint(sheet.within(rect)).filter(|_| (rect.area() - painted) * 4 < rect.area()).map(|(paint, _)| paint)
}
