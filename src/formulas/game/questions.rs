//! A compiled game's questions: the sheet that hashes each typed line, the list of right hashes, and the question's text.

use std::collections::BTreeSet;

use crate::book::{At, Rect};
use crate::engine::game::question::{ASKING, LOCKED, Prompt, Question, RIGHT, WRONG};
use crate::expr::integer::IntExpr;
use crate::expr::{Num, Range, Text, Truth, num, text};
use crate::formulas::answer_decoys::{self, TIP};
use crate::formulas::console::Console;
use crate::formulas::hashing::{self, MODULUS, Salt, Tidied};
use crate::formulas::worksheet::{FormulaSheet, TOP};
use crate::quiz::{Item, Normaliser, secret_rng};

/// A hash plus this always has [`HASH_DIGITS`] digits.
const HASH_OFFSET: f64 = 3e9;
const HASH_DIGITS: usize = 10;
const STAGES: [i64; 4] = [LOCKED, ASKING, WRONG, RIGHT];
const IDLE_TEXT: &str = "Face a locked door, or anything else with a question, and type e.";
const HOW_TO_ANSWER: &str = "Type your answer on the next line.";

pub struct Questions {
    pub sheet: FormulaSheet,
    salt: Salt,
    /// Each way in which some question tidies its answer. Nearly every game has one.
    normalisers: Vec<Normaliser>,
    /// By question, the index of its normaliser.
    normaliser_of: Range<f64>,
    /// Each right hash plus its question's number times the modulus, among random numbers.
    listed: Range<f64>,
    /// A row for each question, and a column for each of [`STAGES`].
    texts: Range<String>,
    pub minds_case: bool,
}

/// AutoComplete may have turned a right answer into an earlier, longer line.
fn texts_of(item: &Item, decoys: &[String]) -> [String; 4] {
    let needs_tip = answer_decoys::needs_tip(std::slice::from_ref(item), decoys);
    STAGES.map(|stage| match item.question.shown_at(stage) {
        asked if stage == ASKING => format!("{asked}\n\n{HOW_TO_ANSWER}"),
        wrong if stage == WRONG && needs_tip => format!("{}\n{TIP}", wrong.replace("Press e", "Type e")),
        other => other.replace("Press e", "Type e"),
    })
}

impl Questions {
    /// None for a game that has none.
    pub fn new(questions: &[Question], seed: u64) -> Option<Self> {
        let items = Some(Item::all(questions)).filter(|items| !items.is_empty())?;
        let mut rng = secret_rng(&items, seed);
        let (start, multiplier) = (num(rng.below(MODULUS)), num(hashing::multiplier(&mut rng)));
        let salt = Salt { start, multiplier, characters: hashing::characters(&items) };
        let (mut normalisers, mut indices, mut listed) = (vec![], vec![], vec![]);
        for (number, item) in (1..).zip(&items) {
            let own = item.accepted.normaliser;
            normalisers.extend((!normalisers.contains(&own)).then_some(own));
            indices.extend(normalisers.iter().position(|&other| other == own).map(|index| index as f64));
            let mut hashes: BTreeSet<usize> =
                item.accepted.spellings.iter().map(|spelling| salt.hash(spelling)).collect();
            while hashes.len() < hashing::hashes_each(&items) {
                hashes.insert(rng.below(MODULUS));
            }
            listed.extend(hashes.into_iter().map(|hash| f64::from(number) * MODULUS as f64 + hash as f64));
        }
        let about = "The hashes of the right answers among random numbers, and what shows for each question.";
        let mut sheet = FormulaSheet::new("Questions", about);
        let (listed, normaliser_of) = (sheet.list("hashes", 0, listed), sheet.list("way to tidy", 1, indices));
        let cells = Rect::sized(At::new(TOP + 1, 2), STAGES.len(), questions.len());
        let minds_case = normalisers.iter().any(|own| own.keeps_case);
        let decoys = answer_decoys::decoys(minds_case);
        let texts = items.iter().flat_map(|item| texts_of(item, &decoys));
        cells.places().zip(texts).for_each(|(at, words)| sheet.set(at, words));
        Some(Self { texts: sheet.texts(cells), sheet, salt, normalisers, normaliser_of, listed, minds_case })
    }

    /// The length of what [`Self::hash_lines`] gives for a line.
    pub fn digits(&self) -> usize {
        HASH_DIGITS * self.normalisers.len()
    }

    /// Any line may turn out to be an answer, so each is hashed. Returns the hashes of each, as digits.
    pub fn hash_lines(&self, typed: &[Text]) -> (FormulaSheet, Vec<Text>) {
        let mut sheet = FormulaSheet::new("Answered", "Each typed line, tidied and hashed in case it is an answer.");
        let mut all = vec![];
        for (index, typed) in typed.iter().enumerate() {
            let mut row = sheet.row(index);
            let typed = row.put("typed", typed.clone());
            let mut digits = text("");
            for &normaliser in &self.normalisers {
                let tidied = Tidied::put(&mut row, &typed, normaliser);
                digits = digits.and((self.salt.put(&mut row, "hash", &tidied) + HASH_OFFSET).to_text());
            }
            all.push(row.put("digits", digits));
        }
        (sheet, all)
    }

    /// Whether a line with these `digits` is a right answer to a question.
    pub fn is_right(&self, digits: &Text, question: &Num) -> Truth {
        let first = self.normaliser_of.nth(question) * HASH_DIGITS + 1.0;
        let hash = digits.mid(first, HASH_DIGITS).number() - HASH_OFFSET;
        self.listed.position(question * MODULUS + hash).if_error(0.0).above(0.0)
    }

    /// Shows the question that the player is at, beside the picture.
    pub fn show(&self, console: &mut Console, Prompt { stage, question }: Prompt<IntExpr<'_>>) {
        let (stage, question) = (stage.expr(), question.expr());
        let shown = stage.above(0.0).choose(self.texts.at(question.max(1.0), stage.max(1.0)), text(IDLE_TEXT));
        console.show_question(shown, &stage, &self.texts.values);
    }
}
