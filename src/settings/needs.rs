//! The conditions under which a setting has any effect. The table of settings lists them for each setting.

use super::InputKind;

/// What sort of file the input is, whatever it turns out to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    Workbook,
    /// CSV, or a drawing in characters.
    Text,
    /// A Life pattern.
    Pattern,
    /// A picture, an animation, a video or a folder of pictures.
    Picture,
    Obj,
    Wad,
    Tmx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// A new workbook, or one that is written into.
    Workbook,
    /// A workbook for each frame.
    Workbooks,
    /// An image of one frame.
    Still,
    Animation,
    Rle,
    Terminal,
}

/// A condition on one run.
#[derive(Clone, Copy, Debug)]
pub enum Condition {
    /// The input is drawn, as one of these.
    Kind(&'static [InputKind]),
    Format(&'static [InputFormat]),
    Output(&'static [OutputKind]),
    /// The input has walls, whether it is drawn or imported.
    Walls,
    /// The input has symbols in its cells.
    Symbols,
    /// The input has sheets to choose from.
    Sheets,
    /// The input has levels to choose from.
    Levels,
    /// Colours are chosen for the output.
    Colours,
    /// The frames are a picture's, or there is only one, so that their colours can be chosen afresh.
    Recolouring,
    /// The run uses the random number generator.
    Randomness,
    /// There is a run of frames to choose from.
    Sequence,
    /// Frames are shown in time, or the time between them decides what they show.
    Timing,
    /// The input is a map, or something can hurt the player.
    Combat,
    /// The rules are not those of a compiled walk.
    Story,
    /// The player moves.
    Motion,
    /// The view is a window on the input, and not all of a tile world.
    Window,
    /// Each frame is a sheet.
    SheetPerFrame,
    /// The input is a Life board, or `new life` makes one.
    Rule,
    /// `new maze`.
    NewMaze,
    /// `import` cuts a picture into tiles.
    Cutting,
    /// `check --sectors` writes its workbook.
    Sectors,
}

#[derive(Clone, Copy, Debug)]
pub struct Need {
    pub condition: Condition,
    /// Completes the sentence "it is for …".
    pub purpose: &'static str,
}

const fn need(condition: Condition, purpose: &'static str) -> Need {
    Need { condition, purpose }
}

pub const GRID: Need = need(Condition::Kind(&[InputKind::Grid]), "grid maps");
pub const SYMBOLS: Need = need(Condition::Symbols, "grid maps");
pub const MAP: Need = need(Condition::Kind(&[InputKind::Grid, InputKind::Segments]), "grid and segment maps");
pub const WORLD: Need =
    need(Condition::Kind(&[InputKind::Grid, InputKind::Segments, InputKind::Tiles]), "maps and tile worlds");
pub const GAME: Need = need(
    Condition::Kind(&[InputKind::Grid, InputKind::Segments, InputKind::Tiles, InputKind::Match]),
    "maps, tile worlds and the match game",
);
pub const BOARD_GAME: Need = need(Condition::Kind(&[InputKind::Grid, InputKind::Tiles]), "grid maps and tile worlds");
pub const COMBAT: Need = need(Condition::Combat, "maps, and tile worlds with enemies");
pub const STORY: Need = need(Condition::Story, "a game, and not a walk by the rules of `still`");
pub const TILES: Need = need(Condition::Kind(&[InputKind::Tiles]), "tile worlds");
pub const BOARD: Need = need(Condition::Kind(&[InputKind::Life]), "Life boards and patterns");
pub const RULE: Need = need(Condition::Rule, "Life boards and patterns");
pub const PICTURE: Need = need(Condition::Kind(&[InputKind::Picture]), "pictures");
pub const MATCH: Need = need(Condition::Kind(&[InputKind::Match]), "the match game");
pub const REGION: Need = need(
    Condition::Kind(&[InputKind::Grid, InputKind::Segments, InputKind::Life, InputKind::Tiles, InputKind::Picture]),
    "maps, boards and pictures in cells",
);
pub const CELLS: Need = need(
    Condition::Format(&[
        InputFormat::Workbook,
        InputFormat::Text,
        InputFormat::Obj,
        InputFormat::Wad,
        InputFormat::Tmx,
    ]),
    "input that is in cells",
);
pub const OBJ: Need = need(Condition::Format(&[InputFormat::Obj]), "OBJ files");
pub const IMAGE: Need = need(Condition::Output(&[OutputKind::Still, OutputKind::Animation]), "PNG, GIF and MP4 output");
pub const ONE_WORKBOOK: Need = need(Condition::Output(&[OutputKind::Workbook]), "output to one workbook");
pub const WALLS: Need = need(Condition::Walls, "grid and segment maps");
pub const SHEETS: Need = need(Condition::Sheets, "workbooks");
pub const LEVELS: Need = need(Condition::Levels, "WAD files and workbooks of maps");
pub const COLOURS: Need = need(Condition::Colours, "frames, and new workbooks of tiles");
pub const RECOLOURING: Need = need(Condition::Recolouring, "pictures, videos and single frames");
pub const RANDOMNESS: Need =
    need(Condition::Randomness, "monsters in motion, throws in the match game, mystery pictures and new maze");
pub const SEQUENCE: Need = need(Condition::Sequence, "a sequence of frames");
pub const TIMING: Need = need(Condition::Timing, "frames that are shown or taken at a pace");
pub const MOTION: Need = need(Condition::Motion, "a game in motion");
pub const WINDOW: Need = need(Condition::Window, "a view that is not `whole`");
pub const REPLACING: Need = need(
    Condition::Output(&[
        OutputKind::Workbook,
        OutputKind::Workbooks,
        OutputKind::Still,
        OutputKind::Animation,
        OutputKind::Rle,
    ]),
    "files that would not be replaced without it",
);
pub const NAMED_SHEETS: Need = need(Condition::SheetPerFrame, "a workbook with a sheet for each frame");
pub const NEW_MAZE: Need = need(Condition::NewMaze, "new maze");
pub const CUTTING: Need = need(Condition::Cutting, "importing a picture of tiles");
pub const SECTORS: Need = need(Condition::Sectors, "the table of a segment map's sectors");
