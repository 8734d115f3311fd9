//! First-person levels, from grids and from segment tables. They share one camera, one game and one way to draw.

pub mod art;
pub mod generate;
pub mod grid;
pub mod legend;
pub mod level;
pub mod play;
pub mod segments;
pub mod view;

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use glam::DVec2;

pub use play::Maze;

use super::artwork::Artwork;
use super::{Reading, candidates};
use crate::book::{Book, Sheet};
use crate::pixel::Palette;
use crate::problem::{Result, quoted};
use crate::settings::{InputKind, Settings, on};
use legend::Legend;
use level::{Level, Pose, Surface, Surfaces, Walls};
use view::camera::Lens;

/// The sheets that a first level is looked for on.
pub const USUAL_SHEETS: [&str; 3] = ["MAP", "EDITOR", "MAP1"];

/// All that stays the same during a game.
pub struct World {
    pub levels: Vec<Level>,
    pub surfaces: Vec<Surface>,
    pub art: view::Art,
    pub lens: Lens,
    pub rules: play::Rules,
    pub settings: Settings,
    /// For `--stats`: frames, sprites drawn and sprites culled.
    pub tally: Option<Arc<[AtomicUsize; 3]>>,
}

/// What the levels of one workbook share while they are read.
pub struct Loader<'a, 'b> {
    reading: &'a mut Reading<'b>,
    artwork: Artwork,
    legend: Legend,
    surfaces: Surfaces,
    level_count: usize,
}

/// 1 for `MAP`, `MAP1` and `EDITOR`; 2 for `MAP2`, or just `2`; and so on.
pub fn level_number(name: &str) -> Option<u32> {
    match &*name.trim().to_uppercase() {
        "MAP" | "EDITOR" => Some(1),
        name => name.trim_start_matches("MAP").trim().parse().ok(),
    }
}

fn is_level_name(name: &str) -> bool {
    level_number(name).is_some() && !name.trim().starts_with(|c: char| c.is_ascii_digit())
}

fn second_start(sheet: &Sheet, first: impl std::fmt::Display) -> String {
    format!("a second player start; the first is at {}", super::named_range(sheet, first))
}

/// The sheet that the game starts on, and whether it holds a grid or segments.
pub fn first_level<'a>(book: &'a Book, settings: &Settings) -> Result<(&'a Sheet, InputKind)> {
    let is_wanted = |name: &&str, level: &str| {
        crate::book::same_name(name, level) || is_level_name(name) && level_number(name) == level_number(level)
    };
    let named = settings.level.as_deref().filter(|_| settings.sheet.is_none()).map(|level| {
        // A map number means MAP1 before it means the sheet that MAP1 was made from.
        let name = book
            .names()
            .filter(|name| is_wanted(name, level))
            .min_by_key(|name| crate::book::same_name(name, "EDITOR"));
        name.or(book.has("EDITOR").then_some("EDITOR")).ok_or_else(|| {
            settings.wrong("level", format!("there is no level {}", quoted(level)), "give 2 for the sheet MAP2")
        })
    });
    let mut sheets = match named.transpose()? {
        Some(name) => vec![book.sheet(name)?],
        None => candidates(book, settings, &USUAL_SHEETS)?,
    };
    if let ([only], None) = (&sheets[..], &settings.sheet)
        && only.cells().is_empty()
        && book.has("MAP1")
    {
        sheets = vec![book.sheet("MAP1")?];
    }
    let table = || sheets.iter().copied().find(|sheet| segments::read::is_segment_table(sheet, settings.range));
    let is_editor = |sheet: &&Sheet| {
        settings.kind.is_none()
            && sheet.name().is_some_and(|name| crate::book::same_name(name, "EDITOR"))
            && sheet.cells().len() < 8
    };
    let found = match settings.kind {
        Some(InputKind::Segments) => table().or(sheets.first().copied()).map(|sheet| (sheet, InputKind::Segments)),
        Some(_) => None,
        None => table().or(sheets.first().copied().filter(is_editor)).map(|sheet| (sheet, InputKind::Segments)),
    };
    let found = found.or_else(|| Some((grid::read::likeliest(&sheets)?, InputKind::Grid)));
    found.ok_or_else(|| {
        book.place
            .wrong("there is no sheet with a map", "draw one on a sheet called MAP, or start with: sheetcast new grid")
    })
}

impl Maze {
    /// Reads the level on `first`, and those on the sheets that follow it: `MAP2`, `MAP3`, …. With
    /// `is_editable`, the art for every usual symbol is made, whether the levels use it or not.
    pub fn read(first: &Sheet, kind: InputKind, is_editable: bool, reading: &mut Reading<'_>) -> Result<Self> {
        let (book, settings) = (reading.book, reading.settings);
        let artwork = Artwork::read(reading, Palette::dungeon)?;
        let legend = Legend::read(reading, &artwork)?;
        let level_count = book.names().filter(|name| is_level_name(name)).count().max(1);
        let mut loader = Loader { reading, artwork, legend, surfaces: Surfaces::default(), level_count };
        let read = |sheet: &Sheet, is_segments: bool, is_first: bool, loader: &mut Loader<'_, '_>| {
            if is_segments {
                segments::read::read(sheet, is_first, loader)
            } else {
                grid::read::read(sheet, is_first, loader)
            }
        };
        let mut levels = vec![read(first, kind == InputKind::Segments, true, &mut loader)?];
        let mut number = first.name().filter(|name| is_level_name(name)).and_then(level_number);
        // A level with no exit leads nowhere, so the sheets after it need not be levels at all.
        while let Some(next) = number
            .and_then(|number| number.checked_add(1))
            .filter(|_| levels.iter().all(|level| level.exits().next().is_some()))
        {
            let Some(name) = book.names().find(|name| is_level_name(name) && level_number(name) == Some(next)) else {
                break;
            };
            let sheet = book.sheet(name)?;
            let level = read(sheet, segments::read::is_segment_table(sheet, None), false, &mut loader);
            levels.extend(loader.reading.findings.keep(level));
            number = Some(next);
        }
        let Loader { reading, artwork, mut surfaces, .. } = loader;
        let used = surfaces.list.len();
        let usual = (1..=art::walls::WALLS.len()).map(Some).chain([None]).filter(|_| is_editable);
        usual.for_each(|texture| _ = surfaces.number(Surface { texture, tint: None }));
        reading.summary.tell("heading", levels[0].start.heading);
        reading.summary.count("things", levels[0].things.len());
        let mut things = levels.iter().flat_map(|level| &level.things);
        reading.summary.has_monsters = things.any(|thing| thing.kind.is_monster());
        reading.summary.count("levels", levels.len());
        let art =
            view::Art::new((&surfaces.list, used), &mut levels, &artwork, is_editable || on(settings.hud), reading);
        let lens = Lens::new(settings, settings.wall_height.filter(|_| kind == InputKind::Grid).unwrap_or(1.0));
        let (rules, tally) = (play::Rules::new(settings), on(settings.stats).then(Arc::default));
        Ok(Self::new(World { levels, surfaces: surfaces.list, art, lens, rules, settings: settings.clone(), tally }))
    }

    /// A warning for each level whose exit cannot be reached.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.world().levels.iter().filter_map(|level| {
            let exit = level.exits().next()? * level.unit;
            let routes = play::routes_to_exit(level, level.start.pos);
            let sheet = if level.name.is_empty() { String::new() } else { format!("{}: ", level.name) };
            (routes.is_complete && !routes.found_goal).then(|| {
                format!("{sheet}the exit at {},{} cannot be reached from the start", exit.x as f32, exit.y as f32)
            })
        })
    }
}

impl Loader<'_, '_> {
    /// The start, facing as asked, or as the map says, or south. With `search`, south will not do, and that many
    /// headings are tried for the longest view. Also gives whether the heading was ours to choose.
    fn facing(
        &mut self,
        walls: &Walls,
        pos: DVec2,
        drawn: Option<f64>,
        search: Option<u32>,
        is_first: bool,
    ) -> (Pose, bool) {
        let given = self.reading.settings.heading.filter(|_| is_first).or(drawn);
        let heading = given.unwrap_or_else(|| {
            let heading = search.map_or(90.0, |count| walls.longest_view(pos, count));
            if search.is_some() && is_first {
                self.reading
                    .findings
                    .note(format!("the player faces the longest view, at {heading}°; --heading changes that"));
            }
            heading
        });
        (Pose { pos, heading }, given.is_none())
    }
}
