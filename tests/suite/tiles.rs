//! Tile worlds, tile sets, and the match game.

use sheetcast::Job;

use crate::support::*;

const COLOURS: [u32; 8] = [0x110000, 0x220000, 0x330000, 0x440000, 0x550000, 0x660000, 0x000000, 0xFFFFFF];

/// Writes `world.xlsx`: tiles of 4×4, where texture *n* is colour *n* with a transparent top left cell past the second.
pub fn world(folder: &Folder, sprites: &str) {
    let row = |y: usize| {
        (0..24)
            .map(|x| if x >= 8 && (x % 4, y) == (0, 0) { String::new() } else { (x / 4 + 1).to_string() })
            .collect::<Vec<_>>()
            .join(",")
            + "\n"
    };
    let (textures, palette) =
        ((0..4).map(row).collect::<String>(), COLOURS.map(|colour| format!("#{colour:06X}")).join(","));
    let sheets = [
        ("TILES", "0011,11,11,20\n11,20,11,11\n11,11,11,11"),
        ("CAVE", "21,21\n21,21"),
        ("TEXTURES", &textures),
        ("PALETTE", &palette),
        ("CONFIG", "texture size,4\nsize,16x12"),
    ];
    folder.book("world.xlsx", &[&sheets[..], &[("SPRITES", &format!("X,Y,Number,Type,Tag\n{sprites}"))]].concat());
}

/// That world painted the slow way, with sprites at these places in these textures.
fn painted(sprites: &[(i32, i32, usize)]) -> Image {
    let pixel = |x: i32, y: i32| {
        let covers = |sprite: &&(i32, i32, usize)| {
            (0..4).contains(&(x - sprite.0))
                && (0..4).contains(&(y - sprite.1))
                && (sprite.2 < 3 || (x, y) != (sprite.0, sprite.1))
        };
        Some(
            COLOURS[sprites
                .iter()
                .rfind(covers)
                .map_or(usize::from([(3, 0), (1, 1)].contains(&(x / 4, y / 4))), |sprite| sprite.2 - 1)],
        )
    };
    (0..12).map(|y| (0..16).map(|x| pixel(x, y)).collect()).collect()
}

#[test]
fn the_player_turns_walks_and_is_stopped() {
    let folder = Folder::new();
    world(&folder, "0,0,3,player\n-2,9,5,tree\n-1,10,4,tree\n8,8,2,solid\n0,4,6,item");
    let scenery = [(-2, 9, 5), (-1, 10, 4), (8, 8, 2), (0, 4, 6)];
    for (moves, player, kept) in [
        ("", (0, 0, 3), 4),
        ("dddd", (8, 0, 5), 4),
        ("ds", (4, 0, 3), 4),
        ("a", (0, 0, 4), 4),
        ("d2 s2", (8, 4, 3), 4),
        ("sw", (0, 0, 6), 3),
    ] {
        assert_eq!(
            folder.frame("world.xlsx", &format!("'moves={moves}'")),
            painted(&[&scenery[..kept], &[player]].concat()),
            "{moves}"
        );
    }
    assert_eq!(
        folder.frames(Job::export, "world.xlsx", "moves=d frames=5")[1],
        painted(&[&scenery[..], &[(1, 0, 5)]].concat())
    );
}

#[test]
fn the_camera_scrolls_by_the_pixel_and_stays_inside() {
    let folder = Folder::new();
    world(&folder, "8,4,3,player");
    let part = |left: usize, top: usize| {
        painted(&[(8, 4, 3)])[top..top + 6].iter().map(|row| row[left..left + 6].to_vec()).collect::<Image>()
    };
    assert_eq!(folder.frame("world.xlsx", "size=6x6"), part(7, 3));
    assert_eq!(folder.frame("world.xlsx", "size=6x6 camera=1,5"), part(1, 5));
    assert_eq!(folder.frame("world.xlsx", "size=6x6 moves=ds")[0][0], painted(&[])[6][10]);
    assert_eq!(folder.frame("world.xlsx", "size=6x6 whole=yes"), painted(&[(8, 4, 3)]));
}

#[test]
fn doors_lead_on_and_signs_are_read() {
    let folder = Folder::new();
    world(&folder, "0,0,3,player\n4,0,6,door,cave!B2");
    let cave = folder.frame("world.xlsx", "moves=d");
    assert_eq!([cave[0][0], cave[5][5], cave[9][9]], [Some(COLOURS[1]), Some(COLOURS[4]), None]);
    let sign = |text: &str, moves: &str| {
        world(&folder, &format!("0,0,3,player\n0,4,6,sign,{text}"));
        folder.frame("world.xlsx", &format!("size=96x64 moves={moves}"))
    };
    assert!(
        sign("Привет", "e") != sign("Пока", "e")
            && sign("Привет", "e") != sign("??????", "e")
            && sign("hello", "e") == sign("HELLO", "e")
    );
    assert!(sign("=1+1", "e") != sign("=1+1", "") && sign("=1+1", "ee") == sign("=1+1", ""));
}

#[test]
fn a_wrong_code_colour_or_row_names_its_cell() {
    let folder = Folder::new();
    for (sprites, parts) in [
        (",4,3,tree", ["SPRITES!A2", "X is empty"]),
        ("0,0,9,tree", ["SPRITES!C2", "no texture"]),
        ("0,0,3,door,NOWHERE!A1", ["SPRITES!E2", "no sheet"]),
    ] {
        world(&folder, sprites);
        folder.fails("render world.xlsx", 1, &parts);
    }
    folder.book("bad.xlsx", &[("TILES", "11,71\n12,11"), ("TEXTURES", "1,57")]);
    folder.fails("render bad.xlsx", 1, &["TILES!B1", "texture 7", "TILES!A2", "TEXTURES!B1", "colour 57"]);
}

/// Writes `set.png`: two tiles of 4×4 with a margin and a gap of 1.
pub fn tile_set(folder: &Folder) {
    let colour = |x: u32, y: u32| {
        if x.is_multiple_of(5) || y.is_multiple_of(5) {
            [255, 0, 255, 255]
        } else {
            [[0x33, 0x66][x as usize / 5], 0, 0, 255]
        }
    };
    image::RgbaImage::from_fn(11, 6, |x, y| image::Rgba(colour(x, y))).save(folder.path("set.png")).unwrap();
}

#[test]
fn imported_tiles_follow_those_that_are_there() {
    let folder = Folder::new();
    tile_set(&folder);
    folder.ok("import set.png --tile 4 --margin 1 --spacing 1 -o set.xlsx");
    let sheets = folder.values("set.xlsx");
    assert_eq!([&*sheets[0].1[&(3, 3)], &sheets[0].1[&(0, 4)], &sheets[1].1[&(0, 1)]], ["1", "2", "#660000"]);
    world(&folder, "0,0,3,player\n4,4,8,tree");
    assert!(folder.ok("import set.png --tile 4 --margin 1 --spacing 1 --into world.xlsx").contains("7 to 8"));
    let mut wanted = painted(&[(4, 4, 6), (0, 0, 3)]);
    wanted[4][4] = Some(COLOURS[5]);
    assert_eq!(folder.render("world.xlsx"), wanted);
    assert_eq!(folder.faults("world.xlsx --package-only").unwrap_or_default(), [""; 0]);

    folder.copy_in(&project("workbooks/grid.xlsx"), "grid.xlsx");
    let before = folder.render("grid.xlsx");
    assert!(folder.ok("import set.png --tile 4 --margin 1 --spacing 1 --into grid.xlsx").contains("10 to 11"));
    assert!(folder.ok("import set.png --tile 4 --margin 1 --spacing 1 --into grid.xlsx").contains("12 to 13"));
    assert_eq!(folder.render("grid.xlsx"), before);
    assert_eq!(folder.faults("grid.xlsx --package-only").unwrap_or_default(), [""; 0]);
}

#[test]
fn a_third_of_throws_are_pairs_and_the_score_follows() {
    let folder = Folder::new();
    for (name, colour) in ["a", "b", "c"].into_iter().zip([[200, 0, 0], [0, 200, 0], [0, 0, 200]]) {
        image::RgbImage::from_pixel(9, 9, image::Rgb(colour)).save(folder.path(&format!("{name}.png"))).unwrap();
    }
    folder.ok("new match --pictures a.png b.png c.png -o match.xlsx");
    let frames = folder.frames(Job::export, "match.xlsx", "moves=f600 fps=3");
    let pairs = frames[1..].iter().filter(|frame| frame[25][24] == frame[25][72]).count() as i64;
    assert!((170..230).contains(&pairs), "{pairs}");
    let score =
        |flags: &str| folder.frame("match.xlsx", flags)[50..].iter().map(|row| row[..55].to_vec()).collect::<Image>();
    assert_eq!(score("moves=f600"), score(&format!("score={}", 3 * pairs - (600 - pairs))));
    assert_ne!(
        folder.frames(Job::export, "match.xlsx", "moves=f9 seed=1"),
        folder.frames(Job::export, "match.xlsx", "moves=f9 seed=2")
    );
}
