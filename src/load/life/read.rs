//! Building a universe from a pattern and the settings.

use super::pattern::Pattern;
use super::{marks, rule};
use crate::book::whole_number;
use crate::engine::life::automata::Rule;
use crate::engine::life::universe::{Bounds, Storage};
use crate::engine::life::{Edge, Join, Life, Painter, Surface, Window, spelling};
use crate::load::artwork::Artwork;
use crate::load::options::Options;
use crate::load::reading::Reading;
use crate::ownership::LifeRun;
use crate::ownership::Ownership;
use crate::pixel::{AspectRatio, Palette, Size};
use crate::problem::Result;
use crate::util::extend_distinct;
use crate::util::limits;

const ORIGIN: Window = Window { left: 0, top: 0, width: 1, height: 1 };
/// The length used for an unbounded side. No pattern or run can reach it.
const ENDLESS: i64 = 1 << 40;

#[derive(Clone)]
pub struct Board {
    pub life: Life,
    pub painter: Painter,
    /// Whether coordinates are cell addresses on the source sheet.
    pub is_from_sheet: bool,
    /// The `size` setting, with the pattern's proportions if it gives only one side.
    pub asked_size: Option<Size>,
    /// Whether the run may reach outside the frames. Set by `frame_run`.
    pub is_cropped: bool,
}

/// Reads the board on a sheet, unless `file` holds a pattern.
pub fn read(reading: &mut Reading<'_>, file: Option<Pattern>) -> Result<Board> {
    let options = reading.options;
    let is_from_sheet = file.is_none();
    let is_edge_from_flag = options.life.edge.is_some() && options.origins.of("edge").is_none();
    let earlier = earlier_run(reading);
    if let Some(first_cropped) = earlier.as_ref().and_then(|run| run.first_cropped).filter(|_| !is_edge_from_flag) {
        check_whole(reading, first_cropped)?;
    }
    let earlier = earlier.map(|run| run.rule);
    let chosen = rule::choose(reading, file.as_ref(), earlier.as_deref())?;
    let rule = &chosen.rule;
    let pattern = match &file {
        Some(pattern) => pattern,
        None => &marks::read(reading, rule)?,
    };
    if let Some((state, place)) = pattern.highest_states.iter().find(|(state, _)| usize::from(*state) >= rule.states())
    {
        let cause = format!("there is a cell in state {state}, and the rule {rule} has only {} states", rule.states());
        return Err(place.wrong(cause, "give the pattern's own rule, in the file or with `rule`"));
    }

    let named = chosen.surface.filter(|surface| surface.width.max(surface.height) > 0);
    let own = pattern.cells.bounds().into_iter().chain(pattern.declared).reduce(Window::union).unwrap_or(ORIGIN);
    let proportions = AspectRatio(own.width as f64 / own.height as f64);
    let asked_size = options.life.size.map(|asked| asked.resolved(proportions)).transpose()?;
    let surface = match earlier.filter(|_| named.is_none() && !is_edge_from_flag) {
        Some(earlier) => earlier_surface(&earlier, own),
        None => choose_surface(named, own, asked_size, is_from_sheet, options),
    };
    check_memory(rule, surface, pattern, reading)?;
    let middle = if pattern.is_placed && named.is_some() { ORIGIN } else { own };
    let bounds = surface.map(|surface| bounds_around(surface, middle));
    let home = bounds.map_or(own, |bounds| home_within(bounds, own));
    let life = Life::new(rule.clone(), bounds, home, pattern.cells.strips()).ok_or_else(|| {
        let cause = format!("the rule {rule} brings empty space to life, and this universe has no end");
        chosen.source.wrong(reading, cause, "give it one, with `edge dead` or `edge wrap`")
    })?;

    let size = format!("{}x{}", home.width, home.height);
    if !home.holds(own) {
        reading.diagnostics.note(format!("the board is {size}, and the cells outside it are left out"));
    }
    if life.is_inverted {
        let note = "with B0 the endless background is born, so as in Golly it is shown dead and the rest inverted";
        reading.diagnostics.note(note);
    }
    let painter = painter_for(rule, reading)?;
    reading.summary.count("alive", life.population() as usize);
    reading.summary.tell("rule", rule);
    reading.summary.tell("edge", life.edge());
    reading.summary.tell("board", size);
    reading.summary.count("states", rule.states());
    reading.summary.state_colours = rule.colours();
    Ok(Board { life, painter, is_from_sheet, asked_size, is_cropped: false })
}

/// The run that produced the sheet, if it is an exported frame whose ownership marks record one.
fn earlier_run(reading: &Reading<'_>) -> Option<LifeRun> {
    let name = reading.sheet?.name().filter(|name| reading.book.is_ours(name))?;
    Ownership::of(reading.book.package()?).life_run(name)
}

/// Fails if the sheet is a frame that lacks some of its generation's cells.
fn check_whole(reading: &Reading<'_>, first_cropped: u64) -> Result<()> {
    let Some(sheet) = reading.sheet else { return Ok(()) };
    let number = sheet.name().and_then(|name| whole_number(name.rsplit_once(' ')?.1));
    if number.is_some_and(|number| number < first_cropped) {
        return Ok(());
    }
    let help = "go on from the first board, or from an .rle file of the run; or give `edge open` to use what shows";
    Err(sheet.place().wrong("the run had outgrown its frames, so this sheet may lack some live cells", help))
}

fn painter_for(rule: &Rule, reading: &mut Reading<'_>) -> Result<Painter> {
    let (colours, shows_age) = (rule.colours(), reading.options.life.shows_age);
    let wanted = Painter::wanted_colours(&colours, shows_age);
    let usual = || {
        let dungeon = Palette::dungeon();
        if wanted.iter().all(|colour| dungeon.colours().contains(colour)) && wanted[0] != wanted[1] {
            return dungeon;
        }
        // The dungeon colours are spares for states that were given the same colour.
        let mut all = vec![];
        extend_distinct(&mut all, wanted.iter().chain(dungeon.colours()).copied());
        Palette::of(all)
    };
    let palette = Artwork::read(reading, usual)?.output_palette(reading, &wanted, |_| {});
    Ok(Painter::new(palette, &colours, shows_age))
}

/// None for an open edge. `named` is the surface that a rule names, and `own` the pattern's rectangle.
fn choose_surface(
    named: Option<Surface>,
    own: Window,
    asked_size: Option<Size>,
    is_from_sheet: bool,
    options: &Options,
) -> Option<Surface> {
    let named_join = named.map(|surface| surface.join);
    let join = match (options.life.edge, named_join) {
        (Some(Edge::Open), _) => return None,
        (None, None) if !is_from_sheet => return None,
        (Some(Edge::Dead), _) | (None, None) => Join::Nothing,
        (Some(Edge::Wrap), None | Some(Join::Nothing)) => Join::TORUS,
        (_, Some(join)) => join,
    };
    let (width, height) = match (named, asked_size) {
        (Some(surface), _) => (surface.width, surface.height),
        (None, Some(size)) if !is_from_sheet => (size.width() as u64, size.height() as u64),
        (None, _) => (own.width as u64, own.height as u64),
    };
    Some(Surface { join, width, height })
}

/// The surface that an exported generation ran on; none for an open edge. Only a plane or a plain torus can be resized
/// to a `--range`.
fn earlier_surface(earlier: &str, own: Window) -> Option<Surface> {
    let surface = spelling::split(earlier).1.ok()??;
    let side = |earlier: u64, own: i64| if earlier == 0 { 0 } else { own as u64 };
    let (width, height) = (side(surface.width, own.width), side(surface.height, own.height));
    Some(if surface.is_plain() { Surface { width, height, ..surface } } else { surface })
}

fn bounds_around(surface: Surface, middle: Window) -> Bounds {
    let side = |cells: u64| if cells == 0 { ENDLESS } else { cells as i64 };
    Bounds { surface, area: middle.resized(side(surface.width), side(surface.height)) }
}

/// The board's window: the whole surface, limited to the pattern's `own` extent along an unbounded side.
fn home_within(Bounds { surface, area }: Bounds, own: Window) -> Window {
    let across = if surface.width == 0 { own } else { area };
    let down = if surface.height == 0 { own } else { area };
    Window { left: across.left, width: across.width, top: down.top, height: down.height }
}

/// Fails if the universe would exceed the memory limit, or the budget for a file of this size.
fn check_memory(rule: &Rule, surface: Option<Surface>, pattern: &Pattern, reading: &Reading<'_>) -> Result<()> {
    let (place, budget) = (&reading.book.place, &reading.book.budget);
    if let Some(Surface { width, height, .. }) = surface.filter(|surface| !surface.is_endless()) {
        let what = format!("a board of {width}x{height}");
        // A row of bits is whole words, with a spare one at each end.
        let padded = (width.div_ceil(64) + 2).saturating_mul(64).saturating_mul(height);
        if padded > 2 * limits::LIFE_CELLS || width.saturating_mul(height) > limits::LIFE_CELLS {
            let limit = format!("{} cells", limits::LIFE_CELLS);
            return Err(place.too_large(what, limit, "use a smaller board, or `edge open`"));
        }
        if !is_surface_from_flag(reading.options) {
            let help =
                "use a smaller board or `edge open`, or ask for this board yourself, as in `rule B3/S23:T30000,30000`";
            let checked = budget.check(padded, limits::BOARD_CELLS_PER_BYTE, "cells");
            checked.map_err(|excess| excess.at(place, what, help))?;
        }
    }
    if let Storage::TiledUniverse(side) = Storage::of(rule, surface) {
        let (what, help) = ("the room that the pattern spreads over", "use a smaller pattern");
        let room = pattern.cells.tiles(side) as u64 * (side * side) as u64;
        if room > limits::LIFE_CELLS {
            return Err(place.too_large(what, format!("{} cells", limits::LIFE_CELLS), help));
        }
        budget.check(room, limits::PATTERN_ROOM_PER_BYTE, "cells").map_err(|excess| excess.at(place, what, help))?;
    }
    Ok(())
}

/// Whether a flag, rather than the file, gave the bounded universe its size.
fn is_surface_from_flag(options: &Options) -> bool {
    options.life.rule.as_ref().is_some_and(|rule| rule.contains(':')) && options.origins.of("rule").is_none()
}
