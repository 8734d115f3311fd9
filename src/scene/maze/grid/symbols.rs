//! Working out what each symbol and paint on a map means.

use std::collections::HashMap;

use crate::book::region::{Marks, is_nothing};
use crate::book::{At, Cell, Format, Origin, Rect, Sheet, number, whole_number};
use crate::pixel::Rgb;
use crate::problem::{Fault, Result, counted, quoted};
use crate::scene::artwork::Artwork;
use crate::scene::maze::art::walls::{WALLS, key_colour};
use crate::scene::maze::legend::{Legend, Meaning};
use crate::scene::maze::level::Kind;
use crate::scene::{Reading, named_range};

const LETTERS: [(&str, Kind); 9] = [
    ("p", Kind::Start),
    ("d", Kind::Door),
    ("x", Kind::Exit),
    ("h", Kind::Medkit),
    ("a", Kind::Ammo),
    ("g", Kind::Shotgun),
    ("b", Kind::Barrel),
    ("i", Kind::Imp),
    ("z", Kind::Zombie),
];
const COMPASS: [&str; 4] = ["e>→", "sv↓", "w<←", "n^↑"];

/// One way that cells look: a text and a paint.
pub struct Look {
    pub text: String,
    pub paint: Option<Rgb>,
    /// Cells that look so, not counting those that a merged cell covers.
    pub count: usize,
    on_outline: usize,
    /// Cells that have another like them before or above.
    joined: usize,
    pub first: At,
    pub meaning: Meaning,
    /// For a start that faces a way.
    pub heading: Option<f64>,
    /// For a wall that keeps its paint.
    pub tint: Option<Rgb>,
}

/// Every look in a range, and which one each cell has. Look 0 is the blank cell.
pub struct Census {
    pub looks: Vec<Look>,
    pub cells: Vec<u32>,
    rect: Rect,
}

/// What the looks with one text have in common; for paint alone, those with one paint.
#[derive(Default, Clone, Copy)]
struct Tally {
    count: usize,
    on_outline: usize,
}

impl Look {
    fn new(text: &str, paint: Option<Rgb>, first: At) -> Self {
        let text = number(text).map_or_else(|| text.to_owned(), |number| number.to_string());
        Self {
            text,
            paint,
            count: 0,
            on_outline: 0,
            joined: 0,
            first,
            meaning: Kind::Floor.into(),
            heading: None,
            tint: None,
        }
    }

    fn key(&self) -> String {
        self.paint.filter(|_| self.text.is_empty()).map_or_else(|| self.text.to_lowercase(), |paint| paint.to_string())
    }

    fn name(&self) -> String {
        if self.text.is_empty() { format!("the paint {}", self.key()) } else { quoted(&self.text) }
    }

    fn is_blank(&self) -> bool {
        is_nothing(&self.text) && (self.paint.is_none() || !self.text.is_empty())
    }
}

impl Census {
    pub fn take(marks: &Marks<'_>, rect: Rect, reading: &mut Reading<'_>) -> Self {
        let (sheet, width) = (marks.sheet, rect.width());
        let mut census = Self { looks: vec![Look::new("", None, rect.first)], cells: vec![0; rect.area()], rect };
        let (mut numbers, mut recent) = (HashMap::new(), [((0, None), 0u32); 64]);
        let is_asked = reading.settings.range.is_some();
        for cell in sheet.within(rect).filter(|cell| is_asked || !marks.is_aside(cell)) {
            reading.findings.keep(sheet.value(cell));
            let (key, (x, y)) = ((cell.text, cell.paint()), rect.offset(cell.at));
            let slot = &mut recent[cell.text as usize % 64];
            if slot.0 != key {
                *slot = (key, *numbers.entry(key).or_insert_with(|| census.add_look(sheet.text(cell), cell)));
            }
            let (index, look) = (y * width + x, &mut census.looks[slot.1 as usize]);
            census.cells[index] = slot.1;
            look.count += usize::from(cell.origin != Origin::Merged);
            look.on_outline += usize::from(x == 0 || y == 0 || x == width - 1 || y == rect.height() - 1);
            look.joined += usize::from(
                x > 0 && census.cells[index - 1] == slot.1 || y > 0 && census.cells[index - width] == slot.1,
            );
        }
        census.looks[0].count = census.cells.iter().filter(|&&look| look == 0).count();
        census
    }

    fn add_look(&mut self, text: &str, cell: &Cell) -> u32 {
        self.looks.push(Look::new(text, cell.paint(), cell.at));
        self.looks.len() as u32 - 1
    }

    /// Gives every look its meaning: from a flag, or `LEGEND`, or the usual symbols, or its place on the map.
    pub fn interpret(
        &mut self,
        marks: &Marks<'_>,
        legend: &Legend,
        artwork: &Artwork,
        reading: &mut Reading<'_>,
    ) -> Result<()> {
        let settings = reading.settings;
        let flags = [
            (&settings.start, Kind::Start),
            (&settings.exit, Kind::Exit),
            (&settings.wall, Kind::Wall),
            (&settings.floor, Kind::Floor),
        ];
        let texts: std::collections::HashSet<&str> = self.looks.iter().map(|look| &*look.text).collect();
        let names = |item: &str, look: &Look| match Rgb::parse(item).filter(|_| item.starts_with('#')) {
            Some(colour) => look.paint.unwrap_or(Rgb::WHITE) == colour,
            // If the map has a symbol in both cases, the case tells them apart.
            None => item == look.text || !texts.contains(item) && item.to_lowercase() == look.text.to_lowercase(),
        };
        let flagged = |look: &Look| {
            flags.iter().find(|(items, _)| items.iter().flatten().any(|item| names(item, look))).map(|flag| flag.1)
        };
        for (items, kind) in flags {
            if let Some(item) = items.iter().flatten().find(|item| !self.looks.iter().any(|look| names(item, look))) {
                reading.findings.note(format!("--{kind} names {}, which is not on the map", quoted(item)));
            }
        }
        let is_replaced =
            |kind| kind != Kind::Floor && flags.iter().any(|(items, flag)| *flag == kind && items.is_some());
        let listed = |look: &Look| {
            legend
                .exactly(&look.text)
                .or_else(|| legend.get(&look.key()).filter(|_| !is_case_apart(look, legend, &texts)))
        };
        let told = |look: &Look| {
            flagged(look).map(Meaning::from).or_else(|| listed(look).filter(|meaning| !is_replaced(meaning.kind)))
        };
        let told: Vec<Option<Meaning>> = self.looks.iter().map(told).collect();

        let guess = Guess::new(self, &told, artwork, reading.book.format == Format::Cub, is_replaced(Kind::Wall));
        guess.check_not_ambiguous(self, marks)?;
        let meanings: Vec<_> = self
            .looks
            .iter()
            .zip(&told)
            .map(|(look, told)| told.or_else(|| guess.meaning(look).filter(|m| !is_replaced(m.kind))))
            .collect();
        for (look, meaning) in self.looks.iter_mut().zip(&meanings) {
            look.meaning = meaning.unwrap_or(look.meaning);
            if look.meaning.kind == Kind::Wall {
                look.meaning.texture = look.meaning.texture.or_else(|| wall_number(&look.text, artwork));
                let own = look.meaning.texture.and_then(|number| artwork.texture(number));
                // Our own starter maps colour each digit to match its wall.
                look.tint =
                    look.paint.filter(|&paint| own.is_none() && paint != key_colour(look.meaning.texture.unwrap_or(1)));
            }
        }
        let mut unknown: Vec<usize> = (0..self.looks.len()).filter(|&index| meanings[index].is_none()).collect();
        if !is_replaced(Kind::Start) {
            self.find_compass_start(&mut unknown, &guess.tallies, reading);
        }
        self.looks
            .iter_mut()
            .filter(|look| look.meaning.kind == Kind::Start)
            .for_each(|look| look.heading = look.heading.or(compass(&look.text)));
        guess.tell(self, &unknown, marks.sheet, reading);
        Ok(())
    }

    /// With no other start, a lone compass letter is one. `S` with `E` is how people write a start and an end.
    fn find_compass_start(
        &mut self,
        unknown: &mut Vec<usize>,
        tallies: &HashMap<String, Tally>,
        reading: &mut Reading<'_>,
    ) {
        let is_lone = |look: &Look| compass(&look.text).is_some() && tallies[&look.key()].count == 1;
        if self.looks.iter().any(|look| look.meaning.kind == Kind::Start) {
            return;
        }
        let lone: Vec<usize> = unknown.extract_if(.., |index| is_lone(&self.looks[*index])).collect();
        let mut keys: Vec<String> = lone.iter().map(|&index| self.looks[index].key()).collect();
        keys.sort();
        for index in lone {
            let look = &mut self.looks[index];
            look.meaning = if keys == ["e", "s"] && look.key() == "e" { Kind::Exit } else { Kind::Start }.into();
        }
        if keys == ["e", "s"] {
            reading.findings.note("took S for the start and E for the exit");
        }
    }
}

/// What one of the usual letters, in lower case, stands for.
pub fn kind_of_letter(letter: &str) -> Option<Kind> {
    LETTERS.iter().find(|usual| usual.0 == letter).map(|usual| usual.1)
}

fn is_case_apart(look: &Look, legend: &Legend, texts: &std::collections::HashSet<&str>) -> bool {
    [look.text.to_uppercase(), look.text.to_lowercase()]
        .iter()
        .any(|other| texts.contains(&**other) && legend.exactly(other).is_some())
}

fn compass(text: &str) -> Option<f64> {
    let letter = text.to_lowercase();
    COMPASS
        .iter()
        .position(|letters| letter.chars().count() == 1 && letters.contains(&letter))
        .map(|quarter| quarter as f64 * 90.0)
}

fn wall_number(text: &str, artwork: &Artwork) -> Option<usize> {
    whole_number(text)
        .map(|number| number as usize)
        .filter(|&number| (1..=WALLS.len()).contains(&number) || artwork.texture(number).is_some())
}

/// What the symbols that nobody explained seem to be.
struct Guess<'a> {
    artwork: &'a Artwork,
    is_cub: bool,
    tallies: HashMap<String, Tally>,
    walls: Vec<String>,
    floors: Vec<String>,
    /// Symbols that fill much of a map with no outline, and could be anything.
    doubtful: Vec<String>,
}

impl<'a> Guess<'a> {
    fn new(census: &Census, told: &[Option<Meaning>], artwork: &'a Artwork, is_cub: bool, has_wall_flag: bool) -> Self {
        let mut guess =
            Self { artwork, is_cub, tallies: HashMap::new(), walls: vec![], floors: vec![], doubtful: vec![] };
        for look in &census.looks {
            let tally = guess.tallies.entry(look.key()).or_default();
            *tally = Tally { count: tally.count + look.count, on_outline: tally.on_outline + look.on_outline };
        }
        let is_sure_wall = |look: &Look, told: &Option<Meaning>| {
            told.map_or(guess.is_usual_wall(look), |told| told.kind == Kind::Wall)
        };
        let has_sure_walls =
            census.looks.iter().zip(told).any(|(look, told)| is_sure_wall(look, told) && look.count > 1);
        let open = census
            .looks
            .iter()
            .zip(told)
            .filter(|(look, told)| told.is_none() && !look.is_blank() && !guess.is_usual_wall(look));
        let mut open: Vec<(String, &Look)> = open.map(|(look, _)| (look.key(), look)).collect();
        open.sort_by(|a, b| a.0.cmp(&b.0));
        open.dedup_by(|a, b| a.0 == b.0);

        let (area, tally) = (census.rect.area(), |key: &String| guess.tallies[key]);
        let is_wallish = |key: &str| ["x", "w", "m", "*", "+", "-", "|", "@", "%"].contains(&key);
        let is_floor =
            |(look, told): (&Look, &Option<Meaning>)| told.map_or(look.is_blank(), |told| told.kind == Kind::Floor);
        let blanks: usize =
            census.looks.iter().zip(told).filter(|&pair| is_floor(pair)).map(|(look, _)| look.count).sum();
        let mut floors = vec![];
        if blanks * 10 < area {
            // With hardly a blank cell the floor has a symbol too: the one that keeps most away from the outline.
            let bulk = open.iter().filter(|(key, _)| tally(key).count * 8 >= area && !is_wallish(key));
            floors.extend(
                bulk.min_by_key(|(key, _)| tally(key).on_outline * 1000 / tally(key).count.max(1))
                    .map(|(key, _)| key.clone()),
            );
        }
        if guess.tallies.get("p").is_some_and(|p| p.count >= 6 || p.count >= 3 && p.count * 3 > blanks) {
            floors.push("p".into());
        }
        let drawn_outline: usize =
            census.looks.iter().filter(|look| !look.is_blank()).map(|look| look.on_outline).sum();
        let forms_outline = |key: &String| tally(key).on_outline >= 3 && tally(key).on_outline * 7 >= drawn_outline;
        let is_wall = |key: &String| forms_outline(key) || is_wallish(key) && !has_sure_walls && tally(key).count >= 3;
        open.retain(|(key, _)| !floors.contains(key));
        let mut walls: Vec<String> = open.iter().filter(|(key, _)| is_wall(key)).map(|(key, _)| key.clone()).collect();
        let is_painted = open.iter().any(|(key, look)| look.text.is_empty() && walls.contains(key))
            || walls.is_empty() && !has_sure_walls;
        // Where paint makes the walls, a line of another colour is one too; a few odd cells of it are markers.
        let outline_walls: usize = walls.iter().map(|key| tally(key).count).sum();
        let is_line =
            |look: &Look| look.joined >= 2 && look.joined * 2 >= look.count && look.count * 25 >= outline_walls;
        let is_painted_wall =
            |look: &Look| look.text.is_empty() && is_painted && (is_line(look) || look.on_outline >= 3);
        walls.extend(
            open.iter().filter(|(key, look)| is_painted_wall(look) && !is_wall(key)).map(|(key, _)| key.clone()),
        );

        let perimeter = 2 * (census.rect.width() + census.rect.height());
        let is_doubtful = |(key, look): &&(String, &Look)| {
            !walls.contains(key) && !look.text.is_empty() && tally(key).count >= 10 && look.joined * 2 >= look.count
        };
        let doubtful = open
            .iter()
            .filter(|_| drawn_outline * 4 < perimeter * 3 && !has_wall_flag && !is_cub)
            .filter(is_doubtful)
            .map(|(_, look)| look.text.clone())
            .collect();
        walls.retain(|_| !has_wall_flag && !is_cub);
        (guess.walls, guess.floors, guess.doubtful) = (walls, floors, doubtful);
        guess
    }

    fn is_usual_wall(&self, look: &Look) -> bool {
        let is_block =
            |text: &str| !text.is_empty() && text.chars().all(|c| ('\u{2500}'..='\u{259F}').contains(&c) && c != '░');
        match self.is_cub {
            true => look.text == "1",
            false => {
                wall_number(&look.text, self.artwork).is_some()
                    || is_block(&look.text)
                    || ["#", "wall", "true"].contains(&&*look.text.to_lowercase())
            }
        }
    }

    fn check_not_ambiguous(&self, census: &Census, marks: &Marks<'_>) -> Result<()> {
        let Some(first) = census.looks.iter().find(|look| self.doubtful.first() == Some(&look.text)) else {
            return Ok(());
        };
        let cause = format!(
            "the map has no wall round it, so there is no telling whether {} are walls",
            self.doubtful[..self.doubtful.len().min(8)].join(", ")
        );
        let common = census.looks.iter().filter(|look| !look.is_blank() && !look.text.is_empty() && look.count >= 10);
        let all = common.map(|look| &*look.text).take(8).collect::<Vec<_>>().join(",");
        Err(marks.sheet.place().cell(first.first).problem(
            Fault::Ambiguous,
            cause,
            format!("name those that are, like this: --wall \"{all}\""),
        ))
    }

    /// None for a look that has no meaning.
    fn meaning(&self, look: &Look) -> Option<Meaning> {
        let key = look.key();
        let kind = match () {
            () if look.is_blank() || self.floors.contains(&key) => Kind::Floor,
            () if self.is_usual_wall(look) || self.walls.contains(&key) => Kind::Wall,
            () => kind_of_letter(&key).or(Kind::of_word(&key))?,
        };
        Some(kind.into())
    }

    /// Says in one line each what was taken for walls, and what for floor.
    fn tell(&self, census: &Census, unknown: &[usize], sheet: &Sheet, reading: &mut Reading<'_>) {
        let list = |looks: &mut dyn Iterator<Item = &Look>| {
            let mut seen = std::collections::HashSet::new();
            let looks: Vec<&Look> = looks.filter(|look| seen.insert(look.key())).collect();
            let names = looks.iter().take(8).map(|look| {
                format!(
                    "{} ({}, from {})",
                    look.name(),
                    counted(self.tallies[&look.key()].count, "cell"),
                    named_range(sheet, look.first)
                )
            });
            let more = (looks.len() > 8).then(|| format!("and {} more", looks.len() - 8));
            Some(names.chain(more).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
        };
        let among = |keys: &[String], kind| {
            list(&mut census.looks.iter().filter(|look| look.meaning.kind == kind && keys.contains(&look.key())))
        };
        let has_painted_walls = census.looks.iter().any(|look| look.text.is_empty() && look.meaning.kind == Kind::Wall);
        let mut strangers =
            unknown.iter().map(|&index| &census.looks[index]).filter(|look| has_painted_walls || !look.text.is_empty());
        let lines = [
            among(&self.walls, Kind::Wall).map(|list| format!("took for walls: {list}; --wall changes that")),
            among(&self.floors, Kind::Floor).map(|list| format!("took for floor: {list}; --floor changes that")),
            list(&mut strangers)
                .map(|list| format!("no meaning, so floor: {list}; --wall, --start, --exit or LEGEND gives one")),
        ];
        lines.into_iter().flatten().for_each(|line| reading.findings.note(line));
    }
}
