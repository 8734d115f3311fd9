//! A flag that has no effect gets a note, and the note is true.

use sheetcast::Job;

use crate::support::*;

/// Each flag, with a value that is not its default.
const FLAGS: &str = "sheet=Other range=A1:D4 level=2 wall=1 floor=2 start=P exit=2 up=z scale=2 palette=excel \
    dither=yes seed=5 pos=2.5,2.5 heading=10 fov=40 projection=angle look=flat wall-height=2 fog=2 camera=5,5 whole=yes \
    hud=yes minimap=yes xray=yes stats=yes moves=w2 spin=yes tour=yes still=yes radius=0.1 god=yes generations=1 \
    rule=B2/S edge=wrap frames=3 fps=3 from=2 to=1 every=2 last=yes flipbook=yes health=5 score=9 cells=9x9 monsters=1 \
    tile=2 spacing=1 margin=1 sector-size=2 force=yes colours=2 background=#FF0000 numbers=yes floor-texture=grass ceiling-texture=sky heights=no";

fn folder_of_inputs() -> Folder {
    let folder = Folder::new();
    let textures = "1,2,3,4,5,6\n7,8,9,10,11,12";
    let config = "texture size,2";
    folder.book("grid.xlsx", &[("MAP", &csv(&ROOM.replace('2', "Z")))]);
    folder.book("board.xlsx", &[("Sheet1", "0,0,0,0\n1,1,1,0\n0,0,0,0\n0,0,0,0")]);
    let tiles = ("TILES", "11,21,11\n21,11,31\n11,31,11");
    folder.book("tiles.xlsx", &[tiles, ("TEXTURES", textures), ("CONFIG", config), ("MOVES", "Action\nright")]);
    folder.book("match.xlsx", &[("MATCH", "Score"), ("TEXTURES", textures), ("CONFIG", config)]);
    folder.write("walls.csv", "X1,Y1,X2,Y2\n0,0,14,0\n14,0,14,14\n14,14,0,14\n0,14,0,0\n");
    folder.write("glider.rle", "x = 3, y = 3\nbo$2bo$3o!");
    folder.write("box.obj", crate::segments::BOX_MESH);
    folder.write("level.wad", crate::segments::wad());
    let ramp = image::RgbImage::from_fn(16, 16, |x, y| image::Rgb([16 * x as u8, 16 * y as u8, 90]));
    ramp.save(folder.path("ramp.png")).unwrap();
    folder
}

/// The notes of idle flags, and all that was written; none if the job fails.
fn outcome(job: &Job, output: &str) -> Option<(Vec<String>, Vec<Vec<u8>>)> {
    let folder = Folder::new();
    let mut notes: Vec<String> = job.save(folder.path(output)).ok()?.iter().map(ToString::to_string).collect();
    notes.retain(|note| note.contains("has no effect"));
    Some((notes, folder.files().iter().map(|name| folder.read(name)).collect()))
}

/// Tries every flag on a job. Gives how many got the note.
fn count_true_notes(job: &Job, output: &str, label: &str) -> usize {
    let (plain_notes, plain) = outcome(job, output).unwrap_or_else(|| panic!("{label} fails"));
    let mut count = 0;
    for (name, value) in FLAGS.split_whitespace().map(|flag| flag.split_once('=').unwrap()) {
        let Some((notes, written)) = outcome(&job.clone().set(name, value).unwrap(), output) else { continue };
        let is_about_flag = |note: &String| note.starts_with(&format!("`{name}` "));
        if notes.iter().any(is_about_flag) && !plain_notes.iter().any(is_about_flag) {
            assert!(written == plain, "{label} -o {output}: --{name} has an effect");
            count += 1;
        }
    }
    count
}

fn check_frames_of(input: &str) {
    let folder = folder_of_inputs();
    let small = |job: Job| job.set("size", "12x8").unwrap();
    let render = small(Job::render(folder.path(input)));
    let export = small(Job::export(folder.path(input))).set("frames", 2).unwrap();
    let mut runs = vec![(&render, "a.png"), (&export, "a.gif"), (&export, "a.xlsx"), (&export, "{n}.xlsx")];
    if ["board.xlsx", "glider.rle"].contains(&input) {
        runs.extend([(&render, "a.rle"), (&export, "a.rle")]);
    }
    for (job, output) in runs {
        assert!(count_true_notes(job, output, input) >= 10, "{input} -o {output}");
    }
}

#[test]
fn the_note_is_true_of_maps() {
    for input in ["grid.xlsx", "room.txt", "walls.csv", "box.obj"] {
        check_frames_of(input);
    }
}

#[test]
fn the_note_is_true_of_other_inputs() {
    for input in ["board.xlsx", "glider.rle", "tiles.xlsx", "match.xlsx", "ramp.png"] {
        check_frames_of(input);
    }
}

#[test]
fn the_note_is_true_of_the_workbooks_that_are_made() {
    let folder = folder_of_inputs();
    for input in ["box.obj", "level.wad", "ramp.png"] {
        assert!(count_true_notes(&Job::import(folder.path(input)), "a.xlsx", input) >= 40);
    }
    for input in ["glider.rle", "match.xlsx"] {
        let job = Job::compile(folder.path(input)).set("size", "6x6").unwrap().set("n", 1).unwrap();
        assert!(count_true_notes(&job, "a.xlsx", input) >= 20);
    }
    for (kind, seed) in [("life", 0), ("maze", 1)] {
        assert!(count_true_notes(&Job::starter(kind).set("seed", seed).unwrap(), "a.xlsx", kind) >= 40);
    }
}

#[test]
fn an_idle_flag_gets_one_line_and_no_error() {
    let folder = folder_of_inputs();
    let lines = [
        "render grid.xlsx --rule=B2/S",
        "render grid.xlsx --scale=2",
        "render grid.xlsx --dither",
        "render grid.xlsx --up=z",
        "render grid.xlsx -o - --open",
        "export room.txt --frames 2 --seed=1",
        "export room.txt --frames 2 -o {n}.png --fps=5",
        "export room.txt --frames 2 -o a.gif --flipbook",
        "render room.txt --level=2",
        "render walls.csv --wall=1",
        "render glider.rle --fov=60",
        "render board.xlsx --level=2",
        "render ramp.png --rule=B2/S",
        "render tiles.xlsx --whole --size=8x6",
        "render tiles.xlsx --whole --camera=3,3",
        "render room.txt --god",
        "new grid --cells=9x9",
        "import box.obj --tile=8",
        "check walls.csv --sector-size=4",
        "check room.txt --sectors",
    ];
    for line in lines {
        let flag = line.rsplit(' ').next().unwrap().split('=').next().unwrap();
        let said = folder.ok(line);
        let notes: Vec<&str> = said.lines().filter(|line| line.contains("has no effect")).collect();
        assert!(notes.len() == 1 && notes[0].starts_with(&format!("note: {flag} ")), "{line}: {said}");
    }
    folder.fails("export tiles.xlsx --spin", 2, &["--spin", "--tour"]);
    assert!(folder.check("grid.xlsx --up z")["notes"].to_string().contains("--up has no effect"));
}

#[test]
fn a_flag_that_works_and_a_stored_setting_get_no_note() {
    let folder = folder_of_inputs();
    folder.book("stored.xlsx", &[("MAP", &csv(ROOM)), ("CONFIG", "rule,B2/S\nscale,3")]);
    folder.write("run.txt", "sheetcast recording 1\nseed: 4\ngenerations: 2\n");
    let lines = [
        "render stored.xlsx",
        "render room.txt --moves @run.txt",
        "render glider.rle --moves @run.txt",
        "render room.txt --rule B2/S --edge wrap",
        "render grid.xlsx --fov 60 --wall 1 --level 1 --force --palette nes --range A1:G6 --as grid",
        "export grid.xlsx --moves w --seed 3 --fps 2 --flipbook --every 2",
        "render box.obj --up y --wall-height 2 --scale 2 -o a.png",
        "render ramp.png --dither",
        "render tiles.xlsx --whole --hud",
        "life glider.rle -n 2 --fps 5 -o a.gif",
        "new maze --cells 9x9 --seed 1 --monsters 1",
        "import ramp.png --tile 4 --palette nes",
        "check walls.csv --sectors --sector-size 4 --force",
    ];
    for line in lines {
        let said = folder.ok(line);
        assert!(!said.contains("has no effect"), "{line}: {said}");
    }
}
