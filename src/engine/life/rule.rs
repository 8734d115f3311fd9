//! A rule in B/S notation, with the surface that Golly lets it name.

use std::fmt;

use crate::problem::quoted;

/// Bit *n* of each says what happens with *n* live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub birth: u16,
    pub survival: u16,
}

/// A bounded universe. A side of 0 has no end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    pub wraps: bool,
    pub width: u64,
    pub height: u64,
}

impl Surface {
    pub fn is_endless(self) -> bool {
        self.width.min(self.height) == 0
    }
}

pub const RULE_HELP: &str = "we run two-state B/S rules such as B3/S23, on an open plane, :Pw,h or :Tw,h";
const ALL_COUNTS: u16 = 0x1FF;

impl Rule {
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Reads `B3/S23`, `S23/B3` or `23/3`, and any surface after a colon.
    pub fn parse(text: &str) -> Result<(Self, Option<Surface>), String> {
        let (name, surface) =
            text.trim().split_once(':').map_or((text.trim(), None), |(name, surface)| (name, Some(surface)));
        let surface = surface.map(Surface::parse).transpose()?;
        let upper = match &*name.to_uppercase().replace(' ', "") {
            "LIFE" | "CONWAY" => "B3/S23".to_owned(),
            "HIGHLIFE" => "B36/S23".to_owned(),
            other => other.replace('_', "/"),
        };
        let counts = |digits: &str| digits.chars().try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(9)?));
        let (birth, survival) = match (upper.strip_prefix('B'), upper.strip_prefix('S')) {
            (Some(rest), _) => rest.split_once('S').unwrap_or((rest, "")),
            (_, Some(rest)) => rest.split_once('B').map_or(("", rest), |(survival, birth)| (birth, survival)),
            _ => upper.split_once('/').map_or(("?", "?"), |(survival, birth)| (birth, survival)),
        };
        match [birth, survival].map(|digits| counts(digits.trim_end_matches('/'))) {
            [Some(birth), Some(survival)] => Ok((Self { birth, survival }, surface)),
            _ => Err(format!("the rule {} is {}", quoted(name), family(&upper))),
        }
    }

    /// The rules for even and odd generations that keep an endless background dead, as Golly's do: with B0 the
    /// background is born, and so a generation in which it is alive is held inverted.
    pub fn with_dead_background(self) -> [Self; 2] {
        let reversed = |set: u16| set.reverse_bits() >> 7;
        let into_inverted = Self { birth: !self.birth & ALL_COUNTS, survival: !self.survival & ALL_COUNTS };
        let from_inverted = |rule: Self| Self { birth: reversed(rule.survival), survival: reversed(rule.birth) };
        match (self.birth & 1, self.survival >> 8) {
            (0, _) => [self; 2],
            (_, 0) => [into_inverted, from_inverted(self)],
            _ => [from_inverted(into_inverted); 2],
        }
    }

    /// 64 cells at once. Each of the three rows comes as its cells' west neighbours, themselves, and their east ones.
    #[inline(always)]
    pub fn next<const IS_LIFE: bool>(self, [above, level, below]: [[u64; 3]; 3]) -> u64 {
        let add = |[a, b, c]: [u64; 3]| (a ^ b ^ c, a & b | c & (a ^ b));
        let top = add(above);
        let middle = add([level[0], level[2], 0]);
        let bottom = add(below);
        let (ones, carry) = add([top.0, middle.0, bottom.0]);
        let (pairs, fours) = add([top.1, middle.1, bottom.1]);
        let twos = pairs ^ carry;
        let more_fours = pairs & carry;
        if IS_LIFE {
            return twos & !fours & (ones | level[1]);
        }
        let either = |choose: u64, no: u64, yes: u64| no ^ choose & (no ^ yes);
        let in_every_bit = |set: u16, count: usize| 0u64.wrapping_sub(u64::from(set >> count & 1));
        let at = |count| either(level[1], in_every_bit(self.birth, count), in_every_bit(self.survival, count));
        let from =
            |count| either(twos, either(ones, at(count), at(count + 1)), either(ones, at(count + 2), at(count + 3)));
        either(fours & more_fours, either(fours ^ more_fours, from(0), from(4)), at(8))
    }
}

/// What kind of rule we are refusing.
fn family(upper: &str) -> &'static str {
    let is_counts = upper.starts_with(|c: char| c.is_ascii_digit() || c == '/')
        || upper.starts_with(['B', 'S']) && upper[1..].starts_with(|c: char| !c.is_alphabetic());
    match upper {
        _ if upper.starts_with('R') && upper.contains(",C") => "a Larger than Life rule, which we lack",
        _ if !is_counts => "not a B/S rule",
        _ if upper.matches('/').count() == 2 => "a Generations rule, with more than two states",
        _ if upper.ends_with('H') => "for hexagonal cells, which we lack",
        _ if upper.ends_with('V') => "for the von Neumann neighbourhood, which we lack",
        _ if upper.contains(|c| "ACEIJKNQRTWYZ-".contains(c)) => "non-totalistic, which we lack",
        _ => "not a B/S rule with counts from 0 to 8",
    }
}

impl Surface {
    fn parse(text: &str) -> Result<Self, String> {
        let lacking = |name: &str| Err(format!("the surface {} is {name}, which we lack", quoted(text)));
        let wraps = match text.chars().next().map(|letter| letter.to_ascii_uppercase()) {
            Some('T') if text.contains(['+', '-']) => return lacking("a shifted torus"),
            Some('T') => true,
            Some('P') => false,
            Some('K') => return lacking("a Klein bottle"),
            Some('C') => return lacking("a cross-surface"),
            Some('S') => return lacking("a sphere"),
            _ => return lacking("of a kind"),
        };
        let (width, height) = text[1..].split_once(',').unwrap_or((&text[1..], &text[1..]));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Ok(Self { wraps, width, height }),
            _ => Err(format!("the surface {} has no width and height", quoted(text))),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |set: u16| {
            (0..9u8).filter(|count| set >> count & 1 == 1).map(|count| char::from(b'0' + count)).collect::<String>()
        };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ":{}{},{}", if self.wraps { 'T' } else { 'P' }, self.width, self.height)
    }
}
