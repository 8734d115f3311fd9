//! A level in UDMF, as the records that a binary level has.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::DVec2;

use super::level::Level;
use super::lumps::Wad;
use super::records::{self, Linedef, Sector, Sidedef, Thing};
use super::textmap::{Field, Parser, Statement, Token};
use super::things::{self, START};
use crate::problem::{Diagnostics, Place, Result, counted, quoted};

/// Namespaces whose line specials have Doom's numbers. The rest have Hexen's, or another game's.
const DOOM_NAMESPACES: [&str; 2] = ["doom", "zdoomtranslated"];
/// Namespaces whose things are another game's.
const OTHER_GAMES: [&str; 3] = ["heretic", "hexen", "strife"];
/// Positions, heights, offsets and angles: 32 times Doom's range, and too small for a difference to overflow.
const MEASURES: RangeInclusive<f64> = -1_048_576.0..=1_048_576.0;
const INTEGERS: RangeInclusive<f64> = i32::MIN as f64..=i32::MAX as f64;
/// Each line, sector and thing becomes a row, and a line may add an exit, so this fits a sheet's 1,048,576 rows.
const MAX_BLOCKS_OF_A_KIND: usize = 500_000;
const DEFAULT_LIGHT: i32 = 160;
/// The note names this many of the fields that were left out, which keeps it to a line.
const MAX_NAMED_FIELDS: usize = 4;

/// The standard's fields, and ZDoom's two other ways to block a line.
const KNOWN_FIELDS: &str = "id comment special arg0 arg1 arg2 arg3 arg4 x y v1 v2 sidefront sideback blocking \
    blockmonsters twosided dontpegtop dontpegbottom secret blocksound dontdraw mapped passuse translucent jumpover \
    blockfloaters playercross playeruse monstercross monsteruse impact playerpush monsterpush missilecross \
    repeatspecial offsetx offsety texturetop texturebottom texturemiddle sector heightfloor heightceiling texturefloor \
    textureceiling lightlevel height angle type ambush single dm coop friend \
    dormant standing strifeally invisible blockeverything blockplayers";
/// Fields that would draw nothing here: those for scripts, and the numbered flags of difficulties and player classes.
const KNOWN_PREFIXES: [&str; 3] = ["user_", "skill", "class"];

/// Reads the lump `TEXTMAP`. The records are not yet checked against each other.
pub fn read(textmap: &[u8], lumps: &Wad<'_>, place: &Place, diagnostics: &mut Diagnostics) -> Result<Level> {
    let text = String::from_utf8_lossy(textmap);
    let mut parser = Parser::new(&text, lumps.name(), place);
    let mut level = Level { name: lumps.name().to_owned(), ..Level::default() };
    // A level that names no namespace is taken as Doom's, as ZDoom takes it.
    let mut namespace = "doom".to_owned();
    let mut field_names = BTreeSet::new();
    while let Some(statement) = parser.statement()? {
        match statement {
            Statement::Assignment(Field { name, value }) if name.is("namespace") => {
                namespace = value.string().unwrap_or_else(|| value.text.to_owned()).to_ascii_lowercase();
            }
            Statement::Assignment(_) => {}
            Statement::Block(kind, fields) => {
                field_names.extend(fields.iter().map(|field| field.name.text));
                if (Block { kind, fields: &fields, parser: &parser }).add_to(&mut level)? > MAX_BLOCKS_OF_A_KIND {
                    let what = format!("the number of {} blocks", kind.text);
                    return Err(place.too_large(what, MAX_BLOCKS_OF_A_KIND, "split the level in its editor"));
                }
            }
        }
    }
    if !DOOM_NAMESPACES.contains(&&*namespace) {
        level.mixes_textures_and_flats = true;
        let mut left_out = keep_geometry(&mut level, OTHER_GAMES.contains(&&*namespace));
        left_out.extend(lumps.lump("BEHAVIOR").map(|_| "scripts".to_owned()));
        left_out.extend(extensions(&field_names));
        let left_out = if left_out.is_empty() { "nothing".into() } else { left_out.join("; ") };
        let namespace = quoted(&namespace);
        diagnostics
            .note(format!("read the geometry of a level in UDMF's namespace {namespace}, and left out {left_out}"));
    }
    Ok(level)
}

/// Removes the specials and things whose numbers do not mean what Doom's do. Returns what was removed, in words.
fn keep_geometry(level: &mut Level, is_other_game: bool) -> Vec<String> {
    let specials = level.lines.iter().filter(|line| line.special != 0).count();
    level.lines.iter_mut().for_each(|line| line.special = 0);
    let is_kept = |thing: &Thing| thing.number == START || !is_other_game && things::is_in_doom(thing.number);
    let things = level.things.iter().filter(|thing| !is_kept(thing)).count();
    level.things.retain(is_kept);
    let specials =
        (specials > 0).then(|| format!("the actions of {}, such as doors and exits", counted(specials, "line")));
    let things = (things > 0).then(|| format!("{} that Doom lacks", counted(things, "thing")));
    specials.into_iter().chain(things).collect()
}

/// The fields that a source port has added to the standard, in words.
fn extensions(field_names: &BTreeSet<&str>) -> Option<String> {
    let is_extension = |name: &String| {
        !KNOWN_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !KNOWN_FIELDS.split(' ').any(|own| own == name)
    };
    let names: BTreeSet<String> =
        field_names.iter().map(|name| name.to_ascii_lowercase()).filter(is_extension).collect();
    let named: Vec<String> = names.iter().take(MAX_NAMED_FIELDS).map(|name| quoted(name)).collect();
    let more = if names.len() > named.len() { ", …" } else { "" };
    (!names.is_empty()).then(|| format!("{} ({}{more})", counted(names.len(), "extra field"), named.join(", ")))
}

struct Block<'a> {
    kind: Token<'a>,
    fields: &'a [Field<'a>],
    parser: &'a Parser<'a>,
}

impl Block<'_> {
    /// Returns how many records of its kind the level now has. A block of an unknown kind is ignored.
    fn add_to(&self, level: &mut Level) -> Result<usize> {
        fn push<T>(records: &mut Vec<T>, record: T) -> usize {
            records.push(record);
            records.len()
        }
        Ok(match &*self.kind.text.to_ascii_lowercase() {
            "vertex" => push(&mut level.vertices, self.point()?),
            "linedef" => push(&mut level.lines, self.linedef()?),
            "sidedef" => push(&mut level.sides, self.sidedef()?),
            "sector" => push(&mut level.sectors, self.sector()?),
            "thing" => push(&mut level.things, self.thing()?),
            _ => 0,
        })
    }

    fn point(&self) -> Result<DVec2> {
        let coordinate = |name| self.required(name, self.number(name, MEASURES)?);
        Ok(records::position(coordinate("x")?, coordinate("y")?))
    }

    fn linedef(&self) -> Result<Linedef> {
        let blocks = self.flag("blocking")? || self.flag("blockeverything")? || self.flag("blockplayers")?;
        Ok(Linedef {
            from: self.required_index("v1")?,
            to: self.required_index("v2")?,
            front: Some(self.required_index("sidefront")?),
            back: self.index("sideback")?,
            special: self.index("special")?.unwrap_or(0),
            // The standard wants Doom's tag in both fields, but some converters write only one.
            tag: self.index("arg0")?.filter(|&tag| tag != 0).or(self.index("id")?).unwrap_or(0),
            flags: (usize::from(blocks) * Linedef::BLOCKS)
                | (usize::from(self.flag("dontpegtop")?) * Linedef::UPPER_UNPEGGED)
                | (usize::from(self.flag("dontpegbottom")?) * Linedef::LOWER_UNPEGGED),
        })
    }

    fn sidedef(&self) -> Result<Sidedef> {
        Ok(Sidedef {
            upper: self.picture("texturetop")?,
            lower: self.picture("texturebottom")?,
            middle: self.picture("texturemiddle")?,
            sector: self.required_index("sector")?,
            offset: [self.measure("offsetx", 0)?, self.measure("offsety", 0)?],
        })
    }

    fn sector(&self) -> Result<Sector> {
        Ok(Sector {
            floor: self.measure("heightfloor", 0)?,
            ceiling: self.measure("heightceiling", 0)?,
            floor_flat: self.picture("texturefloor")?,
            ceiling_flat: self.picture("textureceiling")?,
            light: self.measure("lightlevel", DEFAULT_LIGHT)?.clamp(0, 255),
            tag: self.index("id")?.unwrap_or(0),
        })
    }

    fn thing(&self) -> Result<Thing> {
        Ok(Thing {
            pos: self.point()?,
            angle: self.measure("angle", 0)?,
            number: self.required_index("type")?,
            flags: (usize::from(self.flag("skill3")?) * Thing::ON_MIDDLE_DIFFICULTY)
                | (usize::from(!self.flag("single")?) * Thing::MULTIPLAYER_ONLY),
        })
    }

    /// A field's value, if it is there. Of two fields with one name, the later counts.
    fn value<T>(
        &self,
        name: &str,
        parse: impl Fn(Token<'_>) -> Option<T>,
        expected: impl Fn() -> String,
    ) -> Result<Option<T>> {
        let Some(&Field { value, .. }) = self.fields.iter().rfind(|field| field.name.is(name)) else { return Ok(None) };
        let cause = || format!("{name} must be {}, and is {}", expected(), quoted(value.text.trim_matches('"')));
        parse(value).map(Some).ok_or_else(|| self.parser.wrong(value, cause()))
    }

    fn required<T>(&self, name: &str, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| self.parser.wrong(self.kind, format!("this {} has no {name}", self.kind.text)))
    }

    fn number(&self, name: &str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
        let expected = || format!("a number from {} to {}", range.start(), range.end());
        self.value(name, |value| value.number().filter(|number| range.contains(number)), expected)
    }

    fn measure(&self, name: &str, default: i32) -> Result<i32> {
        Ok(self.number(name, MEASURES)?.map_or(default, |number| number.round() as i32))
    }

    /// An index, a tag or a type. A negative number means none.
    fn index(&self, name: &str) -> Result<Option<usize>> {
        Ok(self.number(name, INTEGERS)?.filter(|&number| number >= 0.0).map(|number| number as usize))
    }

    fn required_index(&self, name: &str) -> Result<usize> {
        self.required(name, self.index(name)?)
    }

    fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.value(name, |value| value.boolean(), || "true or false".into())?.unwrap_or(false))
    }

    /// The name of a texture or a flat, or an empty one.
    fn picture(&self, name: &str) -> Result<String> {
        let picture = self.value(name, |value| value.string(), || "a name in quotes".into())?;
        Ok(picture.unwrap_or_default().to_ascii_uppercase())
    }
}
