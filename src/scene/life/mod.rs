//! The Game of Life, and every other two-state B/S rule.

mod board;
pub mod pattern;
mod rule;
mod universe;

use super::artwork::Artwork;
use super::{Reading, Scene};
use crate::book::{At, SHEET_COLS, SHEET_ROWS};
use crate::limits;
use crate::moves::Input;
use crate::pixel::{Frame, Palette, Ramp, Rgb, Size, ramp};
use crate::problem::{Findings, Result};
use crate::settings::{Edge, Settings};
use pattern::Pattern;
use rule::{RULE_HELP, Rule, Surface};
use universe::{STEPS_A_SQUARE, Streak, Universe, Window, set_bits};

pub const DEFAULT_GENERATIONS: u64 = 50;
/// A window that would have to be larger to hold a whole run stays with the first generation.
const ROOMY_SIDE: i64 = 512;
const LARGEST_SIDE: i64 = 4096;

pub fn colours() -> [Rgb; 2] {
    [ramp(Ramp::Blue, 1), ramp(Ramp::Green, 6)]
}

#[derive(Clone)]
pub struct Life {
    universe: Universe,
    /// For even and odd generations.
    rules: [Rule; 2],
    pub rule: Rule,
    pub edge: Edge,
    surface: Option<Surface>,
    pub generation: u64,
    /// The board, or for an open edge the pattern's own rectangle.
    pub home: Window,
    /// The cells that a frame shows.
    pub window: Window,
    /// Whether coordinates are addresses on the sheet that the board came from.
    is_from_sheet: bool,
    palette: std::sync::Arc<Palette>,
    pub dead: u8,
    pub live: u8,
}

impl Life {
    /// Reads the board on a sheet, unless `file` holds a pattern.
    pub fn read(reading: &mut Reading<'_>, file: Option<Pattern>) -> Result<Self> {
        let (settings, is_from_sheet) = (reading.settings, file.is_none());
        let asked = settings
            .rule
            .as_deref()
            .map(Rule::parse)
            .transpose()
            .map_err(|cause| settings.wrong("rule", cause, RULE_HELP))?;
        let pattern = file.map_or_else(|| board::read(reading), Ok)?;
        let rule = asked.or(pattern.rule).map_or(Rule::LIFE, |(rule, _)| rule);
        let named = [asked, pattern.rule]
            .into_iter()
            .find_map(|rule| rule?.1)
            .filter(|surface| surface.width.max(surface.height) > 0);
        let natural = named.map_or(if is_from_sheet { Edge::Dead } else { Edge::Open }, |surface| {
            if surface.wraps { Edge::Wrap } else { Edge::Dead }
        });
        let edge = settings.edge.unwrap_or(natural);

        let drawn = pattern.streaks.iter().map(|streak| Window {
            left: streak.x,
            top: streak.y,
            width: streak.length,
            height: 1,
        });
        let own = drawn.chain(pattern.declared).reduce(Window::union).unwrap_or(Window {
            left: 0,
            top: 0,
            width: 1,
            height: 1,
        });
        let sized = settings
            .size
            .filter(|_| !is_from_sheet)
            .map_or(own, |size| own.resized(size.width() as i64, size.height() as i64));
        let (width, height) =
            named.map_or((sized.width as u64, sized.height as u64), |surface| (surface.width, surface.height));
        let surface = (edge != Edge::Open).then_some(Surface { wraps: edge == Edge::Wrap, width, height });
        let (mut universe, home) = match surface {
            None => (Universe::Open(Default::default()), own),
            Some(surface) => {
                let middle = if pattern.is_placed && named.is_some() {
                    Window { left: 0, top: 0, width: 1, height: 1 }
                } else {
                    own
                };
                bounded(surface, own, middle, settings.generations.unwrap_or(DEFAULT_GENERATIONS), reading)?
            }
        };
        pattern.streaks.iter().for_each(|&streak| universe.add(streak));
        if home.union(own) != home {
            reading
                .findings
                .note(format!("the board is {}x{}, and the cells outside it are left out", home.width, home.height));
        }
        let is_endless = surface.is_none_or(Surface::is_endless);
        let rules = if is_endless { rule.with_dead_background() } else { [rule; 2] };
        if rules[0] != rule {
            reading
                .findings
                .note("with B0 the endless background is born, so as in Golly it is shown dead and the rest inverted");
        }

        let palette = Artwork::read(reading, Palette::dungeon)?.output_palette(reading, &colours(), |_| {});
        let [dead, live] = distinct_colours(&palette);
        reading.summary.count("alive", universe.population() as usize);
        reading.summary.tell("rule", rule);
        reading.summary.tell("edge", edge);
        reading.summary.tell("board", format!("{}x{}", home.width, home.height));
        Ok(Self {
            universe,
            rules,
            rule,
            edge,
            surface,
            generation: 0,
            home,
            window: home,
            is_from_sheet,
            palette: palette.into(),
            dead,
            live,
        })
    }

    /// Chooses what the frames of a run to generation `last` show. `asked` is the `size` setting.
    pub fn frame_run(&mut self, last: u64, asked: Option<Size>, findings: &mut Findings) -> Size {
        let is_endless = self.surface.is_none_or(Surface::is_endless);
        let mut wanted = self.home;
        if is_endless {
            let (mut rehearsal, largest) = (self.clone(), (self.home.width.max(self.home.height) + 2).max(ROOMY_SIDE));
            while rehearsal.generation < last && wanted.width.max(wanted.height) <= largest {
                rehearsal.step(Input::default());
                wanted = rehearsal.universe.bounds().map_or(wanted, |bounds| bounds.union(wanted));
            }
        }
        let margin = if is_endless && !self.is_from_sheet { 2 } else { 0 };
        let roomy = wanted.resized(wanted.width + margin, wanted.height + margin);
        let mut window = match asked {
            Some(size) if is_endless || !self.is_from_sheet => roomy.resized(size.width() as i64, size.height() as i64),
            _ if roomy.width.max(roomy.height) <= limits::FRAME_SIDE as i64
                && roomy.width * roomy.height <= limits::CELLS as i64 =>
            {
                roomy
            }
            _ => self.home.resized(roomy.width.min(LARGEST_SIDE), roomy.height.min(LARGEST_SIDE)),
        };
        if self.is_from_sheet {
            let (left, top) = (window.left.max(0), window.top.max(0));
            match asked {
                Some(_) if is_endless => (window.left, window.top) = (left, top),
                Some(size) if (size.width() as i64, size.height() as i64) != (window.width, window.height) => {
                    findings.note("a board on a sheet keeps its own size; --range or --edge open changes that");
                }
                _ => {}
            }
            let (right, bottom) = (
                (window.left + window.width).min(SHEET_COLS.into()),
                (window.top + window.height).min(SHEET_ROWS.into()),
            );
            window = Window { left, top, width: (right - left).max(1), height: (bottom - top).max(1) };
        }
        if window.union(wanted) != window
            || is_endless
                && wanted.width.max(wanted.height) > (self.home.width.max(self.home.height) + 2).max(ROOMY_SIDE)
        {
            findings.note(format!(
                "the run does not fit in the {}x{} cells that the frames show; --size changes that",
                window.width, window.height
            ));
        }
        self.window = window;
        Size::new(window.width as usize, window.height as usize).unwrap_or_default()
    }

    /// Chooses a bounded board to stand for this universe: its own, or for a pattern with no edge, one with room for the run.
    pub fn board_size(&mut self, last: u64, asked: Option<Size>, findings: &mut Findings) -> Result<Size> {
        if self.edge == Edge::Open && !self.is_from_sheet {
            Ok(self.frame_run(last, asked, findings))
        } else {
            let own = Size::new(self.home.width as usize, self.home.height as usize)?;
            if asked.is_some_and(|asked| asked != own) {
                findings.note("a compiled board keeps its own size, so --size has no effect here");
            }
            Ok(own)
        }
    }

    /// Where a frame's top left cell goes: a board from a sheet keeps its addresses.
    pub fn origin(&self) -> At {
        if self.is_from_sheet { At::new(self.window.top as u32, self.window.left as u32) } else { At::B2 }
    }

    /// A copy that draws the same frame, and holds no more of the universe than the frame shows.
    pub fn picture(&self) -> Self {
        Self { universe: self.universe.seen_through(self.window), palette: self.palette.clone(), ..*self }
    }

    /// About how long so many generations take, in the steps that [`limits::STEPS_PER_BYTE`] counts.
    pub fn steps_to_run(&self, generations: u64) -> u64 {
        const BORN_OF_ONE_OR_TWO: u16 = 0b110;
        let new_squares = if self.surface.is_some() {
            0
        } else if self.rule.birth & BORN_OF_ONE_OR_TWO != 0 {
            // Such a rule fills the plane at a cell a generation. This is the mean area over the run.
            (2 * generations / 64).pow(2) / 3
        } else {
            // A gun sends a glider into a new square every few hundred generations.
            generations / 512
        };
        generations.saturating_mul(self.universe.steps_a_generation() + new_squares * STEPS_A_SQUARE)
    }

    pub fn population(&self) -> u64 {
        self.universe.population()
    }

    pub fn streaks(&self) -> Vec<Streak> {
        self.universe.streaks()
    }

    pub fn rle(&self) -> String {
        let bounds = self.universe.bounds().unwrap_or(Window { width: 0, height: 0, ..self.home });
        let (mut window, mut rule) = (bounds, self.rule.to_string());
        if let Some(surface) = self.surface {
            // The whole board is declared, which puts the pattern back in the same place.
            (window.left, window.width) =
                if surface.width > 0 { (self.home.left, self.home.width) } else { (bounds.left, bounds.width) };
            (window.top, window.height) =
                if surface.height > 0 { (self.home.top, self.home.height) } else { (bounds.top, bounds.height) };
            rule += &surface.to_string();
        }
        pattern::rle(&self.streaks(), window, &rule)
    }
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
    let (around_middle, around_own) =
        (middle.resized(width as i64, height as i64), own.resized(width as i64, height as i64));
    let (mut area, mut home) = (around_middle, around_middle);
    if surface.width == 0 {
        (area.left, home.left, home.width) = (around_own.left, own.left, own.width);
    }
    if surface.height == 0 {
        (area.top, home.top, home.height) = (around_own.top, own.top, own.height);
    }
    Ok((Universe::bounded(area, [surface.width, surface.height].map(|side| surface.wraps && side > 0)), home))
}

/// Whether the user, and not the file, made a bounded universe as large as it is.
fn is_chosen_by_flags(surface: Surface, settings: &Settings) -> bool {
    let is_flag = |name: &str| !settings.places.contains_key(name);
    let names_surface = settings.rule.as_ref().is_some_and(|rule| rule.contains(':'));
    let lengthens_surface = surface.is_endless() && settings.generations > Some(DEFAULT_GENERATIONS);
    names_surface && is_flag("rule") || lengthens_surface && is_flag("generations")
}

/// The palette's nearest to our two colours; or, if those are one, that and the least like it.
fn distinct_colours(palette: &Palette) -> [u8; 2] {
    let [dead, live] = colours().map(|colour| palette.nearest(colour));
    let contrast = |number: &u8| palette.lab(*number).distance_squared(palette.lab(dead)).to_bits();
    let unlike = (1..=palette.colours().len() as u8).max_by_key(contrast).filter(|&unlike| unlike != dead);
    if dead != live { [dead, live] } else { unlike.map_or([0, live], |unlike| [dead, unlike]) }
}

impl Scene for Life {
    fn palette(&self) -> Palette {
        (*self.palette).clone()
    }

    fn step(&mut self, _: Input) {
        self.universe.step(self.rules[(self.generation % 2) as usize]);
        self.generation += 1;
    }

    fn draw(&self, frame: &mut Frame) {
        frame.fill(self.dead);
        self.universe.for_each_word(|x, y, word| {
            // A cell before the window wraps round to a huge number, which the frame ignores.
            set_bits(word).for_each(|bit| {
                frame.set((x + bit - self.window.left) as usize, (y - self.window.top) as usize, self.live)
            });
        });
    }
}
