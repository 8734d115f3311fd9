//! No control character from a file, or from a file's name, reaches the terminal.

use crate::support::*;

/// Escape, bell, delete, and the one-character forms of CSI and OSC.
const CONTROLS: &str = "\u{1b}\u{7}\u{7f}\u{9b}\u{9d}";

fn assert_is_spelt_out(said: &str) {
    assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{said:?}");
    assert!(said.contains("9b"), "{said:?}");
}

#[test]
fn json_escapes_every_control_and_keeps_its_value() {
    let folder = Folder::new();
    let name = "a\u{7f}\u{85}\u{9b}b";
    folder.book("map.xlsx", &[(name, &csv(ROOM))]);
    assert_is_spelt_out(&folder.ok("check map.xlsx --json"));
    assert_eq!(folder.check("map.xlsx")["sheet"], name);
}

#[test]
fn results_notes_and_errors_spell_out_the_text_of_a_file() {
    let folder = Folder::new();
    folder.book("map.xlsx", &[("a\u{9b}2J", &csv(ROOM)), ("Notes", "")]);
    for line in ["check map.xlsx", "render map.xlsx -o a.png", "render map.xlsx --sheet other"] {
        assert_is_spelt_out(&printed(&folder.command(line).output().unwrap()));
    }
    let notes = sheetcast::Job::render(folder.path("map.xlsx")).save(folder.path("a.png")).unwrap();
    assert_is_spelt_out(&notes.iter().map(ToString::to_string).collect::<String>());
}

#[test]
fn a_wrong_call_spells_out_the_words_that_it_repeats() {
    let folder = Folder::new();
    for (line, word) in [("", ""), ("play room.txt", ""), ("render room.txt", "--"), ("new", ""), ("completions", "")] {
        // With colour on, as on a terminal, clap strips nothing.
        let mut command = folder.command(line);
        let output = command.arg(format!("{word}x{CONTROLS}")).env("CLICOLOR_FORCE", "1").output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        let said = printed(&output);
        assert!(said.contains(r"x\u{1b}\u{7}\u{7f}\u{9b}\u{9d}"), "{said:?}");
    }
}

#[cfg(unix)]
#[test]
fn the_name_of_a_file_is_spelt_out() {
    let folder = Folder::new();
    folder.write("walls.csv", "X1,Y1,X2,Y2\n0,0,4,0\n4,0,4,4\n");
    for line in ["render room.txt -o", "check walls.csv --sectors -o", "check walls.csv --sectors --json -o"] {
        assert_is_spelt_out(&folder.ok(&format!("{line} 'a{CONTROLS}.xlsx' --force")));
    }
}
