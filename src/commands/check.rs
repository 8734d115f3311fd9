//! `check`: what was read, what was guessed, and every problem.

use super::job::Job;
use super::unused_flags;
use crate::book::model::Workbook;
use crate::book::{SHEET_COLS, SHEET_ROWS};
use crate::engine::maze::{render, split};
use crate::export::Output;
use crate::load::{Fact, Summary};
use crate::pixel::{Frame, Palette};
use crate::problem::{Diagnostic, Diagnostics, Place, Problem, Result};
use crate::scene_types::Loaded;
use crate::settings::{InputKind, Settings};
use crate::templates;

/// The small drawing has at most this many cells a side.
const PREVIEW_SIDE: usize = 72;

pub struct Check {
    pub summary: Summary,
    pub diagnostics: Diagnostics,
    loaded: Option<(Box<dyn Loaded>, Settings)>,
}

/// Each fact's name, and its value as text.
pub fn worded_facts(summary: &Summary) -> impl Iterator<Item = (&'static str, String)> {
    summary.facts.iter().map(|(name, fact)| match fact {
        Fact::Count(count) => (*name, count.to_string()),
        Fact::Text(text) => (*name, text.clone()),
    })
}

impl Job {
    /// Reads the input, as `check` does, and gives the notes and then the warnings, such as that a game cannot be won.
    ///
    /// Fails if the input is wrong. [`Problem::all`] then lists every problem.
    pub fn check(&self) -> Result<Vec<Diagnostic>> {
        let Diagnostics { notes, warnings, problems } = Check::of(self).diagnostics;
        Problem::first_of(problems).map_or(Ok([notes, warnings].concat()), Err)
    }
}

impl Check {
    pub fn of(job: &Job) -> Self {
        let mut summary = Summary::default();
        let mut diagnostics = Diagnostics::default();
        let loaded = job
            .load_leniently(&mut diagnostics, &mut summary)
            .map_err(|problem| diagnostics.problems.push(problem))
            .ok();
        // Invalid rows are skipped, so warnings about the rest would mislead.
        if let Some((loaded, _)) = loaded.as_ref().filter(|_| diagnostics.problems.is_empty()) {
            diagnostics.warnings.extend(loaded.warnings().into_iter().chain(summary.lints.drain(..)));
        }
        Self { summary, diagnostics, loaded }
    }

    /// `output` is where `--sectors` writes, if it does.
    pub fn note_unused_flags(&mut self, job: &Job, output: Option<&Output<'_>>) {
        if let Some((_, settings)) = &self.loaded {
            unused_flags::Run { job, input: &self.summary, settings, output }.note_unused_flags(&mut self.diagnostics);
        }
    }

    pub fn preview(&self) -> Option<(Frame, Palette)> {
        self.loaded.as_ref()?.0.preview(PREVIEW_SIDE)
    }

    pub fn sketch(&self) -> Option<String> {
        Some(render::sketch(self.loaded.as_ref()?.0.level()?, PREVIEW_SIDE))
    }

    /// Writes the split table and the occupancy block of a segment map.
    pub fn write_sectors(&mut self, output: &Output<'_>, input: &Place) -> Result<()> {
        let not_segments = || Problem::call("only a segment map has sectors", "give a table of X1, Y1, X2, Y2");
        let (loaded, settings) = self.loaded.as_ref().ok_or_else(not_segments)?;
        let level =
            loaded.level().filter(|_| self.summary.kind == Some(InputKind::Segments)).ok_or_else(not_segments)?;
        let too_many =
            || input.too_large("the number of sectors or pieces", "what a sheet holds", "give a larger `sector-size`");
        let pieces = split::pieces(level, settings.sector_size(), SHEET_ROWS as usize - 8).ok_or_else(too_many)?;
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
            self.diagnostics.note(format!("cell H1 stands for sector {},{}", corner[0], corner[1]));
        }
        let mut writer = output.workbook("check", &Palette::excel())?;
        writer.write_sheets(Workbook::of([templates::segments::sectors(&pieces, corner, size)]))?;
        writer.finish(&mut self.diagnostics)?.commit()
    }
}
