//! Every kind of input, damaged at random: each gives frames or a problem, never a panic.
//!
//! For a long run, set `SHEETCAST_FUZZ_CASES`.

use proptest::prelude::*;
use sheetcast::Job;

use crate::support::*;

/// Pieces that are more likely than random bytes to get deep into a parser.
const PIECES: [&str; 24] = [
    "",
    "0",
    "-1",
    "9",
    "99999",
    "4294967295",
    "1e308",
    "NaN",
    "P",
    "D",
    "é",
    "█",
    " ",
    "\n",
    ",",
    ";",
    "\"",
    "$",
    "!",
    "#P ",
    "XFD1048576",
    "A1:C9",
    "\0\0\0\0",
    "\u{7f}\u{ffff}",
];

fn damaged(bytes: &[u8], changes: &[(prop::sample::Index, usize, usize)]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for (place, piece, length) in changes {
        let (at, piece) = (place.index(bytes.len() + 1), PIECES[*piece].as_bytes());
        // Half of the changes keep the length, which a binary file needs if its offsets are to lead anywhere.
        let end = (at + if length % 2 == 0 { piece.len() } else { length / 2 }).min(bytes.len());
        bytes.splice(at..end, piece.iter().copied());
    }
    bytes
}

const ODS_TABLE: &str = r##"<automatic-styles><style name="red" family="table-cell">
    <table-cell-properties background-color="#ff0000"/></style></automatic-styles><table name="MAP">
    <table-row><table-cell number-columns-repeated="4" style-name="red"><p>1</p></table-cell></table-row>
    <table-row number-rows-repeated="2"><table-cell value-type="float" value="1"><p>1</p></table-cell>
    <table-cell number-columns-spanned="2"/><covered-table-cell/><table-cell><p>2<s c="2"/></p></table-cell></table-row>
    <table-row><table-cell number-columns-repeated="4"><p>1</p></table-cell></table-row></table>"##;

fn write_seed(folder: &Folder, name: &str, bytes: &[u8]) {
    match name {
        "book.ods" => crate::costly::write_ods(folder, &String::from_utf8_lossy(bytes)),
        _ => folder.write(name, bytes),
    }
}

fn seeds(folder: &Folder) -> Vec<(&'static str, Vec<u8>)> {
    folder.ok("export room.txt --spin --frames 2 --size 8x6 --scale 1 -o seed.gif");
    let texts = [
        ("a.txt", "A title\n1111111\n1.D.zh1\n1.P.2X1\n1111111\n"),
        ("a.csv", "title\n,0,1,2,3\n0,W,W,W,W\n1,W,S,,W,,W,wall\n2,W,W,W,W\n"),
        ("b.csv", "X1;Y1;X2;Y2;Colour;Kind\n0;0;4;0;#FF0000;\n4;0;4,5;3;7;door\n4,5;3;0;0;;\n"),
        ("b.txt", "map = [['#', '#', '#'], // top\n  ['#', 'P', '#'],\n  ['#', '#', '#']];\n"),
        ("a.cub", "NO a\nSO a\nWE a\nEA a\nF 1,2,3\n\n 111\n11N1\n1001\n1111\n"),
        ("a.rle", "#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = B3/S23:T8,9\nbo$2bo$3o!\n"),
        (
            "b.rle",
            "x = 3, y = 2, rule = T:K4*,5\n.AB$2AB!\n@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={1,2}\n0,a,0,0,0,a\n100002\n@COLORS\n1 9 9 9\n",
        ),
        (
            "c.rle",
            "x = 1, y = 1, rule = T\no!\n@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n",
        ),
        ("d.rle", "x = 2, y = 1, rule = R2,C3,M1,S2..5,B3..4,NC:T9,9\nAB!"),
        ("a.mc", "[M2] (x)\n#R B2-a/S12\n$..*$.**$\n4 1 0 0 1\n5 2 2 0 0\n"),
        ("a.mcl", "#MCell 4.00\n#GAME Generations\n#RULE 2/13/31\n#BOARD 9x9\n#WRAP 1\n#L 2.A$aB3C\n"),
        ("a.lif", "#Life 1.05\n#R 23/3\n#P -1 4\n.*.\n***\n"),
        ("a.cells", "!Name: a\n.O.\nOOO\n"),
        ("a.obj", crate::segments::BOX_MESH),
        ("a.gpl", "GIMP Palette\nName: a\n#\n0 0 0 black\n255 200 10\n"),
        ("a.quiz", "Title\n\nQuestion,Answer\n\"a, b\",\"5,015|1.5\"\n=1,é|½\n"),
        ("a.moves", "sheetcast recording 1\nseed: 4\nforward 1,5, strafe left 2\nw3d90e\nwait 0.1\n"),
    ];
    folder.ok("render room.txt --size 8x6 --scale 1 -o seed.png");
    for name in ["seed.bmp", "seed.jpg", "seed.webp", "seed.ppm"] {
        image::open(folder.path("seed.png")).unwrap().to_rgb8().save(folder.path(name)).unwrap();
    }
    let walls =
        (0..4).flat_map(|row| (0..4).map(move |col| (row, col))).filter(|(row, col)| row % 3 == 0 || col % 3 == 0);
    crate::costly::write_xls(folder, "1", walls);
    for name in ["map.tmx", "tileset.png"] {
        folder.copy_in(&project(&format!("tests/release/stored/{name}")), name);
    }
    let binaries = [
        ("a.wad", crate::segments::wad()),
        ("a.gif", folder.read("seed.gif")),
        ("a.png", folder.read("seed.png")),
        ("a.bmp", folder.read("seed.bmp")),
        ("a.jpg", folder.read("seed.jpg")),
        ("a.webp", folder.read("seed.webp")),
        ("a.ppm", folder.read("seed.ppm").repeat(2)),
        ("a.apng", crate::video::apng(&[40, 500])),
        ("a.y4m", b"YUV4MPEG2 W3 H2 F25:1 A1:1 C420\nFRAME\n1234567890FRAME\n0987654321".to_vec()),
        ("a.aseprite", crate::aseprite::with_tile_map(1)),
        ("a.tmx", folder.read("map.tmx")),
        ("a.xls", folder.read("book.xls")),
        // It is zipped after it is damaged.
        ("book.ods", ODS_TABLE.into()),
    ];
    texts.map(|(name, text)| (name, text.as_bytes().to_vec())).into_iter().chain(binaries).collect()
}

/// Gives the problem, if there is one.
fn run(folder: &Folder, name: &str) -> Option<String> {
    let (path, room) = (folder.path(name).display().to_string(), Job::export(folder.path("room.txt")));
    let job = match name.rsplit('.').next().unwrap() {
        "gpl" => room.set("palette", path),
        "moves" => room.set("moves", format!("@{path}")),
        "quiz" => {
            let lesson = Job::mystery(folder.path("room.txt")).set("questions", path).unwrap().set("size", 4).unwrap();
            return lesson.write_to(vec![], "xlsx").err().map(|problem| problem.to_string());
        }
        _ => Job::export(path).set("moves", "wedfw"),
    };
    match job.and_then(|job| job.set("size", "8x6")?.set("frames", 2)?.film()) {
        Ok(film) => assert!(film.frames().all(|frame| frame.pixels().iter().all(|&number| number <= 56))),
        Err(problem) => {
            assert!(!problem.help().is_empty() && !problem.to_string().contains('\x1b'));
            return Some(problem.to_string());
        }
    }
    None
}

#[test]
fn each_seed_opens_until_it_is_damaged() {
    let folder = Folder::new();
    for (name, bytes) in seeds(&folder) {
        write_seed(&folder, name, &bytes);
        assert_eq!(run(&folder, name), None, "{name}");
    }
}

#[test]
fn damaged_input_never_panics() {
    let folder = Folder::new();
    let (seeds, count) =
        (seeds(&folder), std::env::var("SHEETCAST_FUZZ_CASES").map_or(2500, |count| count.parse().unwrap()));
    crate::tiles::world(&folder, "0,0,1,player\n4,0,2,door,TILES!A2\n0,4,2,sign,Hello");
    folder.book(
        "maze.xlsx",
        &[
            ("MAP", "1,1,1@FF0000,1\n1,P,q,1\n1,1,1,1"),
            ("LEGEND", "Symbol,Kind,Texture\nq,imp,1"),
            ("TEXTURES", "1,2\n@00FF00,4"),
            ("CONFIG", "texture size,2\nfov,60"),
            ("MOVES", "Action,Amount\nleft,5"),
        ],
    );
    folder.ok("life maze.xlsx -n 1 --into maze.xlsx");
    let changes = prop::collection::vec((any::<prop::sample::Index>(), 0..PIECES.len(), 0..8usize), 1..5);
    proptest!(cases(count), |(kind in 0..seeds.len() + 4, part in any::<prop::sample::Index>(), changes in changes)| {
        if let Some((name, bytes)) = seeds.get(kind) {
            write_seed(&folder, name, &damaged(bytes, &changes));
            run(&folder, name);
        } else {
            // Damage inside a workbook's parts, since damage to the zip would only fail its checksums.
            folder.write("a.xlsx", folder.read(["world.xlsx", "maze.xlsx"][kind % 2]));
            let parts: Vec<String> = folder.parts("a.xlsx").into_keys().filter(|name| !name.contains("theme") && !name.contains("docProps")).collect();
            folder.edit_parts("a.xlsx", |name, text| if name == part.get(&parts) { String::from_utf8_lossy(&damaged(text.as_bytes(), &changes)).into_owned() } else { text });
            run(&folder, "a.xlsx");
            let before = folder.read("a.xlsx");
            let written = Job::life(folder.path("room.txt")).set("n", 0).unwrap().save_into(folder.path("a.xlsx"));
            prop_assert_eq!(written.is_err(), folder.read("a.xlsx") == before);
        }
    });
}
