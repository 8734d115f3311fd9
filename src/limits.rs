//! Every limit in one place. `docs/limits.md` lists them for users.

/// Bytes in an input file.
pub const FILE_BYTES: u64 = 1 << 30;
/// Bytes in one sheet of a workbook, unpacked.
pub const SHEET_BYTES: u64 = 2 << 30;
/// Bytes in any other part of a workbook, unpacked.
pub const PART_BYTES: u64 = 256 << 20;
/// Levels of nesting in XML.
pub const XML_DEPTH: usize = 100;
/// Cells in one sheet, map, picture or frame.
pub const CELLS: usize = 8192 * 8192;
/// Cells along one side of a frame: a sheet's columns, less the margin.
pub const FRAME_SIDE: usize = 16_383;
/// Pixels in one PNG or GIF image.
pub const IMAGE_PIXELS: usize = 1 << 28;
/// Frames, or generations, in one run.
pub const FRAMES: u64 = 10_000_000;
/// Sheets of frames in one workbook.
pub const SHEETS: u64 = 100_000;
/// Ticks in one list of moves: a day of play.
pub const TICKS: u64 = 60 * 60 * 60 * 24;
/// Cells in a Life universe.
pub const LIFE_CELLS: u64 = 1 << 32;
/// Segments in one level.
pub const SEGMENTS: usize = 4_000_000;
/// Past this many cells a workbook is slow to open.
pub const COMFORTABLE_CELLS: u64 = 2_000_000;
/// Pictures on a `TEXTURES` sheet.
pub const TEXTURES: usize = 1 << 16;
/// Cells on a `TEXTURES` sheet that `import` writes.
pub const TEXTURE_CELLS: usize = 1 << 24;
