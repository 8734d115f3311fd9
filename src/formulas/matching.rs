//! The picture-match game in formulas.

use super::console::Console;
use super::flipbook;
use super::keys::{Keys, MAX_KEYS};
use super::stage::ScreenSpec;
use super::worksheet::FormulaSheet;
use crate::book::model::style::prose;
use crate::book::model::{Align, Workbook};
use crate::book::{At, Rect};
use crate::engine::Scene;
use crate::engine::matching::{MISS_POINTS, MODULUS, MULTIPLIER, Match, PAIR_POINTS, PICTURES, WARM_UP, frame_with};
use crate::expr::{Num, num, text};
use crate::schema::SCORE_CELL;

/// A spreadsheet holds whole numbers exactly up to here.
const MAX_SEED: f64 = 1e15;

pub fn workbook(game: &Match, screen: ScreenSpec, seed: u64) -> Workbook {
    let size = screen.size;
    let mut console = Console::new(screen, SCORE_CELL.col, &game.palette());
    let seed = console.number_input("Seed", (seed % (MODULUS - 1)) as f64);
    console.help(&["The key f throws. A pair wins 3 points, and a miss costs 1.", "Another seed gives other throws."]);
    let (keys, typed) = Keys::new(&mut console, "f");
    let mut stage = console.stage;

    let mut state = FormulaSheet::new("State", "The seed, and the throw that the keys have reached.");
    let asked = state.named("typed seed", seed.typed_number(1, 1, -1.0));
    let next = |rng: &Num| (rng * MULTIPLIER as f64).modulo(MODULUS as f64);
    let start = asked.clamp(0.0, MAX_SEED).int().modulo((MODULUS - 1) as f64) + 1.0;
    let mut rng = state.named("first chance", (0..WARM_UP).fold(start, |rng, _| next(&rng)));
    let thrown = state.named("throws", (keys.all.length() - keys.all.without("f").length()).min(MAX_KEYS));

    let about = "Every throw that this seed gives. Each chance is the last one, multiplied and wrapped round.";
    let mut throws = FormulaSheet::new("Throws", about);
    let mut score = num(0.0);
    for index in 0..MAX_KEYS {
        let mut row = throws.row(index);
        let [left, right] = ["left", "right"].map(|side| {
            rng = row.put(&format!("{side} chance"), next(&rng));
            row.put(&format!("{side} picture"), (&rng * PICTURES / MODULUS as f64).int())
        });
        score = row.put("score", &score + left.is(&right).then(PAIR_POINTS as f64, MISS_POINTS as f64));
        // The first row is the frame before any throw.
        row.put("row of Reel", left * PICTURES + right + 2.0);
    }
    let after_throws =
        |field: &str, before: f64| thrown.is(0.0).then(before, throws.field(field, MAX_KEYS).nth(&thrown));
    let index = state.named("row of Reel", after_throws("row of Reel", 1.0));
    stage.ui.caption(At::new(0, SCORE_CELL.col - 1), "Score", Align::Right);
    stage.ui.show(Rect::cell(SCORE_CELL), after_throws("score", 0.0), prose().bold().align(Align::Center));

    let hints = [keys.hints, vec![(asked.below(0.0), text("The seed is a whole number from 0 up."))]].concat();
    stage.status(text("Throws: ").and(thrown.to_text()), hints);
    let pairs = (0..PICTURES * PICTURES).map(|pair| Some([pair / PICTURES, pair % PICTURES]));
    let frames =
        [None].into_iter().chain(pairs).map(|shown| flipbook::spelt(frame_with(game, shown, size).pixels())).collect();
    let [cut, data] = flipbook::draw_frame(&mut stage, frames, size, &index);
    stage.finish([], typed.into_iter().chain([state, throws, cut, data]))
}
