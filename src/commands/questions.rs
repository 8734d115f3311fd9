//! The table of questions that a job names, and which of them it asks.

use std::path::Path;

use super::job::Job;
use crate::load::quiz::{self, Bank, Selection};
use crate::problem::{Diagnostics, Place, Result};
use crate::settings::Settings;

pub fn bank(job: &Job, diagnostics: &mut Diagnostics) -> Result<Option<Bank>> {
    let read = |path: &Path| quiz::read(job.files().read(path)?, &Place::file(path), diagnostics);
    job.flag("questions").map(Path::new).map(read).transpose()
}

pub fn selection(settings: &Settings, default_seed: u64) -> Selection {
    Selection { seed: settings.seed.unwrap_or(default_seed), pick: settings.pick, is_shuffled: false }
}
