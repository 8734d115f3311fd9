//! Each loader's options, with defaults filled in. Nothing else in `load` sees the settings.

use crate::book::{Rect, Sheet, same_name};
use crate::engine::game::Mode;
use crate::engine::life::Edge;
use crate::engine::maze::geometry::DoorTiming;
use crate::engine::maze::level::Kind;
use crate::engine::maze::render::atlas::LIGHT_LEVELS;
use crate::engine::maze::render::camera::Lens;
use crate::engine::maze::render::{Look, Overlays};
use crate::engine::maze::rules::Rules;
use crate::engine::maze::species::SpeciesId;
use crate::engine::moves::TICKS_PER_SECOND;
use crate::pixel::{Rgb, Size, SizeSpec};
use crate::settings::{Attribute, InputKind, MapView, Origins, Role, Settings, Up, on};

pub struct Options {
    pub input: InputOptions,
    pub art: ArtOptions,
    pub symbols: SymbolOptions,
    pub map: MapOptions,
    pub game: GameOptions,
    pub life: LifeOptions,
    pub picture: PictureOptions,
    pub origins: Origins,
}

/// What to read, and as what.
pub struct InputOptions {
    pub kind: Option<InputKind>,
    pub sheet: Option<String>,
    pub range: Option<Rect>,
    pub map_ranges: Vec<(String, Rect)>,
    pub level: Option<String>,
    pub iwad: Option<String>,
    pub is_z_up: bool,
    pub wants_old_wad_plan: bool,
    /// A recording of version 1 or 2 is replayed, by the rules that it was made with.
    pub is_old_recording: bool,
    /// Whether a map-only setting was given, and whether a Life-only one was.
    pub implies_map: bool,
    pub implies_life: bool,
}

pub struct ArtOptions {
    pub texture_size: usize,
    pub textures_per_row: Option<usize>,
    pub palette: Option<String>,
}

/// The meanings that settings give to a map's symbols.
#[derive(Clone, Default)]
pub struct SymbolOptions {
    pub wall: Option<Vec<String>>,
    pub floor: Option<Vec<String>>,
    pub start: Option<Vec<String>>,
    pub exit: Option<Vec<String>>,
    pub meanings: Option<Vec<(String, Role)>>,
}

pub struct MapOptions {
    pub pos: Option<(f64, f64)>,
    pub heading: Option<f64>,
    pub radius: Option<f64>,
    pub wall_height: Option<f64>,
    pub floor_texture: Option<usize>,
    pub ceiling_texture: Option<usize>,
    pub sky_texture: Option<usize>,
    /// A texture's number, or 0 for no weapon.
    pub weapon: Option<usize>,
    pub has_heights: bool,
    pub weapon_textures: Vec<usize>,
    pub bar_texture: Option<usize>,
    pub face_textures: Vec<usize>,
    pub has_doom_rules: bool,
    pub counts_sprites: bool,
    pub view: MapView,
    pub look: Look,
    pub lens: Lens,
    pub overlays: Overlays,
    /// The camera position in a tile world.
    pub camera: Option<[i64; 2]>,
    pub is_whole: bool,
}

pub struct GameOptions {
    /// Has no species yet. Its mode is for inputs with no turn-based game; see [`Self::mode_for`].
    pub rules: Rules,
    wants_turns: bool,
    hud: Option<bool>,
    /// Health and damage overrides for the values on `MONSTERS`.
    pub strengths: [(SpeciesId, Option<i32>, Option<i32>); 2],
    pub title: Option<String>,
    pub has_tally: bool,
    pub view_size: Size,
    pub score: Option<i64>,
}

pub struct LifeOptions {
    pub rule: Option<String>,
    pub edge: Option<Edge>,
    pub size: Option<SizeSpec>,
    pub shows_age: bool,
}

pub struct PictureOptions {
    pub size: Option<SizeSpec>,
    pub colours: Option<usize>,
    pub background: Option<Rgb>,
    pub has_numbers: bool,
    pub has_questions: bool,
    pub dithers: bool,
    pub fps: Option<f64>,
    pub frames: Option<u64>,
}

/// Whether `name`, with or without a formula's quotes, names the sheet. Any name fits a text file's one sheet.
pub fn names_sheet(name: &str, sheet: &Sheet) -> bool {
    sheet.name().is_none_or(|own| same_name(own, name.trim_matches('\'')))
}

impl InputOptions {
    /// The range that the settings give a sheet's map. `range` is for the first map alone.
    pub fn range_on(&self, sheet: &Sheet, is_first: bool) -> Option<Rect> {
        let listed = || self.map_ranges.iter().find(|(name, _)| names_sheet(name, sheet)).map(|&(_, range)| range);
        self.range.filter(|_| is_first).or_else(listed)
    }
}

impl SymbolOptions {
    /// The items of `--symbol-meanings` for one sheet, with those that name it first, as `MAP2!x` does.
    pub fn meanings_on<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = (&'a str, Role)> {
        let all = || self.meanings.iter().flatten().map(|(item, role)| (&**item, *role));
        let own = all().filter_map(move |(item, role)| {
            let mut splits = item.match_indices('!').map(|(at, _)| (&item[..at], &item[at + 1..]));
            splits.find(|(name, _)| sheet.name().is_some() && names_sheet(name, sheet)).map(|(_, rest)| (rest, role))
        });
        own.chain(all())
    }

    /// Whether `--symbol-meanings` was given, so that nothing is guessed.
    pub fn is_fixed(&self) -> bool {
        self.meanings.is_some()
    }

    /// Each flag's items with their kind. If two name the same symbol, the earlier wins.
    pub fn items(&self) -> impl Iterator<Item = (&str, Kind)> {
        self.lists().into_iter().flat_map(|(list, kind)| list.iter().flatten().map(move |item| (&**item, kind)))
    }

    fn lists(&self) -> [(&Option<Vec<String>>, Kind); 4] {
        [(&self.start, Kind::Start), (&self.exit, Kind::Exit), (&self.wall, Kind::Wall), (&self.floor, Kind::Floor)]
    }

    /// Whether a flag overrides this kind, so that only the symbols it names have it.
    pub fn replaces(&self, kind: Kind) -> bool {
        kind != Kind::Floor && self.lists().iter().any(|(list, own)| *own == kind && list.is_some())
    }
}

impl GameOptions {
    pub fn mode_for(&self, kind: InputKind) -> Mode {
        if self.wants_turns && matches!(kind, InputKind::Grid | InputKind::Segments | InputKind::Tiles) {
            Mode::Turns
        } else {
            self.rules.mode
        }
    }

    pub fn has_hud(&self, by_default: bool) -> bool {
        self.hud.unwrap_or(by_default)
    }
}

impl MapOptions {
    /// Each picture of the HUD's own art, with the setting that names it.
    pub fn hud_textures(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let lists = [
            ("weapon-textures", &self.weapon_textures[..]),
            ("status-bar-texture", self.bar_texture.as_slice()),
            ("face-textures", &self.face_textures),
        ];
        lists.into_iter().flat_map(|(name, numbers)| numbers.iter().map(move |&number| (name, number)))
    }
}

impl Options {
    pub fn of(settings: &Settings) -> Self {
        let ticks = |seconds: f64| (seconds * f64::from(TICKS_PER_SECOND)).round() as u32;
        let Settings { textures_per_row, edge, size, colours, background, fps, frames, .. } = *settings;
        let (palette, rule) = (settings.palette.clone(), settings.rule.clone());
        let [wall, floor, start, exit] =
            [&settings.wall, &settings.floor, &settings.start, &settings.exit].map(Clone::clone);
        let input = InputOptions {
            kind: settings.kind,
            sheet: settings.sheet.clone(),
            range: settings.range,
            map_ranges: settings.map_ranges.clone().unwrap_or_default(),
            level: settings.level.clone(),
            iwad: settings.iwad.clone(),
            is_z_up: settings.up() == Up::Z,
            is_old_recording: settings.is_old_recording,
            wants_old_wad_plan: settings.is_old_recording && (!settings.has_heights() || on(settings.still)),
            implies_map: settings.has_any(Attribute::ImpliesMap),
            implies_life: settings.has_any(Attribute::ImpliesLife),
        };
        let fading = (LIGHT_LEVELS - 1) as f64 / settings.fog();
        let map = MapOptions {
            pos: settings.pos,
            heading: settings.heading,
            radius: settings.radius,
            wall_height: settings.wall_height,
            floor_texture: settings.floor_texture,
            ceiling_texture: settings.ceiling_texture,
            sky_texture: settings.sky_texture,
            weapon: settings.player_weapon,
            weapon_textures: settings.weapon_textures.clone().unwrap_or_default(),
            bar_texture: settings.bar_texture,
            face_textures: settings.face_textures.clone().unwrap_or_default(),
            has_heights: settings.has_heights()
                && !(settings.is_old_recording && (on(settings.still) || on(settings.game))),
            has_doom_rules: on(settings.doom_rules),
            counts_sprites: on(settings.stats),
            view: settings.map_view(),
            look: settings.look(),
            lens: Lens { fov: settings.fov(), projection: settings.projection(), wall_height: 1.0, fading },
            overlays: Overlays { hud: false, minimap: on(settings.minimap), xray: on(settings.xray) },
            camera: settings.camera.map(|(x, y)| [x.floor() as i64, y.floor() as i64]),
            is_whole: on(settings.whole),
        };
        let rules = Rules {
            seed: settings.seed.unwrap_or_default(),
            mode: if on(settings.still) { Mode::Walk } else { Mode::RealTime },
            is_god: on(settings.god),
            health: settings.health(),
            lives: settings.lives(),
            rounds: settings.rounds.unwrap_or(if settings.player_weapon == Some(0) { 0 } else { settings.rounds() }),
            medkit: settings.medkit(),
            ammo: settings.ammo(),
            pistol_damage: settings.pistol_damage(),
            shotgun_damage: settings.shotgun_damage(),
            species: vec![],
            doors: DoorTiming { slide: ticks(settings.door_slide()).max(1), wait: ticks(settings.door_wait()) },
        };
        let game = GameOptions {
            rules,
            wants_turns: on(settings.game) || on(settings.sealed),
            hud: settings.hud,
            strengths: [
                (SpeciesId::IMP, settings.imp_health, settings.imp_damage),
                (SpeciesId::ZOMBIE, settings.zombie_health, settings.zombie_damage),
            ],
            title: settings.game_title.clone().filter(|title| !title.is_empty()),
            has_tally: on(settings.level_tally),
            view_size: settings.view_size().unwrap_or_default(),
            score: settings.score.map(|score| score as i64),
        };
        let (has_numbers, dithers) = (on(settings.numbers), on(settings.dither));
        Self {
            input,
            map,
            game,
            art: ArtOptions { texture_size: settings.texture_size(), textures_per_row, palette },
            symbols: SymbolOptions { wall, floor, start, exit, meanings: settings.symbol_meanings.clone() },
            life: LifeOptions { rule, edge, size, shows_age: on(settings.age) },
            picture: PictureOptions {
                size,
                colours,
                background,
                has_numbers,
                has_questions: settings.questions.is_some(),
                dithers,
                fps,
                frames,
            },
            origins: settings.origins.clone(),
        }
    }
}
