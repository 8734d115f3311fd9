//! The page's counterpart of a command line.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::commands::Job;
use crate::problem::Result;
use crate::settings::{self, Attribute, Command, Setting};
use crate::vfs::GivenFiles;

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
}

impl Call {
    /// The page keeps one set of flags for all commands, so flags that `command` does not take are dropped.
    pub fn job(&self, command: Command, files: &GivenFiles) -> Result<Job> {
        // A lesson's picture is read with the same settings as the preview.
        let is_reserved = |setting: &Setting| {
            setting.is_flag_of(command)
                || setting.is_only_stored()
                || command == Command::Mystery && setting.group == "Reading"
        };
        let mut job = Job::of(command, &self.input).with_files(files.clone());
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
