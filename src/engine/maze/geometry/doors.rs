//! The state of sliding doors. Shut doors are not stored.

/// A door at least this open can be walked through.
const PASSABLE_OPENNESS: f64 = 0.7;

/// In ticks.
#[derive(Clone, Copy, Debug)]
pub struct DoorTiming {
    /// At least 1.
    pub slide: u32,
    pub wait: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Doors(Vec<Door>);

#[derive(Clone, Debug)]
struct Door {
    number: u32,
    /// From 0 for shut to 1 for open.
    openness: f64,
    /// Ticks until the door starts to close.
    hold: u32,
}

impl Doors {
    #[inline(always)]
    pub fn openness(&self, number: u32) -> f64 {
        self.0.iter().find(|door| door.number == number).map_or(0.0, |door| door.openness)
    }

    pub fn is_passable(&self, number: u32) -> bool {
        self.openness(number) >= PASSABLE_OPENNESS
    }

    pub fn is_opening(&self, number: u32) -> bool {
        self.0.iter().any(|door| door.number == number && door.hold > 0)
    }

    pub fn start_opening(&mut self, number: u32, timing: DoorTiming) {
        self.set(Door { number, openness: self.openness(number), hold: timing.slide + timing.wait });
    }

    /// For a world that never steps, so the door stays open.
    pub fn open_at_once(&mut self, number: u32) {
        self.set(Door { number, openness: 1.0, hold: u32::MAX });
    }

    fn set(&mut self, door: Door) {
        self.0.retain(|other| other.number != door.number);
        self.0.push(door);
    }

    /// `is_occupied` tests whether anyone is in a doorway.
    pub fn step(&mut self, timing: DoorTiming, is_occupied: impl Fn(u32) -> bool) {
        let slide = f64::from(timing.slide);
        for door in &mut self.0 {
            if door.hold == 0 && door.openness >= PASSABLE_OPENNESS && is_occupied(door.number) {
                door.hold = timing.slide;
            }
            let change = if door.hold > 0 { 1.0 } else { -1.0 };
            let ticks_open = (door.openness * slide).round() + change;
            door.openness = (ticks_open / slide).clamp(0.0, 1.0);
            door.hold = door.hold.saturating_sub(1);
        }
        self.0.retain(|door| door.openness > 0.0);
    }
}
