//! The page's counterpart of a command line.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::files::GivenFiles;
use crate::job::Job;
use crate::problem::Result;
use crate::settings::{self, Command};

/// Values by the names of their settings.
pub type Flags = BTreeMap<String, String>;

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Call {
    pub input: String,
    pub flags: Flags,
}

impl Call {
    /// The page keeps one set of flags for all commands, so those that this one does not take are left out.
    pub fn job(&self, command: Command, files: &GivenFiles) -> Result<Job> {
        let mut job = Job::of(command, &self.input).with_files(files.clone());
        for (name, value) in &self.flags {
            if settings::find(name).is_none_or(|setting| setting.is_flag_of(command) || setting.is_only_stored()) {
                job = job.set(name, value)?;
            }
        }
        Ok(job)
    }
}
