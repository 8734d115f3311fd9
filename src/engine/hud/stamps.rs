//! Which pictures a HUD shows, and where.

use super::pictures::{
    BAR_DIGITS, Card, DIGIT_WIDTH, Hud, LINE, MINUS, SLASH, Series, TALLY_LABEL_WIDTH, text_box_left,
};
use crate::engine::calc::{Calc, IntMap, Number, Plain, Truth};
use crate::engine::game::rulebook::MAX_COUNTER;
use crate::pixel::Frame;

/// An item count has two digits.
const MAX_SHOWN: i64 = 99;

/// Later stamps cover earlier ones.
pub struct Stamp<N> {
    pub series: Series,
    /// 0 for none.
    pub number: N,
    /// Never negative.
    pub left: N,
    pub top: i64,
}

/// The values behind the status bar and the weapon.
pub struct Gauges<N: Number> {
    pub health: N,
    pub full_health: i64,
    pub lives: N,
    /// Ammunition, or the enemy's health. Hidden if negative.
    pub middle: N,
    pub has_shotgun: N::Truth,
    pub is_firing: N::Truth,
    pub is_hurt: N::Truth,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally<N> {
    /// Each is `[count, total]`.
    pub kills: [N; 2],
    pub finds: [N; 2],
    pub time: N,
}

impl<N: Number> Tally<N> {
    pub fn plus_if(self, condition: N::Truth, other: Self) -> Self {
        let add = |own: N, more: N| own + condition.then(more, 0);
        let add_both = |own: [N; 2], more: [N; 2]| [add(own[0], more[0]), add(own[1], more[1])];
        Self {
            kills: add_both(self.kills, other.kills),
            finds: add_both(self.finds, other.finds),
            time: add(self.time, other.time),
        }
    }
}

pub struct Readout<N: Number> {
    pub gauges: Option<Gauges<N>>,
    /// None hides the inventory.
    pub items: Option<N::IntMap>,
    /// The values of the counters that show.
    pub counters: Vec<N>,
    /// Each is 0 for none.
    pub page: N,
    pub card: N,
    pub tally: Tally<N>,
}

struct StampBuilder<'a, C, N> {
    hud: &'a Hud<'a>,
    calc: &'a mut C,
    stamps: Vec<Stamp<N>>,
}

impl Hud<'_> {
    pub fn stamps<N: Number>(&self, calc: &mut impl Calc<N>, readout: &Readout<N>) -> Vec<Stamp<N>> {
        let mut builder = StampBuilder { hud: self, calc, stamps: vec![] };
        if let Some(gauges) = &readout.gauges {
            builder.gauges(gauges);
        }
        if let Some(items) = &readout.items {
            builder.items(items);
        }
        builder.counters(&readout.counters);
        let mut texts = [(Series::Speech, readout.page, text_box_left(self.size)), (Series::Card, readout.card, 0)];
        // A rule may say why the player died, so its words lie over that card.
        if !self.story.rulebook.is_empty() {
            texts.reverse();
        }
        for (series, number, left) in texts {
            builder.add(series, number, left.into(), 0);
        }
        if self.story.has_tally {
            builder.tally(&readout.tally, readout.card.at_least(Card::LevelDone as i64));
        }
        builder.stamps
    }

    pub fn draw(&self, frame: &mut Frame, readout: &Readout<i64>) {
        for stamp in self.stamps(&mut Plain, readout).iter().filter(|stamp| stamp.number > 0) {
            let (picture, down) = self.picture(stamp.series, stamp.number);
            frame.overlay(&picture, (stamp.left, stamp.top + down), 1);
        }
    }
}

/// How many digits a number has, of at most `digits`.
fn length_of<N: Number>(number: N, digits: u32) -> N {
    (1..digits).fold(N::from(1), |length, power| length + number.at_least(10i64.pow(power)).then(1, 0))
}

impl<N: Number, C: Calc<N>> StampBuilder<'_, C, N> {
    fn add(&mut self, series: Series, number: N, left: N, top: i64) {
        let number = self.calc.keep(&format!("{series:?}"), number);
        self.stamps.push(Stamp { series, number, left: left.max(0), top });
    }

    /// Writes a number of up to `digits` digits, if `shows` is true. Returns the column after it.
    fn number(&mut self, number: N, digits: u32, shows: N::Truth, corner: (N, i64)) -> N {
        self.number_in(Series::Digit, number, digits, shows, corner)
    }

    fn number_in(&mut self, series: Series, number: N, digits: u32, shows: N::Truth, (left, top): (N, i64)) -> N {
        let step = DIGIT_WIDTH * self.hud.scale();
        let number = self.calc.keep("a number", number.min(10i64.pow(digits) - 1));
        let length = self.calc.keep("its digits", shows.then(length_of(number, digits), 0));
        let end = self.calc.keep("its end", left + length * step);
        for power in 0..digits {
            let digit = number.over(10i64.pow(power)).modulo(10);
            let from_end = i64::from(power) + 1;
            self.add(series, length.at_least(from_end).then(digit + 1, 0), end - from_end * step, top);
        }
        end
    }

    fn gauges(&mut self, gauges: &Gauges<N>) {
        let hands = gauges.is_firing.then(2, 1) + gauges.has_shotgun.then(2, 0) + gauges.is_hurt.then(4, 0);
        let parts = self.hud.story.hud;
        if parts.weapon || parts.bar {
            self.add(Series::Hands, hands, 0.into(), 0);
        }
        if !parts.bar {
            return;
        }
        let top = self.hud.bar_top();
        let has_middle = gauges.middle.at_least(0);
        self.add(Series::Bar, has_middle.then(2, 1), 0.into(), top);
        let hud = self.hud;
        if let Some((own, _)) = hud.own_bar() {
            for ((number, left), digits) in
                [gauges.health, gauges.middle, gauges.lives].into_iter().zip(own.gauge_lefts).zip(BAR_DIGITS)
            {
                self.number_in(
                    Series::BarDigit,
                    number,
                    digits,
                    number.at_least(0),
                    ((left + hud.scale()).into(), hud.bar_digits_top()),
                );
            }
            let (faces, full) = (own.faces.len() as i64, Ord::max(gauges.full_health, 1));
            let face = ((N::from(full) - gauges.health) * faces).over(full + 1).max(0) + 1;
            return self.add(Series::Face, face.min(faces), own.face_left.into(), top);
        }
        let [health, middle, lives] = self.hud.gauge_columns().map(|[_, left]| (left.into(), top));
        self.number(gauges.health, 3, true.into(), health);
        self.number(gauges.middle, 4, has_middle, middle);
        self.number(gauges.lives, 2, true.into(), lives);
    }

    /// Lists the inventory down the left edge, as far as the status bar.
    fn items(&mut self, items: &N::IntMap) {
        let hud = self.hud;
        let mut held = vec![];
        let mut lines = N::from(0);
        for item_id in hud.story.listed_items() {
            let count = self.calc.keep(&format!("count of item {item_id}"), items.get(item_id.into()));
            let line = self.calc.keep("its line", count.above(0).then(lines + 1, 0));
            lines = self.calc.keep("lines so far", lines.max(line));
            held.push((item_id, count, line));
        }
        for (line, top) in (1..=held.len() as i64).zip(hud.list_tops()) {
            let of_line = |number_of: &dyn Fn(i64, N) -> N| {
                let each = held.iter().map(|&(item_id, count, own)| own.is(line).then(number_of(item_id, count), 0));
                each.fold(N::from(0), |sum, number| sum + number)
            };
            self.add(Series::Name, of_line(&|item_id, _| (item_id + 1).into()), 0.into(), top);
            let count = self.calc.keep("its count", of_line(&|_, count| count).min(MAX_SHOWN));
            self.number(count, 2, count.above(1), (of_line(&|item_id, _| hud.name_width(item_id).into()), top));
        }
    }

    /// Lists the counters down the right edge, as far as the status bar.
    fn counters(&mut self, values: &[N]) {
        const DIGITS: u32 = MAX_COUNTER.ilog10() + 1;
        let hud = self.hud;
        let step = DIGIT_WIDTH * hud.scale();
        for (name, (top, &value)) in (hud.story.items.len() as i64..).zip(hud.list_tops().into_iter().zip(values)) {
            let value = self.calc.keep("a counter", value);
            let digits_left = self.calc.keep("its left", N::from(hud.width()) - length_of(value.abs(), DIGITS) * step);
            let sign_left = digits_left - value.below(0).then(step, 0);
            self.add(Series::Name, (name + 1).into(), sign_left - hud.name_width(name), top);
            self.add(Series::Digit, value.below(0).then(MINUS, 0), sign_left, top);
            self.number(value.abs(), DIGITS, true.into(), (digits_left, top));
        }
    }

    fn tally(&mut self, tally: &Tally<N>, shows: N::Truth) {
        let scale = self.hud.scale();
        let (label_left, first_top) = self.hud.tally_corner();
        let left = N::from(label_left + TALLY_LABEL_WIDTH * scale);
        let top = |line: i64| first_top + line * LINE * scale;
        for (line, [count, all]) in (0..).zip([tally.kills, tally.finds]) {
            let end = self.number(count, 3, shows, (left, top(line)));
            self.add(Series::Digit, shows.then(SLASH, 0), end, top(line));
            self.number(all, 3, shows, (end + DIGIT_WIDTH * scale, top(line)));
        }
        self.number(tally.time, 5, shows, (left, top(2)));
    }
}
