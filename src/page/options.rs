//! The settings that the page offers, from the one table, each with where it applies.

use serde::Serialize;

use super::products::Product;
use super::source::Source;
use crate::commands::{Job, unused_flags};
use crate::export::Output;
use crate::problem::Message;
use crate::settings::{Attribute, Command, InputKind, SETTINGS, Setting};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Setting"))]
#[serde(rename_all = "camelCase")]
pub struct Offered {
    name: &'static str,
    group: &'static str,
    /// What a value looks like; empty for a switch.
    shape: &'static str,
    purpose: Message,
    default: Option<Message>,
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
        let run = unused_flags::Run { job: &job, input: &source.summary, settings: &source.settings, output };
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
        purpose: setting.purpose.into(),
        default: setting.default_for(Product::Sequence.command(is_life)),
        choices: setting.choices().to_vec(),
        value: source.value_of(setting),
        changes_picture: applies(setting, if is_picture { Command::Render } else { Command::Play }, None),
        products: Product::ALL.into_iter().filter(|&product| applies_to(setting, product)).collect(),
    };
    SETTINGS.iter().filter(|setting| !setting.is(Attribute::NotOnPage)).map(offered).collect()
}
