//! Files that were drawn for something else, against their model-labelled contents.

use crate::support::*;

#[test]
fn most_need_no_flag() {
    let (folder, Some(samples)) = (Folder::new(), shared("samples/strangers")) else { return };
    for (file, facts) in [
        ("life-with-shapes-beside.xlsm", "kind=life range=A1:AD30 alive=45"),
        ("life-with-a-library.xlsm", "kind=life sheet=GOL range=B2:Z25 alive=41"),
        ("borders-and-distances.xlsx", "kind=segments range=X2:AC14"),
        ("pac-man-numbered-corridors.xlsx", "range=C3:AH34 walls=712"),
        ("pac-man-pellets.txt", "range=A1:AB36 walls=488"),
        ("black-paint.xlsx", "range=A1:J10 walls=59"),
        ("percent-walls.lay", "range=A1:T11 walls=114"),
        ("plus-and-minus.txt", "range=A1:AC7 walls=108"),
        ("from-a-to-b.txt", "range=A1:G6 walls=29"),
        ("goal-is-g.txt", "range=A1:J10 walls=57"),
        ("snake.xlsb", "range=D1:AP36 walls=149"),
        ("five-mazes.ods", "range=B24:T33 walls=84"),
    ] {
        assert_reads(&folder.check(&format!("'{samples}/{file}'")), facts);
    }
}

#[test]
fn the_rest_need_the_flag_that_is_suggested() {
    let (folder, Some(samples)) = (Folder::new(), shared("samples/strangers")) else { return };
    for (file, flag, facts) in [
        ("art-beside-a-tiles-sheet.ods", "Sprites", "kind=picture sheet=Sprites range=A1:P327"),
        ("glyphs-by-rule.xlsx", "--as", "kind=picture sheet=CHARACTERS"),
    ] {
        assert_reads(&folder.follow(&format!("'{samples}/{file}'"), flag), facts);
    }
    folder.copy_in(&format!("{samples}/maze-beside-its-bits.xlsx"), "bits.xlsx");
    folder.fails("render bits.xlsx", 1, &["--range A1:AF15"]);
    assert_reads(&folder.check("bits.xlsx --range A1:AF15"), "walls=260");
}

#[test]
fn fills_that_excel_saved_in_three_formats_read_alike() {
    let (folder, Some(samples)) = (Folder::new(), shared("samples/strangers")) else { return };
    let picture =
        |format| folder.render(&format!("'{samples}/fills-saved-by-excel.{format}' --as picture --range A1:A12"));
    assert_eq!(picture("xlsx")[9][0], Some(0x17375E));
    assert_eq!(picture("xls"), picture("xlsx"));
    assert_eq!(picture("xlsb"), picture("xlsx"));
}
