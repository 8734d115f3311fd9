//! Choosing the command for `sheetcast INPUT`.

use std::ffi::OsString;
use std::path::Path;

use crate::commands::{Job, LoadedInput};
use crate::import::video::has_video_extension;
use crate::load::{Fact, Summary};
use crate::problem::Diagnostics;
use crate::settings::{self, Command, InputKind};
use crate::sink::xlsx::Base;

/// The input as `render` with no flags loads it, which choosing the command has already done.
pub struct Preloaded {
    pub job: Job,
    pub input: LoadedInput,
    pub diagnostics: Diagnostics,
}

/// If the first word is an input, puts before it the command that suits the file.
pub fn insert_command(words: &mut Vec<OsString>) -> Option<Preloaded> {
    let is_command = |word: &str| Command::parse(word).is_ok() || ["help", "completions", "manual"].contains(&word);
    let is_input = |word: &&OsString| {
        let text = word.to_string_lossy();
        let path = Path::new(word);
        !is_command(&text) && (text == "-" || !text.starts_with('-') && (path.exists() || path.extension().is_some()))
    };
    let asks_for_frames = |word: &OsString| {
        let flag = word.to_str().and_then(|word| settings::find(word.strip_prefix("--")?.split('=').next()?));
        flag.is_some_and(|flag| {
            flag.name == "tour" || flag.is_flag_of(Command::Export) && !flag.is_flag_of(Command::Render)
        })
    };
    let (command, preloaded) = match command_for(words.get(1).filter(is_input)?.as_ref()) {
        (Command::Render, _) if words.iter().any(asks_for_frames) => (Command::Export, None),
        chosen => chosen,
    };
    words.insert(1, command.to_string().into());
    preloaded
}

/// If the file cannot be read, `render` reports why.
fn command_for(path: &Path) -> (Command, Option<Preloaded>) {
    // Counting a video's frames would decode it twice.
    if has_video_extension(path) {
        return (Command::Export, None);
    }
    // Standard input and a pipe can be read only once.
    if !path.is_file() && !path.is_dir() {
        return (Command::Render, None);
    }
    let _preparation = Base::start_preparing();
    let (job, mut diagnostics) = (Job::render(path), Diagnostics::default());
    let mut summary = Summary::default();
    let loaded = job.load_leniently(&mut diagnostics, &mut summary).ok().filter(|_| diagnostics.problems.is_empty());
    // `render` reads only an animation's first picture.
    let is_animation = || {
        let mut all = Summary::default();
        let _ = Job::export(path).load_leniently(&mut Diagnostics::default(), &mut all);
        all.facts.iter().any(|fact| matches!(fact, ("frames", Fact::Count(2..))))
    };
    match summary.kind {
        Some(InputKind::Life) => (Command::Life, None),
        Some(InputKind::Picture) if is_animation() => (Command::Export, None),
        _ => (
            Command::Render,
            loaded.map(|(scene, settings)| Preloaded { job, input: (scene, settings, summary), diagnostics }),
        ),
    }
}
