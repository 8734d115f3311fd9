//! The parts shared by compiled maze and tile games: keys, turns, HUD and status line.

use super::Edition;
use super::overlay::Overlay;
use super::questions::Questions;
use super::save::{Loaded, Saved};
use super::seen::Seen;
use super::status;
use super::tables::Columns;
use super::turns::Turns;
use crate::book::model::Workbook;
use crate::book::package::Visibility;
use crate::engine::hud::Hud;
use crate::engine::turns::board::Board;
use crate::engine::turns::keys::LETTERS;
use crate::engine::turns::show;
use crate::expr::integer::Pool;
use crate::expr::{Num, Range, Text, Truth, num, text};
use crate::formulas::console::{Console, KeySet, Lines};
use crate::formulas::map_sheet::MapSheet;
use crate::formulas::maze::heights::tables_sheet;
use crate::formulas::worksheet::FormulaSheet;

const NO_HINT: &str = "none";

pub struct CompiledGame<'a> {
    pub board: &'a Board,
    pub console: Console,
    pub columns: Columns,
    pub turns: Turns<'a>,
    pub player: Location,
    pool: &'a Pool,
    is_sealed: bool,
    lines: Lines,
    overlay: Overlay,
    loaded: Loaded<'a>,
    saved: Saved,
    /// The sheets of its questions, if it has any.
    question_sheets: Vec<FormulaSheet>,
}

/// Where the player is.
pub struct Location {
    /// The 0-based map index. `top` is the map's first row on the board.
    pub map: Num,
    pub top: Num,
    pub size: [Num; 2],
    /// The column and row on that map.
    pub cell: [Num; 2],
}

impl Location {
    fn new(sheet: &mut FormulaSheet, board: &Board, place: Num) -> Self {
        let layout = &board.layout;
        let mut list = |label: &str, across: u32, number: &dyn Fn(usize, [i64; 2]) -> i64| -> Range<f64> {
            let numbers = layout.sizes().enumerate().map(|(map, size)| number(map, size) as f64);
            sheet.list(label, status::FIRST_FREE_COLUMN + across, numbers)
        };
        let tops = list("first row, by map", 0, &|map, _| layout.place(map, [0, 0]) / layout.width);
        let sizes = [list("width", 1, &|_, size| size[0]), list("height", 2, &|_, size| size[1])];
        let row = (&place / layout.width as f64).int();
        let map = sheet.named("map", tops.last_at_most(&row) - 1.0);
        let top = sheet.named("its first row", tops.nth(&map + 1.0));
        let size = sheet.named_xy("its size", sizes.map(|sizes| sizes.nth(&map + 1.0)));
        let cell = sheet.named_xy("cell", [place.modulo(layout.width as f64) - 1.0, row - &top]);
        Self { map, top, size, cell }
    }

    /// The board place for a column and row of this map. Off the map it is 0, which is a wall.
    pub fn place_of(&self, board: &Board, [x, y]: &[Num; 2]) -> Num {
        let is_on_map = x.at_least(0.0).and(&y.at_least(0.0)).and(&x.below(&self.size[0])).and(&y.below(&self.size[1]));
        is_on_map.then((&self.top + y) * board.layout.width as f64 + x + 1.0, 0.0)
    }
}

impl<'a> CompiledGame<'a> {
    pub fn new(
        pool: &'a Pool,
        board: &'a Board,
        mut columns: Columns,
        mut console: Console,
        edition: Edition,
        hud: &Hud<'_>,
        has_hud: bool,
    ) -> Self {
        let turn_limit = edition.turns;
        let questions = Questions::new(&board.story.questions, board.rules.seed as u64);
        let answers_mind_case = questions.as_ref().map(|questions| questions.minds_case);
        let mut lines = console.keys(KeySet { letters: LETTERS, is_game: true, answers_mind_case, lines: turn_limit });
        let (hashes_sheet, hashes) = questions.as_ref().map(|questions| questions.hash_lines(&lines.verbatim)).unzip();
        if board.story.rulebook.is_random() {
            columns.set_seed(&console.number_input("Seed", board.rules.seed as f64).typed_number(1, 1, 0.0));
        }
        let loaded = Loaded::new(pool, board, &columns, &lines.first);
        let seen = (edition.is_sealed && board.rules.is_first_person && board.lattice.is_none()).then(|| {
            let nothing = columns.constant_text("nothing seen", Seen::nothing(&board.layout));
            Seen { texts: [nothing.clone(), nothing] }
        });
        let mut turns = Turns::new(
            pool,
            board,
            &columns,
            &lines,
            &loaded,
            seen,
            questions.as_ref().zip(hashes.iter().flatten().next()),
        );
        if let Some(is_answer) = &turns.ends_in_answer {
            lines.hints.iter_mut().for_each(|(test, _)| *test = test.and(&is_answer.not()));
        }
        let saved = Saved::new(pool, board, &columns, &turns.now, &turns.last_row, turn_limit);
        console.show_save_code(&saved.code);
        let readout = show::readout(&columns.on(pool, &mut turns.now_sheet), board, &turns.now, has_hud);
        let overlay = Overlay::new(pool, hud, &readout);
        console.stage.repaint_with(&turns.last_row);
        let is_walk = board.lattice.as_ref().is_some_and(|lattice| lattice.is_walk);
        // A question needs the room, where nothing can hurt the player.
        if !is_walk && (questions.is_none() || board.story.hud.bar) {
            console.show_number("Health", turns.now.health.expr());
        }
        if let Some((questions, (prompt, _))) = questions.as_ref().zip(turns.now.prompt) {
            questions.show(&mut console, prompt);
        }
        // On a lattice the player's place is a node, and no cell of the board.
        let place =
            if board.lattice.is_some() { num(board.layout.place(0, [0, 0]) as f64) } else { turns.now.place.expr() };
        let player = Location::new(&mut turns.now_sheet, board, place);
        Self {
            board,
            console,
            columns,
            turns,
            player,
            pool,
            is_sealed: edition.is_sealed,
            lines,
            overlay,
            loaded,
            saved,
            question_sheets: hashes_sheet.into_iter().chain(questions.map(|own| own.sheet)).collect(),
        }
    }

    /// Fills the rest of the panel with help on the keys, for a game that is seen from above.
    pub fn help_from_above(&mut self, keys: [&str; 2]) {
        let maps = if self.is_sealed { "" } else { " The maps are on the other sheets, and can be edited." };
        self.console.help(&[keys[0], keys[1], &format!("Each key is a turn, and r starts again.{maps}")]);
    }

    /// Draws the HUD over a picture.
    pub fn draw(&mut self, behind: impl Fn(usize, usize) -> Num) {
        self.console.stage.draw(|x, y| self.overlay.over(x, y, behind(x, y)));
    }

    /// `hints` are the warnings about `maps`. `working` has the hidden sheets for the maps and the picture.
    pub fn finish(
        mut self,
        mut maps: Vec<MapSheet>,
        hints: Vec<(Truth, Text)>,
        working: Vec<FormulaSheet>,
    ) -> Workbook {
        for (number, sheet) in maps.iter_mut().enumerate() {
            sheet.show_player(&self.player.cell, Some(self.player.map.is(num(number))));
        }
        let Turns { sheet, mut now_sheet, now, has_overflowed, .. } = self.turns;
        let summary = status::summary(&mut now_sheet, self.board, &now, &self.lines);
        let Columns { places, levels, fixed, hints: of_tables, .. } = self.columns;
        // A cell for each, since there may be too many for one formula.
        let hints =
            [vec![self.loaded.hint()], self.lines.hints, self.saved.hints(has_overflowed), hints, of_tables].concat();
        let keep = |later: Text, (test, words): (Truth, Text)| {
            now_sheet.named("the first hint from here", test.choose(words, later))
        };
        let first = hints.into_iter().rev().fold(text(NO_HINT), keep);
        self.console.stage.status(summary, vec![(first.is(NO_HINT).not(), first)]);
        let own = [self.lines.sheet, self.loaded.sheet, sheet, now_sheet, self.saved.sheet, places, levels, fixed];
        let own = own.into_iter().chain(self.question_sheets).chain(self.overlay.sheets);
        let mut workbook = self
            .console
            .stage
            .finish(maps.into_iter().map(|sheet| sheet.ui), own.chain(working).chain(tables_sheet(self.pool)));
        for sheet in workbook.sheets.iter_mut().filter(|sheet| self.is_sealed && sheet.visibility == Visibility::Hidden)
        {
            sheet.visibility = Visibility::VeryHidden;
        }
        workbook
    }
}
