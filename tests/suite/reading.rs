//! One map, in every spelling that people use.

use rust_xlsxwriter::{Color, ConditionalFormatCell, ConditionalFormatCellRule, Format, Formula};

use crate::support::*;

const MAP: &str = "111111111\n1...1...1\n1.P.1.1.1\n1.....1.1\n1.111.1.1\n1.......1\n111111111\n";

fn spelt(separator: &str, [wall, floor, start]: [&str; 3]) -> String {
    respelt(MAP, separator, |c| [wall, floor, start]["1.P".find(c).unwrap()].into())
}

fn assert_is_the_map(folder: &Folder, input: &str) {
    folder.write("clean.txt", MAP);
    let spin = |input| folder.frames(sheetcast::Job::export, input, "look=classic spin=yes frames=4 size=24x40");
    assert_eq!(
        folder.check(input)["walls"],
        MAP.matches('1').count(),
        "{}",
        String::from_utf8_lossy(&folder.read(input))
    );
    assert!(spin(input) == spin("clean.txt"), "{input}");
}

#[test]
fn text_in_any_spelling_is_the_same_map() {
    let folder = Folder::new();
    let symbols = [
        ["1", "0", "P"],
        ["#", ".", "p"],
        ["X", "0", "S"],
        ["w", ".", "v"],
        ["█", ".", "P"],
        ["M", "O", "P"],
        ["W", "P", "S"],
    ];
    for (separator, symbols) in
        ["", ",", ";", "\t", " ", ", "].into_iter().flat_map(|separator| symbols.map(|symbols| (separator, symbols)))
    {
        folder.write("map.txt", spelt(separator, symbols));
        assert_is_the_map(&folder, "map.txt");
    }
    let titled = format!("Mon château\r\n\r\n{}", spelt(";", ["1", "", "P"]).replace('\n', ";\r\n"));
    let utf16 = |bom: &str| format!("{bom}{titled}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let others = [
        spelt("", ["#", " ", "P"]),
        spelt(",", ["wall", "", "Player"]),
        spelt(",", ["\"1\"", "\"0\"", "\" P \""]),
        spelt(",", ["1.0", "0.0", "P"]),
        format!("sep=;\n{titled}"),
        format!("\u{feff}{titled}"),
        format!("9 7\n{MAP}"),
        format!("# level one\n{MAP}\nP is you\n"),
    ];
    for bytes in others
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16("\u{feff}"), encoding_rs::WINDOWS_1252.encode(&titled).0.into_owned()])
    {
        folder.write("map.xls", bytes);
        assert_is_the_map(&folder, "map.xls");
    }
    // Neither Excel nor Notepad leaves the byte order mark out.
    folder.write("map.xls", utf16(""));
    folder.fails("check map.xls", 1, &["saved as UTF-8"]);
}

#[test]
fn a_map_is_found_among_titles_legends_and_rulers() {
    let (folder, map) = (Folder::new(), spelt(",", ["1", "", "P"]));
    let legend = "Legend\n1,wall\nP,player\n0,floor";
    let around: [&[((u32, u16), &str)]; 5] = [
        &[((4, 3), "My first level"), ((5, 13), legend)],
        &[((5, 12), legend)],
        &[((4, 3), "1,2,3,4,5,6,7,8,9"), ((5, 2), "1\n2\n3\n4\n5\n6\n7")],
        &[((4, 3), "A,B,C,D,E,F,G,H,I"), ((5, 12), "0\n1\n2\n3\n4\n5\n6"), ((13, 3), legend)],
        &[((1_048_575, 16_383), "1"), ((4, 3), "@FFFF00,@FFFF00,Level@FFFF00"), ((7, 12), "the door goes here")],
    ];
    for extras in around {
        folder.book_with("map.csv", |book| {
            fill_sheet(book.add_worksheet(), (0, 0), "Notes\nBuy milk,2\nBuy eggs,12");
            let sheet = book.add_worksheet();
            extras.iter().chain([&((5, 3), &*map)]).for_each(|(corner, cells)| fill_sheet(sheet, *corner, cells));
        });
        assert_eq!(
            (&folder.check("map.csv")["range"], &folder.check("map.csv")["start"]),
            (&"D6:L12".into(), &"F8".into()),
            "{extras:?}"
        );
        assert_is_the_map(&folder, "map.csv");
    }
}

#[test]
fn a_ruler_of_long_numbers_is_not_rows_of_a_painted_map() {
    let folder = Folder::new();
    for ruler in
        ["100\n101\n102\n103\n104\n105\n106", "-10\n-14\n-18\n-22\n-26\n-30\n-34", "0.5\n1\n1.5\n2\n2.5\n3\n3.5"]
    {
        folder.book_with("map.xlsx", |book| {
            let sheet = book.add_worksheet();
            fill_sheet(sheet, (0, 0), ruler);
            fill_sheet(sheet, (0, 1), &spelt(",", ["@000000", "", "P"]));
        });
        assert_eq!(folder.check("map.xlsx")["range"], "B1:J7", "{ruler}");
        assert_is_the_map(&folder, "map.xlsx");
    }
}

#[test]
fn doorways_do_not_cut_a_map_in_two() {
    let folder = Folder::new();
    for (map, wall) in [
        ("111.111\n1P....1\n1.....1\n1.....1\n111.111", "1"),
        ("1.111\n1...1\n111.1\n1...1\n1.111", "x"),
        ("11111\n1...1\n.....\n1...1\n11111", "@000000"),
    ] {
        folder.book("map.xlsx", &[("Sheet1", &csv(map).replace('1', wall))]);
        assert_eq!(folder.check("map.xlsx")["walls"], map.matches('1').count(), "{map}");
    }
}

#[test]
fn whole_rows_in_one_cell_and_merged_cells_are_spread() {
    let folder = Folder::new();
    for rows in [
        spelt("", ["1", "0", "P"]),
        spelt("", ["#", " ", "P"]),
        spelt(";", ["1", "0", "P"]),
        csv(MAP).replacen("1,1,1,1,1,1,1,1,1", "111111111", 1),
    ] {
        folder.book("map.xlsx", &[("Sheet1", &rows)]);
        assert_is_the_map(&folder, "map.xlsx");
    }
    folder.book_with("map.xlsx", |book| {
        let sheet = book.add_worksheet();
        fill_sheet(sheet, (0, 0), &csv(MAP));
        sheet
            .merge_range(0, 0, 0, 8, "1", &Format::new())
            .unwrap()
            .merge_range(4, 2, 4, 4, "1", &Format::new())
            .unwrap();
    });
    assert_is_the_map(&folder, "map.xlsx");
}

#[test]
fn paint_alone_makes_walls_that_keep_their_colour() {
    let folder = Folder::new();
    for symbols in [
        ["@00B0F0", "", "P"],
        ["@00B0F0", "@FFFFFF", "P"],
        ["@00B0F0", "@DDDDDD", "start@00FF00"],
        ["@00B0F0", "0", "P"],
    ] {
        folder.book("map.xlsx", &[("Sheet1", &spelt(",", symbols))]);
        assert_is_the_map(&folder, "map.xlsx");
        assert_eq!(folder.frame("map.xlsx", "look=flat pos=1.5,1.5 heading=W")[32][48], Some(0x00B0F0));
    }
    folder.edit_parts("map.xlsx", |_, text| {
        text.replace("</sheetData>", "<row r=\"65536\"><c r=\"IV65536\"><v>1</v></c></row></sheetData>")
    });
    for format in ["ods", "xls"].into_iter().filter(|format| folder.save_in_office("map.xlsx", format)) {
        assert_is_the_map(&folder, &format!("saved/map.{format}"));
        folder.fails(&format!("render map.xlsx --into saved/map.{format}"), 1, &["read-only", "-o"]);
    }
    folder.book_with("map.xlsx", |book| {
        let (sheet, black) = (book.add_worksheet(), Format::new().set_background_color(Color::Black));
        fill_sheet(
            sheet,
            (1, 1),
            &spelt(",", ["@000000", "", "P"])
                .lines()
                .skip(1)
                .take(5)
                .map(|line| line[8..line.len() - 8].to_owned() + "\n")
                .collect::<String>(),
        );
        sheet
            .set_row_format(0, &black)
            .unwrap()
            .set_row_format(6, &black)
            .unwrap()
            .set_column_format(0, &black)
            .unwrap()
            .set_column_format(8, &black)
            .unwrap();
    });
    assert_is_the_map(&folder, "map.xlsx");
    folder.book("map.xlsx", &[("Sheet1", &spelt(",", ["@FF0000", "@FF0000", "@FF0000"]))]);
    folder.fails("render map.xlsx --as grid", 1, &["not a map", "--as picture"]);
}

#[test]
fn paint_is_read_however_it_is_given() {
    let folder = Folder::new();
    folder.book_with("art.xlsx", |book| {
        let sheet = book.add_worksheet();
        fill_sheet(sheet, (0, 0), "@111111,@222222,@333333,7");
        let rule = ConditionalFormatCell::new()
            .set_rule(ConditionalFormatCellRule::GreaterThan(5))
            .set_format(Format::new().set_background_color("#ABCDEF"));
        sheet.add_conditional_format(0, 0, 0, 3, &rule).unwrap();
    });
    folder.edit_parts("art.xlsx", |_, text| {
        let palette = format!(
            "<colors><indexedColors>{}</indexedColors></colors></styleSheet>",
            "<rgbColor rgb=\"00123456\"/>".repeat(64)
        );
        text.replace("rgb=\"FF111111\"", "rgb=\"00111111\"")
            .replace("rgb=\"FF222222\"", "theme=\"0\" tint=\"-0.25\"")
            .replace("rgb=\"FF333333\"", "indexed=\"10\"")
            .replace("</styleSheet>", &palette)
    });
    assert_eq!(folder.render("art.xlsx --as picture"), [[0x111111, 0xBFBFBF, 0x123456, 0xABCDEF].map(Some)]);
}

#[test]
fn paint_too_long_for_a_frame_names_its_range() {
    let folder = Folder::new();
    folder.book_with("art.xlsx", |book| {
        let sheet = book.add_worksheet();
        [0, 20_000].into_iter().for_each(|row| fill_sheet(sheet, (row, 0), "@FF0000"));
    });
    folder.fails("render art.xlsx --as picture", 1, &["art.xlsx", "A1:A20001", "--range"]);
}

#[test]
fn unusual_xml_is_the_same_map() {
    let folder = Folder::new();
    let without_addresses = |text: String| {
        text.split(" r=\"")
            .enumerate()
            .map(|(index, part)| if index == 0 { part } else { part.split_once('"').unwrap().1 })
            .collect()
    };
    let prefixed = |text: String| {
        text.replace('<', "<x:").replace("<x:/", "</x:").replace("<x:?", "<?").replace(" xmlns=", " xmlns:x=")
    };
    let strict = |text: String| {
        text.replace("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml")
            .replace("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument")
    };
    let edits: [(&str, &dyn Fn(String) -> String); 4] = [
        ("sheet1", &without_addresses),
        ("xl/", &prefixed),
        ("", &strict),
        ("sheet1", &|text| text.replace("A1:I7", "A1:XFD1048576")),
    ];
    for (parts, edit) in edits {
        folder.book("map.xlsx", &[("Sheet1", &spelt(",", ["@000000", "0", "P"]))]);
        folder.edit_parts("map.xlsx", |part, text| {
            if part.contains(parts) && !part.contains("theme") && (parts != "xl/" || !part.ends_with("rels")) {
                edit(text)
            } else {
                text
            }
        });
        assert_is_the_map(&folder, "map.xlsx");
        folder.ok("render map.xlsx --into map.xlsx");
        assert_eq!(folder.render("map.xlsx --sheet RENDER"), folder.render("map.xlsx"));
    }
}

#[test]
fn formulas_give_their_stored_results_or_are_named() {
    let folder = Folder::new();
    folder.book_with("map.xlsx", |book| {
        let sheet = book.add_worksheet();
        fill_sheet(sheet, (0, 0), &csv(MAP));
        sheet.write(1, 4, Formula::new("=2-1").set_result("1")).unwrap();
    });
    assert_is_the_map(&folder, "map.xlsx");
    folder.edit_parts("map.xlsx", |_, text| text.replace("</f><v>1</v>", "</f><v/>"));
    folder.fails("render map.xlsx", 1, &["Sheet1!E2", "no stored result"]);
}

#[test]
fn flags_replace_the_guess_and_check_gives_every_problem() {
    let folder = Folder::new();
    folder.write("map.txt", "XXXXX\nX1A.X\nXM.BX\nXXXXX\n");
    let report = folder.check("map.txt --wall X,m --start A --exit B");
    assert_eq!((&report["walls"], &report["start"]), (&15.into(), &"C2".into()));
    folder.book(
        "map.xlsx",
        &[
            ("MAP", &csv(&MAP.replace("1.......1", "1.....P.1"))),
            ("CONFIG", "fov,wide\npalette,/etc/passwd\nforce,yes"),
            ("LEGEND", "Symbol,Kind,Texture\nq,dragon\nr,wall,77"),
        ],
    );
    let problems = folder.check("map.xlsx")["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| format!("{}!{}", problem["sheet"].as_str().unwrap(), problem["cell"].as_str().unwrap()))
        .collect::<Vec<_>>();
    assert_eq!(problems, ["CONFIG!B1", "CONFIG!B2", "CONFIG!B3", "LEGEND!B2", "LEGEND!C3", "MAP!G6"]);
    folder.fails("check map.xlsx", 1, &["the first is at MAP!C3"]);
}

#[test]
fn a_second_map_in_a_text_file_gets_a_note() {
    let folder = Folder::new();
    let map = "#####\n#P..#\n#...#\n#####\n";
    for (text, has_note) in [(format!("{map}\n{map}"), true), (format!("=====\n\n{map}"), false)] {
        folder.write("map.txt", text);
        assert_eq!(folder.check("map.txt")["notes"].to_string().contains("first of 2 levels"), has_note);
    }
}
