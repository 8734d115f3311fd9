//! The level that `new escape` writes: a chain of rooms, with a question on each door.

use super::escape_art::{
    self, ARMOUR, BOOKCASE, DOORS, FIRST_DOOR, GLOBE, HEDGE, PAINTING, STAINED_GLASS, TREE, TROPHY,
};
use super::grid::{self, MAP_CORNER};
use super::{generate, sheets};
use crate::book::model::{Align, Value, Workbook, Worksheet};
use crate::book::{At, Rect};
use crate::engine::game::question::Question;
use crate::engine::maze::art::SIDE;
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Violet};
use crate::pixel::{Ink, Palette, Rgb, ramp};
use crate::schema::TextureGrid;
use crate::settings::MAX_TURN_LIMIT;
use crate::util::random::Rng;

/// What `new` calls it.
pub const NAME: &str = "escape";
/// A room's side, with its own walls.
const ROOM: usize = 7;
const MIDDLE: usize = ROOM / 2;
/// These fill a square of four rooms by four. A level's things all take formulas, so more questions get more levels.
const DOORS_PER_LEVEL: usize = 15;
/// A door takes about 10 turns for one who knows the way and the answer.
const TURNS_PER_DOOR: usize = 35;
const MIN_TURNS: usize = 300;
const DOOR_COLOUR: Rgb = Rgb::hex(0xF2C94C);
/// Stands for a door until it has its number.
const DOOR: u8 = b'?';

/// Each symbol of our own: its kind, its texture, and its line and colour in a map's key.
const SYMBOLS: [(u8, &str, usize, &str, Ink); 8] = [
    (b'K', "wall", BOOKCASE, "books", (Brown, 4)),
    (b'W', "wall", STAINED_GLASS, "stained glass", (Blue, 6)),
    (b'F', "wall", PAINTING, "a painting", (Gold, 2)),
    (b'V', "wall", HEDGE, "a hedge", (Green, 3)),
    (b't', "barrel", TREE, "a tree", (Green, 5)),
    (b'u', "barrel", ARMOUR, "armour", (Grey, 9)),
    (b'o', "barrel", GLOBE, "a globe", (Blue, 5)),
    (b'E', "exit", TROPHY, "the way out", (Violet, 4)),
];

/// A room's wall, what hangs on either side of each doorway, and what stands in its corners.
const THEMES: [[u8; 3]; 7] = [*b"17u", *b"3Ko", *b"V6t", *b"1Wt", *b"2Fu", *b"18o", *b"56t"];

/// A path of `count` rooms in the least square that holds it. It starts southwards, which is the way that a player faces.
fn path(count: usize, rng: &mut Rng) -> Vec<[usize; 2]> {
    fn extend(path: &mut Vec<[usize; 2]>, count: usize, side: usize, rng: &mut Rng) -> bool {
        let [x, y] = path[path.len() - 1];
        let neighbours = [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
        for next in rng.shuffled(neighbours.len()).into_iter().map(|index| neighbours[index]) {
            if path.len() < count && next.iter().all(|&line| line < side) && !path.contains(&next) {
                path.push(next);
                if !extend(path, count, side, rng) {
                    path.pop();
                }
            }
        }
        path.len() == count
    }
    let side = (2..).find(|side| side * side >= count).unwrap_or(count);
    let left = [0, side - 1][rng.below(2)];
    let mut path = vec![[left, 0], [left, 1]];
    extend(&mut path, count, side, rng);
    let first_column = path.iter().map(|room| room[0]).min().unwrap_or(0);
    path.into_iter().map(|[x, y]| [x - first_column, y]).collect()
}

/// A level's symbols, and the cell of each door in order.
fn level(doors: usize, exit: u8, rng: &mut Rng) -> (Vec<Vec<u8>>, Vec<[usize; 2]>) {
    let path = path(doors + 1, rng);
    let [width, height] = [0, 1].map(|axis| (path.iter().map(|room| room[axis]).max().unwrap_or(0) + 1) * ROOM);
    let mut rows = vec![vec![b'1'; width]; height];
    for ([left, top], &theme) in
        path.iter().map(|room| room.map(|line| line * ROOM)).zip(rng.shuffled(THEMES.len()).iter().cycle())
    {
        let ([wall, hanging, ornament], diagonal) = (THEMES[theme], rng.below(2) == 0);
        for (x, y) in (0..ROOM).flat_map(|y| (0..ROOM).map(move |x| (x, y))) {
            let mut from_middle = [x, y].map(|line| line.abs_diff(MIDDLE));
            from_middle.sort_unstable();
            rows[top + y][left + x] = match from_middle {
                [1, MIDDLE] => hanging,
                [_, MIDDLE] => wall,
                [2, 2] if (x == y) == diagonal => ornament,
                _ => generate::FLOOR,
            };
        }
    }
    let middle = |room: [usize; 2]| room.map(|line| line * ROOM + MIDDLE);
    let towards = |from: [usize; 2], to: [usize; 2], cells: usize| {
        [0, 1].map(|axis| middle(from)[axis] + to[axis] * cells - from[axis] * cells)
    };
    let mut put = |[x, y]: [usize; 2], symbol: u8| rows[y][x] = symbol;
    let mut door_cells = vec![];
    for pair in path.windows(2) {
        door_cells.push(towards(pair[0], pair[1], MIDDLE));
        put(towards(pair[0], pair[1], MIDDLE), DOOR);
        put(towards(pair[0], pair[1], MIDDLE + 1), generate::FLOOR);
    }
    put(middle(path[0]), b'P');
    put(middle(path[doors]), exit);
    (rows, door_cells)
}

fn door_symbol(index: usize) -> String {
    format!("Q{}", index + 1)
}

/// `first` is the index of the level's first question.
fn map_sheet(name: &str, heading: &str, first: usize, (rows, doors): (Vec<Vec<u8>>, Vec<[usize; 2]>)) -> Worksheet {
    let own =
        SYMBOLS.map(|(symbol, _, _, label, (hue, shade))| (char::from(symbol).into(), label.into(), ramp(hue, shade)));
    let is_used = |(symbol, ..): &(String, String, Rgb)| rows.iter().any(|row| row.contains(&symbol.as_bytes()[0]));
    let of_doors =
        (first..first + doors.len()).map(|index| (door_symbol(index), format!("question {}", index + 1), DOOR_COLOUR));
    let key: Vec<_> = grid::symbols().chain(own).filter(is_used).chain(of_doors).collect();
    let mut sheet = grid::map_sheet_with_key(name, heading, &rows, &key);
    for (index, [x, y]) in (first..).zip(doors) {
        sheet.put(MAP_CORNER.plus(y, x), door_symbol(index), sheets::texture_style());
    }
    sheet.set_widths(0, [34]);
    sheet
}

fn legend(questions: &[Question]) -> Worksheet {
    let columns =
        [("Symbol", 60), ("Kind", 60), ("Texture", 60), ("Asks", 380), ("Answer", 180), ("Hint", 200), ("Ends", 170)];
    let mut rows: Vec<[String; 3]> = vec![];
    rows.extend(
        (0..questions.len()).map(|index| [door_symbol(index), "door".into(), (FIRST_DOOR + index % DOORS).to_string()]),
    );
    rows.extend(
        SYMBOLS.map(|(symbol, kind, texture, ..)| [char::from(symbol).into(), kind.into(), texture.to_string()]),
    );
    let cells: Vec<Vec<&str>> = rows.iter().map(|row| row.iter().map(String::as_str).collect()).collect();
    let mut sheet =
        sheets::table("LEGEND", &columns, &cells, "This sheet holds the answers. Hand out the compiled game.");
    // As text, so that 5/12 does not become a date.
    let field = sheets::field().number_format("@").wrapped().align(Align::Top);
    let fields = Rect::sized(At::new(1, 3), 3, questions.len());
    let texts =
        questions.iter().flat_map(|question| [question.text.clone(), question.answer_cell(), question.hint.clone()]);
    fields.places().zip(texts).for_each(|(at, text)| sheet.put(at, text, field));
    sheet.ignores_numbers_as_text = Some(fields);
    sheet.set(At::new(rows.len() as u32, columns.len() as u32 - 1), Value::from("You escaped!"));
    sheet
}

pub fn workbook(questions: &[Question], title: Option<&str>, seed: u64) -> Workbook {
    let (mut rng, title) = (Rng::new(seed), title.unwrap_or("Escape room"));
    let levels = questions.len().div_ceil(DOORS_PER_LEVEL);
    let (mut all, mut planes) = (vec![], vec![]);
    for number in 0..levels {
        let [first, end] = [number, number + 1].map(|level| level * questions.len() / levels);
        let name = if number == 0 { "MAP".into() } else { format!("MAP{}", number + 1) };
        let exit = if number + 1 == levels { b'E' } else { b'X' };
        all.push(map_sheet(&name, title, first, level(end - first, exit, &mut rng)));
        planes.push((name, [["flagstones", "sky"], ["", ""], ["grass", "sky"]][number % 3]));
    }
    all.push(legend(questions));
    let rows: Vec<Vec<&str>> = planes.iter().map(|(name, [floor, ceiling])| vec![&**name, floor, ceiling]).collect();
    let about = "A texture is a number, or grass, water, flagstones or sky. A blank is indoors.";
    all.push(sheets::table("LEVELS", &[("Map", 70), ("Floor texture", 110), ("Ceiling texture", 110)], &rows, about));
    let layout = TextureGrid::for_size(SIDE);
    all.push(sheets::textures(&escape_art::textures(), layout, &Palette::dungeon()));
    let turns = (TURNS_PER_DOOR * questions.len()).clamp(MIN_TURNS, MAX_TURN_LIMIT);
    let game = [
        ("game title", title.into()),
        ("player weapon", "none".into()),
        ("seed", seed.to_string()),
        ("turn limit", turns.to_string()),
        ("fog", "32".into()),
    ];
    all.push(sheets::config(&[&game[..], &layout.settings()].concat()));
    Workbook::of(all)
}
