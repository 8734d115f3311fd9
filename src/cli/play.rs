//! `play`: the loop that reads keys, keeps time and draws.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use super::call::Call;
use super::screen::{self, Screen};
use super::watch::Watcher;
use super::{STOP, record, report};
use crate::commands::Session;
use crate::engine::live::Status;
use crate::engine::moves::TICKS_PER_SECOND;
use crate::pixel::Size;
use crate::platform;
use crate::problem::{Diagnostics, Fault, Place, Problem, Result};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
const FRAME: Duration = Duration::from_millis(33);
const MAX_EVENTS_PER_FRAME: usize = 256;
const MESSAGE_TIME: Duration = Duration::from_secs(4);
/// After a longer stall the game goes on from where it was, and does not race to catch up.
const MAX_CATCH_UP: Duration = TICK.saturating_mul(8);

struct Play<'a> {
    call: &'a Call<'a>,
    session: Session,
    message: Option<(String, Instant)>,
    saved: Vec<PathBuf>,
    /// What has been typed of an answer.
    answer: String,
    /// The last key may ask a question.
    is_using: bool,
}

pub fn run(call: &Call<'_>) -> Result<()> {
    screen::check_is_terminal()?;
    let mut diagnostics = Diagnostics::default();
    let session = call.job.session_for_player(platform::fresh_seed(), &mut diagnostics)?;
    if let Some(path) = call.path("record") {
        record::check_path(path, &session.job)?;
    }
    let mut play = Play { call, session, message: None, saved: vec![], answer: String::new(), is_using: false };
    let ended = Screen::enter().and_then(|mut screen| play.until_quit(&mut screen));
    play.session.finish_keys();
    report::notes(&diagnostics, "");
    play.finish()?;
    ended.map_err(|error| {
        Place::default().problem(Fault::Unwritable, format!("the terminal failed: {error}"), "try another terminal")
    })
}

impl Play<'_> {
    fn until_quit(&mut self, screen: &mut Screen) -> io::Result<()> {
        let mut watcher = Watcher::new(self.session.job.inputs());
        let mut encoder = platform::ansi_encoder(&self.session.palette());
        let mut clock = Instant::now();
        while !STOP.load(Ordering::SeqCst) {
            // A sheet's `size` is for frames that are written. Here the window decides, unless a flag does.
            let asked = self.session.settings.view_size().filter(|_| self.session.job.has_flag("size"));
            let lines = self.lines_of_text();
            let frame = self.session.draw(Screen::frame_size(asked, lines.len()));
            screen.show(&frame, &encoder, &lines)?;
            let next_frame = Instant::now() + FRAME;
            // Pending keys are read even if the frame is late, but a flood of them cannot stall the game.
            for _ in 0..MAX_EVENTS_PER_FRAME {
                if !event::poll(next_frame.saturating_duration_since(Instant::now()))? {
                    break;
                }
                let event = event::read()?;
                // Keys that come all at once, as from a script, may be the answer to a question that one of them asks.
                if self.is_using {
                    self.session.finish_keys();
                }
                let letter = if self.session.question().is_some() { self.type_answer(event) } else { letter_of(event) };
                self.is_using = letter == Some('e') && self.session.live.status().has_questions;
                match letter {
                    Some('q') => return Ok(()),
                    Some('p') => {
                        let saved = self.save_frame(frame.size());
                        self.show_message(saved);
                    }
                    Some(letter) => self.session.press(letter),
                    None => {}
                }
            }
            clock = clock.max(Instant::now().checked_sub(MAX_CATCH_UP).unwrap_or(clock));
            while clock + TICK <= Instant::now() {
                self.session.tick();
                clock += TICK;
            }
            if watcher.was_saved() {
                let reloaded = self.session.reload();
                self.show_message(reloaded.map(|()| "reloaded".into()));
                encoder = platform::ansi_encoder(&self.session.palette());
            }
        }
        Ok(())
    }

    fn show_message(&mut self, result: Result<String>) {
        self.message = Some((result.unwrap_or_else(|problem| first_line(&problem)), Instant::now()));
    }

    /// Takes a key as part of an answer. Only Ctrl+C still gives a control's letter.
    fn type_answer(&mut self, event: Event) -> Option<char> {
        let key = event.as_key_event().filter(|key| key.kind != KeyEventKind::Release)?;
        match key.code {
            // AltGr, which types many letters on Windows, is reported as Ctrl and Alt.
            KeyCode::Char(_) if key.modifiers == KeyModifiers::CONTROL => {
                return letter_of(event).filter(|&own| own == 'q');
            }
            KeyCode::Char(character) => self.answer.push(character),
            KeyCode::Backspace => _ = self.answer.pop(),
            KeyCode::Enter if !self.answer.trim().is_empty() => self.session.answer(&std::mem::take(&mut self.answer)),
            KeyCode::Esc => {
                self.answer.clear();
                self.session.answer("");
            }
            _ => {}
        }
        None
    }

    /// What shows under the picture.
    fn lines_of_text(&self) -> Vec<String> {
        let status = self.session.live.status();
        let mut lines = Screen::wrapped(&status.prompt);
        if status.is_asking {
            lines.extend(Screen::wrapped(&format!("Answer, then Enter (Esc gives up): {}_", self.answer)));
        } else {
            lines.push(self.status_line());
        }
        lines
    }

    fn status_line(&self) -> String {
        match &self.message {
            Some((message, since)) if since.elapsed() <= MESSAGE_TIME => message.clone(),
            _ => {
                let Status { help, has_weapon, .. } = self.session.live.status();
                format!("{}  p save frame  q quit", if has_weapon { help } else { help.replace("  f fire", "") })
            }
        }
    }

    fn save_frame(&mut self, size: Size) -> Result<String> {
        let mut names = (1..).map(|number: u32| PathBuf::from(format!("{}-play-{number}.xlsx", self.call.stem())));
        let path = names.find(|path| !path.exists()).unwrap_or_default();
        self.session.snapshot(size).save(&path)?;
        self.saved.push(path.clone());
        Ok(format!("saved {}", path.display()))
    }

    fn finish(&self) -> Result<()> {
        for path in &self.saved {
            report::print(&format!("wrote {}", path.display()));
        }
        if let Some(stats) = &self.session.stats {
            report::print(&stats.to_string());
        }
        // The score is saved even if the recording cannot be.
        let recorded = self
            .call
            .path("record")
            .map_or(Ok(()), |path| record::write(path, &self.session.job, &self.session.recording(), false));
        let Some((sheet, score)) = self.session.live.status().unsaved_score else { return recorded };
        report::print(&format!("score {score}"));
        recorded.and(self.session.save_score(&sheet, score))
    }
}

/// Maps a key event to the letter of its control.
fn letter_of(event: Event) -> Option<char> {
    let Event::Key(key) = event else { return None };
    match key.code {
        _ if key.kind == KeyEventKind::Release => None,
        KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => Some('q'),
        KeyCode::Char(letter) => Some(letter.to_ascii_lowercase()),
        KeyCode::Up => Some('w'),
        KeyCode::Down => Some('s'),
        KeyCode::Left => Some('a'),
        KeyCode::Right => Some('d'),
        KeyCode::Enter => Some('e'),
        KeyCode::Esc => Some('q'),
        _ => None,
    }
}

fn first_line(problem: &Problem) -> String {
    super::wording::problem(problem).lines().next().unwrap_or_default().to_owned()
}
