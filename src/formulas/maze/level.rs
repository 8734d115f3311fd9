//! The interface between a kind of map and the movement and rendering formulas.

use crate::engine::maze::Maze;
use crate::expr::{Num, Text, Truth};
use crate::formulas::console::Console;
use crate::formulas::worksheet::{FormulaSheet, Record};
use crate::pixel::Size;

/// A turn is 15°.
pub const HEADINGS: usize = 24;
pub const QUARTER_TURN: usize = HEADINGS / 4;
/// The depth of a ray that hits nothing. It also marks an empty slot in a list.
pub const FAR: f64 = 1e12;
/// In a `blocks` field, 0 is passable, this is a wall, and anything higher is a door's number.
pub const WALL: f64 = 1.0;
/// The sprite of an empty slot in the list of things.
pub const NO_SPRITE: f64 = -1.0;
pub const REACHED_EXIT: &str = "     You reached the exit!";

#[derive(Clone)]
pub struct Start {
    pub pos: [Num; 2],
    /// Degrees clockwise from east, which `turns` are counted from.
    pub first_heading: f64,
    pub turns: Num,
}

/// The player's state after a key. Here and in [`Move`], lengths are integers in 1/4096 cell.
pub struct Player {
    pub pos: [Num; 2],
    /// The `blocks` values that are passable, as a list like `|0|7|`.
    pub open: Text,
}

/// The movement that one key requests.
pub struct Move {
    pub step: [Num; 2],
    /// Half a cell forward.
    pub ahead: [Num; 2],
    pub uses: Truth,
}

pub struct Camera {
    pub pos: [Num; 2],
    pub forward: [Num; 2],
    pub open: Text,
}

/// The ray of one column of the screen.
pub struct Ray {
    pub column: usize,
    /// How far to the right it goes for each step forward.
    pub slope: Num,
    pub dir: [Num; 2],
}

/// Where a ray hits a wall.
pub struct Hit {
    pub depth: Num,
    pub along: Num,
    pub surface: Num,
    pub shade: Num,
}

pub struct Billboard {
    pub pos: [Num; 2],
    /// From 0, or [`NO_SPRITE`].
    pub sprite: Num,
}

/// A map that can be rendered.
pub trait View {
    /// Emits the formulas that depend on the camera but not on the column. Returns the things to draw.
    fn look(&mut self, camera: &Camera) -> Vec<Billboard>;
    /// Must be called after [`Self::look`].
    fn cast(&mut self, column: &mut Record<'_>, ray: &Ray, camera: &Camera) -> Hit;
}

/// A map that can be walked in.
pub trait Level: View {
    fn start(&self) -> Start;
    /// The player after a key. The formulas go on that key's `row`.
    fn make_move(&self, row: &mut Record<'_>, player: &Player, wanted: Move) -> Player;
    /// If the level has heights: each cell's colour in reading order, and the working sheets. `turns` are from the first heading.
    fn draw_with_heights(
        &mut self,
        _: &Maze,
        _: Size,
        _: &Camera,
        _turns: Num,
    ) -> Option<(Vec<Num>, [FormulaSheet; 2])> {
        None
    }

    /// `eighths` is the heading, in eighths of a turn from east.
    fn show_player(&mut self, console: &mut Console, camera: &Camera, eighths: Num);
    /// What the status line adds to the keys.
    fn status_suffix(&self, camera: &Camera) -> Text;
    fn hints(&self) -> Vec<(Truth, Text)>;
    /// The editable map, and the working sheets.
    fn sheets(self: Box<Self>) -> (FormulaSheet, Vec<FormulaSheet>);
}
