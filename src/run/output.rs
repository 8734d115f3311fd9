//! Where frames go, and what may be replaced there.

use std::path::{Path, PathBuf};

use super::Numbers;
use crate::pixel::Palette;
use crate::problem::{Fault, Place, Problem, Result};
use crate::sink::file::{PendingFile, Stamp, folder_of, is_same_file};
use crate::sink::xlsx::{self, Base, WorkbookWriter};
use crate::threads::{Task, cores, share_out};

const NUMBER: &str = "{n}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Workbook,
    Png,
    Gif,
    Rle,
    Terminal,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub path: PathBuf,
    pub medium: Medium,
    /// The frames go into a workbook that exists.
    pub is_into: bool,
    pub force: bool,
    pub scale: Option<usize>,
    /// Files that must not be replaced.
    pub inputs: Vec<PathBuf>,
    /// How the workbook to write into was before the input, which it may be, was read.
    pub seen: Option<Stamp>,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let medium = match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            _ if path.as_os_str() == "-" => Medium::Terminal,
            "xlsx" => Medium::Workbook,
            "png" => Medium::Png,
            "gif" => Medium::Gif,
            "rle" => Medium::Rle,
            _ => {
                let help = "end the name in .xlsx, .png or .gif (or .rle for Life), or give - for the terminal";
                return Err(Place::file(path).problem(Fault::Call, "this is no kind of file that we write", help));
            }
        };
        Ok(Self { medium, is_into: false, ..Self::into_workbook(path) })
    }

    pub fn into_workbook(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            medium: Medium::Workbook,
            is_into: true,
            force: false,
            scale: None,
            inputs: vec![],
            seen: None,
        }
    }

    pub fn place(&self) -> Place {
        Place::file(&self.path)
    }

    pub fn is_numbered(&self) -> bool {
        !self.is_into && self.path.to_string_lossy().contains(NUMBER)
    }

    pub fn is_one_workbook(&self) -> bool {
        self.medium == Medium::Workbook && !self.is_numbered()
    }

    pub fn numbered(&self, number: u64) -> PathBuf {
        match self.path.to_str() {
            Some(pattern) => pattern.replace(NUMBER, &format!("{number:04}")).into(),
            None => self.path.clone(),
        }
    }

    /// Fails if writing `path` would replace an input, or a workbook that is not ours.
    pub fn check(&self, path: &Path) -> Result<()> {
        if self.inputs.iter().any(|input| is_same_file(input, path)) {
            let help = if self.medium == Medium::Workbook {
                "give another name, or add the frames to it with --into"
            } else {
                "give another name"
            };
            return Err(Place::file(path).problem(Fault::Refused, "this is an input, and -o never replaces one", help));
        }
        if self.medium == Medium::Workbook && !self.force { xlsx::check_replaceable(path) } else { Ok(()) }
    }

    /// [`check`](Self::check) for each file of a run, before any is written.
    pub fn check_numbered(&self, numbers: Numbers) -> Result<()> {
        let share = (numbers.count() as usize).div_ceil(cores());
        let task = |core: usize| -> Task<'_, Result<()>> {
            let mut own = numbers.iter().skip(core * share).take(share);
            Box::new(move || own.try_for_each(|number| self.check(&self.numbered(number))))
        };
        let tasks = (0..cores().min(numbers.count() as usize)).map(task).collect();
        share_out(cores(), tasks).into_iter().collect()
    }

    /// Starts the one file that is the output.
    pub fn create(&self) -> Result<PendingFile> {
        // The file is watched from before it is judged, so that no change can slip in between.
        let file = PendingFile::create(&self.path);
        self.check(&self.path).and(file)
    }

    pub fn not_one_workbook() -> Problem {
        Problem::call("this result is one workbook", "give -o a name that ends in .xlsx, with no {n} in it")
    }

    /// Starts a workbook whose sheets `command` will count as its own.
    pub fn workbook(&self, command: &'static str, palette: &Palette) -> Result<WorkbookWriter> {
        if !self.is_one_workbook() {
            return Err(Self::not_one_workbook());
        }
        match self.is_into {
            true => WorkbookWriter::into_existing(&self.path, self.seen.clone(), Some(command), self.force),
            false => Ok(Base::new(command, palette)?.writer(self.create()?)),
        }
    }

    /// The names of the files that fit the pattern, with numbers that this run did not write.
    pub fn left_over(&self, was_written: impl Fn(u64) -> bool) -> Vec<String> {
        let numbered_step = self
            .path
            .ancestors()
            .filter(|step| step.file_name().is_some_and(|name| name.to_string_lossy().contains(NUMBER)))
            .last();
        let Some((step, name)) = numbered_step.and_then(|step| Some((step, step.file_name()?.to_str()?))) else {
            return vec![];
        };
        let before = name.split(NUMBER).next().unwrap_or_default();
        let numbers = std::fs::read_dir(folder_of(step)).into_iter().flatten().filter_map(|entry| {
            let name = entry.ok()?.file_name().into_string().ok()?;
            name.strip_prefix(before)?.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u64>().ok()
        });
        let numbers: std::collections::BTreeSet<u64> = numbers.filter(|&number| !was_written(number)).collect();
        numbers
            .into_iter()
            .map(|number| self.numbered(number))
            .filter(|path| path.exists())
            .map(|path| path.display().to_string())
            .collect()
    }
}
