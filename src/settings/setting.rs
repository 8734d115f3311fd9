//! Looks up and sets settings by name.

use super::row::{Attribute, Setting};
use super::table::{SETTINGS, Settings};
use crate::engine::moves::MOVES_HELP;
use crate::engine::turns::save_code;
use crate::problem::{Message, Place, Problem, Result};

/// The setting with this name or alias, ignoring case and separators.
pub fn find(name: &str) -> Option<&'static Setting> {
    let words: Vec<String> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    let name = words.join("-");
    SETTINGS.iter().find(|setting| setting.name == name || setting.alias() == Some(&name))
}

impl Settings {
    /// Sets one setting, from a flag or from the cell or line at `place`.
    pub fn set(&mut self, setting: &'static Setting, text: &str, place: Option<Place>) -> Result<()> {
        let name = setting.name;
        let text = text.trim();
        match place {
            Some(place) => self.origins.0.insert(name, place),
            None => self.origins.0.remove(name),
        };
        if self.origins.of(name).is_some() && (setting.file_in(text).is_some() || setting.is(Attribute::NeverFromFiles))
        {
            let cause = "a file that may come from a stranger cannot name another file or force anything";
            let help = Message::from("remove it, and give ") + Message::setting_name(name) + " yourself";
            return Err(self.wrong(name, cause, help));
        }
        let text = if name == "moves" { self.take_save_code(text) } else { text };
        let help = || match name {
            "moves" => MOVES_HELP.into(),
            _ => Message::from(setting.purpose) + "; leave it out for the default",
        };
        self.store(name, text).map_err(|cause| self.wrong(name, cause, help()))
    }

    /// Takes a save code from the start of some moves, and returns the rest.
    pub fn take_save_code<'a>(&mut self, moves: &'a str) -> &'a str {
        let Some((code, rest)) = save_code::split_off(moves) else { return moves };
        self.save_code = Some(code.to_owned());
        rest
    }

    /// Whether any setting with this attribute has a value.
    pub fn has_any(&self, attribute: Attribute) -> bool {
        SETTINGS.iter().any(|setting| setting.is(attribute) && self.has(setting))
    }

    pub fn wrong(&self, name: &'static str, cause: impl Into<Message>, help: impl Into<Message>) -> Problem {
        self.origins.wrong(name, cause, help)
    }
}
