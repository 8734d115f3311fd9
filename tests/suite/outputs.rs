//! Every output, decoded by someone else's reader.

use image::AnimationDecoder;
use proptest::prelude::*;
use sheetcast::{Film, Frame, Input, Job, Palette, Scene, Size};

use crate::support::*;

/// Runs of random colours, transparent among them, that change with each step.
#[derive(Clone, Debug)]
struct Noise {
    seed: u64,
    run: u64,
}

impl Noise {
    fn number(&self, x: usize, y: usize) -> u8 {
        ((self.seed ^ (x as u64 / self.run) << 20 ^ y as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_pow(3) >> 40)
            as u8
            % 57
    }

    fn image(&self, width: usize, height: usize, scale: usize) -> Image {
        let palette = self.palette();
        let colour =
            |x, y| palette.colour(self.number(x / scale, y / scale)).map(|c| u32::from_be_bytes([0, c.0, c.1, c.2]));
        (0..height * scale).map(|y| (0..width * scale).map(|x| colour(x, y)).collect()).collect()
    }
}

impl Scene for Noise {
    fn palette(&self) -> Palette {
        Palette::nes()
    }

    fn step(&mut self, _: Input) {
        self.seed += 1;
    }

    fn draw(&self, frame: &mut Frame) {
        (0..frame.height()).for_each(|y| (0..frame.width()).for_each(|x| frame.set(x, y, self.number(x, y))));
    }
}

pub fn gif_frames(folder: &Folder, name: &str) -> Vec<(Image, u32)> {
    let frames = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(folder.read(name))).unwrap().into_frames();
    frames.map(Result::unwrap).map(|frame| (of_rgba(frame.buffer()), frame.delay().numer_denom_ms().0)).collect()
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn any_frame_comes_back_from_every_output(seed in 0..1u64 << 40, run in 1..90u64, width in 1..130usize, height in 1..50usize, scale in 1..9usize) {
        let (folder, scene) = (Folder::new(), Noise { seed, run });
        Film::sequence(scene.clone(), Size::new(width, height).unwrap(), 2).save(folder.path("a.xlsx")).unwrap();
        prop_assert_eq!(folder.fills("a.xlsx", "Frame 1", (width as u32, height as u32)), scene.image(width, height, 1));
        for output in ["a.gif", "{n}.png"] {
            Job::export(folder.path("a.xlsx")).set("scale", scale).unwrap().save(folder.path(output)).unwrap();
        }
        let wanted = [scene.image(width, height, scale), Noise { seed: seed + 1, run }.image(width, height, scale)];
        prop_assert!([folder.image("0001.png"), folder.image("0002.png")] == wanted);
        prop_assert!(gif_frames(&folder, "a.gif") == wanted.map(|image| (image, 100)));
    }

    /// Each frame paints some runs of cells over the last. Colour 0 is see-through.
    #[test]
    fn a_gif_of_small_changes_shows_each_whole_frame(
        strokes in prop::collection::vec(prop::collection::vec((0..240usize, 1..40usize, 0..4u8), 0..5), 1..9),
        scale in 1..4usize,
    ) {
        let (size, palette) = (Size::new(20, 12).unwrap(), sheetcast::Palette::dungeon());
        let (mut cells, mut frames) = (vec![1u8; 240], vec![]);
        for strokes in strokes {
            for (start, length, number) in strokes {
                cells[start..240.min(start + length)].fill(9 * number);
            }
            frames.push(cells.clone());
        }
        let folder = Folder::new();
        std::fs::create_dir(folder.path("frames")).unwrap();
        let mut wanted = vec![];
        for (index, cells) in frames.iter().enumerate() {
            let pixel = |x: u32, y: u32| {
                let colour = palette.colour(cells[y as usize * size.width() + x as usize]);
                image::Rgba(colour.map_or([0; 4], |colour| [colour.0, colour.1, colour.2, 255]))
            };
            image::RgbaImage::from_fn(20, 12, pixel).save(folder.path(&format!("frames/{index}.png"))).unwrap();
            let by = scale as u32;
            wanted.push(of_rgba(&image::RgbaImage::from_fn(20 * by, 12 * by, |x, y| pixel(x / by, y / by))));
        }
        Job::export(folder.path("frames")).set("scale", scale).unwrap().save(folder.path("a.gif")).unwrap();
        let mut shown: Vec<Image> = gif_frames(&folder, "a.gif").into_iter().map(|frame| frame.0).collect();
        shown.dedup();
        wanted.dedup();
        prop_assert!(shown == wanted);
    }
}

#[test]
fn the_outside_judges_see_what_we_drew() {
    let (folder, grid) = (Folder::new(), project("workbooks/grid.xlsx"));
    folder.ok(&format!("render '{grid}' -o frame.xlsx"));
    folder.ok(&format!("export '{grid}' --tour --every 20 --size 320x200 -o walk.xlsx"));
    folder.ok(&format!("life '{}' -n 50 -o life.xlsx", project("workbooks/life.xlsx")));
    folder.ok("export room.txt --spin --frames 2 --palette excel -o each{n}.xlsx");
    for book in ["frame.xlsx", "walk.xlsx", "life.xlsx", "each0002.xlsx"] {
        assert_eq!(folder.faults(book).unwrap_or_default(), [""; 0], "{book}");
    }
    if folder.save_in_office("walk.xlsx", "pdf") {
        let pages = String::from_utf8_lossy(&folder.read("saved/walk.pdf")).matches("/Type/Page/").count();
        assert_eq!(pages, folder.sheet_names("walk.xlsx").len());
    }
    let drawn = folder.render(&format!("'{grid}'"));
    folder.on_screen("frame.xlsx --show RENDER!B2:CS65").inspect(|(shown, _)| assert!(*shown == drawn));
    let mut book: calamine::Xlsx<_> = calamine::open_workbook(folder.path("frame.xlsx")).unwrap();
    let styles = book.worksheet_style("RENDER").unwrap();
    let fill = |x: usize, y: usize| {
        styles
            .get((y as u32 + 1, x as u32 + 1))?
            .fill
            .as_ref()?
            .foreground_color
            .map(|c| u32::from_be_bytes([0, c.red, c.green, c.blue]))
    };
    assert!((0..64).all(|y| (0..96).all(|x| fill(x, y) == drawn[y][x])));
}

#[test]
fn the_starters_in_the_project_are_what_new_writes() {
    let folder = Folder::new();
    for kind in ["grid", "segments", "dungeon", "life", "tiles", "match"] {
        folder.ok(&format!("new {kind} -o {kind}.xlsx"));
        folder.copy_in(&project(&format!("workbooks/{kind}.xlsx")), "kept.xlsx");
        assert!(
            folder.parts("kept.xlsx") == folder.parts(&format!("{kind}.xlsx")),
            "run scripts/remake.sh: {kind}.xlsx is out of date"
        );
        assert_eq!(folder.faults(&format!("{kind}.xlsx --package-only")).unwrap_or_default(), [""; 0]);
        let report = folder.check(&format!("{kind}.xlsx"));
        assert_eq!(report["kind"], kind.replace("dungeon", "grid"));
        assert!(["notes", "warnings", "problems"].iter().all(|list| report[list][0].is_null()), "{report}");
    }
    for (kind, flag, name) in [
        ("dungeon", "", "playable"),
        ("life", "", "playable"),
        ("dungeon", "--game", "game"),
        ("tiles", "--game", "game"),
    ] {
        folder.ok(&format!("compile {kind}.xlsx {flag} -o playable.xlsx"));
        folder.copy_in(&project(&format!("workbooks/{kind}-{name}.xlsx")), "kept.xlsx");
        assert!(folder.read("kept.xlsx").len() < 3_000_000);
        assert!(
            folder.parts("kept.xlsx") == folder.parts("playable.xlsx"),
            "run scripts/remake.sh: {kind}-{name}.xlsx is out of date"
        );
    }
}

#[test]
fn the_bytes_are_the_same_on_any_cores_and_any_processor() {
    let (folder, dungeon) = (Folder::new(), project("workbooks/dungeon.xlsx"));
    for ending in ["xlsx", "gif"] {
        let line = |name: &str| format!("export '{dungeon}' --frames 60 --hud --scale 2 -o {name}.{ending}");
        folder.ok(&line("usual"));
        assert!(folder.command(&line("plain")).env("SHEETCAST_PLAIN_CPU", "1").output().unwrap().status.success());
        assert!(folder.read(&format!("plain.{ending}")) == folder.read(&format!("usual.{ending}")));
        if cfg!(target_os = "linux") && has_program("taskset") {
            folder
                .program("taskset", &format!("-c 0 '{}' {}", env!("CARGO_BIN_EXE_sheetcast"), line("alone")))
                .output()
                .unwrap();
            assert!(folder.read(&format!("alone.{ending}")) == folder.read(&format!("usual.{ending}")));
        }
    }
}

#[test]
fn the_terminal_gets_two_cells_to_a_character() {
    let folder = Folder::new();
    let drawn = |colours: &str| {
        printed(
            &folder
                .command("render room.txt --look classic --size 1x5 -o -")
                .env("COLORTERM", colours)
                .env("TERM", "xterm")
                .output()
                .unwrap(),
        )
    };
    // The wall is 2.5 cells off, so it is two rows high about the middle of five: rows 1 and 2 by the rule for ties.
    let (grey, white) = ("2;200;200;200", "2;255;255;255");
    assert_eq!(
        drawn("truecolor"),
        format!(
            "\x1b[38;{grey}m\x1b[48;{white}m▀\x1b[0m\n\x1b[38;{white}m\x1b[48;{grey}m▀\x1b[0m\n\x1b[38;{grey}m▀\x1b[0m\n"
        )
    );
    // Every Windows console that has colours has them all, and none says so.
    let unsaid = if cfg!(windows) { "\x1b[38;2;200;200;200m" } else { "\x1b[38;5;251m\x1b[48;5;231m▀" };
    assert!(drawn("").starts_with(unsaid));
}

#[test]
fn numbered_files_get_folders_and_a_word_on_leftovers() {
    let folder = Folder::new();
    folder.ok("export room.txt --spin --frames 5 -o a/b/{n}.png");
    assert_eq!(folder.image("a/b/0005.png")[0].len(), 672);
    let said = folder.ok("export room.txt --spin --frames 3 -o a/b/{n}.png");
    assert!(said.contains("2 files left over") && said.contains("0004.png"), "{said}");
}

#[test]
fn a_gif_loops_and_keeps_time() {
    let folder = Folder::new();
    folder.ok("export room.txt --spin --fps 30 --scale 1 -o a.gif");
    assert_eq!(gif_frames(&folder, "a.gif").iter().map(|frame| frame.1).sum::<u32>(), 2000);
    assert_eq!(gif::DecodeOptions::new().read_info(&folder.read("a.gif")[..]).unwrap().repeat(), gif::Repeat::Infinite);
}

#[test]
fn a_palette_sheet_is_the_workbooks_own_palette() {
    let folder = Folder::new();
    folder.book("book.xlsx", &[("MAP", &csv(ROOM)), ("PALETTE", "#102030,@FFEEDD\n#808080")]);
    folder.ok("render book.xlsx -o frame.xlsx");
    assert!(
        folder
            .fills("frame.xlsx", "RENDER", (96, 64))
            .concat()
            .iter()
            .all(|colour| [0x102030, 0xFFEEDD, 0x808080].contains(&colour.unwrap()))
    );
    let styles = String::from_utf8(folder.parts("frame.xlsx").remove("xl/styles.xml").unwrap()).unwrap();
    assert_eq!(
        styles.split("<rgbColor rgb=\"00").skip(9).take(3).map(|rest| &rest[..6]).collect::<Vec<_>>(),
        ["102030", "FFEEDD", "808080"]
    );
}

#[test]
fn more_parts_than_a_plain_zip_can_list_still_open() {
    let folder = Folder::new();
    Film::sequence(Noise { seed: 1, run: 1 }, Size::new(1, 1).unwrap(), 66_000).save(folder.path("many.xlsx")).unwrap();
    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path("many.xlsx")).unwrap()).unwrap();
    assert!(zip.len() > 66_000);
    assert!(std::io::read_to_string(zip.by_name("xl/workbook.xml").unwrap()).unwrap().contains("Frame 66000"));
}

#[test]
fn no_sheet_past_the_last_that_office_allows_has_a_print_area() {
    let folder = Folder::new();
    let export = |frames: u32| folder.ok(&format!("export room.txt --spin --size 1x1 --frames {frames} -o many.xlsx"));
    assert!(!export(32_767).contains("Office"));
    assert!(export(32_768).contains("Office allows 32,767 sheets"));
    let workbook = String::from_utf8(folder.parts("many.xlsx").remove("xl/workbook.xml").unwrap()).unwrap();
    assert!(workbook.contains("\"Frame 32768\"") && workbook.contains("localSheetId=\"32766\""));
    assert!(!workbook.contains("localSheetId=\"32767\""));
}

#[test]
fn a_charts_line_comes_before_its_marker() {
    let folder = Folder::new();
    for line in ["life room.txt -n 2", "new segments"] {
        folder.ok(&format!("{line} --force -o book.xlsx"));
        let (_, chart) = folder.parts("book.xlsx").into_iter().find(|(name, _)| name.contains("charts/chart")).unwrap();
        assert!(String::from_utf8(chart).unwrap().contains("</c:tx><c:spPr>"), "{line}");
    }
}
