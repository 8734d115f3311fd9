//! The sheets of a game that is seen from above, and is made only of tables.

use super::{grid, sheets};
use crate::book::model::{Workbook, Worksheet};
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Red, Violet};
use crate::pixel::{Ink, Palette, Picture, Rgb, ramp};
use crate::schema::TextureGrid;

/// Cells along one side of a picture.
pub const TILE: usize = 8;
pub type Drawing = [&'static str; TILE];

/// The letters that drawings are made of. A full stop is transparent.
const INKS: [(u8, Ink); 22] = [
    (b'k', (Grey, 0)),
    (b'1', (Grey, 2)),
    (b'2', (Grey, 3)),
    (b'3', (Grey, 5)),
    (b'4', (Grey, 7)),
    (b'5', (Grey, 9)),
    (b'w', (Grey, 10)),
    (b'd', (Brown, 3)),
    (b'm', (Brown, 5)),
    (b't', (Brown, 7)),
    (b's', (Brown, 8)),
    (b'q', (Red, 4)),
    (b'r', (Red, 7)),
    (b'o', (Gold, 6)),
    (b'y', (Gold, 4)),
    (b'e', (Green, 2)),
    (b'f', (Green, 4)),
    (b'g', (Green, 6)),
    (b'n', (Blue, 3)),
    (b'b', (Blue, 5)),
    (b'c', (Blue, 7)),
    (b'v', (Violet, 5)),
];

/// A row of `LEGEND`, with its picture.
pub struct Symbol {
    pub symbol: &'static str,
    pub kind: &'static str,
    pub name: &'static str,
    pub colour: Ink,
    pub drawing: Drawing,
}

pub struct FlatGame<'a> {
    /// Each level's heading and rows.
    pub levels: Vec<(String, Vec<String>)>,
    pub floor: Drawing,
    /// The first level's floor, if it has one of its own.
    pub first_floor: Option<Drawing>,
    pub legend: &'a [Symbol],
    /// `When`, `What`, `If`, `Then` and `Says`, and perhaps `Replies`.
    pub rules: Vec<Vec<&'a str>>,
    /// `Name`, `Start` and `Shown`.
    pub counters: &'a [[&'a str; 3]],
    /// `Name`, `Health`, `Speed`, `Damage` and `Attack`.
    pub monsters: &'a [[&'a str; 5]],
    pub settings: Vec<(&'static str, String)>,
}

pub fn picture(drawing: &Drawing) -> Picture {
    Picture::from_rows(drawing, |letter| {
        INKS.iter().find(|ink| ink.0 == letter).map(|&(_, (hue, shade))| ramp(hue, shade))
    })
}

impl FlatGame<'_> {
    /// The floor is texture 1, and the legend's pictures follow.
    pub fn workbook(&self) -> Workbook {
        let in_key = |own: &Symbol| (own.symbol.to_owned(), own.name.to_owned(), ramp(own.colour.0, own.colour.1));
        let key: Vec<(String, String, Rgb)> = self.legend.iter().map(in_key).collect();
        let map = |(number, (heading, rows)): (usize, &(String, Vec<String>))| {
            grid::map_sheet_with_key(
                &if number == 1 { "MAP".into() } else { format!("MAP{number}") },
                heading,
                rows,
                &key,
            )
        };
        let mut all: Vec<Worksheet> = (1..).zip(&self.levels).map(map).collect();
        // The tables follow the first map, where they are in view however many levels there are.
        let later_maps = all.split_off(1);

        let columns = [("When", 64), ("What", 90), ("If", 220), ("Then", 420), ("Says", 260), ("Replies", 180)];
        let about = "For start and turn, every row that fits applies. For any other event, only the first does.";
        all.push(sheets::table("RULES", &columns, &self.rules, about));
        let numbers: Vec<String> = (2..self.legend.len() + 2).map(|number| number.to_string()).collect();
        let rows = self.legend.iter().zip(&numbers).map(|(own, number)| vec![own.symbol, own.kind, number, own.name]);
        let columns = [("Symbol", 64), ("Kind", 90), ("Texture", 64), ("Name", 120)];
        let about = "A barrel blocks the way, and a sprite does not. RULES can use a Symbol or a Name.";
        all.push(sheets::table("LEGEND", &columns, &rows.collect::<Vec<_>>(), about));
        let columns = [("Name", 120), ("Start", 64), ("Shown", 64)];
        let about = "Any other counter starts at 0, and is hidden.";
        all.push(sheets::table("COUNTERS", &columns, &self.counters.iter().map(Vec::from).collect::<Vec<_>>(), about));
        if !self.monsters.is_empty() {
            let columns = [("Name", 110), ("Health", 70), ("Speed", 70), ("Damage", 70), ("Attack", 80)];
            let rows: Vec<_> = self.monsters.iter().map(Vec::from).collect();
            all.push(sheets::table("MONSTERS", &columns, &rows, "A Name here is a Kind on LEGEND."));
        }

        if self.first_floor.is_some() {
            let (columns, number) = ([("Map", 90), ("Floor texture", 110)], (self.legend.len() + 2).to_string());
            all.push(sheets::table(
                "LEVELS",
                &columns,
                &[vec!["MAP", &number]],
                "Any other level has the floor that CONFIG gives.",
            ));
        }

        let drawings =
            [&self.floor].into_iter().chain(self.legend.iter().map(|own| &own.drawing)).chain(&self.first_floor);
        let layout = TextureGrid { size: TILE, per_row: 4 };
        all.push(sheets::textures(&drawings.map(picture).collect::<Vec<_>>(), layout, &Palette::dungeon()));
        let view = [("map view", "top".to_owned()), ("floor texture", "1".to_owned())];
        all.push(sheets::config(&[&self.settings[..], &view, &layout.settings()].concat()));
        Workbook::of(all.into_iter().chain(later_maps))
    }
}
