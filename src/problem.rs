//! The one way to report a problem: a place, a fault and a remedy.

use std::borrow::Cow;
use std::fmt;
use std::io;
use std::path::Path;

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

/// The kind of a [`Problem`], so that a caller need not match on wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The call is wrong: an unknown setting, a bad value, or two that do not go together.
    Call,
    /// The input is missing, or is no kind of file that we read.
    Unreadable,
    /// The input is cut short or damaged.
    Damaged,
    /// The input needs a password.
    Password,
    /// The input opens, but something in it is wrong.
    Content,
    /// The input can be read in more than one way, and a setting must choose.
    Ambiguous,
    /// The input or the request is past a documented limit.
    Limit,
    /// Writing would lose someone's work.
    Refused,
    /// The output is open in another program, or changed while we worked.
    Busy,
    /// The output could not be written.
    Unwritable,
}

/// Where a problem is, spelt as a spreadsheet spells it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: Option<String>,
    pub sheet: Option<String>,
    pub cell: Option<String>,
}

impl Place {
    pub fn file(path: &Path) -> Self {
        let name = if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
        Self { file: Some(name), ..Self::default() }
    }

    pub fn sheet(&self, name: &str) -> Self {
        Self { sheet: Some(name.to_owned()).filter(|name| !name.is_empty()), ..self.clone() }
    }

    pub fn cell(&self, address: impl fmt::Display) -> Self {
        Self { cell: Some(address.to_string()), ..self.clone() }
    }

    pub fn problem(&self, fault: Fault, cause: impl Into<String>, help: impl Into<String>) -> Problem {
        let (cause, help) = (cause.into(), help.into());
        Problem(Box::new(Details { place: self.clone(), fault, cause, help, unlisted: 0, more: vec![] }))
    }

    pub fn wrong(&self, cause: impl Into<String>, help: impl Into<String>) -> Problem {
        self.problem(Fault::Content, cause, help)
    }

    pub fn damaged(&self, detail: impl fmt::Display) -> Problem {
        let help = "get a fresh copy, or open it in the program that made it and save it again";
        self.problem(Fault::Damaged, format!("the file is damaged ({detail})"), help)
    }

    pub fn too_large(&self, what: impl fmt::Display, limit: impl fmt::Display, help: &str) -> Problem {
        self.problem(Fault::Limit, format!("{what} is past the limit of {limit}"), help)
    }

    pub fn unreadable(&self, error: &io::Error) -> Problem {
        let (cause, help) = match error.kind() {
            io::ErrorKind::NotFound => ("no such file".into(), "check the name and the folder"),
            io::ErrorKind::IsADirectory => ("this is a folder".into(), "name a file in it"),
            _ => (format!("cannot read it: {error}"), "check that you are allowed to read the file"),
        };
        self.problem(Fault::Unreadable, cause, help)
    }

    pub fn unwritable(&self, error: &io::Error) -> Problem {
        let (cause, help) = match error.kind() {
            _ if self.file.is_none() => (format!("cannot write the output: {error}"), "check what it is written to"),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                ("the disk is full; this file was left as it was".into(), "free some space, or write to another disk")
            }
            io::ErrorKind::PermissionDenied => (
                format!("cannot write it: {error}"),
                "see that neither it nor its folder is read-only, or choose another with -o",
            ),
            _ => (format!("cannot write it: {error}"), "choose a place that you can write to, with -o"),
        };
        self.problem(Fault::Unwritable, cause, help)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sheet = self
            .sheet
            .as_deref()
            .map(|name| if name.chars().all(char::is_alphanumeric) { name.to_owned() } else { format!("'{name}'") });
        let inside = match (sheet, &self.cell) {
            (Some(sheet), Some(cell)) => Some(format!("{sheet}!{cell}")),
            (Some(sheet), None) => Some(format!("sheet {sheet}")),
            (None, cell) => cell.clone(),
        };
        f.write_str(&self.file.iter().cloned().chain(inside).collect::<Vec<_>>().join(", "))
    }
}

/// Why something could not be done. It displays as the place, the cause and a remedy.
#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    place: Place,
    fault: Fault,
    cause: String,
    help: String,
    /// How many more with the same help were found, and not kept.
    unlisted: usize,
    more: Vec<Problem>,
}

impl Problem {
    /// What kind of problem this is.
    pub fn fault(&self) -> Fault {
        self.0.fault
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.0.help
    }

    /// The sheet that it is on, if it is on one.
    pub fn sheet(&self) -> Option<&str> {
        self.0.place.sheet.as_deref()
    }

    /// The cell, range or line that it is in, if it is in one.
    pub fn cell(&self) -> Option<&str> {
        self.0.place.cell.as_deref()
    }

    #[cfg(feature = "page")]
    pub(crate) fn file(&self) -> Option<&str> {
        self.0.place.file.as_deref()
    }

    /// This one, and those that it carries.
    pub(crate) fn and_the_rest(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.0.more)
    }

    /// How many problems it stands for.
    pub(crate) fn count(&self) -> usize {
        self.and_the_rest().map(|problem| 1 + problem.0.unlisted).sum()
    }

    pub(crate) fn call(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Place::default().problem(Fault::Call, cause, help)
    }

    /// The first of `problems`, carrying the rest so that the user sees all at once.
    pub(crate) fn first_of(mut problems: Vec<Problem>) -> Option<Self> {
        let mut first = (!problems.is_empty()).then(|| problems.remove(0))?;
        first.0.more = problems;
        Some(first)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&messages(std::slice::from_ref(self)).join("\n"))
    }
}

/// One message for each remedy: the first few places that need it, a count of the rest, and the help once.
pub(crate) fn messages(problems: &[Problem]) -> Vec<String> {
    /// Enough to show what they have in common.
    const MAX_SHOWN: usize = 5;
    let mut groups: Vec<Vec<&Details>> = vec![];
    for Problem(details) in problems.iter().flat_map(Problem::and_the_rest) {
        match groups.iter_mut().find(|group| group[0].help == details.help) {
            Some(group) => group.push(details),
            None => groups.push(vec![details]),
        }
    }
    let line = |Details { place, cause, .. }: &Details| match *place == Place::default() {
        true => printable(cause).into_owned(),
        false => printable(&format!("{place}: {cause}")).into_owned(),
    };
    let message = |group: &Vec<&Details>| {
        let mut lines: Vec<String> = group.iter().take(MAX_SHOWN).map(|details| line(details)).collect();
        let rest = group.iter().map(|details| 1 + details.unlisted).sum::<usize>() - lines.len();
        lines.extend((rest > 0).then(|| format!("  and {rest} more like these")));
        lines.push(format!("  help: {}", printable(&group[0].help)));
        lines.join("\n")
    };
    groups.iter().map(message).collect()
}

impl std::error::Error for Problem {}

/// Text with its control characters spelt out, so that a file cannot drive the terminal.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// A user's text in quotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// A count with its noun: "1 wall", "2 walls".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What a reader guessed and what it found wrong, kept so that all of it can be told at once.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub problems: Vec<Problem>,
}

impl Findings {
    const MOST_PROBLEMS: usize = 100;

    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn report(&mut self, problem: Problem) {
        if self.problems.len() < Self::MOST_PROBLEMS {
            self.problems.push(problem);
        } else if let Some(alike) = self.problems.iter_mut().rfind(|kept| kept.help() == problem.help()) {
            alike.0.unlisted += 1;
        }
    }

    /// The value, or nothing once its problem is on record.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }
}
