//! Doom's levels with their heights, judged on Freedoom's.

use sheetcast::Job;

use crate::segments::wad;
use crate::support::*;

pub fn freedoom(number: u32) -> Option<String> {
    let path = format!("/usr/share/games/doom/freedoom{number}.wad");
    has("freedoom", std::path::Path::new(&path).exists()).then_some(path)
}

fn episodes() -> impl Iterator<Item = String> {
    (0..36).map(|n| format!("E{}M{}", n / 9 + 1, n % 9 + 1))
}

#[test]
fn the_eye_is_41_units_up() {
    let folder = Folder::new();
    folder.write("a.wad", wad());
    // The far wall is 128 away and 128 high, and at 96 rows a unit there is 0.72 of a row.
    let picture = folder.render("a.wad --look classic --size 97x96");
    let rows: Vec<usize> = (0..96).filter(|&y| picture[y][60] == WHITE).collect();
    assert_eq!((rows[0], rows[rows.len() - 1] + 1), (0, 48 + 31));
}

#[test]
fn every_level_renders_with_its_own_textures() {
    let (folder, Some(first), Some(second)) = (Folder::new(), freedoom(1), freedoom(2)) else { return };
    for (path, level) in
        episodes().map(|level| (&first, level)).chain((1..=32).map(|n| (&second, format!("MAP{n:02}"))))
    {
        let frames = folder.frames(Job::export, path, &format!("level={level} spin=yes frames=4 size=32x200"));
        let colours: std::collections::HashSet<_> = frames.concat().concat().into_iter().collect();
        assert!(colours.len() > 4 && !colours.contains(&None) && frames[0] != frames[2], "{level}");
    }
}

#[test]
fn the_picture_is_like_a_doom_engines() {
    let (folder, Some(first), Some(second)) = (Folder::new(), freedoom(1), freedoom(2)) else { return };
    if !has("vizdoom", folder.program("python3", "-c 'import vizdoom'").status().is_ok_and(|status| status.success())) {
        return;
    }
    let mut scores: Vec<f64> = vec![];
    for (path, level) in [
        (&first, "E1M1"),
        (&first, "E3M2"),
        (&first, "E4M4"),
        (&second, "MAP01"),
        (&second, "MAP15"),
        (&second, "MAP29"),
    ] {
        let line = format!(
            "'{}' '{}' {path} {level} --places 4",
            project("tools/doomview.py"),
            env!("CARGO_BIN_EXE_sheetcast")
        );
        let output = folder.program("python3", &line).output().unwrap();
        let report: serde_json::Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", printed(&output)));
        scores.extend(report.as_object().unwrap().values().map(|score| score.as_f64().unwrap()));
    }
    scores.sort_by(f64::total_cmp);
    assert!(scores.len() >= 18 && scores[scores.len() / 2] >= 0.9, "{scores:?}");
}

#[test]
fn max_levels_are_toured_to_the_exit_and_the_rest_say_why_not() {
    let (folder, Some(path)) = (Folder::new(), freedoom(1)) else { return };
    let mut reached = 0;
    for level in episodes() {
        let said =
            folder.ok(&format!("export {path} --level {level} --tour --god --last --record run.txt -o last.png"));
        if !said.contains("the tour reached the exit") {
            assert!(said.contains("did not reach the exit: ") || said.contains("there is no exit"), "{level}: {said}");
            continue;
        }
        let recording = String::from_utf8(folder.read("run.txt")).unwrap();
        let mut game = Job::export(&path)
            .set("moves", format!("@{}", folder.path("run.txt").display()))
            .unwrap()
            .session()
            .unwrap();
        game.play(&recording[recording.find("tick(").unwrap()..]).unwrap();
        assert_eq!(game.number("won"), Some(1.0), "{level}");
        reached += 1;
    }
    assert!(reached >= 29, "{reached}");
}

#[test]
fn each_level_in_turns_starts_as_it_looks_in_real_time() {
    let (folder, Some(path)) = (Folder::new(), freedoom(1)) else { return };
    for level in episodes() {
        folder.ok(&format!("render {path} --level {level} -o real.png"));
        folder.ok(&format!("render {path} --level {level} --game --hud=no -o turns.png"));
        let score = likeness::likeness(&folder.path("real.png"), &folder.path("turns.png"));
        assert!(score >= 0.8, "{level}: {score}");
    }
}

#[test]
fn most_levels_are_toured_in_turns_and_a_boss_ends_one() {
    let (folder, Some(path)) = (Folder::new(), freedoom(1)) else { return };
    let is_won = |level: &String| {
        folder
            .ok(&format!("render {path} --level {level} --game --tour --god -o last.png"))
            .contains("reached the exit")
    };
    let won: Vec<String> = episodes().filter(is_won).collect();
    assert!(won.len() >= 20 && ["E1M8", "E2M8"].iter().all(|level| won.contains(&level.to_string())), "{won:?}");
}

#[test]
fn an_import_draws_and_plays_as_its_wad_does() {
    let (folder, Some(path)) = (Folder::new(), freedoom(1)) else { return };
    folder.ok(&format!("import {path} --level E1M1 -o level.xlsx"));
    assert_eq!(
        folder.sheet_names("level.xlsx").join(" "),
        "MAP ROOMS THINGS MONSTERS CUTOUTS CONFIG TEXTURES PALETTE PLAN"
    );
    assert_eq!(folder.faults("level.xlsx --package-only").unwrap_or_default(), [""; 0]);
    for mode in ["heights=yes", "heights=no", "still=yes"] {
        let flags = format!("tour=yes god=yes frames=12 {mode}");
        assert!(
            folder.frames(Job::export, "level.xlsx", &flags) == folder.frames(Job::export, &path, &flags),
            "{mode}"
        );
    }
    let flat = folder.ok("render level.xlsx --heights=no --tour --god --size 8x6 -o last.png");
    assert!(flat.contains("the tour reached the exit"), "{flat}");
    for (input, output) in [("level.xlsx", "a.xlsx"), (&*path, "b.xlsx")] {
        folder.ok(&format!("compile {input} --size 8x6 -o {output}"));
    }
    assert!(folder.read("a.xlsx") == folder.read("b.xlsx"));
}

#[test]
fn kinds_of_line_that_we_lack_are_counted() {
    let (folder, Some(path)) = (Folder::new(), freedoom(1)) else { return };
    assert_notes(
        &folder.check(&format!("{path} --level E1M6")),
        "11 lines of 2 kinds that we lack will do nothing (Doom's types 48, 125)",
    );
}

#[test]
fn art_that_is_cut_short_is_an_error() {
    let (folder, Some(path)) = (Folder::new(), freedoom(1)) else { return };
    for name in ["PNAMES", "PLAYPAL"] {
        let mut bytes = std::fs::read(&path).unwrap();
        let entry = bytes.windows(8).rposition(|letters| letters == format!("{name:\0<8}").as_bytes()).unwrap();
        bytes[entry - 4..entry].copy_from_slice(&100u32.to_le_bytes());
        folder.write("cut.wad", bytes);
        folder.fails("render cut.wad", 1, &[name, "cut short"]);
    }
}

#[test]
fn a_recording_of_version_1_replays_on_the_flat_level_that_it_was_made_on() {
    let folder = Folder::new();
    folder.copy_in(&project("tests/release/stored/level.wad"), "level.wad");
    folder.write("old.txt", "sheetcast recording 1\nforward 9\nright 30\n");
    folder.ok("render level.wad --moves @old.txt --size 48x32 --scale 1 -o drawn.png");
    let [drawn, stored] = [folder.path("drawn.png"), project("tests/suite/wad-recording.png").into()];
    assert!(image::open(drawn).unwrap().into_rgba8() == image::open(stored).unwrap().into_rgba8());
}
