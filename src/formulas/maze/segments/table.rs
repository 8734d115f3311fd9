//! The editable table of segments, and the sheet `Walls`, which derives each row's geometry.

use crate::book::Rect;
use crate::book::model::Align;
use crate::book::model::style::prose;
use crate::engine::maze::alphabet::Meaning;
use crate::engine::maze::geometry::segments::{GENTLE_BEND, Role, Segment};
use crate::engine::maze::level::Kind;
use crate::expr::{Num, Range, all, num};
use crate::formulas::map_sheet::MapSheet;
use crate::formulas::maze::level::{FAR, WALL};
use crate::formulas::symbols::SymbolTable;
use crate::formulas::worksheet::{FormulaSheet, Record};
use crate::pixel::Rgb;
use crate::util::numbers::to_significant_digits;

const HEADERS: [&str; 5] = ["X1", "Y1", "X2", "Y2", "Wall"];
/// The columns of numbers, after which comes the wall's symbol.
pub const NUMBERS: usize = 4;
const COLUMN_PIXELS: u32 = 72;
/// Empty rows in the table, for walls to be added in.
const SPARE_ROWS: usize = 20;
/// The floor's row of `Symbols`. Obstacles use it, since they are never drawn.
const FIRST_SYMBOL: f64 = 1.0;

pub fn meaning(segment: &Segment) -> Meaning {
    let kind = if segment.role == Role::Wall { Kind::Wall } else { Kind::Door };
    Meaning { surface: Some(segment.surface), ..kind.into() }
}

/// In the map's own units, of which `unit` make a wall's height.
fn ends(segment: &Segment, unit: f64) -> [f64; NUMBERS] {
    [segment.a.x, segment.a.y, segment.b.x, segment.b.y].map(|walls| walls * unit)
}

/// Rounds away the error from scaling a typed number and scaling it back.
fn tidied(number: f64) -> f64 {
    to_significant_digits(number, 12)
}

/// `drawn` has each segment with its symbol.
pub fn lay_out(sheet: &mut MapSheet, drawn: &[(&Segment, &str)], unit: f64) -> Range<String> {
    let header = sheet.next_grid(HEADERS.len(), 1);
    let map = Rect::sized(header.first.plus(1, 0), HEADERS.len(), drawn.len() + SPARE_ROWS);
    for (at, name) in header.places().zip(HEADERS) {
        sheet.ui.caption(at, name, Align::Center);
        sheet.ui.worksheet.set_widths(at.col, [COLUMN_PIXELS]);
    }
    let ruled = prose().align(Align::Center).boxed(Rgb::hex(0xC8C8C8));
    sheet.ui.format(map, ruled);
    for (index, (segment, symbol)) in drawn.iter().enumerate() {
        for (col, number) in ends(segment, unit).into_iter().enumerate() {
            sheet.ui.set(map.first.plus(index, col), tidied(number));
        }
        sheet.set(map.first.plus(index, NUMBERS), symbol);
    }
    sheet.ui.define_name("Map", map)
}

/// The geometry of a row of `Walls`, in wall heights.
struct WallLine {
    a: [Num; 2],
    b: [Num; 2],
    /// The unit vector from `a` to `b`.
    dir: [Num; 2],
    length: Num,
}

/// What the next row needs to continue a texture round a curve.
struct Wall {
    line: WallLine,
    blocks: Num,
    offset: Num,
}

/// The sheet `Walls`, and how many rows it has: the `typed` rows, the `obstacles`, and a last row that is no wall.
pub fn walls_sheet(
    typed: &Range<String>,
    drawn: &[&Segment],
    obstacles: &[&Segment],
    symbols: &SymbolTable,
    unit: f64,
) -> (FormulaSheet, usize) {
    let about = "Each row of the table, in wall heights: its ends, its direction and length, and where its texture starts. Barrels follow.";
    let mut sheet = FormulaSheet::new("Walls", about);
    let typed_rows = (1..=typed.height()).map(|row| {
        let numbers = std::array::from_fn(|col| typed.typed_number(row, col + 1, FAR));
        (numbers, symbols.row(typed, row, NUMBERS + 1))
    });
    let fixed_ends = obstacles.iter().map(|obstacle| ends(obstacle, unit)).chain([[0.0; NUMBERS]]);
    let fixed_rows = fixed_ends.map(|numbers| (numbers.map(num), num(FIRST_SYMBOL)));
    let mut last = None;
    for (index, (numbers, symbol)) in typed_rows.chain(fixed_rows).enumerate() {
        let mut row = sheet.row(index);
        let line = WallLine::new(&mut row, numbers, unit);
        let symbol = row.put("row of Symbols", symbol);
        row.put("surface", symbols.field("surface").nth(&symbol));
        // If the symbol is a door, it opens with all the segments that have the same `door`.
        let door = match drawn.get(index).map(|segment| segment.role) {
            Some(Role::Door(door)) => door as usize,
            _ => index,
        };
        let is_door = symbols.field("is a door").nth(&symbol).is(1.0);
        let door_number = WALL + 1.0 + door as f64;
        let blocks = row.put("blocks", line.length.above(0.0).then(is_door.then(door_number, WALL), 0.0));
        let offset = row.put("offset", line.texture_offset(last.as_ref()));
        last = Some(Wall { line, blocks, offset });
    }
    (sheet, typed.height() + obstacles.len() + 1)
}

impl WallLine {
    fn new(row: &mut Record<'_>, numbers: [Num; NUMBERS], unit: f64) -> Self {
        let typed: [Num; NUMBERS] =
            std::array::from_fn(|col| row.put(&format!("typed {}", HEADERS[col]), numbers[col].clone()));
        let [x1, y1, x2, y2] = typed.each_ref().map(|number| number.abs().at_least(FAR).count());
        let missing = row.put("missing", x1 + y1 + x2 + y2);
        let mut scaled = |header: &str, col: usize| row.put(header, missing.is(0.0).then(&typed[col] / unit, 0.0));
        let [ax, ay, bx, by] = [scaled("ax", 0), scaled("ay", 1), scaled("bx", 2), scaled("by", 3)];
        let [dx, dy] = [&bx - &ax, &by - &ay];
        let length = row.put("length", (&dx * &dx + &dy * &dy).sqrt());
        let ux = row.put("ux", length.above(0.0).then(dx / &length, 0.0));
        let uy = row.put("uy", length.above(0.0).then(dy / &length, 0.0));
        // The line's signed distance from the origin, and its midpoint's position along it.
        row.put("across", &ux * &ay - &uy * &ax);
        row.put("middle", &ux * &ax + &uy * &ay + &length / 2.0);
        let half = row.put("half", &length / 2.0);
        row.put("half squared", &half * &half);
        Self { a: [ax, ay], b: [bx, by], dir: [ux, uy], length }
    }

    /// The texture continues from the previous wall if this one joins it smoothly.
    fn texture_offset(&self, before: Option<&Wall>) -> Num {
        let along_dir = |vector: &[Num; 2]| &vector[0] * &self.dir[0] + &vector[1] * &self.dir[1];
        let from_origin = along_dir(&self.a);
        let Some(Wall { line, blocks, offset }) = before else { return from_origin };
        let is_smooth = along_dir(&line.dir).above(GENTLE_BEND);
        let continues = all([line.b[0].is(&self.a[0]), line.b[1].is(&self.a[1]), blocks.is(WALL), is_smooth]);
        continues.then(offset + &line.length, from_origin)
    }
}
