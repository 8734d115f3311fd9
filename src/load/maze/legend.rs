//! The `LEGEND` sheet, and the `Kind` and `Texture` columns that other tables share with it.

use crate::book::table::{Row, Table};
use crate::book::whole_number;
use crate::engine::maze::art::walls::WALLS;
use crate::engine::maze::level::Kind;
use crate::load::artwork::Artwork;
use crate::load::reading::Reading;
use crate::problem::{Result, quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meaning {
    pub kind: Kind,
    pub texture: Option<usize>,
}

impl From<Kind> for Meaning {
    fn from(kind: Kind) -> Self {
        Self { kind, texture: None }
    }
}

#[derive(Default)]
pub struct Legend(Vec<(String, Meaning)>);

impl Legend {
    pub fn read(reading: &mut Reading<'_>, artwork: &Artwork) -> Result<Self> {
        let mut legend = Self::default();
        let Some(sheet) = reading.book.find("LEGEND")? else { return Ok(legend) };
        // People keep a key for their own eyes on a sheet of this name, too.
        let has_header = Table::with_header(sheet, None, &["Symbol", "Kind", "Texture"], 2).is_some();
        let table = Table::on(sheet, &["Symbol", "Kind", "Texture"], 2)?;
        for row in table.rows().filter(|row| has_header || Kind::of_word(row.text("Kind")).is_some()) {
            let entry = row.value("Symbol").and_then(|symbol| match symbol {
                "" => Err(row.wrong(
                    "Symbol",
                    "this row has no symbol",
                    "type the symbol that it explains, or clear the row",
                )),
                _ if legend.0.iter().any(|(known, _)| known == symbol) => Err(row.wrong(
                    "Symbol",
                    format!("{} is explained twice", quoted(symbol)),
                    "clear one of the two rows",
                )),
                _ => Ok((symbol.to_owned(), meaning(row, None, artwork)?)),
            });
            legend.0.extend(reading.findings.keep(entry));
        }
        Ok(legend)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[cfg(feature = "page")]
    pub fn entries(&self) -> &[(String, Meaning)] {
        &self.0
    }

    pub fn exactly(&self, symbol: &str) -> Option<Meaning> {
        self.0.iter().find(|(known, _)| known == symbol).map(|entry| entry.1)
    }

    /// The entry for a symbol, in another case if there is none in its own.
    pub fn get(&self, symbol: &str) -> Option<Meaning> {
        self.exactly(symbol).or_else(|| {
            self.0.iter().find(|(known, _)| known.to_lowercase() == symbol.to_lowercase()).map(|entry| entry.1)
        })
    }
}

/// Reads a row's `Kind` and `Texture`. With no `default`, it must have a kind.
pub fn meaning(row: Row<'_>, default: Option<Kind>, artwork: &Artwork) -> Result<Meaning> {
    let kinds = || Kind::all().map(Kind::name).collect::<Vec<_>>().join(", ");
    let kind = match row.value("Kind")? {
        "" => default.ok_or_else(|| row.wrong("Kind", "this row has no kind", format!("type one of: {}", kinds())))?,
        word => Kind::of_word(word).ok_or_else(|| {
            row.wrong("Kind", format!("{} is not a kind", quoted(word)), format!("type one of: {}", kinds()))
        })?,
    };
    let text = row.value("Texture")?;
    let exists =
        |&number: &usize| artwork.texture(number).is_some() || !kind.is_thing() && (1..=WALLS.len()).contains(&number);
    match whole_number(text).map(|number| number as usize).filter(exists) {
        None if !text.is_empty() => {
            let built_in = if kind.is_thing() { "" } else { ", or 1 to 9 for a built-in wall" };
            Err(row.wrong(
                "Texture",
                format!("there is no texture {}", quoted(text)),
                format!("type the number of a picture on TEXTURES{built_in}, or clear the cell"),
            ))
        }
        texture => Ok(Meaning { kind, texture }),
    }
}
