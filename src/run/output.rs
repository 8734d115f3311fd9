//! Where frames go, and what may be replaced there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Numbers;
use crate::files::{Files, STANDARD_STREAM, folder_of};
use crate::host::{Claim, Disk, PendingFile};
use crate::pixel::Palette;
use crate::problem::{Fault, Place, Problem, Result};
use crate::sink::xlsx::{self, Base, Existing, WorkbookWriter};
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
    /// It knows the inputs, which must not be replaced.
    pub disk: Arc<Disk>,
    /// Taken on the workbook to write into before the input, which it may be, is read.
    claim: Option<Arc<Claim>>,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let medium = match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            _ if path.as_os_str() == STANDARD_STREAM => Medium::Terminal,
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
            disk: Arc::default(),
            claim: None,
        }
    }

    /// From now on no other run writes the workbook that this one writes into.
    pub fn claim_early(&mut self) -> Result<()> {
        if self.is_into {
            self.claim = Some(self.claim()?);
        }
        Ok(())
    }

    fn claim(&self) -> Result<Arc<Claim>> {
        match &self.claim {
            Some(claim) => Ok(claim.clone()),
            None if self.is_one_workbook() => Claim::locked(&self.path).map(Arc::new),
            None => Ok(Claim::unlocked(&self.path).into()),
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
    fn check(&self, path: &Path) -> Result<()> {
        let place = Place::file(path);
        if self.disk.is_input(path) {
            let help = match self.medium {
                Medium::Workbook => "give another name, or add the frames to it with --into",
                _ => "give another name",
            };
            return Err(place.problem(Fault::Refused, "this is an input, and -o never replaces one", help));
        }
        let has_contents = || std::fs::metadata(path).is_ok_and(|about| about.is_file() && about.len() > 0);
        if self.medium == Medium::Workbook && !self.force && has_contents() {
            xlsx::check_replaceable(Disk::read_ordinary(path)?, &place)?;
        }
        Ok(())
    }

    /// Checks each file of a run, before any is written.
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
        // The file is claimed before it is judged, so that no change can slip in between.
        let claim = self.claim()?;
        self.check(&self.path)?;
        PendingFile::create(claim)
    }

    pub fn not_one_workbook() -> Problem {
        Problem::call("this result is one workbook", "give -o a name that ends in .xlsx, with no {n} in it")
    }

    /// The workbook to write into, and the file that will take its place.
    pub fn existing(&self) -> Result<(Existing, PendingFile)> {
        let claim = self.claim()?;
        // A workbook that is being saved may be cut short, and waiting is then the better advice.
        claim.check()?;
        let existing = Existing::open(Disk::read_ordinary(&self.path)?, &self.place(), self.force)?;
        Ok((existing, PendingFile::create(claim)?))
    }

    /// Starts a workbook whose sheets `command` will count as its own.
    pub fn workbook(&self, command: &'static str, palette: &Palette) -> Result<WorkbookWriter<PendingFile>> {
        if !self.is_one_workbook() {
            return Err(Self::not_one_workbook());
        }
        if self.is_into {
            let (existing, file) = self.existing()?;
            WorkbookWriter::into_existing(existing, Some(command), file)
        } else {
            Ok(Base::new(command, palette)?.writer(self.create()?, &self.place()))
        }
    }

    /// The names of the files that fit the pattern, with numbers that this run did not write.
    pub fn left_over(&self, was_written: impl Fn(u64) -> bool) -> Vec<String> {
        let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let Some(numbered_step) = self.path.ancestors().filter(|step| name_of(step).contains(NUMBER)).last() else {
            return vec![];
        };
        let pattern = name_of(numbered_step);
        let before_number = pattern.split(NUMBER).next().unwrap_or_default();
        let number_of = |path: &PathBuf| {
            name_of(path).strip_prefix(before_number)?.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u64>().ok()
        };
        let neighbours = self.disk.list(folder_of(numbered_step)).ok().flatten().unwrap_or_default();
        let numbers: BTreeSet<u64> = neighbours.iter().filter_map(number_of).collect();
        let paths = numbers.into_iter().filter(|&number| !was_written(number)).map(|number| self.numbered(number));
        paths.filter(|path| path.exists()).map(|path| path.display().to_string()).collect()
    }
}
