//! Making a game through the page's requests.

use proptest::prelude::*;
use serde_json::{Value, json};
use sheetcast::page::Workspace;

use crate::support::*;

/// A workbook as the page holds it.
struct Work {
    workspace: Workspace,
    file: Vec<u8>,
    strokes: Vec<Value>,
}

impl Work {
    fn of(file: Vec<u8>) -> Self {
        let mut work = Self { workspace: Workspace::default(), file: vec![], strokes: vec![] };
        work.set_file(file);
        work
    }

    fn starter(kind: &str) -> Self {
        let folder = Folder::new();
        folder.ok(&format!("new {kind} -o game.xlsx"));
        Self::of(folder.read("game.xlsx"))
    }

    fn ask(&mut self, request: Value, bytes: Vec<u8>) -> (Value, Vec<u8>) {
        let reply = self.workspace.answer(request.to_string().as_bytes(), bytes, &|_, _| {});
        (serde_json::from_str(&reply.json).unwrap(), reply.bytes)
    }

    fn done(&mut self, request: Value) -> (Value, Vec<u8>) {
        let (reply, bytes) = self.ask(request.clone(), vec![]);
        assert!(reply["problems"].is_null(), "{request}: {reply}");
        (reply["done"].clone(), bytes)
    }

    fn call(&self) -> Value {
        json!({"input": "game.xlsx", "flags": {}, "strokes": self.strokes})
    }

    fn read(&mut self) -> (Value, Vec<u8>) {
        self.done(json!({"read": {"call": self.call(), "view": {"isInPlay": false, "seed": 0}}}))
    }

    fn set_file(&mut self, file: Vec<u8>) {
        self.ask(json!({"file": {"name": "game.xlsx"}}), file.clone());
        (self.file, self.strokes) = (file, vec![]);
        self.read();
    }

    fn change(&mut self, change: Value) -> Value {
        let (changed, file) = self.done(json!({"change": {"change": change}}));
        if file.is_empty() {
            self.strokes.push(change["cells"].clone());
            self.read();
        } else {
            self.set_file(file);
        }
        changed
    }

    fn refusal(&mut self, change: Value) -> String {
        self.ask(json!({"change": {"change": change}}), vec![]).0["problems"][0]["cause"].to_string()
    }

    fn place(&mut self, thing: &str, sheet: &str, [x, y]: [usize; 2]) -> Value {
        self.change(json!({"place": {"thing": thing, "point": {"sheet": sheet, "x": x, "y": y}}}))
    }

    fn set_row(&mut self, sheet: &str, row: &Value, values: Value) {
        self.change(json!({"rows": {"sheet": sheet, "rows": [{"row": row, "values": values}]}}));
    }

    fn verdict(&mut self) -> Value {
        self.done(json!({"judge": {"call": self.call(), "hasCells": true}})).0
    }

    fn assert_reads_as_written(&mut self) {
        let mut written = Self::of(self.done(json!({"sourceWorkbook": {"isWhole": false}})).1);
        let show = json!({"show": {"sheet": "MAP"}});
        assert_eq!(self.done(show.clone()), written.done(show));
        assert_eq!(self.read(), written.read());
    }

    fn in_folder(&self) -> Folder {
        let folder = Folder::new();
        folder.write("game.xlsx", self.file.clone());
        folder
    }

    fn texts_of(&self, sheet: &str) -> Vec<String> {
        let (_, cells) = self.in_folder().values("game.xlsx").into_iter().find(|(name, _)| name == sheet).unwrap();
        cells.into_values().collect()
    }
}

/// A row, a column, a text and a fill.
type Edit = (u32, u32, String, Option<&'static str>);

fn strokes() -> impl Strategy<Value = Vec<Vec<Edit>>> {
    let fill = prop::sample::select(vec![None, Some(""), Some("#FFFFFF"), Some("#336699")]);
    prop::collection::vec(prop::collection::vec((0..16u32, 0..24u32, "[1-9bhD#<=]?|0[12]|0\\.2", fill), 1..6), 2..6)
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn strokes_that_wait_read_as_they_do_once_written(strokes in strokes()) {
        let mut work = Work::of(std::fs::read(project("workbooks/grid.xlsx")).unwrap());
        work.done(json!({"prepare": {"sheet": "MAP"}}));
        for stroke in &strokes {
            let inks: Vec<_> = stroke.iter().map(|(_, _, text, fill)| json!({"text": text, "fill": fill})).collect();
            let cells: Vec<_> = (0..).zip(stroke).map(|(ink, (row, col, ..))| [*row, *col, ink]).collect();
            work.change(json!({"cells": {"sheet": "MAP", "inks": inks, "cells": cells}}));
        }
        prop_assert_eq!(work.strokes.len(), strokes.len());
        work.assert_reads_as_written();
    }
}

#[test]
fn a_stroke_waits_beside_formulas_and_merged_cells_but_not_on_them() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet().set_name("MAP").unwrap();
    sheet.merge_range(0, 0, 0, 4, "My maze", &rust_xlsxwriter::Format::new()).unwrap();
    sheet.write_formula(0, 7, rust_xlsxwriter::Formula::new("COUNTA(A3:E7)").set_result("17")).unwrap();
    sheet.write_array_formula(2, 7, 3, 7, "{=A3:A4}").unwrap();
    for (row, line) in (2..).zip(["11111", "1P  1", "1   1", "1   1", "11111"]) {
        for (col, symbol) in (0..).zip(line.chars()).filter(|(_, symbol)| *symbol != ' ') {
            sheet.write(row, col, symbol.to_string()).unwrap();
        }
    }
    let mut work = Work::of(workbook.save_to_buffer().unwrap());
    work.done(json!({"prepare": {"sheet": "MAP"}}));
    let stroke =
        |row, col| json!({"cells": {"sheet": "MAP", "inks": [{"text": "2", "fill": null}], "cells": [[row, col, 0]]}});

    assert_eq!(work.change(stroke(4, 2))["hasFormulas"], true);
    assert_eq!(work.strokes.len(), 1);
    work.assert_reads_as_written();
    for (row, col) in [(0, 7), (3, 7)] {
        assert!(work.refusal(stroke(row, col)).contains("a formula is in the way"));
    }
    work.change(stroke(0, 0));
    assert!(work.strokes.is_empty());
}

#[test]
fn a_game_keeps_its_items_through_an_edit_that_is_not_in_its_way() {
    let mut work = Work::starter("flat");
    work.place("gem", "MAP", [6, 6]);
    let resume = |work: &mut Work| {
        let (report, _) = work.done(json!({"read": {"call": work.call(), "view": {"isInPlay": true, "seed": 0}}}));
        work.done(json!({"accept": {}}));
        report["picture"].clone()
    };
    let gems = |picture: &Value| {
        picture["counters"].as_array().unwrap().iter().find(|own| own[0] == "gem").unwrap()[1].clone()
    };
    let wall =
        |row, col| json!({"cells": {"sheet": "MAP", "inks": [{"text": "#", "fill": null}], "cells": [[row, col, 0]]}});
    resume(&mut work);
    for _ in 0..3 {
        work.done(json!({"play": {"keys": "d", "ticks": 30}}));
    }

    work.change(wall(10, 6));
    let picture = resume(&mut work);
    assert_eq!((gems(&picture), &picture["player"]["x"]), (json!(1), &json!(8.5)));
    work.change(wall(6, 7));
    let picture = resume(&mut work);
    assert_eq!((gems(&picture), &picture["player"]["x"]), (json!(0), &json!(8.5)));
}

#[test]
fn an_item_that_can_be_left_on_an_earlier_level_is_pointed_out() {
    let mut work = Work::starter("flat");
    work.place("gem", "MAP", [6, 6]);
    work.change(json!({"addLevel": {}}));
    let villager = work.place("villager", "MAP2", [8, 8])["row"].clone();
    work.set_row("LEGEND", &villager, json!({"Needs": "gem"}));
    assert!(work.verdict()["notes"].to_string().contains(r#"level 2 needs \"gem"#));
    work.set_row("LEGEND", &json!(3), json!({"Needs": "gem"}));
    assert_eq!(work.verdict()["notes"], json!([]));
}

#[test]
fn a_price_that_is_too_high_is_named() {
    let mut work = Work::starter("flat");
    work.place("chest", "MAP", [8, 6]);
    work.set_row("LEGEND", &json!(3), json!({"Needs": "", "Costs": "5 gems"}));
    let verdict = work.verdict();
    assert_eq!(verdict["outcome"], "notWon");
    assert!(verdict["notes"].to_string().contains(r#"×5\", and the player gets to it with only 3"#), "{verdict}");
}

#[test]
fn each_new_item_has_its_own_name_and_a_slip_in_it_is_marked() {
    let mut work = Work::starter("flat");
    work.place("item", "MAP", [6, 6]);
    work.place("item", "MAP", [7, 6]);
    work.set_row("LEGEND", &json!(3), json!({"Needs": "coin, coin 2"}));
    assert_eq!(work.verdict()["outcome"], "won");
    work.set_row("LEGEND", &json!(3), json!({"Needs": "red kye"}));
    assert!(work.read().0["warnings"].to_string().contains(r#"one gives \"red key"#));
}

#[test]
fn every_thing_that_is_offered_can_be_put_on_its_map_and_compiled() {
    for (kind, sheet, corner) in
        [("room", "MAP", [4, 10]), ("flat", "MAP", [4, 10]), ("grid", "MAP", [4, 5]), ("tiles", "TILES", [1, 12])]
    {
        let mut work = Work::starter(kind);
        let offered =
            |work: &mut Work| work.done(json!({"show": {"sheet": sheet}})).0["additions"].as_array().unwrap().clone();
        let things = offered(&mut work);
        assert!(things.len() >= 12, "{kind}");
        for (index, thing) in things.iter().enumerate() {
            work.place(thing["name"].as_str().unwrap(), sheet, [corner[0] + index % 8, corner[1] + index / 8]);
            assert_eq!(work.read().0["problems"], json!([]), "{kind}: {}", thing["name"]);
        }
        work.in_folder().ok("compile game.xlsx --game -o compiled.xlsx");
    }
}

#[test]
fn a_crate_and_its_target_make_a_puzzle_that_is_judged() {
    let mut work = Work::starter("flat");
    work.change(json!({"cells": {"sheet": "MAP", "inks": [{"text": "", "fill": null}], "cells": [[6, 16, 0]]}}));
    assert_eq!(work.verdict()["outcome"], "endless");
    work.place("target", "MAP", [8, 6]);
    assert_eq!(work.verdict()["outcome"], "notWon");
    work.change(json!({"cells": {"sheet": "MAP", "inks": [{"text": "c1", "fill": null}], "cells": [[6, 6, 0]]}}));
    let verdict = work.verdict();
    assert_eq!(verdict["outcome"], "won");
    let way: Vec<_> = verdict["way"].as_array().unwrap().iter().map(|spot| spot["x"].as_f64().unwrap()).collect();
    assert_eq!(way, [5.5, 6.5, 7.5]);
}

#[test]
fn a_new_name_is_followed_and_a_deleted_thing_leaves_the_map_and_the_rules() {
    let mut work = Work::starter("flat");
    let row = work.place("crate", "MAP", [6, 6])["row"].clone();
    work.set_row("LEGEND", &row, json!({"Name": "big box"}));
    work.set_row("LEGEND", &row, json!({"Symbol": "bb"}));
    assert!(work.texts_of("RULES").contains(&"beyond becomes big_box; this becomes floor; step".to_owned()));
    assert!(work.texts_of("MAP").contains(&"bb".to_owned()));
    assert!(
        work.refusal(json!({"rows": {"sheet": "LEGEND", "rows": [{"row": row, "values": {"Symbol": "k"}}]}}))
            .contains("taken")
    );

    work.change(json!({"removeRow": {"sheet": "LEGEND", "row": row}}));
    assert!(!work.texts_of("MAP").contains(&"bb".to_owned()) && !work.texts_of("RULES").contains(&"bump".to_owned()));
    work.in_folder().ok("check game.xlsx");
}

#[test]
fn a_renamed_item_is_given_and_needed_by_its_new_name() {
    let mut work = Work::starter("flat");
    let gem = work.place("gem", "MAP", [6, 6])["row"].clone();
    let villager = work.place("villager", "MAP", [8, 6])["row"].clone();
    work.set_row("LEGEND", &villager, json!({"Costs": "2 gems"}));
    work.set_row("LEGEND", &gem, json!({"Name": "apple"}));
    let texts = work.texts_of("LEGEND");
    assert!(texts.contains(&"2 apples".to_owned()) && !texts.contains(&"gem".to_owned()), "{texts:?}");
}

#[test]
fn a_name_of_two_words_in_a_rule_is_shown_joined() {
    let mut work = Work::starter("flat");
    work.set_row("RULES", &Value::Null, json!({"When": "use", "What": "sign", "Then": "every red door becomes floor"}));
    assert!(work.read().0["problems"].to_string().contains("red_door"));
}

#[test]
fn a_sheet_that_something_refers_to_is_kept() {
    let mut work = Work::starter("flat");
    (0..2).for_each(|_| drop(work.change(json!({"addLevel": {}}))));
    work.set_row("RULES", &Value::Null, json!({"When": "use", "What": "sign", "Then": "go to MAP2!F6"}));
    assert!(work.refusal(json!({"removeSheet": {"sheet": "MAP2"}})).contains("rule"));
    work.change(json!({"removeSheet": {"sheet": "MAP3"}}));
    work.in_folder().ok("check game.xlsx");

    // The chart on PLAN is drawn from formulas that read MAP.
    let mut work = Work::starter("segments");
    assert!(work.refusal(json!({"renameSheet": {"sheet": "PLAN", "name": "CHART"}})).contains("PLAN"));
}
