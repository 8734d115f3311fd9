//! The types for one row of the table of settings.

use super::needs::Need;
use super::values::Command;
use crate::problem::{Fault, Message, Place, Problem, message};

#[derive(Debug)]
pub struct Setting {
    pub name: &'static str,
    /// What its value looks like; empty for a switch.
    pub value: &'static str,
    pub group: &'static str,
    pub purpose: &'static str,
    pub(super) default: Option<fn() -> String>,
    /// The setting has no effect unless all of these hold.
    pub needs: &'static [Need],
    /// A bit for each [`Command`] that takes it as a flag.
    pub(super) commands: u16,
    pub(super) attributes: &'static [Attribute],
}

#[derive(Clone, Copy, Debug)]
pub enum Attribute {
    /// The default as help text, for a set of commands. The first match wins, then the row's own default.
    DefaultFor(u16, &'static str),
    /// An alias. A single letter becomes a short flag.
    Alias(&'static str),
    /// The label on the page, where the name alone would be unclear.
    #[cfg_attr(not(all(test, feature = "page")), allow(dead_code, reason = "it goes into the page's generated types"))]
    Label(&'static str),
    Choices(&'static [&'static str]),
    /// Extracts the file that a value names, if any. Workbooks and recordings are untrusted, and may not name files.
    NamesFile(fn(&str) -> Option<&str>),
    /// Workbooks and recordings may not set this at all.
    NeverFromFiles,
    /// Not read from `CONFIG`, where an existing sheet may use this common name for something else.
    FlagOnly,
    /// The same, for its alias alone.
    AliasIsFlagOnly,
    /// Affects only drawing or output, not gameplay, so recordings omit it.
    Unrecorded,
    /// Applies to one run, not to the scene, so the page does not store it on `CONFIG`.
    PerRun,
    /// Not listed on the page, which either does not need it or has a button for it.
    NotOnPage,
    /// Applies only to maps, so setting it is evidence that the input is a map.
    ImpliesMap,
    ImpliesLife,
    /// As a flag, it counts as the user choosing the number of frames.
    SetsLength,
    /// Lets a sheet make a run long or its frames large.
    Costly,
    /// Specifies the player's movement. As a flag, it replaces all movement settings from a sheet.
    Movement,
    /// Specifies where a game starts.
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

    /// The allowed values, if the setting is an enumeration.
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

    /// A problem with a setting, located at its cell if it came from a file.
    pub fn wrong(&self, name: &'static str, cause: impl Into<Message>, help: impl Into<Message>) -> Problem {
        match self.of(name) {
            Some(place) => place.problem(Fault::Content, message!("{name}: ") + cause, help),
            None => Problem::call(Message::setting_name(name) + ": " + cause, help),
        }
    }
}
