//! `check`: what was read, what was guessed, and every problem.

use super::load::{self, Source};
use super::{Job, idle};
use crate::author;
use crate::book::{SHEET_COLS, SHEET_ROWS};
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Findings, Place, Problem, Result};
use crate::run::Output;
use crate::scene::maze::segments::split;
use crate::scene::maze::view;
use crate::scene::{Scene, Summary};
use crate::settings::Settings;

/// The small drawing has at most this many cells a side.
const PREVIEW_SIDE: usize = 72;

pub struct Check {
    pub summary: Summary,
    pub findings: Findings,
    loaded: Option<(Source, Settings)>,
}

fn small(scene: &impl Scene) -> Option<Frame> {
    let mut frame = Frame::new(Size::new(PREVIEW_SIDE, PREVIEW_SIDE * 2 / 3).ok()?);
    scene.draw(&mut frame);
    Some(frame)
}

impl Check {
    pub fn of(job: &Job) -> Self {
        let (mut summary, mut findings) = (Summary::default(), Findings::default());
        let loaded =
            load::load(job, &mut findings, &mut summary).map_err(|problem| findings.problems.push(problem)).ok();
        if let Some((Source::Maze(maze), _)) = &loaded {
            findings.warnings.extend(maze.warnings());
        }
        Self { summary, findings, loaded }
    }

    /// `output` is where `--sectors` writes, if it does.
    pub fn note_idle_flags(&mut self, job: &Job, output: Option<&Output>) {
        if let Some((_, settings)) = &self.loaded {
            idle::Run { job, input: &self.summary, settings, output }.note_idle_flags(&mut self.findings);
        }
    }

    pub fn preview(&self) -> Option<(Frame, Palette)> {
        Some(match &self.loaded.as_ref()?.0 {
            Source::Maze(maze) => (view::plan(maze, PREVIEW_SIDE), maze.palette()),
            Source::Tiles(tiles) => (small(tiles)?, tiles.palette()),
            Source::Match(game) => (small(game)?, game.palette()),
            Source::Pictures(slides) => (slides.thumbnail(PREVIEW_SIDE)?, (*slides.palette).clone()),
            Source::Life(life) => {
                let mut life = life.clone();
                life.window = life
                    .home
                    .resized(life.home.width.min(PREVIEW_SIDE as i64), life.home.height.min(PREVIEW_SIDE as i64));
                let mut frame = Frame::new(Size::new(life.window.width as usize, life.window.height as usize).ok()?);
                life.draw(&mut frame);
                (frame, life.palette())
            }
        })
    }

    /// Writes the split table and the occupancy block of a segment map.
    pub fn write_sectors(&mut self, output: &Output, input: &Place) -> Result<()> {
        let not_segments =
            || Problem::call("--sectors: only a segment map has sectors", "give a table of X1, Y1, X2, Y2");
        let Some((Source::Maze(maze), settings)) = &self.loaded else { return Err(not_segments()) };
        if self.summary.kind != Some(crate::settings::InputKind::Segments) {
            return Err(not_segments());
        }
        let too_many =
            || input.too_large("the number of sectors or pieces", "what a sheet holds", "give a larger --sector-size");
        let pieces = split::pieces(maze.level(), settings.sector_size.unwrap_or(8.0), SHEET_ROWS as usize - 8)
            .ok_or_else(too_many)?;
        let along = |axis: usize| pieces.iter().map(move |piece| piece.sector[axis]);
        let corner = [0, 1].map(|axis| along(axis).min().unwrap_or(0).min(0));
        let size = [0, 1].map(|axis| along(axis).max().unwrap_or(0) - corner[axis] + 1);
        if size[0] > i64::from(SHEET_COLS) - 7
            || size[0].saturating_mul(size[1]) > 4 * i64::from(SHEET_ROWS)
            || size[1] > SHEET_ROWS.into()
        {
            return Err(too_many());
        }
        if corner != [0, 0] {
            self.findings.note(format!("cell H1 stands for sector {},{}", corner[0], corner[1]));
        }
        let pages = Box::new(move |workbook: &mut rust_xlsxwriter::Workbook| {
            author::segments::sectors(workbook, &pieces, corner, size)
        });
        let mut writer = output.workbook("check", &Palette::excel())?;
        writer.write_pages(pages)?;
        writer.finish(&mut self.findings)?.commit()
    }
}
