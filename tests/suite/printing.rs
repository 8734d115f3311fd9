//! What comes out on paper: frames, and a colour-by-number.

use std::collections::BTreeMap;

use crate::mystery::photo;
use crate::support::*;

/// The words on each page as LibreOffice prints it, and how much of the first page's width or height has ink.
fn printed_pages(folder: &Folder, name: &str) -> Option<(Vec<String>, f64)> {
    if !has_program("pdftotext") || !folder.save_in_office(&format!("{name}.xlsx"), "pdf") {
        return None;
    }
    let text = printed(&folder.program("pdftotext", &format!("saved/{name}.pdf -")).output().unwrap());
    folder.program("pdftoppm", &format!("-png -r 40 -singlefile saved/{name}.pdf page")).status().unwrap();
    let page = folder.image("page.png");
    let ink = differences(&page, &vec![vec![WHITE; page[0].len()]; page.len()]);
    let span = |places: Vec<usize>| (places.iter().max().unwrap() - places.iter().min().unwrap()) as f64;
    let (across, down) = ink.into_iter().unzip();
    let share = (span(across) / page[0].len() as f64).max(span(down) / page.len() as f64);
    Some((text.split_terminator('\x0c').map(String::from).collect(), share))
}

#[test]
fn a_frame_of_any_size_fills_one_page() {
    let folder = Folder::new();
    for size in ["8x6", "20x60", "96x64", "200x100"] {
        folder.ok(&format!("render room.txt --size {size} -o frame.xlsx"));
        let Some((pages, share)) = printed_pages(&folder, "frame") else { return };
        assert!(pages.len() == 1 && share > 0.78, "{size}: {} pages, {share} full", pages.len());
    }
}

#[test]
fn a_generation_has_its_number_above_it() {
    let folder = Folder::new();
    folder.write("glider.rle", "x = 3, y = 3\nbo$2bo$3o!");
    folder.ok("life glider.rle -n 12 --every 6 -o run.xlsx");
    folder.ok("render glider.rle -n 7 -o one.xlsx");
    let Some((pages, _)) = printed_pages(&folder, "run") else { return };
    assert_eq!(pages[..3].iter().map(|page| page.trim()).collect::<Vec<_>>(), ["Gen 0", "Gen 6", "Gen 12"]);
    assert_eq!(printed_pages(&folder, "one").unwrap().0[0].trim(), "Generation 7");
}

#[test]
fn a_colour_by_number_is_its_picture_by_its_key() {
    let folder = Folder::new();
    photo(300, 150).save(folder.path("photo.png")).unwrap();
    assert!(folder.ok("render photo.png --numbers --colours 5 -o numbers.xlsx").contains("40x20 in 5 colours"));
    let wanted = folder.render("photo.png --size 40 --colours 5");
    assert_eq!(folder.fills("numbers.xlsx", "RENDER", (40, 20)), wanted);
    // These start at B2.
    let fills = folder.fills("numbers.xlsx", "Numbers", (42, 20));
    let values = &folder.values("numbers.xlsx")[0].1;
    let key: BTreeMap<&String, _> =
        (2..7).map(|row| (&values[&(row, 41)], (fills[row - 1][40], &values[&(row, 43)]))).collect();
    let coloured: Image = (1..=20).map(|row| (0..40).map(|col| key[&values[&(row, col)]].0).collect()).collect();
    assert_eq!(coloured, wanted);
    for (colour, count) in key.values() {
        assert_eq!(**count, wanted.concat().iter().filter(|own| *own == colour).count().to_string());
    }
    assert!(fills.iter().all(|row| row[..39].iter().all(Option::is_none)));
    if let Some((pages, share)) = printed_pages(&folder, "numbers") {
        assert!(pages.len() == 2 && pages[0].contains("Cells") && share > 0.85, "{pages:?}, {share}");
    }
}

#[test]
fn soft_edges_add_no_colour_to_a_drawing_and_thin_lines_are_not_lost() {
    let folder = Folder::new();
    let disc = |line_pixels: f64| {
        image::GrayImage::from_fn(800, 800, move |x, y| {
            let from_line = ((f64::from(x) - 400.0).hypot(f64::from(y) - 400.0) - 250.0).abs();
            image::Luma([((from_line - line_pixels / 2.0).clamp(0.0, 1.0) * 255.0) as u8])
        })
    };
    disc(150.0).save(folder.path("bold.png")).unwrap();
    assert!(folder.ok("render bold.png --numbers").contains("in 2 colours"));
    disc(3.0).save(folder.path("thin.png")).unwrap();
    assert!(folder.ok("render thin.png --numbers --colours 2").contains("in 2 colours"));
}
