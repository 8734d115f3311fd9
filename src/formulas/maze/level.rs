//! What the walk and the picture ask of a kind of map.

use crate::expr::{Num, Text, Truth};
use crate::formulas::console::Console;
use crate::formulas::stage::UiSheet;
use crate::formulas::worksheet::{FormulaSheet, Record};

/// A turn is 15°.
pub const HEADINGS: usize = 24;
pub const QUARTER_TURN: usize = HEADINGS / 4;
/// The depth of a ray that hits nothing, and the mark for an empty place in a list.
pub const FAR: f64 = 1e12;
/// In a field `blocks`, 0 does not block the way, this does, and anything higher is a door's own number.
pub const WALL: f64 = 1.0;
/// The sprite of a place in the list of things that is empty.
pub const NO_SPRITE: f64 = -1.0;
pub const REACHED_EXIT: &str = "     You reached the exit!";

#[derive(Clone)]
pub struct Start {
    pub pos: [Num; 2],
    /// Degrees clockwise from east, which `turns` are counted from.
    pub first_heading: f64,
    pub turns: Num,
}

/// Where the player is after some keys. Here and in a move, lengths are whole numbers of 1/4096 cell.
pub struct Player {
    pub pos: [Num; 2],
    /// The numbers in `blocks` that do not block the way, as a list like `|0|7|`.
    pub open: Text,
}

/// What one key asks for.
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

/// What a ray meets.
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

/// What the picture asks of a map.
pub trait View {
    /// Works out what depends on the camera but not on the column. Gives the things.
    fn look(&mut self, camera: &Camera) -> Vec<Billboard>;
    /// Follows [`Self::look`].
    fn cast(&mut self, column: &mut Record<'_>, ray: &Ray, camera: &Camera) -> Hit;
}

/// A kind of map that is walked in.
pub trait Level: View {
    fn start(&self) -> Start;
    /// The player after a key, worked out on that key's `row`.
    fn make_move(&self, row: &mut Record<'_>, player: &Player, wanted: Move) -> Player;
    /// `eighths` is the heading, in eighths of a turn from east.
    fn show_player(&mut self, console: &mut Console, camera: &Camera, eighths: Num);
    /// What the status line adds to the keys.
    fn status_suffix(&self, camera: &Camera) -> Text;
    fn hints(&self) -> Vec<(Truth, Text)>;
    /// The map that people edit, and the working sheets.
    fn sheets(self: Box<Self>) -> (UiSheet, Vec<FormulaSheet>);
}
