//! Choosing a board's rule. In order of precedence: a flag, the rule recorded with an exported generation, a `CHANGES`
//! sheet, then `CONFIG` or the pattern's own.

mod changes;
mod file;
mod header;
mod search;
mod table;
mod tree;

use std::path::Path;

use super::pattern::Pattern;
use crate::book::{Book, Naming, Sheet, same_name};
use crate::engine::life::Surface;
use crate::engine::life::automata::Rule;
use crate::engine::life::automata::changes::SHEET;
use crate::engine::life::spelling::{self, ParsedRule, RULE_HELP};
use crate::load::file_names::has_extension;
use crate::load::options::Options;
use crate::load::reading::Reading;
use crate::problem::{Message, Place, Problem, Result, message, quoted};
pub use changes::has_changes;

/// Golly implements these natively, and has no `.rule` file for them.
const VON_NEUMANN_RULES: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];

/// Where a rule came from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Flag,
    Config,
    /// The ownership marks stored with an exported sheet.
    Marks,
    Pattern(&'a Pattern, &'a Place),
    /// The `CHANGES` sheet, or the default for want of one.
    Changes,
}

pub struct Chosen<'a> {
    pub rule: Rule,
    /// The surface named with the rule, such as `:T30,20`.
    pub surface: Option<Surface>,
    pub source: Source<'a>,
}

impl Source<'_> {
    /// A problem with the rule, located at its source.
    pub fn wrong(self, reading: &Reading<'_>, cause: String, help: impl Into<Message>) -> Problem {
        match self {
            Self::Pattern(_, place) => place.wrong(cause, help),
            Self::Marks => reading.sheet.map_or(&reading.book.place, Sheet::place).wrong(cause, help),
            Self::Changes => reading.book.place.sheet(SHEET).wrong(cause, help),
            Self::Flag | Self::Config => reading.options.origins.wrong("rule", cause, help),
        }
    }
}

/// Whether a board's rule may have more than two states, as far as that shows before the rule is read.
pub fn may_have_states(book: &Book, options: &Options) -> bool {
    let has_two =
        |text| matches!(spelling::parse(spelling::split(text).0), Ok(ParsedRule::Rule(rule)) if rule.states() == 2);
    has_changes(book) || options.life.rule.as_deref().is_some_and(|text| !has_two(text))
}

/// The rule that is named by a setting, or else the `earlier` one that made the sheet.
fn asked_rule<'t>(earlier: Option<&'t str>, options: &'t Options) -> Option<(&'t str, Source<'static>)> {
    let setting = if options.origins.of("rule").is_some() { Source::Config } else { Source::Flag };
    match (options.life.rule.as_deref(), setting, earlier) {
        (Some(text), Source::Flag, _) | (Some(text), _, None) => Some((text, setting)),
        (_, _, earlier) => Some((spelling::split(earlier?).0, Source::Marks)),
    }
}

/// `pattern` is none for a board on a sheet.
pub fn choose<'a>(
    reading: &mut Reading<'_>,
    pattern: Option<&'a Pattern>,
    earlier: Option<&str>,
) -> Result<Chosen<'a>> {
    let asked = asked_rule(earlier, reading.options);
    let own = pattern
        .and_then(|pattern| pattern.rule.as_ref().map(|(text, place)| (&**text, Source::Pattern(pattern, place))));
    let own_surface = own.and_then(|(text, _)| spelling::split(text).1.ok()?).or(pattern.and_then(|own| own.surface));
    let Some((text, source)) = asked.or(own) else {
        let typed = changes::read(reading)?;
        if typed.is_none()
            && reading.sheet.and_then(Sheet::name).and_then(Naming::of_sheet) == Some(Naming::Generations)
        {
            let note =
                "the sheet does not say which rule and edge made it, so this takes B3/S23; give `rule` and `edge`";
            reading.diagnostics.note(note);
        }
        return Ok(Chosen {
            rule: typed.unwrap_or_else(spelling::life),
            surface: own_surface,
            source: Source::Changes,
        });
    };
    // A path may have a colon of its own.
    let (name, surface) = match text.to_ascii_lowercase().rfind(".rule") {
        Some(start) => (&text[..start + ".rule".len()], spelling::split(&text[start..]).1),
        None => spelling::split(text),
    };
    let surface = surface.map_err(|cause| source.wrong(reading, cause, "surfaces look like :T30,20 or :P30,20"))?;
    let surface = surface.or(own_surface);
    let names_sheet = same_name(name, SHEET);
    if (names_sheet || matches!(source, Source::Config))
        && let Some(rule) = changes::read(reading)?
    {
        if !names_sheet {
            reading.diagnostics.note(format!("the sheet {SHEET} gives the rule, so that on CONFIG is left out"));
        }
        return Ok(Chosen { rule, surface, source: Source::Changes });
    }
    let rule = resolve(name, source, reading)?;
    if matches!(source, Source::Marks) {
        let is_usual = name == spelling::life().to_string() && reading.options.life.rule.is_none();
        if !is_usual {
            reading.diagnostics.note(message!("this goes on under {rule}, which made the sheet; `rule` changes that"));
        }
    } else if has_changes(reading.book) {
        reading.diagnostics.note(message!("`rule` gives the rule, so the sheet {SHEET} is left out"));
    }
    Ok(Chosen { rule, surface, source })
}

fn resolve(name: &str, source: Source<'_>, reading: &Reading<'_>) -> Result<Rule> {
    let wrong = |cause: String, help: Message| source.wrong(reading, cause, help);
    let read_file = |path: &Path| file::read(&reading.files.read_companion(path)?, path, &reading.book.budget);
    if has_extension(Path::new(name), &["rule"]) {
        let cause = "a file that may come from a stranger cannot name another file";
        return match source {
            Source::Flag => read_file(Path::new(name)),
            _ => Err(wrong(cause.into(), "give `rule` yourself, and not in the file".into())),
        };
    }
    if let Source::Pattern(Pattern { definition: Some((text, first_line)), .. }, _) = source
        && file::name_in(text) == name
    {
        return file::parse(text, *first_line, &reading.book.place, &reading.book.budget);
    }
    let spelt = spelling::parse(name).map_err(|cause| wrong(cause, RULE_HELP.into()))?;
    let found = match (&spelt, source) {
        (_, Source::Config) => None,
        // A user's own file overrides a built-in rule of the same name.
        (ParsedRule::Rule(rule), _) if rule.states() > 2 && name.chars().all(char::is_alphabetic) => {
            search::beside(name, reading)
        }
        (ParsedRule::Rule(_), _) => None,
        (ParsedRule::Name { .. }, _) => search::anywhere(name, matches!(source, Source::Flag), reading),
    };
    match (found, spelt) {
        (Some(path), _) => read_file(&path),
        (None, ParsedRule::Rule(rule)) => Ok(rule),
        (None, ParsedRule::Name { slip: Some(slip) }) => Err(wrong(slip, RULE_HELP.into())),
        (None, ParsedRule::Name { slip: None }) => {
            let (cause, help) = why_unknown(name, source);
            Err(wrong(format!("the rule {} {cause}", quoted(name)), help))
        }
    }
}

fn why_unknown(name: &str, source: Source<'_>) -> (String, Message) {
    let give_file = Message::from("give its file, as in ") + Message::setting("rule", format!("{name}.rule"));
    if same_name(name, SHEET) {
        let help =
            Message::from("add one; to go on from generations, write them to the workbook that has it, with `@into`");
        ("needs a sheet of that name, with the columns State, Neighbours, Of and Becomes".into(), help)
    } else if VON_NEUMANN_RULES.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        ("is one of von Neumann's, which we lack".into(), Message::from("if you have a table for it, ") + give_file)
    } else if matches!(source, Source::Config) {
        ("is not built in, and a workbook cannot name a file".into(), message!("{RULE_HELP}; or ") + give_file)
    } else {
        let cause = format!(
            "is not built in, and {name}.rule is neither beside the input nor in a Golly collection that holds it"
        );
        (cause, message!("{RULE_HELP}; or ") + give_file)
    }
}
