//! One workbook with a sheet for each of several frames, which may differ in size and in palette.

use std::collections::HashSet;

use super::output::Output;
use crate::pixel::{Frame, Histogram, Palette, SLOTS, slot};
use crate::problem::{Diagnostics, Result};
use crate::sink::FrameSpec;
use crate::sink::spec::{HiddenNumbers, MAX_SHEET_NAME, is_sheet_name, shortened};

pub struct GalleryItem {
    /// Usually a file's stem. The sheet's name is the nearest valid one.
    pub title: String,
    pub spec: FrameSpec,
    pub frame: Frame,
}

/// Each sheet is owned by its own name, so a later run replaces only that sheet. Returns the sheet names.
pub fn write(mut items: Vec<GalleryItem>, output: &Output<'_>, diagnostics: &mut Diagnostics) -> Result<Vec<String>> {
    let palette = shared_palette(&items, diagnostics);
    let names = sheet_names(items.iter().map(|item| &*item.title));
    for (item, name) in items.iter_mut().zip(&names) {
        item.recolour(&palette);
        item.spec.set_name(name);
    }
    let mut writer = output.workbook(&items[0].spec.owner(), &palette)?;
    for (index, (GalleryItem { spec, frame, .. }, name)) in items.iter().zip(&names).enumerate() {
        if index > 0 {
            writer.start_next(&spec.owner())?;
        }
        writer.write_still(spec, frame, name.clone())?;
    }
    writer.finish(diagnostics)?.commit()?;
    Ok(names)
}

/// The items' common palette, or else the best one for the colours that they use.
fn shared_palette(items: &[GalleryItem], diagnostics: &mut Diagnostics) -> Palette {
    let first = &items[0].spec.palette;
    if items.iter().all(|item| item.spec.palette.colours() == first.colours()) {
        return first.clone();
    }
    let mut histogram = Histogram::default();
    for GalleryItem { spec, frame, .. } in items {
        let mut counts = [0; SLOTS];
        for &number in frame.pixels() {
            counts[slot(number)] += 1;
        }
        for (&colour, &count) in spec.palette.colours().iter().zip(&counts[1..]).filter(|(_, count)| **count > 0) {
            histogram.add(colour, count);
        }
    }
    histogram.own_palette(diagnostics)
}

impl GalleryItem {
    fn recolour(&mut self, palette: &Palette) {
        if self.spec.palette.colours() == palette.colours() {
            return;
        }
        let nearest =
            |number: usize| self.spec.palette.colour(number as u8).map_or(0, |colour| palette.nearest(colour));
        let numbers: [u8; SLOTS] = std::array::from_fn(nearest);
        self.spec.hidden = self.spec.hidden.and_then(|hidden| self.renumbered(hidden, &numbers));
        for cell in self.frame.pixels_mut() {
            *cell = numbers[slot(*cell)];
        }
        self.spec.palette = palette.clone();
    }

    /// Re-indexes the hidden numbers by the new `colours`. None if two different numbers would share a colour.
    fn renumbered(&self, hidden: HiddenNumbers, colours: &[u8; SLOTS]) -> Option<HiddenNumbers> {
        let mut by_colour = [None; SLOTS];
        for old in self.frame.pixels().iter().map(|&colour| slot(colour)) {
            if *by_colour[slot(colours[old])].get_or_insert(hidden[old]) != hidden[old] {
                return None;
            }
        }
        Some(by_colour.map(Option::flatten))
    }
}

/// Unique sheet names that Excel accepts.
fn sheet_names<'a>(titles: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = vec![];
    for title in titles {
        let tidy = title.replace(|c: char| !is_sheet_name(&format!("a{c}a")), "_");
        let tidy = tidy.trim_matches([' ', '\'']);
        let with_ending = |ending: &str| {
            let start = shortened(tidy, MAX_SHEET_NAME - ending.len()).trim_end_matches('\'');
            // Only a title with the like of `_x0041_` in it needs this.
            let start = if is_sheet_name(start) { start.into() } else { start.replace("_x", "-x") };
            format!("{start}{ending}")
        };
        let mut tries = [with_ending("")].into_iter().chain((2..).map(|number| with_ending(&format!(" ({number})"))));
        names.extend(tries.find(|name| is_sheet_name(name) && taken.insert(name.to_lowercase())));
    }
    names
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(300))]

        #[test]
        fn any_titles_give_names_that_excel_takes_and_that_differ(
            titles in prop::collection::vec("(History|_x0041_|[aA' :*\\[\n😀]){0,34}", 1..6),
        ) {
            let names = sheet_names(titles.iter().map(String::as_str));
            prop_assert!(names.iter().all(|name| rust_xlsxwriter::Worksheet::new().set_name(name).is_ok()));
            prop_assert_eq!(names.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len(), titles.len());
        }
    }
}
