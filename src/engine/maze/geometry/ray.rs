//! Poses, headings and ray hits.

use glam::DVec2;

/// A wall that faces north or south is this many light levels darker, so that corners show.
pub const NORTH_SOUTH_SHADE: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub pos: DVec2,
    /// Degrees clockwise from east.
    pub heading: f64,
}

/// The unit vector of a heading. It is exact along the axes and symmetrical on the diagonals.
pub fn direction(degrees: f64) -> DVec2 {
    let degrees = degrees.rem_euclid(360.0);
    let quarter = (degrees / 90.0) as usize % 4;
    let within = degrees % 90.0;
    let sine = |degrees: f64| libm::sin(degrees.to_radians());
    (0..quarter).fold(DVec2::new(sine(90.0 - within), sine(within)), |vector, _| vector.perp())
}

pub fn heading_of(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x).to_degrees()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Distance, in multiples of the ray's length.
    pub depth: f64,
    /// Texture coordinate along the wall, increasing to the viewer's right. It repeats at each integer.
    pub along: f64,
    pub surface: u16,
    /// Light levels lost to the wall's orientation: from 0 for east or west, to [`NORTH_SOUTH_SHADE`].
    pub shade: u8,
    pub door: Option<u32>,
}

/// The compass direction nearest to a heading, in quarter turns clockwise from east.
pub fn way_of(heading: f64) -> i64 {
    ((heading / 90.0).round() as i64).rem_euclid(4)
}
