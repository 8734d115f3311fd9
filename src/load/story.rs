//! The columns `Needs`, `Costs`, `Gives`, `Says`, `Ends` and `Asks`, which several tables share.

use super::quiz::GameQuestions;
use super::reading::Reading;
use crate::book::table::Row;
use crate::book::{number, whole_number};
use crate::engine::calc::MAX_MAP_VALUE;
use crate::engine::game::rulebook::Counter;
use crate::engine::game::story::{AMMO, DAMAGE, FIRST_NAMED, HEALTH, Interaction, ItemId, SHOTGUN, Story};
use crate::engine::hud::ending_lines;
use crate::load::rules::suggestion;
use crate::pixel::{Size, font};
use crate::problem::{Diagnostic, Place, Result, quoted};
use crate::schema::INTERACTION_COLUMNS;
use crate::util::extend_distinct;

/// Separates the stages of a `Says` text: refusal, first speech and reminder.
const SPEECH_SEPARATOR: char = '|';
/// The amount of `damage` with no number.
const DEFAULT_DAMAGE: i64 = 5;
/// Each item lengthens a formula in every turn.
const MAX_ITEMS_PER_CELL: usize = 8;

/// How an interaction hands over its items.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GiveMode<'a> {
    /// With a message that names the items, as a door or an exit does. It is paid for once.
    Announced,
    /// The same, but it can be paid for again, as in a shop.
    Sold,
    /// As a pickup. The text is the default for an empty `Gives`, and may itself be empty.
    PickedUp(&'a str),
}

/// Builds a story from table rows.
pub struct StoryBuilder {
    pub story: Story,
    /// Default amounts of health, ammo and damage, indexed by `ItemId`.
    default_counts: [i64; 3],
    /// Each required item, with the cell that requires it.
    needs: Vec<(ItemId, Place)>,
    size: Size,
    lints: Vec<Diagnostic>,
    questions: GameQuestions,
}

/// What stands between the items of a list.
pub fn is_separator(sign: char) -> bool {
    [',', ';', '\n'].contains(&sign)
}

/// Normalises an item name for comparison, so that "the Gem" matches "gems".
pub fn item_key(name: &str) -> String {
    let name = name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let bare = ["a ", "an ", "the "].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(&name);
    // A short last word, as in "key s", is a label and not a plural.
    let is_word = bare.rsplit(' ').next().is_some_and(|word| word.chars().count() > 2);
    let plural = match bare {
        _ if !is_word || bare.ends_with('s') && !bare.ends_with("ss") => bare.to_owned(),
        _ if ["ch", "sh", "ss", "x"].iter().any(|ending| bare.ends_with(ending)) => format!("{bare}es"),
        _ => format!("{bare}s"),
    };
    let regular = |(odd, usual): (&str, &str)| Some(format!("{}{usual}", plural.strip_suffix(odd)?));
    [("ies", "ys"), ("oes", "os"), ("ves", "fs"), ("fes", "fs")]
        .into_iter()
        .find_map(regular)
        .unwrap_or_else(|| plural.clone())
}

/// The id of an item that changes a player stat, by any of its usual names.
fn stat_item_id(name: &str) -> Option<ItemId> {
    match &*name.trim().to_lowercase() {
        "health" | "hp" => Some(HEALTH),
        "ammo" | "ammunition" | "bullets" | "rounds" => Some(AMMO),
        "damage" => Some(DAMAGE),
        _ => None,
    }
}

/// The count and the name in "3 gems"; "3x gem" and "gem x3" are the same, and so is "health 3".
pub fn counted_name(text: &str) -> (Option<u64>, &str) {
    let count = |word: &str| whole_number(word.trim_matches(['x', 'X', '×', '+']));
    let before = text.split_once(' ').and_then(|(first, name)| Some((count(first)?, name)));
    let is_count = |(name, last): &(&str, &str)| last.starts_with(['x', 'X', '×']) || stat_item_id(name).is_some();
    let after = text.rsplit_once(' ').filter(is_count);
    let found = before.or_else(|| after.and_then(|(name, last)| Some((count(last)?, name))));
    found.map_or((None, text), |(count, name)| (Some(count), name.trim()))
}

/// A warning that names every character of a text that the font lacks.
fn missing_letters(text: &str) -> Option<String> {
    let mut missing: Vec<String> = vec![];
    extend_distinct(&mut missing, text.chars().filter(|&letter| !font::has(letter)).map(String::from));
    let each = if missing.len() == 1 { "it" } else { "each" };
    (!missing.is_empty()).then(|| format!("the font has no {}, and shows ? for {each}", missing.join(" ")))
}

impl StoryBuilder {
    pub fn new(reading: &Reading<'_>) -> Result<Self> {
        let game = &reading.options.game;
        let title = game.title.clone();
        let lints = title
            .iter()
            .filter_map(|title| Some(Diagnostic::warning(format!("game title: {}", missing_letters(title)?))))
            .collect();
        let story = Story { title, has_tally: game.has_tally, ..Story::default() };
        Ok(Self {
            questions: GameQuestions::new(reading)?,
            story,
            default_counts: [game.rules.medkit.into(), game.rules.ammo.into(), DEFAULT_DAMAGE],
            needs: vec![],
            size: game.view_size,
            lints,
        })
    }

    pub fn known_item(&self, name: &str) -> Option<ItemId> {
        self.story.items.iter().position(|known| item_key(known) == item_key(name)).map(|index| index as ItemId)
    }

    fn item_id(&mut self, name: &str) -> ItemId {
        self.known_item(name).unwrap_or_else(|| {
            self.story.items.push(name.to_owned());
            self.story.items.len() as ItemId - 1
        })
    }

    /// The first page of what a rule says, or 0. Each of its `replies` has a number.
    pub fn speech(&mut self, row: Row<'_>, replies: &[(i64, &str)]) -> Result<i64> {
        self.add_lints(row);
        self.lints.extend(missing_letters(row.text("Replies")).map(|what| row.place("Replies").warning(what)));
        let text = row.value("Says")?;
        Ok(if replies.is_empty() { self.story.add_speech(text) } else { self.story.add_choice(text, replies) })
    }

    fn items(&mut self, row: Row<'_>, column: &str, text: &str) -> Result<Vec<(ItemId, i64)>> {
        let mut items = vec![];
        for item in text.split(is_separator).map(str::trim).filter(|item| !item.is_empty()) {
            let (count, name) = counted_name(item);
            let has_odd_count = item
                .split(' ')
                .any(|word| number(word).is_some() && whole_number(word.trim_start_matches('+')).is_none());
            if has_odd_count || count.is_some_and(|count| !(1..=MAX_MAP_VALUE as u64).contains(&count)) {
                let help = format!("give a count from 1 to {MAX_MAP_VALUE}, as in \"3 gems\"");
                return Err(row.wrong(column, format!("{} has no such count", quoted(item)), help));
            }
            if column == "Gives" && ["life", "extra life", "1up"].iter().any(|life| item_key(life) == item_key(name)) {
                let what = "is only a thing to carry, and not one of the player's lives; \"health\" heals";
                self.lints.push(row.place(column).warning(format!("{} {what}", quoted(item))));
            }
            let item_id = stat_item_id(name).unwrap_or_else(|| self.item_id(name));
            let usual = self.default_counts.get(item_id as usize).copied().unwrap_or(1);
            items.push((item_id, count.map_or(usual, |count| count as i64)));
            if count.is_none_or(|count| count == 1)
                && item_id > SHOTGUN
                && self.story.items[item_id as usize].len() > name.len()
            {
                // The singular is the better name.
                self.story.items[item_id as usize] = name.to_owned();
            }
        }
        if items.len() > MAX_ITEMS_PER_CELL {
            let help = format!("name at most {MAX_ITEMS_PER_CELL}, with commas between");
            return Err(row.wrong(column, format!("{column} names {} things", items.len()), help));
        }
        Ok(items)
    }

    /// The items under `Needs` or `Costs`.
    fn required(&mut self, row: Row<'_>, column: &str) -> Result<Vec<(ItemId, i64)>> {
        let items = self.items(row, column, row.value(column)?)?;
        let (first_allowed, verb) = if column == "Costs" { (FIRST_NAMED, "used up") } else { (SHOTGUN, "needed") };
        if let Some(&(stat, _)) = items.iter().find(|&&(item_id, _)| item_id < first_allowed) {
            let cause = format!("{} can be given, but not {verb}", self.story.items[stat as usize]);
            return Err(row.wrong(column, cause, "name something that is carried, such as \"red key\""));
        }
        self.needs.extend(items.iter().map(|&(item_id, _)| (item_id, row.place(column))));
        Ok(items)
    }

    pub fn interaction(&mut self, row: Row<'_>, give_mode: GiveMode<'_>) -> Result<Interaction> {
        let mut costs: Vec<(ItemId, i64)> = vec![];
        let mut needs = self.required(row, "Needs")?;
        for (item_id, count) in self.required(row, "Costs")? {
            match costs.iter_mut().find(|(own, _)| *own == item_id) {
                Some((_, total)) => *total += count,
                None => costs.push((item_id, count)),
            }
        }
        needs.extend(&costs);
        let gives = match (row.value("Gives")?, give_mode) {
            ("", GiveMode::PickedUp(own)) => self.items(row, "Gives", own)?,
            (text, _) => self.items(row, "Gives", text)?,
        };
        let question = self.questions.add(row, &mut self.story)?;
        let mut interaction = Interaction { needs, gives, costs, question, ..Interaction::default() };
        self.add_speech(&mut interaction, row, give_mode)?;
        if row.has("Ends") {
            self.story.endings.push(row.value("Ends")?.to_owned());
            interaction.ending = self.story.endings.len() as i64;
        }
        self.add_lints(row);
        Ok(interaction)
    }

    fn add_lints(&mut self, row: Row<'_>) {
        if !ending_lines(row.text("Ends"), self.size, self.story.has_tally).1 {
            let what =
                format!("these words are cut off at {}; what Says holds comes first, and turns its pages", self.size);
            self.lints.push(row.place("Ends").warning(what));
        }
        for column in INTERACTION_COLUMNS {
            self.lints.extend(missing_letters(row.text(column)).map(|what| row.place(column).warning(what)));
        }
    }

    fn add_speech(&mut self, interaction: &mut Interaction, row: Row<'_>, give_mode: GiveMode<'_>) -> Result<()> {
        let story = &mut self.story;
        let mut parts = row.value("Says")?.split(SPEECH_SEPARATOR).map(str::trim);
        if !interaction.needs.is_empty() {
            let wanted = ["Needs", "Costs"].map(|column| row.text(column));
            let usual = format!(
                "You need: {}.",
                wanted.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(", ")
            );
            interaction.refusal = story.add_speech(parts.next().filter(|own| !own.is_empty()).unwrap_or(&usual));
        }
        let first = parts.next().unwrap_or_default();
        let is_announced = !matches!(give_mode, GiveMode::PickedUp(_)) && !interaction.gives.is_empty();
        let gift = if is_announced { format!(" You get: {}.", row.text("Gives")) } else { String::new() };
        interaction.speech = story.add_speech(&format!("{first}{gift}"));
        let afterwards = parts.next();
        interaction.repeats = give_mode == GiveMode::Sold && !interaction.costs.is_empty() && afterwards.is_none();
        interaction.reminder = match afterwards {
            Some(later) => story.add_speech(later),
            // Repeating the speech that came with a gift would mislead.
            None if interaction.gives.is_empty() => interaction.speech,
            None => 0,
        };
        if parts.next().is_some() {
            let help =
                "write: before it has what it needs | once it has | afterwards; with no Needs, only the last two";
            return Err(row.wrong("Says", format!("Says has too many parts with {SPEECH_SEPARATOR} between"), help));
        }
        Ok(())
    }

    /// Warns of each required item that no row gives. `also_given` lists the items of built-in pickups.
    pub fn finish(mut self, also_given: &[ItemId], reading: &mut Reading<'_>) -> Story {
        let rulebook = &self.story.rulebook;
        let is_given = |item_id: ItemId| {
            also_given.contains(&item_id)
                || rulebook.sets(Counter::Item(item_id))
                || rulebook.item_starts.iter().any(|&(held, _)| held == item_id)
                || self.story.interactions.iter().any(|interaction| interaction.given(item_id) > 0)
        };
        for (item_id, place) in self.needs.iter().filter(|&&(item_id, _)| !is_given(item_id)) {
            let name = &self.story.items[*item_id as usize];
            let given = || (0..).zip(&self.story.items).filter(|&(id, _)| is_given(id)).map(|(_, other)| &**other);
            // Either cell may have the slip.
            let near = given().find(|&other| suggestion(name, [other].into_iter()).is_some());
            let counted =
                given().find(|&other| name.split_once(' ').is_some_and(|(_, last)| item_key(last) == item_key(other)));
            let hint = match (counted, near) {
                (Some(other), _) => format!("; one gives {}, and a count of it goes in digits", quoted(other)),
                (_, Some(other)) => format!("; one gives {}", quoted(other)),
                _ => String::new(),
            };
            reading.summary.lints.push(place.warning(format!("{} is needed, and no row gives it{hint}", quoted(name))));
        }
        reading.summary.lints.extend(self.lints);
        self.questions.finish(&mut self.story, reading);
        self.story
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_in_the_plural_and_with_an_article() {
        for [one, other] in [
            ["gem", "The  Gems"],
            ["ruby", "rubies"],
            ["torch", "torches"],
            ["knife", "knives"],
            ["potato", "potatoes"],
            ["glove", "gloves"],
            ["an apple", "apples"],
            ["key", "keys"],
        ] {
            assert_eq!(item_key(one), item_key(other));
        }
        assert_ne!(item_key("red key"), item_key("blue key"));
    }

    #[test]
    fn a_count_stands_before_its_name_or_after_an_x() {
        for text in ["3 red gems", "3x red gems", "red gems x3"] {
            assert_eq!(counted_name(text), (Some(3), "red gems"));
        }
        assert_eq!(counted_name("key 3"), (None, "key 3"));
    }
}
