//! The terminal during play: raw mode, one write per frame, and always restored.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::{cursor, execute, terminal};

use crate::pixel::{Frame, Size};
use crate::problem::{Fault, Place, Result, printable};
use crate::sink::ansi::AnsiEncoder;

static IS_ACTIVE: AtomicBool = AtomicBool::new(false);

/// Restores the terminal, if a game is using it. Safe to call from a panic hook.
pub fn restore() {
    if IS_ACTIVE.swap(false, Ordering::SeqCst) {
        // There is nowhere to report a failure to restore the terminal.
        let _ = execute!(io::stdout(), crossterm::style::ResetColor, cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

pub fn is_active() -> bool {
    IS_ACTIVE.load(Ordering::SeqCst)
}

pub fn check_is_terminal() -> Result<()> {
    if io::stdout().is_terminal() && io::stdin().is_terminal() {
        return Ok(());
    }
    let help = "run it in one, or use export --moves to get frames";
    Err(Place::default().problem(Fault::Unwritable, "play needs a terminal, and there is none here", help))
}

pub struct Screen {
    /// The last bytes written, so that an unchanged frame is not written again.
    shown: Vec<u8>,
    window: (u16, u16),
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        IS_ACTIVE.store(true, Ordering::SeqCst);
        let screen = Self { shown: vec![], window: (0, 0) };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    fn window() -> (u16, u16) {
        terminal::size().ok().filter(|&(cols, rows)| cols > 0 && rows > 0).unwrap_or((80, 24))
    }

    /// The largest frame that the window holds above its line of help, up to `max`.
    pub fn frame_size(max: Option<Size>, lines_of_text: usize) -> Size {
        let (cols, rows) = Self::window();
        let (width, height) = (usize::from(cols), 2 * usize::from(rows).saturating_sub(lines_of_text).max(1));
        Size::new(max.map_or(width, |max| max.width().min(width)), max.map_or(height, |max| max.height().min(height)))
            .unwrap_or_default()
    }

    /// A text as lines that fit the window.
    pub fn wrapped(text: &str) -> Vec<String> {
        let columns = usize::from(Self::window().0).saturating_sub(1).max(1);
        text.lines().flat_map(|line| textwrap::wrap(line, columns)).map(String::from).collect()
    }

    pub fn show(&mut self, frame: &Frame, encoder: &AnsiEncoder, lines: &[String]) -> io::Result<()> {
        let window = Self::window();
        let mut bytes = Vec::with_capacity(self.shown.len());
        bytes.extend(if std::mem::replace(&mut self.window, window) == window {
            &b"\x1b[H"[..]
        } else {
            b"\x1b[2J\x1b[H"
        });
        encoder.encode(frame, "\r\n", &mut bytes);
        let cut = |line: &String| printable(line).chars().take(usize::from(window.0) - 1).collect::<String>();
        bytes.extend(lines.iter().map(cut).collect::<Vec<_>>().join("\x1b[K\r\n").bytes());
        bytes.extend(b"\x1b[J");
        if bytes != self.shown {
            write_at_once(&bytes)?;
            self.shown = bytes;
        }
        Ok(())
    }
}

/// Stdout is line-buffered and would split the write at the last newline, so a terminal could show half a frame.
#[cfg(unix)]
fn write_at_once(bytes: &[u8]) -> io::Result<()> {
    std::fs::File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?).write_all(bytes)
}

#[cfg(not(unix))]
fn write_at_once(bytes: &[u8]) -> io::Result<()> {
    io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}
