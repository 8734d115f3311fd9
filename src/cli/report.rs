//! What the command prints. Results go to standard output; notes, progress and errors to standard error.

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::args::interface;
use super::wording;
use crate::problem::{Diagnostics, printable};

/// Prints one line of a result. Control characters are escaped, since any part of it may come from a file.
pub fn print(line: &str) {
    print_verbatim(&printable(line));
}

/// Prints trusted text unescaped, with its line breaks and colours.
pub fn print_verbatim(text: &str) {
    // A closed pipe is no reason to stop, let alone to panic.
    let _ = writeln!(std::io::stdout(), "{text}");
}

/// Prints a message to standard error. Control characters other than newlines are escaped.
pub fn eprint(label: &str, message: impl std::fmt::Display) {
    let message = message.to_string();
    let lines: Vec<_> = message.split('\n').map(printable).collect();
    let _ = writeln!(std::io::stderr(), "{label}: {}", lines.join("\n"));
}

/// Prints the notes and warnings, each prefixed with `label`.
pub fn notes(diagnostics: &Diagnostics, label: &str) {
    for note in &diagnostics.notes {
        eprint("note", printable(&format!("{label}{}", note.worded(wording::flag))));
    }
    for warning in &diagnostics.warnings {
        eprint("warning", printable(&format!("{label}{}", warning.worded(wording::flag))));
    }
}

/// Parses the command line, or prints help or an error and exits.
pub fn parse_or_exit(words: &[OsString]) -> clap::ArgMatches {
    interface().try_get_matches_from(words).unwrap_or_else(|error| {
        // clap echoes its arguments in errors, so parse again with their control characters escaped.
        let escaped = words.iter().map(|word| printable(&word.to_string_lossy()).into_owned());
        if let Err(safe_error) = interface().try_get_matches_from(escaped) {
            safe_error.exit();
        }
        eprint("error", error.kind());
        std::process::exit(error.exit_code())
    })
}

/// A progress bar that appears only on a terminal, and only after a short delay. Dropping it clears it.
pub fn progress_bar(is_wanted: bool) -> impl Fn(u64, u64) + Sync {
    let is_shown = is_wanted && std::io::stderr().is_terminal();
    let began = Instant::now();
    let bar = OnceLock::new();
    move |done, total| {
        if is_shown && began.elapsed() > Duration::from_millis(200) {
            let style = || ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("it is valid");
            bar.get_or_init(|| ProgressBar::new(total).with_style(style())).set_position(done);
        }
    }
}
