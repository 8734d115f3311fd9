//! A parsed command line.

use std::cell::Cell;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::inference::Preloaded;
use super::{inputs, report};
use crate::commands::Job;
use crate::commands::class::KEY_ENDING;
pub use crate::commands::class::NAME;
use crate::export::{Medium, Output};
use crate::problem::{Diagnostics, Problem, Result};
use crate::settings::{Command, SETTINGS};
use crate::vfs::STANDARD_STREAM;

pub struct Call<'a> {
    pub job: Job,
    matches: &'a ArgMatches,
    pub preloaded: Cell<Option<Preloaded>>,
}

impl<'a> Call<'a> {
    pub fn new(command: Command, matches: &'a ArgMatches) -> Result<Self> {
        let mut job = Job::of(command, matches.get_raw("input").into_iter().flatten().next().unwrap_or_default());
        for setting in SETTINGS.iter().filter(|setting| setting.is_flag_of(command)) {
            if let Some(value) = matches.get_one::<String>(setting.name) {
                job = job.set(setting.name, value)?;
            }
        }
        job.pictures = matches.try_get_many("pictures").ok().flatten().into_iter().flatten().cloned().collect();
        Ok(Self { job, matches, preloaded: Cell::default() }.with_sheet_named())
    }

    /// A flag may change how the input is read, and `--into` and `--watch` must note the file's state before reading it.
    pub fn with_preloaded(self, preloaded: Option<Preloaded>) -> Self {
        match preloaded.filter(|_| self.job.flags.is_empty() && self.path("into").is_none() && !self.has("watch")) {
            Some(preloaded) => Self { job: preloaded.job.clone(), preloaded: Cell::new(Some(preloaded)), ..self },
            None => self,
        }
    }

    /// A call for each input; none if just one file is named.
    pub fn for_each_input(&self) -> Result<Option<Vec<Self>>> {
        if matches!(self.job.command, Command::New | Command::Import | Command::Mystery) {
            return Ok(None);
        }
        let words: Vec<PathBuf> = self.matches.get_raw("input").into_iter().flatten().map(PathBuf::from).collect();
        let mut diagnostics = Diagnostics::default();
        let paths = inputs::expand(&words, &mut diagnostics)?;
        if paths.is_some() && self.job.makes_class_set() {
            return Err(Problem::call(
                "with `pupils`, {name} is a pupil's, so there can be only one input",
                "run it for each",
            ));
        }
        report::notes(&diagnostics, "");
        let call = |path: &PathBuf| {
            Self { job: self.job.for_input(path), matches: self.matches, preloaded: Cell::default() }.with_sheet_named()
        };
        Ok(paths.map(|paths| paths.iter().map(call).collect()))
    }

    fn with_sheet_named(mut self) -> Self {
        let title = self.sheet_title();
        for (_, value) in self.job.flags.iter_mut().filter(|(setting, _)| setting.name == "name") {
            value.clone_from(&title);
        }
        self
    }

    fn sheet_pattern(&self) -> &str {
        self.matches.try_get_one::<String>("name").ok().flatten().map_or(NAME, String::as_str)
    }

    /// What this input's sheet is called in a gallery.
    pub fn sheet_title(&self) -> String {
        self.sheet_pattern().replace(NAME, &self.stem())
    }

    pub fn has_shared_sheet_name(&self) -> bool {
        !self.sheet_pattern().contains(NAME)
    }

    /// Whether every input would go to the same place.
    pub fn has_shared_output(&self) -> bool {
        self.path("into").or(self.path("output")).is_some_and(|path| !path.to_string_lossy().contains(NAME))
    }

    pub fn for_this_input(&self, pattern: &Path) -> PathBuf {
        pattern
            .to_str()
            .filter(|_| !self.job.makes_class_set())
            .map_or(pattern.into(), |pattern| pattern.replace(NAME, &self.stem()).into())
    }

    pub fn has(&self, switch: &str) -> bool {
        self.matches.try_get_one(switch).ok().flatten() == Some(&true)
    }

    pub fn path(&self, name: &str) -> Option<&PathBuf> {
        self.matches.try_get_one(name).ok().flatten()
    }

    /// The input's name without its folder or its extension. A mystery picture goes by the name of its questions.
    pub fn stem(&self) -> String {
        let questions = self.job.flag("questions").filter(|_| self.job.command == Command::Mystery);
        stem_of(questions.map_or(&*self.job.input, Path::new))
    }

    pub fn format(&self) -> Option<&String> {
        self.matches.try_get_one("format").ok().flatten()
    }

    /// Whether a file's bytes go to standard output.
    pub fn is_piped(&self) -> bool {
        self.format().is_some() && self.path("output").is_some_and(|path| path.as_os_str() == STANDARD_STREAM)
    }

    pub fn output(&self) -> Result<Output<'static>> {
        let job = &self.job;
        if let Some(format) = self.format().filter(|_| self.is_piped()) {
            return self.piped_output(format);
        }
        let shows_in_terminal = self.has("watch") && !matches!(job.command, Command::Compile | Command::Check);
        let [into, output] = ["into", "output"].map(|flag| Some(self.for_this_input(self.path(flag)?)));
        match (into, output) {
            (Some(book), _) => Ok(Output::into_file(&book)),
            (_, Some(path)) if job.command.makes_frames() => job.output_file(&path),
            (_, Some(path)) => job.output_file(&path).map_err(|_| Output::not_one_workbook()),
            _ if shows_in_terminal => job.output_file(STANDARD_STREAM.as_ref()),
            _ if job.makes_class_set() => {
                let class = stem_of(Path::new(job.flag("pupils").unwrap_or_default()));
                job.output_file(format!("{}-{class}/{NAME}.xlsx", self.stem()).as_ref())
            }
            _ => {
                let ending =
                    if job.has_switch("key-only") && job.command == Command::Mystery { KEY_ENDING } else { "" };
                job.output_file(format!("{}-{}{ending}.xlsx", self.stem(), job.command).as_ref())
            }
        }
    }

    fn piped_output(&self, format: &str) -> Result<Output<'static>> {
        let output = Output::stream(std::io::stdout(), format)?;
        if std::io::stdout().is_terminal() && !matches!(output.medium, Medium::Rle) {
            let cause = format!("--format: the bytes of a {format} file would garble the terminal");
            return Err(Problem::call(cause, "pipe them to a program, or give -o a file's name"));
        }
        Ok(output)
    }
}

fn stem_of(path: &Path) -> String {
    path.file_stem().filter(|stem| *stem != "-").map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned())
}
