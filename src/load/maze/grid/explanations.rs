//! Which of a drawing's symbols are its walls. Each explanation is a flag, and is judged by the structure that the
//! drawing has with that flag.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::census::Symbol;
use super::guess::is_wallish;
use super::meanings::{Meanings, Resolver};
use super::structure::{Shape, Structure};
use crate::book::number;
use crate::engine::maze::level::Kind;
use crate::load::evidence::Flags;
use crate::load::locate::is_black;
use crate::load::options::SymbolOptions;
use crate::pixel::Rgb;

/// Judging an explanation scans the whole map, so a larger map gets only the manual's.
pub const MAX_CELLS: usize = 512 * 512;
/// This many of the commonest texts and fills are each tried as the only wall, and as floor.
const COMMONEST: usize = 6;
/// A flag that lists more symbols than this is of no use to anyone.
const MAX_LIST: usize = 48;
/// Tiled's CSV has this for an empty tile, and a grid of costs for a cell that cannot be entered.
const MINUS_ONE: &str = "-1";

pub struct Explanation<'a> {
    /// `wall` or `floor`, and its items. The manual's explanation has none.
    flag: (&'static str, Vec<String>),
    pub meanings: Meanings<'a>,
    /// By symbol.
    pub walls: Vec<bool>,
    pub structure: Structure,
    /// People commonly draw walls with these symbols.
    pub is_conventional: bool,
}

pub enum Verdict<'a> {
    /// The manual's reading stands. Any rival is as good a map.
    Manual { own: Explanation<'a>, rival: Option<Explanation<'a>> },
    /// The manual's reading makes no map, and another makes one.
    Other { taken: Explanation<'a>, rivals: Vec<Explanation<'a>> },
    /// Several make a map, and none a better one.
    Unsure(Vec<Explanation<'a>>),
}

struct Judge<'a, 'b> {
    resolver: &'b Resolver<'a>,
    named: &'b SymbolOptions,
    /// The cells of the only start and the only exit.
    start: Option<usize>,
    exit: Option<usize>,
}

/// `is_named` says that the sheet is named as a level. That, or a start, shows that its author follows the manual.
pub fn verdict<'a>(resolver: &Resolver<'a>, named: &SymbolOptions, is_named: bool) -> Verdict<'a> {
    let (census, manual) = (resolver.census, resolver.meanings(named));
    let cell_of = |kind: Kind| {
        let (_, symbol) = census.symbols.iter().enumerate().find(|&(number, _)| manual.kind(number) == kind)?;
        Some(census.rect.index(symbol.first)).filter(|_| symbol.count == 1)
    };
    let judge = Judge { resolver, named, start: cell_of(Kind::Start), exit: cell_of(Kind::Exit) };
    let own = judge.judged(("wall", vec![]), manual);
    let Structure { shape, is_enclosed, is_whole, is_unplayable, .. } = own.structure;
    let has_own_start = judge.start.is_some() && named.start.is_none();
    let follows_manual = has_own_start && own.meanings.guess.walls.is_empty();
    if follows_manual && shape > Shape::Field && is_enclosed {
        return Verdict::Manual { own, rival: None };
    }

    let mut others = judge.others(&own);
    let Some(best) = others.first() else { return Verdict::Manual { own, rival: None } };
    let is_doubtful = own.meanings.guess.is_doubtful;
    let is_beaten = if has_own_start || is_named {
        is_unplayable
    } else {
        // A route or a cost that is taken for wall cuts a maze into pieces.
        let is_plainer = best.is_conventional && !own.is_conventional && best.structure.shape > shape;
        let keeps_outline = best.structure.is_enclosed || !is_enclosed || is_unplayable;
        let has_costs_for_walls = best.is_conventional && census.are_jumbled(&own.walls);
        has_costs_for_walls
            || shape == Shape::Broken && keeps_outline
            || (best.structure.is_whole_maze() || is_plainer) && !(is_enclosed && is_whole)
    };
    if !is_beaten && !is_doubtful {
        let is_as_good = best.structure.shape > shape || !follows_manual && best.structure.shape == shape;
        return Verdict::Manual { rival: is_as_good.then(|| others.remove(0)), own };
    }
    // On open ground nearly any symbol makes a field of obstacles.
    let is_arbitrary = best.structure.shape == Shape::Field && (is_doubtful || !best.is_conventional);
    if is_arbitrary && others.len() > 1 {
        return Verdict::Unsure(others);
    }
    let taken = others.remove(0);
    others.truncate(1);
    others.retain(|second| second.structure.shape >= taken.structure.shape);
    let as_before = (!is_unplayable).then(|| judge.with(("wall", judge.spelt(|number, _| own.walls[number]))));
    others.extend(as_before.flatten().filter(|again| again.walls == own.walls));
    // Thin lines on a ground of zeros make corridors in solid rock, but they may as well be the walls.
    if others.is_empty() && census.has_thick(&taken.walls) {
        let mut lines = judge.spelt(|number, symbol| !taken.walls[number] && !symbol.is_blank());
        lines.truncate(1);
        others.extend(judge.with(("wall", lines)).filter(|other| other.structure.shape > Shape::Broken));
    }
    Verdict::Other { taken, rivals: others }
}

impl Explanation<'_> {
    pub fn flags(&self) -> Flags {
        Flags::one(self.flag.0, self.flag.1.join(","))
    }
}

fn looks_like_wall(symbol: &Symbol) -> bool {
    symbol.paint.is_some_and(is_black) || is_wallish(&symbol.key()) || ["#", "█", MINUS_ONE].contains(&&*symbol.text)
}

impl<'a> Judge<'a, '_> {
    fn judged(&self, flag: (&'static str, Vec<String>), meanings: Meanings<'a>) -> Explanation<'a> {
        let census = self.resolver.census;
        let walls: Vec<bool> = (0..census.symbols.len()).map(|number| meanings.is_wall(number)).collect();
        let in_use = || census.symbols.iter().zip(&walls).filter(|(symbol, _)| symbol.count > 0);
        let is_tile_layer = in_use().all(|(symbol, &is_wall)| is_wall != (symbol.text == MINUS_ONE));
        let is_conventional = is_tile_layer || in_use().all(|(symbol, &is_wall)| !is_wall || looks_like_wall(symbol));
        let structure = Structure::of(census, &walls, self.start.zip(self.exit).map(Into::into));
        Explanation { flag, meanings, walls, structure, is_conventional }
    }

    /// None if the flag could not be typed.
    fn with(&self, flag: (&'static str, Vec<String>)) -> Option<Explanation<'a>> {
        let (name, items) = &flag;
        if !(1..=MAX_LIST).contains(&items.len()) || items.iter().any(|item| item.contains(',')) {
            return None;
        }
        let mut named = self.named.clone();
        *(if *name == "wall" { &mut named.wall } else { &mut named.floor }) = Some(items.clone());
        Some(self.judged(flag, self.resolver.meanings(&named)))
    }

    /// The distinct items that name the symbols that pass `test`, commonest first.
    fn spelt(&self, test: impl Fn(usize, &Symbol) -> bool) -> Vec<String> {
        let symbols = self.resolver.census.symbols.iter().enumerate();
        let chosen = symbols.filter(|&(number, symbol)| !symbol.key().is_empty() && test(number, symbol));
        commonest_first(chosen.map(|(_, symbol)| (symbol.spelling(), symbol.count)))
    }

    fn flags_to_try(&self, own: &Explanation<'_>) -> Vec<(&'static str, Vec<String>)> {
        let symbols = &self.resolver.census.symbols;
        let texts = self.spelt(|_, symbol| !symbol.text.is_empty());
        let walls = self.spelt(|number, _| own.walls[number]);
        let mut flags = vec![("floor", walls.iter().filter(|item| number(item).is_some()).cloned().collect())];
        if texts.iter().any(|text| text == MINUS_ONE) {
            flags.push(("wall", self.spelt(|_, symbol| symbol.text != MINUS_ONE)));
        }
        let fills = symbols.iter().map(|symbol| (symbol.paint.unwrap_or(Rgb::WHITE).to_string(), symbol.count));
        let mut fills = commonest_first(fills);
        // Where bare cells are the walls, all else is drawn on the floor.
        let is_bare = |symbol: &Symbol| symbol.paint.is_none() && symbol.text.is_empty();
        let is_unpainted = symbols.iter().all(|symbol| symbol.paint.is_none());
        let names_only_bare = is_unpainted || symbols.iter().all(|symbol| is_bare(symbol) || symbol.paint.is_some());
        fills.retain(|fill| names_only_bare || *fill != Rgb::WHITE.to_string());
        let common = texts.iter().take(COMMONEST).chain(fills.iter().take(COMMONEST));
        flags.extend(common.map(|item| ("wall", vec![item.clone()])));

        flags.push(("wall", self.spelt(|number, symbol| own.walls[number] && symbol.on_outline > 1)));
        flags.extend(walls.into_iter().take(COMMONEST).map(|item| ("floor", vec![item])));
        flags
    }

    /// Whether anyone would draw a map with these walls, whatever structure they have.
    fn is_plausible(&self, walls: &[bool]) -> bool {
        let census = self.resolver.census;
        let buries_marker =
            [self.start, self.exit].into_iter().flatten().any(|cell| walls[census.cells[cell] as usize]);
        let mut floors = census.symbols.iter().zip(walls).filter(|(_, is_wall)| !**is_wall).map(|(symbol, _)| symbol);
        let has_bare_walls = walls[0] && census.symbols[0].count > 0;
        let has_wall_for_floor = floors.any(|floor| {
            ["#", "█"].contains(&&*floor.text) && floor.count > 1 || has_bare_walls && floor.paint.is_some_and(is_black)
        });
        // In wide stretches, -1 is Tiled's empty tile.
        let minus_ones: Vec<bool> = census.symbols.iter().map(|symbol| symbol.text == MINUS_ONE).collect();
        let has_solid_void = minus_ones.iter().zip(walls).any(|(&is_minus_one, &is_wall)| is_minus_one && is_wall)
            && census.has_thick(&minus_ones);
        !buries_marker && !has_wall_for_floor && !has_solid_void && !census.are_jumbled(walls)
    }

    /// The explanations that make a map and differ from the manual's, likeliest first.
    fn others(&self, own: &Explanation<'_>) -> Vec<Explanation<'a>> {
        let mut others: Vec<Explanation<'a>> = vec![];
        for other in self.flags_to_try(own).into_iter().filter_map(|flag| self.with(flag)) {
            let is_new = others.iter().chain([own]).all(|known| known.walls != other.walls);
            if is_new && other.structure.shape > Shape::Broken && self.is_plausible(&other.walls) {
                others.push(other);
            }
        }
        // An outline is the plainest sign of a wall, so no reading that makes floor of it is a rival.
        let is_enclosed = |other: &Explanation<'_>| other.structure.is_enclosed && other.structure.shape > Shape::Field;
        if others.iter().any(is_enclosed) {
            others.retain(is_enclosed);
        }
        // The sort is stable, and the fewest kinds of wall were tried first: a mark is more often a route than a second wall.
        others.sort_by_key(|other| Reverse((other.structure.shape, other.is_conventional)));
        others
    }
}

fn commonest_first(items: impl Iterator<Item = (String, usize)>) -> Vec<String> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for (item, count) in items.filter(|&(_, count)| count > 0) {
        *counts.entry(item).or_default() += count;
    }
    let mut items: Vec<(String, usize)> = counts.into_iter().collect();
    items.sort_by_key(|&(_, count)| Reverse(count));
    items.into_iter().map(|(item, _)| item).collect()
}
