//! Compiled workbooks under real keys, in LibreOffice's window.

use crate::support::*;

#[test]
fn autocomplete_adds_no_key() {
    let folder = Folder::new();
    folder.ok("compile room.txt -o book.xlsx");
    let typing = ["ddddd", "d", "wasd", "was", "wa"].map(|keys| format!("--keys {keys}")).join(" ");
    let below_the_picture = "--press Return ".repeat(30);
    if let Some(report) = folder.in_window(&format!("book.xlsx {typing} {below_the_picture} --keys dd --read Status")) {
        assert_eq!(report["text"]["Status"], "Keys: [ddddddwasdwaswadd]");
    }
}

#[test]
fn enter_stays_in_the_cell_for_the_frame() {
    let folder = Folder::new();
    folder.ok("export room.txt --spin --frames 12 --flipbook -o book.xlsx");
    if let Some(report) = folder.in_window("book.xlsx --keys 5 --keys 9 --keys 7 --read Status") {
        assert_eq!([&report["text"]["Status"], &report["cursor"]], ["Showing frame 7", "B3"]);
    }
}

#[test]
fn a_map_keeps_its_own_symbols_and_an_exit_with_its_own_art_works() {
    let folder = Folder::new();
    let legend = "Symbol,Kind,Texture\n★,exit,1\nW,wall,2\nhero,start";
    let map = "W,W,W,W\nW,hero,★,W\nW,W,W,W";
    folder
        .book("own.xlsx", &[("MAP", map), ("LEGEND", legend), ("TEXTURES", "9,0\n0,9"), ("CONFIG", "texture size,2")]);
    folder.ok("compile own.xlsx --size 24x16 -o book.xlsx");
    let (name, cells) = folder.values("book.xlsx").remove(1);
    assert_eq!([&name, &cells[&(4, 3)], &cells[&(4, 4)], &cells[&(4, 5)]], ["Play map", "W", "hero", "★"]);
    if let Some((_, report)) = folder.on_screen("book.xlsx --type Keys=ww --read Status --read 'Play map!A2'") {
        assert!(report["text"]["Status"].as_str().unwrap().contains("You reached the exit!"), "{report}");
        assert!(report["text"]["Play map!A2"].as_str().unwrap().contains("F5"), "{report}");
    }
}
