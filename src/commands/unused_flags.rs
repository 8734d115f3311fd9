//! Flags that have no effect on this input or output. Each gets a note and not an error, since scripts may pass it.
//!
//! The note must be true, so none is given where an effect is merely unlikely.

use super::job::{Job, moves_file};
use crate::book::{Naming, same_name};
use crate::engine::game::Mode;
use crate::export::{Medium, Output};
use crate::load::Summary;
use crate::problem::{Diagnostic, Diagnostics, Mention, Message, Topic};
use crate::schema::MATCH_SHEET;
use crate::settings::needs::{Condition, OutputKind};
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
    let flag = Message::from(Mention::Setting { name, value: None });
    Diagnostic::note(flag + " has no effect here; it is for " + purpose).about(Topic::UnusedSetting)
}

impl Run<'_, '_> {
    pub fn note_unused_flags(&self, diagnostics: &mut Diagnostics) {
        for (setting, value) in &self.job.flags {
            let unmet = setting.needs.iter().find(|need| !self.holds(need.condition));
            if let Some(need) = unmet.filter(|_| !self.acts_by_its_value(setting, value)) {
                diagnostics.add(note(setting.name, need.purpose));
            }
        }
        if !self.job.pictures.is_empty() && !self.is_starter("match") {
            diagnostics.add(note("pictures", "new match"));
        }
    }

    #[cfg(feature = "page")]
    pub fn applies(&self, setting: &Setting) -> bool {
        setting.needs.iter().all(|need| self.holds(need.condition))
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

    fn holds(&self, condition: Condition) -> bool {
        let command = self.job.command;
        match condition {
            Condition::Kind(kinds) => self.is_kind(kinds),
            Condition::Format(formats) => self.is_format(formats),
            Condition::Output(kinds) => self.is_output(kinds),
            Condition::Walls => {
                self.is_kind(&[InputKind::Grid, InputKind::Segments])
                    || self.is_format(&[InputFormat::Obj, InputFormat::Wad])
            }
            Condition::Symbols => self.input.has_symbols || self.is_kind(&[InputKind::Grid]),
            Condition::Sheets => !self.is_format(&[InputFormat::Text, InputFormat::Pattern, InputFormat::Picture]),
            Condition::Levels => self.input.is_level_chosen || self.is_format(&[InputFormat::Wad]),
            Condition::Colours => self.chooses_colours(),
            Condition::Recolouring => {
                self.is_kind(&[InputKind::Picture]) || matches!(command, Command::Render | Command::Mystery)
            }
            Condition::Randomness => self.has_randomness(),
            Condition::Sequence => {
                matches!(command, Command::Export | Command::Life) || self.is_output(&[OutputKind::Rle])
            }
            Condition::Timing => self.has_timing(),
            Condition::Combat => self.is_kind(&[InputKind::Grid, InputKind::Segments]) || self.input.has_enemies,
            Condition::Story => self.input.mode != Mode::Walk,
            Condition::Motion => command != Command::Render || self.has_moves(),
            Condition::Window => !self.shows_whole_world(),
            Condition::SheetPerFrame => {
                let is_flipbook = on(self.settings.flipbook) && command != Command::Render;
                self.is_output(&[OutputKind::Workbooks]) || self.is_output(&[OutputKind::Workbook]) && !is_flipbook
            }
            Condition::Rule => self.is_kind(&[InputKind::Life]) || self.is_starter("life"),
            Condition::NewMaze => self.is_starter("maze"),
            Condition::Cutting => command == Command::Import && self.is_format(&[InputFormat::Picture]),
            Condition::Sectors => command == Command::Check && self.output.is_some(),
        }
    }

    fn chooses_colours(&self) -> bool {
        match self.job.command {
            Command::New => false,
            // Tiles that are added to a workbook take its palette.
            Command::Import => {
                self.is_format(&[InputFormat::Picture, InputFormat::Tmx])
                    && self.output.is_none_or(|output| !output.is_into)
            }
            _ => !self.is_output(&[OutputKind::Rle]),
        }
    }

    fn has_randomness(&self) -> bool {
        let is_match = self.is_kind(&[InputKind::Match]);
        let has_rng = is_match || self.input.has_monsters && self.input.mode != Mode::Turns;
        match self.job.command {
            Command::New => self.is_starter("maze"),
            Command::Mystery => true,
            // Monsters stand still in a compiled workbook.
            Command::Compile => is_match,
            Command::Render => has_rng && self.has_moves(),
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
        let keeps_timing = self.output.is_some() && !self.is_output(&[OutputKind::Still, OutputKind::Rle]);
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

    fn is_output(&self, kinds: &[OutputKind]) -> bool {
        self.output.is_some_and(|output| kinds.contains(&kind_of(output)))
    }

    fn is_starter(&self, name: &str) -> bool {
        self.job.command == Command::New && same_name(&self.job.input.to_string_lossy(), name)
    }
}

fn kind_of(output: &Output<'_>) -> OutputKind {
    match output.medium {
        Medium::Workbook if output.is_numbered() => OutputKind::Workbooks,
        Medium::Workbook => OutputKind::Workbook,
        Medium::Image(format) if format.animation.is_some() => OutputKind::Animation,
        Medium::Image(_) => OutputKind::Still,
        Medium::Mp4 => OutputKind::Animation,
        Medium::Rle => OutputKind::Rle,
        Medium::Terminal => OutputKind::Terminal,
    }
}
