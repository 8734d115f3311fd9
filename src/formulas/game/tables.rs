//! The look-up tables for the rules. The place and level tables are computed from the editable maps.

use std::collections::BTreeMap;

use crate::book::At;
use crate::engine::calc::Calc;
use crate::engine::game::interpreter::RANDOM_MODULUS;
use crate::engine::game::outcome::Term;
use crate::engine::turns::board::{Board, Field, Level, Tables, Trait, WALL};
use crate::engine::turns::keys::{KEYS, WAYS};
use crate::expr::integer::layer::{self, TextLayer};
use crate::expr::integer::{IntExpr, Pool, TextIntMap};
use crate::expr::{Num, Range, Text, Truth, num, text};
use crate::formulas::emitter::{CellEmitter, CellSink};
use crate::formulas::symbols::SymbolTable;
use crate::formulas::worksheet::{Anchor, FormulaSheet, TOP};

/// Fills the non-matching rows of a column that lists places. It is larger than any place.
pub const NOWHERE: f64 = 1e7;
/// In the barrier column, for a piece whose barrier is that of the ground.
const NO_BARRIER: f64 = -1.0;

/// On `Starts`, the lists of places start past the columns that have a row for each level.
const LISTS_COLUMN: u32 = 7;
/// On `Fixed`, past the columns of the rules and the camera.
const SPANS_COLUMN: u32 = 7;
const LAYER_COLUMN: u32 = 9;
const REPLIES_COLUMN: u32 = 11;
/// Excel's `MOD` fails for a much larger number.
const MAX_SEED: f64 = 1e15;
const REMEMBERED: &str = "if remembered";

/// What is on one cell of a map.
pub struct Cell {
    /// The row of `Symbols`: the piece's number plus 1.
    pub row: Num,
    pub ground: Num,
}

impl Cell {
    /// A cell that cannot be edited.
    fn fixed(board: &Board, map: usize, cell: [usize; 2]) -> Self {
        let place = board.layout.place(map, cell.map(|line| line as i64));
        let [piece, ground] = [Field::Piece, Field::Barrier].map(|field| board.number(field, place) as f64);
        Self { row: num(piece + 1.0), ground: num(ground) }
    }
}

pub struct Columns {
    by_field: BTreeMap<Field, Range<f64>>,
    /// For each list of places on `Starts`, by its header: whether a level has more than the list has room for.
    pub overflows: BTreeMap<&'static str, Truth>,
    pub places: FormulaSheet,
    pub levels: FormulaSheet,
    pub fixed: FormulaSheet,
    pub hints: Vec<(Truth, Text)>,
    /// For a game with rules of its own.
    first_layer: Option<Text>,
}

fn traits(board: &Board) -> Vec<Trait> {
    use Trait::{Attack, Damage, Health, IsFind, IsGuard, IsRemembered, Leads, OnlyHeals, Speed, Trigger, Vanishes};
    let needs = (0..board.max_needs).flat_map(|column| [Term::Need(column), Term::NeedCount(column)]);
    let gifts = (0..board.max_gifts.max(1)).flat_map(|column| [Term::Gift(column), Term::GiftCount(column)]);
    let terms = [Term::Heals, Term::Rounds, Term::Refusal, Term::Speech, Term::Reminder, Term::Ending];
    let terms = terms.into_iter().chain([Term::Repeats]).chain(board.story.has_questions().then_some(Term::Question));
    let own = [Trigger, Leads, Vanishes, OnlyHeals, IsFind, IsRemembered, Health, Damage, Speed, Attack, IsGuard];
    let of_layers = [Trait::Blocks, Trait::InLayer, Trait::Clears].into_iter().filter(|_| board.has_rules());
    own.into_iter().chain(of_layers).chain(terms.chain(needs).chain(gifts).map(Trait::Term)).collect()
}

impl Columns {
    /// `cell_at` gets a map, and a column and row on it. `starts` has each level's start place and facing.
    pub fn new(
        board: &Board,
        symbols: &mut SymbolTable,
        cell_at: impl Fn(usize, [usize; 2]) -> Cell,
        starts: &[[Num; 2]],
    ) -> Self {
        let mut columns = Self {
            by_field: BTreeMap::new(),
            overflows: BTreeMap::new(),
            places: FormulaSheet::new(
                "Places",
                "A row for each cell of the maps, which lie one under another with a ring of wall round each.",
            ),
            levels: FormulaSheet::new("Starts", "Where each level starts, and where its monsters do."),
            fixed: FormulaSheet::new(
                "Fixed",
                "The way of each key, the step of each way, and the page after each page.",
            ),
            hints: vec![],
            first_layer: None,
        };
        for (col, (field, count)) in
            (0..).zip([(Field::Way, KEYS), (Field::Step, WAYS), (Field::NextPage, board.story.pages.len() as i64 + 1)])
        {
            let numbers = (0..count).map(|index| board.number(field, index) as f64);
            columns.by_field.insert(field, columns.fixed.list(&format!("{field:?}"), col, numbers));
        }
        if board.story.has_replies() {
            let replies =
                (0..(board.story.pages.len() as i64 + 1) * KEYS).map(|index| board.number(Field::Reply, index) as f64);
            columns.by_field.insert(Field::Reply, columns.fixed.list("Reply", REPLIES_COLUMN, replies));
        }
        for own in traits(board) {
            let numbers = (0..symbols.rows as i64 - 1).map(|piece| board.number(Field::Of(own), piece) as f64);
            let header = if let Trait::Term(term) = own { format!("{term:?}") } else { format!("{own:?}") };
            columns.by_field.insert(
                Field::Of(own),
                symbols.add(&header, numbers, board.number(Field::Of(own), board.border_piece().into()) as f64),
            );
        }
        columns.add_places(board, symbols, cell_at);
        columns.add_levels(board, starts);
        if board.has_rules() {
            columns.add_first_layer(board);
        }
        let is_remembered = columns.by_field[&Field::Of(Trait::IsRemembered)].clone();
        let remembered =
            columns.list_places(board, REMEMBERED, board.remembered_slots(), |row| is_remembered.nth(row).is(1.0));
        columns.by_field.insert(Field::Remembered, remembered);
        columns
    }

    /// The tables of a game that has no maps to edit.
    pub fn sealed(board: &Board, symbols: &mut SymbolTable) -> Self {
        let start = |level: &Level| [level.start, level.facing].map(|number| num(number as f64));
        let starts: Vec<[Num; 2]> = board.levels.iter().map(start).collect();
        Self::new(board, symbols, |map, cell| Cell::fixed(board, map, cell), &starts)
    }

    fn add_places(&mut self, board: &Board, symbols: &mut SymbolTable, cell_at: impl Fn(usize, [usize; 2]) -> Cell) {
        let barrier_of = |piece: usize| {
            board.pieces.get(piece).and_then(|piece| piece.barrier).map_or(NO_BARRIER, |barrier| barrier as f64)
        };
        let barriers = symbols.add("Barrier", (0..symbols.rows - 1).map(barrier_of), NO_BARRIER);
        let [health, is_find] = [Trait::Health, Trait::IsFind].map(|own| self.by_field[&Field::Of(own)].clone());
        for place in 0..board.layout.places() {
            let mut record = self.places.row(place);
            let numbers = match board.layout.cell_if_on_map(place as i64) {
                Some((map, cell)) => {
                    let Cell { row, ground } = cell_at(map, cell.map(|line| line as usize));
                    let own = barriers.nth(&row);
                    let monster = health.nth(&row).above(0.0).then(place, NOWHERE);
                    [&row - 1.0, own.is(NO_BARRIER).then(ground, &own), monster, is_find.nth(&row)]
                }
                None => [0.0, WALL as f64, NOWHERE, 0.0].map(num),
            };
            for (header, number) in ["piece", "barrier", "if a monster", "is a find"].into_iter().zip(numbers) {
                record.put(header, number);
            }
        }
        for (field, header) in [(Field::Piece, "piece"), (Field::Barrier, "barrier")] {
            self.by_field.insert(field, self.places.field(header, board.layout.places()));
        }
    }

    /// Spells the maps as one text, a row at a time.
    fn add_first_layer(&mut self, board: &Board) {
        for (col, field) in (SPANS_COLUMN..).zip([Field::FirstPlace, Field::PlaceCount]) {
            let numbers = (0..board.levels.len() as i64).map(|level| board.number(field, level) as f64);
            self.by_field.insert(field, self.fixed.list(&format!("{field:?}"), col, numbers));
        }
        let in_layer = &self.by_field[&Field::Of(Trait::InLayer)];
        let own = |place: usize| in_layer.nth(self.places.cell("piece", place) + 1.0);
        let character = |place: usize| match board.layout.cell_if_on_map(place as i64) {
            Some(_) if board.pieces[0].barrier.is_some() => layer::character_of(&own(place)),
            // In a tile world, the ground may be a wall.
            Some(_) => {
                let is_bare_wall = own(place).is(0.0).and(&self.places.cell("barrier", place).is(WALL as f64));
                layer::character_of(&is_bare_wall.then(f64::from(board.border_piece()), own(place)))
            }
            None => layer::character(board.border_piece()),
        };
        let (width, mut so_far) = (board.layout.width as usize, text(""));
        self.fixed.label(At::new(TOP, LAYER_COLUMN), "the cells, as far as each row");
        for row in 0..board.layout.places() / width {
            let longer = (row * width..(row + 1) * width).map(character).fold(so_far, |all, next| all.and(next));
            so_far = self.fixed.put(At::new(TOP + 1, LAYER_COLUMN).plus(row, 0), longer, Anchor::Both);
        }
        self.first_layer = Some(so_far);
    }

    pub fn constant_text(&mut self, label: &str, text: String) -> Text {
        self.fixed.constant(label, REPLIES_COLUMN + 1, text)
    }

    /// `typed` is the number in the cell `Seed`.
    pub fn set_seed(&mut self, typed: &Num) {
        let seed = typed.abs().min(MAX_SEED).int().modulo(RANDOM_MODULUS as f64);
        let range = self.fixed.block("seed", At::new(TOP, LAYER_COLUMN + 1), (1, 1), |_, _| seed.clone());
        self.by_field.insert(Field::Seed, range);
    }

    /// One level's rows of a column of `Places`.
    fn of_level(&self, board: &Board, header: &str, level: usize) -> Range<f64> {
        let mut places = board.places_of(level).map(|place| place as usize);
        let first = places.next().unwrap_or(0);
        self.places.field_rows(header, first..places.last().unwrap_or(first) + 2)
    }

    /// Adds a column to `Places` that marks where `holds` is true of the symbol's row. Returns the first `count` such
    /// places of each level, in reading order and padded with 0.
    pub fn list_places(
        &mut self,
        board: &Board,
        header: &'static str,
        count: usize,
        holds: impl Fn(Num) -> Truth,
    ) -> Range<f64> {
        for place in 0..board.layout.places() {
            let is_on_map = board.layout.cell_if_on_map(place as i64).is_some();
            let listed = if is_on_map {
                holds(self.places.cell("piece", place) + 1.0).then(place, NOWHERE)
            } else {
                num(NOWHERE)
            };
            self.places.row(place).put(header, listed);
        }
        self.ranked(board, header, count)
    }

    fn ranked(&mut self, board: &Board, header: &'static str, count: usize) -> Range<f64> {
        let col = LISTS_COLUMN + 1 + self.overflows.len() as u32;
        let of_levels: Vec<Range<f64>> =
            (0..board.levels.len()).map(|level| self.of_level(board, header, level)).collect();
        let nth = |level: usize, rank: usize| of_levels[level].small(rank + 1).if_error(NOWHERE).modulo(NOWHERE);
        let places = self
            .levels
            .block(header, At::new(TOP, col), (1, count * of_levels.len()), |_, row| nth(row / count, row % count));
        let left_over = (1..of_levels.len()).fold(nth(0, count), |sum, level| sum + nth(level, count));
        let left_over = self.levels.put(At::new(TOP - 1, col), left_over, Anchor::Both);
        self.overflows.insert(header, left_over.above(0.0));
        places
    }

    fn add_levels(&mut self, board: &Board, starts: &[[Num; 2]]) {
        let slots = board.monster_slots();
        let homes = self.ranked(board, "if a monster", slots);
        let has_too_many = self.overflows["if a monster"].clone();
        self.hints.push((has_too_many, text(format!("Only the first {slots} monsters of a level are in the game."))));
        let pieces = self.by_field[&Field::Piece].clone();
        let own_homes: Vec<Num> = (0..homes.height()).map(|row| self.levels.cell("if a monster", row)).collect();
        let species = self.levels.block("its piece", At::new(TOP, LISTS_COLUMN), (1, homes.height()), |_, row| {
            pieces.nth(&own_homes[row] + 1.0)
        });
        self.by_field.extend([(Field::Home, homes), (Field::Species, species)]);

        use Field::{Facing, Finds, FindsBefore, Monsters, MonstersBefore, Start};
        let fields = [Start, Facing, Monsters, Finds, MonstersBefore, FindsBefore];
        let mut before = [num(0.0), num(0.0)];
        for (level, [start, facing]) in starts.iter().cloned().enumerate() {
            let empty_slots = self.levels.field_rows("if a monster", level * slots..(level + 1) * slots).count_of(0.0);
            let finds = self.of_level(board, "is a find", level).sum();
            let mut record = self.levels.row(level);
            let mut put = |field: Field, number: Num| record.put(&format!("{field:?}"), number);
            put(Start, start);
            put(Facing, facing);
            let [monsters, finds] = [put(Monsters, num(slots) - empty_slots), put(Finds, finds)];
            let [monsters_before, finds_before] = before;
            before = [put(MonstersBefore, monsters_before) + monsters, put(FindsBefore, finds_before) + finds];
        }
        for field in fields {
            self.by_field.insert(field, self.levels.field(&format!("{field:?}"), starts.len()));
        }
    }

    /// Whether a level has more remembered places than a save code has room for.
    pub fn is_too_full_to_save(&self) -> &Truth {
        &self.overflows[REMEMBERED]
    }

    /// What a save code's checksum starts from.
    pub fn salt(&self) -> Num {
        self.by_field[&Field::Home].sum() + self.by_field[&Field::Remembered].sum()
    }

    fn look_up<'a>(&self, pool: &'a Pool, field: Field, index: IntExpr<'a>) -> IntExpr<'a> {
        let column = &self.by_field[&field];
        let is_fixed = matches!(field, Field::Way | Field::Step | Field::NextPage | Field::Reply | Field::Of(_));
        match index {
            IntExpr::Known(index) if is_fixed => {
                (column.values.get(index as usize).copied().unwrap_or(0.0) as i64).into()
            }
            // A trait that no piece has, such as an ending, folds to 0 and drops out of the formulas.
            _ if is_fixed && column.values.iter().all(|&number| number == 0.0) => 0.into(),
            _ => pool.integer(column.nth((index + 1).expr())),
        }
    }

    /// The tables alone, for a formula that keeps no cells.
    pub fn for_reading<'a, 's>(&'s self, pool: &'a Pool) -> ReadOnly<'a, 's> {
        ReadOnly { pool, columns: self }
    }

    /// A context for running the rules, which emits their cells to `sink`.
    pub fn on<'a, 's, S>(&'s self, pool: &'a Pool, sink: &'s mut S) -> Workspace<'a, 's, S> {
        Workspace { emitter: CellEmitter { pool, sink }, columns: self }
    }
}

pub struct Workspace<'a, 's, S> {
    emitter: CellEmitter<'a, 's, S>,
    columns: &'s Columns,
}

impl<'a, S: CellSink> Calc<IntExpr<'a>> for Workspace<'a, '_, S> {
    fn keep(&mut self, name: &str, number: IntExpr<'a>) -> IntExpr<'a> {
        self.emitter.keep(name, number)
    }

    fn keep_int_map(&mut self, name: &str, int_map: TextIntMap<'a>) -> TextIntMap<'a> {
        self.emitter.keep_int_map(name, int_map)
    }

    fn keep_layer(&mut self, name: &str, layer: TextLayer<'a>) -> TextLayer<'a> {
        self.emitter.keep_layer(name, layer)
    }
}

impl<'a, S: CellSink> Tables<IntExpr<'a>> for Workspace<'a, '_, S> {
    fn look_up(&self, field: Field, index: IntExpr<'a>) -> IntExpr<'a> {
        self.columns.look_up(self.emitter.pool, field, index)
    }

    fn first_layer(&self) -> Option<TextLayer<'a>> {
        self.columns.for_reading(self.emitter.pool).first_layer()
    }
}

pub struct ReadOnly<'a, 's> {
    pool: &'a Pool,
    columns: &'s Columns,
}

impl<'a> Calc<IntExpr<'a>> for ReadOnly<'a, '_> {}

impl<'a> Tables<IntExpr<'a>> for ReadOnly<'a, '_> {
    fn look_up(&self, field: Field, index: IntExpr<'a>) -> IntExpr<'a> {
        self.columns.look_up(self.pool, field, index)
    }

    fn first_layer(&self) -> Option<TextLayer<'a>> {
        Some(TextLayer { pool: self.pool, text: self.columns.first_layer.clone()? })
    }
}
