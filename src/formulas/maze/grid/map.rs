//! The map that people edit, beside the screen.

use rust_xlsxwriter::{FormatAlign, FormatBorder};

use crate::author::grid::colour_symbol;
use crate::book::{At, Rect};
use crate::engine::maze::geometry::grid::Grid;
use crate::engine::maze::level::Level;
use crate::formulas::expr::Range;
use crate::formulas::maze::symbols::{Meaning, Symbols};
use crate::formulas::stage::{GAP_PIXELS, SCREEN_ROW, Stage};
use crate::sink::xlsx::ordinary::centred;

/// What each cell is, in reading order.
pub fn meanings(level: &Level, grid: &Grid) -> Vec<Meaning> {
    let of_cell = |index: usize| {
        let square = grid.square((index % grid.width) as i64, (index / grid.width) as i64).unwrap_or_default();
        match square.surface() {
            Some(surface) if square.is_door() => Meaning::Door { surface },
            Some(surface) => Meaning::Wall { surface },
            None => Meaning::Floor,
        }
    };
    let mut meanings: Vec<Meaning> = (0..grid.width * grid.height).map(of_cell).collect();
    let index = |pos: glam::DVec2| pos.y as usize * grid.width + pos.x as usize;
    for thing in &level.things {
        meanings[index(thing.pos)] = Meaning::of_thing(thing);
    }
    // A start that was given by position may be on a thing, which must not be lost.
    if meanings[index(level.start.pos)] == Meaning::Floor {
        meanings[index(level.start.pos)] = Meaning::Start;
    }
    meanings
}

pub fn lay_out(stage: &mut Stage, symbols: &Symbols, meanings: &[Meaning], width: usize) -> Range<String> {
    let map = Rect::sized(At::new(SCREEN_ROW, stage.map_column()), width, meanings.len() / width);
    let caption = "Map: 1 to 9 are walls, P is you, D a door, X the exit";
    stage.caption(At::new(SCREEN_ROW - 1, map.first.col), caption, FormatAlign::Left);
    let ruled = centred().set_font_size(stage.small_font()).set_border(FormatBorder::Hair).set_border_color("#C8C8C8");
    stage.page.format(map, ruled.set_background_color("#F4F0E4"));
    for (at, &meaning) in map.places().zip(meanings) {
        symbols.set(&mut stage.page, at, meaning);
    }
    let height_pixels = stage.cell_pixels;
    // A symbol of our own has two characters.
    let width_pixels = height_pixels + height_pixels / 4;
    let symbols = symbols.all.clone();
    stage.decorate(move |sheet| {
        sheet.set_column_width_pixels(map.first.col as u16 - 1, GAP_PIXELS)?;
        sheet.set_column_range_width_pixels(map.first.col as u16, map.last.col as u16, width_pixels)?;
        for row in map.first.row..=map.last.row {
            sheet.set_row_height_pixels(row, height_pixels)?;
        }
        for symbol in symbols {
            if let Some(colour) = symbol.colour {
                colour_symbol(sheet, map, &symbol.text, colour)?;
            }
        }
        Ok(())
    });
    stage.input("Map", map)
}
