//! From a loaded scene to the output that a job asks for.

use super::load::Source;
use super::workload::Workload;
use super::{Job, idle, making};
use std::sync::atomic::Ordering;

use crate::formulas;
use crate::host::PendingFile;
use crate::problem::{Findings, Place, Problem, Result};
use crate::run::{Film, Medium, Output};
use crate::scene::life::{DEFAULT_GENERATIONS, Life};
use crate::scene::{Scene, Summary};
use crate::settings::{Command, InputKind, Settings, on};
use crate::sink::gif;

/// Told how a run is going.
pub(crate) trait Progress: Sync {
    fn start(&self, _frames: u64) {}
    fn advance(&self, _frames: u64) {}
}

impl Progress for () {}

/// What a finished run has to say.
#[derive(Default)]
pub(crate) struct Outcome {
    /// How many frames of what size, or another word for what was made.
    pub made: String,
    pub stats: Option<String>,
}

impl Job {
    pub(super) fn film_of(
        &self,
        source: Source,
        settings: &Settings,
        is_workbook: bool,
        findings: &mut Findings,
    ) -> Result<Film> {
        let (command, size) = (self.command, settings.size.unwrap_or_default());
        if !command.makes_frames() {
            return Err(Problem::call(format!("{command} makes a workbook, not frames"), "save the job instead"));
        }
        match source {
            Source::Life(life) => Film::of_life(life, command, settings, findings),
            _ if command == Command::Life => {
                Err(settings.wrong("as", "life runs only Life boards", "leave it out, or use export"))
            }
            Source::Maze(maze) => Film::of_game(maze, size, command, settings, is_workbook, findings),
            Source::Match(game) => Film::of_game(game, size, command, settings, is_workbook, findings),
            Source::Tiles(tiles) => Film::of_game(
                tiles.clone(),
                tiles.whole_size()?.unwrap_or(size),
                command,
                settings,
                is_workbook,
                findings,
            ),
            Source::Pictures(slides) => Film::of_pictures(slides, command, settings),
        }
    }

    pub(crate) fn prepare(&self, mut output: Output) -> Result<Output> {
        output.force = on(self.settings_over(Settings::default())?.force);
        self.name_inputs();
        output.disk = self.disk.clone();
        output.claim_early()?;
        Ok(output)
    }

    pub(crate) fn run(&self, output: Output, findings: &mut Findings, progress: &dyn Progress) -> Result<Outcome> {
        let mut output = self.prepare(output)?;
        if matches!(self.command, Command::New | Command::Import) {
            return making::make(self, &output, findings).map(|made| Outcome { made, stats: None });
        }
        if output.medium == Medium::Workbook && !output.is_into {
            crate::sink::xlsx::Base::start_preparing();
        }
        let mut summary = Summary::default();
        let (source, settings) = self.load_with_summary(findings, &mut summary)?;
        idle::Run { job: self, input: &summary, settings: &settings, output: Some(&output) }.note_idle_flags(findings);
        output.scale = settings.scale;
        if self.command == Command::Compile {
            return self.write_compiled(source, &settings, &output, findings);
        }
        let workload = Workload { job: self, settings: &settings, allowance: &summary.allowance };
        workload.check_play(&source)?;
        let tally = if let Source::Maze(maze) = &source { maze.world().tally.clone() } else { None };
        if let (Source::Life(life), Medium::Rle) = (&source, output.medium) {
            return self.write_rle(life.clone(), &settings, &output, progress);
        }
        let film = self.film_of(source, &settings, output.is_one_workbook(), findings)?;
        workload.check_frames(&film, summary.kind == Some(InputKind::Life))?;
        let made = format!("{} of {}", crate::problem::counted(film.numbers.count() as usize, "frame"), film.size());
        if output.medium == Medium::Gif
            && settings.fps.is_some_and(|fps| fps / film.numbers.step as f64 > gif::MOST_FPS)
        {
            findings.note("a GIF shows at most 50 frames a second, so this one plays slowly; give a lower --fps");
        }
        progress.start(film.numbers.count());
        let advance = |frames| progress.advance(frames);
        let is_flipbook = on(settings.flipbook) && self.command != Command::Render && output.is_one_workbook();
        if is_flipbook {
            film.write_flipbook(&output, findings, &advance)?
        } else {
            film.write(&output, findings, &advance)?
        }
        Ok(Outcome { made, stats: tally.map(|tally| stats_line(&tally)) })
    }

    fn write_compiled(
        &self,
        source: Source,
        settings: &Settings,
        output: &Output,
        findings: &mut Findings,
    ) -> Result<Outcome> {
        let (place, size) = (Place::file(&self.input), settings.size.unwrap_or_default());
        let (palette, pages) = match source {
            Source::Maze(maze) => (maze.palette(), formulas::of_maze(maze, size, &place, findings)?),
            Source::Life(life) => (life.palette(), formulas::of_life(life, settings, &place, findings)?),
            Source::Tiles(tiles) => (tiles.palette(), formulas::of_tiles(tiles, size, &place)?),
            Source::Match(game) => {
                (game.palette(), formulas::of_match(game, size, settings.seed.unwrap_or(0), &place)?)
            }
            Source::Pictures(_) => {
                return Err(place.wrong("a picture has nothing to compile", "for an animation, use export --flipbook"));
            }
        };
        let mut writer = output.workbook("compile", &palette)?;
        writer.write_pages(pages)?;
        writer.finish(findings)?.commit()?;
        Ok(Outcome { made: "a workbook that runs by itself".into(), stats: None })
    }

    fn write_rle(
        &self,
        mut life: Life,
        settings: &Settings,
        output: &Output,
        progress: &dyn Progress,
    ) -> Result<Outcome> {
        let last =
            settings.generations.unwrap_or(if self.command == Command::Render { 0 } else { DEFAULT_GENERATIONS });
        let numbers = crate::run::Numbers::chosen(
            0,
            last,
            &Settings { last: settings.last.or(Some(!output.is_numbered())), ..settings.clone() },
        )?;
        output.check_numbered(numbers)?;
        progress.start(last);
        for number in numbers.iter() {
            let file = PendingFile::at(&output.numbered(number))?;
            while life.generation < number {
                life.step(crate::Input::default());
                progress.advance(1);
            }
            file.commit_with(life.rle().as_bytes())?;
        }
        Ok(Outcome { made: format!("generation {}, with {} alive", life.generation, life.population()), stats: None })
    }
}

pub(crate) fn stats_line(tally: &[std::sync::atomic::AtomicUsize; 3]) -> String {
    let [frames, drawn, culled] = tally.each_ref().map(|count| count.load(Ordering::Relaxed));
    format!("sprites: {drawn} drawn, {culled} culled, in {}", crate::problem::counted(frames, "frame"))
}
