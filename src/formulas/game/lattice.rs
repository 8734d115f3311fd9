//! A game on segment maps in formulas. Its maps are tables, and cannot be edited.

use super::Edition;
use super::compiled::CompiledGame;
use super::tables::Columns;
use crate::book::model::Workbook;
use crate::engine::Scene;
use crate::engine::calc::{IntMap, Number, Truth as _, first_of};
use crate::engine::maze::LatticeGame;
use crate::engine::maze::lattice::build::DEGREES_PER_FACING;
use crate::engine::turns::lattice::tables::{BLOCK, Lattice};
use crate::engine::turns::state::{DEAD, State};
use crate::expr::integer::{IntExpr, Pool};
use crate::expr::{Num, Text};
use crate::formulas::ScreenSpec;
use crate::formulas::console::{Console, on_plan};
use crate::formulas::maze::heights::PictureSheets;
use crate::formulas::symbols::{Symbol, SymbolTable};
use crate::formulas::worksheet::FormulaSheet;
use crate::pixel::Rgb;

/// What the plan shows: floor, a wall, a shut door, and a monster that is awake.
const PLAN: [(&str, Option<Rgb>); 4] =
    [("", None), ("#", Some(Rgb::hex(0x6B6560))), ("D", Some(Rgb::hex(0xE0B040))), ("M", Some(Rgb::hex(0xF0705A)))];

fn symbol((text, colour): (&str, Option<Rgb>)) -> Symbol {
    Symbol { text: text.into(), label: String::new(), colour, counts_as: 0, shows_as: 0 }
}

/// The entry of [`PLAN`] for the block at an offset from the player's `node`.
fn plan_entry<'a>(
    lattice: &Lattice,
    now: &State<IntExpr<'a>>,
    node: [IntExpr<'a>; 2],
    offset: [i64; 2],
) -> IntExpr<'a> {
    let (size, roaming) = ([lattice.width, lattice.node_count() / lattice.width], now.roaming());
    let there = [0, 1].map(|axis| (node[axis] + offset[axis] * BLOCK).max(0).min(size[axis] - 1));
    let gate = IntExpr::sample(&lattice.gates, there);
    let has_monster = roaming.actors.iter().fold(false.into(), |any: <IntExpr<'a> as Number>::Truth, own| {
        let [x, y] =
            [0, 1].map(|axis| (lattice.node(own.place)[axis] - node[axis] + BLOCK / 2).over(BLOCK).is(offset[axis]));
        any | (own.activity.above(DEAD) & x & y)
    });
    let shut = gate.is(lattice.position_counts.len() as i64).then(1, 2);
    first_of([(has_monster, 3.into()), (roaming.moved.has(gate), 0.into())], shut)
}

/// Returns the sheet of its texts.
fn draw_plan<'a>(game: &LatticeGame, pool: &'a Pool, compiled: &mut CompiledGame<'a>) -> FormulaSheet {
    let (symbols, now) = (PLAN.map(symbol), &compiled.turns.now);
    let mut sheet = FormulaSheet::new("Nearby", "What the plan shows, and where the player is on it.");
    let texts = sheet.list_texts("texts", 3, &symbols.each_ref().map(|symbol| on_plan(&symbol.text)));
    let node = game.lattice().node(now.place).map(|part| pool.integer(sheet.named("player's node", part.expr())));
    let text = |offset: [i64; 2]| -> Text { texts.at((plan_entry(game.lattice(), now, node, offset) + 1).expr(), 1.0) };
    let cells = compiled.console.plan_offsets().map(text).collect();
    let first_headings =
        sheet.list("first heading, by level", 4, game.maze.levels().iter().map(|level| level.start.heading));
    let degrees: Num = first_headings.nth((now.level + 1).expr()) + now.facing.expr() * DEGREES_PER_FACING;
    // Just over a half, so that a heading between two arrows rounds alike in every program.
    compiled.console.plan(&symbols, (degrees / 45.0 + 0.501).int().modulo(8.0), cells);
    sheet
}

pub fn workbook(game: &LatticeGame, screen: ScreenSpec, edition: Edition) -> Workbook {
    let (size, board, lattice, pool) = (screen.size, &*game.play.board, game.lattice(), &Pool::default());
    let mut table = SymbolTable::new(&vec![symbol(PLAN[0]); board.pieces.len()]);
    let columns = Columns::sealed(board, &mut table);
    let (console, has_hud) = (Console::new(screen, 1, &game.palette()), game.maze.scenery.overlays.hud);
    let mut compiled = CompiledGame::new(pool, board, columns, console, edition, &game.hud(size), has_hud);
    let mut sheets = PictureSheets::new(pool, size.width());
    let picture = game.art.picture(&mut sheets, (board, lattice, &compiled.turns.now), size);
    compiled.draw(|x, y| pool.briefly(|| picture.colour(x, y)));
    let nearby = draw_plan(game, pool, &mut compiled);
    let (fires, turns) = if lattice.is_walk { ("", "") } else { ("   f fires,", "Each key is a turn.   ") };
    compiled.console.help(&[
        &format!("w s walk,   a d turn,   z c step aside,{fires}"),
        "e opens doors, presses switches and works lifts.",
        &format!("{turns}A number repeats a key: w3.   r starts again."),
    ]);
    compiled.finish(vec![], vec![], [table.sheet, nearby].into_iter().chain(sheets.finish()).collect())
}
