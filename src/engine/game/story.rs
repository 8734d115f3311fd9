//! Items, interactions and dialogue.

use super::outcome::{Term, lacks, with_gift};
use super::question::{Marker, Question};
use super::rulebook::{Counter, Rulebook};
use crate::engine::calc::{Entries, IntMap};
use crate::engine::moves::{Input, Marks, Script};
use crate::pixel::font;

/// Page size is independent of frame size, so the same keys always turn the same pages. It fits the default frame.
const PAGE_WIDTH: i64 = 86;
const PAGE_LINES: usize = 4;
/// A question shares a page with its replies if both fit in this many lines, which leave the player in view.
const QUESTION_LINES: usize = 5;

/// The keys that choose a reply. They are those that do not walk, so that no step is taken for one.
pub const REPLY_KEYS: [char; 4] = ['e', 'f', 'z', 'c'];

/// Which of [`REPLY_KEYS`] an input is.
pub fn reply_index_of(input: Input) -> Option<usize> {
    [input.operate, input.fire, input.strafe < 0.0, input.strafe > 0.0].into_iter().position(|is_pressed| is_pressed)
}

/// An index into [`Story::items`]. The first four are built in.
pub type ItemId = i64;
pub const HEALTH: ItemId = 0;
pub const AMMO: ItemId = 1;
/// Added to each shot or blow.
pub const DAMAGE: ItemId = 2;
pub const SHOTGUN: ItemId = 3;
pub const FIRST_NAMED: ItemId = 4;

/// An index into [`Story::interactions`].
pub type InteractionId = usize;
/// The empty interaction.
pub const NO_INTERACTION: InteractionId = 0;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Interaction {
    /// Each item with its count.
    pub needs: Vec<(ItemId, i64)>,
    pub gives: Vec<(ItemId, i64)>,
    /// What is used up. Each is among the needs too.
    pub costs: Vec<(ItemId, i64)>,
    /// It can be done again and again, as in a shop.
    pub repeats: bool,
    /// First page of dialogue, or 0: while the needs are unmet, when they are first met, and afterwards.
    pub refusal: i64,
    pub speech: i64,
    pub reminder: i64,
    /// The ending that this triggers, from 1; or 0.
    pub ending: i64,
    /// The question that must be answered first, from 1; or 0.
    pub question: i64,
}

#[derive(Clone, Debug)]
pub struct Page {
    pub text: String,
    pub has_more: bool,
    /// The number of the reply that each of [`REPLY_KEYS`] chooses.
    replies: Vec<i64>,
}

/// What the HUD has, besides speech and cards.
#[derive(Clone, Copy, Debug)]
pub struct HudParts {
    pub weapon: bool,
    /// The status bar, and whether its middle gauge is for ammunition, and not for the enemy's health.
    pub bar: bool,
    pub ammo: bool,
    /// Its lists skip the middle third of the picture.
    pub spares_middle: bool,
}

#[derive(Clone, Debug)]
pub struct Story {
    pub items: Vec<String>,
    pub interactions: Vec<Interaction>,
    /// Numbered from 1.
    pub pages: Vec<Page>,
    pub endings: Vec<String>,
    /// Numbered from 1.
    pub questions: Vec<Question>,
    pub marker: Option<Marker>,
    pub title: Option<String>,
    pub has_tally: bool,
    pub rulebook: Rulebook,
    pub hud: HudParts,
}

/// What the author of a game sees of it while playing.
#[derive(Default)]
#[cfg_attr(not(feature = "page"), allow(dead_code))]
pub struct Watch {
    pub counters: Vec<(String, i64)>,
    /// From 1, or 0 if none has applied.
    pub last_rule: i64,
}

impl Default for Story {
    fn default() -> Self {
        Self {
            items: ["health", "ammo", "damage", "shotgun"].map(String::from).into(),
            interactions: vec![Interaction::default()],
            pages: vec![],
            endings: vec![],
            questions: vec![],
            marker: None,
            title: None,
            has_tally: false,
            rulebook: Rulebook::default(),
            hud: HudParts { weapon: true, bar: true, ammo: true, spares_middle: false },
        }
    }
}

impl Interaction {
    pub fn waive_needs(&mut self) {
        (self.needs, self.costs, self.repeats) = (vec![], vec![], false);
    }

    pub fn is_met(&self, items: &Entries) -> bool {
        !lacks(|term| self.term(term), self.needs.len(), items)
    }

    pub fn term(&self, term: Term) -> i64 {
        let need = |column: usize| self.needs.get(column).copied().unwrap_or_default();
        let gift = |column: usize| self.changes().nth(column).unwrap_or_default();
        match term {
            Term::Need(column) => need(column).0,
            Term::NeedCount(column) => need(column).1,
            Term::Gift(column) => gift(column).0,
            Term::GiftCount(column) => gift(column).1,
            Term::Heals => self.given(HEALTH),
            Term::Rounds => self.given(AMMO),
            Term::Refusal => self.refusal,
            Term::Speech => self.speech,
            Term::Reminder => self.reminder,
            Term::Ending => self.ending,
            Term::Question => self.question,
            Term::Repeats => self.repeats.into(),
        }
    }

    pub fn lacking(&self, items: &Entries) -> impl Iterator<Item = (ItemId, i64)> {
        self.needs.iter().copied().filter(|&(item_id, count)| items.get(item_id) < count)
    }

    pub fn given(&self, wanted: ItemId) -> i64 {
        self.gives.iter().filter(|(item_id, _)| *item_id == wanted).map(|(_, count)| count).sum()
    }

    /// The gifts that go in the inventory: all but health and ammunition.
    pub fn gifts(&self) -> impl Iterator<Item = (ItemId, i64)> {
        self.gives.iter().copied().filter(|&(item_id, _)| item_id > AMMO)
    }

    /// How the inventory changes: by the costs, and then by the gifts.
    pub fn changes(&self) -> impl Iterator<Item = (ItemId, i64)> {
        self.costs.iter().map(|&(item_id, count)| (item_id, -count)).chain(self.gifts())
    }

    pub fn only_heals(&self) -> bool {
        self.gives.len() == 1 && self.given(HEALTH) > 0 && self.ending == 0
    }

    /// Whether it counts towards the tally of finds.
    pub fn is_find(&self) -> bool {
        !self.gives.is_empty() && !self.repeats
    }

    pub fn add_gifts(&self, items: &mut Entries) {
        *items = self.changes().fold(items.clone(), |items, (item_id, count)| with_gift(items, item_id, count));
    }
}

impl Story {
    /// Every item and own counter, and each built-in counter that a rule sets.
    pub fn watch(&self, value_of: impl Fn(Counter) -> i64, last_rule: i64) -> Watch {
        let built_in = [("health", Counter::Health), ("lives", Counter::Lives), ("ammo", Counter::Ammo)];
        let built_in = built_in.into_iter().filter(|&(_, counter)| self.rulebook.sets(counter));
        let own = self.rulebook.own_names.iter().enumerate().map(|(index, name)| (&**name, Counter::Own(index)));
        let items = (FIRST_NAMED..).zip(&self.items[FIRST_NAMED as usize..]);
        let all = own.chain(built_in).chain(items.map(|(id, name)| (&**name, Counter::Item(id))));
        Watch { counters: all.map(|(name, counter)| (name.to_owned(), value_of(counter))).collect(), last_rule }
    }

    pub fn has_interactions(&self) -> bool {
        self.interactions.len() > 1
    }

    pub fn has_costs(&self) -> bool {
        self.interactions.iter().any(|interaction| !interaction.costs.is_empty())
    }

    pub fn has_questions(&self) -> bool {
        !self.questions.is_empty()
    }

    pub fn question(&self, number: i64) -> Option<&Question> {
        self.questions.get(usize::try_from(number - 1).ok()?)
    }

    pub fn mark(&self, answer: &str) -> Marks {
        self.marker.as_ref().map(|Marker(mark)| mark(answer)).unwrap_or_default()
    }

    /// The right answer to a question, as a tour gives it.
    pub fn right_answer(&self, number: i64) -> &str {
        self.question(number).map_or("", |question| &question.answers[0])
    }

    /// Adds the tick that gives the right answer to a question, and returns its input.
    pub fn answer_rightly(&self, number: i64, script: &mut Script) -> Input {
        let answer = self.right_answer(number);
        script.push_answer(answer.into(), self.mark(answer))
    }

    pub fn has_replies(&self) -> bool {
        self.pages.iter().any(|page| !page.replies.is_empty())
    }

    pub fn reply_count(&self, page: i64) -> usize {
        self.page(page).map_or(0, |page| page.replies.len())
    }

    /// The number of a page's reply, by its index there; or 0.
    pub fn reply(&self, page: i64, index: Option<usize>) -> i64 {
        self.page(page).zip(index).and_then(|(page, index)| page.replies.get(index)).copied().unwrap_or(0)
    }

    /// The items that the HUD lists while they are held. One that is on `COUNTERS` shows as that says.
    pub fn listed_items(&self) -> impl Iterator<Item = ItemId> {
        let is_counter = |id: ItemId| self.rulebook.listed.iter().any(|listed| listed.counter == Counter::Item(id));
        (FIRST_NAMED..self.items.len() as ItemId).filter(move |&id| !is_counter(id))
    }

    pub fn add_interaction(&mut self, interaction: Interaction) -> InteractionId {
        if interaction == Interaction::default() {
            return NO_INTERACTION;
        }
        self.interactions.push(interaction);
        self.interactions.len() - 1
    }

    /// Splits a text into pages. Returns the first page's number, or 0 for an empty text.
    pub fn add_speech(&mut self, text: &str) -> i64 {
        let pages = pages_of(text);
        let first = if pages.is_empty() { 0 } else { self.pages.len() as i64 + 1 };
        let count = pages.len();
        self.pages.extend((1..).zip(pages).map(|(number, text)| Page {
            text,
            has_more: number < count,
            replies: vec![],
        }));
        first
    }

    /// Like [`Self::add_speech`], and then offers `replies`: each a number and a line of text.
    pub fn add_choice(&mut self, text: &str, replies: &[(i64, &str)]) -> i64 {
        let first = self.pages.len() as i64 + 1;
        let is_silent = self.add_speech(text) == 0;
        let offer = |(key, (_, words)): (char, &(i64, &str))| format!("{key}: {words}");
        let lines: Vec<String> = REPLY_KEYS.into_iter().zip(replies).map(offer).collect();
        let mut page =
            Page { text: lines.join("\n"), has_more: false, replies: replies.iter().map(|own| own.0).collect() };
        if let Some(last) = self.pages.last_mut().filter(|_| !is_silent) {
            let joined = format!("{}\n{}", last.text, page.text);
            last.has_more = true;
            if font::wrapped(&joined, PAGE_WIDTH).len() <= QUESTION_LINES {
                page.text = joined;
                self.pages.pop();
            }
        }
        self.pages.push(page);
        first
    }

    /// Adds a single page, however long the text.
    pub fn add_sign(&mut self, text: &str) -> i64 {
        self.pages.push(Page { text: text.to_owned(), has_more: false, replies: vec![] });
        self.pages.len() as i64
    }

    pub fn page(&self, number: i64) -> Option<&Page> {
        self.pages.get(usize::try_from(number - 1).ok()?)
    }

    /// 0 after the last page of a speech.
    pub fn next_page(&self, number: i64) -> i64 {
        if self.page(number).is_some_and(|page| page.has_more) { number + 1 } else { 0 }
    }

    /// Whether `interaction` gives an item that the player still lacks for another interaction.
    pub fn is_wanted(&self, interaction: &Interaction, items: &Entries) -> bool {
        let is_lacking = |given: ItemId| {
            self.interactions.iter().any(|other| other.lacking(items).any(|(item_id, _)| item_id == given))
        };
        interaction.gifts().any(|(item_id, _)| is_lacking(item_id))
    }

    /// Such as "red key, gem ×3".
    pub fn listed(&self, items: impl IntoIterator<Item = (ItemId, i64)>) -> String {
        let spelt = |(item_id, count): (ItemId, i64)| match (&self.items[item_id as usize], count) {
            (name, 1) => name.clone(),
            (name, count) => format!("{name} ×{count}"),
        };
        items.into_iter().map(spelt).collect::<Vec<_>>().join(", ")
    }

    /// For a map's legend, such as ", needs red key, gives gem ×3".
    pub fn terms(&self, interaction: &Interaction) -> String {
        let kept = interaction.needs.iter().copied().filter(|need| !interaction.costs.contains(need)).collect();
        let lists = [("needs", &kept), ("costs", &interaction.costs), ("gives", &interaction.gives)]
            .into_iter()
            .filter(|(_, items)| !items.is_empty());
        let terms = lists.map(|(verb, items)| format!(", {verb} {}", self.listed(items.iter().copied())));
        let others = [(interaction.question, ", asks a question"), (interaction.ending, ", ends the game")];
        terms.chain(others.into_iter().filter(|&(number, _)| number > 0).map(|(_, words)| words.into())).collect()
    }

    /// Why the end cannot be reached, given the interactions that are in the way.
    pub fn obstacle<'a>(&self, in_way: impl Iterator<Item = &'a Interaction>, items: &Entries) -> Option<String> {
        let mut lacking: Vec<(ItemId, i64)> = in_way.flat_map(|interaction| interaction.lacking(items)).collect();
        lacking.sort_unstable();
        lacking.dedup();
        (!lacking.is_empty()).then(|| format!("nothing within reach gives \"{}\"", self.listed(lacking)))
    }
}

/// A line break in the text starts a page.
fn pages_of(text: &str) -> Vec<String> {
    let mut pages = vec![];
    for paragraph in text.lines().filter(|line| !line.trim().is_empty()) {
        pages.extend(font::wrapped(paragraph, PAGE_WIDTH).chunks(PAGE_LINES).map(|lines| lines.join(" ")));
    }
    pages
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(64))]

        #[test]
        fn pages_lose_no_letter_and_each_fits(text in "([a-zW,.]{1,30}[ \n]){0,40}") {
            let pages = pages_of(&text);
            let letters = |text: &str| text.split_whitespace().collect::<String>();
            prop_assert_eq!(letters(&pages.concat()), letters(&text));
            prop_assert!(pages.iter().all(|page| font::wrapped(page, PAGE_WIDTH).len() <= PAGE_LINES));
        }
    }
}
