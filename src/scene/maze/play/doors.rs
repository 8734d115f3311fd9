//! The doors that are not shut.

use super::Rules;

/// A door this far open lets someone through.
const WIDE_ENOUGH: f64 = 0.7;

#[derive(Clone, Debug, Default)]
pub struct Doors(Vec<Door>);

#[derive(Clone, Debug)]
struct Door {
    number: u32,
    /// From 0 for shut to 1 for open.
    openness: f64,
    /// Ticks for which it will go on opening, or stay open.
    hold: u32,
}

impl Doors {
    #[inline(always)]
    pub fn openness(&self, number: u32) -> f64 {
        self.0.iter().find(|door| door.number == number).map_or(0.0, |door| door.openness)
    }

    pub fn is_passable(&self, number: u32) -> bool {
        self.openness(number) >= WIDE_ENOUGH
    }

    pub fn is_opening(&self, number: u32) -> bool {
        self.0.iter().any(|door| door.number == number && door.hold > 0)
    }

    pub fn open(&mut self, number: u32, rules: &Rules) {
        let (hold, openness) =
            (rules.door_slide + rules.door_wait, if rules.is_still { 1.0 } else { self.openness(number) });
        self.0.retain(|door| door.number != number);
        self.0.push(Door { number, openness, hold });
    }

    /// `is_occupied` says whether anyone is in a door's way.
    pub fn step(&mut self, rules: &Rules, is_occupied: impl Fn(u32) -> bool) {
        let slide = f64::from(rules.door_slide);
        for door in &mut self.0 {
            if door.hold == 0 && door.openness >= WIDE_ENOUGH && is_occupied(door.number) {
                door.hold = rules.door_slide;
            }
            let ticks_open = (door.openness * slide).round() + if door.hold > 0 { 1.0 } else { -1.0 };
            (door.openness, door.hold) = ((ticks_open / slide).clamp(0.0, 1.0), door.hold.saturating_sub(1));
        }
        self.0.retain(|door| door.openness > 0.0);
    }
}
