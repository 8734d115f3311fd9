//! The pictures that a HUD is made of.

use std::sync::Arc;

use super::own_art::OwnFrames;
use crate::engine::game::story::Story;
use crate::pixel::{Frame, Palette, Ramp, Size, font, ramp};

/// On a shorter frame the weapon would hide the view.
const MIN_ROWS_FOR_WEAPON: i64 = 40;
/// Line height in font dots, including the gap.
pub(super) const LINE: i64 = font::HEIGHT + 2;
pub(super) const DIGIT_WIDTH: i64 = 4;
/// The picture number of "/", which follows the ten digits.
pub(super) const SLASH: i64 = 11;
pub(super) const MINUS: i64 = 12;
/// Of health, ammunition and lives, on a game's own status bar.
pub(super) const BAR_DIGITS: [u32; 3] = [3, 3, 2];
pub(super) const TALLY_LINES: i64 = 3;
/// Widths of a tally line and of its label.
const TALLY_WIDTH: i64 = 52;
pub(super) const TALLY_LABEL_WIDTH: i64 = 32;

#[derive(Clone, Copy)]
pub struct Inks {
    pub black: u8,
    pub white: u8,
    pub panel: u8,
    pub red: u8,
    pub gold: u8,
    pub green: u8,
    pub cyan: u8,
}

impl Inks {
    pub fn of(palette: &Palette) -> Self {
        let ink = |hue, shade| palette.nearest(ramp(hue, shade));
        Self {
            black: ink(Ramp::Grey, 0),
            white: ink(Ramp::Grey, 10),
            panel: ink(Ramp::Grey, 2),
            red: ink(Ramp::Red, 7),
            gold: ink(Ramp::Gold, 4),
            green: ink(Ramp::Green, 6),
            cyan: ink(Ramp::Blue, 7),
        }
    }
}

/// A set of pictures, numbered from 1. Only `Hands` has transparent cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Series {
    /// Full frame: four weapon poses, then the same with the red damage border.
    Hands,
    /// The status bar, without and then with the middle gauge's icon.
    Bar,
    Digit,
    /// For a game with a status bar of its own: the digits on it, and the faces.
    BarDigit,
    Face,
    /// Item names, numbered by item id plus 1, and then those of the counters that show.
    Name,
    Speech,
    Card,
}

/// Custom endings are numbered after these.
#[derive(Clone, Copy)]
pub enum Card {
    Title = 1,
    Died,
    LevelDone,
    Lost,
    Won,
}

pub struct Hud<'a> {
    pub story: &'a Story,
    pub inks: Inks,
    pub size: Size,
    /// The pistol, then firing; the shotgun, then firing. None in a tile world.
    pub weapons: Option<[&'a Frame; 4]>,
    pub own: Option<Arc<OwnFrames>>,
    /// The label of the tally's time line.
    pub time_unit: &'static str,
}

/// Cells per font dot, chosen so that the HUD covers the same fraction of any frame.
pub fn scale(size: Size) -> i64 {
    (size.height() / 64).min(size.width() / 80).max(1) as i64
}

fn filled(width: i64, height: i64, colour: u8) -> Frame {
    let mut frame = Frame::new(Size::new(width.max(1) as usize, height.max(1) as usize).unwrap_or_default());
    frame.fill(colour);
    frame
}

impl Hud<'_> {
    pub(super) fn scale(&self) -> i64 {
        scale(self.size)
    }

    pub(super) fn width(&self) -> i64 {
        self.size.width() as i64
    }

    pub(super) fn height(&self) -> i64 {
        self.size.height() as i64
    }

    pub fn count(&self, series: Series) -> i64 {
        match series {
            Series::Hands => 8,
            Series::Bar => 2,
            Series::Digit | Series::BarDigit => MINUS,
            Series::Face => self.own.as_ref().map_or(0, |own| own.faces.len() as i64),
            Series::Name => self.names().count() as i64,
            Series::Speech => self.story.pages.len() as i64,
            Series::Card => Card::Won as i64 + self.story.endings.len() as i64,
        }
    }

    /// A picture, and its vertical offset from the top of its stamp.
    pub fn picture(&self, series: Series, number: i64) -> (Frame, i64) {
        match series {
            Series::Hands => {
                let mut frame = Frame::new(self.size);
                self.draw_hands(&mut frame, number);
                (frame, 0)
            }
            Series::Bar => (self.bar(number == 2), 0),
            Series::Digit => (self.digit(number, [self.inks.white, self.inks.panel]), 0),
            Series::BarDigit => (self.digit(number, [self.inks.red, self.inks.black]), 0),
            Series::Face => {
                (self.own.as_ref().map_or_else(|| filled(1, 1, 0), |own| own.faces[number as usize - 1].clone()), 0)
            }
            Series::Name => (self.name(number - 1), 0),
            Series::Speech => self.speech(number),
            Series::Card if number == Card::Title as i64 => self.title(),
            Series::Card => (self.last_screen(number), 0),
        }
    }

    pub(super) fn bar_top(&self) -> i64 {
        self.height() - self.own_bar().map_or(LINE * self.scale(), |(_, bar)| bar.height() as i64)
    }

    /// A game's own status bar, unless it is too low for a number.
    pub fn own_bar(&self) -> Option<(&OwnFrames, &Frame)> {
        let own = self.own.as_deref()?;
        Some((own, own.bar.as_ref().filter(|bar| bar.height() as i64 >= LINE * self.scale())?))
    }

    /// The top row of each line that the lists at the sides may use.
    pub(super) fn list_tops(&self) -> Vec<i64> {
        let (line_height, height) = (LINE * self.scale(), self.height());
        let is_in_middle = |top: i64| top + line_height > height / 3 && top < height * 2 / 3;
        let tops = (0..self.bar_top() / line_height).map(|line| line * line_height);
        tops.filter(|&top| top == 0 || !(self.story.hud.spares_middle && is_in_middle(top))).collect()
    }

    /// Draws a picture of [`Series::Hands`] where it belongs.
    pub fn draw_hands(&self, frame: &mut Frame, number: i64) {
        let (width, height, scale) = (self.width(), self.height(), self.scale());
        let (weapon, is_hurt) = ((number - 1) as usize % 4, number > 4);
        let shows_weapon = self.story.hud.weapon && height >= MIN_ROWS_FOR_WEAPON;
        if let Some(picture) = self.own.as_ref().and_then(|own| own.weapons.get(weapon)).filter(|_| shows_weapon) {
            frame.overlay(picture, ((width - picture.width() as i64) / 2, self.bar_top() - picture.height() as i64), 1);
        } else if let Some(weapons) = self.weapons.filter(|_| shows_weapon) {
            let picture = weapons[weapon];
            let left = (width - picture.width() as i64 * scale) / 2;
            frame.overlay(picture, (left, self.bar_top() - (picture.height() as i64 - 2) * scale), scale);
        }
        if is_hurt {
            frame.fill_rect((0, 0), (width, scale), self.inks.red);
            frame.fill_rect((0, 0), (scale, height), self.inks.red);
            frame.fill_rect((width - scale, 0), (scale, height), self.inks.red);
        }
    }

    /// The x of the icon and of the number for each of the three gauges, left to right.
    pub(super) fn gauge_columns(&self) -> [[i64; 2]; 3] {
        let (width, scale) = (self.width(), self.scale());
        let middle_sign = font::width(self.middle_sign()) + 2;
        let middle = (width - (middle_sign + 2 * DIGIT_WIDTH) * scale) / 2;
        let right = width - 16 * scale;
        [[2 * scale, 9 * scale], [middle, middle + middle_sign * scale], [right, right + 7 * scale]]
    }

    /// The middle gauge is for ammunition, or else for the enemy's health.
    fn middle_sign(&self) -> &'static str {
        if self.story.hud.ammo { "▮" } else { "FOE" }
    }

    fn bar(&self, has_middle: bool) -> Frame {
        if let Some((own, bar)) = self.own_bar() {
            // Digits are opaque, so each number gets a dark window that they blend with.
            let (mut bar, scale) = (bar.clone(), self.scale());
            for (left, digits) in own.gauge_lefts.into_iter().zip(BAR_DIGITS) {
                let width = (i64::from(digits) * DIGIT_WIDTH + 1) * scale;
                bar.fill_rect((left, self.bar_digits_top() - self.bar_top()), (width, LINE * scale), self.inks.black);
            }
            return bar;
        }
        let Inks { panel, red, gold, green, .. } = self.inks;
        let scale = self.scale();
        let mut frame = filled(self.width(), LINE * scale, panel);
        let signs = [("♥", red), (if has_middle { self.middle_sign() } else { "" }, gold), ("☺", green)];
        for ((sign, ink), [left, _]) in signs.into_iter().zip(self.gauge_columns()) {
            font::draw(&mut frame, sign, (left, scale), scale, ink);
        }
        frame
    }

    /// The numbers on a game's own bar leave its bottom for labels, where there is room.
    pub(super) fn bar_digits_top(&self) -> i64 {
        self.bar_top() + i64::from(self.height() - self.bar_top() > LINE * self.scale())
    }

    fn digit(&self, number: i64, [ink, backdrop]: [u8; 2]) -> Frame {
        let scale = self.scale();
        let mut frame = filled(DIGIT_WIDTH * scale, LINE * scale, backdrop);
        let text = &"0123456789/-"[number as usize - 1..][..1];
        font::draw(&mut frame, text, (0, scale), scale, ink);
        frame
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.story.items.iter().chain(self.story.rulebook.shown().map(|shown| &shown.name)).map(String::as_str)
    }

    fn name_of(&self, index: i64) -> &str {
        self.names().nth(index as usize).unwrap_or_default()
    }

    pub(super) fn name_width(&self, index: i64) -> i64 {
        ((font::width(self.name_of(index)) + 3) * self.scale()).min(self.width())
    }

    fn name(&self, index: i64) -> Frame {
        let scale = self.scale();
        let mut frame = filled(self.name_width(index), LINE * scale, self.inks.panel);
        font::draw(&mut frame, self.name_of(index), (scale, scale), scale, self.inks.gold);
        frame
    }

    fn speech(&self, number: i64) -> (Frame, i64) {
        let page = &self.story.pages[number as usize - 1];
        let (mut frame, top) = text_box(&page.text, self.size, self.inks);
        if page.has_more {
            let scale = text_scale(self.size);
            let (right, foot) = (frame.width() as i64, frame.height() as i64);
            frame.fill_rect((right - 12 * scale, foot - 3 * scale), (7 * scale, 3 * scale), self.inks.black);
            for row in 0..3 {
                let corner = (right - (11 - row) * scale, foot - (3 - row) * scale);
                frame.fill_rect(corner, ((5 - 2 * row) * scale, scale), self.inks.gold);
            }
        }
        (frame, top)
    }

    /// Draws centred lines, and returns the row below them.
    fn centred(&self, frame: &mut Frame, lines: &[String], top: i64, scale: i64, ink: u8) -> i64 {
        for (row, line) in (0..).zip(lines) {
            let left = (self.width() - font::width(line) * scale) / 2;
            font::draw(frame, line, (left, top + (row * LINE + 1) * scale), scale, ink);
        }
        top + lines.len() as i64 * LINE * scale
    }

    fn title(&self) -> (Frame, i64) {
        let scale = self.scale();
        let lines = font::wrapped(self.story.title.as_deref().unwrap_or_default(), self.width() / scale - 4);
        let height = ((lines.len() as i64 * LINE + 6) * scale).min(self.height());
        let mut frame = filled(self.width(), height, self.inks.gold);
        frame.fill_rect((0, scale), (self.width(), height - 2 * scale), self.inks.panel);
        self.centred(&mut frame, &lines, 3 * scale, scale, self.inks.gold);
        (frame, (self.height() - height) / 8)
    }

    /// The top left corner of the tally's labels.
    pub(super) fn tally_corner(&self) -> (i64, i64) {
        let scale = self.scale();
        ((self.width() - TALLY_WIDTH * scale).max(0) / 2, self.height() - (TALLY_LINES * LINE + 3) * scale)
    }

    fn last_screen(&self, number: i64) -> Frame {
        let Inks { panel, red, gold, green, white, .. } = self.inks;
        let (width, height, scale) = (self.width(), self.height(), self.scale());
        let own_ending = usize::try_from(number - Card::Won as i64 - 1).ok().map(|index| &*self.story.endings[index]);
        let (heading, words, ink) = match own_ending {
            Some(words) => ("THE END", words, gold),
            None if number == Card::Died as i64 => ("YOU DIED", "Any key tries again", red),
            None if number == Card::LevelDone as i64 => ("LEVEL DONE", "", green),
            None if number == Card::Lost as i64 => ("GAME OVER", "", red),
            None => ("YOU WIN!", "", gold),
        };
        let mut frame = filled(width, height, panel);
        frame.fill_rect((scale, scale), (width - 2 * scale, height - 2 * scale), ink);
        frame.fill_rect((2 * scale, 2 * scale), (width - 4 * scale, height - 4 * scale), panel);

        let has_tally = self.story.has_tally && number != Card::Died as i64;
        let (tally_left, tally_top) = self.tally_corner();
        let room = if has_tally { tally_top } else { height - 3 * scale } - 3 * scale;
        let (lines, _) = ending_lines(words, self.size, self.story.has_tally);
        let height_at = |heading_scale: i64| LINE * (heading_scale + lines.len() as i64 * scale);
        let is_large = font::width(heading) * 2 * scale <= width - 6 * scale && height_at(2 * scale) <= room;
        let heading_scale = if is_large { 2 * scale } else { scale };
        let top = 3 * scale + (room - height_at(heading_scale)).max(0) / 2;
        let under_heading = self.centred(&mut frame, &[heading.to_owned()], top, heading_scale, ink);
        self.centred(&mut frame, &lines, under_heading, scale, white);
        for (row, label) in (0..).zip(["KILLS", "FOUND", self.time_unit]).filter(|_| has_tally) {
            font::draw(&mut frame, label, (tally_left, tally_top + (row * LINE + 1) * scale), scale, ink);
        }
        frame
    }
}

/// An ending's text, wrapped and truncated to fit under a card's heading, and whether it all fitted.
pub fn ending_lines(words: &str, size: Size, has_tally: bool) -> (Vec<String>, bool) {
    let scale = scale(size);
    let lines = (size.height() as i64 / scale - 6) / LINE - 1 - if has_tally { TALLY_LINES } else { 0 };
    cut_short(font::wrapped(words, size.width() as i64 / scale - 8), lines)
}

/// Truncates to `max_lines`, and returns whether all the lines fitted.
fn cut_short(mut lines: Vec<String>, max_lines: i64) -> (Vec<String>, bool) {
    let max_lines = max_lines.max(1) as usize;
    let is_whole = lines.len() <= max_lines;
    if !is_whole {
        lines.truncate(max_lines);
        lines[max_lines - 1] = "…".into();
    }
    (lines, is_whole)
}

fn text_scale(size: Size) -> i64 {
    (size.width() / 160).min(size.height() / 120).max(1) as i64
}

/// A text wrapped and truncated for a text box, and whether it all fitted.
pub fn text_box_lines(text: &str, size: Size) -> (Vec<String>, bool) {
    let scale = text_scale(size);
    let max_lines = (size.height() as i64 - 8 * scale) / (LINE * scale);
    cut_short(font::wrapped(text, size.width() as i64 / scale - 10), max_lines)
}

/// A text box for the bottom of a frame, and its top row. Its left edge is at [`text_box_left`].
pub fn text_box(text: &str, size: Size, Inks { black, white, .. }: Inks) -> (Frame, i64) {
    let scale = text_scale(size);
    let (lines, _) = text_box_lines(text, size);
    let (width, height) = (size.width() as i64 - 2 * scale, (lines.len().max(1) as i64 * LINE + 6) * scale);
    let mut frame = filled(width, height, black);
    for (inset, ink) in [(scale, white), (2 * scale, black)] {
        frame.fill_rect((inset, inset), (width - 2 * inset, height - 2 * inset), ink);
    }
    for (row, line) in (0..).zip(&lines) {
        font::draw(&mut frame, line, (4 * scale, (4 + row * LINE) * scale), scale, white);
    }
    (frame, (size.height() as i64 - height - scale).max(0))
}

pub fn text_box_left(size: Size) -> i64 {
    text_scale(size)
}
