//! The page's counterpart of a command line.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::editor::Editor;
use super::strokes::{self, Stroke};
use crate::book::Book;
use crate::commands::Job;
use crate::problem::{Place, Result};
use crate::settings::{self, Attribute, Command, Setting};
use crate::vfs::{Files, GivenFiles};

/// Values by the names of their settings.
pub type Flags = BTreeMap<String, String>;

#[derive(Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Call {
    pub input: String,
    /// What the user has set.
    pub flags: Flags,
    /// The detected settings, once they are frozen.
    pub reading: Option<Flags>,
    /// The file whose cells were copied into the input, if that was in a format that cannot be edited.
    pub original: Option<String>,
    /// Drawn on the input since its file was written.
    #[serde(default)]
    pub strokes: Vec<Stroke>,
}

impl Call {
    /// The same call with no strokes, and the files with those written.
    pub fn written(&self, files: &GivenFiles) -> Result<(Self, GivenFiles)> {
        let (path, mut files) = (Path::new(&self.input), files.clone());
        if !self.strokes.is_empty() {
            let mut editor = Editor::of(&Book::open(files.read(path)?, &Place::file(path))?)?;
            strokes::write(&self.strokes, &mut editor)?;
            files.add(path, editor.file()?);
        }
        Ok((self.without_strokes(), files))
    }

    pub fn without_strokes(&self) -> Self {
        let Self { input, flags, reading, original, .. } = self;
        Self {
            input: input.clone(),
            flags: flags.clone(),
            reading: reading.clone(),
            original: original.clone(),
            strokes: vec![],
        }
    }

    /// The page keeps one set of flags for all commands, so flags that `command` does not take are dropped.
    pub fn job(&self, command: Command, files: &GivenFiles) -> Result<Job> {
        // A lesson's picture is read with the same settings as the preview.
        let is_reserved = |setting: &Setting| {
            setting.is_flag_of(command)
                || setting.is_only_stored()
                || command == Command::Mystery && setting.group == "Reading"
        };
        let mut job = Job::of(command, &self.input).with_files(self.written(files)?.1);
        for (name, value) in self.reading.iter().flatten().chain(&self.flags) {
            if settings::find(name).is_none_or(is_reserved) {
                job = job.set(name, value)?;
            }
        }
        Ok(job)
    }

    /// The same, without some settings, whether they were chosen or guessed.
    pub fn without(&self, is_dropped: impl Fn(&Setting) -> bool) -> Self {
        let mut call = self.clone();
        for flags in call.reading.iter_mut().chain([&mut call.flags]) {
            flags.retain(|name, _| !settings::find(name).is_some_and(&is_dropped));
        }
        call
    }

    /// The same, but starting on another level's sheet.
    pub fn on_level(&self, level: &str) -> Self {
        let mut call = self.without(|setting| setting.is(Attribute::StartPlace));
        call.flags.insert("level".into(), level.into());
        call
    }
}
