//! `--pupils`: a file for each pupil, and one key for the teacher.

use std::path::{Path, PathBuf};

use super::job::Job;
use crate::book::Naming;
use crate::export::Output;
use crate::load::quiz::Selection;
use crate::load::quiz::pupils::{self, Pupil};
use crate::pixel::{Frame, Palette};
use crate::problem::{Diagnostics, Fault, Place, Problem, Result, counted, printable, quoted};
use crate::settings::Command;
use crate::sink::FrameSpec;
use crate::templates::class_key;
pub use crate::templates::class_key::KeyRow;
use crate::util::random::text_hash;
use crate::util::threads;
use crate::vfs::folder_of;

/// The placeholder for a pupil's name, or for an input's, in the name of an output.
pub const NAME: &str = "{name}";
pub const KEY_ENDING: &str = "-key";
/// Holds the key, when the pupils' files have no folder of their own.
const TEACHERS_FOLDER: &str = "teacher";

pub struct Class<'a, 'o> {
    job: &'a Job,
    output: &'a Output<'o>,
    pupils: Vec<Pupil>,
}

impl<'a, 'o> Class<'a, 'o> {
    /// None if the job names no pupils.
    pub fn of(job: &'a Job, output: &'a Output<'o>, diagnostics: &mut Diagnostics) -> Result<Option<Self>> {
        let Some(path) = job.flag("pupils").map(Path::new) else {
            return match job.has_switch("key-only") && job.command != Command::Mystery {
                true => {
                    Err(Problem::call("this has a key only with `pupils`", "give `pupils`, or leave out `key-only`"))
                }
                false => Ok(None),
            };
        };
        if !output.is_one_workbook() {
            return Err(Output::not_one_workbook());
        }
        let has_room = output.is_archive || output.path.to_string_lossy().contains(NAME) || job.has_switch("key-only");
        if output.is_into || !has_room {
            let help = "put {name} in the output's name, as in class/{name}.xlsx";
            return Err(Problem::call("with `pupils`, each needs a file of their own", help));
        }
        Ok(Some(Self { job, output, pupils: pupils::read(job.files().read(path)?, &Place::file(path), diagnostics)? }))
    }

    /// Each pupil's follows from their name, so a pupil who joins the class changes nobody else's.
    pub fn selections(&self, shared: Selection) -> Vec<Selection> {
        let own = |pupil: &Pupil| Selection { seed: shared.seed ^ text_hash(&pupil.name), is_shuffled: true, ..shared };
        self.pupils.iter().map(own).collect()
    }

    /// Beside the folder of the pupils' files, so that the folder can be handed out whole. If that is the teacher's own,
    /// the key gets a folder inside it.
    fn key_path(&self) -> PathBuf {
        let pattern = &self.output.path;
        let Some(named) = pattern.ancestors().filter(|step| step.to_string_lossy().contains(NAME)).last() else {
            return pattern.clone();
        };
        let folder = named.parent().unwrap_or(Path::new(""));
        let inputs = ["questions", "pupils"].map(|flag| self.job.flag(flag).map(Path::new));
        let is_teachers = inputs.into_iter().flatten().any(|input| folder_of(input) == folder);
        let key_of = |name: &std::ffi::OsStr| format!("{}{KEY_ENDING}.xlsx", name.to_string_lossy());
        match folder.file_name().filter(|_| !is_teachers) {
            Some(name) => folder.with_file_name(key_of(name)),
            None => {
                let name = named.file_stem().unwrap_or_default().to_string_lossy().replace(NAME, "class");
                folder.join(TEACHERS_FOLDER).join(key_of(name.as_ref()))
            }
        }
    }

    /// Makes every file, and only then writes any. `make` writes a pupil's, by their index and name, and returns their
    /// lines of the key. Returns a short description of the output.
    pub fn write(
        &self,
        what: &str,
        picture: Option<(&Frame, &Palette)>,
        make: impl Fn(usize, &str, &Output<'_>, &mut Diagnostics) -> Result<Vec<KeyRow>> + Sync,
        diagnostics: &mut Diagnostics,
    ) -> Result<String> {
        let make_one = |(index, pupil): (usize, &Pupil)| {
            let (mut bytes, mut own) = (vec![], Diagnostics::default());
            let rows = make(index, &pupil.name, &Output::stream(&mut bytes, "xlsx")?, &mut own)?;
            Ok((bytes, rows, own))
        };
        let (mut files, mut lines) = (vec![], vec![]);
        for (pupil, made) in self.pupils.iter().zip(threads::each(self.pupils.iter().enumerate(), make_one)) {
            let (bytes, rows, own): (Vec<u8>, Vec<KeyRow>, Diagnostics) = made?;
            own.notes.into_iter().chain(own.warnings).for_each(|each| diagnostics.add(each));
            files.push((&pupil.file_stem, bytes));
            lines.push((&*pupil.name, rows));
        }
        let each = format!("{what}, for {}", counted(files.len(), "pupil"));
        let is_key_only = self.job.has_switch("key-only");
        if self.output.is_archive {
            self.output.write_archive(files.into_iter().map(|(stem, bytes)| (format!("{stem}.xlsx"), bytes)))?;
            return Ok(each);
        }
        let (key_path, pattern) = (self.key_path(), self.output.path.to_string_lossy());
        self.check_old_key(&key_path, &lines)?;
        let files =
            files.into_iter().filter(|_| !is_key_only).map(|(stem, bytes)| (pattern.replace(NAME, stem).into(), bytes));
        self.output
            .write_together([(key_path.clone(), self.key(&lines, picture)?)].into_iter().chain(files).collect())?;
        let key_name = printable(&key_path.to_string_lossy()).into_owned();
        Ok(match (is_key_only, key_path == self.output.path) {
            (false, _) => format!("{each}; the teacher's key is {key_name}"),
            (true, true) => format!("the teacher's key to {each}"),
            (true, false) => format!("none of those, but only the teacher's key, {key_name}"),
        })
    }

    /// Fails if the key that would be replaced has answers to a file that stays, and the new key has not.
    fn check_old_key(&self, key_path: &Path, lines: &[(&str, Vec<KeyRow>)]) -> Result<()> {
        let Some(old) = self.output.for_file(key_path).old_book().filter(|_| !self.output.force) else { return Ok(()) };
        let pattern = self.output.path.to_string_lossy();
        for (name, questions) in old.find(class_key::SHEET)?.map(class_key::questions_on).unwrap_or_default() {
            let path = PathBuf::from(pattern.replace(NAME, &pupils::file_stem(name)));
            let new =
                lines.iter().find(|line| pupils::file_stem(line.0).eq_ignore_ascii_case(&pupils::file_stem(name)));
            let (cause, help) = match new {
                _ if !self.output.for_file(&path).exists() => continue,
                None => (
                    format!("{} is not in the list, so the new key would have no answers to this file", quoted(name)),
                    "list the whole class, or delete the file; `force` replaces the key all the same",
                ),
                Some((_, rows))
                    if self.job.has_switch("key-only") && !rows.iter().map(KeyRow::question).eq(questions) =>
                {
                    (
                        "the new key would have other questions than this file".into(),
                        "give the same questions and flags as before, or leave out `key-only` to make all the files again",
                    )
                }
                Some(_) => continue,
            };
            return Err(Place::file(&path).problem(Fault::Refused, cause, help));
        }
        Ok(())
    }

    fn key(&self, lines: &[(&str, Vec<KeyRow>)], picture: Option<(&Frame, &Palette)>) -> Result<Vec<u8>> {
        let mut bytes = vec![];
        let palette = picture.map_or(Palette::crayons(), |(_, palette)| palette.clone());
        let mut writer = Output::stream(&mut bytes, "xlsx")?.workbook("key", &palette)?;
        writer.write_sheets(class_key::workbook(self.job.flag("title"), lines))?;
        if let Some((frame, _)) = picture {
            writer.write_still(&FrameSpec::new(frame.size(), palette, Naming::Single), frame, "Picture".into())?;
        }
        writer.finish(&mut Diagnostics::default())?.commit()?;
        Ok(bytes)
    }
}
