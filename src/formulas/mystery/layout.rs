//! The positions of the questions and the picture. They share rows, so each question merges several.

use crate::book::model::wrapping::{line_pixels, lines_of};
use crate::book::{At, Rect};
use crate::pixel::Size;

/// Under the title, the pupil's name and the line of help.
pub const FIRST_ROW: u32 = 3;
pub const NUMBER_COLUMN: u32 = 0;
pub const QUESTION_COLUMN: u32 = 1;
pub const ANSWER_COLUMN: u32 = 2;
pub const MARK_COLUMN: u32 = 3;
/// The widths of those four.
pub const COLUMN_PIXELS: [u32; 4] = [48, 386, 150, 30];
/// What is left for the picture and the questions in a browser on a screen of 1366×768, at no zoom.
/// LibreOffice draws columns a tenth wider than their nominal width.
const ROOM_PIXELS: (usize, usize) = (512, 384);
const CELL_PIXELS: std::ops::RangeInclusive<usize> = 2..=18;
/// To make room for more questions, the picture's cells shrink no further than this.
const MIN_PLEASANT_CELL_PIXELS: usize = 12;
pub const FONT_POINTS: u8 = 11;
/// Over and under a question.
const PADDING_PIXELS: usize = 6;
/// Excel's AutoComplete looks no further than an empty row, so each answer has one under it.
const MIN_ROWS: usize = 2;

/// Copies of a larger picture would make each answer slow to show.
const MAX_COPIED_CELLS: usize = 32 * 56;
const GAP_ROWS: usize = 2;

pub struct Layout {
    pub cell_pixels: u32,
    pub screen: Rect,
    /// The cells of each answer.
    pub answers: Vec<Rect>,
    /// How many of each one's last rows are for its hint.
    hint_rows: Vec<usize>,
}

impl Layout {
    /// `lines` says how many lines of text each question needs, and its hint. The `hidden_rows` come before the first.
    pub fn new(size: Size, lines: &[[usize; 2]], hidden_rows: usize) -> Self {
        let top = FIRST_ROW + hidden_rows as u32;
        let line = line_pixels(FONT_POINTS);
        let rows_for = |[question, hint]: [usize; 2], pixels: usize| {
            [(question * line + PADDING_PIXELS).div_ceil(pixels).max(MIN_ROWS), (hint * line).div_ceil(pixels)]
        };
        let fitting = (ROOM_PIXELS.0 / size.width()).min(ROOM_PIXELS.1 / size.height());
        let largest = fitting.clamp(*CELL_PIXELS.start(), *CELL_PIXELS.end());
        let height_at = |pixels: usize| lines.iter().flat_map(|&lines| rows_for(lines, pixels)).sum::<usize>() * pixels;
        // The largest cell size that shows all the questions, or else the size that shows the most.
        let choices = (largest.min(MIN_PLEASANT_CELL_PIXELS)..=largest).rev();
        let cell_pixels = choices.min_by_key(|&pixels| height_at(pixels).max(ROOM_PIXELS.1)).unwrap_or(largest);

        let mut next = At::new(top, ANSWER_COLUMN);
        let mut answers = vec![];
        for &lines in lines {
            let rows = rows_for(lines, cell_pixels).iter().sum();
            answers.push(Rect::sized(next, 1, rows));
            next = next.plus(rows, 0);
        }
        let screen = Rect::sized(At::new(top, MARK_COLUMN + 1), size.width(), size.height());
        let hint_rows = lines.iter().map(|&lines| rows_for(lines, cell_pixels)[1]).collect();
        Self { cell_pixels: cell_pixels as u32, screen, answers, hint_rows }
    }

    pub fn all_answers(&self) -> Rect {
        self.answers.iter().copied().reduce(Rect::union).expect("there is a question")
    }

    /// The cells of another column beside a question's answer.
    pub fn beside(&self, question: usize, col: u32) -> Rect {
        let answer = self.answers[question];
        Rect::sized(At::new(answer.first.row, col), 1, answer.height())
    }

    /// The cells of a question, and under them those of its hint, if it has one.
    pub fn question_and_hint(&self, question: usize) -> (Rect, Option<Rect>) {
        let (all, hint_rows) = (self.beside(question, QUESTION_COLUMN), self.hint_rows[question]);
        let text = Rect::sized(all.first, 1, all.height() - hint_rows);
        (text, (hint_rows > 0).then(|| Rect::sized(text.last.plus(1, 0), 1, hint_rows)))
    }

    /// The screen, and under it a copy for each further windowful of questions, so that a pupil who scrolls still sees it.
    pub fn screens(&self) -> Vec<Rect> {
        let (width, height) = (self.screen.width(), self.screen.height());
        let spacing = (ROOM_PIXELS.1 / self.cell_pixels as usize).max(height + GAP_ROWS);
        let rows = if self.screen.area() <= MAX_COPIED_CELLS { self.all_answers().height() } else { 0 };
        // A copy is worth having if questions stand beside half of it.
        let copies = (spacing..rows.saturating_sub(height / 2)).step_by(spacing);
        [0].into_iter().chain(copies).map(|down| Rect::sized(self.screen.first.plus(down, 0), width, height)).collect()
    }

    /// The bottom right cell of the visible content.
    pub fn last_cell(&self) -> At {
        self.screens().into_iter().fold(self.all_answers(), Rect::union).last
    }

    pub fn needs_scrolling(&self) -> bool {
        self.all_answers().height() * self.cell_pixels as usize > ROOM_PIXELS.1
    }
}

/// How many lines a text wraps to in a column.
pub fn lines_in(col: u32, text: &str) -> usize {
    const INDENT_PIXELS: u32 = 16;
    lines_of(text, (COLUMN_PIXELS[col as usize] - INDENT_PIXELS) as usize, FONT_POINTS)
}
