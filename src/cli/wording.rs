//! Messages in the command's terms: a setting is a flag.

use crate::problem::{Mention, Problem};
use crate::settings;

pub fn flag(mention: &Mention) -> String {
    match mention {
        Mention::Setting { name, value: None } => format!("--{name}"),
        Mention::Setting { name, value: Some(value) } => {
            let is_switch = settings::find(name).is_some_and(|setting| setting.value.is_empty());
            format!("--{name}{}{}", if is_switch { '=' } else { ' ' }, for_shell(value))
        }
        Mention::Command { name, argument: None } => format!("sheetcast {name}"),
        Mention::Command { name: "new", argument: Some(starter) } => format!("sheetcast new {starter}"),
        Mention::Command { name, argument: Some(setting) } => format!("sheetcast {name} --{setting}"),
        Mention::NewWorkbook => "a new workbook with -o".into(),
        Mention::Into => "--into".into(),
        Mention::NumberedFiles => mention.to_string(),
    }
}

/// Formats a problem and the others that were found with it.
pub fn problem(problem: &Problem) -> String {
    problem.worded(flag)
}

/// Quotes a value from an untrusted file, so that it is safe to paste into a shell.
fn for_shell(value: &str) -> String {
    if value.chars().all(|c| c.is_alphanumeric() || ":-_.".contains(c)) {
        value.to_owned()
    } else if value.contains(['"', '$', '`', '\\', '!', '“', '”', '„']) {
        format!("'{}'", value.replace('\'', r"'\''"))
    } else {
        format!("\"{value}\"")
    }
}
