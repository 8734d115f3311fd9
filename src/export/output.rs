//! Where frames go, and what may be replaced there.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::numbers::Numbers;
use crate::book::Book;
use crate::book::contents::Contents;
use crate::pixel::Palette;
use crate::platform::{Disk, DiskDestination};
use crate::problem::{Fault, Place, Problem, Result, quoted};
use crate::sink::signature::{self, Author};
use crate::sink::xlsx::zip::{ZipWriter, pack};
use crate::sink::xlsx::{self, Base, Existing, Watcher, WorkbookWriter};
use crate::sink::{IMAGE_FORMATS, ImageFormat};
use crate::util::threads::{self, cores};
use crate::vfs::{Destination, STANDARD_STREAM, Stream, Target, folder_of, write_whole};

const NUMBER: &str = "{n}";

#[derive(Clone, Copy)]
pub enum Medium {
    Workbook,
    Image(&'static ImageFormat),
    Mp4,
    Rle,
    Terminal,
}

impl Medium {
    /// Each kind of file, by its extension.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let images = IMAGE_FORMATS.iter().map(|format| (format.extension, Self::Image(format)));
        [("xlsx", Self::Workbook)].into_iter().chain(images).chain([("mp4", Self::Mp4), ("rle", Self::Rle)])
    }

    fn named(name: &str) -> Option<Self> {
        Self::all().find(|(extension, _)| extension.eq_ignore_ascii_case(name)).map(|(_, medium)| medium)
    }

    /// The extensions, for a message.
    fn listed(prefix: &str) -> String {
        let extensions = Self::all().filter(|(_, medium)| !matches!(medium, Self::Rle));
        let names: Vec<String> = extensions.map(|(extension, _)| format!("{prefix}{extension}")).collect();
        let (last, rest) = names.split_last().expect("there is always xlsx");
        format!("{} or {last} (or {prefix}rle for Life)", rest.join(", "))
    }
}

#[derive(Clone)]
pub struct Output<'a> {
    /// Empty for a stream.
    pub path: PathBuf,
    pub medium: Medium,
    /// The frames go into a workbook that exists.
    pub is_into: bool,
    pub force: bool,
    /// Several workbooks go into one zip file.
    pub is_archive: bool,
    pub watcher: Option<Watcher>,
    destination: Arc<dyn Destination<'a> + 'a>,
}

pub type Writer<'a> = WorkbookWriter<Box<dyn Target + 'a>>;

/// A stream has no name to give.
fn place_of(path: &Path) -> Place {
    if path.as_os_str().is_empty() { Place::default() } else { Place::file(path) }
}

impl<'a> Output<'a> {
    /// `disk` knows the inputs, which must not be replaced.
    pub fn file(path: &Path, disk: Arc<Disk>) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let medium =
            if path.as_os_str() == STANDARD_STREAM { Some(Medium::Terminal) } else { Medium::named(&extension) };
        let Some(medium) = medium else {
            let help = format!("end the name in {}, or give - for the terminal", Medium::listed("."));
            return Err(Place::file(path).problem(Fault::Call, "this is no kind of file that we write", help));
        };
        Ok(Self::new(path, medium, DiskDestination::new(disk)))
    }

    /// Another file of the same run, in the same folder, with `ending` before its extension. None for a stream.
    pub fn beside(&self, ending: &str, disk: Arc<Disk>) -> Option<Self> {
        let mut name = self.path.file_stem().filter(|_| self.is_file())?.to_owned();
        // A workbook that is added to may be an xlsm, but a new one never is.
        let extension = if self.is_into { "xlsx".as_ref() } else { self.path.extension()? };
        name.extend([ending.as_ref(), ".".as_ref(), extension]);
        Some(Self {
            force: self.force,
            ..Self::new(&self.path.with_file_name(name), self.medium, DiskDestination::new(disk))
        })
    }

    /// The same destination, for another file.
    pub fn for_file(&self, path: &Path) -> Self {
        Self { path: path.to_owned(), ..self.clone() }
    }

    pub fn into_file(path: &Path) -> Self {
        Self { is_into: true, ..Self::new(path, Medium::Workbook, DiskDestination::new(Arc::default())) }
    }

    pub fn stream(out: impl Write + Send + 'a, format: &str) -> Result<Self> {
        let Some(medium) = Medium::named(format) else {
            let cause = format!("{} is no format that we write", quoted(format));
            return Err(Problem::call(cause, format!("give {}", Medium::listed(""))));
        };
        Ok(Self::new(Path::new(""), medium, Stream::new(out, vec![])))
    }

    pub fn into_stream(workbook: Vec<u8>, out: impl Write + Send + 'a) -> Self {
        Self { is_into: true, ..Self::new(Path::new(""), Medium::Workbook, Stream::new(out, workbook)) }
    }

    /// A workbook that is thrown away, once `watcher` has seen its sheets.
    #[cfg(feature = "page")]
    pub fn watched(watcher: Watcher) -> Self {
        Self {
            watcher: Some(watcher),
            ..Self::new(Path::new(""), Medium::Workbook, Stream::new(std::io::sink(), vec![]))
        }
    }

    #[cfg(feature = "page")]
    pub fn archive(out: impl Write + Send + 'a) -> Self {
        Self { is_archive: true, ..Self::new(Path::new(""), Medium::Workbook, Stream::new(out, vec![])) }
    }

    fn new(path: &Path, medium: Medium, destination: impl Destination<'a> + 'a) -> Self {
        Self {
            path: path.to_owned(),
            medium,
            is_into: false,
            force: false,
            is_archive: false,
            watcher: None,
            destination: Arc::new(destination),
        }
    }

    /// Locks the output workbook against other runs.
    pub fn reserve(&self) -> Result<()> {
        self.destination.reserve(&self.path, self.is_one_workbook())
    }

    pub fn is_file(&self) -> bool {
        !matches!(self.medium, Medium::Terminal) && !self.path.as_os_str().is_empty()
    }

    pub fn exists(&self) -> bool {
        self.destination.exists(&self.path)
    }

    pub fn place(&self) -> Place {
        place_of(&self.path)
    }

    pub fn is_numbered(&self) -> bool {
        !self.is_into && self.path.to_string_lossy().contains(NUMBER)
    }

    pub fn is_one_workbook(&self) -> bool {
        matches!(self.medium, Medium::Workbook) && !self.is_numbered()
    }

    pub fn numbered(&self, number: u64) -> PathBuf {
        match self.path.to_str() {
            Some(pattern) => pattern.replace(NUMBER, &format!("{number:04}")).into(),
            None => self.path.clone(),
        }
    }

    /// Fails if writing `path` would replace an input, or a file that is not ours.
    pub fn check(&self, path: &Path) -> Result<()> {
        let place = Place::file(path);
        let is_workbook = matches!(self.medium, Medium::Workbook);
        if self.destination.is_input(path) {
            let help =
                if is_workbook { "give another name, or write into it with `@into`" } else { "give another name" };
            return Err(place.problem(Fault::Refused, "this is an input, and an output never replaces one", help));
        }
        let Some(contents) = (!self.force).then(|| self.destination.replaced(path)).transpose()?.flatten() else {
            return Ok(());
        };
        let author = match contents {
            contents if is_workbook => return xlsx::check_replaceable(contents, &place),
            Contents::InMemory(bytes) => signature::author_of(&bytes),
            Contents::Kept(_) => Author::Unknown,
        };
        let cause = match author {
            Author::Us => return Ok(()),
            Author::UsThenUser => "this file was changed after sheetcast wrote it",
            Author::Unknown => "a file is there already, and it has no mark of sheetcast's",
        };
        Err(place.problem(Fault::Refused, cause, "write to another name, or replace it with `force`"))
    }

    /// The existing workbook that this output would replace or add to, if any.
    pub fn old_book(&self) -> Option<Book> {
        let contents = match self.is_into {
            true => self.destination.workbook(&self.path).ok(),
            false => self.destination.replaced(&self.path).ok().flatten(),
        };
        Book::open(contents?, &self.place()).ok()
    }

    /// Checks each file of a run, before any is written.
    pub fn check_numbered(&self, numbers: Numbers) -> Result<()> {
        let share = (numbers.count() as usize).div_ceil(cores());
        let check_share = |core: usize| {
            numbers.iter().skip(core * share).take(share).try_for_each(|number| self.check(&self.numbered(number)))
        };
        threads::each(0..cores().min(numbers.count() as usize), check_share).into_iter().collect()
    }

    /// Writes one of the files of a run, which has been checked.
    pub fn write_numbered(&self, number: u64, bytes: &[u8]) -> Result<()> {
        let path = self.numbered(number);
        write_whole(self.destination.create(&path)?, bytes, &place_of(&path))
    }

    /// Writes several files, none of which appears unless all could be written.
    pub fn write_together(&self, files: Vec<(PathBuf, Vec<u8>)>) -> Result<()> {
        threads::each(&files, |(path, _)| self.check(path)).into_iter().collect::<Result<()>>()?;
        let start = |(path, bytes): &(PathBuf, Vec<u8>)| {
            let mut file = self.destination.create(path)?;
            file.write_all(bytes).and_then(|()| file.flush()).map_err(|error| place_of(path).unwritable(&error))?;
            Ok(file)
        };
        let ready: Vec<Box<dyn Target + 'a>> = files.iter().map(start).collect::<Result<_>>()?;
        threads::each(ready, Target::commit).into_iter().collect()
    }

    pub fn write_archive(&self, files: impl Iterator<Item = (String, Vec<u8>)>) -> Result<()> {
        let mut zip = ZipWriter::new(self.create()?, &self.place());
        for (name, bytes) in files {
            let (entry, packed) = pack(&name, &bytes);
            zip.add_packed(&entry, &packed)?;
        }
        zip.finish()?.commit()
    }

    /// Starts the one file that is the output.
    pub fn create(&self) -> Result<Box<dyn Target + 'a>> {
        // Reserve before checking, so that the file cannot change in between.
        self.reserve()?;
        self.check(&self.path)?;
        self.destination.create(&self.path)
    }

    pub fn not_one_workbook() -> Problem {
        Problem::call("this result is one workbook, in xlsx format", "give a name that ends in .xlsx and has no {n}")
    }

    /// The workbook to write into, and the file that will take its place.
    pub fn existing(&self) -> Result<(Existing, Box<dyn Target + 'a>)> {
        self.reserve()?;
        let existing = Existing::open(self.destination.workbook(&self.path)?, &self.place(), self.force)?;
        Ok((existing, self.destination.create(&self.path)?))
    }

    /// Starts a workbook whose sheets are marked as owned by `command`.
    pub fn workbook(&self, command: &str, palette: &Palette) -> Result<Writer<'a>> {
        if !self.is_one_workbook() {
            return Err(Self::not_one_workbook());
        }
        if self.is_into {
            let (existing, file) = self.existing()?;
            WorkbookWriter::into_existing(existing, Some(command), file)
        } else {
            let mut writer = Base::new(command, palette)?.writer(self.create()?, &self.place());
            writer.watcher.clone_from(&self.watcher);
            Ok(writer)
        }
    }

    /// The names of the files that fit the pattern, with numbers that this run did not write.
    pub fn stale_files(&self, was_written: impl Fn(u64) -> bool) -> Vec<String> {
        let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let Some(numbered_step) = self.path.ancestors().filter(|step| name_of(step).contains(NUMBER)).last() else {
            return vec![];
        };
        let pattern = name_of(numbered_step);
        let before_number = pattern.split(NUMBER).next().unwrap_or_default();
        let number_of = |path: &PathBuf| {
            name_of(path).strip_prefix(before_number)?.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u64>().ok()
        };
        let neighbours = self.destination.list(folder_of(numbered_step));
        let numbers: BTreeSet<u64> = neighbours.iter().filter_map(number_of).collect();
        let paths = numbers.into_iter().filter(|&number| !was_written(number)).map(|number| self.numbered(number));
        paths.filter(|path| self.destination.exists(path)).map(|path| path.display().to_string()).collect()
    }
}
