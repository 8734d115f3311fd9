//! What a row of the table of settings can say.

use super::needs::Need;
use super::values::Command;
use crate::problem::{Fault, Mention, Message, Place, Problem, message};

#[derive(Debug)]
pub struct Setting {
    pub name: &'static str,
    /// What its value looks like; empty for a switch.
    pub value: &'static str,
    pub group: &'static str,
    pub purpose: &'static str,
    pub(super) default: Option<fn() -> String>,
    /// It has no effect on a run that lacks any of these.
    pub needs: &'static [Need],
    /// A bit for each [`Command`] that takes it as a flag.
    pub(super) commands: u16,
    pub(super) attributes: &'static [Attribute],
}

#[derive(Clone, Copy, Debug)]
pub enum Attribute {
    /// Its default in words, for some commands. The first that fits counts, and then the row's own default.
    DefaultFor(u16, &'static str),
    /// Another name. One of a single letter is a short flag.
    Alias(&'static str),
    /// What the page calls it, if its name says too little without a command around it.
    #[cfg_attr(not(all(test, feature = "page")), allow(dead_code, reason = "it goes into the page's generated types"))]
    Label(&'static str),
    Choices(&'static [&'static str]),
    /// It gives the file that a value names, if any. A workbook or a recording may be a stranger's, and cannot name one.
    NamesFile(fn(&str) -> Option<&str>),
    /// Nor can they give this.
    NeverFromFiles,
    /// A stored `CONFIG` may have a row of this everyday name for a purpose of its own, so it is not read from there.
    FlagOnly,
    /// It changes what is drawn or written, and not how a game goes, so a recording leaves it out.
    Unrecorded,
    /// It says what to make of a scene this once, so the page adds no row to `CONFIG` for it.
    PerRun,
    /// The page has no use for it, or has a button for it.
    NotOnPage,
    /// Only a map has a use for it, which is evidence that the input is one.
    ImpliesMap,
    ImpliesLife,
    /// As a flag, it is the user's own choice of how many frames there are.
    SetsLength,
    /// By it, a sheet can make a run long or its frames large.
    Costly,
    /// It says how the player moves. As a flag, it replaces all that a sheet says of that.
    Movement,
    /// It says where a game starts.
    StartPlace,
}

impl Setting {
    /// Whether it has an attribute of this kind.
    pub fn is(&self, kind: Attribute) -> bool {
        self.attributes.iter().any(|own| std::mem::discriminant(own) == std::mem::discriminant(&kind))
    }

    fn find<T>(&self, pick: impl Fn(Attribute) -> Option<T>) -> Option<T> {
        self.attributes.iter().copied().find_map(pick)
    }

    pub fn default_for(&self, command: Command) -> Option<Message> {
        let in_words = self.find(|attribute| match attribute {
            Attribute::DefaultFor(commands, words) if commands & 1 << command as u8 != 0 => Some(words.into()),
            _ => None,
        });
        in_words.or_else(|| self.default.map(|default| default().into()))
    }

    pub fn help(&self, command: Command) -> Message {
        let purpose = Message::from(self.purpose);
        self.default_for(command).map_or(purpose.clone(), |default| purpose + " [default: " + default + "]")
    }

    pub fn alias(&self) -> Option<&'static str> {
        self.find(|attribute| if let Attribute::Alias(alias) = attribute { Some(alias) } else { None })
    }

    #[cfg(all(test, feature = "page"))]
    pub fn label(&self) -> String {
        let own =
            self.find(|attribute| if let Attribute::Label(label) = attribute { Some(label.to_owned()) } else { None });
        own.unwrap_or_else(|| self.name[..1].to_uppercase() + &self.name[1..].replace('-', " "))
    }

    /// The words that it takes, if it takes only some.
    pub fn choices(&self) -> &'static [&'static str] {
        self.find(|attribute| if let Attribute::Choices(words) = attribute { Some(words) } else { None })
            .unwrap_or_default()
    }

    pub fn file_in<'a>(&self, value: &'a str) -> Option<&'a std::path::Path> {
        self.find(|attribute| if let Attribute::NamesFile(file) = attribute { file(value.trim()) } else { None })
            .map(AsRef::as_ref)
    }

    #[cfg(feature = "page")]
    pub fn is_only_stored(&self) -> bool {
        self.commands == 0
    }

    pub fn is_flag_of(&self, command: Command) -> bool {
        self.commands & 1 << command as u8 != 0
    }
}

/// The cell or line of each setting that came from a file.
#[derive(Clone, Debug, Default)]
pub struct Origins(pub(super) std::collections::HashMap<&'static str, Place>);

impl Origins {
    pub fn of(&self, name: &str) -> Option<&Place> {
        self.0.get(name)
    }

    /// A problem with a setting, blamed on its cell or on the call.
    pub fn wrong(&self, name: &'static str, cause: impl Into<Message>, help: impl Into<Message>) -> Problem {
        match self.of(name) {
            Some(place) => place.problem(Fault::Content, message!("{name}: ") + cause, help),
            None => Problem::call(Message::from(Mention::Setting { name, value: None }) + ": " + cause, help),
        }
    }
}
