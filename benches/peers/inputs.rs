//! Inputs of any size, the same on every run.

use std::fmt::Write;

use rust_xlsxwriter::Workbook;

use crate::Call;

/// A number from 0 up to 1 that looks random.
pub fn chance(n: usize) -> f64 {
    let mixed = (0..3).fold(n as u64 + 1, |x, _| (x ^ x >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    (mixed >> 11) as f64 / (1u64 << 53) as f64
}

fn saved(name: String, text: String) -> String {
    std::fs::write(&name, text).unwrap();
    name
}

/// A walled square with a pillar in a share of its cells, `things` strewn in it, and the player in the middle.
pub fn grid(side: usize, pillars: f64, things: &str) -> String {
    let cell = |n: usize| {
        let is_edge = [n % side, n / side].iter().any(|&at| at == 0 || at == side - 1);
        if is_edge || chance(n) < pillars { b'1' + (chance(n + 1) * 7.0) as u8 } else { b'.' }
    };
    let mut cells: Vec<u8> = (0..side * side).map(cell).collect();
    cells[side / 2 * (side + 1)] = b'P';
    let mut places = (0..).map(|n| (chance(n + 99_999) * (side * side) as f64) as usize);
    for thing in things.bytes() {
        let free = places.find(|&place| cells[place] == b'.').unwrap();
        cells[free] = thing;
    }
    let rows: Vec<_> = cells.chunks(side).map(String::from_utf8_lossy).collect();
    saved(format!("grid-{side}-{pillars}-{}.txt", things.len()), rows.join("\n"))
}

/// `count` walls about one unit long, one for every two square units, in a box round 0,0.
pub fn segments(count: usize) -> String {
    let half = (count as f64 * 2.0).sqrt() / 2.0;
    let mut text = format!(
        "X1,Y1,X2,Y2\n-{half},-{half},{half},-{half}\n{half},-{half},{half},{half}\n{half},{half},-{half},{half}\n-{half},{half},-{half},-{half}\n"
    );
    for n in 4..count {
        let ([x, y], angle) =
            ([0, 1].map(|axis| (chance(3 * n + axis) * 2.0 - 1.0) * half), chance(3 * n + 2) * std::f64::consts::TAU);
        writeln!(text, "{x:.3},{y:.3},{:.3},{:.3}", x + angle.cos(), y + angle.sin()).unwrap();
    }
    saved(format!("segments-{count}.csv"), text)
}

/// The call that writes `maze.xlsx`.
pub fn new_maze(side: usize) -> Call {
    Call::new("new", "maze", &format!("--cells {side}x{side} --seed 1"), "maze.xlsx")
}

/// Smooth colour with some grain, as in a photograph.
pub fn photograph() -> image::RgbImage {
    image::RgbImage::from_fn(320, 200, |x, y| {
        let grain = chance((y * 320 + x) as usize) * 16.0;
        let wave = |across: f64, down: f64| (f64::from(x) / across + (f64::from(y) / down).cos() * 2.0).sin();
        [wave(60.0, 45.0), wave(85.0, 70.0), wave(-110.0, 30.0)].map(|wave| (120.0 + 110.0 * wave + grain) as u8).into()
    })
}

/// A torus on which each of the `tags` is as likely as another.
pub fn soup(side: usize, rule: &str, tags: &[char]) -> String {
    let mut text = format!("x = {side}, y = {side}, rule = {rule}:T{side},{side}\n");
    for n in 0..side * side {
        text.push(tags[(chance(n) * tags.len() as f64) as usize]);
        text.extend((n % side == side - 1).then_some('$').into_iter().chain((n % 64 == 63).then_some('\n')));
    }
    saved(format!("soup-{side}-{}.rle", tags.len()), text + "!\n")
}

pub fn tiles(side: u32, sprites: u32) -> String {
    let (mut workbook, name) = (Workbook::new(), format!("tiles-{side}.xlsx"));
    let map = workbook.add_worksheet().set_name("TILES").unwrap();
    for n in 0..side * side {
        map.write(n / side, (n % side) as u16, 11 + 10 * (chance(n as usize) * 4.0) as u32).unwrap();
    }
    let textures = workbook.add_worksheet().set_name("TEXTURES").unwrap();
    for n in 0..16 * 128 {
        textures
            .write(n / 128, (n % 128) as u16, 1 + (chance(n as usize / 2) * 6.0) as u32 + n % 128 / 16 * 6)
            .unwrap();
    }
    let table =
        workbook.add_worksheet().set_name("SPRITES").unwrap().write_row(0, 0, ["X", "Y", "Number", "Type"]).unwrap();
    for n in 1..=sprites {
        table
            .write_row(n, 0, [0, 1].map(|axis| (chance((2 * n + axis) as usize) * f64::from(16 * side)) as u32))
            .unwrap()
            .write(n, 2, 5)
            .unwrap();
    }
    table.write_row(sprites + 1, 0, [160, 160, 5]).unwrap().write(sprites + 1, 3, "player").unwrap();
    workbook.save(&name).unwrap();
    name
}
