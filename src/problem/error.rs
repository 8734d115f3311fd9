//! The one way to report a problem: a place, a fault and a remedy.

use std::fmt;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::message::{Mention, Message, printable};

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

    pub fn problem(&self, fault: Fault, cause: impl Into<Message>, help: impl Into<Message>) -> Problem {
        let (reason, remedy) = (cause.into(), help.into());
        let (cause, help, place) = (reason.to_string(), remedy.to_string(), self.clone());
        Problem(Box::new(Details {
            place,
            fault,
            reason,
            remedy,
            cause,
            help,
            source: None,
            unlisted: 0,
            more: vec![],
        }))
    }

    pub fn wrong(&self, cause: impl Into<Message>, help: impl Into<Message>) -> Problem {
        self.problem(Fault::Content, cause, help)
    }

    pub fn damaged(&self, detail: impl fmt::Display) -> Problem {
        let help = "get a fresh copy, or open it in the program that made it and save it again";
        self.problem(Fault::Damaged, format!("the file is damaged ({detail})"), help)
    }

    pub fn too_large(&self, what: impl fmt::Display, limit: impl fmt::Display, help: impl Into<Message>) -> Problem {
        self.problem(Fault::Limit, format!("{what} is past the limit of {limit}"), help)
    }

    pub fn unreadable(&self, error: &io::Error) -> Problem {
        let (cause, help) = match error.kind() {
            io::ErrorKind::NotFound => ("no such file".into(), "check the name and the folder"),
            io::ErrorKind::IsADirectory => ("this is a folder".into(), "name a file in it"),
            _ => (format!("cannot read it: {error}"), "check that you are allowed to read the file"),
        };
        self.problem(Fault::Unreadable, cause, help).caused_by(error)
    }

    pub fn unwritable(&self, error: &io::Error) -> Problem {
        let (cause, help) = match error.kind() {
            _ if self.file.is_none() => (format!("cannot write the output: {error}"), "check what it is written to"),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                ("the disk is full; this file was left as it was".into(), "free some space, or write to another disk")
            }
            io::ErrorKind::PermissionDenied => (
                format!("cannot write it: {error}"),
                "see that neither it nor its folder is read-only, or choose another",
            ),
            _ => (format!("cannot write it: {error}"), "choose a place that you can write to"),
        };
        self.problem(Fault::Unwritable, cause, help).caused_by(error)
    }

    /// A line of text about this place, which is safe to print.
    pub(super) fn line(&self, text: &str) -> String {
        printable(&if *self == Self::default() { text.to_owned() } else { format!("{self}: {text}") }).into_owned()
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
    reason: Message,
    remedy: Message,
    /// `reason` and `remedy`, formatted in the library's terms.
    cause: String,
    help: String,
    source: Option<Arc<io::Error>>,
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

    /// The file that it is in, if it is in one.
    pub fn file(&self) -> Option<&str> {
        self.0.place.file.as_deref()
    }

    /// The [`cause`](Self::cause), for a host that words it for itself.
    pub fn reason(&self) -> &Message {
        &self.0.reason
    }

    /// The [`help`](Self::help), with the settings that it advises as values.
    pub fn remedy(&self) -> &Message {
        &self.0.remedy
    }

    /// This one, and the others that were found with it. After the first hundred, they are only counted.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.0.more)
    }

    /// The file, the sheet and the cell together, as a message starts. It is empty if it has none of them.
    pub fn location(&self) -> String {
        self.0.place.to_string()
    }

    /// What it displays as, with each mention as `name` gives it.
    pub fn worded(&self, name: fn(&Mention) -> String) -> String {
        messages(std::slice::from_ref(self), name).join("\n")
    }

    fn caused_by(mut self, error: &io::Error) -> Self {
        let copy = error
            .raw_os_error()
            .map_or_else(|| io::Error::new(error.kind(), error.to_string()), io::Error::from_raw_os_error);
        self.0.source = Some(Arc::new(copy));
        self
    }

    pub(crate) fn place(&self) -> &Place {
        &self.0.place
    }

    pub(super) fn count_one_more(&mut self) {
        self.0.unlisted += 1;
    }

    /// The total number of problems, including those that were only counted.
    pub(crate) fn count(&self) -> usize {
        self.all().map(|problem| 1 + problem.0.unlisted).sum()
    }

    pub(crate) fn call(cause: impl Into<Message>, help: impl Into<Message>) -> Self {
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
        f.write_str(&self.worded(Mention::to_string))
    }
}

/// One message for each remedy: the first few places that need it, a count of the rest, and the help once.
pub(crate) fn messages(problems: &[Problem], name: fn(&Mention) -> String) -> Vec<String> {
    /// Enough to show what they have in common.
    const MAX_SHOWN: usize = 5;
    let mut groups: Vec<Vec<&Details>> = vec![];
    for Problem(details) in problems.iter().flat_map(Problem::all) {
        match groups.iter_mut().find(|group| group[0].help == details.help) {
            Some(group) => group.push(details),
            None => groups.push(vec![details]),
        }
    }
    let message = |group: &Vec<&Details>| {
        let mut lines: Vec<String> =
            group.iter().take(MAX_SHOWN).map(|details| details.place.line(&details.reason.worded(name))).collect();
        let rest = group.iter().map(|details| 1 + details.unlisted).sum::<usize>() - lines.len();
        lines.extend((rest > 0).then(|| format!("  and {rest} more like these")));
        lines.push(format!("  help: {}", printable(&group[0].remedy.worded(name))));
        lines.join("\n")
    };
    groups.iter().map(message).collect()
}

impl std::error::Error for Problem {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|error| error as _)
    }
}
