//! `play`: the loop that reads keys, keeps time and draws.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::args::Call;
use super::screen::{self, Screen};
use super::session::{Live, Session};
use super::watch::Watcher;
use super::{STOP, report};
use crate::host::{Disk, PendingFile};
use crate::job::{Job, idle, recording, stats_line};
use crate::moves::{Action, TICKS_PER_SECOND};
use crate::problem::{Fault, Findings, Place, Problem, Result};
use crate::scene::Summary;
use crate::settings::on;
use crate::sink::ansi::AnsiEncoder;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
const FRAME: Duration = Duration::from_millis(33);
const MOST_EVENTS_A_FRAME: usize = 256;
const MESSAGE_TIME: Duration = Duration::from_secs(4);
/// The flags that change only what is drawn, and so are left out of a recording.
const DRAWING_GROUPS: [&str; 3] = ["Frames", "Sequences", "Output"];
const PLAYING_CAMERA_FLAGS: [&str; 4] = ["pos", "heading", "wall-height", "seed"];

struct Play<'a> {
    call: &'a Call<'a>,
    /// The job that the present session was loaded by.
    job: Job,
    session: Session,
    message: Option<(String, Instant)>,
    saved: Vec<PathBuf>,
}

pub fn run(call: &Call<'_>) -> Result<()> {
    let (mut job, mut findings) = (call.job.clone(), Findings::default());
    screen::check_is_terminal()?;
    let mut summary = Summary::default();
    let (_, settings) = job.load_with_summary(&mut findings, &mut summary)?;
    idle::Run { job: &job, input: &summary, settings: &settings, output: None }.note_idle_flags(&mut findings);
    call.path("record").into_iter().try_for_each(|path| check_recording_path(path, &job))?;
    if settings.hud.is_none() {
        job = job.set("hud", true)?;
    }
    if settings.seed.is_none() {
        job = job.set("seed", crate::random::fresh_seed())?;
    }
    let session = Session::load(&job, &mut findings)?;
    let mut play = Play { call, job, session, message: None, saved: vec![] };
    let ended = Screen::take().and_then(|mut screen| play.until_quit(&mut screen));
    play.session.finish();
    report::notes(&findings);
    play.conclude()?;
    ended.map_err(|error| {
        Place::default().problem(Fault::Unwritable, format!("the terminal failed: {error}"), "try another terminal")
    })
}

fn check_recording_path(path: &Path, job: &Job) -> Result<()> {
    let is_recording = || Disk::read_ordinary(path).is_ok_and(|bytes| recording::is_recording(&bytes));
    if job.disk.is_input(path) || path.exists() && !is_recording() {
        return Err(Place::file(path).problem(
            Fault::Refused,
            "a file is there already, and it is not a recording",
            "give --record another name",
        ));
    }
    // Better to learn now than after the game that it cannot be written.
    PendingFile::at(path).map(drop)
}

impl Play<'_> {
    fn until_quit(&mut self, screen: &mut Screen) -> io::Result<()> {
        let (mut watcher, mut encoder) = (Watcher::new(self.job.inputs()), AnsiEncoder::new(&self.session.palette()));
        let mut clock = Instant::now();
        while !STOP.load(Ordering::SeqCst) {
            let frame = self.session.frame(screen.room(self.session.settings.size.filter(|_| self.is_size_asked())));
            self.message.take_if(|(_, since)| since.elapsed() > MESSAGE_TIME);
            screen.show(
                &frame,
                &encoder,
                &self.message.as_ref().map_or_else(|| self.session.help(), |message| message.0.clone()),
            )?;
            let next_frame = Instant::now() + FRAME;
            // Keys that are waiting are taken even if the frame is late, but a flood of them cannot stop the game.
            for _ in 0..MOST_EVENTS_A_FRAME {
                if !event::poll(next_frame.saturating_duration_since(Instant::now()))? {
                    break;
                }
                if let Event::Key(key) = event::read()?
                    && key.kind != KeyEventKind::Release
                    && !self.key(key, frame.size())
                {
                    return Ok(());
                }
            }
            // After a long stall the game goes on from where it was, and does not race to catch up.
            clock = clock.max(Instant::now().checked_sub(8 * TICK).unwrap_or(clock));
            while clock + TICK <= Instant::now() {
                self.session.tick();
                clock += TICK;
            }
            if watcher.was_saved() {
                let said = self.reload().map_or_else(|problem| first_line(&problem), |()| "reloaded".into());
                (self.message, encoder) = (Some((said, Instant::now())), AnsiEncoder::new(&self.session.palette()));
            }
        }
        Ok(())
    }

    /// A sheet's `size` is for frames that are written. Here the window decides, unless a flag does.
    fn is_size_asked(&self) -> bool {
        self.job.flags.iter().any(|(setting, _)| setting.name == "size")
    }

    /// False to quit.
    fn key(&mut self, key: KeyEvent, size: crate::Size) -> bool {
        let is_life = matches!(self.session.source, Live::Life(_));
        let letter = match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => 'q',
            KeyCode::Char(letter) => letter.to_ascii_lowercase(),
            KeyCode::Up => 'w',
            KeyCode::Down => 's',
            KeyCode::Left => 'a',
            KeyCode::Right => 'd',
            KeyCode::Enter => 'e',
            KeyCode::Esc => 'q',
            _ => return true,
        };
        match letter {
            'q' => return false,
            'p' => {
                self.message =
                    Some((self.save_frame(size).unwrap_or_else(|problem| first_line(&problem)), Instant::now()))
            }
            ' ' if is_life => self.session.is_paused = !self.session.is_paused,
            'n' | '.' | 'd' if is_life => {
                self.session.is_paused = true;
                self.session.press(Action::Wait);
            }
            _ if is_life => {}
            'r' if matches!(self.session.source, Live::Match(_)) => self.session.press(Action::PressUse),
            ' ' => self.session.press(Action::Fire),
            '.' if on(self.session.settings.turns) => self.session.press(Action::Wait),
            _ => Action::of_key(letter).into_iter().for_each(|action| self.session.press(action)),
        }
        true
    }

    fn save_frame(&mut self, size: crate::Size) -> Result<String> {
        let names = (1..).map(|number: u32| PathBuf::from(format!("{}-play-{number}.xlsx", self.call.stem())));
        let path = names.into_iter().find(|path| !path.exists()).unwrap_or_default();
        self.session.snapshot(size).save(&path)?;
        self.saved.push(path.clone());
        Ok(format!("saved {}", path.display()))
    }

    /// Starts again on the saved level; where the player stands, if there is still room there.
    fn reload(&mut self) -> Result<()> {
        let mut resumed = self.job.clone();
        if let Live::Maze(maze) = &self.session.source {
            let (level, pose) = (maze.level(), maze.player.pose);
            resumed = resumed
                .set("pos", format!("{},{}", pose.pos.x * level.unit, pose.pos.y * level.unit))?
                .set("heading", pose.heading)?;
            if maze.world().levels[0].name != level.name {
                resumed.flags.retain(|(setting, _)| !["range", "sheet"].contains(&setting.name));
                resumed = resumed.set("level", &level.name)?;
            }
        }
        if let Live::Match(game) = &self.session.source
            && game.score != game.stored_score
        {
            resumed = resumed.set("score", game.score)?;
        }
        let mut afresh = resumed.clone();
        afresh.flags.retain(|(setting, _)| !["pos", "heading"].contains(&setting.name));
        let load = |job: Job| Session::load(&job, &mut Findings::default()).map(|session| (job, session));
        (self.job, self.session) = load(resumed).or_else(|_| load(afresh))?;
        Ok(())
    }

    fn conclude(&self) -> Result<()> {
        self.saved.iter().for_each(|path| report::say(&format!("wrote {}", path.display())));
        if let Live::Maze(maze) = &self.session.source {
            maze.world().tally.iter().for_each(|tally| report::say(&stats_line(tally)));
        }
        let recorded = self.call.path("record").map_or(Ok(()), |path| self.write_recording(path));
        match &self.session.source {
            Live::Match(game) if game.score != game.stored_score => {
                report::say(&format!("score {}", game.score));
                recorded.and(crate::job::save_score(&self.job.input, game))
            }
            _ => recorded,
        }
    }

    fn write_recording(&self, path: &Path) -> Result<()> {
        let decides_play = |setting: &crate::settings::Setting| {
            PLAYING_CAMERA_FLAGS.contains(&setting.name)
                || setting.group != "Camera" && !DRAWING_GROUPS.contains(&setting.group) && setting.name != "turns"
        };
        let mut settings: Vec<(&str, String)> = self
            .job
            .flags
            .iter()
            .filter(|flag| decides_play(flag.0) && !["seed", "score"].contains(&flag.0.name))
            .map(|(setting, value)| (setting.name, value.clone()))
            .collect();
        settings.insert(0, ("seed", self.session.settings.seed.unwrap_or(0).to_string()));
        match &self.session.source {
            Live::Life(life) => settings.push(("generations", life.generation.to_string())),
            Live::Match(game) => settings.push(("score", game.first_score.to_string())),
            _ => {}
        }
        PendingFile::at(path)?.commit_with(recording::text(&settings, &self.session.moves).as_bytes())?;
        report::say(&format!("wrote {}", path.display()));
        Ok(())
    }
}

fn first_line(problem: &Problem) -> String {
    problem.to_string().lines().next().unwrap_or_default().to_owned()
}
