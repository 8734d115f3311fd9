//! Giving one setting a value, by its name.

use super::table::{SETTINGS, Setting, Settings};
use crate::engine::moves::MOVES_HELP;
use crate::problem::{Fault, Place, Problem, Result};

const BUILT_IN_PALETTES: [&str; 4] = ["dungeon", "nes", "excel", "auto"];

/// The setting of this name, however its words are joined.
pub fn find(name: &str) -> Option<&'static Setting> {
    let words: Vec<String> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    let name = match &*words.join("-") {
        "n" => "generations".to_owned(),
        "field-of-view" => "fov".to_owned(),
        "colors" => "colours".to_owned(),
        "position" => "pos".to_owned(),
        other => other.to_owned(),
    };
    SETTINGS.iter().find(|setting| setting.name == name)
}

impl Settings {
    /// Sets one setting, from a flag or from the cell or line at `place`.
    pub fn set(&mut self, setting: &'static Setting, text: &str, place: Option<Place>) -> Result<()> {
        let name = setting.name;
        let text = text.trim();
        match place {
            Some(place) => self.places.insert(name, place),
            None => self.places.remove(name),
        };
        let names_file = name == "questions"
            || name == "moves" && text.starts_with('@')
            || name == "palette" && !BUILT_IN_PALETTES.contains(&&*text.to_lowercase());
        if self.places.contains_key(name) && (names_file || name == "force") {
            let cause = "a file that may come from a stranger cannot name another file or force anything";
            return Err(self.wrong(name, cause, format!("remove it, and give --{name} on the command line")));
        }
        self.store(name, text).map_err(|cause| {
            self.wrong(name, cause, if name == "moves" { MOVES_HELP.to_owned() } else { setting.help() })
        })
    }

    /// A problem with a setting, blamed on its cell or on its flag.
    pub fn wrong(&self, name: &str, cause: impl AsRef<str>, help: impl Into<String>) -> Problem {
        match self.places.get(name) {
            Some(place) => place.problem(Fault::Content, format!("{name}: {}", cause.as_ref()), help),
            None => Problem::call(format!("--{name}: {}", cause.as_ref()), help),
        }
    }
}
