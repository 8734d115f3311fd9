//! xlsb workbooks. No program here writes one, so they are put together by record, and LibreOffice is the judge.

use std::io::Write;

use proptest::prelude::*;
use sheetcast::Job;

use crate::support::*;

fn record(kind: usize, body: &[u8]) -> Vec<u8> {
    let spelt = |n: usize| if n < 128 { vec![n as u8] } else { vec![n as u8 | 128, (n >> 7) as u8] };
    [spelt(kind), spelt(body.len()), body.to_vec()].concat()
}

fn numbers(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    numbers(&[text.len() as u32]).into_iter().chain(text.encode_utf16().flat_map(u16::to_le_bytes)).collect()
}

fn list(kind: usize, items: &[Vec<u8>]) -> Vec<u8> {
    [record(kind, &numbers(&[items.len() as u32])), items.concat(), record(kind + 1, &[])].concat()
}

fn rgb(colour: u32) -> [u8; 8] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [5, 255, 0, 0, red, green, blue, 255]
}

/// Style 0 is plain, and style `n` is filled with `colours[n - 1]`. Indexed colour 10 is 123456.
fn styles(colours: &[[u8; 8]]) -> Vec<u8> {
    let fill = |pattern: u32, colour: &[u8; 8]| record(45, &[&numbers(&[pattern])[..], colour, &[0; 56]].concat());
    let fills = [fill(0, &[0; 8]), fill(17, &[0; 8])].into_iter().chain(colours.iter().map(|colour| fill(1, colour)));
    let style = |parent: u32, fill: u32| record(47, &numbers(&[parent, fill << 16, 0, 0x10_1010]));
    let styles: Vec<_> = [0].into_iter().chain((2..).take(colours.len())).map(|fill| style(0, fill)).collect();
    let font = record(43, &[&numbers(&[200, 400, 0])[..], &[0; 9], &text("Arial")].concat());
    let indexed = (0..11).flat_map(|index| record(475, if index == 10 { &[0x12, 0x34, 0x56, 0] } else { &[0; 4] }));
    let palette = [record(473, &[]), record(565, &[]), indexed.collect(), record(566, &[]), record(474, &[])];
    [
        record(278, &[]),
        list(611, &[font]),
        list(603, &fills.collect::<Vec<_>>()),
        list(613, &[record(46, &[0; 51])]),
        list(626, &[style(0xFFFF, 0)]),
        list(617, &styles),
        palette.concat(),
        record(279, &[]),
    ]
    .concat()
}

fn row(number: u32, style: u32) -> Vec<u8> {
    record(0, &[numbers(&[number, style, 300 | u32::from(style > 0) << 30]), vec![0; 5]].concat())
}

fn blank(col: u32, style: u32) -> Vec<u8> {
    record(1, &numbers(&[col, style]))
}

fn sheet(columns: &[Vec<u8>], cells: &[Vec<u8>], merged: &[Vec<u8>]) -> Vec<u8> {
    let head = [record(129, &[]), record(148, &numbers(&[0, 9, 0, 9])), record(390, &[]), columns.concat()];
    let data = [record(391, &[]), record(145, &[]), cells.concat(), record(146, &[])];
    [head.concat(), data.concat(), list(177, merged), record(130, &[])].concat()
}

fn workbook(styles: Vec<u8>, sheet: Vec<u8>) -> Vec<u8> {
    let links = |links: &[(&str, &str)]| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let link = |(kind, target): &(&str, &str)| {
            format!(r#"<Relationship Id="{kind}" Type="{kinds}/{kind}" Target="{target}"/>"#)
        };
        let links: String = links.iter().map(link).collect();
        format!(
            r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>"#
        )
    };
    let types = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="bin" ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"/><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/></Types>"#;
    let listed = record(156, &[numbers(&[0, 1]), text("worksheet"), text("Art")].concat());
    let main = [record(131, &[]), record(143, &[]), listed, record(144, &[]), record(157, &[0; 26]), record(132, &[])];
    let parts: [(&str, Vec<u8>); 6] = [
        ("[Content_Types].xml", types.into()),
        ("_rels/.rels", links(&[("officeDocument", "xl/workbook.bin")]).into()),
        ("xl/_rels/workbook.bin.rels", links(&[("worksheet", "worksheets/art.bin"), ("styles", "styles.bin")]).into()),
        ("xl/workbook.bin", main.concat()),
        ("xl/styles.bin", styles),
        ("xl/worksheets/art.bin", sheet),
    ];
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(vec![]));
    for (name, bytes) in parts {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A picture of 4×3 that is painted in every way that the format has.
fn painted() -> [Vec<u8>; 2] {
    let [tint_low, tint_high] = (-8192i16).to_le_bytes();
    let darker_white = [5, 255, tint_low, tint_high, 255, 255, 255, 255];
    let colours = [rgb(0xFF0000), [2, 10, 0, 0, 0, 0, 0, 0], darker_white, rgb(0x00FF00), rgb(0x0000FF)];
    let seven = record(2, &numbers(&[1, 2, 7 << 2 | 2]));
    let short_blank = record(12, &numbers(&[3]));
    let cells = [row(0, 0), blank(0, 1), seven, short_blank, row(1, 4), blank(1, 0), row(2, 0), blank(0, 1)];
    let (column, merged) = (record(60, &[numbers(&[3, 3, 2560, 5]), vec![0; 2]].concat()), numbers(&[2, 2, 0, 1]));
    [styles(&colours), sheet(&[column], &cells, &[record(176, &merged)])]
}

#[test]
fn paint_is_read_as_libreoffice_reads_it() {
    let (folder, [styles, sheet]) = (Folder::new(), painted());
    folder.write("art.xlsb", workbook(styles, sheet));
    let [red, green, blue] = [0xFF0000, 0x00FF00, 0x0000FF].map(Some);
    let wanted = [[red, Some(0x123456), Some(0xBFBFBF), blue], [green, None, green, green], [red, red, None, blue]];
    assert_eq!(folder.render("art.xlsb --as picture"), wanted);
    folder.fails("render room.txt --into art.xlsb", 1, &["xlsb files are read-only"]);
    if folder.save_in_office("art.xlsb", "xlsx") {
        assert_eq!(folder.render("saved/art.xlsx --as picture --range A1:D3"), wanted);
    }
}

#[test]
fn records_after_the_last_cell_are_no_cells() {
    let (folder, [styles, sheet]) = (Folder::new(), painted());
    folder.write("plain.xlsb", workbook(styles.clone(), sheet.clone()));
    let (body, end) = sheet.split_at(sheet.len() - record(130, &[]).len());
    folder.write("longer.xlsb", workbook(styles, [body, &row(7, 0), &blank(7, 1), end].concat()));
    assert_eq!(folder.render("longer.xlsb --as picture"), folder.render("plain.xlsb --as picture"));
}

#[test]
fn a_map_of_paint_and_text_is_the_same_map() {
    let (folder, mut cells) = (Folder::new(), vec![]);
    for (number, line) in (3..).zip(ROOM.lines()) {
        cells.push(row(number, 0));
        cells.extend((2..).zip(line.chars()).filter_map(|(col, symbol)| match symbol {
            'P' => Some(record(6, &[numbers(&[col, 0]), text("P")].concat())),
            _ => (symbol != '.').then(|| blank(col, 1)),
        }));
    }
    folder.write("map.xlsb", workbook(styles(&[rgb(0x00B0F0)]), sheet(&[], &cells, &[])));
    assert_eq!(folder.check("map.xlsb")["start"], "E6");
    assert_eq!(
        folder.frame("map.xlsb", "look=classic heading=10"),
        folder.frame("room.txt", "look=classic heading=10")
    );
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn any_painted_cells_come_back(picture in prop::collection::vec(prop::collection::vec(1..=3u32, 5), 1..5)) {
        let (folder, colours) = (Folder::new(), [0x102030, 0xA0B0C0, 0xFF8000]);
        let cells = (0..).zip(&picture).flat_map(|(number, styles)| {
            [row(number, 0)].into_iter().chain((200..).zip(styles).map(|(col, &style)| blank(col, style)))
        });
        folder.write("art.xlsb", workbook(styles(&colours.map(rgb)), sheet(&[], &cells.collect::<Vec<_>>(), &[])));
        let wanted: Image = picture.iter().map(|row| row.iter().map(|&style| Some(colours[style as usize - 1])).collect()).collect();
        prop_assert_eq!(folder.frame("art.xlsb", "as=picture"), wanted);
    }

    #[test]
    fn damaged_records_give_a_frame_or_a_problem(changes in prop::collection::vec((0..2usize, any::<prop::sample::Index>(), any::<u8>()), 1..6)) {
        let (folder, mut parts) = (Folder::new(), painted());
        changes.iter().for_each(|(part, place, byte)| *place.get_mut(&mut parts[*part]) = *byte);
        let [styles, sheet] = parts;
        folder.write("art.xlsb", workbook(styles, sheet));
        match Job::render(folder.path("art.xlsb")).set("as", "picture").unwrap().film() {
            Ok(film) => prop_assert_eq!(film.frames().count(), 1),
            Err(problem) => prop_assert!(problem.to_string().contains("art.xlsb")),
        }
    }
}
