//! Flags that have no effect on this input or output. Each gets a note and not an error, since scripts may pass it.
//!
//! The note must be true, so none is given where an effect is merely unlikely.

use super::job::{Job, moves_file};
use crate::book::{Naming, same_name};
use crate::engine::game::Mode;
use crate::export::{Medium, Output};
use crate::load::Summary;
use crate::problem::{Diagnostic, Diagnostics, Message, Topic};
use crate::schema::MATCH_SHEET;
use crate::settings::needs::Need;
use crate::settings::{Command, InputFormat, InputKind, Setting, Settings, on};

/// One run, once its input is read.
pub struct Run<'a, 'o> {
    pub job: &'a Job,
    pub input: &'a Summary,
    pub settings: &'a Settings,
    /// None for `play`, and for a `check` that writes nothing.
    pub output: Option<&'a Output<'o>>,
}

/// The note for one flag that has no effect. `purpose` ends the sentence "it is for …".
pub fn note(name: &'static str, purpose: &'static str) -> Diagnostic {
    let flag = Message::setting_name(name);
    Diagnostic::note(flag + " has no effect here; it is for " + purpose).about(Topic::UnusedSetting)
}

impl Run<'_, '_> {
    pub fn note_unused_flags(&self, diagnostics: &mut Diagnostics) {
        for (setting, value) in &self.job.flags {
            let unmet = setting.needs.iter().find_map(|&need| self.unmet(need));
            if let Some(purpose) = unmet.filter(|_| !self.acts_by_its_value(setting, value)) {
                diagnostics.add(note(setting.name, purpose));
            }
        }
        if !self.job.pictures.is_empty() && !self.is_starter("match") {
            diagnostics.add(note("pictures", "new match"));
        }
    }

    #[cfg(feature = "page")]
    pub fn applies(&self, setting: &Setting) -> bool {
        setting.needs.iter().all(|&need| self.unmet(need).is_none())
    }

    /// Whether this value has a side effect even though the setting's conditions are not met.
    fn acts_by_its_value(&self, setting: &Setting, value: &str) -> bool {
        match setting.name {
            // A recording brings settings of its own.
            "moves" => moves_file(setting, value).is_some(),
            // These names say what kind of input it is, even if it has no sheets.
            "sheet" => {
                Naming::of_sheet(value.trim()).is_some() || same_name(value, "start") || same_name(value, MATCH_SHEET)
            }
            // `spin` overrides the moves on a sheet, and is an error in a game with no camera to turn.
            "spin" => self.is_game(),
            _ => false,
        }
    }

    /// If a need is not met, the words that end the sentence "it is for …".
    fn unmet(&self, need: Need) -> Option<&'static str> {
        use InputFormat::{Obj, Pattern, Sokoban, Text, Tmx, Wad, Workbook};
        use InputKind::{Grid, Life, Match, Picture, Segments, Tiles};
        let Self { job, input, settings, output } = *self;
        let (command, medium) = (job.command, self.medium());
        let is_map = self.is_kind(&[Grid, Segments]);
        let (is_met, purpose) = match need {
            Need::Grid => (self.is_kind(&[Grid]), "grid maps"),
            Need::Map => (is_map, "grid and segment maps"),
            Need::World => (self.is_kind(&[Grid, Segments, Tiles]), "maps and tile worlds"),
            Need::Game => (self.is_game(), "maps, tile worlds and the match game"),
            Need::BoardGame => (self.is_kind(&[Grid, Segments, Tiles]), "maps and tile worlds"),
            Need::Tiles => (self.is_kind(&[Tiles]), "tile worlds"),
            Need::Board => (self.is_kind(&[Life]), "Life boards and patterns"),
            Need::Picture => (self.is_kind(&[Picture]), "pictures"),
            Need::Match => (self.is_kind(&[Match]), "the match game"),
            Need::Region => (is_map || self.is_kind(&[Life, Tiles, Picture]), "maps, boards and pictures in cells"),
            Need::Cells => (self.is_format(&[Workbook, Text, Obj, Wad, Tmx, Sokoban]), "input that is in cells"),
            Need::Obj => (self.is_format(&[Obj]), "OBJ files"),
            Need::Wad => (self.is_format(&[Wad]), "WAD files"),
            Need::Walls => (is_map || self.is_format(&[Obj, Wad]), "grid and segment maps"),
            Need::Symbols => (input.has_symbols || self.is_kind(&[Grid]), "grid maps"),
            Need::Sheets => (!self.is_format(&[Text, Pattern, InputFormat::Picture]), "workbooks"),
            Need::Levels => (
                input.is_level_chosen || input.levels > 1 || self.is_format(&[Wad]),
                "WAD files, workbooks of maps and text files of several levels",
            ),
            Need::Colours => (self.chooses_colours(), "frames, and new workbooks of tiles"),
            Need::Recolouring => (
                self.is_kind(&[Picture]) || matches!(command, Command::Render | Command::Mystery),
                "pictures, videos and single frames",
            ),
            Need::Randomness => {
                (self.has_randomness(), "monsters in motion, throws in the match game, questions and new maze")
            }
            Need::Sequence => (
                matches!(command, Command::Export | Command::Life) || matches!(medium, Some(Medium::Rle)),
                "a sequence of frames",
            ),
            Need::Timing => (self.has_timing(), "frames that are shown or taken at a pace"),
            Need::Combat => (is_map || input.has_enemies, "maps, and tile worlds with enemies"),
            Need::Story => (input.mode != Mode::Walk, "a game, and not a walk by the rules of `still`"),
            Need::Motion => (command != Command::Render || self.has_moves(), "a game in motion"),
            Need::Window => (!self.shows_whole_world(), "a view that is not `whole`"),
            Need::Image => (matches!(medium, Some(Medium::Image(_) | Medium::Mp4)), "PNG, GIF and MP4 output"),
            Need::OneWorkbook => (output.is_some_and(Output::is_one_workbook), "output to one workbook"),
            Need::Replacing => {
                (!matches!(medium, None | Some(Medium::Terminal)), "files that would not be replaced without it")
            }
            Need::NamedSheets => {
                let is_flipbook =
                    on(settings.flipbook) && command != Command::Render && output.is_some_and(Output::is_one_workbook);
                (matches!(medium, Some(Medium::Workbook)) && !is_flipbook, "a workbook with a sheet for each frame")
            }
            Need::Rule => (self.is_kind(&[Life]) || self.is_starter("life"), "Life boards and patterns"),
            Need::NewMaze => (self.is_starter("maze"), "new maze"),
            Need::Lesson => (job.makes_lesson(), "mystery, `numbers` and new escape"),
            Need::Questions => (job.has_flag("questions") || self.is_starter("escape"), "a table of `questions`"),
            Need::Handout => {
                (job.makes_lesson() || command == Command::Compile, "mystery, `numbers`, new escape and compile")
            }
            Need::Key => (command == Command::Mystery || job.makes_class_set(), "mystery and `pupils`"),
            Need::Cutting => {
                (command == Command::Import && self.is_format(&[InputFormat::Picture]), "importing a picture of tiles")
            }
            Need::Sectors => (command == Command::Check && output.is_some(), "the table of a segment map's sectors"),
        };
        (!is_met).then_some(purpose)
    }

    fn chooses_colours(&self) -> bool {
        match self.job.command {
            Command::New => false,
            // Tiles that are added to a workbook take its palette.
            Command::Import => {
                self.is_format(&[InputFormat::Picture, InputFormat::Tmx])
                    && self.output.is_none_or(|output| !output.is_into)
            }
            _ => !matches!(self.medium(), Some(Medium::Rle)),
        }
    }

    fn has_randomness(&self) -> bool {
        let is_match = self.is_kind(&[InputKind::Match]);
        let has_rng = is_match || self.input.is_random || self.input.has_monsters && self.input.mode != Mode::Turns;
        match self.job.command {
            _ if self.job.makes_lesson() && self.job.has_flag("questions") => true,
            Command::New => self.is_starter("maze") || self.is_starter("escape"),
            // Monsters stand still in a compiled workbook.
            Command::Compile => is_match || self.input.is_random,
            Command::Render => self.input.is_random || has_rng && self.has_moves(),
            _ => has_rng,
        }
    }

    fn has_moves(&self) -> bool {
        self.settings.moves.is_some() || on(self.settings.tour)
    }

    fn shows_whole_world(&self) -> bool {
        let writes_frames = matches!(self.job.command, Command::Render | Command::Export);
        writes_frames && self.is_kind(&[InputKind::Tiles]) && on(self.settings.whole)
    }

    fn has_timing(&self) -> bool {
        // A workbook's metadata stores its frame timing, for later export.
        let keeps_timing = match self.medium() {
            None | Some(Medium::Rle) => false,
            Some(Medium::Image(format)) => format.animation.is_some(),
            Some(Medium::Workbook | Medium::Mp4 | Medium::Terminal) => true,
        };
        // The frame rate decides which frames of a video are taken, and without --frames which moments of a game.
        let chooses_frames = self.input.video_fps.is_some() || self.is_game() && self.settings.frames.is_none();
        match self.job.command {
            Command::Play | Command::Compile => self.is_kind(&[InputKind::Life]),
            Command::Export => keeps_timing || chooses_frames,
            _ => keeps_timing,
        }
    }

    fn is_game(&self) -> bool {
        self.is_kind(&[InputKind::Grid, InputKind::Segments, InputKind::Tiles, InputKind::Match])
    }

    fn is_kind(&self, kinds: &[InputKind]) -> bool {
        self.input.kind.is_some_and(|kind| kinds.contains(&kind))
    }

    fn is_format(&self, formats: &[InputFormat]) -> bool {
        self.input.format.is_some_and(|format| formats.contains(&format))
    }

    fn medium(&self) -> Option<Medium> {
        self.output.map(|output| output.medium)
    }

    fn is_starter(&self, name: &str) -> bool {
        self.job.command == Command::New && same_name(&self.job.input.to_string_lossy(), name)
    }
}
