//! The columns `Asks`, `Answer` and `Hint` of a game's tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cells::CellReader;
use super::template;
use crate::book::table::{Row, header_key};
use crate::book::{At, Book, Format, Sheet};
use crate::engine::game::question::{Marker, Question};
use crate::engine::game::story::Story;
use crate::engine::moves::Marks;
use crate::load::reading::Reading;
use crate::problem::{Diagnostics, Result};
use crate::quiz::Item;
use crate::quiz::amount::DecimalMark;
use crate::schema::{LEGEND, SEGMENTS, SPRITES, THINGS};
use crate::util::limits;
use crate::util::random::{Rng, text_hash};

/// Reads the questions of one game.
pub struct GameQuestions {
    format: Format,
    seed: u64,
    /// By sheet, the cells that have superscripts or subscripts.
    scripted: BTreeMap<String, BTreeMap<At, String>>,
    diagnostics: Diagnostics,
    has_templates: bool,
}

/// A stored table may have a column `Asks` of notes, so it counts only beside a column `Answer`.
pub fn asks(row: Row<'_>) -> bool {
    row.has("Asks") && row.has_column("Answer")
}

/// The sheets of tables with something under the header `Asks`, and a header `Answer` beside it.
fn sheets_that_ask(book: &Book) -> impl Iterator<Item = &Sheet> {
    let is_filled = |sheet: &&Sheet| {
        let is_asks = |text: &str| text.trim().eq_ignore_ascii_case("asks");
        let header =
            sheet.texts().any(is_asks).then(|| sheet.cells().find(|&cell| is_asks(sheet.text(cell)))).flatten();
        header.is_some_and(|header| {
            sheet.cells().any(|cell| cell.at.row == header.at.row && header_key(sheet.text(cell)) == "answer")
                && sheet.cells().any(|cell| cell.at.col == header.at.col && cell.at > header.at && cell.text != 0)
        })
    };
    [LEGEND, THINGS, SPRITES, SEGMENTS].into_iter().filter_map(|table| book.find(table.sheet).ok()?).filter(is_filled)
}

pub fn has_questions(book: &Book) -> bool {
    sheets_that_ask(book).next().is_some()
}

impl GameQuestions {
    pub fn new(reading: &Reading<'_>) -> Result<Self> {
        let scripted =
            |sheet: &Sheet| Ok((sheet.name().unwrap_or_default().to_owned(), reading.book.scripted_texts(sheet)?));
        Ok(Self {
            format: reading.book.format,
            seed: reading.options.game.rules.seed,
            scripted: sheets_that_ask(reading.book).map(scripted).collect::<Result<_>>()?,
            diagnostics: Diagnostics::default(),
            has_templates: false,
        })
    }

    /// Adds a row's question to the story, and returns its number; or 0 if it has none.
    pub fn add(&mut self, row: Row<'_>, story: &mut Story) -> Result<i64> {
        if !asks(row) {
            let unpaired = [("Asks", "a column Answer"), ("Answer", "a question under Asks")];
            if let Some((column, missing)) = unpaired.into_iter().find(|(column, _)| row.has(column)) {
                self.diagnostics.add(row.place(column).warning(format!("{column} does nothing without {missing}")));
            }
            return Ok(0);
        }
        if story.questions.len() == limits::QUESTIONS {
            return Err(row.place("Asks").too_large("the number of questions", limits::QUESTIONS, "make two games"));
        }
        let (sheet, [at, answer_at]) = (row.sheet(), ["Asks", "Answer"].map(|column| row.at(column)));
        let mut cells = CellReader {
            sheet,
            format: self.format,
            scripted: self.scripted.get(sheet.name().unwrap_or_default()).cloned().unwrap_or_default(),
            decimal_mark: DecimalMark::default(),
            diagnostics: &mut self.diagnostics,
        };
        let text = cells.question(at)?;
        let typed = Question { answers: cells.answers(answer_at, &text)?, text, ..Question::default() };
        let hint_at = row.has("Hint").then(|| row.at("Hint"));
        let (typed, template) = template::completed(typed, &mut cells, at, answer_at, hint_at)?;
        self.has_templates |= template.is_some();
        let mut rng = Rng::new(self.seed ^ text_hash(&sheet.reference(at).to_string()));
        let is_new = |text: &str| story.questions.iter().all(|other| other.text != text);
        let question = template.map_or(Ok(typed), |template| template.draw(&mut rng, is_new))?;
        story.questions.push(question);
        Ok(story.questions.len() as i64)
    }

    pub fn finish(self, story: &mut Story, reading: &mut Reading<'_>) {
        reading.diagnostics.notes.extend(self.diagnostics.notes);
        reading.summary.lints.extend(self.diagnostics.warnings);
        reading.summary.is_random |= self.has_templates;
        if story.has_questions() {
            reading.summary.count("questions", story.questions.len());
            let items = Item::all(&story.questions);
            let mark = move |answer: &str| Marks::of(items.iter().map(|item| item.accepted.accepts(answer)));
            story.marker = Some(Marker(Arc::new(mark)));
        }
    }
}
