//! The parts of an Aseprite file that decide how it looks, as its `ase-file-specs.md` lays them out.

use std::ops::Range;

use crate::util::bytes::Fields;

const HEADER_BYTES: usize = 128;
const FILE_MAGIC: [u8; 2] = [0xE0, 0xA5];
const FRAME_MAGIC: usize = 0xF1FA;

const OLD_PALETTE: usize = 0x0004;
const OLDEST_PALETTE: usize = 0x0011;
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const PALETTE: usize = 0x2019;
const TILE_SET: usize = 0x2023;

pub type Rgba = [u8; 4];
/// A byte range in the file.
pub type Span = Range<usize>;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Indexed = 1,
    Grey = 2,
    Rgba = 4,
}

pub struct Sprite {
    pub width: usize,
    pub height: usize,
    pub depth: Depth,
    pub transparent_index: u8,
    /// In files from before 2015 no layer has an opacity, and only in the newest does a group have one.
    pub has_layer_opacity: bool,
    pub has_group_opacity: bool,
    /// Bottom layer first. A group comes before its children.
    pub layers: Vec<Layer>,
    pub tile_sets: Vec<TileSet>,
    pub frames: Vec<Frame>,
}

pub struct Layer {
    pub is_visible: bool,
    pub is_background: bool,
    pub is_group: bool,
    /// Nesting depth in groups.
    pub level: usize,
    pub blend_mode: usize,
    pub opacity: u8,
    pub tile_set: Option<usize>,
}

pub struct TileSet {
    pub id: usize,
    pub count: usize,
    pub width: usize,
    pub height: usize,
    /// All the tiles, stacked vertically. None if they are in an external file.
    pub data: Option<Span>,
}

#[derive(Default)]
pub struct Frame {
    pub delay_ms: usize,
    /// The colours that change from this frame on, each with its index.
    pub colours: Vec<(u8, Rgba)>,
    pub cels: Vec<Cel>,
}

pub struct Cel {
    pub layer: usize,
    pub corner: [i32; 2],
    pub opacity: u8,
    /// Offset from the cel's layer in the draw order.
    pub z_index: i32,
    pub content: Content,
}

pub enum Content {
    Pixels {
        width: usize,
        height: usize,
        data: Span,
        is_zlib: bool,
    },
    Tiles {
        width: usize,
        height: usize,
        masks: TileMasks,
        data: Span,
    },
    /// The same layer's content in another frame.
    Linked {
        frame: usize,
    },
}

/// Bit masks for the fields of a 32-bit tile code.
#[derive(Clone, Copy)]
pub struct TileMasks {
    pub number: usize,
    pub flips_x: usize,
    pub flips_y: usize,
    pub flips_diagonally: usize,
}

pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER_BYTES && bytes[4..6] == FILE_MAGIC
}

impl Sprite {
    /// None if the file is truncated or malformed.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut file = Fields { rest: bytes };
        let mut header = Fields { rest: file.take(HEADER_BYTES)? };
        let _size_and_magic = header.take(6)?;
        let frame_count = header.word()?;
        let [width, height] = [header.word()?, header.word()?];
        let depth = match header.word()? {
            8 => Depth::Indexed,
            16 => Depth::Grey,
            32 => Depth::Rgba,
            _ => return None,
        };
        let flags = header.double_word()?;
        let default_delay_ms = header.word()?;
        let _unused = header.take(8)?;
        let mut sprite = Self {
            width,
            height,
            depth,
            transparent_index: header.byte()?,
            has_layer_opacity: flags & 1 != 0,
            has_group_opacity: flags & 2 != 0,
            layers: vec![],
            tile_sets: vec![],
            frames: vec![],
        };
        for _ in 0..frame_count {
            let start = bytes.len() - file.rest.len();
            let length = file.double_word()?;
            let frame = sprite.frame(Fields { rest: file.take(length.checked_sub(4)?)? }, start + length)?;
            let delay_ms = if frame.delay_ms == 0 { default_delay_ms } else { frame.delay_ms };
            sprite.frames.push(Frame { delay_ms, ..frame });
        }
        Some(sprite)
    }

    /// `end` is the file offset of the frame's end.
    fn frame(&mut self, mut body: Fields<'_>, end: usize) -> Option<Frame> {
        body.word().filter(|&magic| magic == FRAME_MAGIC)?;
        let old_count = body.word()?;
        let mut frame = Frame { delay_ms: body.word()?, ..Frame::default() };
        let _unused = body.take(2)?;
        let count = body.double_word().filter(|&count| count > 0).unwrap_or(old_count);
        // Files also carry the old palette chunk for old programs, but that chunk has no alpha.
        let mut old_colours = vec![];
        for _ in 0..count {
            let length = body.double_word()?;
            let mut chunk = Fields { rest: body.take(length.checked_sub(4)?)? };
            let chunk_end = end - body.rest.len();
            match chunk.word()? {
                LAYER => self.layers.push(layer(chunk)?),
                CEL => frame.cels.push(cel(chunk, chunk_end)?),
                TILE_SET => self.tile_sets.push(tile_set(chunk, chunk_end)?),
                PALETTE => frame.colours.extend(palette(chunk)?),
                OLD_PALETTE => old_colours.extend(old_palette(chunk, u8::MAX)?),
                OLDEST_PALETTE => old_colours.extend(old_palette(chunk, 63)?),
                _ => {}
            }
        }
        if frame.colours.is_empty() {
            frame.colours = old_colours;
        }
        Some(frame)
    }
}

fn text<'a>(chunk: &mut Fields<'a>) -> Option<&'a [u8]> {
    let length = chunk.word()?;
    chunk.take(length)
}

fn layer(mut chunk: Fields<'_>) -> Option<Layer> {
    const VISIBLE: usize = 1;
    const BACKGROUND: usize = 8;
    /// A reference layer is a tracing aid, and is not drawn.
    const REFERENCE: usize = 64;
    const GROUP: usize = 1;
    const TILE_MAP: usize = 2;
    let [flags, kind, level] = [chunk.word()?, chunk.word()?, chunk.word()?];
    let _size = chunk.take(4)?;
    let blend_mode = chunk.word()?;
    let [opacity, _, _, _] = chunk.array()?;
    let _name = text(&mut chunk)?;
    Some(Layer {
        is_visible: flags & VISIBLE != 0 && flags & REFERENCE == 0,
        is_background: flags & BACKGROUND != 0,
        is_group: kind == GROUP,
        level,
        blend_mode,
        opacity,
        tile_set: if kind == TILE_MAP { Some(chunk.double_word()?) } else { None },
    })
}

fn cel(mut chunk: Fields<'_>, end: usize) -> Option<Cel> {
    const RAW: usize = 0;
    const LINKED: usize = 1;
    const COMPRESSED: usize = 2;
    const TILES: usize = 3;
    let layer = chunk.word()?;
    let corner = [chunk.signed_word()?, chunk.signed_word()?];
    let opacity = chunk.byte()?;
    let kind = chunk.word()?;
    let z_index = chunk.signed_word()?;
    let _unused = chunk.take(5)?;
    let content = match kind {
        LINKED => Content::Linked { frame: chunk.word()? },
        RAW | COMPRESSED => {
            let [width, height] = [chunk.word()?, chunk.word()?];
            Content::Pixels { width, height, data: end - chunk.rest.len()..end, is_zlib: kind == COMPRESSED }
        }
        TILES => {
            let [width, height] = [chunk.word()?, chunk.word()?];
            chunk.word().filter(|&bits_per_tile| bits_per_tile == 32)?;
            let masks = TileMasks {
                number: chunk.double_word()?,
                flips_x: chunk.double_word()?,
                flips_y: chunk.double_word()?,
                flips_diagonally: chunk.double_word()?,
            };
            let _unused = chunk.take(10)?;
            Content::Tiles { width, height, masks, data: end - chunk.rest.len()..end }
        }
        _ => return None,
    };
    Some(Cel { layer, corner, opacity, z_index, content })
}

fn tile_set(mut chunk: Fields<'_>, end: usize) -> Option<TileSet> {
    const HAS_EXTERNAL_FILE: usize = 1;
    const HAS_EMBEDDED_TILES: usize = 2;
    let [id, flags, count] = [chunk.double_word()?, chunk.double_word()?, chunk.double_word()?];
    let [width, height] = [chunk.word()?, chunk.word()?];
    let _first_number_and_unused = chunk.take(16)?;
    let _name = text(&mut chunk)?;
    if flags & HAS_EXTERNAL_FILE != 0 {
        chunk.take(8)?;
    }
    let mut data = None;
    if flags & HAS_EMBEDDED_TILES != 0 {
        let _length = chunk.double_word()?;
        data = Some(end - chunk.rest.len()..end);
    }
    Some(TileSet { id, count, width, height, data })
}

/// A pixel has one byte for its index, so any later colours do not matter.
fn palette(mut chunk: Fields<'_>) -> Option<Vec<(u8, Rgba)>> {
    const HAS_NAME: usize = 1;
    let [_size, first, last] = [chunk.double_word()?, chunk.double_word()?, chunk.double_word()?];
    let _unused = chunk.take(8)?;
    let mut colours = vec![];
    for index in first..=last.min(u8::MAX.into()) {
        let flags = chunk.word()?;
        colours.push((index as u8, chunk.array()?));
        if flags & HAS_NAME != 0 {
            text(&mut chunk)?;
        }
    }
    Some(colours)
}

/// `max_channel` is the value of a channel at full brightness.
fn old_palette(mut chunk: Fields<'_>, max_channel: u8) -> Option<Vec<(u8, Rgba)>> {
    let scaled = |channel: u8| (f32::from(channel) * 255.0 / f32::from(max_channel)).round() as u8;
    let mut colours = vec![];
    let mut index = 0u8;
    for _ in 0..chunk.word()? {
        let [skipped, count] = chunk.array()?;
        index = index.wrapping_add(skipped);
        // A count of 0 stands for 256.
        for _ in 0..=count.wrapping_sub(1) {
            let [red, green, blue] = chunk.array()?.map(scaled);
            colours.push((index, [red, green, blue, u8::MAX]));
            index = index.wrapping_add(1);
        }
    }
    Some(colours)
}
