//! The limits that several modules share. `docs/limits.md` lists them for users, with those of formulas and imports.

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
/// Bytes of shrunk frames that are kept on the disk, from a video, a pipe or an animation that is decoded once.
pub const SPOOL_BYTES: u64 = 16 << 30;
/// Sheets of frames in one workbook.
pub const SHEETS: u64 = 100_000;
/// Ticks in one list of moves: a day of play.
pub const TICKS: u64 = 60 * 60 * 60 * 24;
/// Cells in a Life universe.
pub const LIFE_CELLS: u64 = 1 << 32;
/// Segments in one level.
pub const SEGMENTS: usize = 4_000_000;
/// A coordinate in a level, either way from 0. Past this, it has too few digits left for the level's details.
pub const COORDINATE: f64 = 1e12;
/// Past this many cells a workbook is slow to open.
pub const COMFORTABLE_CELLS: u64 = 2_000_000;
/// Questions in one lesson or game.
pub const QUESTIONS: usize = 100;
/// Questions in a table that some are picked from.
pub const LISTED_QUESTIONS: usize = 1000;
/// Names in a list of pupils. All their files are open at once, and a Mac allows 256.
pub const PUPILS: usize = 200;
/// Pictures on a `TEXTURES` sheet.
pub const TEXTURES: usize = 1 << 16;
/// Cells on a `TEXTURES` sheet that `import` writes.
pub const TEXTURE_CELLS: usize = 1 << 24;

// A few bytes can demand a lot of work, through compression, a repeat count or a range. So a file's budget is in
// proportion to its size. Each rate below is per byte of the file, and is set so that a small file which uses all of it
// still takes only a few seconds and well under 1 GB.

/// A smaller file gets the budget of this size, since a plain map or board compresses to almost nothing.
pub const SMALL_FILE_BYTES: u64 = 512 << 10;
/// Bytes of sheets, unpacked. Real xlsx sheets pack about 10 to 1, and deflate can reach 1,000 to 1.
pub const UNPACKED_PER_BYTE: u64 = 128;
/// The same for ods, whose XML is wordier, and is read once where that of an xlsx is read twice.
pub const ODS_UNPACKED_PER_BYTE: u64 = 384;
/// Bytes of long texts and formulas, counted in each cell that uses them. A small file has room for any flipbook.
pub const TEXT_PER_BYTE: u64 = 256;
/// The fixed charge for each sheet, in unpacked bytes. This allows a small file 8,192 sheets.
pub const EMPTY_SHEET_BYTES: u64 = 8 << 10;
/// Bytes, unpacked, of something that is held whole and costs up to 30 times its size: styles, or gzipped text.
pub const HELD_WHOLE_PER_BYTE: u64 = 32;
/// Cells that the file implies and does not write out. A small file gets twice a board of 2048×2048.
pub const IMPLIED_CELLS_PER_BYTE: u64 = 16;
/// Cells in the range of a map, board or picture, blank ones included. A small file gets 4096×4096.
pub const SPANNED_CELLS_PER_BYTE: u64 = 32;
/// Steps of a few nanoseconds each, such as trying a conditional format on a cell.
pub const STEPS_PER_BYTE: u64 = 1024;
/// Live cells in a pattern. Written as RLE, every second one can cost 24 bytes.
pub const LIVE_CELLS_PER_BYTE: u64 = 64;
/// Cells in the squares of 64×64 that a pattern has a live cell in. A step can make four times as many of them.
pub const PATTERN_ROOM_PER_BYTE: u64 = 1024;
/// Cells in a bounded Life universe. They are bits, and a run holds a few copies.
pub const BOARD_CELLS_PER_BYTE: u64 = 1024;
/// Cells in all the frames of a run that no flag asked for. A small file gets 64 frames of 2048×2048.
pub const RUN_CELLS_PER_BYTE: u64 = 512;
/// Tiles in a Tiled map, each of which becomes a cell of a workbook. A small file gets 1024×1024.
pub const MAP_TILES_PER_BYTE: u64 = 2;
/// A larger merged range is a banner or a mistake, not a wall, and only its first cell is read.
pub const MERGED_CELLS: usize = 1024 * 1024;
/// Pixels in all the frames of an animation, however small its file: four of the largest pictures.
pub const ANIMATION_PIXELS: u64 = 1 << 28;
/// The same limit, per byte of the file. A 1920×1080 frame in which only a pointer moves takes about 100 bytes.
pub const ANIMATION_PIXELS_PER_BYTE: u64 = 1 << 15;
