//! Ray casting and collision on a grid of square cells.

use glam::DVec2;

use super::doors::Doors;
use super::ray::{Hit, NORTH_SOUTH_SHADE};

/// Tolerance: a ray this near a corner passes through it, and an edge this near a wall does not overlap it.
pub const TOUCHING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square(u16);

impl Square {
    pub const FLOOR: Self = Self(0);
    /// Blocks movement, but not sight.
    pub const OBSTACLE: Self = Self(1);
    const FIRST_SURFACE: u16 = 2;
    const DOOR: u16 = 1 << 15;

    pub fn wall(surface: u16, is_door: bool) -> Self {
        Self((surface + Self::FIRST_SURFACE) | if is_door { Self::DOOR } else { 0 })
    }

    pub fn surface(self) -> Option<u16> {
        (self.0 & !Self::DOOR).checked_sub(Self::FIRST_SURFACE)
    }

    pub fn is_door(self) -> bool {
        self.0 & Self::DOOR != 0
    }
}

#[derive(Clone)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    squares: Vec<Square>,
    pub has_doors: bool,
}

impl Grid {
    pub fn new(width: usize, squares: Vec<Square>) -> Self {
        Self { width, height: squares.len() / width, has_doors: squares.iter().any(|square| square.is_door()), squares }
    }

    /// A cell's index, which is also its door's number. None off the map.
    #[inline(always)]
    pub fn index(&self, x: i64, y: i64) -> Option<usize> {
        ((x as usize) < self.width && (y as usize) < self.height).then(|| y as usize * self.width + x as usize)
    }

    pub fn index_at(&self, pos: DVec2) -> Option<usize> {
        self.index(pos.x.floor() as i64, pos.y.floor() as i64)
    }

    pub fn set(&mut self, index: usize, square: Square) {
        self.squares[index] = square;
        self.has_doors |= square.is_door();
    }

    pub fn square(&self, x: i64, y: i64) -> Option<Square> {
        self.index(x, y).map(|index| self.squares[index])
    }

    pub fn square_at(&self, pos: DVec2) -> Option<Square> {
        self.index_at(pos).map(|index| self.squares[index])
    }

    pub fn door_at(&self, [x, y]: [i64; 2]) -> Option<u32> {
        self.index(x, y).filter(|&index| self.squares[index].is_door()).map(|index| index as u32)
    }

    /// Casts a ray by DDA. A ray through a corner touches the cells on both sides of it.
    #[inline(always)]
    pub fn cast(&self, from: DVec2, ray: DVec2, doors: &Doors) -> Option<Hit> {
        let mut x = DdaAxis::new(from.x, ray.x);
        let mut y = DdaAxis::new(from.y, ray.y);
        loop {
            let is_x_line = x.depth <= y.depth + TOUCHING;
            let depth = if is_x_line { x.depth } else { y.depth };
            if is_x_line {
                let is_corner = y.depth <= x.depth + TOUCHING;
                if is_corner
                    && self.square(x.cell + x.step, y.cell).is_none_or(|square| square.surface().is_none())
                    && let Some(beside) = self.index(x.cell, y.cell + y.step)
                    && let Some(hit) = self.hit(beside, from, ray, depth, false, doors)
                {
                    return Some(hit);
                }
                x.cross();
            } else {
                y.cross();
            }
            if let Some(hit) = self.hit(self.index(x.cell, y.cell)?, from, ray, depth, is_x_line, doors) {
                return Some(hit);
            }
        }
    }

    #[inline(always)]
    fn hit(&self, index: usize, from: DVec2, ray: DVec2, depth: f64, is_x_line: bool, doors: &Doors) -> Option<Hit> {
        let square = self.squares[index];
        let surface = square.surface()?;
        let point = from + ray * depth;
        let mut along = if is_x_line { point.y * ray.x.signum() } else { -point.x * ray.y.signum() };
        let door = square.is_door().then_some(index as u32);
        let openness = door.map_or(0.0, |door| doors.openness(door));
        if openness > 0.0 {
            along = along - along.floor() + openness;
            if along >= 1.0 {
                return None;
            }
        }
        Some(Hit { depth, along, surface, shade: if is_x_line { 0 } else { NORTH_SOUTH_SHADE }, door })
    }

    pub fn distance_to_edge(&self, from: DVec2, ray: DVec2) -> f64 {
        let size = DVec2::new(self.width as f64, self.height as f64);
        (DVec2::select(ray.cmplt(DVec2::ZERO), from, size - from) / ray.abs()).min_element()
    }

    pub fn blocks(&self, x: i64, y: i64, is_open: impl Fn(u32) -> bool) -> bool {
        self.index(x, y).is_none_or(|index| match self.squares[index] {
            Square::FLOOR => false,
            square => !square.is_door() || !is_open(index as u32),
        })
    }

    /// The player is a square, and moves along *x* and then along *y*, each as far as the wall.
    pub fn slide(&self, from: DVec2, step: DVec2, radius: f64, doors: &Doors) -> DVec2 {
        let mut pos = from;
        for axis in (0..2).filter(|&axis| step[axis] != 0.0) {
            let sign = step[axis].signum();
            let beside = covered(pos[1 - axis], radius);
            let ahead = pos[axis].floor() + sign;
            // The closest that the body's centre may come to the next line of cells.
            let limit = ahead + 0.5 - sign * (0.5 + radius);
            let is_blocked = |side: i64| {
                let (x, y) = if axis == 0 { (ahead as i64, side) } else { (side, ahead as i64) };
                self.blocks(x, y, |door| doors.is_passable(door))
            };
            let wanted = pos[axis] + step[axis];
            let is_stopped = (wanted - limit) * sign > 0.0 && beside.into_iter().any(is_blocked);
            pos[axis] += if is_stopped { ((limit - pos[axis]) * sign).max(0.0) * sign } else { step[axis] };
        }
        pos
    }

    pub fn has_room(&self, pos: DVec2, radius: f64, is_open: &impl Fn(u32) -> bool) -> bool {
        covered(pos.y, radius)
            .into_iter()
            .all(|y| covered(pos.x, radius).into_iter().all(|x| !self.blocks(x, y, is_open)))
    }

    pub fn is_in_doorway(&self, door: u32, pos: DVec2, radius: f64) -> bool {
        let x = door as usize % self.width;
        let y = door as usize / self.width;
        covered(pos.x, radius).contains(&(x as i64)) && covered(pos.y, radius).contains(&(y as i64))
    }
}

/// A ray's DDA state along one axis.
struct DdaAxis {
    cell: i64,
    step: i64,
    /// Cells from the ray's start to the next line. Keeping this, and not summing depths, lets no error build up.
    gap: f64,
    depth_per_cell: f64,
    /// The depth of the next grid line.
    depth: f64,
}

impl DdaAxis {
    #[inline(always)]
    fn new(from: f64, ray: f64) -> Self {
        let cell = from as i64;
        let step = if ray < 0.0 { -1 } else { 1 };
        let gap = if ray < 0.0 { from - cell as f64 } else { (cell + 1) as f64 - from };
        let depth_per_cell = (1.0 / ray).abs();
        Self { cell, step, gap, depth_per_cell, depth: gap * depth_per_cell }
    }

    #[inline(always)]
    fn cross(&mut self) {
        self.cell += self.step;
        self.gap += 1.0;
        self.depth = self.gap * self.depth_per_cell;
    }
}

/// The first and last cell that a body covers on one axis; they may be the same.
fn covered(middle: f64, radius: f64) -> [i64; 2] {
    [(middle - radius + TOUCHING).floor() as i64, (middle + radius - TOUCHING).floor() as i64]
}
