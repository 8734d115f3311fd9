//! The letters of `LEGEND`, which a tile world may use in place of codes.

use crate::book::table::{Row, Table};
use crate::book::{same_name, whole_number};
use crate::engine::maze::level::Kind;
use crate::engine::tiles::Code;
use crate::load::artwork::Artwork;
use crate::load::reading::Reading;
use crate::problem::{Diagnostic, Result, quoted};
use crate::schema::{INTERACTION_COLUMNS, LEGEND};

/// A row of `LEGEND`. It is checked only when it is used, since the sheet may also be for a grid in the same workbook.
#[derive(Clone, Copy)]
pub struct Letter<'a>(Row<'a>);

pub struct Letters<'a>(Vec<Letter<'a>>);

impl<'a> Letter<'a> {
    pub fn symbol(self) -> &'a str {
        self.0.text("Symbol")
    }

    /// Empty if it has none.
    pub fn name(self) -> &'a str {
        self.0.text("Name")
    }

    pub fn is_tile(self) -> bool {
        matches!(Kind::of_word(self.0.text("Kind")), Some(Kind::Floor | Kind::Wall))
    }

    pub fn code(self, artwork: &Artwork) -> Result<Code> {
        let Self(row) = self;
        if !self.is_tile() {
            let help = "type floor or wall, and put things on SPRITES; or call the map MAP, and set `map-view top`";
            return Err(row.wrong("Kind", format!("a tile cannot be {}", quoted(row.text("Kind"))), help));
        }
        let texture = whole_number(row.value("Texture")?).filter(|&number| artwork.texture(number as usize).is_some());
        let texture = texture.ok_or_else(|| {
            let cause = format!("there is no texture {}", quoted(row.text("Texture")));
            row.wrong("Texture", cause, "type the number of a picture on TEXTURES")
        })?;
        Ok(Code { texture: texture as u32, is_walkable: Kind::of_word(row.text("Kind")) == Some(Kind::Floor) })
    }
}

impl<'a> Letters<'a> {
    /// A symbol that is a number is left out, since that is a code.
    pub fn of(table: Option<&'a Table<'a>>) -> Self {
        let rows = table.into_iter().flat_map(Table::rows).map(Letter);
        Self(rows.filter(|letter| !letter.symbol().is_empty() && whole_number(letter.symbol()).is_none()).collect())
    }

    pub fn all(&self) -> impl Iterator<Item = Letter<'a>> {
        self.0.iter().copied()
    }

    /// A warning for each cell that only a grid would read.
    pub fn lints(&self) -> impl Iterator<Item = Diagnostic> {
        let cells = self
            .all()
            .flat_map(|Letter(row)| INTERACTION_COLUMNS.iter().chain(&["Asks"]).map(move |&column| (row, column)));
        let lint = |(row, column): (Row<'_>, &str)| {
            row.place(column).warning(format!("{column} does nothing for a tile; it works on SPRITES, or write a rule"))
        };
        cells.filter(|(row, column)| row.has(column)).map(lint)
    }

    /// Case is ignored, unless the legend lists the symbol in this case.
    pub fn get(&self, symbol: &str) -> Option<Letter<'a>> {
        self.all().find(|own| own.symbol() == symbol).or_else(|| self.all().find(|own| same_name(own.symbol(), symbol)))
    }
}

/// The legend, if it has a header. People also keep an informal key on a sheet of this name.
pub fn table<'a>(reading: &Reading<'a>) -> Result<Option<Table<'a>>> {
    Ok(reading.book.find(LEGEND.sheet)?.and_then(|sheet| LEGEND.find(sheet, LEGEND.columns.len())))
}
