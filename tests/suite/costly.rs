//! A small file that asks for gigabytes gets an answer, or a refusal that names the place and the limit.

use std::io::{Cursor, Write};

use sheetcast::{Fault, Job};

use crate::support::*;

const LIMIT: &str = "for a file of this size";

/// Writes `book.xlsx`, with the room on `MAP` and a 1 in L1, and with `xml` after the sheet's cells.
fn room_with(folder: &Folder, xml: &str) {
    folder.book("book.xlsx", &[("MAP", &csv(ROOM).replacen('\n', ",,,,,1\n", 1))]);
    folder.edit_parts("book.xlsx", |_, text| text.replace("</sheetData>", &format!("</sheetData>{xml}")));
}

pub fn write_ods(folder: &Folder, tables: &str) {
    let mut zip = zip::ZipWriter::new(Cursor::new(vec![]));
    let content = format!("<document-content>{tables}</document-content>");
    for (name, text) in [("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", &content)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    folder.write("book.ods", zip.finish().unwrap().into_inner());
}

fn repeated_table(name: &str, side: usize, cell: &str) -> String {
    format!(
        r#"<table name="{name}"><table-row number-rows-repeated="{side}">
        <table-cell number-columns-repeated="{side}"><p>{cell}</p></table-cell></table-row></table>"#
    )
}

fn xls_record(kind: u16, body: &[u8]) -> Vec<u8> {
    [&kind.to_le_bytes()[..], &(body.len() as u16).to_le_bytes(), body].concat()
}

/// Writes `book.xls`, with one shared text, and with one sheet in which each of `places` holds that text.
pub fn write_xls(folder: &Folder, text: &str, places: impl Iterator<Item = (u16, u16)>) {
    let begin = |section: u8| xls_record(0x0809, &[0, 6, section, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let end = xls_record(0x000A, &[]);
    let length = (text.len() as u16).to_le_bytes();
    let texts = xls_record(0x00FC, &[&[1, 0, 0, 0, 1, 0, 0, 0][..], &length, &[0], text.as_bytes()].concat());
    let head = |start: usize| {
        let sheet = xls_record(0x0085, &[&(start as u32).to_le_bytes()[..], b"\0\0\x03\0MAP"].concat());
        [begin(0x05), sheet, texts.clone(), end.clone()].concat()
    };
    let cell =
        |(row, col): (u16, u16)| xls_record(0x00FD, &[&row.to_le_bytes()[..], &col.to_le_bytes(), &[0; 6]].concat());
    let mut stream = [head(head(0).len()), begin(0x10), places.flat_map(cell).collect(), end.clone()].concat();
    // A shorter stream is stored in another way, which no spreadsheet program uses.
    stream.resize(stream.len().max(4096), 0);
    let mut file = cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(vec![])).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    folder.write("book.xls", file.into_inner().into_inner());
}

#[test]
fn a_map_beside_a_huge_merged_range_is_read() {
    let folder = Folder::new();
    room_with(&folder, r#"<mergeCells><mergeCell ref="L1:XFD1048576"/></mergeCells>"#);
    assert_eq!(folder.render("book.xlsx"), folder.render("room.txt"));
    assert!(folder.ok("check book.xlsx").contains("MAP!L1:XFD1048576 is huge"));
}

#[test]
fn merged_ranges_add_up() {
    let folder = Folder::new();
    room_with(&folder, &format!("<mergeCells>{}</mergeCells>", r#"<mergeCell ref="L1:ALW1000"/>"#.repeat(60)));
    folder.fails("render book.xlsx", 1, &["book.xlsx, MAP!L1:ALW1000", "merged", LIMIT]);
    let problem = Job::render(folder.path("book.xlsx")).film().err().unwrap();
    assert_eq!(problem.fault(), Fault::Limit);
}

#[test]
fn fills_of_whole_columns_count_as_the_cells_that_they_fill() {
    let folder = Folder::new();
    folder.book_with("book.xlsx", |book| {
        let sheet = book.add_worksheet();
        sheet
            .set_column_range_format(0, 16_383, &rust_xlsxwriter::Format::new().set_background_color("FF0000"))
            .unwrap();
        for step in 0..80 {
            sheet.write(step * 200, step as u16 * 200, 1).unwrap();
        }
    });
    folder.fails("render book.xlsx", 1, &["Sheet1!A1:", "whole rows and columns", LIMIT]);
}

#[test]
fn thousands_of_rules_on_a_whole_sheet_are_applied() {
    let folder = Folder::new();
    let rule = r#"<cfRule type="cellIs" operator="equal" priority="1"><formula>7</formula></cfRule>"#;
    let ranges = "A1:XFD1048576 ".repeat(20_000);
    room_with(
        &folder,
        &format!(r#"<conditionalFormatting sqref="{ranges}">{}</conditionalFormatting>"#, rule.repeat(20_000)),
    );
    assert_eq!(folder.render("book.xlsx"), folder.render("room.txt"));
}

#[test]
fn rules_that_would_take_minutes_are_refused() {
    let folder = Folder::new();
    folder.book("book.xlsx", &[("MAP", &format!("{}\n", "1,".repeat(100)).repeat(100))]);
    let ranges = "A1:XFD1048576 ".repeat(60_000);
    let rules = format!(r#"<conditionalFormatting sqref="{ranges}"><cfRule type="cellIs"/></conditionalFormatting>"#);
    folder.edit_parts("book.xlsx", |_, text| text.replace("</sheetData>", &format!("</sheetData>{rules}")));
    folder.fails("render book.xlsx", 1, &["MAP!A1:XFD1048576", "conditional formats", LIMIT]);
}

#[test]
fn sheets_that_share_a_part_each_pay_for_it() {
    let folder = Folder::new();
    room_with(&folder, &" ".repeat(8 << 20));
    let sheets: String = (2..40).map(|n| format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="rId1"/>"#)).collect();
    folder.edit_parts("book.xlsx", |_, text| text.replace("</sheets>", &format!("{sheets}</sheets>")));
    assert_eq!(folder.render("book.xlsx"), folder.render("room.txt"));
    folder.edit_parts("book.xlsx", |_, text| text.replace(r#"name="MAP""#, r#"name="S1""#));
    folder.fails("render book.xlsx", 1, &["sheet S8", "unpacked size", LIMIT]);
}

#[test]
fn what_is_held_whole_must_be_in_proportion_to_its_file() {
    let folder = Folder::new();
    room_with(&folder, "");
    folder.edit_parts("book.xlsx", |_, text| text.replace("<fonts", &format!("{}<fonts", "<a/>".repeat(5 << 20))));
    folder.fails("render book.xlsx", 1, &["styles.xml", LIMIT]);

    let mut packer = flate2::write::GzEncoder::new(vec![], flate2::Compression::fast());
    packer.write_all(&vec![b'1'; 17 << 20]).unwrap();
    folder.write("map.txt.gz", packer.finish().unwrap());
    folder.fails("render map.txt.gz", 1, &["16 MB", "unpack it"]);
}

#[test]
fn one_long_text_in_many_cells_counts_each_time() {
    let folder = Folder::new();
    folder.book("book.xlsx", &[("MAP", &format!("{}\n", "1.".repeat(16_000)).repeat(300))]);
    folder.fails("render book.xlsx", 1, &["MAP!A1", "typed in one cell", LIMIT]);
    write_ods(&folder, &repeated_table("S", 1000, &"long ".repeat(1000)));
    folder.fails("render book.ods", 1, &["S!A1:ALL1000", LIMIT]);
    write_xls(&folder, &"x".repeat(8000), (0..20_000).map(|row| (row, 0)));
    folder.fails("render book.xls", 1, &["text in its cells", LIMIT]);
}

#[test]
fn ods_repeats_add_up_over_the_sheets() {
    let folder = Folder::new();
    let tables: String = (1..=50).map(|number| repeated_table(&format!("S{number}"), 2000, "1")).collect();
    write_ods(&folder, &tables);
    folder.fails("render book.ods", 1, &["book.ods, S3!A1:BXX2000", "repeated", LIMIT]);
    write_ods(&folder, &repeated_table("S", 1, &r#"<s c="256"/>"#.repeat(600_000)));
    folder.fails("render book.ods", 1, &["S!A1", "text", LIMIT]);
    write_ods(&folder, &"<table/>".repeat(10_000));
    folder.fails("render book.ods", 1, &["sheets", LIMIT]);
}

#[test]
fn a_board_of_repeats_may_be_2048_a_side() {
    let folder = Folder::new();
    write_ods(&folder, &repeated_table("start", 2048, "1"));
    assert_eq!(folder.check("book.ods --range A1:BZT2048")["alive"], 2048 * 2048);
}

#[test]
fn two_far_cells_of_an_xls_are_not_held_densely() {
    let folder = Folder::new();
    write_xls(&folder, "1", [(0, 0), (65_535, 255)].into_iter());
    folder.fails("render book.xls", 1, &["book.xls", "16777216 cells", "save it as xlsx"]);
}

#[test]
fn a_few_cells_cannot_span_a_huge_map() {
    let folder = Folder::new();
    folder.book("book.xlsx", &[("MAP", &csv(ROOM)), ("CONFIG", "range,A1:KZZ8000")]);
    folder.fails("render book.xlsx", 1, &["MAP!A1:KZZ8000", LIMIT, "--range"]);
}

#[test]
fn a_pattern_is_in_proportion_to_its_file() {
    let folder = Folder::new();
    for (body, cause) in [("268435455o!", "live cells"), ("30000000o!", "spreads over")] {
        folder.write("a.rle", format!("x = 0, y = 0\n{body}"));
        for output in ["b.rle", "b.png", "b.xlsx"] {
            folder.fails(&format!("life a.rle -n 1 --last -o {output}"), 1, &["a.rle, line 2", cause, LIMIT]);
        }
    }
    folder.write("a.rle", "x = 3, y = 1, rule = B3/S23:T60000,60000\n3o!");
    folder.fails("life a.rle -n 1 -o b.rle", 1, &["60000x60000", LIMIT]);
}

#[test]
fn a_long_row_and_far_apart_cells_are_run() {
    let folder = Folder::new();
    folder.write("row.rle", "x = 0, y = 0\n1000000o!");
    folder.ok("life row.rle -n 1 -o next.rle");
    assert!(folder.read("next.rle").ends_with(b"\n999998o$999998o$999998o!\n"));
    folder.write("far.lif", "#Life 1.06\n-2000000000 -2000000000\n2000000000 2000000000\n");
    assert!(folder.ok("life far.lif -o next.rle").contains("0 alive"));
}

#[test]
fn a_long_run_needs_a_flag_and_not_only_a_file() {
    let folder = Folder::new();
    folder.book("frames.xlsx", &[("MAP", &csv(ROOM)), ("CONFIG", "size,8000x8000\nframes,1000")]);
    folder.fails("export frames.xlsx", 1, &["CONFIG!B1", "1000 frames of 8000x8000", LIMIT, "--frames"]);
    folder.ok("export frames.xlsx --size 8x8 -o small.gif --scale 1");
    folder.book("board.xlsx", &[("start", "1,1,1"), ("CONFIG", "generations,10000000")]);
    folder.fails("render board.xlsx", 1, &["CONFIG!B1", "10000000 generations", LIMIT, "--generations"]);
    folder.ok("render board.xlsx -n 100");
    folder.write("wide.rle", "x = 8000, y = 8000\n3o!");
    folder.fails("life wide.rle", 1, &["wide.rle", "51 frames", LIMIT]);
    folder.ok("life wide.rle --size 16x16");
}

#[test]
fn borders_are_not_sought_among_millions_of_columns() {
    let folder = Folder::new();
    folder.book_with("book.xlsx", |book| {
        let boxed = rust_xlsxwriter::Format::new().set_border(rust_xlsxwriter::FormatBorder::Thin);
        book.add_worksheet().set_name("start").unwrap().write_with_format(2, 2, 1, &boxed).unwrap();
    });
    let columns = format!("<cols>{}</cols><sheetData>", r#"<col min="1" max="16384" width="3"/>"#.repeat(3000));
    folder.edit_parts("book.xlsx", |_, text| text.replace("<sheetData>", &columns));
    assert_eq!(folder.check("book.xlsx")["alive"], 1);
}

#[test]
fn a_tiled_map_of_tiny_tiles_is_refused() {
    let folder = Folder::new();
    folder.write("a.tmx", r#"<map orientation="orthogonal" width="8000" height="8000" tilewidth="1" tileheight="1"/>"#);
    folder.fails("render a.tmx", 1, &["a.tmx", "tiles", LIMIT]);
}
