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

/// The key's entries, each as its swatch's text and colour, its name and its detail; and the grid's first row.
fn key_of(folder: &Folder, name: &str) -> (Vec<(String, u32, String, String)>, usize) {
    let book = umya_spreadsheet::reader::xlsx::read(folder.path(name)).unwrap();
    let sheet = book.sheet_by_name("Numbers").unwrap();
    let values = folder.values(name).remove(0).1;
    let fill_at = |(row, col): (usize, usize)| {
        let fill = sheet.style((col as u32 + 1, row as u32 + 1)).background_color()?;
        u32::from_str_radix(&fill.argb_str()[2..], 16).ok()
    };
    let places = (2..12).flat_map(|row| (0..60).map(move |col| (row, col)));
    let is_start = |&(row, col): &(usize, usize)| col == 0 || fill_at((row, col - 1)).is_none();
    let swatches: Vec<(usize, usize)> = places.filter(|&at| fill_at(at).is_some()).filter(is_start).collect();
    let entry = |&(row, col): &(usize, usize)| {
        let mut after = values.range((row, col + 1)..).map(|(_, text)| text.clone());
        let label = values.get(&(row, col)).cloned().unwrap_or_default();
        (label, fill_at((row, col)).unwrap(), after.next().unwrap(), after.next().unwrap())
    };
    (swatches.iter().map(entry).collect(), swatches[swatches.len() - 1].0 + 2)
}

#[test]
fn a_colour_by_number_is_its_picture_by_its_key() {
    let folder = Folder::new();
    photo(300, 150).save(folder.path("photo.png")).unwrap();
    assert!(folder.ok("render photo.png --numbers --colours 5 -o numbers.xlsx").contains("40x20 in 5 colours"));
    let (wanted, unstretched) = (folder.fills("numbers.xlsx", "RENDER", (40, 20)), "--size 40 --palette crayons");
    assert!(differences(&wanted, &folder.render(&format!("photo.png {unstretched}"))).len() < 500);
    let (values, (key, top)) = (&folder.values("numbers.xlsx")[0].1, key_of(&folder, "numbers.xlsx"));
    let colours: BTreeMap<&String, u32> = key.iter().map(|(number, colour, ..)| (number, *colour)).collect();
    let row = |row: usize| (0..40).map(|col| Some(colours[&values[&(top + row, col)]])).collect();
    assert_eq!((0..20).map(row).collect::<Image>(), wanted);
    let plain = "black grey white brown tan peach red orange yellow green blue purple pink";
    for (_, colour, name, count) in &key {
        assert_eq!(*count, format!("{} cells", wanted.concat().iter().filter(|&&own| own == Some(*colour)).count()));
        assert!(plain.split(' ').any(|word| word == name.trim_start_matches("light ")), "{name}");
    }
    if let Some((pages, share)) = printed_pages(&folder, "numbers") {
        assert!(pages.len() == 1 && pages[0].contains("Name") && share > 0.75, "{pages:?}, {share}");
    }
}

#[test]
fn a_large_chart_takes_more_pages_and_not_smaller_digits() {
    let folder = Folder::new();
    photo(150, 200).save(folder.path("photo.png")).unwrap();
    let said = folder.ok("render photo.png --numbers --size 60 -o numbers.xlsx");
    let Some((pages, _)) = printed_pages(&folder, "numbers") else { return };
    assert!(pages.len() > 1 && said.contains(&format!("on {} pages", pages.len())), "{said}");
    assert!(pages.iter().all(|page| page.contains("cells")), "each page has the key");
    let xml = printed(&folder.program("pdftohtml", "-xml -zoom 1 -stdout saved/numbers.pdf").output().unwrap());
    let sizes = xml.split(" size=\"").skip(1).map(|rest| rest.split('"').next().unwrap().parse::<u32>().unwrap());
    assert_eq!(sizes.min(), Some(8));
}

#[test]
fn a_palette_files_names_are_in_the_key() {
    let folder = Folder::new();
    photo(60, 40).save(folder.path("photo.png")).unwrap();
    folder.write("box.gpl", "GIMP Palette\n0 0 90\tMidnight\n250 240 90\tLemon curd\n");
    folder.ok("render photo.png --numbers --palette box.gpl -o numbers.xlsx");
    let names: Vec<String> = key_of(&folder, "numbers.xlsx").0.into_iter().map(|entry| entry.2).collect();
    assert_eq!(names, ["Midnight", "Lemon curd"]);
}

#[test]
fn each_sums_answer_is_in_the_key_beside_its_regions_colour() {
    let folder = Folder::new();
    photo(90, 60).save(folder.path("photo.png")).unwrap();
    folder.write("quiz.csv", "Question,Answer\n{a=1..9}+{b=1..9},{a+b}\n");
    folder.ok("render photo.png --numbers --questions quiz.csv --size 18 -o sums.xlsx");
    let (finished, (key, top)) = (folder.fills("sums.xlsx", "RENDER", (18, 12)), key_of(&folder, "sums.xlsx"));
    let sums = folder.values("sums.xlsx").remove(0).1.split_off(&(top, 0));
    assert!(sums.len() >= 24);
    for ((row, col), sum) in sums {
        let answer = sum.split('+').map(|term| term.parse::<u32>().unwrap()).sum::<u32>().to_string();
        let listed = key.iter().filter(|entry| entry.3.split(',').any(|own| own.trim() == answer));
        assert_eq!(listed.map(|entry| Some(entry.1)).collect::<Vec<_>>(), [finished[row - top][col]], "{sum}");
    }
}

#[test]
fn plain_sums_are_all_asked_beside_templates_and_a_wrong_one_is_noted() {
    let folder = Folder::new();
    photo(90, 60).save(folder.path("photo.png")).unwrap();
    folder.write("quiz.csv", "Question,Answer\n{a=2..9}x{b=2..9},{a*b}\n6 x 7,43\n11 x 11,121\n");
    let said = folder.ok("render photo.png --numbers --questions quiz.csv --size 18 --colours 2 -o sums.xlsx");
    assert!(said.contains("comes to 42"), "{said}");
    let texts: Vec<String> = folder.values("sums.xlsx").remove(0).1.into_values().collect();
    assert!(texts.contains(&"6 x 7".into()) && texts.contains(&"11 x 11".into()), "{texts:?}");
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

proptest::proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_chart_of_any_size_has_every_cell(width in 2..130usize, height in 2..90usize, asks: bool) {
        let folder = Folder::new();
        photo(260, 180).save(folder.path("photo.png")).unwrap();
        folder.write("quiz.csv", "{a=1..9}+{b=1..9},{a+b}\n");
        let questions = if asks { "--questions quiz.csv" } else { "" };
        folder.ok(&format!("render photo.png --numbers --size {width}x{height} {questions} -o chart.xlsx"));
        let digits = folder.values("chart.xlsx").remove(0).1.into_values().filter(|text| text.parse::<u8>().is_ok());
        proptest::prop_assert!(asks || digits.count() >= width * height);
    }
}
