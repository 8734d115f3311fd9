//! The settings that the page offers, from the one table, each with where it applies.

use serde::Serialize;

use super::products::Product;
use super::source::Source;
use crate::job::{Job, idle};
use crate::run::Output;
use crate::settings::{Command, InputKind, SETTINGS, Setting};

/// The page has no use for these: it prints nothing, replaces no file, and has buttons for the rest.
const NOT_OFFERED: [&str; 7] = ["force", "stats", "turns", "flipbook", "numbers", "questions", "key-only"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offered {
    name: &'static str,
    group: &'static str,
    /// What a value looks like; empty for a switch.
    shape: &'static str,
    purpose: &'static str,
    default: Option<String>,
    choices: Vec<&'static str>,
    value: Option<String>,
    changes_picture: bool,
    products: Vec<Product>,
}

pub fn of(source: &Source) -> Vec<Offered> {
    let is_life = source.summary.kind == Some(InputKind::Life);
    let is_picture = source.summary.kind == Some(InputKind::Picture);
    let applies = |setting: &Setting, command: Command, output: Option<&Output<'_>>| {
        let job = Job::of(command, &source.job.input);
        let run = idle::Run { job: &job, input: &source.summary, settings: &source.settings, output };
        (setting.is_flag_of(command) || setting.is_only_stored()) && run.applies(setting)
    };
    let applies_to = |setting: &Setting, product: Product| {
        let output = Output::stream(std::io::sink(), product.format()).ok();
        (product != Product::Tiles || is_picture) && applies(setting, product.command(is_life), output.as_ref())
    };
    let offered = |setting: &'static Setting| Offered {
        name: setting.name,
        group: setting.group,
        shape: setting.value,
        purpose: setting.purpose,
        default: setting.default.map(|default| default()),
        choices: setting.choices(),
        value: source.value_of(setting),
        changes_picture: applies(setting, if is_picture { Command::Render } else { Command::Play }, None),
        products: Product::ALL.into_iter().filter(|&product| applies_to(setting, product)).collect(),
    };
    SETTINGS.iter().filter(|setting| !NOT_OFFERED.contains(&setting.name)).map(offered).collect()
}
