//! Frames on standard output, as coloured text.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::book::model::Worksheet;
use crate::pixel::Palette;
use crate::problem::{Diagnostics, Place, Result};
use crate::sink::ansi::AnsiEncoder;
use crate::sink::{Pipeline, Sink};

/// Asks the terminal to take escape codes, which Windows's classic console otherwise prints.
pub fn enable_colours() {
    anstyle_query::windows::enable_ansi_colors();
}

/// An encoder that uses 24-bit colour if the terminal advertises it.
pub fn ansi_encoder(palette: &Palette) -> AnsiEncoder {
    let env_var = |name| std::env::var(name).unwrap_or_default();
    let has_truecolour = matches!(&*env_var("COLORTERM"), "truecolor" | "24bit") || env_var("TERM").ends_with("direct");
    AnsiEncoder::new(palette, has_truecolour || cfg!(windows))
}

/// On a terminal each frame overwrites the last, in real time. To a pipe, frames are written without delay.
pub struct TerminalSink {
    encoder: AnsiEncoder,
    is_live: bool,
    start: Instant,
}

impl TerminalSink {
    pub fn new(palette: &Palette) -> Self {
        enable_colours();
        Self { encoder: ansi_encoder(palette), is_live: io::stdout().is_terminal(), start: Instant::now() }
    }
}

impl Sink for TerminalSink {
    fn write(&mut self, frames: Pipeline<'_>) -> Result<()> {
        let mut has_reader = true;
        let result = frames.run(
            |frame, label, bytes| {
                let from = bytes.len();
                if label.index > 0 && self.is_live {
                    bytes.extend(format!("\x1b[{}F", frame.height().div_ceil(2)).bytes());
                } else if label.index > 0 {
                    bytes.push(b'\n');
                }
                self.encoder.encode(frame, "\n", bytes);
                Ok((from..bytes.len(), label.start_ms))
            },
            |bytes, frames| {
                for (range, start_ms) in frames {
                    if self.is_live {
                        let due = Duration::from_secs_f64(start_ms / 1000.0);
                        std::thread::sleep(due.saturating_sub(self.start.elapsed()));
                    }
                    if let Err(error) = io::stdout().write_all(&bytes[range]) {
                        has_reader = error.kind() != io::ErrorKind::BrokenPipe;
                        return Err(Place::default().unwritable(&error));
                    }
                }
                Ok(())
            },
        );
        // A reader that closes the pipe early, such as `head`, is not an error.
        if has_reader { result } else { Ok(()) }
    }

    fn finish(self: Box<Self>, _: Option<Worksheet>, _: &mut Diagnostics) -> Result<()> {
        Ok(())
    }
}
