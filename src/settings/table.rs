//! Every setting, once: its name as a flag and on `CONFIG`, its type, who takes it, where it applies, and its help.

use super::needs::Need::*;
use super::row::Setting;
use super::row::{Attribute::*, Origins};
use super::values::{self, Command, InputKind, MapView, Parsed, Role, Up, between, count, points, switch, whole};
use crate::book::Rect;
use crate::engine::life::Edge;
use crate::engine::maze::render::Look;
use crate::engine::maze::render::camera::Projection;
use crate::engine::maze::species::{BUILT_IN, SpeciesId, Stats};
use crate::engine::moves::{self, Move};
use crate::pixel::{COLOURS, Rgb, Size, SizeSpec};
use crate::util::limits::{FRAMES, QUESTIONS};

pub const DEFAULT_FPS: f64 = 10.0;
/// The default frame rate for turn-based games. Each frame is a whole turn, so it is shown for longer.
pub const TURNS_PER_SECOND: f64 = 4.0;
/// A list of wounds gains an entry each turn, and must fit in a cell.
pub const MAX_TURN_LIMIT: usize = 2000;
/// A score stays exact in a cell, and fits on the screen.
pub const MAX_SCORE: f64 = 1e9;
const IMP: Stats = BUILT_IN[SpeciesId::IMP.index()].strength;
const ZOMBIE: Stats = BUILT_IN[SpeciesId::ZOMBIE.index()].strength;

const RENDER: u16 = 1 << Command::Render as u8;
const EXPORT: u16 = 1 << Command::Export as u8;
const LIFE: u16 = 1 << Command::Life as u8;
const COMPILE: u16 = 1 << Command::Compile as u8;
const PLAY: u16 = 1 << Command::Play as u8;
const NEW: u16 = 1 << Command::New as u8;
const IMPORT: u16 = 1 << Command::Import as u8;
const CHECK: u16 = 1 << Command::Check as u8;
const MYSTERY: u16 = 1 << Command::Mystery as u8;
const WORLDS: u16 = RENDER | EXPORT | COMPILE | PLAY | CHECK;
const READERS: u16 = WORLDS | LIFE;
const MOVING: u16 = RENDER | EXPORT;
const SEQUENCES: u16 = EXPORT | LIFE;
const FRAMES_OUT: u16 = MOVING | LIFE;
const LESSONS: u16 = MYSTERY | RENDER | NEW;
const ANY: u16 = u16::MAX;
/// Set on the `CONFIG` sheet only.
const NO_FLAG: u16 = 0;

impl Settings {
    pub fn has_heights(&self) -> bool {
        self.heights.unwrap_or(true)
    }

    /// The requested frame size, resolved for a game's view.
    pub fn view_size(&self) -> Option<Size> {
        self.size.map(|asked| asked.of_view().expect("this was tried when it was set"))
    }
}

macro_rules! shown {
    () => {
        None
    };
    ($default:expr) => {
        Some(|| $default.to_string())
    };
}

macro_rules! settings {
    ($($group:literal { $($field:ident: $type:ty = $name:literal $value:literal, $commands:expr, $needs:expr, $parse:expr, $help:literal $(, default $default:expr)? $(, [$($attribute:expr),+])?;)+ })+) => {
        /// The requested settings. Each one with a fixed default has a method of its name that applies the default.
        #[derive(Clone, Debug, Default)]
        pub struct Settings {
            $($(pub $field: Option<$type>,)+)+
            pub origins: Origins,
            /// The moves are from a recording of version 1 or 2, which needs the rules that it was made with.
            pub is_old_recording: bool,
        }

        pub const SETTINGS: &[Setting] =
            &[$($(Setting { name: $name, value: $value, group: $group, purpose: $help, default: shown!($($default)?), needs: &$needs, commands: $commands,
                attributes: &[$($($attribute),+)?] },)+)+];

        #[allow(dead_code, reason = "the monsters' settings have defaults for their help, and otherwise leave MONSTERS to say")]
        impl Settings {
            $($($(pub fn $field(&self) -> $type {
                self.$field.unwrap_or($default)
            })?)+)+

            /// Whether a setting has a value, from any source.
            pub fn has(&self, setting: &Setting) -> bool {
                match setting.name {
                    $($($name => self.$field.is_some(),)+)+
                    _ => false,
                }
            }

            pub(super) fn store(&mut self, name: &str, text: &str) -> Parsed<()> {
                match name {
                    $($($name => self.$field = Some($parse(text)?),)+)+
                    _ => {}
                }
                Ok(())
            }
        }
    };
}

settings! {
    "Reading" {
        kind: InputKind = "as" "KIND", READERS | MYSTERY, [], InputKind::parse, "What the input is: grid, segments, life, tiles or picture",
            [DefaultFor(ANY, "told from its content"), Label("Read as"), Choices(InputKind::WORDS)];
        sheet: String = "sheet" "NAME", READERS | MYSTERY, [Sheets], values::text, "The sheet that the input is on",
            [DefaultFor(ANY, "found"), StartPlace];
        range: Rect = "range" "B2:Q17", READERS | MYSTERY, [Cells, Region], values::range, "The cells that the input is in",
            [DefaultFor(ANY, "found"), StartPlace];
        map_ranges: Vec<(String, Rect)> = "map-ranges" "LIST", WORLDS, [Cells], values::sheet_ranges, "The cells that each of several maps is in, such as MAP!B2:Q17, MAP2!A1:K9",
            [DefaultFor(ANY, "found"), Label("Maps' ranges")];
        level: String = "level" "NAME", READERS | IMPORT, [Levels], values::text, "The level to start on: 2 for MAP2 or a text file's second, or E1M1 or MAP01 in a WAD",
            [DefaultFor(ANY, "the first"), PerRun, StartPlace];
        iwad: String = "iwad" "FILE", WORLDS | IMPORT | MYSTERY, [Wad], values::text, "The game's own WAD, such as doom2.wad, for the textures, flats, sprites and palette that a level's WAD lacks",
            [Label("“Add files that go with it…”"), FlagOnly, Unrecorded, NotOnPage, NamesFile(|path| Some(path))];
        wall: Vec<String> = "wall" "SYMBOLS", WORLDS, [Grid], values::list, "The symbols or #RRGGBB colours that are walls, with commas between; nothing else is one",
            [Label("Wall symbols"), ImpliesMap];
        floor: Vec<String> = "floor" "SYMBOLS", WORLDS, [Grid], values::list, "The symbols or colours that are floor",
            [Label("Floor symbols"), ImpliesMap];
        start: Vec<String> = "start" "SYMBOL", WORLDS, [Symbols], values::list, "The symbol or colour where the player starts",
            [Label("Player symbol"), ImpliesMap];
        exit: Vec<String> = "exit" "SYMBOL", WORLDS, [Symbols], values::list, "The symbol or colour of the exit",
            [Label("Exit symbol"), ImpliesMap];
        symbol_meanings: Vec<(String, Role)> = "symbol-meanings" "LIST", READERS, [Cells], values::meanings, "Guess no symbol: each means what the manual or LEGEND says, or else what this list does, such as x=wall, #FF0000=exit, o=dead; or none",
            [Label("Symbols' meanings")];
        up: Up = "up" "AXIS", WORLDS | IMPORT, [Obj], Up::parse, "The axis that points up in an OBJ file: y or z", default Up::Y,
            [Label("Up axis"), Choices(Up::WORDS)];
        texture_size: usize = "texture-size" "N", NO_FLAG, [Cells], count::<1, 256>, "Cells along one side of each picture on TEXTURES", default 16;
        textures_per_row: usize = "textures-per-row" "N", NO_FLAG, [Cells], count::<1, 16_384>, "Pictures side by side on TEXTURES",
            [DefaultFor(ANY, "as many as the used width holds")];
    }
    "Frames" {
        size: SizeSpec = "size" "WxH", READERS | MYSTERY, [Window], values::asked_size, "Cells in a frame; 40 or x30 gives one side and keeps the proportions",
            [DefaultFor(MOVING, "96x64; a board's or picture's own; up to 80x60 for a video"),
             DefaultFor(LIFE, "the board's own"), DefaultFor(PLAY, "what fits the terminal"),
             DefaultFor(MYSTERY, "32"), DefaultFor(ANY, "96x64; a board's own"), Unrecorded, Costly];
        scale: usize = "scale" "N", FRAMES_OUT, [Image], count::<1, 4096>, "Pixels for each cell in a PNG, GIF or MP4",
            [DefaultFor(ANY, "the least that gives 640 across"), Unrecorded, PerRun, Costly];
        cell_pixels: usize = "cell-pixels" "N", COMPILE, [], count::<1, 40>, "Pixels for each cell of a compiled workbook's picture; 8 or 9 suits a large screen",
            [DefaultFor(ANY, "what fits a small laptop's, which is 5 at 96x64"), FlagOnly, Unrecorded];
        palette: String = "palette" "P", READERS | IMPORT | MYSTERY, [Colours], values::text, "dungeon, nes, excel, crayons, auto, or a palette file",
            [DefaultFor(RENDER, "suits the input; crayons with `numbers`"), DefaultFor(ANY, "suits the input"), Unrecorded, NamesFile(values::palette_file)];
        colours: usize = "colours" "N", MOVING | CHECK | MYSTERY, [Recolouring], count::<1, { COLOURS as u64 }>, "Use only the best N colours",
            [DefaultFor(ANY, "up to 56"), Label("Number of colours"), Alias("colors"), FlagOnly, Unrecorded];
        background: Rgb = "background" "#RRGGBB", MOVING | CHECK | MYSTERY, [Recolouring], values::colour, "Blend what is transparent onto this colour",
            [DefaultFor(ANY, "it has no fill"), FlagOnly, Unrecorded];
        numbers: bool = "numbers" "", RENDER, [], switch, "Make a colour-by-number: a grid to print, with its key, and the finished picture",
            [FlagOnly, Unrecorded, NotOnPage];
        dither: bool = "dither" "", MOVING | CHECK | MYSTERY, [Picture], switch, "Mix neighbouring cells to suggest the colours that the palette lacks",
            [Unrecorded];
        seed: u64 = "seed" "N", WORLDS | NEW | MYSTERY, [Randomness], whole::<0, { u64::MAX }>, "Every random choice follows from this",
            [DefaultFor(PLAY | NEW, "a fresh one"), DefaultFor(ANY, "0")];
    }
    "Camera" {
        pos: (f64, f64) = "pos" "X,Y", WORLDS, [Map], values::pair, "Where the player starts; a grid's top left cell covers 0 to 1",
            [DefaultFor(ANY, "from the map"), Label("Start position"), Alias("position"), ImpliesMap,
             StartPlace];
        heading: f64 = "heading" "DEGREES", WORLDS, [Map], values::heading, "Clockwise from east, or N, E, S or W",
            [DefaultFor(ANY, "90, or the longest view"), ImpliesMap, StartPlace];
        map_view: MapView = "map-view" "VIEW", WORLDS, [Grid], MapView::parse, "front, or top to play a grid from above", default MapView::Front,
            [Label("View"), Alias("view"), AliasIsFlagOnly, Choices(MapView::WORDS), ImpliesMap];
        fov: f64 = "fov" "DEGREES", WORLDS, [Map], between(1.0, 179.0), "The field of view", default 75.0,
            [Label("Field of view"), Alias("field-of-view"), Unrecorded, ImpliesMap];
        projection: Projection = "projection" "KIND", WORLDS, [Map], Projection::parse, "plane keeps walls straight; angle spaces the rays evenly", default Projection::Plane,
            [Choices(Projection::WORDS), Unrecorded];
        look: Look = "look" "LOOK", WORLDS, [Map], Look::parse, "textured, flat or classic", default Look::Textured,
            [Choices(Look::WORDS), Unrecorded, ImpliesMap];
        wall_height: f64 = "wall-height" "N", WORLDS | IMPORT, [Walls], between(1e-6, 1e9), "In the map's units",
            [DefaultFor(ANY, "1 for a grid; for segments, to suit their scale")];
        floor_texture: usize = "floor-texture" "N", WORLDS, [Map], values::floor_texture, "A texture's number, or grass, water or flagstones, for the floor",
            [Unrecorded];
        ceiling_texture: usize = "ceiling-texture" "N", WORLDS, [Map], values::texture, "A texture's number, or sky, for the ceiling",
            [Unrecorded];
        sky_texture: usize = "sky-texture" "N", NO_FLAG, [Map], values::texture, "The number of a picture to show wherever there is sky",
            [Unrecorded];
        heights: bool = "heights" "", WORLDS, [Walls], switch, "With no, keep floors level: no steps, rooms or windows",
            [DefaultFor(ANY, "yes"), FlagOnly];
        doom_rules: bool = "doom-rules" "", NO_FLAG, [Map], switch, "Read segments as Doom does: Front is on the right, rooms need not close, and the eye is lower";
        fog: f64 = "fog" "CELLS", WORLDS, [Map], between(1.0, 1e6), "The distance at which the light is dimmest", default 16.0,
            [Unrecorded];
        camera: (f64, f64) = "camera" "X,Y", WORLDS, [Tiles, Window], values::pair, "In a tile world, the top left pixel of the view",
            [DefaultFor(ANY, "follows the player"), Unrecorded];
        whole: bool = "whole" "", MOVING, [Tiles], switch, "Draw all of a tile world",
            [Label("Whole world"), Unrecorded, Costly];
        hud: bool = "hud" "", MOVING | PLAY, [World], switch, "Show the weapon, health, ammunition and lives",
            [DefaultFor(PLAY, "yes"), DefaultFor(ANY, "with `game`, RULES or the view from above"), Label("Weapon and counters"),
             Unrecorded];
        player_weapon: usize = "player-weapon" "N", WORLDS, [Map], values::weapon, "The number of a picture for the player to hold; or none, which also starts with no ammunition",
            [DefaultFor(ANY, "a pistol or a shotgun")];
        weapon_textures: Vec<usize> = "weapon-textures" "LIST", NO_FLAG, [Map], values::weapon_pictures, "Four pictures for the player's hands: the pistol, then firing, the shotgun, then firing",
            [Unrecorded];
        bar_texture: usize = "status-bar-texture" "N", NO_FLAG, [Map], values::texture, "The number of a picture for the status bar",
            [Unrecorded];
        face_textures: Vec<usize> = "face-textures" "LIST", NO_FLAG, [Map], values::pictures, "Pictures for the face on that bar, from unhurt to nearly dead",
            [Unrecorded];
        minimap: bool = "minimap" "", MOVING | PLAY, [Map], switch, "Show a plan of the level",
            [Unrecorded];
        xray: bool = "xray" "", MOVING | PLAY, [Map], switch, "Show sprites through walls",
            [Label("X-ray"), Unrecorded];
        stats: bool = "stats" "", MOVING | PLAY, [Map], switch, "Report how many sprites were drawn and culled",
            [Unrecorded, NotOnPage];
    }
    "Moving" {
        moves: Vec<Move> = "moves" "MOVES", MOVING | CHECK, [Game], moves::parse, "Like \"forward 3, right 90, use\", or \"w3 d90 e\", or wwdde, or @file",
            [Unrecorded, PerRun, ImpliesMap, SetsLength, Movement, NamesFile(|value| value.strip_prefix('@'))];
        spin: bool = "spin" "", EXPORT, [Map], switch, "Make one full turn on the spot",
            [Unrecorded, PerRun, ImpliesMap, Movement];
        tour: bool = "tour" "", MOVING, [Game], switch, "Walk to the exit, or to the farthest cell",
            [DefaultFor(EXPORT, "yes, unless `moves` or `spin` is given"), Unrecorded, PerRun, ImpliesMap,
             SetsLength, Movement];
        still: bool = "still" "", MOVING, [Game], switch, "Use a compiled workbook's rules: whole steps, doors open at once, and nothing else moves",
            [Label("Still world"), PerRun];
        game: bool = "game" "", WORLDS, [BoardGame], switch, "Play in turns, by the rules of a compiled game: a key is a whole step or turn, and w3 repeats one",
            [Label("Play in turns"), FlagOnly, PerRun];
        save_code: String = "save-code" "CODE", MOVING | PLAY | CHECK, [], values::text, "With `game`, go on from the code that a compiled game showed; it may also come first in `moves`",
            [FlagOnly, PerRun];
        turn_limit: usize = "turn-limit" "N", COMPILE, [BoardGame], count::<10, { MAX_TURN_LIMIT as u64 }>, "With `game`, the turns that the workbook holds before it needs its save code",
            [DefaultFor(ANY, "about twice the tour, and at least 300"), Unrecorded];
        sealed: bool = "sealed" "", COMPILE, [], switch, "Compile a player's edition of a game: no map sheets, and a side map of only what has been seen",
            [Label("Player's edition"), FlagOnly, Unrecorded, NotOnPage, PerRun];
        radius: f64 = "radius" "N", WORLDS, [Map], between(0.0, 1e9), "How far the player keeps from walls, in the map's units",
            [DefaultFor(ANY, "a quarter of a cell"), PerRun];
        god: bool = "god" "", MOVING | PLAY, [Combat, Motion], switch, "Take no damage and use no ammunition",
            [Label("No damage"), PerRun];
        turns: bool = "turns" "", PLAY, [], switch, "Each key is one move, and the world waits between keys",
            [Unrecorded, NotOnPage, PerRun];
    }
    "Life" {
        generations: u64 = "generations" "N", READERS, [Board], whole::<0, FRAMES>, "The last generation", default 50,
            [DefaultFor(RENDER, "0"), Alias("n"), PerRun, ImpliesLife, SetsLength, Costly];
        rule: String = "rule" "B3/S23", READERS | NEW, [Rule], values::text, "Such as B36/S23, B2-a/S12, /2/3, WireWorld or CHANGES; as a flag for a run, also a .rule file",
            [DefaultFor(ANY, "the pattern's, or B3/S23"), ImpliesLife];
        edge: Edge = "edge" "EDGE", READERS, [Board], Edge::parse, "dead, wrap or open",
            [DefaultFor(ANY, "dead for a sheet, open for a pattern file"), Choices(Edge::WORDS), ImpliesLife];
        age: bool = "age" "", FRAMES_OUT | PLAY, [Board, Colours], switch, "Colour a live cell by how long it has lived, and leave a fading trail",
            [FlagOnly, ImpliesLife];
    }
    "Sequences" {
        frames: u64 = "frames" "N", EXPORT, [Sequence], whole::<1, FRAMES>, "Draw exactly this many frames, the first at the start and the last at the end",
            [Unrecorded, PerRun, SetsLength, Costly];
        fps: f64 = "fps" "N", SEQUENCES | PLAY | COMPILE, [Timing], between(0.01, 1000.0), "Frames a second; a video drops frames to match", default DEFAULT_FPS,
            [Label("Frames a second"), Unrecorded, PerRun, SetsLength, Costly];
        from: u64 = "from" "A", SEQUENCES, [Sequence], whole::<0, { u64::MAX }>, "The first frame to write",
            [Label("First frame"), Unrecorded, PerRun];
        to: u64 = "to" "B", SEQUENCES, [Sequence], whole::<0, { u64::MAX }>, "The last frame to write",
            [Label("Last frame"), Unrecorded, PerRun, SetsLength];
        every: u64 = "every" "K", SEQUENCES, [Sequence], whole::<1, FRAMES>, "Write only each Kth frame",
            [Unrecorded, PerRun, SetsLength];
        last: bool = "last" "", SEQUENCES, [Sequence], switch, "Write only the last frame",
            [Label("Last frame only"), Unrecorded, PerRun, SetsLength];
        flipbook: bool = "flipbook" "", SEQUENCES, [Sequence, OneWorkbook], switch, "Write one screen and a Frame cell, not a sheet for each frame",
            [Unrecorded, NotOnPage, PerRun];
    }
    "The game" {
        game_title: String = "game-title" "TEXT", WORLDS, [World, Story], values::text, "The words that the HUD shows at the start",
            [Unrecorded];
        level_tally: bool = "level-tally" "", WORLDS, [World, Story], switch, "Show the kills, finds and time at the end of each level";
        health: i32 = "health" "N", NO_FLAG, [World], points::<1, 999>, "The player's health at the start, which is the most that healing gives", default 100;
        lives: i32 = "lives" "N", NO_FLAG, [World], points::<1, 99>, "How many lives the player has", default 3;
        rounds: i32 = "rounds" "N", NO_FLAG, [Map], points::<0, 999>, "Rounds of ammunition at the start", default 30;
        medkit: i32 = "medkit" "N", NO_FLAG, [Map], points::<0, 999>, "Health in a medkit", default 25;
        ammo: i32 = "ammo" "N", NO_FLAG, [Map], points::<0, 999>, "Rounds in a box of ammunition", default 10;
        pistol_damage: i32 = "pistol-damage" "N", NO_FLAG, [Map], points::<0, 9999>, "Health that a pistol shot takes", default 15;
        shotgun_damage: i32 = "shotgun-damage" "N", NO_FLAG, [Map], points::<0, 9999>, "Health that a near shotgun blast takes", default 45;
        imp_health: i32 = "imp-health" "N", NO_FLAG, [Map], points::<1, 9999>, "An imp's health", default IMP.health;
        imp_damage: i32 = "imp-damage" "N", NO_FLAG, [Map], points::<0, 9999>, "Health that a fireball takes", default IMP.damage;
        zombie_health: i32 = "zombie-health" "N", NO_FLAG, [Map], points::<1, 9999>, "A zombie's health", default ZOMBIE.health;
        zombie_damage: i32 = "zombie-damage" "N", NO_FLAG, [Map], points::<0, 9999>, "Health that a zombie's shot takes", default ZOMBIE.damage;
        score: f64 = "score" "N", NO_FLAG, [Match], between(-MAX_SCORE, MAX_SCORE), "The score that a recording of the match game starts from";
        door_slide: f64 = "door-slide" "SECONDS", NO_FLAG, [Map], between(0.0, 600.0), "How long a door takes to open", default 0.5;
        door_wait: f64 = "door-wait" "SECONDS", NO_FLAG, [Map], between(0.0, 86_400.0), "How long a door stays open", default 3.0;
    }
    "Making" {
        cells: Size = "cells" "WxH", NEW, [NewMaze], values::size, "Map cells in a new maze", default Size::square(21),
            [PerRun];
        monsters: usize = "monsters" "N", NEW, [NewMaze], count::<0, 1_000_000>, "Monsters in a new maze", default 0,
            [PerRun];
        tile: usize = "tile" "N", IMPORT, [Cutting], count::<1, 256>, "Pixels along one side of a tile", default 16,
            [Label("Tile size"), PerRun];
        spacing: usize = "spacing" "N", IMPORT, [Cutting], count::<0, 4096>, "Pixels between tiles", default 0,
            [PerRun];
        margin: usize = "margin" "N", IMPORT, [Cutting], count::<0, 4096>, "Pixels around the tiles", default 0,
            [PerRun];
        sector_size: f64 = "sector-size" "N", CHECK, [Sectors], between(1e-6, 1e9), "The side of a sector in the table of sectors", default 8.0,
            [PerRun];
    }
    "Lessons" {
        questions: String = "questions" "FILE", LESSONS, [Lesson], values::text, "A workbook or CSV file with the columns Question and Answer, as new quiz writes; or a multiple-choice table, or Anki's text",
            [FlagOnly, NotOnPage, Unrecorded, NamesFile(|path| Some(path))];
        pick: usize = "pick" "N", LESSONS, [Lesson, Questions], count::<1, { QUESTIONS as u64 }>, "Ask only so many of the questions, chosen by `seed`",
            [DefaultFor(ANY, "all"), FlagOnly, NotOnPage, Unrecorded];
        pupils: String = "pupils" "FILE", LESSONS | COMPILE, [Handout], values::text, "A workbook or CSV file of names. Each pupil gets a file, named by {name} in the output's name, and you get one key",
            [FlagOnly, NotOnPage, Unrecorded, NamesFile(|path| Some(path))];
        title: String = "title" "TEXT", LESSONS, [Lesson], values::title, "The heading of a lesson, a colour-by-number or an escape room",
            [FlagOnly, NotOnPage, Unrecorded];
        key_only: bool = "key-only" "", LESSONS | COMPILE, [Key], switch, "Write only the teacher's key; it never replaces a lesson, but goes beside it",
            [FlagOnly, NotOnPage, Unrecorded];
    }
    "Output" {
        name: String = "name" "NAME", FRAMES_OUT, [NamedSheets], values::text, "What to call the sheet, or the sheets before their numbers; `@into` then keeps those of other names",
            [DefaultFor(RENDER, "RENDER"), DefaultFor(LIFE, "Gen"), DefaultFor(ANY, "Frame"),
             Label("Sheet name"), FlagOnly, Unrecorded, PerRun];
        force: bool = "force" "", FRAMES_OUT | COMPILE | NEW | IMPORT | CHECK | MYSTERY, [Replacing], switch, "Replace a file or sheet that would be refused, but never an input",
            [Label("“Replace it in the download”"), Unrecorded, NotOnPage, PerRun, NeverFromFiles];
    }
}
