//! Message text in which references to settings and commands are structured values.
//!
//! Our own literals put a mention in backticks. A `String` may hold a user's text, so it is never searched for any.
//!
//! | in a literal | mention |
//! | --- | --- |
//! | `size`, `as grid` | a setting, with or without a value |
//! | `@new grid`, `@export flipbook` | a command, with a starter or a switch |
//! | `@new-workbook`, `@into`, `@numbered` | a kind of output |

use std::borrow::Cow;
use std::fmt;

/// Something that a user can choose, which each host names in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "page", derive(serde::Serialize), serde(rename_all = "camelCase", tag = "kind"))]
#[cfg_attr(all(test, feature = "page"), derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Mention {
    /// A setting, as [`Job::set`](crate::Job::set) takes it.
    Setting {
        /// Such as `size`.
        name: &'static str,
        /// The value to give it, if the message has one.
        value: Option<String>,
    },
    /// A kind of [`Job`](crate::Job).
    Command {
        /// Such as `export`.
        name: &'static str,
        /// For `new`, the starter. For the others, a setting to give it.
        argument: Option<&'static str>,
    },
    /// Writing a workbook of its own.
    NewWorkbook,
    /// Adding to a workbook that exists.
    Into,
    /// Writing a file for each frame.
    NumberedFiles,
}

/// A piece of a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "page", derive(serde::Serialize), serde(untagged))]
#[cfg_attr(all(test, feature = "page"), derive(ts_rs::TS))]
pub enum Part {
    /// Words to show as they are.
    Text(String),
    /// Something for the host to name.
    Mention(Mention),
}

/// A cause, a remedy or a note. It displays in the library's own terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "page", derive(serde::Serialize), serde(transparent))]
#[cfg_attr(all(test, feature = "page"), derive(ts_rs::TS), ts(type = "Part[]"))]
pub struct Message(Vec<Part>);

/// As `format!`, for a literal with mentions before its first placeholder or after its last.
macro_rules! message {
    ($literal:literal $($arguments:tt)*) => {
        $crate::problem::Message::formatted($literal, &format!($literal $($arguments)*))
    };
}
pub(crate) use message;

impl Mention {
    fn parse(markup: &'static str) -> Self {
        let (name, argument) = markup.split_once(' ').map_or((markup, None), |(name, rest)| (name, Some(rest)));
        match name.strip_prefix('@') {
            None => Self::Setting { name, value: argument.map(str::to_owned) },
            Some("new-workbook") => Self::NewWorkbook,
            Some("into") => Self::Into,
            Some("numbered") => Self::NumberedFiles,
            Some(name) => Self::Command { name, argument },
        }
    }
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting { name, value: None } | Self::Command { name, argument: None } => write!(f, "`{name}`"),
            Self::Setting { name, value: Some(value) } => write!(f, "`{name}` = {value}"),
            Self::Command { name: "new", argument: Some(starter) } => write!(f, "the starter `{starter}`"),
            Self::Command { name, argument: Some(setting) } => write!(f, "`{name}` with `{setting}`"),
            Self::NewWorkbook => f.write_str("a new workbook"),
            Self::Into => f.write_str("`save_into`"),
            Self::NumberedFiles => f.write_str("{n} in the name"),
        }
    }
}

impl Message {
    /// Its words and its mentions, in order.
    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    /// The settings and commands in it.
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.0.iter().filter_map(|part| if let Part::Mention(mention) = part { Some(mention) } else { None })
    }

    /// Its text, with each mention as `name` gives it.
    pub fn worded(&self, name: impl Fn(&Mention) -> String) -> String {
        let text = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Mention(mention) => name(mention),
        };
        self.0.iter().map(text).collect()
    }

    /// A setting with no value, for a name that cannot stand in a literal.
    pub(crate) fn setting_name(name: &'static str) -> Self {
        Mention::Setting { name, value: None }.into()
    }

    pub(crate) fn setting(name: &'static str, value: impl ToString) -> Self {
        Mention::Setting { name, value: Some(value.to_string()) }.into()
    }

    /// Parses mentions only before the first placeholder and after the last, since the middle may hold user text.
    pub(crate) fn formatted(literal: &'static str, text: &str) -> Self {
        let head = literal.split('{').next().unwrap_or_default();
        let tail = literal[head.len()..].rsplit('}').next().unwrap_or_default();
        debug_assert!(!literal[head.len()..literal.len() - tail.len()].contains('`'), "{literal}");
        Self::from(head) + text[head.len()..text.len() - tail.len()].to_owned() + tail
    }
}

impl From<&'static str> for Message {
    fn from(literal: &'static str) -> Self {
        debug_assert!(literal.matches('`').count().is_multiple_of(2), "{literal}");
        let add = |message: Self, (index, piece): (usize, &'static str)| match index % 2 {
            0 => message + piece.to_owned(),
            _ => message + Mention::parse(piece),
        };
        literal.split('`').enumerate().fold(Self::default(), add)
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(if text.is_empty() { vec![] } else { vec![Part::Text(text)] })
    }
}

impl From<Mention> for Message {
    fn from(mention: Mention) -> Self {
        Self(vec![Part::Mention(mention)])
    }
}

impl<T: Into<Self>> std::ops::Add<T> for Message {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        for part in more.into().0 {
            match (self.0.last_mut(), part) {
                (Some(Part::Text(text)), Part::Text(next)) => *text += &next,
                (_, part) => self.0.push(part),
            }
        }
        self
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Mention::to_string))
    }
}

/// Escapes control characters, so that a file cannot control the terminal.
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(300))]

        #[test]
        fn only_our_own_words_hold_mentions(typed in "[`@{} sizé]{0,12}") {
            let message = message!("with `game`, {typed} is lost; use `@new grid` or `edge open`");
            let setting = |name, value: Option<&str>| Mention::Setting { name, value: value.map(String::from) };
            let starter = Mention::Command { name: "new", argument: Some("grid") };
            prop_assert!(message.mentions().eq(&[setting("game", None), starter, setting("edge", Some("open"))]));
            prop_assert_eq!(message.worded(|_| "*".into()), format!("with *, {typed} is lost; use * or *"));
        }
    }
}
