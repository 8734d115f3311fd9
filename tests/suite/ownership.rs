//! Work that a user did on one of our sheets is never replaced, and a plain save is not work.

use umya_spreadsheet as umya;

use crate::support::*;

/// Each kind of workbook in `tests/release/written`, and the call that wrote it from the files in `stored`.
fn kinds() -> Vec<(String, String)> {
    let table = std::fs::read_to_string(project("tests/release/written.tsv")).unwrap();
    table.lines().map(|line| line.split_once('\t').unwrap()).map(|(name, line)| (name.into(), line.into())).collect()
}

fn with_stored_files() -> Folder {
    let folder = Folder::new();
    for entry in std::fs::read_dir(project("tests/release/stored")).unwrap().map(Result::unwrap) {
        folder.copy_in(entry.path().to_str().unwrap(), entry.file_name().to_str().unwrap());
    }
    folder
}

/// Writes one kind of workbook as `new-NAME`. Gives that name and the call.
fn written(folder: &Folder, name: &str) -> (String, String) {
    let (_, line) = kinds().into_iter().find(|(own, _)| own == name).unwrap();
    folder.ok(&format!("{line} -o new-{name}"));
    (format!("new-{name}"), line)
}

type Edit = fn(&mut umya::Worksheet);

/// Saves a workbook as `book.xlsx` through another program, with one sheet edited.
fn save_edited(folder: &Folder, name: &str, sheet: &str, edit: Edit) {
    let mut book = umya::reader::xlsx::read(folder.path(name)).unwrap();
    edit(book.sheet_by_name_mut(sheet).unwrap());
    umya::writer::xlsx::write(&book, folder.path("book.xlsx")).unwrap();
}

/// Copies a workbook to `book.xlsx` with some XML after the cells of its first sheet.
fn add_after_cells(folder: &Folder, name: &str, xml: &str) {
    folder.write("book.xlsx", folder.read(name));
    folder.edit_parts("book.xlsx", |part, text| {
        if !part.ends_with("/sheet1.xml") {
            return text;
        }
        text.replace("<sheetData/>", "<sheetData></sheetData>").replace("</sheetData>", &format!("</sheetData>{xml}"))
    });
}

/// XML that a user's work adds to a sheet, with what we call it.
const ADDITIONS: [(&str, &str); 7] = [
    (r#"<mergeCells><mergeCell ref="AA1:AB1"/></mergeCells>"#, "merged cells"),
    (
        r#"<dataValidations><dataValidation type="list" sqref="AA1"><formula1>"a,b"</formula1></dataValidation></dataValidations>"#,
        "data validation",
    ),
    (r#"<hyperlinks><hyperlink ref="AA1" location="A1"/></hyperlinks>"#, "links"),
    (
        r#"<conditionalFormatting sqref="AA1"><cfRule type="cellIs" priority="999" operator="equal"><formula>1</formula></cfRule></conditionalFormatting>"#,
        "conditional formats",
    ),
    (r#"<autoFilter ref="AA1:AA9"/>"#, "filters"),
    (r#"<sheetProtection sheet="1"/>"#, "protection"),
    (
        r#"<extLst><ext xmlns:x14="urn:x14"><x14:sparklineGroups><x14:sparkline/></x14:sparklineGroups></ext></extLst>"#,
        "objects",
    ),
];

/// Formats that a user gives to a sheet, with what we may call them.
const FORMATS: [(Edit, &str); 3] = [
    (|sheet| sheet.style_mut("AA1").borders_mut().top_mut().set_border_style("thin"), "borders"),
    (
        |sheet| _ = sheet.column_dimension_mut("ZZ").style_mut().set_background_color("FFFF0000"),
        "whole rows or columns",
    ),
    (|sheet| _ = sheet.style_mut("AA1").set_background_color("FFFF0000"), "fills"),
];

fn assert_refused(folder: &Folder, line: &str, parts: &[&str]) {
    for output in ["-o", "--into"] {
        folder.fails(&format!("{line} {output} book.xlsx"), 1, &[parts, &["--force"]].concat());
    }
}

#[test]
fn whatever_is_added_to_one_of_our_sheets_is_work() {
    let folder = with_stored_files();
    for (kind, sheet) in [("render.xlsx", "RENDER"), ("flipbook.xlsx", "Flipbook")] {
        let (name, line) = written(&folder, kind);
        for (xml, what) in ADDITIONS {
            add_after_cells(&folder, &name, xml);
            assert_refused(&folder, &line, &[sheet, what]);
        }
        for (edit, what) in FORMATS {
            save_edited(&folder, &name, sheet, edit);
            assert_refused(&folder, &line, &[sheet, what]);
        }
        folder.ok(&format!("{line} --into book.xlsx --force"));
        folder.ok(&format!("{line} --into book.xlsx"));
    }
}

#[test]
fn a_sheet_in_the_way_is_empty_only_if_it_has_none_of_that() {
    let folder = Folder::new();
    let line = "render room.txt --size 4x4 --into book.xlsx";
    folder.book("empty.xlsx", &[("RENDER", "")]);
    for (xml, what) in ADDITIONS {
        add_after_cells(&folder, "empty.xlsx", xml);
        folder.fails(line, 1, &["RENDER", "in the way", what]);
    }
    for (edit, what) in FORMATS {
        save_edited(&folder, "empty.xlsx", "RENDER", edit);
        folder.fails(line, 1, &["RENDER", "in the way", what]);
    }
    folder.book_with("book.xlsx", |book| {
        let yellow = rust_xlsxwriter::Format::new().set_background_color("#FFFF00");
        book.add_worksheet().set_name("RENDER").unwrap().set_row_format(3, &yellow).unwrap();
    });
    folder.fails(line, 1, &["RENDER", "in the way"]);
    save_edited(&folder, "empty.xlsx", "RENDER", |sheet| _ = sheet.column_dimension_mut("C").set_width(40.0));
    folder.ok(line);
}

#[test]
fn a_recoloured_cell_of_a_compiled_map_is_work() {
    let folder = with_stored_files();
    let (name, line) = written(&folder, "compiled-grid.xlsx");
    let recolourings: [Edit; 2] = [
        |sheet| _ = sheet.style_mut("N5").set_background_color("FFFF0000"),
        // Nearly the colour that it had.
        |sheet| _ = sheet.style_mut("N5").set_background_color("FFFFF2CC"),
    ];
    for edit in recolourings {
        save_edited(&folder, &name, "Play", edit);
        assert_refused(&folder, &line, &["Play", "fills"]);
    }
    let letterings: [Edit; 4] = [
        |sheet| _ = sheet.style_mut("M4").font_mut().set_italic(true),
        |sheet| _ = sheet.style_mut("M4").font_mut().set_name("Courier New"),
        |sheet| sheet.style_mut("M4").alignment_mut().set_wrap_text(true),
        |sheet| sheet.style_mut("M4").alignment_mut().set_text_rotation(45),
    ];
    for edit in letterings {
        save_edited(&folder, &name, "Play", edit);
        assert_refused(&folder, &line, &["Play", "fonts"]);
    }
    folder.write("book.xlsx", folder.read(&name));
    folder.edit_parts("book.xlsx", |_, text| text.replace("+0.0009765625", "+0.1"));
    assert_refused(&folder, &line, &["values"]);
}

#[test]
fn an_edited_chart_is_work_even_if_no_other_part_changed() {
    let folder = with_stored_files();
    let (name, line) = written(&folder, "life.xlsx");
    let edits = [
        ("Live cells", "My colony"),
        ("4A7D37", "FF0000"),
        ("scatterChart", "lineChart"),
        ("<c:xVal>", "<c:trendline/><c:xVal>"),
        ("<c:plotVisOnly", "<c:legend/><c:plotVisOnly"),
        ("formatCode=\"General", "formatCode=\"0.00%"),
        ("Population!$B$", "Population!$A$"),
        ("<c:min val=\"0\"/>", "<c:min val=\"3\"/>"),
        ("<a:rPr lang=\"en-US\"/>", "<a:rPr i=\"1\"/>"),
        ("<a:rPr lang=\"en-US\"/>", "<a:rPr sz=\"2400\"/>"),
        ("<a:rPr lang=\"en-US\"/>", "<a:rPr><a:latin typeface=\"Papyrus\"/></a:rPr>"),
        ("<a:rPr lang=\"en-US\"/>", "<a:rPr><a:solidFill><a:srgbClr val=\"FF0000\"/></a:solidFill></a:rPr>"),
    ];
    for (old, new) in edits {
        folder.write("book.xlsx", folder.read(&name));
        folder
            .edit_parts("book.xlsx", |part, text| if part.contains("charts/") { text.replace(old, new) } else { text });
        assert_refused(&folder, &line, &["Population", "charts"]);
    }
}

#[test]
fn a_number_retyped_as_text_is_work() {
    let folder = with_stored_files();
    let (name, line) = written(&folder, "life.xlsx");
    for sheet in ["Population".to_owned(), folder.sheet_names(&name).remove(0)] {
        save_edited(&folder, &name, &sheet, |sheet| {
            let cell = sheet.cells_mut().into_iter().find(|cell| cell.value_number().is_some()).unwrap();
            cell.set_value_string(cell.value().into_owned());
        });
        assert_refused(&folder, &line, &[&sheet, "values"]);
    }
}

#[test]
fn a_width_a_zoom_or_a_save_by_a_library_is_not_work() {
    let folder = with_stored_files();
    // umya-spreadsheet keeps only one end of a `between` rule, so it does change a compiled tile world.
    for (kind, _) in kinds().into_iter().filter(|(kind, _)| kind != "compiled-tiles.xlsx") {
        let (name, _) = written(&folder, &kind);
        let first_sheet = folder.sheet_names(&name).remove(0);
        save_edited(&folder, &name, &first_sheet, |sheet| {
            sheet.column_dimension_mut("C").set_width(30.0);
            sheet.row_dimension_mut(3).set_height(50.0);
            sheet.sheet_views_mut().sheet_view_list_mut().iter_mut().for_each(|view| _ = view.set_zoom_scale(75));
        });
        folder.ok("render room.txt --size 4x4 -o book.xlsx");
    }
}

#[test]
fn a_save_by_libreoffice_is_not_work() {
    let folder = with_stored_files();
    let mut names: Vec<String> = kinds().iter().map(|(kind, _)| written(&folder, kind).0).collect();
    // Numbers with more digits than a program keeps, some a hair from a whole number.
    folder.ok(&format!("compile '{}' --size 8x6 --heading 45 -o rotunda.xlsx", project("workbooks/segments.xlsx")));
    names.push("rotunda.xlsx".into());
    // So many colours that LibreOffice blurs them.
    let colours: String = (0..200).map(|n| format!("@{:06X},", n * 0x051733 % 0x1000000)).collect();
    let runs = ["compile semicolons.csv --size 8x6", "life board.csv -n 2", "render room.txt"];
    folder.book("colourful.xlsx", &[("Mine", &colours)]);
    // It is not from Excel 2007, which changes what a chart's silence means, and its text is not black.
    folder.edit_parts("colourful.xlsx", |_, text| {
        let text = text.replace("<AppVersion>12.", "<AppVersion>16.");
        text.replace(r#"<a:sysClr val="windowText" lastClr="000000"/>"#, r#"<a:srgbClr val="803010"/>"#)
    });
    for line in runs {
        folder.ok(&format!("{line} --into colourful.xlsx"));
    }
    if !folder.save_in_office(&format!("{} colourful.xlsx", names.join(" ")), "xlsx") {
        return;
    }
    for name in names {
        folder.ok(&format!("render room.txt --size 4x4 -o saved/{name}"));
    }
    folder.write("blurred.xlsx", folder.read("saved/colourful.xlsx"));
    for line in runs {
        folder.ok(&format!("{line} --into saved/colourful.xlsx"));
    }
    save_edited(&folder, "blurred.xlsx", "Play", |sheet| _ = sheet.style_mut("N5").set_background_color("FFFFF2CC"));
    folder.fails(&format!("{} --into book.xlsx", runs[0]), 1, &["Play", "fills"]);
}
