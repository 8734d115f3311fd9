//! An area with one floor and one ceiling, like Doom's sector.

pub type RoomId = u32;
/// The space outside every other room.
pub const OUTSIDE: RoomId = 0;

pub const USUAL_EYE: f64 = 0.5;
/// The eye is clamped to this far below the ceiling, as in Doom.
pub const UNDER_CEILING: f64 = 4.0 / 96.0;
pub const MAX_STEP_HEIGHT: f64 = 0.25;
/// Heights this near are the same, so that 0.35 is a step above 0.1 whatever the rounding.
pub const HEIGHT_EPSILON: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub floor: f64,
    pub ceiling: f64,
}

impl Span {
    pub const ALL: Self = Self { floor: f64::NEG_INFINITY, ceiling: f64::INFINITY };

    /// The intersection of two spans.
    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self { floor: self.floor.max(other.floor), ceiling: self.ceiling.min(other.ceiling) }
    }

    #[inline(always)]
    pub fn is_shut(self) -> bool {
        self.ceiling <= self.floor
    }

    pub fn holds(self, body: f64) -> bool {
        self.ceiling - self.floor > body - HEIGHT_EPSILON
    }

    /// Whether a body with its feet at height `feet` can enter.
    pub fn admits(self, feet: f64, body: f64) -> bool {
        self.floor - feet < MAX_STEP_HEIGHT + HEIGHT_EPSILON
            && self.holds(body)
            && self.ceiling - feet > body - HEIGHT_EPSILON
    }
}

#[derive(Clone, Debug)]
pub struct Room {
    /// The initial heights.
    pub span: Span,
    /// Indices into the textures. With no ceiling, the sky shows.
    pub floor_skin: u16,
    pub ceiling_skin: Option<u16>,
    /// The skin of its steps and lintels.
    pub wall_skin: u16,
    /// From 0 to 1. With none, distance fog applies, as on a flat level.
    pub light: Option<f64>,
    /// The floor's target height as a lift. By default, that of the lowest neighbour.
    pub lift: Option<f64>,
}
