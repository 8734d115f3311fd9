//! A maze's symbols, as a compiled workbook shows them.

use crate::engine::maze::alphabet::{self, Alphabet};
use crate::engine::maze::art::things::colour_in;
use crate::engine::maze::art::walls::{WALLS, key_colour};
use crate::engine::maze::level::Kind;
use crate::engine::maze::{Letter, Maze};
use crate::formulas::symbols::Symbol;
use crate::pixel::{Rgb, ramp};

/// Fallback colours for monsters, in rotation, and for other things that have no standard letter.
const MONSTER_COLOURS: [u32; 4] = [0xB0206A, 0xFF8C1A, 0x700000, 0xFF70B0];
const THING_COLOUR: Rgb = Rgb::hex(0xC583DE);

pub fn of(maze: &Maze, alphabet: &Alphabet) -> Vec<Symbol> {
    let all = &alphabet.symbols;
    let first = |is_wanted: &dyn Fn(alphabet::Meaning) -> bool| all.iter().position(|symbol| is_wanted(symbol.meaning));
    let symbol = |(number, own): (usize, &alphabet::Symbol)| {
        let meaning = own.meaning;
        let is_synonym = first(&|other| other == meaning) != Some(number) && ["#", "0", "."].contains(&&*own.text);
        let wall_alike = || first(&|other| other.kind == Kind::Wall && other.surface == meaning.surface);
        let shows_as = match meaning.kind {
            Kind::Floor | Kind::Start => Some(0),
            // The minimap must not reveal a secret door, or a wall that a rule opens.
            Kind::Door => wall_alike(),
            Kind::Wall if !maze.state.world.story.rulebook.is_empty() => wall_alike(),
            _ => None,
        };
        Symbol {
            text: own.text.clone(),
            label: if number == 0 || is_synonym { String::new() } else { label(maze, meaning) },
            colour: colour(maze, meaning),
            counts_as: first(&|other| other.kind == Kind::Start)
                .filter(|_| meaning.kind == Kind::Start)
                .unwrap_or(number),
            shows_as: shows_as.unwrap_or(number),
        }
    };
    all.iter().enumerate().map(symbol).collect()
}

/// The number of the built-in wall that `meaning` uses, if it is untinted.
fn built_in_wall(maze: &Maze, meaning: alphabet::Meaning) -> Option<usize> {
    let surface = maze.scenery.surfaces[usize::from(meaning.surface?)];
    surface.texture.filter(|&number| meaning.kind == Kind::Wall && surface.tint.is_none() && number <= WALLS.len())
}

fn label(maze: &Maze, meaning: alphabet::Meaning) -> String {
    let world = &maze.state.world;
    let is_window = meaning.surface.is_some_and(|own| maze.scenery.surfaces[usize::from(own)].is_window);
    let mut label = match (meaning.kind, built_in_wall(maze, meaning)) {
        (Kind::Wall, _) if is_window => "window".into(),
        (Kind::Monster(id), _) => world.rules.species[id.index()].name.clone(),
        (Kind::Start, _) => "where the player starts".into(),
        (_, Some(number)) => format!("{} wall", WALLS[number - 1].0),
        (kind, _) => kind.name().into(),
    };
    let interaction = &world.story.interactions[meaning.interaction];
    label += &world.story.terms(interaction);
    if interaction.needs.is_empty() && interaction.gives.is_empty() && interaction.speech > 0 {
        label += ", speaks";
    }
    label
}

fn colour(maze: &Maze, meaning: alphabet::Meaning) -> Option<Rgb> {
    let (art, story) = (&maze.scenery.art, &maze.state.world.story);
    let usual = Letter::all().find(|letter| letter.kind == meaning.kind).map(|letter| letter.colour);
    let named = story.interactions[meaning.interaction]
        .gives
        .iter()
        .find_map(|&(item_id, _)| colour_in(&story.items[item_id as usize]));
    match (meaning.kind, meaning.surface) {
        (Kind::Floor, _) => None,
        (_, Some(surface)) => {
            built_in_wall(maze, meaning).map(key_colour).or(art.palette.colour(art.surface_inks[usize::from(surface)]))
        }
        (Kind::Monster(id), _) if usual.is_none() => {
            Some(Rgb::hex(MONSTER_COLOURS[id.index() % MONSTER_COLOURS.len()]))
        }
        _ => Some(usual.or(named).map_or(THING_COLOUR, |(hue, shade)| ramp(hue, shade))),
    }
}
