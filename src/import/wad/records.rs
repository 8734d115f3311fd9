//! The records of a WAD, with only the fields that we use. Each is parsed from an array of its whole size.

use glam::DVec2;

const NO_SIDE: usize = 0xFFFF;

fn word(record: &[u8], at: usize) -> usize {
    u16::from_le_bytes([record[at], record[at + 1]]).into()
}

fn signed(bytes: &[u8], at: usize) -> i32 {
    (word(bytes, at) as i16).into()
}

/// Up to eight letters.
pub fn name(bytes: &[u8]) -> String {
    bytes.iter().take(8).take_while(|&&byte| byte != 0).map(|&byte| char::from(byte.to_ascii_uppercase())).collect()
}

/// Doom's *y* runs north, and ours south. Adding 0 keeps a -0 out of the sheet.
pub fn position(x: f64, y: f64) -> DVec2 {
    DVec2::new(x + 0.0, -y + 0.0)
}

fn point(bytes: &[u8]) -> DVec2 {
    position(signed(bytes, 0).into(), signed(bytes, 2).into())
}

pub fn vertex(bytes: &[u8; 4]) -> DVec2 {
    point(bytes)
}

pub struct Linedef {
    /// `from` and `to` index vertices; `front` and `back` index sidedefs.
    pub from: usize,
    pub to: usize,
    pub front: Option<usize>,
    pub back: Option<usize>,
    /// The action that using, crossing or shooting the line triggers.
    pub special: usize,
    pub tag: usize,
    pub flags: usize,
}

impl Linedef {
    pub const BLOCKS: usize = 0x01;
    pub const UPPER_UNPEGGED: usize = 0x08;
    pub const LOWER_UNPEGGED: usize = 0x10;

    pub fn parse(bytes: &[u8; 14]) -> Self {
        let side = |at| Some(word(bytes, at)).filter(|&side| side != NO_SIDE);
        Self {
            from: word(bytes, 0),
            to: word(bytes, 2),
            flags: word(bytes, 4),
            special: word(bytes, 6),
            tag: word(bytes, 8),
            front: side(10),
            back: side(12),
        }
    }
}

pub struct Sidedef {
    /// Names of textures.
    pub upper: String,
    pub lower: String,
    pub middle: String,
    pub sector: usize,
    /// The texture offset, as x and y.
    pub offset: [i32; 2],
}

impl Sidedef {
    pub fn parse(bytes: &[u8; 30]) -> Self {
        Self {
            upper: name(&bytes[4..]),
            lower: name(&bytes[12..]),
            middle: name(&bytes[20..]),
            sector: word(bytes, 28),
            offset: [signed(bytes, 0), signed(bytes, 2)],
        }
    }
}

pub struct Sector {
    pub floor: i32,
    pub ceiling: i32,
    /// Names of flats.
    pub floor_flat: String,
    pub ceiling_flat: String,
    /// From 0 to 255.
    pub light: i32,
    /// A sector with a non-zero tag can be moved by a switch.
    pub tag: usize,
}

impl Sector {
    pub fn parse(bytes: &[u8; 26]) -> Self {
        Self {
            floor: signed(bytes, 0),
            ceiling: signed(bytes, 2),
            floor_flat: name(&bytes[4..]),
            ceiling_flat: name(&bytes[12..]),
            light: signed(bytes, 20).clamp(0, 255),
            tag: word(bytes, 24),
        }
    }
}

pub struct Thing {
    pub pos: DVec2,
    /// Degrees anticlockwise from east.
    pub angle: i32,
    pub number: usize,
    pub flags: usize,
}

impl Thing {
    pub const ON_MIDDLE_DIFFICULTY: usize = 0x02;
    pub const MULTIPLAYER_ONLY: usize = 0x10;

    pub fn parse(bytes: &[u8; 10]) -> Self {
        Self { pos: point(bytes), angle: signed(bytes, 4), number: word(bytes, 6), flags: word(bytes, 8) }
    }

    /// Whether the thing spawns in single player on the middle difficulty.
    pub fn is_spawned(&self) -> bool {
        self.flags & (Self::ON_MIDDLE_DIFFICULTY | Self::MULTIPLAYER_ONLY) == Self::ON_MIDDLE_DIFFICULTY
    }

    /// Degrees clockwise from east, as sheetcast measures headings.
    pub fn heading(&self) -> f64 {
        (-self.angle).rem_euclid(360).into()
    }
}

/// Where a patch goes in a texture.
pub struct MapPatch {
    pub left: i32,
    pub top: i32,
    pub patch: usize,
}

impl MapPatch {
    pub fn parse(bytes: &[u8; 10]) -> Self {
        Self { left: signed(bytes, 0), top: signed(bytes, 2), patch: word(bytes, 4) }
    }
}
