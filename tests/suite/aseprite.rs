//! Aseprite files, written here from the format's description.

use std::io::Write;

use proptest::prelude::*;

use crate::support::*;

const RED: [u8; 4] = [200, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 200, 255];
const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;
const GROUP: u16 = 1;
const TILE_MAP: u16 = 2;
const LAYERS_HAVE_OPACITY: u16 = 1;
const GROUPS_HAVE_OPACITY: u16 = 3;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn double_words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [double_words(&[body.len() as u32 + 4]), body].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(vec![], flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[derive(Clone, Copy)]
struct Layer {
    flags: u16,
    kind: u16,
    level: u16,
    blend_mode: u16,
    opacity: u8,
}

const PLAIN: Layer = Layer { flags: VISIBLE, kind: 0, level: 0, blend_mode: 0, opacity: 255 };

impl Layer {
    fn chunk(self) -> Vec<u8> {
        let fields = words(&[0x2004, self.flags, self.kind, self.level, 0, 0, self.blend_mode]);
        let name = [words(&[1]), b"L".to_vec()].concat();
        let tile_set = if self.kind == TILE_MAP { double_words(&[0]) } else { vec![] };
        sized(&[fields, vec![self.opacity, 0, 0, 0], name, tile_set])
    }
}

fn cel_of_kind(layer: u16, opacity: u8, z_index: i16, kind: u16, content: Vec<u8>) -> Vec<u8> {
    sized(&[words(&[0x2005, layer, 0, 0]), vec![opacity], words(&[kind, z_index as u16]), vec![0; 5], content])
}

/// It is 2×2, and all one colour.
fn cel(layer: u16, colour: [u8; 4], opacity: u8, z_index: i16) -> Vec<u8> {
    cel_of_kind(layer, opacity, z_index, 0, [words(&[2, 2]), colour.repeat(4)].concat())
}

/// One frame of 2×2.
fn file(flags: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    let count = chunks.len() as u16;
    let frame = sized(&[words(&[0xF1FA, count, 100, 0, count, 0]), chunks.concat()]);
    let mut header = words(&[0xA5E0, 1, 2, 2, 32, flags, 0, 100]);
    header.resize(124, 0);
    sized(&[header, frame])
}

/// A tile-map layer over a plain one. Its tile has red and green along the top, and `code` says how it is turned.
pub fn with_tile_map(code: u32) -> Vec<u8> {
    let tiles = packed(&[[0; 4], [0; 4], [0; 4], [0; 4], RED, [0, 200, 0, 255], [0; 4], [0; 4]].concat());
    let length = double_words(&[tiles.len() as u32]);
    let set = sized(&[words(&[0x2023]), double_words(&[0, 2, 2]), words(&[2, 2, 1]), vec![0; 16], length, tiles]);
    let masks = double_words(&[0x1FFF_FFFF, 1 << 31, 1 << 30, 1 << 29]);
    let map = [words(&[1, 1, 32]), masks, vec![0; 10], packed(&code.to_le_bytes())].concat();
    let [under, over] = [PLAIN, Layer { kind: TILE_MAP, ..PLAIN }].map(Layer::chunk);
    file(LAYERS_HAVE_OPACITY, &[set, under, over, cel(0, BLUE, 255, 0), cel_of_kind(1, 255, 0, 3, map)])
}

fn top_left(folder: &Folder, flags: u16, chunks: &[Vec<u8>]) -> u32 {
    folder.write("a.aseprite", file(flags, chunks));
    folder.frame("a.aseprite", "")[0][0].unwrap()
}

#[test]
fn only_what_shows_in_aseprite_is_drawn() {
    let folder = Folder::new();
    let blue_in = |flags, group: Layer| {
        let [group, member] = [Layer { kind: GROUP, ..group }, Layer { level: 1, ..PLAIN }].map(Layer::chunk);
        top_left(&folder, flags, &[PLAIN.chunk(), group, member, cel(0, RED, 255, 0), cel(2, BLUE, 255, 0)])
    };
    assert_eq!(blue_in(GROUPS_HAVE_OPACITY, PLAIN), 0x0000C8);
    assert_eq!(blue_in(GROUPS_HAVE_OPACITY, Layer { flags: 0, ..PLAIN }), 0xC80000);
    assert_eq!(blue_in(GROUPS_HAVE_OPACITY, Layer { opacity: 128, ..PLAIN }), 0x640064);
    assert_eq!(blue_in(LAYERS_HAVE_OPACITY, Layer { opacity: 0, ..PLAIN }), 0x0000C8);

    let blue_on = |flags, layer: Layer, opacity, z_index| {
        top_left(&folder, flags, &[PLAIN.chunk(), layer.chunk(), cel(0, RED, 255, 0), cel(1, BLUE, opacity, z_index)])
    };
    assert_eq!(blue_on(LAYERS_HAVE_OPACITY, Layer { flags: VISIBLE | REFERENCE, ..PLAIN }, 255, 0), 0xC80000);
    assert_eq!(blue_on(LAYERS_HAVE_OPACITY, PLAIN, 128, 0), 0x640064);
    assert_eq!(blue_on(LAYERS_HAVE_OPACITY, PLAIN, 255, -1), 0xC80000);
    assert_eq!(blue_on(0, Layer { opacity: 0, ..PLAIN }, 255, 0), 0x0000C8);
}

#[test]
fn a_tile_map_layer_is_drawn_with_its_flips() {
    let folder = Folder::new();
    let [red, green, blue] = [0xC80000, 0x00C800, 0x0000C8].map(Some);
    for (code, wanted) in [
        (1, [[red, green], [blue, blue]]),
        (1 | 1 << 31, [[green, red], [blue, blue]]),
        (1 | 1 << 30, [[blue, blue], [red, green]]),
        (1 | 1 << 29, [[red, blue], [green, blue]]),
    ] {
        folder.write("a.aseprite", with_tile_map(code));
        assert_eq!(folder.frame("a.aseprite", ""), wanted, "{code:x}");
    }
}

/// The modes that work on each channel alone, in whole numbers.
fn channel_in_mode(mode: u16, below: i32, above: i32) -> i32 {
    let hard_light = |below: i32, above: i32| match above {
        ..128 => 2 * below * above / 255,
        _ => 255 - 2 * (255 - below) * (255 - above) / 255,
    };
    match mode {
        1 => below * above / 255,
        2 => 255 - (255 - below) * (255 - above) / 255,
        3 => hard_light(above, below),
        4 => below.min(above),
        5 => below.max(above),
        6 => (255 * below / (255 - above)).min(255),
        7 => 255 - (255 * (255 - below) / above).min(255),
        8 => hard_light(below, above),
        10 => (below - above).abs(),
        11 => below + above - 2 * below * above / 255,
        16 => (below + above).min(255),
        17 => (below - above).max(0),
        _ => (255 * below / above).min(255),
    }
}

fn blend(folder: &Folder, blend_mode: u16, below: [u8; 3], above: [u8; 3]) -> [i32; 3] {
    let [below, above] = [below, above].map(|[red, green, blue]| [red, green, blue, 255]);
    let chunks = [PLAIN.chunk(), Layer { blend_mode, ..PLAIN }.chunk(), cel(0, below, 255, 0), cel(1, above, 255, 0)];
    let [_, red, green, blue] = top_left(folder, LAYERS_HAVE_OPACITY, &chunks).to_be_bytes();
    [red, green, blue].map(i32::from)
}

#[test]
fn blend_modes_agree_with_their_definitions() {
    let folder = Folder::new();
    let colour = || prop::array::uniform3(1..255u8);
    let modes = prop::sample::select(vec![1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 16, 17, 18]);
    proptest!(cases(200), |(mode in modes, below in colour(), above in colour())| {
        for (channel, drawn) in blend(&folder, mode, below, above).into_iter().enumerate() {
            let wanted = channel_in_mode(mode, below[channel].into(), above[channel].into());
            prop_assert!((drawn - wanted).abs() <= 1, "{drawn} for {wanted}");
        }
    });
    // Hue, saturation and colour keep the luminosity of what is below; the last takes that of what is above.
    let luminosity = |[red, green, blue]: [i32; 3]| (30 * red + 59 * green + 11 * blue) / 100;
    proptest!(cases(100), |(mode in 12..=15u16, below in colour(), above in colour())| {
        let model = if mode == 15 { above } else { below }.map(i32::from);
        prop_assert!((luminosity(blend(&folder, mode, below, above)) - luminosity(model)).abs() <= 1);
    });
}
