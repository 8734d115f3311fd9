//! The conditions under which a setting has any effect. The table of settings lists them for each setting.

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
    Sokoban,
}

/// A condition on one run. `commands/unused_flags.rs` tests it, and words it for users.
#[derive(Clone, Copy, Debug)]
pub enum Need {
    Grid,
    /// The input is a grid or a segment map.
    Map,
    /// A map or a tile world.
    World,
    /// A map, a tile world or the match game.
    Game,
    /// A grid or a tile world, which can be played in turns.
    BoardGame,
    Tiles,
    /// A Life board or pattern.
    Board,
    Picture,
    Match,
    /// The input is drawn from one range.
    Region,
    /// The input is read from cells, and is no picture file or pattern.
    Cells,
    Obj,
    Wad,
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
    Image,
    OneWorkbook,
    Replacing,
    /// Each frame is a sheet.
    NamedSheets,
    /// The input is a Life board, or `new life` makes one.
    Rule,
    NewMaze,
    /// The run makes a mystery picture, a colour-by-number or an escape room.
    Lesson,
    /// It has a table of questions.
    Questions,
    /// It makes a lesson or compiles a game.
    Handout,
    /// It makes a teacher's key.
    Key,
    /// `import` cuts a picture into tiles.
    Cutting,
    /// `check --sectors` writes its workbook.
    Sectors,
}
