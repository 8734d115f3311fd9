//! Formulas keep to the forms that every spreadsheet program works out alike.

use calamine::Reader;

use crate::support::*;

/// In the documentation of Excel 2016, LibreOffice and Google Sheets alike.
pub const FUNCTIONS: &str = "ABS AND ATAN ATAN2 CHAR CODE COUNTIF FIND FREQUENCY IF IFERROR INDEX INT ISERROR ISNUMBER LARGE LEN LOWER MATCH MAX \
    MEDIAN MID MIN MOD NOT OR REPLACE REPT SIGN SMALL SQRT SUBSTITUTE SUM SUMPRODUCT TRIM UNICODE VALUE";
/// Where a range means the same with and without dynamic arrays, outside `SUMPRODUCT`.
const TAKE_RANGES: [&str; 7] = ["INDEX", "SUM", "MIN", "MAX", "SMALL", "COUNTIF", "MATCH"];
/// What may stand between `SUMPRODUCT` and a range; the empty name is a bracket. In older Excel, Gnumeric or IronCalc,
/// any other function is given one cell of the range.
const TAKE_ARRAYS: [&str; 4] = ["", "SUMPRODUCT", "LARGE", "FREQUENCY"];
/// Each with the argument, from 0, that IronCalc or Gnumeric refuses if it is a single cell.
const NEED_SEVERAL_CELLS: [(&str, usize); 6] =
    [("INDEX", 0), ("SMALL", 0), ("COUNTIF", 0), ("MATCH", 1), ("FREQUENCY", 0), ("FREQUENCY", 1)];
/// Excel's limits.
const MAX_CHARACTERS: usize = 8192;
const MAX_QUOTED_CHARACTERS: usize = 255;
const MAX_NESTING: usize = 64;

/// A function or bracket that is not yet closed.
struct Call<'a> {
    name: &'a str,
    argument: usize,
}

/// `wide_names` are the defined names that have several cells.
fn is_range(piece: &str, wide_names: &[String]) -> bool {
    let mut words = piece.split(|c: char| !c.is_ascii_alphanumeric() && !"!$:_".contains(c));
    words.any(|word| match word.rsplit('!').next().unwrap().split_once(':') {
        Some((first, last)) => first.replace('$', "") != last.replace('$', ""),
        None => wide_names.iter().any(|name| name == word),
    })
}

/// What is wrong with a range in this piece of a formula, if anything.
fn range_fault(piece: &str, open: &[Call]) -> Option<&'static str> {
    if let Some(depth) = open.iter().position(|call| call.name == "SUMPRODUCT") {
        let is_array_all_the_way = open[depth..].iter().all(|call| TAKE_ARRAYS.contains(&call.name));
        return (!is_array_all_the_way).then_some("a function of one value, given a range");
    }
    let is_whole_argument = !piece.contains(['+', '-', '*', '/', '^', '&', '<', '>', '=']);
    let takes_range = open.last().is_some_and(|call| TAKE_RANGES.contains(&call.name));
    (!is_whole_argument || !takes_range).then_some("a bare range")
}

/// The first thing in a formula that some program would refuse or work out differently.
fn fault(formula: &str, wide_names: &[String], may_use_clock: bool) -> Option<&'static str> {
    let has_long_text = formula.split('"').skip(1).step_by(2).any(|text| text.len() > MAX_QUOTED_CHARACTERS);
    if formula.len() > MAX_CHARACTERS || has_long_text {
        return Some("too long");
    }
    let code: String = formula.split('"').step_by(2).collect();
    if code.contains(['{', '@', '#']) {
        return Some("array syntax");
    }
    let mut open: Vec<Call> = vec![];
    for piece in code.split_inclusive(['(', ')', ',']) {
        if is_range(piece, wide_names) {
            if let Some(fault) = range_fault(piece, &open) {
                return Some(fault);
            }
        } else if open.last().is_some_and(|call| NEED_SEVERAL_CELLS.contains(&(call.name, call.argument))) {
            return Some("one cell for a range");
        }
        if let Some(before) = piece.strip_suffix('(') {
            let name = before.rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap();
            let is_known = FUNCTIONS.split_whitespace().any(|known| known == name) || name == "NOW" && may_use_clock;
            if !name.is_empty() && !is_known {
                return Some("an unknown function");
            }
            open.push(Call { name, argument: 0 });
            if open.len() > MAX_NESTING {
                return Some("too deep");
            }
        } else if piece.ends_with(')') {
            open.pop();
        } else if let Some(call) = open.last_mut() {
            call.argument += 1;
        }
    }
    None
}

#[test]
fn the_forms_on_which_programs_differ_are_noticed() {
    let (of_one_value, one_cell) = (Some("a function of one value, given a range"), Some("one cell for a range"));
    for (formula, wanted) in [
        ("INDEX(Keys,1)", None),
        ("SUMPRODUCT(LARGE((A1:A9<2)*B1,1))", None),
        ("INDEX(Generation,1)", one_cell),
        ("INDEX(Reel!$A$3:$A$3,1)", one_cell),
        ("SMALL(Cover!B$3,1)", one_cell),
        ("MATCH(2,A1,0)", one_cell),
        ("SUMPRODUCT(MAX(A1:A9*2))", of_one_value),
        ("SUMPRODUCT(2*ABS((A1:A9-1)*2))", of_one_value),
        ("SUMPRODUCT(ISERROR(FIND(\"|\"&A1:A9,B1))*1)", of_one_value),
        ("SUMPRODUCT(IF(A1:A9>0,1,0))", of_one_value),
        ("SUM(A1:A9*2)", Some("a bare range")),
        ("LEN(Keys)", Some("a bare range")),
        ("XLOOKUP(1,2,3)", Some("an unknown function")),
        ("NOW()", Some("an unknown function")),
    ] {
        assert_eq!(fault(formula, &["Keys".into()], false), wanted, "{formula}");
    }
}

#[test]
fn every_formula_is_portable_and_has_a_result() {
    let folder = Folder::new();
    let compiled = ["dungeon", "segments", "life", "tiles", "match"].map(|kind| {
        format!("compile '{}' --size 24x16 -n 3 --projection angle", project(&format!("workbooks/{kind}.xlsx")))
    });
    folder.write("cell.csv", "1\n");
    folder.ok("new quiz -o quiz.xlsx");
    folder.write("one.csv", "Question,Answer\n1+1,2\n");
    for kind in ["dungeon", "segments", "tiles"] {
        folder.copy_in(&project(&format!("workbooks/{kind}.xlsx")), &format!("{kind}.xlsx"));
    }
    let others = [
        "compile dungeon.xlsx --game --size 24x16",
        "compile segments.xlsx --game --size 24x16",
        "compile dungeon.xlsx --heights=no --size 24x16",
        "compile segments.xlsx --heights=no --size 24x16",
        "compile tiles.xlsx --game --size 24x16",
        "mystery room.txt --questions quiz.xlsx",
        "mystery room.txt --questions one.csv --key-only",
        "export room.txt --flipbook",
        // The smallest of their kinds, in which ranges shrink to one cell.
        "export room.txt --spin --frames 1 --size 24x16 --flipbook",
        "compile cell.csv --as life -n 0 --edge wrap --size 1x1",
    ];
    for line in compiled.into_iter().chain(others.map(String::from)) {
        folder.ok(&format!("{line} -o book.xlsx"));
        assert_eq!(folder.faults("book.xlsx").unwrap_or_default(), [""; 0]);
        let mut book: calamine::Xlsx<_> = calamine::open_workbook(folder.path("book.xlsx")).unwrap();
        let wide_names: Vec<String> =
            book.defined_names().iter().filter(|name| is_range(&name.1, &[])).map(|name| name.0.clone()).collect();
        let may_use_clock = line.contains("flipbook") || line.contains("life");
        let mut count = 0;
        for name in book.sheet_names() {
            let mut cells = book.worksheet_cells_reader(&name).unwrap();
            while let Some(cell) = cells.next_cell_with_formula().unwrap() {
                let Some(formula) = cell.formula else { continue };
                // A turn's formulas are filled down a thousand rows.
                if name == "Turns" && cell.pos.0 > 6 {
                    break;
                }
                assert_eq!(fault(&formula, &wide_names, may_use_clock), None, "{line}: {formula}");
                assert!(matches!(cell.value, calamine::DataRef::Float(_) | calamine::DataRef::String(_)), "{formula}");
                count += 1;
            }
        }
        assert!(count > 0, "{line} wrote no formula");
    }
}
