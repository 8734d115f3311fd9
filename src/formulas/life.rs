//! Life in formulas. Every generation has cells of its own, so nothing refers to itself.

use rust_xlsxwriter::{FormatAlign, Workbook};

use super::expr::{any, num, text};
use super::page::{Anchor, Page, TOP};
use super::stage::{SCREEN_ROW, Stage};
use crate::author::life::{board_format, light_marks};
use crate::book::{At, Rect};
use crate::engine::Scene;
use crate::engine::life::Edge;
use crate::engine::life::Life;
use crate::pixel::Size;
use crate::sink::xlsx::ordinary::Written;

/// The board is the cells of `life.window`, which has this `size`.
pub fn write(workbook: &mut Workbook, life: &Life, size: Size, last: usize) -> Written {
    let (width, height) = (size.width(), size.height());
    let help = [
        "Type 1 in cells of the right-hand board, or clear them, to set the first generation.",
        &*format!("Type a generation from 0 to {last} in the yellow cell to see it on the left."),
    ];
    let mut stage = Stage::new("Play", size, 3, &life.palette(), help);
    let board = Rect::sized(At::new(SCREEN_ROW, stage.screen.last.col + 2), width, height);
    stage.page.format(board, board_format().set_font_size(stage.small_font()));
    for streak in life.streaks() {
        let alive = (streak.x..streak.x + streak.length).filter(|&x| life.window.contains(x, streak.y));
        for x in alive {
            stage
                .page
                .set(board.first.plus((streak.y - life.window.top) as usize, (x - life.window.left) as usize), 1.0);
        }
    }
    let pixels = stage.cell_pixels;
    stage.decorate(move |sheet| {
        light_marks(sheet.set_column_range_width_pixels(board.first.col as u16, board.last.col as u16, pixels)?, board)
    });
    if width * pixels as usize > 700 {
        stage.caption(At::new(SCREEN_ROW - 1, board.first.col), "Board", FormatAlign::Left);
    }
    let typed = stage.input("Board", board);
    let generation = stage.number_input("Generation", At::new(0, 1), 0.0);

    let mut rules = Page::new(
        "Rule",
        "What a cell becomes, by its live neighbours: first for a dead cell with 0 to 9 of them, then for a live one.",
    );
    let fate = |_, row: usize| num(f64::from([life.rule.birth, life.rule.survival][row / 10] >> (row % 10) & 1));
    let rule = rules.block(&life.rule.to_string(), At::new(TOP, 3), (1, 19), fate);
    let asked = rules.named("typed generation", generation.typed_number(1, 1, -1.0));
    let shown = rules.named("shown generation", asked.clamp(0.0, last).int());

    let mut steps = Page::new(
        "Steps",
        "Each generation, under the last. The ring round each holds what lies past the edge: nothing, or the far side.",
    );
    let block = |number: usize| Rect::sized(At::new(TOP + 1, 2).plus(number * (height + 2), 0), width, height);
    for number in 0..=last {
        let own = block(number);
        steps.label(At::new(own.first.row, 0), &format!("generation {number}"));
        for (at, (x, y)) in own.places().map(|at| (at, own.offset(at))) {
            let cell = number.checked_sub(1).map(|before| block(before).first.plus(y, x)).map_or_else(
                || any(["", "0", "."].map(|dead| typed.typed(y + 1, x + 1).is(dead))).then(0.0, 1.0),
                |before| {
                    let around =
                        steps.numbers(Rect::sized(At::new(before.row - 1, before.col - 1), 3, 3), Anchor::Neither);
                    rule.nth(around.sum() + steps.number(before, Anchor::Neither) * 9.0 + 1.0)
                },
            );
            steps.put(at, cell, Anchor::Neither);
        }
        let ring = Rect::sized(At::new(own.first.row - 1, own.first.col - 1), width + 2, height + 2);
        for (at, (x, y)) in ring.outline().filter(|_| life.edge() == Edge::Wrap).map(|at| (at, ring.offset(at))) {
            let far_side =
                steps.number(own.first.plus((y + height - 1) % height, (x + width - 1) % width), Anchor::Neither);
            steps.put(at, far_side, Anchor::Neither);
        }
    }
    let all = steps.numbers(block(0).union(block(last)), Anchor::Both);
    let top = rules.named("rows above it", &shown * (height + 2));
    stage.draw(|x, y| all.at(&top + (y + 1), x + 1).is(1.0).then(f64::from(life.live), f64::from(life.dead)));
    let alive = stage.page.numbers(stage.screen, Anchor::Both).count_of(life.live.into());
    let hint = text(&*format!("The generation is a whole number from 0 to {last}."));
    stage.status(vec![((&asked - &shown).abs().above(0.0), hint)], text("Alive: ").and(alive.spelt()));
    stage.write(workbook, [rules, steps])
}
