//! From a pattern and the settings to a universe.

use super::board;
use super::pattern::Pattern;
use crate::engine::life::rule::{RULE_HELP, Rule, Surface};
use crate::engine::life::universe::{Streak, Universe, Window};
use crate::engine::life::{Edge, Life, colours};
use crate::limits;
use crate::load::artwork::Artwork;
use crate::load::reading::Reading;
use crate::pixel::{Palette, Proportions, Size};
use crate::problem::Result;
use crate::settings::Settings;

const ORIGIN: Window = Window { left: 0, top: 0, width: 1, height: 1 };

#[derive(Clone)]
pub struct Board {
    pub life: Life,
    /// Whether its coordinates are addresses on the sheet that it came from.
    pub is_from_sheet: bool,
    /// The `size` setting, with the pattern's proportions if it gives only one side.
    pub asked_size: Option<Size>,
}

/// Reads the board on a sheet, unless `file` holds a pattern.
pub fn read(reading: &mut Reading<'_>, file: Option<Pattern>) -> Result<Board> {
    let settings = reading.settings;
    let is_from_sheet = file.is_none();
    let asked = settings.rule.as_deref().map(Rule::parse).transpose();
    let asked = asked.map_err(|cause| settings.wrong("rule", cause, RULE_HELP))?;
    let pattern = match file {
        Some(pattern) => pattern,
        None => board::read(reading)?,
    };
    let rule = asked.or(pattern.rule).map_or(Rule::LIFE, |(rule, _)| rule);
    let named = [asked, pattern.rule].into_iter().flatten().find_map(|(_, surface)| surface);
    let named = named.filter(|surface| surface.width.max(surface.height) > 0);

    let window_of = |streak: &Streak| Window { left: streak.x, top: streak.y, width: streak.length, height: 1 };
    let own = pattern.streaks.iter().map(window_of).chain(pattern.declared).reduce(Window::union).unwrap_or(ORIGIN);
    let proportions = Proportions(own.width as f64 / own.height as f64);
    let asked_size = settings.size.map(|asked| asked.resolved(proportions)).transpose()?;
    let surface = choose_surface(named, own, asked_size, is_from_sheet, settings);
    let (mut universe, home) = match surface {
        None => (Universe::Open(Default::default()), own),
        Some(surface) => {
            let middle = if pattern.is_placed && named.is_some() { ORIGIN } else { own };
            bounded(surface, own, middle, settings.generations(), reading)?
        }
    };
    for &streak in &pattern.streaks {
        universe.add(streak);
    }
    let size = format!("{}x{}", home.width, home.height);
    if home.union(own) != home {
        reading.findings.note(format!("the board is {size}, and the cells outside it are left out"));
    }

    let palette = Artwork::read(reading, Palette::dungeon)?.output_palette(reading, &colours(), |_| {});
    let life = Life::new(universe, rule, surface, home, palette);
    if life.is_inverted() {
        let note = "with B0 the endless background is born, so as in Golly it is shown dead and the rest inverted";
        reading.findings.note(note);
    }
    reading.summary.count("alive", life.population() as usize);
    reading.summary.tell("rule", rule);
    reading.summary.tell("edge", life.edge());
    reading.summary.tell("board", size);
    Ok(Board { life, is_from_sheet, asked_size })
}

/// None for an open edge. `named` is the surface that a rule names, and `own` the pattern's rectangle.
fn choose_surface(
    named: Option<Surface>,
    own: Window,
    asked_size: Option<Size>,
    is_from_sheet: bool,
    settings: &Settings,
) -> Option<Surface> {
    let edge = settings.edge.unwrap_or(match named {
        Some(surface) if surface.wraps => Edge::Wrap,
        None if !is_from_sheet => Edge::Open,
        _ => Edge::Dead,
    });
    let (width, height) = match (named, asked_size) {
        (Some(surface), _) => (surface.width, surface.height),
        (None, Some(size)) if !is_from_sheet => (size.width() as u64, size.height() as u64),
        (None, _) => (own.width as u64, own.height as u64),
    };
    (edge != Edge::Open).then_some(Surface { wraps: edge == Edge::Wrap, width, height })
}

/// A universe on `surface` around `middle`, and the part of it that is the board.
fn bounded(
    surface: Surface,
    own: Window,
    middle: Window,
    generations: u64,
    reading: &Reading<'_>,
) -> Result<(Universe, Window)> {
    // Nothing travels faster than a cell a generation, so a side with no end need only be that much longer.
    let extent = |side: u64, own: i64| if side > 0 { side } else { own as u64 + 2 * generations + 2 };
    let (width, height) = (extent(surface.width, own.width), extent(surface.height, own.height));
    if width.max(64).saturating_add(128).saturating_mul(height) > 2 * limits::LIFE_CELLS
        || width.saturating_mul(height) > limits::LIFE_CELLS
    {
        let limit = format!("{} cells", limits::LIFE_CELLS);
        return Err(reading.book.place.too_large(
            format!("a board of {width}x{height}"),
            limit,
            "use a smaller board, or --edge open",
        ));
    }
    if !is_chosen_by_flags(surface, reading.settings) {
        // A row is whole words, with a spare one at each end.
        let cells = (width.next_multiple_of(64) + 128) * height;
        reading.book.allowance.check(cells, limits::BOARD_CELLS_PER_BYTE, "cells").map_err(|excess| {
            let help =
                "use a smaller board or --edge open, or ask for this board yourself, as in --rule B3/S23:T30000,30000";
            excess.at(&reading.book.place, format!("a board of {width}x{height}"), help)
        })?;
    }
    let around_middle = middle.resized(width as i64, height as i64);
    let around_own = own.resized(width as i64, height as i64);
    let mut area = around_middle;
    let mut home = around_middle;
    if surface.width == 0 {
        area.left = around_own.left;
        home.left = own.left;
        home.width = own.width;
    }
    if surface.height == 0 {
        area.top = around_own.top;
        home.top = own.top;
        home.height = own.height;
    }
    Ok((Universe::bounded(area, [surface.width, surface.height].map(|side| surface.wraps && side > 0)), home))
}

/// Whether the user, and not the file, made a bounded universe as large as it is.
fn is_chosen_by_flags(surface: Surface, settings: &Settings) -> bool {
    let is_flag = |name: &str| !settings.places.contains_key(name);
    let names_surface = settings.rule.as_ref().is_some_and(|rule| rule.contains(':'));
    let lengthens_surface = surface.is_endless() && settings.generations() > Settings::default().generations();
    names_surface && is_flag("rule") || lengthens_surface && is_flag("generations")
}
