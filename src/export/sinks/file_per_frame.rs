//! A file for each frame. Each thread commits its own files, so that the waits for the disk overlap.

use std::sync::OnceLock;

use crate::book::model::Worksheet;
use crate::export::numbers::Numbers;
use crate::export::output::{Medium, Output};
use crate::pixel::Frame;
use crate::problem::{Diagnostics, Fault, Problem, Result, counted};
use crate::sink::{FileEncoder, Label, Pipeline, Sink};

/// Concurrent file writes per core. A file system syncs several files as fast as one.
const FILES_PER_CORE: usize = 4;

pub struct FilePerFrame<'a> {
    output: Output<'a>,
    encoder: FileEncoder,
    /// If the frame numbers are known in advance, all their paths have already been checked.
    numbers: Option<Numbers>,
    last_written: u64,
    /// With no `{n}` in the name, the one file waits here until it is certain that no second frame comes.
    only_file: Vec<u8>,
}

impl<'a> FilePerFrame<'a> {
    pub fn new(output: &Output<'a>, encoder: FileEncoder, numbers: Option<Numbers>) -> Result<Self> {
        if let Some(numbers) = numbers {
            if !output.is_numbered() && numbers.count() > 1 {
                return Err(too_many(output, &numbers.count().to_string()));
            }
            output.check_numbered(numbers)?;
        }
        Ok(Self { output: output.clone(), encoder, numbers, last_written: 0, only_file: vec![] })
    }

    fn save(&self, number: u64, bytes: &[u8]) -> Result<()> {
        if self.numbers.is_none() {
            self.output.check(&self.output.numbered(number))?;
        }
        self.output.write_numbered(number, bytes)
    }
}

fn too_many(output: &Output<'_>, count: &str) -> Problem {
    let format =
        if let Medium::Image(format) = output.medium { format.extension.to_uppercase() } else { "file".into() };
    let help = if output.is_file() {
        "put {n} in the name for a file each, or write a .gif, or choose one frame with `last`"
    } else {
        "write a gif, or only one frame"
    };
    output.place().problem(Fault::Call, format!("a {format} holds one frame, and there are {count}"), help)
}

impl Sink for FilePerFrame<'_> {
    fn write(&mut self, frames: Pipeline<'_>) -> Result<()> {
        let only_file = OnceLock::new();
        let mut last_written = self.last_written;
        let encode = |frame: &Frame, label: Label, _: &mut Vec<u8>| {
            let bytes = (self.encoder)(frame, label)?;
            if self.output.is_numbered() {
                self.save(label.number, &bytes)?;
            } else if label.index > 0 || only_file.set(bytes).is_err() {
                return Err(too_many(&self.output, "more"));
            }
            Ok(label.number)
        };
        Pipeline { threads: frames.threads * FILES_PER_CORE, ..frames }.run(encode, |_, numbers| {
            last_written = numbers.last().copied().unwrap_or(last_written);
            Ok(())
        })?;
        self.last_written = last_written;
        self.only_file = only_file.into_inner().unwrap_or_default();
        Ok(())
    }

    fn finish(self: Box<Self>, _: Option<Worksheet>, diagnostics: &mut Diagnostics) -> Result<()> {
        if !self.output.is_numbered() {
            return self.save(self.last_written, &self.only_file);
        }
        let numbers = self.numbers.unwrap_or(Numbers::all(1, self.last_written));
        let stale_files = self.output.stale_files(|number| numbers.contains(number));
        if let (Some(first), Some(last)) = (stale_files.first(), stale_files.last()) {
            let names = if first == last { first.clone() } else { format!("{first} to {last}") };
            diagnostics.note(format!("{} left over from an earlier run: {names}", counted(stale_files.len(), "file")));
        }
        Ok(())
    }
}
