//! A table's questions, from which each lesson takes its own.

use std::collections::HashSet;

use super::template::Template;
use crate::engine::game::question::Question;
use crate::problem::{Place, Problem, Result, counted, message};
use crate::quiz::amount::DecimalMark;
use crate::quiz::{Item, spellings};
use crate::util::limits;
use crate::util::random::Rng;

struct Entry {
    /// For a template, this is as it was typed.
    item: Item,
    template: Option<Template>,
    place: Place,
}

pub struct Bank {
    entries: Vec<Entry>,
    decimal_mark: DecimalMark,
}

/// Which questions one lesson gets.
#[derive(Clone, Copy)]
pub struct Selection {
    pub seed: u64,
    /// How many to take, if not all.
    pub pick: Option<usize>,
    pub is_shuffled: bool,
}

impl Bank {
    pub(super) fn new(questions: &[Question], templates: Vec<Option<Template>>, places: Vec<Place>) -> Self {
        let entries = Item::all(questions).into_iter().zip(templates).zip(places);
        Self {
            entries: entries.map(|((item, template), place)| Entry { item, template, place }).collect(),
            decimal_mark: spellings::decimal_mark(questions),
        }
    }

    /// The questions as they were typed.
    #[cfg(feature = "page")]
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.entries.iter().map(|entry| &entry.item.question)
    }

    fn templates(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.entries.len()).filter(|&index| self.entries[index].template.is_some())
    }

    pub fn has_templates(&self) -> bool {
        self.templates().next().is_some()
    }

    /// The rows that a lesson asks, in its order. Templates are asked again to make up a count.
    fn rows(&self, Selection { pick, is_shuffled, .. }: Selection, rng: &mut Rng) -> Result<Vec<usize>> {
        let listed = self.entries.len();
        if let (None, Some(entry)) = (pick, self.entries.get(limits::QUESTIONS)) {
            let what = format!("a table of {listed} questions");
            return Err(entry.place.too_large(what, limits::QUESTIONS, message!("take some of them with `pick`")));
        }
        let count = pick.unwrap_or(listed);
        if count > listed && !self.has_templates() {
            let cause = message!("`pick`: the table has only {}", counted(listed, "question"));
            return Err(Problem::call(cause, "ask for fewer, or add some"));
        }
        let mut rows: Vec<usize> =
            rng.shuffled(listed).into_iter().chain(self.templates().cycle()).take(count).collect();
        rows.sort_unstable();
        Ok(if is_shuffled { rng.shuffled(count).into_iter().map(|index| rows[index]).collect() } else { rows })
    }

    /// A lesson's questions with their templates as they were typed, for a game that will draw the numbers itself.
    pub fn select(&self, selection: Selection) -> Result<Vec<Question>> {
        let rows = self.rows(selection, &mut Rng::new(selection.seed))?;
        Ok(rows.into_iter().map(|row| self.entries[row].item.question.clone()).collect())
    }

    /// A lesson's questions.
    pub fn draw(&self, selection: Selection) -> Result<Vec<Item>> {
        let mut rng = Rng::new(selection.seed);
        let rows = self.rows(selection, &mut rng)?;
        self.items(rows, &mut rng)
    }

    /// As [`Self::draw`], and then more from its templates, up to `count`. No question is there twice.
    pub fn draw_many(&self, selection: Selection, count: usize) -> Result<Vec<Item>> {
        let mut rng = Rng::new(selection.seed);
        let mut rows = self.rows(selection, &mut rng)?;
        let templates: Vec<usize> = rows.iter().copied().filter(|&row| self.entries[row].template.is_some()).collect();
        if selection.pick.is_none() {
            rows.extend(templates.iter().cycle().take(count.saturating_sub(rows.len())));
        }
        let (mut items, mut seen) = (self.items(rows, &mut rng)?, HashSet::new());
        items.retain(|item| seen.insert((item.question.text.clone(), item.question.answers.clone())));
        Ok(items)
    }

    fn items(&self, rows: Vec<usize>, rng: &mut Rng) -> Result<Vec<Item>> {
        let mut asked = HashSet::new();
        let mut item = |row: usize| {
            let Entry { item, template, .. } = &self.entries[row];
            let Some(template) = template else { return Ok(item.clone()) };
            let question = template.draw(rng, |text| !asked.contains(text))?;
            asked.insert(question.text.clone());
            Ok(Item { is_drawn: true, ..Item::with_mark(&[question], self.decimal_mark).remove(0) })
        };
        rows.into_iter().map(&mut item).collect()
    }
}
