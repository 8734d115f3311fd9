//! The art that a workbook brings: its `PALETTE`, `TEXTURES` and `CUTOUTS` sheets.

use rustc_hash::FxHashSet;

use super::reading::Reading;
use crate::book::table::Row;
use crate::book::{At, Cell, Origin, Rect, SHEET_ROWS, Sheet, whole_number};
use crate::pixel::{COLOURS, Histogram, Palette, Picture, Rgb};
use crate::problem::{Diagnostics, Result, message, quoted};
use crate::schema::{CUTOUTS, TextureGrid};
use crate::util::extend_distinct;
use crate::util::limits;

const MAX_CUTOUT: usize = 1024;

pub struct Artwork {
    /// The colours that the workbook's palette numbers refer to.
    pub palette: Palette,
    pub size: usize,
    pub per_row: usize,
    /// Whether textures are the ranges listed on `CUTOUTS`, of any shape, with `size` cells per wall height.
    pub has_cutouts: bool,
    /// Indexed by texture number less 1; none where nothing is drawn.
    textures: Vec<Option<Picture>>,
    /// Texture number and colour, for each colour that is given directly and not by palette number.
    painted: FxHashSet<(usize, Rgb)>,
}

impl Artwork {
    /// `default` is the palette of a workbook that has none of its own.
    pub fn read(reading: &mut Reading<'_>, default: impl FnOnce() -> Palette) -> Result<Self> {
        let book = reading.book;
        let options = reading.options;
        let listed = book.find("PALETTE")?.and_then(|sheet| read_palette(sheet, reading));
        let sheet = book.find("TEXTURES")?;
        let palette = listed.or_else(|| sheet.and(book.custom_palette.clone())).unwrap_or_else(default);
        let size = options.art.texture_size;
        let is_pixel = |sheet: &Sheet, cell: Cell| cell.fill.is_some() || whole_number(sheet.text(cell)).is_some();
        let cutouts = book.find(CUTOUTS.sheet)?.and_then(|sheet| CUTOUTS.find(sheet, 2));
        let used_width = sheet.filter(|_| cutouts.is_none()).and_then(|sheet| {
            sheet.cells().filter(|&cell| is_pixel(sheet, cell)).map(|cell| cell.at.col as usize + 1).max()
        });
        let per_row = options.art.textures_per_row.unwrap_or(used_width.unwrap_or(1).div_ceil(size));
        let has_cutouts = cutouts.is_some();
        let mut artwork = Self { palette, size, per_row, has_cutouts, textures: vec![], painted: FxHashSet::default() };
        match (sheet, cutouts) {
            (Some(sheet), Some(cutouts)) => {
                let colour_of = |text: &str| artwork.palette.colour(whole_number(text)?.try_into().ok()?);
                let numbered: Vec<Option<Rgb>> = sheet.texts().map(colour_of).collect();
                reading.summary.add_table(&cutouts);
                for row in cutouts.rows() {
                    if let Some(range) = Rect::parse(row.text("Cells")) {
                        reading.summary.add_cells(sheet, range);
                    }
                    let added = artwork.add_cutout(row, sheet, &numbered);
                    reading.diagnostics.keep(added);
                }
            }
            (Some(sheet), None) => {
                reading.summary.add_cells(sheet, Rect::sized(At::default(), per_row * size, SHEET_ROWS as usize));
                artwork.read_textures(sheet, reading.diagnostics);
            }
            (None, _) => {}
        }
        Ok(artwork)
    }

    /// `numbered` caches the colour of each interned text that is a palette number, as there are millions of cells.
    fn add_cutout(&mut self, row: Row<'_>, sheet: &Sheet, numbered: &[Option<Rgb>]) -> Result<()> {
        let number = row.number_within("Texture", 1.0, limits::TEXTURES as f64)?;
        let number = number.ok_or_else(|| row.wrong("Texture", "this row has no number", "type one"))? as usize;
        let is_small = |range: &Rect| range.width().max(range.height()) <= MAX_CUTOUT;
        let range = Rect::parse(row.value("Cells")?).filter(is_small).ok_or_else(|| {
            let help = format!("type a range of TEXTURES, such as A1:BL128, of at most {MAX_CUTOUT} cells a side");
            row.wrong("Cells", format!("{} is not such a range", quoted(row.text("Cells"))), help)
        })?;
        if self.texture(number).is_some() {
            return Err(row.wrong("Texture", format!("texture {number} has two rows"), "clear one of them"));
        }
        sheet.charge_map(range)?;
        let mut picture = Picture::from_fn(range.width(), range.height(), |_, _| None);
        for cell in sheet.within(range) {
            let (x, y) = range.offset(cell.at);
            let known = numbered[cell.text as usize].filter(|_| cell.origin == Origin::Typed);
            picture.set(x, y, if known.is_some() { known } else { self.texel(number, sheet, cell)? });
        }
        self.textures.resize(self.textures.len().max(number), None);
        self.textures[number - 1] = Some(picture);
        Ok(())
    }

    fn read_textures(&mut self, sheet: &Sheet, diagnostics: &mut Diagnostics) {
        let size = self.size;
        for cell in sheet.cells() {
            let (x, y) = (cell.at.col as usize, cell.at.row as usize);
            let index = y / size * self.per_row + x / size;
            // Columns past the last texture are left free for notes and a key.
            if x / size >= self.per_row || index >= limits::TEXTURES.min(limits::CELLS / (size * size)) {
                continue;
            }
            if let Some(Some(colour)) = diagnostics.keep(self.texel(index + 1, sheet, cell)) {
                self.textures.resize(self.textures.len().max(index + 1), None);
                let texture = self.textures[index].get_or_insert_with(|| Picture::from_fn(size, size, |_, _| None));
                texture.set(x % size, y % size, Some(colour));
            }
        }
    }

    fn texel(&mut self, texture: usize, sheet: &Sheet, cell: Cell) -> Result<Option<Rgb>> {
        let colour = self.colour(sheet, cell)?;
        self.painted
            .extend(colour.filter(|_| whole_number(sheet.text(cell)).is_none()).map(|colour| (texture, colour)));
        Ok(colour)
    }

    /// A cell's colour: its palette number or `#RRGGBB` text, or else its fill.
    pub fn colour(&self, sheet: &Sheet, cell: Cell) -> Result<Option<Rgb>> {
        let text = sheet.value(cell)?;
        let max = self.palette.colours().len();
        let wrong = |cause| {
            let help = format!("type a palette number from 1 to {max}, or #RRGGBB, or clear the cell");
            Err(sheet.wrong(cell.at, cause, help))
        };
        match whole_number(text) {
            Some(number) if number > max as u64 => wrong(format!("colour {number} is past the palette's {max}")),
            Some(number) => Ok(self.palette.colour(number as u8)),
            None if text.is_empty() => Ok(cell.fill),
            None => Rgb::parse(text)
                .map_or_else(|| wrong(format!("{} is not a colour", quoted(text))), |colour| Ok(Some(colour))),
        }
    }

    pub fn texture(&self, number: usize) -> Option<&Picture> {
        self.textures.get(number.checked_sub(1)?)?.as_ref()
    }

    /// A texture padded to a square sprite. A cutout is centred at the bottom.
    pub fn figure(&self, number: usize) -> Option<Picture> {
        let picture = self.texture(number)?;
        let side = self.size.max(picture.width()).max(picture.height());
        let (left, top) = ((side - picture.width()) / 2, side - picture.height());
        Some(Picture::from_fn(side, side, |x, y| picture.get(x.checked_sub(left)?, y.checked_sub(top)?)))
    }

    /// The highest texture number that has a picture.
    pub fn count(&self) -> usize {
        self.textures.len()
    }

    /// The top left cell of a texture.
    pub fn corner(&self, number: usize) -> At {
        TextureGrid { size: self.size, per_row: self.per_row }.corner(number)
    }

    /// Whether the user customised the palette. A starter workbook only lists a built-in one.
    pub fn is_palette_chosen(&self) -> bool {
        self.palette != Palette::dungeon() && self.palette != Palette::nes()
    }

    /// The output palette: the best subset of `--palette`, one fitted to what `count` adds, or the workbook's.
    pub fn output_palette(&self, reading: &Reading<'_>, kept: &[Rgb], count: impl FnOnce(&mut Histogram)) -> Palette {
        /// Histogram weight of a colour used for text or a Life state. It outweighs any picture.
        const KEPT_WEIGHT: u64 = 1 << 32;
        let mut histogram = Histogram::default();
        match (reading.palette, &reading.options.art.palette) {
            (Some(named), _) if named.len() <= COLOURS => Palette::of(named.to_vec()),
            (Some(named), _) => {
                count(&mut histogram);
                for &colour in kept.iter().chain(&[Rgb::BLACK, Rgb::WHITE]) {
                    histogram.add(colour, KEPT_WEIGHT);
                }
                histogram.best_among(named, COLOURS)
            }
            (None, None) => self.palette.clone(),
            (None, Some(_)) => {
                count(&mut histogram);
                histogram.palette(kept)
            }
        }
    }

    /// Like [`Self::output_palette`], for a scene with wall `tints` and the textures that pass `shows`. A default
    /// palette is refitted if it lacks their colours.
    pub fn palette_for_art(
        &self,
        reading: &mut Reading<'_>,
        tints: &[Rgb],
        shows: impl Fn(usize) -> bool,
        kept: &[Rgb],
        count: impl FnOnce(&mut Histogram),
    ) -> Palette {
        let lacks = |colour: Rgb| !self.palette.has_near(colour);
        let owner = match reading.options.art.palette {
            None if tints.iter().copied().any(lacks) => "walls'",
            None if self.painted.iter().any(|&(texture, colour)| lacks(colour) && shows(texture)) => "textures'",
            _ => return self.output_palette(reading, kept, count),
        };
        if self.is_palette_chosen() {
            let note =
                message!("the workbook's palette lacks some of the {owner} own colours; `palette auto` keeps them");
            reading.diagnostics.note(note);
            return self.palette.clone();
        }
        reading.diagnostics.note(message!("the palette is fitted to the {owner} own colours; `palette` changes that"));
        let mut histogram = Histogram::default();
        count(&mut histogram);
        // Spare slots go to colours for text.
        let mut colours = histogram.palette(kept).colours().to_vec();
        let default = [Rgb::BLACK, Rgb::WHITE].into_iter().chain(self.palette.colours().iter().copied());
        extend_distinct(&mut colours, default);
        Palette::of(colours)
    }
}

/// None if the sheet holds no colour.
fn read_palette(sheet: &Sheet, reading: &mut Reading<'_>) -> Option<Palette> {
    let diagnostics = &mut *reading.diagnostics;
    let mut colours = vec![];
    let listed = Rect::around(
        sheet.cells().filter(|&cell| cell.fill.or(Rgb::parse(sheet.text(cell))).is_some()).map(|cell| cell.at),
    );
    if let Some(range) = listed {
        reading.summary.add_cells(sheet, range);
    }
    for cell in sheet.cells() {
        let text = diagnostics.keep(sheet.value(cell)).unwrap_or_default();
        let Some(colour) = Rgb::parse(text).or(cell.fill.filter(|_| !text.starts_with('#'))) else {
            // Skipping a typo would renumber every later colour. A label beside the list is not a typo.
            if text.starts_with('#') || !text.is_empty() && listed.is_some_and(|listed| listed.contains(cell.at)) {
                let help = "write it as #RRGGBB, or fill the cell";
                diagnostics.report(sheet.wrong(cell.at, format!("{} is not a colour", quoted(text)), help));
            }
            continue;
        };
        if colours.len() == COLOURS {
            diagnostics.report(sheet.wrong(cell.at, "this is a 57th colour", "a palette holds 56: clear the rest"));
            break;
        }
        colours.push(colour);
    }
    (!colours.is_empty()).then(|| Palette::of(colours))
}
