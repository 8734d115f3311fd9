//! Ordinary inputs that must give the right result with no flag.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use sheetcast::Job;

use crate::outputs::gif_frames;
use crate::support::*;
use crate::tables::corridors;
use crate::video::ffmpeg;

#[test]
fn a_generation_goes_on_under_the_rule_and_edge_that_made_it() {
    let folder = Folder::new();
    let cells = |name: &str| {
        let text = String::from_utf8(folder.read(name)).unwrap();
        text.lines().filter(|line| !line.starts_with('#')).collect::<String>()
    };
    for rule in ["B2/S:P12,10", "B36/S23:T6,5", "B3/S23:K6*,5", "345/2/4:T6,5", "B2/S"] {
        folder.write("seed.rle", format!("x = 3, y = 3, rule = {rule}\nbo$2bo$3o!\n"));
        folder.ok("life seed.rle -n 12 -o direct.rle");
        folder.ok("life seed.rle -n 4 -o run.xlsx");
        folder.ok("life run.xlsx --sheet 'Gen 4' -n 8 -o resumed.rle");
        assert_eq!(cells("resumed.rle"), cells("direct.rle"), "{rule}");
    }
    assert_reads(&folder.check("run.xlsx --sheet 'Gen 4' --rule B3/S23 --edge wrap"), "rule=B3/S23 edge=wrap");
}

#[test]
fn an_empty_row_or_column_does_not_cut_a_map_in_two() {
    let folder = Folder::new();
    for (map, range) in [
        ("1111111\n1P00001\n1000001\n.......\n1000001\n10000X1\n1111111", "A1:G7"),
        ("111..111\n1P0..001\n100..001\n100..001\n100..001\n100..0X1\n111..111", "A1:H7"),
    ] {
        folder.book("map.xlsx", &[("MAP", &csv(map))]);
        assert_reads(&folder.check("map.xlsx"), &format!("range={range} start=B2"));
    }
}

#[test]
fn a_legend_in_the_other_case_does_not_take_a_usual_letter() {
    let folder = Folder::new();
    let maps = ["1111111\n1P...X1\n1111111", "1111111\n1Ppx.X1\n1111111"].map(csv);
    let legend = "Symbol,Kind,Gives\np,item,pearl\nx,item,cross";
    folder.book("game.xlsx", &[("MAP", &maps[0]), ("MAP2", &maps[1]), ("LEGEND", legend)]);
    assert_reads(&folder.check("game.xlsx"), "start=B2 levels=2");
}

#[test]
fn rooms_need_only_one_column_besides_their_names() {
    let folder = Folder::new();
    for (column, value) in [("Teleport", "cave"), ("Lift", "1"), ("Wall texture", "2")] {
        let rooms = format!("Room,{column}\nyard,{value}\ncave");
        folder.book(
            "map.xlsx",
            &[("MAP", &csv("11111\n1P..1\n11111")), ("MAP HEIGHTS", "\n,,yard,cave"), ("ROOMS", &rooms)],
        );
        assert_reads(&folder.check("map.xlsx"), "kind=grid");
    }
}

#[test]
fn colours_are_chosen_from_all_of_a_long_palette() {
    let folder = Folder::new();
    let colours: Vec<[u8; 3]> = (0..343).map(|n| [n / 49, n / 7 % 7, n % 7].map(|step| step as u8 * 40)).collect();
    folder.write("long.hex", colours.iter().map(|[r, g, b]| format!("{r:02x}{g:02x}{b:02x}\n")).collect::<String>());
    RgbImage::from_fn(50, 1, |x, _| Rgb(colours[x as usize * 6 + 3])).save(folder.path("many.png")).unwrap();
    assert_eq!(folder.render("many.png --palette long.hex"), folder.image("many.png"));
    RgbImage::from_pixel(3, 3, Rgb([158, 161, 160])).save(folder.path("grey.png")).unwrap();
    assert_eq!(folder.render("grey.png --palette long.hex --colours 2")[0][0], Some(0xA0A0A0));
}

#[test]
fn an_imported_texture_keeps_a_colour_that_the_palette_lacks() {
    const TEAL: [u8; 3] = [0, 150, 150];
    let folder = Folder::new();
    RgbImage::from_pixel(16, 16, Rgb(TEAL)).save(folder.path("teal.png")).unwrap();
    folder.book("map.xlsx", &[("MAP", "10,10,10\n10,P,10\n10,10,10")]);
    folder.ok("import teal.png --into map.xlsx");
    // The wall is in some shade.
    let [_, red, green, blue] = folder.render("map.xlsx")[32][48].unwrap().to_be_bytes();
    assert!(red < 40 && green > 100 && green.abs_diff(blue) < 10, "{red} {green} {blue}");

    folder.book("world.xlsx", &[("TILES", "11,21"), ("TEXTURES", "5"), ("CONFIG", "texture size,1")]);
    folder.ok("import teal.png --into world.xlsx");
    assert!(folder.render("world.xlsx --whole").concat().contains(&Some(0x009696)));
    folder.book("own.xlsx", &[("TILES", "11"), ("TEXTURES", "@009696"), ("PALETTE", "#0F380F\n#9BBC0F")]);
    assert_notes(&folder.check("own.xlsx"), "--palette auto");
}

#[test]
fn pictures_end_to_end_are_frames_in_every_format() {
    let folder = Folder::new();
    for format in [ImageFormat::Bmp, ImageFormat::Jpeg, ImageFormat::WebP] {
        let encoded = |side: u32, grey: u8| {
            let mut file = Cursor::new(vec![]);
            RgbImage::from_pixel(side, side, Rgb([grey; 3])).write_to(&mut file, format).unwrap();
            file.into_inner()
        };
        folder.write("film", [40, 120, 200].map(|grey| encoded(8, grey)).concat());
        assert_reads(&folder.check("film"), "frames=3");
        folder.write("photo", [encoded(16, 40), encoded(8, 40)].concat());
        assert_reads(&folder.check("photo"), "frames=1");
    }
}

#[test]
fn an_apng_that_was_piped_has_all_its_frames() {
    if has_program("ffmpeg") {
        let folder = Folder::new();
        folder.write("piped.png", ffmpeg(&folder, "-f lavfi -i testsrc=size=32x32:rate=10 -frames:v 10 -f apng -"));
        folder.ok("export piped.png -o out.gif");
        assert_eq!(gif_frames(&folder, "out.gif").len(), 10);
    }
}

#[test]
fn a_webm_keeps_its_transparency() {
    let folder = Folder::new();
    let sticker = |x: u32, _| image::Rgba([0, 255, 0, if x < 16 { 0 } else { 255 }]);
    image::RgbaImage::from_fn(32, 32, sticker).save(folder.path("sticker.png")).unwrap();
    for codec in ["libvpx", "libvpx-vp9"].into_iter().filter(|_| has_program("ffmpeg")) {
        ffmpeg(&folder, &format!("-i sticker.png -c:v {codec} -auto-alt-ref 0 -pix_fmt yuva420p sticker.webm"));
        let image = folder.render("sticker.webm");
        assert!(image[0][0].is_none() && image[0][31].is_some(), "{codec}");
    }
}

#[test]
fn a_video_may_not_name_other_files() {
    let folder = Folder::new();
    for list in ["ffconcat version 1.0\nfile other.mp4\n", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.mp4\n"]
    {
        folder.write("list.mp4", list);
        folder.fails("render list.mp4", 1, &["may not name other files"]);
    }
}

#[cfg(unix)]
#[test]
fn an_ffmpeg_without_h264_is_refused() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("ffmpeg", "#!/bin/sh\necho ' V.S... mpeg4   MPEG-4 part 2'\n");
    std::fs::set_permissions(folder.path("ffmpeg"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let output = folder.command("export room.txt -o out.mp4").env("PATH", folder.path("")).output().unwrap();
    assert!(!output.status.success() && printed(&output).contains("H.264"), "{}", printed(&output));
    assert!(!folder.path("out.mp4").exists());
}

#[test]
fn an_animation_far_larger_than_its_file_is_refused() {
    let folder = Folder::new();
    let mut file = vec![];
    let mut encoder = gif::Encoder::new(&mut file, 2048, 2048, &[0, 0, 0, 255, 0, 0]).unwrap();
    for _ in 0..300 {
        encoder.write_frame(&gif::Frame { delay: 10, ..gif::Frame::from_indexed_pixels(1, 1, [1], None) }).unwrap();
    }
    drop(encoder);
    folder.write("wide.gif", file);
    folder.fails("export wide.gif", 1, &["300 frames", "limit"]);
    folder.ok("render wide.gif -o first.png");
}

#[test]
fn the_last_screen_counts_the_whole_game() {
    let last_screen =
        |levels: &[&str], flags: &str| corridors(levels).render(&format!("game.xlsx --level-tally {flags}"));
    // The key that leaves the first level's tally takes no turn.
    assert_eq!(last_screen(&["PjX", "P.jX"], "--game --moves w6"), last_screen(&["Pj.j.X"], "--game --moves w5"));
    assert_ne!(last_screen(&["PjX", "P.jX"], "--game --moves w6"), last_screen(&["P..j.X"], "--game --moves w5"));
    assert_eq!(last_screen(&["PjX", "P.jX"], "--hud --moves w9"), last_screen(&["Pj.j.X"], "--hud --moves w9"));
}

#[test]
fn a_life_that_is_only_carried_and_missing_letters_are_warned_of() {
    let folder = Folder::new();
    let warnings = |gives: &str, says: &str| {
        let legend = format!("Symbol,Kind,Gives,Says\nu,item,{gives},{says}");
        folder.book("game.xlsx", &[("MAP", &csv("11111\n1PuX1\n11111")), ("LEGEND", &legend)]);
        folder.check("game.xlsx")["warnings"].to_string()
    };
    assert_eq!(warnings("gem", "8 ÷ 2 5² √16 ½ 90° £3 π x^2"), "[]");
    assert!(warnings("gem", "∞ ∑ ∞").contains("has no ∞ ∑,"));
    for gives in ["1 life", "2 lives", "an extra life"] {
        assert!(warnings(gives, "").contains("not one of the player's lives"), "{gives}");
    }
}

#[test]
fn many_cells_with_one_fault_get_one_help() {
    let folder = Folder::new();
    folder.book("world.xlsx", &[("TILES", &"11,12,11,14,11,13,11\n".repeat(50)), ("TEXTURES", "5")]);
    for command in ["render", "check"] {
        let said = printed(&folder.command(&format!("{command} world.xlsx --as tiles")).output().unwrap());
        assert!(said.contains("and 145 more") && said.matches("help").count() == 1, "{said}");
    }
}

#[test]
fn the_library_gives_warnings_and_keeps_a_films_settings() {
    let folder = corridors(&["P.1X"]);
    let set = |job: Job, name, value| job.set(name, value).unwrap();
    let game = set(set(Job::compile(folder.path("game.xlsx")), "game", "yes"), "size", "16x12");
    let said = game.save(folder.path("out.xlsx")).unwrap();
    assert!(said.iter().any(|line| line.to_string().contains("cannot be won")), "{said:?}");

    let room = folder.path("room.txt");
    set(Job::render(&room), "scale", "3").film().unwrap().save(folder.path("out.png")).unwrap();
    assert_eq!(folder.image("out.png").len(), 3 * 64);
    set(Job::export(&room), "flipbook", "yes").film().unwrap().save(folder.path("flip.xlsx")).unwrap();
    assert!(!folder.sheet_names("flip.xlsx").contains(&"Frame 1".into()));
}

#[test]
fn a_generation_that_outgrew_its_frame_is_not_gone_on_from() {
    let folder = Folder::new();
    // A glider that leaves by the top left corner.
    folder.write("board.csv", "0,0,0,0,0\n0,0,0,0,0\n0,0,1,1,1\n0,0,1,0,0\n0,0,0,1,0\n");
    assert!(folder.ok("life board.csv --edge open -n 20 -o run.xlsx").contains("past A1"));
    assert_reads(&folder.check("run.xlsx --sheet 'Gen 8'"), "alive=5 edge=open");
    folder.fails("life run.xlsx --sheet 'Gen 9' -o more.rle", 1, &["Gen 9", "outgrown"]);
    assert_reads(&folder.check("run.xlsx --sheet 'Gen 9' --edge open"), "alive=4");
    assert!(folder.ok("life run.xlsx --sheet 'Gen 2' -n 1 --into run.xlsx").contains("--name keeps both"));
}

#[test]
fn a_second_level_under_another_name_is_warned_of() {
    let (folder, map) = (Folder::new(), csv("11111\n1P.X1\n11111"));
    for [first, second] in [["MAP", "MAP (2)"], ["MAP", "Level 2"], ["Level 1", "Level 2"]] {
        folder.book("game.xlsx", &[(first, &map), (second, &map)]);
        let warnings = folder.check(&format!("game.xlsx --sheet '{first}'"))["warnings"].to_string();
        assert!(warnings.contains(&format!("{second} is never played")), "{warnings}");
    }
}

#[test]
fn a_lone_digit_in_an_outline_is_a_wall_though_a_key_stands_beside_it() {
    let folder = Folder::new();
    let rows = [
        "1,stone wall,,5,5,5,5",
        "2,brick wall,,5,P,,5",
        "3,planks wall,,7,,,5",
        "4,moss wall,,5,,,5",
        "5,runes wall,,5,5,5,5",
    ];
    folder.book("a.xlsx", &[("MAP", &rows.join("\n"))]);
    assert_eq!(folder.check("a.xlsx")["walls"], 14);
}
