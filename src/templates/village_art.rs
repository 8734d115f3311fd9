//! The art of the village, in the colours of the `nes` palette.

use crate::pixel::{Picture, Rgb, speckle};

const SIDE: usize = 16;

fn ink(letter: u8) -> Option<Rgb> {
    let inks = [
        (b'k', 0x000000),
        (b'w', 0xFFFFFF),
        (b'l', 0xBCBCBC),
        (b'e', 0x7C7C7C),
        (b'g', 0x00A800),
        (b'G', 0x58D854),
        (b'd', 0x006800),
        (b'D', 0x007800),
        (b'b', 0x0058F8),
        (b'B', 0x3CBCFC),
        (b'n', 0x503000),
        (b'N', 0xAC7C00),
        (b's', 0xFCE0A8),
        (b'S', 0xF0D0B0),
        (b'r', 0xA81000),
        (b'R', 0xF83800),
        (b'o', 0xFCA044),
        (b'y', 0xF8D878),
        (b'p', 0xF878F8),
        (b'P', 0x940084),
        (b'm', 0x881400),
    ];
    inks.iter().find(|ink| ink.0 == letter).map(|ink| Rgb::hex(ink.1))
}

fn pattern(letter: impl Fn(i32, i32) -> u8) -> Picture {
    Picture::from_fn(SIDE, SIDE, |x, y| ink(letter(x as i32, y as i32)))
}

/// Parses space-separated rows of art, aligned to the tile's bottom. A row of 8 is mirrored to make 16.
fn typed(rows: &str) -> Picture {
    let rows: Vec<String> = rows
        .split(' ')
        .map(|row| if row.len() == SIDE { row.into() } else { row.chars().chain(row.chars().rev()).collect() })
        .collect();
    let padded: Vec<&str> = std::iter::repeat_n("", SIDE - rows.len()).chain(rows.iter().map(String::as_str)).collect();
    Picture::from_rows(&padded, ink)
}

fn over(under: &Picture, top: &Picture) -> Picture {
    Picture::from_fn(SIDE, SIDE, |x, y| top.get(x, y).or(under.get(x, y)))
}

/// Textures 1 to 12.
pub fn grounds() -> Vec<Picture> {
    let tuft = |x: i32, y: i32| {
        [(3, 3), (11, 6), (6, 12)].iter().any(|&(u, v)| (x - u).abs() == 1 && y == v - 1 || (x, y) == (u, v))
    };
    let grass = pattern(|x, y| {
        if tuft(x, y) {
            b'G'
        } else if speckle(x, y, 20) < 3 {
            b'D'
        } else {
            b'g'
        }
    });
    let flowers = pattern(|x, y| {
        let petals = [(3, 4, b'w'), (11, 3, b'p'), (7, 10, b'R'), (13, 12, b'w')]
            .into_iter()
            .map(|(u, v, petal)| ((x - u).abs() + (y - v).abs(), petal));
        petals.min().map_or(b'.', |(distance, petal)| [b'y', petal, b'.'][distance.min(2) as usize])
    });
    let wall = pattern(|x, y| if y % 4 == 3 || (x + y / 4 * 4) % 8 == 7 { b'l' } else { b'S' });
    let tree = typed(
        ".....ddd ...ddDDG ..dDDGGG .dDDGGDG .dDGGDDD dDDDGDDG dDDDDDGG dDdDDDDD dDDdDDDD .dDDddDD .ddDDDdd ..ddddDD ....dddn ......nN .....dnN ....dnnn",
    );
    let door = typed(
        "....nnnn ..nnNNNn ..nNNNNn .nNNnNNn .nNNnNNn .nNNnNNn .nNNnNNn .nNNnNyn .nNNnNyn .nNNnNNn .nNNnNNn .nNNnNNn .nNNnNNn .nnnnnnn",
    );
    let window = typed(
        "..nnnnnn ..nwBBBn ..nBBBbn ..nBBbbn ..nnnnnn ..nBBBbn ..nBbbbn ..nnnnnn .RgRgRgR .NNNNNNN ........ ........ ........",
    );
    let fence = typed(
        "..n..... .nsn.... .nsn.... nnsnnnnn ssssssss nnNnnnnn .nsn.... nnsnnnnn ssssssss nnNnnnnn .nNn.... .ddd.... ........",
    );
    vec![
        grass.clone(),
        over(&grass, &flowers),
        pattern(|x, y| match speckle(x, y, 21) {
            0..3 => b'N',
            3..14 => b'y',
            _ => b's',
        }),
        pattern(|x, y| {
            if y % 8 == 2 + i32::from((x + y / 8 * 4) % 8 / 2 == 1) && (x + y / 8 * 4) % 8 < 6 { b'B' } else { b'b' }
        }),
        over(&grass, &tree),
        wall.clone(),
        pattern(|x, y| match ((x + y / 4 * 2) % 4, y % 4) {
            (_, 3) | (3, 2) => b'm',
            (3, _) => b'r',
            _ => b'R',
        }),
        over(&wall, &door),
        over(&wall, &window),
        pattern(|x, y| match (x % 4, y) {
            (_, 0 | 2 | 13 | 15) | (3, 3..=12) => b'n',
            (_, 1 | 14) => b'o',
            _ => b'N',
        }),
        pattern(|x, y| if y % 4 == 3 || (x + y / 4 * 6) % 16 == 0 { b'N' } else { b'o' }),
        over(&grass, &fence),
    ]
}

/// Textures 13 to 20.
pub fn figures() -> [(&'static str, Picture); 8] {
    let body = "...kbbbb ..kSbbbb ..kSbbyy ...kbbbb ....knnk ....kkk.";
    let left = typed(
        ".....kkkkkk..... ....kRRRRRRk.... ...kRRRRRRRRk... .kkRRRRRRRRRk... .krrrrrrnnnnk... ..kkSkSSSnnnk... ...kSkSSSSnnk... \
         ...kSSSSSSnk.... ....kkSSSkk..... ....kbbbbbbk.... ....kbbSSbbk.... ....kybSSbyk.... ....kbbbbbbk.... ....knnkknnk.... ....kkk..kkk....",
    );
    [
        (
            "sign",
            typed(
                ".kkkkkkk kNssssss kNsnnsnn kNssssss kNsnnnsn kNssssss kNNNNNNN .kkkkkkn ......kN ......kN ......kN .....kkk",
            ),
        ),
        (
            "gem",
            typed(
                ".....kkk ....kwpp ...kwppw ..kppppp ..kPPppp ...kPPpp ....kPPp .....kPP ......kP .......k ........ ........",
            ),
        ),
        (
            "pot",
            typed(
                "....kkkk ...kllll ...klkkk ....klll ...kelll ..kellww .kelllll .kebbbbb .kelllll ..keelll ...keeee ....kkkk",
            ),
        ),
        (
            "villager",
            typed(
                ".....kkk ....klll ...kllll ...klSSS ...kSkSS ...kSkSS ...kwSSS ...kwwww ...kPwww ..kSPPww ..kSPPPw ...kPPPP ...kPPPP ...kPPPP ....kkkk",
            ),
        ),
        (
            "player, down",
            typed(&format!(".....kkk ....kRRR ...kRRRR ..kRRRRR ..krrrrr ...knSkS ...kSSkS ...kSSSS ....kkSS {body}")),
        ),
        ("player, left", left.clone()),
        ("player, right", left.mirrored()),
        (
            "player, up",
            typed(&format!(".....kkk ....kRRR ...kRRRR ..kRRRRR ..kRRRRR ...knnnn ...knnnn ...kSnnn ....kkSS {body}")),
        ),
    ]
}

/// Textures 21 to 29.
pub fn of_quest() -> [(&'static str, Picture); 9] {
    let rock = pattern(|x, y| match ((x + y / 8 * 4) % 8, y % 8) {
        (7, _) | (_, 7) => b'k',
        (0, _) | (_, 0) => b'l',
        _ => b'e',
    });
    let slime = "......kk ....kkBB ...kBwBB ..kBwBBB ..kBBkBB .kBBBkBB .kBBBBBB .kbBBBkk .kbbBBBB ..kkbbbb ....kkkk";
    let dragon = "..k..k.. .kyk.ykk .kykkRRR kPkRRRRR kPkRwkRR kPPkRRRR kPPPkRkR kPPkRRww kPkRRkkk .kRRRooo .kRRkooo ..kRRooo ..kRRRoo .kRRRkkk .kwkwk..";
    let chest = "...kkkkk ..kNNNNN .kNyNNNN .kNyNNNN .kkkkkky .knynnny .knynnnn .knynnnn .kkkkkkk ........";
    let gate = ".k..k..k klkklkkl klkklkkl kkkkkkkk llllllll kkkkkkky klkklkyy klkklkyk klkklkyy kkkkkkkk llllllll kkkkkkkk klkklkkl kekkekke kkkkkkkk";
    let mouth = ".....kkk ...kklll ..klllee .kllekkk .klekkkk kllkkkkk klekkkkk klekkkkk keekkkkk klekkkkk keekkkkk klekkkkk keekkkkk kkkkkkkk";
    let bell = ".......k ......ky .....kkk ....kyyy ...kywyy ...kywyy ...kywyy ...kyyyy ..kyyyyy .koooooo .kkkkkkk ......kN .......k";
    let potion = "......kk .....kNN ......kl .....kll ....kRRR ...kRwRR ...kRRRR ...krRRR ....krrr .....kkk ........";
    [
        ("rock", rock),
        ("cave floor", pattern(|x, y| if speckle(x, y, 22) < 6 { b'N' } else { b'n' })),
        ("slime", typed(slime)),
        ("dragon", typed(dragon)),
        ("chest", typed(chest)),
        ("gate", typed(gate)),
        ("cave", typed(mouth)),
        ("bell", typed(bell)),
        ("potion", typed(potion)),
    ]
}
